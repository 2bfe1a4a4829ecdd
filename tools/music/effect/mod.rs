//! Sound effects: a few writes for each sixtieth of a second, on one channel.

mod ayfx;
mod synth;

pub use synth::Synth;

use super::arrange::Arranged;
use super::opll::{KEY, PITCH_LOW, VOLUME};
use super::options::{Choice, Options};
use super::score::{Event, Refresh};
use super::{arrange, budget, listen, module, overrides, psg};
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::tables::Tables;

/// The OPLL voice that effects borrow: the last that a song with drums has.
const VOICE: u8 = 5;
/// Plus a number of frames. With none, it ends the effect.
const WAIT: u8 = 0x80;
const LONGEST_SECONDS: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PsgChannel {
    A,
    B,
    #[default]
    C,
}

/// What a PSG channel does for one frame.
#[derive(Clone, Copy, Debug, Default)]
struct PsgFrame {
    volume: u8,
    tone: Option<u16>,
    noise: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// 0 to 2 for the PSG's channels, or 3.
    slot: u8,
    /// The writes of each frame.
    pub frames: Vec<Vec<(u8, u8)>>,
}

pub(super) fn write_constants(tables: &mut Tables) {
    tables.constant("effect.VOICE", VOICE.into());
    tables.constant("effect.WAIT", WAIT.into());
}

impl Effect {
    /// Reads an .afx file, or effect number `in_bank` of an .afb file.
    pub fn from_ayfx(bytes: &[u8], in_bank: Option<usize>, channel: PsgChannel) -> Result<Self> {
        Self::on_psg(&ayfx::read(bytes, in_bank)?, channel)
    }

    pub fn from_synth(synth: &Synth, channel: PsgChannel) -> Result<Self> {
        Self::on_psg(&synth.frames()?, channel)
    }

    /// Plays a module's song once on one voice, with the patches in ROM, up to the end of its last note.
    pub fn from_module(bytes: &[u8], song: usize) -> Result<Converted<Self>> {
        let options = Options { song, once: true, drums: Some(false), voices: Some(1), ..Options::default() };
        let Converted { value: performance, mut warnings } = module::perform(bytes, song)?;
        let choices: Vec<Choice> =
            overrides::resolve(&performance, &options, &mut warnings).0.into_iter().map(Choice::for_effect).collect();
        let warnings = Diagnostics::check(warnings)?;
        let (voicings, _) = listen::listen(&performance, &choices, listen::UserPatch::None);
        let score = arrange::Arrangement::new(&performance, &voicings, &choices, None, &options).score(
            &performance,
            &[],
            true,
            &vec![budget::MOST_WRITES; performance.bpms.len()],
        );
        let on_voice = |events: Vec<Event>| {
            events.iter().filter_map(Event::as_write).map(|(register, value)| (register + VOICE, value)).collect()
        };
        let mut frames: Vec<Vec<(u8, u8)>> = super::Song::pack(&score, super::Chip::Opll, u32::MAX)?
            .frames(Refresh::Hz60)
            .map(|frame| on_voice(frame.events))
            .collect();
        frames.truncate(frames.iter().rposition(|writes| !writes.is_empty()).map_or(0, |last| last + 1));
        // The voice comes as the song left it, and the score expects it as `music.stop` does.
        frames.iter_mut().take(1).for_each(|first| {
            drop(first.splice(..0, [(KEY + VOICE, 0), (PITCH_LOW + VOICE, 0), (VOLUME + VOICE, 0x0F)]))
        });
        Ok(Converted { value: Self::new(3, frames)?, warnings })
    }

    fn on_psg(frames: &[PsgFrame], channel: PsgChannel) -> Result<Self> {
        let (number, mut held) = (channel as u8, [None; 16]);
        let writes = |frame: &PsgFrame| {
            let tone = frame.tone.into_iter().flat_map(|period| (psg::TONE + 2 * number..).zip(period.to_le_bytes()));
            let off = u8::from(frame.tone.is_none()) | u8::from(frame.noise.is_none()) << 3;
            let all = tone
                .chain(frame.noise.map(|period| (psg::NOISE, period)))
                .chain([(psg::MIXER, off << number), (psg::VOLUME + number, frame.volume)]);
            all.filter(|&(register, value)| held[usize::from(register - psg::TONE)].replace(value) != Some(value))
                .collect()
        };
        Self::new(number, frames.iter().map(writes).collect())
    }

    fn new(slot: u8, frames: Vec<Vec<(u8, u8)>>) -> Result<Self> {
        if !(1..=60 * LONGEST_SECONDS).contains(&frames.len()) {
            let error = Diagnostic::error(format!("this effect lasts {:.1} s", frames.len() as f32 / 60.0));
            return Err(error.help(format!("an effect has some sound, and ends within {LONGEST_SECONDS} s")).into());
        }
        Ok(Self { slot, frames })
    }

    /// As `effect.play` reads it. A `priority` of 0 counts as 1.
    pub fn to_bytes(&self, priority: u8) -> Vec<u8> {
        let mut bytes = vec![self.slot, priority.max(1)];
        for run in self.frames.chunk_by(|_, next| next.is_empty()) {
            bytes.extend(run[0].iter().flat_map(|&(register, value)| [register, value]));
            bytes.extend(run.chunks(127).map(|frames| WAIT + frames.len() as u8));
        }
        bytes.push(WAIT);
        bytes
    }
}
