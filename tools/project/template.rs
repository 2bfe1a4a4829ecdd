//! Starts a project as a copy of one of the games that come with the toolkit.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::manifest::GameName;
use super::{MANIFEST, Project};
use crate::diagnostic::{Diagnostic, Result};
use crate::{bundle, files};

const README: &str = include_str!("template/README.md");
const TILED_PROJECT: &str = include_str!("template/tiled-project.json");
/// They let an editor find the header. The MSP430 stands in for the Z80, because its `int` has 16 bits too.
const CLANGD_FLAGS: &str = include_str!("template/compile_flags.txt");
const GITIGNORE: &str = "/build/\n*.tiled-session\n";

/// The games that the first release could start from. [`Starter`] has them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Template {
    #[default]
    Walk,
    Platformer,
    Adventure,
}

/// A game to start from. Unlike [`Template`], which it succeeds, this list can grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Starter {
    /// The smallest game: a sprite in a walled garden, with music
    #[default]
    Walk,
    /// Tin Toss: a side-scroller with slopes, lifts and ladders, and enemies to stun, carry and throw
    Platformer,
    /// Ember Isle: three levels seen from above, with a sword, doors, dialogs and saved games
    Adventure,
    /// A vertical shooter: three stages with waves, paths, power-ups and a boss each
    Shooter,
}

/// What a new game is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Language {
    /// Z80 assembly
    #[default]
    Asm,
    /// C, which needs SDCC
    C,
}

/// A template has its C in `c/`, as it lies in a project, and shares all else with its assembly.
fn keep_only(language: Language, contents: &mut Vec<(PathBuf, Vec<u8>)>) -> Result<()> {
    let is_c = |path: &Path| path.starts_with("c");
    if language == Language::Asm {
        contents.retain(|(path, _)| !is_c(path));
        return Ok(());
    }
    if !contents.iter().any(|(path, _)| is_c(path)) {
        return Err(Diagnostic::error("this template is only in assembly")
            .help("`walk` and `platformer` are in C too")
            .into());
    }
    contents.retain(|(path, _)| files::extension(path) != "asm");
    contents.iter_mut().for_each(|(path, _)| *path = path.strip_prefix("c").unwrap_or(path).to_owned());
    contents.push(("compile_flags.txt".into(), CLANGD_FLAGS.into()));
    Ok(())
}

impl From<Template> for Starter {
    fn from(template: Template) -> Self {
        match template {
            Template::Walk => Self::Walk,
            Template::Platformer => Self::Platformer,
            Template::Adventure => Self::Adventure,
        }
    }
}

impl Project {
    /// As [`start`](Self::start), with one of the first release's templates.
    pub fn create(root: &Path, template: Template) -> Result<Self> {
        Self::start(root, template.into())
    }

    /// Makes a game in the folder `root` and names it after that. It never replaces a file.
    pub fn start(root: &Path, template: Starter) -> Result<Self> {
        Self::start_in(Language::Asm, root, template)
    }

    /// As [`start`](Self::start), in a language.
    pub fn start_in(language: Language, root: &Path, template: Starter) -> Result<Self> {
        let folder = std::path::absolute(root).map(|path| files::tidy(&path)).unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let GameName(name) =
            name.try_into().map_err(|why: String| Diagnostic::error(why).help("choose another folder"))?;
        let source = template.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let mut contents = bundle::template(&source);
        keep_only(language, &mut contents)?;
        let main_key = if language == Language::C { "main = \"main.c\"\n" } else { "" };
        for (_, manifest) in contents.iter_mut().filter(|(path, _)| path == Path::new(MANIFEST)) {
            let rename = |line: &str| match line.starts_with("name = ") {
                true => format!("name = {}\n{main_key}", toml::Value::from(name.as_str())),
                false => line.replace("z80src/game/", "src/") + "\n",
            };
            *manifest = files::text(manifest).lines().map(rename).collect::<String>().into();
        }
        let main = match (language, template) {
            (Language::C, _) => "`main.c`. After a build, `build/include/` has each routine with its comment",
            (_, Starter::Adventure) => {
                "`src/main.asm`. After a build, `build/z80src/runtime/` has each routine with its contract"
            }
            _ => "`main.asm`. After a build, `build/z80src/runtime/` has each routine with its contract",
        };
        let own = contents.iter().position(|(path, _)| path == Path::new("README.md")).map(|at| contents.remove(at).1);
        let own = files::text(&own.unwrap_or_default());
        // A template's own README opens with how to get it, and goes on from its first table.
        let guide = own.find("\n| ").map(|table| format!("\n## Controls\n{}", &own[table..])).unwrap_or_default();
        let guide = if language == Language::C { guide.replace(".asm", ".c") } else { guide };
        contents.extend([
            ("README.md".into(), (README.replace("{main}", main).replace("{name}", &name) + &guide).into()),
            (format!("{name}.tiled-project").into(), TILED_PROJECT.into()),
            (".gitignore".into(), GITIGNORE.into()),
        ]);
        // A repository that was made on a hosting site often has these two.
        let is_taken = |path: &Path| root.join(path).symlink_metadata().is_ok();
        contents.retain(|(path, _)| !(is_taken(path) && ["README.md", ".gitignore"].map(Path::new).contains(&&**path)));
        if let Some((taken, _)) = contents.iter().rfind(|(path, _)| is_taken(path)) {
            let error = Diagnostic::error("this file exists, and would be overwritten");
            return Err(error.help("choose a new or empty folder").in_file(&root.join(taken)).into());
        }
        contents.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
        Self::open(root)
    }
}
