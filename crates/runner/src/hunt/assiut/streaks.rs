//! Which replies have been given in a row, anywhere in a game.

use fogboard_interactor::assiut::Game;
use fogboard_protocol::assiut::Reply;

use crate::script::{Step, steps};

/// A streak is this many replies in a row, or fewer at the start of a game.
pub(super) const STREAK: usize = 6;
const STREAKS: usize = 10usize.pow(STREAK as u32);

/// The last few replies, as one decimal digit each.
#[derive(Clone, Copy, Default)]
pub(super) struct Streak(usize);

impl Streak {
    pub(super) fn of(game: &Game) -> Self {
        steps(game).fold(Self::default(), |streak, (_, reply)| streak.then(reply))
    }

    pub(super) fn then(self, reply: Reply) -> Self {
        let digit = match reply {
            Reply::Step(direction) => direction as usize + 1,
            Reply::Done => 9,
        };
        Self((self.0 * 10 + digit) % STREAKS)
    }
}

/// How often each streak was given, up to 255.
#[derive(Clone)]
pub(super) struct Streaks(Vec<u8>);

impl Streaks {
    pub(super) fn new() -> Self {
        Self(vec![0; STREAKS])
    }

    pub(super) fn count(&self, streak: Streak) -> u8 {
        self.0[streak.0]
    }

    pub(super) fn add(&mut self, streak: Streak) {
        self.0[streak.0] = self.0[streak.0].saturating_add(1);
    }

    /// Counts every streak of a game, and gives the last.
    pub(super) fn learn(&mut self, game: impl Iterator<Item = Step>) -> Streak {
        game.fold(Streak::default(), |streak, (_, reply)| {
            self.add(streak.then(reply));
            streak.then(reply)
        })
    }
}
