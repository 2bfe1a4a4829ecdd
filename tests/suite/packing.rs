//! The packer, against the runtime's unpacker and against the best packing that the format allows.

use msxkit::emu::{Computer, Machine};
use msxkit::media::{Packer, Target};

use crate::support::{Folder, pass};

/// Runs, noise and repeats at all distances, in a mix that the seed chooses.
fn sample(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let length = [1, 2, 3, 2047, 2048, 2049, 4096].get(seed as usize).copied().unwrap_or_else(|| random.usize(1..7000));
    let (mut bytes, values, longest) = (vec![0], random.u8(1..), 1 << random.u32(1..12));
    while bytes.len() < length {
        let (count, distance, is_noise) = (random.usize(1..=longest), random.usize(1..=bytes.len()), random.bool());
        for _ in 0..count {
            bytes.push(if is_noise { random.u8(..=values) } else { bytes[bytes.len() - distance] });
        }
    }
    bytes[..length].to_vec()
}

#[test]
fn the_z80_unpacks_whatever_is_packed() {
    const FIRST_SECTOR: usize = 256;
    let folder = Folder::new();
    folder.write("msxkit.toml", "name = \"unpack\"");
    folder.write("main.asm", "main: call frame.wait\n jr main\nentry: DW 0\nbuffer: DS 7001\n");
    let rig = folder.rig_for(Target::Rom, Computer::Own(Machine::default()));
    let (mut rom, mut samples) = (folder.read("build/unpack.rom"), Vec::new());
    assert_eq!(rom.len(), FIRST_SECTOR * 512);
    for bytes in (0..120).map(sample).chain([vec![0; 5000]]) {
        samples.push(format!(
            "{} {}",
            rom.len() / 512,
            bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()
        ));
        rom.extend(Packer::default().pack(&bytes));
        rom.resize(rom.len().next_multiple_of(512), 0);
    }
    rom.resize(rom.len().next_power_of_two(), 0);
    folder.write("build/unpack.rom", rom);
    pass(rig, "unpack", &[("samples", samples.join(" "))]);
}

#[test]
fn a_game_packs_within_3_percent_of_the_best() {
    let folder = Folder::adventure();
    folder.succeed("image assets/title.png -o title.sc5");
    folder.succeed("map maps/shore.tmx --passability shore.bin");
    let all = ["title.sc5", "shore.bin", "z80src/game/hero.asm"].map(|file| folder.read(file)).concat();
    let best: usize =
        all.chunks(2048).map(|block| zx0::Compressor::new().classic_mode(true).compress(block).output.len()).sum();
    let ours = Packer::default().pack(&all).len();
    println!("{ours} bytes against {best}");
    assert!(ours * 100 <= best * 103);
}
