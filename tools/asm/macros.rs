//! MACRO definitions and their uses.

use std::rc::Rc;

use super::assembler::{Assembler, Entry};
use super::cursor::{Cursor, continues_name};
use super::fault::{Fault, Parsed};
use super::label::eat_directive;
use super::literal::is_quote;
use super::source::{Block, string_length};

pub struct Macro {
    parameters: Vec<String>,
    body: Block,
}

impl Assembler<'_> {
    pub(super) fn define_macro(&mut self, name: &str, text: &mut Cursor, following: &mut Block) -> Parsed<()> {
        if matches!(self.chain.last(), Some((Entry::Macro(_) | Entry::Repeat, _))) {
            return Err(Fault::new("a macro cannot be defined inside a macro or a repeat"));
        }
        let body = following.take_until(|mut text| eat_directive(&mut text, "endm"));
        let body = body.ok_or_else(|| Fault::new(format!("the macro `{name}` has no ENDM")))?;
        if Cursor::new(name.as_bytes()).name().is_none() || !name.bytes().all(continues_name) {
            return Err(Fault::new(format!("`{name}` is not a valid name for a macro")));
        }
        let mut parameters: Vec<String> = Vec::new();
        while !text.is_done() {
            if !parameters.is_empty() {
                text.expect(",")?;
            }
            let parameter = text.expect_name("a parameter")?.to_owned();
            if parameters.contains(&parameter) {
                return Err(Fault::new(format!("the parameter `{parameter}` is named twice")));
            }
            parameters.push(parameter);
        }
        if let Some(survey) = self.surveyed() {
            survey.macros.insert(name.to_owned());
        } else if self.macros.contains_key(name) {
            return Err(Fault::new(format!("the macro `{name}` is defined twice")));
        }
        self.macros.insert(name.to_owned(), Rc::new(Macro { parameters, body }));
        Ok(())
    }

    /// Expands the macro that `text` names, and says whether it names one.
    pub(super) fn use_macro(&mut self, text: &mut Cursor) -> Parsed<bool> {
        let mut rest = *text;
        let Some((name, found)) = rest.name().and_then(|name| Some((name, self.macros.get(name)?.clone()))) else {
            return Ok(false);
        };
        let mut values = Vec::new();
        while values.len() < found.parameters.len() && (values.is_empty() || rest.eat_comma()) {
            values.push(argument(&mut rest)?);
        }
        if values.len() < found.parameters.len() || !rest.is_done() {
            let wanted = match found.parameters.as_slice() {
                [] => "no arguments".to_owned(),
                names => format!("the arguments {}", names.join(", ")),
            };
            return Err(Fault::new(format!("the macro `{name}` takes {wanted}")));
        }
        if values.iter().any(Vec::is_empty) {
            self.warn(Fault::new(format!("an argument of the macro `{name}` is empty")));
        }

        let outer_arguments = self.substitutions.arguments.len();
        self.substitutions.arguments.extend(found.parameters.iter().cloned().zip(values));
        self.scope.enter_macro();
        self.run_nested(Entry::Macro(name.to_owned()), found.body.clone());
        self.scope.leave_macro();
        self.substitutions.arguments.truncate(outer_arguments);
        text.take_rest();
        Ok(true)
    }
}

/// Reads one argument. Commas inside strings, or inside `<` and `>` around the whole, do not end it.
fn argument(text: &mut Cursor) -> Parsed<Vec<u8>> {
    let mut value = Vec::new();
    if text.eat("<") {
        while !text.eat_here(">") {
            if matches!(text.rest(), [b'!', b'!' | b'>', ..]) {
                text.take(1);
            }
            value.push(*text.take(1).first().ok_or_else(|| Fault::expected("`>`", *text))?);
        }
    }
    let bracketed = value.len();
    while !matches!(text.rest(), [] | [b',', ..]) {
        let groups_digits =
            text.at(0) == b'\'' && value.last().is_some_and(u8::is_ascii_hexdigit) && text.at(1).is_ascii_hexdigit();
        let length = if is_quote(text.at(0)) && !groups_digits { string_length(text.rest()) } else { 1 };
        value.extend_from_slice(text.take(length));
    }
    value.truncate(value.trim_ascii_end().len().max(bracketed));
    Ok(value)
}
