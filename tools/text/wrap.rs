//! Breaks a text into lines and pages, with the codes that z80src/runtime/screen/text.asm names.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, counted};

const NEW_LINE: char = '\x0A';
const CHOICE: char = '\x0B';
const NEW_PAGE: char = '\x0C';
const FIRST_NUMBER: u8 = 16;
const MOST_NUMBERS: usize = 16;
const MOST_DIGITS: usize = 5;
/// Between the pointer and its answer.
const GAP: usize = 4;

/// What a text is shown in.
pub struct Frame<'a> {
    pub width: usize,
    /// On a page.
    pub lines: usize,
    pub width_of: &'a dyn Fn(char) -> usize,
}

#[derive(Default)]
pub struct Laid {
    /// Without its zero.
    pub text: String,
    pub choices: usize,
}

/// An empty line ends a page, and lines that start with `>` are the answers at the end. Each `{name}` becomes the code
/// of its place in `numbers`. `called` is what an error calls the text.
pub fn lay_out(called: &str, wording: &str, frame: &Frame, numbers: &mut Vec<String>) -> Result<Laid, Diagnostic> {
    let wording: String =
        wording.nfc().map(|letter| if letter.is_control() && letter != '\n' { ' ' } else { letter }).collect();
    let wording = with_numbers(called, &wording, numbers)?;
    let lines: Vec<&str> = wording.split('\n').map(|line| line.trim_matches(' ')).collect();
    let (prose, answers) = lines.split_at(lines.iter().position(|line| line.starts_with('>')).unwrap_or(lines.len()));
    let answers = answers.iter().filter(|line| !line.is_empty()).map(|line| frame.answer(called, line));
    let answers: Vec<&str> = answers.collect::<Result<_, _>>()?;
    if answers.len() > frame.lines {
        let message = format!("{called} has {} answers, and its box {}", answers.len(), counted(frame.lines, "line"));
        return Err(Diagnostic::error(message).help("raise `lines` under [dialog]"));
    }
    let paragraphs = prose.split(|line| line.is_empty()).map(|lines| lines.iter().flat_map(|line| frame.wrap(line)));
    let paragraphs: Vec<Vec<&str>> = paragraphs.map(Iterator::collect).collect();
    let mut pages: Vec<&[&str]> = paragraphs.iter().flat_map(|lines| lines.chunks(frame.lines)).collect();
    // The end of a question stays with its answers, if there is room for it.
    if let Some(last) = pages.pop_if(|last| last.len() > frame.lines - answers.len()) {
        let (before, with_answers) = last.split_at(last.len() + answers.len() - frame.lines);
        pages.extend([before, with_answers]);
    }
    let pages: Vec<String> = pages.iter().map(|lines| lines.join(&NEW_LINE.to_string())).collect();
    let text = answers.iter().fold(pages.join(&NEW_PAGE.to_string()), |text, answer| format!("{text}{CHOICE}{answer}"));
    Ok(Laid { text, choices: answers.len() })
}

fn with_numbers(called: &str, wording: &str, numbers: &mut Vec<String>) -> Result<String, Diagnostic> {
    let mut parts = wording.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |(name, _): &(&str, &str)| !name.is_empty() && crate::tables::symbol_name(name) == *name;
        let Some((name, rest)) = part.split_once('}').filter(is_name) else {
            text.extend(["{", part]);
            continue;
        };
        let place = numbers.iter().position(|known| known == name).unwrap_or(numbers.len());
        if place == MOST_NUMBERS {
            let error = Diagnostic::error(format!(
                "{called} has `{{{name}}}`, and a game's texts may name {MOST_NUMBERS} numbers"
            ));
            return Err(error.help("let texts share a name, and set that number before each is shown"));
        }
        numbers.extend((place == numbers.len()).then(|| name.to_owned()));
        text.push(char::from(FIRST_NUMBER + place as u8));
        text.push_str(rest);
    }
    Ok(text)
}

impl Frame<'_> {
    fn measure(&self, text: &str) -> usize {
        let number = || MOST_DIGITS * ('0'..='9').map(self.width_of).max().unwrap_or(0);
        text.chars().map(|letter| if letter.is_control() { number() } else { (self.width_of)(letter) }).sum()
    }

    fn answer<'a>(&self, called: &str, line: &'a str) -> Result<&'a str, Diagnostic> {
        let Some(answer) = line.strip_prefix('>').map(str::trim) else {
            let error = Diagnostic::error(format!("{called} goes on with `{line}` after an answer"));
            return Err(error.help("the lines that start with `>` come last"));
        };
        let (width, room) = (self.measure(answer), self.width.saturating_sub(self.measure(">") + GAP));
        if width > room {
            let error = Diagnostic::error(format!("{called} has the answer `{answer}`, which is {width} pixels wide"));
            return Err(error.help(format!("an answer has one line, of {room} pixels")));
        }
        Ok(answer)
    }

    /// A line ends at a space if it has one, or else where Unicode allows, or else where it is full.
    fn wrap<'a>(&self, mut rest: &'a str) -> Vec<&'a str> {
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let ends = rest.char_indices().map(|(at, letter)| at + letter.len_utf8());
            let fitting =
                ends.enumerate().take_while(|&(count, end)| count == 0 || self.measure(&rest[..end]) <= self.width);
            let full = fitting.last().map_or(rest.len(), |(_, end)| end);
            let seen = &rest[..full + rest[full..].chars().next().map_or(0, char::len_utf8)];
            let at_space = seen.rmatch_indices([' ', '\u{3000}']).next().map(|(at, _)| at).filter(|&at| at > 0);
            let allowed = || unicode_linebreak::linebreaks(seen).map(|(at, _)| at).filter(|&at| at <= full).last();
            let (line, after) =
                rest.split_at(if full == rest.len() { full } else { at_space.or_else(allowed).unwrap_or(full) });
            lines.push(line.trim_end_matches(' '));
            rest = after.trim_start_matches([' ', '\u{3000}']);
        }
        lines
    }
}
