//! The memory map of a running game. The Z80 source gets these as `memory.*`.

pub const PROGRAM: u16 = 0x0100;
/// Where the boot sector reads the loader to. The program overwrites it.
pub const LOADER: u16 = 0x8000;
/// The program and its buffers end here. Above is the little slot code that must be in page 2.
pub const PROGRAM_LIMIT: u16 = 0xBFC0;
pub const DISK_BUFFER: u16 = 0xC000;
/// A block of a file, unpacked.
pub const UNPACKED: u16 = 0xC800;
/// The code that must be reachable whichever slots are in pages 0 to 2.
pub const RESIDENT: u16 = 0xD000;
pub const STACK_BOTTOM: u16 = 0xD600;
/// The disk ROM owns what is above. With two drives, MSX-DOS 1's kernel reaches down to about $DBEC.
pub const TOP: u16 = 0xD800;

pub(crate) const NAMED: [(&str, u16); 8] = [
    ("PROGRAM", PROGRAM),
    ("LOADER", LOADER),
    ("PROGRAM_LIMIT", PROGRAM_LIMIT),
    ("DISK_BUFFER", DISK_BUFFER),
    ("UNPACKED", UNPACKED),
    ("RESIDENT", RESIDENT),
    ("STACK_BOTTOM", STACK_BOTTOM),
    ("TOP", TOP),
];
