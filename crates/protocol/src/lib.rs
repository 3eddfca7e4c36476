//! The wire: the messages of both contests, the loops that make a strategy a solution, and the
//! files that people save. The contests' own coordinates are converted here.
//!
//! ```
//! use fogboard_protocol::assiut;
//! use fogboard_strategy::assiut::Sweep;
//!
//! let mut output = Vec::new();
//! assiut::play(&Sweep, "1\nDown\nDone\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"1 1\n1 3\n");
//! # Ok::<(), fogboard_protocol::SolverError>(())
//! ```

pub mod assiut;
pub mod chinese;
mod parse;
mod text;
mod transcript;
mod wire;

pub use parse::ParseError;
pub use text::{counted, printable, typed_lines, typed_setup, typed_words};
pub use transcript::{Line, Note, Speaker, Transcript, TranscriptError};
pub use wire::SolverError;
