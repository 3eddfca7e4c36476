//! Proofs of the exact value of Assiut Chess on a board, and a checker that trusts only the rules.
//!
//! A certificate is text. It lists facts, each of which follows in one move from earlier ones.
//! [`Writer`] describes the two kinds of fact, and the manual's page on certificates the format.
//!
//! ```
//! use fogboard_certificate::{Writer, check};
//! use fogboard_geometry::{Board, SquareSet};
//!
//! // On 2×2 the queen's lines cover the board: wherever the king is, he has no step.
//! let board = Board::new(2, 2)?;
//! let kings: SquareSet = board.squares().skip(1).collect();
//! let mut file = Vec::new();
//! let mut writer = Writer::new(&mut file, board, 0)?;
//! let win = writer.trap(0, board.square(0, 0).unwrap(), kings, &[])?;
//! writer.finish(win, &[])?;
//!
//! assert_eq!(check(&file[..])?.moves, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod error;
mod lines;
mod write;

pub use check::{Claim, check};
pub use error::CheckError;
pub use write::{FactId, Writer};

/// The largest certificate that [`check`] reads: 4 GiB.
pub const MAX_BYTES: u64 = 4 << 30;

/// The most facts that [`check`] keeps. Each takes 40 bytes of memory.
pub const MAX_FACTS: usize = 32_000_000;

/// The first word of a certificate.
const MAGIC: &str = "fogboard-certificate";
/// The second word.
const VERSION: u16 = 1;
