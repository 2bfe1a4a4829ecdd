//! Gives the `tiled` crate only XML that it can read, and that cannot make it overflow its stack or memory.

use std::ops::Range;

use quick_xml::escape::escape;
use roxmltree::Document;

use super::json;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::map::limits::Limits;

/// The crate recurses into groups and properties.
const DEEPEST: usize = 64;

/// A map, tileset or template, in either of Tiled's formats.
pub fn prepare(bytes: &[u8], limits: &Limits) -> Result<String> {
    limits.text.spend(bytes.len(), "this file")?;
    let text = files::text(bytes);
    let xml = if text.trim_start().starts_with('{') { json::to_xml(&text)? } else { text.trim_start().to_owned() };
    let document = parse(&xml)?;
    check(&document, limits)?;
    let mut rewrites = rewrites(&document);
    rewrites.sort_by_key(|(range, _)| range.start);
    let (mut rewritten, mut done) = (String::new(), 0);
    for (range, text) in rewrites {
        // A part inside one that is replaced has gone with it.
        if range.start >= done {
            rewritten.extend([&xml[done..range.start], &text]);
            done = range.end;
        }
    }
    Ok(rewritten + &xml[done..])
}

pub fn parse(xml: &str) -> Result<Document<'_>> {
    // Old versions of Tiled write a DOCTYPE, but none writes entities, which can expand without bound.
    if let Some(at) = xml.find("<!ENTITY") {
        let error = Diagnostic::error("this file declares an XML entity").at(xml.as_bytes(), at..at + 8);
        return Err(error.help("write its text in the places that use it").into());
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|why| Diagnostic::damaged("Tiled file", why).into())
}

fn check(document: &Document, limits: &Limits) -> Result<()> {
    for node in document.descendants().filter(|node| node.is_element()) {
        let (tag, name) = (node.tag_name().name(), node.attribute("name").unwrap_or_default());
        if node.ancestors().nth(DEEPEST + 1).is_some() {
            let error = Diagnostic::error(format!("the {tag} `{name}` is nested more than {DEEPEST} deep"));
            return Err(error.help("move it out of some of its groups").into());
        }
        if matches!(tag, "layer" | "imagelayer" | "objectgroup" | "group" | "tileset" | "object") {
            limits.parts.spend(1, format_args!("the {tag} `{name}`"))?;
        }
        if let Some(count) = node.attribute("tilecount").and_then(|count| count.parse().ok()) {
            limits.declared_tiles.spend(count, format_args!("the {tag} `{name}`"))?;
        }
    }
    Ok(())
}

/// The parts that the crate cannot read as they are, and what to put there.
fn rewrites(document: &Document) -> Vec<(Range<usize>, String)> {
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
