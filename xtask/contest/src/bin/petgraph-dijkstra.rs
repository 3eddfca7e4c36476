//! A shortest path.

use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};

fn main() {
    let graph = UnGraph::<(), u64>::from_edges([(0, 1, 4), (1, 2, 1), (0, 2, 7)]);
    let distances = dijkstra(&graph, NodeIndex::new(0), None, |edge| *edge.weight());
    println!("{}", distances[&NodeIndex::new(2)]);
}
