//! Brings a map, tileset or template of any version to the one form of XML that the `tiled` crate reads rightly.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use unicode_normalization::UnicodeNormalization;

use super::element::Element;
use super::types::Types;
use super::{json, properties};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::map::limits::Limits;
use crate::tables::constant_name;

const LAYER: &str = "id name class visible opacity tintcolor offsetx offsety parallaxx parallaxy mode";
const LAYERS: &str = "layer objectgroup imagelayer group";
/// Each element with its attributes and its children. An attribute that the crate cannot do without has its default.
/// Nothing else bears on a game: it serves only the editor, or is a text's style.
const KEPT: [(&str, [&str; 2], [&str; 2]); 16] = [
    (
        "map",
        [
            "version=1.0 orientation=orthogonal renderorder width height tilewidth tileheight",
            "backgroundcolor infinite class",
        ],
        ["tileset", LAYERS],
    ),
    (
        "tileset",
        [
            "firstgid name tilewidth=0 tileheight=0 spacing margin tilecount=0 columns=0",
            "objectalignment tilerendersize fillmode",
        ],
        ["image tileoffset tile", ""],
    ),
    ("tileoffset", ["x=0 y=0", ""], ["", ""]),
    ("image", ["source trans width=0 height=0", ""], ["", ""]),
    ("tile", ["id type x y width height", ""], ["image objectgroup animation", ""]),
    ("animation", ["", ""], ["frame", ""]),
    ("frame", ["tileid=0 duration=0", ""], ["", ""]),
    ("layer", [LAYER, "width height"], ["data", ""]),
    ("data", ["encoding=csv compression", ""], ["chunk", ""]),
    ("chunk", ["x=0 y=0 width height", ""], ["", ""]),
    ("objectgroup", [LAYER, ""], ["object", ""]),
    ("imagelayer", [LAYER, "repeatx repeaty"], ["image", ""]),
    ("group", [LAYER, ""], [LAYERS, ""]),
    (
        "object",
        ["id name type x y width height rotation gid visible template", ""],
        ["ellipse capsule point polygon polyline text", ""],
    ),
    ("polygon", ["points", ""], ["", ""]),
    ("polyline", ["points", ""], ["", ""]),
];

pub struct Normaliser<'a> {
    pub limits: &'a Limits,
    pub types: &'a Types,
    /// The pictures that lie in the files themselves, by the paths that they are given.
    pub embedded: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    /// The labels of names with decomposed accents, each with that of the composed name.
    pub aliases: RefCell<BTreeSet<(String, String)>>,
}

/// What an element needs to know of its file.
#[derive(Clone, Copy)]
struct Around<'a> {
    file: &'a Path,
    cell: [f64; 2],
}

impl Normaliser<'_> {
    pub fn to_xml(&self, file: &Path, bytes: &[u8]) -> Result<String> {
        self.limits.text.spend(bytes.len(), "this file")?;
        let text = files::text(bytes);
        let mut root = if text.trim_start().starts_with('{') { json::read(&text)? } else { Element::from_xml(&text)? };
        let cell = ["tilewidth", "tileheight"].map(|side| root.number(side));
        self.visit(&mut root, Around { file, cell })?;
        Ok(root.to_string())
    }

    /// A name with its accents composed.
    pub fn composed(&self, name: &str) -> String {
        let composed: String = name.nfc().collect();
        if composed != name {
            self.aliases.borrow_mut().insert((constant_name(name), constant_name(&composed)));
        }
        composed
    }

    fn visit(&self, element: &mut Element, around: Around) -> Result<()> {
        let called = format!("the {} `{}`", element.tag, element.get("name"));
        if matches!(element.tag.as_str(), "layer" | "imagelayer" | "objectgroup" | "group" | "tileset" | "object") {
            self.limits.parts.spend(1, &called)?;
        }
        self.limits.declared_tiles.spend(element.number("tilecount"), &called)?;
        let is_of_cells = !matches!(element.tag.as_str(), "map" | "object");
        let own = self.types.flatten(element.properties(), is_of_cells, self.limits)?;
        let own = own.iter().map(|(name, value)| properties::to_element(name, value, &|name| self.composed(name)));
        let own: Vec<Element> = own.collect();
        self.modernise(element, around)?;
        keep_known(element);
        for name in ["name", "type", "class"] {
            element.attributes.entry(name.to_owned()).and_modify(|value| *value = self.composed(value));
        }
        element.children.iter_mut().try_for_each(|child| self.visit(child, around))?;
        element.children.retain(|child| match child.tag.as_str() {
            "image" => !child.get("source").is_empty(),
            "polygon" | "polyline" => !child.get("points").is_empty(),
            "data" => !(child.text.is_empty() && child.children.is_empty()),
            _ => true,
        });
        element.children.sort_by_key(|child| child.tag != "tileset");
        element.children.extend((!own.is_empty()).then(|| Element { children: own, ..Element::new("properties") }));
        Ok(())
    }

    /// Rewrites what older versions of Tiled, or its scripts, say in another way.
    fn modernise(&self, element: &mut Element, around: Around) -> Result<()> {
        match element.tag.as_str() {
            // Tiled 1.9 alone.
            "tile" | "object" if !element.attributes.contains_key("type") => {
                let class = element.attributes.remove("class");
                element.attributes.extend(class.map(|class| ("type".to_owned(), class)));
            }
            "layer" | "imagelayer" => {
                for ((place, offset), cell) in [("x", "offsetx"), ("y", "offsety")].into_iter().zip(around.cell) {
                    let (place, given): (f64, f64) = (element.number(place), element.number(offset));
                    let is_image = element.tag == "imagelayer";
                    element.set(
                        offset,
                        if is_image && given == 0.0 {
                            place
                        } else if is_image {
                            given
                        } else {
                            given + place * cell
                        },
                    );
                }
            }
            // The oldest encoding has an element for each cell.
            "data" | "chunk" if element.all("tile").next().is_some() => {
                let gids = element.all("tile").map(|tile| tile.attributes.get("gid").map_or("0", String::as_str));
                element.text = gids.collect::<Vec<&str>>().join(",");
            }
            "polygon" | "polyline" => {
                element.set("points", element.get("points").split_whitespace().collect::<Vec<&str>>().join(" "));
            }
            "image" => self.take_embedded(element, around.file)?,
            _ => {}
        }
        for name in ["source", "template"] {
            element.attributes.entry(name.to_owned()).and_modify(|path| *path = path.replace('\\', "/"));
        }
        Ok(())
    }

    fn take_embedded(&self, image: &mut Element, file: &Path) -> Result<()> {
        let in_source = image.get("source").strip_prefix("data:").and_then(|rest| Some(rest.split_once(";base64,")?.1));
        let Some(text) = in_source.or(image.all("data").next().map(|data| data.text.as_str())) else { return Ok(()) };
        let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
        let bytes = bytes
            .map_err(|why| Diagnostic::damaged("Tiled file", format!("a picture in it cannot be unpacked: {why}")))?;
        let mut embedded = self.embedded.borrow_mut();
        let name = format!("{} (picture {})", file.file_name().unwrap_or_default().display(), embedded.len() + 1);
        embedded.insert(files::locate(&file.with_file_name(&name)), bytes);
        image.set("source", name);
        Ok(())
    }
}

fn keep_known(element: &mut Element) {
    let (attributes, children) = match element.tag.as_str() {
        "tileset" if element.attributes.contains_key("source") => (["firstgid source", ""], ["", ""]),
        "template" => (["", ""], ["tileset object", ""]),
        tag => KEPT.iter().find(|kept| kept.0 == tag).map_or((["", ""], ["", ""]), |kept| (kept.1, kept.2)),
    };
    let mut given = std::mem::take(&mut element.attributes);
    for word in attributes.iter().flat_map(|words| words.split_whitespace()) {
        let (name, default) = word.split_once('=').map_or((word, None), |(name, default)| (name, Some(default)));
        // An instance of a template can have an empty name of its own.
        let value = given.remove(name).filter(|value| !value.is_empty() || name == "name");
        value.as_deref().or(default).into_iter().for_each(|value| element.set(name, value));
    }
    element.children.retain(|child| children.iter().flat_map(|words| words.split(' ')).any(|tag| tag == child.tag));
    element.text =
        if matches!(element.tag.as_str(), "data" | "chunk") { element.text.trim().to_owned() } else { String::new() };
}
