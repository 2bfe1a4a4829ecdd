//! Converts a project's levels, sprites and pictures, which must agree on palettes and share tile pages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::manifest::{LevelEntry, Name};
use super::{MANIFEST, Project, load};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, about};
use crate::gfx::sprite::{Bank, Sheet, Sprite};
use crate::gfx::{Art, IndexedImage, Palette, Picture, Pins, Role, Screen, choose_palette};
use crate::map::{Kinds, Labels, Map, Passability, Source, TileGrid, TilePage};

pub struct Level {
    pub name: Name,
    pub source: Source,
    pub passability: Passability,
    pub grid: TileGrid,
    /// An index into the pages.
    pub page: usize,
    pub palette: Name,
}

#[derive(Default)]
pub struct Graphics {
    pub palettes: BTreeMap<Name, Palette>,
    pub kinds: Kinds,
    pub pages: Vec<TilePage>,
    pub levels: Vec<Level>,
    pub bank: Bank,
    pub sprites: Vec<(Name, Sprite)>,
    /// Each with its palette and its bytes in VRAM.
    pub pictures: Vec<(Name, Palette, Vec<u8>)>,
}

/// An asset that has been read and has no palette yet.
struct Read<'a, T> {
    name: &'a Name,
    file: PathBuf,
    palette: Option<Name>,
    value: T,
}

/// Keeps the errors of `outcome`, so that one run reports all files.
pub fn kept<T>(outcome: Result<T>, file: &Path, found: &mut Vec<Diagnostic>) -> Option<T> {
    outcome.map_err(|errors| found.extend(errors.in_file(file))).ok()
}

/// Errors go to `found`; the assets that have them are left out.
pub fn convert(project: &Project, found: &mut Vec<Diagnostic>) -> Graphics {
    let manifest = &project.manifest;
    let mut graphics = Graphics::default();
    let (mut levels, mut labels) = (Vec::new(), Labels::default());
    for (name, entry) in &manifest.levels {
        let file = project.path(&entry.file[0]);
        let level = read_level(project, entry, &file, &mut graphics.kinds, found);
        found.extend(level.iter().flat_map(|(source, ..)| labels.add_level(&file, source, &graphics.kinds)));
        let palette = Some(entry.palette.clone().unwrap_or_else(Name::main));
        levels.extend(kept(level, &file, found).map(|value| Read { name, file, palette, value }));
    }
    let mut sheets = Vec::new();
    for (name, entry) in &manifest.sprites {
        let file = project.path(&entry.file);
        let sheet = load::read_sheet(&file, &entry.options(), found);
        sheets.extend(kept(sheet, &file, found).map(|value| Read { name, file, palette: Some(Name::main()), value }));
    }
    let mut pictures = Vec::new();
    for (name, entry) in &manifest.pictures {
        let file = project.path(&entry.file);
        let picture = load::read_screen(&file, entry.transparent, found);
        pictures.extend(kept(picture, &file, found).map(|value| Read {
            name,
            file,
            palette: entry.palette.clone(),
            value,
        }));
    }

    let arts = levels.iter().map(|level| (&level.palette, level.value.2.art(&level.file.display().to_string())));
    let arts =
        arts.chain(sheets.iter().map(|sheet| (&sheet.palette, sheet.value.art(&sheet.file.display().to_string()))));
    let arts = arts.chain(
        pictures
            .iter()
            .map(|picture| (&picture.palette, Screen::art(&picture.file.display().to_string(), &picture.value))),
    );
    graphics.palettes = choose_palettes(project, arts, &sheets, found);

    add_levels(&mut graphics, levels, found);
    for Read { name, file, value, .. } in sheets {
        let sprite = graphics.bank.add(&name.to_string(), &value, &graphics.palettes[&Name::main()]);
        graphics.sprites.extend(kept(sprite, &file, found).map(|sprite| (name.clone(), sprite)));
    }
    for picture in pictures {
        let dither = manifest.pictures[picture.name].dither;
        let screen = picture_screen(&picture, &graphics.palettes, dither, found);
        graphics.pictures.extend(
            kept(screen.to_vram(), &picture.file, found).map(|vram| (picture.name.clone(), screen.palette, vram)),
        );
    }
    graphics
}

fn read_level(
    project: &Project,
    entry: &LevelEntry,
    file: &Path,
    kinds: &mut Kinds,
    found: &mut Vec<Diagnostic>,
) -> Result<(Source, Passability, Map)> {
    let source = about(file, entry.read(&project.root), found)?;
    if !source.has_pictures() {
        let error = Diagnostic::error("this map has no tiles to be drawn with");
        return Err(error.help("for a CSV, set `tiles` to its tile sheet in msxkit.toml").into());
    }
    let passability = about(file, Passability::new(&source, &entry.rules(), kinds), found)?;
    let map = Map::bake(&source).report(file, found);
    Ok((source, passability, map))
}

/// The sprites can be on any screen, so every palette keeps the entries that they have in the main one, unless
/// its own pins say otherwise.
fn choose_palettes<'a>(
    project: &Project,
    arts: impl Iterator<Item = (&'a Option<Name>, Art<'a>)>,
    sheets: &[Read<Sheet>],
    found: &mut Vec<Diagnostic>,
) -> BTreeMap<Name, Palette> {
    let mut groups: BTreeMap<Name, Vec<Art>> =
        project.manifest.palettes.keys().map(|name| (name.clone(), Vec::new())).collect();
    for (name, art) in arts.filter_map(|(name, art)| Some((name.clone()?, art))) {
        groups.entry(name).or_default().push(art);
    }
    let choose = |name: &Name, arts: &[Art], inherited: Pins, found: &mut Vec<Diagnostic>| {
        let entry = project.manifest.palettes.get(name);
        let file = entry.and_then(|entry| entry.file.as_ref()).map(|file| project.path(file));
        let single = entry.into_iter().flat_map(|entry| &entry.pins).map(|(number, &colour)| (number.0, colour));
        let own = load::read_pins(file.as_deref(), single)
            .map_err(|errors: Diagnostics| found.extend(errors))
            .unwrap_or_default();
        let chosen = choose_palette(arts, Pins(std::array::from_fn(|index| own.0[index].or(inherited.0[index]))));
        found.extend(chosen.warnings);
        chosen.value
    };
    let main = choose(&Name::main(), &groups.remove(&Name::main()).unwrap_or_default(), Pins::default(), found);
    // The sprites that use each entry.
    let mut users: [Vec<String>; 16] = Default::default();
    for sheet in sheets {
        let indices = sheet.value.frames.iter().flat_map(|frame| IndexedImage::new(frame, &main, Role::Sprite).pixels);
        for index in indices.filter(|&index| index > 0).collect::<BTreeSet<u8>>() {
            users[usize::from(index)].push(format!("`{}`", sheet.name));
        }
    }
    let inherited = Pins(std::array::from_fn(|index| (!users[index].is_empty()).then_some(main.0[index])));
    let mut palettes = BTreeMap::from([(Name::main(), main)]);
    for (name, arts) in groups {
        let palette = choose(&name, &arts, inherited, found);
        found.extend(
            recoloured(&name, &palette, &main, &users).map(|clash| clash.in_file(&project.path(Path::new(MANIFEST)))),
        );
        palettes.insert(name, palette);
    }
    palettes
}

/// Warns if a palette's pins have taken entries from the sprites.
fn recoloured(name: &Name, palette: &Palette, main: &Palette, users: &[Vec<String>; 16]) -> Option<Diagnostic> {
    let taken = (0..16).filter(|&index| !users[index].is_empty() && palette.0[index] != main.0[index]);
    let describe = |index: usize| {
        let (here, there) = (palette.0[index].rgb(), main.0[index].rgb());
        format!("entry {index} is fixed at {here}, and is {there} in {}", users[index].join(", "))
    };
    let clashes: Vec<String> = taken.map(describe).collect();
    (!clashes.is_empty()).then(|| {
        Diagnostic::warning(format!("the palette `{name}` recolours sprites"))
            .note(clashes.join("\n"))
            .help("fix other entries, or fix these alike under [palettes.main]")
    })
}

/// A level joins the first page that has one of its tilesets, its palette and room for it.
fn add_levels(graphics: &mut Graphics, levels: Vec<Read<(Source, Passability, Map)>>, found: &mut Vec<Diagnostic>) {
    for Read { name, file, palette, value: (source, passability, map) } in levels {
        let palette = palette.unwrap_or_else(Name::main);
        if let Some(first) = graphics.levels.first().filter(|first| first.source.cell != source.cell) {
            let message = format!(
                "this map's cells are {} pixels, and those of the level `{}` are {}",
                source.cell, first.name, first.source.cell
            );
            found.push(Diagnostic::error(message).help("give all levels of a game one size of cell").in_file(&file));
            continue;
        }
        let shares = |other: &&Level| {
            other.palette == palette
                && other.source.tileset_origins().any(|origin| source.tileset_origins().any(|own| own == origin))
        };
        let colours = graphics.palettes[&palette];
        let candidates: BTreeSet<usize> = graphics.levels.iter().filter(shares).map(|other| other.page).collect();
        let shared =
            candidates.into_iter().find_map(|page| Some((page, graphics.pages[page].add(&map, &colours).ok()?)));
        let placed = shared.or_else(|| {
            let mut page = TilePage::new(map.cell);
            let grid = kept(page.add(&map, &colours), &file, found)?;
            graphics.pages.push(page);
            Some((graphics.pages.len() - 1, grid))
        });
        graphics.levels.extend(placed.map(|(page, grid)| Level {
            name: name.clone(),
            source,
            passability,
            grid,
            page,
            palette,
        }));
    }
}

fn picture_screen(
    picture: &Read<Picture>,
    palettes: &BTreeMap<Name, Palette>,
    dither: bool,
    found: &mut Vec<Diagnostic>,
) -> Screen {
    let screen = match &picture.palette {
        Some(name) => Screen::with_palette(&picture.value, palettes[name], dither),
        None => Screen::convert(&picture.value, Pins::default(), dither),
    };
    screen.report(&picture.file, found)
}
