//! A level's objects in the order of their places, as z80src/runtime/actor/wave.asm walks through them.

use crate::diagnostic::{Diagnostic, counted};
use crate::gfx::Screen;
use crate::map::Object;
use crate::project::art::Level;

const MARGIN: i32 = 32;
const BIAS: i32 = 0x4000;
/// With the bar, this is all that shows.
const LEAST_HEIGHT: usize = 192;

fn spawns(level: &Level) -> impl Iterator<Item = &Object> {
    level.source.objects.iter().filter(|object| !object.is_trigger)
}

fn middle(object: &Object) -> [i32; 2] {
    [object.x + object.width / 2, object.y + object.height / 2]
}

fn size(level: &Level) -> [usize; 2] {
    [level.source.columns, level.source.rows].map(|cells| cells * level.source.cell)
}

/// By x and by y. A list is empty where the camera cannot move.
pub fn lists(level: &Level, record_size: usize) -> [Vec<u8>; 2] {
    [(0, Screen::WIDTH), (1, LEAST_HEIGHT)].map(|(axis, screen)| {
        let key = |object: &Object| (middle(object)[axis] + BIAS).clamp(1, 0xFFFE) as u16;
        let entries = spawns(level).zip((0..).step_by(record_size)).filter(|_| size(level)[axis] > screen);
        let mut entries: Vec<[u16; 2]> =
            entries.map(|(object, offset): (_, usize)| [key(object), offset as u16]).collect();
        entries.sort_unstable();
        [[0, 0]].into_iter().chain(entries).chain([[u16::MAX, 0]]).flatten().flat_map(u16::to_le_bytes).collect()
    })
}

pub fn out_of_reach(level: &Level) -> Option<Diagnostic> {
    let far = [Screen::WIDTH, Screen::HEIGHT];
    let is_near = |object: &Object, axis: usize| {
        (-MARGIN..size(level)[axis].max(far[axis]) as i32 + MARGIN).contains(&middle(object)[axis])
    };
    let mut lost = spawns(level).filter(|object| !object.class.is_empty() && (0..2).any(|axis| !is_near(object, axis)));
    let first = lost.next()?;
    let message = format!(
        "the level `{}` has {} that the camera never comes near",
        level.name,
        counted(1 + lost.count(), "object")
    );
    let help = format!("a wave spawns an object only if its middle is at most {MARGIN} pixels outside the level");
    Some(
        Diagnostic::warning(message)
            .note(format!("the first is a `{}` at ({}, {})", first.class, first.x, first.y))
            .help(help),
    )
}
