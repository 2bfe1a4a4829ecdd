//! Tables of texts, and texts in maps.

use insta::assert_snapshot;

use super::{game, play};
use crate::support::{Folder, repository};

pub const TABLE: &str = r#"name,en,es,width,note
# The first chapter
hello,"Hello, ""you""!",¡Hola; señor!,,for the translator
long,The quick brown fox jumps over the lazy dog and then goes home to sleep for a very long time until the morning comes.,あいうえおかきくけこさしすせそたちつてとなにぬねのはひ。ふへほ,,
ask,"You have {gems} gems.

Buy?
> Yes
> No","Tienes {gems}.
> Sí
> No",,
only,Only this,,,
narrow,one two three,uno dos,48,
"#;

fn with_table(table: impl AsRef<[u8]>) -> Folder {
    let folder = game("[texts]\nfile = 'texts.csv'", " DW text.set_language, dialog.show, menu.show");
    folder.write("texts.csv", table);
    folder
}

fn with_sign(properties: &str) -> Folder {
    let folder = with_table(TABLE);
    folder.copy(&repository("examples/walk/assets/tiles.bmp"), "tiles.bmp");
    let map = |properties: &str| {
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="tiles.bmp" width="8" height="8"/></tileset>
<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer><objectgroup name="things">
<object id="1" class="sign" x="1" y="1"><properties>{properties}</properties><point/></object></objectgroup></map>"#
        )
    };
    folder.write("town.tmx", map(properties));
    folder.write("field.tmx", map(r#"<property name="words" value="texts.gate"/>"#));
    folder.write("field.csv", "name,es,en\ngate,Cerrado,Closed\n");
    let levels = "[levels]\ntown.file = 'town.tmx'\nfield = { file = 'field.tmx', texts = 'field.csv' }\n";
    folder.write("msxkit.toml", folder.text("msxkit.toml") + levels);
    folder.write("main.asm", folder.text("main.asm") + " DW level.load, property.WORDS\n");
    folder
}

#[test]
fn texts_are_wrapped_paged_translated_and_loaded_with_their_level() {
    let sign = r#"<property name="words">North:
the café</property><property name="words.es" value="Al norte"/>"#;
    play(&with_sign(sign), "texts");
}

#[test]
fn a_table_gives_the_same_game_however_a_spreadsheet_saves_it() {
    let disk = |table: &[u8]| {
        let folder = with_table(table);
        folder.build();
        folder.read("build/story.dsk")
    };
    let separated = |separator: u8, order: [usize; 5]| {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
        for record in
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(TABLE.as_bytes()).records()
        {
            let record = record.unwrap();
            writer.write_record(order.map(|column| record.get(column).unwrap_or_default())).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let clean = disk(TABLE.as_bytes());
    let variants: [Vec<u8>; 7] = [
        format!("\u{FEFF}{}", TABLE.replace('\n', "\r\n")).into(),
        TABLE.replace('\n', "\r").into(),
        format!("sep=;\r\n{}", separated(b';', [0, 1, 2, 3, 4])).into(),
        format!("\u{FEFF}{}", separated(b'\t', [4, 1, 0, 3, 2])).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        TABLE.replace('ñ', "n\u{303}").replace('í', "i\u{301}").into(),
        format!("{},,,,\n,,,,\n", TABLE.replace("note\n", "note,,\n")).into(),
        TABLE.replace("name,en,es,width,note", "Key, EN ,ES,Width,Comments").trim_end().into(),
    ];
    for variant in variants {
        assert!(disk(&variant) == clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn mistakes_in_texts_are_told_with_their_row() {
    let tables: [&[u8]; 13] = [
        b"name,en,es\na,one,\nb,two,\n",
        "name,en\n\na,\"one\ntwo\"\nb,東\n".as_bytes(),
        b"name,es\na,se\xF1or\n",
        b"",
        b"name,note\na,b\n",
        b"name,en,EN\n",
        b"name,en\na,one, two\n",
        b"name,en\na,\"one\nb,two\n",
        b"name,en\na,one\na,two\n,three\nno good,four\n",
        b"name,en,width\na,one,wide\n",
        b"name,en,es\na,\"Well?\n> Yes\n> No\",\"Bien?\n> Si\"\nb,{gems},{gemas}\n",
        b"name,en\na,\"> a\n> b\n> c\n> d\"\nb,\"> Yes\nand more\"\n",
        b"name,en\na,> An answer that is much too long for a line\n",
    ];
    assert_snapshot!(tables.map(|table| with_table(table).run("build --assembler builtin").err).join("\n"));
}

#[test]
fn mistakes_in_a_maps_texts_are_told() {
    let signs = [
        r#"<property name="words" value="texts.gate"/>"#,
        r#"<property name="words" value="North"/><property name="words.fr" value="Nord"/>"#,
    ];
    let told = signs.map(|sign| {
        let folder = with_sign(sign);
        folder.edit("texts.csv", "Only this,", "Only this,Solo");
        folder.fail("build --assembler builtin")
    });
    assert_snapshot!(told.concat());
}
