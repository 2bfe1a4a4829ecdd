//! The packed song that the Z80 plays.

use super::score::{Event, Refresh, Score, Tempo};
use crate::diagnostic::{Diagnostic, Result};
use crate::tables::Tables;

const WAIT: u8 = 0x80;
const TEMPO: u8 = 0x50;
const JUMP: u8 = 0x51;

pub(crate) fn write_constants(tables: &mut Tables) {
    for (name, code) in [("WAIT", WAIT), ("TEMPO", TEMPO), ("JUMP", JUMP)] {
        tables.constant(&format!("music.OP_{name}"), code.into());
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Song {
    bytes: Vec<u8>,
}

impl Song {
    pub(super) fn pack(score: &Score) -> Result<Self> {
        let (mut bytes, mut loop_at) = (Vec::new(), 0);
        for (tick, events) in score.ticks.iter().enumerate() {
            if score.loop_start == Some(tick) {
                loop_at = bytes.len();
            } else if let Some(wait @ WAIT..=0xFE) = bytes.last_mut().filter(|_| events.is_empty()) {
                *wait += 1;
                continue;
            }
            for event in events {
                match *event {
                    Event::Write(register, value) => bytes.extend([register, value]),
                    Event::Tempo(tempo) => bytes.extend(
                        [TEMPO]
                            .into_iter()
                            .chain(tempo.0.iter().flat_map(|step| step.to_le_bytes().into_iter().take(3))),
                    ),
                }
            }
            bytes.push(WAIT + 1);
        }
        let loop_at = u16::try_from(bytes.len())
            .map(|_| loop_at as u16)
            .map_err(|_| Diagnostic::error("this song is too long for memory"))?;
        bytes.push(JUMP);
        bytes.extend(loop_at.to_le_bytes());
        Ok(Self { bytes })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the Z80 does in each frame, for as long as the song plays.
    pub fn frames(&self, refresh: Refresh) -> impl Iterator<Item = Vec<Event>> {
        let (mut at, mut due, mut step) = (0, 0i64, 1);
        std::iter::from_fn(move || {
            let mut events = Vec::new();
            due -= step;
            while due < 0 {
                let (length, next) = (
                    match self.bytes[at] {
                        TEMPO => 7,
                        WAIT.. => 1,
                        _ => 2,
                    },
                    &self.bytes[at..],
                );
                at += length;
                match *next {
                    [TEMPO, a, b, c, d, e, f, ..] => {
                        step = Tempo([u32::from_le_bytes([a, b, c, 0]), u32::from_le_bytes([d, e, f, 0])])
                            .step(refresh)
                            .into()
                    }
                    [JUMP, low, high, ..] => at = u16::from_le_bytes([low, high]).into(),
                    [wait @ WAIT..=0xFF, ..] => due += i64::from(wait - WAIT) << 16,
                    [register, value, ..] => events.push(Event::Write(register, value)),
                    _ => return None,
                }
            }
            Some(events)
        })
    }
}
