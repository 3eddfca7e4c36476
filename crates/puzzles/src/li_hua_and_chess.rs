use fogboard_belief::puzzle::{About, Cell, Dice, Misread, Puzzle, Setup, Size, Step, Words};

use crate::Ask;

const LONGEST_SIDE: u64 = 1_000_000_000;

type Board = Size<1, LONGEST_SIDE>;

/// Li Hua and Chess, Codeforces 1797C.
///
/// A king stands still on a board with sides of 1 to 10⁹. `? r c` gives his distance in king
/// moves. After at most 3 queries, `! r c` names his cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct LiHuaAndChess;

impl Puzzle for LiHuaAndChess {
    type Setup = Board;
    type State = Cell;
    type Action = Ask;
    type Reply = u64;

    fn about(&self) -> About {
        About::new("li-hua-and-chess", "Li Hua and Chess", Ask::FORMS)
            .summary("Find a king who stands still, in 3 queries (Codeforces 1797C)")
            .games(1000)
            .limits(1, 256)
    }

    fn limit(&self, _: &Board) -> usize {
        3
    }

    fn states(&self, board: &Board) -> impl Iterator<Item = Cell> {
        board.cells()
    }

    fn read_action(&self, board: &Board, words: &mut Words) -> Result<Ask, Misread> {
        Ask::read(*board, words)
    }

    fn act(&self, _: &Board, &king: &Cell, &ask: &Ask) -> impl IntoIterator<Item = Step<Self>> {
        [match ask {
            Ask::Query(cell) => Step::Reply(cell.king_moves(king), king),
            Ask::Answer(cell) if cell == king => Step::Right,
            Ask::Answer(_) => Step::Wrong,
        }]
    }

    fn sample(&self, board: &Board, dice: &mut Dice) -> Option<Cell> {
        Some(board.sample_cell(dice))
    }

    fn read_secret(&self, board: &Board, words: &mut Words) -> Result<Cell, Misread> {
        board.read_cell(words)
    }

    fn test(&self, board: &Board, king: &Cell) -> String {
        format!("{} {king}", board.text())
    }

    fn actions(&self, board: &Board) -> Option<impl Iterator<Item = Ask>> {
        Some(Ask::all(*board))
    }

    fn images(&self, board: &Board, &king: &Cell) -> Vec<Cell> {
        board.images(king)
    }

    /// The cells at one distance from `1 1` form two arms that meet on the diagonal. A query where
    /// they meet leaves one cell on each arm, and a query on one of those decides.
    fn strategy(&self, board: &Board, turns: &[(Ask, u64)]) -> Option<Ask> {
        let (bend, along) = match *turns {
            [] => return Some(Ask::Query(Cell { row: 1, column: 1 })),
            [.., (ask, 0)] => return Some(Ask::Answer(ask.cell())),
            [(_, distance)] => {
                let arm = distance.saturating_add(1);
                return board.cell(arm.min(board.rows), arm.min(board.columns)).map(Ask::Query);
            }
            [_, (bend, along), ..] => (bend.cell(), along),
        };
        let on_arms = [
            board.cell(bend.row, bend.column.saturating_sub(along)),
            board.cell(bend.row.saturating_sub(along), bend.column),
        ];
        let fits = |king: &Cell| turns.iter().all(|&(ask, d)| ask.cell().king_moves(*king) == d);
        let mut kings = on_arms.into_iter().flatten().filter(fits);
        let king = kings.next()?;
        Some(if kings.next().is_some() { Ask::Query(king) } else { Ask::Answer(king) })
    }

    fn read_reply(&self, _: &Board, words: &mut Words) -> Result<u64, Misread> {
        words.number(0..=LONGEST_SIDE - 1)
    }

    fn hidden_cells(&self, &king: &Cell) -> Vec<Cell> {
        vec![king]
    }

    fn named_cell(&self, ask: &Ask) -> Option<Cell> {
        Some(ask.cell())
    }
}
