//! What `solve` has found, for people and for programs.

use fogboard_geometry::{Board, Square};
use fogboard_protocol::assiut::coordinates;
use serde_json::{Value, json};

pub struct Answer {
    pub text: String,
    pub json: Value,
}

impl Answer {
    pub fn exact(worst_case: usize, text: String) -> Self {
        let json = json!({ "worst_case": worst_case, "lower_bound": worst_case, "upper_bound": worst_case });
        Self { text, json }
    }

    pub fn bounded(lower: usize, upper: Option<usize>, text: String) -> Self {
        Self {
            text,
            json: json!({ "worst_case": null, "lower_bound": lower, "upper_bound": upper }),
        }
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
