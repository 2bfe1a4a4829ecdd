//! Names the effects that a song uses.

use std::collections::BTreeSet;

use xmrs::prelude::ModuleFormat;

use super::Row;
use super::file::File;

/// Each name, with its commands in MOD and XM and its commands in S3M and IT. `E1` is E with a parameter of $1x.
const FOLLOWED: [(&str, &str, &str); 22] = [
    ("arpeggio", "0", "J"),
    ("pitch slide", "1 2 E1 E2 X", "E F"),
    ("portamento", "3 5", "G L"),
    ("glissando", "E3", "S1"),
    ("vibrato", "4 6 E4", "H K U S3"),
    ("finetune", "E5", "S2"),
    ("tremolo", "7 E7", "R S4"),
    ("tremor", "T", "I"),
    ("volume", "C", "M"),
    ("volume slide", "A 5 6 EA EB", "D K L N"),
    ("global volume", "G H", "V W"),
    ("envelope control", "L", "S7"),
    ("sample offset", "9", "O SA"),
    ("retrigger", "E9 R", "Q"),
    ("note cut", "EC K", "SC"),
    ("note delay", "ED", "SD"),
    ("speed or BPM", "F", "A T"),
    ("pattern break", "D", "C"),
    ("jump", "B", "B"),
    ("pattern loop", "E6", "SB"),
    ("pattern delay", "EE", "SE"),
    ("tick delay", "", "S6"),
];
const LOST: [(&str, &str, &str); 3] =
    [("panning", "8 E8 P", "X P Y S5 S8 S9"), ("filter", "E0 Z", "Z S0 SF"), ("invert loop", "EF", "")];

/// Each effect's name, and whether the OPLL can follow it.
pub fn used(file: &File, rows: &[Row]) -> Vec<(&'static str, bool)> {
    let has_letters = matches!(file.format, ModuleFormat::S3m | ModuleFormat::It);
    let (mut commands, mut has_volume_column) = (BTreeSet::new(), false);
    let row_slots = |row: &Row| file.raw.raw_pattern((*file.raw.raw_orders().get(row.order)?).into())?.get(row.row);
    for slot in rows.iter().filter_map(row_slots).flatten() {
        has_volume_column |= match file.format {
            ModuleFormat::Xm => slot.volume >= 0x10,
            ModuleFormat::Mod => false,
            _ => (1..=64).contains(&slot.volume),
        };
        if slot.effect_type != 0 || (slot.effect_parameter != 0 && !has_letters) {
            commands.insert((slot.effect_type, slot.effect_parameter >> 4));
        }
    }
    let is_used = |spelt: &str| {
        let digits: Vec<u8> = spelt.chars().filter_map(|letter| letter.to_digit(36)).map(|digit| digit as u8).collect();
        let command = if has_letters { digits[0] - 9 } else { digits[0] };
        commands.iter().any(|&(used, high)| used == command && digits.get(1).is_none_or(|&wanted| wanted == high))
    };
    let all = FOLLOWED.iter().map(|effect| (effect, true)).chain(LOST.iter().map(|effect| (effect, false)));
    let found = all
        .filter(|((_, digits, letters), _)| if has_letters { letters } else { digits }.split_whitespace().any(is_used));
    found
        .map(|(effect, is_followed)| (effect.0, is_followed))
        .chain(has_volume_column.then_some(("volume column", true)))
        .collect()
}
