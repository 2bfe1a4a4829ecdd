//! Plays a tracker module with xmrs, and notes down what sounds.

use xmrs::prelude::*;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use crate::contain::contain;
use crate::diagnostic::{Diagnostic, Result};

#[derive(Clone, Copy, Default)]
pub struct Sounding {
    pub hertz: f32,
    pub gain: f32,
    pub is_struck: bool,
    pub instrument: usize,
}

pub struct Performance {
    /// Each tick's BPM and channels.
    pub ticks: Vec<(usize, Vec<Sounding>)>,
    pub loop_start: usize,
}

pub fn perform(bytes: &[u8], song: usize) -> Result<Performance> {
    contain("module", || {
        let module = Module::load(bytes).map_err(|_| Diagnostic::error("this is not a MOD, S3M, XM or IT module"))?;
        let periods = PeriodHelper::new(module.frequency_type, false);
        let mut player = XmrsPlayer::new(&module, 48_000, song);
        let mut instruments = vec![0; module.get_num_channels()];
        let (mut ticks, mut rows) = (Vec::new(), Vec::new());
        while player.advance_trace_tick() && rows.last().is_none_or(|&last| last <= player.timeline_index()) {
            let entry = module.timeline_map.entries[player.timeline_index()];
            let cells =
                module.row_at_with_playhead(song, entry.pattern_idx as usize, entry.row_idx as usize, entry.tick);
            for (instrument, (_, named)) in instruments.iter_mut().zip(cells) {
                *instrument = named.unwrap_or(*instrument);
            }
            let channels =
                player.channel_snapshots().into_iter().zip(&instruments).map(|(channel, &instrument)| Sounding {
                    // A tracker's middle C plays its sample at 8,363 Hz.
                    hertz: periods.period_to_frequency(Period::from_raw(channel.effective_period)).raw_q24_8() as f32
                        / 256.0
                        / 32.0,
                    gain: if channel.gate { f32::from(channel.volume) / 64.0 } else { 0.0 },
                    is_struck: channel.struck,
                    instrument,
                });
            ticks.push((player.get_bpm(), channels.collect()));
            rows.push(player.timeline_index());
        }
        Ok(Performance { ticks, loop_start: rows.iter().position(|&row| row == player.timeline_index()).unwrap_or(0) })
    })
}
