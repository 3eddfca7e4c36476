//! Chinese Chess (Gym 105486C). Rows and columns count from 0, and row 0 is the bottom.

mod candidates;
mod message;
mod solver;

pub use candidates::{Candidates, CandidatesError};
pub use message::{Cell, Distance, Message, coordinates, letter};
pub use solver::{main, play};
