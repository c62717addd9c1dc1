//! A background thread for slow tasks, such as saving a replay, that must not delay a frame.

use std::sync::mpsc::{Sender, channel};

type Task = Box<dyn FnOnce() + Send>;

/// Runs tasks one at a time, in the order that they were queued.
pub struct BackgroundWorker {
    tasks: Sender<Task>,
}

impl BackgroundWorker {
    pub fn start() -> Self {
        let (tasks, queue) = channel::<Task>();
        std::thread::spawn(move || {
            for task in queue {
                task();
            }
        });
        Self { tasks }
    }

    /// Queues a task, and returns at once.
    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        self.tasks.send(Box::new(task)).ok();
    }

    /// Blocks until every queued task has run. Returns false if one panicked and ended the thread.
    pub fn wait_until_idle(&self) -> bool {
        let (sender, receiver) = channel();
        self.run(move || {
            sender.send(()).ok();
        });
        receiver.recv().is_ok()
    }
}
