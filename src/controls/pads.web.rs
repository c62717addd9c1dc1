//! Gamepads, through the page.

use std::collections::VecDeque;

use super::PadEvent;
use crate::platform::page;

pub struct Pads(VecDeque<(usize, PadEvent)>);

impl Pads {
    pub fn open() -> Self {
        Self(VecDeque::new())
    }

    /// With the number of the pad.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        if self.0.is_empty() {
            self.0 = page::pad_events().into();
        }
        self.0.pop_front()
    }

    /// `strength` runs from 0 to 1. A pad with no motor stays still.
    pub fn rumble(&mut self, pad: usize, strength: f32, milliseconds: u32) {
        page::rumble(pad, strength, milliseconds);
    }
}
