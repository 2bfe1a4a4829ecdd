//! `msxkit test`, `profile` and `capture`.

use std::path::{Path, PathBuf};

use super::game::Emulated;
use super::say;
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::emu::{Emulator, Rig, Scratch};
use crate::files;
use crate::project::Project;

const USUAL_SCRIPT: &str = "play.tcl";
const IDLE_FRAMES: u32 = 600;

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    game: Emulated,
    /// Run only the tests that have this in their name or their file's
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Write the golden pictures that are missing or differ, instead of failing
    #[arg(long)]
    update_pictures: bool,
    /// Run at most so many emulators at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
}

#[derive(clap::Args)]
pub struct Capture {
    #[command(flatten)]
    game: Emulated,
    /// The Tcl script that plays the game [default: play.tcl in the game's folder]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    played: Capture,
    /// Instead of playing a script, leave the keys alone for so many frames
    #[arg(long, value_name = "N", conflicts_with = "script", value_parser = clap::value_parser!(u32).range(3..))]
    frames: Option<u32>,
    /// How many routines to list. build/profile.txt has all
    #[arg(long, value_name = "N", default_value = "25")]
    top: usize,
}

impl Emulated {
    fn rig(&self) -> Result<(Project, Rig)> {
        let (project, game) = self.build.run()?;
        let (computer, folder, shared) = (self.machine.clone(), self.build.folder.clone(), project.shared_scripts());
        Ok((project, Rig { computer, folder, shared, ..Rig::new(Emulator::find()?, game) }))
    }
}

impl Test {
    pub fn run(&self) -> Result<()> {
        let (project, rig) = self.game.rig()?;
        let scripts = project.test_scripts();
        if scripts.is_empty() {
            return Err(Diagnostic::error("this game has no tests")
                .help("put .tcl files in its `tests` folder")
                .into());
        }
        let rig = Rig { only: self.only.clone().unwrap_or_default(), updates_pictures: self.update_pictures, ..rig };
        // Each thread waits for one emulator. With 0, rayon chooses.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from)).build();
        let threads = threads.map_err(|why| Diagnostic::error(format!("the tests cannot be started: {why}")))?;
        let outcomes = threads.install(|| rig.test(&scripts, &|outcome| say(outcome)))?;
        let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
        say(format!("{} passed, {failed} failed", outcomes.len() - failed));
        match failed {
            0 if outcomes.is_empty() => {
                Err(Diagnostic::error(format!("no test has `{}` in its name", rig.only)).into())
            }
            0 => Ok(()),
            _ => Err(Diagnostic::error(format!("the game fails {}", counted(failed, "test"))).into()),
        }
    }
}

impl Capture {
    fn script(&self, project: &Project) -> PathBuf {
        self.script.clone().unwrap_or_else(|| project.path(Path::new(USUAL_SCRIPT)))
    }

    pub fn run(&self) -> Result<()> {
        let (project, rig) = self.game.rig()?;
        let (script, example) =
            (self.script(&project), "as in `start_gif build/play.gif; hold right 120; save_screenshot build/play.png`");
        if !script.exists() {
            let error = Diagnostic::error("there is no such script").help(format!("write one, {example}"));
            return Err(error.in_file(&script).into());
        }
        let notes = rig.capture(&script)?;
        if notes.is_empty() {
            let error = Diagnostic::error("this script saves no picture").help(format!("ask for some, {example}"));
            return Err(error.in_file(&script).into());
        }
        notes.iter().for_each(say);
        Ok(())
    }
}

impl Profile {
    pub fn run(&self) -> Result<()> {
        let (project, rig) = self.played.game.rig()?;
        let (mut script, scratch) = (self.played.script(&project), Scratch::new()?);
        if self.frames.is_some() || self.played.script.is_none() && !script.exists() {
            let frames = self.frames.unwrap_or(IDLE_FRAMES);
            say(format!("no key is pressed for {frames} frames; a script in {USUAL_SCRIPT} can play the game"));
            script = scratch.path().join("idle.tcl");
            files::write(&script, format!("frames {frames}"))?;
        }
        let profile = rig.profile(&script)?;
        if profile.frames == 0 {
            let error = Diagnostic::error("the game has played no whole frame");
            return Err(error
                .help("a frame is the time from one call of `frame.wait` to the next; let more pass")
                .into());
        }
        let [table, graph] = ["profile.txt", "profile.svg"].map(|name| project.build_folder().join(name));
        files::write(&table, profile.report(usize::MAX) + "\n")?;
        files::write(&graph, profile.flame_graph(&format!("{}: cycles in a mean frame", project.name()))?)?;
        say(format!("\n{}\n\nwrote {} and {}", profile.report(self.top), table.display(), graph.display()));
        Ok(())
    }
}
