//! Seeded choices.

use fastrand::Rng;

/// One of the options with the highest score, each as likely as the others.
pub(crate) fn best<T, Score: Ord>(
    rng: &mut Rng,
    options: impl Iterator<Item = T>,
    mut score: impl FnMut(&T) -> Score,
) -> Option<T> {
    let mut scored: Vec<_> = options.map(|option| (score(&option), option)).collect();
    scored.sort_by(|a, b| b.0.cmp(&a.0));
    scored.truncate(scored.partition_point(|tie| tie.0 == scored[0].0));
    rng.choice(scored).map(|(_, option)| option)
}
