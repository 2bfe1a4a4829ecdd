//! A map's objects, and the tables that a game reads them from.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::tables::{Tables, constant_name};

/// A place where something spawns, or a trigger area. Its corner and size are in pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    /// Its class in Tiled, or else its name.
    pub class: String,
    pub is_trigger: bool,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub properties: BTreeMap<String, i32>,
}

/// The numbers of a game's object classes, and the places of their properties in a record.
#[derive(Clone, Debug, Default)]
pub struct ObjectLayout {
    /// Sorted.
    classes: Vec<String>,
    properties: BTreeSet<String>,
}

const FIXED_FIELDS: [&str; 5] = ["CLASS", "X", "Y", "WIDTH", "HEIGHT"];

impl ObjectLayout {
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut layout = Self::default();
        for object in objects {
            layout.classes.extend((!object.class.is_empty()).then(|| constant_name(&object.class)));
            layout.properties.extend(object.properties.keys().map(|name| constant_name(name)));
        }
        layout.classes.sort();
        layout.classes.dedup();
        layout
    }

    /// `class.NAME`, counted from 1; `field.NAME` and `property.NAME`, in bytes from a record's start.
    pub fn write_constants(&self, tables: &mut Tables) {
        for (class, number) in self.classes.iter().zip(1..) {
            tables.constant(&format!("class.{class}"), number);
        }
        let mut offsets = (0..).step_by(2);
        for (name, offset) in FIXED_FIELDS.iter().zip(&mut offsets) {
            tables.constant(&format!("field.{name}"), offset);
        }
        tables.named_after("a property of the objects", |tables| {
            for (name, offset) in self.properties.iter().zip(offsets) {
                tables.constant(&format!("property.{name}"), offset);
            }
        });
        tables.constant("field.END", 2 * (FIXED_FIELDS.len() + self.properties.len()) as i64);
    }

    /// The `spawns` and `triggers` of one level, and a constant for the place of each object with a unique name.
    pub(super) fn write_tables(&self, objects: &[Object], tables: &mut Tables) {
        for (table, is_trigger) in [("spawn", false), ("trigger", true)] {
            let listed: Vec<&Object> = objects.iter().filter(|object| object.is_trigger == is_trigger).collect();
            let records: Vec<u16> = listed.iter().flat_map(|object| self.record(object)).collect();
            tables.constant(&format!("{}_COUNT", table.to_uppercase()), listed.len() as i64);
            tables.words(&format!("{table}s"), &records, FIXED_FIELDS.len() + self.properties.len());
            let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            for (index, object) in listed.iter().enumerate().filter(|(_, object)| !object.name.is_empty()) {
                by_name.entry(constant_name(&object.name)).or_default().push(index);
            }
            for (name, indices) in by_name {
                if let [index] = indices[..] {
                    tables.named_after(&format!("the object `{}`", listed[index].name), |tables| {
                        tables.constant(&format!("{table}.{name}"), index as i64);
                        tables.constant(&format!("{table}.{name}.X"), listed[index].x.into());
                        tables.constant(&format!("{table}.{name}.Y"), listed[index].y.into());
                    });
                }
            }
        }
    }

    /// An object's words, in the order of the `field.*` and `property.*` constants.
    pub fn record(&self, object: &Object) -> Vec<u16> {
        let own = (!object.class.is_empty()).then(|| constant_name(&object.class));
        let class = own.and_then(|own| self.classes.binary_search(&own).ok()).map_or(0, |index| index as i32 + 1);
        let values: BTreeMap<String, i32> =
            object.properties.iter().rev().map(|(name, &value)| (constant_name(name), value)).collect();
        let property = |name: &String| values.get(name).copied().unwrap_or(0);
        let fixed = [class, object.x, object.y, object.width, object.height];
        fixed.into_iter().chain(self.properties.iter().map(property)).map(|value| value as u16).collect()
    }
}
