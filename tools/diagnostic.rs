//! Errors and warnings for the person who must act: the place, the value and the way out.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer};
use serde::{Deserialize, Serialize};

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

/// One line of a text file, with the part that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Snippet {
    number: usize,
    text: String,
    marked: Range<usize>,
}

/// One fault, or one thing worth knowing, about an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    severity: Severity,
    file: Option<Box<Path>>,
    message: Box<str>,
    snippet: Option<Box<Snippet>>,
    notes: Vec<String>,
    help: Option<Box<str>>,
    picture: Option<Box<[u8]>>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            file: None,
            message: message.into().into(),
            snippet: None,
            notes: Vec::new(),
            help: None,
            picture: None,
        }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// A file of the given `kind` that its reader cannot make sense of.
    pub(crate) fn damaged(kind: &str, why: impl fmt::Display) -> Self {
        Self::error(format!("this {kind} is damaged or cut short: {why}")).help("save it again from its editor")
    }

    /// Adds a line of detail.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds the way out.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into().into());
        self
    }

    /// Names the file, unless one is named already. Converters see only bytes, so their callers do this.
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.into());
        self
    }

    /// Quotes the line of `source` on which `span` starts, and marks the span.
    pub fn at(mut self, source: &[u8], span: Range<usize>) -> Self {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (before, after) = source.split_at(span.start.min(source.len()));
        let head = before.rsplit(is_break).next().unwrap_or_default();
        let tail = after.split(is_break).next().unwrap_or_default();
        let count = |wanted: u8| before.iter().filter(|&&byte| byte == wanted).count();
        let (marked, rest) = tail.split_at(span.len().min(tail.len()));
        let [head, marked, rest] = [head, marked, rest].map(String::from_utf8_lossy);
        self.snippet = Some(Box::new(Snippet {
            number: 1 + count(b'\n').max(count(b'\r')),
            text: format!("{head}{marked}{rest}"),
            marked: head.len()..head.len() + marked.len(),
        }));
        self
    }

    /// Quotes and marks a line, counted from 1.
    pub(crate) fn on_line(self, source: &[u8], number: usize) -> Self {
        let mut lines = source.split_inclusive(|&byte| byte == b'\n');
        let start: usize = lines.by_ref().take(number.saturating_sub(1)).map(<[u8]>::len).sum();
        let line = lines.next().unwrap_or_default();
        let start = start + line.len() - line.trim_ascii_start().len();
        self.at(source, start..start + line.trim_ascii().len())
    }

    /// Adds a PNG that marks the offenders, for the caller to write where the user can look at it.
    pub(crate) fn marked_in(mut self, png: Vec<u8>) -> Self {
        self.picture = Some(png.into());
        self
    }

    pub(crate) fn take_picture(&mut self) -> Option<Vec<u8>> {
        self.picture.take().map(Vec::from)
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    fn with_snippet(&self, snippet: &Snippet) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let quoted = annotate_snippets::Snippet::source(&snippet.text)
            .line_start(snippet.number)
            .path(self.file.as_ref().map(|file| file.display().to_string()))
            .annotation(AnnotationKind::Primary.span(snippet.marked.clone()));
        let report = Group::with_title(level.primary_title(self.message()))
            .element(quoted)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.help.iter().map(|help| Level::HELP.message(&**help)));
        Renderer::plain().render(&[report])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(snippet) = &self.snippet {
            return f.write_str(&self.with_snippet(snippet));
        }
        let label = match self.severity {
            Severity::Error => "error: ",
            Severity::Warning => "warning: ",
        };
        f.write_str(label)?;
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        f.write_str(&self.message)?;
        let width = label.len();
        for line in self.notes.iter().flat_map(|note| note.lines()) {
            write!(f, "\n{:width$}{line}", "")?;
        }
        match &self.help {
            Some(help) => write!(f, "\n{:>width$}{help}", "help: "),
            None => Ok(()),
        }
    }
}

/// Everything that one run found wrong; at least one of them is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

/// The result of anything that reads what a user wrote.
pub type Result<T> = std::result::Result<T, Diagnostics>;

impl Diagnostics {
    /// Fails if any of `found` is an error, and otherwise hands the warnings back.
    pub fn check(found: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
        if found.iter().any(|one| one.severity == Severity::Error) { Err(Self(found)) } else { Ok(found) }
    }

    /// Names the file in those that name none.
    pub fn in_file(self, file: &Path) -> Self {
        Self(self.0.into_iter().map(|one| one.in_file(file)).collect())
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(one: Diagnostic) -> Self {
        Self(vec![one])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<T: IntoIterator<Item = Diagnostic>>(found: T) -> Self {
        Self(found.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&each.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// What a converter made, with what its user should know about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Converted<T> {
    pub value: T,
    pub warnings: Vec<Diagnostic>,
}

impl<T> Converted<T> {
    pub(crate) fn clean(value: T) -> Self {
        Self { value, warnings: Vec::new() }
    }

    /// Succeeds with `value` unless one of `found` is an error.
    pub(crate) fn unless_errors(value: T, found: Vec<Diagnostic>) -> Result<Self> {
        Ok(Self { value, warnings: Diagnostics::check(found)? })
    }

    /// Moves the warnings, which are about `file`, to `found`.
    pub fn report(self, file: &Path, found: &mut Vec<Diagnostic>) -> T {
        found.extend(self.warnings.into_iter().map(|one| one.in_file(file)));
        self.value
    }
}

/// Names the file in whatever a converter has to say, and moves its warnings to `found`.
pub fn about<T>(file: &Path, outcome: Result<Converted<T>>, found: &mut Vec<Diagnostic>) -> Result<T> {
    outcome.map(|converted| converted.report(file, found)).map_err(|errors| errors.in_file(file))
}

/// "1 colour", "2 colours".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The one of `known` that `spelt` is probably a slip for.
pub(crate) fn likely_meant<'a>(spelt: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.into_iter().map(|name| (strsim::normalized_damerau_levenshtein(name, spelt), name));
    scored.filter(|&(score, _)| score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// The way out for a name that is not among the `known` `things`: the one that was probably meant, or else all.
pub(crate) fn meant_or_all(spelt: &str, things: &str, known: &[&str]) -> String {
    match likely_meant(spelt, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the {things} are: {}", known.join(", ")),
    }
}
