//! The camera, the bar, and what is drawn over the level, against a picture of the whole map.

use std::ops::Range;

use msxkit::emu::Machine;

use super::{ANIMATED, YARD, colour, ground, plan, playground, tile_pixel};
use crate::support::{Folder, has_renderer, list, pass};

pub fn picture(cell: usize, (columns, rows): (usize, usize), tile: impl Fn(usize, usize) -> usize) -> String {
    let digit = |x, y| char::from(b'0' + tile_pixel(tile(x / cell, y / cell), x % cell, y % cell));
    list((0..rows * cell).map(|y| (0..columns * cell).map(|x| digit(x, y)).collect::<String>()))
}

pub fn yard(column: usize, row: usize) -> usize {
    Some(plan(&YARD)(column, row)).filter(|&tile| tile > 0).unwrap_or(ground(column, row))
}

fn machine(is_msx2_plus: bool) -> Machine {
    Machine { is_msx2_plus, ..Machine::default() }
}

#[test]
fn every_frame_of_a_wandering_camera_shows_the_map() {
    for (cell, size) in [(8, (75, 60)), (16, (45, 38))] {
        let folder = playground(cell, size.0, size.1);
        for is_plus in [false, true] {
            let given = [("map", picture(cell, size, yard)), ("is_plus", u8::from(is_plus).to_string())];
            pass(folder.rig(machine(is_plus)), "engine/camera", &given);
        }
    }
}

#[test]
fn a_level_that_is_smaller_than_the_screen_has_colour_0_around_it() {
    for (is_plus, size) in [(false, (20, 18)), (true, (50, 18))] {
        pass(
            playground(8, size.0, size.1).rig(machine(is_plus)),
            "engine/small_level",
            &[("map", picture(8, size, yard))],
        );
    }
}

#[test]
fn cells_change_and_animate_and_text_lands_where_it_is_put() {
    for (cell, is_plus) in [(8, false), (16, true)] {
        let size = (640 / cell, 480 / cell);
        let frame = |step: usize| picture(cell, (1, 1), move |_, _| ANIMATED + step);
        let given = [
            ("cell", cell.to_string()),
            ("map", picture(cell, size, yard)),
            ("ground", picture(cell, size, ground)),
            ("coin", picture(cell, (1, 1), |_, _| 5)),
            ("frames", list((0..3).map(frame))),
        ];
        pass(playground(cell, size.0, size.1).rig(machine(is_plus)), "engine/cells", &given);
    }
}

fn bar_machines() -> [Machine; 3] {
    [machine(false), machine(true), Machine { is_50_hz: true, ..machine(true) }]
}

#[test]
fn the_bar_can_be_drawn_on_and_outlasts_a_load() {
    bar_machines().into_iter().for_each(|machine| pass(with_bar().rig(machine), "engine/bar", &[]));
}

/// From openMSX's own picture, which alone shows what the registers were on each line.
#[test]
fn the_bar_stands_still_under_a_moving_level() {
    if !has_renderer() {
        return;
    }
    for machine in bar_machines() {
        let folder = with_bar();
        pass(folder.rig(machine), "engine/bar_shots", &[("folder", folder.path("").display().to_string())]);
        expect_shots(&folder, if machine.is_msx2_plus { 8..256 } else { 0..256 }, yard);
    }
}

/// Compares openMSX's screenshots, and ours beside them, with the map at the camera's places that `shots` lists.
pub fn expect_shots(folder: &Folder, window: Range<i32>, tile: fn(usize, usize) -> usize) {
    for line in folder.text("shots").lines() {
        let [number, x, y] = line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>()[..] else {
            panic!()
        };
        for (name, border) in [(format!("{number}.png"), (32, 14)), (format!("{number}_own.png"), (0, 0))] {
            let shot = image::open(folder.path(&name)).unwrap().into_rgb8();
            assert!(border == (0, 0) || (0..192).all(|down| shot.get_pixel(31, down + 14).0 == [0; 3]), "in {name}");
            for (across, down) in (0..212).flat_map(|down| (0..256).map(move |across| (across, down))) {
                let (x, y) = ((x + across) as usize, (y + down) as usize);
                let wanted = match down {
                    0..192 if window.contains(&across) => tile_pixel(tile(x / 8, y / 8), x % 8, y % 8),
                    0..=192 => 0,
                    _ => bar_pixel(across as u32, down as u32 - 192),
                };
                let shown = shot.get_pixel(across as u32 + border.0, down as u32 + border.1).0;
                let shown = shown.map(|level| if level > 127 { 255 } else { 0 });
                assert_eq!(shown, colour(wanted), "at ({across}, {down}) of {name}, shot {line}");
            }
        }
    }
}

fn bar_pixel(x: u32, y: u32) -> u8 {
    ((x / 3 + y) % 7 + 1) as u8
}

fn with_bar() -> Folder {
    add_bar(playground(8, 80, 80))
}

pub fn add_bar(folder: Folder) -> Folder {
    image::RgbImage::from_fn(256, 20, |x, y| colour(bar_pixel(x, y)).into()).save(folder.path("bar.png")).unwrap();
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[bar]\nfile = \"bar.png\"\n");
    folder
}

#[test]
fn a_users_font_may_be_wide_and_lack_small_letters() {
    let folder = playground(8, 40, 40);
    // Each of the 64 letters has one pixel, at a place of its own.
    let pixel = |x: u32, y: u32| [255, 0, 0, if y % 10 * 12 + x % 12 == y / 10 * 16 + x / 12 { 255 } else { 0 }].into();
    image::RgbaImage::from_fn(16 * 12, 4 * 10, pixel).save(folder.path("font.png")).unwrap();
    let fonts = "[fonts.main]\ncolour = \"#00ff00\"\n[fonts.big]\nfile = \"font.png\"\nsize = \"12x10\"\n";
    folder.write("msxkit.toml", folder.text("msxkit.toml") + fonts);
    pass(folder.rig(Machine::default()), "engine/fonts", &[]);
}
