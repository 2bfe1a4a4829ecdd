//! What a game needs of a map besides its tiles.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Object, ObjectLayout, Source};
use crate::tables::{Tables, constant_name};

/// A [`Source`] without its layers and tilesets.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub columns: usize,
    pub rows: usize,
    pub cell: usize,
    pub objects: Vec<Object>,
    pub routes: Vec<super::Route>,
    pub properties: BTreeMap<String, i32>,
    pub words: Vec<super::Words>,
}

impl Outline {
    pub fn of(source: &Source) -> Self {
        let &Source { columns, rows, cell, .. } = source;
        Self {
            columns,
            rows,
            cell,
            objects: source.objects.clone(),
            routes: source.routes.clone(),
            properties: source.properties.clone(),
            words: source.words.clone(),
        }
    }

    /// The map's size, its own properties and its objects.
    pub fn write_tables(&self, layout: &ObjectLayout, tables: &mut Tables) {
        tables.constant("COLUMNS", self.columns as i64);
        tables.constant("ROWS", self.rows as i64);
        for (name, &value) in &self.properties {
            tables.named_after(&format!("the map's property `{name}`"), |tables| {
                tables.constant(&format!("property.{}", constant_name(name)), value.into());
            });
        }
        layout.write_tables(&self.objects, tables);
        super::route::write_tables(&self.routes, tables);
    }
}
