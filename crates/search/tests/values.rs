//! Values against known ones and against a plain minimax. `data/assiut-chess-optimum.tsv` was
//! computed independently of this workspace.

use std::collections::HashMap;

use fogboard_belief::assiut::Belief;
use fogboard_geometry::Board;
use fogboard_movement::assiut::Rules;
use fogboard_search::{Cause, Limits, Oracle, Solution, solve};
use itertools::iproduct;
use quickcheck::{Gen, QuickCheck};

fn solved(rows: usize, columns: usize, threads: usize) -> Solution {
    let mut limits = Limits::default();
    limits.threads = threads.try_into().unwrap();
    solve(Board::new(rows, columns).unwrap(), &limits, |_| false).unwrap()
}

/// Minimax over whole beliefs, with no table, core, symmetry or ordering.
#[derive(Default)]
struct Minimax<'r>(HashMap<(Belief<'r, 2>, usize), bool>);

impl<'r> Minimax<'r> {
    fn traps(&mut self, moved: Belief<'r, 2>, left: usize) -> bool {
        if let Some(&known) = self.0.get(&(moved, left)) {
            return known;
        }
        let mut wins =
            |belief: Belief<'r, 2>| belief.moves().any(|next| self.traps(next, left - 1));
        let traps = moved.steps().all(|(_, belief)| left > 0 && wins(belief));
        self.0.insert((moved, left), traps);
        traps
    }

    fn value(&mut self, moved: impl Iterator<Item = Belief<'r, 2>> + Clone) -> usize {
        (0..).find(|&left| moved.clone().any(|belief| self.traps(belief, left))).unwrap()
    }
}

#[test]
fn every_known_value_is_found() {
    let rows: Vec<_> = include_str!("data/assiut-chess-optimum.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 38);
    for row in rows {
        let numbers: Vec<usize> = row.split('\t').map(|word| word.parse().unwrap()).collect();
        assert_eq!(solved(numbers[0], numbers[1], 2).moves(), numbers[2], "{row}");
    }
}

#[test]
fn tiny_boards_agree_with_minimax() {
    for (rows, columns) in iproduct!(1..=6, 1..=6).filter(|(rows, columns)| rows * columns <= 30) {
        let rules = Rules::new(Board::new(rows, columns).unwrap()).unwrap();
        let (solution, mut minimax) = (solved(rows, columns, 1), Minimax::default());
        let placements = rules.board().squares().map(|queen| Belief::new(&rules, queen));
        assert_eq!(solution.moves(), minimax.value(placements), "{rows}x{columns}");
        assert!(minimax.traps(Belief::new(&rules, solution.placement()), solution.moves()));
    }
}

#[test]
fn the_oracle_agrees_with_minimax_along_any_game() {
    fn property(rows: bool, columns: u8, placement: u8, choices: Vec<(u8, u8)>) {
        let board = Board::new(4 + usize::from(rows), usize::from(4 + columns % 3)).unwrap();
        let rules = Rules::new(board).unwrap();
        let (oracle, mut minimax) = (Oracle::new(&rules), Minimax::default());
        let mut moved =
            Belief::new(&rules, board.square_at(placement as usize % board.area()).unwrap());
        for (step, to) in choices {
            let Some((_, belief)) = moved.steps().cycle().nth(step.into()) else { return };
            let left = minimax.value(belief.moves());
            let best = belief.moves().find(|&next| minimax.traps(next, left)).unwrap();
            assert_eq!(oracle.moves_needed(&belief), left + 1, "{belief:?}");
            assert_eq!(oracle.best_move(&belief), best.queen(), "{belief:?}");
            moved = belief.moves().cycle().nth(to.into()).unwrap();
        }
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(8, 11));
    check.tests(60).min_tests_passed(60).quickcheck(property as fn(_, _, _, _));
}

#[test]
fn neither_threads_nor_transposing_change_the_value() {
    for (rows, columns) in [(9, 9), (7, 10), (4, 16)] {
        let one = solved(rows, columns, 1);
        for threads in [2, 3, 8] {
            let many = solved(rows, columns, threads);
            assert_eq!((many.moves(), many.placement()), (one.moves(), one.placement()));
        }
        assert_eq!(solved(columns, rows, 2).moves(), one.moves());
    }
}

#[test]
fn a_stopped_search_reports_true_bounds() {
    // The certified value of 11×11 is 14. The tables prove 8; the rest depends on the clock.
    let board = Board::new(11, 11).unwrap();
    let unsolved = solve(board, &Limits::default(), |p| p.upper_bound.is_some()).unwrap_err();
    assert_eq!(unsolved.cause, Cause::Stopped);
    assert!((8..=14).contains(&unsolved.progress.lower_bound), "{unsolved:?}");
    assert!(unsolved.progress.upper_bound >= Some(14), "{unsolved:?}");
}

#[test]
fn the_memory_limit_ends_the_search() {
    // Too little for one table, for all of them, and for the facts.
    for (side, megabytes, least) in [(16, 1, 0), (10, 15, 1), (11, 62, 8)] {
        let mut limits = Limits::default();
        limits.memory = megabytes * 1_000_000;
        let unsolved = solve(Board::new(side, side).unwrap(), &limits, |_| false).unwrap_err();
        assert_eq!(unsolved.cause, Cause::Memory);
        assert!((least..=14).contains(&unsolved.progress.lower_bound), "{unsolved:?}");
    }
}
