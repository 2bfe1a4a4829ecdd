//! The dialog's box and the menu, over every kind of screen.

use msxkit::emu::{Computer, Machine};
use msxkit::media::Target;

use super::playground;
use super::view::add_bar;
use crate::support::{Folder, pass};

const TEXTS: &str = "name,en\nstory,\"Señor\n\nWell?\n> Yes\n> No\"\nitems,\"One\nTwo\nThree\"\n";
const SOURCE: &str = "
talk:   ld hl,0
        ld (each_frame),hl
        ld hl,(words)
        call dialog.show
.after: push af
        pop hl
        ld (outcome),hl
        ret
choose: ld hl,0
        ld (each_frame),hl
        ld hl,texts.items
        ld a,1
        ld de,40 << 8 | 50
        call menu.show
        jr talk.after
words:  DW texts.story
outcome: DW $FFFF
rambling:
        DS 34 * 3, 'a'
        DZ \"end\"
";

fn talking(keys: &str) -> Folder {
    let folder = add_bar(playground(8, 80, 60));
    let own = "[texts]\nfile = 'texts.csv'\n[dialog]\npaper = '#0000ff'\nrim = '#ff0000'\n";
    folder.write("msxkit.toml", folder.text("msxkit.toml") + own + keys);
    folder.write("texts.csv", TEXTS);
    folder.write("main.asm", folder.text("main.asm") + SOURCE);
    folder
}

#[test]
fn dialogs_and_menus_follow_the_buttons() {
    pass(talking("").rig(Machine::default()), "engine/dialog", &[]);
}

#[test]
fn a_dialog_hides_sprites_and_restores_the_screen_in_every_scrolling_mode() {
    let (flipping, smooth, stock) = (talking(""), talking("[screen]\nscrolling = 'smooth'\n"), Machine::default());
    for (folder, target, machine) in [
        (&flipping, Target::Disk, stock),
        (&flipping, Target::Rom, Machine { is_msx2_plus: true, ..stock }),
        (&smooth, Target::Rom, stock),
        (&smooth, Target::Disk, Machine { is_50_hz: true, ..stock }),
    ] {
        pass(folder.rig_for(target, Computer::Own(machine)), "engine/dialog_box", &[]);
    }
}
