//! openMSX's commands that need its renderer, which from version 20 on a test has only when it asks.

use msxkit::emu::Machine;

use crate::support::{Folder, emulator, has_renderer, skip};

#[test]
fn a_test_can_use_the_commands_that_need_a_renderer() {
    if !has_renderer() {
        return;
    }
    let folder = Folder::walk();
    folder.write(
        "tests/a.tcl",
        "test shot {note once; lassign {on 0} ::throttle ::maxframeskip; frames 5
             whenever frame.wait {screenshot -raw [pwd]/a.png}; frames 2}
         test frame {set ::seen 0; after frame {set ::seen 1}; wait_until {$::seen}}
         test film {record start [pwd]/a.avi; frames 3; record stop}",
    );
    let outcomes = folder.rig(Machine::default()).test(&[folder.path("tests/a.tcl")], &|_| ()).unwrap();
    assert_eq!(Vec::from_iter(outcomes.iter().map(|outcome| &outcome.failure)), [&None; 3]);
    assert_eq!(outcomes[0].notes, ["once"]);
    let shot = image::open(folder.path("a.png")).unwrap().to_rgb8();
    assert!(shot.dimensions() == (320, 240) && shot.pixels().any(|pixel| pixel != shot.get_pixel(0, 0)));
    assert!(folder.read("a.avi").starts_with(b"RIFF"));
}

#[cfg(unix)]
#[test]
fn without_opengl_a_screenshot_fails_with_the_way_out_even_if_it_is_caught() {
    if crate::support::has_software_renderer() {
        return skip("this openMSX has a renderer without OpenGL; OPENMSX can name version 20 or later");
    }
    let folder = Folder::walk();
    folder.write("tests/a.tcl", "test with {catch screenshot}\ntest without {save_screenshot a.png}");
    let program = folder.wrap_openmsx("openmsx", "[ \"$SDL_VIDEODRIVER\" = dummy ] || exit 1");
    let cbios = emulator().cbios;
    let run =
        folder.run_with("test", &[("OPENMSX", program.to_str().unwrap()), ("CBIOS_DIR", cbios.to_str().unwrap())]);
    let told = ["FAILED with\n       `screenshot` needs openMSX's renderer", "xvfb-run", "1 passed, 1 failed"];
    assert!(told.iter().all(|words| run.out.contains(words)), "{run:?}");
}
