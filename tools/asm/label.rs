//! Defines the label in a statement's first column, and reads labels in expressions.

use super::assembler::Assembler;
use super::cursor::{Cursor, continues_name, is_blank};
use super::fault::{Fault, Parsed};
use super::scope::Clash;
use super::source::Block;

const UNSETTLED: &str =
    "sjasmplus has three passes; define constants above the sizes and conditions that depend on them";

/// Takes a directive that may be spelt with a leading dot.
pub fn eat_directive(text: &mut Cursor, word: &str) -> bool {
    let mut after = *text;
    after.eat(".");
    let found = !is_blank(after.at(0)) && after.eat_keyword(word);
    if found {
        *text = after;
    }
    found
}

impl Assembler<'_> {
    /// Handles the label at the front of `text`, and the rest of the statement if that gives the label its meaning.
    pub(super) fn label(&mut self, text: &mut Cursor, following: &mut Block) -> Parsed<()> {
        let spelt = String::from_utf8_lossy(text.take_while(|byte| byte > b' ' && !matches!(byte, b':' | b'=' | b'+')));
        let offset = match text.rest() {
            [b'+', b'*', ..] => return Err(Fault::unsupported("`label+*`; give the offset, as in `label+1`")),
            [b'+', digit @ b'0'..=b'9', ..] if !text.at(2).is_ascii_alphanumeric() => {
                text.take(2);
                i32::from(digit - b'0')
            }
            _ => 0,
        };
        let has_colon = text.eat_here(":");
        if let (Ok(number), 0) = (spelt.parse(), offset) {
            if !self.numbered_labels.define(number, self.output.address()) {
                self.error(Fault::new(format!("the label {number} moved in the last pass")).help(UNSETTLED));
            }
            return Ok(());
        }
        if eat_directive(text, "macro") {
            return self.define_macro(&spelt, text, following);
        }
        if text.eat("=") || eat_directive(text, "defl") {
            let value = self.backward_expression(text, "this assignment")?;
            return self.constant(&spelt, value.wrapping_add(offset), true, *text);
        }
        if eat_directive(text, "equ") {
            let value = self.expression(text)?;
            return self.constant(&spelt, value.wrapping_add(offset), false, *text);
        }
        if offset == 0 && self.structure_instance(Some(&spelt), text, following)? {
            return Ok(());
        }
        if !has_colon && self.is_own_word(&spelt) {
            let fault = Fault::new(format!("`{spelt}` is in the first column, so it is a label"));
            self.warn(fault.help("indent it, or add a colon if a label is meant"));
        }
        self.declare(&spelt, self.output.address().wrapping_add(offset), false)
    }

    fn constant(&mut self, spelt: &str, value: i32, is_variable: bool, mut rest: Cursor) -> Parsed<()> {
        self.declare(spelt, value, is_variable)?;
        if rest.is_done() { Ok(()) } else { Err(Fault::expected("the end of the statement", rest)) }
    }

    fn declare(&mut self, spelt: &str, value: i32, is_variable: bool) -> Parsed<()> {
        let name = self.scope.declare(spelt)?;
        if !is_variable {
            self.last_label = Some(name.clone());
        }
        self.define_label(name, value, is_variable);
        Ok(())
    }

    pub(super) fn define_label(&mut self, name: String, value: i32, is_variable: bool) {
        self.work.text += name.len();
        self.survey_label(&name);
        let shown = name.rsplit('>').next().unwrap_or_default().to_owned();
        match self.labels.define(name, value, is_variable) {
            Ok(()) => {}
            Err(Clash::Duplicate) => {
                self.error_in_any_pass(Fault::new(format!("the label `{shown}` is defined twice")))
            }
            Err(Clash::Late) => {
                self.error(Fault::new(format!("the label `{shown}` appears only in the last pass")).help(UNSETTLED))
            }
            Err(Clash::Moved { from, was_read }) => {
                let message = format!("the label `{shown}` changed from ${from:X} to ${value:X} in the last pass");
                let fault = Fault::new(message).help(UNSETTLED);
                if was_read { self.error(fault) } else { self.warn(fault) }
            }
        }
    }

    pub(super) fn label_value(&mut self, spelt: &str) -> i32 {
        self.survey_reference(spelt);
        self.labels.read(&self.scope, spelt).unwrap_or_else(|| {
            self.met_unknown_label = true;
            if self.is_reporting() {
                let fault = Fault::new(format!("the label `{spelt}` is not defined"));
                let help = self.labels.similar(&self.scope, spelt).map(|name| format!("did you mean `{name}`?"));
                self.error(Fault { help, ..fault });
            }
            0
        })
    }

    /// Reads `1B` or `1F`. Outside a jump only `1_B` and `1_F` count, because `1B` is a binary number.
    pub(super) fn numbered_label(&mut self, text: &mut Cursor, needs_underscore: bool) -> Option<i32> {
        text.peek();
        let mut after = *text;
        let digits = after.take_while(|byte| byte.is_ascii_digit());
        let is_marked = after.eat_here("_") || !needs_underscore;
        let direction = after.take(1).first()?.to_ascii_lowercase();
        if !is_marked || !matches!(direction, b'b' | b'f') || continues_name(after.at(0)) {
            return None;
        }
        let number = str::from_utf8(digits).ok()?.parse().ok()?;
        *text = after;
        self.numbered_labels.nearest(number, direction == b'f').or_else(|| {
            let side = if direction == b'f' { "below" } else { "above" };
            self.error(Fault::new(format!("there is no label {number} {side} this line")));
            Some(0)
        })
    }
}
