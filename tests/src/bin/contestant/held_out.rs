//! The solutions that the hunt is measured on, but not tuned on. Each drives the king toward its
//! own row 8.

use crate::board::View::{Columns, Rows};
use crate::board::{Cell, Kings, STEPS, Step, cells, is_move};
use crate::{Contestant, Policy};

pub fn all() -> Vec<Contestant> {
    let (queen, middle) = ((1, 1), (1, 4));
    vec![
        Contestant::sweep("outward", Rows((8, 8)), Outward { queen: middle, next: 0 }),
        Contestant::sweep("both-ways", Columns((8, 1)), BothWays { queen: middle, began: None }),
        Contestant::sweep("same-side", Rows((1, 8)), SameSide { queen, way: 0 }),
        Contestant::sweep("stride-three", Columns((1, 1)), Stride { queen, owed: 8 }),
        Contestant::sweep("there-and-back", Rows((8, 1)), ThereAndBack { queen, next: 0 }),
        Contestant::sweep(
            "other-wall",
            Columns((8, 8)),
            OtherWall { queen, next: 0, is_back: false },
        ),
        Contestant::sweep("every-third", Rows((1, 1)), EveryThird { queen, next: 0, restarts: 0 }),
        Contestant::sweep(
            "three-tries",
            Rows((1, 1)),
            ThreeTries { queen, tries: 0, is_new: true },
        ),
        Contestant::tracker("above-the-nearest", Columns((1, 8)), Nearest(middle, Kings::ALL)),
        Contestant::tracker("top-row", Rows((8, 1)), TopRow(queen, Kings::ALL)),
        Contestant::tracker("fewest-steps", Rows((1, 1)), FewestSteps((4, 4), Kings::ALL)),
    ]
}

/// One row down, or from the last row back to the first.
fn lower((row, column): Cell) -> Cell {
    (row % 8 + 1, column)
}

/// Visits the columns of a list, from `next` on, but not the one that she stands on. After the
/// last, or after a step away, she goes down. A step toward her starts the list again.
fn visit(order: &[i8], queen: &mut Cell, next: &mut usize, down: i8) {
    let is_new_row = *next == 0;
    if down < 0 {
        *next = 0;
    }
    *next += usize::from(order.get(*next) == Some(&queen.1));
    match order.get(*next).filter(|_| down <= 0 || is_new_row) {
        Some(&column) => (queen.1, *next) = (column, *next + 1),
        None => (*queen, *next) = (lower(*queen), 0),
    }
}

/// Works outward from the middle of each row, to the left first in odd rows.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outward {
    queen: Cell,
    next: usize,
}

impl Policy for Outward {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let orders = [[5, 4, 6, 3, 7, 2, 8, 1], [4, 5, 3, 6, 2, 7, 1, 8]];
        visit(&orders[self.queen.0 as usize % 2], &mut self.queen, &mut self.next, down);
    }
}

/// Crosses each row and comes back, to be safe.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ThereAndBack {
    queen: Cell,
    next: usize,
}

impl Policy for ThereAndBack {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let order = [1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1];
        visit(&order, &mut self.queen, &mut self.next, down);
    }
}

/// Leaves out the edge columns, and starts from the other side after each step toward it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct OtherWall {
    queen: Cell,
    next: usize,
    is_back: bool,
}

impl Policy for OtherWall {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        self.is_back ^= down < 0;
        let order = if self.is_back { [7, 6, 5, 4, 3, 2] } else { [2, 3, 4, 5, 6, 7] };
        visit(&order, &mut self.queen, &mut self.next, down);
    }
}

/// Makes short passes, but counts the steps toward it, and after every third makes a full one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct EveryThird {
    queen: Cell,
    next: usize,
    restarts: u8,
}

impl Policy for EveryThird {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        self.restarts = (self.restarts + u8::from(down < 0)) % 3;
        let order: &[i8] =
            if self.restarts == 2 { &[1, 2, 3, 4, 5, 6, 7, 8] } else { &[2, 4, 6, 7] };
        visit(order, &mut self.queen, &mut self.next, down);
    }
}

/// Walks to the right wall, jumps back to where it began, and walks to the left wall. After a step
/// toward it, it begins again where it stands.
#[derive(Clone, PartialEq, Eq, Hash)]
struct BothWays {
    queen: Cell,
    began: Option<i8>,
}

impl Policy for BothWays {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let (column, is_away) = (self.queen.1, down > 0 && self.began.is_some());
        let began = self.began.filter(|_| down >= 0).unwrap_or(column);
        let next = match column {
            8 => began - 1,
            _ if column >= began => column + 1,
            _ => column - 1,
        };
        (self.queen, self.began) = match next {
            1.. if !is_away => ((self.queen.0, next), Some(began)),
            _ => (lower(self.queen), None),
        };
    }
}

/// Begins each pass at the wall toward which the king has just stepped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SameSide {
    queen: Cell,
    /// 0 before the first pass in a row.
    way: i8,
}

impl Policy for SameSide {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, right): Step) {
        let column = self.queen.1;
        if down < 0 || self.way == 0 {
            let (wall, way) = if right > 0 { (8, -1) } else { (1, 1) };
            (self.queen.1, self.way) = (if column == wall { wall + way } else { wall }, way);
        } else if down > 0 || !(1..=8).contains(&(column + self.way)) {
            (self.queen, self.way) = (lower(self.queen), 0);
        } else {
            self.queen.1 += self.way;
        }
    }
}

/// Goes round the row three columns at a time, and counts the moves that it still owes. A step
/// toward it sets the count back, but it carries on from where it is.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stride {
    queen: Cell,
    owed: u8,
}

impl Policy for Stride {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let is_away = down > 0 && self.owed < 8;
        if down < 0 {
            self.owed = 8;
        }
        if is_away || self.owed == 0 {
            (self.queen, self.owed) = (lower(self.queen), 8);
        } else {
            (self.queen.1, self.owed) = ((self.queen.1 + 2) % 8 + 1, self.owed - 1);
        }
    }
}

/// Sweeps from the left, and starts again after a step toward it. For fear of the limit it makes at
/// most three tries in a row, and then goes down in any case.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ThreeTries {
    queen: Cell,
    tries: u8,
    is_new: bool,
}

impl Policy for ThreeTries {
    fn queen(&self) -> Cell {
        self.queen
    }

    fn answer(&mut self, (down, _): Step) {
        let starts = std::mem::take(&mut self.is_new) || down < 0;
        if starts && self.tries < 3 {
            (self.queen.1, self.tries) = (1 + i8::from(self.queen.1 == 1), self.tries + 1);
        } else if down > 0 || self.queen.1 == 8 {
            *self = Self { queen: lower(self.queen), tries: 0, is_new: true };
        } else {
            self.queen.1 += 1;
        }
    }
}

/// Goes down when no king can be in the next row, and else stands above the nearest one that can.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Nearest(Cell, Kings);

impl Policy for Nearest {
    fn queen(&self) -> Cell {
        self.0
    }

    fn answer(&mut self, step: Step) {
        let Self(queen, kings) = self;
        *kings = kings.after(step, *queen);
        let below = kings.iter().filter(|king| king.0 == queen.0 + 1);
        let nearest = below.min_by_key(|king| king.1.abs_diff(queen.1));
        *queen = nearest.map_or(lower(*queen), |king| (queen.0, king.1));
    }
}

/// Jumps down to just above the highest row that can hold a king, and then stands above the middle
/// one of those in it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct TopRow(Cell, Kings);

impl Policy for TopRow {
    fn queen(&self) -> Cell {
        self.0
    }

    fn answer(&mut self, step: Step) {
        let Self(queen, kings) = self;
        *kings = kings.after(step, *queen);
        let top = kings.iter().next().map_or(1, |king| king.0);
        let highest: Vec<_> = kings.iter().take_while(|king| king.0 == top).collect();
        *queen = match highest.get(highest.len() / 2) {
            Some(king) if top == queen.0 + 1 => (queen.0, king.1),
            _ if top > queen.0 => (top - 1, queen.1),
            _ => lower(*queen),
        };
    }
}

/// Makes the move that leaves the possible kings the fewest steps in all.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FewestSteps(Cell, Kings);

impl Policy for FewestSteps {
    fn queen(&self) -> Cell {
        self.0
    }

    fn answer(&mut self, step: Step) {
        let Self(queen, kings) = self;
        *kings = kings.after(step, *queen);
        let steps =
            |&to: &Cell| STEPS.iter().flat_map(|&step| kings.after(step, to).iter()).count();
        *queen = cells().filter(|&to| is_move(*queen, to)).min_by_key(steps).expect("she can move");
    }
}
