//! The input for one tick, from whichever device is steering.

use glam::{DVec2, Vec2, dvec2};

use super::{Controls, InputAction, InputDevice, TOUCH_STICK_RADIUS};
use crate::sim::{Input, ShipState};

/// A held key steers this hard in its first tick, and fully a few ticks later. That makes a tap a
/// small step, with no wait before the ship answers.
const FIRST_STEER: f64 = 0.45;
const STEER_RISE: f64 = 0.11;
/// A round gate lets a stick reach 0.71 on each axis at a diagonal, and that has to be full steering.
const FULL_PUSH: f64 = 0.7;
/// A thumb on glass does not drift, but it does tremble.
const THUMB_DEAD_ZONE: f64 = 0.08;
/// The corridor is laid over this share of the window.
const POINTER_SPAN: f64 = 0.7;
/// The ship steers fully until it is this near to where the pointer sends it.
const POINTER_BRAKING: f64 = 0.6;

impl Controls {
    /// Drops presses that were meant for a menu.
    pub fn clear_pending_presses(&mut self) {
        self.pending_presses.clear();
    }

    /// `ship` is where the ship is now.
    pub fn take_input(&mut self, ship: DVec2) -> Input {
        let latched = std::mem::take(&mut self.pending_presses);
        let held = self.held.iter().filter_map(|button| self.settings.buttons.action_of(*button));
        let active: Vec<InputAction> = latched.iter().copied().chain(held).collect();
        let flip = dvec2(1.0, if self.settings.invert_y { -1.0 } else { 1.0 });
        let by_keys = self.steer_by_keys(&active);
        let steer = match self.active_device {
            InputDevice::Mouse if self.settings.mouse_steering && by_keys == DVec2::ZERO => {
                self.steer_by_pointer(ship)
            }
            InputDevice::Pad => (by_keys + self.steer_by_stick()) * flip,
            InputDevice::Touch => (by_keys + self.steer_by_thumb()) * flip,
            _ => by_keys * flip,
        };
        let [swap, volley, roll] = [InputAction::Swap, InputAction::Volley, InputAction::Roll]
            .map(|action| latched.contains(&action));
        Input {
            fire: self.settings.auto_fire || active.contains(&InputAction::Fire),
            swap,
            volley,
            roll,
            ..Input::from_steering(steer)
        }
    }

    fn steer_by_keys(&mut self, active: &[InputAction]) -> DVec2 {
        let axes = [[InputAction::Left, InputAction::Right], [InputAction::Down, InputAction::Up]];
        for (steer, [less, more]) in self.key_steering.iter_mut().zip(axes) {
            // Of two opposite keys, the later wins.
            let latest = active.iter().rfind(|it| [less, more].contains(it));
            let side = latest.map_or(0.0, |it| if *it == more { 1.0 } else { -1.0 });
            *steer = side * (*steer * side + STEER_RISE).clamp(FIRST_STEER, 1.0);
        }
        self.key_steering.into()
    }

    fn steer_by_stick(&self) -> DVec2 {
        steering(self.stick, self.settings.dead_zone)
    }

    fn steer_by_thumb(&self) -> DVec2 {
        let push = self
            .touch_stick()
            .map_or(Vec2::ZERO, |(center, thumb)| (thumb - center) / TOUCH_STICK_RADIUS);
        steering(push.as_dvec2() * dvec2(1.0, -1.0), THUMB_DEAD_ZONE)
    }

    fn steer_by_pointer(&self, ship: DVec2) -> DVec2 {
        let share = self.pointer().as_dvec2() * dvec2(1.0, -1.0) / POINTER_SPAN / 2.0 + 0.5;
        let target = (ShipState::MIN_POSITION
            + share * (ShipState::MAX_POSITION - ShipState::MIN_POSITION))
            .clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION);
        (target - ship) / POINTER_BRAKING
    }
}

/// The dead zone is round, and steering rises from nothing at its edge.
fn steering(stick: DVec2, dead_zone: f64) -> DVec2 {
    let push = (stick.length() - dead_zone).max(0.0) / (1.0 - dead_zone);
    stick.normalize_or_zero() * push / FULL_PUSH
}
