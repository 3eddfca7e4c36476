//! A generated program prints the same through cargo and through its bundle.
//!
//! Each probe is a call of `get` for which up to four methods compete. The program compiles
//! without the winner, so a bundler that drops or misplaces one prints another number.

use std::fmt::Write;

use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::workspace::Workspace;

const MANIFESTS: &str = "//- Cargo.toml
package = { name = 'app', edition = '2021' }
dependencies = { inside.path = 'inside', outside.path = 'outside' }
workspace.exclude = ['outside']
//- inside/Cargo.toml
package = { name = 'inside', edition = '2024' }
//- outside/Cargo.toml
package = { name = 'outside', edition = '2018' }
";

/// What may answer `get`, or be seen to run. `@` stands for a number.
const RIVALS: [&str; 4] = [
    "impl T { pub fn get(&self) -> u32 { @ } }",
    "impl Get for T { fn get(&self) -> u32 { @ + Self::EXTRA } const EXTRA: u32 = 7; }",
    "impl Get for &T {}",
    "impl Drop for T { fn drop(&mut self) { println!(\"dropped {}\", @) } }",
];

/// Ways to write an item. `#` stands for it.
const SPELLINGS: [&str; 8] = [
    "#",
    "const _: () = { # };",
    "mod nested@ { use super::*; # }",
    "same! { # }",
    "tokens! { # }",
    "macro_rules! made { ($t:ty) => { # impl $t { pub fn spare@() {} } }; } made!(T);",
    "§[cfg(not(test))] #",
    "§[cfg(any(test, feature = \"off\"))] #",
];

const CALLS: [&str; 4] = ["T.get()", "(&&T).get()", "Box::new(T).get()", "{ let t = T; t.get() }"];

const PRELUDE: &str = "
macro_rules! same { ($($item:item)*) => { $($item)* }; }
macro_rules! tokens { ($($token:tt)*) => { $($token)* }; }
";

const BASE: &str = "
pub trait Get { const EXTRA: u32 = 1; fn get(&self) -> u32 { Self::EXTRA } }
pub struct T;
pub struct Inner;
impl Inner { pub fn get(&self) -> u32 { 0 } }
impl std::ops::Deref for T { type Target = Inner; fn deref(&self) -> &Inner { &Inner } }
";

#[derive(Clone, Debug)]
struct Probe {
    /// The binary, a member of the workspace, or a crate from outside it.
    home: usize,
    /// For each of the rivals that exists, its spelling.
    rivals: [Option<usize>; 4],
    call: usize,
}

impl Arbitrary for Probe {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut below = |bound: usize| usize::from(u8::arbitrary(g)) % bound;
        let rivals =
            [(); 4].map(|()| Some(below(2 * SPELLINGS.len())).filter(|&it| it < SPELLINGS.len()));
        Self { rivals, home: below(3), call: below(CALLS.len()) }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let fewer = (0..4).filter(|&it| self.rivals[it].is_some()).map(|index| {
            let mut probe = self.clone();
            probe.rivals[index] = None;
            probe
        });
        Box::new(fewer.collect::<Vec<_>>().into_iter())
    }
}

fn fixture(probes: &[Probe]) -> String {
    let mut crates = [(); 3].map(|()| PRELUDE.to_owned());
    let mut main = "println!(\"start\");\n".to_owned();
    for (number, probe) in probes.iter().enumerate() {
        let rivals = probe.rivals.iter().enumerate().filter_map(|(index, spelling)| {
            let item = SPELLINGS[(*spelling)?].replace('#', RIVALS[index]).replace('§', "#");
            Some(item.replace('@', &(100 * (index + 1)).to_string()) + "\n")
        });
        let rivals: String = rivals.collect();
        writeln!(crates[probe.home], "pub mod probe{number} {{ {BASE}{rivals} }}").unwrap();
        let (home, call) = (["crate", "inside", "outside"][probe.home], CALLS[probe.call]);
        writeln!(main, "{{ use {home}::probe{number}::*; println!(\"{{}}\", {call}); }}").unwrap();
    }
    let [binary, inside, outside] = crates;
    format!(
        "{MANIFESTS}//- src/main.rs\n{binary}fn main() {{\n{main}}}\n\
         //- inside/src/lib.rs\n{inside}//- outside/src/lib.rs\n{outside}"
    )
}

#[test]
fn a_generated_program_prints_the_same_through_cargo_and_through_its_bundle() {
    fn property(probes: Vec<Probe>) {
        Workspace::new(&fixture(&probes)).bundle_and_compare("app");
    }
    let runner = QuickCheck::new().rng(Gen::from_size_and_seed(30, 14));
    runner.tests(4).min_tests_passed(4).quickcheck(property as fn(Vec<Probe>));
}
