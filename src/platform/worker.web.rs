//! A page has one thread, so each task is done at once.

pub struct Worker;

impl Worker {
    pub fn start() -> Self {
        Self
    }

    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        task();
    }

    pub fn wait(&self) -> bool {
        true
    }
}
