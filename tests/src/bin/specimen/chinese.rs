//! Chinese Chess: the optimal strategy with one thing changed.

use fogboard_movement::chinese::{BOARD, Piece};
use fogboard_protocol::chinese::{Candidates, Distance, Message, coordinates};
use fogboard_strategy::chinese::{best_query, minimum_queries};

use crate::{random, read};

pub fn run(mode: &str) {
    let count = read().parse().unwrap();
    let candidates: Candidates =
        (0..count).map(|_| read() + "\n").collect::<String>().parse().unwrap();
    let (cells, mut belief) = (candidates.cells(), candidates.belief());
    let queries = match (mode, minimum_queries(&belief)) {
        ("one-query-only-for-one-cell", 1) if count > 1 => 2,
        ("three-queries-only-for-many-cells", 3) if count < 12 => 2,
        ("needs-sorted-cells", _) if count > 1 && coordinates(cells[0]) > coordinates(cells[1]) => {
            0
        }
        (_, minimum) => minimum,
    };
    println!("{queries}");
    for left in (0..queries).rev() {
        let is_safe = |&query: &_| belief.replies(query).all(|(_, b)| minimum_queries(&b) <= left);
        let query = match mode {
            "randomised" => BOARD.squares().cycle().skip(random(90)).find(is_safe).unwrap(),
            // The first query that will do, from the bottom row up, as most solutions choose.
            "crosses-the-river-late" => {
                let mut queries: Vec<_> = BOARD.squares().collect();
                queries.sort_by_key(|&query| coordinates(query));
                queries.into_iter().find(is_safe).unwrap()
            }
            _ => best_query(&belief),
        };
        println!("{}", Message::Query(query));
        // As if a pawn on row 5 could not step sideways yet: his true distance is unheard of.
        if mode == "crosses-the-river-late" && coordinates(query).0 == 5 {
            let after = belief.after_reply(query, read().parse::<Distance>().unwrap().0).unwrap();
            let is_beside = |cell| cell != query && coordinates(cell).0 == 5;
            assert!(!after.cells(Piece::Pawn).iter().any(is_beside), "no pawn gets there");
            belief = after;
            continue;
        }
        if mode != "skips-spare-replies" || belief.piece().is_none() {
            belief = belief.after_reply(query, read().parse::<Distance>().unwrap().0).unwrap();
        }
    }
    let by_the_river = belief.cells(Piece::Pawn).iter().map(|cell| coordinates(cell).0).eq([5]);
    let piece = match belief.pieces().next().unwrap() {
        Piece::Pawn if mode == "misplaces-the-river" && by_the_river => Piece::King,
        piece => piece,
    };
    // The last line needs no line end.
    print!("{}", Message::Answer(piece));
}
