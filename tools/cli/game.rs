//! `msxkit build`, `run` and `test`.

use std::path::PathBuf;

use super::{say, warn};
use crate::asm::{Backend, Choice};
use crate::diagnostic::{Diagnostic, Result};
use crate::emu::{Emulator, Rig};
use crate::project::{Built, Project};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// A 720 KB disk that boots by itself
    Disk,
}

#[derive(clap::Args)]
pub struct Build {
    /// The folder with msxkit.toml
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[arg(long, value_enum, default_value = "disk")]
    target: Target,
    #[arg(long, value_enum, default_value = "auto")]
    assembler: Choice,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    build: Build,
    /// One of openMSX's machines for which you have the ROMs, such as Philips_NMS_8250
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
}

impl Build {
    pub fn build(&self) -> Result<(Project, Built)> {
        let (project, assembler) = (Project::open(&self.folder)?, Backend::find(self.assembler)?);
        let built = project.build(&assembler)?;
        warn(&built.warnings);
        built.value.messages.iter().for_each(say);
        say(format!("built {} with {assembler}\n{}", built.value.disk.display(), built.value.usage));
        Ok((project, built.value))
    }

    pub fn test(&self) -> Result<()> {
        let (project, built) = self.build()?;
        let scripts = project.test_scripts();
        if scripts.is_empty() {
            return Err(Diagnostic::error("this game has no tests")
                .help("put .tcl files in its `tests` folder")
                .into());
        }
        let rig = Rig::new(Emulator::find()?, &built.disk, &built.symbols);
        let (mut passed, mut failed) = (0, 0);
        for script in scripts {
            for outcome in rig.run(&script)? {
                say(&outcome);
                *if outcome.failure.is_some() { &mut failed } else { &mut passed } += 1;
            }
        }
        say(format!("{passed} passed, {failed} failed"));
        if failed == 0 { Ok(()) } else { Err(Diagnostic::error("the game fails its tests").into()) }
    }
}

impl Run {
    pub fn run(&self) -> Result<()> {
        let (project, built) = self.build.build()?;
        Emulator::find()?.play(
            &project.disk_to_play(&built)?,
            self.machine.as_deref(),
            &project.build_folder().join("openmsx"),
        )
    }
}
