//! What must hold for every puzzle, and the official samples.

use std::collections::BTreeSet;

use fastrand::Rng;
use fogboard_belief::puzzle::{Belief, Dice, Puzzle, Setup, Size, Split, Step, Words};
use fogboard_puzzles::{FindAMine, LiHuaAndChess, TreasureHunt};
use quickcheck::{Gen, QuickCheck};

/// Runs a generic function on each puzzle.
macro_rules! on_each_puzzle {
    ($check:ident $(, $argument:expr)*) => {{
        $check(&LiHuaAndChess $(, $argument)*);
        $check(&FindAMine $(, $argument)*);
        $check(&TreasureHunt $(, $argument)*);
    }};
}

fn for_seeds(property: fn(u64)) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .min_tests_passed(100)
        .quickcheck(property);
}

/// Every board that the puzzle allows with sides up to this.
fn boards<P: Puzzle>(longest: u64) -> impl Iterator<Item = P::Setup> {
    let sizes = Size::<1, 16> { rows: longest, columns: longest }.cells();
    sizes.filter_map(|size| P::Setup::read(&mut Words::new(&size.to_string())).ok())
}

/// The extreme setups and some others, each with sampled secrets.
fn samples<P: Puzzle>(puzzle: &P, seed: u64) -> Vec<(P::Setup, P::State)> {
    let mut random = Rng::with_seed(seed);
    let mut below = |bound| random.u64(..bound);
    let dice = &mut Dice::new(&mut below);
    let sample = |number: usize| {
        let setup = P::Setup::draw(number / 10, dice);
        let secret = puzzle.sample(&setup, dice).unwrap();
        (setup, secret)
    };
    (0..200).map(sample).collect()
}

fn assert_strategy_wins<P: Puzzle>(puzzle: &P, setup: &P::Setup, secret: &P::State) {
    let (mut state, mut turns) = (secret.clone(), Vec::new());
    while turns.len() <= puzzle.limit(setup) {
        let action = puzzle.strategy(setup, &turns).expect("the game is not over");
        puzzle.read_action(setup, &mut Words::new(&action.to_string())).unwrap();
        let step = puzzle.act(setup, &state, &action).into_iter().next().unwrap();
        match step {
            Step::Reply(reply, next) => {
                let read = puzzle.read_reply(setup, &mut Words::new(&reply.to_string()));
                assert_eq!(read.as_ref(), Ok(&reply));
                turns.push((action, reply));
                state = next;
            }
            Step::LastReply(reply) if turns.len() < puzzle.limit(setup) => {
                turns.push((action, reply));
                return assert!(puzzle.strategy(setup, &turns).is_none());
            }
            Step::Right => return,
            _ => break,
        }
    }
    panic!("the strategy loses to {secret} on {setup:?} after {turns:?}");
}

#[test]
fn strategies_beat_every_secret_on_small_boards() {
    fn check<P: Puzzle>(puzzle: &P) {
        for setup in boards::<P>(9).chain(boards::<P>(16).last()) {
            puzzle.states(&setup).for_each(|secret| assert_strategy_wins(puzzle, &setup, &secret));
        }
    }
    on_each_puzzle!(check);
}

#[test]
fn strategies_beat_sampled_secrets_at_any_size() {
    fn check<P: Puzzle>(puzzle: &P, seed: u64) {
        for (setup, secret) in samples(puzzle, seed) {
            assert_strategy_wins(puzzle, &setup, &secret);
        }
    }
    for_seeds(|seed| on_each_puzzle!(check, seed));
}

#[test]
fn strategies_stay_on_the_board_whatever_the_replies() {
    fn check<P: Puzzle<Reply = u64>>(puzzle: &P, seed: u64) {
        let mut random = Rng::with_seed(seed);
        for (setup, _) in samples(puzzle, seed) {
            let mut turns = Vec::new();
            while let Some(action) = puzzle.strategy(&setup, &turns).filter(|_| turns.len() < 9) {
                puzzle.read_action(&setup, &mut Words::new(&action.to_string())).unwrap();
                let reply = [random.u64(..4), random.u64(..30), u64::MAX][random.usize(..3)];
                turns.push((action, reply));
            }
        }
    }
    for_seeds(|seed| on_each_puzzle!(check, seed));
}

#[test]
fn a_test_reads_back_as_its_setup_and_secret() {
    fn check<P: Puzzle>(puzzle: &P, seed: u64) {
        for (setup, secret) in samples(puzzle, seed) {
            let test = puzzle.test(&setup, &secret);
            let words = &mut Words::new(&test);
            assert_eq!(P::Setup::read(words).unwrap().text(), setup.text());
            assert!(words.clone().take_phrase(&secret.to_string()));
            assert_eq!(puzzle.read_secret(&setup, words), Ok(secret));
            assert!(words.is_empty());
        }
    }
    for_seeds(|seed| on_each_puzzle!(check, seed));
}

#[test]
fn actions_print_as_they_are_read() {
    fn check<P: Puzzle>(puzzle: &P) {
        for setup in boards::<P>(4) {
            for action in puzzle.actions(&setup).unwrap() {
                let text = format!("{action} next");
                let words = &mut Words::new(&text);
                let read = puzzle.read_action(&setup, words).unwrap();
                assert_eq!((format!("{read:?}"), words.rest()), (format!("{action:?}"), " next"));
                assert!(words.used().ends_with(&puzzle.named_cell(&action).unwrap().to_string()));
            }
            for text in ["", "? 1", "?1 1", "? 0 1", "! 1 5", "DIG 5 1", "SCAN -1 1", "dig 1 1"] {
                assert!(puzzle.read_action(&setup, &mut Words::new(text)).is_err(), "{text}");
            }
        }
    }
    on_each_puzzle!(check);
}

#[test]
fn samples_reach_every_secret_of_a_small_board_and_no_other() {
    fn check<P: Puzzle>(puzzle: &P) {
        let mut random = Rng::with_seed(1);
        let mut below = |bound| random.u64(..bound);
        let dice = &mut Dice::new(&mut below);
        for setup in boards::<P>(3) {
            let drawn: BTreeSet<_> =
                (0..5000).filter_map(|_| puzzle.sample(&setup, dice)).collect();
            assert_eq!(drawn, puzzle.states(&setup).collect());
            assert_eq!(drawn.len(), puzzle.states(&setup).count());
        }
    }
    on_each_puzzle!(check);
}

/// Each image of the whole table of steps is that table again, with its actions in another order.
#[test]
fn images_are_symmetries() {
    fn check<P: Puzzle>(puzzle: &P) {
        for setup in boards::<P>(3) {
            let actions: Vec<_> = puzzle.actions(&setup).unwrap().collect();
            let step = |state: &_, action| puzzle.act(&setup, state, action).into_iter().next();
            let mut states: BTreeSet<_> = puzzle.states(&setup).collect();
            for state in states.clone() {
                states.extend(actions.iter().filter_map(|action| match step(&state, action)? {
                    Step::Reply(_, next) => Some(next),
                    _ => None,
                }));
            }
            let table = |before: usize, after: usize| -> BTreeSet<Vec<String>> {
                let image = |state: &_, index: usize| puzzle.images(&setup, state).remove(index);
                let entry = |state, action| match step(&image(state, before), action).unwrap() {
                    Step::Reply(reply, next) => format!("{reply} {:?}", image(&next, after)),
                    Step::LastReply(reply) => reply.to_string(),
                    other => matches!(other, Step::Right).to_string(),
                };
                actions.iter().map(|a| states.iter().map(|s| entry(s, a)).collect()).collect()
            };
            for index in 0..puzzle.images(&setup, states.first().unwrap()).len() {
                assert_eq!(table(index, 0), table(0, index), "image {index} on {setup:?}");
            }
        }
    }
    on_each_puzzle!(check);
}

/// Follows a game written as `setup, action, reply, ...`, and says whether it is won for certain.
fn is_won<P: Puzzle>(puzzle: &P, game: &str) -> bool {
    let mut lines = game.split(", ");
    let setup = P::Setup::read(&mut Words::new(lines.next().unwrap())).unwrap();
    let mut belief = Belief::new(puzzle.states(&setup));
    while let Some(line) = lines.next() {
        let action = puzzle.read_action(&setup, &mut Words::new(line)).unwrap();
        let branches = match belief.unwrap().split(puzzle, &setup, &action).unwrap() {
            Split::Branches(branches) => branches,
            Split::Wrong { is_guess: true, .. } => return false,
            _ => panic!("{line} is wrong for every secret"),
        };
        let reply = lines.next().map(|line| puzzle.read_reply(&setup, &mut Words::new(line)));
        let reply = reply.transpose().unwrap();
        belief = branches.into_iter().find(|branch| branch.reply == reply).unwrap().next;
    }
    belief.is_none()
}

#[test]
fn the_official_samples_fit_the_rules() {
    assert!(!is_won(&LiHuaAndChess, "3 4, ? 2 3, 1, ? 2 4, 2, ! 2 2"));
    assert!(is_won(&LiHuaAndChess, "5 3, ? 2 2, 3, ? 5 2, 1, ? 5 3, 2, ! 5 1"));
    assert!(is_won(&FindAMine, "4 4, ? 1 1, 3, ? 1 4, 2, ? 4 1, 2, ? 2 3, 0, ! 2 3"));
    assert!(is_won(&FindAMine, "5 5, ? 5 5, 1, ? 2 2, 2, ? 3 3, 3, ! 1 1"));
    let game = "2 3, SCAN 1 2, 1, DIG 1 2, 1, SCAN 2 2, 3, DIG 1 1, 0, DIG 1 3, 1";
    assert!(is_won(&TreasureHunt, game));
}

#[test]
fn hacks_have_the_lines_of_the_statements() {
    let (board, field) = (Size { rows: 3, columns: 4 }, Size { rows: 3, columns: 4 });
    let king = LiHuaAndChess.read_secret(&board, &mut Words::new("2 1")).unwrap();
    assert_eq!(LiHuaAndChess.test(&board, &king), "3 4 2 1");
    let mines = FindAMine.read_secret(&field, &mut Words::new("3 2 2 3")).unwrap();
    assert_eq!(FindAMine.test(&field, &mines), "3 4\n2 3\n3 2");
    assert!(FindAMine.read_secret(&field, &mut Words::new("2 2 2 2")).is_err());
    assert!(!TreasureHunt.about().has_hacks);
}
