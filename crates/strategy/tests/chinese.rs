//! The strategies against known values. `data/chinese-chess-minimum.tsv` and the counts below
//! were computed independently of this workspace.

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_movement::chinese::{BOARD, Cells, Piece};
use fogboard_strategy::chinese::{
    Evaluation, FiveProbes, FixedProbes, Optimal, Strategy, Tree, best_query, evaluate,
    minimum_queries,
};
use quickcheck::{Gen, QuickCheck};

/// The statement counts rows from the bottom.
fn cell(r: usize, c: usize) -> Square {
    BOARD.square(9 - r, c).unwrap()
}

fn belief(cells: impl IntoIterator<Item = Square>) -> Belief {
    Belief::new(Cells::from_iter(cells)).unwrap()
}

fn singles() -> impl Iterator<Item = Belief> {
    BOARD.squares().map(|a| belief([a]))
}

fn pairs() -> impl Iterator<Item = Belief> {
    BOARD.squares().flat_map(|a| BOARD.squares().take(a.index()).map(move |b| belief([a, b])))
}

/// The announced count, once every hidden state has been led through the tree to its own type.
fn proved(candidates: &Belief, strategy: &mut dyn Strategy) -> usize {
    let Evaluation::Identifies { queries, tree, .. } = evaluate(candidates, strategy) else {
        panic!("ambiguous on {candidates:?}");
    };
    assert!(tree.depth() <= queries);
    for (piece, from) in candidates.states() {
        let mut at = &tree;
        while let Tree::Query(query, branches) = at {
            at = &branches.iter().find(|(r, _)| *r == piece.distance(from, *query)).unwrap().1;
        }
        assert_eq!(at, &Tree::Answer(piece));
    }
    queries
}

#[test]
fn optimal_agrees_with_every_known_minimum() {
    let rows: Vec<_> = include_str!("data/chinese-chess-minimum.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 181);
    for row in rows {
        let (minimum, cells) = row.split_once('\t').unwrap();
        let cells = cells.split(' ').map(|text| text.split_once(',').unwrap());
        let candidates = belief(cells.map(|(r, c)| cell(r.parse().unwrap(), c.parse().unwrap())));
        assert_eq!(proved(&candidates, &mut Optimal).to_string(), minimum, "{row}");
    }
}

#[test]
fn three_queries_suffice_for_the_full_board() {
    assert_eq!(proved(&Belief::full(), &mut Optimal), 3);
}

#[test]
fn one_query_suffices_for_72_cells_and_120_pairs() {
    assert_eq!(singles().filter(|belief| minimum_queries(belief) == 1).count(), 72);
    assert_eq!(pairs().filter(|belief| minimum_queries(belief) == 1).count(), 120);
}

#[test]
fn the_full_board_needs_four_fixed_probes() {
    assert_eq!(proved(&Belief::full(), &mut FixedProbes::default()), 4);
}

#[test]
fn five_probes_are_ambiguous_on_5_cells_and_473_pairs() {
    let ambiguous = |candidates: &Belief| match evaluate(candidates, &mut FiveProbes) {
        Evaluation::Ambiguous { line, states, .. } => {
            assert_eq!(line.len(), 5);
            assert_ne!(states[0].0, states[1].0);
            let fits = |&(piece, from): &(Piece, Square)| {
                line.iter().all(|&(query, reply)| piece.distance(from, query) == reply)
            };
            assert!(states.iter().all(fits));
            true
        }
        _ => false,
    };
    assert!(ambiguous(&belief([cell(9, 0)])));
    let printed = evaluate(&belief([cell(9, 0)]), &mut FiveProbes).to_string();
    assert!(printed.starts_with("the strategy cannot always tell a "), "{printed}");
    assert_eq!(singles().filter(ambiguous).count(), 5);
    assert_eq!(pairs().filter(ambiguous).count(), 473);
}

#[test]
fn any_candidates_are_solved_and_fixed_probes_never_do_better() {
    fn property(first: u8, others: Vec<u8>) {
        let cells = others.iter().chain([&first]).map(|&i| cell(i as usize % 10, i as usize % 9));
        let candidates = belief(cells);
        let minimum = proved(&candidates, &mut Optimal);
        let fixed = proved(&candidates, &mut FixedProbes::default());
        assert!((minimum..=4).contains(&fixed) && (minimum == 1) == (fixed == 1));
        let after = candidates.replies(best_query(&candidates)).map(|(_, b)| minimum_queries(&b));
        assert_eq!(after.max(), Some(minimum - 1));
    }
    for size in [4, 60] {
        let mut check =
            QuickCheck::new().rng(Gen::from_size_and_seed(size, 5)).min_tests_passed(100);
        check.quickcheck(property as fn(_, _));
    }
}
