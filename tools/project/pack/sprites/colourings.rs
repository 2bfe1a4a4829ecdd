//! Numbers the ways in which the sprites colour their lines. The runtime sends a slot's colours when its number changes.

use crate::gfx::sprite::Part;

/// A part has 7 bits for the number, and all set mean none.
pub const MOST_NUMBERS: usize = 127;
/// The number of all the colourings that get none of their own.
pub const OWN: usize = MOST_NUMBERS - 1;

pub struct Colourings {
    /// The most used first, if there are more than can be numbered.
    pub all: Vec<[u8; 16]>,
    /// For each of the bank's colourings, its place in `all`.
    places: Vec<usize>,
    /// How many of `all` have their place as their number.
    pub numbered: usize,
}

impl Colourings {
    /// `reserved` numbers stay free after the sprites' own.
    pub fn new<'a>(bank: &[[u8; 16]], parts: impl Iterator<Item = &'a Part>, reserved: usize) -> Self {
        let (shared, places) = shared(bank);
        if shared.len() + reserved <= MOST_NUMBERS {
            return Self { numbered: shared.len(), all: shared, places };
        }
        let mut uses = vec![0; shared.len()];
        parts.for_each(|part| uses[places[part.colours]] += 1);
        let mut order: Vec<usize> = (0..shared.len()).collect();
        order.sort_by_key(|&place| std::cmp::Reverse(uses[place]));
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &place)| ranks[place] = rank);
        let all = order.into_iter().map(|place| shared[place]).collect();
        Self { all, places: places.into_iter().map(|place| ranks[place]).collect(), numbered: OWN - reserved }
    }

    pub fn place(&self, part: &Part) -> usize {
        self.places[part.colours]
    }

    pub fn are_too_many(&self) -> bool {
        self.numbered < self.all.len()
    }
}

/// An empty line, which has colour 0, may as well have another. So frames that differ only in their outline can
/// share their colours, and the runtime need not send new ones. Also gives each old colouring's new number.
fn shared(all: &[[u8; 16]]) -> (Vec<[u8; 16]>, Vec<usize>) {
    let mut shared: Vec<[u8; 16]> = Vec::new();
    let mut share = |lines: &[u8; 16]| {
        let suits = |other: &[u8; 16]| other.iter().zip(lines).all(|(&a, &b)| a == b || a.min(b) == 0);
        let number = shared.iter().rposition(suits).unwrap_or(shared.len());
        shared.resize(shared.len().max(number + 1), [0; 16]);
        shared[number].iter_mut().zip(lines).for_each(|(kept, line)| *kept |= line);
        number
    };
    let numbers = all.iter().map(&mut share).collect();
    (shared, numbers)
}
