//! Ways to play the king, and what the games so far suggest. Here games are merged by belief, in
//! tables that forget and collide: that can only misguide the search.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::hash::Hash;

use fastrand::Rng;
use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square};
use fogboard_interactor::assiut::{Adaptive, Adversary, Fixed, Game, MAX_MOVES, Random};
use fogboard_movement::assiut::BOARD;
use fogboard_protocol::assiut::Reply;

use super::streaks::{Streak, Streaks};
use super::{Plan, fingerprint};
use crate::script::{Step, hasten, steps};

const TABLE: usize = 1 << 22;
const RECENT: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    /// Leaves best play the most to do.
    Adaptive,
    /// Gives any possible reply, `Done` included.
    Random,
    /// Ends the game soon.
    Hasty,
    /// One real king, from this square.
    Real(Square),
    /// Leaves about the most kings possible.
    Crowded,
    /// Repeats the first so many of these directions where he can.
    Pattern([Direction; 3], usize),
    /// Gives the reply that was tried least in this position, or after the last few replies.
    Novel,
    /// Goes back to a position of this game if he can, and else where games have lasted longest.
    Long,
}

pub(super) struct Guide {
    /// How often a reply was given in a position.
    visits: Vec<u8>,
    pub(super) streaks: Streaks,
    /// The most moves that are known to follow a reply in a position.
    heights: Vec<u8>,
    longest: usize,
    /// Games that tried something new, and those of them that were nearly the longest.
    finds: Recent,
    long_finds: Recent,
}

/// The last few games of some kind, to go on from.
#[derive(Default)]
struct Recent(VecDeque<Vec<Step>>);

impl Recent {
    fn push(&mut self, game: &Game) {
        self.0.truncate(RECENT - 1);
        self.0.push_front(steps(game).collect());
    }

    fn pick(&self, rng: &mut Rng) -> &[Step] {
        rng.choice(&self.0).map_or(&[], Vec::as_slice)
    }
}

impl Guide {
    pub(super) fn new() -> Self {
        let (visits, heights) = (vec![0; TABLE], vec![0; TABLE]);
        Self {
            visits,
            streaks: Streaks::new(),
            heights,
            longest: 0,
            finds: Recent::default(),
            long_finds: Recent::default(),
        }
    }

    /// The moves in the longest game so far.
    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    pub(super) fn plan(&self, rng: &mut Rng) -> Plan {
        let directions = [(); 3].map(|()| Direction::ALL[rng.usize(..8)]);
        let (find, long) = (self.finds.pick(rng), self.long_finds.pick(rng));
        let (from, style) = match rng.usize(..16) {
            0 => (find, Style::Random),
            1 => (&[][..], Style::Random),
            2 => (&[][..], rng.choice(BOARD.squares()).map_or(Style::Random, Style::Real)),
            3 => (&[][..], Style::Crowded),
            4 => (&[][..], Style::Pattern(directions, rng.usize(1..=3))),
            5 => (find, Style::Pattern(directions, rng.usize(1..=3))),
            6 => (&[][..], Style::Long),
            7..=9 => (long, Style::Long),
            10 => (long, Style::Novel),
            11 => (long, Style::Crowded),
            12 => (find, Style::Novel),
            _ => (&[][..], Style::Novel),
        };
        Plan { script: from[..rng.usize(..from.len().max(1))].to_vec(), style }
    }

    pub(super) fn reply(&self, style: Style, game: &Game, rng: &mut Rng) -> Reply {
        let belief = game.belief();
        let step = match style {
            Style::Adaptive => return Adaptive::new(rng.u64(..)).reply(game),
            Style::Random => return Random::new(rng.u64(..)).reply(game),
            Style::Hasty => return hasten(game),
            Style::Real(start) => {
                return Fixed::new(start, rng.u64(..)).expect("he is on the board").reply(game);
            }
            Style::Novel => return self.least_tried(game, rng),
            Style::Crowded => {
                best_step(belief, rng, |_, next, rng| next.kings().len() + rng.usize(..4))
            }
            Style::Pattern(directions, period) => {
                best_step(belief, rng, |step, _, _| step == directions[game.moves() % period])
            }
            Style::Long => self.most_lasting(game, rng),
        };
        step.map_or(Reply::Done, Reply::Step)
    }

    fn most_lasting(&self, game: &Game, rng: &mut Rng) -> Option<Direction> {
        let belief = game.belief();
        let highest = self.highest(belief);
        // Stray from the best known way about twice a game, to a step that is new or nearly as good.
        let strays = rng.usize(..=self.longest / 2) == 0;
        best_step(belief, rng, |step, next, rng| {
            let hope = match self.heights[slot((belief, Reply::Step(step)))] {
                0 if strays => highest + rng.u8(..4),
                height if strays => height + rng.u8(..4),
                height => height,
            };
            (has_passed(game, next), hope, next.kings().len() + rng.usize(..3))
        })
    }

    /// The most moves that are known to follow a position in which the king is to step.
    fn highest(&self, belief: Belief<'_>) -> u8 {
        let slots = belief.steps().map(|(step, _)| slot((belief, Reply::Step(step))));
        slots.map(|slot| self.heights[slot]).max().unwrap_or(0)
    }

    fn least_tried(&self, game: &Game, rng: &mut Rng) -> Reply {
        let streak = Streak::of(game);
        let least = game.replies().into_iter().max_by_key(|&reply| {
            let here = self.visits[slot((game.belief(), reply))];
            // `Done` needs one try in each position. After that it only cuts the game short.
            let is_stale = reply == Reply::Done && here > 0;
            (Reverse((is_stale, here > 0, self.streaks.count(streak.then(reply)))), rng.u32(..))
        });
        least.unwrap_or(Reply::Done)
    }

    /// Takes in a game that was won, from this turn on.
    pub(super) fn learn(&mut self, game: &Game, from: usize) {
        let (mut height, mut is_new) = (0, false);
        for turn in game.turns().iter().skip(from).rev() {
            let Some(reply) = turn.reply else { continue };
            let here = slot((turn.belief, reply));
            is_new |= self.visits[here] == 0;
            self.visits[here] = self.visits[here].saturating_add(1);
            // Joining what different games found from one position shows games that none played.
            self.heights[here] = self.heights[here].max(height);
            height = (self.highest(turn.belief) + 1).min(MAX_MOVES as u8);
        }
        self.longest = self.longest.max(game.moves());
        if is_new {
            self.finds.push(game);
            if game.moves() + 2 >= self.longest {
                self.long_finds.push(game);
            }
        }
    }
}

/// The step of the highest score, with random ties.
fn best_step<Score: Ord>(
    belief: Belief<'static>,
    rng: &mut Rng,
    score: impl Fn(Direction, Belief<'static>, &mut Rng) -> Score,
) -> Option<Direction> {
    let best = belief.steps().max_by_key(|&(step, next)| (score(step, next, rng), rng.u32(..)));
    best.map(|(step, _)| step)
}

/// Whether the queen has had to move in this position before.
fn has_passed(game: &Game, position: Belief<'_>) -> bool {
    game.turns().windows(2).any(|pair| {
        pair[0].belief.queen() == position.queen() && pair[1].belief.kings() == position.kings()
    })
}

fn slot(key: impl Hash) -> usize {
    fingerprint(key) as usize % TABLE
}
