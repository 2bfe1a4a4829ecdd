//! The types of a game's C variables, from SDCC's files for debuggers. Tests and the console read fields by them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    /// Its bytes, and whether it has a sign.
    Number(usize, bool),
    /// A bit field: its bytes, its lowest bit and its number of bits.
    Bits(usize, usize, usize),
    Pointer(Box<Type>),
    Array(usize, Box<Type>),
    /// Its key among the structures.
    Structure(String),
    /// A function, `void` or a float, with its bytes.
    Other(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variables {
    pub types: BTreeMap<String, Type>,
    /// Each field's name, offset and type.
    pub structures: BTreeMap<String, Vec<(String, usize, Type)>>,
}

impl Type {
    /// Reads the part of a record such as `G$foes$0_0$0({60}DA6d,STFoe:S),E,0,0` that is in brackets.
    fn of(unit: usize, record: &str) -> Option<Self> {
        let (size, rest) = record.split_once("({")?.1.split_once('}')?;
        let (chain, sign) = rest.split_once(':')?;
        Some(Self::of_chain(unit, &chain.split(',').collect::<Vec<&str>>(), size.parse().ok(), sign.starts_with('S')))
    }

    fn of_chain(unit: usize, chain: &[&str], size: Option<usize>, is_signed: bool) -> Self {
        let inner = |size: Option<usize>| Box::new(Self::of_chain(unit, &chain[1..], size, is_signed));
        let Some((kind, rest)) = chain.first().and_then(|first| first.split_at_checked(2)) else {
            return Self::Number(1, false);
        };
        let number = |text: &str| text.trim_end_matches('d').parse::<usize>().unwrap_or(0);
        match kind {
            "DA" => Self::Array(number(rest), inner(size.and_then(|size| size.checked_div(number(rest))))),
            "DF" | "SV" | "SF" => Self::Other(size.unwrap_or(0)),
            "ST" => Self::Structure(format!("{unit}.{rest}")),
            "SB" => rest
                .split_once('$')
                .map_or(Self::Other(0), |(low, bits)| Self::Bits(size.unwrap_or(1), number(low), number(bits))),
            "SC" => Self::Number(1, is_signed),
            "SL" => Self::Number(size.unwrap_or(4), is_signed),
            "SI" | "SS" => Self::Number(size.unwrap_or(2), is_signed),
            _ => Self::Pointer(inner(None)),
        }
    }
}

impl Variables {
    pub(super) fn add(&mut self, name: &str, unit: usize, record: &str) {
        let is_function = record.contains("}DF,");
        self.types.extend(Type::of(unit, record).filter(|_| !is_function).map(|own| (name.to_owned(), own)));
    }

    /// From records such as `T:Fmain$Foe[({0}S:S$x$0_0$0({2}SI:S),Z,0,0)]`.
    pub(super) fn add_structures(&mut self, unit: usize, records: &str) {
        let field = |text: &str| {
            let (offset, rest) = text.split_once("}S:S$")?;
            Some((
                rest.split('$').next()?.to_owned(),
                offset.trim_start_matches(['(', '{']).parse().ok()?,
                Type::of(unit, rest)?,
            ))
        };
        for (head, fields) in records.lines().filter_map(|line| line.strip_prefix("T:")?.split_once('[')) {
            let key = format!("{unit}.{}", head.rsplit('$').next().unwrap_or_default());
            self.structures.insert(key, fields.split(")(").filter_map(field).collect());
        }
    }

    pub fn size(&self, of: &Type) -> usize {
        match of {
            Type::Number(size, _) | Type::Bits(size, ..) | Type::Other(size) => *size,
            Type::Pointer(_) => 2,
            Type::Array(count, inner) => count * self.size(inner),
            Type::Structure(key) => self
                .structures
                .get(key)
                .into_iter()
                .flatten()
                .map(|(_, at, own)| at + self.size(own))
                .max()
                .unwrap_or(0),
        }
    }
}
