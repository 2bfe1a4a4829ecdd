//! Tells a text's letters apart, as z80src/runtime/screen/letters.asm does.

const MARKED_KEYS: u8 = 0xD8;

/// An accent or a voicing mark that belongs to the letter before it.
fn is_mark(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{33F}' | '\u{3099}' | '\u{309A}')
}

/// Each letter, with the marks that follow it.
pub fn clusters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = text.char_indices().skip(1).find(|&(_, letter)| !is_mark(letter));
        let cluster;
        (cluster, text) = text.split_at(next.map_or(text.len(), |(at, _)| at));
        Some(cluster).filter(|cluster| !cluster.is_empty())
    })
}

/// What the runtime looks a letter up by: its code, with another high byte for each mark.
pub fn key(cluster: &str) -> u16 {
    let mut letters = cluster.chars();
    let [low, high, ..] = letters.next().map_or(0, u32::from).to_le_bytes();
    let high = letters.fold(high, |high, mark| MARKED_KEYS + (high.wrapping_add(mark as u8) & 31));
    u16::from_le_bytes([low, high])
}
