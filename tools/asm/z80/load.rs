//! Instructions that move data: loads, the stack, exchanges and ports.

use super::Encoded;
use super::operand::{A, AT_HL, BC, Brackets, Byte, DE, HL, Operand, Pair, SP, eat_port_c};
use crate::asm::assembler::Assembler;
use crate::asm::cursor::Cursor;

const INC: u8 = 0x03;
const DEC: u8 = 0x0B;
const PUSH: u8 = 0xC5;
const POP: u8 = 0xC1;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Up,
    Down,
}

/// `ld` between two 8-bit operands. One prefix covers the whole instruction, which rules out some pairs.
fn copy(to: Byte, from: Byte) -> Option<Vec<u8>> {
    let is_half = |byte: Byte| matches!(byte.code, 4 | 5);
    let carrier = match (to.is_memory(), from.is_memory()) {
        (true, _) if from.is_plain_register() => to,
        (_, true) if to.is_plain_register() => from,
        (false, false) if !(is_half(to) && is_half(from)) || to.prefix == from.prefix => {
            Byte { prefix: to.prefix.or(from.prefix), ..to }
        }
        _ => return None,
    };
    Some(carrier.around(0x40 | to.code << 3 | from.code))
}

/// A pair and the memory operand that it is loaded from or stored to, and whether it is stored.
fn pair_and_memory(to: Operand, from: Operand) -> Option<(Pair, Byte, bool)> {
    let (pair, memory, stores) = match (to, from) {
        (Operand::Pair(pair), Operand::Byte(memory)) => (pair, memory, false),
        (Operand::Byte(memory), Operand::Pair(pair)) => (pair, memory, true),
        _ => return None,
    };
    (memory.is_memory() && pair.is_general() && (pair, memory) != (HL, AT_HL)).then_some((pair, memory, stores))
}

fn transfer(register: Byte, memory: Byte, stores: bool) -> Option<Vec<u8>> {
    if stores { copy(memory, register) } else { copy(register, memory) }
}

impl Assembler<'_> {
    pub(super) fn load(&mut self, text: &mut Cursor) -> Encoded {
        let (to, from) = (self.operand(text)?, self.second_operand(text)?);
        Ok(self.real_load(to, from).or_else(|| self.fake_load(to, from)))
    }

    fn real_load(&mut self, to: Operand, from: Operand) -> Option<Vec<u8>> {
        use Brackets::{Round, Square};
        let (opcode, address) = match (to, from) {
            (Operand::Byte(to), Operand::Byte(from)) => return copy(to, from),
            (Operand::Byte(A), Operand::At(pair @ (BC | DE))) => return Some(pair.opcode(0x0A)),
            (Operand::At(pair @ (BC | DE)), Operand::Byte(A)) => return Some(pair.opcode(0x02)),
            (Operand::Byte(A), Operand::I) => return Some(vec![0xED, 0x57]),
            (Operand::Byte(A), Operand::R) => return Some(vec![0xED, 0x5F]),
            (Operand::I, Operand::Byte(A)) => return Some(vec![0xED, 0x47]),
            (Operand::R, Operand::Byte(A)) => return Some(vec![0xED, 0x4F]),
            (Operand::Pair(SP), Operand::Pair(pair)) if pair.is_like_hl() => return Some(pair.prefixed(0xF9)),

            (Operand::Byte(A), Operand::Value(address, Round | Square)) => (vec![0x3A], address),
            (Operand::Value(address, Round | Square), Operand::Byte(A)) => (vec![0x32], address),
            (Operand::Byte(to), value) => {
                return Some([to.around(0x06 | to.code << 3), vec![self.immediate(value)?]].concat());
            }
            (Operand::Pair(pair), Operand::Value(value, Brackets::None)) => (pair.opcode(0x01), value),
            (Operand::Pair(pair), Operand::Value(address, _)) if pair.is_like_hl() => (pair.prefixed(0x2A), address),
            (Operand::Pair(pair), Operand::Value(address, _)) => (vec![0xED, 0x4B | pair.code << 4], address),
            (Operand::Value(address, Round | Square), Operand::Pair(pair)) if pair.is_like_hl() => {
                (pair.prefixed(0x22), address)
            }
            (Operand::Value(address, Round | Square), Operand::Pair(pair)) => {
                (vec![0xED, 0x43 | pair.code << 4], address)
            }
            _ => return None,
        };
        Some([opcode, self.word(address)].concat())
    }

    fn fake_load(&self, to: Operand, from: Operand) -> Option<Vec<u8>> {
        if let (Operand::Pair(to), Operand::Pair(from)) = (to, from) {
            return if to == SP || from == SP {
                None
            } else if to.code == from.code && to.prefix != from.prefix {
                self.fake(&[from.opcode(PUSH), to.opcode(POP)])
            } else {
                self.fake(&[copy(to.high(), from.high())?, copy(to.low(), from.low())?])
            };
        }
        let (pair, memory, stores) = pair_and_memory(to, from)?;
        let low = transfer(pair.low(), memory, stores)?;
        match memory.displacement {
            None => self.fake(&[low, HL.opcode(INC), transfer(pair.high(), memory, stores)?, HL.opcode(DEC)]),
            Some(offset) => {
                let next = Byte { displacement: Some(offset.checked_add(1)?), ..memory };
                self.fake(&[low, transfer(pair.high(), next, stores)?])
            }
        }
    }

    /// LDI and LDD: alone the block instructions, with operands a load that moves its pointer on.
    pub(super) fn load_and_step(&mut self, text: &mut Cursor, step: Step) -> Encoded {
        if text.is_done() {
            return Ok(Some(vec![0xED, if step == Step::Up { 0xA0 } else { 0xA8 }]));
        }
        let (to, from) = (self.operand(text)?, self.second_operand(text)?);
        Ok(self.stepping_load(to, from, step))
    }

    fn stepping_load(&mut self, to: Operand, from: Operand, step: Step) -> Option<Vec<u8>> {
        let pointer = [to, from].into_iter().find_map(|operand| match operand {
            Operand::Byte(memory) if memory.is_memory() => Some(memory.pointer()),
            Operand::At(pair) => Some(pair),
            _ => None,
        })?;
        let advance = pointer.opcode(if step == Step::Up { INC } else { DEC });
        if let Some(load) = self.real_load(to, from) {
            return self.fake(&[load, advance]);
        }
        let (pair, memory, stores) = pair_and_memory(to, from).filter(|_| step == Step::Up)?;
        self.fake(&[
            transfer(pair.low(), memory, stores)?,
            advance.clone(),
            transfer(pair.high(), memory, stores)?,
            advance,
        ])
    }

    pub(super) fn stack(&mut self, text: &mut Cursor, base: u8) -> Encoded {
        Ok(match self.operand(text)? {
            // AF has SP's code here.
            Operand::Af => Some(SP.opcode(base)),
            Operand::Pair(pair) if pair != SP => Some(pair.opcode(base)),
            _ => None,
        })
    }

    pub(super) fn exchange(&mut self, text: &mut Cursor) -> Encoded {
        let first = self.operand(text)?;
        let second = if first == Operand::Af && text.is_done() { first } else { self.second_operand(text)? };
        Ok(match (first, second) {
            (Operand::Af, Operand::Af) => {
                text.eat_here("'");
                Some(vec![0x08])
            }
            (Operand::Pair(DE), Operand::Pair(HL)) | (Operand::Pair(HL), Operand::Pair(DE)) => Some(vec![0xEB]),
            (Operand::At(SP), Operand::Pair(pair)) | (Operand::Pair(pair), Operand::At(SP)) if pair.is_like_hl() => {
                Some(pair.prefixed(0xE3))
            }
            _ => None,
        })
    }

    pub(super) fn port_in(&mut self, text: &mut Cursor) -> Encoded {
        let to = self.register(text);
        if to.is_some() {
            text.expect(",")?;
        }
        Ok(match (to, eat_port_c(text)) {
            (None | Some(Operand::F), true) => Some(vec![0xED, 0x70]),
            (Some(Operand::Byte(to)), true) if to.is_plain_register() => Some(vec![0xED, 0x40 | to.code << 3]),
            (Some(Operand::Byte(A)), false) => Some(vec![0xDB, self.byte(text)?]),
            _ => None,
        })
    }

    pub(super) fn port_out(&mut self, text: &mut Cursor) -> Encoded {
        let port = if eat_port_c(text) { None } else { Some(self.byte(text)?) };
        Ok(match (port, self.second_operand(text)?) {
            (Some(port), Operand::Byte(A)) => Some(vec![0xD3, port]),
            (None, Operand::Byte(from)) if from.is_plain_register() => Some(vec![0xED, 0x41 | from.code << 3]),
            (None, value) if self.immediate(value) == Some(0) => Some(vec![0xED, 0x71]),
            _ => None,
        })
    }
}
