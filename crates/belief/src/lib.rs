//! A belief is the set of hidden states that fit what has been seen. This crate keeps one for
//! each puzzle, and narrows it by each observation. Beliefs are small `Copy` values.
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
