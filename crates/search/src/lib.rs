//! The exact search for Assiut Chess.

mod oracle;

pub use oracle::Oracle;
mod book;
pub use book::{Book, BookEntry};
