//! What the search writes, the checker accepts.

use fogboard_certificate::check;
use fogboard_geometry::Board;
use fogboard_search::{Limits, solve};
use itertools::iproduct;

#[test]
fn every_board_up_to_8x8_and_some_wider_ones_are_certified() {
    for (rows, columns) in iproduct!(1..=8, 1..=8).chain([(9, 9), (16, 1), (2, 16), (16, 5)]) {
        let board = Board::new(rows, columns).unwrap();
        let solution = solve(board, &Limits::default(), |_| false).unwrap();
        let mut proof = Vec::new();
        solution.certify(&mut proof).unwrap();
        let claim = check(&proof[..]).unwrap_or_else(|error| panic!("{board}: {error}"));
        assert_eq!(
            (claim.board, claim.moves, claim.placement),
            (board, solution.moves(), solution.placement())
        );
    }
}

#[test]
fn a_failing_output_ends_the_writing() {
    let solution = solve(Board::new(6, 6).unwrap(), &Limits::default(), |_| false).unwrap();
    assert!(solution.certify(&mut [0; 1000][..]).is_err());
}
