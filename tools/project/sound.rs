//! Converts a project's songs and sound effects. A converted song is kept in `build/cache/`.

use std::path::Path;

use rayon::prelude::*;

use super::art::kept;
use super::manifest::{EffectEntry, Name, SongEntry};
use super::{MANIFEST, Progress, Project};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::music::{self, Effect, Synth};

#[derive(Default)]
pub struct Sounds {
    pub songs: Vec<(Name, Vec<u8>)>,
    pub effects: Vec<(Name, Vec<u8>)>,
}

/// Also gives the errors and warnings. The assets that have errors are left out.
pub fn convert(project: &Project, progress: &Progress) -> (Sounds, Vec<Diagnostic>) {
    let songs: Vec<(&Name, Result<Converted<Vec<u8>>>)> =
        project.manifest.songs.par_iter().map(|(name, entry)| (name, song(project, name, entry, progress))).collect();
    let (mut sounds, mut found) = (Sounds::default(), Vec::new());
    for (name, outcome) in songs {
        let file = project.input(&project.manifest.songs[name].file);
        let bytes = about(&file, outcome, &mut found);
        sounds.songs.extend(kept(bytes, &file, &mut found).map(|bytes| (name.clone(), bytes)));
    }
    for (name, entry) in &project.manifest.effects {
        let file = project.input(entry.file.as_deref().unwrap_or(Path::new(MANIFEST)));
        let outcome = effect(&file, entry)
            .map_err(|errors| errors.into_iter().map(|error| error.note(format!("in the effect `{name}`"))).collect());
        let effect = about(&file, outcome, &mut found);
        sounds.effects.extend(
            kept(effect, &file, &mut found).map(|effect| (name.clone(), effect.to_bytes(entry.priority.unwrap_or(1)))),
        );
    }
    (sounds, found)
}

fn song(project: &Project, name: &Name, entry: &SongEntry, progress: &Progress) -> Result<Converted<Vec<u8>>> {
    let (source, options) = (files::read(&project.input(&entry.file))?, entry.options());
    let cached = project.cache(&format!("{name}.song"), (&source, format!("{options:?}")));
    if let Some(song) = cached.get() {
        return Ok(song);
    }
    let Converted { value, warnings } =
        progress.step(&format!("converting the song `{name}`"), || music::convert(&source, &options))?;
    let song = Converted { value: value.song.bytes().to_vec(), warnings };
    cached.put(&song)?;
    Ok(song)
}

fn effect(file: &Path, entry: &EffectEntry) -> Result<Converted<Effect>> {
    let (channel, number) = (entry.channel.unwrap_or_default(), entry.number.unwrap_or(0));
    if entry.file.is_none() {
        let (tone, noise, volume) = (entry.tone.clone(), entry.noise.clone(), entry.volume.clone());
        return Effect::from_synth(
            &Synth { milliseconds: entry.ms.unwrap_or(200), tone, noise, volume, steps: entry.steps },
            channel,
        )
        .map(Converted::clean);
    }
    if entry.ms.is_some() || [&entry.tone, &entry.noise, &entry.volume].iter().any(|course| !course.is_empty()) {
        return Err(Diagnostic::error("`ms`, `tone`, `noise` and `volume` are for an effect without a `file`")
            .help("leave out one or the other")
            .into());
    }
    match files::extension(file).as_str() {
        "afx" => Effect::from_ayfx(&files::read(file)?, None, channel).map(Converted::clean),
        "afb" => Effect::from_ayfx(&files::read(file)?, Some(number), channel).map(Converted::clean),
        _ => Effect::from_module(&files::read(file)?, number),
    }
}
