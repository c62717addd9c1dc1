//! Does tasks in turn, on a thread of its own.

use std::sync::mpsc::{Sender, channel};

pub struct BackgroundWorker(Sender<Box<dyn FnOnce() + Send>>);

impl BackgroundWorker {
    pub fn start() -> Self {
        let (tasks, queue) = channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || queue.into_iter().for_each(|task| task()));
        Self(tasks)
    }

    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        self.0.send(Box::new(task)).ok();
    }

    /// Returns when every task so far is over, and says whether all came to their end.
    pub fn wait_until_idle(&self) -> bool {
        let (done, signal) = channel();
        self.run(move || done.send(()).unwrap_or_default());
        signal.recv().is_ok()
    }
}
