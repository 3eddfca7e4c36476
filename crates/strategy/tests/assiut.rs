//! The strategies' exact figures, and the evaluator against a plain recursion.

use std::hash::{DefaultHasher, Hash, Hasher};

use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Board, Square};
use fogboard_movement::assiut::{BOARD, RULES, Rules};
use fogboard_strategy::assiut::{
    Evaluation, FewestSurvivors, Greedy, Optimal, Strategy, Sweep, Turn, evaluate, evaluate_until,
};
use quickcheck::{Gen, QuickCheck};

/// The belief after these turns, which must be legal and the strategy's own.
fn follow<'r>(rules: &'r Rules, strategy: &dyn Strategy, turns: &[Turn]) -> Belief<'r> {
    assert_eq!(turns[0].0, strategy.place(rules));
    let start = Belief::new(rules, turns[0].0).after_step(turns[0].1).unwrap();
    turns[1..].iter().fold(start, |belief, &(to, direction)| {
        assert_eq!(to, strategy.choose(&belief), "{belief:?}");
        belief.after_move(to).unwrap().after_step(direction).unwrap()
    })
}

/// Checks the game that an evaluation offers as its evidence.
fn confirm(rules: &Rules, strategy: &dyn Strategy, evaluation: &Evaluation) {
    match evaluation {
        Evaluation::Wins { worst_case: 0, line, last, .. } => {
            assert!(line.is_empty());
            assert_eq!(Belief::new(rules, *last).steps().count(), 0);
        }
        Evaluation::Wins { worst_case, line, last, .. } => {
            assert_eq!(line.len(), *worst_case);
            let end = follow(rules, strategy, line).after_move(*last).unwrap();
            assert_eq!(end.steps().count(), 0, "{end:?}");
        }
        Evaluation::Loops { lead, cycle, .. } => {
            assert!(!cycle.is_empty());
            let around = [&lead[..], cycle].concat();
            assert_eq!(follow(rules, strategy, lead), follow(rules, strategy, &around));
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn worst_cases_on_the_contest_board() {
    let expected: [(&dyn Strategy, _); 3] = [(&Optimal, 8), (&Greedy, 23), (&Sweep, 22)];
    for (strategy, moves) in expected {
        let evaluation = evaluate(&RULES, strategy);
        assert_eq!(evaluation.worst_case(), Some(moves));
        assert!(evaluation.to_string().ends_with(&format!("a worst case of {moves}")));
        confirm(&RULES, strategy, &evaluation);
    }
}

#[test]
fn fewest_survivors_loops() {
    let evaluation = evaluate(&RULES, &FewestSurvivors);
    assert!(matches!(evaluation, Evaluation::Loops { .. }), "{evaluation:?}");
    assert!(evaluation.to_string().starts_with("the strategy can loop: from move "));
    confirm(&RULES, &FewestSurvivors, &evaluation);
}

#[test]
fn an_illegal_move_is_reported() {
    struct Still;
    impl Strategy for Still {
        fn place(&self, _: &Rules) -> Square {
            BOARD.square(7, 7).unwrap()
        }
        fn choose(&self, belief: &Belief<'_>) -> Square {
            belief.queen()
        }
    }
    assert_eq!(evaluate(&RULES, &Still).to_string(), "the strategy's move 1 is illegal");
    let corner = Still.place(&RULES);
    for (rules, turns) in [(&RULES, 1), (&Rules::new(Board::new(3, 3).unwrap()).unwrap(), 0)] {
        let Evaluation::Illegal { line, to, .. } = evaluate(rules, &Still) else { panic!() };
        assert_eq!((line.len(), to), (turns, corner));
    }
}

#[test]
fn a_stopped_evaluation_gives_a_true_bound() {
    let evaluation = evaluate_until(&RULES, &Sweep, |positions| positions >= 100);
    assert!(
        matches!(evaluation, Evaluation::Stopped { lower_bound: 1..=22, .. }),
        "{evaluation:?}"
    );
}

/// Greedy, but for arbitrary legal moves in a share of the beliefs.
struct Erratic(u64);

impl Strategy for Erratic {
    fn place(&self, rules: &Rules) -> Square {
        rules.board().square_at(self.0 as usize % rules.board().area()).unwrap()
    }

    fn choose(&self, belief: &Belief<'_>) -> Square {
        let mut hasher = DefaultHasher::new();
        (self.0, belief).hash(&mut hasher);
        let erratic = belief.moves().nth(hasher.finish() as usize % 40);
        erratic.map_or_else(|| Greedy.choose(belief), |moved| moved.queen())
    }
}

#[test]
fn the_evaluator_agrees_with_a_plain_recursion() {
    fn longest(strategy: &Erratic, moved: Belief<'_>) -> usize {
        let next = |belief: Belief<'_>| {
            1 + longest(strategy, belief.after_move(strategy.choose(&belief)).unwrap())
        };
        moved.steps().map(|(_, belief)| next(belief)).max().unwrap_or(0)
    }
    fn property(rows: u8, columns: u8, seed: u64) {
        let board = Board::new(usize::from(rows % 5 + 1), usize::from(columns % 5 + 1)).unwrap();
        let (rules, strategy) = (Rules::new(board).unwrap(), Erratic(seed));
        let evaluation = evaluate(&rules, &strategy);
        confirm(&rules, &strategy, &evaluation);
        if let Some(moves) = evaluation.worst_case() {
            assert_eq!(moves, longest(&strategy, Belief::new(&rules, strategy.place(&rules))));
        }
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(10, 4));
    check.tests(400).min_tests_passed(400).quickcheck(property as fn(_, _, _));
}

#[test]
fn optimal_plays_legally_on_other_boards() {
    let rules = Rules::new(Board::new(4, 6).unwrap()).unwrap();
    assert_eq!(evaluate(&rules, &Optimal), evaluate(&rules, &Greedy));
}
