//! Finds SDCC, runs it, and gives its messages our form.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::{Deserialize, Serialize};

use super::{HEADERS, source};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result, Severity, likely_meant};
use crate::files;

/// The first that passes arguments in registers.
const OLDEST: [u32; 2] = [4, 2];
const USUAL_PLACES: [&str; 2] = ["sdcc", r"C:\Program Files\SDCC\bin\sdcc.exe"];
/// The warnings after which a game would crash: a function without a declaration, and a number or a pointer of another
/// type in place of a pointer.
const SERIOUS: [&str; 3] = ["warning 112", "warning 154", "warning 244"];
/// A file without code follows other faults, and the runtime gives a function its arguments whether it needs them or not.
const NEEDLESS: [&str; 4] =
    ["warning 190", "unreferenced function argument", "compilation terminated", "In file included"];

const HELPS: [(&str, &str); 4] = [
    (
        "error 26",
        "a `Record` has a field for each property that some object in the maps has; build/include/msxkit/assets.h lists them",
    ),
    (
        "error 31",
        "the speed of a SHOT goes up to 0x7F8, the frames of a TIMED_STATE to 255, and the ticks of an ANIM_FRAME from 1 to 254",
    ),
    ("warning 112", "check its spelling, and #include the header that declares it"),
    ("warning 158", "SDCC also says this of a sum from 128 to 255, which does fit a byte; cast that to `uint8_t`"),
];

/// An SDCC that can be run.
#[derive(Clone, Debug, Hash)]
pub struct Compiler {
    pub program: PathBuf,
    /// Such as "4.2.0".
    pub version: String,
}

/// A C file with all that it includes.
pub struct Preprocessed {
    pub text: String,
    /// Those of the project count from its folder.
    pub files: BTreeSet<PathBuf>,
}

/// The text of an object file, and of its file of types.
#[derive(Serialize, Deserialize)]
pub struct Compiled {
    pub(super) object: String,
    pub(super) types: String,
}

fn run(command: &mut Command) -> Result<Output> {
    let program = PathBuf::from(command.get_program());
    Ok(command.output().map_err(|why| Diagnostic::error(format!("cannot be run: {why}")).in_file(&program))?)
}

impl Compiler {
    /// The program that the variable SDCC names.
    pub(crate) fn named() -> Option<String> {
        std::env::var("SDCC").ok().filter(|name| !name.is_empty())
    }

    /// Looks where SDCC says, or else on the PATH and in the usual places.
    pub fn find() -> Result<Self> {
        let named = Self::named();
        let places = named.as_deref().map_or(USUAL_PLACES.to_vec(), |name| vec![name]);
        let program = places.into_iter().find_map(|name| which::which(name).ok()).ok_or_else(|| match &named {
            Some(name) => Diagnostic::error(format!("SDCC is set to {name}, which is not a program"))
                .help("correct it, or unset it"),
            None => Diagnostic::error("SDCC, the C compiler, is not installed").help(Self::instructions()),
        })?;
        let program = files::absolute(&program);
        let said = files::text(&run(Command::new(&program).arg("--version"))?.stdout);
        let numbers = |word: &str| word.split('.').map(str::parse).collect::<std::result::Result<Vec<u32>, _>>().ok();
        let version =
            said.split_whitespace().find(|word| word.contains('.') && numbers(word).is_some()).unwrap_or("unknown");
        if numbers(version).is_none_or(|own| own[..] < OLDEST[..]) {
            let error = Diagnostic::error(format!("this SDCC's version is {version}, and msxkit needs 4.2 or later"));
            return Err(error.help(Self::instructions()).in_file(&program).into());
        }
        Ok(Self { program, version: version.to_owned() })
    }

    fn instructions() -> String {
        let by_manager = [
            ("apt-get", "run `sudo apt-get install sdcc`"),
            ("dnf", "run `sudo dnf install sdcc`, and set SDCC to `sdcc-sdcc`"),
            ("pacman", "run `sudo pacman -S sdcc`"),
            ("brew", "run `brew install sdcc`"),
        ];
        let known = by_manager.into_iter().find(|(manager, _)| which::which(manager).is_ok());
        let way = known.map_or(String::new(), |(_, command)| format!("{command}; or "));
        format!("{way}install it from https://sdcc.sourceforge.net, and put it on the PATH or name it in SDCC")
    }

    /// Runs it on `file` in `folder`, and gives what it has printed.
    fn run_on(&self, folder: &Path, file: &Path, flags: &[String], more: &[&OsStr]) -> Result<Converted<String>> {
        let mut command = Command::new(&self.program);
        let output =
            run(command.current_dir(Path::new(".").join(folder)).arg("-mz80").args(flags).args(more).arg(file))?;
        let mut found = diagnostics(&files::text(&output.stderr), folder, file);
        if !output.status.success() && found.iter().all(|one| one.severity() != Severity::Error) {
            found.push(Diagnostic::error(format!("SDCC has failed on this file ({})", output.status)).in_file(file));
        }
        Ok(Converted { value: files::text(&output.stdout), warnings: Diagnostics::check(found)? })
    }

    pub(crate) fn preprocess(&self, folder: &Path, file: &Path, flags: &[String]) -> Result<Preprocessed> {
        let not_utf8 = |file: &Path| {
            Diagnostic::error("this file is not UTF-8").help("save it as UTF-8, which SDCC reads").in_file(file)
        };
        if encoding_rs::Encoding::for_bom(&files::read(&folder.join(file))?)
            .is_some_and(|bom| bom.0 != encoding_rs::UTF_8)
        {
            return Err(not_utf8(file).into());
        }
        let text = self.run_on(folder, file, flags, &["-E".as_ref()])?.value;
        // The comments are gone, so they may be in any encoding.
        if let Some((file, line, _)) = source::lines(&text).find(|own| own.2.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(not_utf8(&file).on_line(&files::read(&folder.join(&file))?, line).into());
        }
        Ok(Preprocessed { files: source::lines(&text).map(|(file, ..)| file).collect(), text })
    }

    pub(crate) fn compile(&self, folder: &Path, file: &Path, flags: &[String]) -> Result<Converted<Compiled>> {
        let scratch = files::scratch_folder()?;
        let object = scratch.path().join("object.rel");
        let more = ["-c".as_ref(), "--debug".as_ref(), "-o".as_ref(), object.as_os_str()];
        let warnings = self.run_on(folder, file, flags, &more)?.warnings;
        let [object, types] = ["rel", "adb"].map(|extension| files::read(&object.with_extension(extension)));
        Ok(Converted { value: Compiled { object: files::text(&object?), types: files::text(&types?) }, warnings })
    }

    /// The text of each object of its library, which has arithmetic and the standard headers' functions.
    pub(super) fn library(&self) -> Result<Vec<String>> {
        let said = files::text(&run(Command::new(&self.program).args(["-mz80", "--print-search-dirs"]))?.stdout);
        let path = said.lines().map(|folder| Path::new(folder).join("z80.lib")).find(|path| path.is_file());
        let missing =
            Diagnostic::error("this SDCC has no z80.lib").help("on Debian, install the package `sdcc-libraries`");
        let path = path.ok_or(missing.in_file(&self.program))?;
        let bytes = files::read(&path)?;
        let (mut archive, mut objects) = (ar::Archive::new(bytes.as_slice()), Vec::new());
        while let Some(entry) = archive.next_entry() {
            let mut text = String::new();
            entry
                .and_then(|mut entry| entry.read_to_string(&mut text))
                .map_err(|why| Diagnostic::damaged("library", why).in_file(&path))?;
            objects.push(text);
        }
        Ok(objects)
    }
}

/// Splits `main.c:12:3: error 78: words` into its file, its line, `error 78` and its words.
fn located(line: &str) -> Option<(&str, usize, &str, &str)> {
    let (place, rest) = line.split_once(": ")?;
    let (kind, words) =
        rest.split_once(": ").filter(|(kind, _)| ["error", "warning", "note"].iter().any(|own| kind.contains(own)))?;
    let file = place.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ':');
    Some((file, place[file.len()..].split(':').nth(1)?.parse().ok()?, kind, words))
}

fn diagnostics(said: &str, folder: &Path, source: &Path) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    // The preprocessor quotes the source, which our form does too.
    let is_news = |line: &&str| !line.starts_with([' ', '\t']) || line.contains(" type '");
    let is_needless = |line: &&str| NEEDLESS.iter().any(|own| line.contains(own));
    for line in said.lines().filter(is_news).filter(|line| !line.is_empty() && !is_needless(line)) {
        match (located(line), found.pop_if(|_| located(line).is_none_or(|own| own.2 == "note"))) {
            (_, Some(last)) => found.push(last.note(plainer(line.trim()))),
            (Some((file, number, kind, words)), None) => {
                let is_error = kind.contains("error") || SERIOUS.contains(&kind);
                let words = if kind == "syntax error" { format!("{kind}: {words}") } else { words.to_owned() };
                let words = if kind == "error 26" { words.replacen("'_", "'", 1) } else { words };
                let meant = ["error 20", "warning 112"].contains(&kind).then(|| similar_name(&words, folder)).flatten();
                let file = files::tidy(file.as_ref());
                let one =
                    Diagnostic::new(if is_error { Severity::Error } else { Severity::Warning }, words).in_file(&file);
                let one = one.on_line(&files::read(&folder.join(&file)).unwrap_or_default(), number);
                let usual = HELPS.iter().find(|help| help.0 == kind).map(|help| help.1.to_owned());
                found.push(meant.or(usual).into_iter().fold(one, Diagnostic::help));
            }
            (None, None) => found.push(Diagnostic::warning(line).in_file(source)),
        }
    }
    found
}

/// Suggests one of msxkit's names for the one that `words` quote.
fn similar_name(words: &str, folder: &Path) -> Option<String> {
    let headers = std::fs::read_dir(folder.join(HEADERS).join("msxkit")).ok()?.flatten();
    let mut texts: Vec<String> =
        headers.filter_map(|entry| Some(files::text(&files::read(&entry.path()).ok()?))).collect();
    texts.sort();
    let (spelt, known) = (words.split('\'').nth(1)?, texts.iter().flat_map(|text| source::words(text)));
    let meant = likely_meant(spelt, known.filter(|word| word.contains('_'))).filter(|meant| *meant != spelt)?;
    Some(format!("did you mean `{meant}`?"))
}

/// Without SDCC's words for the address spaces of other processors.
fn plainer(note: &str) -> String {
    [
        ("generic*", "*"),
        (" fixed", ""),
        (" code", ""),
        (" __code", ""),
        (" auto", ""),
        ("const-", "const "),
        ("unsigned-", "unsigned "),
    ]
    .iter()
    .fold(note.to_owned(), |text, (own, plain)| text.replace(own, plain))
}
