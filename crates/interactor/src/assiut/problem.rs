//! Assiut Chess behind the interface.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use arrayvec::ArrayVec;
use fogboard_belief::puzzle::{About, Misread, Words, integer};
use fogboard_geometry::Square;
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_protocol::assiut::{Cell, Reply};
use fogboard_protocol::{Speaker, Transcript};

use super::{MAX_GAMES, MAX_MOVES, Referee, drawing, moves_needed};
use crate::{
    Chance, Foul, FoulKind, Game, Input, Owed, Played, Problem, ReadError, Record, Refusal, Setups,
    Turn, Violation,
};

static ABOUT: About = About::new("assiut-chess", "Assiut Chess", "a cell, `row column`")
    .summary("Codeforces 1557E: trap a hidden king with a queen")
    .unit("move", "moves")
    .games(MAX_GAMES)
    .adaptive();

/// Assiut Chess as a [`Problem`]. A secret is the king's start, `row column`.
pub fn problem() -> Arc<dyn Problem> {
    Arc::new(AssiutChess)
}

struct AssiutChess;

impl Problem for AssiutChess {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn setups(&self) -> Setups {
        Setups::Unique
    }

    fn open(&self, _: &mut Words, rng: &mut dyn Chance) -> Result<Box<dyn Game>, ReadError> {
        Ok(self.draw(0, rng))
    }

    fn draw(&self, _: usize, _: &mut dyn Chance) -> Box<dyn Game> {
        Box::new(Chase::new(None))
    }

    /// The judge opens with one number and no cell.
    fn recognises(&self, transcript: &Transcript) -> bool {
        let mut opening = transcript.lines().iter().take_while(|line| {
            line.speaker == Speaker::Judge && !line.text.starts_with(char::is_alphabetic)
        });
        opening.next().is_some_and(|line| !line.text.contains(' ')) && opening.next().is_none()
    }

    fn listing(&self, record: &Record) -> String {
        drawing::dialogue(&joined(record))
    }

    fn final_position(&self, record: &Record) -> String {
        drawing::position(&joined(record))
    }

    fn evidence(&self, record: &Record, is_brief: bool) -> String {
        drawing::king(&joined(record), is_brief)
    }

    fn knowledge(&self, record: &Record) -> String {
        drawing::belief(&joined(record))
    }
}

/// One game.
#[derive(Clone)]
pub(crate) struct Chase {
    pub(crate) referee: Referee,
    /// The start and the square of the one real king, if there is one.
    king: Option<(Square, Square)>,
    pub(crate) choices: ArrayVec<Reply, 9>,
}

impl Chase {
    pub(crate) fn new(king: Option<Square>) -> Self {
        let referee = Referee::new(1).expect("one game is allowed");
        Self { referee, king: king.map(|start| (start, start)), choices: ArrayVec::new() }
    }

    /// The game behind the interface.
    pub(crate) fn of(game: &dyn Game) -> &Self {
        game.tuned().downcast_ref().expect("the game is of Assiut Chess")
    }

    fn list_choices(&mut self) {
        let Some(game) = self.referee.current() else { return };
        self.choices = game.replies();
        if let Some((_, king)) = self.king {
            let queen = game.belief().queen();
            let is_free = |to| king != queen && !RULES.lines(queen).contains(to);
            self.choices.retain(|reply| {
                matches!(*reply, Reply::Step(step) if BOARD.step(king, step).is_some_and(is_free))
            });
            self.choices.extend(self.choices.is_empty().then_some(Reply::Done));
        }
    }

    fn after(&self, choice: usize) -> Option<fogboard_belief::assiut::Belief<'static>> {
        let Reply::Step(direction) = self.choices[choice] else { return None };
        self.referee.current()?.belief().after_step(direction)
    }
}

fn read_cell(words: &mut Words) -> Result<(), Misread> {
    integer(words.word()?).ok_or(Misread::Form)?;
    words.word().map(drop)
}

impl Game for Chase {
    fn tuned(&self) -> &dyn Any {
        self
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn opening(&self) -> String {
        String::new()
    }

    fn owed(&self) -> Option<Owed> {
        self.referee.owed()
    }

    fn hear(&mut self, input: &mut Input) -> Result<(), Refusal> {
        if input.read(read_cell) == Err(Misread::Ended) {
            return Err(Refusal::Incomplete);
        }
        self.referee.hear(&input.message()).map_err(|broken| Refusal::Foul(broken.into()))?;
        self.list_choices();
        Ok(())
    }

    fn choices(&self) -> usize {
        self.choices.len()
    }

    fn reply_text(&self, choice: usize) -> String {
        self.choices[choice].to_string()
    }

    fn candidates_after(&self, choice: usize) -> usize {
        self.after(choice)
            .map_or(0, |next| if self.king.is_some() { 1 } else { next.kings().len() })
    }

    fn difficulty(&self, choice: usize) -> usize {
        self.after(choice).map_or(0, |next| moves_needed(&next))
    }

    fn reply(&mut self, choice: usize) -> Result<(), Foul> {
        let reply = self.choices.take()[choice];
        self.referee.reply(reply).expect("every choice is possible");
        if let (Some((_, king)), Reply::Step(step)) = (&mut self.king, reply) {
            *king = BOARD.step(*king, step).expect("he has that step");
        }
        self.referee.violation().map_or(Ok(()), |broken| Err(broken.clone().into()))
    }

    fn check_reply(&self, text: &str) -> Result<(), String> {
        text.parse::<Reply>().map(drop).map_err(|error| error.to_string())
    }

    fn spent(&self) -> usize {
        self.referee.games().first().map_or(0, super::Game::moves)
    }

    fn limit(&self) -> Option<usize> {
        Some(MAX_MOVES)
    }

    fn place(&self) -> String {
        let is_stepped = |game: &super::Game| game.last().reply.is_some();
        let is_due = self.referee.current().is_some_and(is_stepped)
            && self.referee.violation() != Some(&Violation::OutOfMoves);
        match self.spent() + usize::from(is_due) {
            0 => "placement".into(),
            number => format!("move {number}"),
        }
    }

    fn key(&self) -> u64 {
        let belief = self.referee.games().first().map(super::Game::belief);
        let mut hasher = DefaultHasher::new();
        match self.king {
            Some((_, king)) => (belief.map(|belief| belief.queen()), king).hash(&mut hasher),
            None => belief.hash(&mut hasher),
        }
        hasher.finish()
    }

    fn candidates(&self) -> usize {
        let kings = self.referee.games().first().map(|game| game.belief().kings().len());
        if self.king.is_some() { 1 } else { kings.unwrap_or(BOARD.area()) }
    }

    fn is_complete(&self) -> bool {
        self.king.is_none()
    }

    fn with_secret(&self, words: &mut Words) -> Result<Box<dyn Game>, Misread> {
        let side = 1..=BOARD.rows() as u64;
        let (row, column) = (words.number(side.clone())?, words.number(side)?);
        Ok(Box::new(Self::new(BOARD.square(row as usize - 1, column as usize - 1))))
    }

    fn with_secret_at(&self, index: usize) -> Box<dyn Game> {
        Box::new(Self::new(self.king.map(|(start, _)| start).or(BOARD.square_at(index))))
    }

    fn secret(&self) -> Option<String> {
        self.king.map(|(start, _)| Cell(start).to_string())
    }

    fn witness(&self) -> String {
        let start = self.referee.games().first().map(|game| game.witness()[0]);
        let start = start.or(BOARD.squares().last()).expect("the board has a square");
        self.secret().unwrap_or_else(|| Cell(start).to_string())
    }
}

/// The typed referee of a whole run, if the record is of this problem.
pub(crate) fn referee(record: &Record) -> Option<Referee> {
    record.games.first()?.game.tuned().is::<Chase>().then(|| joined(record))
}

fn joined(record: &Record) -> Referee {
    let referees = record.games.iter().map(|played| &Chase::of(played.game()).referee);
    let violation = referees.clone().next_back().and_then(|last| last.violation.clone());
    let games = referees.flat_map(|referee| referee.games.iter().cloned()).collect();
    let extra = record.foul().filter(|foul| foul.kind == FoulKind::Extra).and(record.refused());
    let violation = violation.or(extra.map(Violation::extra_output));
    Referee { announced: record.announced, games, violation }
}

/// The inverse of [`referee`].
pub(crate) fn record(referee: &Referee) -> Record {
    let mut record = Record::new(problem(), referee.announced);
    let mut games: Vec<_> = referee.games.iter().map(Some).collect();
    games.extend(referee.ends_unplaced().then_some(None));
    for (index, game) in games.iter().enumerate() {
        let mut chase = Chase::new(None);
        chase.referee.games.extend(game.cloned());
        chase.referee.violation = referee.violation.clone().filter(|_| index + 1 == games.len());
        chase.list_choices();
        let turns = game.iter().flat_map(|game| {
            game.turns().iter().enumerate().map(|(index, turn)| {
                let replies = game.replies_at(index);
                Turn {
                    action: Cell(turn.belief.queen()).to_string(),
                    reply: turn.reply.map(|reply| reply.to_string()),
                    choice: replies.iter().position(|&r| Some(r) == turn.reply).unwrap_or(0),
                    choices: replies.len(),
                }
            })
        });
        let (start, game) = (Arc::new(Chase::new(None)), Box::new(chase));
        record.games.push(Played { start, game, turns: turns.collect() });
    }
    record.foul = referee.violation.clone().map(Foul::from);
    record
}
