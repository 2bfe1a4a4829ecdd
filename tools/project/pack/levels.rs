//! Puts the levels on the medium, and tells the runtime what sorts of levels there are.

use super::level_file::{EDGE, FIRST_SLOPE, Format, LADDER_TOP, LevelFile, NUMBER, kind_byte};
use super::{Packed, TILES_LABEL, paths, waves};
use crate::diagnostic::{Diagnostic, counted};
use crate::game::Asset;
use crate::map::{Kinds, ObjectLayout, Outline, TilePage};
use crate::project::art::{Graphics, Level, MOST_SHORT_TILES};
use crate::project::manifest::Manifest;
use crate::tables::{Tables, constant_name};

const OWN_NAMES: [(&str, u8); 3] = [("EDGE", EDGE), ("LADDER_TOP", LADDER_TOP), ("NUMBER", NUMBER)];
/// Up to so many columns or rows, and the edges, are counted in a byte.
const MOST_IN_A_BYTE: usize = 254;

impl Packed {
    pub(super) fn levels(&mut self, manifest: &Manifest, graphics: &Graphics, found: &mut Vec<Diagnostic>) {
        let has_slopes = graphics.levels.iter().any(|level| level.slopes().next().is_some());
        let most_kinds = if has_slopes { FIRST_SLOPE } else { NUMBER };
        for (kind, name) in graphics.kinds.iter() {
            let label = constant_name(name);
            if kind.0 == most_kinds {
                let why = if has_slopes { " beside its slopes" } else { "" };
                let error = Diagnostic::error(format!(
                    "`{name}` would be a game's {}th kind of cell, and it may have {most_kinds}{why}",
                    most_kinds + 1
                ));
                found.push(error.help("give fewer tiles a class of their own"));
            } else if OWN_NAMES.iter().any(|(own, _)| *own == label) {
                let error = Diagnostic::error(format!(
                    "the kind `{name}` needs the label `kind.{label}`, which is the runtime's"
                ));
                found.push(error.help("rename the tiles' class"));
            }
            self.constants([(format!("kind.{label}"), kind_byte(graphics, kind).into())]);
        }
        self.constants(OWN_NAMES.map(|(name, byte)| (format!("kind.{name}"), byte.into())));
        let layout = ObjectLayout::new(graphics.levels.iter().flat_map(|level| &level.source.objects));
        layout.write_constants(&mut self.constants);
        let outlines = || graphics.levels.iter().map(|level| &level.source);
        Outline::write_enums(outlines(), &mut self.constants);
        self.constants.add_aliases(&outlines().flat_map(|outline| &outline.aliases).cloned().collect());

        let (has_waves, has_paths) = (self.uses("wave.start"), self.uses("path.start"));
        let reads_tiles = self.uses(TILES_LABEL);
        let has_short_tiles =
            |level: &Level| !reads_tiles && graphics.pages[level.page].tiles.len() <= MOST_SHORT_TILES;
        let any = |is_so: &dyn Fn(&Level) -> bool| graphics.levels.iter().any(is_so);
        let has_many_columns = any(&|level| level.grid.columns > MOST_IN_A_BYTE);
        let has_many_rows = any(&|level| level.grid.rows > MOST_IN_A_BYTE);
        let (is_smooth, is_long) = (graphics.is_smooth, has_many_columns || has_many_rows);
        let format = Format { screen: manifest.screen, has_waves, has_paths, is_smooth, is_long, has_slopes };
        self.constants([
            ("level.ADDRESSES", format.parts()),
            ("level.HAS_MANY_COLUMNS", has_many_columns.into()),
            ("level.HAS_MANY_ROWS", has_many_rows.into()),
            ("level.HAS_SLOPES", has_slopes.into()),
            ("slope.KIND", FIRST_SLOPE.into()),
            ("level.IS_LONG", is_long.into()),
            ("level.HAS_SHORT_TILES", any(&has_short_tiles).into()),
            ("level.HAS_LONG_TILES", (graphics.levels.is_empty() || any(&|level| !has_short_tiles(level))).into()),
        ]);

        let mut page_entries: Vec<String> = Vec::new();
        for level in &graphics.levels {
            let (name, page) = (&level.name, &graphics.pages[level.page]);
            let ((bytes, shape), tiles) = (
                LevelFile { format, graphics, level, page, has_short_tiles: has_short_tiles(level) }.bytes(&layout),
                page.image().to_vram(),
            );
            let strays = || level.source.strays().map(|warning| warning.in_file(&manifest.levels[name].file[0]));
            found.extend(if has_waves { waves::out_of_reach(level) } else { strays().filter(|_| !self.is_draft()) });
            found.extend(about_paths(level, has_paths).filter(|_| !self.is_draft()));
            self.largest_level.consider(name, bytes.len());
            let entry = self.file(name, "LVL", &bytes);
            if level.page == page_entries.len() {
                page_entries.push(self.file(name, "TIL", &tiles));
            }
            self.unpacked.insert(format!("levels.{name}"), Asset::Level { file: bytes, shape, tiles });
            let mut tables = Tables::default();
            tables.group(&format!("levels.{name}"));
            level.source.write_tables(&layout, &mut tables);
            count_cells(level, &graphics.kinds, &mut tables);
            spare_tiles(level, page, manifest.levels[name].spare_tiles.keys(), &mut tables);
            self.assets.extend(self.before_levels.remove(name));
            self.assets +=
                &format!("levels.{name}:\n{entry}        DW palettes.{}\n{}", level.palette, page_entries[level.page]);
            self.level_sprites(name);
            self.assets += &tables.without_arrays().to_asm(".");
        }
        let cell = graphics.pages.first().map_or(8, |page| page.cell);
        let removals = |level: &Level| level.uncovered.iter().map(|(stage, _)| stage.cells.len()).sum::<usize>();
        let most_removals = graphics.levels.iter().map(removals).max().unwrap_or(0);
        if self.uses("level.remove_cell") && !self.is_draft() && !manifest.kinds.values().any(|kind| kind.removable) {
            let warning = Diagnostic::warning("the game removes cells, and no kind of cell is removable");
            found.push(warning.help("add `removable = true` under [kinds.NAME] in msxkit.toml"));
        }
        self.constants([
            ("level.CELL_SIZE", cell),
            ("level.CELL_SHIFT", cell.ilog2() as usize),
            ("level.REMOVAL_BITS", (most_removals + 1).next_power_of_two().ilog2() as usize),
            ("level.BUFFER_SIZE", self.largest_level.bytes),
        ]);
    }
}

/// `cells.KIND`: how many cells of each kind the level starts with.
fn count_cells(level: &Level, kinds: &Kinds, tables: &mut Tables) {
    for (kind, name) in kinds.iter() {
        let count = level.passability.kinds.iter().filter(|&&own| own == kind).count();
        tables.constant(&format!("cells.{}", constant_name(name)), count as i64);
    }
}

/// `tile.NAME`, as `level.set_cell` takes it. Of a tile that is cut up, the further pieces are `.PART2` and so on, row by row.
fn spare_tiles<'a>(
    level: &Level,
    page: &TilePage,
    names: impl ExactSizeIterator<Item = &'a String>,
    tables: &mut Tables,
) {
    let Some(grid) = &level.spares else { return };
    let across = grid.columns / names.len();
    for (place, name) in names.enumerate() {
        for part in 0..across * grid.rows {
            let tile = grid.tiles[part / across * grid.columns + place * across + part % across];
            let ending = if part == 0 { String::new() } else { format!(".PART{}", part + 1) };
            tables.constant(
                &format!("tile.{}{ending}", constant_name(name)),
                u16::from_le_bytes(page.corner(tile)).into(),
            );
        }
    }
}

fn about_paths(level: &Level, are_followed: bool) -> Option<Diagnostic> {
    let (name, count) = (&level.name, level.source.routes.len());
    match count {
        0 => None,
        _ if !are_followed => {
            let message = format!("the level `{name}` has {} that the game never follows", counted(count, "path"));
            Some(
                Diagnostic::warning(message)
                    .help("of a polyline or a polygon, only the box around it counts until the code uses `path.start`"),
            )
        }
        _ if count > paths::MOST_PATHS => {
            let message = format!("the level `{name}` has {count} paths, and may have {}", paths::MOST_PATHS);
            Some(Diagnostic::error(message).help("let several objects point at one polyline"))
        }
        _ => None,
    }
}
