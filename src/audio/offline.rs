//! Runs the mixer without a sound device, and renders samples on demand.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

use super::mixer::Mixer;
use super::{MixerCommand, MusicState, SAMPLE_RATE, Volumes, boss_cues, cues};
use crate::content::{Level, TICKS_PER_SECOND};
use crate::sim::{Event, Snapshot};

const CHANNELS: u16 = 2;
const FRAMES_PER_TICK: usize = (SAMPLE_RATE as f64 / TICKS_PER_SECOND) as usize;

/// A kira backend that only stores the renderer, so that its owner can ask it for samples.
struct OfflineBackend {
    renderer: Option<Renderer>,
}

impl Backend for OfflineBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

/// A mixer whose time passes only when [`Self::render_tick`] is called.
pub struct OfflineMixer {
    mixer: Mixer<OfflineBackend>,
    pub(super) volumes: Volumes,
    samples: [f32; CHANNELS as usize * FRAMES_PER_TICK],
}

impl OfflineMixer {
    pub fn new(volumes: Volumes) -> Self {
        let mixer = Mixer::new((), SAMPLE_RATE).expect("the offline backend needs no device");
        Self { mixer, volumes, samples: [0.0; _] }
    }

    pub(super) fn execute(&mut self, command: MixerCommand) {
        self.mixer.execute(command, self.volumes);
    }

    /// Tells the mixer where the music should be. Call this before each tick is rendered.
    pub fn sync_music(&mut self, state: MusicState) {
        self.execute(MixerCommand::SyncMusic(state));
    }

    /// Plays the sounds for one tick's events, given the snapshots from before and after the tick.
    pub fn play_events(
        &mut self,
        level: &Level,
        events: &[Event],
        previous: &Snapshot,
        current: &Snapshot,
    ) {
        for cue in cues::for_tick(level, events, previous, current) {
            self.execute(MixerCommand::PlaySound(cue));
        }
    }

    /// Plays the sounds of a boss's death. Call this in each tick after a run's `last` snapshot.
    pub fn play_ending(&mut self, level: &Level, last: &Snapshot, ticks_since_end: u32) {
        for cue in boss_cues::for_death(level, last, ticks_since_end) {
            self.execute(MixerCommand::PlaySound(cue));
        }
    }

    /// Renders the sound of one simulation tick, as interleaved left and right samples.
    pub fn render_tick(&mut self) -> &[f32] {
        let renderer = self.mixer.backend_mut().renderer.as_mut().expect("kira starts its backend");
        renderer.on_start_processing();
        renderer.process(&mut self.samples, CHANNELS);
        // This call also publishes the clocks' times, which the next command has to see.
        renderer.on_start_processing();
        &self.samples
    }
}
