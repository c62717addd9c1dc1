//! Builds the simulation's [`Input`] for one tick, from whichever device is steering.

use glam::{DVec2, dvec2};

use super::{Controls, InputAction, InputDevice, TOUCH_STICK_RADIUS};
use crate::sim::{Input, ShipState};

/// A key steers this hard in its first tick, and harder in each tick until it reaches 1. A tap then
/// makes a small step, and the ship still responds at once.
const KEY_STEERING_START: f64 = 0.45;
const KEY_STEERING_PER_TICK: f64 = 0.11;
/// A stick gives full steering on an axis at this deflection. It moves within a circle, so on a
/// diagonal it reaches only 0.71 on each axis, and that has to be as fast as holding two keys.
const FULL_STICK_DEFLECTION: f64 = 0.7;
/// The on-screen stick cannot drift, so its dead zone only has to hide a trembling thumb.
const TOUCH_DEAD_ZONE: f64 = 0.08;
/// The ship's whole range of movement is mapped onto this fraction of the window, at its centre.
const MOUSE_AREA_FRACTION: f64 = 0.7;
/// The ship steers fully towards the mouse's target until it is this close, in world units, and
/// then slows down so as not to overshoot.
const MOUSE_BRAKING_DISTANCE: f64 = 0.6;
/// Multiplying by this swaps up and down. Screen positions need it because their y points down.
const FLIP_Y: DVec2 = dvec2(1.0, -1.0);

impl Controls {
    /// Discards presses that have not reached a tick, so that one meant for a menu does not also
    /// act in flight.
    pub fn clear_pending_presses(&mut self) {
        self.pending_presses.clear();
    }

    /// Returns the input for the next tick, and uses up the pending presses. `ship_position` is
    /// needed to steer towards the mouse.
    pub fn take_input(&mut self, ship_position: DVec2) -> Input {
        let pressed = std::mem::take(&mut self.pending_presses);
        // A button that was tapped since the last tick counts as held for this one.
        let held = self.held.iter().filter_map(|button| self.settings.buttons.action_of(*button));
        let active: Vec<InputAction> = pressed.iter().copied().chain(held).collect();

        let from_keys = self.update_key_steering(&active);
        let inversion = if self.settings.invert_y { FLIP_Y } else { DVec2::ONE };
        let steering = match self.active_device {
            InputDevice::Mouse if self.settings.mouse_steering && from_keys == DVec2::ZERO => {
                self.mouse_steering(ship_position)
            }
            InputDevice::Pad => {
                (from_keys + stick_steering(self.stick, self.settings.dead_zone)) * inversion
            }
            InputDevice::Touch => (from_keys + self.touch_steering()) * inversion,
            _ => from_keys * inversion,
        };

        Input {
            fire: self.settings.auto_fire || active.contains(&InputAction::Fire),
            swap: pressed.contains(&InputAction::Swap),
            volley: pressed.contains(&InputAction::Volley),
            roll: pressed.contains(&InputAction::Roll),
            ..Input::from_steering(steering)
        }
    }

    /// Advances the steering from keys and the d-pad by one tick, and returns it.
    fn update_key_steering(&mut self, active: &[InputAction]) -> DVec2 {
        let axes = [[InputAction::Left, InputAction::Right], [InputAction::Down, InputAction::Up]];
        for (steering, [negative, positive]) in self.key_steering.iter_mut().zip(axes) {
            // If two opposite keys are held, the one that was pressed later wins.
            let latest = active.iter().rfind(|action| [negative, positive].contains(action));
            let sign = match latest {
                Some(action) if *action == positive => 1.0,
                Some(_) => -1.0,
                None => 0.0,
            };
            // After a change of direction this is negative, so the ramp begins again.
            let previous_strength = *steering * sign;
            let strength = previous_strength + KEY_STEERING_PER_TICK;
            *steering = sign * strength.clamp(KEY_STEERING_START, 1.0);
        }
        self.key_steering.into()
    }

    fn touch_steering(&self) -> DVec2 {
        let Some((center, thumb)) = self.touch_stick() else { return DVec2::ZERO };
        let deflection = (thumb - center) / TOUCH_STICK_RADIUS;
        stick_steering(deflection.as_dvec2() * FLIP_Y, TOUCH_DEAD_ZONE)
    }

    /// Steers towards the point in the corridor that the mouse pointer stands for.
    fn mouse_steering(&self, ship_position: DVec2) -> DVec2 {
        const MIN: DVec2 = ShipState::MIN_POSITION;
        const MAX: DVec2 = ShipState::MAX_POSITION;

        // This runs from 0 at the bottom left of the mouse's area to 1 at its top right.
        let fraction = self.pointer().as_dvec2() * FLIP_Y / MOUSE_AREA_FRACTION / 2.0 + 0.5;
        let target = (MIN + fraction * (MAX - MIN)).clamp(MIN, MAX);
        (target - ship_position) / MOUSE_BRAKING_DISTANCE
    }
}

/// Converts a stick's position into steering, which can exceed 1 and is clamped later. The dead
/// zone is a circle, and the steering rises from zero at its edge.
fn stick_steering(stick: DVec2, dead_zone: f64) -> DVec2 {
    let deflection = (stick.length() - dead_zone).max(0.0) / (1.0 - dead_zone);
    stick.normalize_or_zero() * deflection / FULL_STICK_DEFLECTION
}
