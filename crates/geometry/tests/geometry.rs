//! Every board against coordinate arithmetic, and sets against `BTreeSet`.

use std::collections::BTreeSet;

use fogboard_geometry::{Board, BoardError, Direction, Grid, Square, SquareSet, Symmetry};
use quickcheck::{Gen, QuickCheck, Testable};

fn check(property: impl Testable + Copy) {
    // Vectors of up to 300 indices give sets from empty to two-thirds full.
    for size in [8, 300] {
        let rng = Gen::from_size_and_seed(size, 1557);
        QuickCheck::new().rng(rng).tests(300).min_tests_passed(300).quickcheck(property);
    }
}

fn boards() -> impl Iterator<Item = Board> {
    (1..=16).flat_map(|rows| (1..=16).map(move |columns| Board::new(rows, columns).unwrap()))
}

fn squares(board: Board, indices: &[u8]) -> BTreeSet<Square> {
    indices.iter().map(|&i| board.square_at(usize::from(i) % board.area()).unwrap()).collect()
}

fn shifts_match_coordinates<const WORDS: usize>(board: Board) {
    let grid = Grid::<WORDS>::new(board).unwrap();
    assert!(grid.all().iter().eq(board.squares()));
    for (square, direction) in board.squares().flat_map(|s| Direction::ALL.map(|d| (s, d))) {
        let name = format!("{direction:?}");
        let delta =
            |less, more| isize::from(name.contains(more)) - isize::from(name.contains(less));
        let row = (square.index() / board.columns()) as isize + delta("Up", "Down");
        let column = (square.index() % board.columns()) as isize + delta("Left", "Right");
        let inside = (0..board.rows() as isize).contains(&row)
            && (0..board.columns() as isize).contains(&column);
        let expected = inside.then(|| row as usize * board.columns() + column as usize);

        assert_eq!(board.step(square, direction).map(Square::index), expected);
        let shifted = grid.shift(SquareSet::EMPTY.with(square), direction);
        assert!(shifted.iter().map(Square::index).eq(expected), "{name}\n{}", board.draw(shifted));
        if let Some(next) = board.step(square, direction) {
            assert_eq!(board.step(next, direction.opposite()), Some(square));
        }
    }
}

#[test]
fn every_step_on_every_board_matches_coordinates() {
    for board in boards() {
        match board.words() {
            1 => shifts_match_coordinates::<1>(board),
            2 => shifts_match_coordinates::<2>(board),
            3 => shifts_match_coordinates::<3>(board),
            _ => shifts_match_coordinates::<4>(board),
        }
    }
}

#[test]
fn symmetries_are_invertible_and_keep_neighbours() {
    for board in boards() {
        for symmetry in Symmetry::all(board) {
            let neighbours = |square| -> SquareSet<4> {
                Direction::ALL.iter().filter_map(|&d| board.step(square, d)).collect()
            };
            for square in board.squares() {
                let image = symmetry.square(square);
                assert_eq!(symmetry.inverse().square(image), square);
                assert_eq!(symmetry.set(neighbours(square)), neighbours(image));
            }
        }
    }
    let board = Board::new(8, 8).unwrap();
    let square = board.square(0, 1).unwrap();
    let images: Vec<_> = Symmetry::all(board).map(|s| s.square(square).index()).collect();
    assert_eq!(images, [1, 57, 6, 62, 8, 15, 48, 55]);
}

#[test]
fn bad_boards_are_refused() {
    assert_eq!(Board::new(0, 8), Err(BoardError::Side));
    assert_eq!("8x17".parse::<Board>(), Err(BoardError::Side));
    for text in ["", "8", "8x", "-1x8", "8x8x8"] {
        assert_eq!(text.parse::<Board>(), Err(BoardError::Syntax), "{text}");
    }
    assert_eq!(Grid::<1>::new(Board::new(5, 13).unwrap()), Err(BoardError::SetTooNarrow));
    assert!(boards().all(|board| board.to_string().parse() == Ok(board)));
    assert_eq!("10 × 9".parse(), Board::new(10, 9));
}

#[test]
fn sets_behave_like_ordered_sets() {
    fn property(a: Vec<u8>, b: Vec<u8>) -> bool {
        let board = Board::new(16, 16).unwrap();
        let (a, b) = (squares(board, &a), squares(board, &b));
        let [x, y]: [SquareSet<4>; 2] = [&a, &b].map(|set| set.iter().copied().collect());
        (x & y).iter().eq(&a & &b)
            && (x | y).iter().eq(&a | &b)
            && (x - y).iter().eq(&a - &b)
            && b.iter().fold(x, |set, &square| set.without(square)) == x - y
            && (x.len(), x.is_empty(), x.first()) == (a.len(), a.is_empty(), a.first().copied())
            && x.is_subset(y) == a.is_subset(&b)
            && board.squares().all(|square| x.contains(square) == a.contains(&square))
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn a_set_shifts_as_its_squares_do() {
    fn property(rows: u8, columns: u8, indices: Vec<u8>) -> bool {
        let board = Board::new(usize::from(rows % 16 + 1), usize::from(columns % 16 + 1)).unwrap();
        let (grid, squares) = (Grid::<4>::new(board).unwrap(), squares(board, &indices));
        Direction::ALL.into_iter().all(|direction| {
            let shifted = grid.shift(squares.iter().copied().collect(), direction);
            shifted.iter().eq(squares.iter().filter_map(|&square| board.step(square, direction)))
        })
    }
    check(property as fn(_, _, _) -> _);
}
