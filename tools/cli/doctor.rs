//! `msxkit doctor`: what this computer has, and what it lacks.

use std::path::PathBuf;

use super::say;
use crate::asm::{Backend, Choice};
use crate::c::Compiler;
use crate::diagnostic::{Diagnostic, Result};
use crate::emu::{Emulator, Rig, Scratch};
use crate::media::Target;
use crate::project::{Progress, Project, Template};

/// A program that a team wants and msxkit does not need: whose it is, its names, and where to get it.
const EDITORS: [(&str, &[&str], &str); 3] = [
    (
        "a map editor",
        &["tiled", "/Applications/Tiled.app/Contents/MacOS/Tiled", r"C:\Program Files\Tiled\tiled.exe"],
        "Tiled, from https://www.mapeditor.org",
    ),
    (
        "a tracker",
        &["openmpt", "milkytracker", "schismtracker", "ft2-clone", r"C:\Program Files\OpenMPT\bin\amd64\OpenMPT.exe"],
        "OpenMPT or MilkyTracker; any that saves MOD, XM, S3M or IT will do",
    ),
    (
        "a pixel editor",
        &["aseprite", "libresprite", "grafx2", "gimp", "/Applications/Aseprite.app/Contents/MacOS/aseprite"],
        "Aseprite, LibreSprite or GrafX2; any that saves PNG will do",
    ),
];

/// Fails if something that msxkit needs is missing or does not work.
pub fn run() -> Result<()> {
    let mut is_well = true;
    let mut tell = |finding: Result<String>| match finding {
        Ok(text) => say(format!("ok        {text}")),
        Err(errors) => {
            is_well = false;
            say(format!("MISSING   {}", errors.to_string().trim_start_matches("error: ").replace('\n', "\n         ")));
        }
    };
    let (emulator, assembler) = (Emulator::find(), Backend::find(Choice::Auto));
    tell(assembler.clone().map(|assembler| format!("assembling with {assembler}")));
    tell(emulator.clone().and_then(|emulator| {
        let Emulator { program, cbios } = &emulator;
        Ok(format!("{} at {}, with C-BIOS in {}", emulator.version()?, program.display(), cbios.display()))
    }));
    if let (Ok(emulator), Ok(assembler)) = (emulator, assembler) {
        [Target::Disk, Target::Rom].into_iter().for_each(|target| tell(try_a_game(&emulator, &assembler, target)));
    }
    match Compiler::find() {
        Ok(Compiler { program, version }) => {
            tell(Ok(format!("SDCC {version} at {}, for games in C", program.display())))
        }
        Err(why) => say(format!(
            "optional  only for games in C: {}",
            why.to_string().trim_start_matches("error: ").replace('\n', "\n         ")
        )),
    }
    for (what, names, source) in EDITORS {
        let found: Option<PathBuf> = names.iter().find_map(|name| which::which(name).ok());
        say(found.map_or(format!("optional  {what} was not found: {source}"), |path| {
            format!("ok        {what}: {}", path.display())
        }));
    }
    if is_well { Ok(()) } else { Err(Diagnostic::error("msxkit cannot do everything on this computer").into()) }
}

fn try_a_game(emulator: &Emulator, assembler: &Backend, target: Target) -> Result<String> {
    let folder = Scratch::new()?;
    let project = Project::create(&folder.path().join("trial"), Template::Walk)?;
    let game = project.build(target, assembler, &Progress::unseen())?.value.game;
    let outcomes = Rig::new(emulator.clone(), game).test(&project.test_scripts(), &|_| ())?;
    match outcomes.into_iter().find_map(|outcome| outcome.failure) {
        Some(why) => Err(Diagnostic::error(format!("a new game does not run as a {target}"))
            .note(why)
            .help("msxkit needs openMSX 18 or later; OPENMSX names another")
            .into()),
        None => Ok(format!("a new game builds, boots and passes its tests as a {target}")),
    }
}
