//! UTF-8 in source, and the fonts that print it.

use insta::assert_snapshot;

use super::{game, play};
use crate::support::Folder;

pub const BDF: &str = "STARTFONT 2.1
FONT small
SIZE 5 75 75
FONTBOUNDINGBOX 4 5 0 -1
STARTPROPERTIES 4
FONT_ASCENT 4
FONT_DESCENT 1
CHARSET_REGISTRY \"ISO10646\"
CHARSET_ENCODING \"1\"
ENDPROPERTIES
CHARS 2
STARTCHAR j
ENCODING 106
SWIDTH 600 0
DWIDTH 3 0
BBX 2 3 0 -1
BITMAP
40
40
80
ENDCHAR
STARTCHAR uni5C71
ENCODING 23665
SWIDTH 1000 0
DWIDTH 6 0
BBX 4 2 1 1
BITMAP
90
F0
ENDCHAR
ENDFONT
";

/// Each letter's first row has the bits of its place in the sheet, counted from 1.
fn write_sheet(folder: &Folder, letters: u32) {
    let pixel =
        |x: u32, y: u32| [255, 255, 255, if y == 0 && (x / 8 + 1) >> (x % 8) & 1 == 1 { 255 } else { 0 }].into();
    image::RgbaImage::from_fn(8 * letters, 8, pixel).save(folder.path("sheet.png")).unwrap();
}

#[test]
fn letters_print_as_typed_in_sheets_and_bdf_fonts() {
    let keys = "[fonts]
        main = { file = 'sheet.png', letters = '?neñéかがー' }
        narrow = { file = 'sheet.png', letters = '?neñéかがー', proportional = true }
        small = { file = 'small.bdf' }";
    let source = " DW text.print, text.measure
composed: DZ \"ñeéがかー\"
decomposed: DZ \"n\u{303}ee\u{301}か\u{3099}かー\"
included: INCBIN \"words.txt\"
 DB 0
broken: DB \"n\", $C3, \"e\", $E3, $81, 0
hill: DZ \"j山j\"
long: DS 33, 'n'
 DB 0";
    let folder = game(keys, source);
    write_sheet(&folder, 8);
    folder.write("small.bdf", BDF);
    folder.write("words.txt", "éーñ");
    play(&folder, "letters");
}

#[test]
fn the_plain_font_has_western_letters_and_kana_and_only_those_in_use_take_vram() {
    let latin = ('À'..='ÿ').chain("¡¿«»ºªŒœŠšŽžŸ€£".chars());
    let all: String = latin.chain('ぁ'..='ん').chain('ァ'..='ヴ').chain("、。「」ー！？".chars()).collect();
    let vram = |letters: &str| {
        let strings: String = letters.chars().map(|letter| format!(" DZ \"{letter}\"\n")).collect();
        let folder = game("", &format!(" DW text.print\n{strings}"));
        assert_eq!(folder.succeed("build").err, "");
        folder.build().symbols.get("text.FONT_BYTES").unwrap()
    };
    let row = 8 * 128;
    assert!(vram("é") <= vram("e") && vram(&all) >= vram("é") + 6 * row);
}

#[test]
fn what_a_font_cannot_print_is_told_with_its_place() {
    let told = |keys: &str, source: &[u8]| {
        let folder = game(&format!("[fonts.main]\n{keys}"), " DW text.print");
        folder.write("main.asm", [&folder.read("main.asm"), source].concat());
        write_sheet(&folder, 3);
        folder.write("jis.bdf", BDF.replace("ISO10646", "JISX0208.1983"));
        folder.write("cut.bdf", &BDF[..BDF.len() / 2]);
        folder.run("build --assembler builtin").err
    };
    let sheet = "file = 'sheet.png'\nletters = 'abñ'\n";
    assert_eq!(told(&format!("{sheet}fallback = true"), " DZ \"añé\"\n".as_bytes()), "");
    assert_snapshot!(
        [
            told(sheet, " DZ \"añé\"\n".as_bytes()),
            told("", " DZ \"東\"\n".as_bytes()),
            told("", b" DZ \"caf\xE9\"\n"),
            told("file = 'sheet.png'\nletters = 'abcd'", b""),
            told("file = 'jis.bdf'", b""),
            told("file = 'cut.bdf'", b""),
        ]
        .concat()
    );
}
