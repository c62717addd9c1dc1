//! Runs the mixer for the page, which asks for sound between frames and plays it a moment later.

#![warn(dead_code, unused_imports)]

use std::cell::RefCell;

use super::{Motion, Order, Studio, Volumes};
use crate::platform::page;

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::new(Studio::new(Volumes::default()));
}

pub struct Device;

impl Device {
    pub fn start() -> Self {
        Self
    }

    pub fn send(&self, mut order: Order, volumes: Volumes) {
        // The mixer has to be at the beat that the run will have reached when it is heard.
        if let Order::Follow(playing) = &mut order
            && let Motion::Following(speed) = playing.motion
        {
            playing.beat += page::sound_delay_seconds() * speed * playing.piece.bpm / 60.0;
        }
        STUDIO.with_borrow_mut(|studio| {
            studio.volumes = volumes;
            studio.obey(order);
        });
    }
}

/// The address of [`Studio::tick`]'s samples, for `web/page/sound.js` to copy.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn next_tick_of_sound() -> *const f32 {
    STUDIO.with_borrow_mut(|studio| studio.tick().as_ptr())
}
