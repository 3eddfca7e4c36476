use std::time::Duration;

/// A puzzle's names, and the limits of its contest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its name on the command line, such as `find-a-mine`.
    pub name: &'static str,
    /// Its name for people, such as `Find a Mine`.
    pub title: &'static str,
    /// What the solution may print, as a phrase: ``a query, `? r c`, or the answer, `! r c` ``.
    pub actions: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// What the limit counts: one, and several.
    pub unit: [&'static str; 2],
    /// The most games in a run, if the judge starts by sending their number. Otherwise a run is
    /// one game.
    pub games: Option<usize>,
    /// The CPU time for a run.
    pub time: Duration,
    /// The memory for a run, in bytes.
    pub memory: u64,
    /// Whether the judge may put off its choice of the secret. If not, a hunt confirms each fault
    /// against one fixed secret.
    pub is_adaptive: bool,
    /// Whether the contest takes hacks.
    pub has_hacks: bool,
}

impl About {
    /// A puzzle of one game a run, with a secret that is fixed before the game, a limit on
    /// `queries`, 1 s, 256 MB, and hacks.
    pub const fn new(name: &'static str, title: &'static str, actions: &'static str) -> Self {
        Self {
            name,
            title,
            actions,
            summary: title,
            unit: ["query", "queries"],
            games: None,
            time: Duration::from_secs(1),
            memory: 256 << 20,
            is_adaptive: false,
            has_hacks: true,
        }
    }

    /// Sets the line for `--help`.
    #[must_use]
    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Names what the limit counts, such as `guess` and `guesses`.
    #[must_use]
    pub const fn unit(self, one: &'static str, several: &'static str) -> Self {
        Self { unit: [one, several], ..self }
    }

    /// Makes the judge start with the number of games, which is at most this.
    #[must_use]
    pub const fn games(self, most: usize) -> Self {
        Self { games: Some(most), ..self }
    }

    /// Sets the CPU time and the memory for a run.
    #[must_use]
    pub const fn limits(self, seconds: u64, megabytes: u64) -> Self {
        Self { time: Duration::from_secs(seconds), memory: megabytes << 20, ..self }
    }

    /// Allows an adaptive judge. No fixed secret then stands for a game, so there are no hacks.
    #[must_use]
    pub const fn adaptive(self) -> Self {
        Self { is_adaptive: true, has_hacks: false, ..self }
    }

    /// Says that the contest has no hack form.
    #[must_use]
    pub const fn without_hacks(self) -> Self {
        Self { has_hacks: false, ..self }
    }
}
