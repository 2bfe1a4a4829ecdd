//! The dialect switches that OPT sets.

use super::assembler::Assembler;
use super::cursor::{Cursor, is_blank, is_one_case};
use super::fault::{Fault, Parsed};

#[derive(Clone, Copy, Default)]
pub struct Syntax {
    /// `a`: `,,` parts the instructions of one statement, so `sub a,b` is one instruction.
    pub double_comma: bool,
    /// `b`: a value in parentheses is always an address.
    pub strict_parentheses: bool,
    /// `F`: no fake instructions.
    pub no_fakes: bool,
    /// `i`: mnemonics and registers in any mixture of cases.
    pub any_case: bool,
    /// `s`: defines and arguments replace whole names only.
    pub whole_words_only: bool,
}

impl Syntax {
    /// `spelt` in lower case, or nothing if its mixture of cases makes it the user's word.
    pub fn own_word(self, spelt: &str) -> String {
        if self.any_case || is_one_case(spelt.as_bytes()) { spelt.to_ascii_lowercase() } else { String::new() }
    }

    fn switch_on(&mut self, letter: u8) -> Parsed<()> {
        match letter {
            b'a' => self.double_comma = true,
            b'b' => self.strict_parentheses = true,
            b'F' => self.no_fakes = true,
            b'i' => self.any_case = true,
            b's' => self.whole_words_only = true,
            // These choose warnings, and change no byte.
            b'f' | b'w' => {}
            _ => return Err(Fault::unsupported(format!("`--syntax={}`", char::from(letter)))),
        }
        Ok(())
    }
}

impl Assembler<'_> {
    pub(super) fn set_options(&mut self, text: &mut Cursor) -> Parsed<()> {
        while !text.is_done() {
            let word = text.take_while(|byte| !is_blank(byte));
            if let Some(letters) = word.strip_prefix(b"--syntax=") {
                letters.iter().try_for_each(|&letter| self.syntax.switch_on(letter))?;
                continue;
            }
            match word.to_ascii_lowercase().as_slice() {
                b"push" => self.saved_syntaxes.push(self.syntax),
                b"pop" => self.syntax = self.saved_syntaxes.pop().unwrap_or(self.syntax),
                b"reset" => self.syntax = Syntax::default(),
                b"--nofakes" => self.syntax.no_fakes = true,
                b"liston" | b"listoff" | b"listall" | b"listact" | b"listmc" | [b'-', b'w', ..] => {}
                _ => return Err(Fault::unsupported(format!("`OPT {}`", Cursor::new(word)))),
            }
        }
        Ok(())
    }
}
