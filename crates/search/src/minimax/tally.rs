//! How an action divides a belief, counted without building the parts.

use super::table::{Class, Table};

/// The steps of one action on one belief, by class. The buffers serve every count.
pub(super) struct Tally {
    /// All zero between counts.
    sizes: Vec<u32>,
    seen: Vec<Class>,
    parts: Vec<(usize, Class)>,
}

impl Tally {
    pub fn new(table: &Table) -> Self {
        let (sizes, seen) = (vec![0; table.classes], vec![Class(0); table.classes + 1]);
        Self { sizes, seen, parts: Vec::new() }
    }

    /// Each class after which the game goes on, with its number of steps. `None` if the solution
    /// could not tell whether a reply will come, or whether the game is over.
    pub fn count(
        &mut self,
        table: &Table,
        belief: &[u32],
        action: usize,
    ) -> Option<&[(usize, Class)]> {
        let (sizes, seen, mut classes) = (&mut self.sizes[..], &mut self.seen[..], 0);
        for &state in belief {
            table.classes(state, action, |class| {
                // Written always and kept if new, since a branch here is hard to predict.
                seen[classes] = class;
                classes += usize::from(sizes[class.index()] == 0);
                sizes[class.index()] += 1;
            });
        }
        self.parts.clear();
        let mut is_clear = true;
        for &class in &seen[..classes] {
            is_clear &= sizes[class.index() ^ 1] == 0 && (classes == 1 || !class.is_silent());
            let size = std::mem::take(&mut sizes[class.index()]);
            if !class.ends() {
                self.parts.push((size as usize, class));
            }
        }
        is_clear.then_some(&self.parts)
    }
}
