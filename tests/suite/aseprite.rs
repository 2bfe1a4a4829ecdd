//! Aseprite's file specification, chunk by chunk and flag by flag.

use msxkit::gfx::{Document, read};

use crate::samples::aseprite::{cel, chunk, file, layer, linked_cel, palette, string, tags};
use crate::samples::{Indexed, colour, fields, zlib};
use crate::support::Folder;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn patched(mut bytes: Vec<u8>, at: usize, new: &[u8]) -> Vec<u8> {
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes
}

/// A file of 2x2 pixels and one frame, with so many bits in a pixel and these flags in its header.
fn one_frame(bits: u8, flags: u8, chunks: Vec<Vec<u8>>) -> Vec<u8> {
    patched(file(2, &[(100, chunks)]), 12, &[bits, 0, flags])
}

fn plain(name: &str, depth: i64) -> Vec<u8> {
    layer(name, true, 0, depth, 0)
}

fn with_opacity(layer: Vec<u8>, opacity: u8) -> Vec<u8> {
    patched(layer, 18, &[opacity])
}

/// One pixel at the top left, not compressed.
fn dot(layer: i64, pixel: &[u8]) -> Vec<u8> {
    chunk(0x2005, [&fields(&[(layer, 6), (255, 10), (1, 2), (1, 2)]), pixel].concat())
}

fn document(bytes: &[u8]) -> Document {
    read(bytes).unwrap_or_else(|why| panic!("{why}")).value
}

fn pixels(bytes: &[u8], frame: usize) -> Vec<[u8; 4]> {
    let rgba = |pixel: &msxkit::gfx::Pixel| {
        let [red, green, blue] = pixel.colour.0;
        if pixel.alpha == 0 { CLEAR } else { [red, green, blue, pixel.alpha] }
    };
    document(bytes).frames[frame].picture.pixels.iter().map(rgba).collect()
}

fn old_palette(sort: i64, packets: &[(u8, &[u8])]) -> Vec<u8> {
    let packet = |(skip, colours): &(u8, &[u8])| [&[*skip, (colours.len() / 3) as u8], *colours].concat();
    chunk(sort, fields(&[(packets.len() as i64, 2)]).into_iter().chain(packets.iter().flat_map(packet)).collect())
}

#[test]
fn each_chunk_and_flag_gives_the_pixel_that_it_should() {
    let red = || vec![plain("a", 0), dot(0, &RED)];
    let with = |more: Vec<Vec<u8>>| [red(), more].concat();
    let indexed =
        |palettes: Vec<Vec<u8>>, index: u8| one_frame(8, 1, [palettes, vec![plain("a", 0), dot(0, &[index])]].concat());
    let group = || {
        vec![with_opacity(layer("g", true, 1, 0, 0), 51), plain("b", 1), plain("c", 1), dot(2, &GREEN), dot(3, &BLUE)]
    };
    let named_entry =
        [fields(&[(3, 4), (1, 4), (2, 12), (1, 2)]), GREEN.into(), string("leaf"), vec![0, 0], vec![0, 0, 255, 9]]
            .concat();
    let skipped = [0x2006, 0x2007, 0x2008, 0x2016, 0x2017, 0x2020, 0x7777].map(|sort| chunk(sort, vec![0xFF; 21]));
    let cases = [
        ("RGBA", one_frame(32, 1, red()), RED),
        ("grey", one_frame(16, 1, vec![plain("a", 0), dot(0, &[73, 200])]), [73, 73, 73, 200]),
        ("chunks without pixels", one_frame(32, 1, with(skipped.into())), RED),
        ("only the old count of chunks", patched(one_frame(32, 1, red()), 140, &[0]), RED),
        ("bytes after the last frame", [one_frame(32, 1, red()), vec![0; 9]].concat(), RED),
        ("272 colours", one_frame(32, 1, with(vec![palette(&[[1; 3]; 272])])), RED),
        ("a palette's range, names and alpha", indexed(vec![chunk(0x2019, named_entry)], 2), [0, 0, 255, 9]),
        ("an old palette in packets", indexed(vec![old_palette(4, &[(1, &[1; 3]), (2, &GREEN[..3])])], 4), GREEN),
        ("an old palette of 256", indexed(vec![old_palette(4, &[(0, &[36; 768])])], 255), [36, 36, 36, 255]),
        ("a palette of 6 bits", indexed(vec![old_palette(0x11, &[(1, &[63, 0, 0])])], 1), RED),
        ("both palettes", indexed(vec![palette(&[[0, 255, 0]; 2]), old_palette(4, &[(0, &[9; 6])])], 1), GREEN),
        ("the transparent index", patched(indexed(vec![palette(&[[9; 3]; 3])], 2), 28, &[2]), CLEAR),
        (
            "a background",
            one_frame(8, 1, vec![palette(&[[0, 255, 0]]), patched(plain("a", 0), 6, &[9]), dot(0, &[0])]),
            GREEN,
        ),
        ("a hidden layer", one_frame(32, 1, with(vec![layer("b", false, 0, 0, 0), dot(1, &GREEN)])), RED),
        ("a reference layer", one_frame(32, 1, with(vec![patched(plain("b", 0), 6, &[65]), dot(1, &GREEN)])), RED),
        (
            "locked and collapsed",
            one_frame(32, 1, with(vec![patched(plain("b", 0), 6, &[0b11_0111]), dot(1, &GREEN)])),
            GREEN,
        ),
        (
            "a hidden group",
            one_frame(32, 1, with(vec![layer("g", false, 1, 0, 0), plain("b", 1), dot(2, &GREEN)])),
            RED,
        ),
        ("a layer's opacity", one_frame(32, 1, vec![with_opacity(plain("a", 0), 51), dot(0, &RED)]), [255, 0, 0, 51]),
        ("opacity that is not valid", one_frame(32, 0, vec![with_opacity(plain("a", 0), 0), dot(0, &RED)]), RED),
        ("a cel's opacity", one_frame(32, 1, vec![plain("a", 0), patched(dot(0, &RED), 12, &[51])]), [255, 0, 0, 51]),
        ("a group's opacity, not valid", one_frame(32, 1, with(group())), BLUE),
        ("a group's opacity", one_frame(32, 3, with(group())), [204, 0, 51, 255]),
        (
            "a layer's UUID",
            one_frame(32, 5, vec![chunk(0x2004, [&plain("a", 0)[6..], &[7; 16]].concat()), dot(0, &RED)]),
            RED,
        ),
        ("a z-index", one_frame(32, 1, with(vec![plain("b", 0), patched(dot(1, &GREEN), 15, &[255, 255])])), RED),
        ("a cel off the canvas", one_frame(32, 1, vec![plain("a", 0), patched(dot(0, &RED), 8, &[255, 255])]), CLEAR),
    ];
    for (name, bytes, wanted) in cases {
        assert_eq!(pixels(&bytes, 0)[0], wanted, "{name}");
    }
}

/// The results were worked out from the formulas of the W3C's "Compositing and Blending".
#[test]
fn every_blend_mode_mixes_its_colours() {
    let results: [[u8; 3]; 19] = [
        [51, 204, 153],
        [41, 82, 31],
        [214, 224, 173],
        [173, 163, 61],
        [51, 102, 51],
        [204, 204, 153],
        [255, 255, 128],
        [0, 64, 0],
        [82, 194, 92],
        [180, 138, 64],
        [153, 102, 102],
        [173, 143, 143],
        [26, 179, 128],
        [204, 102, 51],
        [26, 179, 128],
        [229, 127, 76],
        [255, 255, 204],
        [153, 0, 0],
        [255, 128, 85],
    ];
    for (mode, wanted) in (0..).zip(results) {
        let chunks = vec![
            plain("a", 0),
            layer("b", true, 0, 0, mode),
            dot(0, &[204, 102, 51, 255]),
            dot(1, &[51, 204, 153, 255]),
        ];
        let found = pixels(&one_frame(32, 1, chunks), 0)[0];
        assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "mode {mode}: {found:?}");
        assert_eq!(pixels(&one_frame(32, 1, vec![layer("b", true, 0, 0, mode), dot(0, &GREEN)]), 0)[0], GREEN);
    }
}

#[test]
fn a_palette_changes_from_its_own_frame_on_and_a_time_of_0_is_the_headers() {
    let first = vec![palette(&[[0; 3], [255, 0, 0], [0, 0, 255]]), plain("a", 0), dot(0, &[1])];
    let entry_1 = chunk(0x2019, [fields(&[(3, 4), (1, 4), (1, 14)]), GREEN.into()].concat());
    let frames =
        [(0, first), (20, vec![entry_1, linked_cel(0, 0)]), (30, vec![dot(0, &[1])]), (40, vec![dot(0, &[2])])];
    let bytes = patched(file(2, &frames), 18, &[70]);
    assert_eq!([0, 1, 2, 3].map(|frame| pixels(&bytes, frame)[0]), [RED, GREEN, GREEN, BLUE]);
    assert_eq!(document(&bytes).frames[0].milliseconds, 70);
}

pub fn tilemap(tileset_flags: i64, tile: i64) -> Vec<u8> {
    let tiles = zlib(&[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].concat().concat());
    let head = fields(&[(0, 4), (tileset_flags, 4), (2, 4), (2, 2), (2, 2), (1, 16)]);
    let link = vec![0; 8 * (tileset_flags as usize & 1)];
    let tileset = chunk(0x2023, [head, string("bricks"), link, fields(&[(tiles.len() as i64, 4)]), tiles].concat());
    let masks = [(0x1FFF_FFFF, 4), (0x8000_0000, 4), (0x4000_0000, 4), (0x2000_0000, 14)];
    let head = [fields(&[(0, 2), (-2, 2), (0, 2), (255, 1), (3, 9), (2, 2), (1, 2), (32, 2)]), fields(&masks)].concat();
    let cel = chunk(0x2005, [head, zlib(&fields(&[(0, 4), (tile, 4)]))].concat());
    one_frame(32, 1, vec![tileset, layer("map", true, 2, 0, 0), cel])
}

#[test]
fn a_tilemap_is_drawn_with_its_flips() {
    let cases = [
        (1, [RED, GREEN, BLUE, CLEAR]),
        (0x8000_0001, [GREEN, RED, CLEAR, BLUE]),
        (0x4000_0001, [BLUE, CLEAR, RED, GREEN]),
        (0x2000_0001, [RED, BLUE, GREEN, CLEAR]),
        (0xA000_0001, [BLUE, RED, CLEAR, GREEN]),
        (0, [CLEAR; 4]),
        (0xFFFF_FFFF, [CLEAR; 4]),
    ];
    for (tile, wanted) in cases {
        assert_eq!([6, 7].map(|flags| pixels(&tilemap(flags, tile), 0)), [wanted; 2], "{tile:x}");
    }
}

#[test]
fn what_cannot_be_followed_is_named() {
    let said =
        |bytes: Vec<u8>| read(&bytes).map_or_else(|errors| errors.to_string(), |read| read.warnings[0].to_string());
    assert!(said(tilemap(5, 1)).contains("`bricks` of the layer `map` is in another file"));
    assert!(said(one_frame(32, 1, vec![layer("a", true, 0, 0, 19), dot(0, &RED)])).contains("blend mode 19"));
    assert!(said(one_frame(32, 1, vec![layer("a", true, 3, 0, 0), dot(0, &RED)])).contains("is of the type 3"));
    assert!(said(patched(one_frame(32, 1, Vec::new()), 34, &[2, 1])).contains("pixels are 2:1"));
    assert!(said(tilemap(6, 1)[..200].into()).contains("frame 0 ends too soon"));
}

/// Six frames. In frame N, the layer `body` has a line of N + 1 pixels, and the hidden `hat` has one below that.
pub fn large_file() -> Vec<u8> {
    let line = |length: usize| Indexed::new(length, 1, Vec::new(), |_, _| 1);
    let key = |frame: i64, x: i64| fields(&[(frame, 4), (x, 4), (2, 4), (9, 4), (12, 4), (0, 24)]);
    let slice = chunk(0x2022, [fields(&[(2, 4), (3, 8)]), string("hitbox"), key(0, 1), key(3, 5)].concat());
    let head = vec![
        palette(&[colour(0), colour(9)]),
        plain("body", 0),
        layer("extras", false, 1, 0, 0),
        plain("hat", 1),
        tags(&[("idle", 0, 0, 0, 0), ("run", 1, 2, 1, 0), ("jump", 4, 9, 0, 1)]),
        slice,
    ];
    let frame = |number: usize| {
        let cels = vec![cel(0, 0, 0, &line(number + 1)), cel(2, 0, 1, &line(1))];
        (100, if number == 0 { [head.clone(), cels].concat() } else { cels })
    };
    file(16, &Vec::from_iter((0..6).map(frame)))
}

#[test]
fn a_sprite_takes_some_tags_frames_or_layers() {
    let folder = Folder::new();
    folder.write("a.aseprite", large_file());
    let strip = Indexed::new(64, 16, vec![colour(0), colour(9)], |x, y| usize::from(y == 0 && x % 16 <= x / 16));
    folder.write("a.png", strip.png(4, None));
    // The first two lines of each pattern's left half.
    let taken = |options: &str| {
        let out = folder.succeed(&format!("sprite {options} -o a.asm")).out;
        let arrays = folder.text("a.asm");
        let patterns =
            arrays.split("a_patterns:\n").nth(1).unwrap().lines().map_while(|line| line.trim().strip_prefix("DB "));
        let lines = patterns.map(|line| line.split(',').take(2).collect::<Vec<_>>().join(" "));
        (lines.collect::<Vec<_>>().join(", "), out.lines().skip(1).map(str::trim).collect::<Vec<_>>().join("; "))
    };
    let (run, jump) = ("run: frame 1 for 6, 0 for 6", "jump: frame 2 for 6, 3 for 6, once");
    assert_eq!(taken("a.aseprite --tags jump,run"), ("192 0, 224 0, 248 0, 252 0".into(), format!("{run}; {jump}")));
    assert_eq!(taken("a.aseprite --frames 1-2,5"), ("192 0, 224 0, 252 0".into(), run.into()));
    assert_eq!(taken("a.aseprite --frames 1 --only-layers body,extras").0, "192 128");
    assert_eq!(taken("a.aseprite --tags run --only-layers hat").0, "0 128");
    assert_eq!(taken("a.png --frames 1,3").0, "192 0, 240 0");
    let slips = [
        "a.aseprite --tags rnu",
        "a.aseprite --frames 6",
        "a.aseprite --only-layers cap",
        "a.png --tags run",
        "a.png --only-layers a",
    ];
    insta::assert_snapshot!(slips.map(|options| folder.fail(&format!("sprite {options}"))).concat());
}

#[test]
fn a_slice_gives_the_box() {
    let folder = Folder::new();
    folder.write("a.aseprite", large_file());
    folder.write("main.asm", "main: DW sprite.draw\n");
    let manifest = "name = 'walk'\n[sprites.a]\nfile = 'a.aseprite'\n";
    let disk = |keys: &str| {
        folder.write("msxkit.toml", format!("{manifest}{keys}"));
        (folder.run("build").err, std::fs::read(folder.path("build/walk.dsk")).ok())
    };
    assert_eq!(disk("tags = 'jump'").0, "");
    assert!(disk("tags = 'jump'\nslice = 'hitbox'") == disk("tags = 'jump'\nbox = [5, 2, 9, 12]"));
    assert!(disk("frames = [0, 1]\nslice = 'hitbox'") == disk("frames = '0-1'\nbox = [1, 2, 9, 12]"));
    assert_eq!(["X", "Y"].map(|axis| folder.build().symbols.get(&format!("sprites.a.BOX.{axis}"))), [Some(1), Some(2)]);
    assert!(disk("slice = 'hitbox'").0.contains("the slice `hitbox` moves"));
    assert!(disk("slice = 'hit box'").0.contains("did you mean `hitbox`?"));
}
