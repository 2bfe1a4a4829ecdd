//! `msxkit image`: formats, indices and palettes.

use image::{Rgba, RgbaImage};
use insta::assert_snapshot;

use crate::samples::{CLEAR, Indexed, LEVELS, aseprite, bmp_32, colour, decode, on_grid, opaque, png};
use crate::support::{Folder, corpus, files_in};

/// An .sc5 as BASIC would load it.
struct Sc5(Vec<u8>);

impl Sc5 {
    fn of(bytes: &[u8], options: &str) -> Self {
        let folder = Folder::new();
        folder.write("in", bytes);
        folder.succeed(format!("image in -o out.SC5 {options}").trim());
        Self(folder.read("out.SC5"))
    }

    fn index(&self, x: usize, y: usize) -> u8 {
        (self.0[7 + y * 128 + x / 2] >> (4 - x % 2 * 4)) & 15
    }

    fn entry(&self, index: u8) -> [u8; 3] {
        let pair = &self.0[7 + 0x7680 + 2 * usize::from(index)..];
        [pair[0] >> 4, pair[1], pair[0] & 15].map(|level| LEVELS[usize::from(level)])
    }

    fn colour(&self, x: usize, y: usize) -> [u8; 3] {
        self.entry(self.index(x, y))
    }
}

fn stripes(count: usize) -> RgbaImage {
    RgbaImage::from_fn(count as u32, 2, |x, _| opaque(colour(x as usize)))
}

#[test]
fn every_indexed_format_keeps_its_indices_with_duplicates() {
    let palette: Vec<[u8; 3]> = (0..16).map(|index| colour(index % 13 + 1)).collect();
    let [two, four, sixteen] =
        [2, 4, 16].map(|count| Indexed::new(13, 5, palette[..count].to_vec(), |x, y| (x + y * 3) % count));
    let layers =
        vec![aseprite::palette(&palette), aseprite::layer("a", true, 0, 0, 0), aseprite::cel(0, 0, 0, &sixteen)];
    let files = [
        (&two, two.bmp(1, 40, false, false)),
        (&sixteen, sixteen.bmp(4, 40, false, false)),
        (&sixteen, sixteen.bmp(4, 40, false, true)),
        (&sixteen, sixteen.bmp(8, 40, false, true)),
        (&sixteen, sixteen.bmp(8, 12, false, false)),
        (&sixteen, sixteen.bmp(8, 108, true, false)),
        (&sixteen, sixteen.bmp(4, 124, false, false)),
        (&two, two.png(1, None)),
        (&four, four.png(2, None)),
        (&sixteen, sixteen.png(4, None)),
        (&sixteen, sixteen.png(8, Some(5))),
        (&sixteen, Indexed::gif(&[(&sixteen, 0)])),
        (&sixteen, aseprite::file(13, &[(100, layers)])),
    ];
    for (number, (picture, bytes)) in files.iter().enumerate() {
        let sc5 = Sc5::of(bytes, "");
        let rows: Vec<Vec<u8>> = (0..5).map(|y| (0..13).map(|x| sc5.index(x, y)).collect()).collect();
        assert_eq!(rows, picture.rows, "file {number}");
        assert_eq!(
            (0..picture.palette.len()).map(|index| sc5.entry(index as u8)).collect::<Vec<_>>(),
            picture.palette,
            "file {number}"
        );
    }
}

#[test]
fn the_files_are_as_basic_and_viewers_expect_and_read_back() {
    let folder = Folder::new();
    folder.write("a.png", png(&stripes(16)));
    folder.succeed("image a.png -o a.sc5 -o a.pl5");
    let sc5 = folder.read("a.sc5");
    assert_eq!((sc5.len(), &sc5[..7]), (30_375, &[0xFE, 0, 0, 0x9F, 0x76, 0, 0][..]));
    assert_eq!(folder.read("a.pl5"), sc5[30_343..].repeat(8));
    folder.succeed("image a.sc5 -o back.png");
    assert_eq!(image::imageops::crop_imm(&decode(&folder.read("back.png")), 0, 0, 16, 2).to_image(), stripes(16));
    folder.succeed("image back.png -o again.sc5");
    assert!(folder.read("again.sc5") == sc5);

    folder.write("bare.sc5", [&[0xFE, 0, 0, 0xFF, 0x69, 0, 0], &sc5[7..27_143]].concat());
    folder.succeed("image bare.sc5 --palette a.pl5 -o bare.png");
    assert_eq!(folder.read("bare.png"), folder.read("back.png"));
    assert!(folder.succeed("image bare.sc5 -o bare.png").err.contains("standard"));
    let index_8 = (0..16).find(|&x| Sc5(sc5.clone()).index(x, 0) == 8).unwrap();
    assert_eq!(*decode(&folder.read("bare.png")).get_pixel(index_8 as u32, 0), opaque([255, 36, 36]));
}

#[test]
fn a_whole_page_has_pixels_where_the_palette_would_be() {
    let folder = Folder::new();
    let page = Indexed::new(256, 256, (0..16).map(colour).collect(), |x, y| (x + y) % 16);
    folder.write("a.png", page.png(4, None));
    assert!(folder.succeed("image a.png -o a.sc5 -o a.pl5").err.contains("no palette"));
    folder.succeed("image a.sc5 --palette a.pl5 -o back.png");
    assert!(decode(&folder.read("back.png")) == decode(&folder.read("a.png")));
}

#[test]
fn rows_below_the_screen_come_back_but_basics_tables_do_not() {
    let folder = Folder::new();
    for rows in [237, 213, 236] {
        let picture =
            Indexed::new(256, rows, (0..16).map(colour).collect(), |x, y| (x + y) % 16 * usize::from(y < 235));
        folder.write("a.png", picture.png(4, None));
        folder.succeed("image a.png -o a.sc5 -o a.pl5");
        folder.succeed(&format!("image a.sc5 -o back.png{}", if rows > 236 { " --palette a.pl5" } else { "" }));
        assert!(decode(&folder.read("back.png")) == decode(&folder.read("a.png")), "{rows} rows");
    }
    let mut from_basic = folder.read("a.sc5");
    from_basic[7 + 0x7600..7 + 0x7680].copy_from_slice(&[217, 9, 4, 15].repeat(32));
    folder.write("a.sc5", from_basic);
    folder.succeed("image a.sc5 -o back.png");
    assert_eq!(decode(&folder.read("back.png")).height(), 232);
}

#[test]
fn sixteen_colours_lose_nothing_and_do_not_shuffle_when_a_pixel_is_edited() {
    let mut picture = stripes(16);
    let before = Sc5::of(&png(&picture), "--dither");
    assert!((0..16).all(|x| before.colour(x, 0) == colour(x)));
    picture.put_pixel(0, 0, opaque(colour(9)));
    assert_eq!(Sc5::of(&png(&picture), "").0[30_343..], before.0[30_343..]);

    let high_indices = Indexed::new(16, 1, (0..200).map(colour).collect(), |x, _| 100 + x * 3);
    let sc5 = Sc5::of(&high_indices.png(8, None), "");
    assert!((0..16).all(|x| sc5.colour(x, 0) == colour(100 + x * 3)));
}

#[test]
fn transparency_is_colour_0_and_opaque_black_is_not() {
    let mut picture = stripes(15);
    picture.put_pixel(3, 1, CLEAR);
    let sc5 = Sc5::of(&png(&picture), "");
    assert_eq!(sc5.index(3, 1), 0);
    assert!((0..15).all(|x| sc5.index(x, 0) != 0 && sc5.colour(x, 0) == colour(x)));
    picture.put_pixel(3, 1, opaque([255, 0, 255]));
    assert_eq!(Sc5::of(&png(&picture), "--transparent #ff00ff").0, sc5.0);
}

#[test]
fn a_key_in_an_indexed_picture_becomes_colour_0() {
    const KEY: [u8; 3] = [255, 0, 255];
    for (key, indices) in [(0, [0, 1, 2]), (2, [2, 1, 0]), (20, [2, 1, 0])] {
        let palette: Vec<[u8; 3]> = (0..32).map(|index| if index == key { KEY } else { colour(index + 1) }).collect();
        let drawn = if key == 20 { [0, 1, 20] } else { [0, 1, 2] };
        let bytes = Indexed::new(3, 1, palette.clone(), |x, _| drawn[x]).png(8, None);
        for option in ["#ff00ff".to_owned(), key.to_string()] {
            let sc5 = Sc5::of(&bytes, &format!("--transparent {option}"));
            assert_eq!([0, 1, 2].map(|x| sc5.index(x, 0)), indices, "index {key} as {option}");
            let colours = drawn.map(|index| if index == key { [0; 3] } else { palette[index] });
            assert_eq!([0, 1, 2].map(|x| sc5.colour(x, 0)), colours, "index {key} as {option}");
        }
    }
}

#[test]
fn a_files_own_transparent_index_is_reported_unless_it_is_0() {
    let folder = Folder::new();
    let picture = Indexed::new(4, 1, (1..5).map(colour).collect(), |x, _| 3 - x);
    folder.write("a.png", picture.png(4, Some(0)));
    assert_eq!(folder.succeed("image a.png -o a.sc5").err, "");
    folder.write("a.png", picture.png(4, Some(2)));
    let warning = folder.succeed("image a.png -o a.sc5").err;
    assert_eq!(folder.succeed("image a.png --transparent 2 -o a.sc5").err, "");
    assert_eq!(folder.read("a.sc5")[7..9], [0x30, 0x12]);
    assert_snapshot!(warning + &folder.fail("image a.sc5 --transparent 2 -o b.png"));
}

#[test]
fn the_fourth_byte_of_a_bmp_is_alpha_unless_all_are_0() {
    let read = |bytes: Vec<u8>| decode(&msxkit::gfx::read(&bytes).unwrap().value.into_first_frame().to_png());
    let picture = RgbaImage::from_fn(3, 2, |x, y| Rgba([x as u8, y as u8, 9, (x * 100 + y * 55) as u8]));
    assert_eq!(read(bmp_32(&picture, false)), picture);
    assert_eq!(read(bmp_32(&picture, true)), picture);
    for red in [0, 255] {
        let padded = RgbaImage::from_pixel(3, 2, Rgba([red, 0, 0, 0]));
        assert_eq!(read(bmp_32(&padded, false)), RgbaImage::from_pixel(3, 2, opaque([red, 0, 0])));
    }
}

#[test]
fn entries_can_be_pinned_or_supplied() {
    let sc5 = Sc5::of(&png(&stripes(4)), "--pin 15=#ffffff --pin 2=000000");
    assert_eq!((sc5.entry(15), sc5.index(0, 0)), ([255; 3], 2));

    let folder = Folder::new();
    folder.write("a.png", png(&RgbaImage::from_fn(2, 1, |x, _| opaque([[0, 0, 255], [255, 0, 0]][x as usize]))));
    folder.write(
        "p.gpl",
        "GIMP Palette\r\nName: two\r\n#\r\n  0   0   0\tblack\r\n255   0   0\tred\r\n  0   0 255\tblue\r\n",
    );
    folder.write("p.HEX", "\u{feff}000000\nFF0000\n\n0000ff");
    folder
        .write("p.png", png(&RgbaImage::from_fn(3, 1, |x, _| opaque([[0; 3], [255, 0, 0], [0, 0, 255]][x as usize]))));
    for palette in ["p.gpl", "p.HEX", "p.png"] {
        folder.succeed(&format!("image a.png --palette {palette} -o a.sc5"));
        assert_eq!(folder.read("a.sc5")[7], 0x21, "{palette}");
    }
}

fn psnr(original: &RgbaImage, shown: &RgbaImage) -> f64 {
    let squares = original.iter().zip(shown.iter()).map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2)).sum::<f64>();
    10.0 * (255.0f64.powi(2) * f64::from(original.width() * original.height() * 3) / squares).log10()
}

#[test]
fn many_colours_are_reduced_with_notice_and_greys_stay_grey() {
    let folder = Folder::new();
    let picture =
        RgbaImage::from_fn(256, 64, |x, y| opaque(if y < 32 { [x as u8; 3] } else { [x as u8, y as u8 * 2, 40] }));
    folder.write("a.png", png(&picture));
    assert!(folder.succeed("image a.png -o plain.png").err.contains("colours were reduced"));
    let plain = decode(&folder.read("plain.png"));
    assert!((0..256).map(|x| plain.get_pixel(x, 0)).all(|&Rgba([red, green, blue, _])| red == green && green == blue));
    assert!((1..32).all(|y| plain.get_pixel(90, y) == plain.get_pixel(90, 0)), "dithering is off by default");

    folder.succeed("image a.png --dither -o dithered.png");
    let blurred = |picture: &RgbaImage| image::imageops::blur(picture, 2.0);
    assert!(
        psnr(&blurred(&picture), &blurred(&decode(&folder.read("dithered.png"))))
            > psnr(&blurred(&picture), &blurred(&plain)) + 2.0
    );
}

#[test]
fn what_cannot_be_converted_says_why_and_writes_nothing() {
    let folder = Folder::new();
    let whole = png(&stripes(16));
    let bmp = Indexed::new(8, 8, vec![colour(1)], |_, _| 0).bmp(8, 40, false, false);
    let layers = vec![
        aseprite::palette(&[colour(1)]),
        aseprite::layer("glow", true, 0, 0, 99),
        aseprite::cel(0, 0, 0, &Indexed::new(1, 1, Vec::new(), |_, _| 0)),
    ];
    let files = [
        ("large.png", png(&RgbaImage::new(320, 300))),
        ("cut.png", whole[..whole.len() - 30].to_vec()),
        ("cut.bmp", bmp[..bmp.len() - 9].to_vec()),
        ("cut.sc5", vec![0xFE, 0, 0, 0xFF, 0x69, 0, 0, 1]),
        ("photo.jpg", vec![0xFF, 0xD8, 0xFF]),
        ("empty.png", Vec::new()),
        ("layers.aseprite", aseprite::file(8, &[(100, layers)])),
    ];
    let errors = files.map(|(name, bytes)| {
        folder.write(name, bytes);
        folder.fail(&format!("image {name} -o out.pl5 -o out.sc5"))
    });
    assert_snapshot!(errors.join("\n"));
    assert!(!folder.path("out.sc5").exists() && !folder.path("out.pl5").exists());
    let marked = decode(&folder.read("large.marked.png"));
    assert!(marked.get_pixel(255, 0)[0] == 0 && marked.get_pixel(256, 0)[0] > 100);
    folder.write("a.png", &whole);
    assert!(folder.fail("image a.png -o ./a.png").contains("would be overwritten") && folder.read("a.png") == whole);
}

#[test]
fn corpus_pictures_convert_and_photos_beat_libimagequant() {
    let Some(corpus) = corpus() else { return };
    let folder = Folder::new();
    let convert = |file: &std::path::Path| {
        folder.copy(file, "in");
        let run = folder.succeed("image in -o out.sc5 -o out.png");
        (decode(&folder.read("out.png")), run.err.contains("lacks"))
    };
    files_in(&corpus.join("art")).iter().for_each(|file| drop(convert(file)));
    for bmp in files_in(&corpus.join("bmp")).iter().filter(|file| file.extension().unwrap() == "bmp") {
        let (reference, (shown, is_reduced)) =
            (image::open(bmp.with_extension("ref.png")).unwrap().into_rgba8(), convert(bmp));
        let read = msxkit::gfx::read(&std::fs::read(bmp).unwrap()).unwrap().value.into_first_frame();
        let is_close = |(got, wanted): (&msxkit::gfx::Pixel, &Rgba<u8>)| {
            got.colour.0.iter().zip(wanted.0).all(|(a, b)| a.abs_diff(b) <= 1)
        };
        assert!(read.pixels.iter().zip(reference.pixels()).all(is_close), "{bmp:?}");
        assert!(is_reduced || shown.pixels().map(on_grid).eq(reference.pixels().map(on_grid)), "{bmp:?}");
    }
    for (name, libimagequant) in [("astronaut", 24.91), ("coffee", 26.19)] {
        let file = corpus.join(format!("photos/{name}.png"));
        assert!(psnr(&image::open(&file).unwrap().into_rgba8(), &convert(&file).0) >= libimagequant + 0.5, "{name}");
    }
}
