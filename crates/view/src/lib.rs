//! A run of either contest as terminal text, SVG or HTML, in the contest's own coordinates.
//! Every function returns a string and does no I/O.
//!
//! ```
//! use fogboard_interactor::Run;
//!
//! let transcript = "<1\n>7 5\n<Left\n>7 6\n<Right\n>7 7\n<Done".parse()?;
//! let run = Run::replay(&transcript, Default::default())?;
//! assert!(fogboard_view::text::position(&run).contains("7 + + + + + + Q +"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assiut;
mod chinese;
pub mod text;
mod words;
