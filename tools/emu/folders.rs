//! Finds openMSX's own folders: the one with C-BIOS, and the user's. Where they are not in a usual place, openMSX is
//! asked, which takes a tenth of a second.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::cleanup::{Process, Scratch};
use super::launch::{NO_SCREEN, NO_SETTINGS};
use super::tcl;
use crate::files;

/// A ROM by which the C-BIOS folder is known.
pub const CBIOS_ROM: &str = "cbios_main_msx2_jp.rom";
/// Where Debian and Fedora put C-BIOS's own package.
const PACKAGED_CBIOS: &str = "/usr/share/cbios";
/// From the program's folder to its data: on Windows, in /opt, in /usr, in the macOS app, and from Homebrew's script.
const SHARES: [&str; 5] =
    ["share", "../share", "../share/openmsx", "../Resources/share", "../openMSX.app/Contents/Resources/share"];
const PATIENCE: Duration = Duration::from_secs(20);

/// The path in an environment variable, unless that is empty.
pub fn named(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder of the C-BIOS that came with this openMSX, or else of the system's.
pub fn cbios(program: &Path) -> Option<PathBuf> {
    let real = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let inside = |share: PathBuf| ["machines", "systemroms"].iter().find_map(|folder| roms_in(&share.join(folder)));
    let beside = SHARES.iter().find_map(|share| inside(real.with_file_name(share)));
    beside.or_else(|| inside(ask(program, Data::System)?)).or_else(|| roms_in(Path::new(PACKAGED_CBIOS)))
}

/// Distributions link only some of the ROMs into openMSX's folder, so the link is followed to the whole set.
fn roms_in(folder: &Path) -> Option<PathBuf> {
    let rom = Some(folder.join(CBIOS_ROM)).filter(|rom| rom.is_file())?;
    let target = rom.is_symlink().then(|| rom.canonicalize().ok()).flatten();
    let whole_set = target.filter(|target| target.with_file_name("cbios_disk.rom").is_file());
    Some(path_clean::clean(whole_set.as_deref().and_then(Path::parent).unwrap_or(folder)))
}

/// The folder with the user's settings. On Windows it is in Documents, which only the system can find.
pub fn user_data(program: &Path) -> Option<PathBuf> {
    let chosen = named("OPENMSX_USER_DATA").or_else(|| Some(named("OPENMSX_HOME")?.join("share")));
    let usual = || Some(std::env::home_dir()?.join(".openMSX/share")).filter(|folder| cfg!(unix) && folder.is_dir());
    chosen.or_else(usual).or_else(|| ask(program, Data::User))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Data {
    System,
    User,
}

fn ask(program: &Path, data: Data) -> Option<PathBuf> {
    let scratch = Scratch::new().ok()?;
    let [script, settings, answer] = ["ask.tcl", "settings.xml", "answer"].map(|name| scratch.path().join(name));
    let variable = if data == Data::System { "OPENMSX_SYSTEM_DATA" } else { "OPENMSX_USER_DATA" };
    let question = format!(
        "set renderer none
         set answer {}
         set file [open $answer.new w]
         fconfigure $file -encoding utf-8
         puts -nonewline $file $env({variable})
         close $file
         file rename $answer.new $answer
         exit",
        tcl::path(&answer)
    );
    files::write(&script, question).and_then(|()| files::write(&settings, NO_SETTINGS)).ok()?;
    let mut command = Command::new(program);
    command.arg("-setting").arg(settings).arg("-script").arg(script);
    command.envs(NO_SCREEN).stdout(Stdio::null()).stderr(Stdio::null());
    if data == Data::System {
        command.env("OPENMSX_HOME", scratch.path());
    }
    // openMSX takes longer to exit than to answer.
    Process::start(&mut command, &scratch, Duration::ZERO).ok()?.finish(PATIENCE, || answer.exists()).ok()?;
    Some(files::text(&files::read(&answer).ok()?).into())
}
