//! `msxkit run` and `watch`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::game::Emulated;
use super::{say, warn};
use crate::diagnostic::{Converted, Result};
use crate::emu::{Emulator, Player, Start};
use crate::game::Game;
use crate::project::{Built, Project, Watcher};

const TICK: Duration = Duration::from_millis(20);
/// A build may have failed on a file that an editor is still writing.
const GRACE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: Emulated,
    /// Start at this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A Tcl file to run when the game has booted, for cheats or breakpoints
    #[arg(long, value_name = "FILE")]
    script: Vec<PathBuf>,
}

/// Passes on what the game's scripts say, and tells whether its window is still open.
fn attend(player: &mut Player) -> Result<bool> {
    let is_running = player.is_running();
    player.hear().iter().for_each(say);
    is_running
}

impl Arguments {
    fn start(&self, emulator: &Emulator, project: &Project, game: Game) -> Result<Player> {
        let (computer, level, scripts) = (self.game.machine.clone(), self.level.clone(), self.script.clone());
        let start = Start { computer, medium: project.copy_to_play(&game)?, level, scripts };
        say("F10 opens openMSX's console, which has `actors`, `show LABEL`, `levels` and `go_to_level NAME`");
        Player::start(emulator, game, &start)
    }

    pub fn run(&self) -> Result<()> {
        let (project, game) = self.game.build.run()?;
        let mut player = self.start(&Emulator::find()?, &project, game)?;
        while attend(&mut player)? {
            std::thread::sleep(TICK);
        }
        Ok(())
    }

    /// Builds after every change, until the window is closed. Only what differs from the last build is told.
    pub fn watch(&self) -> Result<()> {
        let build = &self.game.build;
        let (emulator, mut watcher) = (Emulator::find()?, Watcher::new(&build.folder)?);
        let (mut player, mut last) = (None::<Player>, None::<Result<Converted<Built>>>);
        let (mut saved, mut warned) = (BTreeSet::new(), Vec::new());
        loop {
            let project = Project::open(&build.folder);
            let built = project.as_ref().map_err(Clone::clone).and_then(|project| build.quietly(project));
            watcher.follow(project.iter().flat_map(Project::inputs));
            if let Some(more) = built.is_err().then(|| watcher.wait(GRACE)).flatten() {
                saved.extend(more);
                continue;
            }
            project.iter().for_each(|project| warn(&project.warn_of_unused(&saved)));
            match (&project, &built) {
                _ if last.as_ref() == Some(&built) => {}
                (Ok(project), Ok(Converted { value, warnings })) => {
                    warn(&warnings.iter().filter(|warning| !warned.contains(*warning)).cloned().collect::<Vec<_>>());
                    warned.clone_from(warnings);
                    build.report(value)?;
                    player.take_if(|player| !player.can_take(&value.game));
                    match &mut player {
                        Some(player) => player.update(value.game.clone(), &project.image_to_play(&value.game)?)?,
                        None => player = Some(self.start(&emulator, project, value.game.clone())?),
                    }
                }
                (Err(errors), _) | (_, Err(errors)) => {
                    eprintln!("{errors}");
                    say(if player.is_some() {
                        "the game keeps running without this change"
                    } else {
                        "the game starts when that is fixed"
                    });
                    player
                        .iter_mut()
                        .try_for_each(|player| player.show_error("The build has failed: see the terminal."))?;
                }
            }
            last = Some(built);
            saved = loop {
                if !player.as_mut().map_or(Ok(true), attend)? {
                    return Ok(());
                }
                if let Some(saved) = watcher.wait(TICK) {
                    break saved;
                }
            };
        }
    }
}
