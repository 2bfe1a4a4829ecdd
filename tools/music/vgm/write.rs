//! Writes what the player does at 60 Hz as a VGM file.

use byteorder::{ByteOrder, LittleEndian};

use super::{
    DATA_OFFSET, END, END_OFFSET, LOOP_OFFSET, LOOP_SAMPLES, MAGIC, OPLL_CLOCK, OPLL_WRITE, PSG_CLOCK, PSG_WRITE,
    SAMPLE_RATE, TOTAL_SAMPLES, VERSION, WAIT,
};
use crate::music::score::{Event, Refresh};
use crate::music::{Song, opll, psg};

const HEADER_SIZE: usize = 0x100;

pub fn write(song: &Song) -> Vec<u8> {
    let (frames, loop_frame) = song.stored_frames(Refresh::Hz60);
    let samples = |frames: usize| (frames as f64 * SAMPLE_RATE / Refresh::Hz60.hertz()).round() as usize;
    let uses_psg = song.uses_psg();
    let commands = |events: &[Event]| -> Vec<u8> {
        let writes =
            events.iter().filter_map(Event::as_write).filter(|&(register, _)| uses_psg || register < psg::TONE);
        writes
            .flat_map(|(register, value)| {
                if register < psg::TONE {
                    [OPLL_WRITE, register, value]
                } else {
                    [PSG_WRITE, register - psg::TONE, value]
                }
            })
            .collect()
    };
    let mut bytes = [MAGIC, &[0; HEADER_SIZE - 4], &commands(&song.writes_at_start())].concat();
    let mut fields = vec![
        (VERSION, 0x151),
        (OPLL_CLOCK, opll::CLOCK as usize),
        (TOTAL_SAMPLES, samples(frames.len())),
        (DATA_OFFSET, HEADER_SIZE - DATA_OFFSET),
    ];
    fields.extend(uses_psg.then_some((PSG_CLOCK, psg::CLOCK as usize)));
    for (number, frame) in frames.iter().enumerate() {
        if loop_frame == Some(number) {
            fields.extend([
                (LOOP_OFFSET, bytes.len() - LOOP_OFFSET),
                (LOOP_SAMPLES, samples(frames.len()) - samples(number)),
            ]);
        }
        bytes.extend(commands(&frame.events));
        bytes.push(WAIT);
        bytes.extend(((samples(number + 1) - samples(number)) as u16).to_le_bytes());
    }
    bytes.push(END);
    fields.push((END_OFFSET, bytes.len() - END_OFFSET));
    fields.into_iter().for_each(|(at, value)| LittleEndian::write_u32(&mut bytes[at..], value as u32));
    bytes
}
