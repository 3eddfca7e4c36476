//! Sets, a segment tree and a convolution.

use ac_library::{convolution, Dsu, Max, ModInt998244353 as Mint, Segtree};
use proconio::input;

fn main() {
    input! { values: [i64; 2] }
    let mut sets = Dsu::new(3);
    sets.merge(0, 1);
    let residues: Vec<_> = values.iter().map(|&it| Mint::new(it) / 7).collect();
    let tree = Segtree::<Max<i64>>::from(values);
    println!("{} {} {:?}", sets.same(0, 1), tree.prod(..), convolution(&residues, &residues));
}
