//! The optimal queen against the adaptive king.

use anyhow::{Context, Result};
use fogboard_interactor::assiut::{Adaptive, Referee};
use fogboard_interactor::{Interactor, Run};
use fogboard_movement::assiut::RULES;
use fogboard_protocol::assiut::Cell;
use fogboard_strategy::assiut::{Optimal, Strategy};

/// Plays a whole run. The seed picks among the king's equally long defences.
pub fn optimal(games: usize, seed: u64) -> Result<Interactor<'static>> {
    let referee = Referee::new(games).context("a run has 1 to 60 games")?;
    let mut judge = Interactor::assiut(referee, Adaptive::new(seed));
    while let Run::Assiut(referee) = judge.run()
        && referee.owed().is_some()
    {
        let to =
            referee.current().map_or(Optimal.place(&RULES), |game| Optimal.choose(&game.belief()));
        judge.hear(&Cell(to).to_string())?;
    }
    Ok(judge)
}
