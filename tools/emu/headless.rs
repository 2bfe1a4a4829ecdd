//! Starts openMSX without a screen, for one test or one script.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use super::cleanup::Process;
use super::folders::named;
use super::launch::{Launcher, NO_SCREEN, NO_SETTINGS};
use super::tcl::{self, quote};
use super::{Computer, Rig, trace};
use crate::diagnostic::Result;
use crate::files;

/// The variables that name a display for X11 and Wayland.
const DISPLAYS: [&str; 2] = ["DISPLAY", "WAYLAND_DISPLAY"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Test,
    Capture,
    Profile,
}

/// SDL's video drivers. From openMSX 20 on, the first has no renderer, and the others have one if OpenGL opens.
#[derive(Clone, Copy)]
pub enum Video {
    Dummy,
    Offscreen,
    Window,
}

/// One start of openMSX.
pub struct Run<'a> {
    pub script: &'a Path,
    pub index: usize,
    pub purpose: Purpose,
    pub work: PathBuf,
}

impl Rig {
    /// Runs openMSX in a fresh `run.work`. Gives no status if it hangs.
    pub(super) fn start(&self, launcher: &Launcher, run: &Run, video: Video) -> Result<Option<ExitStatus>> {
        let (work, broken) = (&run.work, |why: std::io::Error| self.emulator.broken(&why));
        if work.exists() {
            std::fs::remove_dir_all(work).map_err(broken)?;
        }
        // A test must not change the disk that was built.
        let medium = work.join("game").with_extension(self.game.target.extension());
        files::write(&medium, &launcher.image)?;
        let mut command = launcher.command(&medium, work, &self.setup(run, &medium), "harness")?;
        if let Computer::Own(_) = self.computer {
            command.env("OPENMSX_HOME", work);
        } else {
            // The user's home has the ROMs, but their settings must not change a test.
            files::write(&work.join("settings.xml"), NO_SETTINGS)?;
            command.arg("-setting").arg(work.join("settings.xml"));
        }
        command.envs(NO_SCREEN);
        match video {
            Video::Dummy => &mut command,
            Video::Offscreen => command.env("SDL_VIDEODRIVER", "offscreen"),
            Video::Window => command.env_remove("SDL_VIDEODRIVER"),
        };
        let log = File::create(work.join("log")).map_err(broken)?;
        command.current_dir(Path::new(".").join(&self.folder)).stdout(log.try_clone().map_err(broken)?).stderr(log);
        let process = Process::start(&mut command, &launcher.scratch, Duration::ZERO).map_err(broken)?;
        process.finish(self.patience, || false).map_err(broken)
    }

    /// Runs a script again that has asked for a renderer. Gives nothing if no renderer opens.
    pub(super) fn start_with_renderer(&self, launcher: &Launcher, run: &Run) -> Result<Option<Option<ExitStatus>>> {
        let has_window =
            cfg!(any(windows, target_os = "macos")) || DISPLAYS.into_iter().any(|name| named(name).is_some());
        for video in [Some(Video::Offscreen), has_window.then_some(Video::Window)].into_iter().flatten() {
            let status = self.start(launcher, run, video)?;
            if run.work.join("started").exists() {
                return Ok(Some(status));
            }
        }
        Ok(None)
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
