//! A test as a file.

use std::sync::Arc;

use fastrand::Rng;
use fogboard_belief::puzzle::Words;
use fogboard_protocol::{Transcript, typed_lines, typed_words};

use super::{Script, Test};
use crate::foul::shown;
use crate::replay::line_of;
use crate::{Adversary, Problem, Record, ReplayError, notes};

impl Test {
    /// Reads a test: a saved transcript, or what the judge sends first. The number of games may be
    /// followed by each game's opening and secret, as in the hack form.
    ///
    /// Notes such as `# seed: 7` may name the `adversary`, the `seed`, one `secret` for all games,
    /// the `board` of all games, and the `rules`, which can be `relaxed`.
    ///
    /// # Errors
    /// At the first line that is wrong.
    pub fn read(mut problem: Arc<dyn Problem>, text: &str) -> Result<Self, ReplayError> {
        // Every line stays at its number, so that an error can name it.
        let (mut marked, mut plain, mut last) = (String::new(), String::new(), 1);
        for (number, line) in typed_lines(text) {
            let gap = "\n".repeat(number - std::mem::replace(&mut last, number));
            let is_marked = line.starts_with(['#', '<', '>']);
            let words = if is_marked { String::new() } else { typed_words(line).join(" ") };
            marked.extend([gap.as_str(), if is_marked { line } else { "" }]);
            plain.extend([gap, words]);
        }
        let transcript: Transcript = marked.parse().expect("every line has its mark");

        let (mut adversary, mut seed, mut board, mut secret) = (None, 0, None, None);
        for (line, key, value) in notes::read(&transcript) {
            let bad =
                |form| ReplayError::bad(line, format!("expected {form}, found `{}`", shown(value)));
            match key.as_str() {
                "adversary" => {
                    let form = "mixed, adaptive, largest or random";
                    adversary = Some(Adversary::named(value).ok_or_else(|| bad(form))?);
                }
                "seed" => seed = value.parse().map_err(|_| bad("a number"))?,
                "board" => {
                    board = Some("\n".repeat(line - 1) + &value.replace(['x', 'X', '×'], " "))
                }
                "secret" => secret = Some((line, value)),
                "rules" => {
                    let relaxed = problem.relaxed().filter(|_| value == "relaxed");
                    problem =
                        relaxed.ok_or_else(|| bad("`relaxed`, if the problem has such rules"))?;
                }
                notes::PROBLEM if value != problem.about().name => {
                    return Err(bad(problem.about().name));
                }
                _ => {}
            }
        }

        let mut words = Words::new(&plain);
        let is_saved = !transcript.lines().is_empty()
            || notes::read(&transcript).any(|(_, key, _)| key == notes::secret(1));
        let mut test = if is_saved {
            Self { seed, ..Self::repeating(&Record::replay(problem, &transcript)?) }
        } else {
            Self::of_words(problem, &mut words, board.as_deref(), seed)?
        };
        end(&mut words)?;
        if let Some((line, secret)) = secret {
            let start = test.games[0].start.clone();
            test.hide(secret).map_err(|misread| notes::bad_secret(line, &*start, &misread))?;
        }
        test.adversary = adversary.unwrap_or(test.adversary);
        Ok(test)
    }

    fn of_words(
        problem: Arc<dyn Problem>,
        words: &mut Words,
        board: Option<&str>,
        seed: u64,
    ) -> Result<Self, ReplayError> {
        let count = match problem.about().games {
            None => 1,
            Some(most) => {
                let count = words.number(1..=most as u64);
                count.map_err(|_| ReplayError::Games { line: line_of(words), most })? as usize
            }
        };
        // Without a number of games, the judge's first lines are the opening itself.
        if board.is_some() || (words.is_empty() && problem.about().games.is_some()) {
            return Self::new(problem, count, board, seed);
        }
        let (mut rng, mut games) = (Rng::with_seed(seed), Vec::new());
        for _ in 0..count {
            let mut start = problem.open(words, &mut rng)?;
            if !words.is_empty() || count > 1 {
                let fixed = start.with_secret(words);
                start =
                    fixed.map_err(|error| notes::bad_secret(line_of(words), &*start, &error))?;
            }
            games.push(Script::new(start));
        }
        Ok(Self { problem, games, adversary: Adversary::default(), seed })
    }
}

/// Fails if a word is left.
pub(super) fn end(words: &mut Words) -> Result<(), ReplayError> {
    let Ok(word) = words.word() else { return Ok(()) };
    Err(ReplayError::bad(line_of(words), format!("expected no more, found `{}`", shown(word))))
}
