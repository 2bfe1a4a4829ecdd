//! Writes values as Tcl source.

use std::fmt::Write;

/// One word that stands for exactly `text`, in ASCII, so that no encoding or substitution can change it.
pub fn quote(text: &str) -> String {
    let mut word = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b" ._-/:,".contains(&byte) => word.push(byte.into()),
            _ => drop(write!(word, "\\u{unit:04x}")),
        }
    }
    word + "\""
}
