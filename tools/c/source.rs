//! What the build looks for in the text of a C file.

use std::path::PathBuf;

use crate::asm::Spelt;
use crate::files;

/// Its identifiers, keywords and numbers.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The file and the line that a mark of the preprocessor's names. SDCC 4.2 writes `# 1`, and later ones `#line 1`.
fn mark(line: &str) -> Option<(PathBuf, usize)> {
    let (number, rest) = line.strip_prefix("# ").or(line.strip_prefix("#line "))?.split_once(" \"")?;
    Some((files::tidy(rest.rsplit_once('"')?.0.replace("\\\\", "/").as_ref()), number.parse().ok()?))
}

/// Each line of preprocessed code, with the file and the line that it comes from.
pub fn lines(preprocessed: &str) -> impl Iterator<Item = (PathBuf, usize, &str)> {
    let follow = |place: &mut (PathBuf, usize), line| match mark(line) {
        Some((file, number)) => {
            *place = (file.clone(), number);
            Some((file, number, ""))
        }
        None => {
            place.1 += 1;
            Some((place.0.clone(), place.1 - 1, line))
        }
    };
    preprocessed.lines().scan((PathBuf::new(), 1), follow).filter(|(file, ..)| !file.to_string_lossy().starts_with('<'))
}

/// The letters in strings that are not ASCII, for the fonts. The preprocessor has taken the comments out.
pub fn strings(preprocessed: &str) -> impl Iterator<Item = Spelt> {
    lines(preprocessed).filter(|(.., text)| !text.is_ascii()).flat_map(|(file, line, text)| {
        let own = text.split('"').filter(|piece| !piece.is_ascii());
        own.map(move |piece| Spelt { file: file.clone(), line, bytes: piece.into() })
    })
}
