//! Codes a score as items, each of which stands for a few writes, a wait or a mark.

use std::collections::BTreeMap;

use super::op;
use crate::music::opll::{KEY, KEY_ON, PITCH_LOW, RHYTHM, VOICES, VOLUME};
use crate::music::score::{Event, Registers, Score, events};
use crate::music::{Chip, psg};

/// One item's bytes.
pub type Item = Vec<u8>;

pub struct Items {
    /// The values of a voice's two pitch registers, which BEND and STRIKE choose from.
    pub pitches: Vec<[u8; 2]>,
    pub items: Vec<Item>,
    /// The item that follows the last.
    pub loop_start: Option<usize>,
    chip: Chip,
}

impl Items {
    /// What stands before the first item.
    pub fn header(&self) -> Vec<u8> {
        [
            vec![self.pitches.len() as u8],
            self.pitches.concat(),
            Vec::from_iter((self.chip == Chip::Psg).then_some(op::PSG_CODES)),
        ]
        .concat()
    }

    /// A stream that plays them once.
    pub fn without_repeats(&self) -> Vec<u8> {
        [self.header(), self.items.concat(), vec![op::STOP]].concat()
    }
}

pub fn of(score: &Score, chip: Chip) -> Items {
    let mut uses: BTreeMap<[u8; 2], usize> = BTreeMap::new();
    code(score, chip, &mut |pitch| {
        *uses.entry(pitch).or_default() += 1;
        Some(0)
    });
    let mut by_use: Vec<([u8; 2], usize)> = uses.into_iter().filter(|&(_, count)| count > 1).collect();
    by_use.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let pitches: Vec<[u8; 2]> = by_use.into_iter().take(op::MOST_PITCHES).map(|(pitch, _)| pitch).collect();
    let (items, loop_start) =
        code(score, chip, &mut |pitch| pitches.iter().position(|&known| known == pitch).map(|index| 2 * index as u8));
    Items { pitches, items, loop_start, chip }
}

/// Gives a pitch's place in the table.
type PitchTable<'a> = &'a mut dyn FnMut([u8; 2]) -> Option<u8>;

struct Coder<'a> {
    items: Vec<Item>,
    /// The registers on the first pass and, inside the loop, on later ones. An item must be right for both.
    states: Vec<Registers>,
    table: PitchTable<'a>,
    chip: Chip,
}

fn code(score: &Score, chip: Chip, table: PitchTable) -> (Vec<Item>, Option<usize>) {
    let set_up: Vec<Event> = events(score.set_up.iter().copied()).collect();
    let mut at_end = Registers::default();
    std::iter::once(&set_up).chain(&score.ticks).for_each(|tick| at_end.apply(tick));

    let mut coder = Coder { items: Vec::new(), states: vec![Registers::default()], table, chip };
    coder.events(&set_up);
    coder.wait(1);
    let (mut waiting, mut loop_start) = (0, None);
    for (tick, events) in score.ticks.iter().enumerate() {
        if !events.is_empty() || score.loop_start == Some(tick) {
            coder.wait(std::mem::take(&mut waiting));
        }
        if score.loop_start == Some(tick) {
            loop_start = Some(coder.items.len());
            coder.states.push(at_end.clone());
        }
        coder.events(events);
        waiting += 1;
    }
    coder.wait(waiting);
    if loop_start.is_none() {
        coder.events(&events(at_end.writes_to_release()).collect::<Vec<Event>>());
    }
    (coder.items, loop_start)
}

impl Coder<'_> {
    fn wait(&mut self, mut ticks: usize) {
        while ticks > 0 {
            let step = ticks.min(op::LONGEST_WAIT);
            self.items.push(if step <= op::SHORT_WAITS {
                vec![op::WAIT + step as u8 - 1]
            } else {
                vec![op::LONG_WAIT, step as u8]
            });
            ticks -= step;
        }
    }

    fn events(&mut self, mut events: &[Event]) {
        while let Some(&first) = events.first() {
            let writes: Vec<(u8, u8)> = events.iter().take(3).map_while(Event::as_write).collect();
            let (item, taken) = match first {
                Event::Write(..) if self.chip == Chip::Psg => self.for_psg(&writes),
                Event::Write(register, value) => self.shorthand(&writes).unwrap_or((vec![register, value], 1)),
                Event::Cue(cue) => (vec![op::CUE, cue], 1),
                Event::Tempo(tempo) => {
                    let steps = tempo.0.iter().flat_map(|step| step.wrapping_neg().to_le_bytes().into_iter().take(3));
                    ([op::TEMPO].into_iter().chain(steps).collect(), 1)
                }
            };
            self.states.iter_mut().for_each(|state| state.apply(&events[..taken]));
            self.items.push(item);
            events = &events[taken..];
        }
    }

    fn known(&self, register: u8) -> Option<u8> {
        let value = self.states[0].get(register);
        self.states.iter().all(|state| state.get(register) == value).then_some(value)
    }

    /// As `shorthand`, in the PSG's codes.
    fn for_psg(&mut self, writes: &[(u8, u8)]) -> (Item, usize) {
        let (register, value) = (writes[0].0 - psg::TONE, writes[0].1);
        let high = writes.get(1).filter(|next| register < 6 && register % 2 == 0 && next.0 == writes[0].0 + 1);
        match high.and_then(|high| (self.table)([value, high.1])) {
            Some(place) if place < 2 * op::NEAR_PITCHES => {
                (vec![op::PSG_PITCH + register / 2 * op::NEAR_PITCHES + place / 2], 2)
            }
            Some(place) => (vec![(op::PSG_FAR_PITCH + register / 2) << 2 | op::PSG_OTHER, place], 2),
            None if writes[0].0 >= psg::VOLUME => (vec![value << 2 | (writes[0].0 - psg::VOLUME)], 1),
            None => (vec![register << 2 | op::PSG_OTHER, value], 1),
        }
    }

    /// An item for the first of `writes`, and how many of them it stands for.
    fn shorthand(&mut self, writes: &[(u8, u8)]) -> Option<(Item, usize)> {
        let (register, value) = writes[0];
        let voice = register & 15;
        let (low, key) = (PITCH_LOW + voice, KEY + voice);
        if let [(RHYTHM, off), (RHYTHM, on), ..] = *writes {
            let struck = on & !off;
            let is_plain =
                struck != 0 && on == off | struck && self.states.iter().all(|state| state.get(RHYTHM) & !struck == off);
            return is_plain.then(|| (vec![op::DRUMS, struck], 2));
        }
        if usize::from(voice) >= VOICES {
            return None;
        }
        let releases = register == key && self.known(key).is_some_and(|before| value == before & !KEY_ON);
        match *writes {
            [_, (second, low_value), (third, high), ..] if releases && (second, third) == (low, key) => Some(
                (self.table)([low_value, high])
                    .map_or((vec![op::RELEASE | voice], 1), |place| (vec![op::STRIKE | voice, place], 3)),
            ),
            [_, second, ..] if releases && second == (key, value | KEY_ON) => Some((vec![op::RESTRIKE | voice], 2)),
            _ if releases => Some((vec![op::RELEASE | voice], 1)),
            [_, (second, high), ..] if (register, second) == (low, key) => {
                Some((vec![op::BEND | voice, (self.table)([value, high])?], 2))
            }
            _ => (register == VOLUME + voice && self.known(register)?.checked_add(1) == Some(value))
                .then(|| (vec![op::QUIETER | voice], 1)),
        }
    }
}
