//! Saves and compares the pictures that a script has asked for.

use std::path::{Path, PathBuf};

use super::view::View;
use super::{Outcome, Rig};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::files;
use crate::gfx::{self, Picture, Screen};

/// One run of a script, which has left its views in the folder `work`.
pub struct Requests<'a> {
    pub rig: &'a Rig,
    pub script: &'a Path,
    pub index: usize,
    pub work: &'a Path,
    pub saves_pictures: bool,
}

impl Requests<'_> {
    /// `requests` has a line of fields for each. A wrong picture came before whatever ended the test, so it is told first.
    pub fn serve(&self, requests: &str, outcome: &mut Outcome) {
        let (mut failures, mut last_words) = (Vec::new(), Vec::from_iter(outcome.failure.take()));
        for request in requests.lines() {
            let fields: Vec<&str> = request.split('\t').collect();
            let number = |place: usize| fields.get(place).and_then(|field| field.parse().ok()).unwrap_or(0);
            let packed = files::read(&self.work.join(format!("{}.views", number(1)))).unwrap_or_default();
            let mut unpacked = flate2::read::GzDecoder::new(packed.as_slice());
            let mut screens = std::iter::from_fn(|| View::read(&mut unpacked)).map(|view| view.draw()).peekable();
            let Some(first) = screens.peek().cloned() else { continue };
            let served = match fields[..] {
                ["failure", _] => self.keep(&outcome.name, first.image.to_png(&first.palette)).map(|path| {
                    last_words.push(format!("screenshot: {}", path.display()));
                }),
                ["screenshot", _, path, _] if self.saves_pictures => {
                    self.save(path, "png", || Ok(first.image.scaled(number(3)).to_png(&first.palette)), outcome)
                }
                ["gif", _, path, _, _] if self.saves_pictures => {
                    self.save(path, "gif", || gfx::animation(screens, number(3), number(4)), outcome)
                }
                ["golden", _, name, .., whereabouts] => {
                    let image = first.image.crop(number(3), number(4), number(5), number(6));
                    let wrong = self.compare(name, &Screen { image, ..first }, outcome);
                    wrong.map(|wrong| failures.extend(wrong.map(|(why, help)| format!("{why}\n{whereabouts}\n{help}"))))
                }
                _ => Ok(()),
            };
            failures.extend(served.err().map(|errors| errors.to_string()));
        }
        failures.extend(last_words);
        outcome.failure = (!failures.is_empty()).then(|| failures.join("\n"));
    }

    fn save(
        &self,
        path: &str,
        extension: &str,
        make: impl FnOnce() -> Result<Vec<u8>>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let path = files::tidy(&self.rig.folder.join(path));
        if files::extension(&path) != extension {
            return Err(Diagnostic::error(format!("this picture's name must end in .{extension}"))
                .in_file(&path)
                .into());
        }
        files::write(&path, make()?)?;
        outcome.notes.push(format!("wrote {}", path.display()));
        Ok(())
    }

    /// Writes a picture that explains a failure, under `build/tests/`.
    fn keep(&self, name: &str, png: Vec<u8>) -> Result<PathBuf> {
        let words: Vec<&str> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let script = self.script.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{script}-{}-{:.48}.png", self.index + 1, words.join("-"));
        let path = self.rig.game.file.with_file_name("tests").join(name);
        files::write(&path, png).map(|()| path)
    }

    /// Gives what is wrong, and where to look.
    fn compare(&self, name: &str, screen: &Screen, outcome: &mut Outcome) -> Result<Option<(String, String)>> {
        let path = self.script.with_file_name("pictures").join(format!("{name}.png"));
        let (actual, png) = (screen.image.to_picture(&screen.palette), screen.image.to_png(&screen.palette));
        let golden = files::read(&path).and_then(|bytes| gfx::read(&bytes).map_err(|errors| errors.in_file(&path)));
        let (why, marked) = match golden.map(|document| document.value.into_first_frame()) {
            Ok(golden) => match differences(&actual, &golden) {
                Some((why, marked)) => (format!("the screen differs from {}: {why}", path.display()), marked),
                None => return Ok(None),
            },
            Err(errors) if path.exists() && !self.rig.updates_pictures => return Err(errors),
            Err(_) => (format!("there is no golden picture {}", path.display()), None),
        };
        if self.rig.updates_pictures {
            files::write(&path, png)?;
            outcome.notes.push(format!("wrote {}", path.display()));
            return Ok(None);
        }
        let mut help = format!("screenshot: {}", self.keep(name, png)?.display());
        if let Some(marked) = marked {
            help +=
                &format!("\ndifferences: {}", self.keep(&format!("{name} differences"), marked.to_png())?.display());
        }
        Ok(Some((why, help + "\nif the screen is right, run `msxkit test --update-pictures`")))
    }
}

/// Says how two pictures differ, and marks that in red if they have one size.
fn differences(actual: &Picture, golden: &Picture) -> Option<(String, Option<Picture>)> {
    let [size, expected] = [actual, golden].map(|picture| format!("{}x{}", picture.width, picture.height));
    if size != expected {
        return Some((format!("it is {size}, expected {expected}"), None));
    }
    let places = (0..actual.height).flat_map(|y| (0..actual.width).map(move |x| (x, y)));
    let wrong: Vec<(usize, usize)> =
        places.filter(|&(x, y)| actual.at(x, y).colour != golden.at(x, y).colour).collect();
    let &(x, y) = wrong.first()?;
    let mut marked = actual.clone();
    wrong.iter().for_each(|&place| marked.mark_offender(place, (1, 1)));
    let (count, is, expected) = (counted(wrong.len(), "pixel"), actual.at(x, y).colour, golden.at(x, y).colour);
    Some((format!("{count}; the first, at {x}, {y}, is {is}, expected {expected}"), Some(marked)))
}
