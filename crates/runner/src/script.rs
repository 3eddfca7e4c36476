//! The judge's side of a run, kept to be played again.

use fogboard_belief::assiut::Belief;
use fogboard_belief::chinese as belief;
use fogboard_geometry::Square;
use fogboard_interactor::chinese::Strictness;
use fogboard_interactor::{Interactor, Run, assiut, chinese};
use fogboard_protocol::assiut::Reply;
use fogboard_protocol::chinese::Candidates;

/// The queen's square, and the reply to it.
pub(crate) type Step = (Square, Reply);

/// A query, and the reply to it.
pub(crate) type Probe = (Square, belief::Reply);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    Assiut { announced: usize, games: Vec<Vec<Step>> },
    Chinese { candidates: Candidates, strictness: Strictness, probes: Vec<Probe> },
}

impl Script {
    pub(crate) fn of(run: &Run) -> Self {
        match run {
            Run::Assiut(referee) => Self::Assiut {
                announced: referee.announced(),
                games: referee.games().iter().map(|game| steps(game).collect()).collect(),
            },
            Run::Chinese(referee) => Self::Chinese {
                candidates: referee.candidates().clone(),
                strictness: referee.strictness(),
                probes: referee.turns().iter().map(|turn| (turn.query, turn.reply)).collect(),
            },
            _ => unreachable!("the runner is released with the interactor"),
        }
    }

    /// Keeps to each game for as long as the solution does, then plays the adaptive adversary.
    pub(crate) fn interactor(self, seed: u64) -> Interactor<'static> {
        match self {
            Self::Assiut { announced, games } => {
                let mut adaptive = assiut::Adaptive::new(seed);
                by_game(announced, move |index, game| {
                    let scripted = games.get(index).and_then(|script| follow(script, game));
                    scripted.unwrap_or_else(|| assiut::Adversary::reply(&mut adaptive, game))
                })
            }
            Self::Chinese { candidates, strictness, probes } => {
                let adaptive = chinese::Adaptive::new(seed);
                let adversary = Scripted { probes: probes.into_iter(), adaptive };
                Interactor::chinese(chinese::Referee::new(candidates, strictness), adversary)
            }
        }
    }
}

/// The turns of a game that have had their reply.
pub(crate) fn steps(game: &assiut::Game) -> impl Iterator<Item = Step> {
    game.turns().iter().filter_map(|turn| Some((turn.belief.queen(), turn.reply?)))
}

/// The script's reply, if the game has kept to the script so far.
pub(crate) fn follow(script: &[Step], game: &assiut::Game) -> Option<Reply> {
    let &(queen, reply) = script.get(game.moves())?;
    let has_kept = steps(game).eq(script[..game.moves()].iter().copied());
    (has_kept && queen == game.belief().queen()).then_some(reply)
}

/// A reply that ends the game soon: `Done` if it is possible, else the step of the fewest kings.
pub(crate) fn hasten(game: &assiut::Game) -> Reply {
    hasten_from(game.belief(), game.moves() == 0)
}

/// The same for any position in which the king is to step.
pub(crate) fn hasten_from(belief: Belief<'_>, is_placement: bool) -> Reply {
    if is_placement || !belief.trapped().is_empty() {
        return Reply::Done;
    }
    let tightest = belief.steps().min_by_key(|(_, next)| next.kings().len());
    tightest.map_or(Reply::Done, |(direction, _)| Reply::Step(direction))
}

/// An interactor for 1 to 60 games, whose replies come from a function of the game's index.
pub(crate) fn by_game<'a>(
    games: usize,
    reply: impl FnMut(usize, &assiut::Game) -> Reply + 'a,
) -> Interactor<'a> {
    let referee = assiut::Referee::new(games).expect("a run has 1 to 60 games");
    Interactor::assiut(referee, ByGame { begun: 0, reply })
}

struct ByGame<F> {
    begun: usize,
    reply: F,
}

impl<F: FnMut(usize, &assiut::Game) -> Reply> assiut::Adversary for ByGame<F> {
    fn reply(&mut self, game: &assiut::Game) -> Reply {
        self.begun += usize::from(game.moves() == 0);
        (self.reply)(self.begun - 1, game)
    }
}

struct Scripted {
    probes: std::vec::IntoIter<Probe>,
    adaptive: chinese::Adaptive,
}

impl chinese::Adversary for Scripted {
    fn reply(&mut self, belief: &belief::Belief, query: Square) -> belief::Reply {
        match self.probes.next() {
            // A script that was cut down to fewer candidates may hold an impossible reply.
            Some((asked, reply))
                if asked == query && belief.after_reply(query, reply).is_some() =>
            {
                reply
            }
            _ => {
                self.probes = Default::default();
                self.adaptive.reply(belief, query)
            }
        }
    }
}
