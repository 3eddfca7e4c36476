//! The judge, in both conventions, with one quirk or fault in each mode.

use std::io::stdin;
use std::path::Path;
use std::time::Duration;
use std::{fs, process, thread};

pub fn run(is_kattis: bool, mode: &str, args: &[String]) {
    let input = fs::read_to_string(&args[0]).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let verdict = match mode {
        "panics" => panic!("the interactor's bug"),
        "sleeps" => return thread::sleep(Duration::from_secs(600)),
        "gives-up" => {
            eprintln!("the test is bad");
            process::exit(3);
        }
        "shows-arguments" => {
            let answer = args.get(if is_kattis { 1 } else { 2 }).map(fs::read_to_string);
            Ok(format!("{:?} {:?}", answer.map(Result::unwrap), &args[args.len().min(3)..]))
        }
        "echoes" => echo(numbers[0]),
        _ => play(numbers[0], numbers[1], mode),
    };
    let (Ok(message) | Err(message)) = &verdict;
    if mode == "writes-output" {
        fs::write(&args[1], message).unwrap();
    }
    if let Some(feedback) = args.get(2).filter(|_| is_kattis) {
        fs::write(Path::new(feedback).join("judgemessage.txt"), message).unwrap();
    } else {
        eprintln!("{message}");
    }
    process::exit(i32::from(verdict.is_err()) + if is_kattis { 42 } else { 0 });
}

fn read() -> Option<String> {
    stdin().lines().next().map(Result::unwrap)
}

fn play(n: u64, secret: u64, mode: &str) -> Result<String, String> {
    println!("{n}");
    if mode == "slow" {
        std::hint::black_box(vec![1u8; 100 << 20]);
        thread::sleep(Duration::from_millis(1200));
    }
    for count in 1..=10 {
        let line = read().ok_or("unexpected end of file")?;
        let Some(guess) = line.trim().parse().ok().filter(|guess| (1..=n).contains(guess)) else {
            // The solution has time to crash on this before the verdict is out.
            println!("-1");
            thread::sleep(Duration::from_millis(50));
            return Err(format!("bad guess `{line}`"));
        };
        println!("{}", ["lower", "correct", "higher"][(secret.cmp(&guess) as i8 + 1) as usize]);
        if guess == secret {
            if mode == "waits" && read().is_some() {
                return Err("trailing output".into());
            }
            return Ok(format!("found in {count}"));
        }
    }
    Err(format!("too many guesses for {secret}"))
}

/// Sends `n` lines with punctuation and uneven blanks, and rejects whatever came back.
fn echo(n: u64) -> Result<String, String> {
    thread::spawn(move || {
        print!("{}", (1..=n).map(|line| format!("({line},  x)\n")).collect::<String>());
    });
    Err(format!("{} echoes", stdin().lines().take(n as usize).count()))
}
