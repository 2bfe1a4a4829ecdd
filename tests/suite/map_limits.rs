//! Maps with more tiles than a page holds, or with larger cells than the MSX's.

use image::RgbaImage;
use insta::assert_snapshot;
use msxkit::emu::Machine;

use crate::maps::{layer, sheet, tmx};
use crate::samples::{colour, decode, opaque, png};
use crate::support::{Folder, pass};

fn with_cells(side: u32, columns: usize, tiles: &str, layers: &[&[u32]]) -> String {
    let set = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="sheet.png"/>{tiles}</tileset>"#
    );
    let inside: String = layers.iter().map(|gids| layer("", columns, gids)).collect();
    tmx(columns, layers[0].len() / columns, &(set + &inside)).replace(r#"="8""#, &format!(r#"="{side}""#))
}

#[test]
fn a_page_holds_1024_tiles_and_one_more_is_marked() {
    let folder = Folder::new();
    folder.write("sheet.png", png(&sheet(32, 32, 8)));
    let row = (0..1024).map(|id| id.to_string()).collect::<Vec<_>>().join(",");
    folder.write("a.csv", format!("{row}\n{row}\n"));
    assert!(folder.succeed("map a.csv --tiles sheet.png -o a.bin").out.contains("1024 of a page's 1024"));
    assert_eq!(folder.read("a.bin")[2046..2050], [255, 3, 0, 0]);
    folder.edit("a.csv", "\n0,1,", "\n0,1073741825,");
    assert_snapshot!(folder.fail("map a.csv --tiles sheet.png -o a.bin --exact-tiles"));
    let marked = decode(&folder.read("a.marked.png"));
    let is_marked =
        |column: u32, row: u32| (0..64).all(|at| marked.get_pixel(column * 8 + at % 8, row * 8 + at / 8)[0] >= 140);
    assert_eq!([is_marked(0, 1), is_marked(1, 0), is_marked(1, 1)], [false, false, true]);
}

/// Tiles 0 to 255 are noise. Each of the next four is one of the first with so many pixels changed: 1, 2, 3 and 40.
fn near_twins() -> RgbaImage {
    let noise = sheet(16, 17, 16);
    let noise =
        RgbaImage::from_fn(256, 272, |x, y| if noise[(x, y)][3] == 0 { opaque(colour(1)) } else { noise[(x, y)] });
    RgbaImage::from_fn(256, 272, |x, y| match [1, 2, 3, 40].get(x as usize / 16).filter(|_| y >= 256) {
        Some(&changed) if y % 16 * 16 + x % 16 < changed => opaque(colour(12)),
        Some(_) => noise[(x, y - 256)],
        None => noise[(x, y)],
    })
}

#[test]
fn the_most_alike_are_merged_and_kinds_and_animations_stay() {
    let folder = Folder::new();
    folder.write("sheet.png", png(&near_twins()));
    // The nearest twin is a coin. With the animation's own tile, the map needs 3 more than a page has.
    let tiles = r#"<tile id="256" type="coin"/><tile id="9"><animation><frame tileid="9" duration="100"/><frame tileid="10" duration="100"/></animation></tile>"#;
    let gids: Vec<u32> = (1..=4).chain((1..=260).filter(|gid| !(100..102).contains(gid))).collect();
    folder.write("a.tmx", with_cells(16, 131, tiles, &[&gids]));
    let run = folder.succeed("map a.tmx --preview a.png --passability a.bin");
    assert!(run.out.contains("256 of a page's 256 tiles, 1 animation"), "{}", run.out);
    assert_snapshot!(run.err);
    assert_eq!(folder.read("a.bin")[257..], [0, 5, 0, 0, 0]);

    let (shown, marked, sheet) = (decode(&folder.read("a.png")), decode(&folder.read("a.marked.png")), near_twins());
    let cell = |picture: &RgbaImage, at: u32, columns: u32| {
        image::imageops::crop_imm(picture, at % columns * 16, at / columns * 16, 16, 16).to_image()
    };
    for (at, gid) in (0..).zip(&gids) {
        let wanted = if *gid > 257 { gid - 257 } else { gid - 1 };
        assert!(cell(&shown, at, 131) == cell(&sheet, wanted, 16), "cell {at}");
        assert_eq!(cell(&marked, at, 131) != cell(&shown, at, 131), *gid > 257, "cell {at}");
    }

    folder.write("msxkit.toml", "name = 'a'\nkinds.coin.removable = true\n[levels.a]\nfile = 'a.tmx'\n");
    folder.write("main.asm", "main: jr main\n");
    assert!(
        folder.succeed("build").err.contains("a.marked.png marks them") && folder.path("build/a.marked.png").exists()
    );
    folder.edit("msxkit.toml", "[levels.a]", "[levels.a]\nexact_tiles = true");
    assert!(folder.fail("build").contains("3 more than the 256"));
    folder.edit("msxkit.toml", "[levels.a]", "[levels.a]\ncell = 8");
    folder.edit("a.tmx", "<tile id=\"9\">", "<tile id=\"300\">");
    assert_eq!(folder.succeed("build").err, "");
}

#[test]
fn tiles_that_differ_only_in_twin_entries_of_the_palette_are_merged_for_free() {
    let folder = Folder::new();
    let palette = vec![colour(1), colour(2), colour(2)];
    let bits = |x: usize, y: usize| {
        if y.is_multiple_of(16) && x % 16 < 9 { 1 + ((y / 16 * 16 + x / 16) >> (x % 16) & 1) } else { 0 }
    };
    folder.write("sheet.png", crate::samples::Indexed::new(256, 272, palette, bits).png(4, None));
    folder.write("a.tmx", with_cells(16, 272, "", &[&Vec::from_iter(1..=272)]));
    assert_eq!(folder.succeed("map a.tmx --exact-tiles").err, "");
}

#[test]
fn a_large_cell_is_cut_up_with_its_kind_its_slope_and_its_removal() {
    let folder = Folder::new();
    let picture = RgbaImage::from_fn(128, 32, |x, y| opaque(colour(1 + (x / 16 + y / 16) as usize)));
    folder.write("sheet.png", png(&picture));
    let tiles = r#"<tile id="1" type="solid"/><tile id="2" type="coin"/>
        <tile id="3"><objectgroup><object><polygon points="0,32 32,0 32,32"/></object></objectgroup></tile>"#;
    folder.write("a.tmx", with_cells(32, 4, tiles, &[&[1, 2, 3, 4]]));
    let run = folder.succeed("map a.tmx --preview a.png --passability a.bin");
    assert!(
        run.err.is_empty() && run.out.contains("8x2 cells of 16x16") && decode(&folder.read("a.png")) == picture,
        "{run:?}"
    );
    assert_eq!(folder.read("a.bin"), [0, 0, 1, 1, 5, 5, 0, 1, 0, 0, 1, 1, 5, 5, 1, 1]);
    folder.write("a.csv", "0,1,2,3\n");
    folder.succeed("map a.csv --cell 32 --tiles sheet.png --solid 1 --preview b.png --passability b.bin");
    assert!(folder.read("b.png") == folder.read("a.png") && folder.read("b.bin")[8..] == [0, 0, 1, 1, 0, 0, 0, 0]);

    folder.write("msxkit.toml", "name = 'a'\nkinds.coin.removable = true\n[levels.a]\nfile = 'a.tmx'\nspare_tiles = { gold = 'coin', wall = [0, 1] }\n");
    folder.write("main.asm", "main: ld hl,levels.a\n call level.load\n call level.draw\n call screen.show\n.idle: call frame.wait\n jr .idle\n DW level.remove_block, box.move\n");
    pass(folder.rig(Machine::default()), "large_cells", &[]);
    folder.edit("msxkit.toml", "removable", "solid");
    assert!(folder.succeed("build").err.contains("no kind of cell is removable"));
    folder.edit("msxkit.toml", "[0, 1]", "4");
    assert!(folder.fail("build").contains("the spare tile `wall` names a tile that"));
}
