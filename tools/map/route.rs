//! A polyline or a polygon of a map, which a game's actors can follow as a path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::tables::{Tables, constant_name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub name: String,
    /// In the level's pixels.
    pub points: Vec<(i32, i32)>,
    pub is_closed: bool,
    /// The properties that point at it, each with its object's place among the map's.
    pub links: Vec<(usize, String)>,
}

/// `path.NAME`, counted from 1, for each with a unique name; and all their points. Nothing for a map that has none.
pub(super) fn write_tables(routes: &[Route], tables: &mut Tables) {
    let mut by_name: BTreeMap<String, Vec<(&Route, i64)>> = BTreeMap::new();
    for (route, number) in routes.iter().zip(1..).filter(|(route, _)| !route.name.is_empty()) {
        by_name.entry(constant_name(&route.name)).or_default().push((route, number));
    }
    for (name, named) in by_name {
        if let [(route, number)] = named[..] {
            tables.named_after(&format!("the path `{}`", route.name), |tables| {
                tables.constant(&format!("path.{name}"), number)
            });
        }
    }
    let words = |route: &Route| {
        let points = route.points.iter().flat_map(|&(x, y)| [x as u16, y as u16]);
        [route.points.len() as u16, route.is_closed.into()].into_iter().chain(points).collect::<Vec<u16>>()
    };
    if !routes.is_empty() {
        tables.words("paths", &routes.iter().flat_map(words).collect::<Vec<u16>>(), 16);
    }
}
