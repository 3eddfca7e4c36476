//! Codeforces 1557E "Assiut Chess": traps the unseen king within 8 moves, the proved optimum.

use std::process::ExitCode;

use fogboard_strategy::assiut::Optimal;

fn main() -> ExitCode {
    fogboard_protocol::assiut::main(&Optimal)
}
