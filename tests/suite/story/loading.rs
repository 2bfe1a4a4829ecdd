//! Many files, a full medium, and the mapper as a cache of the disk.

use msxkit::emu::{Machine, Ram};

use super::game;
use crate::disk::mtools;
use crate::support::{Folder, pass, repository};

#[test]
fn a_disk_holds_more_assets_than_its_directory_has_names() {
    let key = |number: usize| format!("r{number} = {{ file = 'r{number}.csv', tiles = 'tiles.bmp' }}\n");
    let folder = game(&format!("[levels]\n{}", (1..=130).map(key).collect::<String>()), " DW level.load");
    folder.copy(&repository("examples/walk/assets/tiles.bmp"), "tiles.bmp");
    (1..=130).for_each(|number| folder.write(&format!("r{number}.csv"), "0,1\n".repeat(number)));
    pass(folder.rig(Machine::default()), "story/many_levels", &[]);
    let listed = String::from_utf8(mtools(&folder, "mdir", &["-b", "-i", "build/story.dsk"])).unwrap();
    assert!(listed.contains("ASSETS.BIN") && listed.lines().count() <= 112, "{listed}");
}

/// Pictures of noise, which take 27 KB each.
fn gallery(pictures: u64) -> Folder {
    let key = |number: u64| format!("p{number} = {{ file = 'p{number}.png', palette = 'main' }}\n");
    let folder =
        game(&format!("[pictures]\n{}", (0..pictures).map(key).collect::<String>()), " DW screen.load_picture");
    for number in 0..pictures {
        let mut random = fastrand::Rng::with_seed(number);
        let pixel = |_, _| {
            let index = random.u8(..16);
            [index % 4 * 73, index / 4 * 73, 0].into()
        };
        image::RgbImage::from_fn(256, 212, pixel).save(folder.path(&format!("p{number}.png"))).unwrap();
    }
    folder
}

#[test]
fn a_mapper_keeps_what_was_read_until_it_is_full() {
    let folder = gallery(3);
    for ram in [Ram::Mapper, Ram::Plain] {
        let has_mapper = u8::from(ram == Ram::Mapper).to_string();
        pass(folder.rig(Machine { ram, ..Machine::default() }), "story/cache", &[("has_mapper", has_mapper)]);
    }
}

#[test]
fn a_game_that_switches_segments_itself_gets_no_cache() {
    for code in [" out ($FE),a", " ld c,$FE\n ld a,5\n out (c),a"] {
        let folder = gallery(3);
        folder.write("main.asm", format!("{}{code}\n", folder.text("main.asm")));
        pass(folder.rig(Machine::default()), "story/cache", &[("has_mapper", "0".into())]);
    }
}

#[test]
fn a_full_disk_is_refused_before_all_is_packed() {
    let errors = gallery(32).fail("build");
    assert!(errors.contains("the game has at least ") && errors.contains("more than a 720 KB disk holds"), "{errors}");
}
