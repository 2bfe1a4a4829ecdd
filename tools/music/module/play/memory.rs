//! Fills in the effects whose value is 0, which stands for an earlier one on their channel.

use std::collections::BTreeMap;

use crate::music::module::command::{Command, Effect};
use crate::music::module::model::{Cell, Format, Module};

#[derive(Clone, Default)]
pub struct Memory {
    /// A channel's last values, each under the effect that stands for all those that share it.
    values: BTreeMap<Effect, u8>,
    /// Its depth was last set by U.
    pub is_vibrato_fine: bool,
}

/// Scream Tracker keeps one value for these, and every effect sets it.
const SHARED_IN_S3M: Effect = Effect::None;

fn place(effect: Effect, is_in_column: bool, module: &Module) -> Option<Effect> {
    use Effect::*;
    let is_linked = !module.habits.has_compatible_portamento;
    Some(match (module.format, effect) {
        (Format::It, Portamento) if is_linked => SlideUp,
        (_, Portamento | Offset | Vibrato) => effect,
        (_, FineVibrato) => Vibrato,
        (Format::S3m, Tempo | ChannelVolumeSlide | GlobalVolumeSlide) => effect,
        (
            Format::S3m,
            VolumeSlide | SlideUp | SlideDown | Tremor | Arpeggio | RetriggerAndVolume | Tremolo | Special,
        ) => SHARED_IN_S3M,
        (Format::S3m, PortamentoAndVolumeSlide | VibratoAndVolumeSlide) => SHARED_IN_S3M,
        (_, Tremolo) => effect,
        (Format::Mod | Format::S3m, _) => return Option::None,
        (_, VolumeSlide | PortamentoAndVolumeSlide | VibratoAndVolumeSlide) => VolumeSlide,
        (_, Tremor | RetriggerAndVolume | GlobalVolumeSlide) => effect,
        (Format::Xm, SlideUp | SlideDown | FineSlideUp | FineSlideDown | ExtraFineSlideUp | ExtraFineSlideDown) => {
            effect
        }
        (Format::Xm, FineVolumeUp | FineVolumeDown) if !is_in_column => effect,
        (Format::It, SlideUp | SlideDown) => SlideUp,
        (Format::It, VolumeUp | VolumeDown | FineVolumeUp | FineVolumeDown) => VolumeUp,
        (Format::It, Arpeggio | Special | Tempo | ChannelVolumeSlide) => effect,
        _ => return Option::None,
    })
}

impl Memory {
    fn recall(&mut self, Command(effect, value): Command, is_in_column: bool, module: &Module) -> Command {
        match effect {
            Effect::VibratoSpeed => _ = self.recall(Command(Effect::Vibrato, value << 4), true, module),
            Effect::Vibrato | Effect::FineVibrato if value & 15 > 0 => {
                self.is_vibrato_fine = effect == Effect::FineVibrato
            }
            // A volume column's slides leave their values for the effects.
            Effect::VolumeUp if value > 0 => _ = self.values.insert(Effect::VolumeSlide, value << 4),
            Effect::VolumeDown if value > 0 => _ = self.values.insert(Effect::VolumeSlide, value),
            Effect::FineVolumeUp | Effect::FineVolumeDown if value > 0 => _ = self.values.insert(effect, value),
            _ => {}
        }
        let Some(place) = place(effect, is_in_column, module) else { return Command(effect, value) };
        let known = self.values.entry(place).or_default();
        let has_halves = matches!(place, Effect::Vibrato | Effect::Tremolo)
            || (module.format, place) == (Format::Xm, Effect::RetriggerAndVolume);
        for part in if has_halves { [0xF0, 0x0F] } else { [0xFF; 2] } {
            *known = if value & part == 0 { *known } else { *known & !part | value & part };
        }
        if effect == Effect::Special { Command::special(*known) } else { Command(effect, *known) }
    }

    pub fn fill_in(&mut self, mut cell: Cell, module: &Module) -> Cell {
        // With two portamentos, FastTracker goes twice at the speed of the volume column's.
        if (module.format, cell.column.0, cell.effect.0) == (Format::Xm, Effect::Portamento, Effect::Portamento) {
            cell.effect = cell.column;
        }
        if module.format == Format::S3m && cell.effect.1 != 0 {
            self.values.insert(SHARED_IN_S3M, cell.effect.1);
        }
        Cell { column: self.recall(cell.column, true, module), effect: self.recall(cell.effect, false, module), ..cell }
    }

    /// What an effect with the value 0 would get.
    pub fn of(&self, effect: Effect, module: &Module) -> u8 {
        place(effect, false, module).and_then(|place| self.values.get(&place)).copied().unwrap_or(0)
    }
}
