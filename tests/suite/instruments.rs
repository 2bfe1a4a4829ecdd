//! What the OPLL plays for a sample, and how a musician overrides it.

use std::f32::consts::TAU;

use msxkit::music::{self, Cue, Options, Refresh};

use crate::hearing::{hear, pitch_of, rms, samples, semitones_from, song};
use crate::modules::{RATE, Sample, xm};
use crate::support::Folder;

const HELD: &str = "C-4 1; .; .; .; .; .; .; .";

fn rendered(sample: Sample) -> (Vec<f32>, f32) {
    samples(&song(&xm(&[sample], &[HELD]), &Options::default()).to_wav())
}

#[test]
fn a_sample_sounds_at_its_true_pitch_whatever_the_note_is_called() {
    let timbres: [&[f32]; 4] = [&[0.9], &[0.5, 0.25, 0.17, 0.12], &[0.6, 0.0, 0.2, 0.0, 0.12], &[0.2, 0.5, 0.3]];
    for (period, harmonics) in [23, 32, 45, 101].into_iter().flat_map(|period| timbres.map(|timbre| (period, timbre))) {
        let (sound, rate) = rendered(Sample::tone(period, harmonics).named("@1v"));
        let error = semitones_from(RATE / period as f32, pitch_of(&sound[15_000..], rate));
        assert!(error.abs() < 0.1, "a period of {period} with {harmonics:?} is {error} semitones out");
    }
}

#[test]
fn the_timbre_follows_the_samples() {
    let brightness = |harmonics: &[f32]| {
        let sound = &rendered(Sample::tone(64, harmonics)).0[10_000..30_000];
        rms(&sound.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<f32>>()) / rms(sound)
    };
    let saw: Vec<f32> = (1..12u8).map(|number| 0.5 / f32::from(number)).collect();
    assert!(brightness(&saw) > 1.6 * brightness(&[0.9]), "{} and {}", brightness(&saw), brightness(&[0.9]));
}

#[test]
fn a_note_has_the_same_timbre_however_soon_it_follows_the_last() {
    let square = Sample::tone(32, &[0.6, 0.0, 0.2, 0.0, 0.12]).named("@1v");
    let (sound, rate) = samples(
        &song(&xm(&[square], &["C-4 1; .; off; C-4 1; .; C-4 1 v30; C-4 1; .; .; ."]), &Options::default()).to_wav(),
    );
    let brightness = |row: f32| {
        let sound = &sound[((row * 0.12 + 0.06) * rate) as usize..][..3800];
        rms(&sound.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<f32>>()) / rms(sound)
    };
    assert!(
        [3.0, 6.0].iter().all(|&row| (brightness(row) / brightness(0.0) - 1.0).abs() < 0.03),
        "{:?}",
        [0.0, 3.0, 6.0].map(brightness)
    );
}

#[test]
fn a_samples_own_decay_is_followed() {
    for fall in [2000.0, 4000.0, 20_000.0] {
        let (sound, rate) = rendered(Sample::of(9000, false, |at| (at * TAU / 32.0).sin() * (-at / fall).exp()));
        let decibels = |seconds: f32| 20.0 * rms(&sound[(seconds * rate) as usize..][..2000]).log10();
        let expected = 8.686 * 0.6 * RATE / fall;
        assert!(
            (decibels(0.05) - decibels(0.65) - expected).abs() < 3.5,
            "it fell {} dB, not {expected}",
            decibels(0.05) - decibels(0.65)
        );
    }
}

#[test]
fn a_quiet_sample_stays_quiet() {
    let module = xm(&[Sample::tone(32, &[0.8]), Sample::tone(32, &[0.2])], &["C-4 1; .; C-4 2; ."]);
    let (sound, _) = samples(&song(&module, &Options::default()).to_wav());
    let ratio = rms(&sound[3000..9000]) / rms(&sound[15_000..21_000]);
    assert!((3.3..4.8).contains(&ratio), "{ratio}");
}

#[test]
fn drums_go_to_the_rhythm_section() {
    let module = xm(
        &[Sample::kick(), Sample::noise(-9), Sample::noise(24)],
        &["C-4 1; .; .; .; C-4 2; .; .; .; C-4 3; .; .; ."],
    );
    let heard = hear(&song(&module, &Options::default()), Refresh::Hz50, 72);
    let strikes: Vec<(usize, u8)> = (0..)
        .zip(&heard)
        .filter(|(_, moment)| moment.drums != 0)
        .map(|(frame, moment)| (frame, moment.drums))
        .collect();
    assert_eq!(strikes.iter().map(|strike| strike.0).collect::<Vec<_>>(), [0, 24, 48]);
    for ((_, struck), wanted) in strikes.into_iter().zip([0x10, 0x08, 0x01]) {
        assert_ne!(struck & wanted, 0, "{struck:05b}");
    }
    assert!(heard[24..].iter().all(|moment| moment.sounding().is_empty()));
}

#[test]
fn a_chord_sample_gets_a_voice_for_each_note() {
    let chord = Sample::of(640, true, |at| {
        [20.0, 25.0, 30.0].iter().map(|periods| 0.3 * (at * TAU * periods / 640.0).sin()).sum()
    });
    let options = Options { instruments: [("1".into(), "flute".parse().unwrap())].into(), ..Options::default() };
    let sounding = hear(&song(&xm(&[chord], &[HELD]), &options), Refresh::Hz50, 20)[19].sounding();
    let mut keys: Vec<i32> =
        sounding.iter().map(|voice| semitones_from(RATE / 32.0, voice.hertz).round() as i32).collect();
    keys.sort_unstable();
    assert_eq!(keys, [0, 4, 7]);
}

#[test]
fn with_too_many_channels_the_quietest_give_way_and_are_reported() {
    let row = "C-3 2 v08 | D-3 1 | E-3 1 | F-3 2 v08 | G-3 1 | A-3 1 | B-3 1 | C-4 1 | D-4 1 | E-4 1 | F-4 1; .; .";
    let module = xm(&[Sample::plain().named("@flute 1v"), Sample::plain().named("@oboe 1v")], &[row]);
    let converted = music::convert(&module, &Options::default()).unwrap();
    assert_eq!(
        hear(&converted.value.song, Refresh::Hz50, 5)[4].sounding().iter().map(|voice| voice.patch).collect::<Vec<_>>(),
        [4; 9]
    );
    assert_eq!(converted.warnings[0].message(), "there was no voice for 100% of instrument 2");
}

#[test]
fn a_name_overrides_the_choice_and_an_option_overrides_the_name() {
    let module =
        xm(&[Sample::plain().named("Lead @oboe +12"), Sample::plain().named("me@example.org")], &["C-4 1 | C-4 2"]);
    let first = |key: &str, words: &str| {
        let options = Options { instruments: [(key.into(), words.parse().unwrap())].into(), ..Options::default() };
        let converted = music::convert(&module, &options).unwrap();
        assert_eq!(converted.warnings, []);
        hear(&converted.value.song, Refresh::Hz50, 1).remove(0)
    };
    let described = |key, words| -> Vec<(u8, i32)> {
        first(key, words).sounding().iter().map(|voice| (voice.patch, voice.hertz.round() as i32)).collect()
    };
    assert_eq!(described("2", "off"), [(6, 522)]);
    // The same F-number, two octaves lower: 130.48 Hz.
    let lowered = described("lead", "violin -12");
    assert!(lowered.contains(&(1, 130)), "{lowered:?}");
    assert_eq!(first("1", "cymbal").drums, 0x02);
    let volume = |words| first("2", words).sounding().iter().find(|voice| voice.patch == 4).unwrap().volume;
    assert_eq!(volume("flute -18db") - volume("flute -12db"), 2);

    let patch = [0x21, 0x22, 0x13, 0x05, 0xF0, 0xF1, 0x14, 0x15];
    let options = Options {
        user_patch: Some(patch),
        instruments: [("2".into(), "user".parse().unwrap())].into(),
        ..Options::default()
    };
    assert_eq!(hear(&song(&module, &options), Refresh::Hz50, 1)[0].registers[..8], patch);
}

#[test]
fn cues_come_on_their_rows_frame_in_every_pass() {
    let module = xm(&[Sample::plain(), Sample::plain().named("@cue7")], &["C-4 1; . | C-4 2; .", ".; ."]);
    let options = Options { cues: vec![Cue { order: 1, row: 1, cue: 200.try_into().unwrap() }], ..Options::default() };
    let heard = hear(&song(&module, &options), Refresh::Hz50, 60);
    let cues: Vec<(usize, u8)> =
        (0..).zip(&heard).flat_map(|(frame, moment)| moment.cues.iter().map(move |&cue| (frame, cue))).collect();
    assert_eq!(cues, [(6, 7), (24, 200), (36, 7), (54, 200)]);
    assert!(heard.iter().all(|moment| moment.sounding().len() == 1));
}

#[test]
fn the_template_plays_each_of_the_oplls_own_sounds_untouched() {
    let folder = Folder::new();
    folder.succeed("music-template new.xm");
    assert!(folder.fail("music-template new.xm").contains("may hold a song"));
    let song = song(&folder.read("new.xm"), &Options::default());
    let (heard, (sound, rate)) = (hear(&song, Refresh::Hz60, 480), samples(&song.to_wav()));
    for (patch, moments) in (1..=15).zip(heard.chunks(24)) {
        let voices: Vec<(u8, u8)> = moments[1..16]
            .iter()
            .flat_map(|moment| moment.sounding())
            .map(|voice| (voice.patch, voice.volume))
            .collect();
        assert_eq!(voices, [(patch, 0); 15]);
        let start = ((f32::from(patch - 1) * 0.4 + 0.15) * rate) as usize;
        assert!(semitones_from(261.63, pitch_of(&sound[start..], rate)).abs() < 0.2, "patch {patch}");
    }
    assert_eq!(
        heard.iter().map(|moment| moment.drums).filter(|&drums| drums != 0).collect::<Vec<_>>(),
        [16, 8, 4, 2, 1]
    );
}

#[test]
fn a_first_note_is_struck_with_its_own_patch() {
    for patch in ["@synth_bass raw", "@guitar raw", "@harpsichord raw"] {
        let (sound, rate) = rendered(Sample::plain().named(patch));
        assert!(rms(&sound[..(rate / 10.0) as usize]) > 0.01, "{patch}");
    }
}

#[test]
fn a_raw_patch_takes_one_voice_whatever_its_sample_holds() {
    let voices = |name| {
        let chord = Sample::tone(180, &[0.0, 0.0, 0.0, 0.3, 0.3, 0.3]).named(name);
        hear(&song(&xm(&[chord], &[HELD]), &Options::default()), Refresh::Hz60, 10)[8].sounding().len()
    };
    assert_eq!((voices("@organ raw 3v") > 1, voices("@organ raw")), (true, 1));
}

#[test]
fn the_report_and_the_errors_say_what_to_do() {
    let folder = Folder::new();
    let samples = [
        Sample::plain().named("lead @flute"),
        Sample::kick().named("kick @bass_drum"),
        Sample::plain().named("pad @flote"),
    ];
    let module = xm(&samples, &["C-4 1 037 | C-4 2 880; v20 | . | E-4 3; .; ."]);
    folder.write("a.xm", &module);
    folder.write("cut.xm", &module[..module.len() - 700]);
    folder.write("text.mod", "these are no notes\n".repeat(100));
    let run = folder.succeed("music a.xm --instrument 3=horn");
    let errors = ["music a.xm --instrument bass=off", "music cut.xm", "music text.mod", "music a.xm -o a.xm"]
        .map(|line| folder.fail(line));
    insta::assert_snapshot!([run.out, folder.succeed("music a.xm").err, errors.concat()].join("\n"));
    assert_eq!(folder.run("music a.xm --instrument 1=flote").status, 2);
}

#[test]
fn a_song_is_converted_again_only_when_it_or_its_entry_has_changed() {
    let folder = Folder::walk();
    let cache = "build/cache/theme.song";
    let stamp = || std::fs::metadata(folder.path(cache)).unwrap().modified().unwrap();
    let disk = || std::fs::read(folder.build().file).unwrap();
    let (first, made) = (disk(), stamp());
    assert!(disk() == first && stamp() == made);
    folder.write("main.asm", folder.text("main.asm") + "; a comment\n");
    assert!(disk() == first && stamp() == made);
    let mut damaged = folder.read(cache);
    damaged[200] ^= 1;
    folder.write(cache, damaged);
    std::fs::remove_file(folder.path("build/walk.dsk")).unwrap();
    assert!(disk() == first, "a damaged entry was used");
    folder.edit("msxkit.toml", "theme.mod\"", "theme.mod\"\nvolume = -6");
    let quieter = disk();
    folder.write("assets/theme.mod", xm(&[Sample::plain()], &[HELD]));
    assert!(quieter != first && disk() != quieter);
}
