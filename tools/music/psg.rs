//! Facts about the PSG. Its registers are numbered from $40, after the OPLL's.

pub const CLOCK: u32 = super::opll::CLOCK / 2;

/// Two for each channel.
pub const TONE: u8 = 0x40;
pub const NOISE: u8 = 0x46;
pub const MIXER: u8 = 0x47;
pub const VOLUME: u8 = 0x48;
pub const ENVELOPE_PERIOD: u8 = 0x4B;
/// Writing it restarts the envelope.
pub const ENVELOPE_SHAPE: u8 = 0x4D;

/// The mixer's top bits set the direction of the joystick ports. Other values can damage an MSX.
pub const PORTS: u8 = 0x80;
pub const ALL_OFF: u8 = PORTS | 0x3F;
pub const LOUDEST: u8 = 15;

/// A pitch below the chip's range goes up by octaves.
pub fn period(hertz: f32) -> u16 {
    let mut period = (CLOCK as f32 / 16.0 / hertz).clamp(1.0, 1e9);
    while period >= 4095.5 {
        period /= 2.0;
    }
    period.round() as u16
}
