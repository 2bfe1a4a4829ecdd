//! What a game needs of a map besides its tiles.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Object, ObjectLayout, Source};
use crate::diagnostic::{Diagnostic, counted};
use crate::tables::{Tables, constant_name};

/// The names and numbers of the values of each enum, by its name.
pub type Enums = BTreeMap<String, BTreeMap<String, i32>>;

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
    pub enums: Enums,
    /// The labels of names with decomposed accents, each with that of the composed name.
    pub aliases: BTreeSet<(String, String)>,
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
            enums: source.enums.clone(),
            aliases: source.aliases.clone(),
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
        tables.add_aliases(&self.aliases);
    }

    /// `enum.NAME.VALUE`, for the enums of all `maps`.
    pub fn write_enums<'a>(maps: impl Iterator<Item = &'a Self>, tables: &mut Tables) {
        let values = maps.flat_map(|map| &map.enums).flat_map(|(name, values)| {
            values
                .iter()
                .map(move |(value, &number)| (format!("enum.{}.{}", constant_name(name), constant_name(value)), number))
        });
        values
            .collect::<BTreeMap<String, i32>>()
            .iter()
            .for_each(|(label, &number)| tables.constant(label, number.into()));
    }

    /// Warns of the spawns that lie outside the map, where no box can move.
    pub fn strays(&self) -> Option<Diagnostic> {
        let is_outside =
            |start: i32, length: i32, cells: usize| start + length.max(1) <= 0 || start >= (cells * self.cell) as i32;
        let mut strays = self
            .objects
            .iter()
            .filter(|one| !one.is_trigger && !one.class.is_empty())
            .filter(|one| is_outside(one.x, one.width, self.columns) || is_outside(one.y, one.height, self.rows));
        let first = strays.next()?;
        let warning =
            Diagnostic::warning(format!("the map has {} outside its edges", counted(1 + strays.count(), "spawn")));
        let place = format!("the first is a `{}` at ({}, {})", first.class, first.x, first.y);
        Some(warning.note(place).help("move it into the map, or delete it: `box.move` works only inside the level"))
    }
}
