//! The exact search for Assiut Chess.

mod oracle;

pub use oracle::Oracle;
