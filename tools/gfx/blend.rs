//! The blend modes of Aseprite's and Tiled's layers, as the W3C's "Compositing and Blending" defines them.

use super::{Pixel, Rgb};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Add,
    Subtract,
    Divide,
}

/// Red, green and blue, each from 0 to 1.
type Channels = [f32; 3];

impl Blend {
    /// In the order of Aseprite's numbers, with Tiled's names.
    const ALL: [(Self, &str); 19] = [
        (Self::Normal, "normal"),
        (Self::Multiply, "multiply"),
        (Self::Screen, "screen"),
        (Self::Overlay, "overlay"),
        (Self::Darken, "darken"),
        (Self::Lighten, "lighten"),
        (Self::Dodge, "color-dodge"),
        (Self::Burn, "color-burn"),
        (Self::HardLight, "hard-light"),
        (Self::SoftLight, "soft-light"),
        (Self::Difference, "difference"),
        (Self::Exclusion, "exclusion"),
        (Self::Hue, "hue"),
        (Self::Saturation, "saturation"),
        (Self::Colour, "color"),
        (Self::Luminosity, "luminosity"),
        (Self::Add, "add"),
        (Self::Subtract, "subtract"),
        (Self::Divide, "divide"),
    ];

    pub fn numbered(number: u16) -> Option<Self> {
        Self::ALL.get(usize::from(number)).map(|&(mode, _)| mode)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, own)| *own == name).map(|&(mode, _)| mode)
    }

    /// `top` laid on `under`. Where `under` is transparent, `top` shows as it is.
    pub fn lay(self, mut top: Pixel, under: Pixel) -> Pixel {
        if self != Self::Normal && under.alpha > 0 && top.alpha > 0 {
            let [below, above] = [under, top].map(|pixel| pixel.colour.0.map(|level| f32::from(level) / 255.0));
            let (mixed, share) = (self.mix(below, above), f32::from(under.alpha) / 255.0);
            let level = |at: usize| above[at] + share * (mixed[at].clamp(0.0, 1.0) - above[at]);
            (top.colour, top.index) = (Rgb([0, 1, 2].map(|at| (level(at) * 255.0).round() as u8)), None);
        }
        top.over(under)
    }

    fn mix(self, under: Channels, top: Channels) -> Channels {
        let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|at| mix(under[at], top[at]));
        match self {
            Self::Normal => top,
            Self::Multiply => each(|under, top| under * top),
            Self::Screen => each(|under, top| under + top - under * top),
            Self::Overlay => each(|under, top| hard_light(top, under)),
            Self::Darken => each(f32::min),
            Self::Lighten => each(f32::max),
            Self::Dodge => each(|under, top| ratio(under, 1.0 - top)),
            Self::Burn => each(|under, top| 1.0 - ratio(1.0 - under, top)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|under, top| (under - top).abs()),
            Self::Exclusion => each(|under, top| under + top - 2.0 * under * top),
            Self::Hue => as_light_as(under, as_vivid_as(under, top)),
            Self::Saturation => as_light_as(under, as_vivid_as(top, under)),
            Self::Colour => as_light_as(under, top),
            Self::Luminosity => as_light_as(top, under),
            Self::Add => each(|under, top| under + top),
            Self::Subtract => each(|under, top| under - top),
            Self::Divide => each(ratio),
        }
    }
}

/// At most 1, and 0 for 0 divided by 0.
fn ratio(part: f32, whole: f32) -> f32 {
    if part <= 0.0 { 0.0 } else { (part / whole).min(1.0) }
}

fn hard_light(under: f32, top: f32) -> f32 {
    if top < 0.5 { 2.0 * under * top } else { 1.0 - 2.0 * (1.0 - under) * (1.0 - top) }
}

fn soft_light(under: f32, top: f32) -> f32 {
    let lightest = if under > 0.25 { under.sqrt() } else { 16.0 * under.powi(3) - 12.0 * under.powi(2) + 4.0 * under };
    under + (2.0 * top - 1.0) * if top > 0.5 { lightest - under } else { under - under * under }
}

fn range([red, green, blue]: Channels) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn as_vivid_as(model: Channels, colour: Channels) -> Channels {
    let ((model_low, model_high), (low, high)) = (range(model), range(colour));
    colour.map(|level| ratio(level - low, high - low) * (model_high - model_low))
}

/// A colour that would leave the range loses saturation instead.
fn as_light_as(model: Channels, colour: Channels) -> Channels {
    let light = |[red, green, blue]: Channels| 0.3 * red + 0.59 * green + 0.11 * blue;
    let (wanted, tint) = (light(model), colour.map(|level| level - light(colour)));
    let (low, high) = range(tint);
    let room = ratio(wanted, low.abs()).min(ratio(1.0 - wanted, high.abs()));
    tint.map(|part| wanted + room * part)
}
