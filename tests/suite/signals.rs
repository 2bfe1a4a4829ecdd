//! However msxkit is stopped, openMSX ends and no temporary file stays.
#![cfg(unix)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use crate::support::{Folder, eventually, files_in, skip};

/// Tcl that never lets time pass, so that openMSX cannot act on a signal or see that msxkit has gone.
const SPIN: &str = "close [open spinning w]; while 1 {}";

/// A zombie has ended too. A small Linux may have no `ps`.
fn has_ended(process: &str) -> bool {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string(format!("/proc/{process}/stat")).map_or(true, |state| state.contains(") Z "));
    }
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap().stdout;
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

/// Signals msxkit alone, or with "-" its whole group, once openMSX spins.
fn assert_leaves_nothing(line: &str, signal: i32, group: &str) {
    // Under `nohup`, or in a shell's background, a child is born ignoring some signals.
    if Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status().unwrap().success() {
        return skip(&format!("the signal {signal} is ignored here, so only the others were sent"));
    }
    let folder = Folder::walk();
    folder.write("play.tcl", SPIN);
    ["a", "b"].iter().for_each(|name| folder.write(&format!("tests/{name}.tcl"), format!("test {name} {{{SPIN}}}")));
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command(line);
    // The doctor plays no script of ours.
    let spin = if line == "doctor" { "set -- \"$@\" -script play.tcl" } else { "" };
    command.env("OPENMSX", folder.wrap_openmsx("openmsx", &format!("echo $$ >> processes; {spin}")));
    command.env("CBIOS_DIR", crate::support::emulator().cbios);
    command.envs([("TMPDIR", folder.path("tmp")), ("OPENMSX_HOME", folder.path("home"))]);
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    let mut msxkit = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let has_started = eventually(90, || folder.path("spinning").exists());
    let had_files = !files_in(&folder.path("tmp")).is_empty();

    Command::new("sh").args(["-c", &format!("kill -{signal} {group}{}", msxkit.id())]).status().unwrap();
    assert_eq!(msxkit.wait().unwrap().signal(), Some(signal), "{line}");
    assert!(has_started && had_files, "{line}");
    assert!(eventually(20, || folder.text("processes").lines().all(has_ended)), "{line}: openMSX still runs");
    let left = || files_in(&folder.path("tmp"));
    assert!(eventually(20, || left().is_empty()), "{line} has left {:?}", left());
}

const HUP: i32 = 1;
const INT: i32 = 2;
const KILL: i32 = 9;
const TERM: i32 = 15;

#[test]
fn a_test_leaves_nothing_after_any_signal() {
    for (signal, group) in [(TERM, ""), (HUP, ""), (INT, "-"), (KILL, ""), (KILL, "-")] {
        assert_leaves_nothing("test", signal, group);
    }
}

#[test]
fn no_other_command_leaves_anything() {
    for line in ["profile", "capture", "doctor", "run --script play.tcl", "watch --script play.tcl"] {
        assert_leaves_nothing(line, TERM, "");
    }
}
