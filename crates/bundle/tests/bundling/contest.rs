//! What a contestant's package has: flags, several binaries, and crates that the judge provides.

use fogboard_bundle::{Bundle, Edition, Error};

use crate::workspace::{Workspace, assert_has, assert_lacks, output};

const FIXTURE: &str = include_str!("fixtures/contest.txt");

#[test]
fn every_binary_is_bundled_as_it_would_be_alone() {
    let workspace = Workspace::new(FIXTURE);
    let mut bundles = Bundle::each(&workspace.options("round")).unwrap();
    let failure = bundles.remove("unfinished").unwrap().unwrap_err();
    assert_has(&failure.to_string(), &["unfinished.rs:1:13"]);

    let expected =
        [("a", "32 false 7\n"), ("b", "[0, 0] 1 0\n6 11\n"), ("c", "not the standard macro\n")];
    for (name, printed) in expected {
        let bundle = bundles.remove(name).unwrap().unwrap();
        let alone = Bundle::new(&workspace.options("round").bin(name)).unwrap();
        assert_eq!(bundle.source(), alone.source());
        assert_eq!(output(bundle.source(), Edition::Rust2021, &[]), printed);
        assert_has(bundle.source(), &[&format!("binary `{name}`"), "SPDX-License-Identifier"]);
        assert_lacks(&bundle.source().to_lowercase(), &["spare", "idle", "i128", "global"]);
        if name == "b" {
            assert_has(bundle.source(), &["Thanks to The Editorial", "Adapted from the standard"]);
        }
    }
}

#[test]
fn rustflags_count_and_a_change_of_them_or_of_a_library_is_seen() {
    let workspace = Workspace::new(FIXTURE);
    let options = workspace.options("round").bin("a");
    let printed = || output(Bundle::new(&options).unwrap().source(), Edition::Rust2021, &[]);
    let flags = "[target.'cfg(all())']\nrustflags = ['--cfg', 'wide']";
    workspace.write(".cargo/config.toml", flags);
    assert_eq!(printed(), "64 true 7\n");
    assert_has(&Bundle::new(&options).unwrap().notes()[0], &["`--cfg wide`"]);

    workspace.write(".cargo/config.toml", "");
    workspace.write("helper/src/lib.rs", &workspace.read("helper/src/lib.rs").replace('7', "8"));
    assert_eq!(printed(), "32 false 8\n");
}

#[test]
fn a_crate_can_be_left_to_the_judge() {
    let workspace = Workspace::new(FIXTURE);
    let options = workspace.options("round").bin("b");
    let bundle = Bundle::new(&options.clone().extern_crate("shelf")).unwrap();
    assert_has(bundle.source(), &["The judge must provide: shelf", "use shelf::Zero;"]);
    assert_lacks(bundle.source(), &["mod shelf"]);

    let judge = Workspace::new(FIXTURE);
    judge.write("src/bin/b.rs", bundle.source());
    judge.write(
        "Cargo.toml",
        &judge.read("Cargo.toml").replace("edition", "default-run = 'b'\nedition"),
    );
    assert_eq!(judge.cargo_output("round", &[]), "[0, 0] 1 0\n6 11\n");

    let error = workspace.error(&options.extern_crate("shelve"));
    assert_has(&error.to_string(), &["no crate \"shelve\"", "helper, idle, shelf"]);
}

#[test]
fn procedural_macros_are_expanded_or_refused() {
    let workspace = Workspace::new(include_str!("fixtures/procedural.txt"));
    let bundle = workspace.bundle_and_compare("app");
    assert_lacks(bundle.source(), &["spare", "snippet"]);
    assert_has(bundle.source(), &["seven!()", "println!(\"in work\");"]);

    for (bin, cause) in [("counting", "other code each time"), ("handed_on", "`macro_rules!`")] {
        let error = workspace.error(&workspace.options("app").bin(bin));
        assert!(matches!(error, Error::Unsupported { .. }), "{error}");
        assert_has(&error.to_string(), &[cause]);
    }

    // The macros are built once and kept, until they change.
    workspace.write("magic/src/lib.rs", &workspace.read("magic/src/lib.rs").replace("42", "43"));
    assert_has(workspace.bundle("app").source(), &["43"]);
}
