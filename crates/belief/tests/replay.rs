//! Along any legal game, a belief is exactly what replaying every hidden state finds consistent.

use fogboard_belief::{assiut, chinese};
use fogboard_geometry::{Board, Direction, Square};
use fogboard_movement::assiut::{BOARD, RULES, Rules};
use fogboard_movement::chinese::{self as pieces, Cells, Piece};
use quickcheck::{Gen, QuickCheck, Testable};

fn check(size: usize, property: impl Testable) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(size, 3));
    check.tests(400).min_tests_passed(400).quickcheck(property);
}

fn pick<T: Copy>(options: &[T], choice: u8) -> T {
    options[usize::from(choice) % options.len()]
}

fn aligned(board: Board, a: Square, b: Square) -> bool {
    let rows = board.row(a).abs_diff(board.row(b));
    let columns = board.column(a).abs_diff(board.column(b));
    rows == 0 || columns == 0 || rows == columns
}

/// Where the kings end that can follow the whole history, each tried from its own start.
fn survivors(board: Board, history: &[(Square, Direction)]) -> Vec<Square> {
    let follow = |start| {
        history.iter().try_fold(start, |king, &(queen, direction)| {
            board.step(king, direction).filter(|&to| !aligned(board, queen, to))
        })
    };
    board.squares().filter(|&start| start != history[0].0).filter_map(follow).collect()
}

#[test]
fn possible_kings_are_those_that_a_replay_finds() {
    fn property(rows: u8, columns: u8, placement: u8, choices: Vec<(u8, u8)>) {
        let board = Board::new(usize::from(rows % 16 + 1), usize::from(columns % 16 + 1)).unwrap();
        let rules = Rules::<4>::new(board).unwrap();
        let squares: Vec<_> = board.squares().collect();
        let mut belief = assiut::Belief::new(&rules, pick(&squares, placement));
        let mut history = Vec::new();
        for (step, to) in choices {
            let queen = belief.queen();
            for direction in Direction::ALL {
                let expected = survivors(board, &[&history[..], &[(queen, direction)]].concat());
                let kings = belief.after_step(direction).map(|next| Vec::from_iter(next.kings()));
                assert_eq!(kings, Some(expected).filter(|kings| !kings.is_empty()), "{belief:?}");
            }
            let stuck = belief.kings().iter().filter(|&king| {
                let mut steps = Direction::ALL.into_iter().filter_map(|d| board.step(king, d));
                steps.all(|to| aligned(board, queen, to))
            });
            assert!(belief.trapped().iter().eq(stuck), "{belief:?}");

            let steps: Vec<_> = belief.steps().collect();
            if steps.is_empty() {
                return;
            }
            let (direction, stepped) = pick(&steps, step);
            history.push((queen, direction));
            let legal = squares.iter().filter(|&&to| to != queen && aligned(board, queen, to));
            let moves: Vec<_> = stepped.moves().collect();
            assert!(moves.iter().map(|next| next.queen()).eq(legal.copied()));
            assert!(squares.iter().filter_map(|&to| stepped.after_move(to)).eq(stepped.moves()));
            belief = pick(&moves, to);
        }
    }
    check(30, property as fn(_, _, _, _));
}

#[test]
fn a_king_in_check_is_still_possible() {
    let belief = assiut::Belief::new(&RULES, BOARD.square(0, 0).unwrap());
    let stepped = belief.after_step(Direction::Down).unwrap();
    let moved = stepped.after_move(BOARD.square(0, 1).unwrap()).unwrap();
    assert!(moved.kings().contains(BOARD.square(5, 1).unwrap()), "{moved:?}");
}

#[test]
fn possible_pieces_are_those_that_a_replay_finds() {
    fn property(first: u8, others: Vec<u8>, choices: Vec<(u8, u8)>) {
        let squares: Vec<_> = pieces::BOARD.squares().collect();
        let candidates: Cells = others.iter().chain([&first]).map(|&i| pick(&squares, i)).collect();
        let mut belief = chinese::Belief::new(candidates).unwrap();
        let mut states: Vec<_> =
            Piece::ALL.iter().flat_map(|&p| candidates.iter().map(move |cell| (p, cell))).collect();
        for (query, hidden) in choices {
            let query = pick(&squares, query);
            let reply = |(piece, cell): (Piece, Square)| piece.distance(cell, query);
            let mut replies: Vec<_> = states.iter().copied().map(reply).collect();
            replies.sort();
            replies.dedup();
            assert!(belief.replies(query).map(|(reply, _)| reply).eq(replies));
            assert_eq!(belief.after_reply(query, Some(255)), None);

            let given = reply(pick(&states, hidden));
            states.retain(|&state| reply(state) == given);
            belief = belief.after_reply(query, given).unwrap();
            assert!(belief.states().eq(states.iter().copied()), "{belief:?}");
            let known = states.iter().all(|state| state.0 == states[0].0);
            assert_eq!(belief.piece(), known.then_some(states[0].0));
        }
    }
    check(6, property as fn(_, _, _));
    check(150, property as fn(_, _, _));
}

#[test]
fn candidates_must_be_on_the_board() {
    assert_eq!(chinese::Belief::new(Cells::EMPTY), None);
    assert_eq!(chinese::Belief::new(Cells::from_words([1, 1 << 26])), None);
    assert_eq!(chinese::Belief::full().states().count(), 540);
}

#[test]
fn a_position_can_be_set_up_only_with_kings_beside_the_queen() {
    let [queen, king] = [0, 10].map(|index| BOARD.square_at(index).unwrap());
    let set_up = |kings: &[Square]| {
        assiut::Belief::from_kings(&RULES, queen, kings.iter().copied().collect())
    };
    assert!(set_up(&[king]).is_some_and(|belief| belief.kings().iter().eq([king])));
    assert_eq!((set_up(&[]), set_up(&[queen, king])), (None, None));
}
