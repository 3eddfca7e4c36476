//! The languages.

use std::path::Path;

/// How the sources of one language are built and run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Language {
    /// Such as `C++`.
    pub name: &'static str,
    /// The endings of its files, without the dot.
    pub extensions: &'static [&'static str],
    /// The words that build it, or that only check its syntax.
    ///
    /// In both commands `{main}` is the first source, `{sources}` all of them, `{out}` the folder
    /// of the build, and `{exe}` the binary in it. A compiler that can include other files lists
    /// them in `{out}/inputs.d`.
    pub(crate) build: &'static [&'static str],
    /// The words that run it. `{heap}` stands for Java's flags and `{class}` for its main class.
    pub(crate) run: &'static [&'static str],
    /// The arguments with which its interpreter prints its own path. What the `PATH` has may be a
    /// version manager's script, which is slow to start.
    pub(crate) locate: &'static [&'static str],
    pub(crate) place: Place,
    /// The source to start from, if a folder has several.
    pub(crate) entry: &'static str,
    /// What its runtime prints for an error that nobody caught, before it exits with 1 or 2.
    crash_report: Option<&'static str>,
}

/// Where a single source is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// In its own folder, where it finds what it includes.
    AtHome,
    /// As a copy, since the compiler would take in other files without telling which.
    Alone,
    /// The same, under the name of its public class.
    AsClass,
}

/// Every language that a source file may be in.
#[rustfmt::skip]
pub static LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        build: &["gcc", "-O2", "-std=gnu17", "-DONLINE_JUDGE", "-MMD", "-MF", "{out}/inputs.d",
            "-o", "{exe}", "{sources}", "-pthread", "-lm"],
        run: &["{exe}"],
        locate: &[],
        place: Place::AtHome,
        entry: "main.c",
        crash_report: None,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        build: &["g++", "-O2", "-std=gnu++2b", "-DONLINE_JUDGE", "-MMD", "-MF", "{out}/inputs.d",
            "-o", "{exe}", "{sources}", "-pthread"],
        run: &["{exe}"],
        locate: &[],
        place: Place::AtHome,
        entry: "main.cpp",
        crash_report: None,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        build: &["rustc", "--edition=2021", "-O", "--cfg", "ONLINE_JUDGE", "--crate-name", "main",
            "--emit=dep-info={out}/inputs.d", "--emit=link={exe}", "--out-dir", "{out}", "{main}"],
        run: &["{exe}"],
        locate: &[],
        place: Place::AtHome,
        entry: "main.rs",
        crash_report: None,
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        build: &["python3", "-I", "-c", PYTHON_CHECK, "{main}"],
        run: &["python3", "-B", "{main}"],
        locate: &["-I", "-c", "import sys; print(sys.executable)"],
        place: Place::AtHome,
        entry: "__main__.py",
        crash_report: Some("Traceback (most recent call last):"),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        build: &["javac", "-encoding", "UTF-8", "-d", "{out}", "{sources}"],
        run: &["java", "{heap}", "-DONLINE_JUDGE=true", "-cp", "{out}", "{class}"],
        locate: &[],
        place: Place::AsClass,
        entry: "Main.java",
        crash_report: Some("Exception in thread \""),
    },
    Language {
        name: "Go",
        extensions: &["go"],
        build: &["go", "build", "-o", "{exe}", "{sources}"],
        run: &["{exe}"],
        locate: &[],
        place: Place::Alone,
        entry: "main.go",
        crash_report: Some("goroutine "),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        build: &["node", "--check", "{main}"],
        run: &["node", "--stack-size=65500", "{main}"],
        locate: &["--print", "process.execPath"],
        place: Place::AtHome,
        entry: "main.js",
        crash_report: Some("Node.js v"),
    },
];

/// Unlike `py_compile`, this writes no file.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

impl Language {
    /// The language that a file's ending stands for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}

/// Whether a program's stderr has a runtime's report of an error that nobody caught. Such a program
/// exits with 1 or 2, as if on purpose.
pub fn is_crash_report(stderr: &str) -> bool {
    let mut starts = LANGUAGES.iter().filter_map(|language| language.crash_report);
    starts.any(|start| stderr.lines().any(|line| line.starts_with(start)))
}
