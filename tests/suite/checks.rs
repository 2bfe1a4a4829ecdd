//! The hardware checks and a game's own, each against a planted fault.

use insta::assert_snapshot;
use msxkit::emu::Machine;

use crate::support::Folder;

/// The walk game, with `code` at the start of every frame, on line 11.
fn planted(code: &str) -> Folder {
    let folder = Folder::walk();
    folder.edit("main.asm", ".frame: call frame.wait\n", &format!(".frame: {code}\n call frame.wait\n"));
    folder.write("tests/a.tcl", "test a {hold right 20}");
    folder
}

fn verdict(folder: &Folder, options: &str) -> String {
    let out = folder.run(&format!("test{options}")).out;
    let lines = out.lines().skip_while(|line| !line.starts_with("FAILED") && !line.starts_with("ok")).skip(1);
    lines.take(2).map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_planted_fault_is_told_by_label_and_line() {
    let faults = [
        ("ld a,$30 : out ($7C),a : out ($7D),a : out ($7C),a", "the OPLL was written 72 cycles too soon"),
        ("ld b,0\n.fast: out ($98),a : out ($98),a : out ($98),a : djnz .fast", "VRAM was accessed too fast"),
        (
            "ld hl,screen.clear.command : call screen.run_command : ld a,1 : di : VDP_OUT vdp.COMMAND_NY",
            "a VDP command's registers were written while it ran",
        ),
        ("ld a,($A123)", "RAM at $A123 was read before anything was written there"),
        ("push hl : jr .frame", "the stack has overflowed its 512 bytes"),
        ("pop hl : pop hl", "more was popped from the stack than was pushed"),
        ("di : halt", "the Z80 has stopped: `halt` with interrupts off"),
    ];
    for (code, fault) in faults {
        let folder = planted(code);
        let place = if code.contains(".fast") { "main.fast (main.asm:12)" } else { "main.frame (main.asm:11)" };
        for options in ["", " --target rom --assembler builtin"] {
            let verdict = verdict(&folder, options);
            assert!(verdict.starts_with(&format!("{fault}\nin frame ")) && verdict.ends_with(place), "{verdict}");
        }
    }
}

#[test]
fn an_interrupt_that_splits_an_access_to_the_vdp_is_told() {
    let pair = |port: &str| format!("an interrupt came between the two bytes of a write to the VDP's port {port}");
    let faults = [
        ("xor a : out ($99),a : halt : ld a,$87 : out ($99),a", pair("$99")),
        ("ld bc,$0199 : ld hl,main : otir : halt", pair("$99")),
        ("ld c,$9A : out (c),a : halt : out (c),a", pair("$9A")),
        (
            "ld a,2 : di : VDP_OUT vdp.STATUS_SELECT : ei : halt : nop",
            "an interrupt came while the VDP's status register 2 was selected".into(),
        ),
    ];
    for (code, fault) in faults {
        for options in ["", " --target rom"] {
            let verdict = verdict(&planted(code), options);
            assert!(verdict.starts_with(&fault) && verdict.ends_with("main.frame (main.asm:11)"), "{verdict}");
        }
    }
    // Right after a VSYNC there is time, and reading the status empties the latch.
    planted("halt : xor a : VDP_OUT vdp.BORDER : out ($9A),a : out ($9A),a : di : out ($99),a : in a,($99) : ei")
        .succeed("test");
}

#[test]
fn a_write_to_register_18_during_a_command_is_told() {
    let busy = "ld hl,screen.clear.command : call screen.run_command";
    let writes = [
        "xor a : di : VDP_OUT vdp.ADJUST : ei",
        "xor a : ld c,vdp.ADJUST : call vdp.set_register",
        "ld a,vdp.ADJUST : di : VDP_OUT vdp.INDIRECT_SELECT : xor a : out ($9B),a : ei",
        "ld bc,vdp.ADJUST : BIOS_CALL $47",
    ];
    for write in writes {
        let verdict = verdict(&planted(&format!("{busy} : {write}")), "");
        assert!(verdict.starts_with("the VDP's register 18 was written while a command ran"), "{write}: {verdict}");
        planted(&format!("{busy} : call screen.wait_for_command : {write}")).succeed("test");
    }
}

#[test]
fn a_frame_that_loses_its_bar_while_the_level_scrolls_is_told() {
    let folder = Folder::platformer();
    let stall = " di\n ld b,0\n.stall: ex (sp),hl\n ex (sp),hl\n djnz .stall\n ei\n call lift.update";
    folder.edit("src/stage.asm", "        call lift.update", stall);
    folder.write("tests/a.tcl", "test stalls {start_game; run_to 100}");
    assert!(verdict(&folder, " --only stalls").starts_with("a frame had no status bar, because interrupts were off"));
}

#[test]
fn unwritten_ram_has_its_address_in_any_slots() {
    use msxkit::emu::Ram;
    let folder = planted("ld a,($7FF0)");
    for ram in [Ram::Plain, Ram::Scattered] {
        let outcomes = folder.rig(Machine { ram, ..Machine::default() }).test(&[folder.path("tests/a.tcl")], &|_| ());
        let told = outcomes.unwrap()[0].to_string();
        assert!(told.contains("RAM at $7FF0 "), "{ram:?}: {told}");
    }
}

#[test]
fn a_fault_in_the_runtime_names_the_games_call() {
    let verdict = verdict(&planted("ld ix,$A000 : ld de,$101 : call box.move"), "");
    assert!(
        verdict.contains("near box.move") && verdict.ends_with("called from main.frame (main.asm:11)"),
        "{verdict}"
    );
}

#[test]
fn a_check_costs_no_bytes_and_tells_its_values() {
    let folder = planted("ld ix,player : CHECK \"word(ix + Box.x) < LIMIT || ix == $10\"");
    folder.write("main.asm", folder.text("main.asm") + "LIMIT EQU 20\n");
    let told = verdict(&folder, "");
    let expected = "CHECK \"word(ix + Box.x) < LIMIT || ix == $10\" has failed; ix is 3";
    assert!(told.starts_with(expected) && told.contains("; word(ix + Box.x) is 20\n"), "{told}");
    assert!(told.ends_with("near main.frame (main.asm:11)"), "{told}");
    let unchecked = planted("ld ix,player");
    unchecked.build();
    assert!(folder.read("build/walk.dsk") == unchecked.read("build/walk.dsk"));
}

#[test]
fn checks_that_hold_let_a_test_pass() {
    let conditions = [
        "zero && !carry && !sign",
        "A == 0 && hl == -2 + $10000 && h == %11111111 && l == 0xFE",
        "signed_word(.minus) == -2 && signed_byte(.minus + 1) == ~0 && byte(main.minus) >> 1 == 127",
        "(1 + 2) * 3 % 4 == 1 && MINE == 5",
    ];
    let checks = conditions.map(|condition| format!(" CHECK \"{condition}\"\n")).concat();
    let folder = planted(&format!("xor a : ld hl,-2\n{checks} jr .on\n.minus: DW -2\n.on:"));
    folder.write("main.asm", folder.text("main.asm") + "main.MINE EQU 5\n");
    assert_eq!(folder.succeed("test").err, "");
}

#[test]
fn a_check_that_cannot_be_read_is_a_located_error() {
    let slips = ["a = 3", "a <", "(a == 1", "palyer == 1", "z", "a == [exit]", "byte(hl", "$xy"];
    let errors = slips.map(|slip| planted(&format!("CHECK \"{slip}\"")).fail("build"));
    let before_a_label = planted("CHECK \"a\"\n.other:").succeed("build").err;
    assert_snapshot!(errors.concat() + &before_a_label);
}

#[test]
fn call_meets_a_check_on_a_routines_first_instruction() {
    let folder = Folder::walk();
    folder.write("main.asm", folder.text("main.asm") + "double: CHECK \"a < 100\"\n add a,a\n ret\n");
    folder.write("tests/a.tcl", "test a {expect_eq [dict get [call double a 50] cycles] 34; call double a 200}");
    assert!(verdict(&folder, "").starts_with("CHECK \"a < 100\" has failed; a is 200\n"));
}
