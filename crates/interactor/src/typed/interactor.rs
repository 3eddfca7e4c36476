//! A judge with a typed referee and adversary, which speaks line by line.

use std::cell::OnceCell;
use std::sync::Arc;

use fogboard_protocol::Transcript;

use crate::assiut::Chase;
use crate::chinese::Inquiry;
use crate::{Game, Judge, Record, Run, Violation, assiut, chinese};

/// A referee and an adversary: send [`Interactor::opening`], then pass each of the solution's
/// lines to [`Interactor::hear`] and send what that returns.
///
/// ```
/// use fogboard_interactor::Interactor;
/// use fogboard_interactor::assiut::{Adaptive, Referee};
///
/// let mut judge = Interactor::assiut(Referee::new(1).unwrap(), Adaptive::new(7));
/// assert_eq!(judge.opening(), "1\n");
/// assert!(judge.hear("4 4")?.is_some());
/// let violation = judge.hear("4 4").unwrap_err();
/// assert_eq!(violation.to_string(), "the queen stayed on 4 4, but she must move");
/// # Ok::<(), fogboard_interactor::Violation>(())
/// ```
#[derive(Debug)]
pub struct Interactor<'a> {
    judge: Judge<'a>,
    opening: String,
    /// The views of the record, made when they are asked for.
    run: OnceCell<Run>,
    transcript: OnceCell<Transcript>,
}

const UNFAIR: &str = "an adversary picks a possible reply";

fn current(record: &Record) -> &dyn Game {
    record.games[record.games.len() - 1].game()
}

impl<'a> Interactor<'a> {
    /// Judges a run of Assiut Chess with a referee that has heard nothing yet.
    pub fn assiut(referee: assiut::Referee, mut adversary: impl assiut::Adversary + 'a) -> Self {
        let start: Arc<dyn Game> = Arc::new(Chase::new(None));
        let choose = move |record: &Record| {
            let Chase { referee, choices, .. } = Chase::of(current(record));
            let reply = adversary.reply(&referee.games()[0]);
            choices.iter().position(|&choice| choice == reply).expect(UNFAIR)
        };
        Judge::new(assiut::problem(), vec![start; referee.announced()], choose).into()
    }

    /// Judges a game of Chinese Chess with a referee that has heard nothing yet.
    pub fn chinese(referee: chinese::Referee, mut adversary: impl chinese::Adversary + 'a) -> Self {
        let choose = move |record: &Record| {
            let Inquiry { referee, choices, .. } = Inquiry::of(current(record));
            let query = referee.pending().expect("a reply is owed");
            let reply = adversary.reply(&referee.belief(), query);
            choices.iter().position(|choice| choice.0 == reply).expect(UNFAIR)
        };
        let problem = chinese::problem(referee.strictness());
        Judge::new(problem, vec![Arc::new(Inquiry::new(referee, None))], choose).into()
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
    /// If the adversary picks a reply that no hidden piece can give, or the rules of a puzzle
    /// contradict themselves.
    pub fn hear(&mut self, line: &str) -> Result<Option<String>, Violation> {
        (self.run, self.transcript) = Default::default();
        self.judge.take_output();
        self.judge.hear(line).unwrap_or_else(|contradiction| panic!("{contradiction}"));
        let reply = self.judge.take_output().strip_suffix('\n').map(str::to_owned);
        let violation = self.judge.record().foul().and_then(|_| self.run().violation());
        violation.cloned().map_or(Ok(reply), Err)
    }

    /// The referee's record.
    pub fn run(&self) -> &Run {
        self.run.get_or_init(|| self.judge.record().clone().into())
    }

    /// The dialogue, up to the first violation.
    pub fn transcript(&self) -> &Transcript {
        self.transcript.get_or_init(|| self.judge.record().transcript())
    }

    /// Ends the dialogue, and gives the referee's record and the transcript.
    pub fn finish(self) -> (Run, Transcript) {
        let transcript = self.judge.record().transcript();
        (self.judge.into_record().into(), transcript)
    }
}

/// The judge must have heard nothing yet.
impl<'a> From<Judge<'a>> for Interactor<'a> {
    fn from(judge: Judge<'a>) -> Self {
        let opening = judge.output().to_owned();
        Self { judge, opening, run: OnceCell::new(), transcript: OnceCell::new() }
    }
}

impl<'a> From<Interactor<'a>> for Judge<'a> {
    fn from(interactor: Interactor<'a>) -> Self {
        interactor.judge
    }
}
