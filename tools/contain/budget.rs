//! Adds up what the parts of a file ask for, because a few bytes can ask for any amount of memory or time.

use std::cell::Cell;
use std::fmt::Display;

use crate::diagnostic::{Diagnostic, Result};

pub struct Budget {
    most: usize,
    spent: Cell<usize>,
    what: &'static str,
    help: &'static str,
}

impl Budget {
    /// `what` is counted, as in "the cells of all layers".
    pub const fn new(most: usize, what: &'static str, help: &'static str) -> Self {
        Self { most, spent: Cell::new(0), what, help }
    }

    /// Fails if `part` of the file takes the total past the limit.
    pub fn spend(&self, amount: usize, part: impl Display) -> Result<()> {
        let (total, Self { most, what, .. }) = (self.spent.get().saturating_add(amount), self);
        self.spent.set(total);
        if total <= *most {
            return Ok(());
        }
        Err(Diagnostic::error(format!("{part} brings {what} to {total}; the limit is {most}")).help(self.help).into())
    }
}
