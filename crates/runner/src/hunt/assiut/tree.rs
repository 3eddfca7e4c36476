//! The tree of all games of a deterministic solution. A node is a whole history, never a belief:
//! somebody else's program may remember more than its belief.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use fogboard_geometry::Square;
use fogboard_interactor::assiut::{Game, MAX_MOVES};
use fogboard_protocol::assiut::Reply;

use super::{Table, fingerprint};
use crate::script::{Step, steps};

/// The most branches that wait to be played, and the most histories that are remembered.
const CAPACITY: usize = 3_000_000;

pub(super) struct Tree {
    /// The replies that were not tried yet, by the number of the move that they answer.
    open: Vec<VecDeque<Branch>>,
    waiting: usize,
    has_root: bool,
    is_pruned: bool,
    /// The move after each history, by its hash. A collision can only cost a proof.
    moves: Table<Square>,
}

/// A game that was played, and another reply at one of its turns.
struct Branch(Arc<[Step]>, Reply);

impl Tree {
    pub(super) fn new() -> Self {
        let open = (0..=MAX_MOVES).map(|_| VecDeque::new()).collect();
        Self { open, waiting: 0, has_root: false, is_pruned: false, moves: Table::default() }
    }

    /// The script of a shallowest branch that was not handed out yet. The first is empty.
    pub(super) fn next_branch(&mut self) -> Option<Vec<Step>> {
        if !std::mem::replace(&mut self.has_root, true) {
            return Some(Vec::new());
        }
        let mut levels = self.open.iter_mut().enumerate();
        let (turn, Branch(game, reply)) =
            levels.find_map(|(turn, level)| Some((turn, level.pop_front()?)))?;
        self.waiting -= 1;
        let mut script = game[..=turn].to_vec();
        script[turn].1 = reply;
        Some(script)
    }

    /// Takes the game that was won on a branch, and opens every other reply after the script's
    /// end. Returns false, and opens none, if the game left the script.
    pub(super) fn grow(&mut self, script: &[Step], game: &Game) -> bool {
        let played: Arc<[Step]> = steps(game).collect();
        if !played.starts_with(script) {
            return false;
        }
        for (number, turn) in game.turns().iter().enumerate().skip(script.len()) {
            let Some(level) = self.open.get_mut(number) else { break };
            for reply in game.replies_at(number).into_iter().filter(|&r| Some(r) != turn.reply) {
                level.push_back(Branch(played.clone(), reply));
                self.waiting += 1;
            }
        }
        // Give up the deepest level for good, so that the shallow ones are still all played.
        while self.waiting > CAPACITY
            && let Some(deepest) = self.open.pop()
        {
            self.waiting -= deepest.len();
            self.is_pruned = true;
        }
        true
    }

    /// Notes the moves of any game from this turn on, and says whether they are those that its
    /// histories got before.
    pub(super) fn remember(&mut self, game: &Game, from: usize) -> bool {
        let mut history = 0;
        steps(game).enumerate().all(|(turn, (queen, reply))| {
            let earlier = history;
            history = fingerprint((earlier, reply));
            if turn < from {
                return true;
            }
            self.is_pruned |= self.moves.len() >= CAPACITY;
            match self.moves.entry(earlier) {
                Entry::Occupied(entry) => *entry.get() == queen,
                Entry::Vacant(_) if self.is_pruned => true,
                Entry::Vacant(entry) => *entry.insert(queen) == queen,
            }
        })
    }

    /// How many replies of any game have all been handed out, as far as the tree has grown.
    pub(super) fn depth(&self) -> usize {
        self.open.iter().take_while(|level| level.is_empty()).count()
    }

    /// Whether something was left out to bound the memory.
    pub(super) fn is_pruned(&self) -> bool {
        self.is_pruned
    }

    /// Whether every branch was handed out.
    pub(super) fn is_exhausted(&self) -> bool {
        self.has_root && self.waiting == 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fogboard_interactor::assiut::Random;
    use fogboard_movement::assiut::RULES;
    use fogboard_strategy::assiut::{Optimal, Strategy, Sweep};

    use super::*;
    use crate::hunt::assiut::tests::play;

    /// The games from a position in which the king is to step, counted without the tree.
    fn count(belief: fogboard_belief::assiut::Belief<'_>, is_placement: bool) -> usize {
        let moved = belief.steps().map(|(_, next)| next.after_move(Optimal.choose(&next)).unwrap());
        let done = is_placement || !belief.trapped().is_empty();
        usize::from(done) + moved.map(|moved| count(moved, false)).sum::<usize>()
    }

    #[test]
    fn the_walk_plays_every_game_exactly_once() {
        let (mut tree, mut king, mut games) = (Tree::new(), Random::new(1), HashSet::new());
        while let Some(script) = tree.next_branch() {
            let game = play(&Optimal, &script, &mut king);
            assert!(tree.remember(&game, script.len()) && tree.grow(&script, &game));
            assert!(games.insert(steps(&game).collect::<Vec<_>>()));
        }
        assert!(tree.is_exhausted() && !tree.is_pruned());
        let start = fogboard_belief::assiut::Belief::new(&RULES, Optimal.place(&RULES));
        assert_eq!(games.len(), count(start, true));
    }

    #[test]
    fn other_moves_after_the_same_replies_are_noticed() {
        let (mut tree, mut king) = (Tree::new(), Random::new(1));
        let (first, second) = (play(&Optimal, &[], &mut king), play(&Sweep, &[], &mut king));
        assert!(tree.remember(&first, 0));
        assert!(!tree.remember(&second, 0));
        assert!(!tree.grow(&steps(&first).collect::<Vec<_>>(), &second));
    }
}
