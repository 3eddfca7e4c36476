//! The time that the adversary takes changes no verdict.
#![cfg(target_os = "linux")]

use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use fogboard_interactor::Interactor;
use fogboard_interactor::assiut::{Adversary, Game, Referee};
use fogboard_protocol::assiut::Reply;
use fogboard_runner::{Limits, Solution, Verdict, judge};

/// Thinks for longer than any limit, then ends the game.
struct Slow;

impl Adversary for Slow {
    fn reply(&mut self, _: &Game) -> Reply {
        thread::sleep(Duration::from_millis(1500));
        Reply::Done
    }
}

fn verdict(script: &str) -> Verdict {
    let mut limits = Limits::ASSIUT;
    (limits.time, limits.idle) = (Duration::from_millis(300), Duration::from_secs(1));
    let interactor = Interactor::assiut(Referee::new(1).unwrap(), Slow);
    let solution = Solution::new("sh", ["-c", script], limits);
    judge(&solution, interactor, &AtomicBool::new(false)).unwrap().verdict
}

#[test]
fn waiting_for_a_reply_costs_nothing() {
    assert_eq!(verdict("read games; echo 4 4; read reply"), Verdict::Accepted);
}

#[test]
fn a_fault_comes_before_the_time_that_was_used_after_it() {
    let script = "read games; echo 4 4; sleep 0.1; echo more; while :; do :; done";
    assert_eq!(verdict(script), Verdict::WrongAnswer);
}
