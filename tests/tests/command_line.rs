//! What holds for every subcommand.

use std::io;
use std::process::Stdio;

use fogboard_tests::{Finished, Folder, assert_has, built_in, fogboard};

#[test]
fn every_help_has_an_example() {
    let help = fogboard(["--help"]).stdout;
    assert_has(&help, "Example");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"hunt"), "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        for flag in ["--help", "-h"] {
            let help = fogboard([name, flag]).stdout;
            let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{help}"));
            assert_has(examples, &format!("fogboard {name}"));
        }
    }
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let folder = Folder::default();
    folder.write("game", "<1\n>7 5\n").write("cell", "9 0");
    let optimal = built_in("chinese-chess", "optimal");
    for (args, solution, code) in [
        ("--help", &[][..], 0),
        ("judge --help", &[], 0),
        ("judge chinese-chess", &optimal, 0),
        ("hunt chinese-chess --candidates cell --json", &optimal, 0),
        ("replay game", &[], 1),
        ("replay missing", &[], 2),
        ("run assiut-chess", &[], 2),
        ("interactor chinese-chess --format testlib cell output", &[], 1),
        ("play chinese-chess", &[], 0),
        ("nonsense", &[], 2),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = folder.command(args, solution);
        command.stdin(Stdio::null()).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(code), "{args}");
    }
}

#[test]
fn run_offers_every_strategy_for_its_own_problem() {
    let folder = Folder::default();
    for (problem, options, strategies) in [
        ("assiut-chess", "--games 1 --piece 1,1", &["greedy", "sweep", "fewest-survivors"][..]),
        ("chinese-chess", "--relaxed --piece C,4,4", &["optimal", "fixed-probes", "five-probes"]),
    ] {
        for strategy in strategies {
            let judged =
                folder.run(&format!("judge {problem} {options}"), &built_in(problem, strategy));
            assert_eq!(judged.code, Some(0), "{judged:#?}");
        }
    }
    let played = Finished::of(&mut folder.command("run assiut-chess", &[]), "1\r\nDone\r\n");
    assert_eq!((played.code, played.stdout.as_str()), (Some(0), "4 4\n"));
    let refused = folder.run("run chinese-chess --strategy sweep", &[]);
    assert_eq!(refused.code, Some(2));
    assert_has(&refused.stderr, "it has optimal, fixed-probes and five-probes");
}
