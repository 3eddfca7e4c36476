//! How the pieces of the two puzzles move. Knows nothing hidden.
//!
//! ```
//! use fogboard_movement::{assiut, chinese};
//!
//! // A queen a knight's move from the corner traps a king there.
//! let rules = &assiut::RULES;
//! let queen = rules.board().square(1, 2).unwrap();
//! assert!(rules.trapped(queen).contains(rules.board().square(0, 0).unwrap()));
//!
//! // A knight in the corner needs four moves to its diagonal neighbour.
//! let [from, to] = [0, 1].map(|i| chinese::BOARD.square(i, i).unwrap());
//! assert_eq!(chinese::Piece::Knight.distance(from, to), Some(4));
//! ```

pub mod assiut;
pub mod chinese;
