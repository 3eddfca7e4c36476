//! The rules of the chase, written apart from Fogboard's.

/// A row and a column, each 1 to 8.
pub type Cell = (i8, i8);
/// The change of the king's row and column. Down and right are positive.
pub type Step = (i8, i8);

pub const STEPS: [Step; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub fn cells() -> impl Iterator<Item = Cell> {
    (1..=8).flat_map(|row| (1..=8).map(move |column| (row, column)))
}

fn is_on_board((row, column): Cell) -> bool {
    (1..=8).contains(&row) && (1..=8).contains(&column)
}

/// Whether the cell is the queen's or on one of her lines.
pub fn attacks(queen: Cell, cell: Cell) -> bool {
    let (rows, columns) = (queen.0 - cell.0, queen.1 - cell.1);
    rows == 0 || columns == 0 || rows.abs() == columns.abs()
}

pub fn is_move(from: Cell, to: Cell) -> bool {
    from != to && is_on_board(to) && attacks(from, to)
}

/// Where a step takes the king, if he may make it.
pub fn after(king: Cell, step: Step, queen: Cell) -> Option<Cell> {
    Some((king.0 + step.0, king.1 + step.1)).filter(|&to| is_on_board(to) && !attacks(queen, to))
}

/// The corner that a policy takes for `1 1`, and whether its rows are the board's columns.
#[derive(Clone, Copy)]
pub enum View {
    Rows(Cell),
    Columns(Cell),
}

impl View {
    /// A cell of the policy, as the judge names it.
    pub fn show(self, cell: Cell) -> Cell {
        let (corner, (row, column)) = match self {
            Self::Rows(corner) => (corner, cell),
            Self::Columns(corner) => (corner, (cell.1, cell.0)),
        };
        let from = |edge, index| if edge == 1 { index } else { 9 - index };
        (from(corner.0, row), from(corner.1, column))
    }

    /// A reply of the judge, as the policy sees it.
    pub fn read(self, reply: &str) -> Step {
        let (Self::Rows(corner) | Self::Columns(corner)) = self;
        let along = |edge, back, forth| {
            let change = i8::from(reply.contains(forth)) - i8::from(reply.contains(back));
            if edge == 1 { change } else { -change }
        };
        let (down, right) = (along(corner.0, "Up", "Down"), along(corner.1, "Left", "Right"));
        if matches!(self, Self::Rows(_)) { (down, right) } else { (right, down) }
    }
}

/// The cells on which the king may stand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kings(u64);

impl Kings {
    pub const ALL: Self = Self(u64::MAX);

    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        let indices = rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as i8);
        indices.map(|index| (index / 8 + 1, index % 8 + 1))
    }

    pub fn after(self, step: Step, queen: Cell) -> Self {
        let moved = self.iter().filter_map(|king| after(king, step, queen));
        Self(moved.fold(0, |set, (row, column)| set | 1 << (row * 8 + column - 9)))
    }
}
