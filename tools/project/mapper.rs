//! Leaves the memory mapper to a game that switches its segments itself.

use std::ops::RangeInclusive;

use crate::asm::{LineKind, Program};
use crate::game::{Places, Scene};
use crate::media::memory;

const PORTS: RangeInclusive<u8> = 0xFC..=0xFF;
const RET: u8 = 0xC9;
/// How many instructions may stand between `ld c,PORT` and its `out (c),a`.
const REACH: usize = 8;

/// `code` has the bytes from each instruction on.
fn writes_to_a_port(code: &[&[u8]]) -> bool {
    let is_out_by_c =
        |bytes: &&[u8]| matches!(bytes, [0xED, 0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x79 | 0xA3 | 0xAB, ..]);
    (0..code.len()).any(|at| match code[at] {
        [0xD3, port, ..] => PORTS.contains(port),
        [0x0E | 0x01, port, ..] => PORTS.contains(port) && code[at..].iter().take(2 + REACH).any(is_out_by_c),
        _ => false,
    })
}

/// Turns the cache of the disk off in such a game's `bytes`, because it would overwrite the game's segments.
pub fn make_way(bytes: &mut [u8], program: &Program, scenes: &[Scene]) {
    let label = |name: &str| program.symbols.of_runtime(name).map(|address| address as usize);
    let (Some(start), Some(game_end)) = (label("cache.start"), label("image.assets")) else { return };
    let is_used_in = |scene: Option<&Scene>| {
        let (origin, own) = match scene {
            Some(scene) => (label("scene.start").unwrap_or_default(), scene.bytes.as_slice()),
            None => (memory::PROGRAM.into(), &*bytes),
        };
        let lines = Places::new(&program.symbols, &program.listing, scenes, scene).lines;
        let addresses =
            lines.iter().filter(|line| line.kind == LineKind::Instruction).map(|line| usize::from(line.address));
        let code = addresses
            .filter(|&address| address < game_end)
            .filter_map(|address| own.get(address.checked_sub(origin)?..));
        writes_to_a_port(&code.collect::<Vec<&[u8]>>())
    };
    if is_used_in(None) || scenes.iter().map(Some).any(is_used_in) {
        bytes[start - usize::from(memory::PROGRAM)] = RET;
    }
}
