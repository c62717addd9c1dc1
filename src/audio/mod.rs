//! Sound. It lives on a thread of its own, so that neither making sounds nor waiting for a device
//! ever holds up a frame.

mod cues;
mod device;
mod sounds;

use std::sync::mpsc::{SyncSender, sync_channel};

pub use sounds::Sound;

use crate::sim::{Event, Snapshot};

/// Sounds that wait for the thread. Any more are dropped: they would be too late to mean anything.
const QUEUE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cue {
    sound: Sound,
    /// From -1 on the left to 1 on the right.
    pan: f32,
    semitones: f32,
}

pub struct Audio {
    cues: SyncSender<(Cue, f32)>,
    volume: f32,
}

impl Audio {
    /// With no sound device, it says so once and stays silent.
    pub fn start() -> Self {
        let (sender, receiver) = sync_channel(QUEUE);
        std::thread::spawn(move || device::serve(&receiver));
        Self { cues: sender, volume: 1.0 }
    }

    /// Each from 0 to 1.
    pub fn set_volumes(&mut self, _music: f64, effects: f64) {
        self.volume = effects as f32;
    }

    pub fn play(&self, sound: Sound) {
        self.cues.try_send((Cue { sound, pan: 0.0, semitones: 0.0 }, self.volume)).ok();
    }

    /// Sounds one tick's events. `before` is the snapshot of the tick before, and `seen` of this one.
    pub fn answer(&self, events: &[Event], before: &Snapshot, seen: &Snapshot) {
        for cue in cues::of(events, before, seen) {
            self.cues.try_send((cue, self.volume)).ok();
        }
    }
}
