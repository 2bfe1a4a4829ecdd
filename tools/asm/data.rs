//! The directives that emit data: DB, DW, DS, ALIGN and their relatives.

use super::assembler::Assembler;
use super::cursor::{Cursor, is_blank};
use super::fault::{Fault, Parsed};
use super::literal::is_quote;
use super::output::LARGEST_OUTPUT;

/// sjasmplus's limit.
const MOST_VALUES: usize = 128;

/// How a list of bytes shows where it ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Plain,
    /// DZ: a zero follows.
    Zero,
    /// DC: each string's last character has bit 7 set.
    HighBit,
    /// DP: the length comes first.
    Length,
}

fn check_count(count: usize) -> Parsed<()> {
    if count > MOST_VALUES {
        return Err(Fault::new(format!("{count} values are too many for one statement, which holds {MOST_VALUES}"))
            .help("split it"));
    }
    Ok(())
}

/// Takes the quotes off the argument of DG or DH. Without quotes it runs to `stop` or the end.
fn unquoted(text: &mut Cursor, stop: u8) -> Parsed<Vec<u8>> {
    let quote = text.peek();
    let inner = if is_quote(quote) {
        text.take(1);
        let inner = text.take_while(|byte| byte != quote);
        text.take(1).first().ok_or_else(|| Fault::new("this string has no closing quote"))?;
        inner
    } else {
        text.take_while(|byte| byte != stop)
    };
    Ok(inner.iter().copied().filter(|&byte| !is_blank(byte)).collect())
}

impl Assembler<'_> {
    pub(super) fn byte(&mut self, text: &mut Cursor) -> Parsed<u8> {
        let value = self.expression(text)?;
        Ok(self.check_width(value, 1) as u8)
    }

    /// DB and its relatives, which add `offset` to every byte.
    pub(super) fn bytes(&mut self, text: &mut Cursor, offset: u8, ending: Ending) -> Parsed<()> {
        if ending == Ending::Length {
            // It is emitted first, so that `$` in the list comes after it.
            let length = self.byte_list(&mut { *text }, offset, ending)?.len();
            self.emit(&[length as u8]);
        }
        let mut bytes = self.byte_list(text, offset, ending)?;
        if bytes.is_empty() {
            return Err(Fault::new("this statement has no bytes"));
        }
        bytes.extend((ending == Ending::Zero).then_some(0));
        self.emit(&bytes);
        Ok(())
    }

    /// ABYTE, whose first value is added to the rest.
    pub(super) fn offset_bytes(&mut self, text: &mut Cursor, ending: Ending) -> Parsed<()> {
        let offset = self.byte(text)?;
        self.bytes(text, offset, ending)
    }

    fn byte_list(&mut self, text: &mut Cursor, offset: u8, ending: Ending) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let mut after = *text;
            let string = if is_quote(text.peek()) { Some(self.string(&mut after, offset)?) } else { None };
            // One character may be the start of an expression, as in 'A'|128.
            match string.filter(|string| string.bytes.len() != 1 || matches!(after.peek(), 0 | b',')) {
                Some(mut string) => {
                    let is_marked = ending == Ending::HighBit && (string.double_quoted || string.bytes.len() > 1);
                    if let Some(last) = string.bytes.last_mut().filter(|_| is_marked) {
                        *last |= 0x80;
                    }
                    bytes.extend(string.bytes);
                    *text = after;
                }
                None => bytes.push(self.byte(text)?.wrapping_add(offset)),
            }
            if !text.eat_comma() {
                return check_count(bytes.len()).map(|()| bytes);
            }
        }
    }

    /// DW, D24 and DD.
    pub(super) fn numbers(&mut self, text: &mut Cursor, width: usize) -> Parsed<()> {
        let mut bytes = Vec::new();
        while bytes.is_empty() || text.eat_comma() {
            let value = self.expression(text)?;
            bytes.extend_from_slice(&self.check_width(value, width).to_le_bytes()[..width]);
        }
        self.emit(&bytes);
        check_count(bytes.len() / width)
    }

    /// DG: `.`, `-` and `_` are zeros, anything else is a one.
    pub(super) fn bitmap(&mut self, text: &mut Cursor) -> Parsed<()> {
        let dots = unquoted(text, 0)?;
        if dots.is_empty() || dots.len() % 8 != 0 {
            return Err(Fault::new(format!("DG needs eight characters a byte, and has {}", dots.len())));
        }
        if dots.contains(&b'0') {
            self.warn(Fault::new("in DG, `0` is a set bit").help("write clear bits as `.`, `-` or `_`"));
        }
        let byte = |dots: &[u8]| dots.iter().fold(0, |bits, dot| bits << 1 | u8::from(!b".-_".contains(dot)));
        self.emit(&dots.chunks(8).map(byte).collect::<Vec<u8>>());
        check_count(dots.len() / 8)
    }

    /// DH: pairs of hexadecimal digits.
    pub(super) fn hexadecimal(&mut self, text: &mut Cursor) -> Parsed<()> {
        let mut bytes = Vec::new();
        loop {
            for pair in unquoted(text, b',')?.chunks(2) {
                let digit = |index: usize| char::from(*pair.get(index)?).to_digit(16);
                let byte = digit(0).zip(digit(1)).map(|(high, low)| (high << 4 | low) as u8);
                bytes.push(byte.ok_or_else(|| Fault::expected("two hexadecimal digits", Cursor::new(pair)))?);
            }
            if !text.eat_comma() {
                break;
            }
        }
        if bytes.is_empty() {
            return Err(Fault::expected("two hexadecimal digits", *text));
        }
        self.emit(&bytes);
        check_count(bytes.len())
    }

    /// DS: the last of the given bytes fills the rest.
    pub(super) fn space(&mut self, text: &mut Cursor) -> Parsed<()> {
        let length = self.expression(text)?;
        let mut bytes = if text.eat_comma() { self.byte_list(text, 0, Ending::Plain)? } else { Vec::new() };
        let Ok(length) = usize::try_from(length) else {
            self.warn(
                Fault::new(format!("a block of {length} bytes moves the address backwards"))
                    .help("the code before it has probably outgrown its room"),
            );
            self.output.step_back(length);
            return Ok(());
        };
        if length > LARGEST_OUTPUT {
            return Err(Fault::unsupported(format!("a block of {length} bytes")));
        }
        if bytes.len() > length.max(1) {
            self.warn(Fault::new(format!("only {length} of these {} bytes fit in the block", bytes.len())));
        }
        bytes.resize(length, bytes.last().copied().unwrap_or(0));
        self.emit(&bytes);
        Ok(())
    }

    pub(super) fn align(&mut self, text: &mut Cursor) -> Parsed<()> {
        let (gap, fill) = self.alignment(text, self.output.address())?;
        self.emit(&vec![fill; gap as usize]);
        Ok(())
    }

    /// Reads ALIGN's arguments, and gives the distance from `address` to the boundary with the byte to fill it.
    pub(super) fn alignment(&mut self, text: &mut Cursor, address: i32) -> Parsed<(i32, u8)> {
        let boundary = if text.is_done() { 4 } else { self.expression(text)? };
        if !u16::try_from(boundary).is_ok_and(u16::is_power_of_two) {
            return Err(Fault::new(format!("cannot align to {boundary}")).help("use a power of two, up to 32768"));
        }
        let fill = if text.eat_comma() { self.expression(text)? } else { 0 };
        let fill =
            u8::try_from(fill).map_err(|_| Fault::new(format!("cannot fill with {fill}, which is not 0 to 255")))?;
        Ok((address.wrapping_neg() & (boundary - 1), fill))
    }
}
