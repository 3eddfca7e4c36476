//! The popular solution to Bulls and Cows: `0123`, and then the candidate whose reply has the most
//! entropy. It shares no code with Fogboard.
//!
//! `entropy` plays on stdin and stdout. `entropy --losses` prints the secrets for which it needs
//! more than 7 guesses.

use std::io::stdin;

/// Four different digits.
#[derive(Clone, Copy, PartialEq)]
struct Code {
    number: u16,
    /// Bit `10 * place + digit`.
    places: u64,
    /// Bit `digit`.
    digits: u64,
}

const WON: usize = 40;

fn codes() -> Vec<Code> {
    let code = |number: u16| {
        let bits = [1000, 100, 10, 1].map(|unit| 1 << (number / unit % 10));
        let places = bits.iter().fold(0, |places, bit| places << 10 | bit);
        Code { number, places, digits: bits.iter().fold(0, |digits, bit| digits | bit) }
    };
    (0..10_000).map(code).filter(|code| code.digits.count_ones() == 4).collect()
}

/// Ten times the bulls, plus the cows.
fn score(secret: Code, guess: Code) -> usize {
    let bulls = (secret.places & guess.places).count_ones();
    (9 * bulls + (secret.digits & guess.digits).count_ones()) as usize
}

fn choose(candidates: &[Code], turn: usize) -> Code {
    // The entropy is highest where this sum is lowest.
    let sum = |&guess: &Code| {
        let mut counts = [0_u32; WON + 1];
        candidates.iter().for_each(|&secret| counts[score(secret, guess)] += 1);
        let parts = counts.into_iter().filter(|&count| count > 1).map(f64::from);
        parts.map(|count| (count * count.log2() * 1e6) as u64).sum::<u64>()
    };
    let best = if turn == 1 { None } else { candidates.iter().copied().min_by_key(sum) };
    best.unwrap_or(candidates[0])
}

fn fitting(candidates: &[Code], guess: Code, reply: usize) -> Vec<Code> {
    candidates.iter().copied().filter(|&secret| score(secret, guess) == reply).collect()
}

fn print_losses(candidates: &[Code], turn: usize) {
    if turn > 7 {
        candidates.iter().for_each(|secret| println!("{:04}", secret.number));
    } else if !candidates.is_empty() {
        let guess = choose(candidates, turn);
        (0..WON).for_each(|reply| print_losses(&fitting(candidates, guess, reply), turn + 1));
    }
}

fn main() {
    let mut candidates = codes();
    if std::env::args().any(|argument| argument == "--losses") {
        return print_losses(&candidates, 1);
    }
    let mut lines = stdin().lines().map_while(Result::ok);
    for turn in 1.. {
        let guess = choose(&candidates, turn);
        println!("{:04}", guess.number);
        match lines.next().and_then(|line| line.trim().replace(' ', "").parse().ok()) {
            None | Some(WON) => return,
            Some(reply) => candidates = fitting(&candidates, guess, reply),
        }
    }
}
