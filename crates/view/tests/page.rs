//! What a page is given to show. `.ci/browser` checks how it shows it.

use fogboard_interactor::Run;
use fogboard_interactor::chinese::Strictness;
use fogboard_protocol::{Speaker, Transcript};
use fogboard_view::html::{self, Verdict};
use serde_json::{Value, json};

const WON: &str = "<1|>7 5|<Left|>7 6|<Right|>7 7|<Done";

fn transcript(lines: &str) -> Transcript {
    lines.replace('|', "\n").parse().unwrap()
}

fn page(lines: &str, verdict: Verdict) -> String {
    let transcript = transcript(lines);
    let run = Run::replay(&transcript, Strictness::Strict).unwrap();
    html::page(&run, Some(&verdict.transcript(&transcript)))
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_rejection_is_the_fault_of_a_run_that_was_won() {
    let verdict = Verdict::new("refuted", "idle: it slept");
    assert_eq!(data(&page(WON, verdict.clone()))["fault"], Value::Null);
    let page = page(WON, verdict.rejected("idle"));
    assert_eq!(data(&page)["fault"], json!({ "label": "idle", "text": "it slept", "line": null }));
    assert!(page.contains(r#"id="verdict" class="lost""#));
}

#[test]
fn the_refused_line_is_the_first_that_the_record_lacks() {
    let survives = format!("<1|{}>4 4", ">1 1|<Right|>1 2|<Left|".repeat(66));
    let cases = [
        ("<1|>1 1|<Down|>2 3|<Left|>4 4", json!("2 3")),
        ("<1|>\"(1, 1)\"", json!("(1, 1)")),
        ("<1|>\"1 1\"", json!("\"1 1\"")),
        ("<1|<9 0|>1|>? 3 6|<6|>? 0 0|>! S", json!("? 0 0")),
        ("<1|<9 0|>2|>? 3 6", Value::Null),
        (&survives, Value::Null),
    ];
    for (lines, refused) in cases {
        assert_eq!(data(&page(lines, Verdict::new("", "")))["fault"]["line"], refused, "{lines}");
    }
}

#[test]
fn only_whole_quotes_become_code() {
    let cases = [
        ("`m`, not `<b>`.", "<code>m</code>, not <code>&lt;b&gt;</code>."),
        ("printed `a`b` (`1`)", "printed <code>a`b</code> (<code>1</code>)"),
        ("printed ```", "printed <code>`</code>"),
        ("it`s `open", "it`s `open"),
    ];
    for (message, shown) in cases {
        let page = page(WON, Verdict::new("accepted", message));
        assert!(page.contains(&format!(r#"id="message">{shown}</span>"#)), "{message}");
    }
}

#[test]
fn a_long_trace_keeps_its_ends() {
    let lines = (0..10_500).map(|line| (line / 2000, format!("\t{line}")));
    let data = data(&page(WON, Verdict::new("accepted", "").trace(lines)));
    let trace = data["trace"].as_array().unwrap();
    assert_eq!(trace.len(), 10_001);
    let gap = [json!([2, "    4999"]), json!([2, "[500 left out]"]), json!([2, "    5500"])];
    assert_eq!(trace[4999..5002], gap);
}

#[test]
fn an_outside_dialogue_numbers_its_lines_across_every_cut() {
    let mut long = Transcript::new();
    (1..=5000).for_each(|line| long.push(Speaker::Judge, &format!("[{line}]")));
    let verdict = Verdict::new("accepted", "").left_out(10, 1_000_000);
    let page = html::dialogue(&long, &verdict, "big.in", &"7\n".repeat(1_000_000));
    assert!(page.len() < 100_000);
    let record = &data(&page)["record"];
    assert_eq!(record["length"], 1_005_000);
    for (index, number, text) in [(9, 10, 10), (10, 1_000_011, 11), (1000, 1_004_001, 4001)] {
        assert_eq!(record["lines"][index], json!([number, true, format!("[{text}]")]));
    }
    assert!(record["input"].as_str().unwrap().contains("7\n[998000 left out]\n7"));
}

#[test]
fn an_outside_dialogue_holds_markup_only_as_text() {
    let markup = "</script></template><b>";
    let verdict = Verdict::new(markup, markup).rejected(markup).stderr(markup).trace([(0, markup)]);
    let page =
        html::dialogue(&transcript(&format!("<{markup}|>{markup}")), &verdict, markup, markup);
    assert!(!page.contains("<b>"));
    assert_eq!(data(&page)["record"]["input"], markup);
}
