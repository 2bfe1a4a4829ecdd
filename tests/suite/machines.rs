//! Every example's tests on other machines.

use std::collections::BTreeSet;

use msxkit::emu::{Computer, DiskRom, Machine, Music, Ram};
use msxkit::media::Target;
use msxkit::project::{Project, Template};

use crate::support::{Folder, pass};

/// The choices: MSX2 or MSX2+; 60 or 50 Hz; RAM; MSX-Music; the OPLL's core; our disk ROM, C-BIOS's or a cartridge.
const CHOICES: [usize; 6] = [2, 2, 3, 3, 2, 3];
const MATRIX: [[usize; 6]; 10] = [
    [0, 0, 0, 0, 0, 0],
    [1, 1, 0, 1, 1, 1],
    [0, 1, 0, 2, 1, 2],
    [1, 0, 1, 0, 1, 1],
    [0, 1, 1, 1, 0, 2],
    [1, 1, 1, 2, 1, 0],
    [1, 1, 2, 0, 0, 2],
    [0, 0, 2, 1, 1, 0],
    [0, 0, 2, 2, 0, 1],
    [1, 0, 1, 1, 0, 2],
];

fn machine([model, rate, ram, music, core, boot]: [usize; 6]) -> (Target, Machine) {
    let machine = Machine {
        is_msx2_plus: model == 1,
        is_50_hz: rate == 1,
        ram: [Ram::Mapper, Ram::Plain, Ram::Scattered][ram],
        music: [Music::BuiltIn, Music::FmPac, Music::Absent][music],
        has_exact_opll: core == 1,
        disk_rom: if boot == 1 { DiskRom::CBios } else { DiskRom::Own },
        has_small_vram: false,
    };
    (if boot == 2 { Target::Rom } else { Target::Disk }, machine)
}

#[test]
fn the_matrix_has_every_pair_of_choices() {
    for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let pairs: BTreeSet<(usize, usize)> = MATRIX.into_iter().map(|row| (row[a], row[b])).collect();
        assert_eq!(pairs.len(), CHOICES[a] * CHOICES[b], "choices {a} and {b} have only {pairs:?}");
    }
}

fn passes_everywhere(folder: &Folder) {
    let project = Project::open(&folder.path("")).unwrap();
    let mut failures = Vec::new();
    for (target, machine) in MATRIX.into_iter().map(machine) {
        let mut rig = folder.rig_for(target, Computer::Own(machine));
        rig.shared = project.shared_scripts();
        let outcomes = rig.test(&project.test_scripts(), &|_| ()).unwrap();
        assert!(outcomes.len() >= 3);
        let failed = outcomes.into_iter().filter(|outcome| outcome.failure.is_some());
        failures.extend(failed.map(|outcome| format!("as a {target} on {machine:?}\n{outcome}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_walk() {
    passes_everywhere(&Folder::made_from(Template::Walk));
}

#[test]
fn the_adventure() {
    passes_everywhere(&Folder::adventure());
}

#[test]
fn the_platformer() {
    passes_everywhere(&Folder::platformer());
}

#[test]
fn the_shooter() {
    passes_everywhere(&Folder::shooter());
}

#[test]
fn a_machine_that_is_too_small_is_told_so() {
    let (folder, stock) = (Folder::walk(), Machine::default());
    let small =
        [Machine { has_small_vram: true, ..stock }, Machine { ram: Ram::Half, disk_rom: DiskRom::CBios, ..stock }];
    for target in [Target::Disk, Target::Rom] {
        small.into_iter().for_each(|machine| pass(folder.rig_for(target, Computer::Own(machine)), "too_small", &[]));
    }
    pass(folder.rig_for(Target::Rom, Computer::Named("C-BIOS_MSX1".into())), "too_small", &[]);
}

/// An FM-PAC is silent until it is switched on, and the exact core is nearly so when it is written too fast.
#[test]
fn the_song_is_as_loud_on_every_opll() {
    let folder = Folder::walk();
    folder.edit("msxkit.toml", "psg = true", "");
    folder.write("record.tcl", "save_sound song.wav 4");
    let loudness = |(music, has_exact_opll)| {
        folder
            .rig(Machine { music, has_exact_opll, ..Machine::default() })
            .capture(&folder.path("record.tcl"))
            .unwrap();
        let samples: Vec<i16> =
            hound::WavReader::open(folder.path("song.wav")).unwrap().into_samples().flatten().collect();
        let steps = samples.windows(2).map(|pair| f64::from(pair[1] - pair[0]).powi(2));
        10.0 * (steps.sum::<f64>() / samples.len() as f64 + 1.0).log10()
    };
    let [usual, others @ .., absent] =
        [(Music::BuiltIn, false), (Music::BuiltIn, true), (Music::FmPac, true), (Music::Absent, false)].map(loudness);
    println!("{usual:.1} dB, {others:.1?}, without: {absent:.1}");
    assert!(others.iter().all(|other| (other - usual).abs() < 3.0) && absent < usual - 20.0);
}
