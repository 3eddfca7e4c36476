//! Refereeing a saved dialogue.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use fastrand::Rng;
use fogboard_belief::puzzle::{Contradiction, Misread, Words};
use fogboard_protocol::chinese::CandidatesError;
use fogboard_protocol::{Line, ParseError, Speaker, Transcript};

use crate::foul::shown;
use crate::{Input, Owed, Problem, Record, notes};

impl Record {
    /// Referees a transcript up to its end or the solution's first foul. A game whose secret stands
    /// in a note is judged against that secret alone, and any other against all.
    ///
    /// # Errors
    /// If the judge's side is not one that a fair judge could have sent.
    pub fn replay(problem: Arc<dyn Problem>, transcript: &Transcript) -> Result<Self, ReplayError> {
        let mut lines: VecDeque<_> = transcript.lines().iter().collect();
        let is_judge = |line: &&Line| line.speaker == Speaker::Judge;
        let announced = match problem.about().games {
            None => 1,
            Some(most) => {
                let first = lines.pop_front().filter(is_judge).ok_or(ReplayError::NoOpening)?;
                let count = first.text.parse().ok().filter(|count| (1..=most).contains(count));
                count.ok_or(ReplayError::Games { line: first.number, most })?
            }
        };
        let secrets: HashMap<_, _> =
            notes::read(transcript).map(|(line, key, value)| (key, (line, value))).collect();
        let mut record = Self::new(problem, announced);
        while record.foul.is_none() {
            if record.owed() == Some(Owed::Opening) {
                let mut start = match open(&*record.problem, &mut lines) {
                    Err(_) if lines.is_empty() && !record.games.is_empty() => break,
                    start => start?,
                };
                if let Some(&(line, secret)) = secrets.get(&notes::secret(record.games.len() + 1)) {
                    let fixed = notes::with_secret(&*start, secret);
                    start = fixed.map_err(|misread| notes::bad_secret(line, &*start, &misread))?;
                }
                record.open(start.into());
            }
            let is_spare = record.games.last().is_some_and(|played| played.game.is_reply_spare());
            let next = is_spare.then(|| lines.iter().position(is_judge)).flatten();
            let Some(line) = lines.remove(next.unwrap_or(0)) else { break };
            match (line.speaker, record.owed()) {
                (Speaker::Judge, Some(Owed::Reply)) => record.tell(line)?,
                (Speaker::Judge, owed) | (Speaker::Solution, owed @ Some(Owed::Reply)) => {
                    return Err(ReplayError::OutOfTurn { line: line.number, owed });
                }
                (Speaker::Solution, _) => drop(record.hear(&mut Input::whole(&line.text))?),
            }
        }
        Ok(record)
    }

    fn tell(&mut self, Line { number, text, .. }: &Line) -> Result<(), ReplayError> {
        let (line, game) = (*number, self.games[self.games.len() - 1].game());
        if let Some(choice) = find_reply(game, text) {
            self.reply(choice);
            return Ok(());
        }
        Err(match game.check_reply(text) {
            Err(error) => ReplayError::BadReply { line, text: shown(text), error },
            Ok(()) if game.is_complete() || game.secret().is_some() => {
                ReplayError::Impossible { line, text: shown(text) }
            }
            Ok(()) => {
                let key = notes::secret(self.games.len());
                let reason = format!(
                    "this game has too many secrets to try them all; name its own in a line \
                     `# {key}: ...`"
                );
                ReplayError::bad(line, reason)
            }
        })
    }
}

/// The choice that gives a reply, however a transcript has spelt its line.
pub(crate) fn find_reply(game: &dyn crate::Game, text: &str) -> Option<usize> {
    let saved = |choice| {
        let mut transcript = Transcript::new();
        transcript.push(Speaker::Judge, &game.reply_text(choice));
        transcript.lines().first().is_some_and(|line| line.text == text)
    };
    let mut choices = 0..game.choices();
    choices
        .clone()
        .find(|&choice| game.reply_text(choice) == text)
        .or_else(|| choices.find(|&choice| saved(choice)))
}

/// Takes the lines of a game's opening.
fn open(
    problem: &dyn Problem,
    lines: &mut VecDeque<&Line>,
) -> Result<Box<dyn crate::Game>, ReplayError> {
    // Each line stands at its number in the file, so that an error can name it.
    let (mut text, mut last) = (String::new(), 1);
    for line in lines.iter().take_while(|line| line.speaker == Speaker::Judge) {
        text.extend(["\n".repeat(line.number - last), line.text.clone()]);
        last = line.number;
    }
    if text.is_empty() {
        text = "\n".repeat(lines.front().map_or(0, |line| line.number - 1));
    }
    let mut words = Words::new(&text);
    let game = problem.open(&mut words, &mut Rng::with_seed(0))?;
    let end = line_of(&words);
    if !words.rest().starts_with('\n') && !words.is_empty() && !words.used().is_empty() {
        return Err(ReplayError::bad(end, "this line has more than the start of a game".into()));
    }
    lines.drain(..lines.partition_point(|line| line.number <= end && !words.used().is_empty()));
    Ok(game)
}

/// The line of the last word that was read, or of the text's end if none was.
pub(crate) fn line_of(words: &Words) -> usize {
    let text =
        if words.used().is_empty() && words.is_empty() { words.rest() } else { words.used() };
    1 + text.matches('\n').count()
}

/// Why a transcript is not the record of a fair game, or a text is no test. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start with the judge's number of games or candidates.
    #[error("a transcript starts with `<` and the number of games or candidates")]
    NoOpening,
    /// The number of games is out of range.
    #[error("line {line}: expected the number of games, 1 to {most}")]
    #[non_exhaustive]
    Games {
        /// The line.
        line: usize,
        /// The most games in a run.
        most: usize,
    },
    /// The candidates are wrong.
    #[error("{0}")]
    Candidates(CandidatesError),
    /// The judge's line is no reply.
    #[error("line {line}: {error}, found `{text}`")]
    #[non_exhaustive]
    BadReply {
        /// The line.
        line: usize,
        /// Its start, made printable.
        text: String,
        /// What is wrong with it.
        error: ParseError,
    },
    /// No hidden piece gives the judge's reply.
    #[error("line {line}: no hidden piece can give the reply `{text}`")]
    #[non_exhaustive]
    Impossible {
        /// The line.
        line: usize,
        /// The reply.
        text: String,
    },
    /// The judge speaks when it owes nothing, or its reply is missing.
    #[error("line {line}{}", out_of_turn(*.owed))]
    #[non_exhaustive]
    OutOfTurn {
        /// The line.
        line: usize,
        /// What was due there.
        owed: Option<Owed>,
    },
    /// A game's opening, a secret or a note is wrong.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Line {
        /// The line.
        line: usize,
        /// What is wrong with it, safe on a terminal.
        reason: String,
    },
    /// The problem's rules are at fault.
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
}

impl ReplayError {
    pub(crate) fn bad(line: usize, reason: String) -> Self {
        Self::Line { line, reason }
    }

    /// The error for an opening that `words` did not hold, beside one that is right.
    pub fn opening(words: &Words, example: &str, misread: &Misread) -> Self {
        let reason = format!("expected the start of a game, such as `{example}`, but {misread}");
        Self::bad(line_of(words), reason)
    }
}

fn out_of_turn(owed: Option<Owed>) -> String {
    match owed {
        Some(owed) => format!(" is out of turn: {} owes {owed}", owed.speaker()),
        None => ": the judge speaks after the end".into(),
    }
}
