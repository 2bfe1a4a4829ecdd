//! Tells who waits for a build what it is doing.

use std::sync::Mutex;

/// The steps that are under way. Several threads can each have one.
pub struct Progress<'a> {
    steps: Mutex<Vec<String>>,
    show: &'a (dyn Fn(&[String]) + Sync),
}

impl<'a> Progress<'a> {
    /// `show` gets the steps whenever one starts or ends.
    pub fn new(show: &'a (dyn Fn(&[String]) + Sync)) -> Self {
        Self { steps: Mutex::default(), show }
    }

    pub fn unseen() -> Self {
        Self::new(&|_| ())
    }

    pub(super) fn step<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.change(|steps| steps.push(name.to_owned()));
        let outcome = work();
        self.change(|steps| steps.retain(|step| step != name));
        outcome
    }

    fn change(&self, change: impl FnOnce(&mut Vec<String>)) {
        if let Ok(mut steps) = self.steps.lock() {
            change(&mut steps);
            (self.show)(&steps);
        }
    }
}
