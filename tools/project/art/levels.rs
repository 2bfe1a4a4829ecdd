//! Reads a project's levels, and shares tile pages among them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Graphics, Job, Read, kept};
use crate::diagnostic::{Diagnostic, Result, about, meant_or_all};
use crate::gfx::{Palette, Screen};
use crate::map::{
    self, Kind, Kinds, Map, Outline, Passability, Sheets, Source, TileChoice, TileGrid, TilePage, Uncovered,
};
use crate::project::MANIFEST;
use crate::project::manifest::{KindEntry, LevelEntry, Name};

const MOST_CELLS_EACH_WAY: usize = 512;
/// On a page of up to so many tiles, a cell's tile takes one byte and not two.
pub const MOST_SHORT_TILES: usize = 256;
/// In a level of more cells, that saving is worth a page of its own.
const MANY_CELLS: usize = 4096;

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub name: Name,
    pub source: Outline,
    pub passability: Passability,
    pub grid: TileGrid,
    /// What removing cells leaves, stage by stage.
    pub uncovered: Vec<(Uncovered, TileGrid)>,
    /// The tiles that only the game's code places, side by side in the order of their names.
    pub spares: Option<TileGrid>,
    /// An index into the pages.
    pub page: usize,
    pub palette: Name,
}

impl Level {
    /// The cells that are slopes, or become so when something is taken away.
    pub fn slopes(&self) -> impl Iterator<Item = usize> {
        let stages = self.uncovered.iter().map(|(stage, _)| &stage.passability);
        stages.chain([&self.passability]).flat_map(|passability| passability.slopes.keys().copied())
    }

    /// Whether the camera can move sideways in it.
    pub fn is_wide(&self) -> bool {
        self.grid.columns * self.source.cell > Screen::WIDTH
    }
}

/// A level that has no palette yet.
pub struct Drawn {
    source: Outline,
    /// The files that its tiles come from.
    origins: Vec<PathBuf>,
    passability: Passability,
    map: Map,
    uncovered: Vec<(Uncovered, Map)>,
    spares: Option<Map>,
}

impl Drawn {
    pub fn sheets(&self) -> String {
        self.origins.iter().map(|origin| origin.display().to_string()).collect::<Vec<String>>().join(", ")
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        [&self.map].into_iter().chain(self.uncovered.iter().map(|(_, map)| map)).chain(&self.spares)
    }

    fn merge_tiles(&mut self, palette: &Palette, is_exact: bool) -> Option<Diagnostic> {
        let stages = self.uncovered.iter_mut().map(|(stage, map)| (map, stage.passability.kinds.as_slice()));
        let mut maps: Vec<(&mut Map, &[Kind])> =
            [(&mut self.map, self.passability.kinds.as_slice())].into_iter().chain(stages).collect();
        // A kind that no cell has keeps them apart from the level's own tiles.
        let own_kind = vec![Kind(u8::MAX); self.spares.as_ref().map_or(0, |map| map.columns * map.rows)];
        maps.extend(self.spares.iter_mut().map(|map| (map, own_kind.as_slice())));
        map::merge_tiles(&mut maps, palette, is_exact)
    }

    /// The page with this level's tiles added, and a grid for each of its maps.
    fn on_page(&self, mut page: TilePage, palette: &Palette) -> Result<(TilePage, Vec<TileGrid>)> {
        let grids = self.maps().map(|map| page.add(map, palette)).collect::<Result<_>>()?;
        Ok((page, grids))
    }
}

pub fn read_all<'a>(job: &Job<'a>, graphics: &mut Graphics, found: &mut Vec<Diagnostic>) -> Vec<Read<'a, Drawn>> {
    let mut levels = Vec::new();
    let load = |path: &Path| job.read(path);
    let mut sheets = Sheets::new(&load);
    for (name, entry) in &job.manifest.levels {
        let file = job.input(&entry.file[0]);
        let level = about(&file, entry.read_from(job.root(), &sheets), found)
            .and_then(|source| draw(job, entry, &source, &file, &mut graphics.kinds, found));
        sheets.trim();
        let palette = Some(entry.palette.clone().unwrap_or_else(Name::main));
        levels.extend(kept(level, &file, found).map(|value| Read { name, file, palette, value }));
    }
    graphics.solid_kinds = kinds_that(job, &graphics.kinds, |entry| entry.solid);
    if levels.len() == job.manifest.levels.len() {
        let errors = job.manifest.kinds.keys().filter_map(|name| unusable_kind(name, &graphics.kinds));
        found.extend(errors.map(|error| error.in_file(&job.input(Path::new(MANIFEST)))));
    }
    let outlines = levels.iter_mut().map(|level| (format!("levels.{}", level.name), &mut level.value.source));
    graphics.ambiguous = map::tell_apart(&mut outlines.collect::<Vec<(String, &mut Outline)>>(), &mut graphics.kinds);
    levels
}

fn kinds_that(job: &Job, kinds: &Kinds, have: impl Fn(&KindEntry) -> bool) -> BTreeSet<Kind> {
    let entries = job.manifest.kinds.iter().filter(|(_, entry)| have(entry));
    entries.filter_map(|(name, _)| kinds.find(name)).filter(|&kind| kind != Kind::FREE).collect()
}

fn unusable_kind(name: &str, kinds: &Kinds) -> Option<Diagnostic> {
    let known: Vec<&str> = kinds.iter().map(|(_, name)| name).collect();
    match kinds.find(name) {
        Some(Kind::FREE) => Some(Diagnostic::error("free cells cannot be solid or removable")),
        Some(_) => None,
        None => Some(
            Diagnostic::error(format!("no level has tiles of the kind `{name}`"))
                .help(meant_or_all(name, "kinds", &known)),
        ),
    }
}

fn draw(
    job: &Job,
    entry: &LevelEntry,
    source: &Source,
    file: &Path,
    kinds: &mut Kinds,
    found: &mut Vec<Diagnostic>,
) -> Result<Drawn> {
    if !source.has_pictures() {
        let error = Diagnostic::error("this map has no tiles to be drawn with");
        return Err(error.help("for a CSV, set `tiles` to its tile sheet in msxkit.toml").into());
    }
    if source.columns.max(source.rows) > MOST_CELLS_EACH_WAY {
        let error = Diagnostic::error(format!("this map is {}x{} cells", source.columns, source.rows));
        return Err(error.help(format!("a level has at most {MOST_CELLS_EACH_WAY} each way; split it")).into());
    }
    let passability = about(file, Passability::new(source, &entry.rules(), kinds), found)?;
    let map = about(file, Map::bake(source), found)?;
    let removable = kinds_that(job, kinds, |entry| entry.removable);
    let uncovered = map::uncover(source, &entry.rules(), kinds, &removable)?;
    let origins = source.tileset_origins().map(Path::to_owned).collect();
    let stacks: Vec<(&str, &TileChoice)> =
        entry.spare_tiles.iter().map(|(name, stack)| (name.as_str(), stack)).collect();
    let spares =
        (!stacks.is_empty()).then(|| about(file, Map::bake(&source.of_stacks(&stacks)?), found)).transpose()?;
    Ok(Drawn { source: Outline::of(source), origins, passability, map, uncovered, spares })
}

/// A level joins the first page that has one of its tilesets, its palette and room for it, unless that would
/// make the cells of a large level take more RAM.
pub fn add_all(job: &Job, graphics: &mut Graphics, levels: Vec<Read<Drawn>>, found: &mut Vec<Diagnostic>) {
    // Each tileset's file and palette, with the pages that have them.
    let mut homes: BTreeMap<(PathBuf, Name), BTreeSet<usize>> = BTreeMap::new();
    for Read { name, file, palette, value: mut drawn } in levels {
        let palette = palette.unwrap_or_else(Name::main);
        let colours = graphics.palettes[&palette];
        let alone = drawn.on_page(TilePage::new(drawn.source.cell), &colours).or_else(|_| {
            found.extend(
                drawn.merge_tiles(&colours, job.manifest.levels[name].exact_tiles).map(|one| one.in_file(&file)),
            );
            drawn.on_page(TilePage::new(drawn.source.cell), &colours)
        });
        let source = &drawn.source;
        if let Some(first) = graphics.levels.first().filter(|first| first.source.cell != source.cell) {
            let message = format!(
                "this map's cells are {} pixels, and those of the level `{}` are {}",
                source.cell, first.name, first.source.cell
            );
            found.push(
                Diagnostic::error(message)
                    .help("give all levels of a game one size of cell; a CSV needs `cell`, and `cell = 8` cuts up a Tiled map's larger ones")
                    .in_file(&file),
            );
            continue;
        }
        let keys = || drawn.origins.iter().map(|origin| (origin.clone(), palette.clone()));
        let candidates: BTreeSet<usize> = keys().filter_map(|key| homes.get(&key)).flatten().copied().collect();
        let Some(alone) = kept(alone, &file, found) else { continue };
        let is_short = |page: &TilePage| page.tiles.len() <= MOST_SHORT_TILES;
        let is_large = |level: &Outline| level.columns * level.rows > MANY_CELLS;
        let shared = candidates.into_iter().find_map(|page| {
            let joined = drawn.on_page(graphics.pages[page].clone(), &colours).ok()?;
            let has_large = graphics.levels.iter().any(|level| level.page == page && is_large(&level.source));
            let costs_ram = is_large(source) && is_short(&alone.0) || has_large && is_short(&graphics.pages[page]);
            (is_short(&joined.0) || !costs_ram).then_some((page, joined))
        });
        let (page, (tiles, mut grids)) = shared.unwrap_or((graphics.pages.len(), alone));
        match graphics.pages.get_mut(page) {
            Some(known) => *known = tiles,
            None => graphics.pages.push(tiles),
        }
        keys().for_each(|key| homes.entry(key).or_default().extend([page]));
        let Drawn { source, passability, uncovered, spares, .. } = drawn;
        let (grid, spares) = (grids.remove(0), spares.and_then(|_| grids.pop()));
        let uncovered = uncovered.into_iter().map(|(stage, _)| stage).zip(grids).collect();
        graphics.levels.push(Level { name: name.clone(), source, passability, grid, uncovered, spares, page, palette });
    }
}
