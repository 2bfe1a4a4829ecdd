//! Files that are damaged or ask for too much are refused by name, within 1 GB.
#![cfg(target_os = "linux")]

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::maps::{layer, tileset, tmx, with_sheet};
use crate::modules::{Sample, xm};
use crate::samples::{Indexed, aseprite, colour, fields, zlib};
use crate::support::Folder;

/// Runs `command` on a file with these bytes, which it may name again as `name`.
#[track_caller]
fn says(command: &str, name: &str, bytes: impl AsRef<[u8]>, wanted: &str) {
    let folder = with_sheet();
    folder.write(name, bytes);
    folder.write("self.tx", r#"<template><object template="self.tx"/></template>"#);
    let format = if command.contains(IMAGE) { "sc5" } else { "bin" };
    let script = format!("ulimit -v 1000000; {command} {name} -o out.{format}");
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_msxkit")]).current_dir(folder.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)) && said.contains(wanted), "{wanted}: {said:.600}");
}

const MAP: &str = r#"exec "$0" map"#;
const IMAGE: &str = r#"exec "$0" image"#;
const MUSIC: &str = r#"exec "$0" music"#;
const ASM: &str = r#"exec "$0" asm"#;

#[test]
fn a_tiled_map_is_checked_before_it_is_read() {
    let data =
        |how: &str, text: &str| format!(r#"<layer name="g" width="2" height="2"><data {how}>{text}</data></layer>"#);
    let csv = |text: &str| data(r#"encoding="csv""#, text);
    let object = |attribute: &str| format!(r#"<objectgroup><object id="1" {attribute}/></objectgroup>"#);
    for (inside, wanted) in [
        (csv("1,2,1"), "`g` has 3 cells, and 2x2 makes 4"),
        (csv("1,x,2,1"), "cell (1, 0) of the layer `g`"),
        (layer("", 3, &[1; 3]), "3x1 cells, and the map 2x2"),
        (data(r#"encoding="base64" compression="zlib""#, &BASE64_STANDARD.encode(zlib(&[0; 9999]))), "more than the 4"),
        ("<group>".repeat(5000) + &"</group>".repeat(5000), "nested more than 64"),
        (tileset("").replace("\"16\"", "\"4294967295\""), "tilesets declare"),
        (object(r#"template="self.tx""#), "name each other"),
        (object(r#"gid="1""#), "1 tile object without a class"),
    ] {
        says(MAP, "a.tmx", tmx(2, 2, &(tileset("") + &inside)), wanted);
    }
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, &[0; 9999]).unwrap();
    for (how, packed) in [("gzip", gzip.finish().unwrap()), ("zstd", zstd::encode_all(&[0; 9999][..], 1).unwrap())] {
        let bomb = data(&format!(r#"encoding="base64" compression="{how}""#), &BASE64_STANDARD.encode(packed));
        says(MAP, "a.tmx", tmx(2, 2, &(tileset("") + &bomb)), "more than the 4");
    }
    let mut random = fastrand::Rng::with_seed(1);
    let noise = |_| layer("", 200, &std::iter::repeat_with(|| random.u32(1..=16)).take(200 * 200).collect::<Vec<_>>());
    let layers: String = (0..6).map(noise).collect();
    says(MAP, "a.tmx", tmx(200, 200, &(tileset("") + &layers)), "tiles that are painted");
    let wall = r#"<object id="1" width="4096" height="4096"/>"#.repeat(20);
    let walls = format!(r#"<objectgroup name="solid">{wall}</objectgroup>"#);
    says(MAP, "a.tmx", tmx(512, 512, &(tileset("") + &walls)), "the layer `solid`");
    says(MAP, "a.tmx", r#"<!DOCTYPE map [<!ENTITY a "b">]><map/>"#, "XML entity");
    let image = r#"<imagelayer><image source="sheet.png" width="32" height="32"/></imagelayer>"#;
    says(MAP, "a.tmx", tmx(512, 512, &image.repeat(12)), "pixels of the map's pictures");
    says(MAP, "a.tmx", tmx(512, 512, &layer("", 512, &vec![0; 512 * 512]).repeat(9)), "cells of all layers");
}

#[test]
fn a_csv_is_not_guessed_at() {
    says(MAP, "a.csv", "1,0;0,0", "both commas and semicolons");
    says(MAP, "a.csv", "1,65535", "cell (1, 0) is tile 65535");
    says(MAP, "a.csv", "0,1,2\n1,1,1", "as a header does");
    says(MAP, "a.csv", "1 1\n1 0", "cell (0, 0) is `1 1`");
    says(MAP, "a.csv", "wall,wall\nwall,floor", "cell (0, 0) is `wall`");
    says(MAP, "a.csv", "1,".repeat(2 << 20), "more than 262144 cells");
    says(&format!("{MAP} --tiles sheet.png --spacing 18446744073709551608"), "a.csv", "1", "has 1 tile");
}

#[test]
fn a_palette_loses_no_line() {
    let command = format!("{IMAGE} sheet.png --palette");
    says(&command, "a.gpl", "GIMP Palette\nName: a\n0 0 0\n-1 0 0", "a.gpl:4");
    says(&command, "a.pal", "JASC-PAL\n0100\n3\n0 0 0\n9 9 9", "`3` colours, and it has 2");
    let folder = with_sheet();
    folder.write("a.pal", "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 255 36\r\n");
    folder.succeed("image sheet.png --palette a.pal -o a.pl5");
    assert_eq!(folder.read("a.pl5")[..4], [0x70, 0, 0x01, 7]);
}

#[test]
fn an_aseprite_file_is_whole_and_bounded() {
    let (palette, layer) = (aseprite::palette(&[colour(0); 2]), aseprite::layer("a", true, 0, 0, 0));
    let file = |chunks: Vec<Vec<u8>>, empty: usize| {
        let first = (100, [vec![palette.clone(), layer.clone()], chunks].concat());
        aseprite::file(1, &[vec![first], vec![(100, Vec::new()); empty]].concat())
    };
    let cel = |side: i64| {
        let mut cel = aseprite::cel(0, 0, 0, &Indexed::new(2, 2, vec![colour(0); 2], |_, _| 1));
        cel[22..26].copy_from_slice(&fields(&[(side, 2), (side, 2)]));
        vec![cel]
    };
    says(IMAGE, "a.ase", file(cel(3), 0), "only 4 of its 3x3");
    says(IMAGE, "a.ase", file(cel(60000), 0), "all visible cels");
    says(IMAGE, "a.ase", file(vec![layer.clone(); 5000], 5000), "5001 layers in 5001 frames");
    says(IMAGE, "a.ase", file(vec![aseprite::tags(&[("t", 0, 999, 0, 256)])], 999), "steps of all tags");
}

#[test]
fn a_module_is_measured_before_it_is_played() {
    let song = |pattern: &str| xm(&[Sample::plain()], &[pattern]);
    says(MUSIC, "a.xm", song("C-4 1;E6F;|E6F;||E6F;|||E6F;||||E6F"), "rows that are played");
    let mut fast = song(&format!("C-4 1{};E6F", ";".repeat(62)));
    fast[76..80].copy_from_slice(&fields(&[(255, 2), (60000, 2)]));
    says(MUSIC, "a.xm", fast, "ticks; the limit");
    let it = fields(&[(0x4D50_4D49, 8), (0, 8), (0, 8), (0, 8), (1 << 32, 8)]);
    let sample = [
        fields(&[(196, 4)]),
        vec![0; 18],
        vec![11; 30],
        fields(&[(0x7FFF_FFF0, 4)]),
        vec![0; 20],
        fields(&[(272, 4)]),
        vec![0; 140_000],
    ];
    says(MUSIC, "a.it", [it, vec![0; 152], sample.concat()].concat(), "length of all samples");
    let instruments = fields(&[(0x4D50_4D49, 8), (0, 8), (0, 8), (0, 8), (60_000 << 16, 8), (4 << 32, 8)]);
    says(MUSIC, "a.it", [instruments, vec![0; 250_000]].concat(), "255");
    says(MUSIC, "a.vgm", [&b"Vgm "[..], &vec![0; 16 << 20]].concat(), "more than 16 MB");
}

#[test]
fn a_source_cannot_expand_without_bound() {
    let repeated = |line: String| format!(" DUP 9000000\n{line}\n EDUP\n");
    says(ASM, "a.asm", repeated(" MODULE a".into()), "open modules");
    says(ASM, "a.asm", repeated(format!(" DISPLAY \"{}\"", "x".repeat(1000))), "MB of DISPLAY");
    says(ASM, "a.asm", repeated(format!(" DB \"\" /*{}*/", "x".repeat(2000))), "MB of text");
}

#[test]
fn only_regular_files_of_a_fair_size_are_read() {
    says(&format!("rm a.png; mkfifo a.png; {IMAGE}"), "a.png", "", "regular file");
    says(&format!("truncate -s 600M a.asm; {ASM}"), "a.asm", "", "600 MB");
}

#[test]
fn a_misspelt_routine_is_suggested_without_the_runtimes_includes() {
    let folder = Folder::walk();
    folder.write("main.asm", folder.text("main.asm") + "        call box.mvoe\n");
    let errors = folder.fail("build --assembler builtin");
    assert!(errors.contains("did you mean `box.move`") && !errors.contains("included from"), "{errors}");
}

#[test]
fn an_error_after_many_warnings_is_still_an_error() {
    let warnings: String = (0..60).map(|number| format!(" DB {}\n", 300 + number)).collect();
    says(ASM, "a.asm", warnings + " DW nowhere\n", "error: the label `nowhere` is not defined");
}

#[test]
fn sprite_patterns_beyond_the_ram_are_one_error_that_suggests_levels() {
    let folder = Folder::platformer();
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[sprites.a]\nfile = 'a.png'\nlayers = 1\n");
    let mut random = fastrand::Rng::with_seed(1);
    let noise = |_, _| image::Rgba([255, 255, 255, 255 * random.u8(..2)]);
    image::RgbaImage::from_fn(512, 512, noise).save(folder.path("a.png")).unwrap();
    let errors = folder.fail("build");
    assert!(errors.contains("give sprites `levels`") && errors.matches("error:").count() == 1, "{errors}");
}
