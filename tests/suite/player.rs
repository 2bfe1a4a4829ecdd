//! The Z80's music player and its sound effects, in openMSX.

use msxkit::emu::{Machine, Music, Ram};
use msxkit::music::{Options, Refresh, Song};

use crate::hearing::{rms, samples, song};
use crate::modules::{Sample, busy_vgm, vgm, xm};
use crate::runtime::given_writes;
use crate::support::{Folder, corpus, files_in, list, pass};

const EFFECTS: &str = r#"
[songs.jingle]
file = "jingle.xm"
once = true
cues = [{ order = 0, row = 2, cue = 9 }]

[effects.coin]
tone = [1000, 2000]
steps = true
ms = 100
volume = 12

[effects.blast]
noise = [4, 20]
ms = 500
priority = 5

[effects.second]
file = "bank.afb"
number = 1
channel = "a"

[effects.chime]
file = "chime.xm"
"#;

pub fn game(theme: &[u8]) -> Folder {
    let folder = Folder::walk();
    folder.write("assets/theme.mod", theme);
    folder.write("jingle.xm", xm(&[Sample::plain().named("@trumpet 1v")], &["C-4 1; E-4 1; G-4 1; ."]));
    folder.write("chime.xm", xm(&[Sample::plain().named("@vibraphone")], &["C-6 1; G-6 1; off; .; .; ."]));
    folder.write("bank.afb", [2, 3, 0, 4, 0, 0x8F, 0xD0, 0x20, 0xAD, 0x34, 0x01, 0x4B, 0x07, 0xD0, 0x20]);
    folder.write("msxkit.toml", folder.text("msxkit.toml") + EFFECTS);
    folder.keep_whole_runtime();
    folder
}

pub fn given_song(song: &Song, machine: Machine, seconds: usize) -> [(&'static str, String); 2] {
    let frames = song.frames(if machine.is_50_hz { Refresh::Hz50 } else { Refresh::Hz60 }).take(60 * seconds);
    [given_writes(song, machine, seconds), ("cycles", list(frames.map(|frame| frame.cycles)))]
}

/// Between them they have every code of the stream.
fn themes() -> Vec<Vec<u8>> {
    let samples = [Sample::plain(), Sample::kick(), Sample::plain().named("@cue1")];
    let bar = "C-4 1 F96 | C-4 2; A04; E-4 1 037 | . | C-4 3; E-4 1 FC8; off; . | C-4 2";
    let mut sparse = vec![Vec::new(); 700];
    (0..300).for_each(|frame| sparse[frame] = vec![(0x10, (frame * frame % 251) as u8), (0x11, (frame / 2) as u8)]);
    sparse.extend_from_within(..10);
    sparse.extend_from_within(100..200);
    vec![xm(&samples, &[bar, bar, bar]), busy_vgm(), vgm(&sparse, Some(0))]
}

#[test]
fn the_player_makes_the_converters_writes_in_the_cycles_that_it_reports() {
    for (theme, is_50_hz) in themes().iter().zip([true, false, false]) {
        let machine = Machine { is_50_hz, ..Machine::default() };
        pass(game(theme).rig(machine), "song", &given_song(&song(theme, &Options::default()), machine, 16));
    }
}

#[test]
fn the_demos_song_plays_through_its_loop_on_an_fm_pac() {
    let (folder, machine) = (Folder::walk(), Machine { ram: Ram::Plain, music: Music::FmPac, ..Machine::default() });
    pass(
        folder.rig(machine),
        "song",
        &given_song(&song(&folder.read("assets/theme.mod"), &Options::default()), machine, 70),
    );
}

#[test]
fn corpus_modules_play_as_they_were_converted() {
    let Some(corpus) = corpus() else { return };
    for theme in files_in(&corpus.join("modules")).into_iter().step_by(5).map(|path| std::fs::read(path).unwrap()) {
        let machine = Machine { is_50_hz: true, ..Machine::default() };
        pass(game(&theme).rig(machine), "song", &given_song(&song(&theme, &Options::default()), machine, 20));
    }
}

#[test]
fn a_game_controls_the_song_and_plays_effects_over_it() {
    let folder = game(&busy_vgm());
    let given = [given_writes(&song(&busy_vgm(), &Options::default()), Machine::default(), 12)];
    pass(folder.rig(Machine::default()), "control", &given);
    pass(folder.rig(Machine::default()), "effects", &given);
}

#[test]
fn an_effect_lasts_as_long_at_50_hz() {
    pass(game(&busy_vgm()).rig(Machine { is_50_hz: true, ..Machine::default() }), "effect_length", &[]);
}

#[test]
fn the_wav_has_the_chips_in_the_balance_of_openmsx() {
    let mut frames = vec![Vec::new(); 120];
    frames[0] = vec![(0x30, 0x40), (0x10, 0xAC), (0x20, 0x18)];
    frames[50] = vec![(0x20, 0x08), (0x30, 0x4F)];
    frames[60] = vec![(0x40, 254), (0x47, 0xBE), (0x48, 15)];
    let folder = game(&vgm(&frames, None));
    pass(folder.rig(Machine::default()), "record", &[("wav", folder.path("heard.wav").display().to_string())]);
    let balance = |wav: &[u8]| {
        let (sound, rate) = samples(wav);
        let level = |seconds: f32| rms(&sound[(seconds * rate) as usize..][..8000]);
        20.0 * (level(1.5) / level(0.4)).log10()
    };
    let (actual, expected) =
        (balance(&song(&vgm(&frames, None), &Options::default()).to_wav()), balance(&folder.read("heard.wav")));
    assert!((actual - expected).abs() < 1.0, "the PSG is {actual} dB above the OPLL, and in openMSX {expected}");
}

#[test]
fn faulty_effects_are_all_reported() {
    let folder = game(&busy_vgm());
    folder.edit("msxkit.toml", "[1000, 2000]", "[1000, 20]");
    folder.edit("msxkit.toml", "noise = [4, 20]", "");
    folder.edit("msxkit.toml", "number = 1", "number = 2");
    folder.edit("msxkit.toml", "row = 2", "row = 64");
    folder.edit("msxkit.toml", "\"chime.xm\"", "\"chime.xm\"\nms = 5");
    insta::assert_snapshot!(folder.fail("build"));
}
