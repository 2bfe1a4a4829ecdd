//! The values of properties, and those of tiles and layers that speak of kinds.

use tiled::{Properties, PropertyValue};

use super::element::Element;

/// As in Tiled, a missing value is 0 or false, and one that does not suit its type is a string. A colour or a file
/// that is not set has none.
pub fn value(property: &Element) -> Option<PropertyValue> {
    let text = property.attributes.get("value").unwrap_or(&property.text);
    let digits = Some(text.trim()).filter(|digits| !digits.is_empty()).unwrap_or("0");
    let as_float = || digits.parse().ok().map(PropertyValue::FloatValue);
    let typed = match property.get("type") {
        "int" => digits.parse().ok().map(PropertyValue::IntValue).or_else(as_float),
        "float" => as_float(),
        "bool" => Some(PropertyValue::BoolValue(!matches!(digits.to_ascii_lowercase().as_str(), "0" | "false"))),
        "object" => digits.parse().ok().map(PropertyValue::ObjectValue),
        "color" | "file" if digits == "0" => return None,
        "color" | "file" | "list" => Some(PropertyValue::FileValue(text.clone())),
        _ => None,
    };
    Some(typed.unwrap_or_else(|| PropertyValue::StringValue(text.clone())))
}

/// Writes what `value` has read. `composed` gives a name its one spelling.
pub fn to_element(name: &str, value: &PropertyValue, composed: &dyn Fn(&str) -> String) -> Element {
    let (sort, text) = match value {
        PropertyValue::IntValue(number) => ("int", number.to_string()),
        PropertyValue::FloatValue(number) => ("float", number.to_string()),
        PropertyValue::BoolValue(flag) => ("bool", flag.to_string()),
        PropertyValue::ObjectValue(id) => ("object", id.to_string()),
        PropertyValue::StringValue(kind) if name.eq_ignore_ascii_case("kind") => ("string", composed(kind)),
        PropertyValue::StringValue(text) => ("string", text.clone()),
        _ => ("file", String::new()),
    };
    Element::new("property").with("name", Some(composed(name))).with("type", Some(sort)).with("value", Some(text))
}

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
