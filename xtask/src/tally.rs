//! Runs `cargo test`, and counts the tests that had to return early as skipped, which Rust's harness counts as passed.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};

/// Names the file to which `skip` in tests/suite/support.rs adds a line: the test's name, a tab and the reason.
const SKIP_LOG: &str = "MSXKIT_SKIP_LOG";

/// Passes on what the tests print, and ends with the tally if any have run.
pub fn run(cargo_test: &mut Command) -> io::Result<ExitStatus> {
    let log = tempfile::NamedTempFile::new()?;
    let mut child = cargo_test.env(SKIP_LOG, log.path()).stdout(Stdio::piped()).spawn()?;
    let (mut printed, mut buffer) = (Vec::new(), [0; 4096]);
    while let Some(count @ 1..) = child.stdout.as_mut().map(|pipe| pipe.read(&mut buffer)).transpose()? {
        printed.extend(&buffer[..count]);
        // A reader that has gone, as `head` does, is no reason to stop.
        let _ = io::stdout().write_all(&buffer[..count]).and_then(|()| io::stdout().flush());
    }
    let status = child.wait()?;
    if let Some(tally) = Tally::read(&String::from_utf8_lossy(&printed), &std::fs::read_to_string(&log)?) {
        let _ = writeln!(io::stdout(), "{tally}");
    }
    Ok(status)
}

struct Tally {
    passed: usize,
    failed: usize,
    /// Tests with `#[ignore]`, which the harness has named already.
    ignored: usize,
    /// The reason for each test.
    skipped: BTreeMap<String, String>,
}

impl Tally {
    fn read(printed: &str, skip_log: &str) -> Option<Self> {
        let results: Vec<&str> = printed.lines().filter_map(|line| line.strip_prefix("test result: ")).collect();
        let total = |what: &str| -> usize {
            let counts = results.iter().flat_map(|result| result.split(['.', ';']));
            counts.filter_map(|count| count.strip_suffix(what)?.trim().parse::<usize>().ok()).sum()
        };
        // The harness ends with an indented list of the failures.
        let has_failed = |name: &str| printed.lines().any(|line| line.strip_prefix("    ") == Some(name));
        let skips = skip_log.lines().filter_map(|line| line.split_once('\t')).filter(|(name, _)| !has_failed(name));
        let skipped: BTreeMap<String, String> = skips.map(|(name, why)| (name.into(), why.into())).collect();
        let passed = total("passed").saturating_sub(skipped.len());
        (!results.is_empty()).then(|| Self { passed, failed: total("failed"), ignored: total("ignored"), skipped })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.skipped.iter().try_for_each(|(name, why)| writeln!(f, "skipped {name}: {why}"))?;
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped.len() + self.ignored)
    }
}

#[cfg(test)]
mod tests {
    use super::Tally;

    const PRINTED: &str = "
test maps::fails ... FAILED
failures:
    maps::fails

test result: FAILED. 5 passed; 1 failed; 0 ignored; 0 measured; 9 filtered out; finished in 1.20s
test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.00s
";

    #[test]
    fn a_skipped_test_is_named_once_and_has_neither_passed_nor_failed() {
        let log = "tiled::b\tno Tiled\nasm::a\tno sjasmplus\ntiled::b\tno Tiled\nmaps::fails\tno corpus\n";
        assert_eq!(
            Tally::read(PRINTED, log).unwrap().to_string(),
            "skipped asm::a: no sjasmplus\nskipped tiled::b: no Tiled\n5 passed, 1 failed, 3 skipped"
        );
    }

    #[test]
    fn there_is_no_tally_when_the_tests_do_not_compile() {
        assert!(Tally::read("", "").is_none());
    }
}
