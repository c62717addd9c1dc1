//! From keys to actions, and from actions to one [`Input`] a tick.

use glam::dvec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use crate::sim::Input;

/// A held key steers this hard in its first tick, and fully a few ticks later. That makes a tap a
/// small step, with no wait before the ship answers.
const FIRST_STEER: f64 = 0.45;
const STEER_RISE: f64 = 0.11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Swap,
    Volley,
    Roll,
    Restart,
    Pause,
    Confirm,
}

fn action_of(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Left | KeyCode::A => Action::Left,
        KeyCode::Right | KeyCode::D => Action::Right,
        KeyCode::Up | KeyCode::W => Action::Up,
        KeyCode::Down | KeyCode::S => Action::Down,
        KeyCode::Z | KeyCode::J | KeyCode::Space => Action::Fire,
        KeyCode::X | KeyCode::K => Action::Swap,
        KeyCode::C | KeyCode::L => Action::Volley,
        KeyCode::V | KeyCode::I => Action::Roll,
        KeyCode::R => Action::Restart,
        KeyCode::Escape => Action::Pause,
        KeyCode::Enter | KeyCode::KpEnter => Action::Confirm,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Controls {
    /// In the order in which they went down.
    held: Vec<KeyCode>,
    /// Pressed in this frame.
    pressed: Vec<Action>,
    /// Pressed and not yet taken by a tick. A frame may hold no tick, or a whole tap.
    latched: Vec<Action>,
    steer: [f64; 2],
    has_lost_focus: bool,
}

impl Controls {
    pub fn begin_frame(&mut self) {
        self.pressed.clear();
        self.has_lost_focus = false;
    }

    pub fn pressed(&self) -> &[Action] {
        &self.pressed
    }

    pub fn was_pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    pub fn has_lost_focus(&self) -> bool {
        self.has_lost_focus
    }

    /// Drops presses that were meant for a menu.
    pub fn forget_presses(&mut self) {
        self.latched.clear();
    }

    pub fn take_input(&mut self) -> Input {
        let latched = std::mem::take(&mut self.latched);
        let active: Vec<Action> =
            latched.iter().copied().chain(self.held.iter().copied().filter_map(action_of)).collect();
        for (steer, [less, more]) in
            self.steer.iter_mut().zip([[Action::Left, Action::Right], [Action::Down, Action::Up]])
        {
            // Of two opposite keys, the later wins.
            let side = active
                .iter()
                .rfind(|it| [less, more].contains(it))
                .map_or(0.0, |it| if *it == more { 1.0 } else { -1.0 });
            *steer = side * (*steer * side + STEER_RISE).clamp(FIRST_STEER, 1.0);
        }
        let [swap, volley, roll] = [Action::Swap, Action::Volley, Action::Roll].map(|action| latched.contains(&action));
        Input {
            fire: active.contains(&Action::Fire),
            swap,
            volley,
            roll,
            ..Input::steering(dvec2(self.steer[0], self.steer[1]))
        }
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        let Some(action) = action_of(key).filter(|_| !self.held.contains(&key)) else { return };
        self.held.push(key);
        if !is_repeat {
            self.pressed.push(action);
            self.latched.retain(|earlier| *earlier != action);
            self.latched.push(action);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.held.retain(|held| *held != key);
    }

    /// This is how a loss of focus arrives. The keys' releases will go to another window.
    fn window_minimized_event(&mut self) {
        *self = Self { has_lost_focus: true, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(controls: &mut Controls, key: KeyCode) {
        controls.key_down_event(key, KeyMods::default(), false);
    }

    #[test]
    fn a_tap_within_one_frame_counts_exactly_once() {
        let mut controls = Controls::default();
        for key in [KeyCode::X, KeyCode::Z, KeyCode::Left] {
            press(&mut controls, key);
            controls.key_up_event(key, KeyMods::default());
        }
        controls.begin_frame();
        assert_eq!(controls.take_input(), Input { swap: true, fire: true, steer: [-45, 0], ..Input::default() });
        assert_eq!(controls.take_input(), Input::default());
    }

    #[test]
    fn a_held_key_reaches_full_steering_and_stops_dead() {
        let mut controls = Controls::default();
        press(&mut controls, KeyCode::W);
        let rising: Vec<i8> = (0..7).map(|_| controls.take_input().steer[1]).collect();
        assert_eq!(rising, [45, 56, 67, 78, 89, 100, 100]);
        controls.key_up_event(KeyCode::W, KeyMods::default());
        assert_eq!(controls.take_input().steer, [0, 0]);
    }

    #[test]
    fn nothing_sticks_when_focus_is_lost() {
        let mut controls = Controls::default();
        press(&mut controls, KeyCode::Right);
        controls.window_minimized_event();
        assert!(controls.has_lost_focus());
        assert_eq!(controls.take_input(), Input::default());
    }
}
