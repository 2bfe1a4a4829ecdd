//! Golden pictures, screenshots and GIFs.

use image::RgbImage;
use msxkit::emu::Machine;
use msxkit::project::Template;

use crate::support::{Folder, has_renderer, pass};

fn picture(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path(name)).unwrap().to_rgb8()
}

#[test]
fn a_golden_picture_must_exist_and_match() {
    let folder = Folder::walk();
    folder.write("tests/a.tcl", "test a {frames 2; expect_picture whole; expect_picture corner 0 0 16 8}");
    assert!(folder.run("test").out.contains("there is no golden picture tests/pictures/whole.png"));
    folder.succeed("test --update-pictures");
    assert_eq!(picture(&folder, "tests/pictures/corner.png").dimensions(), (16, 8));
    // As an editor would save it again.
    picture(&folder, "tests/pictures/whole.png").save(folder.path("tests/pictures/whole.png")).unwrap();
    for options in ["", " --target rom", " --machine msx2+-50hz"] {
        folder.succeed(&format!("test{options}"));
    }

    let golden = folder.read("tests/pictures/whole.png");
    folder.edit("main.asm", "Box 16,", "Box 17,");
    let run = folder.run("test");
    let told = ["the screen differs from tests/pictures/whole.png: ", ", expected #", "near main.frame (main.asm:11)"];
    assert!(run.status == 1 && told.iter().all(|words| run.out.contains(words)), "{run:?}");
    assert!(!run.out.contains("corner") && folder.read("tests/pictures/whole.png") == golden);
    assert!(picture(&folder, "build/tests/a-1-whole-differences.png") != picture(&folder, "build/tests/a-1-whole.png"));
}

/// The adventure has layered sprites, scrolling and the bar.
#[test]
fn our_pictures_are_what_openmsx_renders() {
    if !has_renderer() {
        return;
    }
    let folder = Folder::adventure();
    for is_msx2_plus in [false, true] {
        let mut rig = folder.rig(Machine { is_msx2_plus, ..Machine::default() });
        rig.shared = vec![folder.path("tests/lib/player.tcl")];
        pass(rig, "renderers", &[]);
        for scene in ["title", "shore", "scrolled", "text"] {
            let [ours, theirs] = ["ours", "theirs"].map(|whose| picture(&folder, &format!("{scene}.{whose}.png")));
            let levels = |colour: &image::Rgb<u8>| colour.0.map(|channel| (u32::from(channel) * 7 + 127) / 255);
            let fits = |left: u32, top: u32, height: u32| {
                let mut pixels = ours.enumerate_pixels().filter(|&(_, y, _)| y < height);
                pixels.all(|(x, y, colour)| levels(colour) == levels(theirs.get_pixel(left + x, top + y)))
            };
            let is_same = if scene == "text" { (28..38).any(|left| fits(left, 24, 192)) } else { fits(32, 14, 212) };
            assert!(is_same, "{scene}, on an MSX2+: {is_msx2_plus}");
        }
    }
}

#[test]
fn a_script_makes_screenshots_and_a_gif_that_keeps_time() {
    let folder = Folder::made_from(Template::Walk);
    folder.write("play.tcl", "frames 2\nstart_gif out/a.gif 2\nhold right 60\nframes 4\nsave_screenshot out/a.png 2\n");
    assert!(folder.succeed("capture").out.ends_with("wrote out/a.gif\nwrote out/a.png\n"));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(std::fs::File::open(folder.path("out/a.gif")).unwrap()).unwrap().into_iter();
    let (mut shown, mut hundredths) = (RgbImage::new(512, 424), 0);
    for frame in frames.map(Result::unwrap) {
        hundredths += frame.delay;
        let drawn = shown.pixels_mut().zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0);
        drawn.for_each(|(old, new)| old.0.copy_from_slice(&new[..3]));
    }
    assert!(shown == picture(&folder, "out/a.png"));
    assert!((106..=112).contains(&hundredths), "{hundredths}");

    let source = folder.read("main.asm");
    for (script, words) in
        [("frames 1", "saves no picture"), ("\noops", "at play.tcl:2"), ("save_screenshot main.asm", ".png")]
    {
        folder.write("play.tcl", script);
        assert!(folder.fail("capture").contains(words), "{script}");
    }
    assert!(folder.read("main.asm") == source);
}
