//! The effects of all four formats, by what they do.

use super::model::Format;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    None,
    Arpeggio,
    SlideUp,
    SlideDown,
    FineSlideUp,
    FineSlideDown,
    ExtraFineSlideUp,
    ExtraFineSlideDown,
    Portamento,
    PortamentoAndVolumeSlide,
    Glissando,
    Vibrato,
    FineVibrato,
    VibratoSpeed,
    VibratoAndVolumeSlide,
    VibratoWave,
    Finetune,
    Tremolo,
    TremoloWave,
    Tremor,
    Volume,
    ChannelVolume,
    VolumeSlide,
    /// These four are a volume column's, or E's.
    VolumeUp,
    VolumeDown,
    FineVolumeUp,
    FineVolumeDown,
    ChannelVolumeSlide,
    GlobalVolume,
    GlobalVolumeSlide,
    EnvelopePosition,
    InstrumentControl,
    Offset,
    HighOffset,
    Retrigger,
    RetriggerAndVolume,
    Cut,
    KeyOff,
    Delay,
    Speed,
    Tempo,
    Stop,
    Break,
    Jump,
    Loop,
    RowDelay,
    TickDelay,
    /// An S of S3M and IT. What it does is known only once its memory has been looked at.
    Special,
    Panning,
    Filter,
    InvertLoop,
    Backwards,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command(pub Effect, pub u8);

impl Command {
    /// Of MOD and XM, where 10 is A.
    pub fn from_digit(digit: u8, value: u8, format: Format) -> Self {
        use Effect::*;
        const DIGITS: [Effect; 13] = [
            Arpeggio,
            SlideUp,
            SlideDown,
            Portamento,
            Vibrato,
            PortamentoAndVolumeSlide,
            VibratoAndVolumeSlide,
            Tremolo,
            Panning,
            Offset,
            VolumeSlide,
            Jump,
            Volume,
        ];
        const EXTENDED: [Effect; 16] = [
            Filter,
            FineSlideUp,
            FineSlideDown,
            Glissando,
            VibratoWave,
            Finetune,
            Loop,
            TremoloWave,
            Panning,
            Retrigger,
            FineVolumeUp,
            FineVolumeDown,
            Cut,
            Delay,
            RowDelay,
            InvertLoop,
        ];
        let (high, low) = (value >> 4, value & 15);
        match (char::from_digit(digit.into(), 36).unwrap_or(' '), high) {
            ('0', _) if value == 0 => Self::default(),
            ('0'..='c', _) => Self(DIGITS[usize::from(digit)], value),
            ('d', _) => Self(Break, 10 * high + low),
            ('e', 0 | 15) if format == Format::Xm => Self::default(),
            ('e', _) => Self(EXTENDED[usize::from(high)], low),
            ('f', _) if value == 0 => Self(Stop, 0),
            ('f', _) => Self(if value < 32 { Speed } else { Tempo }, value),
            ('g', _) => Self(GlobalVolume, 2 * value.min(64)),
            ('h', _) => Self(GlobalVolumeSlide, value),
            ('k', _) => Self(KeyOff, value),
            ('l', _) => Self(EnvelopePosition, value),
            ('p' | 'y', _) => Self(Panning, value),
            ('r', _) => Self(RetriggerAndVolume, value),
            ('t', _) => Self(Tremor, value),
            ('x', 1) => Self(ExtraFineSlideUp, low),
            ('x', 2) => Self(ExtraFineSlideDown, low),
            ('z', _) => Self(Filter, value),
            _ => Self::default(),
        }
    }

    /// Of S3M and IT, where 1 is A.
    pub fn from_letter(letter: u8, value: u8, format: Format) -> Self {
        use Effect::*;
        const LETTERS: [Effect; 27] = [
            None,
            Speed,
            Jump,
            Break,
            VolumeSlide,
            SlideDown,
            SlideUp,
            Portamento,
            Vibrato,
            Tremor,
            Arpeggio,
            VibratoAndVolumeSlide,
            PortamentoAndVolumeSlide,
            ChannelVolume,
            ChannelVolumeSlide,
            Offset,
            Panning,
            RetriggerAndVolume,
            Tremolo,
            Special,
            Tempo,
            FineVibrato,
            GlobalVolume,
            GlobalVolumeSlide,
            Panning,
            Panning,
            Filter,
        ];
        match (LETTERS.get(usize::from(letter)).copied().unwrap_or_default(), format) {
            (None, _) => Self::default(),
            (Break, Format::S3m) => Self(Break, 10 * (value >> 4) + (value & 15)),
            (GlobalVolume, Format::S3m) => Self(GlobalVolume, value.saturating_mul(2)),
            (effect, _) => Self(effect, value),
        }
    }

    pub fn special(value: u8) -> Self {
        use Effect::*;
        const SPECIALS: [Effect; 16] = [
            None,
            Glissando,
            Finetune,
            VibratoWave,
            TremoloWave,
            Panning,
            TickDelay,
            InstrumentControl,
            Panning,
            Panning,
            HighOffset,
            Loop,
            Cut,
            Delay,
            RowDelay,
            Filter,
        ];
        Self(if value == 0x9F { Backwards } else { SPECIALS[usize::from(value >> 4)] }, value & 15)
    }

    pub fn from_xm_column(byte: u8) -> Self {
        use Effect::*;
        let low = byte & 15;
        match byte >> 4 {
            _ if (0x10..=0x50).contains(&byte) => Self(Volume, byte - 0x10),
            high @ 6..=11 => Self(
                [VolumeDown, VolumeUp, FineVolumeDown, FineVolumeUp, VibratoSpeed, Vibrato][usize::from(high - 6)],
                low,
            ),
            12..=14 => Self(Panning, low),
            15 => Self(Portamento, low << 4),
            _ => Self::default(),
        }
    }

    pub fn from_it_column(byte: u8) -> Self {
        use Effect::*;
        const PORTAMENTO_SPEEDS: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
        let tens = |first: u8| (usize::from((byte - first) / 10), (byte - first) % 10);
        match byte {
            0..=64 => Self(Volume, byte),
            65..=104 => Self([FineVolumeUp, FineVolumeDown, VolumeUp, VolumeDown][tens(65).0], tens(65).1),
            105..=124 => Self([SlideDown, SlideUp][tens(105).0], 4 * tens(105).1),
            128..=192 => Self(Panning, byte - 128),
            193..=202 => Self(Portamento, PORTAMENTO_SPEEDS[usize::from(byte - 193)]),
            203..=212 => Self(Vibrato, byte - 203),
            _ => Self::default(),
        }
    }

    /// What the report calls it, and whether a chip can follow it.
    pub fn name(self) -> Option<(&'static str, bool)> {
        use Effect::*;
        let followed = match self.0 {
            None | Special => return Option::None,
            Panning => return Some(("panning", false)),
            Filter => return Some(("filter", false)),
            InvertLoop => return Some(("invert loop", false)),
            Backwards => return Some(("playing backwards", false)),
            VibratoWave | TremoloWave if self.1 & 3 == 3 => return Some(("the random waveform", false)),
            Arpeggio => "arpeggio",
            SlideUp | SlideDown | FineSlideUp | FineSlideDown | ExtraFineSlideUp | ExtraFineSlideDown => "pitch slide",
            Portamento | PortamentoAndVolumeSlide => "portamento",
            Glissando => "glissando",
            Vibrato | FineVibrato | VibratoSpeed | VibratoAndVolumeSlide | VibratoWave => "vibrato",
            Finetune => "finetune",
            Tremolo | TremoloWave => "tremolo",
            Tremor => "tremor",
            Volume | ChannelVolume => "volume",
            VolumeSlide | VolumeUp | VolumeDown | FineVolumeUp | FineVolumeDown | ChannelVolumeSlide => "volume slide",
            GlobalVolume | GlobalVolumeSlide => "global volume",
            EnvelopePosition | InstrumentControl => "envelope control",
            Offset | HighOffset => "sample offset",
            Retrigger | RetriggerAndVolume => "retrigger",
            Cut | KeyOff => "note cut",
            Delay => "note delay",
            Speed | Tempo | Stop => "speed or BPM",
            Break => "pattern break",
            Jump => "jump",
            Loop => "pattern loop",
            RowDelay => "pattern delay",
            TickDelay => "tick delay",
        };
        Some((followed, true))
    }
}
