//! A puzzle that is not built in: `examples/bulls-and-cows`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use fogboard_tests::{Finished, Folder, assert_has, binary};

const ENTROPY: &str = env!("CARGO_BIN_EXE_entropy");

static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| binary("bulls-and-cows"));

fn example(folder: &Folder, args: &str, solution: &[&str]) -> Finished {
    let mut command = Command::new(&*EXAMPLE);
    command.current_dir(folder.path()).args(args.split(' '));
    Finished::of(command.args(solution.first().map(|_| "--")).args(solution), "")
}

#[test]
fn the_official_sample_replays() {
    let sample = ">8000\n<0 1\n>0179\n<2 0\n>3159\n<1 1\n>3210\n<0 4\n>0112\n<2 1\n>0123\n<4 0\n";
    let folder = Folder::default();
    let replayed =
        example(folder.write("game", sample), "replay game --problem bulls-and-cows", &[]);
    assert_eq!(replayed.code, Some(0), "{replayed:#?}");
    assert_has(&replayed.stdout, "won the game in 6 guesses");
    assert_has(&example(&folder, "--help", &[]).stdout, "bulls-and-cows");
}

#[test]
fn a_hunt_refutes_the_entropy_strategy_with_a_secret_that_beats_it() {
    let losses = Finished::of(Command::new(ENTROPY).arg("--losses"), "").stdout;
    assert_eq!(losses.lines().count(), 5);

    // The hunt ends at the first loss, so a long budget only spares a loaded machine.
    let folder = Folder::default();
    let hunt = example(&folder, "hunt bulls-and-cows --budget 10m --save lost --json", &[ENTROPY]);
    assert_eq!(hunt.code, Some(1), "{hunt:#?}");
    let json = hunt.json();
    let hack = json["hack"].as_str().unwrap().trim();
    assert!(losses.lines().any(|secret| secret == hack), "{json}");
    for args in ["replay lost", &format!("judge bulls-and-cows --secret {hack}")] {
        let again = example(&folder, args, &[ENTROPY]);
        assert_eq!(again.code, Some(1), "{again:#?}");
        assert_has(&again.stdout, "the limit of 7 guesses");
    }
}

#[test]
fn run_searches_for_its_moves_where_the_puzzle_has_no_strategy() {
    let run = [EXAMPLE.to_str().unwrap(), "run", "bulls-and-cows"];
    let judged = example(&Folder::default(), "judge bulls-and-cows --time-limit 60s", &run);
    assert_eq!(judged.code, Some(0), "{judged:#?}");
    let lied_to = Finished::of(Command::new(run[0]).args(&run[1..]), "3 1\n");
    assert_eq!(lied_to.code, Some(2));
    assert_has(&lied_to.stderr, "input line 1: expected a reply that some secret gives");
}

#[test]
#[cfg(unix)]
fn run_plays_the_same_guesses_however_slow_the_machine() {
    // The third guess is the first that is searched for. The pause outlasts the time limit.
    let script = r#"mkfifo guesses; printf '0 1\n0 2\n' | "$0" run bulls-and-cows >guesses &
        { read first; read second; sleep 0.05; kill -STOP $!; sleep $1; kill -CONT $!; cat; } <guesses"#;
    let [quick, slow] = ["0", "2.5"].map(|pause| {
        let (folder, mut shell) = (Folder::default(), Command::new("sh"));
        shell.current_dir(folder.path()).args(["-c", script]).arg(&*EXAMPLE).arg(pause);
        Finished::of(&mut shell, "").stdout
    });
    assert_eq!((quick.lines().count(), quick), (1, slow));
}
