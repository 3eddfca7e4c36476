//! Chinese Chess: a solution that would be optimal if it had not misread one rule. It shares no
//! code with Fogboard, and asks the first query that will do, from the bottom row up or from the top down.

use std::collections::{BTreeMap, VecDeque};

use crate::read;

const LETTERS: [char; 6] = ['J', 'S', 'C', 'M', 'X', 'B'];

/// A type's index, and its distance to each cell.
type State = (usize, [i8; 90]);

fn moves(rule: &str, letter: char, from: usize, to: usize) -> bool {
    let (row, up, right) =
        (from as i32 / 9, to as i32 / 9 - from as i32 / 9, to as i32 % 9 - from as i32 % 9);
    let (tall, wide) = (up.abs(), right.abs());
    match (letter, rule) {
        ('B', "late-river") => (up, wide) == (1, 0) || (row > 5 && (up, wide) == (0, 1)),
        ('B', "early-river") => (up, wide) == (1, 0) || (row > 3 && (up, wide) == (0, 1)),
        ('B', "rows-for-columns") => {
            (tall, right) == (0, 1) || (from % 9 > 4 && (tall, right) == (1, 0))
        }
        ('X', "long-bishop") => tall == wide,
        ('X', "short-bishop") => (tall, wide) == (1, 1),
        ('M', "lame-knight") => tall * wide == 2 && (up, right) != (1, -2),
        ('J', _) => tall + wide == 1,
        ('S', _) => (tall, wide) == (1, 1),
        ('C', _) => tall * wide == 0,
        ('M', _) => tall * wide == 2,
        ('X', _) => (tall, wide) == (2, 2),
        _ => (up, wide) == (1, 0) || (row > 4 && (up, wide) == (0, 1)),
    }
}

fn distances(steps: &[Vec<usize>], start: usize) -> [i8; 90] {
    let (mut distances, mut queue) = ([-1; 90], VecDeque::from([start]));
    distances[start] = 0;
    while let Some(from) = queue.pop_front() {
        for &to in &steps[from] {
            if distances[to] < 0 {
                distances[to] = distances[from] + 1;
                queue.push_back(to);
            }
        }
    }
    distances
}

/// A query after which `left` more will do.
fn query(order: &[usize], states: &[&State], left: usize) -> Option<usize> {
    order.iter().copied().find(|&cell| {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        states.iter().for_each(|&state| groups.entry(state.1[cell]).or_default().push(state));
        let is_settled = |group: &[&State]| group.iter().all(|state| state.0 == group[0].0);
        groups
            .values()
            .all(|group| is_settled(group) || (left > 0 && query(order, group, left - 1).is_some()))
    })
}

pub fn run(rule: &str, is_downward: bool) {
    let order: Vec<_> = (0..90).map(|cell| if is_downward { 89 - cell } else { cell }).collect();
    let cell = |line: String| {
        line.split(' ').fold(0, |cell, word| 9 * cell + word.parse::<usize>().unwrap())
    };
    let cells: Vec<_> = (0..read().parse().unwrap()).map(|_| cell(read())).collect();
    let steps = LETTERS.map(|letter| {
        let from = |from| (0..90).filter(|&to| moves(rule, letter, from, to)).collect();
        (0..90).map(from).collect::<Vec<_>>()
    });
    let steps = &steps;
    let of_cell = |&cell: &usize| (0..6).map(move |piece| (piece, distances(&steps[piece], cell)));
    let all: Vec<State> = cells.iter().flat_map(of_cell).collect();
    let mut states: Vec<_> = all.iter().collect();
    let queries = (1..=3).find(|queries| query(&order, &states, queries - 1).is_some()).unwrap();
    println!("{queries}");
    for left in (0..queries).rev() {
        let cell = query(&order, &states, left).unwrap();
        println!("? {} {}", cell / 9, cell % 9);
        let reply: i8 = read().parse().unwrap();
        states.retain(|state| state.1[cell] == reply);
    }
    println!("! {}", LETTERS[states[0].0]);
}
