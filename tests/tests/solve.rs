//! `fogboard solve` and `fogboard check`.

use std::fs::{self, File};

use fogboard_tests::{Finished, fogboard};
use serde_json::{Value, json};

fn solve(args: &str, more: &[&str]) -> Finished {
    fogboard(["solve"].into_iter().chain(args.split(' ')).chain(more.iter().copied()))
}

fn solved(args: &str, more: &[&str]) -> Value {
    let run = solve(args, &[more, &["--json"]].concat());
    assert_eq!(run.code, Some(0), "{run:#?}");
    run.json()
}

#[test]
fn the_contest_board_is_solved_and_its_certificate_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("8x8.certificate");
    let path = path.to_str().unwrap();
    let answer = solved("assiut-chess", &["--certificate", path]);
    assert_eq!((&answer["worst_case"], &answer["placement"]), (&json!(8), &json!([4, 4])));
    let checked = fogboard(["check", "--json", path]);
    assert_eq!((checked.code, &checked.json()["worst_case"]), (Some(0), &json!(8)));

    fs::write(path, fs::read_to_string(path).unwrap().replace("8x8 8", "8x8 7")).unwrap();
    let checked = fogboard(["check", path]);
    assert_eq!(checked.code, Some(1));
    assert!(checked.stdout.starts_with("rejected: line "), "{checked:#?}");

    File::create(path).unwrap().set_len((4 << 30) + 1).unwrap();
    let checked = fogboard(["check", path]);
    assert_eq!(checked.code, Some(2));
    assert!(checked.stderr.contains("at most 4 GiB"), "{checked:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_the_certificate_but_not_the_value() {
    let run = solve("assiut-chess --json --certificate /dev/full", &[]);
    assert!(run.code == Some(2) && run.stderr.contains("cannot write /dev/full"), "{run:#?}");
    assert!(run.json()["worst_case"] == 8 && run.json()["certificate"].is_null());
}

#[test]
fn strategies_get_their_worst_case_or_their_cycle() {
    for (name, moves) in [("optimal", 8), ("greedy", 23), ("sweep", 22)] {
        assert_eq!(solved("assiut-chess --strategy", &[name])["worst_case"], moves);
    }
    let looping = solved("assiut-chess --strategy fewest-survivors", &[]);
    assert_eq!((&looping["worst_case"], &looping["upper_bound"]), (&Value::Null, &Value::Null));
    assert_eq!(looping["result"], "loops");
    assert!(!looping["cycle"].as_array().unwrap().is_empty());
    assert_eq!(solved("assiut-chess --board 1x1 --strategy sweep", &[])["worst_case"], 0);
}

#[test]
fn a_search_that_is_cut_short_gives_bounds_and_keeps_an_earlier_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "earlier").unwrap();
    let certificate = ["--certificate", path.to_str().unwrap()];
    for (limit, cause) in [("--budget 200ms", "budget"), ("--memory-limit 1MB", "memory-limit")] {
        for more in [&certificate, &["--strategy", "sweep"]] {
            let answer = solved(&format!("assiut-chess --board 14x14 {limit}"), more);
            assert_eq!((&answer["worst_case"], &answer["stopped"]), (&Value::Null, &json!(cause)));
            assert!(answer["lower_bound"].is_u64() && answer["certificate"].is_null());
        }
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn chinese_chess_gets_its_tree_its_probes_or_two_confused_pieces() {
    assert_eq!(solved("chinese-chess", &[])["worst_case"], 3);
    let probes = solved("chinese-chess --strategy fixed-probes", &[]);
    assert_eq!(probes["queries"].as_array().unwrap().len(), 4);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cells");
    fs::write(&path, "(9, 0)").unwrap();
    let candidates = ["--candidates", path.to_str().unwrap()];
    let tree = solve("chinese-chess", &candidates).stdout;
    assert!(tree.starts_with("The minimum is m = 1."), "{tree}");
    assert!("JSCMXB".chars().all(|letter| tree.contains(&format!(": ! {letter}"))), "{tree}");
    let confused = solved("chinese-chess --strategy five-probes", &candidates);
    assert!(confused["worst_case"].is_null() && confused["result"] == "ambiguous");
    assert_ne!(confused["ambiguous"][0]["piece"], confused["ambiguous"][1]["piece"]);
}

#[test]
fn bad_usage_is_named_before_any_search() {
    for (args, expected) in [
        ("assiut-chess --board 17x3", "1 to 16"),
        ("assiut-chess --board 8", "ROWSxCOLUMNS"),
        ("assiut-chess --threads 0", "--threads"),
        ("assiut-chess --strategy five-probes", "has no strategy"),
        ("assiut-chess --strategy sweep --certificate x", "best play"),
        ("assiut-chess --board 16x16 --certificate no/such/folder", "cannot write"),
        ("chinese-chess --board 8x8", "--board is for assiut-chess"),
    ] {
        let run = solve(args, &[]);
        assert!(run.code == Some(2) && run.stderr.contains(expected), "{args}: {run:#?}");
    }
}
