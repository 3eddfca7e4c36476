//! Ways to play the king, and what the games so far suggest. Here games are merged by belief, in
//! tables that forget and collide: that can only misguide the search.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square};
use fogboard_interactor::assiut::{Adaptive, Adversary, Fixed, Game, MAX_MOVES, Random, Turn};
use fogboard_movement::assiut::BOARD;
use fogboard_protocol::assiut::Reply;

use super::Plan;
use crate::script::{Step, hasten, steps};

const TABLE: usize = 1 << 22;
/// So many games that found something new are kept, to go on from.
const FINDS: usize = 256;
/// A streak is this many replies in a row.
const STREAK: usize = 6;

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
    /// How often a reply was given in a position, and how often a streak was.
    visits: Vec<u8>,
    /// The most moves that are known to follow a reply in a position.
    heights: Vec<u8>,
    longest: Vec<Step>,
    finds: Vec<Vec<Step>>,
    found: usize,
}

impl Guide {
    pub(super) fn new() -> Self {
        let (visits, heights) = (vec![0; TABLE], vec![0; TABLE]);
        Self { visits, heights, longest: Vec::new(), finds: Vec::new(), found: 0 }
    }

    /// The moves in the longest game so far.
    pub(super) fn longest(&self) -> usize {
        self.longest.len().saturating_sub(1)
    }

    pub(super) fn plan(&self, rng: &mut Rng) -> Plan {
        let directions = [(); 3].map(|()| Direction::ALL[rng.usize(..8)]);
        let find = rng.choice(&self.finds).map_or(&[][..], Vec::as_slice);
        let (from, style) = match rng.usize(..16) {
            0 => (find, Style::Random),
            1 => (&[][..], Style::Random),
            2 => (&[][..], rng.choice(BOARD.squares()).map_or(Style::Random, Style::Real)),
            3 => (&[][..], Style::Crowded),
            4 => (&[][..], Style::Pattern(directions, rng.usize(1..=3))),
            5 => (find, Style::Pattern(directions, rng.usize(1..=3))),
            6 => (&[][..], Style::Long),
            7 => (&self.longest[..], Style::Long),
            8 => (&self.longest[..], Style::Novel),
            9 => (find, Style::Long),
            10 | 11 => (find, Style::Novel),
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
            Style::Long => best_step(belief, rng, |step, next, rng| {
                let height = self.heights[slot((belief, Reply::Step(step)))];
                // What was never tried may be longer than anything known.
                let hope = if height == 0 { rng.usize(..=self.longest()) } else { height.into() };
                (has_passed(game, next), hope + rng.usize(..2), next.kings().len())
            }),
        };
        step.map_or(Reply::Done, Reply::Step)
    }

    fn least_tried(&self, game: &Game, rng: &mut Rng) -> Reply {
        let earlier = &game.turns()[..game.moves()];
        let least = game.replies().into_iter().max_by_key(|&reply| {
            let here = self.visits[slot((game.belief(), reply))];
            // `Done` needs one try in each position. After that it only cuts the game short.
            let is_stale = reply == Reply::Done && here > 0;
            (Reverse((is_stale, here > 0, self.visits[streak(earlier, reply)])), rng.u32(..))
        });
        least.unwrap_or(Reply::Done)
    }

    /// Takes in a game that was won, from this turn on.
    pub(super) fn learn(&mut self, game: &Game, from: usize) {
        let (mut height, mut is_new) = (0, false);
        for (index, turn) in game.turns().iter().enumerate().skip(from).rev() {
            let Some(reply) = turn.reply else { continue };
            let here = slot((turn.belief, reply));
            is_new |= self.visits[here] == 0;
            for slot in [here, streak(&game.turns()[..index], reply)] {
                self.visits[slot] = self.visits[slot].saturating_add(1);
            }
            // Joining what different games found from one position shows games that none played.
            self.heights[here] = self.heights[here].max(height);
            let steps = turn.belief.steps().map(|(step, _)| slot((turn.belief, Reply::Step(step))));
            let highest = steps.map(|slot| self.heights[slot]).max().unwrap_or(0);
            height = (highest + 1).min(MAX_MOVES as u8);
        }
        if game.moves() >= self.longest() {
            self.longest = steps(game).collect();
        }
        if is_new {
            self.finds.resize(FINDS.min(self.found + 1), Vec::new());
            self.finds[self.found % FINDS] = steps(game).collect();
            self.found += 1;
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

fn streak(earlier: &[Turn], reply: Reply) -> usize {
    let mut replies = [None; STREAK];
    let latest = earlier.iter().rev().map(|turn| turn.reply);
    replies.iter_mut().zip([Some(reply)].into_iter().chain(latest)).for_each(|(to, r)| *to = r);
    slot(replies)
}

fn slot(key: impl Hash) -> usize {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish() as usize % TABLE
}
