//! Gathers the licences of the crates that msxkit is made of, for `msxkit notices` to print.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::repository;

const FILE: &str = "NOTICES.txt";
const PREFACE: &str =
    "msxkit is made with Rust's standard library (MIT or Apache-2.0) and with the crates below. Some are only
used to build or test it, or only on other systems. None is changed, and each one's source is where its line says.
`cargo xtask notices` makes this file from Cargo.lock.
";
const NOTICE_NAMES: [&str; 6] = ["licence", "license", "copying", "copyright", "notice", "unlicense"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    authors: Vec<String>,
    /// The workspace's own packages have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

impl Package {
    /// With those of the C and C++ that it carries. Where that offers the GPL as a choice, the other is taken.
    fn notices(&self) -> Result<Vec<String>> {
        let files = walkdir::WalkDir::new(self.manifest_path.parent().unwrap_or(Path::new(""))).sort_by_file_name();
        let is_notice = |file: &walkdir::DirEntry| {
            let name = file.file_name().to_string_lossy().to_lowercase();
            file.file_type().is_file() && NOTICE_NAMES.iter().any(|start| name.starts_with(start))
        };
        let texts = files.into_iter().flatten().filter(is_notice).map(|file| fs::read_to_string(file.path()));
        let mut texts = texts.collect::<Result<Vec<String>, _>>()?;
        // This licence sets no terms.
        if texts.is_empty() && self.license.as_deref() == Some("WTFPL") {
            return Ok(texts);
        }
        texts.retain(|text| !text.trim_start().starts_with("GNU GENERAL PUBLIC LICENSE"));
        if texts.is_empty() {
            let is_mit = self.license.as_ref().is_some_and(|licence| licence.contains("MIT"));
            ensure!(is_mit, "{} has no licence file, and is not under the MIT licence", self.name);
            let own = fs::read_to_string(repository("LICENSE"))?;
            let terms = own.find("Permission is").context("LICENSE has the MIT licence")?;
            let holders = Some(self.authors.join(", ")).filter(|authors| !authors.is_empty());
            let holders = holders.unwrap_or_else(|| format!("the authors of {}", self.name));
            texts.push(format!(
                "Copyright {holders}\n\n{}",
                &own[terms..][..own[terms..].find("SOFTWARE.").context("its end")? + 9]
            ));
        }
        Ok(texts)
    }
}

/// The name and the version of each crate that is not ours.
fn locked() -> Result<Vec<String>> {
    let lock = fs::read_to_string(repository("Cargo.lock"))?;
    let others = lock.split("[[package]]").filter(|package| package.contains("\nsource = "));
    Ok(others.map(|package| Vec::from_iter(package.split('"').skip(1).step_by(2).take(2)).join(" ")).collect())
}

pub fn write() -> Result<()> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--all-features", "--format-version", "1"])
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let Metadata { packages } = serde_json::from_slice(&output.stdout)?;
    // By its words, each text and the crates that have it.
    let (mut page, mut texts) = (format!("{PREFACE}\n"), BTreeMap::<String, (String, Vec<&str>)>::new());
    for package in packages.iter().filter(|package| package.source.is_some()) {
        let facts = [&package.license, &package.repository].into_iter().flatten().map(|fact| format!(", {fact}"));
        page += &format!("{} {}{}\n", package.name, package.version, facts.collect::<String>());
        for text in package.notices()? {
            let (_, users) = texts.entry(text.split_whitespace().collect()).or_insert((text, Vec::new()));
            users.push(&package.name);
            users.dedup();
        }
    }
    for name in locked()? {
        if !page.contains(&format!("\n{name}, ")) {
            page += &format!("{name}, in Cargo.lock but built on no system\n");
        }
    }
    for (text, users) in texts.into_values() {
        page += &format!("\n======== {}\n\n{}\n", users.join(", "), text.replace('\r', "").trim_matches('\n'));
    }
    Ok(fs::write(repository(FILE), page)?)
}

#[test]
fn the_notices_have_every_locked_crate() {
    let (locked, notices) = (locked().unwrap(), fs::read_to_string(repository(FILE)).unwrap());
    assert!(locked.len() > 100);
    for name in locked {
        assert!(notices.contains(&format!("\n{name}, ")), "{name} is missing: run `cargo xtask notices`");
    }
}
