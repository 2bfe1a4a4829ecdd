//! Opens a disk in openMSX's window.

use std::path::Path;
use std::process::Command;

use super::{Emulator, Machine, machine};
use crate::diagnostic::{Diagnostic, Result};

impl Emulator {
    /// Plays `disk` until the window is closed: on the user's machine of that name, with their own openMSX
    /// settings, or else on ours, which is written to `work_folder`.
    pub fn play(&self, disk: &Path, users_machine: Option<&str>, work_folder: &Path) -> Result<()> {
        let mut command = Command::new(&self.program);
        if users_machine.is_none() {
            Machine::default().write(self, work_folder, disk)?;
            command
                .env("OPENMSX_USER_DATA", std::path::absolute(work_folder).unwrap_or_else(|_| work_folder.to_owned()));
        }
        let status = command.args(["-machine", users_machine.unwrap_or(machine::NAME), "-diska"]).arg(disk).status();
        let status = status.map_err(|why| Diagnostic::error(format!("cannot be run: {why}")).in_file(&self.program))?;
        if status.success() {
            return Ok(());
        }
        let error = Diagnostic::error(format!("openMSX failed ({status})"));
        Err(match users_machine {
            Some(name) => error.help(format!(
                "`{name}` must be an MSX2 with a disk drive, and its ROMs must be in openMSX's systemroms folder"
            )),
            None => error,
        }
        .into())
    }
}
