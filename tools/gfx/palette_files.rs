//! Reads the colours of the palette files that editors save.

use super::{Palette, Rgb, Rgb333};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

const ACT_BYTES: usize = 3 * 256;

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::damaged("palette", why)
}

/// The `extension` is in lower case. With any that is not a palette's, the file is read as a picture.
pub fn colours(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let colours = match extension {
        "pal" if bytes.starts_with(b"RIFF") => riff(bytes)?,
        "pal" if files::text(bytes).starts_with("JASC-PAL") => jasc(bytes)?,
        "pl5" | "pal" if Palette::from_vdp(bytes).is_some() && bytes.len() != ACT_BYTES => {
            Palette::from_vdp(bytes).unwrap_or_default().0.map(Rgb333::rgb).to_vec()
        }
        "pl5" => return Err(damaged("it does not start with 16 colours").into()),
        "pal" if [3 * 16, ACT_BYTES].contains(&bytes.len()) => triples(bytes),
        "act" => act(bytes)?,
        "gpl" => lines(bytes, 0, gimp_colour)?,
        "hex" => lines(bytes, 0, |line| Some(line.parse()))?,
        "txt" => lines(bytes, 0, paint_net_colour)?,
        _ => return Ok(super::read(bytes)?.value.frames[0].picture.swatches()),
    };
    Ok(without_padding(colours))
}

/// Editors fill a palette up to 96 or 256 entries with one colour. It is kept once, if it is new and has room.
fn without_padding(mut colours: Vec<Rgb>) -> Vec<Rgb> {
    if let [_, padding, rest @ ..] = colours.get(15..).unwrap_or_default()
        && !rest.is_empty()
        && rest.iter().all(|colour| colour == padding)
    {
        let padding = *padding;
        while colours.pop_if(|last| *last == padding).is_some() {}
        colours.extend((colours.len() < 16 && !colours.contains(&padding)).then_some(padding));
    }
    colours
}

fn triples(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.iter().copied().map(Rgb).collect()
}

/// Photoshop's: 256 colours, and perhaps how many of them count.
fn act(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let count = match bytes.get(ACT_BYTES..) {
        Some([]) => 256,
        Some(&[high, low, _, _]) => usize::from(u16::from_be_bytes([high, low])),
        _ => return Err(damaged(format!("it has {} bytes, and an .act has 768 or 772", bytes.len())).into()),
    };
    Ok(triples(&bytes[..ACT_BYTES]).into_iter().take(count).collect())
}

/// Microsoft's: in the chunk `data`, a version, a count, and four bytes for each colour.
fn riff(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut chunks = bytes.get(8..).and_then(|rest| rest.strip_prefix(b"PAL ")).unwrap_or_default();
    while let Some((&[name @ .., a, b, c, d], rest)) = chunks.split_first_chunk::<8>() {
        if let (b"data", [_, _, low, high, entries @ ..]) = (&name, rest) {
            let count = usize::from(u16::from_le_bytes([*low, *high]));
            let entries = entries.as_chunks().0.get(..count);
            let entries = entries.ok_or_else(|| damaged(format!("it has fewer than its {count} colours")))?;
            return Ok(entries.iter().map(|&[red, green, blue, _]| Rgb([red, green, blue])).collect());
        }
        chunks = rest.get((u32::from_le_bytes([a, b, c, d]) as usize).next_multiple_of(2)..).unwrap_or_default();
    }
    Err(damaged("it is a RIFF file without colours").into())
}

/// A line's colour, or `None` for a line that is not meant to have one.
type LineReader = fn(&str) -> Option<std::result::Result<Rgb, String>>;

fn lines(bytes: &[u8], header_lines: usize, read_line: LineReader) -> Result<Vec<Rgb>> {
    let text = files::text(bytes);
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let colour = |line: &str| {
        let start = line.as_ptr() as usize - text.as_ptr() as usize;
        Some(
            read_line(line)?
                .map_err(|why| Diagnostic::error(why).at(text.as_bytes(), start..start + line.len()).into()),
        )
    };
    lines.skip(header_lines).filter_map(colour).collect()
}

fn gimp_colour(line: &str) -> Option<std::result::Result<Rgb, String>> {
    // Editors add fields of their own, such as Aseprite's `Channels: RGBA`.
    let is_field =
        line.split_once(':').is_some_and(|(key, _)| key.chars().all(|letter| letter.is_alphabetic() || letter == ' '));
    (!is_field && !line.starts_with('#') && !line.starts_with("GIMP Palette")).then(|| decimal_colour(line))
}

/// Written `AARRGGBB`. A semicolon starts a comment.
fn paint_net_colour(line: &str) -> Option<std::result::Result<Rgb, String>> {
    let digits = line.split(';').next().map(str::trim).filter(|digits| !digits.is_empty())?;
    let has_alpha = digits.len() == 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let colour = if has_alpha { &digits[2..] } else { digits };
    Some(colour.parse().map_err(|_| "expected a colour as paint.net writes it, such as FFFF8000".to_owned()))
}

/// The header is a signature, a version and the number of colours.
fn jasc(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let (text, colours) = (files::text(bytes), lines(bytes, 3, |line| Some(decimal_colour(line)))?);
    let count = text.split_whitespace().nth(2).unwrap_or_default();
    if count.parse() != Ok(colours.len()) {
        return Err(damaged(format!("its header says `{count:.40}` colours, and it has {}", colours.len())).into());
    }
    Ok(colours)
}

fn decimal_colour(line: &str) -> std::result::Result<Rgb, String> {
    let channels: Vec<u8> = line.split_whitespace().take(3).map_while(|word| word.parse().ok()).collect();
    channels.try_into().map(Rgb).map_err(|_| "expected red, green and blue, each from 0 to 255".to_owned())
}
