//! Fingers: a stick and buttons in flight, and taps and swipes elsewhere.
//!
//! Lengths are in points, which are about as large on any screen, from the window's top left.

use glam::{Vec2, vec2};
use macroquad::miniquad::TouchPhase;

use super::{Button, Controls, InputAction, InputDevice, MenuCommand};

/// How far a thumb goes from the middle of its stick before the stick follows it.
pub const TOUCH_STICK_RADIUS: f32 = 52.0;
/// A thumb cannot feel a button's edge, so a miss by this much still counts.
const FORGIVEN_MISS: f32 = 18.0;
/// A finger that goes this far is swiping, and each time that it does is one step.
const SWIPE_STEP: f32 = 28.0;

/// Which buttons a screen has for fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TouchLayout {
    /// None, and a finger is a mouse, as egui needs.
    #[default]
    MouseEmulation,
    NoButtons,
    BackButton,
    Flight,
}

#[derive(Clone, Copy, Debug)]
pub struct TouchButton {
    pub action: InputAction,
    pub center: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TouchScreen {
    pub size: Vec2,
    pub pixels_per_point: f32,
    pub layout: TouchLayout,
}

impl TouchScreen {
    /// They keep clear of the head-up display, which has the four corners.
    pub fn buttons(&self) -> Vec<TouchButton> {
        let key = |action, center, radius| TouchButton { action, center, radius };
        let under_thumb = |left: f32, up: f32| self.size - vec2(left, up + self.lift());
        match self.layout {
            TouchLayout::MouseEmulation | TouchLayout::NoButtons => Vec::new(),
            TouchLayout::BackButton => {
                vec![key(InputAction::Pause, vec2(self.size.x - 32.0, 32.0), 20.0)]
            }
            TouchLayout::Flight => vec![
                key(
                    InputAction::Pause,
                    vec2(self.size.x - 32.0, 46.0 + self.size.min_element() / 12.0),
                    20.0,
                ),
                key(InputAction::Fire, under_thumb(58.0, 44.0), 40.0),
                key(InputAction::Swap, under_thumb(148.0, 38.0), 38.0),
                key(InputAction::Volley, under_thumb(122.0, 118.0), 30.0),
                key(InputAction::Roll, under_thumb(48.0, 126.0), 30.0),
            ],
        }
    }

    /// Where the stick is drawn until a thumb puts it elsewhere.
    pub fn stick_rest_position(&self) -> Vec2 {
        vec2(40.0 + TOUCH_STICK_RADIUS, self.size.y - self.lift() - 30.0 - TOUCH_STICK_RADIUS)
    }

    /// Held upright, a phone has the level's captions across its foot.
    fn lift(&self) -> f32 {
        self.size.min_element() * if self.size.x < self.size.y { 0.24 } else { 0.12 }
    }

    fn key_at(&self, place: Vec2) -> Option<InputAction> {
        let misses = self
            .buttons()
            .into_iter()
            .map(|key| (key.center.distance(place) - key.radius, key.action));
        misses
            .filter(|(miss, _)| *miss < FORGIVEN_MISS)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, action)| action)
    }
}

pub(super) struct Finger {
    id: u64,
    place: Vec2,
    role: FingerRole,
}

/// It is settled when the finger comes down, so that one left over from flying chooses nothing in a menu.
#[derive(Clone, Copy)]
enum FingerRole {
    Stick {
        center: Vec2,
    },
    /// It holds the first, and presses whichever it slides onto: one thumb can fire and swap.
    Key {
        first: InputAction,
        latest: InputAction,
    },
    Pointer {
        anchor: Vec2,
        has_swiped: bool,
    },
}

impl Controls {
    /// The middle of the stick and the thumb on it, while there is one.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.fingers.iter().rev().find_map(|finger| match finger.role {
            FingerRole::Stick { center } => Some((center, finger.place)),
            _ => None,
        })
    }

    pub(super) fn handle_touch(&mut self, phase: TouchPhase, id: u64, pixel: Vec2) {
        self.set_active_device(InputDevice::Touch);
        let place = pixel / self.touch_screen.pixels_per_point;
        let index = self.fingers.iter().position(|finger| finger.id == id);
        match (phase, index) {
            (TouchPhase::Started, None) => {
                let role = self.put_down(place);
                self.fingers.extend(role.map(|role| Finger { id, place, role }));
            }
            (TouchPhase::Moved, Some(index)) => {
                self.fingers[index] =
                    Finger { id, place, role: self.slide(self.fingers[index].role, place) };
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                match self.fingers.remove(index).role {
                    FingerRole::Key { first, latest } => {
                        [first, latest].into_iter().for_each(|it| self.release(Button::Touch(it)))
                    }
                    FingerRole::Pointer { has_swiped: false, .. } if phase == TouchPhase::Ended => {
                        self.push_menu_command(MenuCommand::Click)
                    }
                    FingerRole::Pointer { .. } | FingerRole::Stick { .. } => {}
                }
            }
            _ => {}
        }
    }

    fn put_down(&mut self, place: Vec2) -> Option<FingerRole> {
        let screen = self.touch_screen;
        match (screen.key_at(place), screen.layout) {
            (Some(action), _) => {
                self.press(Button::Touch(action));
                Some(FingerRole::Key { first: action, latest: action })
            }
            (None, TouchLayout::Flight) => {
                self.touch_stick().is_none().then_some(FingerRole::Stick { center: place })
            }
            (None, TouchLayout::MouseEmulation) => None,
            (None, TouchLayout::NoButtons | TouchLayout::BackButton) => {
                (self.pointer, self.frame.has_pointer_moved) =
                    (place / screen.size * 2.0 - 1.0, true);
                Some(FingerRole::Pointer { anchor: place, has_swiped: false })
            }
        }
    }

    fn slide(&mut self, role: FingerRole, place: Vec2) -> FingerRole {
        match role {
            FingerRole::Stick { center } => FingerRole::Stick {
                center: place - (place - center).clamp_length_max(TOUCH_STICK_RADIUS),
            },
            FingerRole::Key { first, latest } => {
                // Only well inside another, so that trembling on the border between two presses nothing.
                let is_under = |key: &TouchButton| {
                    key.action != InputAction::Pause && key.center.distance(place) < key.radius
                };
                let now = self
                    .touch_screen
                    .buttons()
                    .into_iter()
                    .find(is_under)
                    .map_or(latest, |key| key.action);
                if now != latest && latest != first {
                    self.release(Button::Touch(latest));
                }
                if now != latest {
                    self.press(Button::Touch(now));
                }
                FingerRole::Key { first, latest: now }
            }
            FingerRole::Pointer { anchor, .. } => {
                let moved = place - anchor;
                let steps = (moved.abs().max_element() / SWIPE_STEP) as usize;
                let command = match moved.x.abs() > moved.y.abs() {
                    true if moved.x > 0.0 => MenuCommand::Right,
                    true => MenuCommand::Left,
                    false if moved.y > 0.0 => MenuCommand::Down,
                    false => MenuCommand::Up,
                };
                self.frame.commands.extend(std::iter::repeat_n(command, steps));
                if steps > 0 {
                    FingerRole::Pointer { anchor: place, has_swiped: true }
                } else {
                    role
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use macroquad::miniquad::EventHandler;
    use macroquad::miniquad::TouchPhase::{Cancelled, Ended, Moved, Started};

    use super::*;
    use crate::sim::Input;

    const SIZES: [Vec2; 4] =
        [vec2(844.0, 390.0), vec2(568.0, 320.0), vec2(360.0, 740.0), vec2(1024.0, 1366.0)];
    const OPEN_GLASS: Vec2 = vec2(200.0, 200.0);

    fn phone(shows: TouchLayout) -> Controls {
        Controls {
            touch_screen: TouchScreen { size: SIZES[0], pixels_per_point: 3.0, layout: shows },
            ..Controls::default()
        }
    }

    fn finger(controls: &mut Controls, phase: TouchPhase, id: u64, place: Vec2) {
        controls.touch_event(phase, id, place.x * 3.0, place.y * 3.0);
    }

    fn key(controls: &Controls, action: InputAction) -> Vec2 {
        controls.touch_screen.buttons().iter().find(|key| key.action == action).unwrap().center
    }

    fn tick(controls: &mut Controls) -> Input {
        controls.take_input(dvec2(0.0, 5.0))
    }

    #[test]
    fn the_stick_is_where_the_thumb_comes_down_and_follows_it() {
        let mut controls = phone(TouchLayout::Flight);
        finger(&mut controls, Started, 1, OPEN_GLASS);
        assert_eq!(tick(&mut controls).steer, [0, 0]);
        finger(&mut controls, Moved, 1, OPEN_GLASS - vec2(0.0, 150.0));
        assert_eq!(tick(&mut controls).steer, [0, 100]);
        finger(&mut controls, Moved, 1, OPEN_GLASS - vec2(0.0, 150.0 - 2.0 * TOUCH_STICK_RADIUS));
        assert_eq!(tick(&mut controls).steer, [0, -100]);
        finger(&mut controls, Cancelled, 1, OPEN_GLASS);
        assert_eq!(tick(&mut controls), Input::default());
    }

    #[test]
    fn one_thumb_fires_and_slides_to_swap_while_the_other_steers() {
        let mut controls = phone(TouchLayout::Flight);
        let [fire, swap] =
            [InputAction::Fire, InputAction::Swap].map(|action| key(&controls, action));
        finger(&mut controls, Started, 1, OPEN_GLASS);
        finger(&mut controls, Moved, 1, OPEN_GLASS + vec2(60.0, 0.0));
        finger(&mut controls, Started, 2, fire);
        finger(&mut controls, Moved, 2, swap);
        let steering = Input { steer: [100, 0], ..Input::default() };
        assert_eq!(tick(&mut controls), Input { fire: true, swap: true, ..steering });
        finger(&mut controls, Moved, 2, swap + 2.0);
        assert_eq!(tick(&mut controls), Input { fire: true, ..steering });
        finger(&mut controls, Ended, 2, swap);
        assert_eq!(tick(&mut controls), steering);
    }

    #[test]
    fn a_tap_clicks_and_a_swipe_does_not() {
        let mut controls = phone(TouchLayout::BackButton);
        finger(&mut controls, Started, 1, SIZES[0] * 0.25);
        finger(&mut controls, Ended, 1, SIZES[0] * 0.25);
        assert_eq!(
            (controls.menu_commands(), controls.pointer()),
            (&[MenuCommand::Click][..], Vec2::splat(-0.5))
        );
        controls.begin_frame(0.01);
        finger(&mut controls, Started, 1, OPEN_GLASS);
        finger(&mut controls, Moved, 1, OPEN_GLASS - vec2(5.0, 60.0));
        finger(&mut controls, Ended, 1, OPEN_GLASS);
        assert_eq!(controls.menu_commands(), [MenuCommand::Up, MenuCommand::Up]);
    }

    #[test]
    fn a_thumb_left_over_from_flying_chooses_nothing() {
        let mut controls = phone(TouchLayout::Flight);
        finger(&mut controls, Started, 1, OPEN_GLASS);
        controls.touch_screen.layout = TouchLayout::BackButton;
        finger(&mut controls, Ended, 1, OPEN_GLASS);
        assert_eq!(controls.menu_commands(), []);
    }

    #[test]
    fn the_keys_are_whole_and_apart_on_any_screen() {
        for size in SIZES {
            let keys =
                TouchScreen { size, pixels_per_point: 1.0, layout: TouchLayout::Flight }.buttons();
            for (index, key) in keys.iter().enumerate() {
                assert!(
                    key.center.min(size - key.center).min_element() >= key.radius,
                    "{size}: {key:?}"
                );
                let is_clear = |other: &TouchButton| {
                    other.center.distance(key.center) >= key.radius + other.radius
                };
                assert!(keys[..index].iter().all(is_clear), "{size}: {key:?}");
            }
        }
    }
}
