//! Puts converted assets on the medium, and writes the assembly through which the game finds them.

mod differences;
mod fonts;
mod level_file;
mod levels;
mod paths;
mod sprites;
mod texts;
mod waves;

use std::collections::{BTreeMap, BTreeSet};

pub use fonts::Alphabet;

use super::art::Graphics;
use super::layout::Parts;
use super::manifest::{Manifest, Name, ScreenEntry};
use super::sound::Sounds;
use crate::asm::Symbols;
use crate::diagnostic::Diagnostic;
use crate::game::{Asset, Scene};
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
    /// At the top of RAM.
    pub text_bytes: usize,
    pub has_pattern_cache: bool,
    /// The runtime's routines that the game needs. A draft does not know them yet, and packs no file.
    routines: Option<BTreeSet<String>>,
    sprite_files: BTreeMap<Name, Vec<u8>>,
    /// What stands before a level's entry.
    before_levels: BTreeMap<Name, String>,
}

impl Largest {
    fn consider(&mut self, name: &Name, bytes: usize) {
        if bytes > self.bytes {
            *self = Self { name: name.to_string(), bytes };
        }
    }
}

impl Packed {
    pub fn new(medium: Medium, packer: Packer, routines: Option<BTreeSet<String>>) -> Self {
        let target = medium.target();
        let mut packed = Self { medium, packer, routines, ..Self::default() };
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
        let ScreenEntry { hertz, vsyncs, quick_flicker, .. } = manifest.screen;
        self.constants([("screen.CHOSEN_HERTZ", hertz.unwrap_or(0)), ("frame.VSYNCS", vsyncs)]);
        self.constants([("screen.IS_SMOOTH", graphics.is_smooth.into())]);
        self.constants(differences::constants(graphics));
        self.constants([("sprite.HAS_QUICK_FLICKER", quick_flicker.into())]);
        let mut palettes = Tables::default();
        for (name, palette) in &graphics.palettes {
            palettes.bytes(&format!("palettes.{name}"), &palette.to_vdp(), 32);
            self.unpacked.insert(format!("palettes.{name}"), Asset::Palette(palette.to_vdp()));
        }
        self.assets += &palettes.to_asm(".");
        self.sprites(manifest, graphics, found);
        self.levels(manifest, graphics, found);
        for (name, palette, vram) in &graphics.pictures {
            let entry = self.file(name, "PIC", &[palette.to_vdp().as_slice(), vram].concat());
            self.assets += &format!("pictures.{name}:\n{entry}");
            let picture = Asset::Picture { palette: palette.to_vdp(), pixels: vram.clone() };
            self.unpacked.insert(format!("pictures.{name}"), picture);
        }
    }

    pub fn add_sounds(&mut self, sounds: &Sounds) {
        for (name, song) in &sounds.songs {
            let entry = self.file(name, "FM", song);
            let on_psg = sounds.psg_songs.iter().find(|(own, _)| own == name).map(|(_, bytes)| bytes.as_slice());
            let second = on_psg.map(|own| if own == song { entry.clone() } else { self.file(name, "PSG", own) });
            self.largest_song.consider(name, song.len().max(on_psg.map_or(0, <[u8]>::len)));
            self.assets += &format!("songs.{name}:\n{entry}{}", second.unwrap_or_default());
            self.unpacked.insert(format!("songs.{name}"), Asset::Song([song, on_psg.unwrap_or_default()].concat()));
        }
        let mut effects = Tables::default();
        sounds.effects.iter().for_each(|(name, bytes)| effects.bytes(&format!("effects.{name}"), bytes, 32));
        self.assets += &effects.to_asm(".");
        self.constants([
            ("music.BUFFER_SIZE", self.largest_song.bytes),
            ("music.HAS_PSG", (!sounds.psg_songs.is_empty()).into()),
        ]);
    }

    /// Adds what only some parts of the runtime need.
    pub fn finish(&mut self, manifest: &Manifest, graphics: &Graphics) {
        let bar = graphics.bar.as_ref().filter(|_| self.uses("bar.show"));
        if let Some(bar) = bar {
            let entry = self.file(&"bar", "PIC", &bar.to_vram());
            self.assets += &format!("bar.picture_file:\n{entry}");
            self.unpacked.insert("vram.BAR".into(), Asset::Resident(bar.to_vram()));
        }
        let is_disk = self.medium.target() == Target::Disk;
        if self.uses("save.read") && is_disk {
            let file = self.medium.add(saves::STEM, saves::EXTENSION, saves::empty(&manifest.name.0));
            self.constants([("save.FIRST_SECTOR", file.first_sector)]);
            let mut mark = Tables::default();
            mark.bytes("save.mark", &saves::mark(&manifest.name.0), 16);
            self.assets += &mark.to_asm(".");
        } else if self.medium.has_battery() {
            self.constants([("save.FIRST_SECTOR", 0)]);
        }
        self.constants([
            ("save.SLOTS", saves::SLOTS),
            ("save.IS_POSSIBLE", (is_disk || self.medium.has_battery()).into()),
            ("bar.HAS_PICTURE", bar.is_some().into()),
            ("medium.PROGRAM_SECTOR", self.medium.next_sector()),
        ]);
    }

    /// Adds the loader, the scenes and the program, and tells them where each other are.
    pub fn add_code(&mut self, parts: &mut Parts, scenes: &[Scene], symbols: &Symbols) {
        let fill_in = |bytes: &mut [u8], origin: u16, label: &str, words: &[usize]| {
            let start = symbols.of_runtime(label).unwrap_or_default() - i32::from(origin);
            let words = words.iter().flat_map(|&word| (word as u16).to_le_bytes());
            bytes.iter_mut().skip(start as usize).zip(words).for_each(|(byte, new)| *byte = new);
        };
        for Scene { name, bytes, .. } in scenes {
            let extent = self.medium.add(name, "SCN", self.packer.pack(bytes));
            fill_in(
                &mut parts.program,
                memory::PROGRAM,
                &format!("scenes.{name}"),
                &[extent.first_sector, bytes.len()],
            );
        }
        let extent = self.medium.add("game", "BIN", self.packer.pack(&parts.program));
        let mut loader = parts.loader.to_vec();
        fill_in(&mut loader, memory::LOADER, "loader.program_file", &[extent.first_sector]);
        self.medium.fill(0, &loader);
    }

    fn constants(&mut self, named: impl IntoIterator<Item = (impl AsRef<str>, usize)>) {
        named.into_iter().for_each(|(name, value)| self.constants.constant(name.as_ref(), value as i64));
    }

    /// Adds a file. Returns its entry, as `file.open` takes it, and its length.
    fn file(&mut self, name: &impl ToString, extension: &str, bytes: &[u8]) -> String {
        // Packing is slow, and of no use once the medium is full.
        let packed = if self.is_draft() || self.medium.is_full() { vec![0] } else { self.packer.pack(bytes) };
        let extent = self.medium.add(&name.to_string(), extension, packed);
        format!("        DW {}, {}\n", extent.first_sector, bytes.len())
    }
}
