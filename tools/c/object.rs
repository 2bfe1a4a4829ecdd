//! Reads an object file of SDCC's, which is text in the format of the ASxxxx assemblers.

use crate::diagnostic::Diagnostic;

// The bits of a relocation's mode.
const IS_BYTE: usize = 0x01;
const IS_SYMBOL: usize = 0x02;
const IS_RELATIVE: usize = 0x04;
/// One byte is wanted, and the whole address stands in its place.
const IS_WIDE: usize = 0x08;
const IS_HIGH: usize = 0x80;
/// A mode that starts with these takes two bytes. Only banked code has such.
const ESCAPE: usize = 0xF0;

const IS_ABSOLUTE: usize = 0x08;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Area(usize),
    Symbol(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Low,
    High,
    /// The distance from the next byte.
    Relative,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Byte {
    Known(u8),
    Of(Part, Target, i16),
}

/// Bytes that stay together, such as `_CODE` or `_DATA`.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub name: String,
    pub bytes: Vec<Byte>,
    /// Each with its offset. Those for debuggers have a `$`.
    pub symbols: Vec<(String, usize)>,
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    pub areas: Vec<Area>,
    /// The symbols that have a fixed address.
    pub fixed: Vec<(String, usize)>,
}

struct Reader {
    object: Object,
    /// The bytes of an address.
    width: usize,
    symbols: Vec<String>,
    /// Why it cannot be linked.
    fault: Option<&'static str>,
}

fn hex(word: &str) -> Option<usize> {
    usize::from_str_radix(word, 16).ok()
}

fn number(bytes: &[usize]) -> usize {
    bytes.iter().rev().fold(0, |sum, byte| sum << 8 | byte)
}

impl Reader {
    fn read(&mut self, text: &str) -> Option<()> {
        let mut data: Vec<usize> = Vec::new();
        for line in text.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            let bytes = || words[1..].iter().map(|word| hex(word)).collect::<Option<Vec<usize>>>();
            match words[..] {
                [format] if format.starts_with("XL") => self.width = format[2..].parse().unwrap_or(2),
                ["O", ..] if line.contains("sdcccall(0)") => {
                    self.fault = Some("msxkit needs SDCC's usual calling convention")
                }
                ["S", name, value] => {
                    self.symbols.push(name.to_owned());
                    let own = self.object.areas.last_mut().map_or(&mut self.object.fixed, |area| &mut area.symbols);
                    own.extend(value.strip_prefix("Def").and_then(hex).map(|at| (name.to_owned(), at)));
                }
                ["A", name, "size", size, "flags", flags, ..] => {
                    let size = hex(size).filter(|&size| size <= 1 << 24)?;
                    if size > 0 && hex(flags)? & IS_ABSOLUTE != 0 {
                        self.fault = Some("a variable that has `__at` cannot have an initializer");
                    }
                    self.object.areas.push(Area {
                        name: name.to_owned(),
                        bytes: vec![Byte::Known(0); size],
                        symbols: Vec::new(),
                    });
                }
                ["T", ..] => data = bytes()?,
                ["R", ..] if self.fault.is_none() => self.relocate(&data, &bytes()?)?,
                _ => {}
            }
        }
        Some(())
    }

    /// `data` is an address and its bytes. `entries` names their area, and then each place that is to get an address.
    fn relocate(&mut self, data: &[usize], entries: &[usize]) -> Option<()> {
        let mut bytes: Vec<Option<Byte>> = data.iter().map(|&byte| Some(Byte::Known(byte as u8))).collect();
        for entry in entries.get(4..)?.chunks(4) {
            let &[mode, at, low, high] = entry else { return None };
            if mode & ESCAPE == ESCAPE {
                self.fault = Some("`__banked` functions cannot be linked; use [scenes]");
                return Some(());
            }
            let index = number(&[low, high]);
            let target = if mode & IS_SYMBOL == 0 {
                Target::Area(index)
            } else {
                Target::Symbol(self.symbols.get(index)?.clone())
            };
            let (size, parts) = match mode & (IS_BYTE | IS_WIDE | IS_RELATIVE | IS_HIGH) {
                _ if mode & IS_BYTE == 0 => (2, vec![Part::Low, Part::High]),
                _ if mode & IS_RELATIVE != 0 => (self.width, vec![Part::Relative]),
                own => (self.width, vec![if own & IS_HIGH == 0 { Part::Low } else { Part::High }]),
            };
            let size = if mode & (IS_BYTE | IS_WIDE) == IS_BYTE { 1 } else { size };
            let offset = number(data.get(at..at + size)?) as i16;
            for (index, byte) in bytes[at..at + size].iter_mut().enumerate() {
                *byte = parts.get(index).map(|&part| Byte::Of(part, target.clone(), offset));
            }
        }
        let own: Vec<Byte> = bytes.into_iter().skip(self.width).flatten().collect();
        let (area, start) = (self.object.areas.get_mut(number(&entries[2..4]))?, number(data.get(..self.width)?));
        area.bytes
            .get_mut(start..start + own.len())
            .map(|place| place.clone_from_slice(&own))
            .or(own.is_empty().then_some(()))
    }
}

impl Object {
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let mut reader = Reader { object: Self::default(), width: 2, symbols: Vec::new(), fault: None };
        let unknown =
            Diagnostic::error("this SDCC writes objects that msxkit cannot read").help("use one from 4.2 to 4.5");
        reader.read(text).ok_or(unknown)?;
        let Reader { mut object, fault, .. } = reader;
        // The whole game is in RAM, so a variable can start with its value, and needs no copy of it.
        let values =
            object.areas.iter_mut().find(|area| area.name == "_INITIALIZER").map(std::mem::take).unwrap_or_default();
        object
            .areas
            .iter_mut()
            .filter(|area| area.name == "_INITIALIZED")
            .for_each(|area| area.bytes.clone_from(&values.bytes));
        object.areas.iter_mut().for_each(Area::end_idle_states);
        fault.map_or(Ok(object), |fault| Err(Diagnostic::error(fault)))
    }

    /// The symbols that other objects can name.
    pub fn defines(&self) -> impl Iterator<Item = &str> {
        let all = self.areas.iter().flat_map(|area| &area.symbols).chain(&self.fixed);
        all.map(|(name, _)| name.as_str()).filter(|name| is_global(name))
    }

    /// The symbols that its bytes name.
    pub fn wants(&self) -> impl Iterator<Item = &str> {
        self.areas.iter().flat_map(|area| &area.bytes).filter_map(Byte::symbol)
    }

    /// Gives a symbol of its own another name.
    pub fn rename(&mut self, old: &str, new: &str) {
        self.areas
            .iter_mut()
            .flat_map(|area| &mut area.symbols)
            .filter(|own| own.0 == old)
            .for_each(|own| own.0 = new.to_owned());
    }
}

impl Area {
    /// A STATE without a routine has code that jumps to NULL, because SDCC 4.2 cannot compare addresses in a table.
    fn end_idle_states(&mut self) {
        const JUMP_TO_NULL: [u8; 6] = [0xDD, 0xE5, 0xE1, 0xC3, 0, 0];
        const RET: u8 = 0xC9;
        while let Some(at) = self.bytes.windows(JUMP_TO_NULL.len()).position(|own| own == JUMP_TO_NULL.map(Byte::Known))
        {
            self.bytes[at] = Byte::Known(RET);
        }
    }
}

impl Byte {
    pub fn symbol(&self) -> Option<&str> {
        if let Self::Of(_, Target::Symbol(name), _) = self { Some(name) } else { None }
    }
}

pub fn is_global(symbol: &str) -> bool {
    !symbol.contains(['$', '.'])
}
