//! A run, with a typed referee if it is of one of the two contests.

use fogboard_protocol::Transcript;

use crate::chinese::Strictness;
use crate::notes::Notes;
use crate::{Owed, Record, ReplayError, Violation, assiut, chinese};

/// One run of a solution, as its referee has recorded it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Run {
    /// Up to 60 games of Assiut Chess.
    Assiut(assiut::Referee),
    /// One game of Chinese Chess.
    Chinese(chinese::Referee),
    /// A run of any other [`Problem`](crate::Problem).
    #[non_exhaustive]
    Puzzle {
        /// Its record.
        record: Record,
        /// The record's foul.
        violation: Option<Violation>,
    },
    /// A run against somebody else's interactor, of whose rules nothing is known.
    Outside,
}

impl From<Record> for Run {
    fn from(record: Record) -> Self {
        let violation = record.foul().cloned().map(Violation::Other);
        let typed = assiut::referee(&record).map(Self::Assiut);
        let typed = typed.or_else(|| chinese::referee(&record).map(Self::Chinese));
        typed.unwrap_or(Self::Puzzle { record, violation })
    }
}

impl Run {
    /// Referees a transcript of either contest up to its end or the solution's first violation. It
    /// is Chinese Chess if the judge's opening lists cells; only then does `strictness` matter.
    ///
    /// # Errors
    /// If the judge's side is not one that a fair judge could have sent.
    pub fn replay(transcript: &Transcript, strictness: Strictness) -> Result<Self, ReplayError> {
        let mut contests = [assiut::problem(), chinese::problem(strictness)].into_iter();
        let problem = contests.find(|problem| problem.recognises(transcript));
        let mut record = Record::new(problem.ok_or(ReplayError::NoOpening)?, 1);
        match record.follow(transcript, &mut Notes::new(transcript)) {
            Ok(()) => Ok(record.into()),
            Err(error) => Err(ReplayError::of(error, &record, transcript)),
        }
    }

    /// The same run behind the interface that all problems share, in time proportional to its
    /// length. An outside run has none.
    pub fn record(&self) -> Option<Record> {
        match self {
            Self::Assiut(referee) => Some(assiut::record(referee)),
            Self::Chinese(referee) => Some(chinese::record(referee)),
            Self::Puzzle { record, .. } => Some(record.clone()),
            Self::Outside => None,
        }
    }

    /// The line that is due, or `None` once the run is won or a rule is broken.
    pub fn owed(&self) -> Option<Owed> {
        self.record()?.owed()
    }

    /// The rule that the solution broke, if any.
    pub fn violation(&self) -> Option<&Violation> {
        match self {
            Self::Assiut(referee) => referee.violation(),
            Self::Chinese(referee) => referee.violation(),
            Self::Puzzle { violation, .. } => violation.as_ref(),
            Self::Outside => None,
        }
    }

    /// Whether the dialogue is complete and broke no rule.
    pub fn is_won(&self) -> bool {
        self.record().is_some_and(|record| record.is_won())
    }

    /// The most moves in any of its games, or the number of queries that were answered.
    pub fn worst_case(&self) -> usize {
        self.record().map_or(0, |record| record.worst_case())
    }

    /// How far the run has come: `game 3, move 12`, `query 2`. It names the line that is due, or
    /// else the one that broke a rule.
    pub fn place(&self) -> String {
        self.record().map(|record| record.place()).unwrap_or_default()
    }
}
