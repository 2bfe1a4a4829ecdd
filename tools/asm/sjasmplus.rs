//! Runs the real sjasmplus.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::cursor::Cursor;
use super::{LineKind, Listing, Options, Program, Symbols, z80};
use crate::diagnostic::{Converted, Diagnostic, Result};
use crate::files;

/// The program that SJASMPLUS names, or else the one on the PATH.
pub fn find() -> Result<Option<PathBuf>> {
    let Some(named) = std::env::var_os("SJASMPLUS").filter(|name| !name.is_empty()) else {
        return Ok(which::which("sjasmplus").ok());
    };
    let program = which::which(&named).map_err(|_| {
        Diagnostic::error(format!("SJASMPLUS is set to {}, which is not a program", named.display()))
            .help("correct it, unset it, or pass `--assembler builtin`")
    })?;
    Ok(Some(program))
}

pub fn not_installed() -> Diagnostic {
    Diagnostic::error("sjasmplus is not on the PATH").help(
        "install it from https://github.com/z00m128/sjasmplus, name it in SJASMPLUS, or pass `--assembler builtin`",
    )
}

pub fn assemble(program: &Path, source: &Path, options: &Options) -> Result<Converted<Program>> {
    let scratch = files::scratch_folder()?;
    let (raw, listing) = (scratch.path().join("out.bin"), scratch.path().join("out.lst"));
    let flag = |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
    let run = Command::new(program)
        .current_dir(Path::new(".").join(&options.directory))
        // Its options would make the bytes depend on the user's shell.
        .env_remove("SJASMPLUSOPTS")
        .args(["--nologo", "--msg=war", "--fullpath", "--lstlab"])
        .args([flag("--raw=", &raw), flag("--lst=", &listing)])
        .args(options.include_dirs.iter().map(|dir| flag("-I", dir)))
        .args(options.defines.iter().map(|(name, text)| format!("-D{name}={text}")))
        .arg(source)
        .output()
        .map_err(|why| Diagnostic::error(format!("cannot be run: {why}")).in_file(program))?;

    let said = String::from_utf8_lossy(&run.stderr);
    let (displayed, complaints): (Vec<&str>, Vec<&str>) = said.lines().partition(|line| line.starts_with("> "));
    if !run.status.success() {
        let failure = Diagnostic::error(format!("sjasmplus refused the source ({})", run.status));
        return Err(failure.note(complaints.join("\n")).into());
    }
    let text = files::text(&files::read(&listing)?);
    let (listing, sources) = listed_lines(&text, &options.directory);
    Ok(Converted {
        value: Program {
            bytes: files::read(&raw)?,
            symbols: listed_symbols(&text),
            listing,
            sources,
            files: Vec::new(),
            messages: displayed.iter().map(|line| line[2..].to_owned()).collect(),
        },
        warnings: complaints.into_iter().map(Diagnostic::warning).collect(),
    })
}

/// Reads the table that ends a listing. `--sym` would also list names that were only looked up.
fn listed_symbols(listing: &str) -> Symbols {
    let table = listing.rsplit("Value    Label").next().unwrap_or_default();
    let entry = |line: &str| {
        let mut words = line.split_whitespace();
        let value = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
        Some((words.last()?.to_owned(), value as i32))
    };
    table.lines().filter_map(entry).collect()
}

/// Also gives the files that were read, unless a statement may have read some that the listing does not name.
fn listed_lines(text: &str, folder: &Path) -> (Listing, Option<BTreeSet<PathBuf>>) {
    const READERS: [&str; 7] = ["incbin", "binary", "insert", "inchob", "inctrd", "lua", "includelua"];
    /// A space, four bytes and a mark.
    const BYTES_WIDTH: usize = 14;
    let (mut listing, mut open, mut sources) = (Listing::default(), Vec::new(), Some(BTreeSet::new()));
    for line in text.lines() {
        if let Some(path) = line.strip_prefix("# file opened: ").map(|path| files::tidy_in(folder, Path::new(path))) {
            sources.iter_mut().for_each(|sources| sources.extend([path.clone()]));
            open.push(path);
        } else if line.starts_with("# file closed: ") {
            open.pop();
        }
        let fields = || {
            let (number, rest) = line.trim_start().split_once([' ', '+'])?;
            let (address, rest) = rest.trim_start_matches([' ', '+']).split_at_checked(4)?;
            let (bytes, statement) = rest.split_at_checked(BYTES_WIDTH).filter(|(bytes, _)| !bytes.contains('~'))?;
            Some((number.parse().ok()?, u16::from_str_radix(address, 16).ok()?, bytes, statement, open.last()?))
        };
        let Some((number, address, bytes, statement, file)) = fields() else { continue };
        let mut words = Cursor::new(statement.as_bytes());
        words.take_while(|byte| !matches!(byte, b' ' | b'\t' | b':' | b';'));
        words.eat_here(":");
        let word = words.mnemonic().trim_start_matches('.').to_ascii_lowercase();
        if READERS.contains(&word.as_str()) || word == "opt" && statement.contains("list") {
            sources = None;
        }
        match bytes.trim_matches([' ', '>']) {
            "" if word == "display" => listing.add(address, LineKind::Message, file, number),
            "" => {}
            _ if z80::find(&word).is_some() => listing.add(address, LineKind::Instruction, file, number),
            _ => listing.add(address, LineKind::Data, file, number),
        }
    }
    (listing, sources)
}
