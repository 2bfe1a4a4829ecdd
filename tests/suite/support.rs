//! Scratch folders, the `msxkit` command, and games in openMSX.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use msxkit::asm::Backend;
use msxkit::emu::{Computer, Emulator, Machine, Rig};
use msxkit::game::Game;
use msxkit::media::Target;
use msxkit::project::{Progress, Project, Starter, Template};
use tempfile::TempDir;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Marks the test as skipped. Call it on the test's own thread, before returning early. `cargo xtask test` counts it.
pub fn skip(why: &str) {
    let thread = std::thread::current();
    let test = thread.name().expect("`skip` is called on the test's own thread");
    match std::env::var_os("MSXKIT_SKIP_LOG") {
        Some(log) => File::options().append(true).open(log).unwrap().write_all(format!("{test}\t{why}\n").as_bytes()),
        // Unlike `eprintln`, this gets past the harness's capture.
        None => std::io::stderr().write_all(format!("note: {test} is skipped: {why}\n").as_bytes()),
    }
    .unwrap();
}

/// Skips the test unless the program is on the PATH.
pub fn has_program(name: &str) -> bool {
    which::which(name).inspect_err(|_| skip(&format!("{name} is not installed"))).is_ok()
}

/// Other people's files, where MSXKIT_CORPUS names a folder of them. Otherwise it skips the test.
pub fn corpus() -> Option<PathBuf> {
    let corpus = std::env::var_os("MSXKIT_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        skip("MSXKIT_CORPUS is not set");
    }
    corpus
}

/// Whether openMSX is older than version 20, and so can draw without OpenGL.
pub fn has_software_renderer() -> bool {
    let version = emulator().version().unwrap();
    version.split([' ', '.']).nth(1).unwrap().parse::<u32>().unwrap() < 20
}

/// Skips the test if openMSX needs OpenGL for its own pictures and cannot open it.
pub fn has_renderer() -> bool {
    static IS_MISSING: LazyLock<bool> = LazyLock::new(|| {
        let folder = Folder::walk();
        folder.write("tests/a.tcl", "test -cold a {after frame {}}");
        !has_software_renderer() && folder.run("test").out.contains("OpenGL cannot be opened")
    });
    if *IS_MISSING {
        skip("this openMSX draws only with OpenGL, which cannot be opened here");
    }
    !*IS_MISSING
}

/// Whether the condition comes true. The time only ends a test that would hang.
pub fn eventually(seconds: u64, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// The blocks of code in a page of the manual, each after its heading: a language, and perhaps a file's name.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Those that name a file, each after that name.
pub fn named_blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    blocks(page).filter_map(|(heading, body)| Some((heading.split_once(' ')?.1, body)))
}

/// The runtime's source files.
pub fn runtime_sources() -> Vec<String> {
    let parts = files_in(&repository("z80src/runtime"));
    let files = parts.into_iter().flat_map(|part| if part.is_dir() { files_in(&part) } else { vec![part] });
    files.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

/// The labels that bring a part of the runtime into a game.
pub fn optional_routines() -> BTreeSet<String> {
    let mut labels = BTreeSet::new();
    for text in runtime_sources() {
        let mut module = "";
        for line in text.lines().map(str::trim) {
            module = line.strip_prefix("MODULE ").unwrap_or(module);
            let guard = line.strip_prefix("IFUSED ");
            labels.extend(guard.map(|name| name.strip_prefix('@').map_or(format!("{module}.{name}"), String::from)));
        }
    }
    labels
}

/// Those that are not for shots, waves, paths, lifts, groups, flashes, scrolling by itself, dialogs, menus or languages.
pub fn basic_routines() -> BTreeSet<String> {
    let parts = [
        "dialog.",
        "menu.",
        "set_language",
        "shot.",
        "wave.",
        "path.",
        "angle.",
        "scroll.",
        "regroup",
        "flash",
        "beside",
        "fly",
        "keep_in_view",
        "lift.",
    ];
    optional_routines().into_iter().filter(|label| !parts.iter().any(|part| label.contains(part))).collect()
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("msx kít $[").tempdir().unwrap())
    }

    fn with_copies(from: &str, parts: &[&str]) -> Self {
        let folder = Self::new();
        parts.iter().for_each(|part| folder.copy(&repository(from).join(part), part));
        folder
    }

    /// A copy of the walk game.
    pub fn walk() -> Self {
        Self::with_copies("examples/walk", &["msxkit.toml", "assets", "maps", "main.asm"])
    }

    /// A game as `msxkit new` makes it.
    pub fn made_from(template: impl Into<Starter>) -> Self {
        let folder = Self::new();
        Project::start(&folder.path(""), template.into()).unwrap();
        folder
    }

    pub fn platformer() -> Self {
        Self::made_from(Template::Platformer)
    }

    pub fn shooter() -> Self {
        Self::made_from(Starter::Shooter)
    }

    /// A copy of the demo as it is now, which its template may not be.
    pub fn adventure() -> Self {
        let folder = Self::with_copies("", &["msxkit.toml", "play.tcl", "assets", "maps", "z80src/game"]);
        for part in files_in(&repository("tests")).iter().filter(|part| !part.ends_with("suite")) {
            folder.copy(part, &format!("tests/{}", part.file_name().unwrap().to_str().unwrap()));
        }
        folder
    }

    /// Makes the game name every routine, so that a script can call them.
    pub fn keep_whole_runtime(&self) {
        self.keep(&optional_routines());
    }

    /// A game that names `level.remove_cell` is warned unless it has one.
    pub fn add_removable_kind(&self) {
        self.write("msxkit.toml", self.text("msxkit.toml") + "[kinds.hazard]\nremovable = true\n");
    }

    pub fn keep(&self, routines: &BTreeSet<String>) {
        let names: String = routines.iter().map(|label| format!("        DW {label}\n")).collect();
        self.write("main.asm", self.text("main.asm") + &names);
    }

    pub fn copy(&self, from: &Path, to: &str) {
        if from.is_file() {
            return self.write(to, std::fs::read(from).unwrap());
        }
        for file in files_in(from) {
            self.copy(&file, &format!("{to}/{}", file.file_name().unwrap().to_str().unwrap()));
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes a shell script that can be run. A child writes it, because a file that this process has open for writing
    /// may be open in another test's child too, and then cannot be run.
    #[cfg(unix)]
    pub fn write_script(&self, name: &str, script: &str) -> PathBuf {
        let write = r#"mkdir -p "${0%/*}" && printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        assert!(Command::new("sh").args(["-c", write]).arg(self.path(name)).arg(script).status().unwrap().success());
        self.path(name)
    }

    /// Writes a program for OPENMSX to name: it runs a shell script and then becomes openMSX.
    #[cfg(unix)]
    pub fn wrap_openmsx(&self, name: &str, script: &str) -> PathBuf {
        let program = emulator().program.to_str().unwrap().replace('\'', r"'\''");
        self.write_script(name, &format!("{script}\nexec '{program}' \"$@\""))
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.text(name).contains(from), "{name} has no {from}");
        self.write(name, self.text(name).replacen(from, to, 1));
    }

    /// Runs `msxkit` here with the words of `line`.
    pub fn run(&self, line: &str) -> Run {
        self.run_with(line, &[])
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_msxkit"));
        command.args(line.split(' ')).current_dir(self.path(""));
        command
    }

    pub fn run_with(&self, line: &str, environment: &[(&str, &str)]) -> Run {
        let output = self.command(line).envs(environment.iter().copied()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run { status: output.status.code().unwrap(), out, err }
    }

    pub fn succeed(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.status, 0, "msxkit {line}\n{}{}", run.out, run.err);
        run
    }

    /// Gives the errors.
    pub fn fail(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 1, "msxkit {line}\n{}{}", run.out, run.err);
        run.err
    }

    pub fn build(&self) -> Game {
        self.build_for(Target::Disk)
    }

    pub fn build_for(&self, target: Target) -> Game {
        let built = Project::open(&self.path(""))
            .and_then(|project| project.build(target, &Backend::Builtin, &Progress::unseen()));
        built.unwrap_or_else(|errors| panic!("{errors}")).value.game
    }

    pub fn rig(&self, machine: Machine) -> Rig {
        self.rig_for(Target::Disk, Computer::Own(machine))
    }

    pub fn rig_for(&self, target: Target, computer: Computer) -> Rig {
        Rig { computer, folder: self.path(""), ..Rig::new(emulator(), self.build_for(target)) }
    }
}

pub fn emulator() -> Emulator {
    Emulator::find().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Runs a script of `tcl/` with the values that it is given, and requires all its tests to pass.
pub fn pass(mut rig: Rig, script: &str, given: &[(&str, String)]) {
    rig.given = given.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    for outcome in rig.test(&[repository(&format!("tests/suite/tcl/{script}.tcl"))], &|_| ()).unwrap() {
        println!("{outcome}");
        assert!(outcome.failure.is_none(), "on {:?}\n{outcome}", rig.computer);
    }
}

/// A Tcl list.
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{{{}}}", item.to_string())).collect::<Vec<_>>().join(" ")
}

/// A picture's rows for Tcl, each pixel as its three levels on the MSX.
pub fn colour_rows(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 3]) -> String {
    let digits = |x, y| pixel(x, y).map(|channel| char::from(b'0' + (f32::from(channel) * 7.0 / 255.0).round() as u8));
    list((0..height).map(|y| (0..width).flat_map(|x| digits(x, y)).collect::<String>()))
}
