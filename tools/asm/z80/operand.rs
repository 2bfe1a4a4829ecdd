//! Reads an instruction's registers, conditions and values.

use crate::asm::assembler::Assembler;
use crate::asm::cursor::Cursor;
use crate::asm::fault::{Fault, Parsed};

/// The byte that turns HL into IX or IY in the instruction after it.
pub type Prefix = Option<u8>;
const IX: Prefix = Some(0xDD);
const IY: Prefix = Some(0xFD);

/// An 8-bit operand that opcodes name with three bits: a register, `(hl)` or `(ix+d)`.
#[derive(Clone, Copy, PartialEq)]
pub struct Byte {
    pub code: u8,
    pub prefix: Prefix,
    pub displacement: Option<i8>,
}

/// A register pair that opcodes name with two bits.
#[derive(Clone, Copy, PartialEq)]
pub struct Pair {
    pub code: u8,
    pub prefix: Prefix,
}

pub const A: Byte = Byte::plain(7);
pub const AT_HL: Byte = Byte::plain(6);
pub const BC: Pair = Pair { code: 0, prefix: None };
pub const DE: Pair = Pair { code: 1, prefix: None };
pub const HL: Pair = Pair { code: 2, prefix: None };
pub const SP: Pair = Pair { code: 3, prefix: None };

impl Byte {
    const fn plain(code: u8) -> Self {
        Self { code, prefix: None, displacement: None }
    }

    pub fn is_memory(self) -> bool {
        self.code == AT_HL.code
    }

    /// One of B, C, D, E, H, L and A.
    pub fn is_plain_register(self) -> bool {
        !self.is_memory() && self.prefix.is_none()
    }

    /// The pair that points at a memory operand.
    pub fn pointer(self) -> Pair {
        Pair { prefix: self.prefix, ..HL }
    }

    /// `opcode` with this operand's prefix before it and its displacement after it.
    pub fn around(self, opcode: u8) -> Vec<u8> {
        [self.prefix, Some(opcode), self.displacement.map(|offset| offset as u8)].into_iter().flatten().collect()
    }
}

impl Pair {
    pub fn high(self) -> Byte {
        Byte { code: self.code * 2, prefix: self.prefix, displacement: None }
    }

    pub fn low(self) -> Byte {
        Byte { code: self.code * 2 + 1, ..self.high() }
    }

    /// One of BC, DE and HL.
    pub fn is_general(self) -> bool {
        self != SP && self.prefix.is_none()
    }

    /// HL, IX or IY.
    pub fn is_like_hl(self) -> bool {
        self.code == HL.code
    }

    pub fn prefixed(self, opcode: u8) -> Vec<u8> {
        self.prefix.into_iter().chain([opcode]).collect()
    }

    /// The member of the opcode family `base` that works on this pair.
    pub fn opcode(self, base: u8) -> Vec<u8> {
        self.prefixed(base | self.code << 4)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brackets {
    None,
    /// Around the whole value. They mean an address only where the instruction has such a form.
    Round,
    Square,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    Byte(Byte),
    Pair(Pair),
    /// `(bc)`, `(de)` or `(sp)`.
    At(Pair),
    Af,
    F,
    I,
    R,
    Value(i32, Brackets),
}

fn named_register(name: &str) -> Option<Operand> {
    let index = |prefix: Prefix| Pair { prefix, ..HL };
    Some(match name {
        "b" => Operand::Byte(BC.high()),
        "c" => Operand::Byte(BC.low()),
        "d" => Operand::Byte(DE.high()),
        "e" => Operand::Byte(DE.low()),
        "h" => Operand::Byte(HL.high()),
        "l" => Operand::Byte(HL.low()),
        "a" => Operand::Byte(A),
        "ixh" | "xh" | "hx" => Operand::Byte(index(IX).high()),
        "ixl" | "xl" | "lx" => Operand::Byte(index(IX).low()),
        "iyh" | "yh" | "hy" => Operand::Byte(index(IY).high()),
        "iyl" | "yl" | "ly" => Operand::Byte(index(IY).low()),
        "bc" => Operand::Pair(BC),
        "de" => Operand::Pair(DE),
        "hl" => Operand::Pair(HL),
        "sp" => Operand::Pair(SP),
        "ix" => Operand::Pair(index(IX)),
        "iy" => Operand::Pair(index(IY)),
        "af" => Operand::Af,
        "f" => Operand::F,
        "i" => Operand::I,
        "r" => Operand::R,
        _ => return None,
    })
}

/// Takes a condition and gives its three bits. Mixed cases make a label, whatever OPT says.
pub fn condition(text: &mut Cursor) -> Option<u8> {
    text.peek();
    let mut after = *text;
    let code = match after.name_characters() {
        "nz" | "NZ" => 0,
        "z" | "Z" => 1,
        "nc" | "NC" => 2,
        "c" | "C" => 3,
        "po" | "PO" => 4,
        "pe" | "PE" => 5,
        "p" | "P" | "ns" | "NS" => 6,
        "m" | "M" | "s" | "S" => 7,
        _ => return None,
    };
    *text = after;
    Some(code)
}

/// Takes `(c)`, which has no other spelling.
pub fn eat_port_c(text: &mut Cursor) -> bool {
    text.eat("(c)") || text.eat("(C)")
}

/// Whether the parenthesis that opens `text` is closed by its last character.
fn is_enclosed(text: &[u8]) -> bool {
    let mut depth = 0;
    let closes_first = |&byte: &u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    text.starts_with(b"(") && text.iter().position(closes_first) == Some(text.trim_ascii_end().len() - 1)
}

impl Assembler<'_> {
    pub(super) fn operand(&mut self, text: &mut Cursor) -> Parsed<Operand> {
        if let Some(register) = self.register(text) {
            return Ok(register);
        }
        if let Some(memory) = self.through_register(text)? {
            return Ok(memory);
        }
        self.value(text)
    }

    /// Reads an expression, even one whose labels are spelt like registers.
    pub(super) fn value(&mut self, text: &mut Cursor) -> Parsed<Operand> {
        if text.eat("[") {
            let address = self.expression(text)?;
            text.expect("]")?;
            return Ok(Operand::Value(address, Brackets::Square));
        }
        let start = text.rest();
        let value = self.expression(text)?;
        let spelt = &start[..start.len() - text.rest().len()];
        Ok(Operand::Value(value, if is_enclosed(spelt) { Brackets::Round } else { Brackets::None }))
    }

    pub(super) fn register(&self, text: &mut Cursor) -> Option<Operand> {
        let mut after = *text;
        let half = ["high", "low"].into_iter().find(|word| after.eat_keyword(word));
        after.peek();
        let name = Some(after.name_characters()).filter(|name| name.len() <= 3)?;
        let register = match (half, named_register(&self.syntax.own_word(name))?) {
            (None, register) => register,
            (Some("high"), Operand::Af) => Operand::Byte(A),
            (Some("high"), Operand::Pair(pair)) if pair != SP => Operand::Byte(pair.high()),
            (Some(_), Operand::Pair(pair)) if pair != SP => Operand::Byte(pair.low()),
            _ => return None,
        };
        *text = after;
        Some(register)
    }

    fn through_register(&mut self, text: &mut Cursor) -> Parsed<Option<Operand>> {
        let mut after = *text;
        let closer = match after.peek() {
            b'(' => ")",
            b'[' => "]",
            _ => return Ok(None),
        };
        after.take(1);
        let Some(Operand::Pair(pair)) = self.register(&mut after) else { return Ok(None) };
        let operand = match pair.prefix {
            None if pair == HL => Operand::Byte(AT_HL),
            None => Operand::At(pair),
            prefix => {
                let offset = if matches!(after.peek(), b')' | b']') { 0 } else { self.expression(&mut after)? };
                if i8::try_from(offset).is_err() {
                    self.error(Fault::new(format!("the offset {offset} is outside -128 to 127")));
                }
                Operand::Byte(Byte { prefix, displacement: Some(offset as i8), ..AT_HL })
            }
        };
        after.expect(closer)?;
        *text = after;
        Ok(Some(operand))
    }

    /// The byte that an operand stands for where no address is possible.
    pub(super) fn immediate(&mut self, operand: Operand) -> Option<u8> {
        match operand {
            Operand::Value(_, Brackets::Round) if self.syntax.strict_parentheses => None,
            Operand::Value(value, Brackets::None | Brackets::Round) => Some(self.check_width(value, 1) as u8),
            _ => None,
        }
    }

    pub(super) fn word(&mut self, value: i32) -> Vec<u8> {
        (self.check_width(value, 2) as u16).to_le_bytes().to_vec()
    }

    pub(super) fn second_operand(&mut self, text: &mut Cursor) -> Parsed<Operand> {
        text.expect(",")?;
        self.operand(text)
    }
}
