//! Knuth showed in 1977 that five guesses always win Mastermind. Four do not.

use std::fmt;

use fogboard_belief::puzzle::{About, Misread, Puzzle, Step, Words};

const COLOURS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Code([u8; 4]);

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|peg| write!(f, "{peg}"))
    }
}

struct Mastermind;

impl Puzzle for Mastermind {
    type Setup = ();
    type State = Code;
    type Action = Code;
    /// Ten times the black pegs, plus the white ones.
    type Reply = usize;

    fn about(&self) -> About {
        About::new("mastermind", "Mastermind", "four colours")
    }

    fn limit(&self, (): &()) -> usize {
        10
    }

    fn states(&self, (): &()) -> impl Iterator<Item = Code> {
        let pegs = 0..COLOURS;
        itertools::iproduct!(pegs.clone(), pegs.clone(), pegs.clone(), pegs)
            .map(|pegs| Code(pegs.into()))
    }

    fn read_action(&self, (): &(), words: &mut Words) -> Result<Code, Misread> {
        self.read_secret(&(), words)
    }

    fn act(&self, (): &(), &code: &Code, guess: &Code) -> impl IntoIterator<Item = Step<Self>> {
        let black = (0..4).filter(|&place| code.0[place] == guess.0[place]).count();
        let count = |code: &Code, colour| code.0.iter().filter(|&&peg| peg == colour).count();
        let shared: usize = (0..COLOURS).map(|c| count(&code, c).min(count(guess, c))).sum();
        let reply = 10 * black + shared - black;
        [if black == 4 { Step::LastReply(reply) } else { Step::Reply(reply, code) }]
    }

    fn actions(&self, (): &()) -> Option<impl Iterator<Item = Code>> {
        Some(self.states(&()))
    }
}

#[test]
fn five_guesses_are_needed_and_suffice() {
    assert_eq!(super::value(&Mastermind, &(), 2), Some(5));
}
