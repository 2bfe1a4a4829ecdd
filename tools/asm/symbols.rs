//! The labels of an assembled program, and their `.sym` file.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Labels by their full names, such as `vdp.write.loop`. Displays as a sjasmplus `--sym` file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbols(BTreeMap<String, i32>);

impl Symbols {
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(name).copied()
    }

    /// The value of one of the runtime's labels, whose name the game may have taken.
    pub(crate) fn of_runtime(&self, name: &str) -> Option<i32> {
        let module = name.split('.').next().unwrap_or(name);
        let mut near = self.0.range(module.to_owned()..).take_while(|(other, _)| other.starts_with(module));
        let renamed = near.find(|(other, _)| other.len() > name.len() && super::usual(other) == name);
        renamed.map(|(_, &value)| value).or_else(|| self.get(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0.iter().map(|(name, &value)| (name.as_str(), value))
    }
}

impl FromIterator<(String, i32)> for Symbols {
    /// Leaves out the labels that are private to one use of a macro.
    fn from_iter<T: IntoIterator<Item = (String, i32)>>(labels: T) -> Self {
        Self(labels.into_iter().filter(|(name, _)| !name.contains('>')).collect())
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, value)| writeln!(f, "{name}: EQU 0x{value:08X}"))
    }
}
