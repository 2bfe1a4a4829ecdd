//! Converts a project's songs and sound effects. Those that come from files are kept in `build/cache/`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::art::kept;
use super::cache::Shelf;
use super::manifest::{EffectEntry, Name, SongEntry};
use super::{MANIFEST, Progress, Project};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::music::{self, Effect, Synth};

pub struct Sounds {
    pub songs: Vec<(Name, Vec<u8>)>,
    pub effects: Vec<(Name, Vec<u8>)>,
}

/// Also gives the errors and warnings. The assets that have errors are left out.
pub fn convert(project: &Project, progress: &Progress) -> (Sounds, Vec<Diagnostic>) {
    let manifest = &project.manifest;
    let songs = manifest.songs.par_iter().map(|(name, entry)| {
        let file = project.input(&entry.file);
        (name, song(project, name, &file, entry, progress), file)
    });
    let effects = manifest.effects.par_iter().map(|(name, entry)| {
        let file = project.input(entry.file.as_deref().unwrap_or(Path::new(MANIFEST)));
        let with_name = |error: Diagnostic| error.note(format!("in the effect `{name}`"));
        let outcome = effect(project, name, &file, entry, progress);
        (name, outcome.map_err(|errors| errors.into_iter().map(with_name).collect()), file)
    });
    let mut found = Vec::new();
    let [songs, effects] = [songs.collect::<Vec<_>>(), effects.collect()].map(|outcomes| {
        let keep = |(name, outcome, file): (&Name, _, PathBuf)| {
            Some((name.clone(), kept(about(&file, outcome, &mut found), &file, &mut found)?))
        };
        outcomes.into_iter().filter_map(keep).collect()
    });
    (Sounds { songs, effects }, found)
}

fn song(
    project: &Project,
    name: &Name,
    file: &Path,
    entry: &SongEntry,
    progress: &Progress,
) -> Result<Converted<Vec<u8>>> {
    let (source, options) = (files::read(file)?, entry.options());
    project.cached((Shelf::Song, name), (&source, format!("{options:?}")), progress, || {
        let Converted { value, warnings } = music::convert(&source, &options)?;
        Ok(Converted { value: value.song.bytes().to_vec(), warnings })
    })
}

fn effect(
    project: &Project,
    name: &Name,
    file: &Path,
    entry: &EffectEntry,
    progress: &Progress,
) -> Result<Converted<Vec<u8>>> {
    let (channel, number) = (entry.channel.unwrap_or_default(), entry.number.unwrap_or(0));
    let to_bytes = |Converted { value, warnings }: Converted<Effect>| Converted {
        value: value.to_bytes(entry.priority.unwrap_or(1)),
        warnings,
    };
    if entry.file.is_none() {
        let (tone, noise, volume) = (entry.tone.clone(), entry.noise.clone(), entry.volume.clone());
        let synth = Synth { milliseconds: entry.ms.unwrap_or(200), tone, noise, volume, steps: entry.steps };
        return Effect::from_synth(&synth, channel).map(Converted::clean).map(to_bytes);
    }
    if entry.ms.is_some() || [&entry.tone, &entry.noise, &entry.volume].iter().any(|course| !course.is_empty()) {
        return Err(Diagnostic::error("`ms`, `tone`, `noise` and `volume` are for an effect without a `file`")
            .help("leave out one or the other")
            .into());
    }
    let source = files::read(file)?;
    let convert = || match files::extension(file).as_str() {
        "afx" => Effect::from_ayfx(&source, None, channel).map(Converted::clean),
        "afb" => Effect::from_ayfx(&source, Some(number), channel).map(Converted::clean),
        _ => Effect::from_module(&source, number),
    };
    project.cached((Shelf::Effect, name), (&source, format!("{entry:?}")), progress, || convert().map(to_bytes))
}
