//! Runs Tcl scripts without a screen. Each test gets an openMSX of its own, started from power-on.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use super::headless::{Purpose, Run, Video};
use super::launch::Launcher;
use super::pictures::Requests;
use super::{Computer, Emulator, Machine, Profile, trace};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::game::Game;

const NO_RENDERER: &str = "needs openMSX's renderer, and OpenGL cannot be opened here
help: install Mesa's EGL (libegl1 on Debian), or run with a display or under `xvfb-run`; `save_screenshot`, \
`expect_picture` and `frames` need no renderer";

/// A game in a machine, ready for scripts.
#[derive(Clone, Debug)]
pub struct Rig {
    pub emulator: Emulator,
    pub computer: Computer,
    pub game: Game,
    /// Where scripts run, and so where the files that they write go.
    pub folder: PathBuf,
    /// Scripts that are read before each one.
    pub shared: Vec<PathBuf>,
    /// Values that scripts read as `$::given(NAME)`.
    pub given: Vec<(String, String)>,
    /// Leaves out the tests that have this neither in their name nor in their file's.
    pub only: String,
    /// Writes the golden pictures instead of comparing with them.
    pub updates_pictures: bool,
    /// How long a test may take on this computer. It catches Tcl that never lets emulated time pass.
    pub patience: Duration,
}

/// How one test went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub name: String,
    pub failure: Option<String>,
    /// What the test reported with `note`, and the pictures that it wrote.
    pub notes: Vec<String>,
}

impl Rig {
    pub fn new(emulator: Emulator, game: Game) -> Self {
        Self {
            emulator,
            computer: Computer::Own(Machine::default()),
            game,
            folder: PathBuf::new(),
            shared: Vec::new(),
            given: Vec::new(),
            only: String::new(),
            updates_pictures: false,
            patience: Duration::from_secs(300),
        }
    }

    /// Runs the scripts' tests in parallel, and tells `report` of each as it ends. A script without a test gives a
    /// failure.
    pub fn test(&self, scripts: &[PathBuf], report: &(dyn Fn(&Outcome) + Sync)) -> Result<Vec<Outcome>> {
        let launcher = Launcher::new(&self.emulator, &self.computer, &self.game)?;
        let of_script = |(number, script): (usize, &PathBuf)| {
            let run = |index: usize| -> Result<(Option<Outcome>, usize)> {
                let work = launcher.scratch.path().join(format!("{number}-{index}"));
                let (outcome, count) = self.run(&launcher, &Run { script, index, purpose: Purpose::Test, work })?;
                outcome.iter().for_each(report);
                Ok((outcome, count))
            };
            let (first, count) = run(0)?;
            let rest = (1..count).into_par_iter().with_max_len(1).map(|index| Ok(run(index)?.0));
            Ok([first].into_iter().chain(rest.collect::<Result<Vec<_>>>()?).flatten().collect())
        };
        let all: Result<Vec<Vec<Outcome>>> = scripts.par_iter().with_max_len(1).enumerate().map(of_script).collect();
        Ok(all?.concat())
    }

    /// Plays a script that is one test's body, for the pictures that it saves. Gives its notes.
    pub fn capture(&self, script: &Path) -> Result<Vec<String>> {
        self.perform(script, Purpose::Capture, |outcome, _| Ok(outcome.notes))
    }

    /// Plays a script as `capture` does, but saves no picture and times every routine.
    pub fn profile(&self, script: &Path) -> Result<Profile> {
        self.perform(script, Purpose::Profile, |_, work| trace::read(&self.game, &work.join("trace")))
    }

    fn perform<T>(&self, script: &Path, purpose: Purpose, then: impl Fn(Outcome, &Path) -> Result<T>) -> Result<T> {
        files::read(script)?;
        let launcher = Launcher::new(&self.emulator, &self.computer, &self.game)?;
        let run = Run { script, index: 0, purpose, work: launcher.scratch.path().join("run") };
        let outcome = self.run(&launcher, &run)?.0.ok_or_else(|| Diagnostic::error("did not run").in_file(script))?;
        match &outcome.failure {
            Some(why) => Err(Diagnostic::error("the script has failed").note(why).in_file(script).into()),
            None => then(outcome, &run.work),
        }
    }

    /// Gives no outcome if `only` leaves out all of the script's tests. Also gives the number of those that it keeps.
    fn run(&self, launcher: &Launcher, run: &Run) -> Result<(Option<Outcome>, usize)> {
        let work = &run.work;
        let read = |name: &str| files::read(&work.join(name)).map(|bytes| files::text(&bytes)).unwrap_or_default();
        let read_all = |status| (status, read("names"), read("result"), read("log"));
        let (mut status, mut names, mut result, mut log) = read_all(self.start(launcher, run, Video::Dummy)?);
        if result.starts_with("unrendered\n")
            && let Some(again) = self.start_with_renderer(launcher, run)?
        {
            (status, names, result, log) = read_all(again);
        }
        let failure = match (status, result.split_once('\n')) {
            (None, _) => Some(format!("it hung: openMSX was stopped after {} s", self.patience.as_secs())),
            (Some(_), Some(("unwanted", _))) => return Ok((None, 0)),
            (Some(_), Some(("unrendered", command))) => Some(format!("`{}` {NO_RENDERER}", command.trim_end())),
            (Some(_), Some(("failed", why))) => Some(why.trim_end().to_owned()),
            (Some(status), Some(("passed", _))) if status.success() => None,
            (Some(status), _) => {
                let advice = self.computer.advice(self.game.target).filter(|_| names.is_empty()).unwrap_or_default();
                Some(format!("openMSX ended ({status}) without a result\n{log}{advice}").trim_end().to_owned())
            }
        };
        let name = names.lines().nth(run.index).map_or_else(|| run.script.display().to_string(), str::to_owned);
        let mut outcome = Outcome { name, failure, notes: read("notes").lines().map(str::to_owned).collect() };
        let saves_pictures = run.purpose != Purpose::Profile;
        if !result.is_empty() {
            let requests = Requests { rig: self, script: run.script, index: run.index, work, saves_pictures };
            requests.serve(&read("requests"), &mut outcome);
        }
        Ok((Some(outcome), names.lines().count()))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.failure.is_some() { "FAILED" } else { "ok    " }, self.name)?;
        let details = self.notes.iter().map(String::as_str).chain(self.failure.iter().flat_map(|why| why.lines()));
        { details }.try_for_each(|line| write!(f, "\n       {line}"))
    }
}
