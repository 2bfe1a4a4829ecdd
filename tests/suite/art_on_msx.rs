//! Converted art in openMSX's VRAM, against the previews.

use image::RgbaImage;
use msxkit::emu::Machine;

use crate::maps::{layer, sheet, tileset, tmx};
use crate::samples::{colour, decode, opaque, png};
use crate::sprites::lines;
use crate::support::{Folder, colour_rows, pass};

const MANIFEST: &str = "name = 'art'
[levels.one]
file = 'one.tmx'
[levels.two]
file = 'two.csv'
tiles = 'sheet.png'
[levels.wide]
file = 'two.csv'
tiles = 'large.png'
palette = 'night'
[sprites.hero]
file = 'hero.png'
mirror = true
animations.blink = { frames = [0], ms = 50, once = true }
[pictures.title]
file = 'title.png'
";

fn preview(folder: &Folder, command: &str, (width, height): (u32, u32)) -> String {
    folder.succeed(command);
    let picture = decode(&folder.read("preview.png"));
    colour_rows(width, height, |x, y| [0, 1, 2].map(|channel| picture.get_pixel(x, y)[channel]))
}

#[test]
fn maps_a_picture_and_a_three_colour_sprite_are_as_previewed() {
    let folder = Folder::new();
    folder.write("msxkit.toml", MANIFEST);
    folder.write("main.asm", "main: call screen.show\n.idle: call frame.wait\n jr .idle\n");
    folder.keep_whole_runtime();
    let mut tiles = sheet(4, 4, 8);
    tiles.pixels_mut().filter(|pixel| pixel[3] == 0).take(100).for_each(|pixel| *pixel = opaque(colour(1)));
    folder.write("sheet.png", png(&tiles));
    let mut large = sheet(32, 32, 8);
    large.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = opaque(colour(40)));
    folder.write("large.png", png(&large));
    let mut random = fastrand::Rng::with_seed(5);
    let mut gids = |empty: u8| {
        (0..40 * 30)
            .map(|_| if random.u8(..) < empty { 0 } else { random.u32(1..=16) | random.u32(..8) << 29 })
            .collect::<Vec<u32>>()
    };
    folder.write(
        "one.tmx",
        tmx(40, 30, &(tileset("") + &layer(r#"name="a""#, 40, &gids(5)) + &layer(r#"name="b""#, 40, &gids(200)))),
    );
    let row = |y: u32| (0..32).map(|x| ((x * 7 + y * 37) % 16).to_string()).collect::<Vec<_>>().join(",") + "\n";
    folder.write("two.csv", (0..27).map(row).collect::<String>());
    let every = |y: u32| (0..32).map(|x| (1023 - y * 32 - x).to_string()).collect::<Vec<_>>().join(",") + "\n";
    folder.write("all.csv", (0..32).map(every).collect::<String>());
    folder.edit("msxkit.toml", "two.csv'\ntiles = 'large", "all.csv'\ntiles = 'large");
    folder.write("hero.png", png(&lines(|y| vec![20, 21, 22 - y / 12 * 18])));
    folder.write("title.png", png(&RgbaImage::from_fn(256, 212, |x, y| opaque([x as u8, y as u8, (x ^ y) as u8]))));

    let screen = (256, 212);
    let given = [
        ("one", preview(&folder, "map one.tmx --preview preview.png", screen)),
        ("two", preview(&folder, "map two.csv --tiles sheet.png --preview preview.png", screen)),
        ("wide", preview(&folder, "map all.csv --tiles large.png --preview preview.png", screen)),
        ("title", preview(&folder, "image title.png -o preview.png", screen)),
        ("hero", preview(&folder, "sprite hero.png --mirror --preview preview.png", (32, 16))),
    ];
    pass(folder.rig(Machine::default()), "art", &given);
}
