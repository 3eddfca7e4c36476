//! The problem that follows from a puzzle's rules.

mod game;

use std::sync::{Arc, OnceLock};

use fastrand::Rng;
use fogboard_belief::puzzle::{About, Belief, Dice, Puzzle, Setup, Words};

use crate::{Game, Problem, ReplayError, Setups};
use game::DerivedGame;

/// A setup with more secrets than this is played on a sample.
const MOST_LISTED: usize = 40_000;

/// The secrets that are drawn for a sample.
const SAMPLE: usize = 64;

/// The problem that follows from a puzzle's rules.
///
/// A game's belief starts with every secret of its setup if those are at most 40,000, and else with
/// a sample. An action costs time in proportion to the states that are left.
pub fn derive(puzzle: impl Puzzle) -> Arc<dyn Problem> {
    derive_shared(Arc::new(puzzle))
}

/// The same as [`derive()`], for a caller who goes on using the puzzle.
pub fn derive_shared(puzzle: Arc<impl Puzzle>) -> Arc<dyn Problem> {
    Arc::new(Derived { about: puzzle.about(), puzzle })
}

struct Derived<P> {
    about: About,
    puzzle: Arc<P>,
}

impl<P: Puzzle> Derived<P> {
    fn start(&self, setup: P::Setup, rng: &mut Rng) -> Box<dyn Game> {
        let (puzzle, seed) = (self.puzzle.clone(), rng.u64(..));
        DerivedGame::start(Table { puzzle, setup, seed, fixed: None, secrets: OnceLock::new() })
    }
}

impl<P: Puzzle> Problem for Derived<P> {
    fn about(&self) -> &About {
        &self.about
    }

    fn setups(&self) -> Setups {
        if P::Setup::IS_UNIQUE { Setups::Unique } else { Setups::Board }
    }

    fn open(&self, words: &mut Words, rng: &mut Rng) -> Result<Box<dyn Game>, ReplayError> {
        let setup = P::Setup::read(words).map_err(|misread| {
            let example = P::Setup::draw(0, &mut Dice::new(&mut |_| 0)).text();
            ReplayError::opening(words, &example.replace('\n', " "), &misread)
        })?;
        Ok(self.start(setup, rng))
    }

    fn draw(&self, number: usize, rng: &mut Rng) -> Box<dyn Game> {
        let setup = P::Setup::draw(number, &mut Dice::new(&mut |bound| rng.u64(..bound)));
        self.start(setup, rng)
    }
}

/// What all positions of one game share.
struct Table<P: Puzzle> {
    puzzle: Arc<P>,
    setup: P::Setup,
    /// Decides the sample.
    seed: u64,
    fixed: Option<P::State>,
    /// Listed when they are first needed, which a test with fixed secrets never does.
    secrets: OnceLock<Secrets<P>>,
}

struct Secrets<P: Puzzle> {
    list: Vec<P::State>,
    belief: Arc<Belief<P>>,
    is_complete: bool,
}

impl<P: Puzzle> Table<P> {
    fn secrets(&self) -> &Secrets<P> {
        self.secrets.get_or_init(|| {
            let states = || self.puzzle.states(&self.setup);
            let is_complete = self.fixed.is_none() && states().nth(MOST_LISTED).is_none();
            let mut list: Vec<_> = self.fixed.iter().cloned().collect();
            if self.fixed.is_none() && !is_complete {
                let mut rng = Rng::with_seed(self.seed);
                let below = &mut |bound| rng.u64(..bound);
                let draw = |_| self.puzzle.sample(&self.setup, &mut Dice::new(below));
                list.extend((0..SAMPLE).filter_map(draw));
            }
            if list.is_empty() {
                list.extend(states().take(MOST_LISTED));
            }
            let belief = Belief::new(list.iter().cloned())
                .unwrap_or_else(|| panic!("the rules give the setup {:?} no secret", self.setup));
            Secrets { list, belief: Arc::new(belief), is_complete }
        })
    }

    fn fixing(&self, secret: P::State) -> Self {
        let (puzzle, setup) = (self.puzzle.clone(), self.setup.clone());
        Self { puzzle, setup, seed: 0, fixed: Some(secret), secrets: OnceLock::new() }
    }
}
