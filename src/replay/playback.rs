//! Plays a replay back, to watch it or to verify it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::recorded_frames::DecoderState;
use super::{Replay, unpack_input};
use crate::sim::{Event, RULES_VERSION, RunReport, Sim, Snapshot};

pub struct Playback {
    replay: Arc<Replay>,
    /// Inputs played so far.
    played: usize,
    source: Source,
}

enum Source {
    Rules(Box<Sim>),
    /// With the number of the track's bytes that are left.
    Track(Box<DecoderState>, usize),
}

impl Playback {
    pub fn new(replay: Arc<Replay>) -> Self {
        if replay.rules_version() == RULES_VERSION {
            return Self {
                source: Source::Rules(Box::new(Sim::new(replay.setup()))),
                replay,
                played: 0,
            };
        }
        let mut known = DecoderState::default();
        let left = known.read(&replay.contents.track).map_or(0, |(_, rest)| rest.len());
        Self { source: Source::Track(Box::new(known), left), replay, played: 0 }
    }

    pub fn tick(&self) -> u32 {
        self.replay.first_tick() + self.played as u32
    }

    /// Plays one tick and returns its events; nothing at the end.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let contents = &self.replay.contents;
        let input = unpack_input(*contents.inputs.get(self.played)?);
        let events = match &mut self.source {
            Source::Rules(sim) if sim.outcome().is_some() => return None,
            Source::Rules(sim) => {
                sim.step(input);
                sim.events().to_vec()
            }
            Source::Track(known, left) => {
                let (events, rest) = known.read(&contents.track[contents.track.len() - *left..])?;
                *left = rest.len();
                events
            }
        };
        self.played += 1;
        Some(events)
    }

    pub fn snapshot(&self) -> Snapshot {
        match &self.source {
            Source::Rules(sim) => sim.snapshot(),
            Source::Track(known, _) => {
                let mut seen = known.snapshot(self.tick());
                if self.played == 0 {
                    seen.ship.previous_position = seen.ship.position;
                }
                seen
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum ReplayVerdict {
    Matches,
    /// Counting from 1, the first second of the replay in which the run is not as recorded.
    Differs {
        second: u32,
    },
    OtherRules,
}

impl Replay {
    /// Plays its inputs again, and returns how that went. Under other rules, that is the recorded result.
    pub fn verify(&self, mut progress: impl FnMut(u32)) -> (ReplayVerdict, RunReport) {
        if self.rules_version() != RULES_VERSION {
            return (ReplayVerdict::OtherRules, self.report.clone());
        }
        let mut sim = Sim::new(self.setup());
        let mut differs = None;
        for (second, inputs) in (1..).zip(self.contents.inputs.chunks(60)) {
            inputs.iter().for_each(|input| sim.step(unpack_input(*input)));
            let recorded = self.contents.checksums.get(second as usize - 1);
            if recorded.is_some_and(|recorded| *recorded != sim.checksum().to_le_bytes()) {
                differs.get_or_insert(second);
            }
            progress(second);
        }
        let (report, ticks) = (sim.report(), self.contents.inputs.len() as u32);
        if !bears_out(&json!(report), &self.contents.facts.report)
            || sim.now().tick != self.last_tick()
        {
            differs.get_or_insert(ticks.div_ceil(60).max(1));
        }
        (differs.map_or(ReplayVerdict::Matches, |second| ReplayVerdict::Differs { second }), report)
    }

    /// What [`Self::verify`] found, for people.
    pub fn describe_verdict(&self, verdict: &ReplayVerdict, report: &RunReport) -> String {
        let (recorded, played) = (self.report.summary(), report.summary());
        match verdict {
            ReplayVerdict::Matches => format!("verified: {played}"),
            ReplayVerdict::Differs { second } => {
                format!(
                    "mismatch: the run first differs in second {second}\nrecorded: {recorded}\nplayed:   {played}"
                )
            }
            ReplayVerdict::OtherRules => {
                let versions = format!(
                    "it has version {}, and this game has version {RULES_VERSION}",
                    self.rules_version()
                );
                format!(
                    "not verified: the rules differ ({versions}). It can still be watched\nrecorded: {recorded}"
                )
            }
        }
    }
}

/// Whether two reports agree in the fields that both have: another version's may have more.
fn bears_out(played: &Value, recorded: &Value) -> bool {
    match (played, recorded) {
        (Value::Object(played), Value::Object(recorded)) => recorded
            .iter()
            .all(|(field, recorded)| played.get(field).is_none_or(|it| bears_out(it, recorded))),
        _ => played == recorded,
    }
}
