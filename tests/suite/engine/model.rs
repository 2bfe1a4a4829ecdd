//! How bodies move: a model that goes a pixel at a time and looks at every pixel of the box.

use super::{FLIPPED, SLOPES};

/// The runtime's bytes for the first tiles of `CLASSES`: free, solid, one-way, ladder, hazard, coin and door.
const KINDS: [u8; 7] = [0, 0xC1, 0x42, 3, 4, 5, 0xC6];
const LADDER_TOP: u8 = 0x43;
const EDGE: u8 = 0xFF;
pub const SLOPE: u8 = 57;
pub const HIT_DOWN: u8 = 2;

#[derive(Clone, Copy, Default)]
pub struct Body {
    pub place: [i32; 2],
    pub size: [i32; 2],
    pub speed: [i32; 2],
    pub fraction: [i32; 2],
    pub hits: u8,
    pub kinds: [u8; 2],
}

pub struct Model {
    pub cell: i32,
    pub size: [i32; 2],
    /// For each pixel, row by row.
    kinds: Vec<u8>,
}

impl Body {
    pub fn bytes(&self) -> Vec<u8> {
        let words = |pair: [i32; 2]| pair.map(|value| (value as i16).to_le_bytes()).concat();
        let bytes = |pair: [i32; 2]| pair.map(|value| value as u8).to_vec();
        [
            words(self.place),
            bytes(self.size),
            words(self.speed),
            bytes(self.fraction),
            vec![self.hits],
            self.kinds.to_vec(),
        ]
        .concat()
    }

    pub fn feet(&self) -> i32 {
        self.place[1] + self.size[1]
    }

    fn shifted(mut self, across: i32, down: i32) -> Self {
        self.place = [self.place[0] + across, self.place[1] + down];
        self
    }
}

impl Model {
    pub fn new(cell: usize, (columns, rows): (usize, usize), tile: impl Fn(usize, usize) -> usize) -> Self {
        let tiles: Vec<usize> = (0..columns * rows).map(|at| tile(at % columns, at / columns)).collect();
        let kind = |at: usize| {
            let (x, y) = (at % (columns * cell), at / (columns * cell));
            let index = y / cell * columns + x / cell;
            let along = if tiles[index] >= FLIPPED { cell - 1 - x % cell } else { x % cell };
            match (tiles[index] % FLIPPED).checked_sub(SLOPES) {
                Some(slope) => u8::from(cell - 1 - y % cell <= [along, along / 2, (cell + along) / 2][slope]) * SLOPE,
                None if tiles[index] == 3 && (index < columns || tiles[index - columns] != 3) => LADDER_TOP,
                None => KINDS[tiles[index]],
            }
        };
        let size = [columns, rows].map(|cells| (cells * cell) as i32);
        Self { cell: cell as i32, size, kinds: (0..columns * rows * cell * cell).map(kind).collect() }
    }

    fn kind(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        if is_inside { self.kinds[(y * self.size[0] + x) as usize] } else { EDGE }
    }

    /// The kind that forbids a place: a slope, or else that of the first such pixel. A floor forbids it, if the box has
    /// just come down into its top line.
    pub fn obstacle(&self, body: &Body, is_falling: bool) -> Option<u8> {
        let ([left, top], [width, height]) = (body.place, body.size);
        let pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let forbidding = pixels.filter_map(|(x, y)| {
            let (kind, is_landing) = (self.kind(x, y), is_falling && y == top + height - 1 && y % self.cell == 0);
            (kind == SLOPE || kind & 0x80 != 0 || kind & 0x40 != 0 && is_landing).then_some(kind)
        });
        forbidding.min_by_key(|&kind| kind != SLOPE)
    }

    fn rests_on_slope(&self, body: &Body) -> bool {
        (0..body.size[0]).any(|x| self.kind(body.place[0] + x, body.feet()) == SLOPE)
    }

    fn step_across(&self, body: Body, way: i32, is_rising: bool) -> Result<Body, u8> {
        let is_free = |across: i32, down: i32| self.obstacle(&body.shifted(across, down), down > 0).is_none();
        match self.obstacle(&body.shifted(way, 0), false) {
            Some(SLOPE) if is_free(0, -1) && is_free(way, -1) => Ok(body.shifted(way, -1)),
            Some(kind) => Err(kind),
            None => Ok(body.shifted(way, (!is_rising && self.rests_on_slope(&body) && is_free(way, 1)).into())),
        }
    }

    /// As `box.move`. It adds to the hits.
    pub fn pushed(&self, mut body: Body, pixels: [i32; 2]) -> Body {
        for axis in 0..2 {
            let way = pixels[axis].signum();
            for _ in 0..pixels[axis].abs() {
                let next = match axis {
                    0 => self.step_across(body, way, pixels[1] < 0),
                    _ => self.obstacle(&body.shifted(0, way), way > 0).map_or(Ok(body.shifted(0, way)), Err),
                };
                match next {
                    Ok(next) => body = next,
                    Err(kind) => {
                        body.hits |= [[4, 8], [1, 2]][axis][usize::from(way > 0)];
                        body.kinds[axis] = kind;
                        break;
                    }
                }
            }
        }
        body
    }

    /// As `body.move`.
    pub fn moved(&self, body: Body) -> Body {
        let totals = [0, 1].map(|axis| body.fraction[axis] + body.speed[axis]);
        let fraction = totals.map(|total| total & 255);
        let mut body = self.pushed(Body { fraction, hits: 0, ..body }, totals.map(|total| total >> 8));
        for axis in (0..2).filter(|&axis| body.hits & [12, 3][axis] != 0) {
            (body.speed[axis], body.fraction[axis]) = (0, if totals[axis] >= 0 { 255 } else { 0 });
        }
        body
    }

    /// A third start near each end of an axis.
    pub fn any_body(&self, random: &mut fastrand::Rng, largest: i32) -> Body {
        loop {
            let size = [0, 1].map(|axis| {
                let large = random.i32(33..=largest.min(self.size[axis] - 20));
                [random.i32(1..=32), large][usize::from(random.u8(..4) == 0)]
            });
            let room = [self.size[0] - size[0], self.size[1] - size[1]];
            let place =
                room.map(|room| [random.i32(0..20), room - random.i32(0..20), random.i32(0..=room)][random.usize(..3)]);
            let body = Body { place, size, ..Body::default() };
            if self.obstacle(&body, false).is_none() {
                return body;
            }
        }
    }
}
