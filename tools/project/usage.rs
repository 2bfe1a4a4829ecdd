//! What a game takes of the MSX's memories and of its medium.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::art::Graphics;
use super::pack::Packed;
use crate::gfx::sprite::Bank;
use crate::map::TilePage;
use crate::media::{Target, memory};

const VRAM: usize = 128 << 10;
const LINE_BYTES: usize = 128;

/// Each user of RAM with its bytes, the largest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ram(pub Vec<(String, usize)>);

/// A part of VRAM that a game fills with things of one size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Area {
    things: String,
    used: usize,
    room: usize,
    bytes_each: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub ram: Ram,
    vram: [Area; 3],
    target: Target,
    files: usize,
    capacity: usize,
    has_battery: bool,
}

impl Ram {
    pub const SIZE: usize = (memory::PROGRAM_LIMIT - memory::PROGRAM) as usize;

    pub fn used(&self) -> usize {
        self.0.iter().map(|(_, bytes)| bytes).sum()
    }

    pub(super) fn users(&self) -> String {
        let users = self.0.iter().filter(|(_, bytes)| *bytes > 0).map(|(user, bytes)| format!("{user} {bytes}"));
        users.collect::<Vec<String>>().join(", ")
    }
}

impl Usage {
    pub(super) fn new(ram: Ram, graphics: &Graphics, packed: &Packed) -> Self {
        let area = |things: &str, used: usize, room: usize, bytes_each: usize| Area {
            things: things.to_owned(),
            used,
            room,
            bytes_each,
        };
        let fullest = graphics.levels.iter().map(|level| (&graphics.pages[level.page], &level.name)).rev();
        let empty = TilePage::new(8);
        let (page, tiles) = match fullest.max_by_key(|(page, _)| page.tiles.len()) {
            Some((page, level)) => (page, format!("tiles for `{level}`")),
            None => (&empty, "tiles".to_owned()),
        };
        let count = graphics.bank.patterns.len();
        let patterns = if packed.has_pattern_cache {
            format!("sprite patterns as a cache for {count}")
        } else {
            "sprite patterns".into()
        };
        let vram = [
            area(&tiles, page.tiles.len(), page.capacity(), page.cell * page.cell / 2),
            area(&patterns, count.min(Bank::MOST_PATTERNS), Bank::MOST_PATTERNS, 32),
            area("lines of fonts", packed.font_bytes / LINE_BYTES, graphics.font_lines(), LINE_BYTES),
        ];
        let medium = &packed.medium;
        Self {
            ram,
            vram,
            target: medium.target(),
            files: medium.used(),
            capacity: medium.capacity(),
            has_battery: medium.has_battery(),
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ram, vram, target, files, capacity, has_battery } = self;
        writeln!(f, "RAM   {} bytes used, {} free: {}", ram.used(), Ram::SIZE - ram.used(), ram.users())?;
        let free: usize = vram.iter().map(|area| (area.room - area.used) * area.bytes_each).sum();
        let areas = vram.each_ref().map(|area| format!("{} of {} {}", area.used, area.room, area.things));
        writeln!(f, "VRAM  {} bytes used, {free} free: the screen, {}", VRAM - free, areas.join(", "))?;
        write!(f, "{target:<5} {} KB used, {} KB free", files >> 10, (capacity - files) >> 10)?;
        match target {
            Target::Disk => Ok(()),
            Target::Rom if *has_battery => write!(f, "; so far it fits {} with battery RAM", target.holder(*files)),
            Target::Rom => write!(f, "; so far it fits {}", target.holder(*files)),
        }
    }
}
