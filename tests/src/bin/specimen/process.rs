//! Programs that misbehave as processes. Those that play, play Assiut Chess.

use std::hint::{black_box, spin_loop};
use std::io::{self, BufWriter, Write};
use std::process::{self, Command};
use std::sync::Barrier;
use std::time::Duration;
use std::{env, fs, thread};

use crate::read;

pub fn run(mode: &str, arg: &str) {
    let solve = || crate::assiut::run("right");
    match mode {
        "never-flushes" => {
            let mut output = BufWriter::new(io::stdout());
            read();
            writeln!(output, "4 4").unwrap();
            read();
        }
        "never-ends-its-line" => {
            read();
            print!("4 4");
            io::stdout().flush().unwrap();
            read();
        }
        "chatters" => {
            eprint!("{}", "debug output\n".repeat(100_000));
            solve();
        }
        "naps" => {
            // Longer than its time limit, with a thread that waits for input meanwhile.
            thread::spawn(|| drop(io::pipe().map(|(pipe, _open)| io::read_to_string(pipe))));
            thread::sleep(Duration::from_millis(1500));
            solve();
        }
        "reads-to-the-end" => {
            solve();
            io::read_to_string(io::stdin()).unwrap();
        }
        "exits-early" => println!("4 4"),
        "fails" => {
            eprint!("{}\x1b[2J\x07last words", "noise\n".repeat(50_000));
            process::exit(3);
        }
        "fails-at-the-end" => {
            solve();
            process::exit(1);
        }
        "offends-and-crashes" => {
            println!("4 4\n4 4");
            process::abort();
        }
        "offends-and-spins" => {
            println!("4 4\n4 4");
            spin();
        }
        "repeats" => while io::stdout().write_all(arg.repeat(1000).as_bytes()).is_ok() {},
        "says-more" => {
            solve();
            print!("bye");
        }
        "hogs" => {
            black_box(vec![1u8; 100 << 20]);
            solve();
        }
        "recurses" => {
            recurse(arg.parse::<usize>().unwrap() << 10);
            solve();
        }
        "starts-threads" => {
            let all = Barrier::new(500);
            thread::scope(|scope| (0..500).for_each(|_| drop(scope.spawn(|| all.wait()))));
            solve();
        }
        "sleeps" => thread::sleep(Duration::from_secs(600)),
        "spins" => spin(),
        "spins-on-stderr" => while io::stderr().write_all(&[b'x'; 4096]).is_ok() {},
        "spins-with-a-child" => {
            start("sleeps", arg);
            spin();
        }
        "leaves-a-spinning-child" | "leaves-a-sleeping-child" => {
            start(if mode.contains("spinning") { "spins" } else { "sleeps" }, arg);
            solve();
        }
        _ => panic!("there is no mode {mode}"),
    }
}

/// Fills at least this many kilobytes of stack.
fn recurse(kilobytes: usize) {
    let mut frame = [1u8; 1024];
    if kilobytes > 0 {
        black_box(&mut frame);
        recurse(kilobytes - 1);
    }
    black_box(&mut frame);
}

fn spin() -> ! {
    loop {
        spin_loop();
    }
}

/// Starts a child, and writes our id and its id to a file.
fn start(mode: &str, file: &str) {
    #[allow(clippy::zombie_processes)]
    let child = Command::new(env::current_exe().unwrap()).arg(mode).spawn().unwrap();
    fs::write(file, format!("{} {}\n", process::id(), child.id())).unwrap();
}
