//! Instructions that change where the Z80 runs: jumps, calls, restarts and the interrupt mode.

use super::Encoded;
use super::operand::{Operand, condition};
use crate::asm::assembler::Assembler;
use crate::asm::cursor::Cursor;
use crate::asm::fault::{Fault, Parsed};

/// The opcode `always`, or after a condition and its comma the member of the family `conditional`.
fn branch_opcode(text: &mut Cursor, always: u8, conditional: u8) -> Parsed<u8> {
    match condition(text) {
        Some(code) => text.expect(",").map(|()| conditional + (code << 3)),
        None => Ok(always),
    }
}

impl Assembler<'_> {
    pub(super) fn jump(&mut self, text: &mut Cursor) -> Encoded {
        const ALWAYS: u8 = 0xC3;
        let opcode = branch_opcode(text, ALWAYS, 0xC2)?;
        let mut after = *text;
        let closer = [("(", ")"), ("[", "]")].into_iter().find(|(opener, _)| after.eat(opener));
        match self.register(&mut after).filter(|_| opcode == ALWAYS) {
            Some(Operand::Pair(pair)) if pair.is_like_hl() && closer.is_none_or(|(_, closer)| after.eat(closer)) => {
                *text = after;
                Ok(Some(pair.prefixed(0xE9)))
            }
            Some(_) => Ok(None),
            None => self.absolute(text, opcode),
        }
    }

    pub(super) fn call(&mut self, text: &mut Cursor) -> Encoded {
        let opcode = branch_opcode(text, 0xCD, 0xC4)?;
        self.absolute(text, opcode)
    }

    pub(super) fn jump_relative(&mut self, text: &mut Cursor) -> Encoded {
        match branch_opcode(text, 0x18, 0x20)? {
            opcode @ ..=0x38 => self.relative(text, opcode),
            _ => Ok(None),
        }
    }

    fn target(&mut self, text: &mut Cursor) -> Parsed<i32> {
        self.numbered_label(text, false).map_or_else(|| self.expression(text), Ok)
    }

    fn absolute(&mut self, text: &mut Cursor, opcode: u8) -> Encoded {
        let target = self.target(text)?;
        Ok(Some([vec![opcode], self.word(target)].concat()))
    }

    pub(super) fn relative(&mut self, text: &mut Cursor, opcode: u8) -> Encoded {
        self.met_unknown_label = false;
        let distance = self.target(text)?.wrapping_sub(self.output.address() + 2);
        if i8::try_from(distance).is_err() && !self.met_unknown_label {
            let fault = Fault::new(format!("the target is {distance} bytes away; a relative jump reaches -128 to 127"));
            self.error(fault.help("use `jp`"));
        }
        Ok(Some(vec![opcode, distance as u8]))
    }

    pub(super) fn restart(&mut self, text: &mut Cursor) -> Encoded {
        let address = self.value(text)?;
        Ok(self.immediate(address).filter(|address| address & !0x38 == 0).map(|address| vec![0xC7 | address]))
    }

    pub(super) fn interrupt_mode(&mut self, text: &mut Cursor) -> Encoded {
        let mode = self.value(text)?;
        let opcode = self.immediate(mode).and_then(|mode| [0x46, 0x56, 0x5E].get(usize::from(mode)));
        Ok(opcode.map(|&opcode| vec![0xED, opcode]))
    }
}
