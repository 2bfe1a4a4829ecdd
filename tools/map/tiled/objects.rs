//! Reads object layers: boxes, classes and properties.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use tiled::{ObjectAlignment, ObjectShape, Properties, PropertyValue};

use super::Context;
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::map::kind::{is_same_name, undecorated};
use crate::map::source::{Layer, Source};
use crate::map::{Kinds, Object, Route, Words};

/// What a word of a record holds, signed or not.
const WORD: RangeInclusive<i64> = -32768..=65535;
/// Every record has a word for each property of any object.
const MOST_PROPERTIES: usize = 256;
/// The property that makes a polyline a round trip.
const GOES_BACK: &str = "back_and_forth";
/// In a layer with one of these names or classes, a shape with an area is a spawn too.
const SPAWN_LAYERS: [&str; 4] = ["spawns", "entities", "actors", "enemies"];

/// An object whose place and links are still to be settled.
pub struct Found {
    object: Object,
    id: u32,
    layer: usize,
    is_listed: bool,
    is_tile: bool,
    /// It is a flipped tile, and has no property that could tell the game so.
    is_only_flipped: bool,
    links: Links,
    words: Words,
    route: Option<Route>,
}

/// Properties that point at objects, with their ids.
type Links = Vec<(String, u32)>;

pub fn read(
    objects: tiled::ObjectLayer,
    layer: &Layer,
    index: usize,
    context: &Context,
    found: &mut Vec<Diagnostic>,
) -> Result<Vec<Found>> {
    let is_called = |name: &str| is_same_name(name, undecorated(&layer.name)) || is_same_name(name, &layer.class);
    let has_spawns = SPAWN_LAYERS.into_iter().any(is_called);
    let is_passability = layer.marks.iter().any(|mark| Kinds::default().find_for_layer(mark).is_some());
    let mut all = Vec::new();
    for given in objects.objects() {
        let corners = corners(&given).unwrap_or_default();
        let Some([left, top, right, bottom]) = bounds(&corners) else { continue };
        let tile = given.get_tile().and_then(|tile| tile.get_tile());
        let classes = [Some(&given.user_type), tile.as_ref().map(|tile| &tile.user_type), Some(&given.name)];
        let class = classes[..2].iter().flatten().find(|class| !class.is_empty()).map_or("", |class| class.as_str());
        let own: Vec<&Properties> = tile.iter().map(|tile| &tile.properties).chain([&given.properties]).collect();
        let properties = context.resolve(class, "object", &own)?;
        let is_listed = layer.is_visible && given.visible && !is_passability;
        let mut unused = Vec::new();
        let (properties, links, words) =
            sort_out(&properties, &format!("object {}", given.id()), if is_listed { found } else { &mut unused });
        let object = Object {
            name: given.name.clone(),
            class: classes.into_iter().flatten().find(|class| !class.is_empty()).cloned().unwrap_or_default(),
            is_trigger: given.get_tile().is_none() && !has_spawns && (right > left || bottom > top),
            x: left.saturating_add(layer.offset.0 as i32),
            y: top.saturating_add(layer.offset.1 as i32),
            width: right.saturating_sub(left),
            height: bottom.saturating_sub(top),
            properties,
        };
        if is_passability
            && !object.is_trigger
            && !object.class.is_empty()
            && Kinds::default().find(&object.class).is_none()
        {
            let message = format!(
                "object {} (`{}`) marks cells and is not spawned, because its layer `{}` has a kind",
                given.id(),
                object.class,
                layer.name
            );
            found.push(Diagnostic::warning(message).help("move it to another layer, or clear its name and class"));
        }
        let is_closed = matches!(given.shape, ObjectShape::Polygon { .. });
        let route = (is_listed && (is_closed || matches!(given.shape, ObjectShape::Polyline { .. }))).then(|| {
            let mut points: Vec<(i32, i32)> =
                corners.iter().map(|&(x, y)| (x.saturating_sub(left), y.saturating_sub(top))).collect();
            let goes_back = !is_closed
                && object.properties.iter().any(|(name, &value)| value != 0 && is_same_name(name, GOES_BACK));
            if goes_back {
                points.extend(points.clone().into_iter().skip(1).rev().skip(1));
            }
            Route { name: given.name.clone(), points, is_closed: is_closed || goes_back, links: Vec::new() }
        });
        let is_flipped = given.tile_data().is_some_and(|tile| tile.flip_h || tile.flip_v);
        all.push(Found {
            is_only_flipped: is_flipped && object.properties.values().all(|&value| value == 0),
            route,
            object,
            id: given.id(),
            layer: index,
            is_listed,
            is_tile: given.get_tile().is_some(),
            links,
            words,
        });
    }
    Ok(all)
}

/// Where its points are in its layer. Text has none: it is a designer's note.
fn corners(object: &tiled::Object) -> Option<Vec<(i32, i32)>> {
    let points = match &object.shape {
        ObjectShape::Text { .. } => return None,
        ObjectShape::Point(..) => vec![(0.0, 0.0)],
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points.clone(),
        &(ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }) => {
            let tileset = object.get_tile().map(|tile| tile.get_tileset());
            let own_size = |tileset: &tiled::Tileset| {
                let part = object
                    .get_tile()
                    .and_then(|tile| tile.get_tile()?.image_rect)
                    .filter(|part| part.width.min(part.height) > 0);
                part.map_or((tileset.tile_width as f32, tileset.tile_height as f32), |part| {
                    (part.width as f32, part.height as f32)
                })
            };
            let (width, height) = tileset.filter(|_| width == 0.0).map_or((width, height), own_size);
            let shift = tileset.map_or((0.0, 0.0), |tileset| {
                let (own_width, own_height) = own_size(tileset);
                (
                    tileset.offset_x as f32 * width / own_width.max(1.0),
                    tileset.offset_y as f32 * height / own_height.max(1.0),
                )
            });
            let (across, down) = tileset.map_or((0.0, 0.0), |tileset| anchor(tileset.object_alignment));
            [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
                .map(|(x, y)| ((x - across) * width + shift.0, (y - down) * height + shift.1))
                .to_vec()
        }
    };
    Some(
        points
            .into_iter()
            .map(|point| placed(object, point))
            .map(|(x, y)| (x.round() as i32, y.round() as i32))
            .collect(),
    )
}

/// Turns and moves one of an object's own points.
pub fn placed(object: &tiled::ObjectData, (x, y): (f32, f32)) -> (f32, f32) {
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    (object.x + x * cos - y * sin, object.y + x * sin + y * cos)
}

/// Left, top, right and bottom.
fn bounds(points: &[(i32, i32)]) -> Option<[i32; 4]> {
    let (xs, ys) = (|| points.iter().map(|point| point.0), || points.iter().map(|point| point.1));
    Some([xs().min()?, ys().min()?, xs().max()?, ys().max()?])
}

/// The point of a tile object that its x and y give, as a share of its size.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
    }
}

/// The properties that are whole numbers or truth values, those that point at objects, and the strings. Warns of the rest.
pub fn sort_out(
    properties: &Properties,
    owner: &str,
    found: &mut Vec<Diagnostic>,
) -> (BTreeMap<String, i32>, Links, Words) {
    let (mut integers, mut links) = (BTreeMap::new(), Vec::new());
    let mut words = Words { owner: owner.to_owned(), ..Words::default() };
    for (name, value) in properties.iter().collect::<BTreeMap<&String, &PropertyValue>>() {
        let number = match value {
            PropertyValue::IntValue(number) => Some(i64::from(*number)),
            PropertyValue::BoolValue(flag) => Some(i64::from(*flag)),
            PropertyValue::FloatValue(number) => (number.fract() == 0.0).then_some(*number as i64),
            PropertyValue::StringValue(text) => text.trim().parse().ok().or(text.parse::<bool>().ok().map(i64::from)),
            PropertyValue::ObjectValue(id) => {
                links.push((name.clone(), *id));
                continue;
            }
            _ => None,
        };
        match number {
            Some(number) if WORD.contains(&number) => drop(integers.insert(name.clone(), number as i32)),
            Some(number) => found.push(
                Diagnostic::error(format!("the property `{name}` of {owner} is {number}"))
                    .help("a property is a 16-bit word: -32768 to 65535"),
            ),
            None => {
                if let PropertyValue::StringValue(text) = value {
                    words.properties.insert(name.clone(), text.clone());
                }
                let is_blank = matches!(value, PropertyValue::StringValue(text) if text.is_empty());
                let warning = Words::left_out(name);
                found.extend((!is_blank && !found.contains(&warning)).then_some(warning));
            }
        }
    }
    (integers, links, words)
}

/// Counts positions from `origin`, turns each link into its target's place in its table, and hands the objects over.
pub fn finish(mut objects: Vec<Found>, origin: (i64, i64), source: &mut Source, found: &mut Vec<Diagnostic>) {
    found.extend(unseen_tiles(&objects, source));
    if let Some(one) = objects.iter().find(|one| one.is_listed && one.is_only_flipped && !one.object.class.is_empty()) {
        let message = format!("object {} (`{}`) is flipped, which the game cannot see", one.id, one.object.class);
        found.push(
            Diagnostic::warning(message).help("give flipped objects a true property, such as `left`, and read that"),
        );
    }
    let mut counts = [0, 0];
    let mut places: BTreeMap<u32, i32> = BTreeMap::new();
    for one in objects.iter().filter(|one| one.is_listed) {
        let count = &mut counts[usize::from(one.object.is_trigger)];
        places.insert(one.id, *count);
        *count += 1;
    }
    let mut pointers: BTreeMap<u32, Vec<(usize, String)>> = BTreeMap::new();
    for (place, one) in objects.iter().filter(|one| one.is_listed).enumerate() {
        one.links.iter().for_each(|(name, target)| pointers.entry(*target).or_default().push((place, name.clone())));
    }
    for Found { mut object, id, layer, is_listed, links, route, words, .. } in objects.drain(..) {
        (object.x, object.y) = (object.x.saturating_sub(origin.0 as i32), object.y.saturating_sub(origin.1 as i32));
        object
            .properties
            .extend(links.into_iter().map(|(name, target)| (name, places.get(&target).copied().unwrap_or(-1))));
        if is_listed
            && [object.x, object.y, object.width, object.height].iter().any(|&value| !WORD.contains(&value.into()))
        {
            let message = format!(
                "object {id} is {}x{} at ({}, {}), which 16-bit words cannot hold",
                object.width, object.height, object.x, object.y
            );
            found.push(Diagnostic::error(message).help("move it into the map"));
        }
        source.routes.extend(route.map(|route| Route {
            points:
                route.points.iter().map(|&(x, y)| (x.saturating_add(object.x), y.saturating_add(object.y))).collect(),
            links: pointers.remove(&id).unwrap_or_default(),
            ..route
        }));
        if is_listed && !words.properties.is_empty() {
            source.words.push(Words { object: Some(source.objects.len()), ..words });
        }
        source.objects.extend(is_listed.then(|| object.clone()));
        source.layers[layer].shapes.push(object);
    }
    let names: BTreeSet<&String> = source.objects.iter().flat_map(|object| object.properties.keys()).collect();
    if names.len() > MOST_PROPERTIES {
        let message = format!("the objects have {} different properties; the limit is {MOST_PROPERTIES}", names.len());
        found.push(Diagnostic::error(message).help("let objects of different classes share their names"));
    }
}

/// A tile object that the game cannot tell from any other was probably placed as scenery.
fn unseen_tiles(objects: &[Found], source: &Source) -> Option<Diagnostic> {
    let mut unseen = objects.iter().filter(|one| one.is_listed && one.is_tile && one.object.class.is_empty());
    let first = unseen.next()?;
    let message = format!("{} without a class or a name will not be drawn", counted(1 + unseen.count(), "tile object"));
    let place = format!("the first is object {} in the layer `{}`", first.id, source.layers[first.layer].name);
    let help = "paint scenery in a tile layer; or give each a class, and the game can spawn a sprite for it";
    Some(Diagnostic::warning(message).note(place).help(help))
}
