//! Ways to play the king.

use fastrand::Rng;
use fogboard_geometry::{Direction, Square};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_protocol::assiut::Reply;

use super::{Game, moves_needed};
use crate::chance;

/// Picks the judge's replies.
pub trait Adversary {
    /// One of [`Game::replies`], for a game in which a reply is owed.
    fn reply(&mut self, game: &Game) -> Reply;
}

impl<A: Adversary + ?Sized> Adversary for &mut A {
    fn reply(&mut self, game: &Game) -> Reply {
        (**self).reply(game)
    }
}

/// One real king, who starts every game on the same square and steps at random. He must have
/// given every earlier reply of the game.
#[derive(Clone, Debug)]
pub struct Fixed {
    start: Square,
    rng: Rng,
}

impl Fixed {
    /// A king who starts on `start`, or `None` if that is not on the board.
    pub fn new(start: Square, seed: u64) -> Option<Self> {
        RULES.grid().all().contains(start).then(|| Self { start, rng: Rng::with_seed(seed) })
    }
}

impl Adversary for Fixed {
    fn reply(&mut self, game: &Game) -> Reply {
        let king = game.turns().iter().fold(self.start, |king, turn| match turn.reply {
            Some(Reply::Step(direction)) => BOARD.step(king, direction).unwrap_or(king),
            _ => king,
        });
        let queen = game.belief().queen();
        let free = |to| king != queen && !RULES.lines(queen).contains(to);
        let steps = Direction::ALL.into_iter().filter(|&d| BOARD.step(king, d).is_some_and(free));
        self.rng.choice(steps.collect::<Vec<_>>()).map_or(Reply::Done, Reply::Step)
    }
}

/// Sends any possible reply, each as likely as the others, an early `Done` included.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// The same seed gives the same replies to the same moves.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }
}

impl Adversary for Random {
    fn reply(&mut self, game: &Game) -> Reply {
        self.0.choice(game.replies()).unwrap_or(Reply::Done)
    }
}

/// Maximises the moves that best play would still need, and says `Done` only when he must.
#[derive(Clone, Debug)]
pub struct Adaptive(Rng);

impl Adaptive {
    /// The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }
}

impl Adversary for Adaptive {
    fn reply(&mut self, game: &Game) -> Reply {
        chance::best_of(&mut self.0, game.belief().steps(), |(_, belief)| moves_needed(belief))
            .map_or(Reply::Done, |(direction, _)| Reply::Step(direction))
    }
}
