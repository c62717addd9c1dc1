//! Runs the mixer in a browser. The page asks for samples between frames, and queues them to be
//! played a moment later.

#![warn(dead_code, unused_imports)]

use std::cell::RefCell;

use super::{MixerCommand, OfflineMixer, Volumes};
use crate::platform::page;

thread_local! {
    static MIXER: RefCell<OfflineMixer> = RefCell::new(OfflineMixer::new(Volumes::default()));
}

/// The handle to the page's mixer. It has the same methods as the desktop's, in `device.rs`.
pub struct AudioDevice;

impl AudioDevice {
    pub fn start() -> Self {
        Self
    }

    pub fn send(&self, mut command: MixerCommand, volumes: Volumes) {
        // Samples are heard some time after they are mixed, so the mixer must run ahead, at the
        // beat that the run will have reached by then.
        if let MixerCommand::SyncMusic(state) = &mut command {
            state.play_earlier(page::sound_delay_seconds());
        }
        MIXER.with_borrow_mut(|mixer| {
            mixer.volumes = volumes;
            mixer.execute(command);
        });
    }
}

/// Mixes one tick of sound, and returns the address of its samples for `web/page/sound.js` to copy.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn next_tick_of_sound() -> *const f32 {
    MIXER.with_borrow_mut(|mixer| mixer.render_tick().as_ptr())
}
