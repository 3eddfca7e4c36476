//! A template that imports much and uses little.
#![allow(unused_imports)]

use itertools::Itertools;
use memoise::memoise;
use proconio::{fastout, input, marker::*};
use rand::prelude::*;
use superslice::*;

fn main() {
    input! { a: u64, b: u64 }
    println!("{}", a * b);
}
