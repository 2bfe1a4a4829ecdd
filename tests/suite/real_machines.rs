//! What makers' machines do and C-BIOS does not, and the rate of the screen. The scripts are in `tcl/machine/`.

use msxkit::emu::{Computer, DiskRom, Machine, Ram};
use msxkit::media::Target;

use crate::engine::playground;
use crate::support::{Folder, pass};

#[test]
fn a_disk_roms_hook_is_called_as_rst_30_would() {
    let folder = Folder::walk();
    for ram in [Ram::Mapper, Ram::Plain, Ram::Scattered] {
        let is_quick = ("is_quick", (ram != Ram::Scattered).to_string());
        pass(folder.rig(Machine { ram, ..Machine::default() }), "machine/disk_hook", &[is_quick]);
    }
}

#[test]
fn quitting_finds_the_disk_rom_under_any_kernel() {
    for disk_rom in [DiskRom::Own, DiskRom::CBios] {
        pass(Folder::walk().rig(Machine { disk_rom, ..Machine::default() }), "machine/quit", &[]);
    }
}

#[test]
fn a_turbo_r_is_switched_to_its_z80() {
    let folder = Folder::walk();
    for target in [Target::Disk, Target::Rom] {
        pass(folder.rig_for(target, Computer::Own(Machine::default())), "machine/turbo_r", &[]);
    }
}

#[test]
fn no_interrupt_can_split_one_of_the_runtimes_accesses() {
    for is_msx2_plus in [false, true] {
        pass(
            playground(8, 40, 40).rig(Machine { is_msx2_plus, ..Machine::default() }),
            "machine/splits",
            &[("scrolls", is_msx2_plus.to_string())],
        );
    }
}

/// The walk game with a `[screen]` table, and an animation of half a second.
fn with_screen(keys: &str) -> Folder {
    let folder = Folder::walk();
    let blink = "player.bmp\"\nanimations.blink = { frames = [0, 0, 0], ms = 167 }";
    folder.edit("msxkit.toml", "player.bmp\"", blink);
    folder.write("msxkit.toml", folder.text("msxkit.toml") + keys);
    folder.write(
        "main.asm",
        folder.text("main.asm") + " DW screen.hertz\ndelay: dec bc\n ld a,b\n or c\n jr nz,delay\n ret\n",
    );
    folder.edit("main.asm", "call input.read", "call input.read\n.load+1: ld bc,1\n push af\n call delay\n pop af");
    folder
}

#[test]
fn a_game_chooses_its_rate_on_any_machine() {
    let cases = [
        ("", None, None),
        ("hertz = 60", Some(60), None),
        ("hertz = 50", Some(50), None),
        ("hertz = 60\nfps = 30", Some(60), Some(30)),
    ];
    for (keys, hertz, fps) in cases {
        let folder = with_screen(keys);
        for (is_50_hz, target) in [(false, Target::Disk), (true, Target::Rom)] {
            let own = if is_50_hz { 50 } else { 60 };
            let (ticks, hertz) = (fps.or(hertz).unwrap_or(60), hertz.unwrap_or(own));
            let given = [("own", own), ("hertz", hertz), ("fps", fps.unwrap_or(hertz)), ("ticks", ticks)];
            let rig = folder.rig_for(target, Computer::Own(Machine { is_50_hz, ..Machine::default() }));
            pass(rig, "machine/rate", &given.map(|(name, value)| (name, value.to_string())));
        }
    }
}

#[test]
fn the_profile_knows_how_long_a_frame_is() {
    for (keys, frame) in
        [("hertz = 50", "71364 cycles at 50 Hz"), ("hertz = 60\nfps = 30", "119472 cycles at 30 frames a second")]
    {
        let out = with_screen(keys).succeed("profile --frames 60").out;
        let whole = out.lines().find(|line| line.ends_with("the whole frame")).unwrap();
        assert!(
            out.contains(frame) && whole.split_whitespace().next().unwrap().parse::<u32>().unwrap() < 12_000,
            "{out}"
        );
    }
}

#[test]
fn a_rate_that_cannot_be_had_is_refused() {
    let errors = ["hertz = 55", "fps = 30", "hertz = 50\nfps = 30"].map(|keys| with_screen(keys).fail("build"));
    insta::assert_snapshot!(errors.concat());
}
