//! How long the demo takes to go back to a level, with and without spare RAM in a mapper.

use anyhow::Result;
use msxkit::emu::{Machine, Ram};
use msxkit::project::{Project, Starter};

use super::{figures_of, print, run_script_on};

const LEVELS: [&str; 3] = ["shore", "cave", "tower"];

/// The milliseconds for each level, without the mapper and with it.
fn going_back() -> Result<[[f64; 2]; 3]> {
    let folder = tempfile::tempdir()?;
    let game = folder.path().join("ember");
    Project::start(&game, Starter::Adventure)?;
    let on = |ram: Ram| figures_of(&run_script_on(Machine { ram, ..Machine::default() }, &game, "loading.tcl", &[])?);
    let (plain, mapper) = (on(Ram::Plain)?, on(Ram::Mapper)?);
    Ok(LEVELS.map(|level| [plain[level], mapper[level]]))
}

pub fn measure() -> Result<()> {
    for (level, [plain, mapper]) in LEVELS.into_iter().zip(going_back()?) {
        let figure = format!("{plain} ms, or {mapper}: {:.1} times as fast", plain / mapper);
        print(&format!("going back to the {level}, with 64 KB or a mapper of 128"), figure, "2 times");
    }
    Ok(())
}

#[test]
fn a_mapper_makes_going_back_twice_as_fast() {
    let times = going_back().unwrap();
    assert!(times.iter().all(|[plain, mapper]| *plain >= 2.0 * mapper), "{times:?}");
}
