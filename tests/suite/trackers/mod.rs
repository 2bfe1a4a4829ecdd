//! Modules are played as libopenmpt plays them: in pitch, loudness and length, tick by tick.

mod cases;
mod compare;
mod write;

use write::Dialect;

use crate::support::{Folder, has_program};

/// A short song in each format.
pub fn samples() -> [Vec<u8>; 4] {
    [Dialect::ProTracker, Dialect::S3m, Dialect::Xm, Dialect::It].map(|own| write::module(own, &cases::effects(own)[0]))
}

fn plays_as_libopenmpt(dialects: &[Dialect]) {
    if !has_program("openmpt123") {
        return;
    }
    for &dialect in dialects {
        let songs = [cases::effects(dialect), cases::notes(dialect)].concat();
        let differences = compare::differences(dialect, &songs, &Folder::new().path(""));
        println!("{dialect:?}: {} songs", songs.len());
        assert!(differences.is_empty(), "{} of {} differ\n{}", differences.len(), songs.len(), differences.join("\n"));
    }
}

#[test]
fn mod_files() {
    plays_as_libopenmpt(&[Dialect::ProTracker, Dialect::SixChannels]);
}

#[test]
fn s3m_files() {
    plays_as_libopenmpt(&[Dialect::S3m]);
}

#[test]
fn xm_files() {
    plays_as_libopenmpt(&[Dialect::Xm, Dialect::XmWithPeriods]);
}

#[test]
fn it_files() {
    plays_as_libopenmpt(&[Dialect::It, Dialect::OldIt, Dialect::ItWithSamples]);
}
