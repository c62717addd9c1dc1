//! Runs one search for a route on a thread of its own.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::solver::{SolverMessage, SolverRoute};
use crate::pilot::{Route, Solver};
use crate::sim::RunSetup;

pub(super) struct SearchJob(Receiver<SolverMessage>);

impl SearchJob {
    pub fn start(setup: RunSetup) -> Self {
        let (sender, receiver) = channel();
        let search = move || {
            let mut solver = Solver::new(setup.clone(), Route::default());
            // Sending fails once the job has been dropped, and that stops the search.
            while sender.send(SolverMessage::ReachedBeat(solver.beat())).is_ok() {
                if let Some(solution) = solver.advance() {
                    let route = SolverRoute::new(setup, &solution);
                    return drop(sender.send(SolverMessage::Finished(Some(route))));
                }
            }
        };
        // If the thread cannot start, the sender is dropped, and the search ends with no route.
        std::thread::Builder::new().name("solver".to_owned()).spawn(search).ok();
        Self(receiver)
    }

    /// Returns the latest news since the last call, if there is any.
    pub fn poll(&mut self) -> Option<SolverMessage> {
        let mut latest = None;
        loop {
            match self.0.try_recv() {
                Ok(finished @ SolverMessage::Finished(_)) => return Some(finished),
                Ok(progress) => latest = Some(progress),
                Err(TryRecvError::Empty) => return latest,
                Err(TryRecvError::Disconnected) => return Some(SolverMessage::Finished(None)),
            }
        }
    }
}
