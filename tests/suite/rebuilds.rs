//! What a build converts again after an edit, and that it gives what a first build would.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use msxkit::asm::Backend;
use msxkit::diagnostic::{Converted, Result};
use msxkit::media::Target;
use msxkit::project::{Built, Progress, Project};

use crate::disk::mtools;
use crate::support::{Folder, files_in};

struct Build {
    outcome: Result<Converted<Built>>,
    /// What the steps have said that they convert, in the order of the alphabet.
    converted: Vec<String>,
    inputs: BTreeSet<PathBuf>,
}

fn build(folder: &Folder) -> Build {
    let converted = Mutex::new(BTreeSet::new());
    let note = |steps: &[String]| {
        let things = steps.iter().filter_map(|step| step.strip_prefix("converting the "));
        converted.lock().unwrap().extend(things.map(String::from));
    };
    let project = Project::open(&folder.path("")).unwrap();
    let outcome = project.build(Target::Disk, &Backend::Builtin, &Progress::new(&note));
    Build { outcome, converted: converted.into_inner().unwrap().into_iter().collect(), inputs: project.inputs() }
}

/// Builds with the cache and then without it. Gives what the first of them converted.
fn rebuild(folder: &Folder) -> Vec<String> {
    let disk = |build: &Build| std::fs::read(&build.outcome.as_ref().unwrap().value.game.file).unwrap();
    let warm = build(folder);
    let warm_disk = disk(&warm);
    std::fs::remove_dir_all(folder.path("build")).unwrap();
    let cold = build(folder);
    assert!(warm.outcome == cold.outcome && warm_disk == disk(&cold), "the cache has changed the game or its warnings");
    assert_eq!(warm.inputs, cold.inputs);
    warm.converted
}

/// It has more than 16 colours, so it gets a warning.
fn paint(folder: &Folder, name: &str, blue: u8) {
    let picture = image::RgbImage::from_fn(6, 6, |x, y| image::Rgb([x as u8 * 40, y as u8 * 40, blue]));
    picture.save(folder.path(&format!("assets/{name}.png"))).unwrap();
}

fn append(folder: &Folder, name: &str, text: &str) {
    folder.write(name, folder.text(name) + text);
}

/// The walk game, built once, with two pictures by themselves, two that share a palette, and an effect from a file.
fn gallery() -> Folder {
    let folder = Folder::walk();
    for (name, blue, keys) in
        [("a", 0, ""), ("b", 80, ""), ("c", 160, "palette = 'dusk'"), ("d", 240, "palette = 'dusk'")]
    {
        paint(&folder, name, blue);
        append(&folder, "msxkit.toml", &format!("\n[pictures.{name}]\nfile = 'assets/{name}.png'\n{keys}\n"));
    }
    folder.write("assets/jingle.mod", jingle(&folder));
    append(&folder, "msxkit.toml", "[effects.jingle]\nfile = 'assets/jingle.mod'\n");
    let first = build(&folder);
    assert!(
        first
            .outcome
            .unwrap()
            .warnings
            .iter()
            .any(|warning| warning.file().is_some_and(|file| file.ends_with("a.png")))
    );
    assert!(first.converted.contains(&"effect `jingle`".to_owned()));
    folder
}

/// The walk game's song, cut to its first pattern.
fn jingle(folder: &Folder) -> Vec<u8> {
    const SONG_LENGTH: usize = 950;
    let mut module = folder.read("assets/theme.mod");
    module[SONG_LENGTH] = 1;
    module
}

#[test]
fn a_code_edit_converts_nothing() {
    for (folder, main) in [(gallery(), "main.asm"), (Folder::adventure(), "z80src/game/main.asm")] {
        folder.build();
        append(&folder, main, " nop\n");
        assert_eq!(rebuild(&folder), [""; 0]);
    }
}

#[test]
fn a_build_that_fails_in_the_code_keeps_its_assets() {
    let folder = Folder::walk();
    append(&folder, "main.asm", " nonsense\n");
    assert!(build(&folder).outcome.is_err());
    let packed = folder.read("build/cache/assets.blocks");
    folder.edit("main.asm", "nonsense", "nop");
    assert_eq!(build(&folder).converted, [""; 0]);
    assert!(folder.read("build/cache/assets.blocks") == packed);
}

#[test]
fn an_edited_asset_leaves_the_others_alone() {
    let folder = gallery();
    paint(&folder, "a", 40);
    assert_eq!(rebuild(&folder), ["art", "picture `a`"]);
    folder.edit("maps/level.csv", "1,0,0", "1,1,0");
    assert_eq!(rebuild(&folder), ["art", "palette `main`"]);
    folder.edit("msxkit.toml", "b.png'", "b.png'\ndither = true");
    assert_eq!(rebuild(&folder), ["art", "picture `b`"]);
    paint(&folder, "c", 0);
    assert_eq!(rebuild(&folder), ["art", "palette `dusk`", "picture `c`", "picture `d`"]);
    append(&folder, "msxkit.toml", "priority = 3\n");
    assert_eq!(rebuild(&folder), ["art", "effect `jingle`"]);
}

#[test]
fn the_cache_follows_the_files_that_a_map_names() {
    let folder = Folder::platformer();
    let is_tileset = |file: &&PathBuf| file.extension().is_some_and(|extension| extension == "tsx");
    let inputs = build(&folder).inputs;
    let tileset = inputs.iter().find(is_tileset).unwrap();
    std::fs::write(tileset, std::fs::read_to_string(tileset).unwrap() + "\n").unwrap();
    assert_eq!(build(&folder).converted, ["art"]);
    image::open(folder.path("assets/tiles.png")).unwrap().flipv().save(folder.path("assets/tiles.png")).unwrap();
    assert!(rebuild(&folder).contains(&"palette `main`".to_owned()));
}

#[test]
fn a_file_that_is_saved_during_a_build_is_read_by_the_next() {
    let folder = Folder::walk();
    let save = |steps: &[String]| {
        if steps.iter().any(|step| step.contains("palette")) {
            folder.write("maps/level.csv", "0,1\n1,0\n");
        }
    };
    let project = Project::open(&folder.path("")).unwrap();
    project.build(Target::Disk, &Backend::Builtin, &Progress::new(&save)).unwrap();
    assert!(rebuild(&folder).contains(&"art".to_owned()));
}

#[test]
fn the_cache_forgets_assets_that_are_gone() {
    let (folder, plain) = (gallery(), Folder::walk());
    folder.write("msxkit.toml", plain.text("msxkit.toml").replace("[songs.theme]", "[songs.tune]"));
    folder.write("main.asm", plain.text("main.asm").replace("songs.theme", "songs.tune"));
    folder.build();
    let name = |file: &PathBuf| Path::new(file.file_name().unwrap()).display().to_string();
    let mut names: Vec<String> = files_in(&folder.path("build/cache")).iter().map(name).collect();
    // It is not written if a file was saved just before the build.
    names.retain(|name| name != "disk.build");
    assert_eq!(names, ["art", "assets.blocks", "disk.blocks", "main.palette", "tune.psg-song", "tune.song"]);
}

#[test]
fn levels_that_share_a_sheet_keep_their_own_way_to_cut_it() {
    let level = |name: &str, keys: &str| format!("[levels.{name}]\nfile = 'm.csv'\ntiles = 't.png'\n{keys}\n");
    let ways = [("plain", ""), ("keyed", "transparent = '#ff0000'"), ("shifted", "margin = 4")];
    let shown = |levels: &[(&str, &str)], name: &str| {
        let folder = Folder::new();
        let colours = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
        let sheet = image::RgbImage::from_fn(32, 16, |x, y| image::Rgb(colours[(x / 3 + y / 5) as usize % 3]));
        sheet.save(folder.path("t.png")).unwrap();
        folder.write("m.csv", "0,1\n2,0\n");
        folder.write("main.asm", "main: ret\n");
        let palettes = |(name, keys): &(&str, &str)| level(name, &format!("{keys}\npalette = '{name}'"));
        folder.write("msxkit.toml", format!("name = 'g'\n{}", levels.iter().map(palettes).collect::<String>()));
        folder.build();
        mtools(&folder, "mtype", &["-i", "build/g.dsk", &format!("::{name}.til")])
    };
    let together = ways.map(|(name, _)| shown(&ways, name));
    assert_eq!(together, ways.map(|way| shown(&[way], way.0)));
    assert_eq!(BTreeSet::from(together).len(), ways.len());
}
