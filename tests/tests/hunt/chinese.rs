//! Wrong solutions to Chinese Chess.

use fogboard_tests::{Folder, built_in};

use crate::{SPECIMEN, hunt, refute};

#[track_caller]
fn refute_chinese(mode: &str, message: &str) -> String {
    refute("chinese-chess", &[SPECIMEN, &format!("chinese:{mode}")], message)
}

#[test]
fn five_probes_are_refuted_on_one_or_two_cells() {
    let probes = built_in("chinese-chess", "five-probes");
    let transcript = refute("chinese-chess --relaxed", &probes, "is a guess");
    assert!(transcript.starts_with("<1\n") || transcript.starts_with("<2\n"), "{transcript}");
    refute("chinese-chess", &probes, "announced m = 5");
}

#[test]
fn rare_candidate_sets_are_sought_out() {
    let transcript = refute_chinese("one-query-only-for-one-cell", "m = 2, but the minimum is 1");
    assert!(transcript.starts_with("<2\n"), "{transcript}");
    refute_chinese("three-queries-only-for-many-cells", "m = 2, but the minimum is 3");
    refute_chinese("needs-sorted-cells", "m = 0");
    refute_chinese("crosses-the-river-late", "runtime-error");
    refute_chinese("misplaces-the-river", "B (pawn) fits them");
}

#[test]
fn a_misread_rule_shows_in_the_first_fifty_games() {
    let rules = ["late-river", "rows-for-columns", "long-bishop", "short-bishop", "lame-knight"];
    let cases = rules.iter().flat_map(|&rule| [(rule, "upward"), (rule, "downward")]);
    // No set is known on which an early river misleads a solution that asks from the top down.
    for (rule, order) in cases.chain([("early-river", "upward")]) {
        let solution = [SPECIMEN, &format!("misreads:{rule}"), order];
        let json = hunt(&Folder::default(), "chinese-chess --time-limit 20s", &solution, "refuted");
        assert!(json["games"].as_u64().unwrap() <= 50, "{rule}, {order}: {json}");
    }
}
