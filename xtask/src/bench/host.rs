//! Times programs on this computer.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::repository;

pub const RUNS: usize = 5;

#[derive(Clone, Copy)]
pub struct Spent {
    pub wall: Duration,
    pub cpu: Duration,
    pub bytes: u64,
}

pub fn spend(command: &mut Command) -> Result<Spent> {
    let start = Instant::now();
    let used = command.stdout(Stdio::null()).spawn()?.wait4()?;
    ensure!(used.status.success(), "{command:?} failed");
    Ok(Spent { wall: start.elapsed(), cpu: used.rusage.utime + used.rusage.stime, bytes: used.rusage.maxrss })
}

/// Each figure's own median over `RUNS`.
pub fn median(mut run: impl FnMut() -> Result<Spent>) -> Result<Spent> {
    let all: Vec<Spent> = (0..RUNS).map(|_| run()).collect::<Result<_>>()?;
    let (wall, cpu) = (middle(all.iter().map(|one| one.wall)), middle(all.iter().map(|one| one.cpu)));
    Ok(Spent { wall, cpu, bytes: middle(all.iter().map(|one| one.bytes)) })
}

fn middle<T: Ord>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.swap_remove(values.len() / 2)
}

pub fn release_program() -> Result<PathBuf> {
    let built = Command::new(env!("CARGO")).args(["build", "--quiet", "--release", "--bin", "msxkit"]).status()?;
    ensure!(built.success(), "msxkit cannot be built");
    Ok(std::env::current_exe()?.with_file_name(format!("msxkit{}", std::env::consts::EXE_SUFFIX)))
}

pub fn long_source(lines: usize) -> Result<String> {
    let routine = std::fs::read_to_string(repository("xtask/bench/routine.asm"))?;
    Ok((0..lines.div_ceil(routine.lines().count())).map(|copy| routine.replace('#', &copy.to_string())).collect())
}
