//! The labels and source lines of what is in RAM while a game runs.

use std::collections::BTreeSet;

use super::Scene;
use crate::asm::{Line, LineKind, Listing, Symbols};
use crate::media::memory;

/// The modules that are gone once the game runs, and the build's own marks.
const PASSING: [&str; 5] = ["loader.", "select.", "find_opll.", "boot.", "image."];

pub struct Places<'a> {
    /// By address.
    pub lines: Vec<Line>,
    /// By address. Of those with one address, the most telling comes last.
    pub labels: Vec<(u16, &'a str)>,
    game_end: i32,
}

impl<'a> Places<'a> {
    /// Those of `scene`, or else of all that is in none of `scenes`.
    pub fn new(symbols: &'a Symbols, listing: &Listing, scenes: &[Scene], scene: Option<&Scene>) -> Self {
        let is_own = |is_in: &dyn Fn(&Scene) -> bool| scene.map_or_else(|| !scenes.iter().any(is_in), is_in);
        let own = || listing.lines.iter().enumerate().filter(|(index, _)| is_own(&|scene| scene.lines.contains(index)));
        let with_bytes = || own().map(|(_, &line)| line).filter(|line| line.kind != LineKind::Message);
        let end = symbols.of_runtime("image.program_end").unwrap_or_default();
        let mut last = 0;
        // The program comes first, and then the loader, which may have some of the same addresses.
        let program = with_bytes().take_while(|line| std::mem::replace(&mut last, line.address) <= line.address);
        let resident = with_bytes().filter(|line| {
            line.address >= memory::PROGRAM_LIMIT && !(memory::DISK_BUFFER..memory::RESIDENT).contains(&line.address)
        });
        let mut lines: Vec<Line> = program.filter(|line| i32::from(line.address) < end).chain(resident).collect();
        lines.sort_by_key(|line| line.address);

        let starts: BTreeSet<u16> = lines.iter().map(|line| line.address).collect();
        let is_constant = |name: &str| !name.rsplit('.').take(1).any(|last| last.contains(char::is_lowercase));
        let is_place = |name: &str| !is_constant(name) && !PASSING.iter().any(|module| name.starts_with(module));
        let mut labels: Vec<(u16, &str)> = (symbols.iter())
            .filter_map(|(name, value)| Some((u16::try_from(value).ok()?, name)))
            .filter(|&(address, name)| {
                starts.contains(&address) && is_place(name) && is_own(&|scene| scene.labels.contains(name))
            })
            .collect();
        labels.sort_by_key(|&(address, name)| (address, std::cmp::Reverse(name.matches('.').count())));
        Self { lines, labels, game_end: symbols.of_runtime("image.assets").unwrap_or_default() }
    }

    /// The labels that are not local to another, one for each address.
    pub fn routines(&self) -> Vec<(u16, &'a str)> {
        // A game's label may be named as one of the runtime's modules is.
        let is_games = |address: u16| i32::from(address) < self.game_end;
        let names: BTreeSet<(bool, &str)> = self.labels.iter().map(|&(at, name)| (is_games(at), name)).collect();
        let is_local = |&(at, name): &(u16, &str)| {
            name.rsplit_once('.').is_some_and(|(outer, _)| names.contains(&(is_games(at), outer)))
        };
        let global: Vec<(u16, &str)> = self.labels.iter().copied().filter(|label| !is_local(label)).collect();
        global.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last).copied().collect()
    }
}
