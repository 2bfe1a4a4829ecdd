//! The built-in assembler against recorded bytes, and against sjasmplus itself.

use std::path::{Path, PathBuf};

use insta::assert_snapshot;
use msxkit::asm::{Backend, Choice, Options};
use msxkit::game::Game;
use msxkit::media::Target;
use msxkit::project::{Progress, Project};

use crate::support::{Folder, files_in, repository, skip};

fn cases() -> Folder {
    let folder = Folder::new();
    folder.copy(&repository("tests/suite/sjasmplus-cases"), ".");
    folder
}

fn sources(folder: &Folder, within: &str) -> Vec<String> {
    let files =
        files_in(&folder.path(within)).into_iter().filter(|file| file.extension().is_some_and(|it| it == "asm"));
    let names: Vec<String> =
        files.map(|file| format!("{within}{}", file.file_stem().unwrap().to_str().unwrap())).collect();
    assert!(!names.is_empty());
    names
}

fn sjasmplus() -> Option<Backend> {
    let found = Backend::find(Choice::Sjasmplus).ok();
    if found.is_none() {
        skip("sjasmplus is not installed");
    }
    found
}

#[test]
fn every_recorded_case_gives_its_bytes() {
    let folder = cases();
    for case in sources(&folder, "") {
        folder.succeed(&format!("asm {case}.asm -o raw -Iinc"));
        let named = format!("{case}.out");
        let made = folder.read(if folder.path(&named).exists() { &named } else { "raw" });
        assert_eq!(made, folder.read(&format!("{case}.bin")), "{case}");
    }
}

#[test]
fn what_is_missing_is_refused_with_its_place_and_a_pointer_to_sjasmplus() {
    let folder = cases();
    for case in sources(&folder, "optional/") {
        let errors = folder.fail(&format!("asm {case}.asm -o raw"));
        assert!(
            errors.contains(&format!("{case}.asm:")) && errors.contains("github.com/z00m128/sjasmplus"),
            "{errors}"
        );
        assert!(!folder.path("raw").exists());
    }
}

#[test]
fn faults_show_their_line_and_how_it_was_reached() {
    let folder = cases();
    let said: Vec<String> =
        sources(&folder, "errors/").iter().map(|case| folder.run(&format!("asm {case}.asm -o raw")).err).collect();
    assert_snapshot!(said.join("\n"));
}

#[test]
fn defines_come_from_the_command_line() {
    let folder = Folder::new();
    folder.write("a.asm", " ifdef DEBUG\n db LIVES\n endif\n in a,0xaa\n jp hl\n");
    folder.succeed("asm a.asm -o a.bin -D DEBUG -DLIVES=3");
    assert_eq!(folder.read("a.bin"), [3, 0xDB, 0xAA, 0xE9]);
}

#[test]
fn a_source_saved_on_windows_gives_the_same_bytes() {
    let folder = Folder::new();
    folder.write("sub/b.inc", "\u{feff} db \"é\"\r\n");
    folder.write("a.asm", "\u{feff}start: ld a,1 ; één\r\n include \"sub\\b.inc\"\r\n jr start");
    folder.succeed("asm a.asm -o a.bin");
    assert_eq!(folder.read("a.bin"), [0x3E, 1, 0xC3, 0xA9, 0x18, 0xFA]);
}

#[test]
fn sjasmplus_builds_the_same_games_and_disk_rom() {
    let Some(sjasmplus) = sjasmplus() else { return };
    let build = |folder: &Folder, target: Target, backend: &Backend| {
        let built = Project::open(&folder.path("")).unwrap().build(target, backend, &Progress::unseen()).unwrap();
        assert_eq!(built.warnings, []);
        let rom = backend.assemble(&repository("z80src/diskrom/rom.asm"), &Options::default()).unwrap();
        let Game { file, symbols, listing, checks, .. } = built.value.game;
        ((std::fs::read(file).unwrap(), symbols, rom.value.bytes, checks), listing)
    };
    let whole = Folder::walk();
    whole.keep_whole_runtime();
    whole.add_removable_kind();
    for folder in [Folder::walk(), whole, Folder::platformer(), Folder::adventure()] {
        for target in [Target::Disk, Target::Rom] {
            let [theirs, ours] = [&sjasmplus, &Backend::Builtin].map(|backend| build(&folder, target, backend));
            assert!(theirs.0 == ours.0);
            assert_eq!(theirs.1.files, ours.1.files);
            theirs.1.lines.iter().zip(&ours.1.lines).for_each(|(a, b)| assert_eq!(a, b, "{:?}", ours.1.files[b.file]));
            assert_eq!(theirs.1.lines.len(), ours.1.lines.len());
        }
    }
}

/// Whatever the built-in assembler accepts, of every mnemonic with every pair of operands.
#[test]
fn sjasmplus_encodes_every_instruction_alike() {
    let Some(sjasmplus) = sjasmplus() else { return };
    let mnemonics = "ld ldi ldd push pop ex in out add adc sub sbc and xor or cp inc dec rlc rrc rl rr sla sra sll srl bit res set jp call ret rst im mulub muluw";
    let operands = "a b h l i r f ixh iyl af af' bc de hl sp ix iy (bc) (de) (hl) (sp) (ix) (iy-3) [hl] (c) 0 2 $38 (5) [5] nz c pe";
    let folder = Folder::new();
    let file: PathBuf = folder.path("a.asm");
    let assemble = |backend: &Backend, text: &str| {
        std::fs::write(&file, text).unwrap();
        backend
            .assemble(Path::new("a.asm"), &Options { directory: folder.path(""), ..Options::default() })
            .map(|done| done.value.bytes)
    };
    for mnemonic in mnemonics.split(' ') {
        let seconds = || operands.split(' ').map(|second| format!(",{second}")).chain([String::new()]);
        let lines =
            operands.split(' ').flat_map(|first| seconds().map(move |second| format!(" {mnemonic} {first}{second}\n")));
        let accepted: String = lines.filter(|line| assemble(&Backend::Builtin, line).is_ok()).collect();
        assert!(
            assemble(&sjasmplus, &accepted).unwrap() == assemble(&Backend::Builtin, &accepted).unwrap(),
            "{mnemonic}"
        );
    }
}

#[test]
fn the_build_says_which_assembler_it_used() {
    let folder = Folder::walk();
    assert!(folder.run_with("build", &[("PATH", ""), ("SJASMPLUS", "")]).out.contains("with the built-in assembler"));
    let absent = folder.run_with("build --assembler sjasmplus", &[("PATH", ""), ("SJASMPLUS", "")]);
    assert!(absent.status == 1 && absent.err.contains("sjasmplus is not on the PATH"), "{absent:?}");
    let misnamed = folder.run_with("build", &[("SJASMPLUS", "no-such-program")]);
    assert!(misnamed.status == 1 && misnamed.err.contains("SJASMPLUS is set to no-such-program"), "{misnamed:?}");
}
