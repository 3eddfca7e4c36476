//! Counts words in the order of their first appearance.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = indexmap::IndexMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_insert(0) += 1;
    }
    for (word, count) in &counts {
        println!("{word} {count}");
    }
}
