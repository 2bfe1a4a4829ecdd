//! Puts converted assets on the disk, and writes the assembly through which the game finds them.

use std::collections::BTreeSet;

use super::art::{Graphics, Level};
use super::manifest::Name;
use super::sound::Sounds;
use crate::diagnostic::Diagnostic;
use crate::gfx::sprite::Sprite;
use crate::map::{ObjectLayout, TilePage};
use crate::media::{self, Disk, memory};
use crate::music;
use crate::tables::{Tables, constant_name, symbol_name};

/// The room that the loader has on the disk, before its own size is known.
const LOADER_SECTORS: usize = 6;
const LEVEL_HEADER_SIZE: usize = 8;
const PART_SIZE: i64 = 5;

/// The largest asset of a kind, which sets the size of the buffer for all.
#[derive(Clone, Debug, Default)]
pub struct Largest {
    pub name: String,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Packed {
    /// Its first file is the loader's place. The program is still to be added.
    pub disk: Disk,
    /// Symbols that the runtime needs before it is assembled.
    pub constants: Tables,
    /// Data that becomes part of the program.
    pub assets: String,
    pub largest_level: Largest,
    pub largest_song: Largest,
}

impl Largest {
    fn consider(&mut self, name: &Name, bytes: usize) {
        if bytes > self.bytes {
            *self = Self { name: name.to_string(), bytes };
        }
    }
}

impl Packed {
    pub fn new(graphics: &Graphics, sounds: &Sounds, found: &mut Vec<Diagnostic>) -> Self {
        let mut packed = Self::default();
        let loader = packed.disk.add("loader", "BIN", vec![0; LOADER_SECTORS * 512]);
        let mut palettes = Tables::default();
        for (name, palette) in &graphics.palettes {
            palettes.bytes(&format!("palettes.{name}"), &palette.to_vdp(), 32);
        }
        packed.assets += &palettes.to_asm(".");
        packed.sprites(graphics, found);
        packed.levels(graphics);
        for (name, palette, vram) in &graphics.pictures {
            let entry = packed.file(name, "PIC", [palette.to_vdp().as_slice(), vram].concat());
            packed.assets += &format!("pictures.{name}:\n{entry}");
        }
        for (name, song) in &sounds.songs {
            packed.largest_song.consider(name, song.len());
            let entry = packed.file(name, "FM", song.clone());
            packed.assets += &format!("songs.{name}:\n{entry}");
        }

        let mut effects = Tables::default();
        sounds.effects.iter().for_each(|(name, bytes)| effects.bytes(&format!("effects.{name}"), bytes, 32));
        packed.assets += &effects.to_asm(".");

        let cell = graphics.pages.first().map_or(8, |page| page.cell);
        let sizes = [
            ("disk.LOADER_SECTOR", loader.first_sector),
            ("disk.LOADER_SECTORS", loader.sectors),
            ("disk.PROGRAM_SECTOR", packed.disk.next_sector()),
            ("level.HEADER_SIZE", LEVEL_HEADER_SIZE),
            ("level.CELL_SIZE", cell),
            ("level.CELL_SHIFT", cell.ilog2() as usize),
            ("level.BUFFER_SIZE", packed.largest_level.bytes),
            ("music.BUFFER_SIZE", packed.largest_song.bytes),
        ];
        sizes.into_iter().for_each(|(name, value)| packed.constants.constant(name, value as i64));
        memory::NAMED
            .into_iter()
            .for_each(|(name, address)| packed.constants.constant(&format!("memory.{name}"), address.into()));
        music::write_constants(&mut packed.constants);
        packed
    }

    /// Adds a file. Returns its entry, as `file.open` takes it, and its length.
    fn file(&mut self, name: &impl ToString, extension: &str, bytes: Vec<u8>) -> String {
        let extent = self.disk.add(&name.to_string(), extension, media::pack(&bytes));
        format!("        DW {}, {}\n", extent.first_sector, bytes.len())
    }

    fn sprites(&mut self, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        let patterns = graphics.bank.patterns.concat();
        self.constants.constant("sprite.PART_SIZE", PART_SIZE);
        self.constants.constant("sprite.PATTERN_BYTES", patterns.len() as i64);
        if patterns.is_empty() && graphics.sprites.is_empty() {
            return;
        }
        let mut colours = Tables::default();
        colours.bytes("sprite.line_colours", &graphics.bank.colours.concat(), 16);
        let entry = self.file(&"sprites", "PAT", patterns);
        self.assets += &format!("sprite.pattern_file:\n{entry}{}", colours.to_asm("."));
        for (name, sprite) in &graphics.sprites {
            let own = sprite.frames.len() / (1 + usize::from(sprite.is_mirrored));
            let sizes = [("WIDTH", sprite.size.width), ("HEIGHT", sprite.size.height), ("FRAME_COUNT", own)];
            sizes
                .into_iter()
                .for_each(|(what, value)| self.constants.constant(&format!("sprites.{name}.{what}"), value as i64));
            let labels = animation_labels(name, sprite, found);
            self.assets += &sprite_source(&format!("sprites.{name}"), sprite, 0..own, &labels);
            if sprite.is_mirrored {
                self.assets += &sprite_source(&format!("sprites.{name}.mirrored"), sprite, own..2 * own, &labels);
            }
        }
    }

    fn levels(&mut self, graphics: &Graphics) {
        for (kind, name) in graphics.kinds.iter() {
            self.constants.constant(&format!("kind.{}", constant_name(name)), kind.0.into());
        }
        let layout = ObjectLayout::new(graphics.levels.iter().flat_map(|level| &level.source.objects));
        layout.write_constants(&mut self.constants);
        let mut page_entries: Vec<String> = Vec::new();
        for level in &graphics.levels {
            let (name, page) = (&level.name, &graphics.pages[level.page]);
            let bytes = level_file(level, page);
            // The runtime adds a table with a word for each row.
            self.largest_level.consider(name, bytes.len() + 2 * level.grid.rows);
            let entry = self.file(name, "LVL", bytes);
            if level.page == page_entries.len() {
                page_entries.push(self.file(name, "TIL", page.image().to_vram()));
            }
            let mut tables = Tables::default();
            tables.group(&format!("levels.{name}"));
            level.source.write_tables(&layout, &mut tables);
            page.write_animations(&mut tables);
            self.assets += &format!(
                "levels.{name}:\n{entry}        DW palettes.{}\n{}{}",
                level.palette,
                page_entries[level.page],
                tables.to_asm(".")
            );
        }
    }
}

fn level_file(level: &Level, page: &TilePage) -> Vec<u8> {
    let (columns, rows) = (level.grid.columns, level.grid.rows);
    let header = [columns, rows, columns * page.cell, rows * page.cell]
        .into_iter()
        .flat_map(|value| (value as u16).to_le_bytes());
    header
        .chain(level.grid.tiles.iter().flat_map(|&tile| page.corner(tile)))
        .chain(level.passability.to_bytes())
        .collect()
}

/// Each animation's label. Tags are free text, so two may want the same one.
fn animation_labels(name: &Name, sprite: &Sprite, found: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut taken: BTreeSet<String> = ["frames", "mirrored", "WIDTH", "HEIGHT", "FRAME_COUNT"].map(String::from).into();
    taken.extend((0..sprite.frames.len()).map(|number| format!("frame{number}")));
    let label = |wanted: &String| {
        let label = format!("{:.22}", symbol_name(wanted));
        if !taken.insert(label.clone()) {
            let error = Diagnostic::error(format!(
                "the animation `{wanted}` needs the label `sprites.{name}.{label}`, which is taken"
            ));
            found.push(error.help("rename the animation or its tag"));
        }
        label
    };
    sprite.animations.iter().map(|animation| &animation.name).map(label).collect()
}

fn sprite_source(group: &str, sprite: &Sprite, frames: std::ops::Range<usize>, labels: &[String]) -> String {
    let mut text = format!("{group}:\n");
    for (number, parts) in sprite.frames[frames.clone()].iter().enumerate() {
        text += &format!(".frame{number}: DB {}\n", parts.len());
        for part in parts {
            // A 16x16 pattern is four of the VDP's.
            text += &format!(
                "        DB {}, {}, {}\n        DW sprite.line_colours + {}\n",
                part.x,
                part.y,
                part.pattern * 4,
                part.colours * 16
            );
        }
    }
    text += ".frames:\n";
    (0..frames.len()).for_each(|number| text += &format!("        DW .frame{number}\n"));
    for (animation, label) in sprite.animations.iter().zip(labels) {
        text += &format!(".{label}:\n");
        animation
            .steps
            .iter()
            .for_each(|(frame, ticks)| text += &format!("        DB {ticks}\n        DW .frame{frame}\n"));
        text += &if animation.loops {
            format!("        DB 0\n        DW .{label}\n")
        } else {
            "        DB 0\n        DW 0\n".to_owned()
        };
    }
    text
}
