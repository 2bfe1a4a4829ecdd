//! The demo under random keys, with all checks on.

use anyhow::Result;

use super::{print, repository, run_script};

fn play(minutes: u32, seed: u32) -> Result<String> {
    let given = [("minutes", minutes.to_string()), ("seed", seed.to_string())];
    Ok(run_script(&repository(""), "soak.tcl", &given)?.concat())
}

pub fn measure() -> Result<()> {
    print("an emulated hour of random keys passes", play(60, 1)?, "no fault");
    Ok(())
}

#[test]
fn the_demo_outlasts_random_keys() {
    assert!(play(3, 2).unwrap().contains("frames of play"));
}
