//! Writes ZX0's first format. The best possible packing takes time by the square of the length; this keeps only a
//! few ways to reach each byte.

use std::collections::HashMap;

/// The ways that are kept for each place.
const WAYS: usize = 6;
/// The earlier places with the same two bytes that are tried.
const CANDIDATES: usize = 96;
/// A longer copy is tried only at its full length.
const SHORT: usize = 24;
const END: usize = 256;

/// One way to pack the bytes before a place.
#[derive(Clone, Copy)]
struct Way {
    bits: usize,
    /// Of the last copy.
    distance: usize,
    /// Those since the last copy.
    literals: usize,
    /// The place and the way that it goes on from.
    from: (usize, usize),
}

fn number_bits(number: usize) -> usize {
    2 * number.ilog2() as usize + 1
}

fn offer(ways: &mut Vec<Way>, way: Way) {
    let is_alike = |other: &Way| other.distance == way.distance && (other.literals == 0) == (way.literals == 0);
    let rival = ways.iter().position(is_alike).or((ways.len() == WAYS).then_some(WAYS - 1));
    if rival.is_none_or(|rival| way.bits < ways[rival].bits) {
        rival.map(|rival| ways.remove(rival));
        ways.insert(ways.partition_point(|other| other.bits <= way.bits), way);
    }
}

/// For each place, the ways to it, the cheapest first.
fn search(bytes: &[u8]) -> Vec<Vec<Way>> {
    let mut ways = vec![Vec::new(); bytes.len() + 1];
    ways[0].push(Way { bits: 0, distance: 1, literals: 0, from: (0, 0) });
    let mut seen: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for at in 0..bytes.len() {
        let alike =
            |distance: usize| bytes[at..].iter().zip(&bytes[at - distance..]).take_while(|(a, b)| a == b).count();
        let lengths = |least: usize, most: usize| (least..most.min(SHORT)).chain((least <= most).then_some(most));
        let here = ways[at].clone();
        for (index, way) in here.iter().enumerate() {
            let (from, literals) = ((at, index), way.literals + 1);
            let counting = if literals == 1 { 2 } else { number_bits(literals) - number_bits(way.literals) };
            offer(&mut ways[at + 1], Way { bits: way.bits + counting + 8, literals, from, ..*way });
            for length in lengths(1, if way.literals > 0 { alike(way.distance) } else { 0 }) {
                offer(
                    &mut ways[at + length],
                    Way { bits: way.bits + 1 + number_bits(length), literals: 0, from, ..*way },
                );
            }
        }
        let Some(pair) = bytes.get(at..at + 2) else { continue };
        let (earlier, mut longest) = (seen.entry(pair).or_default(), 1);
        for distance in earlier.iter().rev().take(CANDIDATES).map(|place| at - place) {
            if at + longest == bytes.len() {
                break;
            }
            // One that is no longer than a nearer one may still have a distance that is worth repeating.
            let most = alike(distance);
            for length in lengths((longest + 1).min(most), most) {
                let bits = here[0].bits + 8 + number_bits(distance.div_ceil(128)) + number_bits(length - 1);
                offer(&mut ways[at + length], Way { bits, distance, literals: 0, from: (at, 0) });
            }
            longest = longest.max(most);
        }
        earlier.push(at);
    }
    ways
}

#[derive(Default)]
struct Stream {
    bytes: Vec<u8>,
    /// The byte that takes single bits, and the next of them.
    place: usize,
    mask: u8,
    /// The next bit goes into the last byte's lowest.
    has_spare_bit: bool,
}

impl Stream {
    fn bit(&mut self, is_set: bool) {
        if let Some(last) = self.bytes.last_mut().filter(|_| std::mem::take(&mut self.has_spare_bit)) {
            *last |= u8::from(is_set);
            return;
        }
        if self.mask == 0 {
            (self.place, self.mask) = (self.bytes.len(), 0x80);
            self.bytes.push(0);
        }
        self.bytes[self.place] |= if is_set { self.mask } else { 0 };
        self.mask >>= 1;
    }

    fn number(&mut self, number: usize) {
        for bit in (0..number.ilog2()).rev() {
            self.bit(false);
            self.bit(number >> bit & 1 == 1);
        }
        self.bit(true);
    }
}

/// `bytes` must be 1 to 32,640 long.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let ways = search(bytes);
    let back = |&(at, index): &(usize, usize)| (at > 0).then(|| ways[at][index].from);
    let path: Vec<(usize, Way)> =
        std::iter::successors(Some((bytes.len(), 0)), back).map(|(at, index)| (at, ways[at][index])).collect();
    let mut stream = Stream::default();
    for step in (0..path.len() - 1).rev() {
        let ((end, way), (start, before)) = (path[step], path[step + 1]);
        if way.literals == 0 && before.literals > 0 && before.distance == way.distance {
            stream.bit(false);
            stream.number(end - start);
        } else if way.literals == 0 {
            stream.bit(true);
            stream.number(way.distance.div_ceil(128));
            stream.bytes.push((127 - (way.distance - 1) % 128) as u8 * 2);
            stream.has_spare_bit = true;
            stream.number(end - start - 1);
        } else if step == 0 || path[step - 1].1.literals == 0 {
            if end > way.literals {
                stream.bit(false);
            }
            stream.number(way.literals);
            stream.bytes.extend_from_slice(&bytes[end - way.literals..end]);
        }
    }
    stream.bit(true);
    stream.number(END);
    stream.bytes
}
