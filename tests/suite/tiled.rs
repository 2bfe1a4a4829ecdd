//! TMX and JSON maps against Tiled's own renderer.

use std::path::Path;
use std::process::Command;

use base64::Engine;
use image::RgbaImage;

use crate::maps::{layer, sheet, tileset, tmx, with_sheet};
use crate::samples::{colour, decode, on_grid, opaque, png, zlib};
use crate::support::{Folder, corpus, files_in, has_program};

pub fn has_tiled() -> bool {
    has_program("tiled") && has_program("tmxrasterizer")
}

pub fn run_tiled(folder: &Folder, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    let output = command
        .args(arguments)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", folder.path(""))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Our preview, and Tiled's picture without its object layers.
pub fn both_pictures(folder: &Folder, map: &str, object_layers: &[&str]) -> (RgbaImage, RgbaImage) {
    folder.succeed(&format!("map {map} --preview ours.png"));
    let hidden = object_layers.iter().flat_map(|name| ["--hide-layer", name]);
    run_tiled(folder, "tmxrasterizer", &hidden.chain(["--no-smoothing", map, "theirs.png"]).collect::<Vec<_>>());
    (decode(&folder.read("ours.png")), decode(&folder.read("theirs.png")))
}

pub fn assert_same(ours: &RgbaImage, theirs: &RgbaImage, name: &str) {
    assert_eq!(ours.dimensions(), theirs.dimensions(), "{name}");
    let differing = ours
        .enumerate_pixels()
        .find(|&(x, y, pixel)| theirs.get_pixel(x, y)[3] > 0 && on_grid(pixel) != on_grid(theirs.get_pixel(x, y)));
    assert_eq!(differing.map(|(x, y, pixel)| (x, y, pixel, theirs.get_pixel(x, y))), None, "{name}");
}

/// Three tilesets, every flip, groups, hidden layers, an offset, large tiles and an image layer.
fn rich_map(folder: &Folder) {
    let mut spaced = RgbaImage::from_pixel(21, 21, opaque([255, 0, 255]));
    for (x, y, pixel) in sheet(2, 2, 8).enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0) {
        spaced.put_pixel(2 + x + x / 8, 2 + y + y / 8, *pixel);
    }
    folder.write("sets/spaced.png", png(&spaced));
    folder.write("sets/tree.png", png(&sheet(2, 2, 8)));
    folder.write("sets/spaced.tsx", r#"<?xml version="1.0"?><tileset name="spaced" tilewidth="8" tileheight="8" spacing="1" margin="2" tilecount="4" columns="2">
        <image source="spaced.png" trans="ff00ff" width="21" height="21"/><tile id="1" type="solid"/></tileset>"#);
    let sets = tileset("")
        + r#"<tileset firstgid="17" source="sets/spaced.tsx"/>
        <tileset firstgid="21" name="trees" tilewidth="16" tileheight="16" tilecount="1" columns="0"><tileoffset x="-3" y="2"/>
        <tile id="7"><image source="sets/tree.png" width="16" height="16"/></tile></tileset>"#;
    let flipped: Vec<u32> = (0..24).map(|at| (at % 16 + 1) | (at % 8) << 29).collect();
    let sparse = |gid: u32, every: usize| {
        (0..24).map(|at| if at % every == 8 % every && at < 16 { gid } else { 0 }).collect::<Vec<u32>>()
    };
    let layers = [
        layer(r#"name="ground""#, 6, &flipped),
        format!(r#"<group name="g">{}<group name="off" visible="0">{}</group></group>"#, layer(r#"name="top""#, 6, &sparse(0x8000_0012, 3)), layer(r#"name="x""#, 6, &[3; 24])),
        layer(r#"name="trees""#, 6, &sparse(0x4000_001C, 99)),
        r#"<imagelayer name="logo"><image source="sets/tree.png" width="16" height="16"/></imagelayer>"#.into(),
        r#"<objectgroup name="things"><object id="1" name="a" x="3" y="4" width="5" height="6"><ellipse/><properties>
            <property name="on" type="bool" value="true"/></properties></object><object id="2" x="9" y="9"><polygon points="0,0 -4,3 2,5"/></object></objectgroup>"#.into(),
    ];
    folder.write("a.tmx", tmx(6, 4, &(sets + &layers.concat())));
}

#[test]
fn a_rich_map_matches_tiled_as_tmx_and_as_json() {
    if !has_tiled() {
        return;
    }
    let folder = with_sheet();
    rich_map(&folder);
    let (ours, theirs) = both_pictures(&folder, "a.tmx", &["things"]);
    assert_same(&ours, &theirs, "a.tmx");

    folder.succeed("map a.tmx -o tmx.asm");
    run_tiled(&folder, "tiled", &["--export-tileset", "json", "sets/spaced.tsx", "sets/spaced.json"]);
    folder.edit("a.tmx", "spaced.tsx", "spaced.json");
    for options in [&[][..], &["--embed-tilesets"]] {
        run_tiled(&folder, "tiled", &[options, &["--export-map", "json", "a.tmx", "a.json"]].concat());
        folder.succeed("map a.json -o json.asm");
        assert_eq!(folder.text("json.asm"), folder.text("tmx.asm"));
    }
}

#[test]
fn offsets_opacity_and_tint_match_tiled() {
    if !has_tiled() {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "sheet.png",
        png(&RgbaImage::from_fn(32, 32, |x, y| {
            opaque([[255; 3], colour(2), colour(0)][((x / 8 + y / 4) % 3) as usize])
        })),
    );
    let layers = [
        layer(r##"name="a" tintcolor="#ff9200""##, 3, &[1, 2, 3]),
        format!(r#"<group opacity="0.3" offsetx="3">{}</group>"#, layer(r#"name="b""#, 3, &[3, 0, 0])),
    ];
    folder.write("a.tmx", tmx(3, 1, &(tileset("") + &layers.concat())));
    let (ours, theirs) = both_pictures(&folder, "a.tmx", &[]);
    assert_same(&ours, &image::imageops::crop_imm(&theirs, 0, 0, 24, 8).to_image(), "a.tmx");
}

#[test]
fn every_encoding_and_an_infinite_map_give_the_same_level() {
    let folder = with_sheet();
    let gids: [u32; 6] = [1, 0x8000_0002, 0, 0x1000_0004, 5, 16];
    let raw: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = Vec::new();
    std::io::Read::read_to_end(&mut flate2::read::GzEncoder::new(&raw[..], flate2::Compression::fast()), &mut gzip)
        .unwrap();
    // A Zstandard frame with one stored block.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 24, 24 << 3 | 1, 0, 0], &raw[..]].concat();
    let base64 = |compression: &str, bytes: &[u8]| {
        format!(
            "<data encoding=\"base64\"{compression}>\n {}\n</data>",
            base64::engine::general_purpose::STANDARD.encode(bytes)
        )
    };
    let chunk = |x: i32, cells: &[(usize, u32)]| {
        let data = (0..256).map(|at| cells.iter().find(|cell| cell.0 == at).map_or(0, |cell| cell.1).to_string());
        format!(r#"<chunk x="{x}" y="-16" width="16" height="16">{}</chunk>"#, data.collect::<Vec<_>>().join(","))
    };
    let encodings = [
        base64("", &raw),
        base64(r#" compression="zlib""#, &zlib(&raw)),
        base64(r#" compression="gzip""#, &gzip),
        base64(r#" compression="zstd""#, &zstd),
        format!("<data>{}</data>", gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
        format!(
            r#"<data encoding="csv">{}{}</data>"#,
            chunk(-16, &[(15, 1), (31, 4)]),
            chunk(0, &[(0, gids[1]), (16, 5), (17, 16)])
        ),
    ];
    let convert = |map: String| {
        folder.write("a.tmx", map);
        folder.succeed("map a.tmx --solid 3 -o a.asm");
        folder.text("a.asm")
    };
    let plain = convert(tmx(3, 2, &(tileset("") + &layer(r#"name="a""#, 3, &gids.map(|gid| gid & !0x1000_0000)))));
    assert!(plain.contains("DB 0,0,0\n        DB 1,0,0\n"));
    for data in encodings {
        let map = tmx(3, 2, &format!(r#"{}<layer name="a" width="3" height="2">{data}</layer>"#, tileset("")));
        let map = if data.contains("chunk") { map.replacen("<map ", r#"<map infinite="1" "#, 1) } else { map };
        assert!(convert(map) == plain, "{data}");
    }
}

#[test]
fn a_map_saved_on_windows_gives_the_same_level() {
    let folder = with_sheet();
    rich_map(&folder);
    folder.succeed("map a.tmx -o clean.asm");
    folder.write(
        "a.TMX",
        format!(
            "\u{feff}{}",
            folder
                .text("a.tmx")
                .replace("sets/", "sets\\")
                .replace("><", ">\r\n<")
                .replace(".tsx\"/>", ".tsx\"> </tileset>")
        ),
    );
    folder.succeed("map a.TMX -o windows.asm");
    assert!(folder.text("windows.asm") == folder.text("clean.asm"));
}

fn maps_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let inside = |path: std::path::PathBuf| if path.is_dir() { maps_in(&path) } else { vec![path] };
    files_in(folder)
        .into_iter()
        .flat_map(inside)
        .filter(|file| file.extension().is_some_and(|it| it == "tmx" || it == "json"))
        .collect()
}

#[test]
fn corpus_maps_match_tiled() {
    let Some(corpus) = corpus().filter(|_| has_tiled()) else { return };
    let folder = Folder::new();
    folder.copy(&corpus.join("maps"), "maps");
    let mut compared = 0;
    for map in maps_in(&folder.path("maps")) {
        let name = map.strip_prefix(folder.path("")).unwrap().to_str().unwrap();
        let run = folder.run(&format!("map {name}"));
        if run.status != 0 {
            assert!(name.contains("msxlib-shared") && run.err.contains("cannot be read"), "{}", run.err);
        } else if !run.err.contains("lacks") && !run.err.contains("merged") {
            let text = folder.text(name);
            let groups =
                text.split("<objectgroup").skip(1).filter_map(|rest| rest.split("name=\"").nth(1)?.split('"').next());
            let (ours, theirs) = both_pictures(&folder, name, &groups.chain(["Entities"]).collect::<Vec<_>>());
            assert_same(&ours, &theirs, name);
            compared += 1;
        }
    }
    assert!(compared >= 5);
}
