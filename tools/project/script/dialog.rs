//! The size, the font and the colours of the dialog's box.

use crate::diagnostic::{Diagnostic, Result, meant_or_all};
use crate::gfx::{IndexedImage, Picture, Pixel, Rgb, Role, Screen};
use crate::project::art::Graphics;
use crate::project::manifest::{DialogEntry, Name};

const USUAL_WIDTH: usize = 224;
const USUAL_LINES: usize = 3;
/// Smooth scrolling shows no more.
const WIDEST: usize = 240;
const NARROWEST: usize = 64;
const HIGHEST: usize = 176;
const PADDING: usize = 8;
const LINE_GAP: usize = 4;

pub struct DialogBox {
    width: usize,
    height: usize,
    pub lines: usize,
    /// Its place among the game's fonts.
    pub font: usize,
    paper: u8,
    rim: u8,
}

impl DialogBox {
    pub fn new(entry: &DialogEntry, graphics: &Graphics) -> Result<Self> {
        let names: Vec<String> = graphics.fonts.iter().map(|font| font.name.to_string()).collect();
        let name = entry
            .font
            .as_ref()
            .or(graphics.first_font().map(|font| &font.name))
            .map(Name::to_string)
            .unwrap_or_default();
        let Some(font) = names.iter().position(|own| *own == name) else {
            let known: Vec<&str> = names.iter().map(String::as_str).collect();
            let error = Diagnostic::error(format!("[dialog] names the font `{name}`, which the game does not have"));
            return Err(error.help(meant_or_all(&name, "fonts", &known)).into());
        };
        let (width, lines) =
            (entry.width.unwrap_or(USUAL_WIDTH), entry.lines.map_or(USUAL_LINES, |lines| lines.get().into()));
        let height = lines * (graphics.fonts[font].letters.size.height + LINE_GAP) - LINE_GAP + 2 * PADDING;
        if !(NARROWEST..=WIDEST).contains(&width) || width % 4 != 0 || height > HIGHEST {
            let help = format!(
                "its `width` is a multiple of 4 from {NARROWEST} to {WIDEST}, and its `lines` take up to {HIGHEST} pixels"
            );
            return Err(Diagnostic::error(format!("the dialog's box would be {width}x{height}")).help(help).into());
        }
        let palette = graphics.palettes[&Name::main()];
        let nearest = |colour: Rgb| {
            IndexedImage::new(&Picture::from_fn(1, 1, |_, _| Pixel::opaque(colour)), &palette, Role::Backdrop).at(0, 0)
        };
        let (paper, rim) = (nearest(entry.paper.unwrap_or(Rgb([0; 3]))), entry.rim.map_or(palette.lightest(), nearest));
        Ok(Self { width, height, lines, font, paper, rim })
    }

    pub fn text_width(&self) -> usize {
        self.width - 2 * PADDING
    }

    pub fn constants(&self) -> [(&'static str, usize); 7] {
        [
            ("dialog.X", (Screen::WIDTH - self.width) / 2),
            ("dialog.WIDTH", self.width),
            ("dialog.HEIGHT", self.height),
            ("dialog.LINES", self.lines),
            ("dialog.PADDING", PADDING),
            ("dialog.PAPER", self.paper.into()),
            ("dialog.RIM", self.rim.into()),
        ]
    }
}
