//! A module's effects, timing, songs and loop.

use std::process::Command;

use msxkit::music::{Options, Refresh};

use crate::hearing::{Voice, hear, semitones_from, song};
use crate::modules::{RATE, Sample, protracker, xm};
use crate::support::{Folder, corpus, files_in, has_program};

/// The first voice in each tick, on a patch that holds its level.
fn ticks_of(sample: Sample, pattern: &str) -> Vec<Voice> {
    let song = song(&xm(&[sample.named("@organ 1v")], &[pattern]), &Options::default());
    hear(&song, Refresh::Hz50, 6 * pattern.split(';').count()).iter().map(|moment| moment.voices[0]).collect()
}

#[track_caller]
fn assert_close(actual: impl IntoIterator<Item = f32>, expected: &[f32], tolerance: f32) {
    let actual: Vec<f32> = actual.into_iter().collect();
    let is_close =
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{actual:.2?} should be {expected:.2?}");
}

/// Semitones from the first tick's pitch, in the second row.
fn second_row_pitches(pattern: &str) -> Vec<f32> {
    let ticks = ticks_of(Sample::plain(), pattern);
    ticks[6..12].iter().map(|tick| semitones_from(ticks[0].hertz, tick.hertz)).collect()
}

/// Steps of 3 dB below the first tick.
fn steps_down(ticks: &[Voice], at: &[usize]) -> Vec<f32> {
    at.iter().map(|&tick| f32::from(ticks[tick].volume) - f32::from(ticks[0].volume)).collect()
}

#[test]
fn effects_change_the_pitch() {
    // FastTracker plays an arpeggio from its last note down.
    assert_close(second_row_pitches("C-4 1; 047"), &[0.0, 7.0, 4.0, 0.0, 7.0, 4.0], 0.08);
    assert_close(second_row_pitches("C-4 1; 110"), &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 0.08);
    assert_close(second_row_pitches("C-4 1; 208"), &[0.0, -0.5, -1.0, -1.5, -2.0, -2.5], 0.08);
    assert_close(second_row_pitches("C-4 1; E18"), &[0.5; 6], 0.08);
    assert_close(second_row_pitches("C-4 1; D#4 310"), &[0.0, 1.0, 2.0, 3.0, 3.0, 3.0], 0.08);
    let vibrato = ticks_of(Sample::plain(), "C-4 1; 488; 400; 400");
    let offsets = || vibrato.iter().map(|tick| semitones_from(vibrato[0].hertz, tick.hertz));
    assert_close([offsets().fold(0.0, f32::min), offsets().fold(0.0, f32::max)], &[-1.0, 1.0], 0.12);
    assert_eq!(vibrato.iter().filter(|tick| tick.is_struck).count(), 1);
}

#[test]
fn effects_change_the_volume_and_it_does_not_stick() {
    for pattern in ["C-4 1; C20; C10; C-4 1", "C-4 1; v32; v16; C-4 1", "C-4 1; G20; G10; G40"] {
        assert_close(steps_down(&ticks_of(Sample::plain(), pattern), &[4, 7, 13, 19]), &[0.0, 2.0, 4.0, 0.0], 0.0);
    }
    assert_close(steps_down(&ticks_of(Sample::plain(), "C-4 1; A08; A03; ."), &[12, 23]), &[3.0, 5.7], 1.0);
    let swelling = Sample { envelope: vec![(0, 64), (6, 64), (12, 8), (18, 8), (24, 64)], ..Sample::plain() };
    assert_close(steps_down(&ticks_of(swelling, "C-4 1; .; .; .; ."), &[3, 14, 28]), &[0.0, 6.0, 0.0], 0.0);
    let tremolo = ticks_of(Sample::plain(), "C-4 1 v32; 747; 700; 700; 700");
    let volumes = || tremolo.iter().map(|tick| tick.volume);
    assert!(volumes().max().unwrap() - volumes().min().unwrap() >= 5, "{tremolo:?}");
}

#[test]
fn notes_are_cut_delayed_and_retriggered() {
    let when = |pattern: &str, is: fn(&Voice) -> bool| -> Vec<usize> {
        (0..).zip(ticks_of(Sample::plain(), pattern)).filter(|(_, tick)| is(tick)).map(|(tick, _)| tick).collect()
    };
    assert_eq!(when("C-4 1 EC3; .", |tick| tick.is_on), [0, 1, 2]);
    assert_eq!(when("C-4 1; off", |tick| tick.is_on), [0, 1, 2, 3, 4, 5]);
    assert_eq!(when(".; C-4 1 ED4", |tick| tick.is_struck), [10]);
    let plucked = Sample::of(3000, false, |at| (at * std::f32::consts::TAU / 32.0).sin() * (-at / 300.0).exp());
    assert_eq!(
        ticks_of(plucked, "C-4 1 E92; .").iter().map(|tick| tick.is_struck).take(7).collect::<Vec<_>>(),
        [true, false, true, false, true, false, false]
    );
}

#[test]
fn effects_change_the_length() {
    let cases: [(&[&str], f32); 7] = [
        (&["C-4 1; .; .; ."], 24.0),
        (&["C-4 1 F03; .; F0C; ."], 30.0),
        (&["C-4 1 FC8; .; F64; ."], 7.5 + 15.0),
        (&["C-4 1; D02; .; .", ".; .; .; ."], 24.0),
        (&["C-4 1; B02; .", ".; .; .; .", "E-4 1; B00; ."], 24.0),
        (&["C-4 1; E60; .; E62"], 60.0),
        (&["C-4 1; EE3; ."], 36.0),
    ];
    for (patterns, fiftieths) in cases {
        let seconds = song(&xm(&[Sample::plain()], patterns), &Options::default()).seconds() as f32;
        assert!((seconds * 50.0 - fiftieths).abs() < 1.3, "{patterns:?} lasts {seconds} s");
    }
}

#[test]
fn any_bpm_keeps_its_tempo_at_both_refresh_rates() {
    for bpm in [32, 97, 125, 150, 201, 255] {
        let song = song(&xm(&[Sample::plain()], &[&format!("C-4 1 F{bpm:02X}; off")]), &Options::default());
        for refresh in [Refresh::Hz50, Refresh::Hz60] {
            let strikes: Vec<usize> = (0..)
                .zip(hear(&song, refresh, 20_000))
                .filter(|(_, moment)| moment.voices[0].is_struck)
                .map(|(frame, _)| frame)
                .collect();
            let seconds = strikes[strikes.len() - 1] as f64 / refresh.hertz() / (strikes.len() - 1) as f64;
            assert!(
                (seconds / (12.0 * 2.5 / f64::from(bpm)) - 1.0).abs() < 0.005,
                "{bpm} BPM at {refresh:?}: {seconds} s"
            );
        }
    }
}

#[test]
fn songs_that_loop_by_themselves_are_separate() {
    let patterns = ["C-4 1; B00", "E-4 1; .; D00", "G-4 1; B02", "C-5 1; .; .; .; B03"];
    for module in [xm(&[Sample::plain().named("@flute")], &patterns), protracker(&Sample::plain(), &patterns)] {
        for (number, (first, last, rows)) in
            [(0.0, 0.0, 2.0), (4.0, 7.0, 5.0), (12.0, 12.0, 5.0)].into_iter().enumerate()
        {
            let song = song(
                &module,
                &Options {
                    song: number,
                    instruments: [("1".into(), "flute".parse().unwrap())].into(),
                    ..Options::default()
                },
            );
            let heard = hear(&song, Refresh::Hz50, 200);
            assert_close(
                [1, 199].map(|frame| semitones_from(RATE / 32.0, heard[frame].voices[0].hertz)),
                &[first, last],
                0.25,
            );
            assert_close([song.seconds() as f32], &[rows * 0.12], 0.03);
        }
        let folder = Folder::new();
        folder.write("songs.mod", module);
        assert!(folder.fail("music songs.mod --song 3").contains("there is no song 3: this module has 3 songs"));
    }
}

/// A loop must sound as the same rows do when they are written out again.
#[test]
fn a_note_rings_on_over_the_loop_point() {
    let (intro, body) =
        ("C-3 1 | . | C-4 2; .; E-3 1 v20", "G-4 1; . | . | C-4 2; A-4 1; . | D-4 1 v40; . | A02; . | A02");
    let samples = [Sample::plain().named("@flute"), Sample::kick().named("@bass_drum")];
    let looped = song(&xm(&samples, &[intro, &format!("{body} | B01")]), &Options::default());
    let written_out = song(&xm(&samples, &[intro, body, body, body, body, body, body]), &Options::default());
    let sound = |song| -> Vec<(Vec<Voice>, u8)> {
        let sorted = |mut voices: Vec<Voice>| (voices.sort_by(|a, b| a.hertz.total_cmp(&b.hertz)), voices).1;
        hear(song, Refresh::Hz50, 200).iter().map(|moment| (sorted(moment.sounding()), moment.drums)).collect()
    };
    for (frame, (actual, expected)) in sound(&looped).iter().zip(sound(&written_out)).enumerate() {
        assert_eq!(*actual, expected, "frame {frame}");
    }
}

#[test]
fn a_song_that_plays_once_ends_in_silence() {
    let song = song(&xm(&[Sample::plain()], &["C-4 1 | E-4 1; ."]), &Options { once: true, ..Options::default() });
    let heard = hear(&song, Refresh::Hz50, 100);
    assert_eq!(heard.iter().map(|moment| moment.sounding().len()).collect::<Vec<_>>(), [vec![2; 12], vec![0]].concat());
}

#[test]
fn corpus_modules_keep_the_budget() {
    let Some(corpus) = corpus() else { return };
    for path in files_in(&corpus.join("modules")) {
        let song = song(&std::fs::read(&path).unwrap(), &Options::default());
        assert!(song.worst_cycles() <= 6000, "{path:?} takes {} cycles", song.worst_cycles());
    }
}

#[test]
fn corpus_modules_last_as_long_as_in_libopenmpt() {
    let Some(corpus) = corpus().filter(|_| has_program("openmpt123")) else { return };
    for path in files_in(&corpus.join("modules")) {
        let song = song(&std::fs::read(&path).unwrap(), &Options::default());
        let output = Command::new("openmpt123").args(["--info", "--subsong", "0"]).arg(&path).output().unwrap();
        let info = String::from_utf8_lossy(&output.stdout).into_owned();
        let (minutes, seconds) =
            info.lines().find_map(|line| line.strip_prefix("Duration...: ")?.split_once(':')).unwrap();
        let expected = 60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap();
        assert!((song.seconds() / expected - 1.0).abs() < 0.01, "{path:?} lasts {} s, not {expected}", song.seconds());
    }
}
