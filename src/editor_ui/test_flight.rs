//! Starts and ends test flights, in which the level is flown from the cursor without being saved.

use super::input::InputQueue;
use super::{DeferredAction, Editor};
use crate::editor::ObjectInstance;
use crate::screens::{Game, TestFlight, panels};

/// A test flight starts this long before the cursor if the cursor is on a selected object.
const RUN_UP_SECONDS: f64 = 2.0;
/// The cursor is on an object if their beats differ by less than this.
const SAME_BEAT_TOLERANCE: f64 = 0.01;

/// Who flies the ship in a test flight.
#[derive(Clone, Copy, PartialEq)]
pub enum TestPilot {
    Player,
    Autopilot,
}

impl Editor {
    /// Asks for a test flight to start in the next update, unless the level has errors.
    pub(super) fn request_test_flight(&mut self, pilot: TestPilot) {
        if !self.session.draft.is_valid {
            self.show_status("The level has errors, and cannot be flown until they are put right.");
            return;
        }
        self.session.end_undo_step();
        self.is_playing = false;
        self.deferred_action = Some(DeferredAction::StartTestFlight(pilot));
    }

    /// Starts flying from the cursor. Placing an object puts the cursor on it, and a flight from
    /// there would never see it, so then the flight starts a little earlier.
    pub(super) fn start_test_flight(&mut self, game: &mut Game, pilot: TestPilot) {
        let level = &self.session.draft.level;
        let is_selected_at_cursor = |instance: &ObjectInstance| {
            (instance.placement.beat - self.cursor_beat).abs() < SAME_BEAT_TOLERANCE
                && self.session.is_selected(instance)
        };
        let mut beat = self.cursor_beat;
        if self.session.draft.instances.iter().any(is_selected_at_cursor) {
            beat += level.track.tempo.beats_in(-RUN_UP_SECONDS, beat).floor();
        }

        // A fight is joined a tick before it begins, so that it keeps the beats that the plan
        // shows.
        let latest_beat = self.session.draft.phase.map_or(level.length, |phase| {
            level.track.beat_at_tick(phase.arrival.tick.saturating_sub(1))
        });
        let start = self.start_point_at(beat.clamp(0.0, latest_beat));
        let autopilot = pilot == TestPilot::Autopilot;
        self.test_flight =
            Some(TestFlight::new(game, self.file.path(), level.clone(), start, autopilot));
    }

    pub(super) fn end_test_flight(&mut self, summary: String) {
        self.test_flight = None;
        self.show_and_print_status(summary);
        // The keys that flew the ship are still queued, and must not be taken as edits.
        panels::set_up_egui();
        self.own_files.forget_fonts();
        self.input = InputQueue::new();
        self.seconds_since_input = 0.0;
    }
}
