//! A run in which known replies are sent in one write, before the moves that they answer.
//!
//! That is fair only while the solution makes the moves that are expected: after any other, the
//! replies on their way may be ones that no king can give. Nor need a right solution cope with
//! input that no real judge would have sent yet. So such a run can be won, but never lost.
//! Whatever goes wrong, the caller plays the run again line by line, and believes only that.

use std::collections::VecDeque;

use fogboard_interactor::Run;
use fogboard_interactor::assiut::{Game, Referee};
use fogboard_protocol::Transcript;
use fogboard_protocol::assiut::Reply;

use super::Plan;
use crate::judge::Played;
use crate::session::{End, Patience, Session};
use crate::{Error, Outcome, Solution};

/// Why a run must be played again.
pub(super) enum Setback {
    /// The last move in this record is legal, but not the script's.
    Strayed(Referee),
    Failed,
}

/// Plays one game a plan. A run that is won comes back without its transcript.
pub(super) fn play(
    solution: &Solution,
    plans: &[Plan],
    mut king: impl FnMut(usize, &Game) -> Reply,
    patience: Patience<'_>,
) -> Result<Result<Played, Setback>, Error> {
    let mut session = Session::start(solution, patience)?;
    let mut referee = Referee::new(plans.len()).expect("a run has 1 to 60 games");
    session.send(plans.len());
    let (mut unsent, mut sent) = (plans.iter(), VecDeque::new());
    let mut is_game_over = true;
    let end = loop {
        while is_game_over && let Some(Plan { script, .. }) = unsent.next() {
            script.iter().for_each(|(_, reply)| session.send(reply));
            sent.extend(script.iter().copied());
            is_game_over = matches!(script.last(), Some((_, Reply::Done)));
        }
        let line = match session.receive()? {
            Ok(line) => line,
            Err(end) => break end,
        };
        let Some(game) = referee.hear(&line).ok().and_then(|()| referee.current()) else {
            return Ok(Err(Setback::Failed));
        };
        let reply = match sent.pop_front() {
            Some((queen, reply)) if queen == game.belief().queen() => reply,
            Some(_) => return Ok(Err(Setback::Strayed(referee))),
            None => {
                let reply = king(referee.games().len() - 1, game);
                session.send(reply);
                is_game_over = reply == Reply::Done;
                reply
            }
        };
        referee.reply(reply).expect("the reply was possible after the same moves");
        if referee.violation().is_some() {
            return Ok(Err(Setback::Failed));
        }
        if referee.owed().is_none() {
            session.close_input();
        }
    };
    let run = Run::Assiut(referee);
    if end == End::GivenUp {
        return Ok(Ok(Played::GivenUp(run)));
    }
    let is_clean = session.unfinished_line().is_none()
        && session.fault_at(end, run.owed()).is_none()
        && session.stop()?.is_none();
    let outcome = is_clean.then(|| Played::Judged(Outcome::of_record(run, Transcript::new())));
    Ok(outcome.ok_or(Setback::Failed))
}
