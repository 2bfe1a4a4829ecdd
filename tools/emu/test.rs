//! Runs Tcl scripts without a screen. Each test gets an openMSX of its own, started from power-on.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;
use wait_timeout::ChildExt;

use super::launch::Launcher;
use super::pictures::Requests;
use super::tcl::{self, quote};
use super::{Computer, Emulator, Machine, Profile, trace};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::game::Game;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Test,
    Capture,
    Profile,
}

/// One start of openMSX.
struct Run<'a> {
    script: &'a Path,
    index: usize,
    purpose: Purpose,
    work: PathBuf,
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
        let folder = files::scratch_folder()?;
        let launcher = Launcher::new(&self.emulator, &self.computer, &self.game, folder.path())?;
        let of_script = |(number, script): (usize, &PathBuf)| {
            let run = |index: usize| -> Result<(Option<Outcome>, usize)> {
                let work = folder.path().join(format!("{number}-{index}"));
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
        let folder = files::scratch_folder()?;
        let launcher = Launcher::new(&self.emulator, &self.computer, &self.game, folder.path())?;
        let run = Run { script, index: 0, purpose, work: folder.path().join("run") };
        let outcome = self.run(&launcher, &run)?.0.ok_or_else(|| Diagnostic::error("did not run").in_file(script))?;
        match &outcome.failure {
            Some(why) => Err(Diagnostic::error("the script has failed").note(why).in_file(script).into()),
            None => then(outcome, &run.work),
        }
    }

    /// Gives no outcome if `only` leaves out all of the script's tests. Also gives the number of those that it keeps.
    fn run(&self, launcher: &Launcher, run: &Run) -> Result<(Option<Outcome>, usize)> {
        let (work, broken) = (&run.work, |why: std::io::Error| self.emulator.broken(&why));
        // A test must not change the disk that was built.
        let medium = work.join("game").with_extension(self.game.target.extension());
        files::write(&medium, &launcher.image)?;
        let mut command = launcher.command(&medium, work, &self.setup(run, &medium), "harness")?;
        if let Computer::Own(_) = self.computer {
            command.env("OPENMSX_HOME", work);
        } else {
            // The user's home has the ROMs, but their settings must not change a test.
            files::write(&work.join("settings.xml"), "<!DOCTYPE settings SYSTEM 'settings.dtd'><settings/>")?;
            command.arg("-setting").arg(work.join("settings.xml"));
        }
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        let log = File::create(work.join("log")).map_err(broken)?;
        command.current_dir(Path::new(".").join(&self.folder)).stdout(log.try_clone().map_err(broken)?).stderr(log);
        let mut child = command.spawn().map_err(broken)?;
        let status = child.wait_timeout(self.patience).map_err(broken)?;
        if status.is_none() {
            child.kill().and_then(|()| child.wait()).map_err(broken)?;
        }

        let read = |name: &str| files::read(&work.join(name)).map(|bytes| files::text(&bytes)).unwrap_or_default();
        let (names, result, log) = (read("names"), read("result"), read("log"));
        let failure = match (status, result.split_once('\n')) {
            (None, _) => Some(format!("it hung: openMSX was stopped after {} s", self.patience.as_secs())),
            (Some(_), Some(("unwanted", _))) => return Ok((None, 0)),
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

    fn setup(&self, run: &Run, medium: &Path) -> String {
        let (purpose, trace_points) = match run.purpose {
            Purpose::Test => ("test", Vec::new()),
            Purpose::Capture => ("capture", Vec::new()),
            Purpose::Profile => ("profile", trace::points(&self.game)),
        };
        let given = self.given.iter().flat_map(|(name, value)| [quote(name), quote(value)]);
        let known = tcl::variables([
            ("script", tcl::path(run.script)),
            ("shared", tcl::list(self.shared.iter().map(|script| tcl::path(script)))),
            ("index", run.index.to_string()),
            ("only", quote(&self.only)),
            ("purpose", purpose.into()),
            ("trace_points", tcl::list(trace_points)),
        ]);
        format!("{known}array set ::given {}\n", tcl::list(given.chain(["disk".into(), tcl::path(medium)])))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.failure.is_some() { "FAILED" } else { "ok    " }, self.name)?;
        let details = self.notes.iter().map(String::as_str).chain(self.failure.iter().flat_map(|why| why.lines()));
        { details }.try_for_each(|line| write!(f, "\n       {line}"))
    }
}
