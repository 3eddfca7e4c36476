//! What holds for every problem behind the interface, on output that is drawn at random.

use std::sync::Arc;

use fastrand::Rng;
use fogboard_interactor::chinese::Strictness;
use fogboard_interactor::{Problem, Record, Test, assiut, chinese, derive};
use fogboard_puzzles::{FindAMine, LiHuaAndChess, TreasureHunt};
use quickcheck::{Gen, QuickCheck};

/// Each problem, with its first message and its usual ones. A `#` stands for a small number.
fn problems() -> [(Arc<dyn Problem>, &'static str, &'static [&'static str]); 5] {
    [
        (assiut::problem(), "1 1", &["1 #"]),
        (chinese::problem(Strictness::Relaxed), "2", &["? # #", "? # #", "! B"]),
        (derive(LiHuaAndChess), "? 1 1", &["? # 1", "? 1 #", "! # #"]),
        (derive(FindAMine), "? 1 1", &["? # #", "? # #", "! # #"]),
        (derive(TreasureHunt), "SCAN 1 1", &["SCAN # #", "DIG # #"]),
    ]
}

/// A test of each problem, and what a careless solution prints in it.
fn runs(seed: u64) -> impl Iterator<Item = (Test, String)> {
    let mut rng = Rng::with_seed(seed);
    problems().into_iter().map(move |(problem, first, forms)| {
        let mut test = Test::new(problem.clone(), 1, None, seed).unwrap();
        test.games[0].start = problem.draw(rng.usize(40..70), &mut rng).into();
        let mut output = format!("{first}\n");
        for _ in 0..rng.usize(..8) {
            for word in rng.choice(forms).unwrap().split(' ') {
                let number = rng.u8(1..=3).to_string();
                output += if rng.u8(..40) == 0 {
                    "x"
                } else if word == "#" {
                    &number
                } else {
                    word
                };
                output += rng.choice([" ", "\n", "\r\n", " \t "]).unwrap();
            }
        }
        (test, output)
    })
}

fn play(test: &Test, output: &str, chunk: usize) -> Record {
    let mut judge = test.judge();
    for bytes in output.as_bytes().chunks(chunk) {
        judge.feed(bytes);
        while judge.step().unwrap() {}
    }
    judge.finish().unwrap();
    judge.into_record()
}

fn check(property: fn(u64)) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1797));
    check.tests(60).min_tests_passed(60).quickcheck(property);
}

/// What a run came to. How much of a bad message is quoted depends on how much of it had arrived.
fn result(record: &Record) -> impl PartialEq + std::fmt::Debug {
    (record.games()[0].turns().to_vec(), record.foul().is_some(), record.place())
}

#[test]
fn it_does_not_matter_how_the_output_is_cut_into_reads() {
    check(|seed| {
        for (test, output) in runs(seed) {
            let (whole, bytewise) = (play(&test, &output, usize::MAX), play(&test, &output, 1));
            assert_eq!(result(&whole), result(&bytewise), "{output:?}");
        }
    });
}

#[test]
fn a_saved_run_replays_to_the_same_dialogue_and_verdict() {
    check(|seed| {
        for (test, output) in runs(seed) {
            let record = play(&test, &output, usize::MAX);
            let saved = record.transcript().to_string().parse().unwrap();
            let replayed = Record::replay(test.problem.clone(), &saved).unwrap();
            assert_eq!(replayed.transcript().lines(), record.transcript().lines());
            let end = |record: &Record| (record.foul().is_some(), record.place());
            assert_eq!(end(&replayed), end(&record), "{record:?}");
        }
    });
}

#[test]
fn one_fixed_secret_gives_every_reply_of_the_adaptive_judge_and_the_same_verdict() {
    check(|seed| {
        for (test, output) in runs(seed) {
            let record = play(&test, &output, usize::MAX);
            let fixed = play(&Test::fixing(&record), &output, usize::MAX);
            assert!(fixed.games()[0].game().secret().is_some());
            let said = |record: &Record| {
                let lines = record.transcript().lines().to_vec();
                (
                    lines.into_iter().map(|line| line.text).collect::<Vec<_>>(),
                    record.foul().is_some(),
                )
            };
            assert_eq!(said(&fixed), said(&record));
        }
    });
}
