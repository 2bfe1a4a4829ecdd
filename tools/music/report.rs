//! Tells the musician what was done with a song.

use std::fmt::Write;

use super::arrange::Arranged;
use super::listen::{Tone, Voicing};
use super::module::Performance;
use super::opll::semitones;
use super::{Chip, Event, Refresh, Song};
use crate::diagnostic::{Diagnostic, counted};

/// Less than this share of an instrument is not reported as lost.
const NOTICEABLE: f32 = 0.05;
/// The rate at which trackers play a sample for their middle C.
const MIDDLE_C_RATE: f32 = 8363.0;

/// The note that is heard at that rate, with its cents.
fn note_name(tone: &Tone) -> String {
    let above_c0 = semitones(tone.frequency * MIDDLE_C_RATE / 440.0) + 57.0;
    let (key, cents) = (above_c0.round() as i32, ((above_c0 - above_c0.round()) * 100.0).round());
    let name = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"][key.rem_euclid(12) as usize];
    format!("{name}{}{}", key.div_euclid(12), if cents.abs() >= 10.0 { format!("{cents:+}c") } else { String::new() })
}

pub fn module(performance: &Performance, voicings: &[Voicing], arrangement: &dyn Arranged, chip: Chip) -> String {
    let mut text = String::new();
    if performance.songs.len() > 1 {
        let starts: Vec<String> =
            performance.songs.iter().enumerate().map(|(song, order)| format!("{song} from order {order}")).collect();
        let _ = writeln!(text, "songs: {}", starts.join(", "));
    }
    let _ = writeln!(text, "instruments, with the notes that they make at 8,363 Hz:");
    let mut lines: Vec<(usize, String)> = Vec::new();
    for ((sound, voicing), dropped) in performance.sounds.iter().zip(voicings).zip(arrangement.dropped()) {
        let parts: Vec<String> = match voicing {
            Voicing::Silent => vec!["off".to_owned()],
            Voicing::Tones(tones) if chip == Chip::Psg => {
                tones.iter().filter(|tone| !tone.is_overtone).map(note_name).collect()
            }
            Voicing::Tones(tones) => tones.iter().map(|tone| format!("{} {}", tone.patch, note_name(tone))).collect(),
            Voicing::Drums(kit) => kit.usual_drums().iter().map(ToString::to_string).collect(),
        };
        let lost = if *dropped >= 0.005 { format!(", {:.0}% dropped", 100.0 * dropped) } else { String::new() };
        lines.push((sound.number, format!("{:>4} {:<26.26} {}{lost}\n", sound.number, sound.name, parts.join(" + "))));
    }
    lines.sort_by_key(|&(number, _)| number);
    text.extend(lines.into_iter().map(|(_, line)| line));
    text += &arrangement.summary();
    for (heading, is_followed) in
        [("effects".to_owned(), true), (format!("effects that the {chip} cannot follow"), false)]
    {
        let names: Vec<&str> =
            performance.effects.iter().filter(|effect| effect.1 == is_followed).map(|effect| effect.0).collect();
        if !names.is_empty() {
            let _ = writeln!(text, "{heading}: {}", names.join(", "));
        }
    }
    text
}

pub fn losses(performance: &Performance, arrangement: &dyn Arranged) -> Option<Diagnostic> {
    let lost = performance.sounds.iter().zip(arrangement.dropped()).filter(|&(_, &dropped)| dropped >= NOTICEABLE);
    let lost: Vec<String> =
        lost.map(|(sound, dropped)| format!("{:.0}% of instrument {}", 100.0 * dropped, sound.number)).collect();
    let warning = Diagnostic::warning(format!("there was no voice for {}", lost.join(", ")));
    (!lost.is_empty())
        .then(|| warning.help("the OPLL has nine voices, or six and the drums; the quietest notes are dropped"))
}

pub fn stream(song: &Song) -> String {
    let (mut frames, mut writes, mut cues, mut cycles) = (0, 0, 0, 0);
    for frame in song.one_pass(Refresh::Hz60) {
        let cues_here = frame.events.iter().filter(|event| matches!(event, Event::Cue(_))).count();
        (frames, writes, cues, cycles) =
            (frames + 1, writes + frame.events.len() - cues_here, cues + cues_here, cycles + frame.cycles as usize);
    }
    let (seconds, size) = (song.seconds(), song.bytes().len());
    let cues = if cues > 0 { format!(", with {}", counted(cues, "cue")) } else { String::new() };
    let worst = song.worst_cycles();
    [
        format!("length: {seconds:.2} s, {}{cues}", if song.loops() { "looping" } else { "once" }),
        format!("size: {size} bytes, {:.0} a second", size as f64 / seconds),
        format!(
            "Z80: {:.1} writes and {} cycles a frame on average; at most {worst} cycles, {:.0}% of a frame",
            writes as f64 / frames as f64,
            cycles / frames,
            f64::from(worst) / 597.36
        ),
    ]
    .join("\n")
}
