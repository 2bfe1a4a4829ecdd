//! Converts a project's songs and sound effects. A converted song is kept in `build/cache/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use rayon::prelude::*;

use super::art::kept;
use super::manifest::{EffectEntry, Name, SongEntry};
use super::{MANIFEST, Project};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::music::{self, Effect, Synth};

/// A hash of the converter's source, so that a new version does not take an old one's results.
const CONVERTER: &str = env!("MSXKIT_MUSIC_HASH");

#[derive(Default)]
pub struct Sounds {
    pub songs: Vec<(Name, Vec<u8>)>,
    pub effects: Vec<(Name, Vec<u8>)>,
}

/// Also gives the errors and warnings. The assets that have errors are left out.
pub fn convert(project: &Project) -> (Sounds, Vec<Diagnostic>) {
    let songs: Vec<(&Name, Result<Converted<Vec<u8>>>)> =
        project.manifest.songs.par_iter().map(|(name, entry)| (name, song(project, name, entry))).collect();
    let (mut sounds, mut found) = (Sounds::default(), Vec::new());
    for (name, outcome) in songs {
        let file = project.path(&project.manifest.songs[name].file);
        let bytes = about(&file, outcome, &mut found);
        sounds.songs.extend(kept(bytes, &file, &mut found).map(|bytes| (name.clone(), bytes)));
    }
    for (name, entry) in &project.manifest.effects {
        let file = project.path(entry.file.as_deref().unwrap_or(Path::new(MANIFEST)));
        let outcome = effect(&file, entry)
            .map_err(|errors| errors.into_iter().map(|error| error.note(format!("in the effect `{name}`"))).collect());
        let effect = about(&file, outcome, &mut found);
        sounds.effects.extend(
            kept(effect, &file, &mut found).map(|effect| (name.clone(), effect.to_bytes(entry.priority.unwrap_or(1)))),
        );
    }
    (sounds, found)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn song(project: &Project, name: &Name, entry: &SongEntry) -> Result<Converted<Vec<u8>>> {
    let (source, options) = (files::read(&project.path(&entry.file))?, entry.options());
    let inputs = hash((CONVERTER, &source, format!("{options:?}")));
    let path = project.build_folder().join(format!("cache/{name}.json"));
    // The seal covers the result too, so a damaged entry is simply made again.
    let cached = files::read(&path)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<(u64, Vec<u8>, Vec<Diagnostic>)>(&bytes).ok());
    if let Some((_, value, warnings)) = cached.filter(|(seal, value, _)| *seal == hash((inputs, value))) {
        return Ok(Converted { value, warnings });
    }
    let Converted { value: conversion, warnings } = music::convert(&source, &options)?;
    let value = conversion.song.bytes().to_vec();
    files::write(&path, serde_json::to_vec(&(hash((inputs, &value)), &value, &warnings)).unwrap_or_default())?;
    Ok(Converted { value, warnings })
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
