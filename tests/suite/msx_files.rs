//! Dumps of VRAM, palette files and the chunks of a PNG.

use image::RgbaImage;

use crate::samples::{Indexed, colour, decode, fields, opaque, png};
use crate::support::Folder;

const PALETTE: [u8; 6] = [0, 0, 0x70, 0, 0, 7];

/// The picture that `msxkit image` makes of a file, and its warnings.
fn converted(bytes: &[u8]) -> (RgbaImage, String) {
    let folder = Folder::new();
    folder.write("in", bytes);
    folder.write("own.pal", [&PALETTE[..], &[0; 26]].concat());
    let said = folder.succeed("image in --palette own.pal -o out.png").err;
    (decode(&folder.read("out.png")), said)
}

/// Red and green columns on the left of `rows`.
fn vram(rows: std::ops::Range<usize>, size: usize) -> Vec<u8> {
    (0..size).map(|at| if rows.contains(&(at / 128)) && at % 128 < 16 { 0x12 } else { 0 }).collect()
}

fn saved(vram: &[u8]) -> Vec<u8> {
    [&fields(&[(0xFE, 3), (vram.len() as i64 - 1, 4)]), vram].concat()
}

fn stripes(width: u32, height: u32, is_drawn: impl Fn(u32, u32) -> bool) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        opaque(if is_drawn(x, y) { [[255, 0, 0], [0, 255, 0]][x as usize % 2] } else { [0; 3] })
    })
}

#[test]
fn a_dump_is_read_with_or_without_a_header() {
    for rows in [8, 192, 212, 256, 512] {
        assert!(
            converted(&vram(2..6, rows * 128)).0 == stripes(256, rows as u32, |x, y| x < 32 && (2..6).contains(&y)),
            "{rows} rows"
        );
    }
    let mut padded = saved(&vram(2..6, 212 * 128));
    padded.resize(213 * 128, 0x1A);
    assert!(converted(&padded) == converted(&vram(2..6, 212 * 128)));
    let starts_like_a_header = [&[0xFE; 128][..], &vram(0..1, 128)].concat();
    assert_eq!(converted(&starts_like_a_header).0[(0, 1)], opaque([255, 0, 0]));
    assert!(converted(&[fields(&[(6, 2), (3, 2)]), vec![0x12; 9]].concat()).0 == stripes(6, 3, |_, _| true));

    let folder = Folder::new();
    folder.write("in", vram(2..6, 1024));
    assert!(folder.succeed("image in -o out.png").err.contains("is read as SCREEN 5 pixels"));
    folder.write("in", vram(2..6, 1000));
    assert!(folder.fail("image in -o out.png").contains("not a picture"));
}

#[test]
fn rows_below_the_screen_are_kept_or_named() {
    let page = |rows| {
        let mut page = vram(rows, 0x8000);
        page[0x7680..0x76A0].copy_from_slice(&[&PALETTE[..], &[0; 26]].concat());
        page
    };
    let wanted = (stripes(256, 232, |x, y| x < 32 && (200..230).contains(&y)), String::new());
    assert!(converted(&saved(&page(200..230))) == wanted && converted(&page(200..230)) == wanted);
    assert_eq!(converted(&saved(&page(0..212))).0.height(), 212);
    assert!(converted(&saved(&page(244..250))).1.contains("rows 240 to 255 are not blank"));

    let game = Folder::walk();
    game.write("a.sc5", saved(&page(200..230)));
    game.write("msxkit.toml", game.text("msxkit.toml") + "[pictures.a]\nfile = 'a.sc5'\n");
    assert!(game.succeed("build").err.contains("the rows from 212 on are below the screen"));
}

#[test]
fn every_editors_palette_gives_the_same_entries() {
    let triples = [[0, 0, 0], [255, 0, 0], [0, 255, 0]];
    let padded = [triples.concat(), vec![0; 759]].concat();
    let entries: Vec<u8> = triples.iter().flat_map(|colour| [&colour[..], &[0]].concat()).collect();
    let riff = [
        b"RIFF",
        &fields(&[(38, 4)])[..],
        b"PAL INFO",
        &fields(&[(1, 6)]),
        b"data",
        &fields(&[(16, 4), (0x300, 2), (3, 2)]),
        &entries,
    ]
    .concat();
    let files = [
        ("a.act", padded.clone()),
        ("b.act", [&padded[..9], &[9; 759], &[0, 3, 255, 255]].concat()),
        ("a.pal", padded),
        ("b.pal", riff.clone()),
        ("a.txt", "; paint.net Palette File\r\nFF000000\r\nffff0000 ; red\r\n\r\n8000FF00\r\n".into()),
        ("b.txt", ("FF000000\nFFFF0000\n".to_owned() + &"FF00FF00\n".repeat(94)).into()),
    ];
    let folder = Folder::new();
    folder.write("a.png", png(&stripes(2, 1, |_, _| true)));
    for (name, bytes) in files {
        folder.write(name, bytes);
        folder.succeed(&format!("image a.png --palette {name} -o a.pl5"));
        assert_eq!(folder.read("a.pl5")[..6], PALETTE, "{name}");
    }
    for (name, bytes, wanted) in [
        ("a.act", vec![0; 9], "768 or 772"),
        ("a.pal", riff[..40].into(), "its 3 colours"),
        ("a.txt", "FF000000\nred".into(), "a.txt:2"),
    ] {
        folder.write(name, bytes);
        assert!(folder.fail(&format!("image a.png --palette {name} -o a.pl5")).contains(wanted), "{name}");
    }
}

fn chunk(name: &str, data: &[u8]) -> Vec<u8> {
    let (body, mut checksum) = ([name.as_bytes(), data].concat(), flate2::Crc::new());
    checksum.update(&body);
    [&(data.len() as u32).to_be_bytes()[..], &body, &checksum.sum().to_be_bytes()].concat()
}

fn read(bytes: &[u8]) -> msxkit::gfx::Document {
    msxkit::gfx::read(bytes).unwrap_or_else(|why| panic!("{why}")).value
}

/// A PNG of 2x1 pixels.
fn two_pixels(depth: u8, colour_type: u8, is_interlaced: bool, more: &[u8], rows: &[u8]) -> Vec<u8> {
    let header = chunk("IHDR", &[0, 0, 0, 2, 0, 0, 0, 1, depth, colour_type, 0, 0, is_interlaced.into()]);
    [b"\x89PNG\r\n\x1a\n", &header[..], more, &chunk("IDAT", &crate::samples::zlib(rows)), &chunk("IEND", &[])].concat()
}

#[test]
fn a_pngs_pixels_are_its_numbers_whatever_its_other_chunks_say() {
    let bytes = Indexed::new(5, 3, (0..4).map(colour).collect(), |x, y| (x + y) % 4).png(2, None);
    let profile = [&b"own\0\0"[..], &crate::samples::zlib(&[1; 200])].concat();
    let chunks: [(&str, &[u8]); 16] = [
        ("gAMA", &[0, 1, 0x86, 0xA0]),
        ("cHRM", &[1; 32]),
        ("sRGB", &[0]),
        ("iCCP", &profile),
        ("iCCP", b"cut\0\0\x78"),
        ("cICP", &[9, 16, 0, 1]),
        ("sBIT", &[3, 3, 3]),
        ("bKGD", &[1]),
        ("hIST", &[0; 8]),
        ("pHYs", &[0, 0, 0, 1, 0, 0, 0, 2, 0]),
        ("sPLT", b"a\0\x08"),
        ("eXIf", b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"),
        ("tIME", &[7, 208, 1, 1, 0, 0, 0]),
        ("tEXt", b"no keyword's end"),
        ("iTXt", b"a\0\0\0\0\0\xFF"),
        ("prVt", b"an editor's own"),
    ];
    for (name, data) in chunks {
        for at in [33, bytes.len() - 12] {
            let with = [&bytes[..at], &chunk(name, data), &bytes[at..]].concat();
            assert!(read(&with).frames[0].picture == read(&bytes).frames[0].picture, "{name} at {at}");
        }
    }
    let all_depths = [
        (two_pixels(1, 0, false, &chunk("tRNS", &[0, 0]), &[0, 0x40]), [[0, 0, 0, 0], [255; 4]]),
        (two_pixels(8, 4, true, &[], &[0, 73, 255, 0, 9, 0]), [[73, 73, 73, 255], [9, 9, 9, 0]]),
        (
            two_pixels(
                8,
                2,
                false,
                &[chunk("PLTE", &[1; 3]), chunk("tRNS", &[0, 1, 0, 2, 0, 3])].concat(),
                &[0, 1, 2, 3, 4, 5, 6],
            ),
            [[1, 2, 3, 0], [4, 5, 6, 255]],
        ),
        (two_pixels(16, 0, false, &[], &[0, 73, 73, 255, 255]), [[73, 73, 73, 255], [255; 4]]),
        (
            two_pixels(4, 3, true, &chunk("PLTE", &[1, 2, 3, 4, 5, 6]), &[0, 0x10, 0, 0]),
            [[4, 5, 6, 255], [1, 2, 3, 255]],
        ),
    ];
    for (bytes, pixels) in all_depths {
        assert_eq!(decode(&read(&bytes).frames[0].picture.to_png()).into_raw(), pixels.concat());
    }
}

#[test]
fn an_animated_png_gives_its_frames_and_times() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (level, hundredths) in [(36, 5), (219, 30)] {
        writer.set_frame_delay(hundredths, 100).unwrap();
        writer.write_image_data(&[level, 0, 0, 255, 0, 0, 0, 0]).unwrap();
    }
    writer.finish().unwrap();
    let frames: Vec<(u8, u32)> =
        read(&bytes).frames.iter().map(|frame| (frame.picture.at(0, 0).colour.0[0], frame.milliseconds)).collect();
    assert_eq!(frames, [(36, 50), (219, 300)]);
}
