//! Moves a path off the grid until it touches nothing, and turns it into steering.
//!
//! This is position-based dynamics, with the path as a chain. Each contact pushes two neighbouring
//! points out of the hazard, and they drag the rest along as far as the ship's speed requires.

use glam::{DVec2, dvec2};

use super::fixed_hazards::{Passing, Slice};
use crate::sim::{Input, ShipState};

const MAX_ROUNDS: usize = 40;
/// The path is first given this much room, and less in each round in which a gap is too narrow.
const FIRST_MARGIN: f64 = 0.05;
const MARGIN_FALLOFF: f64 = 0.85;
const LAST_MARGIN: f64 = 0.008;
/// A tick is tested for contacts each time that the ship has moved this far, up to a limit.
const SAMPLE_SPACING: f64 = 0.12;
const MAX_SAMPLES: f64 = 16.0;
/// A point is pushed no further than this at once, because the hazard's surface curves.
const MAX_PUSH: f64 = 0.15;
/// The least steering that chooses the direction of a roll.
const LEAST_STEERING: f64 = 1.0 / Input::MAX_STEER as f64;

/// One tick of a path.
pub struct Step<'a> {
    /// What can hurt the ship in it.
    pub hazards: Vec<&'a Passing>,
    /// How far a roll carries the ship to the right.
    pub drift: f64,
    /// The direction of the roll that starts in it, which the steering has to agree with.
    pub roll_direction: Option<f64>,
}

pub struct Chain<'a> {
    /// Where the ship is now, which cannot move, and where it is after each step.
    pub points: Vec<DVec2>,
    pub steps: Vec<Step<'a>>,
    /// How far full steering moves the ship in a tick.
    pub max_move: DVec2,
}

impl Chain<'_> {
    /// If the path cannot be freed, the error is the first step that still touches something.
    pub fn relax(&mut self) -> Result<(), usize> {
        let mut margin = FIRST_MARGIN;
        for _ in 0..MAX_ROUNDS {
            self.drag_later_points(0, false);
            let mut has_moved = false;
            for step in 0..self.steps.len() {
                has_moved |= self.push_out(step, margin);
            }
            if !has_moved {
                return Ok(());
            }
            margin = (margin * MARGIN_FALLOFF).max(LAST_MARGIN);
        }
        self.drag_later_points(0, false);
        let is_touching = |step: &usize| {
            let mut hazards = self.steps[*step].hazards.iter();
            hazards.any(|passing| self.deepest_contact(*step, passing, 0.0).is_some())
        };
        (0..self.steps.len()).find(is_touching).map_or(Ok(()), Err)
    }

    /// Returns the steering that follows the path. Each tick makes up for the rounding of the last.
    pub fn steering(&self) -> Vec<Input> {
        let mut position = self.points[0];
        let steer = |step: usize| {
            let [least, most] = self.move_limits(step);
            let drift = dvec2(self.steps[step].drift, 0.0);
            let wanted = (self.points[step + 1] - position).clamp(least, most) - drift;
            let input = Input::from_steering(wanted / self.max_move);
            position += input.steer_vector() * self.max_move + drift;
            position = ShipState::clamp_position(position);
            input
        };
        (0..self.steps.len()).map(steer).collect()
    }

    /// Returns the least and the most that the ship can move in a step, on each axis.
    fn move_limits(&self, step: usize) -> [DVec2; 2] {
        let Step { drift, roll_direction, .. } = self.steps[step];
        let [least_x, most_x] = match roll_direction {
            Some(direction) if direction > 0.0 => [LEAST_STEERING, 1.0],
            Some(_) => [-1.0, -LEAST_STEERING],
            None => [-1.0, 1.0],
        };
        [dvec2(least_x, -1.0), dvec2(most_x, 1.0)].map(|it| it * self.max_move + dvec2(drift, 0.0))
    }

    /// Returns the instant of a step at which the ship is nearest to a hazard, the hazard then, and
    /// their gap, if that is under `margin`.
    fn deepest_contact(
        &self,
        step: usize,
        passing: &Passing,
        margin: f64,
    ) -> Option<(f64, Slice, f64)> {
        let (from, to) = (self.points[step], self.points[step + 1]);
        let contact_at = |time: f64| {
            let slice = passing.slice_at(time);
            let gap = slice.gap(from.lerp(to, time));
            (time, slice, gap)
        };
        let [first, last] = passing.times_alongside();
        let speed = from.distance(to) + passing.sideways_travel() + passing.forward_travel();
        let travel = speed * (last - first);
        if contact_at(first.midpoint(last)).2 - travel / 2.0 > margin {
            return None;
        }
        let count = (travel / SAMPLE_SPACING).ceil().clamp(1.0, MAX_SAMPLES);
        let times = (0..=count as u32).map(|it| first + (last - first) * f64::from(it) / count);
        times.map(contact_at).min_by(|a, b| a.2.total_cmp(&b.2)).filter(|it| it.2 < margin)
    }

    /// Pushes a step out of each hazard that it is too near. Returns whether there was one.
    fn push_out(&mut self, step: usize, margin: f64) -> bool {
        /// Aiming a little past the margin lets the path settle in fewer rounds.
        const OVERSHOOT: f64 = 1.2;

        let mut has_moved = false;
        for index in 0..self.steps[step].hazards.len() {
            let passing = self.steps[step].hazards[index];
            let Some((time, slice, gap)) = self.deepest_contact(step, passing, margin) else {
                continue;
            };
            let slope = slope_at(&slice, self.points[step].lerp(self.points[step + 1], time));
            let push = slope * (margin * OVERSHOOT - gap) / slope.length_squared().max(1e-6);
            let push = push.clamp_length_max(MAX_PUSH);

            // The end that is nearer to the contact moves more, so a step can turn to fit a gap.
            let weights = dvec2(if step == 0 { 0.0 } else { 1.0 - time }, time);
            let shares = weights / weights.length_squared().max(0.25);
            for (point, share) in self.points[step..].iter_mut().zip(shares.to_array()) {
                *point = ShipState::clamp_position(*point + push * share);
            }
            if time > 0.5 {
                self.drag_earlier_points(step + 1);
                self.drag_later_points(step + 1, true);
            } else {
                self.drag_earlier_points(step);
                self.drag_later_points(step, true);
            }
            has_moved = true;
        }
        has_moved
    }

    fn drag_earlier_points(&mut self, moved: usize) {
        for step in (1..moved).rev() {
            let ([least, most], later) = (self.move_limits(step), self.points[step + 1]);
            let dragged = self.points[step].clamp(later - most, later - least);
            // A push moves two points, so the first link can be slack while the next is not.
            if step + 1 < moved && dragged == self.points[step] {
                return;
            }
            self.points[step] = ShipState::clamp_position(dragged);
        }
        // The pull has reached the ship itself, which pulls back.
        self.drag_later_points(0, false);
    }

    /// With `stops_at_slack`, the points after the first one that need not move are left alone.
    fn drag_later_points(&mut self, moved: usize, stops_at_slack: bool) {
        for step in moved..self.steps.len() {
            let ([least, most], earlier) = (self.move_limits(step), self.points[step]);
            let dragged = self.points[step + 1].clamp(earlier + least, earlier + most);
            if stops_at_slack && step > moved && dragged == self.points[step + 1] {
                return;
            }
            self.points[step + 1] = ShipState::clamp_position(dragged);
        }
    }
}

/// Returns how the gap to a hazard grows as the ship moves to the right, and as it moves up.
fn slope_at(slice: &Slice, position: DVec2) -> DVec2 {
    const NUDGE: f64 = 1e-4;
    let along = |axis: DVec2| (slice.gap(position + axis * NUDGE) - slice.gap(position)) / NUDGE;
    dvec2(along(DVec2::X), along(DVec2::Y))
}
