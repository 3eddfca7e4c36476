//! A `bundle` subcommand for any command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use itertools::Itertools;

use crate::options::DEFAULT_LIMIT;
use crate::{Bundle, Error, Options};

/// Write a binary package and all it uses as one source file
#[derive(Clone, Debug, clap::Args)]
pub struct Command {
    /// The workspace member to bundle
    package: Option<String>,
    /// The Cargo.toml to start from [default: the current directory's]
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
    /// Where to write the bundle, or - for stdout [default: dist/PACKAGE.rs in the workspace]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The binary to bundle, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Features of the package to turn on, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Vec<String>,
    /// Leave the package's default features off
    #[arg(long)]
    no_default_features: bool,
    /// The largest size to accept, with newlines counted twice
    #[arg(long, value_name = "BYTES", default_value_t = DEFAULT_LIMIT)]
    limit: usize,
}

impl Command {
    /// Bundles, writes and reports: paths and sizes on stdout, notes and errors on stderr.
    /// With `--output -`, stdout has only the bundle.
    ///
    /// If the arguments pick nothing, the packages in `defaults` are bundled or, if there are
    /// none, the current directory's. The exit code is 0, or 2 after an error.
    pub fn run(self, defaults: &[&str]) -> ExitCode {
        match self.bundle_all(defaults) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                let _ = writeln!(io::stderr(), "error: {error}");
                ExitCode::from(2)
            }
        }
    }

    fn bundle_all(self, defaults: &[&str]) -> Result<(), Error> {
        let Self { package, manifest_path, output, bin, features, no_default_features, limit } =
            self;
        let picked = package.is_some() || manifest_path.is_some() || bin.is_some();
        let default_features = !no_default_features;
        let options = Options { package, manifest_path, bin, features, default_features, limit };
        let jobs = if picked || defaults.is_empty() {
            vec![options]
        } else {
            defaults.iter().map(|&name| options.clone().package(name)).collect()
        };
        if jobs.len() > 1 && output.is_some() {
            let choices = defaults.join(", ");
            return Err(Error::Selection(format!(
                "--output takes one package; name one: {choices}"
            )));
        }
        // Nothing is written until every bundle is made.
        let bundles: Vec<_> = jobs.iter().map(Bundle::new).try_collect()?;
        let here = std::env::current_dir().unwrap_or_default();
        for bundle in bundles {
            let path = output.as_deref().unwrap_or(bundle.default_path());
            let (size, editions) = (bundle.size(), bundle.editions().iter().join(" and "));
            let report = format!("{size} of {limit} bytes, edition {editions}");
            // Once the bundle is out, a closed stream is no reason to fail.
            if path.as_os_str() == "-" {
                io::stdout()
                    .write_all(bundle.source().as_bytes())
                    .map_err(Error::file("stdout"))?;
                let _ = writeln!(io::stderr(), "{report}");
            } else {
                bundle.write(path)?;
                let path = path.strip_prefix(&here).unwrap_or(path).display();
                let _ = writeln!(io::stdout(), "{path}: {report}");
            }
            for note in bundle.notes() {
                let _ = writeln!(io::stderr(), "note: {note}");
            }
        }
        Ok(())
    }
}
