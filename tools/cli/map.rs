//! `msxkit map`.

use std::path::{Path, PathBuf};

use super::palette::PaletteArguments;
use super::{Outputs, TABLE_FORMATS, label_of, marked, marking, output_with, say};
use crate::diagnostic::{Diagnostic, Result, about, counted};
use crate::files;
use crate::gfx::sprite::Transparent;
use crate::gfx::{Palette, Picture, Pixel, Rgb, choose_palette};
use crate::map::{self, Kinds, Map, ObjectLayout, Outline, Passability, Source, TileChoice, TileGrid, TilePage};
use crate::project::LevelEntry;
use crate::tables::{Tables, constant_name};

#[derive(clap::Args)]
pub struct Arguments {
    /// A TMX or JSON map, or the CSV files of its layers from the bottom up
    #[arg(value_name = "IN", required = true)]
    input: Vec<PathBuf>,
    /// Write all arrays as .asm or .h, or the tile of each cell as .bin
    #[arg(short, long, value_name = "OUT", value_parser = output_with(TABLE_FORMATS))]
    output: Option<PathBuf>,
    /// Write one byte a cell as .bin, .asm or .h: 0 free, 1 solid, other kinds above
    #[arg(long, value_name = "OUT", value_parser = output_with(TABLE_FORMATS))]
    passability: Option<PathBuf>,
    /// Draw the map as the MSX will show it
    #[arg(long, value_name = "OUT.png", value_parser = output_with(&["png"]))]
    preview: Option<PathBuf>,
    /// Tint the preview's cells by their kind
    #[arg(long, requires = "preview")]
    overlay: bool,
    /// The solid tiles: ids as Tiled shows them, or classes, as in 1,4-7,Wall
    #[arg(long, value_name = "TILES")]
    solid: Option<TileChoice>,
    /// The tiles of another kind, as in ladder=8,9
    #[arg(long, value_name = "KIND=TILES", value_parser = kind)]
    kind: Vec<(String, TileChoice)>,
    /// A layer or group whose tiles or shapes make cells solid
    #[arg(long, value_name = "NAME")]
    collision_layer: Option<String>,
    /// A CSV's tile sheet
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// The size of a CSV's cells [default: 8], or 8 to cut up a Tiled map's
    #[arg(long, value_name = "PIXELS")]
    cell: Option<usize>,
    /// The border around a CSV's tile sheet
    #[arg(long, value_name = "PIXELS", requires = "tiles")]
    margin: Option<usize>,
    /// The gap between the tiles of that sheet
    #[arg(long, value_name = "PIXELS", requires = "tiles")]
    spacing: Option<usize>,
    /// The colour, as #ff00ff, or the index that is see-through in that sheet
    #[arg(long, value_name = "KEY", requires = "tiles")]
    transparent: Option<Transparent>,
    /// Refuse a map with more different tiles than a page holds, instead of merging the most alike
    #[arg(long)]
    exact_tiles: bool,
    #[command(flatten)]
    palette: PaletteArguments,
}

fn kind(text: &str) -> std::result::Result<(String, TileChoice), String> {
    let (name, tiles) = text.split_once('=').ok_or("write it as ladder=8,9")?;
    Ok((name.to_owned(), tiles.parse()?))
}

/// A map's tiles in their palette.
struct Drawn {
    palette: Palette,
    page: TilePage,
    grid: TileGrid,
}

impl Arguments {
    pub fn run(&self, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let (input, entry) = (&self.input[0], self.entry());
        let source = about(input, entry.read(Path::new(""), &files::read), warnings)?;
        let mut kinds = Kinds::default();
        let passability = about(input, Passability::new(&source, &entry.rules(), &mut kinds), warnings)?;
        let (mut outline, mut labelled_kinds) = (Outline::of(&source), kinds.clone());
        warnings.extend(outline.strays().map(|warning| warning.in_file(input)));
        map::tell_apart(&mut [(label_of(input), &mut outline)], &mut labelled_kinds);
        // Passability alone needs no VRAM, so the tiles' limits do not stand in its way.
        let needs_tiles = self.passability.is_none() || self.output.is_some() || self.preview.is_some();
        let drawn =
            (needs_tiles && source.has_pictures()).then(|| self.draw(&source, &passability, warnings)).transpose()?;

        let mut outputs = Outputs::default();
        if let Some(path) = &self.passability {
            let mut tables = self.tables();
            write_passability(&passability, &labelled_kinds, &mut tables);
            tables.add_aliases(&outline.aliases);
            outputs.add_tables(path, &tables)?;
        }
        if let Some(path) = &self.output {
            let mut tables = self.tables();
            write_cells(&source, drawn.as_ref(), &mut tables).map_err(|errors| errors.in_file(input))?;
            if files::extension(path) != "bin" {
                write_passability(&passability, &labelled_kinds, &mut tables);
                write_the_rest(&outline, drawn.as_ref(), &mut tables);
            }
            outputs.add_tables(path, &tables)?;
        }
        self.preview.iter().for_each(|path| outputs.add(path, self.preview(&source, drawn.as_ref(), &passability)));
        outputs.write(self.input.iter().chain(&self.tiles).map(PathBuf::as_path).chain(source.tileset_origins()))?;
        say(format!("{}: {}", input.display(), summary(&source, drawn.as_ref(), &passability, &kinds)));
        Ok(())
    }

    fn entry(&self) -> LevelEntry {
        let mut entry = LevelEntry {
            file: self.input.clone(),
            tiles: self.tiles.clone(),
            cell: self.cell,
            margin: self.margin,
            spacing: self.spacing,
            transparent: self.transparent,
            solid: self.solid.clone(),
            collision_layer: self.collision_layer.clone(),
            ..LevelEntry::default()
        };
        self.kind.iter().for_each(|(name, tiles)| entry.kinds.entry(name.clone()).or_default().extend(tiles));
        entry
    }

    fn draw(&self, source: &Source, passability: &Passability, warnings: &mut Vec<Diagnostic>) -> Result<Drawn> {
        let input = &self.input[0];
        let mut map = about(input, Map::bake(source), warnings)?;
        let palette = choose_palette(&[map.art("the map")], self.palette.pins()?).report(input, warnings);
        let mut page = TilePage::new(map.cell);
        let output = self.preview.as_ref().or(self.output.as_ref());
        let grid = page.add(&map, &palette).or_else(|_| {
            let merged = map::merge_tiles(&mut [(&mut map, &passability.kinds)], &palette, self.exact_tiles);
            warnings.extend(marked(merged.into_iter().collect(), input, output));
            page.add(&map, &palette)
        });
        let grid = marking(grid, input, output)?;
        Ok(Drawn { palette, page, grid })
    }

    fn tables(&self) -> Tables {
        let mut tables = Tables::default();
        tables.group(&label_of(&self.input[0]));
        tables
    }

    /// Without tiles, it shows the passability on grey.
    fn preview(&self, source: &Source, drawn: Option<&Drawn>, passability: &Passability) -> Vec<u8> {
        let mut picture = match drawn {
            Some(drawn) if !self.overlay => return drawn.page.draw(&drawn.grid).to_png(&drawn.palette),
            Some(drawn) => drawn.page.draw(&drawn.grid).to_picture(&drawn.palette),
            None => Picture::from_fn(source.columns * source.cell, source.rows * source.cell, |_, _| {
                Pixel::opaque(Rgb([73; 3]))
            }),
        };
        passability.overlay(&mut picture);
        picture.to_png()
    }
}

fn write_passability(passability: &Passability, kinds: &Kinds, tables: &mut Tables) {
    kinds.iter().for_each(|(kind, name)| tables.constant(&format!("kind.{}", constant_name(name)), kind.0.into()));
    tables.bytes("passability", &passability.to_bytes(), passability.columns);
}

/// A byte a cell if that is enough, and otherwise a word. Without tiles these are ids, and an empty cell is -1.
fn write_cells(source: &Source, drawn: Option<&Drawn>, tables: &mut Tables) -> Result<()> {
    let cells: Vec<Option<u32>> =
        drawn.map_or_else(|| source.ids(), |drawn| drawn.grid.tiles.iter().map(|&tile| Some(tile.into())).collect());
    if let Some((index, id)) =
        cells.iter().enumerate().find_map(|(index, id)| Some((index, id.filter(|&id| id >= u16::MAX.into())?)))
    {
        let (x, y) = (index % source.columns, index / source.columns);
        let error = Diagnostic::error(format!("cell ({x}, {y}) is tile {id}, which a 16-bit cell cannot hold"));
        return Err(error.help("ids go up to 65534, and an empty cell is -1").into());
    }
    let largest_byte = 255 - u32::from(cells.contains(&None));
    let is_wide = cells.iter().flatten().any(|&tile| tile > largest_byte);
    tables.constant("CELL_BYTES", 1 + i64::from(is_wide));
    let words: Vec<u16> = cells.iter().map(|cell| cell.map_or(u16::MAX, |tile| tile as u16)).collect();
    match is_wide {
        true => tables.words("cells", &words, source.columns),
        false => tables.bytes("cells", &words.iter().map(|&word| word as u8).collect::<Vec<u8>>(), source.columns),
    }
    Ok(())
}

fn write_the_rest(source: &Outline, drawn: Option<&Drawn>, tables: &mut Tables) {
    let layout = ObjectLayout::new(&source.objects);
    layout.write_constants(tables);
    Outline::write_enums([source].into_iter(), tables);
    source.write_tables(&layout, tables);
    if let Some(Drawn { palette, page, .. }) = drawn {
        tables.constant("TILE_COUNT", page.tiles.len() as i64);
        page.write_animations(tables);
        tables.bytes("palette", &palette.to_vdp(), 32);
        tables.bytes("tiles", &page.image().to_vram(), 32);
    }
}

fn summary(source: &Source, drawn: Option<&Drawn>, passability: &Passability, kinds: &Kinds) -> String {
    let mut lines = vec![format!("{}x{} cells of {}x{}", source.columns, source.rows, source.cell, source.cell)];
    if let Some(Drawn { page, .. }) = drawn {
        lines.push(format!(
            "{} of a page's {} tiles, {}",
            page.tiles.len(),
            page.capacity(),
            counted(page.animations.len(), "animation")
        ));
    }
    let counts =
        kinds.iter().map(|(kind, name)| (passability.kinds.iter().filter(|&&cell| cell == kind).count(), kind, name));
    lines.push(
        counts
            .filter(|&(count, ..)| count > 0)
            .map(|(count, kind, name)| format!("{count} {name} ({})", kind.0))
            .collect::<Vec<String>>()
            .join(", "),
    );
    if !source.objects.is_empty() {
        let triggers = source.objects.iter().filter(|object| object.is_trigger).count();
        lines.push(format!("{}, {}", counted(source.objects.len() - triggers, "spawn"), counted(triggers, "trigger")));
    }
    lines.join("\n  ")
}
