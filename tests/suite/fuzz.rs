//! Changed samples never make our own parsers panic. MSXKIT_FUZZ_ROUNDS sets the rounds for each.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use msxkit::gfx::{self, Pins, Screen};
use msxkit::map::{self, CsvOptions, Kinds, Map, Passability, Rules};
use msxkit::media::Target;
use msxkit::project::{Progress, Project};
use msxkit::{asm, music};

use crate::support::{Folder, files_in, repository};
use crate::{maps, modules, samples, story};

thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });

const TOKENS: &str = "0 -1 255 65536 2147483647 -2147483648 4294967295 1e30 \" ( ) , ; \n $ é [] null";

/// Notes the panics in our code, which a reader may catch and call a damaged file.
fn watch_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // The readers' own hook keeps quiet, so it must be set first.
        drop(gfx::read(b"BM"));
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if panic.location().is_some_and(|place| place.file().starts_with("tools")) {
                eprintln!("{panic}");
                HAS_PANICKED.set(true);
            }
            usual(panic);
        }));
    });
}

fn fuzz(samples: &[Vec<u8>], read: impl Fn(&[u8])) {
    watch_panics();
    let tokens: Vec<&str> = TOKENS.split(' ').collect();
    for round in 0..std::env::var("MSXKIT_FUZZ_ROUNDS").map_or(300, |text| text.parse().unwrap()) {
        let mut random = fastrand::Rng::with_seed(round);
        let mut bytes = random.choice(samples).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let reach = if random.u8(..4) == 0 { 64 } else { usize::MAX };
            let at = random.usize(..=bytes.len().min(reach));
            let word = bytes[at..].iter().take(12).take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let (length, new) = match random.u8(..8) {
                0 => (random.usize(..=bytes.len() - at), Vec::new()),
                1..4 => (usize::from(at < bytes.len()), vec![random.u8(..)]),
                _ => (word, random.choice(&tokens).unwrap().as_bytes().to_vec()),
            };
            bytes.splice(at..at + length, new);
        }
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| read(&bytes)));
        assert!(outcome.is_ok() && !HAS_PANICKED.get(), "round {round}: {}", bytes.escape_ascii());
    }
}

#[test]
fn sources() {
    let (cases, folder) = (files_in(&repository("tests/suite/sjasmplus-cases")), Folder::new());
    let sources = cases.iter().filter(|file| file.extension().is_some_and(|extension| extension == "asm"));
    fuzz(&sources.map(|file| std::fs::read(file).unwrap()).collect::<Vec<_>>(), |bytes| {
        folder.write("a.asm", bytes);
        drop(asm::Backend::Builtin.assemble(&folder.path("a.asm"), &asm::Options::default()));
    });
}

#[test]
fn vgm() {
    let frames = vec![vec![(0x10, 64), (0x20, 0x18), (0x0E, 0x21)], vec![(0x40, 9), (0x48, 15)], vec![(0x20, 8)]];
    fuzz(&[modules::vgm(&frames, Some(1))], |bytes| drop(music::convert(bytes, &music::Options::default())));
}

#[test]
fn sc5() {
    let sample = [&[0xFE, 0, 0, 0x9F, 0x76, 0, 0][..], &[0x11; 0x76A0]].concat();
    fuzz(&[sample], |bytes| drop(Screen::from_sc5(bytes, Pins::default())));
}

#[test]
fn modules() {
    fuzz(&crate::trackers::samples(), |bytes| drop(music::convert(bytes, &music::Options::default())));
}

#[test]
fn aseprite() {
    fuzz(&[crate::aseprite::large_file(), crate::aseprite::tilemap(6, 1)], |bytes| drop(gfx::read(bytes)));
}

#[test]
fn palettes() {
    let samples = ["RIFF\0\0\0\0PAL data\x08\0\0\0\0\x03\x01\0abcd", "; a\nFF102030\n", "JASC-PAL\n0100\n1\n1 2 3"];
    fuzz(&samples.map(Vec::from), |bytes| drop(["pal", "txt", "act"].map(|extension| Pins::read(bytes, extension))));
}

#[test]
fn ayfx() {
    fuzz(&[b"\x01\x01\x00\x6f\x40\x01\x05\x0e\x2c\x80\x00\xd0\x20".to_vec()], |bytes| {
        drop([None, Some(0)].map(|index| music::Effect::from_ayfx(bytes, index, music::PsgChannel::C)));
    });
}

#[test]
fn csv() {
    let options = CsvOptions { cell: 8, sheet: None, margin: 0, spacing: 0 };
    let samples = ["0,1,2\n-1,2147483649,8\n", "\u{feff}sep=;\r\n\"0\";1.0\r\n4;5;"].map(Vec::from);
    fuzz(&samples, |bytes| drop(map::read_csv(&[(Path::new("a.csv"), bytes)], &options)));
}

#[test]
fn texts_and_bdf_fonts() {
    let folder = Folder::new();
    folder
        .write("msxkit.toml", "name = 'a'\ntexts.file = 'a.csv'\nfonts.main = { file = 'a.bdf', proportional = true }");
    folder.write("main.asm", "main: DW dialog.show\n");
    // The last row's mistake ends each build before its slow part.
    let table = format!("{}stop,\"> a\nb\"\n", story::TABLE);
    for (name, sample) in [("a.bdf", story::BDF), ("a.csv", &table)] {
        folder.write("a.bdf", story::BDF);
        folder.write("a.csv", &table);
        fuzz(&[sample.into()], |bytes| {
            folder.write(name, bytes);
            drop(Project::open(&folder.path("")).unwrap().build(
                Target::Disk,
                &asm::Backend::Builtin,
                &Progress::unseen(),
            ));
        });
    }
}

#[test]
fn tiled_json() {
    let sample = r#"{"type":"map","version":"1.8","orientation":"orthogonal","width":2.0,"height":1,"tilewidth":8,
        "tileheight":8,"tilesets":[{"firstgid":1,"name":"t","tilewidth":8,"tileheight":8,"tilecount":4,"columns":2,
        "margin":0,"image":"s.png"}],"layers":[{"name":"g","width":2,"height":1,"offsetx":0,"data":[1,2]},
        {"type":"objectgroup","name":"solid","objects":[{"id":1,"x":8,"y":0,"width":8,"height":8}]}]}"#;
    let sheet = samples::png(&maps::sheet(2, 2, 8));
    let read = |bytes: &[u8]| {
        map::read_tiled(Path::new("a"), &|path| Ok(if path == Path::new("a") { bytes.to_vec() } else { sheet.clone() }))
    };
    read(sample.as_bytes()).unwrap();
    fuzz(&[sample.into()], |bytes| {
        let Ok(source) = read(bytes) else { return };
        drop((Map::bake(&source.value), Passability::new(&source.value, &Rules::default(), &mut Kinds::default())));
    });
}
