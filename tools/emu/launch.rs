//! Starts openMSX with a game and the Tcl library.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use super::Music;
use super::cleanup::Scratch;
use super::{DiskRom, Emulator, Machine, machine, tcl};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::game::Game;
use crate::media::Target;
use crate::{bundle, files};

pub(super) const NO_SCREEN: [(&str, &str); 2] = [("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")];
pub(super) const NO_SETTINGS: &str = "<!DOCTYPE settings SYSTEM 'settings.dtd'><settings/>";

/// openMSX can guess the mapper of a cartridge, but not that it has battery RAM.
const BATTERY_MAPPER: &str = "ASCII8SRAM8";

/// The MSX that a game runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Computer {
    Own(Machine),
    /// One of openMSX's, with the user's ROMs.
    Named(String),
}

impl FromStr for Computer {
    type Err = std::convert::Infallible;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        let lower = name.to_lowercase();
        let mut words = lower.split('-');
        let own = words.next().filter(|model| ["msx2", "msx2+"].contains(model)).and_then(|model| {
            words.try_fold(Machine { is_msx2_plus: model == "msx2+", ..Machine::default() }, |machine, word| match word
            {
                "50hz" => Some(Machine { is_50_hz: true, ..machine }),
                "nofm" => Some(Machine { music: Music::Absent, ..machine }),
                _ => None,
            })
        });
        Ok(own.map_or_else(|| Self::Named(name.to_owned()), Self::Own))
    }
}

impl Computer {
    /// The way out, when openMSX will not start.
    pub(super) fn advice(&self, target: Target) -> Option<String> {
        let Self::Named(name) = self else { return None };
        let drive = if target == Target::Disk { " with a disk drive" } else { "" };
        Some(format!(
            "`{name}` must be one of openMSX's MSX2 machines{drive}, with its ROMs in the systemroms folder; \
             msx2 and msx2+ need none, and may have -50hz and -nofm after them"
        ))
    }
}

/// A folder with what several starts of one game share.
pub(super) struct Launcher<'a> {
    emulator: &'a Emulator,
    computer: &'a Computer,
    target: Target,
    has_battery: bool,
    pub scratch: Scratch,
    /// The medium as it was at the start, whatever later builds do to its file.
    pub image: Vec<u8>,
}

impl<'a> Launcher<'a> {
    pub fn new(emulator: &'a Emulator, computer: &'a Computer, game: &Game) -> Result<Self> {
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        let image = files::read(&game.file)?;
        if let Computer::Own(machine) = computer {
            machine.write(emulator, folder, game)?;
        }
        bundle::write_scripts(&folder.join("library"), &game.taken)?;
        files::write(&folder.join("game.tcl"), tcl::description(game))?;
        Ok(Self { emulator, computer, target: game.target, has_battery: game.has_battery, scratch, image })
    }

    /// The command that runs `setup` and then the library's script `main`. The scripts write to the folder `work`.
    pub fn command(&self, medium: &Path, work: &Path, setup: &str, main: &str) -> Result<Command> {
        let known = tcl::variables([
            ("work", tcl::path(work)),
            ("medium", tcl::path(medium)),
            ("target", self.target.to_string()),
            ("mapper", tcl::quote(if self.has_battery { BATTERY_MAPPER } else { "" })),
            ("is_own_machine", matches!(self.computer, Computer::Own(_)).to_string()),
        ]);
        let parts = ["game.tcl", "library/library.tcl", &format!("library/{main}.tcl")];
        let sources = parts.map(|part| format!("source {}\n", tcl::path(&self.scratch.path().join(part)))).concat();
        let script = files::absolute(&work.join("setup.tcl"));
        files::write(&script, format!("namespace eval msxkit {{}}\n{known}{setup}{sources}"))?;

        let mut command = Command::new(&self.emulator.program);
        match self.computer {
            Computer::Own(_) => command.env("OPENMSX_USER_DATA", self.scratch.path()).args(["-machine", machine::NAME]),
            Computer::Named(name) => command.args(["-machine", name]),
        };
        match (self.target, self.computer) {
            (Target::Rom, _) if self.has_battery => {
                command.arg("-carta").arg(files::absolute(medium)).args(["-romtype", BATTERY_MAPPER])
            }
            (Target::Rom, _) => command.arg("-carta").arg(files::absolute(medium)),
            (_, Computer::Own(Machine { disk_rom: DiskRom::CBios, .. })) => &mut command,
            _ => command.arg("-diska").arg(files::absolute(medium)),
        };
        command.arg("-script").arg(script);
        Ok(command)
    }
}

impl Emulator {
    pub(super) fn broken(&self, why: &std::io::Error) -> Diagnostics {
        Diagnostic::error(format!("cannot be run: {why}")).in_file(&self.program).into()
    }
}
