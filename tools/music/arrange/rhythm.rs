//! What the rhythm section does in each tick.

use super::follow::attenuation;
use super::parts::{Hit, Part};
use crate::music::opll::{Drum, Pitch, QUIETEST, drum_level};

#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    /// For each of `Drum::ALL` that is struck.
    pub volumes: [Option<u8>; 5],
    /// For voices 6 to 8, where a struck drum wants another.
    pub pitches: [Option<Pitch>; 3],
}

/// The voice that tunes a drum, the multiple of its pitch that is heard, and the range in which it sounds right.
fn tuning(drum: Drum) -> Option<(usize, f32, (f32, f32))> {
    match drum {
        Drum::Bass => Some((0, 1.0, (35.0, 200.0))),
        Drum::Snare => Some((1, 2.0, (170.0, 330.0))),
        Drum::Tom => Some((2, 5.0, (140.0, 420.0))),
        Drum::Cymbal | Drum::HiHat => None,
    }
}

/// Where a voice plays a sample's thump, the drums add only its click and its noise.
pub fn give_way(hits: &mut [Hit], parts: &[Part], voices: &[Vec<Option<usize>>]) {
    for hit in hits {
        let mut sounding = voices.iter().filter_map(|voice| *voice.get(hit.tick + 1)?).map(|part| &parts[part]);
        if sounding.any(|part| (part.sound, part.lane.0) == (hit.sound, hit.channel)) {
            hit.level *= if matches!(hit.drum, Drum::Bass | Drum::Tom) { 0.4 } else { 0.7 };
            hit.pitches.iter_mut().filter(|_| hit.drum == Drum::Snare).for_each(|hertz| *hertz = 0.0);
        }
    }
}

pub fn beats(hits: &[Hit], ticks: usize, gain: f32) -> Vec<Beat> {
    let mut beats = vec![Beat::default(); ticks];
    let mut in_order: Vec<&Hit> = hits.iter().filter(|hit| hit.tick < ticks).collect();
    in_order.sort_by(|a, b| a.tick.cmp(&b.tick).then(a.level.total_cmp(&b.level)));
    for hit in in_order {
        let volume = attenuation(drum_level(hit.drum), hit.level * gain).round();
        if volume > f32::from(QUIETEST) {
            continue;
        }
        beats[hit.tick].volumes[hit.drum as usize] = Some(volume as u8);
        let Some((voice, multiple, (lowest, highest))) = tuning(hit.drum) else { continue };
        beats[hit.tick].pitches[voice] = Some(Drum::USUAL_PITCHES[voice]);
        for (beat, &hertz) in beats[hit.tick..].iter_mut().zip(&hit.pitches) {
            // With no pitch at all, a snare is plain noise.
            let is_noise = hertz == 0.0 && hit.drum == Drum::Snare;
            beat.pitches[voice] =
                Some(if is_noise { Pitch(0) } else { Pitch::nearest(hertz.clamp(lowest, highest) / multiple) });
        }
    }
    beats
}
