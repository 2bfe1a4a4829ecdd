//! What a game pays for the runtime.

use msxkit::game::Game;
use msxkit::media::memory;

use super::playground;
use crate::support::{Folder, basic_routines, optional_routines};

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

fn free_ram(built: &Game) -> i64 {
    i64::from(memory::PROGRAM_LIMIT) - i64::from(memory::PROGRAM) - span(built, "image.assets", "image.buffers_end")
}

#[test]
fn the_whole_runtime_leaves_the_game_24_kb_and_its_basic_parts_fit_in_12() {
    let folder = Folder::new();
    folder.write("msxkit.toml", "name = \"whole\"");
    let [whole, basic] = [optional_routines(), basic_routines()]
        .map(|routines| routines.iter().map(|label| format!(" DW {label}\n")).collect::<String>());
    let (whole, fast) = (build(&folder, &whole), build(&folder, &basic));
    let when_ram_is_short = build(&folder, &format!("{basic} DS {}, 0", free_ram(&fast)));
    let sizes = [&whole, &fast, &when_ram_is_short].map(code_size);
    println!("all, basic and basic when RAM is short: {sizes:?} bytes of code; all leaves {}", free_ram(&whole));
    assert!(sizes[2] <= 12 * 1024 && free_ram(&whole) >= 24 * 1024);
}
