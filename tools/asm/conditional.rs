//! IF and its relatives.

use super::assembler::Assembler;
use super::cursor::Cursor;
use super::fault::{Fault, Parsed};
use super::label::eat_directive;
use super::source::{Block, Place};

const OPENERS: [&str; 6] = ["if", "ifn", "ifdef", "ifndef", "ifused", "ifnused"];

/// An IF whose ENDIF is still to come.
pub struct Conditional {
    opened_at: Option<Place>,
    has_run_a_branch: bool,
    has_had_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum BranchEnd {
    ElseIf,
    Else,
    EndIf,
}

fn branch_end(text: &mut Cursor) -> Option<BranchEnd> {
    let ends = [("endif", BranchEnd::EndIf), ("else", BranchEnd::Else), ("elseif", BranchEnd::ElseIf)];
    ends.into_iter().find(|(word, _)| eat_directive(text, word)).map(|(_, end)| end)
}

impl Assembler<'_> {
    /// IF, or IFN when `wanted` is false.
    pub(super) fn if_value(&mut self, text: &mut Cursor, following: &mut Block, wanted: bool) -> Parsed<()> {
        let holds = self.expression(text).map(|value| (value != 0) == wanted);
        self.open_conditional(holds, following)
    }

    pub(super) fn if_defined(&mut self, text: &mut Cursor, following: &mut Block, wanted: bool) -> Parsed<()> {
        let holds = text.expect_name("a define").map(|name| self.substitutions.is_defined(name) == wanted);
        self.open_conditional(holds, following)
    }

    pub(super) fn if_used(&mut self, text: &mut Cursor, following: &mut Block, wanted: bool) -> Parsed<()> {
        let name = if text.is_done() {
            self.last_label.clone().ok_or_else(|| Fault::expected("a label", *text))
        } else {
            self.scope.full_name(text.name_characters())
        };
        let holds = name.map(|name| self.labels.is_used(&name) == wanted);
        self.open_conditional(holds, following)
    }

    fn open_conditional(&mut self, holds: Parsed<bool>, following: &mut Block) -> Parsed<()> {
        let holds = holds.unwrap_or_else(|fault| {
            self.error(fault);
            false
        });
        self.conditionals.push(Conditional {
            opened_at: self.place.clone(),
            has_run_a_branch: holds,
            has_had_else: false,
        });
        if holds { Ok(()) } else { self.skip_branches(following) }
    }

    /// Handles `place` if it ends the branch that is running.
    pub(super) fn end_of_branch(&mut self, place: &Place, following: &mut Block) -> Option<Parsed<()>> {
        self.conditionals.last()?;
        let mut text = Cursor::new(place.text());
        let end = branch_end(&mut text)?;
        Some(self.next_branch(end, text).and_then(|runs| if runs { Ok(()) } else { self.skip_branches(following) }))
    }

    /// Passes statements until a branch runs or the conditional ends.
    fn skip_branches(&mut self, following: &mut Block) -> Parsed<()> {
        let mut depth = 0usize;
        for place in following {
            self.count_statement(place.text().len());
            let mut text = Cursor::new(place.text());
            if text.is_at_label() {
                text.skip_label();
            }
            if OPENERS.iter().any(|word| eat_directive(&mut text, word)) {
                depth += 1;
            } else if eat_directive(&mut text, "lua") {
                self.place = Some(place);
                return Err(Fault::unsupported("Lua"));
            } else if let Some(end) = branch_end(&mut text) {
                if depth > 0 {
                    depth -= usize::from(end == BranchEnd::EndIf);
                    continue;
                }
                self.place = Some(place.clone());
                if self.next_branch(end, text)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Says whether the statements after `end` run.
    fn next_branch(&mut self, end: BranchEnd, rest: Cursor) -> Parsed<bool> {
        let rest = self.substituted(rest.rest())?;
        let mut rest = Cursor::new(&rest);
        let Some(mut open) = self.conditionals.pop() else { return Ok(true) };
        if end == BranchEnd::EndIf {
            return if rest.is_done() { Ok(true) } else { Err(Fault::expected("the end of the statement", rest)) };
        }
        if open.has_had_else {
            self.error(Fault::new("this conditional has had its ELSE already"));
        }
        let runs = !open.has_run_a_branch && (end == BranchEnd::Else || self.expression(&mut rest)? != 0);
        if end == BranchEnd::Else && !rest.is_done() {
            self.warn(
                Fault::new(format!("`{rest}` after ELSE is ignored")).help("a further condition is written ELSEIF"),
            );
        }
        open.has_run_a_branch |= runs;
        open.has_had_else |= end == BranchEnd::Else;
        self.conditionals.push(open);
        Ok(runs)
    }

    pub(super) fn report_open_conditional(&mut self) {
        if let Some(open) = self.conditionals.pop().filter(|_| !self.has_stopped) {
            self.place = open.opened_at;
            self.error(
                Fault::new("this conditional has no ENDIF")
                    .help("ENDIF must be indented, and in the same file, macro or repeat"),
            );
        }
    }
}
