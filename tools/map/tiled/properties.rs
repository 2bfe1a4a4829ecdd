//! The properties of tiles and layers that speak of kinds.

use tiled::{Properties, PropertyValue};

/// The string property `kind`.
pub fn kind(properties: &Properties) -> Option<String> {
    properties.iter().find_map(|(name, value)| match value {
        PropertyValue::StringValue(kind) if name.eq_ignore_ascii_case("kind") && !kind.is_empty() => Some(kind.clone()),
        _ => None,
    })
}

/// The sorted names of the properties that are true, or of those that are false.
pub fn flags(properties: &Properties, wanted: bool) -> Vec<String> {
    let matching = properties.iter().filter(|(_, value)| truth(value) == Some(wanted));
    let mut names: Vec<String> = matching.map(|(name, _)| name.clone()).collect();
    names.sort();
    names
}

/// A new property is a string until its type is chosen, so "true" counts too.
fn truth(value: &PropertyValue) -> Option<bool> {
    match value {
        PropertyValue::BoolValue(flag) => Some(*flag),
        PropertyValue::IntValue(number) => Some(*number != 0),
        PropertyValue::StringValue(text) => match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}
