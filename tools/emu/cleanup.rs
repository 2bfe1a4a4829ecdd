//! A temporary folder and an openMSX that do not outlive msxkit, however it ends.
//!
//! No handler can catch SIGKILL, and a library should not take its program's signals. So on Unix each has a guard: a
//! shell that waits on a pipe from msxkit, and cleans up when the pipe closes.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::diagnostic::Result;
use crate::files;

const POLL: Duration = Duration::from_millis(4);

const REMOVE_FOLDER: &str = r#"rm -rf -- "$1""#;

/// `$1` is the process, and `$2` the tenths of a second that it has to end by itself. openMSX does not act on SIGTERM
/// while Tcl runs, and leaves its control socket behind when it is killed.
const END_OPENMSX: &str = r#"
kill "$1"
tenths=$2
while [ "$tenths" -gt 0 ] && kill -0 "$1"; do sleep 0.1; tenths=$((tenths - 1)); done
kill -KILL "$1"
for socket in "${TMPDIR:-${TMP:-${TEMP:-/tmp}}}"/openmsx-*/socket."$1"; do rm -- "$socket" && rmdir -- "${socket%/*}"; done
"#;

/// Runs a shell script when msxkit ends, unless it has been dropped.
struct Guard(Child);

impl Guard {
    /// `held` stays open until the script has ended. Without a Unix shell there is no guard.
    fn start(script: &str, arguments: &[&std::ffi::OsStr], held: Stdio) -> Option<Self> {
        if !cfg!(unix) {
            return None;
        }
        let mut shell = Command::new("/bin/sh");
        // A signal for msxkit's whole group, such as Ctrl-C, must not reach the guard.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        let script = format!("trap '' HUP INT TERM; PATH=/usr/bin:/bin:$PATH; read -r line\n{script}");
        shell.args(["-c", &script, "msxkit-guard"]).args(arguments);
        shell.stdin(Stdio::piped()).stdout(held).stderr(Stdio::null()).spawn().ok().map(Self)
    }

    /// A copy of msxkit's end of the pipe. The guard waits until all copies are closed.
    fn delay(&self) -> Option<Stdio> {
        #[cfg(unix)]
        return Some(std::os::fd::AsFd::as_fd(self.0.stdin.as_ref()?).try_clone_to_owned().ok()?.into());
        #[cfg(not(unix))]
        None
    }

    /// Starts the script now. Says whether the guard was there to be told.
    fn trigger(&mut self) -> bool {
        self.0.stdin.as_mut().is_some_and(|pipe| pipe.write_all(b"\n").is_ok())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A temporary folder.
pub struct Scratch {
    // Dropped first, so that it is guarded until it is gone.
    folder: TempDir,
    guard: Option<Guard>,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = files::scratch_folder()?;
        let guard = Guard::start(REMOVE_FOLDER, &[folder.path().as_os_str()], Stdio::null());
        Ok(Self { folder, guard })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// A running openMSX, which ends when this is dropped.
pub(super) struct Process {
    child: Child,
    guard: Option<Guard>,
}

impl Process {
    /// `scratch` is not removed before openMSX has ended. When it must end, it has `grace` to write its files.
    pub fn start(command: &mut Command, scratch: &Scratch, grace: Duration) -> io::Result<Self> {
        // library.tcl exits when this pipe closes, which is all that there is without a guard.
        let child = command.stdin(Stdio::piped()).spawn()?;
        let (id, tenths) = (child.id().to_string(), (grace.as_millis() / 100).to_string());
        let held = scratch.guard.as_ref().and_then(Guard::delay).unwrap_or_else(Stdio::null);
        Ok(Self { child, guard: Guard::start(END_OPENMSX, &[id.as_ref(), tenths.as_ref()], held) })
    }

    /// Gives nothing while it runs.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            // Another process may get its number now.
            self.guard = None;
        }
        Ok(status)
    }

    /// Gives nothing, and ends it, if it still runs after `patience` or once `is_done` holds.
    pub fn finish(mut self, patience: Duration, is_done: impl Fn() -> bool) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        while self.status()?.is_none() && start.elapsed() < patience && !is_done() {
            std::thread::sleep(POLL);
        }
        self.status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.guard.as_mut().is_some_and(Guard::trigger) {
            let _ = self.child.wait();
            let _ = self.guard.as_mut().map(|guard| guard.0.wait());
        } else {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
