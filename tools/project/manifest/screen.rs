//! The `[screen]` table: how often the screen is refreshed, how often the game's frames come, and how it scrolls.

use serde::Deserialize;

/// The converters count time in sixtieths of a second.
const TICKS_A_SECOND: usize = 60;
const MOST_VSYNCS: usize = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    hertz: Option<usize>,
    fps: Option<usize>,
    #[serde(default)]
    scrolling: Scrolling,
    #[serde(default)]
    quick_flicker: bool,
}

/// What an MSX2 does in a level that is wider than the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scrolling {
    #[default]
    Flip,
    Smooth,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Keys")]
pub struct ScreenEntry {
    /// Without it, the machine's own.
    pub hertz: Option<usize>,
    /// In each of the game's frames.
    pub vsyncs: usize,
    pub scrolling: Scrolling,
    /// Whether a frame that began late may leave crowded lines to the VDP.
    pub quick_flicker: bool,
}

impl Default for ScreenEntry {
    fn default() -> Self {
        Self { hertz: None, vsyncs: 1, scrolling: Scrolling::Flip, quick_flicker: false }
    }
}

impl TryFrom<Keys> for ScreenEntry {
    type Error = String;

    fn try_from(Keys { hertz, fps, scrolling, quick_flicker }: Keys) -> Result<Self, String> {
        let vsyncs = match (hertz, fps) {
            (None | Some(50 | 60), None) => 1,
            (Some(hertz @ (50 | 60)), Some(fps)) => {
                let paces = (1..=MOST_VSYNCS).filter(|vsyncs| hertz % vsyncs == 0);
                paces.clone().find(|vsyncs| hertz / vsyncs == fps).ok_or_else(|| {
                    let rates: Vec<String> = paces.map(|vsyncs| (hertz / vsyncs).to_string()).collect();
                    format!("`fps` is {fps}; at {hertz} Hz it can be {}", rates.join(", "))
                })?
            }
            (Some(hertz), _) => return Err(format!("`hertz` is {hertz}; an MSX has 60 or 50")),
            (None, Some(_)) => return Err("`fps` needs `hertz = 60` or `hertz = 50` beside it".into()),
        };
        Ok(Self { hertz, vsyncs, scrolling, quick_flicker })
    }
}

impl ScreenEntry {
    /// Turns the lengths of an animation's steps from ticks into the game's frames. Rounding the running total keeps
    /// the whole animation's length.
    pub fn frames(self, ticks: impl IntoIterator<Item = usize>) -> impl Iterator<Item = usize> {
        let fps = self.hertz.unwrap_or(TICKS_A_SECOND) / self.vsyncs;
        ticks.into_iter().scan((0, 0), move |(all_ticks, all_frames), ticks| {
            *all_ticks += ticks;
            let end = ((*all_ticks * fps + TICKS_A_SECOND / 2) / TICKS_A_SECOND).max(*all_frames + 1);
            Some(end - std::mem::replace(all_frames, end))
        })
    }
}
