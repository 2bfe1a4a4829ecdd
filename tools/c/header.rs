//! Writes `msxkit.h` and its parts, and knows the label behind each of their names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::LazyLock;

use super::contract::{Contract, contracts};
use super::source::words;

/// Where the headers are in a project.
pub const FOLDER: &str = "build/include";

const MAIN: &str = include_str!("../../z80src/c/msxkit.h");
const TYPES: &str = include_str!("../../z80src/c/types.h");
const RUNTIME: &str = include_str!("../../z80src/c/runtime.h");

/// The first word of an asset's label, its type, and what it is for.
const ASSETS: [(&str, &str, &str); 9] = [
    ("levels", "Level", "A level, for `level_load`."),
    ("pictures", "Picture", "A picture, for `screen_load_picture`."),
    ("palettes", "Palette", "A palette, for `vdp_set_palette`."),
    ("sprites", "Frame", "A frame, for `sprite_draw`."),
    ("songs", "Song", "A song, for `music_play`."),
    ("effects", "Effect", "A sound effect, for `effect_play`."),
    ("fonts", "Font", "A font, for `text_set_font`."),
    ("scenes", "Scene", "A scene, for `scene_call`."),
    ("texts", "Text", "A text, for `dialog_show` and `text_print`."),
];
/// The first word of the constants that make an enum, and what each is.
const ENUMS: [(&str, &str); 4] = [
    ("enum", "A value of an enum of the Tiled project."),
    ("kind", "A `Kind` of cell."),
    ("class", "A `Class` of the maps' objects."),
    ("language", "For `text_set_language`."),
];
/// The runtime's constants whose values depend on the game.
const SETTINGS: [(&str, &str); 5] = [
    ("level.CELL_SIZE", "The width and height of a cell, in pixels."),
    ("slope.KIND", "The first `Kind` of the slopes."),
    ("dialog.HEIGHT", "The height of the dialog's box, in pixels."),
    ("save.SLOTS", "How many games can be saved."),
    ("medium.IS_CARTRIDGE", "1 in a cartridge, and 0 on a disk."),
];
/// What a record's own fields cannot be called.
const TAKEN_FIELDS: &str = "class x y width height auto bool break case char const continue default do double else enum \
    extern false float for goto if inline int long register restrict return short signed sizeof static struct switch true \
    typedef union unsigned void volatile while";

/// The field of a `Record` for a property, whose name is given as in its label.
pub fn field_name(property: &str) -> String {
    let name = property.to_lowercase();
    if TAKEN_FIELDS.split_whitespace().any(|taken| taken == name) { name + "_" } else { name }
}

/// The label of one of the runtime's constants, by its C name.
pub fn constant(name: &str) -> Option<String> {
    static ALL: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        RUNTIME.lines().filter_map(|line| Some(line.strip_suffix(',')?.trim().split_once(" = ")?.0)).collect()
    });
    ALL.contains(name).then(|| name.replacen('_', ".", 1))
}

/// What a game's C can name.
#[derive(Default)]
pub struct Interface {
    /// The labels of its assets, by their C names.
    labels: BTreeMap<String, String>,
    taken: BTreeSet<String>,
    declarations: String,
    /// They come last and leave no trace in preprocessed code, so a file that does not use one is not compiled again.
    defines: String,
}

impl Interface {
    /// `generated` has the assets' labels and constants, as assembly. The `strings` are the properties that hold texts, as
    /// `property.NAME` and `levels.LEVEL.property.NAME`.
    pub fn new(generated: &str, strings: &BTreeSet<String>) -> Self {
        let defined =
            generated.lines().filter_map(|line| line.split_once(':')).filter(|(label, _)| !label.contains(' '));
        let mut defined: Vec<(&str, Option<&str>)> =
            defined.map(|(label, rest)| (label, rest.strip_prefix(" EQU "))).collect();
        defined.extend(strings.iter().map(|label| (label.as_str(), None)));
        // Of two that would have one name in C, the one with fewer dots keeps it.
        defined.sort_by_key(|(label, _)| label.matches('.').count());
        let within = |group: &'static str| {
            defined
                .iter()
                .filter_map(move |&(label, value)| Some((label, label.strip_prefix(group)?.strip_prefix('.')?, value)))
        };
        let mut own = Self::default();
        let properties: BTreeSet<(&str, &str)> = within("property").map(|(label, name, _)| (name, label)).collect();
        let field = |&(name, label): &(&str, &str)| {
            let c_type = if strings.contains(label) { "const Text *" } else { "int16_t " };
            format!(
                "    /** A property from Tiled, or 0 in an object without it. */\n    {c_type}{};\n",
                field_name(name)
            )
        };
        own.declarations =
            format!("struct Record {{\n    RECORD_START\n{}}};\n", properties.iter().map(field).collect::<String>());
        for (group, about) in ENUMS {
            let members = within(group).map(|(label, _, value)| {
                format!("    /** {about} */\n    {} = {},\n", own.name(label), value.unwrap_or("0"))
            });
            let members: String = members.collect();
            own.declarations.extend((!members.is_empty()).then(|| format!("\nenum {{\n{members}}};\n")));
        }
        for (group, c_type, about) in ASSETS {
            for (label, rest, value) in within(group) {
                let last = rest.split_once('.').map(|_| rest.rsplit('.').next().unwrap_or_default());
                let is_frame = |last: &str| {
                    last == "mirrored" || last.strip_prefix("frame").is_some_and(|number| number.parse::<u32>().is_ok())
                };
                match (value.filter(|_| group != "texts"), last) {
                    _ if strings.contains(label) => {
                        own.declare(label, "const Text @[]", "A string property of the map.")
                    }
                    (Some(value), _) => own.define(label, value, &format!("`{label}` in the manual.")),
                    (None, Some("frames")) => own.declare(label, "const Frame *const @[]", "All of a sprite's frames."),
                    (None, Some(last)) if group == "sprites" && !is_frame(last) => {
                        own.declare(label, "const Animation @[]", "An animation, for a state or `actor_animate`.");
                    }
                    _ => own.declare(label, &format!("const {c_type} @[]"), about),
                }
            }
        }
        within("numbers").for_each(|(label, ..)| own.declare(label, "uint16_t @", "A number that a text prints."));
        for (label, about) in SETTINGS {
            defined
                .iter()
                .filter(|own| own.0 == label)
                .filter_map(|own| own.1)
                .for_each(|value| own.define(label, value, about));
        }
        own
    }

    fn name(&mut self, label: &str) -> String {
        let plain = label.replace('.', "_");
        if self.taken.insert(plain.clone()) { plain } else { label.replacen('.', "_", 1).replace('.', "__") }
    }

    /// `@` stands for the name.
    fn declare(&mut self, label: &str, declaration: &str, about: &str) {
        let name = self.name(label);
        let _ = writeln!(self.declarations, "/** {about} */\nextern {};", declaration.replace('@', &name));
        self.labels.insert(name, label.to_owned());
    }

    fn define(&mut self, label: &str, value: &str, about: &str) {
        let name = self.name(label);
        let _ = writeln!(self.defines, "/** {about} */\n#define {name} ({value})");
    }

    /// Each header's path in the folder of headers, and its text.
    pub fn headers(&self) -> [(&'static str, String); 6] {
        let written = |what: &str, text: &str| format!("/* {what} The build writes this file. */\n\n{text}");
        [
            ("msxkit.h", MAIN.to_owned()),
            ("msxkit/types.h", TYPES.to_owned()),
            ("msxkit/runtime.h", RUNTIME.to_owned()),
            ("msxkit/routines.h", written("The runtime's routines.", &routines())),
            ("msxkit/assets.h", written("The game's assets.", &self.declarations)),
            ("msxkit/constants.h", written("The sizes and places of the game's assets.", &self.defines)),
        ]
    }

    /// The label of an asset, or of a variable or helper of the runtime.
    pub(super) fn label(&self, name: &str) -> Option<String> {
        let is_declared = || {
            RUNTIME.lines().filter(|line| line.starts_with("extern ")).any(|line| words(line).any(|word| word == name))
        };
        self.labels.get(name).cloned().or_else(|| is_declared().then(|| name.replacen('_', ".", 1)))
    }
}

/// Words from a contract, with the names as C spells them.
fn in_c(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let joins = |at: usize| {
        at > 0
            && letters[at - 1].is_ascii_lowercase()
            && letters.get(at + 1).is_some_and(|next| next.is_alphabetic() || *next == '*')
    };
    letters.iter().enumerate().map(|(at, &letter)| if letter == '.' && joins(at) { '_' } else { letter }).collect()
}

fn comment(contract: &Contract) -> String {
    let parameters = contract.takes.iter().filter(|value| !value.words.is_empty());
    let mut lines = vec![contract.purpose.clone()];
    lines.extend(parameters.map(|value| format!("@param {} {}", value.name, value.words)));
    lines.extend(contract.result().map(|value| match (value.condition.as_str(), value.c_type.as_str()) {
        ("if carry", _) => format!("@return {}, or else NULL", value.words),
        ("unless carry", _) => format!("@return {}, or -1 if the player has pressed ESC", value.words),
        (_, "bool") => format!("@return true {}", value.words),
        _ => format!("@return {}", value.words),
    }));
    lines.extend(contract.variables().map(|value| format!("@note It sets `{}`: {}", value.name, value.words)));
    format!("/** {} */", in_c(&lines.join("\n *  ")))
}

fn routines() -> String {
    // Each variable's declaration, and a line for each routine that sets it.
    let mut variables: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut text = String::new();
    for contract in contracts() {
        let _ = writeln!(text, "{}\n{};\n", comment(contract), contract.prototype());
        for value in contract.variables() {
            let about = format!("`{}` sets it: {}.", contract.c_name(), in_c(&value.words));
            variables.entry(value.declaring(&value.name)).or_default().push(about);
        }
    }
    for (declaration, lines) in variables {
        let _ = writeln!(text, "/** {} */\nextern {declaration};", lines.join("\n *  "));
    }
    text
}
