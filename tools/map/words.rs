//! The string properties of a map and its objects, which a game can have as texts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

const LEFT_OUT: &str = "is left out where it is not a whole number";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Words {
    /// What messages call the map or the object.
    pub owner: String,
    /// Its place among the map's objects.
    pub object: Option<usize>,
    pub properties: BTreeMap<String, String>,
}

impl Words {
    /// Takes the warnings of `left_out` from among others.
    pub fn set_aside(found: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
        found.extract_if(.., |one| one.message().ends_with(LEFT_OUT)).collect()
    }

    /// Reading a map gives this for each property that is no number. A build takes it back for those that are texts.
    pub fn left_out(name: &str) -> Diagnostic {
        Diagnostic::warning(format!("the property `{name}` {LEFT_OUT}")).help(
            "int, bool and object properties reach the game, and the strings that its code names as `property.NAME`",
        )
    }
}
