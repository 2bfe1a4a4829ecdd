//! The form of the manual: links that lead somewhere, and tables without holes.

use std::path::PathBuf;

use crate::support::{files_in, repository};

/// Each page with its lines outside blocks of code.
fn pages() -> Vec<(PathBuf, String)> {
    let others = ["README.md", "examples/platformer/README.md", "examples/shooter/README.md"].map(repository);
    let all = [files_in(&repository("docs")), files_in(&repository("docs/recipes")), others.into()].concat();
    let prose = |page: &PathBuf| std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect();
    all.into_iter()
        .filter(|file| file.extension().is_some_and(|own| own == "md"))
        .map(|page| (page.clone(), prose(&page)))
        .collect()
}

fn anchor(heading: &str) -> String {
    let kept = heading
        .trim_start_matches(['#', ' '])
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            broken.extend(
                (!target.exists() || !heading.is_empty() && !has_heading()).then(|| format!("{page:?}: {link}")),
            );
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn no_table_has_an_empty_cell() {
    let pages = pages();
    let rows = pages
        .iter()
        .flat_map(|(page, text)| text.lines().map(move |line| (page, line)))
        .filter(|row| row.1.starts_with('|'));
    let holed: Vec<_> = rows.filter(|row| row.1.replace(' ', "").contains("||")).collect();
    assert!(holed.is_empty(), "{holed:#?}");
}
