//! Evaluates expressions as they are read, in 32 bits. True is -1.

use super::assembler::Assembler;
use super::cursor::{Cursor, starts_name};
use super::fault::{Fault, Parsed};
use super::literal;

const DEEPEST_NESTING: usize = 100;

#[derive(Clone, Copy)]
enum Binary {
    LogicalOr,
    LogicalAnd,
    Or,
    Xor,
    And,
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Minimum,
    Maximum,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Spelling, meaning and binding strength. A spelling stands before any other that starts it.
const OPERATORS: [(&str, Binary, u8); 28] = [
    ("+", Binary::Add, 10),
    ("-", Binary::Subtract, 10),
    ("*", Binary::Multiply, 11),
    ("/", Binary::Divide, 11),
    ("%", Binary::Remainder, 11),
    ("mod", Binary::Remainder, 11),
    ("<<", Binary::ShiftLeft, 9),
    ("shl", Binary::ShiftLeft, 9),
    (">>>", Binary::ShiftRightUnsigned, 9),
    (">>", Binary::ShiftRight, 9),
    ("shr", Binary::ShiftRight, 9),
    ("<?", Binary::Minimum, 8),
    (">?", Binary::Maximum, 8),
    ("<=", Binary::AtMost, 7),
    (">=", Binary::AtLeast, 7),
    ("<", Binary::Less, 7),
    (">", Binary::Greater, 7),
    ("==", Binary::Equal, 6),
    ("=", Binary::Equal, 6),
    ("!=", Binary::NotEqual, 6),
    ("&&", Binary::LogicalAnd, 2),
    ("&", Binary::And, 5),
    ("and", Binary::And, 5),
    ("^", Binary::Xor, 4),
    ("xor", Binary::Xor, 4),
    ("||", Binary::LogicalOr, 1),
    ("|", Binary::Or, 3),
    ("or", Binary::Or, 3),
];

type Unary = fn(i32) -> i32;

const PREFIXES: [(&str, Unary); 8] = [
    ("-", i32::wrapping_neg),
    ("+", |value| value),
    ("~", |value| !value),
    ("!", |value| truth(value == 0)),
    ("not", |value| truth(value == 0)),
    ("low", |value| value & 0xFF),
    ("high", |value| (value >> 8) & 0xFF),
    ("abs", i32::wrapping_abs),
];

fn truth(holds: bool) -> i32 {
    -i32::from(holds)
}

impl Binary {
    /// `None` is a division by zero.
    fn apply(self, left: i32, right: i32) -> Option<i32> {
        Some(match self {
            Self::LogicalOr => truth(left != 0 || right != 0),
            Self::LogicalAnd => truth(left != 0 && right != 0),
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::And => left & right,
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::Less => truth(left < right),
            Self::Greater => truth(left > right),
            Self::AtMost => truth(left <= right),
            Self::AtLeast => truth(left >= right),
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => left.wrapping_shr(right as u32),
            Self::ShiftRightUnsigned => (left as u32).wrapping_shr(right as u32) as i32,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
        })
    }
}

/// Takes the next operator if it binds more strongly than `strength`.
fn operator(text: &mut Cursor, strength: u8) -> Option<(Binary, u8)> {
    let first = text.peek().to_ascii_lowercase();
    let mut after = *text;
    let &(_, binary, own) = OPERATORS.iter().find(|(spelling, ..)| {
        spelling.as_bytes()[0] == first
            && if starts_name(first) { after.eat_keyword(spelling) } else { after.eat_here(spelling) }
    })?;
    (own > strength).then(|| {
        *text = after;
        (binary, own)
    })
}

impl Assembler<'_> {
    /// A label that is not known yet counts as 0.
    pub(super) fn expression(&mut self, text: &mut Cursor) -> Parsed<i32> {
        self.operation(text, 0, 0)
    }

    /// Evaluates an expression, and says whether all its labels were known.
    pub(super) fn expression_if_known(&mut self, text: &mut Cursor) -> Parsed<(i32, bool)> {
        self.met_unknown_label = false;
        let value = self.expression(text)?;
        Ok((value, !self.met_unknown_label))
    }

    /// Evaluates an expression in which sjasmplus allows no label that is defined further on.
    pub(super) fn backward_expression(&mut self, text: &mut Cursor, user: &str) -> Parsed<i32> {
        let (value, known) = self.expression_if_known(text)?;
        if !known {
            let fault = Fault::new(format!("{user} uses a label that is not defined above it"));
            self.error_in_any_pass(fault.help("move the label's definition up"));
        }
        Ok(value)
    }

    /// Warns, as sjasmplus does, if `value` fits neither signed nor unsigned into `width` bytes.
    pub(super) fn check_width(&mut self, value: i32, width: usize) -> i32 {
        let limit = 1i64 << (8 * width);
        if !(-limit..limit).contains(&i64::from(value)) {
            let kept = i64::from(value) & (limit - 1);
            self.warn(Fault::new(format!(
                "{value} (${value:X}) does not fit in {} bits and is cut to ${kept:X}",
                8 * width
            )));
        }
        value
    }

    pub(super) fn string(&mut self, text: &mut Cursor, offset: u8) -> Parsed<literal::Text> {
        let mut spelt = *text;
        let string = literal::string(text, offset)?;
        // `C` after a string, and ABYTE, also make bytes beyond ASCII.
        if !spelt.take(spelt.rest().len() - text.rest().len()).is_ascii() {
            self.survey_text(&string.bytes, None);
        }
        if string.stray_backslash {
            self.warn(Fault::new("a backslash in this string escapes nothing and is kept").help("write it as `\\\\`"));
        }
        Ok(string)
    }

    fn operation(&mut self, text: &mut Cursor, strength: u8, depth: usize) -> Parsed<i32> {
        let mut left = self.term(text, depth)?;
        while let Some((binary, own)) = operator(text, strength) {
            let right = self.operation(text, own, depth)?;
            left = binary.apply(left, right).unwrap_or_else(|| {
                self.error(Fault::new("division by zero"));
                0
            });
        }
        Ok(left)
    }

    fn term(&mut self, text: &mut Cursor, depth: usize) -> Parsed<i32> {
        if depth > DEEPEST_NESTING {
            return Err(Fault::unsupported(format!("expressions nested more than {DEEPEST_NESTING} deep")));
        }
        let first = text.peek().to_ascii_lowercase();
        for (spelling, apply) in PREFIXES.iter().filter(|(spelling, _)| spelling.as_bytes()[0] == first) {
            if if starts_name(first) { text.eat_function(spelling) } else { text.eat_here(spelling) } {
                return Ok(apply(self.term(text, depth + 1)?));
            }
        }
        if text.is_at_label() {
            return self.named_term(text);
        }
        match (first, text.at(1)) {
            (b'(', _) => {
                text.take(1);
                let value = self.operation(text, 0, depth + 1)?;
                text.expect(")")?;
                Ok(value)
            }
            (b'0'..=b'9', _) => self.numbered_label(text, true).map_or_else(|| literal::number(text), Ok),
            (b'%', _) => literal::number(text),
            (b'$' | b'#', second) if second.is_ascii_alphanumeric() => literal::number(text),
            (b'$', b'$')
                if text.at(2) == b'$'
                    && self.output.is_displaced()
                    && !matches!(text.at(3), b'$' | b'.' | b'@')
                    && !starts_name(text.at(3)) =>
            {
                text.take(3);
                Ok(self.output.stored_address())
            }
            (b'$', b'$') | (b'{', _) => Err(Fault::unsupported("the memory pages of a DEVICE")),
            (b'$', _) => {
                text.take(1);
                Ok(self.output.address())
            }
            (b'"' | b'\'', _) => {
                let bytes = self.string(text, 0)?.bytes;
                if !(1..=4).contains(&bytes.len()) {
                    self.warn(Fault::new(format!("a string of {} characters is used as a number", bytes.len())));
                }
                Ok(bytes.iter().fold(0, |value, &byte| (value << 8) | i32::from(byte)))
            }
            _ => Err(Fault::expected("a value", *text)),
        }
    }

    fn named_term(&mut self, text: &mut Cursor) -> Parsed<i32> {
        let mut after = *text;
        let function = ["exist", "sizeof", "norel"].into_iter().find(|word| after.eat_function(word));
        let in_parentheses = function.is_some() && after.eat("(");
        match function {
            Some("exist") if after.is_at_label() => {
                let exists = self.labels.exists(&self.scope, after.name_characters());
                if in_parentheses {
                    after.expect(")")?;
                }
                *text = after;
                Ok(truth(exists))
            }
            Some(word) if in_parentheses || !matches!(after.peek(), 0 | b',' | b')' | b'+' | b'-') => {
                Err(Fault::unsupported(format!("this use of `{word}`")))
            }
            _ => Ok(self.label_value(text.name_characters())),
        }
    }
}
