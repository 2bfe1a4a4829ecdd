//! Converts a project's songs and sound effects. Those that come from files are kept in `build/cache/`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::art::kept;
use super::cache::Shelf;
use super::manifest::{EffectEntry, Name};
use super::{MANIFEST, Progress, Project};
use crate::diagnostic::{Converted, Diagnostic, Result, about};
use crate::files;
use crate::music::{self, Chip, Effect, Synth};

pub struct Sounds {
    pub songs: Vec<(Name, Vec<u8>)>,
    /// The same songs for the PSG, or none.
    pub psg_songs: Vec<(Name, Vec<u8>)>,
    pub effects: Vec<(Name, Vec<u8>)>,
}

/// Also gives the errors and warnings. The assets that have errors are left out.
pub fn convert(project: &Project, has_small_songs: bool, progress: &Progress) -> (Sounds, Vec<Diagnostic>) {
    let manifest = &project.manifest;
    let songs = |shelf: Shelf, chip: Chip| {
        let wanted = manifest.songs.par_iter().filter(|_| chip == Chip::Opll || manifest.music.psg);
        let outcomes = wanted.map(|(name, entry)| {
            let (file, options) = entry.version(chip);
            let file = project.input(file);
            (name, song(project, (shelf, name), &file, (chip, &options), progress), file)
        });
        outcomes.collect::<Vec<_>>()
    };
    let shelf = if has_small_songs { Shelf::SmallSong } else { Shelf::Song };
    let (songs, psg_songs) = rayon::join(|| songs(shelf, Chip::Opll), || songs(Shelf::PsgSong, Chip::Psg));
    let effects = manifest.effects.par_iter().map(|(name, entry)| {
        let file = project.input(entry.file.as_deref().unwrap_or(Path::new(MANIFEST)));
        let with_name = |error: Diagnostic| error.note(format!("in the effect `{name}`"));
        let outcome = effect(project, name, &file, entry, progress);
        (name, outcome.map_err(|errors| errors.into_iter().map(with_name).collect()), file)
    });
    let mut found = about_psg_keys(project);
    let [songs, psg_songs, effects] = [songs, psg_songs, effects.collect()].map(|outcomes| {
        let keep = |(name, outcome, file): (&Name, _, PathBuf)| {
            Some((name.clone(), kept(about(&file, outcome, &mut found), &file, &mut found)?))
        };
        outcomes.into_iter().filter_map(keep).collect()
    });
    (Sounds { songs, psg_songs, effects }, found)
}

fn about_psg_keys(project: &Project) -> Vec<Diagnostic> {
    let warnings = project.manifest.songs.iter().filter_map(|(name, entry)| match project.manifest.music.psg {
        false if entry.psg.is_some() => Some(
            Diagnostic::warning(format!("the song `{name}` has a version for the PSG, which the game leaves out"))
                .help("set `psg = true` under [music]"),
        ),
        true if entry.loses_cues() => Some(
            Diagnostic::warning(format!("the song `{name}` has `cues`, and its version for the PSG has none"))
                .help(format!("give that version its own `file` and `cues` under [songs.{name}.psg]")),
        ),
        _ => None,
    });
    warnings.map(|warning| warning.in_file(&project.path(MANIFEST.as_ref()))).collect()
}

fn song(
    project: &Project,
    place: (Shelf, &Name),
    file: &Path,
    (chip, options): (Chip, &music::Options),
    progress: &Progress,
) -> Result<Converted<Vec<u8>>> {
    let source = files::read(file)?;
    project.cached(place, (&source, format!("{options:?}")), progress, || {
        let Converted { value, warnings } =
            music::convert_as(chip, matches!(place.0, Shelf::SmallSong), &source, options)?;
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
