//! The profiler, against routines whose cycles are known.

use msxkit::emu::{Cost, Machine};

use crate::support::Folder;

/// `inner` takes 8 + 9 * 14 + 9 + 11 = 154 cycles. `outer` takes 18 + 11 and runs `inner` twice, the second time by a
/// jump. One frame in 16 is far too slow.
const GAME: &str = "main:   call frame.wait
        call outer
        call never
        ld hl,turns
        inc (hl)
        ld a,(hl)
        and 15
        call z,slow
        jr main
outer:  call inner
        jp inner
never:  or $80
        ret m
        nop
inner:  ld b,10
.loop:  djnz .loop
        ret
slow:   ld bc,4000
.loop:  dec bc
        ld a,b
        or c
        jr nz,.loop
        ret
turns:  DB 0
";

fn game() -> Folder {
    let folder = Folder::new();
    folder.write("msxkit.toml", "name = \"timed\"");
    folder.write("main.asm", GAME);
    folder.write("play.tcl", "for {set turn 0} {$turn < 65} {incr turn} {wait_for frame.wait}; frames 1");
    folder
}

#[test]
fn cycles_are_exact_and_leave_out_interrupts() {
    let folder = game();
    let profile = folder.rig(Machine::default()).profile(&folder.path("play.tcl")).unwrap();
    assert_eq!(profile.frames, 64);
    assert_eq!(profile.routines["inner"], Cost { total: 64 * 308, worst: 308, own: 64 * 308, calls: 128 });
    assert_eq!(profile.routines["outer"], Cost { total: 64 * 337, worst: 337, own: 64 * 29, calls: 64 });
    assert_eq!(profile.routines["never"].worst, 8 + 12);
    let slow = 11 + 4000 * (7 + 5 + 5 + 13) - 5 + 11;
    assert_eq!(profile.routines["slow"], Cost { total: 4 * slow, worst: slow, own: 4 * slow, calls: 4 });
    let late: Vec<_> =
        profile.late.iter().map(|late| (late.number, late.dropped, late.busiest[0].0.as_str())).collect();
    assert_eq!(late, [16, 32, 48, 64].map(|number| (number, 1, "slow")));
}

#[test]
fn a_fade_is_not_charged_for_an_effect() {
    let folder = Folder::walk();
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[effects.long]\ntone = [2000, 300]\nms = 2000\n");
    folder.write("main.asm", folder.text("main.asm") + " DW effect.play, fade.to_silence\n");
    folder.write("play.tcl", "call effect.play hl effects.long; call fade.to_silence a 20; frames 60");
    let profile = folder.rig(Machine::default()).profile(&folder.path("play.tcl")).unwrap();
    let [fade, effect, song, all] =
        ["fade.tick", "effect.tick", "song.tick", "music.tick"].map(|name| profile.routines[name].total);
    assert!(fade > 0 && effect > 0 && fade + effect + song <= all, "{fade} {effect} {song} {all}");
}

#[test]
fn the_frames_of_a_dialog_are_left_out() {
    let folder = Folder::walk();
    let talk = ".frame: call frame.wait\n ld a,(input.pressed)\n or a\n ld hl,words\n call nz,dialog.show\n";
    folder.edit("main.asm", ".frame: call frame.wait\n", talk);
    folder.write("main.asm", folder.text("main.asm") + "words: DB \"A page that is printed at once.\", 0\n");
    let script = "set_byte dialog.delay 0; frames 10; tap right; frames 60; tap space; frames 40; expect {[word frame.dropped] > 0}";
    folder.write("play.tcl", script);
    let profile = folder.rig(Machine::default()).profile(&folder.path("play.tcl")).unwrap();
    assert!(profile.late.is_empty() && profile.frames > 30 && profile.loading_frames > 40, "{profile:?}");
}

#[test]
fn the_command_gives_a_table_and_a_flame_graph() {
    let folder = game();
    let out = folder.succeed("profile").out;
    assert!(
        out.contains("    308   0.5%     308   0.5%     308   0.5%     2.0  inner\n")
            && out.contains("4 dropped frames"),
        "{out}"
    );
    let svg = folder.text("build/profile.svg");
    let document = roxmltree::Document::parse_with_options(
        &svg,
        roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() },
    );
    assert!(
        document
            .unwrap()
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.starts_with("outer (337 cycles")))
    );
    assert!(folder.succeed("profile --frames 12").out.contains("0 dropped frames"));
}
