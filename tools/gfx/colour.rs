//! Colours as the PC has them, and the V9938's 512.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Eight bits a channel. Written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

/// Three bits a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rgb333([u8; 3]);

const LEVELS: [u8; 8] = [0, 36, 73, 109, 146, 182, 219, 255];

impl Rgb333 {
    /// Keeps the low three bits of each.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self([red & 7, green & 7, blue & 7])
    }

    pub fn nearest(colour: Rgb) -> Self {
        Self(colour.0.map(|channel| ((u16::from(channel) * 7 + 127) / 255) as u8))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..512u16).map(|bits| Self::new((bits >> 6) as u8, (bits >> 3) as u8, bits as u8))
    }

    pub fn rgb(self) -> Rgb {
        Rgb(self.0.map(|level| LEVELS[usize::from(level)]))
    }

    /// Reads the VDP's `0RRR0BBB 00000GGG`, if no other bit is set.
    pub fn from_vdp([red_blue, green]: [u8; 2]) -> Option<Self> {
        let colour = Self::new(red_blue >> 4, green, red_blue);
        (colour.to_vdp() == [red_blue, green]).then_some(colour)
    }

    pub fn to_vdp(self) -> [u8; 2] {
        let [red, green, blue] = self.0;
        [red << 4 | blue, green]
    }

    /// Orders colours from dark to light, with no ties.
    pub(crate) fn brightness(self) -> (u16, Self) {
        let [red, green, blue] = self.0.map(u16::from);
        (299 * red + 587 * green + 114 * blue, self)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Rgb {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_six_digits = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| is_six_digits);
        let [_, red, green, blue] =
            value.ok_or_else(|| format!("`{text}` is not a colour; write one as #ff00ff"))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
