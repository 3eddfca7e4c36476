//! Chinese Chess behind the interface.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use fogboard_belief::chinese::{Belief, Reply};
use fogboard_belief::puzzle::{About, Misread, Words, integer};
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::{Candidates, Cell, Distance, Message, letter};
use fogboard_protocol::{Speaker, Transcript, counted};
use fogboard_strategy::chinese::minimum_queries;

use super::{Referee, Strictness, drawing, evidence, sets};
use crate::{
    Chance, Foul, FoulKind, Game, Input, Owed, Problem, ReadError, Record, Refusal, Setups,
    Violation,
};

static ABOUT: About = About::new("chinese-chess", "Chinese Chess", "a query or the answer")
    .summary("Gym 105486C: name a hidden piece from its distances")
    .limits(1, 1024)
    .adaptive();

/// Chinese Chess as a [`Problem`]. A secret is a type's letter and a candidate, such as `S 9 0`.
pub fn problem(strictness: Strictness) -> Arc<dyn Problem> {
    Arc::new(ChineseChess(strictness))
}

struct ChineseChess(Strictness);

impl Problem for ChineseChess {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn setups(&self) -> Setups {
        Setups::Candidates
    }

    /// The candidates are all the words that are left.
    fn open(&self, words: &mut Words, _: &mut dyn Chance) -> Result<Box<dyn Game>, ReadError> {
        let text = "\n".repeat(words.used().matches('\n').count()) + words.rest();
        while words.word().is_ok() {}
        let candidates = text.parse::<Candidates>();
        let candidates =
            candidates.map_err(|error| ReadError { line: None, reason: error.to_string() })?;
        Ok(Box::new(Inquiry::new(Referee::new(candidates, self.0), None)))
    }

    fn draw(&self, number: usize, rng: &mut dyn Chance) -> Box<dyn Game> {
        let (candidates, hidden) =
            sets::draw(number, &mut fastrand::Rng::with_seed(rng.below(u64::MAX)));
        Box::new(Inquiry::new(Referee::new(candidates, self.0), hidden))
    }

    fn relaxed(&self) -> Option<Arc<dyn Problem>> {
        Some(problem(Strictness::Relaxed))
    }

    /// The judge opens with a cell, after their number or without it.
    fn recognises(&self, transcript: &Transcript) -> bool {
        let opening = transcript.lines().iter().take_while(|line| {
            line.speaker == Speaker::Judge && !line.text.starts_with(char::is_alphabetic)
        });
        opening.enumerate().any(|(index, line)| index > 0 || line.text.contains(' '))
    }

    fn achievement(&self, record: &Record) -> String {
        format!("named the type after {}", counted(record.worst_case(), ABOUT.unit))
    }

    fn listing(&self, record: &Record) -> String {
        drawing::dialogue(&only(record).referee)
    }

    fn final_position(&self, record: &Record) -> String {
        drawing::position(&only(record).referee)
    }

    fn evidence(&self, record: &Record, _: bool) -> String {
        let referee = &only(record).referee;
        evidence(referee).unwrap_or_else(|| drawing::piece(referee))
    }

    fn knowledge(&self, record: &Record) -> String {
        drawing::belief(&only(record).referee)
    }
}

/// The game of a run.
#[derive(Clone)]
pub(crate) struct Inquiry {
    pub(crate) referee: Referee,
    /// The one real piece, if there is one. It decides the replies, but a guess is still a foul.
    hidden: Option<(Piece, Square)>,
    pub(crate) choices: Vec<(Reply, Belief)>,
}

impl Inquiry {
    pub(crate) fn new(referee: Referee, hidden: Option<(Piece, Square)>) -> Self {
        Self { referee, hidden, choices: Vec::new() }
    }

    /// The game behind the interface.
    pub(crate) fn of(game: &dyn Game) -> &Self {
        game.tuned().downcast_ref().expect("the game is of Chinese Chess")
    }

    fn hiding(&self, hidden: Option<(Piece, Square)>) -> Box<dyn Game> {
        let referee = Referee::new(self.referee.candidates().clone(), self.referee.strictness());
        Box::new(Self::new(referee, hidden))
    }
}

fn only(record: &Record) -> &Inquiry {
    Inquiry::of(record.games[0].game())
}

fn name((piece, cell): (Piece, Square)) -> String {
    format!("{} {}", letter(piece), Cell(cell))
}

/// Takes as many words as the first one calls for.
fn read_message(words: &mut Words) -> Result<(), Misread> {
    match words.word()? {
        "?" => integer(words.word()?).ok_or(Misread::Form).and_then(|_| words.word()).map(drop),
        "!" => words.word().map(drop),
        count => integer(count).map(drop).ok_or(Misread::Form),
    }
}

impl Game for Inquiry {
    fn tuned(&self) -> &dyn Any {
        self
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn opening(&self) -> String {
        self.referee.candidates().to_string()
    }

    fn owed(&self) -> Option<Owed> {
        self.referee.owed()
    }

    fn hear(&mut self, input: &mut Input) -> Result<(), Refusal> {
        if input.read(read_message) == Err(Misread::Ended) {
            return Err(Refusal::Incomplete);
        }
        self.referee.hear(&input.message()).map_err(|broken| Refusal::Foul(broken.into()))?;
        if let Some(query) = self.referee.pending() {
            let real = self.hidden.map(|(piece, cell)| piece.distance(cell, query));
            let replies = self.referee.belief().replies(query);
            self.choices
                .extend(replies.filter(|&(reply, _)| real.is_none_or(|real| real == reply)));
        }
        Ok(())
    }

    fn choices(&self) -> usize {
        self.choices.len()
    }

    fn reply_text(&self, choice: usize) -> String {
        Distance(self.choices[choice].0).to_string()
    }

    fn candidates_after(&self, choice: usize) -> usize {
        self.choices[choice].1.states().count()
    }

    fn difficulty(&self, choice: usize) -> usize {
        minimum_queries(&self.choices[choice].1)
    }

    fn reply(&mut self, choice: usize) -> Result<(), Foul> {
        self.referee.reply(self.choices[choice].0).expect("every choice is possible");
        self.choices.clear();
        Ok(())
    }

    fn check_reply(&self, text: &str) -> Result<(), String> {
        text.parse::<Distance>().map(drop).map_err(|error| error.to_string())
    }

    fn is_reply_spare(&self) -> bool {
        self.referee.pending().is_some() && self.referee.belief().piece().is_some()
    }

    fn spent(&self) -> usize {
        self.referee.turns().len()
    }

    /// A solution asks just as many queries as it has announced.
    fn limit(&self) -> Option<usize> {
        None
    }

    fn place(&self) -> String {
        self.referee.place()
    }

    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let left = self.referee.announced().map(|announced| announced - self.spent());
        (self.referee.belief(), self.hidden, left).hash(&mut hasher);
        hasher.finish()
    }

    fn candidates(&self) -> usize {
        if self.hidden.is_some() { 1 } else { self.referee.belief().states().count() }
    }

    fn is_complete(&self) -> bool {
        self.hidden.is_none()
    }

    fn with_secret(&self, words: &mut Words) -> Result<Box<dyn Game>, Misread> {
        let text = [words.word()?, words.word()?, words.word()?].join(" ");
        let mut states = self.referee.candidates().belief().states();
        let hidden = states.find(|&state| name(state).eq_ignore_ascii_case(&text));
        let reason = "it must be one of J, S, C, M, X and B, then a candidate cell";
        Ok(self.hiding(Some(hidden.ok_or_else(|| Misread::Value(reason.into()))?)))
    }

    fn with_secret_at(&self, index: usize) -> Box<dyn Game> {
        self.hiding(self.hidden.or(self.referee.candidates().belief().states().nth(index)))
    }

    fn secret(&self) -> Option<String> {
        self.hidden.map(name)
    }

    fn witness(&self) -> String {
        name(self.hidden.unwrap_or(self.referee.witness()))
    }

    /// The candidates without a stretch of them, the longest stretches first.
    fn simpler(&self) -> Vec<String> {
        let cells = self.referee.candidates().cells();
        let alone = Candidates::new([self.hidden.unwrap_or(self.referee.witness()).1]);
        let stretches = std::iter::successors(Some(cells.len() / 2), |length| Some(length / 2));
        let thinned = stretches.take_while(|&length| length > 0).flat_map(|length| {
            cells.chunks(length).filter_map(|gone| {
                Candidates::new(cells.iter().copied().filter(|cell| !gone.contains(cell)))
            })
        });
        let simpler = alone.filter(|_| cells.len() > 1).into_iter().chain(thinned);
        simpler.map(|candidates| candidates.to_string()).collect()
    }
}

/// The typed referee of the game, if the record is of this problem.
pub(crate) fn referee(record: &Record) -> Option<Referee> {
    record.games.first()?.game.tuned().is::<Inquiry>().then(|| {
        let mut referee = only(record).referee.clone();
        if record.foul().is_some_and(|foul| foul.kind == FoulKind::Extra) {
            // The referee keeps the violation.
            let _ = referee.hear(record.refused().unwrap_or_default());
        }
        referee
    })
}

/// The inverse of [`referee`].
pub(crate) fn record(referee: &Referee) -> Record {
    let (candidates, strictness) = (referee.candidates().clone(), referee.strictness());
    let mut record = Record::new(problem(strictness), 1);
    record.open(Arc::new(Inquiry::new(Referee::new(candidates, strictness), None)));
    let asked = referee.turns().iter().map(|turn| (Message::Query(turn.query), Some(turn.reply)));
    let messages =
        (referee.announced().map(|queries| (Message::Announce(queries), None)).into_iter())
            .chain(asked)
            .chain(referee.pending().map(|query| (Message::Query(query), None)))
            .chain(referee.answer().map(|piece| (Message::Answer(piece), None)));
    for (message, reply) in messages {
        record.hear(&mut Input::whole(&message.to_string())).expect("the rules agree");
        let choices = &only(&record).choices;
        if let Some(choice) = choices.iter().position(|choice| Some(choice.0) == reply) {
            record.reply(choice);
        }
    }
    let choices = only(&record).choices.clone();
    record.games[0].game = Box::new(Inquiry { referee: referee.clone(), hidden: None, choices });
    record.foul = referee.violation().cloned().map(<Foul as From<Violation>>::from);
    record
}
