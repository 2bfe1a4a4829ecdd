//! What a game pays for the runtime.

use msxkit::game::Game;
use msxkit::media::memory;

use super::playground;
use crate::support::{Folder, optional_routines};

fn span(built: &Game, from: &str, to: &str) -> i64 {
    let [from, to] = [from, to].map(|label| i64::from(built.symbols.get(label).unwrap()));
    to - from
}

fn code_size(built: &Game) -> i64 {
    span(built, "image.runtime", "image.program_end") + span(built, "image.far", "image.loader_end")
}

fn build(folder: &Folder, source: &str) -> Game {
    folder.write("main.asm", format!("main: ret\n{source}\n"));
    folder.build()
}

#[test]
fn each_routine_links_alone_and_costs_nothing_when_unused() {
    let folder = Folder::new();
    folder.write("msxkit.toml", "name = \"bare\"");
    let bare = build(&folder, "; call box.move\n DB \"box.move\"");
    for label in optional_routines() {
        assert_eq!(bare.symbols.get(&label), None, "{label}");
        let alone = build(&folder, &format!(" DW {label}"));
        assert!(code_size(&alone) > code_size(&bare), "{label}");
    }
}

#[test]
fn a_routine_brings_only_what_it_needs() {
    let built = build(&playground(8, 32, 16), " MODULE game\n call body.fall\n ENDMODULE");
    let linked: Vec<String> =
        optional_routines().into_iter().filter(|label| built.symbols.get(label).is_some()).collect();
    assert_eq!(linked, ["body.fall", "body.move", "box.move"]);
}

#[test]
fn the_whole_runtime_is_within_12_kb_and_leaves_the_game_24() {
    let folder = Folder::new();
    folder.write("msxkit.toml", "name = \"whole\"");
    folder.write("main.asm", "main: ret\n");
    folder.keep_whole_runtime();
    let built = folder.build();
    let code = code_size(&built);
    let free = i64::from(memory::PROGRAM_LIMIT)
        - i64::from(memory::PROGRAM)
        - span(&built, "image.assets", "image.buffers_end");
    println!("the whole runtime has {code} bytes of code, and leaves {free}");
    assert!(code <= 12 * 1024 && free >= 24 * 1024);
}
