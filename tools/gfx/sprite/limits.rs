//! How many hardware sprites the VDP can show of one frame.

use super::{Part, SIZE, Sheet};
use crate::diagnostic::Diagnostic;

const MOST_ON_A_LINE: usize = 8;
const MOST_ON_SCREEN: usize = 32;

/// The limits that a frame breaks, each with the first of its lines that do, and their number.
pub fn check_frame(sheet: &Sheet, number: usize, parts: &[Part]) -> Vec<(Diagnostic, usize, usize)> {
    let frame = match number.checked_sub(sheet.own_frames()) {
        Some(own) => format!("the mirror image of frame {own}"),
        None => format!("frame {number}"),
    };
    let error = |count: usize, place: &str, most: usize| {
        let message = format!(
            "{frame} needs {count} hardware sprites {place}, {} more than the {most} that the VDP shows",
            count - most
        );
        Diagnostic::error(message).help(format!(
            "each layer of each 16x16 block takes one; use fewer colours a line, or a smaller `size` than {}",
            sheet.size
        ))
    };
    let mut faults = Vec::new();
    // Rows of blocks do not overlap.
    let fullest = parts.chunk_by(|a, b| a.y == b.y).rev().max_by_key(|row| row.len());
    if let Some(row) = fullest.filter(|row| row.len() > MOST_ON_A_LINE) {
        let top = usize::from(row[0].y);
        let lines = SIZE.min(sheet.size.height - top);
        faults.push((error(row.len(), &format!("on lines {top}-{}", top + lines - 1), MOST_ON_A_LINE), top, lines));
    }
    if parts.len() > MOST_ON_SCREEN {
        faults.push((error(parts.len(), "in all", MOST_ON_SCREEN), 0, sheet.size.height));
    }
    faults
}
