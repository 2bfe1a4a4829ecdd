//! The header and the wrappers, against the runtime that they stand for.

use std::collections::BTreeSet;

use msxkit::c::{Contract, contracts};
use msxkit::emu::Machine;
use msxkit::gfx::{Picture, Pixel, Rgb};

use super::{add_to_manifest, game, holds};
use crate::support::{Folder, files_in, list, pass, repository};

/// It calls every routine twice, with another number in each argument, and keeps what comes back.
fn calling_everything() -> Folder {
    let call = |(number, contract): (usize, &Contract)| {
        let argument = |(index, value): (usize, &msxkit::c::Value)| {
            format!("({}){}", value.c_type, if value.is_byte() { 17 * (index + 1) } else { 0x1234 + 0x1111 * index })
        };
        let arguments: Vec<String> = contract.takes.iter().enumerate().map(argument).collect();
        let keep = if contract.result().is_some() { "result = (uint16_t)" } else { "" };
        let kept: String =
            contract.variables().enumerate().map(|(at, value)| format!(" kept[{at}] = {};", value.name)).collect();
        format!(
            "    called = {}; {keep}{}({}); called = 0;{kept} returned();\n",
            number + 1,
            contract.c_name(),
            arguments.join(", ")
        )
    };
    let calls: String = contracts().iter().enumerate().map(call).collect();
    let head = "#include <msxkit.h>\nvolatile uint8_t called;\nuint16_t result, kept[4];\nvoid returned(void) {}\n";
    let main = format!("{head}void main(void)\n{{\n    frame_wait();\n    for (;;) {{\n{calls}    }}\n}}\n");
    let folder = game(&[("main.c", &main), ("empty.asm", " ret\n")]);
    add_to_manifest(&folder, "[scenes.empty]\nmain = \"empty.asm\"\n");
    folder
}

#[test]
fn each_function_passes_its_arguments_and_results_as_the_contract_says() {
    let described = contracts().iter().map(|contract| {
        let takes = list(contract.takes.iter().map(|value| &value.place));
        let result = contract.result().map_or(String::new(), |value| list([&value.place, &value.condition]));
        let variables = list(contract.variables().map(|value| &value.place));
        list([contract.label.clone(), takes, result, variables, list(contract.changed())])
    });
    pass(calling_everything().rig(Machine::default()), "c/wrappers", &[("contracts", list(described))]);
}

#[test]
fn the_headers_constants_fields_and_variables_are_the_runtimes() {
    let folder = calling_everything();
    let structures = folder.build().symbols;
    let read = |name: &str| std::fs::read_to_string(repository("z80src/c").join(name)).unwrap();
    let header = read("runtime.h") + &read("types.h");
    let constants = header.lines().filter_map(|line| line.strip_suffix(',')?.trim().split_once(" = "));
    let mut facts: Vec<(String, String)> =
        constants.map(|(name, _)| (name.to_owned(), name.replacen('_', ".", 1))).collect();
    assert!(facts.len() > 45);
    for structure in ["Box", "Body", "Jump", "Actor", "Shot"] {
        facts.push((format!("sizeof({structure})"), structure.to_owned()));
        let fields =
            structures.iter().filter_map(|(label, _)| Some((label.strip_prefix(structure)?.strip_prefix('.')?, label)));
        let private = ["button", "footing", "urge", "next", "look", "left", "top"];
        let is_public = |field: &str| {
            !private.contains(&field) && (structure != "Shot" || !["step", "ticks", "frame"].contains(&field))
        };
        facts.extend(
            fields
                .filter(|own| is_public(own.0))
                .map(|(field, label)| (format!("offsetof({structure}, {field})"), label.to_owned())),
        );
    }
    facts.extend(
        [("offsetof(State, _code)", "State"), ("sizeof(Wave)", "wave.LINE_SIZE"), ("sizeof(Record)", "field.END")]
            .map(|(a, b)| (a.into(), b.into())),
    );
    let declared = header.lines().filter(|line| line.starts_with("extern ") && !line.contains("sdcc_"));
    let is_variable = |word: &&str| word.contains('_') && !word.ends_with("_t") && !word.contains(char::is_uppercase);
    let variables = declared
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(is_variable);
    let addresses: String = variables.map(|name| format!("&{name}, ")).collect();
    let values: String = facts.iter().map(|(in_c, _)| format!("{in_c}, ")).collect();
    folder.write("facts.c", format!("#include <msxkit.h>\nconst uint16_t facts[] = {{ {values} }};\nconst volatile void *const all[] = {{ {addresses} }};\n"));
    let symbols = folder.build().symbols;
    let expected = list(facts.iter().map(|(_, label)| symbols.get(label).unwrap_or_else(|| panic!("{label}"))));
    pass(
        folder.rig(Machine::default()),
        "c/facts",
        &[("names", list(facts.iter().map(|fact| &fact.0))), ("expected", expected)],
    );
}

#[test]
fn all_that_the_manual_names_has_a_c_form() {
    let folder = game(&[]);
    folder.build();
    let header: String = files_in(&folder.path("build/include/msxkit"))
        .iter()
        .map(|file| std::fs::read_to_string(file).unwrap())
        .collect();
    let declared: BTreeSet<&str> = header.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let modules: BTreeSet<&str> = contracts().iter().filter_map(|contract| contract.label.split('.').next()).collect();
    // The first is a table whose form depends on the game, and `scene_run` stands for the second.
    let only_in_assembly = ["level.tiles", "scene.start"];
    for page in ["runtime", "actors", "shooters", "platformers", "scrolling", "scenes", "texts"] {
        let text = std::fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
        let is_label = |word: &&str| {
            word.split_once('.').is_some_and(|(module, name)| {
                modules.contains(module) && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            })
        };
        let labels = text.split('`').skip(1).step_by(2).filter(is_label).filter(|label| !label.ends_with("_MSXKIT"));
        let missing: Vec<&str> = labels
            .filter(|label| !declared.contains(label.replace('.', "_").as_str()) && !only_in_assembly.contains(label))
            .collect();
        assert!(missing.is_empty(), "{page}: {missing:?}");
    }
}

#[test]
fn a_contract_without_its_c_form_is_refused() {
    let fault = |lines: &[&str]| Contract::read("box.new", lines).unwrap_err();
    assert!(fault(&["Moves.", "in:  ix: the box"]).contains("a C type and a name"));
    assert!(fault(&["Moves.", "in:  a = Box *box"]).contains("a type of its size"));
    assert!(fault(&["in:  a = uint8_t speed"]).contains("what the routine does"));
}

const ACTORS: &str = r#"#include <msxkit.h>
uint8_t runs, touches, hits, power, visited;
int16_t range;
const Text *words;
Actor *hero, *bat;
const State passes = STATE(sprites_dot_still, actor_FOE | actor_GROUP_2, NULL, NULL);

static void count(Actor *self) { runs += self == bat; }
static void touch(Actor *self, Actor *other) { touches += self == hero && other == bat ? 1 : 50; }
static void hit(Actor *self, Actor *shot) { hits += self == bat; power = shot->health; }
static void visit(Actor *self) { visited += self->state != NULL; }

static const Animation punch[] = { ANIM_FRAME(sprites_player, 20), ANIM_BOX(16, -2, 60, 12), ANIM_FRAME(sprites_player, 3), ANIM_END };
static const State rests = STATE(NULL, actor_FOE, NULL, NULL);
static const State wakes = TIMED_STATE(sprites_player_still, actor_FOE, NULL, 10, &rests, count);
static const State punches = STATE(punch, actor_HERO | actor_GROUP_1, touch, NULL);
static Shot bolt = SHOT(sprites_dot_still, actor_HERO, 0x400, 7, hit, 0);

static void set_up(Actor *self, const Record *record) { bat = self; range = record->range; words = record->words; }
static const Spawn cast[] = { { class_BAT, &wakes, set_up }, { 0 } };

void main(void)
{
    level_load(levels_garden);
    level_draw();
    actor_spawn_objects(cast);
    hero = actor_spawn(&punches, 16, 40);
    actor_for_each(visit);
    actor_spawn(&passes, 16, 34);
    shot_fire(&hero->box, &bolt, 0, 0, angle_RIGHT);
    numbers_gems = 12;
    text_print("Müller", 8, 8);
    screen_show();
    for (uint8_t frame = 0; frame < 30; frame++) {
        frame_wait();
        sprite_begin();
        actor_update();
        shot_update();
        sprite_finish();
    }
    dialog_show(texts_hello);
}
"#;

#[test]
fn states_tables_records_and_texts_are_plain_c() {
    let folder = game(&[("main.c", ACTORS), ("texts.csv", "name,en\nhello,{gems} gems\n")]);
    let bat = r#"<objectgroup id="9" name="foes"><object id="1" type="bat" x="70" y="40"><properties><property name="words" value="Hi"/>
        <property name="range" type="int" value="-300"/><property name="switch" type="bool" value="true"/></properties><point/></object></objectgroup></map>"#;
    folder.edit("maps/level.tmx", "</map>", bat);
    let dot = |x: usize, y: usize| if x + y > 0 { Pixel::opaque(Rgb([255; 3])) } else { Pixel::default() };
    folder.write("dot.png", Picture::from_fn(8, 8, dot).to_png());
    let rest = "sprites.player.file = 'assets/player.bmp'\nsprites.dot.file = 'dot.png'\nlevels.garden.file = 'maps/level.tmx'\ntexts.file = 'texts.csv'";
    folder.write("msxkit.toml", format!("name = 'game'\nmain = 'main.c'\n{rest}"));
    holds(
        &folder,
        r#"wait_until {[byte dialog.is_waiting]}
        expect_eq [lmap name {runs touches hits power visited range} {value $name}] {9 10 1 7 2 -300}
        expect_eq [list [text_at [value words]] [dialog_text] [dict get [lindex [actors BAT] 0] state]] {Hi {12 gems} rests}
        expect_eq [lmap field {touch_x touch_y touch_width touch_height} {value hero->$field}] {16 254 60 12}
        expect {[address text.KEYS] > 0}"#,
    );
}
