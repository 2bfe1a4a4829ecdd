//! What a C programmer expects of the language, the library, the linker and the compiler's messages.

use msxkit::asm::{Backend, Choice};

use super::{add_to_manifest, game, holds};
use crate::support::skip;

const MAIN: &str = r#"#include <msxkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "src/parts.h"

int16_t given = -1234;
uint8_t zeroed[300];
const char *greeting = "hello";
volatile int32_t large = 100000, product, quotient;
volatile float third = 1;
char line[24];
int16_t sorted[] = { 5, -2, 9, 0 }, from_switch, from_table, from_assembly, counted, on_heap;
uint8_t high_byte;
volatile __at(0xC800) uint8_t fixed;

static int order(const void *a, const void *b) { return *(const int16_t *)a - *(const int16_t *)b; }
static int16_t count(void) { static int16_t next = 40; return ++next; }
static int16_t choose(uint8_t way)
{
    switch (way) {
    case 0: return 11; case 1: return 22; case 2: return 33; case 3: return 44; case 4: return 55; case 5: return 66;
    default: return -1;
    }
}
static int16_t (*const table[])(int16_t) = { twice, square };

void main(void)
{
    int16_t *heap = malloc(20);
    product = large * 3001;
    quotient = product / 7;
    third /= 3;
    sprintf(line, "%s %d %d", greeting, (int)strlen(greeting), (int)(third * 100));
    qsort(sorted, 4, sizeof *sorted, order);
    from_switch = choose(zeroed[299] + 4);
    from_table = table[zeroed[0] + 1](12);
    from_assembly = add_to_square(9, 1000);
    count();
    counted = count();
    heap[9] = 77;
    on_heap = heap[9];
    high_byte = (uint16_t)&given >> 8;
    fixed = 6;
    for (;;)
        frame_wait();
}
"#;

const PARTS: [(&str, &str); 6] = [
    ("main.c", MAIN),
    ("src/parts.h", "int16_t twice(int16_t);\nint16_t square(int16_t);\nint16_t add_to_square(int16_t, int16_t);\n"),
    ("src/sums.c", "#include <stdint.h>\n#include \"part.c\"\nint16_t square(int16_t x) { return x * x; }\n"),
    ("src/part.c", "int16_t twice(int16_t x) { return 2 * x; }\n"),
    ("src/fast.asm", "_add_to_square:\n push de\n call _square\n pop hl\n add hl,de\n ex de,hl\n ret\n"),
    ("src/unused.asm", "other: jp nowhere\n"),
];

#[test]
fn variables_the_library_and_assembly_beside_it_work() {
    holds(
        &game(&PARTS),
        r#"expect_eq [lmap name {given product quotient sorted from_switch from_table from_assembly counted on_heap} {value $name}] \
            {-1234 300100000 42871428 {-2 0 5 9} 55 144 1081 42 77}
        expect_eq [text_at line] "hello 5 33"
        expect_eq [list [lsort -unique [value zeroed]] [value high_byte] [byte 0xC800]] [list 0 [expr {[address given] >> 8}] 6]"#,
    );
}

/// SDCC 4.2's preprocessor marks a file's lines with `# 1`, and that of 4.5 with `#line 1`.
#[cfg(unix)]
#[test]
fn an_included_file_is_followed_with_either_kind_of_line_mark() {
    use std::os::unix::fs::PermissionsExt;

    let real = msxkit::c::Compiler::find().unwrap().program;
    for mark in ["#", "#line"] {
        let folder = game(&PARTS);
        let (script, log) = (folder.path("other-sdcc"), folder.path("called"));
        let filter = format!("sed -E 's/^#(line)? ([0-9])/{mark} \\2/'");
        folder.write("other-sdcc", format!("#!/bin/sh\n: >called\n'{}' \"$@\" | {filter}\n", real.display()));
        std::fs::set_permissions(&script, std::fs::Permissions::from_mode(0o755)).unwrap();
        let disk = || {
            assert_eq!(folder.run_with("build", &[("SDCC", script.to_str().unwrap())]).err, "");
            folder.read("build/game.dsk")
        };
        folder.succeed("build");
        let first = disk();
        assert!(log.exists(), "another compiler must start another build");
        folder.edit("src/part.c", "2 * x", "5 * x");
        assert!(disk() != first);
    }
}

#[test]
fn both_assemblers_and_any_folder_give_the_same_disk() {
    let disk = |assembler: &str| {
        let folder = game(&PARTS);
        folder.succeed(&format!("build --assembler {assembler}"));
        folder.read("build/game.dsk")
    };
    let first = disk("builtin");
    assert!(first == disk("builtin"));
    match Backend::find(Choice::Sjasmplus) {
        Ok(_) => assert!(first == disk("sjasmplus")),
        Err(_) => skip("sjasmplus is not installed"),
    }
}

#[test]
fn a_game_in_assembly_calls_the_c_that_it_names_and_no_other() {
    let main = "main: ld hl,7\n call _tripled\n ld (result),de\n.idle: call frame.wait\n jr .idle\nresult: DW 0\nbase: DW 100\n";
    let sums = "extern int base;\nint tripled(int x) { static int factor = 3; return base + factor * x; }\n";
    let folder = game(&[("main.asm", main), ("sums.c", sums), ("main.c", "this is not C")]);
    folder.edit("msxkit.toml", "main = \"main.c\"", "sources = [\"sums.c\"]");
    holds(&folder, "expect_eq [word result] 121");

    folder.edit("msxkit.toml", "sources = [\"sums.c\"]", "");
    folder.edit("main.asm", "call _tripled", "");
    assert_eq!(folder.run_with("build", &[("SDCC", "no-such-program")]).err, "");
}

#[test]
fn scenes_are_c_or_assembly_and_start_afresh() {
    let main = "#include <msxkit.h>\nuint16_t sums[4], shared = 1000;\nvoid main(void) {\n sums[0] = scene_call(scenes_shop, 5);\n\
        sums[1] = scene_call(scenes_inn, 5);\n sums[2] = scene_call(scenes_shop, 6);\n level_load(levels_garden);\n\
        sums[3] = scene_run(1);\n for (;;) frame_wait();\n}\n";
    let shop = "#include <msxkit.h>\nextern uint16_t shared;\nuint16_t price(uint16_t);\nstatic uint16_t stock = 20;\n\
        uint16_t scene_main(uint16_t count) { static uint16_t calls = 1; stock -= count; return shared + stock + price(count) + calls++; }\n";
    let files =
        [("main.c", main), ("shop.c", shop), ("price.c", "unsigned price(unsigned count) { return 1000 / count; }\n")];
    let folder = game(&files);
    folder.write("inn.asm", " inc de\n ret\n");
    folder.edit("msxkit.toml", "[levels.garden]", "[levels.garden]\nscene = \"shop\"");
    add_to_manifest(
        &folder,
        "[scenes]\nshop = { main = \"shop.c\", sources = [\"price.c\"] }\ninn.main = \"inn.asm\"\n",
    );
    holds(&folder, "expect_eq [list [value sums] [current_scene] [value stock]] {{1216 6 1181 2020} shop 19}");

    folder.write("inn.c", "unsigned price(unsigned);\nvoid scene_main(void)\n{\n    price(1);\n}\n");
    folder.edit("msxkit.toml", "inn.asm", "inn.c");
    insta::assert_snapshot!(folder.fail("build"));
}

#[test]
fn mistakes_are_shown_on_their_lines() {
    let folder = game(&[]);
    let errors = [
        "void main(void)\n{\n    level_load(songs_theme);\n    frame_wiat();\n}\n",
        "#include \"nowhere.h\"\n",
        "void main(void)\n{\n    int x = ;\n}\n",
        "extern int scroe;\nint score;\nvoid missing(void);\nvoid main(void)\n{\n    missing();\n    scroe = 1;\n}\n",
        "#include <stdio.h>\nvoid main(void)\n{\n    puts(\"x\");\n}\n",
        "void start(void) {}\n",
        "Shot bolt = SHOT(sprites_player_still, actor_FOE, 0x800, 1, NULL, 0);\n",
        "void start(Actor *self, const Record *record)\n{\n    camera_lead = record->hp + levels_garden_ROW;\n}\n",
    ];
    let mut errors = Vec::from(errors.map(|source| {
        folder.write("main.c", format!("#include <msxkit.h>\n{source}"));
        folder.fail("build")
    }));
    folder.write("main.c", "int lives;\nvoid main(void) {}\n");
    folder.write("other.c", "\nint lives = 3;\n");
    errors.extend([folder.fail("build"), folder.fail("new shooter --template shooter --language c")]);
    errors.push(folder.run_with("build", &[("SDCC", "no-such-program")]).err);
    insta::assert_snapshot!(errors.concat());

    folder.write("other.c", "char first[30000], second[30000];\n");
    let report = folder.fail("build");
    assert!(report.contains("bytes of RAM more than") && report.contains("the game's code 600"), "{report}");
}

#[test]
fn source_as_editors_save_it_gives_the_same_game() {
    let folder = game(&[]);
    folder.edit("main.c", "screen_show();", "screen_show();\n    text_print(\"Señor\", 8, 8);");
    let (source, disk) = (folder.text("main.c"), || (folder.succeed("build").err, folder.read("build/game.dsk")));
    let clean = disk();
    let utf16: Vec<u8> = format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{FEFF}{source}"), source.replace('\n', "\r\n"), source.trim_end().to_owned()] {
        folder.write("main.c", saved);
        assert!(disk() == clean);
    }
    folder.write("main.c", utf16);
    assert!(folder.fail("build").contains("save it as UTF-8"));
    folder.write("main.c", source.chars().map(|letter| letter as u8).collect::<Vec<u8>>());
    assert!(folder.fail("build").contains("save it as UTF-8"));
}
