//! Reads gamepads and makes them rumble in a browser, through `web/page/pads.js`.

use std::collections::VecDeque;

use super::PadEvent;
use crate::platform::page;

pub struct Gamepads {
    /// Events that have been fetched from the page but not yet returned.
    queue: VecDeque<(usize, PadEvent)>,
}

impl Gamepads {
    pub fn open() -> Self {
        Self { queue: VecDeque::new() }
    }

    /// Returns the next waiting event, with the id of the gamepad that it came from.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        if self.queue.is_empty() {
            self.queue = page::pad_events().into();
        }
        self.queue.pop_front()
    }

    /// Makes a gamepad rumble, if it has a motor. `strength` runs from 0 to 1.
    pub fn rumble(&mut self, pad: usize, strength: f32, milliseconds: u32) {
        page::rumble(pad, strength, milliseconds);
    }
}
