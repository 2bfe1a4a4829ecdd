//! Refuses a map that cannot be converted, before the crate misreads it or spends memory on it.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;

use super::element::parse_xml;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, counted};
use crate::map::Source;
use crate::map::limits::Limits;

const GID_BYTES: usize = 4;
/// The crate keeps an infinite layer in squares of this many cells a side.
const CHUNK_SIDE: usize = tiled::ChunkData::WIDTH as usize;

/// Gives each tileset's first gid.
pub fn check_map(xml: &str, limits: &Limits) -> Result<Vec<u32>> {
    let document = parse_xml(xml)?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        let error = Diagnostic::error(format!("this file holds a {}, not a map", root.tag_name().name()));
        return Err(error.help("give the .tmx or .tmj file").into());
    }
    let mut found = Vec::new();
    if let Some(other) = root.attribute("orientation").filter(|&orientation| orientation != "orthogonal") {
        let error =
            Diagnostic::error(format!("this map is {other}; only orthogonal maps can be drawn from square tiles"));
        found.push(error.help("set Orientation to Orthogonal in Map > Map Properties"));
    }
    let cell = Source::check_cell(number(root, "tilewidth")? as usize, number(root, "tileheight")? as usize);
    found.extend(cell.err().into_iter().flatten());
    found.extend(check_layers(root, limits).err().into_iter().flatten());
    Diagnostics::check(found)?;
    root.children().filter(|node| node.has_tag_name("tileset")).map(|node| number(node, "firstgid")).collect()
}

fn damaged(why: String) -> Diagnostics {
    Diagnostic::damaged("map", why).into()
}

fn number(node: Node, name: &str) -> Result<u32> {
    let tag = node.tag_name().name();
    let text = node.attribute(name).ok_or_else(|| damaged(format!("a {tag} has no `{name}`")))?;
    text.parse().map_err(|_| damaged(format!("the `{name}` of a {tag} is `{text:.40}`, and must be a whole number")))
}

fn size(node: Node) -> Result<(usize, usize)> {
    Ok((number(node, "width")? as usize, number(node, "height")? as usize))
}

fn check_layers(map: Node, limits: &Limits) -> Result<()> {
    let finite_size = (map.attribute("infinite") != Some("1")).then(|| size(map)).transpose()?;
    finite_size.map_or(Ok(()), |(columns, rows)| Source::check_size(columns, rows))?;
    for layer in map.descendants().filter(|node| node.has_tag_name("layer")) {
        let name = format!("the layer `{}`", layer.attribute("name").unwrap_or_default());
        let all_data = layer.descendants().filter(|node| node.has_tag_name("data"));
        if let Some((columns, rows)) = finite_size {
            let (width, height) = size(layer)?;
            if (width, height) != (columns, rows) {
                return Err(damaged(format!("{name} is {width}x{height} cells, and the map {columns}x{rows}")));
            }
            for data in all_data {
                limits.cells.spend(columns * rows, &name)?;
                check_cells(data, data, (columns, rows), &name)?;
            }
            continue;
        }
        for data in all_data {
            for chunk in data.descendants().filter(|node| node.has_tag_name("chunk")) {
                let (columns, rows) = size(chunk)?;
                let [width, height] = [columns, rows].map(|length| length.max(1).next_multiple_of(CHUNK_SIDE));
                limits.cells.spend(width.saturating_mul(height), &name)?;
                let [x, y] = ["x", "y"].map(|axis| chunk.attribute(axis).unwrap_or_default());
                check_cells(data, chunk, (columns, rows), &format!("the chunk at ({x}, {y}) of {name}"))?;
            }
        }
    }
    Ok(())
}

/// `holder` has the cells, and `data` says how they are written.
fn check_cells(data: Node, holder: Node, (columns, rows): (usize, usize), name: &str) -> Result<()> {
    let (text, wanted) = (holder.text().unwrap_or_default().trim(), columns * rows);
    let has = if data.attribute("encoding") == Some("base64") {
        let size = unpacked_size(text, data.attribute("compression"), GID_BYTES * wanted + 1)
            .map_err(|why| damaged(format!("{name} cannot be unpacked: {why}")))?;
        if size > GID_BYTES * wanted {
            return Err(damaged(format!("{name} has more than the {wanted} cells that {columns}x{rows} makes")));
        }
        size / GID_BYTES
    } else {
        let gids = || text.split_terminator(',').map(str::trim);
        if let Some((index, word)) = gids().take(wanted).enumerate().find(|(_, gid)| gid.parse::<u32>().is_err()) {
            let (x, y) = (index % columns, index / columns);
            return Err(damaged(format!("cell ({x}, {y}) of {name} is `{word:.40}`, which is not a tile's number")));
        }
        gids().count()
    };
    if has != wanted {
        return Err(damaged(format!("{name} has {}, and {columns}x{rows} makes {wanted}", counted(has, "cell"))));
    }
    Ok(())
}

/// Stops counting at `most`.
fn unpacked_size(base64: &str, compression: Option<&str>, most: usize) -> io::Result<usize> {
    let packed = BASE64_STANDARD.decode(base64).map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
        Some(other) => return Err(io::Error::other(format!("`{other}` is not zlib, gzip or zstd"))),
    };
    Ok(io::copy(&mut reader.take(most as u64), &mut io::sink())? as usize)
}
