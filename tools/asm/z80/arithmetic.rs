//! Instructions that compute: arithmetic, logic, shifts and single bits.

use super::Encoded;
use super::operand::{A, BC, Byte, DE, HL, Operand, Pair, SP};
use crate::asm::assembler::Assembler;
use crate::asm::cursor::Cursor;

pub const ADD: u8 = 0x80;
pub const ADC: u8 = 0x88;
pub const SUB: u8 = 0x90;
pub const SBC: u8 = 0x98;

pub const RL: u8 = 0x10;
pub const RR: u8 = 0x18;
pub const SLA: u8 = 0x20;
pub const SRA: u8 = 0x28;
pub const SLL: u8 = 0x30;
pub const SRL: u8 = 0x38;
pub const BIT: u8 = 0x40;

const EX_DE_HL: u8 = 0xEB;
const OR_A: u8 = 0xB7;

impl Assembler<'_> {
    pub(super) fn arithmetic(&mut self, text: &mut Cursor, base: u8) -> Encoded {
        let mut operand = self.operand(text)?;
        if let Operand::Pair(to) = operand {
            let Operand::Pair(from) = self.second_operand(text)? else { return Ok(None) };
            return Ok(self.wide_arithmetic(base, to, from));
        }
        // For the others sjasmplus reads `sub a,b` as `sub a` and `sub b`.
        let names_accumulator = matches!(base, ADD | ADC | SBC) || self.syntax.double_comma;
        if operand == Operand::Byte(A) && names_accumulator && text.eat_comma() {
            operand = self.operand(text)?;
        }
        Ok(match operand {
            Operand::Byte(byte) => Some(byte.around(base | byte.code)),
            value => self.immediate(value).map(|value| vec![base | 0x46, value]),
        })
    }

    fn wide_arithmetic(&self, base: u8, to: Pair, from: Pair) -> Option<Vec<u8>> {
        match (base, to) {
            (ADD, _) if to.is_like_hl() && (from == to || !from.is_like_hl()) => {
                Some(to.prefixed(0x09 | from.code << 4))
            }
            _ if from.prefix.is_some() => None,
            (ADC, HL) => Some(vec![0xED, 0x4A | from.code << 4]),
            (SBC, HL) => Some(vec![0xED, 0x42 | from.code << 4]),
            (SUB, _) => self.fake(&[vec![OR_A], self.wide_arithmetic(SBC, to, from)?]),
            (_, DE) => {
                let swapped = match from {
                    DE => HL,
                    HL => DE,
                    other => other,
                };
                self.fake(&[vec![EX_DE_HL], self.wide_arithmetic(base, HL, swapped)?, vec![EX_DE_HL]])
            }
            _ => None,
        }
    }

    /// INC and DEC.
    pub(super) fn count(&mut self, text: &mut Cursor, byte_base: u8, pair_base: u8) -> Encoded {
        Ok(match self.operand(text)? {
            Operand::Byte(byte) => Some(byte.around(byte_base | byte.code << 3)),
            Operand::Pair(pair) => Some(pair.opcode(pair_base)),
            _ => None,
        })
    }

    pub(super) fn shift(&mut self, text: &mut Cursor, base: u8) -> Encoded {
        let on = |base: u8, half: Byte| vec![0xCB, base | half.code];
        Ok(match (self.operand(text)?, base) {
            (Operand::Byte(byte), _) => self.bit_operation(text, base, byte),
            (Operand::Pair(HL), SLA) => self.fake(&[HL.opcode(0x09)]),
            (Operand::Pair(pair), RL | SLA | SLL) if pair.is_general() => {
                self.fake(&[on(base, pair.low()), on(RL, pair.high())])
            }
            (Operand::Pair(pair), RR | SRA | SRL) if pair.is_general() => {
                self.fake(&[on(base, pair.high()), on(RR, pair.low())])
            }
            _ => None,
        })
    }

    pub(super) fn single_bit(&mut self, text: &mut Cursor, base: u8) -> Encoded {
        let bit = self.value(text)?;
        Ok(match (self.immediate(bit), self.second_operand(text)?) {
            (Some(bit @ 0..=7), Operand::Byte(byte)) => self.bit_operation(text, base | bit << 3, byte),
            _ => None,
        })
    }

    /// A CB instruction. On `(ix+d)`, those that change the byte can also copy it to a register.
    fn bit_operation(&self, text: &mut Cursor, opcode: u8, byte: Byte) -> Option<Vec<u8>> {
        if byte.displacement.is_none() {
            return byte.prefix.is_none().then(|| vec![0xCB, opcode | byte.code]);
        }
        let mut code = byte.code;
        if opcode & 0xC0 != BIT && text.eat_comma() {
            code = match self.register(text)? {
                Operand::Byte(copy) if copy.is_plain_register() => copy.code,
                _ => return None,
            };
        }
        Some([byte.around(0xCB), vec![opcode | code]].concat())
    }

    /// The R800's MULUB.
    pub(super) fn multiply_bytes(&mut self, text: &mut Cursor) -> Encoded {
        Ok(match self.factor(text, Operand::Byte(A)) {
            Some(Operand::Byte(by)) if by.code < HL.high().code => Some(vec![0xED, 0xC1 | by.code << 3]),
            _ => None,
        })
    }

    /// The R800's MULUW.
    pub(super) fn multiply_words(&mut self, text: &mut Cursor) -> Encoded {
        Ok(match self.factor(text, Operand::Pair(HL)) {
            Some(Operand::Pair(by @ (BC | SP))) => Some(vec![0xED, 0xC3 | by.code << 4]),
            _ => None,
        })
    }

    fn factor(&self, text: &mut Cursor, implied: Operand) -> Option<Operand> {
        let first = self.register(text)?;
        if first == implied && text.eat_comma() { self.register(text) } else { Some(first) }
    }
}
