//! A game in openMSX's window, which can be given new builds while it runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cleanup::{Process, Scratch};
use super::launch::Launcher;
use super::tcl::{self, quote};
use super::{Computer, Emulator, folders, swap};
use crate::diagnostic::{Diagnostic, Result, meant_or_all};
use crate::files;
use crate::game::Game;

/// The window's size, keys and joysticks. openMSX 20 and later keep some of it in the second file.
const USERS_FILES: [&str; 2] = ["settings.xml", "imgui.ini"];
/// How long openMSX has to write the saved games when it must end.
const GRACE: Duration = Duration::from_secs(1);

/// How a game is started.
#[derive(Clone, Debug)]
pub struct Start {
    pub computer: Computer,
    /// The copy of the disk or the cartridge that openMSX may change.
    pub medium: PathBuf,
    pub level: Option<String>,
    /// Tcl files that run when the game has booted.
    pub scripts: Vec<PathBuf>,
}

/// openMSX ends when this is dropped. It talks with openmsx-scripts/live.tcl through files.
pub struct Player {
    process: Process,
    folder: Scratch,
    game: Game,
    advice: Option<String>,
    jobs_sent: usize,
    bytes_heard: usize,
}

impl Player {
    pub fn start(emulator: &Emulator, game: Game, start: &Start) -> Result<Self> {
        start.level.iter().try_for_each(|level| require_level(&game, level))?;
        start.scripts.iter().try_for_each(|script| files::read(script).map(drop))?;
        let setup = tcl::variables([("chosen_level", quote(start.level.as_deref().unwrap_or_default()))]);
        let launcher = Launcher::new(emulator, &start.computer, &game)?;
        if let Computer::Own(_) = start.computer {
            copy_users_settings(emulator, launcher.scratch.path())?;
        }
        let mut command = launcher.command(&start.medium, launcher.scratch.path(), &setup, "live")?;
        let folder = launcher.scratch;
        let process = Process::start(&mut command, &folder, GRACE).map_err(|why| emulator.broken(&why))?;
        let advice = start.computer.advice(game.target);
        let mut player = Self { process, folder, game, advice, jobs_sent: 0, bytes_heard: 0 };
        start.scripts.iter().try_for_each(|script| player.send(&format!("msxkit::include {}", tcl::path(script))))?;
        Ok(player)
    }

    /// Runs Tcl in openMSX, after all that was sent before. It may let emulated time pass, as a test does.
    fn send(&mut self, script: &str) -> Result<()> {
        files::write(&self.folder.path().join(format!("{}.tcl", self.jobs_sent)), script)?;
        self.jobs_sent += 1;
        Ok(())
    }

    /// Shows a line over the game for a moment.
    pub fn show_error(&mut self, text: &str) -> Result<()> {
        self.send(&format!("msxkit::show_error {}", quote(text)))
    }

    /// Its scripts were written for one set of the runtime's names, and its cartridge is of one kind. A build
    /// that differs in those needs a new player.
    pub(crate) fn can_take(&self, game: &Game) -> bool {
        self.game.taken == game.taken && self.game.has_battery == game.has_battery
    }

    /// Swaps a new build's assets into the running game, or restarts it if they do not fit or its code has changed.
    /// `image` is what the medium is to hold.
    pub fn update(&mut self, game: Game, image: &[u8]) -> Result<()> {
        let [medium, description] =
            ["image", "game"].map(|kind| self.folder.path().join(format!("{}.{kind}", self.jobs_sent)));
        files::write(&medium, image)?;
        files::write(&description, tcl::description(&game))?;
        let script = swap::script(&self.game, &game, &format!("{} {}", tcl::path(&medium), tcl::path(&description)));
        self.game = game;
        self.send(&script)
    }

    /// The lines that the scripts have said since the last call: faults, and what became of each build.
    pub fn hear(&mut self) -> Vec<String> {
        let said = files::read(&self.folder.path().join("said")).unwrap_or_default();
        let whole = said.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let new = said.get(std::mem::replace(&mut self.bytes_heard, whole)..whole).unwrap_or_default();
        files::text(new).lines().map(str::to_owned).collect()
    }

    /// False once the window has been closed.
    pub fn is_running(&mut self) -> Result<bool> {
        let status = self.process.status().map_err(|why| Diagnostic::error(format!("openMSX is lost: {why}")))?;
        match status.filter(|status| !status.success()) {
            Some(status) => {
                let advice = self.advice.as_deref().unwrap_or("`msxkit doctor` says whether it can run here");
                Err(Diagnostic::error(format!("openMSX failed ({status})")).help(advice).into())
            }
            None => Ok(status.is_none()),
        }
    }
}

/// Our machine's folder takes the place of the user's.
fn copy_users_settings(emulator: &Emulator, folder: &Path) -> Result<()> {
    let Some(theirs) = folders::user_data(&emulator.program) else { return Ok(()) };
    let mut present = USERS_FILES.iter().filter_map(|name| Some((name, files::read(&theirs.join(name)).ok()?)));
    present.try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))
}

fn require_level(game: &Game, name: &str) -> Result<()> {
    let labels = game.symbols.iter().filter_map(|(label, _)| label.strip_prefix("levels."));
    let names: Vec<&str> = labels.filter(|name| !name.contains('.')).collect();
    if names.contains(&name) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("there is no level `{name}`")).help(meant_or_all(name, "levels", &names)).into())
}
