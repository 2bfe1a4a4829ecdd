//! `msxkit run` and `watch`, with openMSX's window on SDL's dummy driver.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use msxkit::project::Template;

use crate::engine::arena;
use crate::support::{Folder, eventually, has_software_renderer, skip};

/// It only ends a test that would hang.
const PATIENCE: Duration = Duration::from_secs(90);

/// Stands in for a person at the console: it answers the Tcl that is left in `build/question`.
const CONSOLE: &str = r#"
msxkit::include_parts input screen
proc answer {} {
    after realtime 0.01 answer
    if {[catch {open build/question} file]} return
    msxkit::later apply {script {catch {uplevel #0 $script} result; msxkit::say "answer: [string map {\n |} $result]"}} [read $file]
    close $file
    file delete build/question
}
proc screen {} {frames 3; zlib crc32 [list [pixels] [colours] [sprites]]}
answer
msxkit::say ready
"#;

struct Live<'a> {
    folder: &'a Folder,
    child: Child,
    lines: Receiver<String>,
}

impl<'a> Live<'a> {
    fn spawn(folder: &'a Folder, line: &str) -> Self {
        folder.write("build/console.tcl", CONSOLE);
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(&format!("{line} --script build/console.tcl"));
        command
            .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
            .env("OPENMSX_HOME", folder.path("build/home"));
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { folder, child, lines }
    }

    fn start(folder: &'a Folder, line: &str) -> Self {
        let live = Self::spawn(folder, line);
        live.hear(&["ready"]);
        live
    }

    /// The next line that starts in one of these ways. No error but openMSX's about the missing MIDI device may come first.
    fn hear(&self, starts: &[&str]) -> String {
        let mut passed = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {starts:?} after\n{passed}"));
            if starts.iter().any(|start| line.starts_with(start)) {
                return line;
            }
            assert!(!line.starts_with("error") || line.contains("sequencer"), "{passed}{line}");
            passed += &format!("{line}\n");
        }
    }

    fn outcome(&self) -> String {
        self.hear(&["swapped in", "restarted"])
    }

    fn leave_question(&self, script: &str) {
        self.folder.write("build/question.new", script);
        std::fs::rename(self.folder.path("build/question.new"), self.folder.path("build/question")).unwrap();
    }

    fn ask(&self, script: &str) -> String {
        self.leave_question(script);
        self.hear(&["answer: "])["answer: ".len()..].to_owned()
    }

    /// Closes the window, and gives msxkit's status.
    fn close(mut self) -> i32 {
        self.leave_question("exit");
        self.child.wait().unwrap().code().unwrap()
    }
}

impl Drop for Live<'_> {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.leave_question("exit");
            if !eventually(5, || self.child.try_wait().unwrap().is_some()) {
                self.child.kill().unwrap();
            }
        }
    }
}

fn repaint(folder: &Folder, name: &str, change: impl Fn(&mut image::RgbaImage)) {
    let mut picture = image::open(folder.path(name)).unwrap().to_rgba8();
    change(&mut picture);
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    folder.write(name, bytes.into_inner());
}

/// Asks the same of a game that has been started afresh from the folder's files.
fn afresh(folder: &Folder, script: &str) -> String {
    let copy = Folder::new();
    for part in crate::support::files_in(&folder.path("")).iter().filter(|part| !part.ends_with("build")) {
        copy.copy(part, part.file_name().unwrap().to_str().unwrap());
    }
    Live::start(&copy, "run").ask(script)
}

#[test]
fn assets_are_swapped_in_and_code_restarts() {
    for line in ["watch", "watch --target rom"] {
        let folder = Folder::walk();
        let live = Live::start(&folder, line);
        let (moved, mut screens) = ("hold down 9; screen", Vec::new());
        screens.push(live.ask(moved));
        folder.edit("maps/level.csv", "1,0,0,0,0,0,0,0", "1,0,0,0,0,0,1,1");
        assert_eq!(live.outcome(), "swapped in: levels.garden");
        screens.push(live.ask("screen"));
        repaint(&folder, "assets/tiles.bmp", |tiles| tiles.put_pixel(9, 1, [255, 0, 255, 255].into()));
        assert!(live.outcome().starts_with("swapped in: levels.garden"));
        screens.push(live.ask("screen"));
        assert!(screens[0] != screens[1] && screens[1] != screens[2]);
        assert_eq!(screens[2], afresh(&folder, moved));
        assert_eq!(live.ask("hold up 30; hold right 60; word player.x"), "32", "the new wall does not stop the player");

        folder.copy(&crate::support::repository("assets/overworld.xm"), "assets/theme.mod");
        assert_eq!(live.outcome(), "swapped in: songs.theme");
        folder.succeed("music assets/theme.mod -o build/theme.fm");
        let song: Vec<String> = folder.read("build/theme.fm").iter().map(u8::to_string).collect();
        assert_eq!(live.ask(&format!("bytes music.buffer {}", song.len())), song.join(" "));
        assert_eq!(live.ask("list [byte music.is_playing] [word player.x]"), "1 32");

        folder.edit("main.asm", "Box 16,", "Box oops,");
        live.hear(&["error: "]);
        live.hear(&["the game keeps running"]);
        assert_eq!(live.ask("hold left 2; word player.x"), "30");
        folder.edit("main.asm", "oops", "24");
        assert_eq!(live.outcome(), "restarted: the code has changed");
        assert_eq!(live.ask("word player.x"), "24");
        assert_eq!(live.close(), 0);
    }
}

#[test]
fn a_whole_game_takes_pictures_sprites_and_objects_and_keeps_its_saves() {
    let folder = Folder::adventure();
    let live = Live::start(&folder, "watch");
    let title = "wait_for menu.pick.wait 60; frames 2; zlib crc32 [list [pixels] [colours]]";
    let before = live.ask(title);
    repaint(&folder, "assets/title.png", |title| {
        (0..40).for_each(|x| title.put_pixel(x, 3, *title.get_pixel(128, 150)))
    });
    assert_eq!(live.outcome(), "swapped in: pictures.title");
    assert!(live.ask(title) != before && live.ask(title) == afresh(&folder, title));

    live.ask("go_to_level cave");
    assert_eq!(live.ask("wait_for play.run.frame; current_level"), "cave");
    let patterns = "zlib crc32 [debug read_block VRAM [address vram.SPRITE_PATTERNS] [address sprite.PATTERN_BYTES]]";
    let before = live.ask(patterns);
    repaint(&folder, "assets/bat.png", image::imageops::flip_horizontal_in_place);
    assert_eq!(live.outcome(), "swapped in: sprite patterns");
    assert!(live.ask(patterns) != before && live.ask(patterns) == afresh(&folder, patterns));

    let bats = "llength [msxkit::read_actors BAT]";
    let before: usize = live.ask(bats).parse().unwrap();
    folder.edit("maps/cave.tmx", "=\"bat\"", "=\"crab\"");
    assert_eq!(live.outcome(), "swapped in: levels.cave");
    assert_eq!(live.ask(bats), (before - 1).to_string());

    folder.edit("z80src/game/main.asm", "FADE_FRAMES     EQU 3", "FADE_FRAMES     EQU 2");
    assert_eq!(live.outcome(), "restarted: the code has changed");
    assert_eq!(live.ask("current_level"), "cave");
    assert_eq!(live.close(), 0);
    let continued = "wait_for menu.pick.wait 60; frames 3; hold space 3; wait_for play.run.frame 30; current_level";
    assert_eq!(Live::start(&folder, "run").ask(continued), "cave");
}

#[test]
fn texts_and_scenes_are_swapped_in_and_a_cartridge_keeps_its_saves() {
    let folder = Folder::adventure();
    let live = Live::start(&folder, "watch --target rom");
    let first_item = "wait_for menu.pick.wait 60; list [current_scene] [text_at texts.first_menu]";
    live.ask(first_item);
    folder.edit("assets/title.csv", "New game", "Set sail");
    assert_eq!(live.outcome(), "swapped in: texts");
    assert!(live.ask(first_item).starts_with("title {Set sail"));

    live.ask("go_to_level cave; wait_for play.run.frame");
    folder.edit("z80src/game/shop.asm", "EQU 3", "EQU 4");
    assert_eq!(live.outcome(), "restarted: the code has changed");
    live.ask("wait_for play.run.frame");
    assert_eq!(live.close(), 0);
    std::fs::remove_dir_all(folder.path("build/home")).unwrap();
    let continued = "wait_for menu.pick.wait 60; frames 3; hold space 3; wait_for play.run.frame 30; current_level";
    assert_eq!(Live::start(&folder, "run --target rom").ask(continued), "cave");
}

#[test]
fn cached_sprites_are_swapped_in_and_the_console_lists_shots() {
    for (line, keys) in [("watch", ""), ("watch --target rom", "levels = ['field']\n")] {
        let folder = arena::with_cache(arena::sky());
        folder.edit("msxkit.toml", "[sprites.wedge]\n", &format!("[sprites.wedge]\n{keys}"));
        let live = Live::start(&folder, line);
        let (setup, picture) = (
            "call actor.spawn hl wedge de 50 bc 50; call shot.launch hl bolt de 99 bc 99;",
            "frames 3; lmap s [sprites] {dict get $s pattern}",
        );
        let before = live.ask(&format!("{setup} {picture}"));
        repaint(&folder, "wedge.png", image::imageops::flip_vertical_in_place);
        assert!(live.outcome().starts_with("swapped in: "));
        assert!(live.ask(picture) != before && live.ask(picture) == afresh(&folder, &format!("{setup} {picture}")));
        let shots = live.ask("shots");
        assert!(shots.contains("bolt") && shots.contains("HERO") && shots.contains("95"), "{shots}");
    }
}

#[test]
fn watch_outlasts_a_first_build_that_fails_and_follows_files_elsewhere() {
    let (folder, elsewhere) = (Folder::walk(), Folder::new());
    let map = folder.read("maps/level.csv");
    folder.edit("msxkit.toml", "\"maps/level.csv\"", &format!("'{}'", elsewhere.path("level.csv").display()));
    let live = Live::spawn(&folder, "watch");
    live.hear(&["error: "]);
    live.hear(&["the game starts when"]);
    elsewhere.write("level.csv", map);
    live.hear(&["ready"]);
    elsewhere.edit("level.csv", "1,0,0", "1,1,0");
    assert_eq!(live.outcome(), "swapped in: levels.garden");
}

#[test]
fn tiles_are_swapped_into_both_pages_of_a_scrolling_level() {
    let folder = Folder::made_from(Template::Platformer);
    let live = Live::start(&folder, "watch --level meadow");
    let look = |x: i32| {
        let stop = "wait_for stage.run; set_byte camera.follow_ahead opcode.RET_; set_byte level.animate opcode.RET_";
        let go = format!("while {{[signed_word camera.x] != {x}}} {{call camera.move_to de {x} hl 0; frames 2}}");
        format!("{stop}; set_byte actor.update opcode.RET_; {go}; frames 3; zlib crc32 [pixels 0 0 240 96]")
    };
    let before = live.ask(&look(20));
    repaint(&folder, "assets/tiles.png", |tiles| {
        let corners: Vec<(u32, u32)> =
            tiles.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(|(x, y)| x % 16 + y % 16 == 0).collect();
        for (x, y) in corners {
            tiles.put_pixel(x, y, *tiles.get_pixel(x + 8, y + 15));
        }
    });
    assert!(live.outcome().starts_with("swapped in: levels.meadow"));
    assert_ne!(live.ask(&look(20)), before);
    assert_eq!(live.ask(&look(70)), afresh(&folder, &format!("msxkit::enter_level meadow; {}", look(70))));
}

#[test]
fn the_console_lists_actors_reads_variables_and_goes_to_levels() {
    let folder = Folder::made_from(Template::Platformer);
    let live = Live::start(&folder, "run --level works --target rom");
    assert_eq!(live.ask("list [levels] [current_level]"), "{meadow works} works");
    let robots = live.ask("actors robot.*");
    assert!(robots.split('|').count() == 2 && robots.contains("ROBOT"), "{robots}");
    assert!(live.ask("set_word frame.dropped -2; show frame.dropped").ends_with(": byte 254, word 65534 or -2"));
    assert_eq!(live.ask("show self"), "there is no label self; there is robot.self");
    assert_eq!(live.ask("go_to_level wroks"), "there is no level wroks; the levels are meadow, works");
    assert_eq!(live.close(), 0);
    assert!(folder.fail("run --level wroks").contains("did you mean `works`?"));
}

#[test]
fn a_game_without_its_own_way_to_a_level_is_given_it_for_its_first() {
    let folder = Folder::walk();
    folder.write("msxkit.toml", folder.text("msxkit.toml") + "[levels.other]\nfile = \"maps/level.tmx\"\n");
    let live = Live::start(&folder, "run");
    assert_eq!(live.ask("current_level"), "garden");
    live.ask("go_to_level other");
    assert_eq!(live.ask("current_level"), "other");
}

#[test]
fn a_fault_is_told_once_while_the_game_goes_on() {
    let folder = Folder::walk();
    folder.edit(
        "main.asm",
        "        call input.direction\n",
        " CHECK \"word(player.x) < 20\"\n call input.direction\n",
    );
    let live = Live::start(&folder, "run");
    live.leave_question("hold right 10; word player.x");
    assert_eq!(live.hear(&["error"]), "error: CHECK \"word(player.x) < 20\" has failed; word(player.x) is 20");
    assert!(live.hear(&[" "]).ends_with("near main.frame (main.asm:16)"));
    assert_eq!(live.hear(&["answer"]), "answer: 26");
    assert!(live.ask("osd info msxkit_error.text -text").starts_with("CHECK \"word(player.x) < 20\" has failed"));
}

#[test]
fn openmsxs_debugger_gets_the_symbols_of_each_build() {
    if has_software_renderer() {
        return skip("openMSX has no symbols of its own before version 20");
    }
    let folder = Folder::walk();
    let live = Live::start(&folder, "watch");
    let is_right = "expr {[dict get [lindex [debug symbols lookup -name player.x] 0] value] - [address player.x]}";
    assert_eq!(live.ask(is_right), "0");
    folder.edit("main.asm", "main:", "        DS 3\nmain:");
    assert_eq!(live.outcome(), "restarted: the code has changed");
    assert_eq!(live.ask(is_right), "0");
}

#[test]
fn saving_a_map_that_is_not_exported_is_pointed_out() {
    let folder = Folder::walk();
    let live = Live::start(&folder, "watch");
    folder.edit("maps/level.tmx", "2,1,1", "2,2,1");
    assert_eq!(
        live.hear(&["warning: maps"]),
        "warning: maps/level.tmx: the game does not use this file, but maps/level.csv"
    );
}

#[test]
fn openmsx_ends_when_msxkit_is_killed() {
    let folder = Folder::walk();
    let mut live = Live::start(&folder, "run");
    live.child.kill().unwrap();
    // The two share their output, which closes when both have ended.
    let end = std::iter::repeat_with(|| live.lines.recv_timeout(PATIENCE)).find_map(Result::err);
    assert_eq!(end, Some(std::sync::mpsc::RecvTimeoutError::Disconnected));
}

#[test]
fn the_users_settings_are_used_and_left_alone() {
    let settings = "<!DOCTYPE settings SYSTEM 'settings.dtd'><settings><settings><setting id='scanline'>37</setting></settings></settings>";
    for line in ["run", "run --target rom --machine C-BIOS_MSX2"] {
        let folder = Folder::walk();
        folder.write("build/home/share/settings.xml", settings);
        let live = Live::start(&folder, line);
        assert_eq!(live.ask("set scanline"), "37");
        assert_eq!((live.close(), folder.text("build/home/share/settings.xml").as_str()), (0, settings));
    }
}

#[test]
fn watch_goes_on_when_the_build_folder_or_a_part_is_deleted() {
    for line in ["watch", "watch --target rom"] {
        let folder = Folder::walk();
        let live = Live::start(&folder, line);
        for (part, x) in [("build/run", 17), ("build/z80src", 18), ("build/cache", 19), ("build", 20)] {
            std::fs::remove_dir_all(folder.path(part)).unwrap();
            folder.edit("main.asm", &format!("Box {},", x - 1), &format!("Box {x},"));
            assert_eq!(live.outcome(), "restarted: the code has changed", "{part}");
            assert_eq!(live.ask("frames 3; word player.x"), x.to_string());
        }
        std::fs::remove_dir_all(folder.path("build/run")).unwrap();
        folder.edit("maps/level.csv", "1,0,0,0,0,0,0,0", "1,0,0,0,0,0,1,1");
        assert_eq!(live.outcome(), "swapped in: levels.garden");
    }
}

#[cfg(unix)]
#[test]
fn watch_sees_a_file_beside_a_linked_project() {
    let (folder, desk) = (Folder::walk(), Folder::new());
    let name = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
    folder.edit("msxkit.toml", "maps/level.csv", &format!("../{name}/maps/level.csv"));
    std::os::unix::fs::symlink(folder.path(""), desk.path("game")).unwrap();
    let live = Live::start(&desk, "watch game");
    folder.edit("maps/level.csv", "1,0,0,0,0,0,0,0", "1,0,0,0,0,0,1,1");
    assert_eq!(live.outcome(), "swapped in: levels.garden");
}

#[test]
fn a_game_in_c_gets_new_assets_while_it_runs_and_restarts_for_new_code() {
    let folder = crate::c::template(msxkit::project::Starter::Walk);
    let live = Live::start(&folder, "watch");
    live.ask("frames 30; set_value player.x 20");
    let before = live.ask("screen");
    folder.write("maps/level.csv", folder.text("maps/level.csv").replacen('1', "0", 3));
    assert!(live.outcome().starts_with("swapped in"));
    assert_ne!(live.ask("screen"), before);
    assert!(live.ask("show player").ends_with("x 20 y 16 width 16 height 16"));
    folder.edit("main.c", "{ 16, 16, 16, 16 }", "{ 24, 16, 16, 16 }");
    assert!(live.outcome().starts_with("restarted"));
    assert_eq!(live.ask("wait_for input.read; value player.x"), "24");
}
