//! Closes a song's loop.

use crate::music::opll::{KEY, KEY_ON, RHYTHM, VOICES};
use crate::music::psg;
use crate::music::score::{Event, Registers, events};

/// The song was played on into its repeat. The jump back goes where the repeat has become most like the first
/// pass, so the notes that ring over the loop point are heard to their end. What still differs is set right there.
/// Gives the tick to jump to.
pub fn close(ticks: &mut Vec<Vec<Event>>, start: Registers, loop_start: usize, length: usize) -> usize {
    let states: Vec<Registers> = (ticks.iter())
        .scan(start, |registers, events| {
            let before = registers.clone();
            registers.apply(events);
            Some(before)
        })
        .collect();
    let corrections = |later: usize| states[length + later].writes_to_reach(&states[loop_start + later]);
    let cost = |later: usize| {
        let is_heard = |register: u8| {
            let key = KEY + (register & 15);
            !(0x10..psg::TONE).contains(&register)
                || usize::from(register & 15) >= VOICES
                || [length, loop_start].iter().any(|pass| states[pass + later].get(key) & KEY_ON != 0)
        };
        let busy = ticks[loop_start + later].len() + ticks[length + later - 1].len();
        let writes = corrections(later);
        let harm: usize = writes.iter().map(|&(register, _)| if is_heard(register) { 100 } else { 4 }).sum();
        harm + if writes.is_empty() { 0 } else { busy }
    };
    let later = (0..ticks.len() - length).min_by_key(|&later| cost(later)).unwrap_or(0);

    // Setting a drum's bit would strike it, and the player clears it before each strike anyway.
    let mut fixes: Vec<Event> =
        events(corrections(later).into_iter().filter(|&(register, _)| register != RHYTHM)).collect();
    let tempo = |end: usize| ticks[..end].iter().flatten().rfind(|event| matches!(event, Event::Tempo(_))).copied();
    let resumed = tempo(loop_start + later + 1).filter(|&own| Some(own) != tempo(length + later));
    ticks.truncate(length + later);
    ticks[length + later - 1].append(&mut fixes);
    if let Some(tempo) = resumed.filter(|tempo| !ticks[loop_start + later].contains(tempo)) {
        ticks[loop_start + later].insert(0, tempo);
    }
    loop_start + later
}
