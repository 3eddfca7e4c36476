//! Seeded choices.

use fastrand::Rng;
use itertools::Itertools;

/// One of the options with the highest score, each as likely as the others.
pub(crate) fn best<T, Score: Ord>(
    rng: &mut Rng,
    options: impl Iterator<Item = T>,
    mut score: impl FnMut(&T) -> Score,
) -> Option<T> {
    let ties = options.map(|option| (score(&option), option)).max_set_by(|a, b| a.0.cmp(&b.0));
    rng.choice(ties).map(|(_, option)| option)
}
