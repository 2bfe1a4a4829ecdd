//! STRUCT definitions and their instances.

use std::rc::Rc;

use super::assembler::Assembler;
use super::cursor::{Cursor, is_blank};
use super::fault::{Fault, Parsed};
use super::label::eat_directive;
use super::literal::is_quote;
use super::source::{Block, starts_string, string_length};

const LARGEST: usize = 0x10000;
const LONGEST_TEXT: i32 = 8192;

/// Joins the lines of a braced list. It is no blank, so an expression never runs on into the next line.
const LINE_BREAK: &str = "\0";

const NUMBER_FIELDS: [(&str, usize); 10] = [
    ("byte", 1),
    ("db", 1),
    ("defb", 1),
    ("word", 2),
    ("dw", 2),
    ("defw", 2),
    ("d24", 3),
    ("dword", 4),
    ("dd", 4),
    ("defd", 4),
];

/// One step in reading a list of values. Fields are known by their place in the structure's bytes.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Number { offset: usize, width: usize },
    Text { offset: usize, length: usize },
    Padding,
    NestedStart,
    NestedEnd,
}

#[derive(Default)]
pub struct Structure {
    defaults: Vec<u8>,
    fields: Vec<Field>,
    labels: Vec<(String, usize)>,
}

impl Structure {
    fn push(&mut self, field: Field, bytes: impl IntoIterator<Item = u8>) {
        self.fields.push(field);
        self.defaults.extend(bytes);
    }

    fn pad(&mut self, length: i32, fill: u8) -> Parsed<()> {
        let length = usize::try_from(length).ok().filter(|&length| length <= LARGEST);
        let length = length.ok_or_else(|| Fault::unsupported("a block of this size in a structure"))?;
        self.push(Field::Padding, std::iter::repeat_n(fill, length));
        Ok(())
    }

    fn nest(&mut self, inner: &Self, values: Vec<u8>, label: Option<&str>) {
        let base = self.defaults.len();
        if let Some(label) = label {
            self.labels.extend(inner.labels.iter().map(|(name, offset)| (format!("{label}.{name}"), base + offset)));
        }
        self.fields.push(Field::NestedStart);
        self.fields.extend(inner.fields.iter().map(|field| match *field {
            Field::Number { offset, width } => Field::Number { offset: base + offset, width },
            Field::Text { offset, length } => Field::Text { offset: base + offset, length },
            other => other,
        }));
        self.push(Field::NestedEnd, values);
    }
}

fn skip_line_breaks(text: &mut Cursor) {
    while text.eat(LINE_BREAK) {}
}

fn has_open_brace(text: &[u8]) -> bool {
    let (mut at, mut depth) = (0, 0);
    while at < text.len() {
        depth += i32::from(text[at] == b'{') - i32::from(text[at] == b'}');
        at += if starts_string(&text[..at], Cursor::new(&text[at..])) { string_length(&text[at..]) } else { 1 };
    }
    depth > 0
}

impl Assembler<'_> {
    pub(super) fn define_structure(&mut self, text: &mut Cursor, following: &mut Block) -> Parsed<()> {
        let body = following.take_until(|mut text| eat_directive(&mut text, "ends"));
        let mut body = body.ok_or_else(|| Fault::new("this structure has no ENDS"))?;
        text.peek();
        let name = self.scope.full_name(text.name_characters())?;
        let mut structure = Structure::default();
        if text.eat_comma() {
            structure.pad(self.backward_expression(text, "the structure's offset")?, 0)?;
        }
        let opened_at = self.place.clone();
        while let Some(place) = body.next() {
            self.place = Some(place.clone());
            let line = self.substituted(place.text());
            if let Err(fault) = line.and_then(|line| self.member(&mut structure, Cursor::new(&line), &mut body)) {
                self.error(fault);
            }
            if structure.defaults.len().max(structure.fields.len()) > LARGEST {
                return Err(Fault::unsupported("structures larger than 64 KB"));
            }
        }
        self.place = opened_at;
        self.define_label(name.clone(), structure.defaults.len() as i32, false);
        self.define_field_labels(&name, &structure, 0);
        self.surveyed().map(|survey| survey.structures.insert(name.clone()));
        self.structures.insert(name, Rc::new(structure));
        Ok(())
    }

    fn member(&mut self, structure: &mut Structure, mut text: Cursor, following: &mut Block) -> Parsed<()> {
        let offset = structure.defaults.len();
        let label = (!text.rest().is_empty() && !is_blank(text.at(0))).then(|| {
            text.eat_here(".");
            let label = text.name_characters();
            text.eat_here(":");
            label
        });
        structure.labels.extend(label.map(|label| (label.to_owned(), offset)));
        if text.is_done() {
            return Ok(());
        }
        let joined = self.join_braced_lines(text, following)?;
        let text = &mut Cursor::new(&joined);
        if let Some(&(_, width)) = NUMBER_FIELDS.iter().find(|(word, _)| text.eat_keyword(word)) {
            let value = if text.is_done() { 0 } else { self.expression(text)? };
            structure.push(
                Field::Number { offset, width },
                self.check_width(value, width).to_le_bytes().into_iter().take(width),
            );
        } else if text.eat("##") || text.eat_keyword("align") {
            let (gap, fill) = self.alignment(text, offset as i32)?;
            if gap > 0 {
                structure.pad(gap, fill)?;
            }
        } else if text.eat("#") || ["block", "ds", "defs"].iter().any(|word| text.eat_keyword(word)) {
            let length = self.expression(text)?;
            let fill = if text.eat_comma() { self.byte(text)? } else { 0 };
            structure.pad(length, fill)?;
        } else if text.eat_keyword("text") {
            let length = Some(self.expression(text)?).filter(|length| (1..=LONGEST_TEXT).contains(length));
            let length =
                length.ok_or_else(|| Fault::new(format!("a TEXT field has 1 to {LONGEST_TEXT} bytes")))? as usize;
            let mut bytes = if text.eat_comma() { self.text_field(text, length)? } else { Vec::new() };
            bytes.resize(length, bytes.last().copied().unwrap_or(0));
            structure.push(Field::Text { offset, length }, bytes);
        } else if let Some(inner) = self.named_structure(text) {
            structure.nest(&inner, self.field_values(&inner, text, true)?, label);
        }
        if text.is_done() { Ok(()) } else { Err(Fault::expected("a field of the structure", *text)) }
    }

    /// Emits or places the structure that `text` names, and says whether it names one.
    pub(super) fn structure_instance(
        &mut self,
        label: Option<&str>,
        text: &mut Cursor,
        following: &mut Block,
    ) -> Parsed<bool> {
        let Some(structure) = self.named_structure(text) else { return Ok(false) };
        let placed_at = if text.eat("=") { Some(self.expression(text)?) } else { None };
        if let Some(label) = label {
            let address = placed_at.unwrap_or(self.output.address());
            let name = self.scope.declare(label)?;
            self.define_label(name.clone(), address, false);
            self.define_field_labels(&name, &structure, address);
        }
        let joined = self.join_braced_lines(Cursor::new(text.take_rest()), following)?;
        let values = &mut Cursor::new(&joined);
        if placed_at.is_none() {
            let bytes = self.field_values(&structure, values, false)?;
            self.emit(&bytes);
        }
        if values.is_done() { Ok(true) } else { Err(Fault::expected("the end of the structure's values", *values)) }
    }

    fn named_structure(&self, text: &mut Cursor) -> Option<Rc<Structure>> {
        if self.structures.is_empty() {
            return None;
        }
        let mut after = *text;
        after.peek();
        let candidates = self.scope.candidates(after.name_characters());
        let found = candidates.iter().filter(|name| !name.contains('>')).find_map(|name| self.structures.get(name))?;
        *text = after;
        Some(found.clone())
    }

    fn define_field_labels(&mut self, owner: &str, structure: &Structure, base: i32) {
        for (field, offset) in &structure.labels {
            self.define_label(format!("{owner}.{field}"), base.wrapping_add(*offset as i32), false);
        }
    }

    fn join_braced_lines(&mut self, first: Cursor, following: &mut Block) -> Parsed<Vec<u8>> {
        let mut joined = first.rest().to_vec();
        while has_open_brace(&joined) {
            let next =
                following.next().filter(|_| joined.len() < LARGEST).ok_or_else(|| Fault::new("this `{` has no `}`"))?;
            joined.extend(LINE_BREAK.bytes().chain(self.substituted(next.text())?));
        }
        Ok(joined)
    }

    /// The structure's bytes, with the values that `text` gives in place of the defaults.
    fn field_values(&mut self, structure: &Structure, text: &mut Cursor, is_default: bool) -> Parsed<Vec<u8>> {
        let mut bytes = structure.defaults.clone();
        let mut braces = usize::from(text.eat("{"));
        for (index, &field) in structure.fields.iter().enumerate() {
            skip_line_breaks(text);
            let takes_comma = match field {
                Field::Number { offset, width } => {
                    if !matches!(text.peek(), 0 | b',' | b'{' | b'}') {
                        let value = self.expression(text)?;
                        bytes[offset..][..width]
                            .copy_from_slice(&self.check_width(value, width).to_le_bytes()[..width]);
                    }
                    true
                }
                Field::Text { offset, length } => {
                    if text.peek() == b'{' {
                        let given = self.text_field(text, length)?;
                        bytes[offset..][..given.len()].copy_from_slice(&given);
                    }
                    true
                }
                Field::Padding => false,
                Field::NestedStart => {
                    braces += usize::from(text.eat("{"));
                    false
                }
                Field::NestedEnd => {
                    let closed = braces > 0 && text.eat("}");
                    braces -= usize::from(closed);
                    // In a definition, sjasmplus reads the comma after an unbraced structure as an empty value.
                    closed || !is_default
                }
            };
            if takes_comma && structure.fields.get(index + 1).is_some_and(|&next| next != Field::NestedEnd) {
                text.eat(",");
            }
        }
        for _ in 0..braces {
            skip_line_breaks(text);
            text.expect("}")?;
        }
        Ok(bytes)
    }

    fn text_field(&mut self, text: &mut Cursor, length: usize) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        text.expect("{")?;
        skip_line_breaks(text);
        while text.peek() != b'}' {
            let mut after = *text;
            let string = if is_quote(text.peek()) { Some(self.string(&mut after, 0)?.bytes) } else { None };
            match string.filter(|string| string.len() != 1) {
                Some(string) => {
                    bytes.extend(string);
                    *text = after;
                }
                None => bytes.push(self.byte(text)?),
            }
            let has_more = text.eat_comma();
            skip_line_breaks(text);
            if !has_more {
                break;
            }
        }
        text.expect("}")?;
        if bytes.len() > length {
            return Err(Fault::new(format!("{} bytes do not fit in a TEXT field of {length}", bytes.len())));
        }
        Ok(bytes)
    }
}
