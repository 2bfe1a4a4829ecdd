//! DUP, WHILE and the `.4 outi` shorthand.

use super::assembler::{Assembler, Entry};
use super::cursor::{Cursor, is_blank};
use super::fault::{Fault, Parsed};
use super::source::Block;

/// sjasmplus's limit for a WHILE that gives none.
const MOST_WHILE_TURNS: i32 = 100_000;

impl Assembler<'_> {
    pub(super) fn repeat_count(&mut self, text: &mut Cursor, following: &mut Block) -> Parsed<()> {
        let body = self.repeated_block(following)?;
        let count = self.backward_expression(text, "the repeat count")?;
        if count < 0 {
            return Err(Fault::new(format!("cannot repeat {count} times")));
        }
        let counter = if text.eat_comma() { Some(text.expect_name("a counter")?) } else { None };
        for turn in 0..count {
            if self.has_stopped {
                break;
            }
            if let Some(counter) = counter {
                self.define_label(self.scope.full_name(counter)?, turn, true);
            }
            self.run_nested(Entry::Repeat, body.clone());
        }
        Ok(())
    }

    pub(super) fn repeat_while(&mut self, text: &mut Cursor, following: &mut Block) -> Parsed<()> {
        let body = self.repeated_block(following)?;
        let condition = *text;
        self.expression(text)?;
        let most = if text.eat_comma() { self.expression(text)? } else { MOST_WHILE_TURNS };
        for _ in 0..=most {
            let (value, known) = self.expression_if_known(&mut { condition })?;
            if value == 0 || !known || self.has_stopped {
                return Ok(());
            }
            self.run_nested(Entry::Repeat, body.clone());
        }
        Err(Fault::new(format!("this WHILE has not ended after {most} turns"))
            .help("a higher limit may follow the condition, after a comma"))
    }

    fn repeated_block(&mut self, following: &mut Block) -> Parsed<Block> {
        let mut depth = 1;
        let body = following.take_until(|mut text| {
            self.count_statement(text.rest().len());
            text.skip_label();
            match self.syntax.own_word(text.mnemonic()).trim_start_matches('.') {
                "dup" | "rept" | "while" => depth += 1,
                "edup" | "endr" | "endw" | "endm" => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        body.ok_or_else(|| Fault::new("this repeat has no end").help("close it with an indented EDUP, ENDR or ENDW"))
    }

    /// Repeats the rest of the statement if `start` reads `.N` or `.(N)`, and says whether it did.
    pub(super) fn dot_repeat(&mut self, mut start: Cursor, text: &mut Cursor, following: &mut Block) -> Parsed<bool> {
        if !start.eat(".") {
            return Ok(false);
        }
        let count = if start.eat_here("(") {
            let count = self.expression(&mut start)?;
            start.expect(")")?;
            count
        } else if start.at(0).is_ascii_digit() && is_blank(text.at(0)) {
            let mut digits = Cursor::new(start.take_while(|byte| !is_blank(byte)));
            self.expression(&mut digits)?
        } else {
            return Ok(false);
        };
        if count < 1 {
            return Err(Fault::new(format!("cannot repeat {count} times")));
        }
        if start.peek() == b'.' && !start.at(1).is_ascii_alphabetic() {
            return Err(Fault::unsupported("one `.N` after another"));
        }
        let repeated = [b" ", start.rest()].concat();
        text.take_rest();
        for _ in 0..count {
            if self.has_stopped {
                break;
            }
            self.count_statement(repeated.len());
            self.statement(Cursor::new(&repeated), following)?;
        }
        Ok(true)
    }
}
