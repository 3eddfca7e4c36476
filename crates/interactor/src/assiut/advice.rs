//! Best play on the contest's board, from one search that the whole process shares.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fogboard_belief::assiut::Belief;
use fogboard_geometry::Square;
use fogboard_movement::assiut::RULES;
use fogboard_search::Oracle;
use once_cell::sync::Lazy;

/// The values are forgotten when there are this many, which bounds their memory.
const REMEMBERED: usize = 1 << 20;

struct Adviser {
    oracle: Oracle,
    values: HashMap<Belief<'static>, usize>,
}

fn adviser() -> MutexGuard<'static, Adviser> {
    static ADVISER: Lazy<Mutex<Adviser>> =
        Lazy::new(|| Mutex::new(Adviser { oracle: Oracle::new(&RULES), values: HashMap::new() }));
    ADVISER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The moves that best play needs in the worst case, with the queen to move on the contest's
/// board. The first calls in a process search, for some milliseconds; later ones look up.
pub fn moves_needed(belief: &Belief<'static>) -> usize {
    let Adviser { oracle, values } = &mut *adviser();
    if values.len() >= REMEMBERED {
        values.clear();
    }
    *values.entry(*belief).or_insert_with(|| oracle.moves_needed(belief))
}

/// The first move, row by row, that wins within [`moves_needed`].
pub fn best_move(belief: &Belief<'static>) -> Square {
    adviser().oracle.best_move(belief)
}
