//! Draws what the VDP shows, from the state that openmsx-scripts/pictures.tcl writes. It knows SCREEN 5 with its
//! sprites, the runtime's bar and its smooth scrolling, and the text of SCREEN 0 and 1.

use std::io::Read;
use std::ops::Range;

use crate::gfx::{IndexedImage, Palette, PaletteIndex, Screen};

const REGISTERS: usize = 28;
const VRAM: usize = 128 << 10;
const PAGE: usize = 0x8000;
const BAR_PAGE: usize = 3;
const TILE_PAGE: usize = 2;
/// While an MSX2 scrolls sideways, a page has a strip at each side that shows only in part.
const STRIP: usize = 16;
const END_OF_SPRITES: u8 = 216;
const SPRITES_A_LINE: usize = 8;
const EARLY_CLOCK: u8 = 0x80;
const COMBINES: u8 = 0x40;

type Row = [PaletteIndex; Screen::WIDTH];

pub struct View {
    registers: [u8; REGISTERS],
    /// The bar's first line.
    bar: usize,
    /// While an MSX2 scrolls sideways: the x beside the tiles from which the VDP may still be copying `edge`. Or else 0.
    edge_source: usize,
    edge: Range<usize>,
    palette: Palette,
    vram: Vec<u8>,
}

impl View {
    /// The next one, if there is one.
    pub fn read(from: &mut impl Read) -> Option<Self> {
        let (mut registers, mut places, mut palette, mut vram) =
            ([0; REGISTERS], [0; 4], [0; Palette::BYTES], vec![0; VRAM]);
        [&mut registers[..], &mut places, &mut palette, &mut vram]
            .into_iter()
            .try_for_each(|part| from.read_exact(part))
            .ok()?;
        let [bar, edge_source, x, width] = places.map(usize::from);
        Some(Self { registers, bar, edge_source, edge: x..x + width, palette: Palette::from_vdp(&palette)?, vram })
    }

    pub fn draw(&self) -> Screen {
        let pixels = (0..Screen::HEIGHT).flat_map(|y| self.row(y)).collect();
        Screen { image: IndexedImage { width: Screen::WIDTH, height: Screen::HEIGHT, pixels }, palette: self.palette }
    }

    fn register(&self, number: usize) -> usize {
        self.registers[number].into()
    }

    fn is_set(&self, number: usize, bit: u8) -> bool {
        self.registers[number] >> bit & 1 == 1
    }

    fn row(&self, y: usize) -> Row {
        let border = self.registers[7] & 15;
        let is_shown = self.is_set(1, 6) && y != self.bar && (y < 192 || self.is_set(9, 7));
        let row = match self.registers[0] & 0b1110 {
            0b0110 if is_shown && y > self.bar => std::array::from_fn(|x| self.pixel(BAR_PAGE, x, y)),
            0b0110 if is_shown && self.edge_source > 0 => self.slid_row(y),
            0b0110 if is_shown => self.scrolled_row(y),
            0b0000 if is_shown => std::array::from_fn(|x| self.text_pixel(x, y)),
            _ => [border; Screen::WIDTH],
        };
        row.map(|index| if index == 0 && !self.is_set(8, 5) { border } else { index })
    }

    fn pixel(&self, page: usize, x: usize, y: usize) -> PaletteIndex {
        self.vram[page * PAGE + y * 128 + x / 2] >> (4 - x % 2 * 4) & 15
    }

    fn scrolled_row(&self, y: usize) -> Row {
        let (line, page) = ((y + self.register(23)) % 256, self.register(2) >> 5 & 3);
        let left = (self.register(26) & 63) * 8 + 512 - (self.register(27) & 7);
        let mut row = std::array::from_fn(|x| {
            let page = if self.is_set(25, 0) && page % 2 == 1 { page - 1 + (left + x) / 256 % 2 } else { page };
            self.pixel(page, (left + x) % 256, line)
        });
        if !self.is_set(8, 1) {
            self.draw_sprites(line, &mut row);
        }
        row[..if self.is_set(25, 1) { 8 } else { self.register(27) & 7 }].fill(self.registers[7] & 15);
        row
    }

    /// The page's edges are drawn while the frame begins, so they are taken from where the VDP takes them.
    fn slid_row(&self, y: usize) -> Row {
        let (line, phase) = ((y + self.register(23)) % 256, (self.register(18) + STRIP / 2) % STRIP);
        let (border, last_strip) = (self.registers[7] & 15, Screen::WIDTH - STRIP);
        let mut row = std::array::from_fn(|x| match x {
            _ if x < phase || x >= last_strip + phase => 0,
            _ if self.edge.contains(&x) => self.pixel(TILE_PAGE, self.edge_source + x - self.edge.start, line),
            _ => self.pixel(self.register(2) >> 5 & 3, x, line),
        });
        self.draw_sprites(line, &mut row);
        std::array::from_fn(|x| row.get((x + phase).wrapping_sub(STRIP / 2)).copied().unwrap_or(border))
    }

    fn draw_sprites(&self, line: usize, row: &mut Row) {
        let places = ((self.register(11) & 3) << 15 | self.register(5) << 7) & !0x3FF | 0x200;
        let (size, zoom) = (8 << (self.register(1) >> 1 & 1), self.register(1) & 1);
        let slots = self.vram[places..][..128].chunks(4).take_while(|place| place[0] != END_OF_SPRITES).enumerate();
        let crossing = slots.map(|(slot, place)| (slot, place, ((line + 255 - usize::from(place[0])) % 256) >> zoom));
        // Each sprite that does not combine leads a group, and a pixel belongs to the first group that has it.
        let (mut group, mut owners) = (0, [0; Screen::WIDTH]);
        for (slot, place, down) in crossing.filter(|&(.., down)| down < size).take(SPRITES_A_LINE) {
            let colour = self.vram[places - 0x200 + slot * 16 + down];
            group += usize::from(colour & COMBINES == 0);
            let number = usize::from(if size == 16 { place[2] & !3 } else { place[2] });
            let pattern = &self.vram[(self.register(6) & 63) << 11 | number << 3..];
            let is_visible = group > 0 && (colour & 15 != 0 || self.is_set(8, 5));
            for across in (0..size << zoom).filter(|_| is_visible) {
                let is_lit = pattern[(across >> zoom) / 8 * 16 + down] << ((across >> zoom) % 8) >= 0x80;
                let x = (usize::from(place[1]) + across).wrapping_sub(if colour & EARLY_CLOCK == 0 { 0 } else { 32 });
                match owners.get(x) {
                    Some(0) if is_lit => (owners[x], row[x]) = (group, colour & 15),
                    Some(&owner) if is_lit && owner == group => row[x] |= colour & 15,
                    _ => {}
                }
            }
        }
    }

    fn text_pixel(&self, x: usize, y: usize) -> PaletteIndex {
        let (columns, width, margin) = if self.is_set(1, 4) { (40, 6, 8) } else { (32, 8, 0) };
        let x = x.wrapping_sub(margin);
        if x >= columns * width {
            return self.registers[7] & 15;
        }
        let at = |address: usize| self.vram[address % VRAM];
        let letter = usize::from(at((self.register(2) << 10) + y / 8 * columns + x / width));
        let colours = if width == 6 {
            self.registers[7]
        } else {
            at(self.register(10) << 14 | self.register(3) << 6 | (letter / 8))
        };
        if at((self.register(4) << 11) + letter * 8 + y % 8) << (x % width) >= 0x80 {
            colours >> 4
        } else {
            colours & 15
        }
    }
}
