//! The classes and enums of a Tiled project.

use msxkit::emu::Machine;
use msxkit::project::Starter;

use crate::maps::{layer, tileset, tmx, with_sheet};
use crate::support::{Folder, pass};

const PROJECT: &str = r##"{"folders": ["."], "propertyTypes": [
    {"name": "Way", "type": "enum", "storageType": "string", "values": ["Left", "Right", "Up high"], "valuesAsFlags": false},
    {"name": "Loot", "type": "enum", "storageType": "string", "values": ["Coin", "Key", "Heart"], "valuesAsFlags": true},
    {"name": "Ground", "type": "enum", "storageType": "int", "values": ["free", "hazard"]},
    {"name": "Arms", "type": "class", "members": [{"name": "power", "type": "int", "value": 2}, {"name": "way", "type": "string", "propertyType": "Way", "value": "Right"}]},
    {"name": "bat", "type": "class", "useAs": ["object"], "members": [{"name": "hp", "type": "int", "value": 3},
        {"name": "loot", "type": "string", "propertyType": "Loot", "value": "Coin"}, {"name": "tint", "type": "color", "value": ""},
        {"name": "arms", "type": "class", "propertyType": "Arms", "value": {"power": 4}}]},
    {"name": "brick", "type": "class", "useAs": ["tile", "layer"], "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"name": "stage", "type": "class", "useAs": ["map"], "members": [{"name": "time", "type": "int", "value": 99}]}]}"##;

const OBJECTS: &str = r#"<objectgroup name="things"><object id="1" type="bat" x="1" y="2"><point/></object>
    <object id="2" type="bat" x="3" y="4"><properties><property name="hp" type="int" value="5"/>
        <property name="loot" propertytype="Loot" value="Key,Heart"/>
        <property name="arms" type="class" propertytype="Arms"><properties><property name="way" propertytype="Way" value="Up high"/></properties></property>
    </properties><point/></object>
    <object id="3" gid="4" x="8" y="8" width="8" height="8"/><object id="4" type="brick" x="5" y="6"><point/></object></objectgroup>"#;

fn with_map() -> Folder {
    let tiles = r#"<tile id="1" type="brick"/><tile id="2"><properties><property name="kind" type="int" propertytype="Ground" value="1"/></properties></tile>
        <tile id="3" type="bat"><properties><property name="hp" type="int" value="7"/></properties></tile>"#;
    let layers = layer(r#"name="a""#, 4, &[1, 2, 3, 0]) + &layer(r#"name="b" class="brick""#, 4, &[0, 0, 0, 1]);
    let folder = with_sheet();
    let map = tmx(4, 1, &(tileset(tiles) + &layers + OBJECTS)).replace("<map ", r#"<map class="stage" "#);
    folder.write("maps/a.tmx", map.replace("sheet.png", "../sheet.png"));
    folder
}

#[test]
fn members_and_enums_reach_objects_tiles_layers_and_the_map() {
    let folder = with_map();
    folder.write("game.tiled-project", PROJECT);
    assert_eq!(folder.succeed("map maps/a.tmx -o a.asm").err, "");
    let arrays = folder.text("a.asm");
    // After the class and the box: arms.power, arms.way, hp and loot.
    let records =
        ["DW 1,1,2,0,0,4,1,3,1\n", "DW 1,3,4,0,0,2,2,5,6\n", "DW 1,8,0,8,8,4,1,7,1\n", "DW 2,5,6,0,0,0,0,0,0\n"];
    let constants = [
        "enum_WAY_UP_HIGH: EQU 2\n",
        "enum_LOOT_HEART: EQU 4\n",
        "property_TIME: EQU 99\n",
        "passability:\n        DB 0,1,4,1\n",
    ];
    records.iter().chain(&constants).for_each(|wanted| assert!(arrays.contains(wanted), "{wanted}{arrays:.1500}"));

    let member = r#"{"name": "arms", "type": "class", "propertytype": "Arms", "value": {"way": "Up high"}}"#;
    folder.write("maps/b.tmj", format!(r#"{{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{{"type": "objectgroup", "objects": [{{"type": "bat", "x": 3, "y": 4, "properties": [{member}]}}]}}]}}"#));
    folder.succeed("map maps/b.tmj -o b.asm");
    assert!(folder.text("b.asm").contains("DW 1,3,4,0,0,2,2,3,1\n"));
}

#[test]
fn the_object_types_of_tiled_1_8_count_too() {
    let xml = r#"<objecttypes><objecttype name="bat"><property name="speed" type="int" default="12"/></objecttype></objecttypes>"#;
    for (name, types) in [
        ("types.xml", xml),
        ("types.json", r#"[{"name": "bat", "properties": [{"name": "speed", "type": "int", "value": 12}]}]"#),
    ] {
        let folder = with_map();
        folder.write(name, types);
        folder.write("game.tiled-project", format!(r#"{{"objectTypesFile": "{name}"}}"#));
        folder.succeed("map maps/a.tmx -o a.asm");
        assert!(folder.text("a.asm").contains("DW 1,1,2,0,0,0,12\n"), "{name}");
    }
}

#[test]
fn a_class_that_is_nearly_the_projects_is_named() {
    let folder = with_map();
    for name in ["Bat", " bat ", "bat.", "ｂａｔ"] {
        folder.write("game.tiled-project", PROJECT.replace(r#""bat""#, &format!(r#""{name}""#)));
        let warning = folder.succeed("map maps/a.tmx").err;
        let expected = format!("the class `bat` does not get the members of the project's class `{name}`");
        assert_eq!(warning.matches(&expected).count(), 1, "{warning}");
    }
    folder.write("game.tiled-project", PROJECT.replace(r#""bat""#, r#""cat""#));
    assert!(!folder.succeed("map maps/a.tmx").err.contains("the project's class"));
}

#[test]
fn a_project_that_cannot_be_read_or_never_ends_is_named() {
    let folder = with_map();
    folder.write("game.tiled-project", PROJECT.replace(r#""value": "Right""#, r#""value": "Rihgt""#));
    let warning = folder.succeed("map maps/a.tmx").err;
    assert!(
        warning.contains("`Rihgt`, which the enum `Way` does not have") && warning.contains("mean `Right`?"),
        "{warning}"
    );
    folder.write("game.tiled-project", &PROJECT[..90]);
    assert!(folder.succeed("map maps/a.tmx").err.starts_with("warning: game.tiled-project: this JSON file is damaged"));
    folder.write(
        "game.tiled-project",
        PROJECT.replace(r#""type": "int", "value": 2"#, r#""type": "class", "propertyType": "Arms", "value": {}"#),
    );
    assert!(folder.fail("map maps/a.tmx").contains("itself as a member"));
}

#[test]
fn a_game_follows_its_project_when_that_comes_or_changes() {
    let in_c = "#include <msxkit.h>\nint16_t seen;\nvoid main(void) { level_load(levels_garden); seen = level_spawns->hp + enum_LOOT_HEART; for (;;) frame_wait(); }";
    let in_assembly = "main: ld hl,levels.garden\n call level.load\n ld iy,(level.spawns)\n ld a,(iy + property.HP)\n add a,enum.LOOT.HEART\n ld (seen),a\n.idle: call frame.wait\n jr .idle\nseen: DW 0\n";
    for (folder, file, source) in [
        (Folder::made_from(Starter::Walk), "main.asm", in_assembly),
        (crate::c::template(Starter::Walk), "main.c", in_c),
    ] {
        folder.edit("msxkit.toml", "level.csv\"\ntiles = \"assets/tiles.bmp\"", "level.tmx\"");
        folder.edit(
            "maps/level.tmx",
            "</map>",
            r#"<objectgroup><object id="1" type="bat" x="9" y="9"/></objectgroup></map>"#,
        );
        folder.build();
        folder.write(file, source);
        for hp in [3, 30] {
            folder.write("maps/own.tiled-project", PROJECT.replace(r#""value": 3"#, &format!(r#""value": {hp}"#)));
            pass(folder.rig(Machine::default()), "seen", &[("expected", (hp + 4).to_string())]);
        }
    }
}
