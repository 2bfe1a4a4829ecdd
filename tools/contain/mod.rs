//! Turns a panic in another crate's parser into an error about the file. A [`Budget`] forestalls aborts and hangs.

mod budget;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::diagnostic::{Diagnostic, Result};
pub use budget::Budget;

thread_local!(static IS_CONTAINED: Cell<bool> = const { Cell::new(false) });

/// Runs `read`, which hands a `kind` of file to a library that may panic on a damaged one.
pub fn contain<T>(kind: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CONTAINED.get() {
                usual(panic);
            }
        }));
    });
    let outer = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_CONTAINED.set(outer);
    outcome.unwrap_or_else(|_| Err(Diagnostic::damaged(kind, "its parts do not fit together").into()))
}
