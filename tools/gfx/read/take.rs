//! The part of a large file that one sprite takes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use super::{Document, Tag};
use crate::diagnostic::{Diagnostic, Result, counted, meant_or_all};

/// With nothing set, it takes all that is visible.
#[derive(Clone, Debug, Default)]
pub struct Take {
    pub tags: Vec<String>,
    pub frames: Option<FrameList>,
    pub layers: Vec<String>,
    /// The name of the slice that is the sprite's box.
    pub slice: Option<String>,
}

pub struct Taken {
    pub document: Document,
    /// The slice's x, y, width and height.
    pub slice: Option<[i64; 4]>,
    /// Whether the whole file has one picture, so that `frames` has not been applied.
    pub is_one_picture: bool,
}

/// Written `0-3,8`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Spelt")]
pub struct FrameList(Vec<RangeInclusive<usize>>);

impl FrameList {
    /// Fails if one is past the `count` that there are.
    pub fn among(&self, count: usize) -> Result<BTreeSet<usize>> {
        if let Some(last) = self.0.iter().map(RangeInclusive::end).find(|&&last| last >= count) {
            let message = format!("`frames` names frame {last}, and this file has {}", counted(count, "frame"));
            return Err(Diagnostic::error(message)
                .help("frames count from 0, although Aseprite shows them from 1")
                .into());
        }
        Ok(self.0.iter().cloned().flatten().collect())
    }
}

impl Take {
    /// The frames to keep of a file's `count`, and the tags among them with the frames' new numbers. In a file of one
    /// picture, `frames` counts what that is cut into, and is left to the caller.
    pub(super) fn choose(&self, count: usize, mut tags: Vec<Tag>) -> Result<(BTreeSet<usize>, Vec<Tag>)> {
        let known: Vec<&str> = tags.iter().map(|tag| tag.name.as_str()).collect();
        if let Some(name) = self.tags.iter().find(|name| !known.contains(&name.as_str())) {
            let help =
                if known.is_empty() { "it has none; use `frames`".into() } else { meant_or_all(name, "tags", &known) };
            return Err(Diagnostic::error(format!("this file has no tag `{name}`")).help(help).into());
        }
        let listed = self.frames.as_ref().filter(|_| count > 1).map(|list| list.among(count)).transpose()?;
        let mut chosen = listed.unwrap_or_default();
        if !self.tags.is_empty() {
            tags.retain(|tag| self.tags.contains(&tag.name));
            chosen.extend(tags.iter().flat_map(|tag| &tag.frames));
        } else if chosen.is_empty() {
            chosen.extend(0..count);
        }
        let order: Vec<usize> = chosen.iter().copied().collect();
        let renumbered = |tag: Tag| {
            let frames = tag.frames.iter().map(|frame| order.binary_search(frame).ok()).collect::<Option<_>>()?;
            Some(Tag { frames, ..tag })
        };
        Ok((chosen, tags.into_iter().filter_map(renumbered).collect()))
    }

    /// For a file that is not Aseprite's.
    pub(super) fn of(&self, mut document: Document) -> Result<Taken> {
        if !self.layers.is_empty() || self.slice.is_some() {
            let error = Diagnostic::error("this file has no layers or slices");
            return Err(error.help("`only_layers` and `slice` are for Aseprite files").into());
        }
        let is_one_picture = document.frames.len() == 1;
        let (chosen, tags) = self.choose(document.frames.len(), document.tags)?;
        let mut numbers = 0..;
        document.frames.retain(|_| numbers.next().is_some_and(|number| chosen.contains(&number)));
        Ok(Taken { document: Document { tags, ..document }, slice: None, is_one_picture })
    }
}

impl FromStr for FrameList {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
        };
        let ranges: Option<Vec<RangeInclusive<usize>>> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or_else(|| format!("`{text}` is not a list of frames; write one as 0-3,8"))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected frames, such as [0, 1] or \"0-3,8\"")]
enum Spelt {
    Text(String),
    Numbers(Vec<usize>),
}

impl TryFrom<Spelt> for FrameList {
    type Error = String;

    fn try_from(spelt: Spelt) -> std::result::Result<Self, String> {
        match spelt {
            Spelt::Text(text) => text.parse(),
            Spelt::Numbers(numbers) => numbers.iter().map(usize::to_string).collect::<Vec<String>>().join(",").parse(),
        }
    }
}
