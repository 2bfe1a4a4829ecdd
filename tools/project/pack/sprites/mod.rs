//! Decides where a game's sprites go: the patterns in VRAM or in RAM, and the frames in the program or with their levels.

mod colourings;
mod frames;
mod section;

use std::collections::{BTreeMap, BTreeSet};

use colourings::Colourings;
use frames::{Boxed, Format};
use section::Section;

use super::Packed;
use crate::diagnostic::{Diagnostic, meant_or_all};
use crate::game::Asset;
use crate::gfx::sprite::Bank;
use crate::media::memory;
use crate::project::art::Graphics;
use crate::project::manifest::{Manifest, Name};
use crate::tables::Tables;

const MOST_LAYERS: usize = 4;
/// A part's offset is a byte, and the highest ends a frame.
const FURTHEST: usize = 254;
/// Of an actor, each way.
const LARGEST_BOX: usize = 240;

impl Packed {
    pub(super) fn sprites(&mut self, manifest: &Manifest, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        let sprites = graphics.sprites.iter();
        let all: Vec<Boxed> = sprites
            .map(|(name, sprite)| {
                Boxed::new(name, sprite, &manifest.sprites[name], graphics.boxes.get(name).copied(), found)
            })
            .collect();
        let corners = || all.iter().flat_map(|boxed| [boxed.corner(0), boxed.corner(boxed.sprite.frames.len() - 1)]);
        let reach = corners().fold((0, 0), |most, (x, y)| (x.max(most.0), y.max(most.1)));
        let offsets = all.iter().flat_map(|boxed| {
            let frames = boxed.sprite.frames.iter().enumerate();
            frames.flat_map(move |(number, parts)| parts.iter().map(move |part| boxed.offset(number, part, reach)))
        });
        let span = offsets.fold((0, 0), |most, (x, y)| (x.max(most.0), y.max(most.1)));
        if span.0.max(span.1) > FURTHEST {
            let message = format!("the sprites' parts lie more than {FURTHEST} pixels apart, counted from their boxes");
            found.push(Diagnostic::error(message).help("split the largest sprite"));
        }
        found.extend(all.iter().flat_map(|boxed| beyond_the_runtime(boxed, manifest, self.uses("actor.spawn"))));

        // A draft must link all that the game may turn out to need.
        let flashes = self.is_draft() || self.uses("actor.flash");
        let frames = || all.iter().flat_map(|boxed| &boxed.sprite.frames);
        let colourings = Colourings::new(&graphics.bank.colours, frames().flatten(), flashes.into());
        let format = Format {
            bank: &graphics.bank,
            colourings: &colourings,
            screen: manifest.screen,
            reach,
            is_cached: graphics.bank.patterns.len() > Bank::MOST_PATTERNS
                || colourings.are_too_many()
                || all.iter().any(|boxed| !boxed.entry.levels.is_empty()),
            has_masks: all.iter().any(|boxed| boxed.entry.mask),
        };
        self.has_pattern_cache = format.is_cached;
        let patterns = graphics.bank.patterns.concat();
        self.constants([
            ("sprite.PATTERN_BYTES", if format.is_cached { 0 } else { patterns.len() }),
            ("sprite.IS_CACHED", format.is_cached.into()),
            ("sprite.HAS_MASKS", format.has_masks.into()),
            ("sprite.HAS_OWN_COLOURS", colourings.are_too_many().into()),
            ("sprite.OWN_COLOURS", colourings::OWN),
            ("sprite.FLASH_COLOURS", colourings.numbered),
            ("sprite.MOST_PARTS", frames().map(Vec::len).fold(1, usize::max)),
            ("sprite.REACH_LEFT", reach.0),
            ("sprite.REACH_UP", reach.1),
            ("sprite.REACH_X", span.0),
            ("sprite.REACH_Y", span.1),
            ("actor.LARGEST_BOX", LARGEST_BOX),
        ]);
        let flash = flashes.then(|| [graphics.palettes[&Name::main()].lightest(); 16]);
        let mut colours = Tables::default();
        let lines: Vec<u8> = colourings.all[..colourings.numbered].iter().chain(&flash).flatten().copied().collect();
        colours.bytes("sprite.line_colours", &lines, 16);
        self.assets += &colours.to_asm(".");
        if format.is_cached {
            self.unpacked.insert("vram.SPRITE_PATTERNS".into(), Asset::Patterns(patterns));
        } else if !patterns.is_empty() {
            let entry = self.file(&"sprites", "PAT", &patterns);
            self.assets += &format!("sprite.pattern_file:\n{entry}");
            self.unpacked.insert("vram.SPRITE_PATTERNS".into(), Asset::Resident(patterns));
        }

        self.assets += "sprite.tables:\n";
        for boxed in &all {
            let sizes = [
                ("WIDTH", boxed.sprite.size.width),
                ("HEIGHT", boxed.sprite.size.height),
                ("BOX_WIDTH", boxed.size.0),
                ("BOX_HEIGHT", boxed.size.1),
                ("BOX.X", boxed.corner(0).0),
                ("BOX.Y", boxed.corner(0).1),
                ("FRAME_COUNT", boxed.own_frames()),
            ];
            self.constants(sizes.map(|(what, value)| (format!("sprites.{}.{what}", boxed.name), value)));
            if boxed.entry.levels.is_empty() {
                let mut section = Section::default();
                boxed.write(&format, &mut section, &mut BTreeSet::new());
                self.assets += &section.to_asm();
            }
        }
        self.assets += "sprite.tables_end:\n";
        self.place_with_levels(&all, &format);
    }

    /// The levels' sprites share the top of RAM. One that several levels have is at the same address in each.
    fn place_with_levels(&mut self, all: &[Boxed], format: &Format) {
        let mut owned: Vec<&Boxed> = all.iter().filter(|boxed| !boxed.entry.levels.is_empty()).collect();
        owned.sort_by_key(|boxed| std::cmp::Reverse(boxed.entry.levels.len()));
        let (mut ends, mut taken, mut sections) = (BTreeMap::<&Name, usize>::new(), BTreeSet::new(), Vec::new());
        for boxed in owned {
            let levels = &boxed.entry.levels;
            let mut section =
                Section::at(levels.iter().filter_map(|level| ends.get(level).copied()).max().unwrap_or(0));
            boxed.write(format, &mut section, &mut taken);
            ends.extend(levels.iter().map(|level| (level, section.end())));
            sections.push((boxed, section));
        }
        ends.into_iter().for_each(|(level, end)| self.largest_sprites.consider(level, end));
        self.constants([("sprite.LEVEL_BYTES", self.largest_sprites.bytes)]);
        let origin = usize::from(memory::PROGRAM_LIMIT).saturating_sub(self.text_bytes + self.largest_sprites.bytes);
        for (boxed, section) in sections {
            let (labels, bytes) = section.placed(origin);
            self.constants(labels);
            for level in BTreeSet::from_iter(&boxed.entry.levels) {
                self.constants([(format!("levels.{level}.sprite.{}", boxed.name), 1)]);
                let file = self.sprite_files.entry(level.clone()).or_default();
                file.resize(section.start, 0);
                file.extend(&bytes);
            }
        }
    }

    /// Ends a level's entry with that of its sprites' file, in a game whose levels have any.
    pub(super) fn level_sprites(&mut self, level: &Name) {
        if self.largest_sprites.bytes > 0 {
            let bytes = self.sprite_files.remove(level).unwrap_or_default();
            let entry = if bytes.is_empty() { "        DW 0, 0\n".into() } else { self.file(level, "SPR", &bytes) };
            self.assets += &entry;
            self.unpacked.insert(format!("levels.{level}.sprites"), Asset::LevelSprites(bytes));
        }
    }
}

fn beyond_the_runtime(boxed: &Boxed, manifest: &Manifest, has_actors: bool) -> Vec<Diagnostic> {
    let (name, mut found) = (boxed.name, Vec::new());
    if boxed.sprite.frames.iter().flat_map(|parts| frames::stacks(parts)).any(|stack| stack.len() > MOST_LAYERS) {
        found.push(
            Diagnostic::error(format!("the sprite `{name}` has more than {MOST_LAYERS} layers")).help("merge colours"),
        );
    }
    if has_actors && boxed.size.0.max(boxed.size.1) > LARGEST_BOX {
        let (width, height) = boxed.size;
        let message = format!(
            "the box of the sprite `{name}` is {width}x{height}, and an actor's is at most {LARGEST_BOX} each way"
        );
        found.push(Diagnostic::warning(message).help("if an actor has this sprite, give it a smaller `box`"));
    }
    let levels: Vec<String> = manifest.levels.keys().map(Name::to_string).collect();
    for level in boxed.entry.levels.iter().filter(|level| !manifest.levels.contains_key(level)) {
        let help = meant_or_all(&level.to_string(), "levels", &Vec::from_iter(levels.iter().map(String::as_str)));
        found.push(
            Diagnostic::error(format!("the sprite `{name}` belongs to the level `{level}`, which does not exist"))
                .help(help),
        );
    }
    found
}
