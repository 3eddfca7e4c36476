//! A factorial.

fn main() {
    let mut product = num_bigint::BigUint::from(1u32);
    for factor in 1..=500u32 {
        product *= factor;
    }
    println!("{product}");
}
