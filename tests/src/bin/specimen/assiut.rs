//! Assiut Chess: a right strategy with one thing changed.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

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

/// Five that it can get, after which a wrapper of it forgets something.
const FIVE: [Direction; 5] = [UpRight, DownRight, Left, UpLeft, Right];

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
    let mut output = BufWriter::new(io::stdout());
    // `steps` are those of this game so far; before a placement, those of the game before.
    let mut say = |cell: &dyn Display, is_placement: bool, steps: &[Direction]| {
        let line = format!("{cell}\n");
        let text = match mode {
            "one-word-a-line" => line.replace(' ', "\n"),
            "no-line-ends" => line.replace('\n', " "),
            _ => line,
        };
        output.write_all(text.as_bytes()).unwrap();
        let is_forgotten = match mode {
            "forgets-a-flush" => steps == FIVE && !is_placement,
            "forgets-a-flush-after-done" => {
                steps == [Right, UpRight, Up, Right, Right] && is_placement
            }
            _ => false,
        };
        if !is_forgotten {
            output.flush().unwrap();
        }
    };
    let (mut last_game_was_short, mut steps, mut early) = (false, Vec::new(), None);
    for game in 1..=read().parse().unwrap() {
        let mut belief = Belief::new(&RULES, strategy.place(&RULES));
        say(&Cell(belief.queen()), true, &std::mem::take(&mut steps));
        loop {
            let is_early = belief.steps().next().is_some();
            let direction = match early.take().unwrap_or_else(read).parse().unwrap() {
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
                say(&format!("0 {}", BOARD.column(belief.queen()) + 1), false, &steps);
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
            if mode == "reads-a-reply-too-soon" && steps == FIVE {
                early = Some(read());
            }
            say(&Cell(to), false, &steps);
            belief = belief.after_move(to).unwrap_or(belief);
        }
        last_game_was_short = steps.len() < 3;
    }
}
