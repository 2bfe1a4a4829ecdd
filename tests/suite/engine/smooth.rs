//! Sideways scrolling on an MSX2, against a picture of the whole map.

use msxkit::emu::{Computer, Machine};
use msxkit::media::Target;

use super::view::{add_bar, expect_shots, picture, yard};
use super::{ANIMATED, YARD, game, plan, playground};
use crate::support::{Folder, has_renderer, list, pass};

fn smooth(folder: Folder) -> Folder {
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[screen]\nscrolling = 'smooth'\n");
    add_bar(folder)
}

/// Patches of one tile, which need no copying, among others. Some tiles are in the page's right quarter.
fn patchy(column: usize, row: usize) -> usize {
    let patch = fastrand::Rng::with_seed((row / 3 * 256 + column / 7) as u64).usize(..4);
    if patch == 0 || row < 3 { yard(column, row) } else { ANIMATED + 3 + patch % 2 }
}

fn patchwork(cell: usize, size: (usize, usize)) -> Folder {
    smooth(game(cell, size, &[&patchy]))
}

fn walk(cell: usize, size: (usize, usize), target: Target, is_50_hz: bool) {
    let folder = patchwork(cell, size);
    let rig = folder.rig_for(target, Computer::Own(Machine { is_50_hz, ..Machine::default() }));
    pass(rig, "engine/smooth", &[("map", picture(cell, size, patchy))]);
}

#[test]
fn every_frame_of_a_wandering_camera_shows_the_map_in_cells_of_8() {
    walk(8, (75, 60), Target::Disk, false);
    walk(8, (61, 45), Target::Rom, true);
}

#[test]
fn every_frame_of_a_wandering_camera_shows_the_map_in_cells_of_16() {
    walk(16, (45, 38), Target::Rom, false);
    walk(16, (45, 38), Target::Disk, true);
}

/// No block can stay, so the hidden page's jobs are cut at every deadline.
#[test]
fn every_frame_of_a_wandering_camera_shows_a_dense_map() {
    for (cell, size) in [(8, (70, 24)), (16, (40, 30))] {
        let folder = smooth(playground(cell, size.0, size.1));
        pass(folder.rig(Machine::default()), "engine/smooth", &[("map", picture(cell, size, yard))]);
    }
}

#[test]
fn a_level_may_be_lower_than_the_screen() {
    walk(8, (70, 21), Target::Disk, false);
}

/// The pages have all lines of the first, the second needs rows, and the third is as high as their ring.
#[test]
fn a_level_may_be_a_little_higher_than_the_screen() {
    for rows in [26, 27, 32] {
        walk(8, (70, rows), Target::Disk, false);
    }
}

/// The interrupt and the game find cells with the same routine, which patches itself in such a level.
#[test]
fn a_level_may_be_long() {
    walk(16, (300, 15), Target::Disk, false);
}

#[test]
fn cells_text_and_sprites_are_right_on_both_pages() {
    for cell in [8, 16] {
        let size = (640 / cell, 480 / cell);
        let flat = |column: usize, row: usize| Some(plan(&YARD)(column, row)).filter(|&tile| tile > 0).unwrap_or(20);
        let frame = |step: usize| picture(cell, (1, 1), move |_, _| ANIMATED + step);
        let given = [
            ("cell", cell.to_string()),
            ("map", picture(cell, size, flat)),
            ("coin", picture(cell, (1, 1), |_, _| 5)),
            ("frames", list((0..3).map(frame))),
        ];
        pass(smooth(game(cell, size, &[&flat])).rig(Machine::default()), "engine/smooth_changes", &given);
    }
}

#[test]
fn the_camera_scrolls_by_itself_and_loops() {
    let (cell, size) = (16, (72, 36));
    let repeating = |column: usize, row: usize| patchy(column % 32, row % 16);
    let folder = smooth(game(cell, size, &[&repeating]));
    folder.keep(&["scroll.update", "scroll.across", "scroll.down", "scroll.loop"].map(String::from).into());
    pass(folder.rig(Machine::default()), "engine/smooth_loop", &[("map", picture(cell, size, repeating))]);
}

/// It has the routines for lifts and jumps too.
pub fn side_scroller() -> Folder {
    let folder = smooth(game(16, (40, 20), &[&plan(&YARD), &plan(&["", "", "", "    /\\"])]));
    folder.edit("main.asm", "main:", " DEFINE HAS_LIFTS\nmain:");
    folder
}

#[test]
fn an_msx2_plus_uses_its_own_registers() {
    let (cell, size) = (16, (45, 38));
    let folder = smooth(playground(cell, size.0, size.1));
    let rig = folder.rig(Machine { is_msx2_plus: true, ..Machine::default() });
    pass(rig, "engine/camera", &[("map", picture(cell, size, yard)), ("is_plus", "1".into())]);
}

/// From openMSX's own picture, which alone shows what the registers and the edges were on each line.
#[test]
fn the_edges_and_the_bar_stand_still_while_the_level_moves() {
    if !has_renderer() {
        return;
    }
    for is_50_hz in [false, true] {
        let folder = smooth(playground(8, 80, 80));
        let given = [("folder", folder.path("").display().to_string())];
        pass(folder.rig(Machine { is_50_hz, ..Machine::default() }), "engine/smooth_shots", &given);
        expect_shots(&folder, 8..248, yard);
    }
}
