//! Three procedural macros.

use memoise::memoise;
use proconio::{derive_readable, fastout, input, marker::Usize1};

#[derive_readable]
#[derive(Debug)]
struct Edge(Usize1, Usize1);

#[memoise(n <= 90)]
fn fibonacci(n: usize) -> u64 {
    if n < 2 { n as u64 } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

#[fastout]
fn main() {
    input! { edge: Edge }
    println!("{edge:?} {}", fibonacci(20 * edge.0 + edge.1));
}
