//! Sheets and Aseprite files to hardware sprites.

use image::RgbaImage;
use insta::assert_snapshot;
use msxkit::gfx::sprite::{Bank, Options, Sheet, Sprite};
use msxkit::gfx::{self, Pins, choose_palette};
use msxkit::project::Template;

use crate::samples::{CLEAR, Indexed, aseprite, colour, decode, opaque, png};
use crate::support::Folder;

/// The sprite, and its frames as the VDP shows them.
fn convert(bytes: &[u8], options: &Options) -> (Sprite, RgbaImage) {
    let sheet = Sheet::cut(gfx::read(bytes).unwrap().value, options).unwrap().value;
    let (palette, mut bank) = (choose_palette(&[sheet.art("a")], Pins::default()).value, Bank::default());
    let sprite = bank.add("a", &sheet, &palette).unwrap();
    let preview = decode(&bank.preview(&sprite, &palette).to_png());
    (sprite, preview)
}

/// A 16x16 frame whose line `y` has the colours that `numbers` gives for it.
pub fn lines(numbers: impl Fn(usize) -> Vec<usize>) -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        let numbers = numbers(y as usize);
        numbers.get(x as usize % (numbers.len() + 1)).map_or(CLEAR, |&number| opaque(colour(number)))
    })
}

#[test]
fn the_fewest_layers_show_a_frame_exactly() {
    let frames = [
        (lines(|y| vec![y % 15]), 1),
        (lines(|y| vec![0, y % 14 + 1]), 2),
        (lines(|_| vec![1, 2, 3]), 2),
        (lines(|y| vec![0, 1 + y % 5 * 2, 2 + y % 5 * 2]), 2),
        (lines(|_| (0..4).collect()), 3),
        (lines(|_| (0..7).collect()), 3),
        (lines(|_| (0..15).collect()), 4),
    ];
    for (number, (frame, layers)) in frames.into_iter().enumerate() {
        let (sprite, shown) = convert(&png(&frame), &Options { layers: 4, ..Options::default() });
        assert_eq!(sprite.frames[0].len(), layers, "frame {number}");
        assert!(shown == frame, "frame {number}");
    }
}

#[test]
fn frames_of_any_size_are_cut_and_mirrored() {
    let pixel = |x: u32, y: u32| if (x * 3 + y).is_multiple_of(5) { CLEAR } else { opaque(colour(y as usize % 9)) };
    for (size, (width, height), parts) in
        [(None, (8, 8), 1), (None, (16, 16), 1), (Some("24x40"), (24, 40), 6), (Some("32x16"), (32, 16), 2)]
    {
        let sheet = RgbaImage::from_fn(2 * width, height, pixel);
        let options = Options { size: size.map(|size| size.parse().unwrap()), mirror: true, ..Options::default() };
        let (sprite, shown) = convert(&png(&sheet), &options);
        assert_eq!(sprite.frames.iter().map(Vec::len).collect::<Vec<_>>(), [parts; 4]);
        let mirrored = |x: u32| if x < 2 * width { x } else { (x / width - 2) * width + width - 1 - x % width };
        assert!(shown == RgbaImage::from_fn(4 * width, height, |x, y| pixel(mirrored(x), y)), "{width}x{height}");
    }
}

#[test]
fn a_small_drawing_in_a_large_frame_takes_one_sprite() {
    let frame = RgbaImage::from_fn(32, 32, |x, y| {
        if (9..24).contains(&x) && (7..23).contains(&y) { opaque(colour(1)) } else { CLEAR }
    });
    let (sprite, shown) =
        convert(&png(&frame), &Options { size: Some("32x32".parse().unwrap()), ..Options::default() });
    assert!(sprite.frames[0].len() == 1 && shown == frame);
}

#[test]
fn a_frame_that_fits_its_layers_on_its_own_grid_is_cut_there() {
    let folder = Folder::new();
    let frame = RgbaImage::from_fn(32, 16, |x, _| if x < 2 { CLEAR } else { opaque(colour(1 + x as usize / 16)) });
    folder.write("boss.png", png(&frame));
    assert!(
        folder
            .succeed("sprite boss.png --size 32x16 --layers 1 -o boss.asm")
            .out
            .contains("at most 2 hardware sprites")
    );
}

#[test]
fn transparency_is_index_0_or_alpha_or_a_key() {
    let sheet = Indexed::new(16, 16, vec![colour(5), colour(0), colour(7)], |x, y| if x < 8 { y % 2 } else { 2 });
    let shown = |bytes: Vec<u8>, key: Option<&str>| {
        let (_, shown) =
            convert(&bytes, &Options { transparent: key.map(|key| key.parse().unwrap()), ..Options::default() });
        [(0, 0), (0, 1), (9, 0)].map(|(x, y)| *shown.get_pixel(x, y))
    };
    let [first, black, last] = [5, 0, 7].map(|number| opaque(colour(number)));
    assert_eq!(shown(sheet.bmp(4, 40, false, false), None), [CLEAR, black, last]);
    assert_eq!(shown(sheet.png(4, Some(2)), None), [first, black, CLEAR]);
    assert_eq!(shown(sheet.png(4, None), Some("2")), [first, black, CLEAR]);
    assert_eq!(shown(png(&decode(&sheet.png(4, None))), Some("#000000")), [first, CLEAR, last]);
}

#[test]
fn aseprite_gives_visible_layers_tags_and_durations() {
    use aseprite::{cel, file, layer, linked_cel, palette, tags};
    let block = |side, index| Indexed::new(side, side, Vec::new(), move |_, _| index);
    let head = vec![
        palette(&(0..4).map(colour).collect::<Vec<_>>()),
        layer("body", true, 0, 0, 0),
        layer("sketches", false, 1, 0, 0),
        layer("sketch", true, 0, 1, 0),
        layer("eye", true, 0, 0, 0),
        tags(&[("walk", 0, 2, 2, 0), ("fall back", 1, 2, 1, 1)]),
    ];
    let first =
        [head, vec![cel(0, 0, 0, &block(8, 1)), cel(2, 0, 0, &block(16, 3)), cel(3, -1, 2, &block(2, 2))]].concat();
    let bytes = file(16, &[(100, first), (250, vec![linked_cel(0, 0)]), (50, vec![cel(0, 8, 8, &block(8, 1))])]);
    let (sprite, shown) = convert(&bytes, &Options::default());
    let expected = |x, y| match (x, y) {
        (0, 2..4) => opaque(colour(2)),
        (0..8 | 16..24, 0..8) | (40.., 8..) => opaque(colour(1)),
        _ => CLEAR,
    };
    assert!(shown == RgbaImage::from_fn(48, 16, expected));
    let animations: Vec<_> = sprite
        .animations
        .iter()
        .map(|animation| (animation.name.as_str(), animation.steps.clone(), animation.loops))
        .collect();
    assert_eq!(
        animations,
        [("walk", vec![(0, 6), (1, 15), (2, 3), (1, 15)], true), ("fall back", vec![(2, 3), (1, 15)], false)]
    );
}

#[test]
fn one_aseprite_frame_stays_whole_unless_a_size_is_given() {
    use aseprite::{cel, file, layer, palette};
    let drawing = Indexed::new(32, 32, vec![colour(0), colour(1)], |x, _| x % 2);
    let whole = file(32, &[(100, vec![palette(&drawing.palette), layer("a", true, 0, 0, 0), cel(0, 0, 0, &drawing)])]);
    let parts = |bytes: &[u8], size: Option<&str>| {
        let options = Options { size: size.map(|size| size.parse().unwrap()), ..Options::default() };
        convert(bytes, &options).0.frames.iter().map(Vec::len).collect::<Vec<_>>()
    };
    assert_eq!(parts(&whole, None), [4]);
    assert_eq!(parts(&whole, Some("16x16")), [1; 4]);
    assert_eq!(parts(&Indexed::gif(&[(&drawing, 0)]), None), [1; 4]);
}

#[test]
fn a_gif_is_an_animation() {
    let [one, two] = [1, 2].map(|index| Indexed::new(16, 16, (0..4).map(colour).collect(), |x, _| x % 2 * index));
    let (sprite, shown) = convert(&Indexed::gif(&[(&one, 10), (&two, 50)]), &Options::default());
    assert_eq!(sprite.animations[0].steps, [(0, 6), (1, 30)]);
    assert_eq!([0, 1, 17].map(|x| *shown.get_pixel(x, 0)), [CLEAR, opaque(colour(1)), opaque(colour(2))]);
}

#[test]
fn crowded_lines_are_all_named_and_marked() {
    let folder = Folder::new();
    let index = |x: usize, y: usize| match (x / 16, y) {
        (0, 7) => [0, 1, 1, 2, 3, 4, 0, 1][x % 8] * usize::from(x < 8),
        (1, 2) => [1, 2, 4, 0][x % 4] * usize::from(x < 20),
        _ => x % 2,
    };
    folder.write("hero.png", Indexed::new(32, 16, (0..5).map(colour).collect(), index).png(4, None));
    assert_snapshot!(folder.fail("sprite hero.png -o hero.asm"));
    let marked = decode(&folder.read("hero.marked.png"));
    assert_eq!([(0, 6), (0, 7), (30, 2)].map(|(x, y)| marked.get_pixel(x, y)[3] > 0), [false, true, true]);
    folder.succeed("sprite hero.png -o hero.asm --layers 3");
    folder.succeed("asm hero.asm -o hero.bin");
}

#[test]
fn a_frame_has_at_most_8_hardware_sprites_on_a_line_and_32_in_all() {
    let folder = Folder::new();
    // Each block has two layers.
    let draw = |(width, height): (u32, u32), dot: Option<(u32, u32)>| {
        let pixel = |x: u32, y: u32| match x < 64 && y < 64 || dot == Some((x, y)) {
            true => opaque(colour(1 + x as usize % 2)),
            false => CLEAR,
        };
        folder.write("boss.png", png(&RgbaImage::from_fn(width, height, pixel)));
        format!("sprite boss.png --size {width}x{height} --mirror -o boss.asm")
    };
    assert!(folder.succeed(&draw((80, 80), None)).out.contains("at most 32 hardware sprites"));
    let in_all = folder.fail(&draw((80, 80), Some((0, 70))));
    let on_a_line = folder.fail(&draw((80, 48), Some((70, 20))));
    assert_snapshot!(in_all + &on_a_line);
    let marked = decode(&folder.read("boss.marked.png"));
    assert_eq!([15, 16, 31, 32].map(|y| marked.get_pixel(79, y)[3] > 0), [false, true, true, false]);
}

#[test]
fn a_game_with_more_patterns_than_the_vdp_needs_no_change() {
    let folder = Folder::made_from(Template::Walk);
    let grid = |x: u32, y: u32| if x % 16 == x / 16 || y % 16 == y / 16 { opaque(colour(0)) } else { CLEAR };
    folder.write("assets/zoo.png", png(&RgbaImage::from_fn(256, 80, grid)));
    folder.edit("msxkit.toml", "[songs", "[sprites.zoo]\nfile = 'assets/zoo.png'\n[songs");
    let built = folder.succeed("build");
    assert!(built.err.is_empty() && built.out.contains("sprite patterns as a cache for 82"), "{built:?}");
    folder.succeed("test");
}

#[test]
fn crowded_lines_are_reduced_on_request_and_the_others_kept() {
    let folder = Folder::new();
    let [red, green, blue, nearly_blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 219]].map(opaque);
    let pixel = |x: u32, y: u32| match (x, y) {
        (0, 3) => nearly_blue,
        (_, 3) => blue,
        _ => [red, green][y as usize % 2],
    };
    folder.write("orb.png", png(&RgbaImage::from_fn(16, 16, pixel)));
    let expected = RgbaImage::from_fn(16, 16, |_, y| pixel(1, y));
    let warning = "1 pixel in 1 line got other colours, to fit 1 sprite layer";
    folder.fail("sprite orb.png --layers 1 -o orb.asm");
    assert!(folder.succeed("sprite orb.png --layers 1 --reduce --preview shown.png").err.contains(warning));
    assert_eq!(decode(&folder.read("shown.png")), expected);

    folder.write("main.asm", "main: ret\n");
    folder.write("msxkit.toml", "name = 'orb'\n[sprites.orb]\nfile = 'orb.png'\nlayers = 1\n");
    assert!(folder.fail("build").contains("reduce"));
    folder.edit("msxkit.toml", "layers = 1", "layers = 1\nreduce = true");
    assert!(folder.succeed("build").err.contains(warning));
    assert_eq!(decode(&folder.read("build/orb.reduced.png")), expected);
}

#[test]
fn a_second_palette_that_recolours_a_sprite_is_reported() {
    let folder = Folder::new();
    folder.write("hero.png", Indexed::new(16, 16, (0..3).map(colour).collect(), |x, _| x % 3).png(4, None));
    folder.write("main.asm", "main: jr main\n");
    let [red, green, blue] = colour(1);
    let pins = format!("{{ 0 = '#ffffff', 1 = '#{red:02x}{green:02x}{blue:02x}', 3 = '#ffffff' }}");
    folder.write("msxkit.toml", format!("name = 'a'\nsprites.hero.file = 'hero.png'\npalettes.night.pins = {pins}\n"));
    assert_eq!(folder.succeed("build").err, "");
    folder.edit("msxkit.toml", " 3 = ", " 2 = ");
    assert_snapshot!(folder.succeed("build").err);
}
