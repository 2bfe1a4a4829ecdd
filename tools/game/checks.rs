//! A game's own asserts. The CHECK macro prints each, and openMSX gets it as a Tcl expression.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Places, SCENE_MARK, Scene};
use crate::asm::{Line, LineKind, Program, Symbols};
use crate::diagnostic::{Diagnostic, likely_meant};
use crate::files;

const MARK: &str = "CHECK ";
const REGISTERS: [&str; 17] =
    ["a", "b", "c", "d", "e", "h", "l", "bc", "de", "hl", "ix", "iy", "sp", "ixh", "ixl", "iyh", "iyl"];
const FLAGS: [(&str, u8); 3] = [("carry", 0), ("zero", 6), ("sign", 7)];
const READERS: [&str; 4] = ["byte", "word", "signed_byte", "signed_word"];
/// The longer ones first.
const OPERATORS: [&str; 18] =
    ["==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^"];
const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub address: u16,
    /// As the game has it.
    pub text: String,
    /// Its file and line, where the assembler has told them.
    pub place: String,
    /// The one that it stands in, or nothing.
    pub(crate) scene: String,
    pub(crate) tcl: String,
    /// Each register and each piece of memory that it reads, as text and as Tcl.
    pub(crate) values: Vec<(String, String)>,
}

/// Gives the checks, and the program's other messages. Paths count from `folder`.
pub fn read(
    program: &Program,
    scenes: &[Scene],
    folder: &Path,
    found: &mut Vec<Diagnostic>,
) -> (Vec<Check>, Vec<String>) {
    let places_of = |scene: Option<&Scene>| Places::new(&program.symbols, &program.listing, scenes, scene);
    let (main, others): (Places, Vec<Places>) = (places_of(None), scenes.iter().map(Some).map(places_of).collect());
    let all = &program.listing.lines;
    let mut displays = (0..all.len()).filter(|&index| all[index].kind == LineKind::Message).peekable();
    let (mut checks, mut messages) = (Vec::new(), Vec::new());
    for message in &program.messages {
        let parts = message.strip_prefix(MARK).and_then(|rest| rest.split_once(' '));
        let Some((address, text)) = parts.and_then(|(address, text)| Some((address.parse().ok()?, text))) else {
            displays.next();
            messages.extend((message != SCENE_MARK).then(|| message.clone()));
            continue;
        };
        let index = displays.next_if(|&index| all[index].address == address);
        let file = |line: Line| &program.listing.files[line.file];
        let source = |line: Line| files::read(&folder.join(file(line))).unwrap_or_default();
        let locate = |diagnostic: Diagnostic| match index.map(|index| all[index]) {
            Some(line) => diagnostic.in_file(file(line)).on_line(&source(line), line.number),
            None => diagnostic.note(format!("in CHECK \"{text}\"")),
        };
        let scene = scenes.iter().position(|scene| index.is_some_and(|index| scene.lines.contains(&index)));
        let (places, scene) = scene.map_or((&main, ""), |scene| (&others[scene], &scenes[scene].name));
        let before = places.labels.partition_point(|&(at, _)| at <= address);
        let nearby = places.labels[..before].chunk_by(|a, b| a.0 == b.0).rev().take(2).flatten();
        let scopes =
            nearby.flat_map(|&(_, name)| std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0)));
        let mut parser = Parser { rest: text, symbols: &program.symbols, scopes: scopes.collect(), values: Vec::new() };
        match parser.whole() {
            Ok(tcl) => {
                let place = index.map(|index| format!("{}:{}", file(all[index]).display(), all[index].number));
                let (text, place) = (text.to_owned(), place.unwrap_or_default());
                checks.push(Check { address, text, place, scene: scene.to_owned(), tcl, values: parser.values });
            }
            Err(error) => found.push(locate(error)),
        }
        if index.is_some_and(|index| is_before_a_label(&all[index..], &source(all[index]))) {
            let warning = Diagnostic::warning("this check also applies to every jump to the label that follows");
            found.push(locate(warning.help("put it after that label, or before an earlier instruction")));
        }
    }
    (checks, messages)
}

/// `lines` starts with the check's.
fn is_before_a_label(lines: &[Line], source: &[u8]) -> bool {
    let next = lines.iter().find(|line| line.kind != LineKind::Message).filter(|next| next.file == lines[0].file);
    let text = files::text(source);
    let between = text.lines().take(next.map_or(0, |next| next.number)).skip(lines[0].number);
    between.filter_map(|line| line.chars().next()).any(|first| first.is_alphanumeric() || "._@".contains(first))
}

/// Checks the form of a condition. The operators and their order are C's, which are Tcl's too.
struct Parser<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
    /// The labels and modules that the check may stand in.
    scopes: Vec<&'a str>,
    values: Vec<(String, String)>,
}

type Parsed = Result<String, Diagnostic>;

impl Parser<'_> {
    fn whole(&mut self) -> Parsed {
        let tcl = self.expression(0)?;
        if self.rest.is_empty() { Ok(tcl) } else { Err(self.expected("an operator such as `==`, `<` or `&&`")) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let found = if self.rest.is_empty() { "its end".into() } else { format!("`{}`", self.rest) };
        Diagnostic::error(format!("this check needs {what} before {found}"))
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expression(&mut self, depth: usize) -> Parsed {
        let mut tcl = self.operand(depth)?;
        while let Some(operator) = OPERATORS.into_iter().find(|operator| self.eat(operator)) {
            tcl += &format!(" {operator} {}", self.operand(depth)?);
        }
        Ok(tcl)
    }

    fn bracketed(&mut self, depth: usize) -> Parsed {
        let inner = self.expression(depth + 1)?;
        if self.eat(")") { Ok(inner) } else { Err(self.expected("`)`")) }
    }

    fn operand(&mut self, depth: usize) -> Parsed {
        if depth > DEEPEST {
            return Err(Diagnostic::error(format!("this check is nested more than {DEEPEST} deep")));
        }
        if let Some(sign) = ["-", "!", "~"].into_iter().find(|sign| self.eat(sign)) {
            return Ok(format!("{sign}{}", self.operand(depth + 1)?));
        }
        if self.eat("(") {
            return Ok(format!("({})", self.bracketed(depth)?));
        }
        let start = self.rest;
        let radix = [("$", 16), ("0x", 16), ("%", 2)].into_iter().find(|(prefix, _)| self.eat(prefix));
        let length = self.rest.find(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
        let (word, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let number = u32::from_str_radix(word, radix.map_or(10, |(_, radix)| radix));
        if number.is_err() && (radix.is_some() || word.is_empty()) {
            return Err(self.expected("a register, a label or a number"));
        }
        self.rest = rest;
        let lower = word.to_ascii_lowercase();
        let tcl = if let Ok(number) = number {
            return Ok(number.to_string());
        } else if REGISTERS.contains(&lower.as_str()) {
            format!("[reg {lower}]")
        } else if READERS.contains(&word) && self.eat("(") {
            format!("[msxkit::{word} [expr {{({}) & 65535}}]]", self.bracketed(depth)?)
        } else if let Some((_, bit)) = FLAGS.iter().find(|(flag, _)| *flag == word) {
            format!("([reg f] >> {bit} & 1)")
        } else {
            return self.label(word);
        };
        let value = (start[..start.len() - self.rest.len()].to_owned(), tcl.clone());
        if !self.values.contains(&value) {
            self.values.push(value);
        }
        Ok(tcl)
    }

    fn label(&self, word: &str) -> Parsed {
        let scoped = self.scopes.iter().map(|scope| format!("{scope}.{}", word.trim_start_matches('.')));
        let value = scoped.chain([word.to_owned()]).find_map(|name| self.symbols.get(&name));
        value.map(|value| format!("({value})")).ok_or_else(|| {
            let error =
                Diagnostic::error(format!("this check names `{word}`, which is not a register, a flag or a label"));
            let known = self.symbols.iter().map(|(name, _)| name).chain(FLAGS.map(|(flag, _)| flag));
            error.help(match likely_meant(word, known) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "the flags are `zero`, `carry` and `sign`; `byte(PLACE)` and `word(PLACE)` read memory".into(),
            })
        })
    }
}
