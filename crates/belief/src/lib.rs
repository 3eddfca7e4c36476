//! A belief is the set of hidden states that fit what has been seen. This crate keeps a small,
//! tuned `Copy` value for each of the two contests, and derives a belief for any other
//! [`Puzzle`](puzzle::Puzzle) from its rules.
//!
//! ```
//! use fogboard_belief::assiut::Belief;
//! use fogboard_geometry::Direction;
//! use fogboard_movement::assiut::{BOARD, RULES};
//!
//! let belief = Belief::new(&RULES, BOARD.square(0, 0).unwrap());
//! assert_eq!(belief.kings().len(), 63);
//! // He stepped left, so he is off her lines, and not in the last column.
//! let belief = belief.after_step(Direction::Left).unwrap();
//! assert_eq!(belief.kings().len(), 36);
//! ```

pub mod assiut;
pub mod chinese;
pub mod puzzle;
