//! Finds and reads the files that a source names.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::assembler::{Assembler, Entry};
use super::cursor::Cursor;
use super::fault::{Fault, Parsed};
use super::source::{Block, SourceFile};
use super::{Library, Options};
use crate::files;

/// sjasmplus's limit.
const DEEPEST_INCLUDE: usize = 20;
/// In all sources together. A statement takes far more memory than its text.
const MOST_STATEMENTS: usize = 2_000_000;

pub struct Files<'a> {
    options: &'a Options,
    sources: HashMap<PathBuf, Rc<SourceFile>>,
    /// Kept, because a repeat may include a large file slice by slice.
    contents: HashMap<PathBuf, Rc<[u8]>>,
    library: Option<PathBuf>,
    bytes_read: usize,
    statements_read: usize,
    /// Every file that was read or looked for.
    pub wanted: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            sources: HashMap::new(),
            contents: HashMap::new(),
            library: None,
            bytes_read: 0,
            statements_read: 0,
            wanted: BTreeSet::new(),
        }
    }

    /// The library's files are taken from it, whatever the disk has.
    pub fn with_library(options: &'a Options, library: &Library) -> Self {
        let contents = library.files.iter().map(|(path, text)| (path.clone(), text.as_bytes().into())).collect();
        Self { contents, library: Some(library.folder.clone()), ..Self::new(options) }
    }

    pub fn on_disk(&self, path: &Path) -> PathBuf {
        self.options.directory.join(path)
    }

    fn read(&mut self, path: &Path) -> Parsed<Rc<[u8]>> {
        if let Some(known) = self.contents.get(path) {
            return Ok(known.clone());
        }
        self.wanted.insert(path.to_owned());
        if self.bytes_read > files::LARGEST {
            return Err(Fault::unsupported(format!("reading more than {} MB of files", files::LARGEST >> 20)));
        }
        let bytes = files::contents(&self.on_disk(path))
            .map_err(|why| Fault::new(format!("cannot read {}: {why}", path.display())))?;
        self.bytes_read += bytes.len();
        Ok(self.contents.entry(path.to_owned()).or_insert(bytes.into()).clone())
    }

    pub fn source(&mut self, path: &Path) -> Parsed<Rc<SourceFile>> {
        if let Some(known) = self.sources.get(path) {
            return Ok(known.clone());
        }
        let bytes = self.read(path)?;
        if bytes.contains(&0) {
            return Err(Fault::new(format!("{} is binary or UTF-16; save it as UTF-8", path.display())));
        }
        let count = bytes.split(|byte| b"\r\n:".contains(byte)).filter(|text| !text.is_empty()).count();
        self.statements_read += count;
        if self.statements_read > MOST_STATEMENTS {
            let message = format!("{} brings the sources to more than {MOST_STATEMENTS} statements", path.display());
            return Err(Fault::new(message).help("bring data in with INCBIN"));
        }
        let file = Rc::new(SourceFile::new(path.to_owned(), bytes.to_vec()));
        self.sources.insert(path.to_owned(), file.clone());
        Ok(file)
    }

    /// `path` without its `..`, unless a link makes that another file.
    fn shortest(&self, path: PathBuf) -> PathBuf {
        let tidy = files::tidy(&path);
        let real = |path: &Path| self.on_disk(path).canonicalize().ok();
        if tidy == path || real(&tidy) == real(&path) { tidy } else { path }
    }

    /// Looks beside `from` first, unless the name stood in angle brackets, and then in the include folders.
    pub fn find(&mut self, name: &FileName, from: &Path) -> Parsed<PathBuf> {
        let beside = from.parent().unwrap_or(Path::new(""));
        let in_library = path_clean::clean(beside.join(&name.path));
        if self.library.as_ref().is_some_and(|folder| from.starts_with(folder))
            && self.contents.contains_key(&in_library)
        {
            return Ok(in_library);
        }
        let mut folders: Vec<&Path> = self.options.include_dirs.iter().rev().map(PathBuf::as_path).collect();
        folders.push(Path::new(""));
        folders.insert(if name.in_angle_brackets { folders.len() } else { 0 }, beside);
        let found = folders.iter().map(|folder| folder.join(&name.path)).find(|path| {
            let is_there = self.on_disk(path).is_file();
            self.wanted.extend((!is_there).then(|| path.clone()));
            is_there
        });
        found.map(|path| self.shortest(path)).ok_or_else(|| {
            let mut tried: Vec<String> =
                folders.iter().map(|folder| folder.join(&name.path).display().to_string()).collect();
            tried.dedup();
            Fault::new(format!("cannot find {}", name.path.display())).help(format!("looked for {}", tried.join(", ")))
        })
    }
}

pub struct FileName {
    pub path: PathBuf,
    in_angle_brackets: bool,
}

/// Reads a name in quotes or angle brackets, or up to a space. Parts may be joined with `..`.
pub fn file_name(text: &mut Cursor) -> Parsed<FileName> {
    let mut name = Vec::new();
    loop {
        let closer = match text.peek() {
            b'<' => b'>',
            quote @ (b'"' | b'\'') => quote,
            _ => b' ',
        };
        text.take(usize::from(closer != b' '));
        name.extend_from_slice(text.take_while(|byte| byte != closer));
        if closer != b' ' && text.take(1).is_empty() {
            return Err(Fault::new(format!("this file name has no closing `{}`", char::from(closer))));
        }
        if name.is_empty() {
            return Err(Fault::expected("a file name", *text));
        }
        if !text.eat("..") {
            let path = String::from_utf8_lossy(&name).replace('\\', "/").into();
            return Ok(FileName { path, in_angle_brackets: closer == b'>' });
        }
    }
}

impl Assembler<'_> {
    fn named_file(&mut self, text: &mut Cursor) -> Parsed<PathBuf> {
        // In a macro, names count from the file that uses the macro.
        let from = self.place_outside_macros().map(|place| place.file.path.clone());
        self.files.find(&file_name(text)?, &from.unwrap_or_default())
    }

    pub(super) fn include(&mut self, text: &mut Cursor) -> Parsed<()> {
        if self.chain.iter().filter(|(entry, _)| matches!(entry, Entry::Include)).count() == DEEPEST_INCLUDE {
            self.give_up(Fault::new(format!("files include each other more than {DEEPEST_INCLUDE} deep")));
            return Ok(());
        }
        match self.named_file(text).and_then(|path| self.files.source(&path)) {
            Ok(file) => self.run_nested(Entry::Include, Block::whole(file)),
            // Every label of the missing file would be reported too.
            Err(fault) if self.is_reporting() => self.give_up(fault),
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// INCBIN. A negative offset counts from the end, and a negative length leaves that much off it.
    pub(super) fn include_binary(&mut self, text: &mut Cursor) -> Parsed<()> {
        let path = self.named_file(text)?;
        let bytes = self.files.read(&path)?;
        let size = bytes.len() as i64;
        let from_either_end = |value: i32, origin: i64| i64::from(value) + if value < 0 { size } else { origin };
        let has_offset = text.eat(",") && text.peek() != b',';
        let start = if has_offset { from_either_end(self.expression(text)?, 0) } else { 0 };
        let end = if text.eat(",") { from_either_end(self.expression(text)?, start) } else { size };
        if !(0..=end).contains(&start) || end > size {
            return Err(Fault::new(format!(
                "{} has {size} bytes, so bytes {start} to {end} cannot be included",
                path.display()
            )));
        }
        if crate::files::extension(&path) == "txt" {
            self.survey_text(&bytes[start as usize..end as usize], Some(&path));
        }
        if start < end {
            self.emit(&bytes[start as usize..end as usize]);
        }
        Ok(())
    }
}
