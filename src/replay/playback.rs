//! Steps through a replay one tick at a time, to watch it.

use std::sync::Arc;

use super::Replay;
use super::recorded_frames::DecoderState;
use crate::sim::{Event, Sim, Snapshot};

/// A position in a replay. It only moves forwards; to seek back, start a new one.
pub struct Playback {
    replay: Arc<Replay>,
    ticks_played: usize,
    source: PlaybackSource,
}

/// Where a playback gets its snapshots and events from.
enum PlaybackSource {
    /// The replay has the current rules, so its inputs are simulated again.
    Simulation(Box<Sim>),
    /// The replay has other rules, so its recorded frames are decoded.
    RecordedFrames {
        decoder: Box<DecoderState>,
        /// The offset of the next frame in the replay's encoded frames.
        next_offset: usize,
    },
}

impl Playback {
    /// Starts at the replay's first tick.
    pub fn new(replay: Arc<Replay>) -> Self {
        let source = if replay.has_current_rules() {
            PlaybackSource::Simulation(Box::new(Sim::new(replay.setup())))
        } else {
            // The first frame holds the starting state.
            let frames = &replay.body.frames;
            let mut decoder = Box::new(DecoderState::starting_with(replay.setup().start.flags));
            let first_frame = decoder.decode_frame(frames, replay.first_tick());
            let bytes_left = first_frame.map_or(0, |(_, rest)| rest.len());
            PlaybackSource::RecordedFrames { decoder, next_offset: frames.len() - bytes_left }
        };
        Self { replay, ticks_played: 0, source }
    }

    /// The current tick, counted from the start of the level.
    pub fn tick(&self) -> u32 {
        self.replay.first_tick() + self.ticks_played as u32
    }

    /// Plays one tick and returns its events, or returns `None` at the end of the replay.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let body = &self.replay.body;
        let next_tick = self.tick() + 1;
        let input = *body.inputs.get(self.ticks_played)?;
        let events = match &mut self.source {
            PlaybackSource::Simulation(sim) if sim.outcome().is_some() => return None,
            PlaybackSource::Simulation(sim) => {
                sim.step(input.into());
                sim.events().to_vec()
            }
            PlaybackSource::RecordedFrames { decoder, next_offset } => {
                let (events, rest) =
                    decoder.decode_frame(&body.frames[*next_offset..], next_tick)?;
                *next_offset = body.frames.len() - rest.len();
                events
            }
        };
        self.ticks_played += 1;
        Some(events)
    }

    pub fn snapshot(&self) -> Snapshot {
        match &self.source {
            PlaybackSource::Simulation(sim) => sim.snapshot(),
            PlaybackSource::RecordedFrames { decoder, .. } => {
                let mut snapshot = decoder.snapshot(self.tick());
                // The first frame moves the ship from the origin to its start, which is not flight.
                if self.ticks_played == 0 {
                    snapshot.ship.previous_position = snapshot.ship.position;
                }
                snapshot
            }
        }
    }
}
