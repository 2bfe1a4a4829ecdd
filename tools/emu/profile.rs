//! Where a game's frames go.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use crate::diagnostic::{Diagnostic, Result, counted};
use crate::game::Game;

const LATE_FRAMES_SHOWN: usize = 10;

/// The time that a game has for a frame. One that leaves the rate to the machine must fit 60 Hz, which is the shorter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    is_50_hz: bool,
    more_vsyncs: u32,
}

impl Budget {
    pub fn of(game: &Game) -> Self {
        let [hertz, vsyncs] = ["screen.CHOSEN_HERTZ", "frame.VSYNCS"].map(|name| game.symbols.of_runtime(name));
        Self { is_50_hz: hertz == Some(50), more_vsyncs: vsyncs.map_or(0, |vsyncs| vsyncs.unsigned_abs() - 1) }
    }

    fn cycles(self) -> u32 {
        (1 + self.more_vsyncs) * if self.is_50_hz { 71_364 } else { 59_736 }
    }
}

impl std::fmt::Display for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let hertz = if self.is_50_hz { 50 } else { 60 };
        match self.more_vsyncs {
            0 => write!(f, "{} cycles at {hertz} Hz", self.cycles()),
            more => write!(f, "{} cycles at {} frames a second", self.cycles(), hertz / (1 + more)),
        }
    }
}

/// One turn of the game's loop.
#[derive(Default)]
pub(super) struct Frame {
    /// The cycles that each chain of calls spent in its last routine.
    stacks: HashMap<Vec<usize>, u64>,
    calls: Vec<usize>,
    /// It reads the disk or draws a whole screen, and so is not meant to be on time.
    pub is_loading: bool,
}

impl Frame {
    pub fn spend(&mut self, stack: &[usize], cycles: u64) {
        match self.stacks.get_mut(stack) {
            Some(spent) => *spent += cycles,
            None => drop(self.stacks.insert(stack.to_vec(), cycles)),
        }
    }

    pub fn call(&mut self, routine: usize) {
        self.calls.push(routine);
    }
}

/// A routine's figures, summed over all frames but for `worst`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// With all that it calls, and without the interrupts that come meanwhile.
    pub total: u64,
    pub worst: u64,
    pub own: u64,
    pub calls: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LateFrame {
    /// Counted from the script's start.
    pub number: usize,
    pub dropped: u16,
    pub cycles: u64,
    /// The routines that spent the most in themselves.
    pub busiest: Vec<(String, u64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    names: Vec<String>,
    stacks: BTreeMap<Vec<usize>, u64>,
    budget: Budget,
    pub frames: usize,
    /// Those that are left out of all figures.
    pub loading_frames: usize,
    /// All but the wait for the VSYNC.
    pub busy: Cost,
    pub routines: BTreeMap<String, Cost>,
    pub late: Vec<LateFrame>,
}

impl Profile {
    pub(super) fn new(names: Vec<String>, budget: Budget) -> Self {
        Self { names, budget, ..Self::default() }
    }

    pub(super) fn add(&mut self, frame: Frame, dropped: u16) {
        if frame.is_loading {
            self.loading_frames += 1;
            return;
        }
        self.frames += 1;
        let (mut costs, mut busy) = (BTreeMap::<usize, Cost>::new(), 0);
        for (stack, cycles) in frame.stacks {
            busy += cycles;
            for (depth, &routine) in stack.iter().enumerate() {
                let cost = costs.entry(routine).or_default();
                cost.total += if stack[..depth].contains(&routine) { 0 } else { cycles };
                cost.own += if depth + 1 == stack.len() { cycles } else { 0 };
            }
            *self.stacks.entry(stack).or_default() += cycles;
        }
        frame.calls.into_iter().for_each(|routine| costs.entry(routine).or_default().calls += 1);
        self.busy.add(&Cost { total: busy, ..Cost::default() });
        costs
            .iter()
            .for_each(|(&routine, cost)| self.routines.entry(self.names[routine].clone()).or_default().add(cost));
        if dropped > 0 {
            let mut busiest: Vec<(String, u64)> =
                costs.iter().map(|(&routine, cost)| (self.names[routine].clone(), cost.own)).collect();
            busiest.sort_by_key(|&(_, own)| std::cmp::Reverse(own));
            busiest.truncate(3);
            self.late.push(LateFrame { number: self.frames + self.loading_frames, dropped, cycles: busy, busiest });
        }
    }

    /// A table of the `most` costly routines, and the dropped frames.
    pub fn report(&self, most: usize) -> String {
        let each = |sum: u64| sum as f64 / self.frames.max(1) as f64;
        let share = |cycles: f64| format!("{cycles:7.0} {:5.1}%", cycles * 100.0 / f64::from(self.budget.cycles()));
        let mut text = format!(
            "{}, and {} left out for loading, dialogs or drawing a whole screen. A frame has {}.\n\n",
            counted(self.frames, "frame"),
            self.loading_frames,
            self.budget
        );
        text += &format!("{:>14} {:>14} {:>14} {:>7}\n", "mean", "worst", "in itself", "calls");
        let _ = writeln!(
            text,
            "{} {} {:22}  the whole frame",
            share(each(self.busy.total)),
            share(self.busy.worst as f64),
            ""
        );
        let mut routines: Vec<(&String, &Cost)> =
            self.routines.iter().filter(|(_, cost)| cost.own + cost.calls > 0).collect();
        routines.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.total));
        for (name, cost) in routines.into_iter().take(most) {
            let [mean, worst, own] = [each(cost.total), cost.worst as f64, each(cost.own)].map(share);
            let _ = writeln!(text, "{mean} {worst} {own} {:7.1}  {name}", each(cost.calls));
        }
        text +=
            &format!("\n{}", counted(self.late.iter().map(|late| usize::from(late.dropped)).sum(), "dropped frame"));
        for late in self.late.iter().take(LATE_FRAMES_SHOWN) {
            let busiest: Vec<String> = late.busiest.iter().map(|(name, own)| format!("{name} {own}")).collect();
            let _ = write!(text, "\n  frame {} took {} cycles: {}", late.number, late.cycles, busiest.join(", "));
        }
        text
    }

    /// An SVG file. A routine's width is its share of all cycles.
    pub fn flame_graph(&self, title: &str) -> Result<Vec<u8>> {
        let line = |(stack, cycles): (&Vec<usize>, &u64)| {
            let names: Vec<&str> = stack.iter().map(|&routine| self.names[routine].as_str()).collect();
            format!("{} {cycles}", names.join(";"))
        };
        let lines: Vec<String> = self.stacks.iter().filter(|(stack, _)| !stack.is_empty()).map(line).collect();
        let (mut options, mut svg) = (inferno::flamegraph::Options::default(), Vec::new());
        options.title = title.to_owned();
        options.count_name = "cycles".into();
        options.hash = true;
        options.factor = 1.0 / self.frames.max(1) as f64;
        inferno::flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut svg)
            .map_err(|why| Diagnostic::error(format!("the flame graph cannot be made: {why}")))?;
        Ok(svg)
    }
}

impl Cost {
    fn add(&mut self, frame: &Self) {
        self.total += frame.total;
        self.worst = self.worst.max(frame.total);
        self.own += frame.own;
        self.calls += frame.calls;
    }
}
