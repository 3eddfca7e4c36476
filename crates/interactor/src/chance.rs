//! Random choices.

/// A source of random numbers, such as a [`fastrand::Rng`].
pub trait Chance {
    /// A number below `bound`, which is never 0.
    fn below(&mut self, bound: u64) -> u64;
}

impl Chance for fastrand::Rng {
    fn below(&mut self, bound: u64) -> u64 {
        self.u64(..bound)
    }
}

/// The SplitMix64 sequence of a seed. A stored test names a seed, and must give the same games
/// whichever compiler and crates its interactor is built with.
pub(crate) struct Seeded(pub(crate) u64);

impl Chance for Seeded {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }
}

/// The index of one of the highest scores, each as likely as the others. There must be a score.
pub(crate) fn best(rng: &mut dyn Chance, scores: Vec<usize>) -> usize {
    let top = scores.iter().max();
    let ties = Vec::from_iter((0..scores.len()).filter(|&at| scores.get(at) == top));
    ties[rng.below(ties.len() as u64) as usize]
}

/// One of the options with the highest score, if there is an option.
pub(crate) fn best_of<T>(
    rng: &mut dyn Chance,
    options: impl Iterator<Item = T>,
    score: impl FnMut(&T) -> usize,
) -> Option<T> {
    let mut options: Vec<_> = options.collect();
    let scores: Vec<_> = options.iter().map(score).collect();
    (!scores.is_empty()).then(|| options.swap_remove(best(rng, scores)))
}

#[test]
fn a_seed_gives_the_published_sequence() {
    let mut seeded = Seeded(0);
    let numbers = [(); 2].map(|()| seeded.below(u64::MAX));
    assert_eq!(numbers, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}
