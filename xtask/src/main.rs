//! `cargo xtask`: builds, plays, tests and measures the game at the root of this repository.

mod bench;
mod notices;
mod reference;
mod tally;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result, bail};
use clap::Parser;
use msxkit::c::Compiler;
use msxkit::emu::{self, Emulator};

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build the demo's disk in build/
    BuildDisk(Options),
    /// Build the demo and play it in openMSX
    Run(Options),
    /// Run every test, those in openMSX included
    Test(Options),
    /// Measure the figures of docs/figures.md
    Bench(bench::Arguments),
    /// Write docs/routines.md from the runtime's contracts
    Docs,
    /// Write NOTICES.txt from the licences of the dependencies
    Notices,
}

#[derive(clap::Args)]
struct Options {
    /// Passed on to `msxkit build`, `msxkit run` or `cargo test`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<String>,
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn main() -> ExitCode {
    let outcome = std::env::set_current_dir(repository("")).map_err(Into::into);
    outcome.and_then(|()| run(Task::parse())).unwrap_or_else(|why: anyhow::Error| {
        eprintln!("{why:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let msxkit = |command: &str, Options { options }| {
        msxkit::cli::run(["msxkit".to_owned(), command.to_owned()].into_iter().chain(options))
    };
    Ok(match task {
        Task::BuildDisk(options) => msxkit("build", options),
        Task::Run(options) => msxkit("run", options),
        Task::Test(Options { options }) => {
            install_test_tools()?;
            exit_code(tally::run(cargo(&["test", "--workspace"]).args(options)))?
        }
        Task::Docs => reference::write().map(|()| ExitCode::SUCCESS)?,
        Task::Notices => notices::write().map(|()| ExitCode::SUCCESS)?,
        Task::Bench(_) if !cfg!(feature = "bench") => {
            let mut again = cargo(&["run", "--quiet", "--release", "--package", "xtask", "--features", "bench", "--"]);
            exit_code(again.args(std::env::args().skip(1)).status())?
        }
        Task::Bench(arguments) => {
            install_test_tools()?;
            arguments.run()?;
            ExitCode::SUCCESS
        }
    })
}

fn install_test_tools() -> Result<()> {
    if Emulator::find().is_err() {
        eprintln!("installing openMSX and C-BIOS");
        emu::install(&["openmsx", "cbios"]);
        Emulator::find()?;
    }
    if Compiler::find().is_err() {
        eprintln!("installing SDCC");
        emu::install(&["sdcc"]);
        Compiler::find()?;
    }
    if Command::new("mdir").arg("--version").output().is_err() && !emu::install(&["mtools"]) {
        bail!("error: mtools is not installed\n help: run `sudo apt-get install mtools` or `brew install mtools`");
    }
    Ok(())
}

fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments);
    command
}

fn exit_code(status: std::io::Result<ExitStatus>) -> Result<ExitCode> {
    let status = status.context("error: cargo cannot be run")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
