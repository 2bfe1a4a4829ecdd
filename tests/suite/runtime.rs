//! The runtime, on the real disk in openMSX. The scripts are in `tcl/`.

use msxkit::emu::{DiskRom, Machine, Music, Ram};
use msxkit::music::{self, Event, Refresh};

use crate::support::{Folder, colour_rows, list, pass};

fn cells(folder: &Folder) -> Vec<Vec<u32>> {
    folder.text("maps/level.csv").lines().map(|row| row.split(',').map(|id| id.parse().unwrap()).collect()).collect()
}

fn given_cells(folder: &Folder) -> (&'static str, String) {
    ("cells", list(cells(folder).into_iter().map(list)))
}

/// The screen and the sprite, worked out from the source files with none of our code.
fn given_pictures(folder: &Folder) -> [(&'static str, String); 2] {
    let [tiles, player] =
        ["tiles", "player"].map(|name| image::open(folder.path(&format!("assets/{name}.bmp"))).unwrap().into_rgb8());
    let cells = cells(folder);
    let screen =
        colour_rows(256, 212, |x, y| tiles.get_pixel(cells[y as usize / 8][x as usize / 8] * 8 + x % 8, y % 8).0);
    [("screen", screen), ("sprite", colour_rows(16, 16, |x, y| player.get_pixel(x, y).0))]
}

/// What the converter says the chips get in each frame.
pub fn given_writes(song: &music::Song, machine: Machine, seconds: usize) -> (&'static str, String) {
    let frames = song.frames(if machine.is_50_hz { Refresh::Hz50 } else { Refresh::Hz60 }).take(seconds * 60);
    let pair =
        |event| if let Event::Write(register, value) = event { Some(format!("{register} {value}")) } else { None };
    ("writes", list(frames.map(|frame| frame.events.into_iter().filter_map(pair).collect::<Vec<_>>().join(" "))))
}

fn theme(folder: &Folder) -> music::Song {
    music::convert(&folder.read("assets/theme.mod"), &music::Options::default()).unwrap().value.song
}

fn machines() -> Vec<Machine> {
    let stock = Machine::default();
    vec![
        stock,
        Machine { ram: Ram::Plain, is_50_hz: true, music: Music::FmPac, ..stock },
        Machine { ram: Ram::Scattered, is_msx2_plus: true, ..stock },
        Machine { ram: Ram::Scattered, disk_rom: DiskRom::CBios, ..stock },
        Machine { disk_rom: DiskRom::CBios, ..stock },
    ]
}

#[test]
fn the_screen_is_the_map_on_every_machine() {
    let folder = Folder::walk();
    machines().into_iter().for_each(|machine| pass(folder.rig(machine), "screen", &given_pictures(&folder)));
}

#[test]
fn the_hook_runs_every_frame_and_is_given_back_on_every_machine() {
    let folder = Folder::walk();
    machines()
        .into_iter()
        .for_each(|machine| pass(folder.rig(machine), "hook", &[given_writes(&theme(&folder), machine, 10)]));
}

#[test]
fn without_msx_music_the_game_runs_in_silence() {
    pass(Folder::walk().rig(Machine { music: Music::Absent, ..Machine::default() }), "silence", &[]);
}

#[test]
fn keys_and_joysticks_move_the_player_as_the_model_says() {
    let folder = Folder::walk();
    pass(folder.rig(Machine::default()), "walking", &[given_cells(&folder)]);
}

#[test]
fn the_drive_stops_and_a_read_error_can_be_retried() {
    let folder = Folder::walk();
    for ram in [Ram::Mapper, Ram::Scattered] {
        pass(folder.rig(Machine { ram, ..Machine::default() }), "drive", &given_pictures(&folder));
    }
}

/// The same contracts make the manual's reference and the C interface.
#[test]
fn routines_keep_the_registers_that_they_promise_to() {
    let contracts = msxkit::c::contracts().iter();
    let contracts: Vec<[String; 2]> =
        contracts.map(|one| [one.label.clone(), Vec::from_iter(one.changed()).join(" ")]).collect();
    let arena = crate::engine::arena::with_cache(crate::engine::arena::sky());
    let (plain, smooth) = (crate::engine::playground(8, 40, 40), crate::engine::smooth::side_scroller());
    for (folder, calls) in [(plain, "calls"), (smooth, "smooth_calls"), (arena, "arena_calls")] {
        pass(
            folder.rig(Machine::default()),
            "contracts",
            &[("contracts", list(contracts.concat())), ("calls", calls.into())],
        );
    }
}
