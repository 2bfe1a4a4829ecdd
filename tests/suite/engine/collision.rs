//! `body.move` against a model that goes a pixel at a time and looks at every pixel of the box.

use msxkit::emu::Machine;

use super::game;
use crate::support::pass;

const MOVES: usize = 50_000;
const SIZE: (i32, i32) = (70, 45);
/// The runtime's bytes for the first tiles of `CLASSES`: free, solid, one-way, ladder, hazard, coin and door.
const KINDS: [u8; 7] = [0, 0xC1, 0x42, 3, 4, 5, 0xC6];
const LADDER_TOP: u8 = 0x43;
const EDGE: u8 = 0xFF;

fn tile(column: usize, row: usize) -> usize {
    let roll = fastrand::Rng::with_seed((row * 1000 + column + 1) as u64).usize(..100);
    [1, 1, 1, 2, 2, 3, 3, 3, 4, 5, 6].get(roll).copied().unwrap_or(0)
}

#[derive(Clone, Copy, Default)]
struct Body {
    place: [i32; 2],
    size: [i32; 2],
    speed: [i32; 2],
    fraction: [i32; 2],
    hits: u8,
    kinds: [u8; 2],
}

struct Model {
    cell: i32,
    kinds: Vec<u8>,
}

impl Model {
    fn new(cell: i32) -> Self {
        let kind = |at: i32| {
            let (column, row) = ((at % SIZE.0) as usize, (at / SIZE.0) as usize);
            let is_top = tile(column, row) == 3 && (row == 0 || tile(column, row - 1) != 3);
            if is_top { LADDER_TOP } else { KINDS[tile(column, row)] }
        };
        Self { cell, kinds: (0..SIZE.0 * SIZE.1).map(kind).collect() }
    }

    fn kind(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..SIZE.0 * self.cell).contains(&x) && (0..SIZE.1 * self.cell).contains(&y);
        if is_inside { self.kinds[(y / self.cell * SIZE.0 + x / self.cell) as usize] } else { EDGE }
    }

    /// The first pixel's kind that forbids a place. A floor does, if the box has just come down into its top line.
    fn obstacle(&self, body: &Body, is_falling: bool) -> Option<u8> {
        let ([left, top], [width, height]) = (body.place, body.size);
        let mut pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        pixels.find_map(|(x, y)| {
            let (kind, is_landing) = (self.kind(x, y), is_falling && y == top + height - 1 && y % self.cell == 0);
            (kind & 0x80 != 0 || kind & 0x40 != 0 && is_landing).then_some(kind)
        })
    }

    fn moved(&self, mut body: Body) -> Body {
        for axis in 0..2 {
            let total = body.fraction[axis] + body.speed[axis];
            let (pixels, is_forward) = (total >> 8, total >= 0);
            body.fraction[axis] = total & 255;
            for _ in 0..pixels.abs() {
                let mut next = body;
                next.place[axis] += pixels.signum();
                if let Some(kind) = self.obstacle(&next, axis == 1 && is_forward) {
                    body.hits |= [[4, 8], [1, 2]][axis][usize::from(is_forward)];
                    (body.kinds[axis], body.speed[axis]) = (kind, 0);
                    body.fraction[axis] = if is_forward { 255 } else { 0 };
                    break;
                }
                body = next;
            }
        }
        body
    }

    /// A third start near each end of an axis.
    fn any_body(&self, random: &mut fastrand::Rng) -> Body {
        loop {
            let size = [(); 2].map(|()| [random.i32(1..=32), random.i32(33..=240)][usize::from(random.u8(..4) == 0)]);
            let room = [SIZE.0 * self.cell - size[0], SIZE.1 * self.cell - size[1]];
            let place =
                room.map(|room| [random.i32(0..20), room - random.i32(0..20), random.i32(0..=room)][random.usize(..3)]);
            let body = Body { place, size, ..Body::default() };
            if self.obstacle(&body, false).is_none() {
                return body;
            }
        }
    }
}

impl Body {
    fn bytes(&self) -> Vec<u8> {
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
}

fn agrees_with_the_model(cell: usize) {
    let (model, mut random) = (Model::new(cell as i32), fastrand::Rng::with_seed(cell as u64));
    let (mut before, mut after, mut body, mut speed) = (Vec::new(), Vec::new(), Body::default(), [0; 2]);
    let mut stops = std::collections::BTreeMap::<(u8, u8), usize>::new();
    for number in 0..MOVES {
        if number % 20 == 0 {
            body = model.any_body(&mut random);
        }
        if number % 5 == 0 {
            speed = [(); 2]
                .map(|()| [random.i32(-0x800..=0x800), random.i32(-0x100..=0x100), 0x800, -0x800][random.usize(..4)]);
        }
        body = Body { speed, hits: 0, kinds: [0; 2], ..body };
        before.extend(body.bytes());
        body = model.moved(body);
        after.extend(body.bytes());
        for stop in [(body.hits & 12, body.kinds[0]), (body.hits & 3, body.kinds[1])] {
            *stops.entry(stop).or_default() += 1;
        }
    }
    // No stop; the three kinds that stop all four sides; and the two floors.
    assert!(stops.len() == 1 + 3 * 4 + 2 && stops.values().all(|&count| count > 50), "{stops:?}");

    let folder = game(cell, (SIZE.0 as usize, SIZE.1 as usize), &[&tile]);
    folder.write("before", before);
    folder.write("after", after);
    pass(folder.rig(Machine::default()), "engine/moves", &[("folder", folder.path("").display().to_string())]);
}

#[test]
fn fifty_thousand_moves_among_cells_of_8() {
    agrees_with_the_model(8);
}

#[test]
fn fifty_thousand_moves_among_cells_of_16() {
    agrees_with_the_model(16);
}
