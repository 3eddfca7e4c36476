use std::fmt::{self, Debug};

use super::{Misread, Words};

/// What the judge tells the solution before a game.
pub trait Setup: Clone + Debug + Send + Sync + 'static {
    /// Whether there is no other setup, so that a hunt needs no `--board` for a proof.
    const IS_UNIQUE: bool = false;

    /// Reads it as the judge sends it. `--board 7x6` arrives as the words `7` and `6`.
    ///
    /// # Errors
    /// If the words are no setup that the contest allows.
    fn read(words: &mut Words) -> Result<Self, Misread>;

    /// The lines that the judge sends, without the last line end.
    fn text(&self) -> String;

    /// The setup of this number in a series on which solutions go wrong: first the extremes, then
    /// ones drawn at random.
    fn draw(number: usize, dice: &mut Dice) -> Self;

    /// Simpler setups on which to look for the same fault, the simplest first.
    fn simpler(&self) -> Vec<Self> {
        Vec::new()
    }

    /// Its rows and columns, if it is a board.
    fn board(&self) -> Option<(u64, u64)> {
        None
    }
}

/// The judge sends nothing.
impl Setup for () {
    const IS_UNIQUE: bool = true;

    fn read(_: &mut Words) -> Result<Self, Misread> {
        Ok(())
    }

    fn text(&self) -> String {
        String::new()
    }

    fn draw(_: usize, _: &mut Dice) -> Self {}
}

/// A setup that is one number, from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> Setup for Count<MIN, MAX> {
    const IS_UNIQUE: bool = MIN == MAX;

    fn read(words: &mut Words) -> Result<Self, Misread> {
        words.number(MIN..=MAX).map(Self)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn draw(number: usize, dice: &mut Dice) -> Self {
        Self([MAX, MIN].get(number).copied().unwrap_or_else(|| dice.size(MIN, MAX)))
    }

    fn simpler(&self) -> Vec<Self> {
        smaller(MIN, self.0).map(Self).collect()
    }
}

/// Some numbers from `least` to below `number`, ascending: the first few, then ever closer ones.
pub(super) fn smaller(least: u64, number: u64) -> impl Iterator<Item = u64> {
    let first = least..number.min(least + 4);
    let gaps = [2, 4, 8].map(|part| (number - least) / part).into_iter().filter(|&gap| gap > 1);
    let closer = gaps.chain([1]).filter_map(move |gap| number.checked_sub(gap));
    first.chain(closer.filter(move |&closer| closer >= least + 4))
}

/// The engine's seeded random numbers.
pub struct Dice<'a>(&'a mut dyn FnMut(u64) -> u64);

impl<'a> Dice<'a> {
    /// Dice from a function that draws a number below its argument, which is never 0.
    pub fn new(below: &'a mut dyn FnMut(u64) -> u64) -> Self {
        Self(below)
    }

    /// A number from `least` to `most`, each as likely as the others.
    ///
    /// # Panics
    /// If `most` is less than `least`.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        assert!(least <= most, "the range is empty");
        least + (self.0)((most - least).saturating_add(1))
    }

    /// A number from `least` to `most`, most often at or near either end or the middle.
    ///
    /// # Panics
    /// If `most` is less than `least`.
    pub fn place(&mut self, least: u64, most: u64) -> u64 {
        let near = self.between(0, 3).min(most - least);
        match self.between(0, 7) {
            0 => least,
            1 => most,
            2 => least + near,
            3 => most - near,
            4 => (least + (most - least) / 2 + near / 2).min(most),
            _ => self.between(least, most),
        }
    }

    /// A size from `least` to `most`: a small one half the time, else one at the top or of any
    /// order of magnitude.
    ///
    /// # Panics
    /// If `most` is less than `least`.
    pub fn size(&mut self, least: u64, most: u64) -> u64 {
        let span = most - least;
        let reach = match self.between(0, 7) {
            0 | 1 => 3,
            2 | 3 => 11,
            4 => return most - self.between(0, span.min(2)),
            5 => span,
            _ => span >> self.between(0, span.max(1).ilog2().into()),
        };
        least + self.between(0, reach.min(span))
    }
}

impl Debug for Dice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Dice")
    }
}
