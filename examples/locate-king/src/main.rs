//! A chess king stands on an unknown square. A query names a square, and the reply is the number
//! of his moves to it. How many queries always find him?
//!
//! `cargo run -p locate-king -- 6x7` prints the answer for a board of up to 64 squares.

use std::process::ExitCode;

use fogboard_geometry::{Board, BoardError, Direction, Grid, Square, SquareSet};

/// The belief after each reply that `query` can get.
fn replies(grid: &Grid, belief: SquareSet, query: Square) -> impl Iterator<Item = SquareSet> {
    let grow = |near| Direction::ALL.iter().fold(near, |all, &step| all | grid.shift(near, step));
    let rings = std::iter::successors(Some((SquareSet::EMPTY, query.into())), move |&(_, near)| {
        (near != grid.all()).then(|| (near, grow(near)))
    });
    rings.map(move |(nearer, near)| belief & (near - nearer)).filter(|part| !part.is_empty())
}

/// A first query that finds the king within `left` queries, one or more.
fn first_query(grid: &Grid, belief: SquareSet, left: usize) -> Option<Square> {
    let solved = |part: SquareSet| {
        part.len() == 1 || left > 1 && first_query(grid, part, left - 1).is_some()
    };
    grid.all().iter().find(|&query| replies(grid, belief, query).all(solved))
}

fn fewest_queries(board: Board) -> Result<usize, BoardError> {
    let grid = Grid::new(board)?;
    let enough = |&left: &usize| first_query(&grid, grid.all(), left).is_some();
    Ok((1..board.area()).find(enough).unwrap_or(0))
}

fn main() -> ExitCode {
    let board = std::env::args().nth(1).unwrap_or_else(|| "8x8".to_owned());
    match board.parse().and_then(fewest_queries) {
        Ok(queries) => println!("{queries}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_the_larger_of_the_two_coordinate_gaps() {
        let board = Board::new(5, 7).unwrap();
        let grid = Grid::new(board).unwrap();
        for query in board.squares() {
            for (distance, ring) in replies(&grid, grid.all(), query).enumerate() {
                let rows = |king| board.row(king).abs_diff(board.row(query));
                let columns = |king| board.column(king).abs_diff(board.column(query));
                let expected = board.squares().filter(|&k| rows(k).max(columns(k)) == distance);
                assert!(ring.iter().eq(expected), "\n{}", board.draw(ring));
            }
        }
    }

    #[test]
    fn known_boards() {
        // One query from the end settles a line. On 2×2 each query rules out one square only.
        for (board, queries) in [("1x1", 0), ("1x8", 1), ("2x2", 3), ("8x8", 3)] {
            assert_eq!(fewest_queries(board.parse().unwrap()), Ok(queries), "{board}");
        }
    }
}
