//! Catches Ctrl+C and a request to terminate, so that the game can save before it exits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub struct TerminationSignal {
    /// The number of the signal that was received, or 0.
    number: Arc<AtomicUsize>,
}

impl TerminationSignal {
    /// A signal that cannot be caught goes on ending the process at once.
    pub fn catch() -> Self {
        let number = Arc::<AtomicUsize>::default();
        let was_received = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends the process at once, in case the frame loop is stuck.
            flag::register_conditional_default(signal, was_received.clone())
                .and_then(|_| flag::register(signal, was_received.clone()))
                .and_then(|_| flag::register_usize(signal, number.clone(), signal as usize))
                .ok();
        }
        Self { number }
    }

    pub fn was_received(&self) -> bool {
        self.number.load(Ordering::Relaxed) != 0
    }

    /// Ends the process as the signal would have, so that a shell sees the usual status.
    pub fn reraise(&self) {
        let signal = self.number.load(Ordering::Relaxed) as i32;
        signal_hook::low_level::emulate_default_handler(signal).ok();
    }
}
