//! Puts converted assets on the medium, and writes the assembly through which the game finds them.

mod differences;
mod level_file;
mod levels;
mod paths;
mod sprites;
mod waves;

use std::collections::{BTreeMap, BTreeSet};

use super::art::Graphics;
use super::manifest::{Manifest, Name, ScreenEntry};
use super::sound::Sounds;
use crate::diagnostic::Diagnostic;
use crate::game::Asset;
use crate::media::{Medium, Packer, SECTOR, Target, memory, saves};
use crate::music;
use crate::tables::Tables;

/// A game that names this reads a level's tiles by itself, and finds a word for each cell.
pub const TILES_LABEL: &str = "level.tiles";
/// The room that the loader has on the medium, before its own size is known.
const LOADER_SECTORS: usize = 6;

/// The largest asset of a kind, which sets the size of the buffer for all.
#[derive(Clone, Debug, Default)]
pub struct Largest {
    pub name: String,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Packed {
    /// Its first file is the loader's place. The program is still to be added.
    pub medium: Medium,
    pub packer: Packer,
    pub unpacked: BTreeMap<String, Asset>,
    /// Symbols that the runtime needs before it is assembled.
    pub constants: Tables,
    /// Data that becomes part of the program.
    pub assets: String,
    pub largest_level: Largest,
    pub largest_song: Largest,
    /// The level whose own sprites take the most.
    pub largest_sprites: Largest,
    pub font_bytes: usize,
    pub has_pattern_cache: bool,
    /// The runtime's routines that the game needs. A draft does not know them yet, and packs no file.
    routines: Option<BTreeSet<String>>,
    sprite_files: BTreeMap<Name, Vec<u8>>,
}

impl Largest {
    fn consider(&mut self, name: &Name, bytes: usize) {
        if bytes > self.bytes {
            *self = Self { name: name.to_string(), bytes };
        }
    }
}

impl Packed {
    pub fn new(target: Target, packer: Packer, routines: Option<BTreeSet<String>>) -> Self {
        let mut packed = Self { medium: Medium::new(target), packer, routines, ..Self::default() };
        let loader = packed.medium.add("loader", "BIN", vec![0; LOADER_SECTORS * SECTOR]);
        packed.constants([
            ("medium.IS_CARTRIDGE", (target == Target::Rom).into()),
            ("medium.LOADER_SECTOR", loader.first_sector),
            ("medium.LOADER_SECTORS", loader.sectors),
        ]);
        packed.constants(memory::NAMED.map(|(name, address)| (format!("memory.{name}"), address.into())));
        music::write_constants(&mut packed.constants);
        packed
    }

    fn is_draft(&self) -> bool {
        self.routines.is_none()
    }

    pub fn uses(&self, routine: &str) -> bool {
        self.routines.as_ref().is_some_and(|routines| routines.contains(routine))
    }

    pub fn add_graphics(&mut self, manifest: &Manifest, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        let ScreenEntry { hertz, vsyncs, .. } = manifest.screen;
        self.constants([("screen.CHOSEN_HERTZ", hertz.unwrap_or(0)), ("frame.VSYNCS", vsyncs)]);
        self.constants([("screen.IS_SMOOTH", graphics.is_smooth.into())]);
        let mut palettes = Tables::default();
        for (name, palette) in &graphics.palettes {
            palettes.bytes(&format!("palettes.{name}"), &palette.to_vdp(), 32);
            self.unpacked.insert(format!("palettes.{name}"), Asset::Palette(palette.to_vdp()));
        }
        self.assets += &palettes.to_asm(".");
        self.sprites(manifest, graphics, found);
        self.levels(manifest.screen, graphics, found);
        for (name, palette, vram) in &graphics.pictures {
            let entry = self.file(name, "PIC", &[palette.to_vdp().as_slice(), vram].concat());
            self.assets += &format!("pictures.{name}:\n{entry}");
            let picture = Asset::Picture { palette: palette.to_vdp(), pixels: vram.clone() };
            self.unpacked.insert(format!("pictures.{name}"), picture);
        }
    }

    pub fn add_sounds(&mut self, sounds: &Sounds) {
        for (name, song) in &sounds.songs {
            self.largest_song.consider(name, song.len());
            let entry = self.file(name, "FM", song);
            self.assets += &format!("songs.{name}:\n{entry}");
            self.unpacked.insert(format!("songs.{name}"), Asset::Song(song.clone()));
        }
        let mut effects = Tables::default();
        sounds.effects.iter().for_each(|(name, bytes)| effects.bytes(&format!("effects.{name}"), bytes, 32));
        self.assets += &effects.to_asm(".");
        self.constants([("music.BUFFER_SIZE", self.largest_song.bytes)]);
    }

    /// Adds what only some parts of the runtime need.
    pub fn finish(&mut self, manifest: &Manifest, graphics: &Graphics) {
        if self.uses("text.print") {
            self.fonts(graphics);
        }
        let bar = graphics.bar.as_ref().filter(|_| self.uses("bar.show"));
        if let Some(bar) = bar {
            let entry = self.file(&"bar", "PIC", &bar.to_vram());
            self.assets += &format!("bar.picture_file:\n{entry}");
            self.unpacked.insert("vram.BAR".into(), Asset::Resident(bar.to_vram()));
        }
        if self.uses("save.read") && self.medium.target() == Target::Disk {
            let file = self.medium.add(saves::STEM, saves::EXTENSION, saves::empty(&manifest.name.0));
            self.constants([("save.FIRST_SECTOR", file.first_sector)]);
            let mut mark = Tables::default();
            mark.bytes("save.mark", &saves::mark(&manifest.name.0), 16);
            self.assets += &mark.to_asm(".");
        }
        self.constants([
            ("save.SLOTS", saves::SLOTS),
            ("bar.HAS_PICTURE", bar.is_some().into()),
            ("medium.PROGRAM_SECTOR", self.medium.next_sector()),
        ]);
    }

    /// A game starts with the font `main`, or else with the first.
    fn fonts(&mut self, graphics: &Graphics) {
        let mut vram = Vec::new();
        let first = graphics.fonts.iter().position(|(name, ..)| *name == Name::main()).unwrap_or(0);
        for (number, (name, size, image)) in graphics.fonts.iter().enumerate() {
            let line = vram.len() / (image.width / 2);
            self.assets += if number == first { "text.first_font:\n" } else { "" };
            self.assets += &format!("fonts.{name}:\n        DB {line}, {}, {}\n", size.height, size.width);
            self.constants([
                (format!("fonts.{name}.WIDTH"), size.width),
                (format!("fonts.{name}.HEIGHT"), size.height),
            ]);
            vram.extend(image.to_vram());
        }
        self.constants([("text.FONT_BYTES", vram.len())]);
        let entry = self.file(&"fonts", "PAT", &vram);
        self.assets += &format!("text.font_file:\n{entry}");
        self.font_bytes = vram.len();
        self.unpacked.insert("vram.FONTS".into(), Asset::Resident(vram));
    }

    fn constants(&mut self, named: impl IntoIterator<Item = (impl AsRef<str>, usize)>) {
        named.into_iter().for_each(|(name, value)| self.constants.constant(name.as_ref(), value as i64));
    }

    /// Adds a file. Returns its entry, as `file.open` takes it, and its length.
    fn file(&mut self, name: &impl ToString, extension: &str, bytes: &[u8]) -> String {
        let packed = if self.is_draft() { Vec::new() } else { self.packer.pack(bytes) };
        let extent = self.medium.add(&name.to_string(), extension, packed);
        format!("        DW {}, {}\n", extent.first_sector, bytes.len())
    }
}
