//! Li Hua and Chess: the usual solution, with one thing changed.

use crate::read;

pub fn run(mode: &str) {
    let ask = |row: i64, column: i64| {
        println!("? {row} {column}");
        let distance: i64 = read().parse().unwrap();
        if mode == "loses-precision" { distance as f32 as i64 } else { distance }
    };
    for game in 1..=read().parse().unwrap() {
        let sides: Vec<i64> = read().split(' ').map(|side| side.parse().unwrap()).collect();
        let (rows, columns) = (sides[0], sides[1]);
        let far = ask(1, 1);
        let is_wide = match mode {
            "overflows" => (far * columns) as i32 >= (rows * columns) as i32,
            _ => far >= rows,
        };
        let (row, column) = if is_wide {
            (ask(1, far + 1) + 1, far + 1)
        } else if far >= columns && (mode != "needs-two-columns" || columns > 1) {
            (far + 1, ask(far + 1, 1) + 1)
        } else {
            let down = ask(1, far + 1);
            match mode {
                "forgets-the-diagonal" if down == far => {
                    (far + 1, ask(far + 1, 1).min(far - 1).max(0) + 1)
                }
                "guesses" if down == far => (far + 1, 1),
                _ if down == far => (far + 1, ask(far + 1, 1) + 1),
                _ => (down + 1, far + 1),
            }
        };
        println!(
            "! {} {column}",
            if mode == "has-room-for-100-games" && game > 100 { 0 } else { row }
        );
    }
}
