//! What is wrong with a statement, before its place in the source is known.

use std::fmt::Display;

use super::cursor::Cursor;

const USE_SJASMPLUS: &str =
    "sjasmplus (https://github.com/z00m128/sjasmplus) has more features; `msxkit build` uses it when it is on the PATH";

#[derive(Debug)]
pub struct Fault {
    pub message: String,
    pub help: Option<String>,
}

pub type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Something that the built-in assembler cannot read, and that sjasmplus perhaps can.
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(message).help(USE_SJASMPLUS)
    }

    /// A sjasmplus feature that the built-in assembler lacks.
    pub fn unsupported(feature: impl Display) -> Self {
        Self::unreadable(format!("the built-in assembler does not support {feature}"))
    }

    pub fn expected(what: &str, mut found: Cursor) -> Self {
        if found.is_done() {
            Self::new(format!("expected {what} at the end of the statement"))
        } else {
            Self::unreadable(format!("expected {what}, found `{found}`"))
        }
    }
}
