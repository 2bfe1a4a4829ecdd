//! The `msxkit` command.

mod asm;
mod doctor;
mod game;
mod image;
mod map;
mod music;
mod palette;
mod play;
mod scripts;
mod sprite;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::files;
use crate::tables::Tables;

/// Turns art, Tiled maps, tracker music and Z80 source into a bootable MSX2 game
#[derive(Parser)]
#[command(name = "msxkit", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game in a folder of its own
    New(game::New),
    /// Build a game's disk or cartridge
    Build(game::Build),
    /// Build a game and play it in openMSX
    Run(play::Arguments),
    /// Play a game, and put each change into it as its files are saved
    Watch(play::Arguments),
    /// Run the Tcl tests in a game's tests folder
    Test(scripts::Test),
    /// Time a game's routines while a script plays it
    Profile(scripts::Profile),
    /// Save the screenshots and GIFs that a script asks for while it plays a game
    Capture(scripts::Capture),
    /// Convert a picture to .sc5, .pl5 or .png
    Image(image::Arguments),
    /// Cut a sheet or an Aseprite file into hardware sprites
    Sprite(sprite::Arguments),
    /// Convert a Tiled map to tiles, passability and object tables
    Map(map::Arguments),
    /// Convert a tracker module or a VGM file to the stream that a game plays
    Music(music::Arguments),
    /// Write an XM module whose samples are the OPLL's own sounds
    MusicTemplate(music::Template),
    /// Assemble sjasmplus source with the built-in assembler
    Asm(asm::Arguments),
    /// Say what is missing on this computer, and how to get it
    Doctor,
    /// Print the licences of what msxkit is made with, to pass on with a copy of this program
    Notices,
    /// Print a script that makes a shell complete msxkit's commands
    Completions { shell: clap_complete::Shell },
}

/// Runs a command line, whose first word is the program. Gives 0 when done, 1 for bad input or a failed test,
/// and 2 for wrong usage.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let mut warnings = Vec::new();
    let outcome = match Arguments::parse_from(words).command {
        Command::New(arguments) => arguments.run(),
        Command::Build(arguments) => arguments.run().map(drop),
        Command::Run(arguments) => arguments.run(),
        Command::Watch(arguments) => arguments.watch(),
        Command::Test(arguments) => arguments.run(),
        Command::Profile(arguments) => arguments.run(),
        Command::Capture(arguments) => arguments.run(),
        Command::Image(arguments) => arguments.run(&mut warnings),
        Command::Sprite(arguments) => arguments.run(&mut warnings),
        Command::Map(arguments) => arguments.run(&mut warnings),
        Command::Music(arguments) => arguments.run(&mut warnings),
        Command::MusicTemplate(arguments) => arguments.run(),
        Command::Asm(arguments) => arguments.run(&mut warnings),
        Command::Doctor => doctor::run(),
        Command::Notices => {
            say([include_str!("../../LICENSE"), include_str!("../../NOTICES.txt")].join("\n"));
            Ok(())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "msxkit", &mut script);
            say(files::text(&script));
            Ok(())
        }
    };
    warn(&warnings);
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(errors) => {
            eprintln!("{errors}");
            ExitCode::FAILURE
        }
    }
}

fn warn(warnings: &[Diagnostic]) {
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
}

/// Prints a line. A reader that has gone, as `head` does, is no reason to stop.
fn say(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// A parser for an output file that must have one of `extensions`.
fn output_with(extensions: &'static [&'static str]) -> impl Fn(&str) -> std::result::Result<PathBuf, String> + Clone {
    move |text| match extensions.contains(&files::extension(Path::new(text)).as_str()) {
        true => Ok(text.into()),
        false => Err(format!("its extension chooses the format: .{}", extensions.join(", ."))),
    }
}

const TABLE_FORMATS: &[&str] = &["bin", "asm", "h"];

/// The files that a converter makes. None is written unless all could be made, and none replaces an input.
#[derive(Default)]
struct Outputs(Vec<(PathBuf, Vec<u8>)>);

impl Outputs {
    fn add(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.0.push((path.to_owned(), bytes.into()));
    }

    /// Adds tables in the format that the extension chooses.
    fn add_tables(&mut self, path: &Path, tables: &Tables) -> Result<()> {
        let (bytes, clashes) = match files::extension(path).as_str() {
            "asm" => (tables.to_asm("_").into_bytes(), tables.clashes(false)),
            "h" => (tables.to_c().into_bytes(), tables.clashes(true)),
            _ => (tables.to_binary(), Vec::new()),
        };
        Diagnostics::check(clashes).map_err(|errors| errors.in_file(path))?;
        self.add(path, bytes);
        Ok(())
    }

    fn write<'a>(self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let inputs: Vec<PathBuf> = inputs.into_iter().filter_map(|input| input.canonicalize().ok()).collect();
        if let Some((path, _)) =
            self.0.iter().find(|(path, _)| path.canonicalize().is_ok_and(|real| inputs.contains(&real)))
        {
            return Err(Diagnostic::error("this is an input, and would be overwritten")
                .help("choose another name for the output")
                .in_file(path)
                .into());
        }
        self.0.iter().try_for_each(|(path, bytes)| files::write(path, bytes))
    }
}

/// Names `input` in the errors of `outcome`, and writes their pictures beside `output`.
fn marking<T>(outcome: Result<T>, input: &Path, output: Option<&PathBuf>) -> Result<T> {
    outcome.map_err(|errors| marked(errors, input, output))
}

/// As `marking`, for warnings too.
fn marked(found: Diagnostics, input: &Path, output: Option<&PathBuf>) -> Diagnostics {
    let beside = |name: &str| output.map_or_else(|| name.into(), |output| output.with_file_name(name));
    files::write_marked_pictures(found.in_file(input), beside)
}

/// The symbol that a file's tables start with.
fn label_of(input: &Path) -> String {
    crate::tables::symbol_name(&input.file_stem().unwrap_or_default().to_string_lossy())
}
