//! The distance tables against a plain search in the statement's own coordinates.

use std::collections::{HashMap, VecDeque};

use fogboard_geometry::Square;
use fogboard_movement::chinese::{BOARD, MAX_DISTANCE, Piece};
use quickcheck::{Gen, QuickCheck};

/// The statement counts rows from the bottom.
fn cell((r, c): (i32, i32)) -> Square {
    BOARD.square(9 - r as usize, c as usize).unwrap()
}

fn offsets(piece: Piece, row: i32) -> Vec<(i32, i32)> {
    let signs = |a: i32, b: i32| {
        vec![(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)]
    };
    match piece {
        Piece::King => signs(0, 1),
        Piece::Mandarin => signs(1, 1),
        Piece::Rook => (1..10).flat_map(|length| signs(0, length)).collect(),
        Piece::Knight => signs(1, 2),
        Piece::Bishop => signs(2, 2),
        Piece::Pawn if row >= 5 => vec![(1, 0), (0, 1), (0, -1)],
        Piece::Pawn => vec![(1, 0)],
    }
}

#[test]
fn every_distance_matches_a_plain_search() {
    let cells = || (0..10).flat_map(|r| (0..9).map(move |c| (r, c)));
    for (piece, from) in Piece::ALL.into_iter().flat_map(|piece| cells().map(move |c| (piece, c))) {
        let mut distances = HashMap::from([(from, 0)]);
        let mut queue = VecDeque::from([from]);
        while let Some(at) = queue.pop_front() {
            for (r, c) in offsets(piece, at.0) {
                let to = (at.0 + r, at.1 + c);
                if (0..10).contains(&to.0) && (0..9).contains(&to.1) && !distances.contains_key(&to)
                {
                    distances.insert(to, distances[&at] + 1);
                    queue.push_back(to);
                }
            }
        }
        for to in cells() {
            let expected = distances.get(&to).copied();
            assert_eq!(piece.distance(cell(from), cell(to)), expected, "{piece} {from:?} {to:?}");
            assert_eq!(piece.moves(cell(from)).contains(cell(to)), expected == Some(1));
            assert!(expected.map(usize::from) <= Some(MAX_DISTANCE));
        }
    }
}

#[test]
fn the_first_official_sample() {
    let distances = Piece::ALL.map(|piece| piece.distance(cell((9, 0)), cell((3, 6))));
    assert_eq!(distances, [Some(12), Some(6), Some(2), Some(4), Some(3), None]);
}

#[test]
fn a_detour_is_never_shorter() {
    fn property(a: u8, b: u8, c: u8) -> bool {
        let [a, b, c] = [a, b, c].map(|i| BOARD.square_at(usize::from(i % 90)).unwrap());
        Piece::ALL.into_iter().all(|piece| match (piece.distance(a, b), piece.distance(b, c)) {
            (Some(first), Some(second)) => {
                piece.distance(a, c).is_some_and(|d| d <= first + second)
            }
            _ => true,
        })
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(90, 2));
    check.tests(1000).min_tests_passed(1000).quickcheck(property as fn(_, _, _) -> _);
}
