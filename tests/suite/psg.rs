//! Songs for the PSG: how modules are arranged for it, and how a game plays them without MSX-Music.

use msxkit::emu::{Machine, Music};
use msxkit::music::{self, Chip, Options, Refresh, Song};

use crate::hearing::{hear, pitch_of, samples, semitones_from, song};
use crate::modules::{Sample, busy_vgm, vgm, xm};
use crate::player::{game, given_song};
use crate::support::{Folder, pass};

const WITHOUT_FM: fn(bool) -> Machine = |is_50_hz| Machine { is_50_hz, music: Music::Absent, ..Machine::default() };

fn said(folder: &Folder, line: &str) -> String {
    let run = folder.run(line);
    run.out + &run.err
}

fn for_psg(module: &[u8]) -> Song {
    music::convert_for(Chip::Psg, module, &Options::default()).unwrap().value.song
}

/// The pitch of each channel whose tone is heard, and whether any has noise.
fn sounding(registers: &[u8]) -> (Vec<f32>, bool) {
    let is_on =
        |channel: usize, bit: usize| registers[0x48 + channel] > 0 && registers[0x47] >> (channel + bit) & 1 == 0;
    let period = |channel: usize| u16::from_le_bytes([registers[0x40 + 2 * channel], registers[0x41 + 2 * channel]]);
    let pitches = (0..3).filter(|&channel| is_on(channel, 0)).map(|channel| 111_861.0 / f32::from(period(channel)));
    (pitches.collect(), (0..3).any(|channel| is_on(channel, 3)))
}

fn frames(module: &[u8], count: usize) -> Vec<(Vec<f32>, bool)> {
    hear(&for_psg(module), Refresh::Hz60, count).iter().map(|moment| sounding(&moment.registers)).collect()
}

fn has(pitches: &[f32], hertz: f32) -> bool {
    pitches.iter().any(|own| (12.0 * (own / hertz).log2()).abs() < 0.3)
}

/// It has every code: more pitches than the near ones, some that come only once, noise and a cue.
fn busy_module() -> Vec<u8> {
    let bar =
        "C-4 1 F96 | C-4 2 | C-2 1; 101; 102 | . | 201; E-4 1 037 | C-4 3 | 203; 108 | C-4 4; 104; A04; 1F0 | C-4 2";
    let slides = "G-5 1 F7D | . | G-3 1; 201 | . | 101; 202 | . | 102; 203 | . | 103; 204 | . | 104";
    xm(
        &[Sample::plain(), Sample::kick(), Sample::noise(0), Sample::plain().named("@cue1")],
        &[bar, slides, bar, slides, "A-6 1 233"],
    )
}

#[test]
fn a_note_has_its_pitch_in_the_rendering() {
    let (sound, rate) = samples(&for_psg(&xm(&[Sample::plain()], &["A-4 1; .; .; .; .; ."])).to_wav());
    let heard = pitch_of(&sound[4000..20_000], rate);
    assert!(semitones_from(heard, 440.0).abs() < 0.1, "{heard} Hz");
}

#[test]
fn the_melody_and_the_bass_keep_their_channels_among_quieter_notes() {
    let row = "A-5 1 | A-2 1 | C-4 2 C10 | E-4 2 C10 | G-4 2 C10 | B-4 2 C10; .; .; .";
    for (pitches, _) in &frames(&xm(&[Sample::plain(), Sample::plain()], &[row]), 25)[2..] {
        assert!(pitches.len() == 3 && has(pitches, 880.0) && has(pitches, 110.0), "{pitches:?}");
    }
}

#[test]
fn a_chord_without_channels_becomes_an_arpeggio() {
    let row = "B-5 1 | A-2 1 | C-4 2 C30 | E-4 2 C30 | G-4 2 C30; .; .; .; .; .";
    let heard: Vec<f32> =
        frames(&xm(&[Sample::plain(), Sample::plain()], &[row]), 20).into_iter().flat_map(|frame| frame.0).collect();
    assert!([261.6, 329.6, 392.0].iter().all(|&hertz| has(&heard, hertz)), "{heard:?}");
}

#[test]
fn a_kick_is_a_falling_tone_and_a_hiss_is_noise() {
    let heard = frames(&xm(&[Sample::kick(), Sample::noise(0)], &["C-4 1; .; .; .; C-4 2; .; .; ."]), 40);
    assert!(heard[1].0[0] > 1.2 * heard[5].0[0] && !heard[5].1, "{heard:?}");
    assert_eq!(heard[31], (Vec::new(), true));
}

#[test]
fn the_volume_follows_the_modules() {
    let heard = hear(&for_psg(&xm(&[Sample::plain()], &["A-4 1; C20; C10; C00"])), Refresh::Hz60, 28);
    assert_eq!([3, 10, 18, 25].map(|frame| heard[frame].registers[0x48]), [15, 13, 11, 0]);
}

#[test]
fn both_versions_last_as_long_and_have_their_cues_in_the_same_frames() {
    let cues = |song: &Song| -> Vec<usize> {
        let has_cue = |frame: &music::Frame| frame.events.contains(&music::Event::Cue(1));
        song.frames(Refresh::Hz50).take(600).enumerate().filter(|(_, frame)| has_cue(frame)).map(|(at, _)| at).collect()
    };
    let (on_psg, on_opll) = (for_psg(&busy_module()), song(&busy_module(), &Options::default()));
    assert!(cues(&on_psg).len() > 4 && on_psg.worst_cycles() <= 2500);
    assert_eq!((cues(&on_psg), on_psg.seconds()), (cues(&on_opll), on_opll.seconds()));
}

#[test]
fn without_msx_music_the_game_plays_the_psgs_version_in_the_cycles_that_it_reports() {
    for machine in [false, true].map(WITHOUT_FM) {
        pass(game(&busy_module()).rig(machine), "song", &given_song(&for_psg(&busy_module()), machine, 12));
    }
}

#[test]
fn a_song_on_the_psg_is_controlled_and_lends_its_channels() {
    let given = given_song(&for_psg(&busy_module()), WITHOUT_FM(false), 12);
    pass(game(&busy_module()).rig(WITHOUT_FM(false)), "psg", &given);
}

#[test]
fn a_song_names_another_file_for_the_psg() {
    let (folder, machine) = (game(&busy_vgm()), WITHOUT_FM(false));
    assert!(said(&folder, "build").contains("without MSX-Music, this VGM loses its part for the OPLL"));
    folder.add_removable_kind();
    folder.write("own.xm", busy_module());
    folder.edit("msxkit.toml", "[songs.theme]", "[songs.theme]\npsg = \"own.xm\"");
    let told = said(&folder, "build");
    assert!(!told.contains("warning"), "{told}");
    pass(folder.rig(machine), "song", &given_song(&for_psg(&busy_module()), machine, 3));

    folder.edit("msxkit.toml", "\"own.xm\"", "{ file = \"own.xm\", voices = 1 }");
    let thin = music::convert_for(Chip::Psg, &busy_module(), &Options { voices: Some(1), ..Options::default() });
    pass(folder.rig(machine), "song", &given_song(&thin.unwrap().value.song, machine, 3));

    folder.edit("msxkit.toml", "once = true", "once = true\npsg = \"own.xm\"");
    assert!(said(&folder, "build").contains("the song `jingle` has `cues`, and its version for the PSG has none"));
    folder.edit("msxkit.toml", "psg = true", "");
    assert!(said(&folder, "build").contains("the song `theme` has a version for the PSG, which the game leaves out"));
}

#[test]
fn the_command_writes_the_psgs_version_and_tests_run_without_msx_music() {
    let folder = Folder::walk();
    assert!(said(&folder, "music assets/theme.mod --chip psg -o theme.bin --vgm theme.vgm").contains("of the PSG"));
    let expected = for_psg(&folder.read("assets/theme.mod"));
    assert_eq!((folder.read("theme.bin"), folder.read("theme.vgm")), (expected.bytes().to_vec(), expected.to_vgm()));
    folder
        .write("tests/psg.tcl", "test \"heard\" {\n frames 30\n expect {![byte opll.is_present] && ![is_silent]}\n}\n");
    folder.succeed("test --machine msx2-50hz-nofm --target rom");
}

#[test]
fn a_vgm_for_the_psg_alone_is_the_same_for_both_chips() {
    let file = vgm(&[vec![(0x40, 254), (0x47, 0xBE), (0x48, 15)], vec![(0x48, 9)]], Some(0));
    let converted = music::convert_for(Chip::Psg, &file, &Options::default()).unwrap();
    assert!(converted.warnings.is_empty() && converted.value.song == song(&file, &Options::default()));
}

#[test]
fn a_game_that_lacks_a_little_ram_gets_smaller_songs() {
    let folder = Folder::walk();
    let notes = ["C-4", "E-4", "G-4", "A-4", "D-5"];
    let mut random = fastrand::Rng::with_seed(2);
    let mut row = || format!("{} 1 A0F | {} 1 A0F", notes[random.usize(..5)], notes[random.usize(..5)]);
    let patterns: Vec<String> = (0..8).map(|_| (0..64).map(|_| row()).collect::<Vec<String>>().join("; ")).collect();
    folder
        .write("assets/theme.mod", xm(&[Sample::plain()], &patterns.iter().map(String::as_str).collect::<Vec<&str>>()));
    folder.edit("msxkit.toml", "psg = true", "");
    let source = folder.text("main.asm");
    let says = |bytes: usize| {
        folder.write("main.asm", format!("{source}\n DS {bytes}\n"));
        said(&folder, "build")
    };
    // The buffers move in pages, so one of these steps ends among the bytes that smaller songs save.
    let first = (0..47_000).step_by(256).collect::<Vec<usize>>().partition_point(|&bytes| {
        let text = says(bytes);
        !text.contains("packed for size") && !text.contains("error")
    });
    let text = says(256 * first);
    assert!(text.contains("the songs are packed for size") && text.contains("built "), "{text}");
}
