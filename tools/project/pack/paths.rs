//! A level's paths, as z80src/runtime/motion/path.asm follows them.

use crate::map::Route;

/// A path's number is a byte, and 0 is none.
pub const MOST_PATHS: usize = 255;
const LONGEST_SEGMENT: i64 = 255;
const ONE_PIXEL: i64 = 256;

/// Their count, the offset of each, and then the paths.
pub fn table(routes: &[Route]) -> Vec<u8> {
    let paths: Vec<Vec<u8>> = routes.iter().map(path).collect();
    let offsets =
        paths.iter().scan(2 + 2 * paths.len(), |next, path| Some(std::mem::replace(next, *next + path.len())));
    let head = [paths.len()].into_iter().chain(offsets).flat_map(|word| (word as u16).to_le_bytes());
    head.chain(paths.concat()).collect()
}

fn path(route: &Route) -> Vec<u8> {
    let points = route.points.iter().chain(route.points.first().filter(|_| route.is_closed));
    let points: Vec<[i64; 2]> = points.map(|&(x, y)| [x, y].map(|pixels| i64::from(pixels) * ONE_PIXEL)).collect();
    let word = |value: i64| (value as u16).to_le_bytes();
    let (mut bytes, mut at): (Vec<u8>, _) =
        (points[0].into_iter().flat_map(|start| word(start / ONE_PIXEL)).collect(), points[0]);
    for (number, line) in points.windows(2).enumerate() {
        let [across, down] = [0, 1].map(|axis| (line[1][axis] - line[0][axis]) as f64);
        let mut left = (across.hypot(down) / ONE_PIXEL as f64).round() as i64;
        // Each segment aims from where rounding has left the last. The very last is one step, which arrives exactly.
        let is_last = points[number + 1..].iter().all(|point| *point == line[1]);
        while left > 0 {
            let count = (left - i64::from(is_last && left > 1)).min(LONGEST_SEGMENT);
            let step = [0, 1].map(|axis| ((line[1][axis] - at[axis]) as f64 / left as f64).round() as i64);
            bytes.extend([count as u8].into_iter().chain(step.into_iter().flat_map(word)));
            (at, left) = ([0, 1].map(|axis| at[axis] + count * step[axis]), left - count);
        }
    }
    let back = if route.is_closed { 4 - bytes.len() as i64 } else { 0 };
    bytes.extend([0].into_iter().chain(word(back)));
    bytes
}
