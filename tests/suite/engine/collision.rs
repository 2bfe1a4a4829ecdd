//! `body.move` and lifts against the model, in seeded moves.

use std::collections::BTreeMap;

use msxkit::emu::Machine;

use super::model::{Body, HIT_DOWN, Model, SLOPE};
use super::{FLIPPED, SLOPES, game};
use crate::support::{Folder, pass};

const MOVES: usize = 50_000;
const SIZE: (usize, usize) = (70, 45);

fn roll(column: usize, row: usize) -> usize {
    fastrand::Rng::with_seed((row * 1000 + column + 1) as u64).usize(..100)
}

fn blocks(column: usize, row: usize) -> usize {
    [1, 1, 1, 2, 2, 3, 3, 3, 4, 5, 6].get(roll(column, row)).copied().unwrap_or(0)
}

/// Some columns have no slopes, so that both ways of moving take turns.
fn slopes(column: usize, row: usize) -> usize {
    match roll(column, row) {
        roll @ 88.. if column % 35 < 22 => SLOPES + roll % 3 + roll % 2 * FLIPPED,
        _ => blocks(column, row),
    }
}

fn any_speed(random: &mut fastrand::Rng) -> [i32; 2] {
    [(); 2].map(|()| [random.i32(-0x800..=0x800), random.i32(-0x100..=0x100), 0x800, -0x800][random.usize(..4)])
}

/// `records` has each move's bytes before it and after it.
fn expect_moves(folder: &Folder, routine: &str, records: Vec<[Vec<u8>; 2]>) {
    for (side, name) in ["before", "after"].into_iter().enumerate() {
        folder.write(name, records.iter().flat_map(|record| record[side].clone()).collect::<Vec<u8>>());
    }
    let given = [
        ("folder", folder.path("").display().to_string()),
        ("routine", routine.into()),
        ("size", records[0][0].len().to_string()),
        ("count", records.len().to_string()),
    ];
    pass(folder.rig(Machine::default()), "engine/moves", &given);
}

/// Gives how often each side was stopped by each kind.
fn agrees_with_the_model(folder: &Folder, model: &Model, count: usize) -> BTreeMap<(u8, u8), usize> {
    let mut random = fastrand::Rng::with_seed(model.cell as u64);
    let (mut records, mut body, mut speed, mut stops) = (Vec::new(), Body::default(), [0; 2], BTreeMap::new());
    for number in 0..count {
        if number % 20 == 0 {
            body = model.any_body(&mut random, 240);
        }
        if number % 5 == 0 {
            speed = any_speed(&mut random);
        }
        let before = Body { speed, hits: 0, kinds: [0; 2], ..body };
        body = model.moved(before);
        records.push([before.bytes(), body.bytes()]);
        for stop in [(body.hits & 12, body.kinds[0]), (body.hits & 3, body.kinds[1])] {
            *stops.entry(stop).or_default() += 1;
        }
    }
    expect_moves(folder, "move_body", records);
    stops
}

fn among(tile: fn(usize, usize) -> usize, cell: usize, kinds_that_stop_all: usize) {
    let stops = agrees_with_the_model(&game(cell, SIZE, &[&tile]), &Model::new(cell, SIZE, tile), MOVES);
    // No stop; the kinds that stop all four sides; and the two floors.
    assert!(stops.len() == 1 + kinds_that_stop_all * 4 + 2 && stops.values().all(|&count| count > 30), "{stops:?}");
}

#[test]
fn fifty_thousand_moves_among_cells_of_8() {
    among(blocks, 8, 3);
}

#[test]
fn fifty_thousand_moves_among_cells_of_16() {
    among(blocks, 16, 3);
}

#[test]
fn fifty_thousand_moves_among_slopes_of_8() {
    among(slopes, 8, 4);
}

#[test]
fn fifty_thousand_moves_among_slopes_of_16() {
    among(slopes, 16, 4);
}

#[test]
fn moves_in_levels_of_512_cells_either_way() {
    for (cell, size, other) in
        [(8, (512, 9), None), (16, (7, 512), None), (16, (300, 8), Some((9, 300))), (8, (9, 300), Some((256, 8)))]
    {
        let folder = game(cell, size, &[&slopes]);
        if let Some(other) = other {
            folder.write("other.tmx", game(cell, other, &[&blocks]).read("field.tmx"));
            folder.write("msxkit.toml", folder.text("msxkit.toml") + "[levels.other]\nfile = 'other.tmx'\n");
        }
        let stops = agrees_with_the_model(&folder, &Model::new(cell, size, slopes), 10_000);
        assert!([1, 2, 4, 8].iter().all(|&side| stops.contains_key(&(side, 0xFF))), "{stops:?}");
    }
}

/// A body and a lift, which has whole speeds.
#[derive(Clone, Copy, Default)]
struct Ride {
    body: Body,
    lift: Body,
    has_landed: bool,
    is_crushed: bool,
}

impl Ride {
    fn bytes(&self) -> Vec<u8> {
        [&Body { kinds: [0; 2], ..self.body }.bytes()[..13], &self.lift.bytes()[..10], &[self.is_crushed.into()]]
            .concat()
    }

    fn depth(&self) -> i32 {
        self.body.feet() - self.lift.place[1]
    }

    /// Takes the body to the lift's top, and tells whether it has got there.
    fn level_out(&mut self, model: &Model) -> bool {
        self.body.place = model.pushed(self.body, [0, -self.depth().max(-8)]).place;
        self.depth() <= 0
    }

    /// As `lift.update` and then `body.fall`, without gravity.
    fn step(&mut self, model: &Model) {
        let [across, down] = self.lift.speed.map(|speed| speed >> 8);
        self.lift.place = [self.lift.place[0] + across, self.lift.place[1] + down];
        if self.has_landed && self.body.hits & HIT_DOWN != 0 && (-8..24).contains(&self.depth()) {
            self.body.place = model.pushed(self.body, [across, 0]).place;
            self.is_crushed = !self.level_out(model);
        }
        let was_at = self.depth() + down.min(0);
        self.body = model.moved(self.body);
        let columns = |body: &Body| body.place[0]..body.place[0] + body.size[0];
        let is_over = columns(&self.body).any(|x| columns(&self.lift).contains(&x));
        self.has_landed = is_over && was_at <= 1 && self.depth() >= was_at.max(0);
        if self.has_landed {
            self.level_out(model);
            (self.body.speed[1], self.body.fraction[1], self.body.hits) = (0, 255, self.body.hits | HIT_DOWN);
        }
    }
}

#[test]
fn fifty_thousand_moves_on_and_around_a_lift() {
    let (model, mut random) = (Model::new(16, SIZE, slopes), fastrand::Rng::with_seed(1));
    let (mut records, mut ride, mut landings, mut crushes, mut on_slopes) = (Vec::new(), Ride::default(), 0, 0, 0);
    for number in 0..MOVES {
        if number % 25 == 0 {
            ride.body = model.any_body(&mut random, 48);
            ride.lift.size = [random.i32(8..=64), 8];
            ride.lift.place = [ride.body.place[0] - random.i32(-8..32), ride.body.feet() + random.i32(-4..24)];
        }
        if number % 5 == 0 {
            ride.lift.speed = [(); 2].map(|()| [random.i32(-8..=8), random.i32(-1..=1)][random.usize(..2)] << 8);
        }
        ride.body.speed =
            [random.i32(-0x200..=0x200), [random.i32(0..=0x800), random.i32(-0x800..=0x800)][random.usize(..8) / 7]];
        ride.is_crushed = false;
        let before = ride.bytes();
        ride.step(&model);
        records.push([before, ride.bytes()]);
        landings += usize::from(ride.has_landed);
        crushes += usize::from(ride.is_crushed);
        on_slopes += usize::from(ride.body.kinds[1] == SLOPE);
    }
    assert!(landings > 5000 && crushes > 100 && on_slopes > 1000, "{landings}, {crushes} and {on_slopes}");
    let folder = game(16, SIZE, &[&slopes]);
    folder.edit("main.asm", "main:", " DEFINE HAS_LIFTS\nmain:");
    expect_moves(&folder, "ride_lift", records);
}
