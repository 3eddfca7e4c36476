//! Assiut Chess: a right strategy with one thing changed.

use std::fs::File;
use std::io::{BufRead, BufReader};

use fogboard_belief::assiut::Belief;
use fogboard_geometry::Direction::{
    self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight,
};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_protocol::assiut::{Cell, Reply};
use fogboard_strategy::assiut::{Greedy, Optimal, Strategy, Sweep};

use crate::random;

/// Six replies that the optimal strategy can get in a row.
const SIX: [Direction; 6] = [Right, UpRight, Left, Down, UpRight, Up];
/// One of the 56,357 ways in which a game of the greedy strategy can open, drawn at random.
const WIDE_SIX: [Direction; 6] = [UpLeft, DownLeft, Up, DownLeft, DownLeft, DownRight];
/// Six that the sweep can get late in a long game.
const LATE_SIX: [Direction; 6] = [DownLeft, Left, DownRight, Right, DownLeft, Left];

/// The intended solution, which keeps no belief: it scans each row up to `last`, starts again after
/// a step up, and goes down after a step down. To column 7 it needs 127 moves, and to 8 it needs 144.
pub fn sweep_rows(last: usize) {
    for _ in 0..crate::read().parse().unwrap() {
        let (mut row, mut column, mut is_new_row) = (1, 1, true);
        loop {
            println!("{row} {column}");
            let reply = crate::read();
            if reply == "Done" {
                break;
            } else if is_new_row || reply.contains("Up") {
                (column, is_new_row) = (1 + usize::from(column == 1), false);
            } else if reply.contains("Down") || column == last {
                (row, is_new_row) = (row + 1, true);
            } else {
                column += 1;
            }
        }
    }
}

pub fn run(mode: &str) {
    let read = || match mode {
        // A new buffer for each line loses whatever was sent ahead.
        "drops-its-buffer" => {
            let stdin = BufReader::new(File::open("/dev/stdin").unwrap());
            stdin.lines().next().unwrap().unwrap()
        }
        "needs-lf" => {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            assert!(!line.contains('\r'), "a carriage return");
            line.trim().into()
        }
        _ => crate::read(),
    };
    let strategy: &dyn Strategy = match mode {
        "six-replies-late" | "stays-put" => &Sweep,
        "six-replies-wide" => &Greedy,
        _ => &Optimal,
    };
    let mut last_game_was_short = false;
    for game in 1..=read().parse().unwrap() {
        let mut belief = Belief::new(&RULES, strategy.place(&RULES));
        let mut steps = Vec::new();
        println!("{}", Cell(belief.queen()));
        loop {
            let is_early = belief.steps().next().is_some();
            let direction = match read().parse().unwrap() {
                Reply::Step(direction) => direction,
                Reply::Done if mode == "misses-done" && is_early && steps.len() == 5 => {
                    belief.steps().next().unwrap().0
                }
                Reply::Done if mode == "misses-one-lucky-placement" && steps.is_empty() => {
                    if game != 40 {
                        break;
                    }
                    Up
                }
                Reply::Done if mode == "quits-on-a-lucky-placement" && steps.is_empty() => return,
                Reply::Done => break,
            };
            steps.push(direction);
            belief = belief.after_step(direction).expect("some king can step that way");
            let stays = match mode {
                "stays-put" => steps.len() == 18,
                "fortieth-game" => game == 40,
                "stale-state" => last_game_was_short && steps.len() == 3,
                "six-replies-first" => steps == SIX,
                "six-replies-wide" => steps == WIDE_SIX,
                "six-replies-late" => steps.ends_with(&LATE_SIX),
                // Other histories lead to the same belief.
                "remembers-too-much" => steps == [Up, Down, Up, Down, Up],
                "one-in-a-thousand" => random(8000) == 0,
                "one-in-three" => steps.len() == 1 && random(3) == 0,
                _ => false,
            };
            if mode == "walks-off" && BOARD.row(belief.queen()) == 1 && direction == Left {
                println!("0 {}", BOARD.column(belief.queen()) + 1);
                continue;
            }
            let to = match mode {
                _ if stays => belief.queen(),
                // Any first moves leave a belief that the greedy fallback of `Optimal` wins.
                "randomised" if steps.len() <= 2 => {
                    belief.moves().nth(random(belief.moves().count())).unwrap().queen()
                }
                _ => strategy.choose(&belief),
            };
            println!("{}", Cell(to));
            belief = belief.after_move(to).unwrap_or(belief);
        }
        last_game_was_short = steps.len() < 3;
    }
}
