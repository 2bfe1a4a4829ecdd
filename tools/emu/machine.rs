//! Describes an MSX made of free ROMs to openMSX.

use std::collections::BTreeMap;
use std::path::Path;

use super::Emulator;
use crate::asm::{self, Backend};
use crate::diagnostic::Result;
use crate::game::Game;
use crate::media::Target;
use crate::{bundle, files};

pub const NAME: &str = "msxkit";
const CARTRIDGE_SLOT: &str = r#"    <primary external="true" slot="1"/>"#;
const TEMPLATE: &str = include_str!("../../openmsx-scripts/machine.xml");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ram {
    /// A memory mapper in slot 3-2, beside the sub ROM and the disk ROM.
    #[default]
    Mapper,
    /// 64 KB in slot 2.
    Plain,
    /// Page 0 in slot 0-2 beside the BIOS, page 1 in slot 2-1, and the rest in slot 3-2.
    Scattered,
    /// Only pages 2 and 3: too little for a game.
    Half,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Music {
    #[default]
    BuiltIn,
    /// A cartridge that is silent until it is switched on.
    FmPac,
    Absent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiskRom {
    /// Ours, with an emulated drive.
    #[default]
    Own,
    /// C-BIOS's, which reads the disk from ROM banks and boots in its own way.
    CBios,
}

/// The default is an MSX2 at 60 Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    pub is_msx2_plus: bool,
    pub is_50_hz: bool,
    pub has_small_vram: bool,
    pub ram: Ram,
    pub music: Music,
    /// The NukeYKT core, which like the chip loses writes that come too fast.
    pub has_exact_opll: bool,
    pub disk_rom: DiskRom,
}

/// A primary slot, and a secondary one.
type Slot = (u8, u8);

impl Machine {
    /// Writes the description and its ROMs into `user_data`, for OPENMSX_USER_DATA to name. For a cartridge, the machine
    /// has an empty slot 1 and no drive.
    pub(super) fn write(&self, emulator: &Emulator, user_data: &Path, game: &Game) -> Result<()> {
        let folder = user_data.join("machines");
        let cbios = |name: &str| files::read(&emulator.cbios.join(format!("cbios_{name}.rom")));
        // From C-BIOS 0.29 on, the ROM without a region runs at 60 Hz and the European one at 50.
        let europe = if emulator.cbios.join("cbios_main_msx2_eu.rom").is_file() { "_eu" } else { "" };
        let region = if self.is_50_hz { europe } else { "_jp" };
        let main = format!("main_msx2{}{region}", if self.is_msx2_plus { "+" } else { "" });
        let is_cartridge = game.target == Target::Rom;
        let mut devices: Vec<(Slot, String)> = self.ram_devices();
        let mut add = |slot: Slot, tag: &str, id: &str, (base, size): (u32, u32), inner: &str, rom: Vec<u8>| {
            let memory = format!(r#"<mem base="{base:#x}" size="{size:#x}"/>"#);
            devices.push((
                slot,
                format!(r#"<{tag} id="{id}">{memory}{inner}<rom><filename>{id}.rom</filename></rom></{tag}>"#),
            ));
            files::write(&folder.join(format!("{id}.rom")), rom)
        };
        let (page_0, page_1) = ((0, 0x4000), (0x4000, 0x4000));
        let core = if self.has_exact_opll { "<ym2413-core>NukeYKT</ym2413-core>" } else { "" };
        let opll = &format!(r#"<io base="0x7C" num="2" type="O"/><sound><volume>9000</volume></sound>{core}"#);
        add((0, 0), "ROM", "main", (0, 0x8000), "", cbios(&main)?)?;
        add((3, 0), "ROM", "sub", page_0, "", cbios("sub")?)?;
        match self.music {
            Music::BuiltIn => add((3, 1), "MSX-MUSIC", "opll", page_1, opll, cbios("music")?)?,
            Music::FmPac => add(
                if is_cartridge { (3, 1) } else { (1, 0) },
                "FMPAC",
                "opll",
                page_1,
                &format!("{opll}<sramname>fmpac.pac</sramname>"),
                fm_pac_rom(),
            )?,
            Music::Absent => {}
        }
        match self.disk_rom {
            _ if is_cartridge => {}
            DiskRom::Own => add(
                (3, 3),
                "WD2793",
                "disk",
                page_1,
                "<connectionstyle>Philips</connectionstyle><drives>1</drives>",
                own_disk_rom(user_data)?,
            )?,
            DiskRom::CBios => {
                let mut banks = [cbios("disk")?, files::read(&game.file)?].concat();
                banks.resize(1 << 20, 0xFF);
                add((3, 3), "ROM", "disk", (0x4000, 0x8000), "<mappertype>8kB</mappertype>", banks)?;
            }
        }
        let description = TEMPLATE
            .replace("{type}", if self.is_msx2_plus { "MSX2+" } else { "MSX2" })
            .replace("{vdp}", if self.is_msx2_plus { "V9958" } else { "V9938" })
            .replace("{vram}", if self.has_small_vram { "64" } else { "128" })
            .replace("{slots}", &(slots(&devices) + if is_cartridge { CARTRIDGE_SLOT } else { "" }));
        files::write(&folder.join(format!("{NAME}.xml")), description)
    }

    fn ram_devices(&self) -> Vec<(Slot, String)> {
        // RAM holds rubbish at power-on.
        let rubbish = r#"<initialContent encoding="hex">76a55ac3ff</initialContent>"#;
        let ram = |slot: Slot, base: u32, size: u32| {
            (slot, format!(r#"<RAM id="ram {base:x}"><mem base="{base:#x}" size="{size:#x}"/>{rubbish}</RAM>"#))
        };
        match self.ram {
            Ram::Mapper => vec![(
                (3, 2),
                format!(
                    r#"<MemoryMapper id="ram"><mem base="0" size="0x10000"/><size>128</size>{rubbish}</MemoryMapper>"#
                ),
            )],
            Ram::Plain => vec![ram((2, 0), 0, 0x10000)],
            Ram::Scattered => vec![ram((0, 2), 0, 0x4000), ram((2, 1), 0x4000, 0x4000), ram((3, 2), 0x8000, 0x8000)],
            Ram::Half => vec![ram((2, 0), 0x8000, 0x8000)],
        }
    }
}

/// A slot is expanded if one of its devices is in a secondary slot other than 0.
fn slots(devices: &[(Slot, String)]) -> String {
    let mut primaries: BTreeMap<u8, BTreeMap<u8, &str>> = BTreeMap::new();
    for ((primary, secondary), device) in devices {
        primaries.entry(*primary).or_default().insert(*secondary, device);
    }
    let primary = |(number, inside): (&u8, &BTreeMap<u8, &str>)| {
        let is_expanded = inside.keys().any(|&secondary| secondary > 0);
        let line = |(number, device): (&u8, &&str)| match is_expanded {
            true => format!("      <secondary slot=\"{number}\">{device}</secondary>\n"),
            false => format!("      {device}\n"),
        };
        format!("    <primary slot=\"{number}\">\n{}    </primary>\n", inside.iter().map(line).collect::<String>())
    };
    primaries.iter().map(primary).collect()
}

/// Only what a program looks for: the cartridge's signature.
fn fm_pac_rom() -> Vec<u8> {
    let mut rom = vec![0; 0x10000];
    rom[..2].copy_from_slice(b"AB");
    rom[0x18..0x20].copy_from_slice(b"PAC2OPLL");
    rom
}

fn own_disk_rom(user_data: &Path) -> Result<Vec<u8>> {
    let source = user_data.join("z80src");
    bundle::write_z80_source(&source)?;
    Ok(Backend::Builtin.assemble(&source.join("diskrom/rom.asm"), &asm::Options::default())?.value.bytes)
}
