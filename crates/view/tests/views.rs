//! Every view, of the samples and of random dialogues that may stop or go wrong anywhere.

use fogboard_geometry::Square;
use fogboard_interactor::{Interactor, Run, assiut, chinese};
use fogboard_movement::assiut::RULES;
use fogboard_movement::chinese::{BOARD, Piece};
use fogboard_protocol::assiut::{Cell, Reply};
use fogboard_protocol::chinese::{Candidates, Message};
use fogboard_view::html::{self, Verdict};
use fogboard_view::{svg, text};
use itertools::Itertools;
use quickcheck::{Gen, QuickCheck, Testable};
use serde_json::{Value, json};

/// The official samples.
const ASSIUT: &str = "<1\n>7 5\n<Left\n>7 6\n<Right\n>7 7\n<Done\n";
const CHINESE: &str = "<1\n<9 0\n>1\n>? 3 6\n<6\n>! S\n";

fn replay(transcript: &str) -> Run {
    Run::replay(&transcript.parse().unwrap(), chinese::Strictness::Relaxed).unwrap()
}

fn check(property: impl Testable) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(140, 6));
    check.tests(60).min_tests_passed(60).quickcheck(property);
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_assiut_sample_as_text() {
    let run = replay(ASSIUT);
    let dialogue = "\
Assiut Chess, 1 game

Game 1: won in 2 moves
   move  queen  reply       possible kings
  place  7 5    Left        34
      1  7 6    Right       34
      2  7 7    Done         1
";
    let position = "    1 2 3 4 5 6 7 8
  1 + . . . . . + .    Q  the queen, on 7 7
  2 . + . . . . + .    +  her lines
  3 . . + . . . + .    K  a possible king, on 8 8
  4 . . . + . . + .
  5 . . . . + . + .
  6 . . . . . + + +
  7 + + + + + + Q +
  8 . . . . . + + K
A king who fits every reply, from his start: 8 8, 8 7, 8 8
";
    assert_eq!((text::run(&run), text::position(&run)), (dialogue.into(), position.into()));
}

#[test]
fn the_chinese_sample_as_text() {
    let run = replay(CHINESE);
    assert!(text::run(&run).ends_with("      1  3 6        6  S\nAnswer: S (mandarin)\n"));
    let position = text::position(&run);
    let lines: Vec<_> = position.lines().collect();
    assert_eq!(lines[1], "  9 S  .  .  .  .  .  .  .  .");
    assert!(lines[5].starts_with("  5 ") && lines[6].contains("river"));
    assert_eq!(lines[8], "  3 .  .  .  .  .  .  ?  .  .");
    assert!(position.ends_with("3 6 in 6 moves: 9 0, 8 1, 7 2, 6 3, 5 4, 4 5, 3 6\n"));
}

#[test]
fn a_run_may_end_without_a_placement_or_with_one_on_the_king() {
    assert!(text::position(&replay("<3")).starts_with("The queen was never placed"));
    let run = replay("<3\n>4 4\n<Done\n>9 9");
    let position = text::position(&run);
    assert!(position.starts_with("Game 2 has no placement. Game 1 ended like this:\n"));
    assert!(position.ends_with("The king was on 4 4, where the queen was placed.\n"));
    assert!(text::run(&run).ends_with("\nGame 2: no placement\n"));
}

#[test]
fn a_path_of_131_steps_is_whole_and_wrapped() {
    let shuffle = ">1 1\n<Right\n>1 2\n<Left\n".repeat(66);
    let position = text::position(&replay(&format!("<1\n{shuffle}")));
    assert_eq!(position.split_once("start:").unwrap().1.split(',').count(), 132);
    assert!(position.lines().all(|line| line.len() <= 80));
}

#[test]
fn the_page_knows_best_play() {
    let record = &data(&html::page(&replay("<1\n>1 1\n<Down\n>2 3"), None))["record"];
    assert_eq!((&record["placement"], &record["optimum"]), (&json!(27), &json!(8)));
    // Every placement off the centre needs 9.
    assert_eq!(record["games"][0]["turns"][0][1], 9);
    assert_eq!(record["refused"], 10);

    let record = &data(&html::page(&replay(CHINESE), None))["record"];
    assert_eq!(record["beliefs"][0]["needed"], 1);
    let known = json!({ "cells": ["0", "1", "0", "0", "0", "0"], "needed": 0, "best": null });
    assert_eq!(record["beliefs"][1], known);
}

#[test]
fn the_page_holds_markup_only_as_text() {
    let run = replay("<1\n<9 0\n></script><b>{data}");
    let page = html::page(&run, Some(&Verdict::new("</title><b>", "<!--<b>&lt;\n\x1b\u{202e}")));
    assert!(!page.contains("<b>") && !page.contains("<!--"));
    assert!(page.contains("&lt;!--&lt;b&gt;&amp;lt;\n\\u{1b}\\u{202e}"));
    assert!(data(&page)["fault"]["text"].as_str().unwrap().contains("`</script><b>{data}`"));
}

#[test]
fn the_picture_has_a_board_for_each_turn() {
    let Run::Assiut(referee) = replay(ASSIUT) else { panic!("another problem") };
    let picture = svg::assiut(&referee.games()[0]);
    let boards = picture.split(r##"<use href="#board"/>"##).skip(1);
    let kings: Vec<_> = boards.map(|board| board.matches(r#"class="king""#).count()).collect();
    // The legend follows the last board.
    assert_eq!(kings, [34, 34, 1 + 1]);
}

/// The cells of a printed path, such as `8 8, 8 7`.
fn cells(path: &str) -> impl Iterator<Item = &str> {
    path.split(',').map(str::trim)
}

#[test]
fn the_printed_king_gives_every_reply() {
    fn property(seed: u64, placement: u8, choices: Vec<u8>) -> bool {
        let referee = assiut::Referee::new(1).unwrap();
        let mut judge = Interactor::assiut(referee, assiut::Random::new(seed));
        let mut queen = RULES.board().square_at(usize::from(placement % 64)).unwrap();
        for choice in choices.into_iter().chain([0]) {
            let _ = judge.hear(&Cell(queen).to_string());
            queen = RULES.queen_moves(queen).iter().nth(usize::from(choice % 21)).unwrap();
        }
        let Run::Assiut(referee) = judge.run() else { return false };
        let (position, turns) = (text::position(judge.run()), referee.games()[0].turns());
        let Some((_, path)) = position.split_once("start:") else {
            return turns[0].reply == Some(Reply::Done);
        };
        let path: Vec<Square> = cells(path).map(|cell| cell.parse::<Cell>().unwrap().0).collect();
        turns.iter().enumerate().all(|(index, turn)| match turn.reply.unwrap() {
            Reply::Step(direction) => {
                RULES.board().step(path[index], direction) == Some(path[index + 1])
                    && !RULES.lines(turn.belief.queen()).contains(path[index + 1])
            }
            Reply::Done => RULES.trapped(turn.belief.queen()).contains(path[index]),
        })
    }
    check(property as fn(u64, u8, Vec<u8>) -> bool);
}

#[test]
fn the_shown_piece_walks_to_every_query_in_as_many_moves_as_the_reply() {
    fn property(seed: u64, candidates: Vec<u8>, queries: Vec<u8>) -> bool {
        let square = |index: u8| BOARD.square_at(usize::from(index) % BOARD.area()).unwrap();
        let candidates = Candidates::new(candidates.into_iter().map(square).unique());
        let candidates = candidates.unwrap_or_else(Candidates::full);
        let referee = chinese::Referee::new(candidates, chinese::Strictness::Relaxed);
        let mut judge = Interactor::chinese(referee, chinese::Random::new(seed));
        judge.hear(&queries.len().to_string()).unwrap();
        for &query in &queries {
            judge.hear(&Message::Query(square(query)).to_string()).unwrap();
        }
        let record = &data(&html::page(judge.run(), None))["record"];
        let index = |value: &Value| value.as_u64().unwrap() as u8;
        let piece = Piece::ALL[usize::from(index(&record["witness"]["type"]))];
        let start = square(index(&record["witness"]["cell"]));
        let fits = |(turn, query): (&Value, u8)| {
            let path = turn["path"].as_array().unwrap();
            let path: Vec<_> = path.iter().map(index).map(square).collect();
            turn["reply"].as_str().unwrap().parse() == Ok(path.len() as isize - 1)
                && (path.is_empty() || (path[0], path[path.len() - 1]) == (start, square(query)))
                && path.windows(2).all(|pair| piece.moves(pair[0]).contains(pair[1]))
        };
        record["turns"].as_array().unwrap().iter().zip_eq(queries).all(fits)
            && text::position(judge.run()).lines().all(|line| line.len() <= 80)
    }
    check(property as fn(u64, Vec<u8>, Vec<u8>) -> bool);
}
