//! Tells from a tile's collision shapes whether it is a slope.

use serde::{Deserialize, Serialize};

use crate::gfx::Flip;

/// A closed shape's corners, in the tile's pixels.
pub type Polygon = Vec<(f32, f32)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grade {
    /// 45 degrees.
    Steep,
    /// The two cells of a slope that rises half as fast.
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slope {
    pub grade: Grade,
    pub rises_left: bool,
}

pub enum Shape {
    Block,
    /// Nothing of it lies in the cell.
    Empty,
    Slope(Slope),
    Other,
}

impl Slope {
    pub const COUNT: u8 = 6;

    /// From 0 up, as z80src/runtime/motion/slope.asm counts them.
    pub fn number(self) -> u8 {
        2 * self.grade as u8 + u8::from(self.rises_left)
    }

    /// The solid pixels of one column of a cell.
    pub fn height(self, x: usize, cell: usize) -> usize {
        let along = if self.rises_left { cell - 1 - x } else { x };
        1 + match self.grade {
            Grade::Steep => along,
            Grade::Lower => along / 2,
            Grade::Upper => (cell + along) / 2,
        }
    }
}

fn contains(polygon: &Polygon, (x, y): (f32, f32)) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crosses = |&(&(ax, ay), &(bx, by)): &(&(f32, f32), &(f32, f32))| {
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    };
    edges.filter(crosses).count() % 2 == 1
}

impl Shape {
    /// A shape that was drawn freehand may be off by a pixel and a half in each column. One that fills three quarters
    /// of the cell in another way is meant as a block.
    /// The cell has its `corner` somewhere in a flipped tile of that `size`.
    pub fn of(polygons: &[Polygon], flip: Flip, size: (usize, usize), corner: (usize, usize), cell: usize) -> Self {
        let is_solid = |x: usize, y: usize| {
            let middle = flip.undo(size, corner.0 + x, corner.1 + y).map(|(x, y)| (x as f32 + 0.5, y as f32 + 0.5));
            middle.is_some_and(|middle| polygons.iter().any(|polygon| contains(polygon, middle)))
        };
        let errors = |height: &dyn Fn(usize) -> usize| {
            let pixels = (0..cell).flat_map(|x| (0..cell).map(move |y| (x, y)));
            pixels.filter(|&(x, y)| is_solid(x, y) != (y + height(x) >= cell)).count()
        };
        let grades = [Grade::Steep, Grade::Lower, Grade::Upper].into_iter();
        let slopes = grades.flat_map(|grade| [false, true].map(|rises_left| Slope { grade, rises_left }));
        let nearest = slopes.map(|slope| (errors(&|x| slope.height(x, cell)), slope)).min_by_key(|(wrong, _)| *wrong);
        let is_slanted = |polygon: &Polygon| {
            let mut edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            edges.any(|(a, b)| (a.0 - b.0).abs().min((a.1 - b.1).abs()) >= cell as f32 / 4.0)
        };
        match nearest {
            Some((wrong, slope)) if 2 * wrong <= 3 * cell && polygons.iter().any(is_slanted) => Self::Slope(slope),
            _ if 4 * errors(&|_| cell) <= cell * cell => Self::Block,
            _ if size != (cell, cell) && errors(&|_| 0) <= 2 * cell => Self::Empty,
            _ => Self::Other,
        }
    }
}
