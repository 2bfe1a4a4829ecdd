//! The contracts of the runtime's public routines. Each stands above its label, in comments that start with `;;`:
//!
//! ```text
//! ;; What it does.
//! ;; in:  ix = Box *box: words about it
//! ;;      d = int8_t across
//! ;; out: a = uint8_t: what C returns, which has no name
//! ;;      de = int16_t box_found_x: a variable in C
//! ;;      z: what C does not get, which has no type
//! ;; clobbers: f, bc, the shadow registers
//! ```
//!
//! `iy if carry` gives C a null pointer without the carry, and `a unless carry` gives it -1 with the carry.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use crate::bundle;

const REGISTERS: [&str; 11] = ["a", "f", "b", "c", "d", "e", "h", "l", "ix", "iy", "shadows"];
const BYTE_TYPES: [&str; 7] = ["bool", "char", "int8_t", "uint8_t", "Kind", "Class", "SaveResult"];

/// Something that a routine takes or gives.
#[derive(Clone, Debug, Default)]
pub struct Value {
    /// A register, `carry` or `z`.
    pub place: String,
    /// `if carry`, `unless carry` or nothing.
    pub condition: String,
    pub c_type: String,
    pub name: String,
    pub words: String,
}

#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// Such as `box.move`.
    pub label: String,
    pub purpose: String,
    pub takes: Vec<Value>,
    pub gives: Vec<Value>,
    pub clobbers: String,
}

/// The single registers that a place is made of, the high byte first.
pub(super) fn parts(place: &str) -> Vec<&'static str> {
    let is_part = |part: &&str| match place {
        "carry" | "z" => *part == "f",
        "af" | "bc" | "de" | "hl" => part.len() == 1 && place.contains(part),
        _ => *part == place.replace("the shadow registers", "shadows"),
    };
    REGISTERS.into_iter().filter(is_part).collect()
}

impl Value {
    fn read(line: &str) -> Result<Self, String> {
        let (head, words) = line.split_once(": ").unwrap_or((line, ""));
        let (place, declaration) = head.split_once(" = ").unwrap_or((head, ""));
        let (place, condition) = place.split_once(' ').unwrap_or((place, ""));
        let (c_type, name) = declaration.split_at(declaration.rfind([' ', '*']).map_or(declaration.len(), |at| at + 1));
        let [place, condition, c_type, name, words] =
            [place, condition, c_type, name, words].map(|text| text.trim().to_owned());
        let value = Self { place, condition, c_type, name, words };
        let has_its_size = value.c_type.is_empty() || value.is_byte() == (parts(&value.place).concat().len() == 1);
        let is_sound = !parts(&value.place).is_empty() && ["", "if carry", "unless carry"].contains(&&*value.condition);
        if is_sound && has_its_size {
            Ok(value)
        } else {
            Err(format!("`{line}` needs a register, and a type of its size"))
        }
    }

    pub fn is_byte(&self) -> bool {
        BYTE_TYPES.contains(&self.c_type.as_str())
    }

    /// As C declares something of its type.
    pub fn declaring(&self, name: &str) -> String {
        format!("{}{}{name}", self.c_type, if self.c_type.ends_with('*') { "" } else { " " })
    }
}

impl Contract {
    /// `comment` has the lines without their `;;`.
    pub fn read(label: &str, comment: &[&str]) -> Result<Self, String> {
        let (mut contract, mut heading) = (Self { label: label.to_owned(), ..Self::default() }, "");
        for line in comment.iter().map(|line| line.trim()) {
            let marked =
                ["in:", "out:", "clobbers:"].into_iter().find_map(|mark| Some((mark, line.strip_prefix(mark)?)));
            let line = marked.map_or(line, |(_, rest)| rest.trim());
            heading = marked.map_or(heading, |(mark, _)| mark);
            match heading {
                "in:" => contract.takes.push(Value::read(line)?),
                "out:" => contract.gives.push(Value::read(line)?),
                "clobbers:" => contract.clobbers += line,
                _ => contract.purpose = format!("{} {line}", contract.purpose).trim().to_owned(),
            }
        }
        let is_known = |word: &str| !parts(word).is_empty() || ["", "all", "all others"].contains(&word);
        let faults = [
            (contract.purpose.is_empty(), "it does not say what the routine does"),
            (contract.takes.iter().any(|value| value.name.is_empty()), "each input needs a C type and a name"),
            (contract.gives.iter().filter(|value| is_result(value)).count() > 1, "C returns only one value"),
            (!contract.clobbers.split(", ").all(is_known), "`clobbers` names something that is no register"),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(contract), |(_, why)| Err(why.to_owned()))
    }

    pub fn c_name(&self) -> String {
        self.label.replace('.', "_")
    }

    /// What its C function returns.
    pub fn result(&self) -> Option<&Value> {
        self.gives.iter().find(|value| is_result(value))
    }

    /// What C finds in variables afterwards.
    pub fn variables(&self) -> impl Iterator<Item = &Value> {
        self.gives.iter().filter(|value| !value.name.is_empty())
    }

    pub fn prototype(&self) -> String {
        let parameters: Vec<String> = self.takes.iter().map(|value| value.declaring(&value.name)).collect();
        let call =
            format!("{}({})", self.c_name(), if parameters.is_empty() { "void".into() } else { parameters.join(", ") });
        self.result().map_or(format!("void {call}"), |value| value.declaring(&call))
    }

    /// The single registers that it may change, and `shadows`.
    pub fn changed(&self) -> BTreeSet<&'static str> {
        if self.clobbers.starts_with("all") {
            return REGISTERS.into();
        }
        let flags = self.gives.iter().filter(|value| !value.condition.is_empty()).map(|_| "f");
        self.gives
            .iter()
            .map(|value| value.place.as_str())
            .chain(self.clobbers.split(", "))
            .flat_map(parts)
            .chain(flags)
            .collect()
    }
}

fn is_result(value: &Value) -> bool {
    !value.c_type.is_empty() && value.name.is_empty()
}

/// All of the runtime's, by module and then in the order of its source.
pub fn contracts() -> &'static [Contract] {
    static ALL: LazyLock<Vec<Contract>> = LazyLock::new(|| {
        let mut all = Vec::new();
        for text in bundle::game_library(Path::new("")).files.values() {
            let (mut module, mut comment) = ("", Vec::new());
            for line in text.lines() {
                module = line.trim().strip_prefix("MODULE ").unwrap_or(module);
                match line.strip_prefix(";;") {
                    Some(words) => comment.push(words),
                    None if comment.is_empty() => {}
                    None => {
                        let label = format!("{module}.{}", line.split(':').next().unwrap_or_default());
                        let contract = Contract::read(&label, &std::mem::take(&mut comment));
                        all.push(contract.unwrap_or_else(|why| panic!("the contract of `{label}`: {why}")));
                    }
                }
            }
        }
        all.sort_by_key(|contract| contract.label.split('.').next().map(str::to_owned));
        all
    });
    &ALL
}
