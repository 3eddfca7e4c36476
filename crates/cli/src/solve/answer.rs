//! What `solve` has found, for people and for programs.

use fogboard_geometry::{Board, Square};
use fogboard_protocol::assiut::coordinates;
use serde_json::{Value, json};

pub struct Answer {
    pub text: String,
    pub json: Value,
    /// What went wrong after the answer was found. The answer is still printed.
    pub failure: Option<anyhow::Error>,
}

impl Answer {
    pub fn exact(worst_case: usize, text: String) -> Self {
        Self::bounded("exact", worst_case, Some(worst_case), text).with("worst_case", worst_case)
    }

    /// An answer without a worst case; `result` says why.
    pub fn bounded(result: &str, lower: usize, upper: Option<usize>, text: String) -> Self {
        let json = json!({ "result": result, "worst_case": null, "lower_bound": lower, "upper_bound": upper });
        Self { text, json, failure: None }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.json[key] = value.into();
        self
    }
}

/// A square of any Assiut Chess board, as `[row, column]`.
pub fn pair(board: Board, square: Square) -> [usize; 2] {
    coordinates(board, square).into()
}

/// The same, as `row column`.
pub fn cell(board: Board, square: Square) -> String {
    let [row, column] = pair(board, square);
    format!("{row} {column}")
}

/// `1 move` or `2 moves`.
pub fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
