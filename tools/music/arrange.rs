//! Gives each of a module's first nine channels an OPLL voice.

use super::module::Performance;
use super::opll::{self, KEY, KEY_ON, PITCH_LOW, VOICES, VOLUME};
use super::score::{Event, Score, Tempo};

pub fn arrange(performance: &Performance) -> Score {
    let mut score = Score { ticks: Vec::new(), loop_start: Some(performance.loop_start) };
    let (mut registers, mut tempo) = ([None; 0x40], None);
    for (tick, (bpm, channels)) in performance.ticks.iter().enumerate() {
        if tick == performance.loop_start {
            (registers, tempo) = ([None; 0x40], None);
        }
        let mut events = Vec::new();
        if tempo.replace(bpm) != Some(bpm) {
            events.push(Event::Tempo(Tempo::new(*bpm as f64 / 2.5)));
        }
        for (voice, channel) in (0..VOICES as u8).zip(channels) {
            let [high, low] = opll::pitch(channel.hertz).to_be_bytes();
            let level = ((-20.0 * channel.gain.log10() / 3.0).round() as u8).min(15);
            let patch = (channel.instrument % 15 + 1) as u8;
            let key = if channel.gain > 0.0 { high | KEY_ON } else { high };
            let writes = [(KEY, high), (VOLUME, patch << 4 | level), (PITCH_LOW, low), (KEY, key)];
            for (register, value) in writes.into_iter().skip(usize::from(!channel.is_struck)) {
                if registers[usize::from(register + voice)].replace(value) != Some(value) {
                    events.push(Event::Write(register + voice, value));
                }
            }
        }
        score.ticks.push(events);
    }
    score
}
