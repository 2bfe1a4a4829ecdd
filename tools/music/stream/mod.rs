//! The packed song that the Z80 plays. docs/formats.md describes it.

mod items;
mod op;
mod pack;
mod play;
mod room;

pub(crate) use op::write_constants;
use play::Player;
pub use play::{Frame, Load};

use super::score::{Event, REGISTERS, Refresh, Registers, Score, events};
use super::{Chip, psg};
use crate::diagnostic::{Diagnostic, Result};
use crate::media::memory;

/// What a game can hold if it has nothing else.
const LARGEST: usize = (memory::PROGRAM_LIMIT - memory::PROGRAM) as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Song {
    bytes: Vec<u8>,
    /// The ticks in one pass, and in all that is stored.
    length: usize,
    stored: usize,
    loop_start: Option<usize>,
}

impl Song {
    /// What each frame of a score takes without repeats.
    pub(super) fn plain_loads(score: &Score, codes: Chip) -> Vec<Load> {
        play::loads(&items::of(score, codes).without_repeats(), usize::MAX)
    }

    /// No repeat takes a frame beyond `most_cycles`.
    pub(super) fn pack(score: &Score, codes: Chip, most_cycles: u32) -> Result<Self> {
        let bytes = pack::pack(&items::of(score, codes), most_cycles);
        if bytes.len() > LARGEST {
            let error = Diagnostic::error(format!(
                "this song takes {} bytes, {} more than the MSX has room for",
                bytes.len(),
                bytes.len() - LARGEST
            ));
            return Err(error.help("shorten it, split it into several songs, or for a module set `detail` to \"low\" or use fewer `voices`").into());
        }
        Ok(Self { bytes, length: score.length, stored: score.ticks.len(), loop_start: score.loop_start })
    }

    /// The file that the game loads.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn loops(&self) -> bool {
        self.loop_start.is_some()
    }

    /// The writes that take chips from power-on to where the first frame finds them.
    pub(super) fn writes_at_start(&self) -> Vec<Event> {
        let stopped = Registers::default();
        events((0..REGISTERS).map(|register| (register, stopped.get(register))).filter(|&(_, value)| value != 0))
            .chain(self.set_up())
            .collect()
    }

    /// The writes that `music.play` makes, before the first frame.
    pub fn set_up(&self) -> Vec<Event> {
        Player::start(&self.bytes, Refresh::Hz60).1
    }

    /// What the Z80 does in each frame, for as long as the song plays.
    pub fn frames(&self, refresh: Refresh) -> impl Iterator<Item = Frame> {
        Player::start(&self.bytes, refresh).0
    }

    /// The frames of one pass from the first row.
    pub fn one_pass(&self, refresh: Refresh) -> impl Iterator<Item = Frame> {
        self.frames(refresh).take_while(|frame| frame.tick < self.length)
    }

    /// The frames of all that is stored, and the one from which they repeat.
    pub(super) fn stored_frames(&self, refresh: Refresh) -> (Vec<Frame>, Option<usize>) {
        let frames: Vec<Frame> =
            self.frames(refresh).take_while(|frame| !self.loops() || frame.tick < self.stored).collect();
        let loop_frame = self.loop_start.map(|tick| frames.iter().rposition(|frame| frame.tick <= tick).unwrap_or(0));
        (frames, loop_frame)
    }

    pub(super) fn uses_psg(&self) -> bool {
        let events = self.stored_frames(Refresh::Hz60).0.into_iter().flat_map(|frame| frame.events);
        events.chain(self.set_up()).filter_map(|event| event.as_write()).any(|(register, _)| register >= psg::TONE)
    }

    /// One pass, rendered with ymfm as a 60 Hz MSX plays it: 16-bit mono.
    pub fn to_wav(&self) -> Vec<u8> {
        super::render::wav(self)
    }

    /// The writes of a 60 Hz MSX, with the loop.
    pub fn to_vgm(&self) -> Vec<u8> {
        super::vgm::write(self)
    }

    pub fn seconds(&self) -> f64 {
        self.one_pass(Refresh::Hz60).count() as f64 / Refresh::Hz60.hertz()
    }

    /// The most cycles that any frame can take at either refresh rate, however its ticks fall.
    pub fn worst_cycles(&self) -> u32 {
        self.loads().iter().map(|load| load.cycles).max().unwrap_or(0)
    }

    /// Over all that is stored, and the jump back.
    pub(super) fn loads(&self) -> Vec<Load> {
        play::loads(&self.bytes, self.stored + 4)
    }
}
