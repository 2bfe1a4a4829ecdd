//! Assembles a game's scenes at one address, and keeps them apart.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::code::Part;
use super::link::including;
use super::manifest::Manifest;
use super::script::Script;
use super::{MANIFEST, Project};
use crate::asm::Survey;
use crate::diagnostic::{Diagnostic, meant_or_all};
use crate::game::SCENE_MARK;
use crate::{c, files};

/// What follows the game's main source. The program goes on after the longest scene.
pub fn source(includes: &BTreeMap<Part, Vec<PathBuf>>) -> String {
    if includes.keys().all(Option::is_none) {
        return String::new();
    }
    let scenes =
        includes.iter().filter_map(|(name, sources)| Some((name.as_ref()?, sources))).map(|(name, sources)| {
            format!(
                r#"        DISPLAY "{SCENE_MARK}"
scenes.{name}.start:
{}scenes.{name}.end:
        ASSERT exist scenes.{name}.end, a MODULE in the game has no ENDMODULE
        IF $ > image.scenes_end
image.scenes_end = $
        ENDIF
        ORG scene.start                         ; fileorg-ok
"#,
                including(sources)
            )
        });
    let end =
        format!("        DISPLAY \"{SCENE_MARK}\"\n        ORG image.scenes_end                    ; fileorg-ok\n");
    format!("scene.start:\nimage.scenes_end = $\n{}{end}", scenes.collect::<String>())
}

/// The mistakes in what the manifest says of scenes.
pub fn check_entries(project: &Project) -> Vec<Diagnostic> {
    let Manifest { scenes, levels, .. } = &project.manifest;
    let names: Vec<String> = scenes.keys().map(ToString::to_string).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let missing = scenes.iter().filter(|(_, entry)| !project.input(&entry.main).is_file()).map(|(name, entry)| {
        Diagnostic::error(format!("the source {} of the scene `{name}` does not exist", entry.main.display()))
    });
    let unknown = levels.iter().filter_map(|(level, entry)| {
        let scene = entry.scene.as_ref().filter(|scene| !scenes.contains_key(scene))?.to_string();
        let error =
            Diagnostic::error(format!("the level `{level}` names the scene `{scene}`, which the game does not have"));
        Some(error.help(if names.is_empty() {
            format!("add [scenes.{scene}]")
        } else {
            meant_or_all(&scene, "scenes", &names)
        }))
    });
    missing.chain(unknown).map(|error| error.in_file(&project.path(MANIFEST.as_ref()))).collect()
}

/// An error for each label of a scene, or of its texts, that another scene names.
pub fn check_references(project: &Project, survey: &Survey, script: &Script) -> Vec<Diagnostic> {
    let homes: BTreeMap<String, String> =
        survey.scenes_labels.clone().into_iter().chain(script.scenes_labels()).collect();
    let errors = survey.scenes_references.iter().filter_map(|((scene, names), (file, line))| {
        let label = survey.meaning(names)?;
        let home = homes.get(label).filter(|home| *home != scene)?;
        let (label, way) = match c::is_source(file) {
            true => {
                (label.strip_prefix('_').unwrap_or(label).replace('.', "_"), format!("`scene_call(scenes_{home}, 0)`"))
            }
            false => (label.clone(), format!("`ld hl,scenes.{home}` and `call scene.call`")),
        };
        let error =
            Diagnostic::error(format!("the scene `{scene}` names `{label}`, which belongs to the scene `{home}`"))
                .note("scenes share one place in RAM, so that one is not there while this one runs")
                .help(format!("move it to the main program; or run the other with {way}"));
        Some(error.in_file(file).on_line(&files::read(&project.path(file)).unwrap_or_default(), *line))
    });
    errors.collect()
}
