//! The templates in C, and what tests, failures, the profiler and the build know of C.

use std::sync::Mutex;

use msxkit::asm::Backend;
use msxkit::media::Target;
use msxkit::project::{Progress, Project, Starter};

use super::{game, holds, template};

#[test]
fn the_templates_pass_the_tests_of_their_assembly_versions() {
    for (starter, lines) in [
        (Starter::Walk, ["test", "test --target rom --machine msx2+-50hz-nofm"]),
        (Starter::Platformer, ["test", "test --target rom --machine msx2+-50hz-nofm --only playthrough"]),
    ] {
        let folder = template(starter);
        assert!(folder.text("compile_flags.txt").contains("-Ibuild/include") && !folder.path("main.asm").exists());
        lines.into_iter().for_each(|line| assert_eq!(folder.succeed(line).err, ""));
    }
}

const FOES: &str = r#"#include <msxkit.h>
typedef struct Foe { Body body; int8_t mood; unsigned is_boss : 1, level : 3; uint8_t loot[2]; } Foe;
Foe foes[3];
Foe *chosen = &foes[2];
static uint32_t score = 70000;

static void hurt(Foe *foe)
{
    foe->mood--;
    CHECK(foe->mood > -3);
}

void main(void)
{
    chosen->body.speed_x = -5;
    chosen->level = 6;
    chosen->loot[1] = 9;
    for (;;) {
        frame_wait();
        if (score == 1)
            hurt(chosen);
        if (score == 2)
            score = *(uint8_t *)0xB000;
    }
}
"#;

#[test]
fn tests_read_and_write_variables_and_fields_by_their_names() {
    holds(
        &game(&[("main.c", FOES)]),
        r#"expect_eq [lmap place {{foes[2].body.speed_x} chosen->level {chosen->loot[1]} score main.score} {value $place}] {-5 6 9 70000 70000}
        set_value {foes[1].mood} -7
        expect_eq [list [dict get [value {foes[1]}] mood] [byte {foes[1].mood}] [word frame_count]] [list -7 249 [word frame.count]]
        foreach place {{foes[3]} chosen->moood} reason {"no item 3" "no field moood"} {
            expect {[catch {value $place} why] && [string match *$reason* $why]}
        }"#,
    );
}

#[test]
fn a_failure_names_the_c_line() {
    let script = "test \"check\" {set_value score 1; frames 5}\ntest \"read\" {set_value score 2; frames 5}\n";
    let said = game(&[("main.c", FOES), ("tests/faults.tcl", script)]).run("test").out;
    assert!(
        said.contains("CHECK \"foe->mood > -3\" has failed") && said.contains("hurt.check_10 (main.c:10)"),
        "{said}"
    );
    assert!(said.contains("was read before anything was written") && said.contains("main (main.c:23)"), "{said}");
}

#[test]
fn the_profile_has_the_c_functions() {
    let folder = game(&[("main.c", &FOES.replace("-3", "-100")), ("play.tcl", "set_value score 1; frames 20")]);
    let said = folder.succeed("profile").out;
    assert!(said.lines().any(|line| line.ends_with("1.0  hurt")), "{said}");
}

#[test]
fn only_the_files_that_have_changed_are_compiled() {
    let folder = game(&[
        ("a.c", "#include \"a.h\"\nint a = A;\n"),
        ("a.h", "#define A 1\n"),
        ("b.c", "#include <msxkit.h>\nint b;\n"),
    ]);
    let compiled = || {
        let steps = Mutex::new(std::collections::BTreeSet::new());
        let note = |now: &[String]| {
            steps
                .lock()
                .unwrap()
                .extend(now.iter().filter_map(|step| Some(step.strip_prefix("compiling ")?.to_owned())))
        };
        Project::open(&folder.path("")).unwrap().build(Target::Disk, &Backend::Builtin, &Progress::new(&note)).unwrap();
        Vec::from_iter(steps.into_inner().unwrap())
    };
    assert_eq!(compiled(), ["a.c", "b.c", "main.c"]);
    folder.write("a.h", "#define A 2\n");
    assert_eq!(compiled(), ["a.c"]);
    folder.write("new.c", "int c;\n");
    assert_eq!(compiled(), ["new.c"]);
    folder.write("maps/level.csv", folder.text("maps/level.csv").repeat(2));
    assert_eq!(compiled(), [""; 0]);
}
