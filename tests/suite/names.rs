//! A game's own names win over the runtime's, which is what lets the runtime gain names.

use msxkit::asm::{Backend, Choice};
use msxkit::media::Target;
use msxkit::project::{Progress, Project, Template};

use crate::support::{Folder, optional_routines, skip};

fn image(folder: &Folder, assembler: &Backend) -> Vec<u8> {
    let built = Project::open(&folder.path("")).unwrap().build(Target::Disk, assembler, &Progress::unseen());
    let built = built.unwrap_or_else(|errors| panic!("{errors}"));
    assert_eq!(built.warnings, []);
    std::fs::read(built.value.game.file).unwrap()
}

fn add(folder: &Folder, source: &str) {
    folder.write("main.asm", folder.text("main.asm") + source);
}

/// A game that has the whole runtime, and every label that it has.
fn whole_runtime() -> (Folder, Vec<String>) {
    let folder = Folder::walk();
    folder.write("main.asm", "main: ret\n");
    folder.keep_whole_runtime();
    folder.add_removable_kind();
    let labels = folder.build().symbols.iter().map(|(name, _)| name.to_owned()).filter(|name| name != "main").collect();
    (folder, labels)
}

/// The game takes every label, or every one at one depth, and reaches the runtime's by their suffix.
fn any_label_can_be_taken(assembler: &Backend) {
    let (folder, labels) = whole_runtime();
    let usual = image(&folder, assembler);
    for depth in [None, Some(0), Some(1), Some(2)] {
        let taken = labels.iter().filter(|name| depth.is_none_or(|depth| name.matches('.').count() == depth));
        let suffix = if matches!(depth, None | Some(1)) { "_MSXKIT" } else { "" };
        let uses = optional_routines().into_iter().map(|label| format!(" DW {label}{suffix}\n"));
        let own = taken.map(|name| format!("@{name} EQU 12345\n ASSERT @{name} == 12345\n"));
        folder.write("main.asm", format!("main: ret\n{}", uses.chain(own).collect::<String>()));
        assert!(image(&folder, assembler) == usual, "with the labels of {depth:?} dots");
    }
}

/// Each source must give these bytes at the start of the game, and leave the runtime as it is.
fn own_names_win(assembler: &Backend) {
    let cases: [(&str, &[u8]); 9] = [
        (" MACRO VDP_OUT\n DB 1\n ENDM\n VDP_OUT", &[1]),
        ("LEVEL_ROW MACRO a?, b?\n DB a?, b?\n ENDM\n LEVEL_ROW 1, 2", &[1, 2]),
        (" STRUCT View\nnear BYTE 3\nx BYTE 4\n ENDS\n View\n DB View.x", &[3, 4, 1]),
        (" STRUCT FRAME_SERVE\nx BYTE 5\n ENDS\n FRAME_SERVE", &[5]),
        // The name comes out of a macro, and out of a file that a define names.
        (" MACRO OWN name?\n@name? EQU 6\n ENDM\n OWN frame.count\n DB frame.count", &[6]),
        (" DEFINE OTHER \"other.asm\"\n INCLUDE OTHER\n DB vdp.write_at", &[7]),
        // From inside a module, the game's own label is not hidden by the runtime's in that module.
        ("dropped EQU 8\n MODULE frame\n DB dropped\n ENDMODULE", &[8]),
        // Nor does the runtime's `vdp.write_at`, used in its module `screen`, become the game's.
        (" MODULE screen\nvdp.write_at EQU 9\n DB vdp.write_at\n ENDMODULE", &[9]),
        // What is not assembled takes no name.
        (" IF 0\nport.VDP_DATA EQU 1\n ENDIF\n /*\nport.VDP_DATA EQU 2\n */\n DB port.VDP_DATA", &[0x98]),
    ];
    let folder = Folder::walk();
    folder.write("other.asm", "vdp.write_at EQU 7\n");
    let game = folder.text("main.asm");
    for (source, bytes) in cases {
        folder.write(
            "main.asm",
            format!(" DB {}\n{game}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(",")),
        );
        let expected = image(&folder, assembler);
        folder.write("main.asm", format!("{source}\n{game}"));
        assert!(image(&folder, assembler) == expected, "{source}");
    }
}

#[test]
fn with_the_built_in_assembler() {
    any_label_can_be_taken(&Backend::Builtin);
    own_names_win(&Backend::Builtin);
}

#[test]
fn with_sjasmplus() {
    let Ok(sjasmplus) = Backend::find(Choice::Sjasmplus) else { return skip("sjasmplus is not installed") };
    any_label_can_be_taken(&sjasmplus);
    own_names_win(&sjasmplus);
}

#[test]
fn tests_and_the_profile_know_the_games_labels_from_the_runtimes() {
    let folder = Folder::made_from(Template::Walk);
    folder.edit("main.asm", "call frame.wait", "call frame.wait_MSXKIT");
    add(&folder, "frame: DB 1\n.count: DB 2\n.wait: DB 3\nactor.clear: DB 4\nmemory.TOP: DB 5\nimage.assets: DB 6\n");
    folder.write(
        "tests/own.tcl",
        "test own {frames 9; expect_eq [bytes frame.count 5] {2 3 4 5 6}; expect_eq [actors] {}}",
    );
    assert!(folder.succeed("test").out.contains("5 passed"));
    let profile = folder.succeed("profile --frames 20").out;
    assert!(profile.contains("  frame.wait_MSXKIT\n") && profile.contains("  frame.interrupt\n"), "{profile}");
}

#[test]
fn a_routine_is_linked_whole_however_the_game_comes_to_name_it() {
    let ways = [
        " DEFINE LANGUAGE \"spanish.asm\"\n INCLUDE LANGUAGE",
        " MACRO USE file?\n INCLUDE file?\n ENDM\n USE \"spanish.asm\"",
        " MACRO PICK what?\n call text.print_what?\n ENDM\n PICK centred",
        " MODULE text\n call print_centred\n ENDMODULE",
    ];
    let folder = Folder::walk();
    folder.write("spanish.asm", " call text.print_centred\n");
    let game = folder.text("main.asm");
    add(&folder, &folder.text("spanish.asm"));
    let expected = image(&folder, &Backend::Builtin);
    for way in ways {
        folder.write("main.asm", format!("{game}{way}\n"));
        assert!(image(&folder, &Backend::Builtin) == expected, "{way}");
    }
}

#[test]
fn the_runtimes_constants_can_size_a_games_arrays() {
    let (folder, _) = whole_runtime();
    let game = folder.text("main.asm");
    add(&folder, " DS 1018 + 32\n");
    let expected = image(&folder, &Backend::Builtin);
    folder.write("main.asm", game + " DS save.MOST_BYTES + actor.COUNT\n");
    assert!(image(&folder, &Backend::Builtin) == expected);
}
