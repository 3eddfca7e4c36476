//! The record of one game.

use arrayvec::ArrayVec;
use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Square, SquareSet};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_protocol::assiut::Reply;

/// The placement or one move, and the judge's reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The queen on her new square, and the kings that were possible before the reply.
    pub belief: Belief<'static>,
    /// The reply, unless it is still owed.
    pub reply: Option<Reply>,
}

impl Turn {
    /// The belief after the reply, if that was a step.
    pub fn next_belief(&self) -> Option<Belief<'static>> {
        let Reply::Step(direction) = self.reply? else { return None };
        self.belief.after_step(direction)
    }
}

/// One game from its placement on. It holds only legal moves and possible replies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) turns: Vec<Turn>,
}

impl Game {
    pub(super) fn new(placement: Square) -> Self {
        Self { turns: vec![Turn { belief: Belief::new(&RULES, placement), reply: None }] }
    }

    /// The placement, then each move.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The moves so far. The placement is not one.
    pub fn moves(&self) -> usize {
        self.turns.len() - 1
    }

    /// Whether the judge has sent `Done`.
    pub fn is_won(&self) -> bool {
        self.last().reply == Some(Reply::Done)
    }

    /// The latest belief: after the last step if the queen is to move, else after her last move.
    pub fn belief(&self) -> Belief<'static> {
        self.last().next_belief().unwrap_or(self.last().belief)
    }

    /// The replies that some king could give now, with `Done` last; none unless one is owed.
    ///
    /// `Done` is possible if some possible king is trapped, and after any placement, since the
    /// queen may have been put on the king.
    pub fn replies(&self) -> ArrayVec<Reply, 9> {
        self.replies_at(self.moves() + usize::from(self.last().reply.is_some()))
    }

    /// Whether a reply is one of the [`Game::replies`], without listing them for a step.
    pub(super) fn allows(&self, reply: Reply) -> bool {
        match (reply, self.last()) {
            (Reply::Step(step), Turn { belief, reply: None }) => belief.after_step(step).is_some(),
            _ => self.replies().contains(&reply),
        }
    }

    /// The replies that were possible to `turns()[index]`; none if there is no such turn.
    pub fn replies_at(&self, index: usize) -> ArrayVec<Reply, 9> {
        let Some(Turn { belief, .. }) = self.turns.get(index) else { return ArrayVec::new() };
        let done = (index == 0 || !belief.trapped().is_empty()).then_some(Reply::Done);
        let mut replies = ArrayVec::new();
        belief.steps().for_each(|(direction, _)| replies.push(Reply::Step(direction)));
        replies.extend(done);
        replies
    }

    /// Where the king may be at the end of `turns()[index]`. After `Done` to a placement, that
    /// includes the queen's own square.
    ///
    /// # Panics
    /// If there is no such turn.
    pub fn kings_after(&self, index: usize) -> SquareSet {
        let turn @ Turn { belief, reply } = self.turns[index];
        match reply {
            Some(Reply::Done) if index == 0 => belief.trapped().with(belief.queen()),
            Some(Reply::Done) => belief.trapped(),
            _ => turn.next_belief().unwrap_or(belief).kings(),
        }
    }

    /// One king who gives every reply so far: his start, then his square after each step.
    pub fn witness(&self) -> Vec<Square> {
        let belief = self.belief();
        let kings = if self.is_won() { belief.trapped() } else { belief.kings() };
        // With no such king, the game was won by placing the queen on him.
        let mut path = vec![kings.first().unwrap_or(belief.queen())];
        for turn in self.turns.iter().rev() {
            if let Some(Reply::Step(direction)) = turn.reply {
                path.extend(BOARD.step(path[path.len() - 1], direction.opposite()));
            }
        }
        path.reverse();
        path
    }

    pub(super) fn last(&self) -> Turn {
        self.turns[self.moves()]
    }
}
