//! Finds openMSX and the C-BIOS ROMs, and installs them where the system's package manager can.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::folders::{self, CBIOS_ROM, named};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

const MACOS_APP: &str = "/Applications/openMSX.app/Contents/MacOS/openmsx";
const WINDOWS_PROGRAM: &str = r"C:\Program Files\openMSX\openmsx.exe";

/// An openMSX that can be run.
#[derive(Clone, Debug)]
pub struct Emulator {
    pub program: PathBuf,
    /// The folder with C-BIOS's ROMs.
    pub cbios: PathBuf,
}

impl Emulator {
    /// Looks where OPENMSX and CBIOS_DIR say, or else on the PATH and in the usual places.
    pub fn find() -> Result<Self> {
        let programs = named("OPENMSX")
            .map_or_else(|| ["openmsx", MACOS_APP, WINDOWS_PROGRAM].map(PathBuf::from).to_vec(), |path| vec![path]);
        let program =
            programs.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| missing("openMSX", "OPENMSX"))?;

        let cbios = match named("CBIOS_DIR") {
            Some(folder) => Some(folder).filter(|folder| folder.join(CBIOS_ROM).is_file()),
            None => folders::cbios(&program),
        };
        let cbios = cbios.ok_or_else(|| missing("C-BIOS", "CBIOS_DIR"))?;
        // It is run from other folders.
        let [program, cbios] = [program, cbios].map(|path| files::absolute(&path));
        Ok(Self { program, cbios })
    }

    /// The first line that it prints of itself, such as "openMSX 18.0".
    pub fn version(&self) -> Result<String> {
        let output = Command::new(&self.program).arg("--version").output().map_err(|why| self.broken(&why))?;
        Ok(files::text(&output.stdout).lines().next().unwrap_or("openMSX").to_owned())
    }
}

fn missing(what: &str, variable: &str) -> Diagnostic {
    match std::env::var(variable).ok().filter(|value| !value.is_empty()) {
        Some(value) => Diagnostic::error(format!("{variable} is set to {value}, and {what} is not there"))
            .help("correct it, or unset it"),
        None => Diagnostic::error(format!("{what} is not installed"))
            .help(format!("{}, or name its place in {variable}", instructions())),
    }
}

fn instructions() -> &'static str {
    let by_manager = [
        ("apt-get", "run `sudo apt-get install openmsx cbios`"),
        ("dnf", "run `sudo dnf install openmsx cbios-openmsx`"),
        ("brew", "run `brew install openmsx`"),
    ];
    let known = by_manager.into_iter().find(|(manager, _)| which::which(manager).is_ok());
    known.map_or("install openMSX, which brings C-BIOS, from https://openmsx.org", |(_, command)| command)
}

/// Installs Debian packages, as root or through a `sudo` that needs no password. Says whether it did.
pub fn install(packages: &[&str]) -> bool {
    let apt = |prefix: &[&str], arguments: &[&str]| {
        let words = [prefix, &["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"], arguments].concat();
        Command::new(words[0])
            .args(&words[1..])
            .stdout(std::process::Stdio::null())
            .status()
            .is_ok_and(|status| status.success())
    };
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0");
    let prefix: &[&str] = if is_root { &[] } else { &["sudo", "-n"] };
    Path::new("/etc/debian_version").exists() && {
        // Old package lists may still do, so only the installation decides.
        apt(prefix, &["update"]);
        apt(prefix, &[&["install", "--no-install-recommends"], packages].concat())
    }
}
