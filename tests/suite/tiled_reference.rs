//! Tiled's TMX and JSON references, element by element: each is followed, has no effect, or is named in a message.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{RgbaImage, imageops};

use crate::maps::with_sheet;
use crate::samples::{colour, decode, opaque, png};
use crate::support::Folder;
use crate::tiled::{assert_same, both_pictures, has_tiled, run_tiled};

const MAP: &str = r#"<?xml version="1.0"?>
<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8"><!--map-->
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="16" columns="4"><image source="sheet.png" width="32" height="32"/><!--set-->
<tile id="1" type="solid"><!--tile--></tile></tileset>
<layer name="ground" width="3" height="2"><data encoding="csv">1,2,3,4,5,6</data></layer>
<layer name="top" width="3" height="2"><data encoding="csv">0,7,0,8,0,0</data></layer><!--layers-->
<objectgroup name="things"><object id="1" type="bat" x="4" y="9"><properties><property name="hp" type="int" value="3"/></properties><point/></object></objectgroup>
</map>"#;

/// Text of `MAP` and what replaces it, in which `@` stands for that text.
type Edits<'a> = &'a [(&'a str, &'a str)];

const IMAGE_LAYER: (&str, &str) =
    ("<!--layers-->", r#"<imagelayer name="i"><image source="dot.png" width="4" height="4"/></imagelayer>"#);
const GROUP: [(&str, &str); 2] = [(r#"<layer name="top""#, r#"<group name="g">@"#), ("<!--layers-->", "</group>")];
const TOP: &str = r#"name="top""#;
const SET: &str = r#"name="t""#;
const BAT: &str = r#"type="bat""#;
const HP: &str = r#"type="int" value="3"/>"#;
const LARGE_TILES: (&str, &str) =
    (r#"tilewidth="8" tileheight="8" tilecount="16" columns="4""#, r#"tilewidth="16" tileheight="16""#);
const FEW_TILES: [(&str, &str); 2] = [("1,2,3,4,5,6", "1,3,3,4,1,4"), ("0,7,0,8,0,0", "0,0,0,0,0,0")];

fn folder() -> Folder {
    let folder = with_sheet();
    folder.write("dot.png", png(&RgbaImage::from_fn(4, 4, |x, y| opaque(colour(2 + (x + 2 * y) as usize % 5)))));
    folder.write("bat.tx", r#"<template><object type="moth" width="0"><properties><property name="hp" type="int" value="9"/></properties><point/></object></template>"#);
    folder
}

fn edited(edits: Edits) -> String {
    edits.iter().fold(MAP.to_owned(), |map, (old, new)| {
        assert!(map.contains(old), "{old}");
        map.replacen(old, &new.replace('@', old), 1)
    })
}

/// All arrays, and the messages.
fn export(folder: &Folder, file: &str, text: &str) -> (String, String) {
    folder.write(file, text);
    let run = folder.run(&format!("map {file} -o a.asm"));
    (if run.status == 0 { folder.text("a.asm") } else { String::new() }, run.err)
}

#[test]
fn what_tiled_draws_is_drawn_alike_from_xml_and_from_its_json() {
    let chunk = |x: i32, gid: u32| {
        format!(r#"<chunk x="{x}" y="0" width="8" height="2">{}</chunk>"#, vec![gid.to_string(); 16].join(","))
    };
    let chunks = [chunk(0, 1) + &chunk(8, 3), chunk(8, 7)];
    let embedded = format!(
        r#"<image format="png"><data encoding="base64">{}</data></image>"#,
        BASE64_STANDARD.encode(folder().read("dot.png"))
    );
    let cases: &[Edits] = &[
        &[("<map ", r##"@backgroundcolor="#ff0000" "##)],
        &[("<map ", r#"@renderorder="left-up" "#), LARGE_TILES, FEW_TILES[0], FEW_TILES[1]],
        &[("<map ", r#"@renderorder="right-up" "#), LARGE_TILES, FEW_TILES[0], FEW_TILES[1]],
        &[("<map ", r#"@infinite="1" "#), ("1,2,3,4,5,6", &chunks[0]), ("0,7,0,8,0,0", &chunks[1])],
        &[
            (r#"tilewidth="8" tileheight="8"><"#, r#"tilewidth="32" tileheight="32"><"#),
            LARGE_TILES,
            FEW_TILES[0],
            FEW_TILES[1],
        ],
        &[(r#"tilewidth="8" tileheight="8"><"#, r#"tilewidth="24" tileheight="8"><"#)],
        &[(SET, r#"@ margin="1" spacing="2""#)],
        &[("<!--set-->", r#"<tileoffset x="2"/>"#)],
        &[(r#"source="sheet.png""#, r#"@ trans="4949db""#)],
        &[(TOP, r#"@ visible="0""#)],
        &[(TOP, r#"@ offsetx="3" offsety="1""#)],
        &[(TOP, r#"@ x="1""#)],
        &[(TOP, r##"@ tintcolor="#000000""##)],
        &[(TOP, r#"@ opacity="0""#)],
        &[(r#"<data encoding="csv">0,7,0,8,0,0</data>"#, "")],
        &[("0,7,0,8", "0,2147483655,1073741831,536870919")],
        &[GROUP[0], GROUP[1], (r#"name="g""#, r#"@ offsetx="5""#)],
        &[GROUP[0], GROUP[1], (r#"name="g""#, r#"@ visible="0""#)],
        &[IMAGE_LAYER],
        &[IMAGE_LAYER, (r#"name="i""#, r#"@ offsetx="5" offsety="2""#)],
        &[IMAGE_LAYER, (r#"name="i""#, r#"@ x="5" y="2""#)],
        &[IMAGE_LAYER, (r#"name="i""#, r#"@ repeatx="1""#)],
        &[IMAGE_LAYER, (r#"name="i""#, r#"@ repeaty="1""#)],
        &[
            (
                "<!--set-->",
                r#"</tileset><tileset firstgid="17" name="own" tilewidth="4" tileheight="4"><tile id="0">EMBEDDED</tile>"#,
            ),
            (r#"<tile id="1" type="solid"><!--tile--></tile>"#, ""),
            ("0,7,", "0,17,"),
            ("EMBEDDED", &embedded),
        ],
    ];
    let (folder, judged) = (folder(), has_tiled());
    let plain = export(&folder, "a.tmx", MAP).0;
    for edits in cases {
        let (arrays, said) = export(&folder, "a.tmx", &edited(edits));
        assert!(said.is_empty() && arrays != plain, "{edits:?}\n{said}");
        if !judged {
            continue;
        }
        // Tiled widens its picture to the right and downwards for an offset, and an infinite map's to whole chunks.
        let (ours, theirs) = both_pictures(&folder, "a.tmx", &["things"]);
        assert_same(
            &ours,
            &imageops::crop_imm(&theirs, 0, 0, ours.width(), ours.height()).to_image(),
            &format!("{edits:?}"),
        );
        // Its JSON loses a picture that is in the file, and an image layer's old place.
        if !edits.iter().any(|(old, new)| *old == "EMBEDDED" || new.contains(r#" x="5""#)) {
            run_tiled(&folder, "tiled", &["--export-map", "json", "a.tmx", "a.tmj"]);
            assert!(export(&folder, "a.tmj", &folder.text("a.tmj")) == (arrays, said), "{edits:?} as JSON");
        }
    }
}

#[test]
fn what_serves_only_the_editor_or_has_a_default_changes_nothing() {
    let cases: &[Edits] = &[
        &[(r#"version="1.8" orientation="orthogonal""#, "")],
        &[(
            "<map ",
            r#"@tiledversion="1.12.0" class="x" compressionlevel="3" nextlayerid="9" nextobjectid="9" infinite="0" "#,
        )],
        &[(
            "<map ",
            r##"@skewx="0" hexsidelength="4" staggeraxis="q" staggerindex="q" parallaxoriginx="3" backgroundcolor="#10ff0000" "##,
        )],
        &[(
            "<map ",
            r#"@xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="a b" backgroundcolor="" "#,
        )],
        &[(
            "<!--map-->",
            r#"<editorsettings><chunksize width="8"/><export target="a.csv" format="csv"/></editorsettings><future a="b"/>"#,
        )],
        &[(r#" tilecount="16" columns="4""#, "")],
        &[(r#" width="32" height="32""#, r#" id="3" format="png""#)],
        &[(SET, r#"@ class="x" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit""#)],
        &[(
            "<!--set-->",
            r#"<tileoffset/><grid orientation="isometric" width="8" height="4"/><transformations hflip="1" preferuntransformed="1"/>"#,
        )],
        &[(
            "<!--set-->",
            r#"<terraintypes><terrain name="a" tile="-1"><properties><property name="solid" value="true"/></properties></terrain></terraintypes>"#,
        )],
        &[(
            "<!--set-->",
            r##"<wangsets><wangset name="w" tile="-1"><wangcornercolor name="" color="#f00" tile="-1"/><wangtile tileid="0" wangid="0x10101010" hflip="true"/></wangset></wangsets>"##,
        )],
        &[("<!--set-->", r#"<properties><property name="author" value="a"/></properties>"#)],
        &[(r#"type="solid""#, r#"class="solid" terrain="0,,0,0" probability="0.5""#)],
        &[("<!--tile-->", "<animation/><objectgroup/>")],
        &[(TOP, r#"@ id="7" class="x" locked="1" x="0" y="0" mode="normal" parallaxx="1""#)],
        &[(
            r#"<data encoding="csv">0,7,0,8,0,0</data>"#,
            r#"<data><tile/><tile gid="7"/><tile/><tile gid="8"/><tile gid="0"/><tile/></data>"#,
        )],
        &[(
            "<!--layers-->",
            r#"<imagelayer name="none"/><imagelayer name="old"><image source=""/></imagelayer><group/>"#,
        )],
        &[(
            r#"name="things""#,
            r##"@ color="#ff0000" x="0" width="3" height="2" draworder="index" opacity="0.5" tintcolor="#00ff00""##,
        )],
        &[(BAT, r#"class="bat" opacity="0.5""#), (r#"<object id="1""#, "<object")],
        &[(BAT, r#"class="bat" template="bat.tx""#), ("<point/>", "")],
        &[(
            "</objectgroup>",
            r#"<object name="note" x="1" y="1" width="9" height="9"><text halign="justify" valign="new" wrap="1" pixelsize="1.5">Hi</text></object>@"#,
        )],
        &[("</objectgroup>", r#"<object name="hidden" visible="0"/>@"#)],
        &[(
            HP,
            r#"@<property name="glow" type="color" value=""/><property name="next" type="file" value=""/><property name="say"/>"#,
        )],
        &[(HP, r#"type="float" value="3.0"/>"#)],
        &[(HP, "> 3 </property>")],
    ];
    let folder = folder();
    let plain = export(&folder, "a.tmx", MAP);
    assert!(plain.0.contains("DW 1,4,9,0,0,3\n") && plain.1.is_empty());
    for edits in cases {
        let found = export(&folder, "a.tmx", &edited(edits));
        assert!(found == plain, "{edits:?}\n{}", found.1);
    }
}

#[test]
fn objects_and_properties_give_their_words() {
    let tile = [(BAT, r#"@ gid="3""#), ("<point/>", "")];
    let cases: &[(Edits, &str)] = &[
        (&[(r#"name="things""#, r#"@ offsetx="2" offsety="-1""#)], "spawns:\n        DW 1,6,8,0,0,3\n"),
        (&[(BAT, r#"@ width="6" height="2" rotation="90""#), ("<point/>", "")], "triggers:\n        DW 1,2,9,2,6,3\n"),
        (&[(BAT, r#"@ width="6" height="2""#), ("<point/>", "<ellipse/>")], "triggers:\n        DW 1,4,9,6,2,3\n"),
        (&[(BAT, r#"@ width="6" height="2""#), ("<point/>", "<capsule/>")], "triggers:\n        DW 1,4,9,6,2,3\n"),
        (&[("<point/>", "<polygon points=\"0,0  5,-2\n1,3\"/>")], "paths:\n        DW 3,1,4,9,9,7,5,12\n"),
        (&[("<point/>", r#"<polyline points="0,0 5.4,-2"/>"#)], "paths:\n        DW 2,0,4,9,9,7\n"),
        (&tile, "DW 1,4,1,8,8,3\n"),
        (&[tile[0], tile[1], (SET, r#"@ objectalignment="center""#)], "DW 1,0,5,8,8,3\n"),
        (&[tile[0], tile[1], ("<!--set-->", r#"<tileoffset x="2" y="3"/>"#)], "DW 1,6,4,8,8,3\n"),
        (&[(BAT, r#"template="bat.tx""#), (r#"name="hp""#, r#"name="mp""#)], "DW 1,4,9,0,0,9,3\n"),
        (&[(HP, r#"type="int"/>"#)], "DW 1,4,9,0,0,0\n"),
        (&[(HP, r#"type="bool" value="true"/>"#)], "DW 1,4,9,0,0,1\n"),
        (&[(HP, r#"type="bool"/>"#)], "DW 1,4,9,0,0,0\n"),
        (&[(HP, r#"type="object"/>"#)], "DW 1,4,9,0,0,65535\n"),
        (
            &[(HP, r#"type="class"><properties><property name="most" type="int" value="7"/></properties></property>"#)],
            "property_HP_MOST: EQU 10",
        ),
        (
            &[("<!--map-->", r#"<properties><property name="time" type="int" value="90"/></properties>"#)],
            "property_TIME: EQU 90",
        ),
        (
            &[(
                "<!--tile-->",
                r#"<animation><frame tileid="8" duration="100"/><frame tileid="9" duration="50"/></animation>"#,
            )],
            "ANIMATION_COUNT: EQU 1",
        ),
    ];
    let folder = folder();
    for (edits, wanted) in cases {
        let (arrays, said) = export(&folder, "a.tmx", &edited(edits));
        assert!(
            arrays.contains(wanted) && said.is_empty(),
            "{edits:?}\n{said}{}",
            arrays.split("a_palette").next().unwrap()
        );
    }
}

#[test]
fn what_cannot_be_followed_is_named() {
    let cases: &[(Edits, &str)] = &[
        (&[("orthogonal", "isometric")], "this map is isometric"),
        (&[("orthogonal", "staggered")], "this map is staggered"),
        (&[("orthogonal", "hexagonal")], "this map is hexagonal"),
        (&[("orthogonal", "oblique")], "this map is oblique"),
        (&[(r#"tilewidth="8""#, r#"tilewidth="10""#)], "10x8 cells"),
        (&[(r#"width="32""#, r#"width="24""#)], "had 3 tiles in a row when it was saved, and its picture now has 4"),
        (&[(TOP, r#"@ parallaxx="0.5""#)], "`top` has a parallax factor"),
        (&[GROUP[0], GROUP[1], (r#"name="g""#, r#"@ parallaxy="0""#)], "`g` has a parallax factor"),
        (&[(TOP, r#"@ mode="newer""#)], "not as newer"),
        (&[(BAT, r#"gid="3""#)], "without a class or a name will not be drawn"),
        (&[(BAT, r#"@ gid="2147483651""#), (HP, r#"type="bool" value="false"/>"#)], "(`bat`) is flipped"),
        (&[(r#"x="4""#, r#"x="24""#)], "1 spawn outside its edges"),
        (&[(r#"y="9""#, r#"y="-1""#)], "a `bat` at (4, -1)"),
        (&[(HP, r##"type="color" value="#ff102030"/>"##)], "`hp` is left out"),
        (&[(HP, r#"type="file" value="a.png"/>"#)], "`hp` is left out"),
        (&[(HP, r#"type="float" value="0.5"/>"#)], "`hp` is left out"),
        (&[(HP, r#"type="list"><item type="int" value="1"/></property>"#)], "`hp` is left out"),
        (&[(HP, r#"type="newer" value="x"/>"#)], "`hp` is left out"),
        (&[(HP, r#"type="int" value="4294967296"/>"#)], "`hp` of object 1 is 4294967296"),
    ];
    let folder = folder();
    for (edits, wanted) in cases {
        let said = export(&folder, "a.tmx", &edited(edits)).1;
        assert!(said.contains(wanted) && !said.contains("damaged"), "{edits:?}\n{said}");
    }
}

/// The Tiled that is at hand may be older than these, so their pictures are worked out here.
#[test]
fn parts_of_pictures_scaled_tiles_and_blend_modes_are_drawn() {
    let folder = folder();
    let preview = |attributes: &str, tile: &str, mode: &str| {
        let layer = |gid: u32, mode: &str| {
            format!(r#"<layer width="1" height="1" mode="{mode}"><data encoding="csv">{gid}</data></layer>"#)
        };
        folder.write("a.tmx", format!(
            r##"<map width="1" height="1" tilewidth="8" tileheight="8" backgroundcolor="#499200"><tileset firstgid="1" tilewidth="4" tileheight="4" {attributes}>
            <tile id="0" {tile}><image source="dot.png"/></tile></tileset>{}</map>"##, layer(1, mode)));
        assert_eq!(folder.succeed("map a.tmx --preview a.png").err, "");
        decode(&folder.read("a.png"))
    };
    let (dot, paper) = (decode(&folder.read("dot.png")), opaque([73, 146, 0]));
    let drawn = |place: &dyn Fn(u32, u32) -> Option<(u32, u32)>| {
        RgbaImage::from_fn(8, 8, |x, y| place(x, y).map_or(paper, |(x, y)| dot[(x, y)]))
    };
    let (grid, half) = (r#"tilerendersize="grid""#, r#"x="2" width="2""#);
    assert!(preview("", half, "normal") == drawn(&|x, y| (x < 2 && y >= 4).then(|| (x + 2, y - 4))));
    assert!(preview(grid, half, "normal") == drawn(&|x, y| Some((2 + x / 4, y / 2))));
    let fitted = preview(&format!(r#"{grid} fillmode="preserve-aspect-fit""#), half, "normal");
    assert!(fitted == drawn(&|x, y| (2..6).contains(&x).then(|| (1 + x / 2, y / 2))));
    let darkest = |x: u32, y: u32| opaque([0, 1, 2].map(|at| paper[at].min(dot[(x / 2, y / 2)][at])));
    assert!(preview(grid, "", "darken") == RgbaImage::from_fn(8, 8, darkest));
}

#[test]
fn json_of_every_version_gives_what_the_xml_does() {
    let map = |tileset: &str, object: &str| {
        format!(
            r#"{{"version": 1, "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "properties": {{}},
            "editorsettings": {{"export": {{"format": "csv"}}}}, "layers": [{{"type": "tilelayer", "name": "ground", "width": 3, "height": 2, "data": [1,2,3,4,5,6]}},
            {{"type": "tilelayer", "name": "top", "width": 3, "height": 2, "visible": true, "x": 0, "data": [0,7,0,8,0,0]}},
            {{"type": "objectgroup", "name": "things", "objects": [{{"x": 4, "y": 9, "width": 0, "height": 0, {object}}}]}}],
            "tilesets": [{{"firstgid": 1, "name": "t", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, {tileset}}}]}}"#
        )
    };
    let listed =
        r#""properties": [{"name": "hp", "type": "int", "value": 3}, {"name": "glow", "type": "color", "value": ""}]"#;
    let versions = [
        map(r#""tileproperties": {"1": {"solid": "true"}}"#, r#""type": "bat", "properties": {"hp": "3"}"#),
        map(
            r#""tiles": {"1": {"type": "solid", "terrain": [0,0,0,0]}}, "terrains": [{"name": "a"}]"#,
            r#""type": "bat", "properties": {"hp": 3}, "propertytypes": {"hp": "int"}"#,
        ),
        map(
            r#""tileproperties": {"1": {"solid": true}}, "tilepropertytypes": {"1": {"solid": "bool"}}"#,
            &format!(r#""type": "bat", {listed}"#),
        ),
        map(
            r#""tiles": [{"id": 1, "class": "solid"}], "wangsets": [{"type": "corner"}]"#,
            &format!(r#""class": "bat", "point": true, "ellipse": false, {listed}"#),
        ),
    ];
    let folder = folder();
    let plain = export(&folder, "a.tmx", MAP);
    for json in versions {
        let found = export(&folder, "a.json", &json);
        assert!(found == plain, "{json}\n{}", found.1);
    }
}
