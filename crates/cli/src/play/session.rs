//! The prompt, its commands and the closing comparison, for either problem.

use std::io;
use std::process::ExitCode;

use fogboard_interactor::Run;
use fogboard_view::text;

use super::console::Console;

/// One position of a game, with the adversary's state.
pub trait Game: Clone {
    /// The problem's name.
    const NAME: &str;
    /// The rules, and what to type.
    const HELP: &str;
    /// What is counted: one, and several.
    const UNITS: [&str; 2];

    fn run(&self) -> Run;

    /// What the player's next line is, such as `move 3`.
    fn prompt(&self) -> String;

    /// The moves or queries so far.
    fn spent(&self) -> usize;

    /// Those that best play needs from here, in the worst case.
    fn needed(&self) -> usize;

    /// The line that best play would type.
    fn best(&self) -> String;

    /// The position after the player's line and what happened, or why that is no move.
    fn after(&self, line: &str) -> Result<(Self, String), String>;

    fn outcome(&self) -> Option<Outcome>;

    /// `1 move`, `2 moves`.
    fn counted(count: usize) -> String {
        format!("{count} {}", Self::UNITS[usize::from(count != 1)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

const COMMANDS: &str = "Commands: hint, undo, help, quit.";

/// The most slow turns that the comparison lists.
const SLIPS: usize = 5;

/// Plays until the game ends, or the player or the input does.
pub fn play<G: Game>(mut game: G, seed: u64, console: &mut Console) -> io::Result<ExitCode> {
    let draw = |game: &G| format!("\n{}", text::coloured_belief(&game.run()));
    console.say(format_args!("{}, seed {seed}\n{}\n{COMMANDS}", G::NAME, G::HELP))?;
    console.say(draw(&game))?;
    let mut earlier = Vec::new();
    while game.outcome().is_none() {
        let Some(line) = console.ask(&game.prompt())? else { break };
        let answer = match line.to_lowercase().as_str() {
            "" => continue,
            "quit" | "q" | "exit" => break,
            "help" | "?" => format!("{}\n{COMMANDS}", G::HELP),
            "hint" | "h" => hint(&game),
            "undo" | "u" => match earlier.pop() {
                Some(previous) => {
                    game = previous;
                    format!("Undone.\n{}", draw(&game))
                }
                None => "There is nothing to undo.".to_owned(),
            },
            _ => match game.after(&line) {
                Ok((next, news)) => {
                    earlier.push(std::mem::replace(&mut game, next));
                    if game.outcome().is_some() { news } else { format!("{news}\n{}", draw(&game)) }
                }
                Err(reason) => reason,
            },
        };
        console.say(answer)?;
    }
    if game.outcome().is_some() {
        console.say(format_args!("\n{}", text::position(&game.run()).trim_end()))?;
    }
    let lost = game.outcome() == Some(Outcome::Lost);
    earlier.push(game);
    console.say(format_args!("\n{}", comparison(&earlier)))?;
    Ok(ExitCode::from(u8::from(lost)))
}

fn hint<G: Game>(game: &G) -> String {
    match game.needed() {
        0 => format!("Type `{}`.", game.best()),
        needed => {
            format!("Try `{}`: best play wins in {} from here.", game.best(), G::counted(needed))
        }
    }
}

/// The game, given as all its positions, beside the optimum.
fn comparison<G: Game>(positions: &[G]) -> String {
    let (optimum, last) = (positions[0].needed(), &positions[positions.len() - 1]);
    let (spent, needed) = (G::counted(last.spent()), last.needed());
    let mut lines = vec![match last.outcome() {
        Some(Outcome::Won) => match last.spent().saturating_sub(optimum) {
            0 => format!("You won in {spent}. That is the optimum: no strategy is sure of fewer."),
            more => {
                format!("You won in {spent}. The optimum is {optimum}, so you took {more} more.")
            }
        },
        outcome => format!(
            "You {} after {spent}; best play would need {needed} more. The optimum is {optimum}.",
            if outcome.is_some() { "lost" } else { "stopped" }
        ),
    }];
    // The adversary always picks a worst reply, so this total grows by just what a turn wasted.
    let total = |game: &G| game.spent() + game.needed();
    let mut slips = positions.windows(2).filter(|pair| total(&pair[1]) > total(&pair[0]));
    for pair in slips.by_ref().take(SLIPS) {
        let (turn, cost) = (pair[0].prompt(), G::counted(total(&pair[1]) - total(&pair[0])));
        lines.push(format!("  {turn} cost {cost}: best was `{}`", pair[0].best()));
    }
    lines.extend(
        Some(slips.count()).filter(|&more| more > 0).map(|more| format!("  and {more} more")),
    );
    lines.join("\n")
}
