//! Follows the tutorials: runs each `sh` block, and writes each block that names a file.

use crate::support::{Folder, blocks, repository};

#[test]
fn the_tutorial_leads_to_a_finished_disk() {
    follow("docs/tutorial.md");
}

#[test]
fn so_does_that_for_c() {
    follow("docs/tutorial-c.md");
}

fn follow(page: &str) {
    let (text, folder) = (std::fs::read_to_string(repository(page)).unwrap(), Folder::new());
    let (mut inside, mut passed) = ("", 0);
    for (heading, body) in blocks(&text) {
        if let Some((_, file)) = heading.split_once(' ') {
            folder.write(&format!("{inside}/{file}"), body);
            continue;
        }
        for line in body.lines() {
            match line.split_once(' ').unwrap() {
                ("cd", name) => inside = name,
                ("msxkit", words) => {
                    let run = folder.succeed(format!("{words} {inside}").trim_end());
                    assert_eq!(run.err, "", "{line}");
                    passed += run.out.matches("\nok ").count();
                }
                _ => panic!("{line}"),
            }
        }
    }
    assert_eq!(passed, 8);
    let uploads = text.lines().last().unwrap().split('`').skip(1).step_by(2);
    assert_eq!(uploads.filter(|file| folder.path(&format!("tag/{file}")).is_file()).count(), 3);
    let won = image::open(folder.path("tag/tests/pictures/won.png")).unwrap().to_rgb8();
    assert!(won.pixels().any(|pixel| pixel.0.iter().all(|&level| level > 180)), "there is no text");
}
