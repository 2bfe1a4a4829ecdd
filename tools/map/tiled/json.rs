//! Rewrites Tiled's JSON as the XML that says the same, because the `tiled` crate reads only XML.

use std::fmt::Write;

use quick_xml::escape::escape;
use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Result};

type Fields = Map<String, Value>;

/// Keys that become elements of their own, or that the crate has no use for.
const NOT_ATTRIBUTES: [&str; 14] = [
    "image",
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "data",
    "encoding",
    "compression",
    "ellipse",
    "point",
    "capsule",
    "terrain",
    "startx",
    "starty",
    "text",
];

pub fn to_xml(text: &str) -> Result<String> {
    let root: Fields = serde_json::from_str(text).map_err(|why| Diagnostic::damaged("JSON file", why))?;
    let tag = match root.get("type").and_then(Value::as_str) {
        Some(tag @ ("map" | "tileset" | "template")) => tag,
        None if root.contains_key("layers") && root.contains_key("tilewidth") => "map",
        None if root.contains_key("tilecount") => "tileset",
        _ => {
            return Err(Diagnostic::error("this JSON is not a Tiled map or tileset")
                .help("save it from Tiled as .tmj or .tmx")
                .into());
        }
    };
    let mut xml = String::new();
    element(&mut xml, tag, &root);
    Ok(xml)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        // Scripts may write a whole number as 2.0.
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").to_owned()),
        Value::String(text) => Some(text.clone()),
        _ => None,
    }
}

fn open<'a>(xml: &mut String, tag: &str, attributes: impl IntoIterator<Item = (&'a str, Option<String>)>) {
    *xml += "<";
    *xml += tag;
    for (name, value) in attributes {
        if let Some(value) = value.filter(|_| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())) {
            let _ = write!(xml, " {name}=\"{}\"", escape(&value.replace(char::is_control, " ")));
        }
    }
    *xml += ">";
}

fn leaf<'a>(xml: &mut String, tag: &str, attributes: impl IntoIterator<Item = (&'a str, Option<String>)>, text: &str) {
    open(xml, tag, attributes);
    let _ = write!(xml, "{}</{tag}>", escape(text));
}

fn children<'a>(fields: &'a Fields, key: &str) -> impl Iterator<Item = &'a Fields> {
    let one_or_many = fields.get(key).map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    one_or_many.unwrap_or_default().iter().filter_map(Value::as_object)
}

fn element(xml: &mut String, tag: &str, fields: &Fields) {
    let get = |key: &str| fields.get(key).and_then(scalar);
    // Only for tiles and objects is `type` the user's word.
    let is_attribute =
        |key: &&String| !NOT_ATTRIBUTES.contains(&key.as_str()) && (*key != "type" || matches!(tag, "tile" | "object"));
    open(xml, tag, fields.keys().filter(is_attribute).map(|key| (key.as_str(), get(key))));

    if fields.get("properties").is_some_and(Value::is_array) {
        *xml += "<properties>";
        for property in children(fields, "properties") {
            let value = property
                .get("value")
                .and_then(|value| value.as_bool().map(|flag| flag.to_string()).or_else(|| scalar(value)));
            if value.is_some() {
                let [name, kind] = ["name", "type"].map(|key| (key, property.get(key).and_then(scalar)));
                leaf(xml, "property", [name, kind, ("value", value)], "");
            }
        }
        *xml += "</properties>";
    }
    if let Some(source) = get("image").filter(|source| !source.is_empty()) {
        let [width, height] = ["imagewidth", "imageheight"].map(|key| get(key).or(Some("0".into())));
        leaf(
            xml,
            "image",
            [("source", Some(source)), ("width", width), ("height", height), ("trans", get("transparentcolor"))],
            "",
        );
    }
    if tag == "layer" {
        tile_data(xml, fields);
    }
    for shape in ["ellipse", "point", "capsule", "text"]
        .into_iter()
        .filter(|&key| fields.get(key).is_some_and(|value| value != false))
    {
        leaf(xml, shape, [], "");
    }
    for shape in ["polygon", "polyline"].into_iter().filter(|&key| fields.contains_key(key)) {
        let point =
            |point: &Fields| ["x", "y"].map(|axis| point.get(axis).and_then(scalar).unwrap_or_default()).join(",");
        leaf(xml, shape, [("points", Some(children(fields, shape).map(point).collect::<Vec<String>>().join(" ")))], "");
    }
    if fields.contains_key("animation") {
        *xml += "<animation>";
        children(fields, "animation").for_each(|frame| element(xml, "frame", frame));
        *xml += "</animation>";
    }
    let nested = [
        ("tileoffset", "tileoffset"),
        ("tilesets", "tileset"),
        ("tileset", "tileset"),
        ("objectgroup", "objectgroup"),
        ("objects", "object"),
        ("object", "object"),
    ];
    for (key, tag) in nested {
        children(fields, key).for_each(|child| element(xml, tag, child));
    }
    children(fields, "tiles").filter(|tile| tile.contains_key("id")).for_each(|tile| element(xml, "tile", tile));
    for layer in children(fields, "layers") {
        let kind = layer.get("type").and_then(Value::as_str);
        element(
            xml,
            kind.filter(|kind| matches!(*kind, "objectgroup" | "imagelayer" | "group")).unwrap_or("layer"),
            layer,
        );
    }
    let _ = write!(xml, "</{tag}>");
}

fn tile_data(xml: &mut String, layer: &Fields) {
    let text = |holder: &Fields| match holder.get("data") {
        Some(Value::Array(gids)) => {
            let commas = std::iter::once("").chain(std::iter::repeat(","));
            commas.zip(gids).map(|(comma, gid)| [comma, gid.to_string().trim_end_matches(".0")].concat()).collect()
        }
        other => other.and_then(scalar).unwrap_or_default(),
    };
    let get = |key: &str| layer.get(key).and_then(scalar).filter(|value| !value.is_empty());
    let encoding = [("encoding", get("encoding").or(Some("csv".into()))), ("compression", get("compression"))];
    if !layer.contains_key("chunks") {
        return leaf(xml, "data", encoding, &text(layer));
    }
    open(xml, "data", encoding);
    for chunk in children(layer, "chunks") {
        leaf(
            xml,
            "chunk",
            ["x", "y", "width", "height"].map(|key| (key, chunk.get(key).and_then(scalar))),
            &text(chunk),
        );
    }
    *xml += "</data>";
}
