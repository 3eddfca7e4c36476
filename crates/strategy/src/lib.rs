//! Strategies for the two puzzles, and the exact evaluators that grade them. A strategy sees
//! only a belief, never the hidden piece.
//!
//! ```
//! use fogboard_strategy::{assiut, chinese};
//!
//! // The worst case over every king and every way that he can run.
//! assert_eq!(assiut::evaluate(&assiut::RULES, &assiut::Optimal).worst_case(), Some(8));
//!
//! let anywhere = chinese::Belief::full();
//! assert_eq!(chinese::minimum_queries(&anywhere), 3);
//! ```

pub mod assiut;
pub mod chinese;
