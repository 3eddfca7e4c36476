//! The problem that follows from a puzzle's rules.

mod game;

use std::sync::{Arc, OnceLock};

use fogboard_belief::puzzle::{About, Belief, Dice, Puzzle, Setup, Words};

use crate::{Chance, Game, Problem, ReadError, Seeded, Setups, line_of};
use game::DerivedGame;

/// A setup with more secrets than this is played on a sample.
const MOST_LISTED: usize = 40_000;

/// The same for a setup that was drawn, save for one in 16. Many quick games find more than a few
/// thorough ones.
const USUALLY_LISTED: usize = 1000;

/// The secrets that are drawn for a sample.
const SAMPLE: usize = 64;

/// The problem that follows from a puzzle's rules.
///
/// A game's belief starts with every secret of its setup if those are at most 40,000, and else with
/// a sample; most drawn setups get a sample from 1,000 on. An action costs time in proportion to the states that are left.
pub fn derive(puzzle: impl Puzzle) -> Arc<dyn Problem> {
    derive_shared(Arc::new(puzzle))
}

/// The same as [`derive()`], for a caller who goes on using the puzzle.
pub fn derive_shared(puzzle: Arc<impl Puzzle>) -> Arc<dyn Problem> {
    let about = puzzle.about();
    Arc::new(Derived { about, puzzle })
}

struct Derived<P> {
    about: About,
    puzzle: Arc<P>,
}

impl<P: Puzzle> Derived<P> {
    fn start(&self, setup: P::Setup, most: usize, rng: &mut dyn Chance) -> Box<dyn Game> {
        let table = Table::new(&self.puzzle, setup, rng.below(u64::MAX), None);
        DerivedGame::start(Table { most, ..table })
    }
}

impl<P: Puzzle> Problem for Derived<P> {
    fn about(&self) -> &About {
        &self.about
    }

    fn setups(&self) -> Setups {
        if P::Setup::IS_UNIQUE { Setups::Unique } else { Setups::Board }
    }

    fn open(&self, words: &mut Words, rng: &mut dyn Chance) -> Result<Box<dyn Game>, ReadError> {
        let setup = P::Setup::read(words);
        let example = || P::Setup::draw(0, &mut Dice::new(&mut |_| 0)).text();
        let bad = |why| ReadError::misread(line_of(words), "a setup", &example(), &why);
        Ok(self.start(setup.map_err(bad)?, MOST_LISTED, rng))
    }

    fn draw(&self, number: usize, rng: &mut dyn Chance) -> Box<dyn Game> {
        let below = &mut |bound| rng.below(bound);
        let setup = P::Setup::draw(number, &mut Dice::new(below));
        let is_thorough = P::Setup::IS_UNIQUE || number & 15 == 0;
        self.start(setup, if is_thorough { MOST_LISTED } else { USUALLY_LISTED }, rng)
    }
}

/// What all positions of one game share.
struct Table<P: Puzzle> {
    puzzle: Arc<P>,
    setup: P::Setup,
    /// Decides the sample.
    seed: u64,
    /// With more secrets than this, it is played on a sample.
    most: usize,
    fixed: Option<P::State>,
    /// Listed when they are first needed, which a test with fixed secrets never does.
    secrets: OnceLock<Secrets<P>>,
}

struct Secrets<P: Puzzle> {
    list: Vec<P::State>,
    possible: Arc<Belief<P>>,
    is_complete: bool,
}

impl<P: Puzzle> Table<P> {
    fn new(puzzle: &Arc<P>, setup: P::Setup, seed: u64, fixed: Option<P::State>) -> Self {
        let (puzzle, secrets) = (puzzle.clone(), OnceLock::new());
        Self { puzzle, setup, seed, most: 0, fixed, secrets }
    }

    fn secrets(&self) -> &Secrets<P> {
        self.secrets.get_or_init(|| self.list())
    }

    fn list(&self) -> Secrets<P> {
        let Self { puzzle, setup, fixed, .. } = self;
        let mut list = Vec::from_iter(fixed.clone());
        if fixed.is_none() && puzzle.states(setup).nth(self.most).is_some() {
            let mut rng = Seeded(self.seed);
            let below = &mut |bound| rng.below(bound);
            let draw = |_| puzzle.sample(setup, &mut Dice::new(below));
            list.extend((0..SAMPLE).filter_map(draw));
        }
        let mut is_complete = list.is_empty();
        if is_complete {
            list.extend(puzzle.states(setup).take(MOST_LISTED + 1));
            is_complete = list.len() <= MOST_LISTED;
        }
        let Some(possible) = Belief::new(list.clone()).map(Arc::new) else {
            panic!("the rules give the setup {setup:?} no secret");
        };
        Secrets { list, possible, is_complete }
    }

    fn fixing(&self, secret: P::State) -> Self {
        Self::new(&self.puzzle, self.setup.clone(), 0, Some(secret))
    }
}
