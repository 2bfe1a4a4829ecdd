//! `msxkit new` and `build`, and the options that every command on a game has.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::{say, warn};
use crate::asm::{Backend, Choice};
use crate::diagnostic::{Converted, Result};
use crate::emu::Computer;
use crate::game::Game;
use crate::media::Target;
use crate::project::{Built, Language, Progress, Project, Starter};

#[derive(clap::Args)]
pub struct New {
    /// The game's folder, which gives it its name
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    #[arg(long, value_enum, default_value = "walk")]
    template: Starter,
    #[arg(long, value_enum, default_value = "asm")]
    language: Language,
}

#[derive(clap::Args)]
pub struct Build {
    /// The folder with msxkit.toml
    #[arg(value_name = "DIR", default_value = ".", value_hint = clap::ValueHint::DirPath)]
    pub folder: PathBuf,
    #[arg(long, value_enum, default_value = "disk")]
    target: Target,
    #[arg(long, value_enum, default_value = "auto")]
    assembler: Choice,
}

/// A build, and the MSX to run it on.
#[derive(clap::Args)]
pub struct Emulated {
    #[command(flatten)]
    pub build: Build,
    /// msx2 or msx2+, with -50hz or -nofm (no MSX-Music) after it if you like, or one of openMSX's machines, such as C-BIOS_MSX2+ or Philips_NMS_8250
    #[arg(long, value_name = "NAME", default_value = "msx2")]
    pub machine: Computer,
}

impl New {
    pub fn run(&self) -> Result<()> {
        let project = Project::start_in(self.language, &self.folder, self.template)?;
        say(format!("made `{}` in {}; play it there with `msxkit watch`", project.name(), self.folder.display()));
        Ok(())
    }
}

impl Build {
    pub fn run(&self) -> Result<(Project, Game)> {
        let project = Project::open(&self.folder)?;
        let built = self.quietly(&project)?;
        warn(&built.warnings);
        self.report(&built.value)?;
        Ok((project, built.value.game))
    }

    /// Shows its progress on a terminal, and leaves nothing there.
    pub fn quietly(&self, project: &Project) -> Result<Converted<Built>> {
        let spinner = ProgressBar::new_spinner();
        let show = |steps: &[String]| {
            spinner.set_message(steps.join(", "));
            spinner.enable_steady_tick(Duration::from_millis(100));
        };
        let built = project.build(self.target, &Backend::find(self.assembler)?, &Progress::new(&show));
        spinner.finish_and_clear();
        built
    }

    pub fn report(&self, built: &Built) -> Result<()> {
        built.messages.iter().for_each(say);
        say(format!("built {} with {}\n{}", built.game.file.display(), Backend::find(self.assembler)?, built.usage));
        Ok(())
    }
}
