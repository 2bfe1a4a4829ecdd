//! Slopes, lifts and jumps as a player meets them, and levels that are long.

use msxkit::emu::{Computer, Machine};
use msxkit::media::Target;

use super::view::{picture, yard};
use super::{SLOPES, game, plan, playground};
use crate::support::{Folder, pass};

const HILLS: [&str; 9] = [
    "oD                          ",
    "                    ####    ",
    "                            ",
    "                            ",
    "     /#\\                    ",
    "    /###\\  ab##BA           ",
    "##################     #####",
    "##################     #####",
    "##################     #####",
];
const LIFT: &str = r#"<objectgroup name="ways"><object id="9" x="300" y="100"><polyline points="0,0 40,0 40,30"/>
<properties><property name="back_and_forth" type="bool" value="true"/></properties></object></objectgroup></map>"#;

fn hills(cell: usize) -> Folder {
    let folder = game(cell, (48, 12), &[&plan(&HILLS)]);
    folder.edit("main.asm", "main:", " DEFINE HAS_LIFTS\nmain:");
    folder.edit("field.tmx", "</map>", LIFT);
    folder
}

#[test]
fn bodies_follow_slopes_ride_lifts_and_jump_as_players_expect() {
    pass(hills(16).rig(Machine { is_msx2_plus: true, ..Machine::default() }), "engine/ground", &[]);
    let computer = Computer::Own(Machine { is_50_hz: true, is_msx2_plus: true, ..Machine::default() });
    pass(hills(8).rig_for(Target::Rom, computer), "engine/ground", &[]);
}

#[test]
fn a_shape_that_is_no_slope_is_a_block_and_gets_a_warning() {
    let told = |from: &str, to: &str| {
        let folder = hills(16);
        folder.edit("field.tmx", from, to);
        folder.succeed("build").err
    };
    let steep = r#"<polygon points="0,16 0,16 16,0 16,16"/>"#;
    for freehand in ["0.4,15.7 15.6,0.8 16.2,16", "0,16 16,16 16,1 8,7.5", "0,0 16,0 16,16 0,15"] {
        assert_eq!(told(steep, &format!(r#"<polygon points="{freehand}"/>"#)), "", "{freehand}");
    }
    let warning = format!("tile {SLOPES} of `t` fills the whole of cell (5, 4): its collision shape is not a slope");
    for other in ["0,0 16,0 16,16", "0,16 8,0 16,16", "8,16 16,0 16,16", "0,8 16,8 16,16 0,16"] {
        let err = told(steep, &format!(r#"<polygon points="{other}"/>"#));
        assert!(err.contains(&warning) && err.matches("warning").count() == 1, "{other}: {err}");
    }
    let tile = format!(r#"<tile id="{SLOPES}""#);
    assert!(told(&tile, &format!(r#"{tile} class="one_way""#)).contains("a one-way tile cannot be a slope"));
    assert_eq!(told(&tile, &format!(r#"{tile} class="hazard""#)), "");
}

#[test]
fn slopes_leave_the_numbers_of_kinds_alone_and_cost_nothing_where_there_are_none() {
    let [with, without] = [hills(16), playground(16, 48, 16)].map(|folder| folder.build().symbols);
    assert_eq!(
        ["kind.COIN", "kind.DOOR"].map(|kind| with.get(kind)),
        ["kind.COIN", "kind.DOOR"].map(|kind| without.get(kind))
    );
    assert!(with.get("slope.move").is_some() && without.get("slope.move").is_none());
}

#[test]
fn a_cell_takes_two_bytes_unless_the_game_reads_the_tiles_itself() {
    let bytes = |columns: usize, more: &str| {
        let folder = playground(8, columns, 9);
        folder.write("main.asm", folder.text("main.asm") + more);
        folder.build().symbols.get("level.BUFFER_SIZE").unwrap()
    };
    // A column has an edge at each end.
    assert_eq!(bytes(512, "") - bytes(412, ""), 100 * 11 * 2);
    assert_eq!(bytes(200, " DW level.tiles") - bytes(100, " DW level.tiles"), 100 * 11 * 3);
    let folder = playground(8, 513, 9);
    assert!(folder.fail("build").contains("a level has at most 512 each way"));
}

#[test]
fn the_camera_shows_a_level_of_512_cells_from_end_to_end() {
    let machines = [(false, ""), (true, ""), (false, "[screen]\nscrolling = 'smooth'\n")];
    for (cell, size, machines) in
        [(16, (512, 3), &machines[..]), (8, (512, 4), &machines[1..]), (8, (8, 512), &machines[..1])]
    {
        // The yard's animated tiles are at its far end too.
        let tile = |column: usize, row: usize| yard(column % 490, row % 490);
        let folder = game(cell, size, &[&tile]);
        let manifest = folder.text("msxkit.toml");
        for &(is_msx2_plus, screen) in machines {
            folder.write("msxkit.toml", format!("{manifest}{screen}"));
            let given =
                [("map", picture(cell, size, tile)), ("frame", picture(cell, (1, 1), |_, _| super::ANIMATED + 1))];
            pass(folder.rig(Machine { is_msx2_plus, ..Machine::default() }), "engine/long", &given);
        }
    }
}
