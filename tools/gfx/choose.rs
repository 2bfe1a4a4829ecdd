//! Chooses one palette for everything that is on the screen together.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::reduce::{self, Histogram};
use super::sprite::arrange_for_layers;
use super::{Palette, PaletteIndex, Picture, Pins, Pixel, Rgb, Rgb333};
use crate::diagnostic::{Converted, Diagnostic};

/// How a piece of art treats colour 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It may use all 16 colours. Transparent pixels show colour 0.
    Backdrop,
    /// It has transparent pixels, which need colour 0 for themselves unless the file's indices say otherwise.
    Overlay,
    /// Colour 0 is transparent whatever the file says.
    Sprite,
}

impl Role {
    pub(super) fn may_use_zero(self) -> bool {
        self == Self::Backdrop
    }

    /// The index that a pixel asks to keep.
    pub(super) fn own_index(self, pixel: Pixel) -> Option<PaletteIndex> {
        let index = pixel.index.filter(|&index| index < 16)?;
        match self {
            Self::Overlay => Some(index),
            Self::Backdrop => pixel.is_opaque().then_some(index),
            Self::Sprite => (pixel.is_opaque() && index > 0).then_some(index),
        }
    }
}

/// One asset's pictures, each with the number of times that it is shown.
#[derive(Hash)]
pub struct Art<'a> {
    /// What messages call it.
    pub name: String,
    pub role: Role,
    pub pictures: Vec<(&'a Picture, usize)>,
}

/// A warning about one piece of art, with the facts by which a caller can tell that several have one cause.
#[derive(Serialize, Deserialize)]
pub struct Complaint {
    /// The art's name.
    pub art: String,
    pub warning: Diagnostic,
    /// The entries that it asks for, if it cannot have them.
    pub refused: BTreeSet<(PaletteIndex, Rgb333)>,
    /// Its colours that the palette does not have.
    pub lacking: BTreeSet<Rgb333>,
}

/// How often each kind of pixel occurs in a piece of art.
struct Census<'a> {
    art: &'a Art<'a>,
    opaque: BTreeMap<Rgb, usize>,
    /// The entries that it asks for; `None` unless it is indexed and within 0-15.
    claims: Option<BTreeSet<(PaletteIndex, Rgb333)>>,
}

impl<'a> Census<'a> {
    fn new(art: &'a Art<'a>) -> Self {
        let mut census = Self { art, opaque: BTreeMap::new(), claims: Some(BTreeSet::new()) };
        for &(picture, uses) in &art.pictures {
            for run in picture.pixels.chunk_by(|a, b| a == b) {
                let pixel = run[0];
                if pixel.is_opaque() {
                    *census.opaque.entry(pixel.colour).or_default() += uses * run.len();
                    census.claims.take_if(|_| pixel.index.is_none_or(|index| index >= 16));
                }
                if let (Some(claims), Some(index)) = (&mut census.claims, art.role.own_index(pixel)) {
                    claims.insert((index, Rgb333::nearest(pixel.colour)));
                }
            }
        }
        census
    }

    fn complaint(&self, warning: Diagnostic) -> Complaint {
        Complaint { art: self.art.name.clone(), warning, refused: BTreeSet::new(), lacking: BTreeSet::new() }
    }

    /// Takes the entries that it asks for, or complains that it cannot have them all.
    fn claim(&self, entries: &mut Pins) -> Option<Complaint> {
        let mut claimed = *entries;
        for &(index, colour) in self.claims.iter().flatten() {
            let held = *claimed.0[usize::from(index)].get_or_insert(colour);
            if held != colour {
                let (name, colour, held) = (&self.art.name, colour.rgb(), held.rgb());
                let message = format!(
                    "{name} is given new indices: its colour {index} is {colour}, and the palette has {held} there"
                );
                let warning = Diagnostic::warning(message)
                    .help("to keep indices, save all art that shares a screen with one palette");
                return Some(Complaint { refused: self.claims.clone()?, ..self.complaint(warning) });
            }
        }
        *entries = claimed;
        None
    }

    fn shows(&self, entries: &Pins, colour: Rgb333) -> bool {
        let own = |entry: usize| self.claims.as_ref().is_some_and(|claims| claims.contains(&(entry as u8, colour)));
        (0..16)
            .any(|entry| entries.0[entry] == Some(colour) && (entry > 0 || self.art.role.may_use_zero() || own(entry)))
    }

    fn colours(&self) -> BTreeSet<Rgb333> {
        self.opaque.keys().map(|&colour| Rgb333::nearest(colour)).collect()
    }
}

/// Keeps the pins, then the indices of indexed art in the order given, and fills the rest from dark to light.
pub fn choose_palette(arts: &[Art], pins: Pins) -> Converted<Palette> {
    let (value, complaints) = choose_with_complaints(arts, pins);
    Converted { value, warnings: complaints.into_iter().map(|complaint| complaint.warning).collect() }
}

pub fn choose_with_complaints(arts: &[Art], pins: Pins) -> (Palette, Vec<Complaint>) {
    let censuses: Vec<Census> = arts.iter().map(Census::new).collect();
    let mut entries = pins;
    let mut complaints: Vec<Complaint> = censuses.iter().filter_map(|census| census.claim(&mut entries)).collect();

    // Each colour that is still missing, and whether entry 0 would do for it.
    let mut missing: BTreeMap<Rgb333, bool> = BTreeMap::new();
    for census in &censuses {
        for colour in census.colours().into_iter().filter(|&colour| !census.shows(&entries, colour)) {
            *missing.entry(colour).or_insert(true) &= census.art.role.may_use_zero();
        }
    }
    let free: Vec<usize> = (1..16).filter(|&entry| entries.0[entry].is_none()).collect();
    let for_zero =
        missing.iter().filter(|&(_, &may)| may).map(|(&colour, _)| colour).min_by_key(|colour| colour.brightness());
    let for_zero = for_zero.filter(|_| missing.len() > free.len() && entries.0[0].is_none());
    let mut colours: Vec<Rgb333> = missing.into_keys().filter(|&colour| Some(colour) != for_zero).collect();
    if colours.len() <= free.len() {
        entries.0[0] = entries.0[0].or(for_zero);
    } else {
        let searched: Vec<usize> = for_zero.map(|_| 0).into_iter().chain(free.iter().copied()).collect();
        reduce::fill(&mut entries, &searched, &histogram(&censuses));
        if for_zero.is_some() && arts.iter().all(|art| art.role.may_use_zero()) {
            // Entry 0 is also the border, which looks best dark.
            let darkest = searched.iter().copied().min_by_key(|&entry| entries.0[entry].map(Rgb333::brightness));
            entries.0.swap(0, darkest.unwrap_or(0));
        }
        colours = free.iter().filter_map(|&entry| entries.0[entry]).collect();
    }
    colours.sort_by_key(|colour| colour.brightness());
    for (&entry, &colour) in free.iter().zip(&colours) {
        entries.0[entry] = Some(colour);
    }
    complaints.extend(censuses.iter().filter_map(|census| loss(census, &entries)));

    let sprites =
        arts.iter().filter(|art| art.role == Role::Sprite).flat_map(|art| art.pictures.iter().map(|used| used.0));
    arrange_for_layers(&mut entries, &free, sprites);
    let unused = censuses.iter().find(|census| census.claims.is_some()).and_then(|census| census.art.pictures.first());
    let unused =
        |entry: usize| unused.and_then(|(picture, _)| picture.palette.get(entry)).copied().map(Rgb333::nearest);
    let has_backdrop =
        arts.iter().any(|art| art.role != Role::Sprite && art.pictures.iter().all(|used| !used.0.palette.is_empty()));
    // A sprite sheet's entry 0 is its key colour, which would make an ugly border.
    let entry =
        |entry: usize| entries.0[entry].or(unused(entry).filter(|_| entry > 0 || has_backdrop)).unwrap_or_default();
    (Palette(std::array::from_fn(entry)), complaints)
}

/// Each piece of art weighs the same, so that a small sprite is not outvoted by a large map.
fn histogram(censuses: &[Census]) -> Histogram {
    let mut histogram = Histogram::default();
    for census in censuses {
        let total: usize = census.opaque.values().sum();
        for (&colour, &count) in &census.opaque {
            histogram.add(colour, count as f64 / total as f64, census.art.role.may_use_zero());
        }
    }
    histogram
}

fn loss(census: &Census, entries: &Pins) -> Option<Complaint> {
    let (name, colours) = (&census.art.name, census.colours());
    let lacking: BTreeSet<Rgb333> = colours.iter().copied().filter(|&colour| !census.shows(entries, colour)).collect();
    if !lacking.is_empty() {
        let (all, lost) = (colours.len(), lacking.len());
        let message =
            format!("colours were reduced: {name} has {all} MSX colours, and the palette lacks {lost} of them");
        let warning = Diagnostic::warning(message)
            .help("everything on one screen shares 16 colours, of which sprites can use 15");
        return Some(Complaint { lacking, ..census.complaint(warning) });
    }
    let mut first_with: BTreeMap<Rgb333, Rgb> = BTreeMap::new();
    let (a, b) =
        census.opaque.keys().find_map(|&colour| Some((first_with.insert(Rgb333::nearest(colour), colour)?, colour)))?;
    let (before, after, both) = (census.opaque.len(), colours.len(), Rgb333::nearest(a).rgb());
    let message = format!(
        "colours were reduced: the {before} in {name} are {after} on the MSX, where {a} and {b} are both {both}"
    );
    let levels = "each channel has the levels 0, 36, 73, 109, 146, 182, 219 and 255";
    Some(census.complaint(Diagnostic::warning(message).help(levels)))
}
