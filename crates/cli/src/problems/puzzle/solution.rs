//! Any puzzle's solution, on stdin and stdout.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use fogboard_belief::puzzle::{Misread, Puzzle, Setup, Split, Step, Words};
use fogboard_protocol::printable;
use fogboard_search::minimax::{self, Player};

/// The most bytes in one message of the judge.
const LONGEST_MESSAGE: usize = 1 << 20;

/// So many states are asked whether an action of a strategy gets a reply.
const SOME_STATES: usize = 256;

/// Plays a run: by the puzzle's strategy if it has one, and else by search.
pub fn run<P: Puzzle>(puzzle: &P) -> Result<()> {
    let wire = &mut Wire::default();
    let games = match puzzle.about().games {
        Some(most) => wire.receive("the number of games", |words| words.number(1..=most as u64))?,
        None => 1,
    };
    // A player remembers what it has proved, which serves the next game of the same setup.
    let mut last: Option<(String, Player<P>)> = None;
    for _ in 0..games {
        let setup = wire.receive("the start of a game", P::Setup::read)?;
        if puzzle.strategy(&setup, &[]).is_some() {
            follow_strategy(puzzle, &setup, wire)?;
            continue;
        }
        let (_, player) = match last.take().filter(|(text, _)| *text == setup.text()) {
            Some(same) => last.insert(same),
            None => last.insert((setup.text(), Player::new(puzzle, &setup).context(NO_STRATEGY)?)),
        };
        search(puzzle, &setup, player, wire)?;
    }
    Ok(())
}

const NO_STRATEGY: &str = "there is no strategy to run";

fn follow_strategy<P: Puzzle>(puzzle: &P, setup: &P::Setup, wire: &mut Wire) -> Result<()> {
    let states: Vec<_> = puzzle.states(setup).take(SOME_STATES).collect();
    ensure!(!states.is_empty(), minimax::Error::NoSecret);
    let mut turns = Vec::new();
    while let Some(action) = puzzle.strategy(setup, &turns) {
        send(&action)?;
        if !gets_reply(&action, states.iter().flat_map(|state| puzzle.act(setup, state, &action)))?
        {
            break;
        }
        let reply = wire.receive("a reply", |words| puzzle.read_reply(setup, words))?;
        turns.push((action, reply));
    }
    Ok(())
}

/// Whether a strategy's action gets a reply, by its steps in some states. A state in which it loses
/// has been ruled out, and says nothing of that.
fn gets_reply<P: Puzzle>(
    action: &P::Action,
    steps: impl IntoIterator<Item = Step<P>>,
) -> Result<bool> {
    match steps.into_iter().find(|step| !matches!(step, Step::Wrong)) {
        None | Some(Step::Right) => Ok(false),
        Some(Step::Silent(_)) => bail!("the strategy's `{action}` gets no reply to go on from"),
        Some(_) => Ok(true),
    }
}

fn search<P: Puzzle>(
    puzzle: &P,
    setup: &P::Setup,
    player: &mut Player<P>,
    wire: &mut Wire,
) -> Result<()> {
    let mut next = Some(minimax::start(puzzle, setup).context(NO_STRATEGY)?);
    let mut left = puzzle.limit(setup);
    while let Some(belief) = next {
        let action = player.action(&belief, left, |_| false)?;
        let action = action.context("no action helps to win this game")?;
        let Split::Branches(mut branches) = belief.split(puzzle, setup, &action)? else {
            unreachable!("a player keeps to the rules")
        };
        send(&action)?;
        let mut choice = 0;
        if branches[0].reply.is_some() {
            let replies = branches.iter().flat_map(|branch| &branch.reply).map(P::Reply::to_string);
            choice = wire.receive("a reply that some secret gives", |words| {
                let mut line = vec![words.word()?];
                line.extend(std::iter::from_fn(|| words.word().ok()));
                let is_line = |reply: String| reply.split_ascii_whitespace().eq(line.clone());
                replies.clone().position(is_line).ok_or(Misread::Form)
            })?;
            left = left.saturating_sub(usize::from(!puzzle.is_free(&action)));
        }
        next = branches.swap_remove(choice).next;
    }
    Ok(())
}

fn send(action: &impl std::fmt::Display) -> Result<()> {
    writeln!(io::stdout(), "{action}").context("cannot talk to the judge")
}

/// The judge's words, read a line at a time.
#[derive(Default)]
struct Wire {
    unread: String,
    line: usize,
}

impl Wire {
    fn receive<T>(
        &mut self,
        expected: &str,
        read: impl Fn(&mut Words) -> Result<T, Misread>,
    ) -> Result<T> {
        loop {
            let mut words = Words::new(&self.unread);
            match read(&mut words) {
                Ok(message) => {
                    self.unread = words.rest().to_owned();
                    return Ok(message);
                }
                Err(Misread::Ended) if self.unread.len() < LONGEST_MESSAGE => {}
                Err(misread) => {
                    let (line, found) = (self.line, printable(self.unread.trim_ascii(), 40));
                    let reason = if let Misread::Value(it) = misread {
                        format!(": {it}")
                    } else {
                        String::new()
                    };
                    bail!("input line {line}: expected {expected}, found `{found}`{reason}")
                }
            }
            let mut line = Vec::new();
            let read = io::stdin().lock().take(LONGEST_MESSAGE as u64).read_until(b'\n', &mut line);
            ensure!(
                read.context("cannot talk to the judge")? > 0,
                "the input ended: expected {expected}"
            );
            self.unread += &String::from_utf8_lossy(&line);
            self.line += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use fogboard_belief::puzzle::Size;
    use fogboard_puzzles::FindAMine;

    use super::*;

    #[test]
    fn a_state_in_which_an_action_loses_says_nothing_of_its_reply() {
        let board = Size { rows: 2, columns: 2 };
        let action = FindAMine.strategy(&board, &[]).unwrap();
        let state = FindAMine.states(&board).next().unwrap();
        let after_a_loss = |step| gets_reply::<FindAMine>(&action, [Step::Wrong, step]).ok();
        assert_eq!(after_a_loss(Step::Reply(1, state)), Some(true));
        assert_eq!(after_a_loss(Step::LastReply(1)), Some(true));
        assert_eq!(after_a_loss(Step::Right), Some(false));
        assert_eq!(after_a_loss(Step::Wrong), Some(false));
        assert_eq!(after_a_loss(Step::Silent(state)), None);
    }
}
