//! The built-in assembler's passes: runs statements in order and collects what is wrong with them.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::conditional::Conditional;
use super::cursor::{Cursor, is_blank};
use super::fault::{Fault, Parsed};
use super::include::Files;
use super::label::eat_directive;
use super::macros::Macro;
use super::output::Output;
use super::scope::{Labels, NumberedLabels, Scope};
use super::source::{Block, Place, SourceFile};
use super::structure::Structure;
use super::substitution::{LONGEST_STATEMENT, Substitutions};
use super::syntax::Syntax;
use super::work::Work;
use super::{LineKind, Listing, Options, Program, Survey, directive, z80};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result, Severity};

const LAST_PASS: u8 = 3;
const MOST_DIAGNOSTICS: usize = 50;
/// Counts a fault each time that a repeat meets it.
const MOST_REPORTS: usize = 500;
const DEEPEST_NESTING: usize = 300;
/// Where a build puts the runtime, which includes the game. How it does so is no news to the game's author.
const RUNTIME_FOLDER: &str = "build/z80src";

/// Why a block is being run from the middle of another.
pub enum Entry {
    Include,
    Macro(String),
    Repeat,
}

pub struct Assembler<'a> {
    // These last for all passes.
    pub files: Files<'a>,
    pub labels: Labels,
    pub numbered_labels: NumberedLabels,
    diagnostics: Vec<Diagnostic>,
    pub survey: Option<Survey>,

    pass: u8,
    pub scope: Scope,
    pub substitutions: Substitutions,
    pub macros: HashMap<String, Rc<Macro>>,
    pub structures: HashMap<String, Rc<Structure>>,
    pub syntax: Syntax,
    pub saved_syntaxes: Vec<Syntax>,
    pub output: Output,
    pub messages: Vec<String>,
    listing: Listing,
    pub last_label: Option<String>,
    pub met_unknown_label: bool,
    /// The open IFs of the block that is running.
    pub conditionals: Vec<Conditional>,
    /// The statement that is running, and those that led to it.
    pub place: Option<Place>,
    pub chain: Vec<(Entry, Place)>,
    pub work: Work,
    reports: usize,
    /// Set by END, and by a limit.
    pub has_stopped: bool,
    has_given_up: bool,
}

pub fn assemble(source: &Path, options: &Options) -> Result<Converted<Program>> {
    let mut assembler = Assembler::new(options, 1, Files::new(options));
    let main = assembler.files.source(source).map_err(|fault| Diagnostic::error(fault.message))?;
    let mut assembler = assembler.run_passes(&main, options, LAST_PASS);
    if let Err(fault) = assembler.output.close_file() {
        assembler.error(fault);
    }
    let warnings = Diagnostics::check(assembler.diagnostics)?;
    let (bytes, files) = assembler.output.finish();
    let Assembler { labels, messages, listing, files: Files { wanted, .. }, .. } = assembler;
    let value = Program { bytes, files, symbols: labels.into_symbols(), messages, listing, sources: Some(wanted) };
    Ok(Converted { value, warnings })
}

impl<'a> Assembler<'a> {
    pub(super) fn new(options: &Options, pass: u8, files: Files<'a>) -> Self {
        Self {
            files,
            labels: Labels::default(),
            numbered_labels: NumberedLabels::default(),
            diagnostics: Vec::new(),
            survey: None,
            pass,
            scope: Scope::new(),
            substitutions: Substitutions::new(pass, &options.defines),
            macros: HashMap::new(),
            structures: HashMap::new(),
            syntax: Syntax::default(),
            saved_syntaxes: Vec::new(),
            output: Output::default(),
            messages: Vec::new(),
            listing: Listing::default(),
            last_label: None,
            met_unknown_label: false,
            conditionals: Vec::new(),
            place: None,
            chain: Vec::new(),
            work: Work::default(),
            reports: 0,
            has_stopped: false,
            has_given_up: false,
        }
    }

    pub(super) fn run_passes(mut self, main: &Rc<SourceFile>, options: &Options, count: u8) -> Self {
        loop {
            self.labels.start_pass(self.pass, self.pass == LAST_PASS);
            self.numbered_labels.start_pass();
            self.run(Block::whole(main.clone()));
            if self.pass == count || self.has_given_up {
                return self;
            }
            let Self { files, labels, numbered_labels, diagnostics, survey, pass, .. } = self;
            self = Self { labels, numbered_labels, diagnostics, survey, ..Self::new(options, pass + 1, files) };
        }
    }

    fn run(&mut self, mut block: Block) {
        let outer = std::mem::take(&mut self.conditionals);
        while !self.has_stopped
            && let Some(place) = block.next()
        {
            self.place = Some(place.clone());
            self.count_statement(place.text().len());
            let outcome = match self.end_of_branch(&place, &mut block) {
                Some(outcome) => outcome,
                None => self.substituted(place.text()).and_then(|text| self.statement(Cursor::new(&text), &mut block)),
            };
            if let Err(fault) = outcome {
                self.error(fault);
            }
        }
        self.report_open_conditional();
        self.conditionals = outer;
    }

    /// Runs `block` on behalf of the current statement.
    pub(super) fn run_nested(&mut self, entry: Entry, block: Block) {
        let Some(caller) = self.place.clone() else { return };
        if self.chain.len() == DEEPEST_NESTING {
            return self
                .give_up(Fault::unsupported(format!("macros and repeats nested more than {DEEPEST_NESTING} deep")));
        }
        self.count_statement(caller.text().len());
        self.chain.push((entry, caller));
        self.run(block);
        self.place = self.chain.pop().map(|(_, caller)| caller);
    }

    pub(super) fn substituted(&mut self, text: &[u8]) -> Parsed<Vec<u8>> {
        let line = self.place.as_ref().map_or(0, Place::line);
        let substituted = self.substitutions.apply(text, line, !self.syntax.whole_words_only);
        self.work.text += substituted.as_ref().map_or(LONGEST_STATEMENT, Vec::len).saturating_sub(text.len());
        substituted
    }

    /// Assembles one statement. Those that open a block take it from `following`.
    pub(super) fn statement(&mut self, mut text: Cursor, following: &mut Block) -> Parsed<()> {
        if !text.rest().is_empty() && !is_blank(text.at(0)) {
            self.label(&mut text, following)?;
        }
        if text.is_done() || self.use_macro(&mut text)? || self.structure_instance(None, &mut text, following)? {
            return Ok(());
        }
        text.eat("@");
        let start = text;
        let spelt = text.mnemonic();
        let word = self.syntax.own_word(spelt);
        if let Some(directive) = directive::find(&word) {
            directive(self, &mut text, following)?;
        } else if let Some(instruction) = z80::find(&word) {
            self.instruction(&word, instruction, &mut text)?;
        } else if word == "lua" {
            following.take_until(|mut text| eat_directive(&mut text, "endlua"));
            return Err(directive::unknown(spelt, start));
        } else if !self.dot_repeat(start, &mut text, following)? {
            return Err(directive::unknown(spelt, start));
        }
        if text.is_done() { Ok(()) } else { Err(Fault::expected("the end of the statement", text)) }
    }

    pub(super) fn is_own_word(&self, spelt: &str) -> bool {
        let word = self.syntax.own_word(spelt);
        z80::find(&word).is_some() || (!word.starts_with('.') && directive::is_rarely_a_label(&word))
    }

    /// The statement that is running, or the use of the macro that it comes from.
    pub(super) fn place_outside_macros(&self) -> Option<&Place> {
        let in_file = self.chain.iter().rev().take_while(|(entry, _)| !matches!(entry, Entry::Include));
        let outermost = in_file.filter(|(entry, _)| matches!(entry, Entry::Macro(_))).last();
        outermost.map(|(_, place)| place).or(self.place.as_ref())
    }

    pub(super) fn list(&mut self, kind: LineKind) {
        if self.pass == LAST_PASS
            && let Some(place) = self.place_outside_macros().cloned()
        {
            self.listing.add(self.output.address() as u16, kind, &place.file.path, place.line());
        }
    }

    pub(super) fn emit(&mut self, bytes: &[u8]) {
        self.emit_as(LineKind::Data, bytes);
    }

    pub(super) fn emit_as(&mut self, kind: LineKind, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.list(kind);
        }
        match self.output.emit(bytes) {
            Ok(None) => {}
            Ok(Some(warning)) => self.warn(warning),
            Err(fault) => self.give_up(fault),
        }
    }

    /// Whether a fault found now would be shown. The early passes work with incomplete labels.
    pub(super) fn is_reporting(&self) -> bool {
        self.pass == LAST_PASS && !self.has_given_up
    }

    fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= MOST_DIAGNOSTICS || self.reports >= MOST_REPORTS
    }

    pub(super) fn error(&mut self, fault: Fault) {
        if self.pass == LAST_PASS {
            self.report(Severity::Error, fault);
        }
    }

    /// A survey meets the names that a game shares with its library, and must go on past any number of them.
    pub(super) fn error_in_any_pass(&mut self, fault: Fault) {
        if self.survey.is_none() {
            self.report(Severity::Error, fault);
        }
    }

    pub(super) fn warn(&mut self, fault: Fault) {
        if self.is_reporting() && !self.has_said_enough() {
            self.report(Severity::Warning, fault);
        }
    }

    /// Ends the assembly, for a fault after which nothing useful can be said.
    pub(super) fn give_up(&mut self, fault: Fault) {
        self.report(Severity::Error, fault);
        (self.has_stopped, self.has_given_up) = (true, true);
    }

    fn report(&mut self, severity: Severity, fault: Fault) {
        if self.has_given_up {
            return;
        }
        self.reports += 1;
        let mut diagnostic = Diagnostic::new(severity, fault.message);
        if let Some(place) = &self.place {
            diagnostic = place.locate(diagnostic);
        }
        let mut notes: Vec<String> = (self.chain.iter().rev())
            .filter_map(|(entry, place)| match entry {
                Entry::Include if place.file.path.starts_with(RUNTIME_FOLDER) => None,
                Entry::Include => Some(format!("included from {place}")),
                Entry::Macro(name) => Some(format!("in the macro `{name}`, used at {place}")),
                Entry::Repeat => None,
            })
            .collect();
        notes.dedup();
        diagnostic = notes.into_iter().fold(diagnostic, Diagnostic::note);
        diagnostic = fault.help.into_iter().fold(diagnostic, Diagnostic::help);
        if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
        if self.has_said_enough() && severity == Severity::Error {
            self.diagnostics.push(Diagnostic::error("too many faults; the rest of the source was not checked"));
            (self.has_stopped, self.has_given_up) = (true, true);
        }
    }
}
