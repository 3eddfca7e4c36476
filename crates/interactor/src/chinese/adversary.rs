//! Ways to answer queries.

use fastrand::Rng;
use fogboard_belief::chinese::{Belief, Reply};
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::Candidates;
use fogboard_strategy::chinese::minimum_queries;

use crate::chance;

/// Picks the judge's replies.
pub trait Adversary {
    /// A reply to `query` that some state of `belief` gives.
    fn reply(&mut self, belief: &Belief, query: Square) -> Reply;
}

impl<A: Adversary + ?Sized> Adversary for &mut A {
    fn reply(&mut self, belief: &Belief, query: Square) -> Reply {
        (**self).reply(belief, query)
    }
}

/// One real piece.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(Piece, Square);

impl Fixed {
    /// A piece on `cell`, or `None` if that is not one of the game's candidates.
    pub fn new(candidates: &Candidates, piece: Piece, cell: Square) -> Option<Self> {
        candidates.cells().contains(&cell).then_some(Self(piece, cell))
    }
}

impl Adversary for Fixed {
    fn reply(&mut self, _: &Belief, query: Square) -> Reply {
        self.0.distance(self.1, query)
    }
}

/// Sends any possible reply, each as likely as the others.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// The same seed gives the same replies to the same queries.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }
}

impl Adversary for Random {
    fn reply(&mut self, belief: &Belief, query: Square) -> Reply {
        chance::best_of(&mut self.0, belief.replies(query), |_| 0).and_then(|(reply, _)| reply)
    }
}

/// Maximises the queries that best play would still need.
#[derive(Clone, Debug)]
pub struct Adaptive(Rng);

impl Adaptive {
    /// The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }
}

impl Adversary for Adaptive {
    fn reply(&mut self, belief: &Belief, query: Square) -> Reply {
        chance::best_of(&mut self.0, belief.replies(query), |(_, next)| minimum_queries(next))
            .and_then(|(reply, _)| reply)
    }
}
