//! The browser's stand-in for a background thread. A page has only one thread, so each task runs as
//! soon as it is given.

pub struct BackgroundWorker;

impl BackgroundWorker {
    pub fn start() -> Self {
        Self
    }

    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        task();
    }

    /// Returns true at once, because every task has already finished.
    pub fn wait_until_idle(&self) -> bool {
        true
    }
}
