//! Follows the Z80's calls through a log of where it was and when.
//!
//! The log has the start of every routine and the place after every call. SP tells which routines have returned.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::profile::{Budget, Frame, Profile};
use crate::asm::LineKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Scene};

const CPU_HZ: f64 = 3_579_545.0;
const RETURN_CYCLES: u64 = 11;
/// From the Z80's taking an interrupt to `frame.interrupt`.
const INTERRUPT_CYCLES: u64 = 24;
const CALL: u8 = 0xCD;
const EI_RET: [u8; 2] = [0xFB, 0xC9];
const INTERRUPTS: [&str; 3] = ["frame.interrupt", "frame.other_device", "bar.interrupt"];
/// A ROM may be below this while `slots.call_in_system` runs.
const ALWAYS_RAM: u16 = 0x8000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Start,
    AfterCall,
    /// Of an interrupt, which has no call to come back to.
    Return,
    /// Where `frame.wait` has done its work, and where it goes on.
    Sleep,
    Wake,
}

/// Each point with the number of its routine, by its scene's entry or 0, and its address.
type Points = BTreeMap<(u16, u16), (Point, usize)>;

/// Also gives the routines' names.
fn survey(game: &Game) -> (Points, Vec<String>) {
    let (mut points, mut names) = (Points::new(), Vec::new());
    for scene in [None].into_iter().chain(game.scenes.iter().map(Some)) {
        survey_part(game, scene, &mut points, &mut names);
    }
    (points, names)
}

fn survey_part(game: &Game, scene: Option<&Scene>, points: &mut Points, names: &mut Vec<String>) {
    let places = game.places(scene);
    let value = |label: &str| game.symbols.of_runtime(label).unwrap_or_default() as u16;
    let (entry, origin) = (scene.map_or(0, |scene| value(&format!("scenes.{}", scene.name))), value("scene.start"));
    let bytes_at = |address: u16| match scene {
        Some(scene) => scene.bytes.get(usize::from(address.wrapping_sub(origin))..).unwrap_or_default(),
        None => game.bytes_at(address),
    };
    let (routines, mut last_label, mut last_address) = (places.routines(), None, 0);
    for line in places.lines.iter().filter(|line| line.kind == LineKind::Instruction) {
        let Some(&(start, name)) = routines[..routines.partition_point(|&(at, _)| at <= line.address)].last() else {
            continue;
        };
        let before = bytes_at(std::mem::replace(&mut last_address, line.address));
        let is_at = |label: &str| game.symbols.get(&game.taken.label(label)) == Some(line.address.into());
        let point = if last_label.replace(start) != Some(start) {
            names.push(name.to_owned());
            Point::Start
        } else if is_at("frame.wait.sleep") || is_at("frame.wait.rest") {
            Point::Sleep
        } else if is_at("frame.wait.awake") || is_at("frame.wait.rested") {
            Point::Wake
        } else if before.first().is_some_and(|&opcode| opcode == CALL || opcode & 0xC7 == 0xC4) {
            Point::AfterCall
        } else if before.starts_with(&EI_RET) && INTERRUPTS.iter().any(|own| game.taken.label(own) == name) {
            Point::Return
        } else {
            continue;
        };
        points.insert((entry, line.address), (point, names.len() - 1));
    }
}

/// The addresses to log.
pub fn points(game: &Game) -> Vec<u16> {
    survey(game).0.into_keys().map(|(_, address)| address).collect::<BTreeSet<u16>>().into_iter().collect()
}

struct Event {
    cycles: u64,
    pc: u16,
    sp: u16,
    /// `frame.dropped`
    dropped: u16,
    /// `scene.current`
    scene: u16,
}

impl Event {
    fn read(log: &mut impl Read) -> Option<Self> {
        use byteorder::{BigEndian, LittleEndian, ReadBytesExt};
        let cycles = (log.read_f64::<LittleEndian>().ok()? * CPU_HZ).round() as u64;
        let [pc, sp] = [log.read_u16::<BigEndian>().ok()?, log.read_u16::<BigEndian>().ok()?];
        let [dropped, scene] = [log.read_u16::<LittleEndian>().ok()?, log.read_u16::<LittleEndian>().ok()?];
        Some(Self { cycles, pc, sp, dropped, scene })
    }
}

/// The routines that are under way, each with SP at its start.
#[derive(Default)]
struct Stack {
    routines: Vec<usize>,
    pointers: Vec<u16>,
}

impl Stack {
    fn keep(&mut self, count: usize) {
        self.routines.truncate(count);
        self.pointers.truncate(count);
    }

    fn return_to(&mut self, sp: u16) {
        self.keep(self.pointers.partition_point(|&start| start >= sp));
    }

    /// A routine that is jumped to counts as called, until the jumps come back to one of those before it. Tells
    /// whether the routine has been added.
    fn arrive(&mut self, routine: usize, point: Point, sp: u16) -> bool {
        let level = if point == Point::Start { sp } else { self.pointers.last().copied().unwrap_or(sp) };
        let mut peers = (0..self.routines.len()).rev().take_while(|&depth| self.pointers[depth] == level);
        if let Some(depth) = peers.find(|&depth| self.routines[depth] == routine) {
            self.keep(depth + 1);
            return false;
        }
        self.routines.push(routine);
        self.pointers.push(level);
        point == Point::Start
    }
}

pub fn read(game: &Game, log: &Path) -> Result<Profile> {
    let file = File::open(log).map_err(|why| Diagnostic::error(format!("cannot be read: {why}")).in_file(log))?;
    let (mut log, (points, names)) = (BufReader::new(file), survey(game));
    let numbers: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let [wait, interrupt, system, show_now, open, transfer, dialog] = [
        "frame.wait",
        "frame.interrupt",
        "slots.call_in_system",
        "frame.show_now",
        "file.take",
        "medium.try",
        "dialog.show",
    ]
    .map(|name| numbers.get(game.taken.label(name).as_str()).copied());

    let (mut profile, mut stack) = (Profile::new(names.clone(), Budget::of(game)), Stack::default());
    let (mut frame, mut now, mut dropped) = (None::<Frame>, 0, 0);
    let mut is_asleep = false;
    // A frame runs from one call of `frame.wait` to the next, but is known to be late only after that one.
    let mut ended: Option<Frame> = None;
    while let Some(event) = Event::read(&mut log) {
        let is_in_rom = event.pc < ALWAYS_RAM && system.is_some_and(|system| stack.routines.contains(&system));
        let found = points.get(&(0, event.pc)).or_else(|| points.get(&(event.scene, event.pc)));
        let Some(&(point, routine)) = found.filter(|_| !is_in_rom) else {
            continue;
        };
        let until = match point {
            Point::Return => event.cycles + RETURN_CYCLES,
            Point::Start if Some(routine) == interrupt => event.cycles - INTERRUPT_CYCLES,
            _ => event.cycles,
        };
        let own = &stack.routines[stack.routines.iter().rposition(|&one| Some(one) == interrupt).unwrap_or(0)..];
        if let Some(frame) = frame.as_mut().filter(|_| !is_asleep || own.last().copied() != wait) {
            frame.spend(own, until.saturating_sub(now));
        }
        (now, is_asleep) = (until, point == Point::Sleep || is_asleep && point != Point::Wake);
        stack.return_to(if point == Point::Return { event.sp.saturating_add(1) } else { event.sp });
        let is_called = point != Point::Return && stack.arrive(routine, point, event.sp);
        if is_called && Some(routine) == wait {
            let is_in_dialog = dialog.is_some_and(|dialog| stack.routines.contains(&dialog));
            frame.iter_mut().for_each(|frame| frame.is_loading |= is_in_dialog);
            if let Some(late) = ended.take() {
                profile.add(late, event.dropped.wrapping_sub(dropped));
            }
            (ended, dropped) = (frame.replace(Frame::default()), event.dropped);
        } else if let Some(frame) = frame.as_mut().filter(|_| is_called) {
            frame.call(routine);
            frame.is_loading |= [show_now, open, transfer].contains(&Some(routine));
        }
    }
    Ok(profile)
}
