//! Reads Tiled's JSON, of any version, as the elements that its XML would have.

use serde_json::{Map, Value};

use super::element::Element;
use crate::diagnostic::{Diagnostic, Result};

type Fields = Map<String, Value>;

pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|why| Diagnostic::damaged("JSON file", why).into())
}

/// A map, a tileset or a template.
pub fn read(text: &str) -> Result<Element> {
    let root = parse(text)?.as_object_mut().map(std::mem::take).unwrap_or_default();
    let tag = match root.get("type").and_then(Value::as_str) {
        Some(tag @ ("map" | "tileset" | "template")) => tag,
        None if root.contains_key("layers") && root.contains_key("tilewidth") => "map",
        None if root.contains_key("tilewidth") => "tileset",
        _ => {
            return Err(Diagnostic::error("this JSON is not a Tiled map or tileset")
                .help("save it from Tiled as .tmj or .tmx")
                .into());
        }
    };
    Ok(element(tag, &root))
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

fn children<'a>(fields: &'a Fields, key: &str) -> impl Iterator<Item = &'a Fields> {
    let one_or_many = fields.get(key).map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    one_or_many.unwrap_or_default().iter().filter_map(Value::as_object)
}

fn with_scalars(tag: &str, fields: &Fields) -> Element {
    let scalars = fields.iter().filter(|(key, _)| *key != "data");
    Element {
        attributes: scalars.filter_map(|(key, value)| Some((key.clone(), scalar(value)?))).collect(),
        ..Element::new(tag)
    }
}

/// A class's members are saved without their types, so those are left to the class or else to the value.
fn property(name: &str, value: &Value) -> Element {
    let text = value.as_bool().map(|flag| flag.to_string()).or_else(|| scalar(value));
    let mut own = Element::new("property").with("name", Some(name)).with("value", text);
    match value {
        Value::Object(_) => own.children.push(properties(value, &Value::Null)),
        Value::Array(_) => own.set("type", "list"),
        _ => {}
    }
    own
}

/// A list of properties, or before Tiled 1.2 a table of them with their `types` in another.
pub fn properties(values: &Value, types: &Value) -> Element {
    let listed = |own: &Value| {
        let custom = own["propertytype"].as_str().or(own["propertyType"].as_str());
        let read = property(own["name"].as_str().unwrap_or_default(), &own["value"]);
        read.with("type", own["type"].as_str()).with("propertytype", custom)
    };
    let children = match values {
        Value::Array(list) => list.iter().map(listed).collect(),
        Value::Object(table) => {
            table.iter().map(|(name, value)| property(name, value).with("type", types[name].as_str())).collect()
        }
        _ => Vec::new(),
    };
    Element { children, ..Element::new("properties") }
}

fn element(tag: &str, fields: &Fields) -> Element {
    let (mut own, field) = (with_scalars(tag, fields), |key: &str| fields.get(key).unwrap_or(&Value::Null));
    let get = |key: &str| scalar(field(key));
    // Only for tiles and objects is `type` the user's word.
    own.attributes.retain(|key, _| key != "type" || matches!(tag, "tile" | "object"));
    let mut add = |child: Element| own.children.push(child);

    add(properties(field("properties"), field("propertytypes")));
    if let Some(source) = get("image") {
        let image = Element::new("image").with("source", Some(source)).with("trans", get("transparentcolor"));
        add(image.with("width", get("imagewidth")).with("height", get("imageheight")));
    }
    if tag == "layer" {
        add(tile_data(fields));
    }
    for shape in ["ellipse", "point", "capsule", "text"] {
        fields.get(shape).filter(|&value| value != false).into_iter().for_each(|_| add(Element::new(shape)));
    }
    for shape in ["polygon", "polyline"].into_iter().filter(|&key| fields.contains_key(key)) {
        let point =
            |point: &Fields| ["x", "y"].map(|axis| point.get(axis).and_then(scalar).unwrap_or_default()).join(",");
        let points: Vec<String> = children(fields, shape).map(point).collect();
        add(Element::new(shape).with("points", Some(points.join(" "))));
    }
    if fields.contains_key("animation") {
        let frames = children(fields, "animation").map(|frame| with_scalars("frame", frame));
        add(Element { children: frames.collect(), ..Element::new("animation") });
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
        children(fields, key).for_each(|child| add(element(tag, child)));
    }
    children(fields, "tiles").filter(|tile| tile.contains_key("id")).for_each(|tile| add(element("tile", tile)));
    // Before Tiled 1.2, tiles and their properties are in two tables by id.
    let tables = [field("tiles"), field("tileproperties")].map(Value::as_object);
    for id in tables.iter().flatten().flat_map(|table| table.keys()).collect::<std::collections::BTreeSet<&String>>() {
        let mut tile = element("tile", field("tiles")[id].as_object().unwrap_or(&Fields::new())).with("id", Some(id));
        tile.children.push(properties(&field("tileproperties")[id], &field("tilepropertytypes")[id]));
        add(tile);
    }
    for layer in children(fields, "layers") {
        let kind = layer.get("type").and_then(Value::as_str);
        add(element(
            kind.filter(|kind| matches!(*kind, "objectgroup" | "imagelayer" | "group")).unwrap_or("layer"),
            layer,
        ));
    }
    own
}

fn tile_data(layer: &Fields) -> Element {
    let text = |holder: &Fields| match holder.get("data") {
        Some(Value::Array(gids)) => {
            let commas = std::iter::once("").chain(std::iter::repeat(","));
            commas.zip(gids).map(|(comma, gid)| [comma, gid.to_string().trim_end_matches(".0")].concat()).collect()
        }
        other => other.and_then(scalar).unwrap_or_default(),
    };
    let get = |key: &str| layer.get(key).and_then(scalar).filter(|value| !value.is_empty());
    let chunks = children(layer, "chunks").map(|chunk| Element { text: text(chunk), ..with_scalars("chunk", chunk) });
    let data = Element { text: text(layer), children: chunks.collect(), ..Element::new("data") };
    data.with("encoding", get("encoding").or(Some("csv".into()))).with("compression", get("compression"))
}
