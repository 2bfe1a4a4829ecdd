//! VGM files, in and out.

use std::io::Write;

use msxkit::music::{self, Options, Refresh};

use crate::hearing::{hear, pitch_of, rms, samples, semitones_from, song};
use crate::modules::{Sample, vgm, xm};
use crate::support::Folder;

fn random_frames(seed: u64, count: usize) -> Vec<Vec<(u8, u8)>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut frames: Vec<Vec<(u8, u8)>> =
        vec![(0..8).chain(0x30..0x39).map(|register| (register, 0x11)).chain([(0x47, 0xB8)]).collect()];
    while frames.len() < count {
        let (voice, from) = (random.u8(..9), random.usize(..frames.len()));
        match random.u8(..8) {
            0 => frames.extend_from_within(from..frames.len().min(from + random.usize(..300))),
            1 => frames.extend(vec![Vec::new(); random.usize(..40)]),
            2 => {
                frames.push(vec![(0x40 + random.u8(..3) * 2, random.u8(..)), (0x48 + random.u8(..3), random.u8(..16))])
            }
            3 => frames.push(vec![
                (0x20 + voice, 0x04),
                (0x10 + voice, random.u8(..5)),
                (0x20 + voice, 0x14 + random.u8(..2)),
            ]),
            4 => frames.push(vec![(0x0E, 0x20), (0x0E, 0x20 + random.u8(..32))]),
            5 => frames.push(vec![(0x30 + voice, 0x10 + random.u8(..3)), (0x20 + voice, 0x04)]),
            _ => frames.push(vec![(0x10 + voice, random.u8(..)), (0x20 + voice, 0x10 + random.u8(..16))]),
        }
    }
    frames
}

/// A sixtieth of a second is shorter than the MSX's frame, so frame 385 is the first to hold two.
#[test]
fn the_stream_gives_the_chips_what_the_file_did_in_every_pass() {
    for seed in 0..30 {
        let frames = random_frames(seed, 150);
        let (frames, loop_frame) = (&frames[..150], seed as usize * 5);
        let heard = hear(&song(&vgm(frames, Some(loop_frame)), &Options::default()), Refresh::Hz60, 380);
        let mut registers = [0; 0x50];
        for (number, (moment, writes)) in
            heard.iter().zip(frames.iter().chain(frames[loop_frame..].iter().cycle())).enumerate()
        {
            let mut raised = [0; 0x50];
            for &(register, value) in writes {
                raised[usize::from(register)] |=
                    value & !std::mem::replace(&mut registers[usize::from(register)], value);
            }
            assert_eq!(moment.registers, registers, "seed {seed}, frame {number}");
            assert_eq!(moment.drums, raised[0x0E] & 0x1F, "seed {seed}, frame {number}");
            assert!(
                (0..9).all(|voice| moment.voices[voice].is_struck == (raised[0x20 + voice] & 0x10 != 0)),
                "seed {seed}, frame {number}"
            );
        }
    }
}

#[test]
fn a_vgz_is_the_same_song() {
    let plain = vgm(&random_frames(1, 100), None);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&plain).unwrap();
    assert_eq!(song(&packer.finish().unwrap(), &Options::default()), song(&plain, &Options::default()));
}

#[test]
fn the_vgm_that_is_written_plays_as_the_stream_does() {
    let module = xm(&[Sample::plain(), Sample::kick()], &["C-4 1 F96 | C-4 2; 037; E-4 1 v20; off"]);
    let original = song(&module, &Options::default());
    let sound = |song| {
        hear(song, Refresh::Hz60, 100).iter().map(|moment| (moment.sounding(), moment.drums)).collect::<Vec<_>>()
    };
    let again = song(&original.to_vgm(), &Options::default());
    assert_eq!(sound(&again), sound(&original));
}

#[test]
fn the_psg_is_rendered_in_tune_and_follows_a_foreign_clock() {
    let mut frames = vec![Vec::new(); 30];
    frames[0] = vec![(0x40, 254), (0x47, 0xBE), (0x48, 15)];
    for (clock, hertz) in [(1_789_772u32, 440.4), (2_000_000, 492.1)] {
        let mut file = vgm(&frames, None);
        file[0x74..0x78].copy_from_slice(&clock.to_le_bytes());
        let (sound, rate) = samples(&song(&file, &Options::default()).to_wav());
        assert!(
            semitones_from(hertz, pitch_of(&sound[8000..], rate)).abs() < 0.05,
            "{} Hz",
            pitch_of(&sound[8000..], rate)
        );
        assert!(rms(&sound[8000..16_000]) > 0.03);
    }
}

#[test]
fn what_an_msx_cannot_play_is_named() {
    let folder = Folder::new();
    let plain = vgm(&random_frames(2, 50), None);
    let with = |commands: &[u8], rest: &[u8]| [&plain[..256], commands, rest].concat();
    folder.write("sega.vgm", with(&[0x50, 0x9F, 0x62, 0x66], &[]));
    folder.write("scc.vgm", with(&[0xD2, 0, 0, 0], &plain[256..]));
    folder.write("cut.vgm", &plain[..300]);
    let mut random = fastrand::Rng::with_seed(1);
    folder.write(
        "long.vgm",
        vgm(
            &(0..9000).map(|_| (0x10..0x13).map(|register| (register, random.u8(..))).collect()).collect::<Vec<_>>(),
            None,
        ),
    );
    let errors =
        ["music sega.vgm", "music cut.vgm", "music scc.vgm --song 1", "music long.vgm"].map(|line| folder.fail(line));
    insta::assert_snapshot!(errors.concat() + &folder.succeed("music scc.vgm").err);
}

#[test]
fn no_cut_or_changed_file_panics() {
    let mut random = fastrand::Rng::with_seed(9);
    for whole in
        [vgm(&random_frames(3, 60), Some(5)), xm(&[Sample::plain().named("@flute")], &["C-4 1 037; E-4 1 B00"])]
    {
        let mut converted = 0;
        for _ in 0..150 {
            let mut bytes = whole.clone();
            (0..3).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
            bytes.truncate(random.usize(..4 * whole.len()));
            converted += usize::from(
                music::convert(&bytes, &Options::default()).is_ok_and(|song| !song.value.song.to_vgm().is_empty()),
            );
        }
        assert!((1..150).contains(&converted), "{converted}");
    }
}

#[test]
fn a_psg_note_that_is_set_once_and_held_is_in_the_preview() {
    let mut frames = vec![Vec::new(); 60];
    frames[0] = vec![(0x47, 0xBE), (0x40, 0xFE), (0x48, 15)];
    let (heard, _) = samples(&song(&vgm(&frames, None), &Options::default()).to_wav());
    let swings: Vec<f32> = heard.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(rms(&swings) > 0.005, "{}", rms(&swings));
}

/// A PSG note with some noise, in a file whose header has these bytes changed.
fn with_header(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut file = vgm(&[vec![(0x40, 200), (0x46, 10), (0x47, 0xB6), (0x48, 15)], vec![]], None);
    changes.iter().for_each(|&(at, bytes)| file[at..at + bytes.len()].copy_from_slice(bytes));
    file
}

#[test]
fn the_psgs_type_and_flags_say_whether_its_clock_is_halved() {
    let double = 3_579_545u32.to_le_bytes();
    for (kind, periods) in [([0x10, 0x11], [200, 10]), ([0x10, 0x01], [100, 5]), ([0x00, 0x11], [100, 5])] {
        let heard = hear(&song(&with_header(&[(0x74, &double), (0x78, &kind)]), &Options::default()), Refresh::Hz60, 1);
        assert_eq!([heard[0].registers[0x40], heard[0].registers[0x46]], periods, "{kind:?}");
    }
}

#[test]
fn an_old_version_has_no_data_offset_and_shorter_reserved_commands() {
    let mut file = with_header(&[(0x08, &[0x10, 1]), (0x34, &[0xFF; 4])])[..0x40].to_vec();
    file.extend([0x41, 0, 0x51, 0x30, 0x25, 0x62, 0x66]);
    assert_eq!(hear(&song(&file, &Options::default()), Refresh::Hz60, 1)[0].registers[0x30], 0x25);
}

#[test]
fn chips_that_only_resemble_an_msxs_are_named() {
    let convert = |file: Vec<u8>| music::convert(&file, &Options::default());
    assert!(convert(with_header(&[(0x13, &[0x80])])).unwrap().warnings[0].to_string().contains("VRC7"));
    assert!(convert(with_header(&[(0x78, &[4])])).unwrap_err().to_string().contains("AY-3-8914"));
    assert!(convert(with_header(&[(0x78, &[3]), (0x101, &[13, 0xA0])])).unwrap_err().to_string().contains("AY8930"));
}
