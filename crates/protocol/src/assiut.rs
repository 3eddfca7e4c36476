//! Assiut Chess (Codeforces 1557E). Rows and columns count from 1, and row 1 is the top.

mod message;
mod solver;

pub use message::{Cell, Reply, coordinates};
pub use solver::{main, play};
