//! `cargo xtask bench`: measures, and prints each figure beside its target.

mod growth;
mod host;
mod loading;
mod music;
mod runtime;
mod scrolling;
mod soak;
mod workflow;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use msxkit::asm::Backend;
use msxkit::emu::{Computer, Emulator, Machine, Rig};
use msxkit::media::Target;
use msxkit::project::{Progress, Project};

use crate::repository;

#[derive(clap::Args)]
pub struct Arguments {
    /// Measure only this
    part: Option<Part>,
    /// A folder whose `modules` folder holds the songs to convert. Without it, the demo's are used
    #[arg(long, env = "MSXKIT_CORPUS", value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// A program that takes pairs of a module and a WAV file, and ends its output with their mean scores
    #[arg(long, env = "MSXKIT_SCORER", value_name = "PROGRAM")]
    scorer: Option<PathBuf>,
    /// A VGM file whose packed size is wanted
    #[arg(long, value_name = "FILE")]
    vgm: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    Runtime,
    Scrolling,
    Loading,
    Music,
    Workflow,
    C,
    Growth,
    Soak,
}

impl Arguments {
    pub fn run(mut self) -> Result<()> {
        let corpus =
            self.corpus.take().or_else(|| Some(PathBuf::from("../shared/corpus")).filter(|path| path.is_dir()));
        self.scorer =
            self.scorer.or_else(|| Some(corpus.as_ref()?.join("../tools/music-score")).filter(|path| path.is_file()));
        let modules = corpus.map_or_else(|| "examples/walk/assets".into(), |corpus| corpus.join("modules"));
        let parts = self.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
        parts.iter().try_for_each(|part| match part {
            Part::Runtime => runtime::measure(),
            Part::Scrolling => scrolling::measure(),
            Part::Loading => loading::measure(),
            Part::Music => music::measure(&modules, self.scorer.as_deref(), &self.vgm),
            Part::Workflow => workflow::measure(),
            Part::C => runtime::measure_c().and_then(|()| workflow::measure_c()),
            Part::Growth => growth::measure(),
            Part::Soak => soak::measure(),
        })
    }
}

fn print(what: &str, figure: impl Display, target: &str) {
    println!("{what:<58} {:<40} {target}", figure.to_string());
}

fn figures_of(notes: &[String]) -> Result<BTreeMap<String, f64>> {
    let parse = |note: &String| {
        let (name, figure) = note.split_once(' ').context("a note is a name and a figure")?;
        Ok((name.to_owned(), figure.parse()?))
    };
    notes.iter().map(parse).collect()
}

/// Builds a project, runs a script of `xtask/bench/` on it and gives its notes.
fn run_script(project: &Path, script: &str, given: &[(&str, String)]) -> Result<Vec<String>> {
    run_script_on(Machine::default(), project, script, given)
}

fn run_script_on(machine: Machine, project: &Path, script: &str, given: &[(&str, String)]) -> Result<Vec<String>> {
    let built = Project::open(project)?.build(Target::Disk, &Backend::Builtin, &Progress::unseen())?.value;
    let mut rig = Rig::new(Emulator::find()?, built.game);
    rig.computer = Computer::Own(machine);
    rig.patience = std::time::Duration::from_secs(1800);
    rig.given = given.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
    let outcomes = rig.test(&[repository("xtask/bench").join(script)], &|_| ())?;
    if let Some(failed) = outcomes.iter().find(|outcome| outcome.failure.is_some()) {
        bail!("{failed}");
    }
    Ok(outcomes.into_iter().flat_map(|outcome| outcome.notes).collect())
}
