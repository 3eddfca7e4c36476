//! Queen and king against cozy-chess on 8×8, and against coordinates on every board.

use fogboard_geometry::{Board, Direction, Square, SquareSet};
use fogboard_movement::assiut::{BOARD, RULES, Rules};
use quickcheck::{Gen, QuickCheck};

fn aligned(board: Board, a: Square, b: Square) -> bool {
    let rows = board.row(a).abs_diff(board.row(b));
    let columns = board.column(a).abs_diff(board.column(b));
    rows == 0 || columns == 0 || rows == columns
}

#[test]
fn queen_and_king_agree_with_cozy_chess() {
    // Its ranks run the other way, which a mirror-symmetric pair of pieces cannot notice.
    let theirs = |square: Square| cozy_chess::Square::index(square.index());
    for queen in BOARD.squares() {
        let rays =
            cozy_chess::get_rook_rays(theirs(queen)) | cozy_chess::get_bishop_rays(theirs(queen));
        assert_eq!(RULES.queen_moves(queen).words(), [rays.0]);
        for king in BOARD.squares().filter(|&king| king != queen) {
            let expected =
                cozy_chess::get_king_moves(theirs(king)) - rays - theirs(queen).bitboard();
            let steps = Direction::ALL
                .into_iter()
                .flat_map(|d| RULES.step_kings(queen, SquareSet::EMPTY.with(king), d))
                .collect::<SquareSet>();
            assert_eq!(steps.words(), [expected.0], "\n{}", BOARD.draw(steps));
            assert_eq!(RULES.trapped(queen).contains(king), expected.is_empty());
        }
    }
}

#[test]
fn lines_match_coordinates_on_every_board() {
    for (rows, columns) in (1..=16).flat_map(|rows| (1..=16).map(move |columns| (rows, columns))) {
        let board = Board::new(rows, columns).unwrap();
        let rules = Rules::<4>::new(board).unwrap();
        for queen in board.squares() {
            let expected = board.squares().filter(|&square| aligned(board, queen, square));
            assert!(rules.lines(queen).iter().eq(expected), "\n{}", board.draw(rules.lines(queen)));
        }
    }
}

#[test]
fn kings_step_together_as_they_do_alone() {
    fn property(rows: u8, columns: u8, queen: u8, kings: Vec<u8>) -> bool {
        let board = Board::new(usize::from(rows % 16 + 1), usize::from(columns % 16 + 1)).unwrap();
        let rules = Rules::<4>::new(board).unwrap();
        let square = |i: u8| board.square_at(usize::from(i) % board.area()).unwrap();
        let (queen, kings) =
            (square(queen), kings.into_iter().map(square).collect::<SquareSet<4>>());
        Direction::ALL.into_iter().all(|direction| {
            let alone = kings.iter().filter_map(|king| board.step(king, direction));
            let alone = alone.filter(|&to| !aligned(board, queen, to));
            rules.step_kings(queen, kings, direction).iter().eq(alone)
        })
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(60, 1)).min_tests_passed(100);
    check.quickcheck(property as fn(_, _, _, _) -> _);
}
