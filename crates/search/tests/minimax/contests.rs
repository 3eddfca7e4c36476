//! The two contests as plain puzzles, written from their statements, against the tuned code.

use std::collections::BTreeSet;
use std::fmt;

use fastrand::Rng;
use fogboard_belief::puzzle::{About, Belief, Branch, Misread, Puzzle, Split, Step, Words};
use fogboard_belief::{assiut, chinese};
use fogboard_geometry::{Board, Direction, Square};
use fogboard_movement::assiut::Rules;
use fogboard_movement::chinese::{BOARD, Piece};
use fogboard_search::Oracle;
use fogboard_search::minimax::{self, Solver};
use fogboard_strategy::chinese::minimum_queries;
use itertools::{Itertools, iproduct};

use super::{limits, value};

/// A value that prints as `Debug` does. No message of these puzzles is ever sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Shown<T>(T);

impl<T: fmt::Debug> fmt::Display for Shown<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct AssiutChess(Board);

#[derive(Clone, Copy, Debug)]
enum Queen {
    Place(Square),
    Move(Square),
}

impl AssiutChess {
    fn is_in_line(&self, a: Square, b: Square) -> bool {
        let rows = self.0.row(a).abs_diff(self.0.row(b));
        let columns = self.0.column(a).abs_diff(self.0.column(b));
        rows == 0 || columns == 0 || rows == columns
    }
}

impl Puzzle for AssiutChess {
    type Setup = ();
    /// The king, and the queen once she is placed.
    type State = Shown<(Square, Option<Square>)>;
    type Action = Shown<Queen>;
    /// `None` is `Done`.
    type Reply = Shown<Option<Direction>>;

    fn about(&self) -> About {
        About::new("assiut-chess", "Assiut Chess", "a cell").adaptive()
    }

    fn limit(&self, (): &()) -> usize {
        130
    }

    fn states(&self, (): &()) -> impl Iterator<Item = Self::State> {
        self.0.squares().map(|king| Shown((king, None)))
    }

    fn read_action(&self, (): &(), _: &mut Words) -> Result<Self::Action, Misread> {
        Err(Misread::Form)
    }

    fn act(
        &self,
        (): &(),
        &Shown((king, queen)): &Self::State,
        &Shown(action): &Self::Action,
    ) -> impl IntoIterator<Item = Step<Self>> {
        let to = match (queen, action) {
            (None, Queen::Place(to)) => to,
            (Some(from), Queen::Move(to)) if from != to && self.is_in_line(from, to) => to,
            _ => return vec![Step::Illegal("the queen cannot go there")],
        };
        let step = |direction| {
            let next = self.0.step(king, direction).filter(|&next| !self.is_in_line(next, to))?;
            Some(Step::Reply(Shown(Some(direction)), Shown((next, Some(to)))))
        };
        let steps = Direction::ALL.into_iter().filter_map(step).collect_vec();
        if king == to || steps.is_empty() { vec![Step::LastReply(Shown(None))] } else { steps }
    }

    fn is_free(&self, action: &Self::Action) -> bool {
        matches!(action.0, Queen::Place(_))
    }

    fn actions(&self, (): &()) -> Option<impl Iterator<Item = Self::Action>> {
        Some(self.0.squares().flat_map(|to| [Queen::Place(to), Queen::Move(to)]).map(Shown))
    }
}

/// Without the announcement, which is the puzzle's value.
struct ChineseChess(Vec<Square>);

#[derive(Clone, Copy, Debug)]
enum Ask {
    Query(Square),
    Answer(Piece),
}

impl Puzzle for ChineseChess {
    type Setup = ();
    type State = Shown<(Piece, Square)>;
    type Action = Shown<Ask>;
    type Reply = Shown<Option<u8>>;

    fn about(&self) -> About {
        About::new("chinese-chess", "Chinese Chess", "a query or the answer").adaptive()
    }

    fn limit(&self, (): &()) -> usize {
        3
    }

    fn states(&self, (): &()) -> impl Iterator<Item = Self::State> {
        iproduct!(Piece::ALL, self.0.clone()).map(Shown)
    }

    fn read_action(&self, (): &(), _: &mut Words) -> Result<Self::Action, Misread> {
        Err(Misread::Form)
    }

    fn act(
        &self,
        (): &(),
        &state: &Self::State,
        &Shown(ask): &Self::Action,
    ) -> impl IntoIterator<Item = Step<Self>> {
        let Shown((piece, cell)) = state;
        [match ask {
            Ask::Query(to) => Step::Reply(Shown(piece.distance(cell, to)), state),
            Ask::Answer(named) if named == piece => Step::Right,
            Ask::Answer(_) => Step::Wrong,
        }]
    }

    fn actions(&self, (): &()) -> Option<impl Iterator<Item = Self::Action>> {
        Some(BOARD.squares().map(Ask::Query).chain(Piece::ALL.map(Ask::Answer)).map(Shown))
    }
}

fn branches<P: Puzzle<Setup = ()>>(
    puzzle: &P,
    belief: &Belief<P>,
    action: P::Action,
) -> Option<Vec<Branch<P>>> {
    match belief.split(puzzle, &(), &action).unwrap() {
        Split::Branches(branches) => Some(branches),
        _ => None,
    }
}

fn states<P: Puzzle>(belief: &Belief<P>) -> BTreeSet<P::State> {
    belief.members().iter().map(|(state, _)| state.clone()).collect()
}

#[test]
fn a_plain_assiut_chess_has_the_tuned_values() {
    for (rows, columns) in iproduct!(1..=5, 2..=6).filter(|(rows, columns)| rows * columns <= 25) {
        let board = Board::new(rows, columns).unwrap();
        let tuned = fogboard_search::solve(board, &limits(1), |_| false).unwrap().moves();
        assert_eq!(value(&AssiutChess(board), &(), 2), Some(tuned), "{board}");
    }
}

#[test]
fn a_plain_assiut_chess_has_the_tuned_beliefs() {
    let (board, mut rng) = (Board::new(5, 5).unwrap(), Rng::with_seed(1));
    let (puzzle, rules) = (AssiutChess(board), Rules::<1>::new(board).unwrap());
    let (mut solver, oracle) = (Solver::new(&puzzle, &(), &limits(1)), Oracle::new(&rules));
    let mut positions = 0;
    for queen in board.squares() {
        let mut tuned = assiut::Belief::new(&rules, queen);
        let start = minimax::start(&puzzle, &()).unwrap();
        let mut replies = branches(&puzzle, &start, Shown(Queen::Place(queen))).unwrap();
        for turn in 0..12 {
            let can_end = replies[0].next.is_none();
            assert_eq!(can_end, turn == 0 || !tuned.trapped().is_empty());
            let plain =
                replies.iter().filter_map(|it| Some((it.reply?.0?, states(it.next.as_ref()?))));
            let kings = |belief: assiut::Belief| {
                belief.kings().iter().map(|king| Shown((king, Some(belief.queen())))).collect()
            };
            let steps = tuned.steps().collect_vec();
            let expected = steps.iter().map(|&(step, belief)| (step, kings(belief)));
            assert_eq!(plain.collect_vec(), expected.collect_vec());
            let Some(index) = rng.choice(0..steps.len()) else { break };

            let (stepped, belief) = (steps[index].1, &replies[index + usize::from(can_end)].next);
            let belief = belief.clone().unwrap();
            let best = solver.best(&belief, |_| false).unwrap().unwrap();
            assert_eq!(best.value, oracle.moves_needed(&stepped));
            let moved = |to| branches(&puzzle, &belief, Shown(Queen::Move(to)));
            assert!(
                board.squares().all(|to| moved(to).is_some() == stepped.after_move(to).is_some())
            );
            tuned = rng.choice(stepped.moves().collect_vec()).unwrap();
            replies = moved(tuned.queen()).unwrap();
            positions += 1;
        }
    }
    assert!(positions > 100, "{positions}");
}

#[test]
fn a_plain_chinese_chess_has_the_tuned_beliefs_and_values() {
    let (mut rng, mut minimums) = (Rng::with_seed(1), BTreeSet::new());
    for size in [1, 1, 1, 2, 2, 3, 4, 6, 9, 14, 25, 50, 90] {
        let puzzle = ChineseChess(rng.choose_multiple(BOARD.squares(), size));
        let mut solver = Solver::new(&puzzle, &(), &limits(2));
        let mut tuned = chinese::Belief::new(puzzle.0.iter().copied().collect()).unwrap();
        let mut plain = minimax::start(&puzzle, &()).unwrap();
        for _ in 0..3 {
            let minimum = minimum_queries(&tuned);
            assert_eq!(solver.best(&plain, |_| false).unwrap().unwrap().value, minimum);
            minimums.insert(minimum);
            let is_right =
                |&piece: &Piece| branches(&puzzle, &plain, Shown(Ask::Answer(piece))).is_some();
            assert_eq!(Piece::ALL.into_iter().find(is_right), tuned.piece());

            let query = BOARD.square_at(rng.usize(..BOARD.area())).unwrap();
            let replies = branches(&puzzle, &plain, Shown(Ask::Query(query))).unwrap();
            let replies = replies.into_iter().map(|it| (it.reply.unwrap().0, it.next.unwrap()));
            let pairs = replies.zip_eq(tuned.replies(query)).collect_vec();
            for ((reply, plain), (expected, tuned)) in &pairs {
                assert_eq!((reply, states(plain)), (expected, tuned.states().map(Shown).collect()));
            }
            ((_, plain), (_, tuned)) = rng.choice(pairs).unwrap();
        }
    }
    assert!(minimums.into_iter().eq(0..=3));
}
