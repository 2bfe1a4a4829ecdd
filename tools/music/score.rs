//! What the chips are told, tick by tick.

/// The machine's VSYNC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refresh {
    Hz60,
    Hz50,
}

impl Refresh {
    pub fn hertz(self) -> f64 {
        let cycles_a_frame = if self == Self::Hz60 { 59_736.0 } else { 71_364.0 };
        f64::from(super::opll::CLOCK) / cycles_a_frame
    }
}

/// Ticks a frame at 60 Hz and at 50 Hz, in 65,536ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tempo(pub [u32; 2]);

impl Tempo {
    pub fn new(ticks_a_second: f64) -> Self {
        Self([Refresh::Hz60, Refresh::Hz50].map(|refresh| (ticks_a_second / refresh.hertz() * 65536.0).round() as u32))
    }

    pub fn step(self, refresh: Refresh) -> u32 {
        self.0[usize::from(refresh == Refresh::Hz50)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Event {
    /// A register and its value. The PSG's registers are $40 and up.
    Write(u8, u8),
    Tempo(Tempo),
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub ticks: Vec<Vec<Event>>,
    /// The tick that follows the last. Without one, the song stops.
    pub loop_start: Option<usize>,
}
