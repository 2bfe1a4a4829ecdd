//! The Tcl test runner must fail whatever does not pass.

use std::time::Duration;

use msxkit::emu::{Machine, Outcome};

use crate::support::Folder;

fn run(folder: &Folder, script: &str, patience: u64) -> Vec<Outcome> {
    folder.write("test.tcl", script);
    let mut rig = folder.rig(Machine::default());
    rig.patience = Duration::from_secs(patience);
    rig.given = vec![("text".into(), "é [exit] $x \"{".into())];
    rig.test(&[folder.path("test.tcl")], &|_| ()).unwrap()
}

fn assert_fails_in(folder: &Folder, script: &str, words: &str) {
    let outcomes = run(folder, script, 120);
    assert!(outcomes[0].failure.as_ref().is_some_and(|why| why.contains(words)), "{script}\n{}", outcomes[0]);
}

#[test]
fn each_test_starts_afresh_and_has_its_own_result() {
    let script =
        "test one {hold right 5; note $::given(text)}\ntest two {fail no}\ntest three {expect_eq [word player.x] 16}";
    let outcomes = run(&Folder::walk(), script, 120);
    let results: Vec<_> = outcomes.iter().map(|outcome| (outcome.name.as_str(), outcome.failure.is_none())).collect();
    assert_eq!(results, [("one", true), ("two", false), ("three", true)]);
    assert_eq!(outcomes[0].notes, ["é [exit] $x \"{"]);
}

#[test]
fn a_tcl_error_fails_wherever_it_happens() {
    let folder = Folder::walk();
    assert_fails_in(&folder, "test a {expect_eq [word player.x] 17}", "is 16, expected 17");
    assert_fails_in(&folder, "test a {set x 3; expect {$x > 4}}", "expected $x > 4, but $x is 3");
    assert_fails_in(&folder, "test a {frames 2; oops}", "oops");
    assert_fails_in(&folder, "\ntest a {frames 2", "missing close-brace\nat test.tcl:2");
    assert_fails_in(&folder, "test a {byte nowhere}", "there is no label nowhere");
    assert_fails_in(&folder, "test a {call random.below}", "as in `DW random.below`");
    assert_fails_in(&folder, "test a {after time 0.1 oops; seconds 1}", "oops");
    assert_fails_in(&folder, "test a {whenever frame.wait oops; frames 3}", "oops");
    assert_fails_in(&folder, "test a {debug set_bp 0xFD9F oops {}; frames 3}", "oops");
    assert_fails_in(&folder, "test a {debug set_bp 0xFD9F {} oops; frames 3}", "oops");
}

#[test]
fn a_missing_result_fails() {
    let folder = Folder::walk();
    assert_fails_in(&folder, "set x 1", "this script has no test");
    assert_fails_in(&folder, "test a {exit 0; seconds 5}", "without a result");
}

#[test]
fn a_hang_fails_in_tcl_or_on_the_z80() {
    let folder = Folder::walk();
    assert!(run(&folder, "test -cold a {while 1 {}}", 2)[0].failure.as_ref().unwrap().contains("it hung"));
    assert_fails_in(&folder, "test a {wait_until 0 1}", "did not come true");
    folder.edit("main.asm", "main:", "main:   di\nstuck:  jr stuck\n");
    assert_fails_in(&folder, "test a {}", "frame.wait was not reached");
}

#[test]
fn the_command_reports_failures_in_its_status() {
    let folder = Folder::walk();
    folder.copy(&crate::support::repository("examples/walk/tests/walk.tcl"), "tests/walk.tcl");
    assert!(folder.succeed("test").out.ends_with(" passed, 0 failed\n"));
    folder.write("tests/walk.tcl", "test a {fail no}");
    let run = folder.run("test");
    assert!(run.status == 1 && run.out.contains("FAILED a\n       no\n"), "{run:?}");
}

#[test]
fn a_failure_gives_the_values_the_lines_the_frame_and_a_screenshot() {
    let folder = Folder::walk();
    folder.write("tests/a.tcl", "\ntest \"it moves\" {\n hold right 4\n expect_eq [word player.x] 9 x\n}");
    let out = folder.run("test").out;
    let lines: Vec<&str> = out.lines().skip_while(|line| *line != "FAILED it moves").map(str::trim).collect();
    assert_eq!(lines[1..3], ["x is 20, expected 9", "at a.tcl:4"]);
    assert!(lines[3].starts_with("in frame ") && lines[3].ends_with(", near main.frame (main.asm:11)"), "{out}");
    assert_eq!(lines[4], "screenshot: build/tests/a-1-it-moves.png");
    assert_eq!(image::image_dimensions(folder.path("build/tests/a-1-it-moves.png")).unwrap(), (256, 212));
}

#[test]
fn expect_runs_each_command_once() {
    let script =
        "test a {set n 0; expect {[incr n] == 1 || [incr n]}; expect {[incr n] > [lindex {5 \\]} 0] + min($n, 9)}}";
    assert_fails_in(&Folder::walk(), script, "but [incr n] is 2, [lindex {5 \\]} 0] is 5, $n is 2\n");
}

#[test]
fn scripts_share_procedures_and_may_take_any_name() {
    let folder = Folder::walk();
    folder.write("tests/lib/a.tcl", "proc step {} {hold right 1}\nproc address {} {}\nproc cycles {} {}");
    folder.write("tests/a.tcl", "test a {step; expect_eq [word player.x] 17}");
    folder.succeed("test --machine C-BIOS_MSX2 --target rom");
}

#[test]
fn tests_are_chosen_by_name_file_and_target() {
    let folder = Folder::walk();
    folder.write("tests/doors.tcl", "test open {}\ntest -if {![has_drive]} {a Key} {}");
    folder.write("tests/other.tcl", "test walls {}\ntest -cold -if {[target] eq {disk}} keys {}");
    let passed = |options: &str| {
        let out = folder.succeed(&format!("test {options}")).out;
        let mut names: Vec<&str> = out.lines().filter_map(|line| line.strip_prefix("ok     ")).collect();
        names.sort();
        names.join(",")
    };
    assert_eq!(["--only key", "--only key --target rom", "--only doors"].map(passed), ["keys", "a Key", "open"]);
    assert!(folder.fail("test --only windows").contains("no test has `windows`"));
    assert!(folder.run("test --machine msx3").out.contains("msx2 and msx2+ need none"));
}

/// Each test leaves a file while it runs, and notes how many it sees once it has waited for `jobs` of them.
#[test]
fn jobs_is_the_number_of_emulators_that_run_at_once() {
    let folder = Folder::walk();
    for jobs in [1, 3] {
        let test = format!(
            "test -cold a {{
                close [open [pid].running w]
                set end [expr {{[clock seconds] + 60}}]
                while {{[llength [glob *.running]] < {jobs} && ![file exists {jobs}.met] && [clock seconds] < $end}} {{}}
                set end [expr {{[clock milliseconds] + 300}}]
                while {{[clock milliseconds] < $end}} {{}}
                note \"saw [llength [glob *.running]]\"
                close [open {jobs}.met w]
                file delete [pid].running
            }}"
        );
        (0..4).for_each(|number| folder.write(&format!("tests/{number}.tcl"), &test));
        let out = folder.succeed(&format!("test --jobs {jobs}")).out;
        let seen = out.lines().filter_map(|line| line.trim().strip_prefix("saw ")?.parse().ok());
        assert_eq!(seen.max(), Some(jobs), "{out}");
    }
    assert_eq!(folder.run("test --jobs 0").status, 2);
}

#[test]
fn each_machine_has_its_frame_rate_with_any_cbios() {
    let folder = Folder::walk();
    folder.write(
        "tests/a.tcl",
        "test a {frames 1; set t [cycles]; frames 10; note [expr {round(35795450.0 / ([cycles] - $t))}]Hz}",
    );
    for (machine, rate) in [("msx2", "60Hz"), ("msx2+", "60Hz"), ("msx2-50hz", "50Hz"), ("msx2+-50hz", "50Hz")] {
        let out = folder.succeed(&format!("test --machine {machine}")).out;
        assert!(out.contains(rate), "{machine}: {out}");
    }
}
