//! TMX and Tiled's JSON, read by the `tiled` crate.

mod json;
mod layers;
mod objects;
mod properties;
mod tilesets;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::ops::Range;
use std::path::Path;

use quick_xml::escape::escape;

use super::source::{Loader, Source};
use crate::contain::contain;
use crate::diagnostic::{Converted, Diagnostic, Diagnostics, Result};
use crate::files;
use crate::gfx::Rgb;

/// Reads the map at `path`. `load` fetches it, and the tilesets, templates and pictures that it names.
pub fn read_tiled(path: &Path, load: Loader) -> Result<Converted<Source>> {
    contain("map", || {
        let xml = as_xml(&load(path)?)?;
        let first_gids = check_map(&xml)?;
        let failure: RefCell<Option<Diagnostics>> = RefCell::default();
        let reader = |wanted: &Path| {
            let file = files::portable(wanted);
            let text = if wanted == path { Ok(xml.clone()) } else { load(&file).and_then(|bytes| as_xml(&bytes)) };
            text.map(Cursor::new).map_err(|errors| {
                failure.replace(Some(errors.in_file(&file)));
                io::Error::other("reported separately")
            })
        };
        let map = tiled::Loader::with_reader(reader).load_tmx_map(path);
        let map = map.map_err(|why| failure.take().unwrap_or_else(|| Diagnostic::damaged("map", why).into()))?;

        let mut source = Source {
            cell: map.tile_width as usize,
            background: map.background_color.filter(|colour| colour.alpha >= 128).map(rgb),
            ..Source::default()
        };
        let mut found = Vec::new();
        let unreadable = tilesets::read(&map, load, &mut source);
        layers::read(&map, &first_gids, load, &mut source, &mut found)?;
        found.extend(tilesets::check_uses(&source, unreadable));
        Converted::unless_errors(source, found)
    })
}

fn rgb(colour: tiled::Color) -> Rgb {
    Rgb([colour.red, colour.green, colour.blue])
}

/// A map, tileset or template as XML that the crate can read.
fn as_xml(bytes: &[u8]) -> Result<String> {
    let text = files::text(bytes);
    let mut xml = if text.trim_start().starts_with('{') { json::to_xml(&text)? } else { text.trim_start().to_owned() };
    for (range, text) in rewrites(&parse(&xml)?).into_iter().rev() {
        xml.replace_range(range, &text);
    }
    Ok(xml)
}

/// The parts that the crate cannot read as they are, in the order of the text, and what to put there.
fn rewrites(document: &roxmltree::Document) -> Vec<(Range<usize>, String)> {
    let mut rewrites = Vec::new();
    for node in document.descendants() {
        for path in node.attributes().filter(|attribute| matches!(attribute.name(), "source" | "template")) {
            rewrites.push((path.range_value(), document.input_text()[path.range_value()].replace('\\', "/")));
        }
        // The oldest encoding has an element for each cell.
        if node.has_tag_name("data") && !node.has_attribute("encoding") {
            let gids = |holder: roxmltree::Node| {
                let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
                tiles
                    .map(|tile| escape(tile.attribute("gid").unwrap_or("0")).into_owned())
                    .collect::<Vec<String>>()
                    .join(",")
            };
            let chunks = node.children().filter(|child| child.has_tag_name("chunk")).map(|chunk| {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|name| escape(chunk.attribute(name).unwrap_or("0")));
                format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{}</chunk>"#, gids(chunk))
            });
            rewrites.push((
                node.range(),
                format!(r#"<data encoding="csv">{}{}</data>"#, gids(node), chunks.collect::<String>()),
            ));
        } else if node.is_element()
            && node.children().all(|child| child.is_text() && child.text().is_some_and(|text| text.trim().is_empty()))
        {
            // The crate leaves the end tag of some empty elements unread, and then takes it for the map's.
            let whole = &document.input_text()[node.range()];
            let start_tag_end = whole.rfind("</").and_then(|end_tag| whole[..end_tag].rfind('>'));
            rewrites.extend(start_tag_end.map(|at| (node.range().start + at..node.range().end, "/>".to_owned())));
        }
    }
    rewrites
}

fn parse(xml: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    roxmltree::Document::parse_with_options(xml, options).map_err(|why| Diagnostic::damaged("Tiled file", why).into())
}

/// Refuses what cannot be converted before the crate spends memory on it. Gives each tileset's first gid.
fn check_map(xml: &str) -> Result<Vec<u32>> {
    let document = parse(xml)?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        let error = Diagnostic::error(format!("this file holds a {}, not a map", root.tag_name().name()));
        return Err(error.help("give the .tmx or .tmj file").into());
    }
    let number =
        |node: roxmltree::Node, name: &str| node.attribute(name).and_then(|text| text.parse::<u32>().ok()).unwrap_or(0);
    let size = |node: roxmltree::Node, width: &str, height: &str| {
        (number(node, width) as usize, number(node, height) as usize)
    };
    let mut found = Vec::new();
    if let Some(other) = root.attribute("orientation").filter(|&orientation| orientation != "orthogonal") {
        let error =
            Diagnostic::error(format!("this map is {other}; only orthogonal maps can be drawn from square tiles"));
        found.push(error.help("set Orientation to Orthogonal in Map > Map Properties"));
    }
    let (width, height) = size(root, "tilewidth", "tileheight");
    found.extend(Source::check_cell(width, height).err().into_iter().flatten());
    if number(root, "infinite") == 0 {
        let mut sized = document
            .descendants()
            .filter(|node| matches!(node.tag_name().name(), "map" | "layer"))
            .map(|node| size(node, "width", "height"));
        found.extend(
            sized.try_for_each(|(columns, rows)| Source::check_size(columns, rows)).err().into_iter().flatten(),
        );
    }
    Diagnostics::check(found)?;
    Ok(root.children().filter(|node| node.has_tag_name("tileset")).map(|node| number(node, "firstgid")).collect())
}
