//! The checker. It searches for nothing: every fact names the earlier facts that it rests on.

use std::io::BufRead;

use fogboard_geometry::{Board, Direction, Square, SquareSet, Symmetry};
use fogboard_movement::assiut::Rules;

use crate::lines::Lines;
use crate::{CheckError, MAGIC, MAX_FACTS, VERSION};

type Set = SquareSet<4>;
type Checked<T> = Result<T, &'static str>;

/// What a certificate proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The board.
    pub board: Board,
    /// The queen can trap every king within this many moves, and not within fewer.
    pub moves: usize,
    /// A placement from which she can.
    pub placement: Square,
}

/// Verifies a certificate in one pass, in time proportional to its size.
///
/// # Errors
/// At the first line that is malformed or does not follow, or if the input is over the limits or
/// cannot be read.
pub fn check(input: impl BufRead) -> Result<Claim, CheckError> {
    let mut lines = Lines::new(input);
    let version = lines.parse(|words| match words {
        [MAGIC, version] => number(version),
        _ => Err("this is not a Fogboard certificate"),
    })?;
    if version != VERSION {
        return Err(CheckError::UnknownVersion);
    }
    let (board, moves) = lines.parse(|words| match words {
        ["assiut-chess", board, moves] => {
            Ok((board.parse().map_err(|_| "the board is not 1x1 to 16x16")?, number(moves)?))
        }
        _ => Err("expected `assiut-chess ROWSxCOLUMNS MOVES`"),
    })?;

    let rules = Rules::new(board).expect("four words hold every board");
    let mut proof = Proof { rules, facts: Vec::new() };
    let placement = loop {
        let upper = lines.parse(|words| match words {
            ["trap", fact @ ..] => proof.add(Kind::Trap, fact).map(|()| None),
            ["escape", fact @ ..] => proof.add(Kind::Escape, fact).map(|()| None),
            ["upper", id] => proof.upper(moves, id).map(Some),
            _ => Err("expected `trap`, `escape`, or `upper` and one fact"),
        })?;
        match upper {
            Some(placement) => break placement,
            None if proof.facts.len() > MAX_FACTS => return Err(CheckError::TooLarge),
            None => {}
        }
    };
    lines.parse(|words| match words {
        ["lower", ids @ ..] => proof.lower(moves, ids),
        _ => Err("expected `lower`"),
    })?;

    let sum = format!("{:08x}", lines.sum());
    lines.parse(|words| match words {
        ["end", stated] if *stated == sum => Ok(()),
        ["end", _] => Err("the checksum does not match: the file was altered"),
        _ => Err("expected `end` and the checksum"),
    })?;
    match lines.next()? {
        Some(_) => Err(lines.invalid("there is text after the end")),
        None => Ok(Claim { board, moves: moves.into(), placement }),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The queen has just arrived, and the king is among `kings`: she wins within `moves` more.
    Trap,
    /// The queen is to move, and all of `kings` are possible: she cannot win within `moves`.
    Escape,
}

struct Fact {
    kind: Kind,
    moves: u16,
    queen: Square,
    kings: Set,
}

/// The facts that have been verified.
struct Proof {
    rules: Rules<4>,
    facts: Vec<Fact>,
}

impl Proof {
    fn add(&mut self, kind: Kind, words: &[&str]) -> Checked<()> {
        let [moves, queen, kings, ids @ ..] = words else {
            return Err("a fact needs its moves, its queen and its kings");
        };
        let queen = self.rules.board().square_at(number(queen)?.into());
        let queen = queen.ok_or("the queen is off the board")?;
        let fact = Fact { kind, moves: number(moves)?, queen, kings: set(kings)? };
        if !fact.kings.is_subset(self.rules.grid().all()) {
            return Err("a king is off the board");
        }
        match kind {
            Kind::Trap => self.trap(&fact, ids)?,
            Kind::Escape => self.escape(&fact, ids)?,
        }
        self.facts.push(fact);
        Ok(())
    }

    /// Every step that some king has must lead to a quicker trap that the queen can move to.
    fn trap(&self, fact: &Fact, ids: &[&str]) -> Checked<()> {
        let reach = self.rules.queen_moves(fact.queen);
        let steps = self.steps(fact.queen, fact.kings).into_iter().filter(|set| !set.is_empty());
        self.each(steps, ids, Kind::Trap, |stepped, next| {
            let fits = |image: Symmetry| {
                reach.contains(image.square(next.queen))
                    && image.inverse().set(stepped).is_subset(next.kings)
            };
            next.moves < fact.moves && Symmetry::all(self.rules.board()).any(fits)
        })
    }

    /// There must be a king, and he must have an answer to every move that she has time for.
    fn escape(&self, fact: &Fact, ids: &[&str]) -> Checked<()> {
        if fact.kings.is_empty() {
            return Err("an escape needs a king");
        }
        let moves = self.rules.queen_moves(fact.queen).iter().filter(|_| fact.moves > 0);
        self.each(moves, ids, Kind::Escape, |to, next| {
            self.survives(to, fact.kings, fact.moves - 1, next)
        })
    }

    /// Some placement must trap every king within the claimed moves.
    fn upper(&self, moves: u16, id: &str) -> Checked<Square> {
        let fact = self.fact(id, Kind::Trap)?;
        let wins = fact.moves <= moves && fact.kings.with(fact.queen) == self.rules.grid().all();
        wins.then_some(fact.queen).ok_or("this fact does not trap every king in the claimed moves")
    }

    /// After every placement, the king must outlast one move fewer.
    fn lower(&self, moves: u16, ids: &[&str]) -> Checked<()> {
        let all = self.rules.grid().all();
        self.each(all.iter().filter(|_| moves > 0), ids, Kind::Escape, |queen, next| {
            self.survives(queen, all.without(queen), moves - 1, next)
        })
    }

    /// Whether `kings` can step into an image of `escape` that outlasts `moves`.
    fn survives(&self, queen: Square, kings: Set, moves: u16, escape: &Fact) -> bool {
        let steps = self.steps(queen, kings);
        let images = Symmetry::all(self.rules.board()).filter(|s| s.square(escape.queen) == queen);
        let mut needed = images.map(|image| image.set(escape.kings));
        escape.moves >= moves && needed.any(|set| steps.iter().any(|&step| set.is_subset(step)))
    }

    fn steps(&self, queen: Square, kings: Set) -> [Set; 8] {
        Direction::ALL.map(|direction| self.rules.step_kings(queen, kings, direction))
    }

    /// There must be exactly one fact for each case, and it must settle that case.
    fn each<Case>(
        &self,
        cases: impl Iterator<Item = Case>,
        ids: &[&str],
        kind: Kind,
        settles: impl Fn(Case, &Fact) -> bool,
    ) -> Checked<()> {
        let mut ids = ids.iter();
        for case in cases {
            let id = ids.next().ok_or("a case has no fact")?;
            if !settles(case, self.fact(id, kind)?) {
                return Err("a fact that it names does not settle its case");
            }
        }
        ids.next().map_or(Ok(()), |_| Err("it names more facts than there are cases"))
    }

    fn fact(&self, id: &str, kind: Kind) -> Checked<&Fact> {
        let fact = id.parse().ok().and_then(|index: usize| self.facts.get(index));
        fact.filter(|fact| fact.kind == kind).ok_or("it names no earlier fact of the right kind")
    }
}

fn number(word: &str) -> Checked<u16> {
    word.parse().map_err(|_| "expected a number from 0 to 65535")
}

/// A hexadecimal number in which bit `i` stands for the square with index `i`.
fn set(word: &str) -> Checked<Set> {
    let mut words = [0; 4];
    for (i, digit) in word.chars().rev().enumerate() {
        let digit = digit.to_digit(16).filter(|_| i < 64).ok_or("expected up to 64 hex digits")?;
        words[i / 16] |= u64::from(digit) << (i % 16 * 4);
    }
    Ok(Set::from_words(words))
}
