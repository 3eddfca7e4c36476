//! The solutions that the hunt may be tuned on. Each drives the king toward its own row 8.

use crate::board::View::{self, Columns, Rows};
use crate::board::{Cell, Kings, Step};
use crate::{Contestant, Policy};

pub fn all() -> Vec<Contestant> {
    let queen = (1, 1);
    vec![
        sweep("even-rows", Columns((8, 8)), Restart::new(&[2, 4, 6, 8])),
        sweep("corners-first", Rows((8, 1)), Restart::new(&[1, 8, 1, 2, 3, 4, 5, 6, 7, 8])),
        sweep("zigzag", Rows((1, 8)), Zigzag { queen, way: 1, is_clean: true }),
        sweep("carry-on", Rows((1, 1)), CarryOn { queen, is_spoiled: false }),
        sweep("nearer-wall", Columns((1, 1)), NearerWall { queen, from: None }),
        sweep("round-trip", Rows((1, 1)), RoundTrip { queen, began: 1 }),
        sweep("twice", Columns((1, 8)), Twice { queen, clean: 0 }),
        Contestant::tracker("above-the-last", Rows((1, 1)), AboveTheLast(queen, Kings::ALL)),
        Contestant::tracker("walker", Rows((8, 8)), Walker(queen, Kings::ALL)),
    ]
}

fn sweep(name: &'static str, view: View, policy: impl Policy) -> Contestant {
    Contestant::sweep(name, view, Opening { policy, is_first: true })
}

/// Takes the first reply for a step toward the queen, since the king may have begun in her row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Opening<P> {
    policy: P,
    is_first: bool,
}

impl<P: Policy> Policy for Opening<P> {
    fn queen(&self) -> Cell {
        self.policy.queen()
    }

    fn answer(&mut self, step: Step) {
        self.policy.answer(if std::mem::take(&mut self.is_first) { (-1, 0) } else { step });
    }
}

/// One row down, or from the last row back to the first.
fn lower((row, column): Cell) -> Cell {
    (row % 8 + 1, column)
}

/// Visits a list of columns in each row. It starts the list again after a step toward it, and
/// follows a step away at once.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Restart {
    order: &'static [i8],
    queen: Cell,
    next: usize,
}

impl Restart {
    fn new(order: &'static [i8]) -> Self {
        Self { order, queen: (1, order[0]), next: 1 }
    }
}

impl Policy for Restart {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let is_new_row = self.next == 0;
        if down < 0 || is_new_row {
            self.next = usize::from(self.queen.1 == self.order[0]);
        } else if down > 0 || self.next == self.order.len() {
            (self.queen, self.next) = (lower(self.queen), 0);
            return;
        }
        self.queen.1 = self.order[self.next];
        self.next += 1;
    }
}

/// Walks from wall to wall and back. It goes down after a step away, or after a whole walk with no
/// step toward it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Zigzag {
    queen: Cell,
    way: i8,
    is_clean: bool,
}

impl Policy for Zigzag {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        if down > 0 {
            (self.queen, self.is_clean) = (lower(self.queen), false);
            return;
        }
        self.is_clean &= down == 0;
        if !(1..=8).contains(&(self.queen.1 + self.way)) {
            self.way = -self.way;
            if std::mem::replace(&mut self.is_clean, true) {
                self.queen = lower(self.queen);
                return;
            }
        }
        self.queen.1 += self.way;
    }
}

/// Carries on to the right wall after a step toward it, and only then repeats the pass.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CarryOn {
    queen: Cell,
    is_spoiled: bool,
}

impl Policy for CarryOn {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        self.is_spoiled |= down < 0;
        if down > 0 || (self.queen.1 == 8 && !self.is_spoiled) {
            (self.queen, self.is_spoiled) = (lower(self.queen), true);
        } else if self.queen.1 < 8 {
            self.queen.1 += 1;
        } else {
            (self.queen.1, self.is_spoiled) = (1, false);
        }
    }
}

/// Begins each pass at the nearer wall, and remembers which one that was.
#[derive(Clone, PartialEq, Eq, Hash)]
struct NearerWall {
    queen: Cell,
    from: Option<i8>,
}

impl Policy for NearerWall {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let column = self.queen.1;
        let onward = |wall| if wall == 1 { column + 1 } else { column - 1 };
        match self.from.filter(|_| down >= 0) {
            None => {
                let wall = if column <= 4 { 1 } else { 8 };
                self.queen.1 = if column == wall { onward(wall) } else { wall };
                self.from = Some(wall);
            }
            Some(wall) if down > 0 || column.abs_diff(wall) == 6 => {
                (self.queen, self.from) = (lower(self.queen), None);
            }
            Some(wall) => self.queen.1 = onward(wall),
        }
    }
}

/// Goes round the row, from column 8 on to column 1, until it is back where the king last stepped
/// toward it. A king can slip past where a round begins.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RoundTrip {
    queen: Cell,
    began: i8,
}

impl Policy for RoundTrip {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let next = self.queen.1 % 8 + 1;
        if down < 0 {
            self.began = self.queen.1;
        }
        if down > 0 || next == self.began {
            (self.queen, self.began) = (lower(self.queen), self.queen.1);
        } else {
            self.queen.1 = next;
        }
    }
}

/// Goes round the odd columns, and goes down after a step away, or once it has counted two rounds
/// with no step toward it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Twice {
    queen: Cell,
    clean: u8,
}

impl Policy for Twice {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        self.clean = if down < 0 { 0 } else { self.clean + 1 };
        if down > 0 || self.clean == 8 {
            (self.queen, self.clean) = (lower(self.queen), 0);
        } else {
            self.queen.1 = (self.queen.1 + 2) % 8;
        }
    }
}

/// Goes down when no king can be in the next row, and else stands above the last one that can.
#[derive(Clone, PartialEq, Eq, Hash)]
struct AboveTheLast(Cell, Kings);

impl Policy for AboveTheLast {
    fn queen(&self) -> Cell {
        self.0
    }

    fn answer(&mut self, step: Step) {
        let Self(queen, kings) = self;
        *kings = kings.after(step, *queen);
        *queen = match kings.iter().filter(|king| king.0 == queen.0 + 1).last() {
            Some((_, column)) => (queen.0, column),
            None => lower(*queen),
        };
    }
}

/// Goes down when no king can be in the next row, and else walks toward the first one that can.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker(Cell, Kings);

impl Policy for Walker {
    fn queen(&self) -> Cell {
        self.0
    }

    fn answer(&mut self, step: Step) {
        let Self(queen, kings) = self;
        *kings = kings.after(step, *queen);
        *queen = match kings.iter().find(|king| king.0 == queen.0 + 1) {
            Some((_, column)) => (queen.0, queen.1 + (column - queen.1).signum()),
            None => lower(*queen),
        };
    }
}
