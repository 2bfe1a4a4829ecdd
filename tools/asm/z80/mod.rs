//! The Z80's instructions, with the undocumented ones and sjasmplus's "fake" shorthands.

mod arithmetic;
mod flow;
mod load;
mod operand;

use super::LineKind;
use super::assembler::Assembler;
use super::cursor::Cursor;
use super::fault::{Fault, Parsed};

/// An instruction's bytes, or `None` if it has no form with the operands that were read.
type Encoded = Parsed<Option<Vec<u8>>>;
type Encoder = fn(&mut Assembler, &mut Cursor) -> Encoded;

#[derive(Clone, Copy)]
pub enum Instruction {
    Fixed(&'static [u8]),
    Single(Encoder),
    /// Further sets of operands repeat it: `ld a,b, c,d`.
    Repeatable(Encoder),
    /// As `Repeatable`, and a single comma will do whatever OPT says: `push af,bc`.
    List(Encoder),
}

/// Looks up a lower-case mnemonic.
pub fn find(word: &str) -> Option<Instruction> {
    use Instruction::{Fixed, List, Repeatable, Single};
    Some(match word {
        "ld" => Repeatable(|asm, text| asm.load(text)),
        "ldi" => Repeatable(|asm, text| asm.load_and_step(text, load::Step::Up)),
        "ldd" => Repeatable(|asm, text| asm.load_and_step(text, load::Step::Down)),
        "push" => List(|asm, text| asm.stack(text, 0xC5)),
        "pop" => List(|asm, text| asm.stack(text, 0xC1)),
        "ex" => Single(|asm, text| asm.exchange(text)),
        "in" => Repeatable(|asm, text| asm.port_in(text)),
        "out" => Repeatable(|asm, text| asm.port_out(text)),

        "add" => Repeatable(|asm, text| asm.arithmetic(text, arithmetic::ADD)),
        "adc" => Repeatable(|asm, text| asm.arithmetic(text, arithmetic::ADC)),
        "sub" => Repeatable(|asm, text| asm.arithmetic(text, arithmetic::SUB)),
        "sbc" => Repeatable(|asm, text| asm.arithmetic(text, arithmetic::SBC)),
        "and" => Repeatable(|asm, text| asm.arithmetic(text, 0xA0)),
        "xor" => Repeatable(|asm, text| asm.arithmetic(text, 0xA8)),
        "or" => Repeatable(|asm, text| asm.arithmetic(text, 0xB0)),
        "cp" => Repeatable(|asm, text| asm.arithmetic(text, 0xB8)),
        "inc" => List(|asm, text| asm.count(text, 0x04, 0x03)),
        "dec" => List(|asm, text| asm.count(text, 0x05, 0x0B)),
        "rlc" => Repeatable(|asm, text| asm.shift(text, 0x00)),
        "rrc" => Repeatable(|asm, text| asm.shift(text, 0x08)),
        "rl" => Repeatable(|asm, text| asm.shift(text, arithmetic::RL)),
        "rr" => Repeatable(|asm, text| asm.shift(text, arithmetic::RR)),
        "sla" => Repeatable(|asm, text| asm.shift(text, arithmetic::SLA)),
        "sra" => Repeatable(|asm, text| asm.shift(text, arithmetic::SRA)),
        "sll" | "sli" => Repeatable(|asm, text| asm.shift(text, arithmetic::SLL)),
        "srl" => Repeatable(|asm, text| asm.shift(text, arithmetic::SRL)),
        "bit" => Repeatable(|asm, text| asm.single_bit(text, arithmetic::BIT)),
        "res" => Repeatable(|asm, text| asm.single_bit(text, 0x80)),
        "set" => Repeatable(|asm, text| asm.single_bit(text, 0xC0)),
        "mulub" => Single(|asm, text| asm.multiply_bytes(text)),
        "muluw" => Single(|asm, text| asm.multiply_words(text)),

        "jp" => Repeatable(|asm, text| asm.jump(text)),
        "call" => Repeatable(|asm, text| asm.call(text)),
        "jr" => Repeatable(|asm, text| asm.jump_relative(text)),
        "djnz" => Repeatable(|asm, text| asm.relative(text, 0x10)),
        "ret" => Single(|_, text| Ok(Some(vec![operand::condition(text).map_or(0xC9, |code| 0xC0 | code << 3)]))),
        "rst" => Repeatable(|asm, text| asm.restart(text)),
        "im" => Single(|asm, text| asm.interrupt_mode(text)),
        _ => Fixed(without_operands(word)?),
    })
}

fn without_operands(word: &str) -> Option<&'static [u8]> {
    Some(match word {
        "nop" => &[0x00],
        "rlca" => &[0x07],
        "exa" => &[0x08],
        "rrca" => &[0x0F],
        "rla" => &[0x17],
        "rra" => &[0x1F],
        "daa" => &[0x27],
        "cpl" => &[0x2F],
        "scf" => &[0x37],
        "ccf" => &[0x3F],
        "halt" => &[0x76],
        "exx" => &[0xD9],
        "exd" => &[0xEB],
        "di" => &[0xF3],
        "ei" => &[0xFB],
        "neg" => &[0xED, 0x44],
        "retn" => &[0xED, 0x45],
        "reti" => &[0xED, 0x4D],
        "rrd" => &[0xED, 0x67],
        "rld" => &[0xED, 0x6F],
        "inf" => &[0xED, 0x70],
        "cpi" => &[0xED, 0xA1],
        "ini" => &[0xED, 0xA2],
        "outi" => &[0xED, 0xA3],
        "cpd" => &[0xED, 0xA9],
        "ind" => &[0xED, 0xAA],
        "outd" => &[0xED, 0xAB],
        "ldir" => &[0xED, 0xB0],
        "cpir" => &[0xED, 0xB1],
        "inir" => &[0xED, 0xB2],
        "otir" => &[0xED, 0xB3],
        "lddr" => &[0xED, 0xB8],
        "cpdr" => &[0xED, 0xB9],
        "indr" => &[0xED, 0xBA],
        "otdr" => &[0xED, 0xBB],
        _ => return None,
    })
}

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, word: &str, instruction: Instruction, text: &mut Cursor) -> Parsed<()> {
        let encode = match instruction {
            Instruction::Fixed(bytes) => {
                self.emit_as(LineKind::Instruction, bytes);
                return Ok(());
            }
            Instruction::Single(encode) | Instruction::Repeatable(encode) | Instruction::List(encode) => encode,
        };
        loop {
            let operands = *text;
            let bytes = encode(self, text)?;
            self.emit_as(
                LineKind::Instruction,
                &bytes.ok_or_else(|| Fault::new(format!("the Z80 has no `{word} {operands}`")))?,
            );
            let double = self.syntax.double_comma;
            let has_more = match instruction {
                Instruction::Repeatable(_) if double => text.eat(",,"),
                Instruction::Repeatable(_) => text.eat_comma(),
                Instruction::List(_) => text.eat_comma() || (double && text.eat(",,")),
                _ => false,
            };
            if !has_more {
                return Ok(());
            }
        }
    }

    /// The real instructions behind a shorthand, unless OPT forbids shorthands.
    fn fake(&self, parts: &[Vec<u8>]) -> Option<Vec<u8>> {
        (!self.syntax.no_fakes).then(|| parts.concat())
    }
}
