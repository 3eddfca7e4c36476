//! The judge's side of a dialogue, line by line.

use std::fmt;

use fogboard_protocol::chinese::Distance;
use fogboard_protocol::{Speaker, Transcript};

use crate::{Run, Violation, assiut, chinese};

/// Makes the adversary's reply if one is owed, and gives its line.
type Replier<'a> = Box<dyn FnMut(&mut Run) -> Option<String> + 'a>;

/// A referee and an adversary: send [`Interactor::opening`], then pass each of the solution's
/// lines to [`Interactor::hear`] and send what that returns.
pub struct Interactor<'a> {
    run: Run,
    replier: Replier<'a>,
    opening: String,
    transcript: Transcript,
}

impl<'a> Interactor<'a> {
    /// Judges a run of Assiut Chess with a referee that has heard nothing yet.
    pub fn assiut(referee: assiut::Referee, mut adversary: impl assiut::Adversary + 'a) -> Self {
        let opening = format!("{}\n", referee.announced());
        let replier = move |run: &mut Run| {
            let Run::Assiut(referee) = run else { return None };
            let reply = adversary.reply(referee.current()?);
            referee.reply(reply).expect("an adversary picks a possible reply");
            Some(reply.to_string())
        };
        Self::new(Run::Assiut(referee), Box::new(replier), opening)
    }

    /// Judges a game of Chinese Chess with a referee that has heard nothing yet.
    pub fn chinese(referee: chinese::Referee, mut adversary: impl chinese::Adversary + 'a) -> Self {
        let opening = referee.candidates().to_string();
        let replier = move |run: &mut Run| {
            let Run::Chinese(referee) = run else { return None };
            let reply = adversary.reply(&referee.belief(), referee.pending()?);
            referee.reply(reply).expect("an adversary picks a possible reply");
            Some(Distance(reply).to_string())
        };
        Self::new(Run::Chinese(referee), Box::new(replier), opening)
    }

    fn new(run: Run, replier: Replier<'a>, opening: String) -> Self {
        let mut transcript = Transcript::new();
        opening.lines().for_each(|line| transcript.push(Speaker::Judge, line));
        Self { run, replier, opening, transcript }
    }

    /// What the judge sends first, with its line ends.
    pub fn opening(&self) -> &str {
        &self.opening
    }

    /// Takes one line of the solution, and gives the judge's reply, without a line end, if one is
    /// due. A blank line is ignored.
    ///
    /// # Errors
    /// The first rule that the solution has broken.
    ///
    /// # Panics
    /// If the adversary picks a reply that no hidden piece can give.
    pub fn hear(&mut self, line: &str) -> Result<Option<String>, Violation> {
        let mut reply = None;
        if self.run.violation().is_none() && !line.trim_ascii().is_empty() {
            self.transcript.push(Speaker::Solution, line);
            self.run.hear(line)?;
            reply = (self.replier)(&mut self.run);
            reply.iter().for_each(|reply| self.transcript.push(Speaker::Judge, reply));
        }
        self.run.violation().cloned().map_or(Ok(reply), Err)
    }

    /// The referee's record.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The dialogue, up to the first violation.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Ends the dialogue, and gives the referee's record and the transcript.
    pub fn finish(self) -> (Run, Transcript) {
        (self.run, self.transcript)
    }
}

impl fmt::Debug for Interactor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interactor").field("run", &self.run).finish_non_exhaustive()
    }
}
