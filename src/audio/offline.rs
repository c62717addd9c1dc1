//! Runs the mixer with no device, as fast as it can.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

use super::mixer::Mixer;
use super::{MixerCommand, MusicState, SAMPLE_RATE, Volumes, cues};
use crate::content::TICKS_PER_SECOND;
use crate::sim::{Event, Snapshot};

const FRAMES_PER_TICK: usize = (SAMPLE_RATE as f64 / TICKS_PER_SECOND) as usize;

/// A backend that keeps kira's renderer, to be asked for samples.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct OfflineMixer {
    mixer: Mixer<Offline>,
    pub(super) volumes: Volumes,
    samples: [f32; 2 * FRAMES_PER_TICK],
}

impl OfflineMixer {
    pub fn new(volumes: Volumes) -> Self {
        Self { mixer: Mixer::new(()).expect("it needs no device"), volumes, samples: [0.0; _] }
    }

    pub(super) fn execute(&mut self, order: MixerCommand) {
        self.mixer.execute(order, self.volumes);
    }

    pub fn sync_music(&mut self, playing: MusicState) {
        self.execute(MixerCommand::SyncMusic(playing));
    }

    /// As [`super::Audio::answer`].
    pub fn play_events(&mut self, events: &[Event], before: &Snapshot, seen: &Snapshot) {
        cues::for_events(events, before, seen)
            .into_iter()
            .for_each(|cue| self.execute(MixerCommand::PlaySound(cue)));
    }

    /// The next tick of sound, left and right in turn.
    pub fn render_tick(&mut self) -> &[f32] {
        let renderer = self.mixer.backend().0.as_mut().expect("kira starts its backend");
        renderer.on_start_processing();
        renderer.process(&mut self.samples, 2);
        // This is also when kira tells its handles the time.
        renderer.on_start_processing();
        &self.samples
    }
}
