//! `fogboard check`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use fogboard_certificate::{CheckError, Claim, MAX_BYTES};
use fogboard_protocol::assiut::coordinates;
use serde::Serialize;

use crate::support::{files, output, progress};

/// Verify a certificate that `fogboard solve` has written
///
/// The checker shares only the rules with the search. A file may have up to 4 GiB and 32 million
/// facts.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  fogboard solve assiut-chess --certificate 8x8.certificate && fogboard check 8x8.certificate")]
pub struct Args {
    /// The certificate
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Valid { valid: bool, board: String, worst_case: usize, placement: [usize; 2] },
    Rejected { valid: bool, message: String },
}

pub fn run(Args { file, json }: Args) -> Result<ExitCode> {
    let (code, text, object) = match verify(&file) {
        Ok(Claim { board, moves, placement, .. }) => {
            let (row, column) = coordinates(board, placement);
            let text = format!(
                "valid: the value of {board} is exactly {moves}, from the placement {row} {column}"
            );
            let (board, placement) = (board.to_string(), [row, column]);
            let object = Json::Valid { valid: true, board, worst_case: moves, placement };
            (ExitCode::SUCCESS, text, object)
        }
        Err(error @ CheckError::Invalid { .. }) => {
            let object = Json::Rejected { valid: false, message: error.to_string() };
            (ExitCode::from(1), format!("rejected: {error}"), object)
        }
        Err(error) => {
            return Err(error).with_context(|| format!("cannot check {}", files::shown(&file)));
        }
    };
    if json { output::json(&object) } else { output::line(text) }?;
    Ok(code)
}

fn verify(path: &Path) -> Result<Claim, CheckError> {
    let file = File::open(path).map_err(CheckError::Io)?;
    if file.metadata().map_err(CheckError::Io)?.len() > MAX_BYTES {
        return Err(CheckError::TooLarge);
    }
    let _spinner = progress::timer(None).with_message("checking");
    fogboard_certificate::check(BufReader::new(file))
}
