//! Numbers and strings as they are spelt in the source.

use super::cursor::Cursor;
use super::fault::{Fault, Parsed};

/// Reads a number whose first character is a digit, `$`, `#` or `%`.
pub fn number(text: &mut Cursor) -> Parsed<i32> {
    let mut length = 1;
    while text.at(length).is_ascii_alphanumeric()
        || (matches!(text.at(length), b'\'' | b'_') && text.at(length + 1).is_ascii_alphanumeric())
    {
        length += 1;
    }
    let spelt = text.take(length);
    let lower = spelt.to_ascii_lowercase();
    let (digits, radix) = match lower.as_slice() {
        [b'$' | b'#', digits @ ..] | [b'0', b'x', digits @ ..] => (digits, 16),
        [b'0', b'q', digits @ ..] => (digits, 8),
        [b'%', digits @ ..] => (digits, 2),
        [digits @ .., b'h'] => (digits, 16),
        [b'0', b'b', digits @ ..] | [digits @ .., b'b'] => (digits, 2),
        [digits @ .., b'q' | b'o'] => (digits, 8),
        [digits @ .., b'd'] | digits => (digits, 10),
    };
    if text.at(0) == b'.' && text.at(1).is_ascii_alphanumeric() {
        return Err(Fault::unsupported("numbers with a decimal point"));
    }
    let is_well_grouped = [digits.first(), digits.last()].iter().all(|end| end.is_some_and(u8::is_ascii_alphanumeric));
    let digits: String = digits.iter().map(|&byte| char::from(byte)).filter(char::is_ascii_alphanumeric).collect();
    match u32::from_str_radix(&digits, radix) {
        Ok(value) if is_well_grouped => Ok(value as i32),
        _ => Err(Fault::new(format!("`{}` is not a 32-bit number in base {radix}", Cursor::new(spelt)))),
    }
}

/// A string literal, or several joined with `..`.
pub struct Text {
    pub bytes: Vec<u8>,
    /// Whether the last part stood in double quotes.
    pub double_quoted: bool,
    /// Whether it has a backslash that escapes nothing, and so stands for itself.
    pub stray_backslash: bool,
}

pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

/// Reads a string, adding `offset` to each character as ABYTE does.
pub fn string(text: &mut Cursor, offset: u8) -> Parsed<Text> {
    let mut result = Text { bytes: Vec::new(), double_quoted: false, stray_backslash: false };
    loop {
        let quote = text.peek();
        if !is_quote(quote) {
            return Err(Fault::expected("a string", *text));
        }
        text.take(1);
        result.double_quoted = quote == b'"';
        let start = result.bytes.len();
        while let Some(byte) = character(text, quote, &mut result.stray_backslash)? {
            result.bytes.push(byte.wrapping_add(offset));
        }
        if text.eat_here("Z") {
            result.bytes.push(0);
        } else if text.eat_here("C") {
            *result.bytes[start..]
                .last_mut()
                .ok_or_else(|| Fault::new("an empty string has no last character for `C` to mark"))? |= 0x80;
        }
        if !text.eat("..") {
            return Ok(result);
        }
    }
}

/// The next character of a string, or `None` after its closing quote.
fn character(text: &mut Cursor, quote: u8, stray_backslash: &mut bool) -> Parsed<Option<u8>> {
    Ok(match (quote, text.take(1)) {
        (_, []) => return Err(Fault::new("this string has no closing quote")),
        (b'\'', b"'") => text.eat_here("'").then_some(b'\''),
        (b'"', b"\"") => None,
        (b'"', b"\\") => {
            let meaning = escape(text.at(0));
            *stray_backslash |= meaning.is_none();
            text.take(usize::from(meaning.is_some()));
            meaning.or(Some(b'\\'))
        }
        (_, byte) => Some(byte[0]),
    })
}

fn escape(letter: u8) -> Option<u8> {
    Some(match letter.to_ascii_lowercase() {
        b'\\' | b'\'' | b'"' | b'?' => letter,
        b'0' => 0,
        b'a' => 7,
        b'b' => 8,
        b't' => 9,
        b'n' => 10,
        b'v' => 11,
        b'f' => 12,
        b'r' => 13,
        b'e' => 27,
        b'd' => 127,
        _ => return None,
    })
}
