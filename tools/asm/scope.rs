//! The full names of labels, and the table that keeps their values from pass to pass.

use std::collections::{BTreeSet, HashMap};

use super::Symbols;
use super::cursor::{Cursor, continues_name};
use super::fault::{Fault, Parsed};
use crate::diagnostic::likely_meant;

/// sjasmplus's limit.
const LONGEST_NAME: usize = 64;
/// Every label in a module carries the names of all that are open.
const LONGEST_MODULE_PATH: usize = 256;

/// Where in the source the assembler is, as far as names go.
pub struct Scope {
    /// The open modules, each followed by a dot.
    module: String,
    /// The full name of the label that `.local` labels belong to.
    parent: String,
    /// Numbers the uses of macros that are being expanded, innermost last.
    expansions: Vec<usize>,
    expansions_so_far: usize,
}

impl Scope {
    pub fn new() -> Self {
        Self { module: String::new(), parent: "_".into(), expansions: Vec::new(), expansions_so_far: 0 }
    }

    pub fn enter_module(&mut self, name: &str) -> Parsed<()> {
        if self.module.len() + name.len() > LONGEST_MODULE_PATH {
            let message =
                format!("the names of the open modules are longer than {LONGEST_MODULE_PATH} characters together");
            return Err(Fault::new(message).help("close each MODULE with an ENDMODULE"));
        }
        self.module = format!("{}{name}.", self.module);
        self.parent = format!("{}_", self.module);
        Ok(())
    }

    /// Says whether a module was open.
    pub fn leave_module(&mut self) -> bool {
        let was_open = self.module.pop().is_some();
        self.module.truncate(self.module.rfind('.').map_or(0, |dot| dot + 1));
        self.parent = format!("{}_", self.module);
        was_open
    }

    pub fn enter_macro(&mut self) {
        self.expansions.push(self.expansions_so_far);
        self.expansions_so_far += 1;
    }

    pub fn leave_macro(&mut self) {
        self.expansions.pop();
    }

    /// The full name that `spelt` defines.
    pub fn full_name(&self, spelt: &str) -> Parsed<String> {
        let spelt = spelt.strip_prefix('!').unwrap_or(spelt);
        if !Cursor::new(spelt.as_bytes()).is_at_label() || !spelt.bytes().all(continues_name) {
            return Err(Fault::unreadable(format!("`{spelt}` is not a valid label")));
        }
        if spelt.len() > LONGEST_NAME + usize::from(spelt.starts_with(['.', '@'])) {
            return Err(Fault::new(format!("this label is longer than {LONGEST_NAME} characters")));
        }
        Ok(self.candidates(spelt).swap_remove(0))
    }

    /// As `full_name`, for a label in the first column: the local labels after it belong to it.
    pub fn declare(&mut self, spelt: &str) -> Parsed<String> {
        if let Some(local) = spelt.strip_prefix("@.").filter(|_| !self.expansions.is_empty()) {
            return self.full_name(&format!("@{local}")).map(|name| format!("{}.{name}", self.parent));
        }
        let name = self.full_name(spelt)?;
        if !spelt.starts_with(['.', '!']) {
            self.parent.clone_from(&name);
        }
        Ok(name)
    }

    /// The full names that `spelt` may refer to, the nearest first.
    pub fn candidates(&self, spelt: &str) -> Vec<String> {
        if let Some(global) = spelt.strip_prefix('@') {
            vec![global.to_owned()]
        } else if let Some(local) = spelt.strip_prefix('.') {
            let private =
                (1..=self.expansions.len()).rev().map(|depth| format!("{:?}>{local}", &self.expansions[..depth]));
            private.chain([[&self.parent, spelt].concat()]).collect()
        } else if self.module.is_empty() {
            vec![spelt.to_owned()]
        } else {
            vec![[&self.module, spelt].concat(), spelt.to_owned()]
        }
    }
}

#[derive(Default)]
struct Label {
    /// `None` for a name that has only been looked for.
    value: Option<i32>,
    is_variable: bool,
    /// What IFUSED tests.
    used: bool,
    /// It has been reported, and its changing value is no news.
    is_duplicate: bool,
    defined_in_pass: u8,
    read_in_pass: u8,
}

/// What went wrong with a definition.
pub enum Clash {
    Duplicate,
    /// It was not defined in the earlier passes.
    Late,
    /// It has a new value in the last pass; `was_read` if the old one is in the output already.
    Moved {
        from: i32,
        was_read: bool,
    },
}

#[derive(Default)]
pub struct Labels {
    by_name: HashMap<String, Label>,
    /// The names that IFUSED has tested. Such a routine is not defined until it is spelt right.
    optional: BTreeSet<String>,
    pass: u8,
    is_last_pass: bool,
}

impl Labels {
    pub fn start_pass(&mut self, pass: u8, is_last_pass: bool) {
        (self.pass, self.is_last_pass) = (pass, is_last_pass);
    }

    pub fn define(&mut self, name: String, value: i32, is_variable: bool) -> Result<(), Clash> {
        let label = self.by_name.entry(name).or_default();
        let is_redefinition = label.defined_in_pass == self.pass && !label.is_variable;
        let outcome = match label.value {
            _ if is_redefinition && self.pass == 1 => {
                label.is_duplicate = true;
                return Err(Clash::Duplicate);
            }
            _ if label.is_duplicate => Ok(()),
            _ if !self.is_last_pass || (is_variable && !is_redefinition) => Ok(()),
            None => Err(Clash::Late),
            Some(old) if old == value => Ok(()),
            Some(_) if is_redefinition => Err(Clash::Duplicate),
            Some(from) => Err(Clash::Moved { from, was_read: label.read_in_pass == self.pass }),
        };
        (label.value, label.is_variable, label.defined_in_pass) = (Some(value), is_variable, self.pass);
        outcome
    }

    /// The value of the nearest label that `spelt` can mean. Every name that is tried counts as used.
    pub fn read(&mut self, scope: &Scope, spelt: &str) -> Option<i32> {
        let mut candidates = scope.candidates(spelt);
        let mut is_noted = false;
        for name in &candidates {
            if let Some(label) = self.by_name.get_mut(name) {
                label.used |= !self.is_last_pass;
                label.read_in_pass = self.pass;
                if label.value.is_some() {
                    return label.value;
                }
                is_noted = true;
            }
        }
        if !is_noted {
            let expected = if spelt.starts_with('.') { candidates.len() - 1 } else { 0 };
            self.by_name.insert(candidates.swap_remove(expected), Label { used: true, ..Label::default() });
        }
        None
    }

    pub fn exists(&self, scope: &Scope, spelt: &str) -> bool {
        scope.candidates(spelt).iter().any(|name| self.by_name.get(name).is_some_and(|label| label.value.is_some()))
    }

    pub fn count(&self) -> usize {
        self.by_name.len() + self.optional.len()
    }

    pub fn is_used(&mut self, name: &str) -> bool {
        self.optional.insert(name.to_owned());
        self.by_name.get(name).is_some_and(|label| label.used)
    }

    /// The label that `spelt` is probably meant to be: the same name in another case or a module, or the nearest.
    pub fn similar(&self, scope: &Scope, spelt: &str) -> Option<&str> {
        let meanings = scope.candidates(spelt);
        let defined = self.by_name.iter().filter(|(_, label)| label.value.is_some()).map(|(name, _)| name);
        let known = defined.chain(&self.optional).filter(|name| !name.contains('>') && !meanings.contains(name));
        // Sorted, so that a tie goes the same way in every run.
        let known: BTreeSet<&str> = known.map(String::as_str).collect();
        let is_same = |name: &&str| {
            name.eq_ignore_ascii_case(spelt) || name.strip_suffix(spelt).is_some_and(|module| module.ends_with('.'))
        };
        // The scope's share of a name would make all its labels look alike.
        let nearest = |meaning: &String| {
            let own = meaning.strip_suffix(spelt).unwrap_or_default();
            let name = likely_meant(spelt, known.iter().rev().filter_map(|name| name.strip_prefix(own)))?;
            known.get([own, name].concat().as_str()).copied()
        };
        known.iter().copied().find(is_same).or_else(|| meanings.iter().find_map(nearest))
    }

    pub fn into_symbols(self) -> Symbols {
        self.by_name.into_iter().filter_map(|(name, label)| Some((name, label.value?))).collect()
    }
}

/// The labels that are only a number, in the order of the source.
#[derive(Default)]
pub struct NumberedLabels {
    previous_pass: Vec<(u32, i32)>,
    this_pass: Vec<(u32, i32)>,
}

impl NumberedLabels {
    pub fn start_pass(&mut self) {
        self.previous_pass = std::mem::take(&mut self.this_pass);
    }

    /// Says whether the previous pass had the same label here, at the same address.
    pub fn define(&mut self, number: u32, address: i32) -> bool {
        self.this_pass.push((number, address));
        self.previous_pass.get(self.this_pass.len() - 1) == self.this_pass.last()
    }

    pub fn nearest(&self, number: u32, forward: bool) -> Option<i32> {
        let is_wanted = |label: &&(u32, i32)| label.0 == number;
        let found = if forward {
            self.previous_pass.iter().skip(self.this_pass.len()).find(is_wanted)
        } else {
            self.this_pass.iter().rfind(is_wanted)
        };
        found.map(|label| label.1)
    }
}
