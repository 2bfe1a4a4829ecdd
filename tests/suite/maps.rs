//! `msxkit map`: CSV, passability, objects and limits.

use image::RgbaImage;
use insta::assert_snapshot;

use crate::samples::{CLEAR, aseprite, colour, decode, opaque, png};
use crate::support::Folder;

/// Tiles that differ from each other and from their own flips, with holes.
pub fn sheet(columns: u32, rows: u32, cell: u32) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(3);
    RgbaImage::from_fn(columns * cell, rows * cell, |_, _| match random.usize(..12) {
        0 | 1 => CLEAR,
        number => opaque(colour(number)),
    })
}

pub fn tmx(columns: usize, rows: usize, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8">{inside}</map>"#
    )
}

pub fn tileset(inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="16" columns="4"><image source="sheet.png" width="32" height="32"/>{inside}</tileset>"#
    )
}

pub fn layer(attributes: &str, columns: usize, gids: &[u32]) -> String {
    let data = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    format!(
        r#"<layer {attributes} width="{columns}" height="{}"><data encoding="csv">{data}</data></layer>"#,
        gids.len() / columns
    )
}

pub fn with_sheet() -> Folder {
    let folder = Folder::new();
    folder.write("sheet.png", png(&sheet(4, 4, 8)));
    folder
}

#[test]
fn a_csv_as_people_save_it_gives_the_same_arrays() {
    let folder = Folder::new();
    let clean = "0,1,4\n-1,-2147483647,8\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean,
        "sep=;\r\n0;1.0;4\r\n-1;2147483649;8",
        "\u{feff}0, 1 ,4,\r\r-1,1073741825,8,,\r,,\r",
        "\n\"0\",\"1\", \"4\"\n-1,536870913,8\n\n",
    ];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf16]) {
        folder.write("A.CSV", &bytes);
        folder.succeed("map A.CSV --solid 1,4-7 --kind ladder=8 --passability p.bin -o t.bin");
        assert_eq!((folder.read("p.bin"), folder.read("t.bin")), (vec![0, 1, 1, 0, 1, 3], vec![0, 1, 4, 255, 1, 8]));
    }
}

#[test]
fn a_spreadsheets_blank_cells_are_empty_in_its_last_column_too() {
    let folder = Folder::new();
    let cases: [(&str, &[u8], &str); 5] = [
        ("0,1,\n2,3,\n", &[0, 1, 255, 2, 3, 255], "every row ends with a separator"),
        ("0;1;\r\n2;3;\r\n4;5;6", &[0, 1, 255, 2, 3, 255, 4, 5, 6], ""),
        (",,\n,1,\n2,3,\n", &[255, 255, 255, 255, 1, 255, 2, 3, 255], ""),
        ("0,1,\n2,3,\n4,5\n", &[0, 1, 2, 3, 4, 5], ""),
        (",\n0,1\n2,3\n,\n", &[0, 1, 2, 3], "rows that have only separators"),
    ];
    folder.write("a.csv", ",1,\n,1\n,1,\n");
    let error = folder.fail("map a.csv");
    assert!(
        error.contains("row 1 has 2 cells, and most rows have 3") && error.matches("error").count() == 1,
        "{error}"
    );
    for (text, cells, warning) in cases {
        folder.write("a.csv", text);
        let said = folder.succeed("map a.csv -o a.bin").err;
        assert!(
            folder.read("a.bin") == cells && said.contains(warning) && said.is_empty() == warning.is_empty(),
            "{text}{said}"
        );
    }
}

#[test]
fn all_faults_of_a_csv_are_located() {
    let folder = with_sheet();
    folder.write("a.csv", "my level\r\n0,1,2\r\n\r\n0,wall,2\r\n0,1\r\n0,,16\r\n1.5,-2,0\r\n");
    assert_snapshot!(folder.fail("map a.csv --tiles sheet.png"));
}

#[test]
fn csv_layers_stack_and_flip() {
    let folder = with_sheet();
    folder.write("a_ground.csv", "0,-2147483647\n");
    folder.write("a_ladder.csv", "5,-1\n");
    folder.succeed("map a_ground.csv a_ladder.csv --tiles sheet.png --preview p.png --passability p.bin");
    let (sheet, black) = (sheet(4, 4, 8), opaque([0; 3]));
    let expected = RgbaImage::from_fn(16, 8, |x, y| {
        let stack = if x < 8 { vec![(x + 8, y + 8), (x, y)] } else { vec![(23 - x, y)] };
        stack.into_iter().map(|(x, y)| *sheet.get_pixel(x, y)).find(|pixel| pixel[3] > 0).unwrap_or(black)
    });
    assert!(decode(&folder.read("p.png")) == expected);
    assert_eq!(folder.read("p.bin"), [3, 0]);
    folder.succeed("map a_ground.csv a_ladder.csv --tiles sheet.png --preview p.png --overlay");
    let overlaid = decode(&folder.read("p.png"));
    assert!(overlaid.enumerate_pixels().all(|(x, y, pixel)| if x < 8 {
        pixel[1] >= 140
    } else {
        pixel == expected.get_pixel(x, y)
    }));
}

#[test]
fn kinds_come_from_ids_classes_properties_and_layers() {
    let folder = Folder::new();
    // Every tile looks the same.
    folder.write("sheet.png", png(&RgbaImage::from_pixel(32, 32, opaque(colour(1)))));
    let tiles = r#"<tile id="1" type="Solid"/><tile id="2" class="One-way"/><tile id="5" type="water"/><tile id="6" type="free"/>
        <tile id="3"><properties><property name="ladder" type="bool" value="true"/></properties></tile>
        <tile id="4"><properties><property name="kind" value="hazard"/><property name="solid" type="bool" value="false"/></properties></tile>
        <tile id="8" type="Wall"/>"#;
    let layers = [
        layer(r#"name="ground""#, 6, &[1, 2, 3, 4, 5, 6, 6, 8, 9, 1, 1, 1]),
        layer(r#"name="bridge""#, 6, &[1, 1, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0]),
        layer(r#"name="old" visible="0""#, 6, &[2; 12]),
        layer(r#"name="Collision" visible="0""#, 6, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]),
        r#"<objectgroup name="hazard"><object id="1" x="39" y="7" width="9" height="9"/></objectgroup>"#.into(),
    ];
    folder.write("a.tmx", tmx(6, 2, &(tileset(tiles) + &layers.concat())));
    let run = folder.succeed("map a.tmx --solid 7,wall --passability p.bin -o t.bin");
    assert_eq!(folder.read("p.bin"), [0, 1, 2, 3, 4, 5, 0, 1, 1, 1, 0, 4]);
    assert!(
        folder.read("t.bin") == [0; 12] && run.out.contains("1 of a page's 1024 tiles") && !run.out.contains("trigger"),
        "{run:?}"
    );
    folder.succeed("map a.tmx --collision-layer old --passability p.bin");
    assert_eq!(folder.read("p.bin")[..6], [1; 6]);
}

/// The kinds of a map of 4x1 cells.
fn kinds_of(tiles: &str, layers: &[String], options: &str) -> Vec<u8> {
    let folder = with_sheet();
    folder.write("a.tmx", tmx(4, 1, &(tileset(tiles) + &layers.concat())));
    assert_eq!(folder.succeed(format!("map a.tmx --passability p.bin {options}").trim()).err, "");
    folder.read("p.bin")
}

#[test]
fn a_collision_layer_wins_over_classes_that_only_describe() {
    let tiles = r#"<tile id="0" type="brick"/><tile id="1" type="ladder"/>
        <tile id="2"><properties><property name="kind" value="ice"/></properties></tile>"#;
    let ground = layer(r#"name="ground""#, 4, &[1; 4]);
    let painted = [ground.clone(), layer(r#"name="collision""#, 4, &[1, 2, 3, 0])];
    assert_eq!(kinds_of(tiles, &painted, ""), [1, 3, 6, 5]);
    assert_eq!(kinds_of(tiles, &painted, "--kind brick=brick"), [5, 3, 6, 5]);

    let shape =
        r#"<objectgroup name="collision"><object id="1" type="brick" x="0" y="0" width="8" height="8"/></objectgroup>"#;
    assert_eq!(kinds_of(tiles, &[ground, shape.into()], ""), [1, 5, 5, 5]);
    let under = [layer(r#"name="collision""#, 4, &[4, 0, 0, 0]), layer(r#"name="brick""#, 4, &[1, 1, 0, 0])];
    assert_eq!(kinds_of(tiles, &under, ""), [1, 5, 0, 0]);
    assert_eq!(kinds_of(tiles, &under, "--collision-layer brick"), [1, 1, 0, 0]);
}

pub fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

#[test]
fn a_layer_gets_its_kind_from_a_plural_a_property_or_a_group() {
    let one = |name: &str, gids: [u32; 4]| layer(&format!(r#"name="{name}""#), 4, &gids);
    let flagged = |value| one("rock", [1, 0, 0, 0]).replace("<data", &(flag("solid", value) + "<data"));
    assert_eq!(
        kinds_of("", &[flagged(true), one("Ladders", [0, 1, 0, 0]), one("Solids", [0, 0, 1, 0])], ""),
        [1, 3, 1, 0]
    );
    assert_eq!(kinds_of("", &[flagged(false)], ""), [0; 4]);

    let inside = format!(r#"<group name="inner">{}</group>{}"#, one("a", [1, 0, 0, 0]), one("hazards", [0, 1, 0, 0]));
    let group = |name: &str| [format!(r#"<group name="{name}" visible="0">{inside}</group>"#), one("b", [1; 4])];
    assert_eq!(kinds_of("", &group("collision"), ""), [1, 4, 0, 0]);
    assert_eq!(kinds_of("", &group("[Collision]"), ""), [1, 4, 0, 0]);
    assert_eq!(kinds_of("", &group("walls"), "--collision-layer walls"), [1, 4, 0, 0]);
    assert_eq!(kinds_of("", &group("walls"), ""), [0, 4, 0, 0]);
}

#[test]
fn shapes_from_the_collision_editor_make_a_tile_solid() {
    let shape = |class: &str| {
        format!(r#"<objectgroup><object id="1" type="{class}" x="0" y="0" width="8" height="8"/></objectgroup>"#)
    };
    let tiles = format!(
        r#"<tile id="0" type="brick">{}</tile><tile id="1">{}</tile><tile id="2">{}{}</tile>"#,
        shape(""),
        shape("one_way"),
        flag("solid", false),
        shape("")
    );
    let layers = [layer(r#"name="a""#, 4, &[1, 2, 3, 0]), layer(r#"name="ladder""#, 4, &[0, 0, 0, 1])];
    assert_eq!(kinds_of(&tiles, &layers, ""), [1, 2, 0, 3]);

    let folder = with_sheet();
    folder.write("a.tmj", r#"{"type": "map", "version": "1.8", "orientation": "orthogonal", "width": 2, "height": 1,
        "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "name": "a", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "tilecount": 16,
            "columns": 4, "tiles": [{"id": 1, "objectgroup": {"type": "objectgroup", "draworder": "index",
                "objects": [{"id": 1, "x": 0, "y": 0, "width": 8, "height": 8}]}}]}]}"#);
    folder.succeed("map a.tmj --passability p.bin");
    assert_eq!(folder.read("p.bin"), [0, 1]);
}

#[test]
fn a_false_property_undoes_that_kind_under_it() {
    let tiles = format!(
        r#"<tile id="0" type="solid"/><tile id="1" type="ladder"/><tile id="2">{}</tile>"#,
        flag("solid", false)
    );
    let layers = [
        layer(r#"name="ground""#, 4, &[1, 1, 2, 0]),
        layer(r#"name="bridge""#, 4, &[3, 4, 3, 0]),
        layer(r#"name="collision""#, 4, &[0, 0, 0, 3]),
    ];
    assert_eq!(kinds_of(&tiles, &layers, ""), [0, 1, 3, 1]);
}

#[test]
fn points_lines_and_thin_shapes_mark_the_cells_that_they_are_in() {
    let shapes = [
        (r#"x="17" y="1"><point/>"#, [0, 0, 2, 0]),
        (r#"x="8" y="0"><polyline points="0,0 16,0"/>"#, [0, 2, 2, 0]),
        (r#"x="31" y="0"><polyline points="0,0 0,8"/>"#, [0, 0, 0, 2]),
        (r#"x="-9" y="0" width="25" height="2">"#, [2, 2, 0, 0]),
        (r#"x="-1" y="1"><point/>"#, [0; 4]),
    ];
    for (shape, expected) in shapes {
        let objects = format!(r#"<objectgroup name="one way"><object id="1" {shape}</object></objectgroup>"#);
        assert_eq!(kinds_of("", &[objects], ""), expected, "{shape}");
    }
}

#[test]
fn marks_that_cannot_work_as_meant_are_reported() {
    let folder = with_sheet();
    let large = tileset(r#"<tile id="0" type="solid"/>"#).replace(r#"tilewidth="8""#, r#"tilewidth="16""#);
    let others = r#"<imagelayer name="collision"><image source="sheet.png" width="32" height="32"/></imagelayer>
        <objectgroup name="Hazards"><object id="1" type="saw" x="25" y="1"><point/></object></objectgroup>"#;
    folder.write("a.tmx", tmx(4, 1, &(large + &layer(r#"name="a""#, 4, &[0, 1, 0, 0]) + others)));
    assert_snapshot!(folder.succeed("map a.tmx --passability p.bin").err);
    assert_eq!(folder.read("p.bin"), [0, 1, 0, 4]);
}

#[test]
fn an_id_beyond_the_sheet_is_refused() {
    let folder = with_sheet();
    folder.write("a.csv", "0,15\n");
    folder.write("a.tmx", tmx(2, 1, &(tileset("") + &layer(r#"name="a""#, 2, &[1, 16]))));
    for map in ["a.csv --tiles sheet.png --solid 15", "a.tmx --solid 15", "a.csv --solid 15-99"] {
        folder.succeed(&format!("map {map} --passability p.bin"));
        assert_eq!(folder.read("p.bin"), [0, 1], "{map}");
    }
    assert_snapshot!(
        folder.fail("map a.csv --tiles sheet.png --solid 16") + &folder.fail("map a.tmx --kind ladder=ground:8-20")
    );
}

#[test]
fn objects_and_animations_reach_assembly_and_c_alike() {
    let folder = with_sheet();
    let tiles = r#"<tile id="1"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="250"/></animation></tile>
        <tile id="4" type="coin"><properties><property name="worth" type="int" value="5"/></properties></tile>"#;
    let objects = r#"<objectgroup name="things" offsetx="1">
        <object id="1" name="Start here" type="player" x="3" y="4"><point/></object>
        <object id="2" gid="5" x="8" y="8" width="8" height="8"/>
        <object id="3" name="exit" type="door" x="0" y="0" width="16" height="8"><properties>
            <property name="worth" type="int" value="-2"/><property name="to" type="object" value="2"/></properties></object>
        <object id="4" name="unused" x="0" y="0" visible="0"/></objectgroup>"#;
    folder.write("a.tmx", tmx(2, 1, &(tileset(tiles) + &layer(r#"name="a""#, 2, &[2, 3]) + objects)));
    folder.succeed("map a.tmx -o a.asm --passability p.h");
    folder.succeed("map a.tmx -o a.h");
    assert_snapshot!(folder.text("a.asm").split("a_palette").next().unwrap());

    folder.succeed("asm a.asm -o a.bin");
    let arrays = ["cells", "passability", "spawns", "triggers", "animations", "palette", "tiles"]
        .map(|name| format!("fwrite(a_{name}, sizeof a_{name}, 1, stdout);"));
    folder.write(
        "a.c",
        format!("#include <stdio.h>\n#include \"a.h\"\nint main(void) {{ {} return A_CLASS_DOOR; }}", arrays.concat()),
    );
    assert!(
        std::process::Command::new("cc")
            .args(["a.c", "-o", "a"])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    let printed = std::process::Command::new(folder.path("a")).output().unwrap();
    assert!(printed.stdout == folder.read("a.bin") && printed.status.code() == Some(2));
}

/// A map with points that have these attributes and children.
pub fn with_points(head: &str, points: &[(&str, &str)]) -> String {
    let point = |(id, (attributes, inside)): (usize, &(&str, &str))| {
        format!(r#"<object id="{}" {attributes} x="1" y="2">{inside}<point/></object>"#, id + 1)
    };
    let points: String = points.iter().enumerate().map(point).collect();
    tmx(
        4,
        1,
        &format!(
            r#"{head}{}<objectgroup name="things">{points}</objectgroup>"#,
            layer(r#"name="a""#, 4, &[1, 2, 3, 4])
        ),
    )
}

#[test]
fn an_export_never_defines_a_label_twice() {
    let folder = with_sheet();
    let points = [(r#"name="door""#, &*flag("dark", true)), (r#"name="door x""#, ""), (r#"name="count""#, "")];
    folder.write("a.tmx", with_points(&(flag("dark", false) + &tileset("")), &points));
    let tags = aseprite::tags(&[("go left", 0, 0, 0, 0), ("go-left", 0, 0, 0, 0)]);
    folder.write("b.aseprite", aseprite::file(16, &[(100, vec![aseprite::palette(&[colour(1)]), tags])]));
    let errors = ["map a.tmx -o a.asm", "map a.tmx -o a.h", "sprite b.aseprite -o a.h"].map(|line| folder.fail(line));
    assert_snapshot!(errors.join("\n"));
    assert!(!folder.path("a.asm").exists() && !folder.path("a.h").exists());
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let folder = with_sheet();
    let good = tmx(2, 1, &(tileset(r#"<tile id="0" type="soild"/>"#) + &layer(r#"name="a""#, 2, &[1, 2])));
    let slips = [
        (
            r#"orthogonal" width="2" height="1" tilewidth="8" tileheight="8""#,
            r#"isometric" width="2" height="1" tilewidth="20" tileheight="10""#,
            "",
        ),
        (">1,2<", ">17,40<", ""),
        ("sheet.png", "absent.png", ""),
        ("</map>", "", ""),
        (r#"width="2" height="1" tile"#, r#"width="90000" height="90000" tile"#, ""),
        ("", "", " --solid Wall,cave:3 --collision-layer walls"),
    ];
    let errors = slips.map(|(right, wrong, options)| {
        folder.write("a.tmx", good.replacen(right, wrong, 1));
        folder.fail(&format!("map a.tmx{options}"))
    });
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_picture_that_several_tilesets_name_is_read_once() {
    let tileset = |first: u32| {
        format!(
            r#"<tileset firstgid="{first}" name="t{first}" tilewidth="8" tileheight="8" tilecount="2" columns="2">
            <image source="t.png" width="16" height="8"/></tileset>"#
        )
    };
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">{}
        <layer id="1" name="g" width="2" height="1"><data encoding="csv">1,4</data></layer></map>"#,
        [1, 3].map(tileset).concat()
    );
    let readings = std::cell::Cell::new(0);
    let load = |path: &std::path::Path| {
        if path.ends_with("m.tmx") {
            return Ok(map.clone().into_bytes());
        }
        readings.set(readings.get() + 1);
        Ok(msxkit::gfx::Picture::transparent(16, 8).to_png())
    };
    let source = msxkit::map::read_tiled("m.tmx".as_ref(), &load).unwrap().value;
    assert_eq!((source.ids(), readings.get()), (vec![Some(0), Some(1)], 1));
}

#[test]
fn a_maps_lines_are_exported_as_paths() {
    let folder = crate::engine::arena::sky();
    folder.succeed("map field.tmx -o field.asm");
    folder.write("paths.asm", " INCLUDE \"field.asm\"\n DW field_path_HOOK, field_path_ROUND\n");
    folder.succeed("asm paths.asm -o paths.bin");
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let paths = words(&[4, 0, 40, 50, 70, 90, 170, 90, 170, 30, 3, 1, 100, 100, 137, 111, 105, 153]);
    let bytes = folder.read("paths.bin");
    assert!(bytes.windows(paths.len()).any(|some| some == paths) && bytes.ends_with(&words(&[1, 2])));
}
