//! Runs Tcl tests without a screen. Each test gets an openMSX of its own, started from power-on.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rayon::prelude::*;
use wait_timeout::ChildExt;

use super::tcl::quote;
use super::{DiskRom, Emulator, Machine, machine};
use crate::asm::Symbols;
use crate::diagnostic::{Diagnostic, Result};
use crate::{bundle, files};

/// A disk in a machine, ready for scripts.
#[derive(Clone, Debug)]
pub struct Rig {
    pub emulator: Emulator,
    pub machine: Machine,
    pub disk: PathBuf,
    pub symbols: Symbols,
    /// Values that scripts read as `$::given(NAME)`.
    pub given: Vec<(String, String)>,
    /// How long a test may take on this computer. It catches Tcl that never lets emulated time pass.
    pub patience: Duration,
}

/// How one test went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub name: String,
    pub failure: Option<String>,
    /// What the test reported with `note`.
    pub notes: Vec<String>,
}

impl Rig {
    pub fn new(emulator: Emulator, disk: &Path, symbols: &Symbols) -> Self {
        let patience = Duration::from_secs(300);
        Self {
            emulator,
            machine: Machine::default(),
            disk: disk.to_owned(),
            symbols: symbols.clone(),
            given: Vec::new(),
            patience,
        }
    }

    /// Runs all tests of a script. A script without one gives a failure.
    pub fn run(&self, script: &Path) -> Result<Vec<Outcome>> {
        let folder = files::scratch_folder()?;
        self.machine.write(&self.emulator, folder.path(), &self.disk)?;
        bundle::write_scripts(&folder.path().join("library"))?;
        let (first, count) = self.run_one(script, 0, folder.path())?;
        let rest: Vec<Outcome> = (1..count)
            .into_par_iter()
            .map(|index| Ok(self.run_one(script, index, folder.path())?.0))
            .collect::<Result<_>>()?;
        Ok([vec![first], rest].concat())
    }

    /// Also gives the number of tests in the script.
    fn run_one(&self, script: &Path, index: usize, user_data: &Path) -> Result<(Outcome, usize)> {
        let work = user_data.join(index.to_string());
        files::write(&work.join("setup.tcl"), self.setup(script, index, user_data, &work))?;
        let broken =
            |why: std::io::Error| Diagnostic::error(format!("cannot be run: {why}")).in_file(&self.emulator.program);
        let log = File::create(work.join("log")).map_err(broken)?;
        let mut command = Command::new(&self.emulator.program);
        command.envs([("OPENMSX_USER_DATA", user_data), ("OPENMSX_HOME", &work)]);
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        command.args(["-machine", machine::NAME, "-script"]).arg(work.join("setup.tcl"));
        if self.machine.disk_rom == DiskRom::Own {
            // A test must not change the disk that was built.
            files::write(&work.join("game.dsk"), files::read(&self.disk)?)?;
            command.arg("-diska").arg(work.join("game.dsk"));
        }
        let mut child = command
            .stdin(Stdio::null())
            .stdout(log.try_clone().map_err(broken)?)
            .stderr(log)
            .spawn()
            .map_err(broken)?;
        let status = child.wait_timeout(self.patience).map_err(broken)?;
        if status.is_none() {
            child.kill().and_then(|()| child.wait()).map_err(broken)?;
        }

        let read = |name: &str| files::read(&work.join(name)).map(|bytes| files::text(&bytes)).unwrap_or_default();
        let (names, result, log) = (read("names"), read("result"), read("log"));
        let failure = match (status, result.split_once('\n')) {
            (None, _) => Some(format!("it hung: openMSX was stopped after {} s", self.patience.as_secs())),
            (Some(_), Some(("failed", why))) => Some(why.trim_end().to_owned()),
            (Some(status), Some(("passed", _))) if status.success() => None,
            (Some(status), _) => {
                Some(format!("openMSX ended ({status}) without a result\n{log}").trim_end().to_owned())
            }
        };
        let name = names.lines().nth(index).map_or_else(|| script.display().to_string(), str::to_owned);
        Ok((
            Outcome { name, failure, notes: read("notes").lines().map(str::to_owned).collect() },
            names.lines().count(),
        ))
    }

    fn setup(&self, script: &Path, index: usize, user_data: &Path, work: &Path) -> String {
        let path = |path: &Path| {
            quote(&files::portable(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned())).to_string_lossy())
        };
        let mut lines = vec![
            format!("namespace eval msxkit {{variable script {} index {index} work {}}}", path(script), path(work)),
            format!("set ::given(disk) {}", path(&work.join("game.dsk"))),
        ];
        lines.extend(
            self.symbols
                .iter()
                .map(|(name, value)| format!("set {} {value}", quote(&format!("::msxkit::symbols({name})")))),
        );
        lines.extend(
            self.given
                .iter()
                .map(|(name, value)| format!("set {} {}", quote(&format!("::given({name})")), quote(value))),
        );
        lines.push(format!("source {}", path(&user_data.join("library/harness.tcl"))));
        lines.join("\n")
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.failure.is_some() { "FAILED" } else { "ok    " }, self.name)?;
        let details = self.notes.iter().map(String::as_str).chain(self.failure.iter().flat_map(|why| why.lines()));
        { details }.try_for_each(|line| write!(f, "\n       {line}"))
    }
}
