//! How much one pass may do, because repeats and macros let a few lines ask for any amount.

use super::assembler::Assembler;
use super::fault::Fault;

const MOST_STATEMENTS: usize = 10_000_000;
const MOST_TEXT: usize = 32 << 20;
const MOST_LABELS: usize = 1_000_000;
const MOST_DISPLAYED: usize = 4 << 20;

#[derive(Default)]
pub struct Work {
    statements: usize,
    /// The bytes of statements, and of the full names of the labels that they define.
    pub text: usize,
    pub displayed: usize,
}

impl Assembler<'_> {
    /// Counts a statement of `length` bytes, run or passed over, and gives up if the pass has done too much.
    pub(super) fn count_statement(&mut self, length: usize) {
        self.work.statements += 1;
        self.work.text += length;
        let excess = match self.work {
            Work { statements: MOST_STATEMENTS.., .. } => format!("{MOST_STATEMENTS} statements"),
            Work { text: MOST_TEXT.., .. } => format!("{} MB of text", MOST_TEXT >> 20),
            Work { displayed: MOST_DISPLAYED.., .. } => format!("{} MB of DISPLAY", MOST_DISPLAYED >> 20),
            _ if self.labels.count() > MOST_LABELS => format!("{MOST_LABELS} labels"),
            _ => return,
        };
        let fault = Fault::unsupported(format!("sources that expand to more than {excess}"));
        self.give_up(fault.help("check the counts of the repeats around this line, or assemble with sjasmplus"));
    }
}
