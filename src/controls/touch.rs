//! Tracks fingers on a touch screen. In flight they work a stick and buttons, and in menus they tap
//! and swipe.
//!
//! Positions are in points from the window's top left, as in [`super::touch_screen`].

use glam::Vec2;
use macroquad::miniquad::TouchPhase;

use super::{
    Button, Controls, InputAction, InputDevice, MenuCommand, TOUCH_STICK_RADIUS, TouchLayout,
};

/// A swipe moves a menu by one step for each time that the finger travels this far.
const SWIPE_STEP_DISTANCE: f32 = 28.0;

/// A finger that is touching the screen.
pub(super) struct Finger {
    id: u64,
    position: Vec2,
    role: FingerRole,
}

/// What a finger controls. This is decided when the finger touches down, so a thumb that is still
/// down when a flight ends cannot tap the menu that appears under it.
#[derive(Clone, Copy)]
enum FingerRole {
    /// The finger steers, with a stick that appears where it touched down.
    Stick { center: Vec2 },
    /// The finger goes on holding the button that it `first` pressed, and also presses the `latest`
    /// one that it has slid onto. That lets one thumb keep firing while it swaps.
    Buttons { first: InputAction, latest: InputAction },
    /// The finger works a menu. Its next swipe is measured from `swipe_origin`, and lifting it
    /// counts as a tap unless it has swiped.
    Pointer { swipe_origin: Vec2, has_swiped: bool },
}

impl Controls {
    /// Returns the centre of the on-screen stick and the thumb's position, while a thumb is on it.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.fingers.iter().rev().find_map(|finger| match finger.role {
            FingerRole::Stick { center } => Some((center, finger.position)),
            _ => None,
        })
    }

    pub(super) fn handle_touch(&mut self, phase: TouchPhase, id: u64, pixel_position: Vec2) {
        self.set_active_device(InputDevice::Touch);
        let position = pixel_position / self.touch_screen.pixels_per_point;
        let index = self.fingers.iter().position(|finger| finger.id == id);
        match (phase, index) {
            (TouchPhase::Started, None) => {
                if let Some(role) = self.finger_down(position) {
                    self.fingers.push(Finger { id, position, role });
                }
            }
            (TouchPhase::Moved, Some(index)) => {
                let role = self.finger_moved(self.fingers[index].role, position);
                if matches!(role, FingerRole::Pointer { .. }) {
                    self.frame.drag += position - self.fingers[index].position;
                }
                self.fingers[index] = Finger { id, position, role };
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                let finger = self.fingers.remove(index);
                self.finger_up(finger.role, phase);
            }
            _ => {}
        }
    }

    /// Handles a new touch. Returns the finger's role, or `None` if it is to be ignored.
    fn finger_down(&mut self, position: Vec2) -> Option<FingerRole> {
        if let Some(action) = self.touch_screen.action_near(position) {
            self.press(Button::Touch(action));
            return Some(FingerRole::Buttons { first: action, latest: action });
        }
        match self.touch_screen.layout {
            TouchLayout::MouseEmulation => None,
            TouchLayout::Flight if self.touch_stick().is_some() => None,
            TouchLayout::Flight => Some(FingerRole::Stick { center: position }),
            TouchLayout::NoButtons | TouchLayout::BackButton | TouchLayout::BackButtonUnderHud => {
                self.pointer = position / self.touch_screen.size * 2.0 - 1.0;
                self.frame.has_pointer_moved = true;
                Some(FingerRole::Pointer { swipe_origin: position, has_swiped: false })
            }
        }
    }

    /// Handles a finger's move to `position`, and returns its updated role.
    fn finger_moved(&mut self, role: FingerRole, position: Vec2) -> FingerRole {
        match role {
            FingerRole::Stick { center } => {
                // A thumb that goes past the stick's edge drags the stick with it.
                let offset = (position - center).clamp_length_max(TOUCH_STICK_RADIUS);
                FingerRole::Stick { center: position - offset }
            }
            FingerRole::Buttons { first, latest } => {
                let current = self.touch_screen.action_slid_onto(position).unwrap_or(latest);
                if current != latest {
                    if latest != first {
                        self.release(Button::Touch(latest));
                    }
                    self.press(Button::Touch(current));
                }
                FingerRole::Buttons { first, latest: current }
            }
            FingerRole::Pointer { swipe_origin, .. } => {
                let swipe = position - swipe_origin;
                let steps = (swipe.abs().max_element() / SWIPE_STEP_DISTANCE) as usize;
                if steps == 0 {
                    return role;
                }
                self.frame.menu_commands.extend(std::iter::repeat_n(swipe_direction(swipe), steps));
                FingerRole::Pointer { swipe_origin: position, has_swiped: true }
            }
        }
    }

    fn finger_up(&mut self, role: FingerRole, phase: TouchPhase) {
        match role {
            FingerRole::Buttons { first, latest } => {
                self.release(Button::Touch(first));
                self.release(Button::Touch(latest));
            }
            FingerRole::Pointer { has_swiped: false, .. } if phase == TouchPhase::Ended => {
                self.push_menu_command(MenuCommand::Click);
            }
            FingerRole::Pointer { .. } | FingerRole::Stick { .. } => {}
        }
    }
}

fn swipe_direction(swipe: Vec2) -> MenuCommand {
    let is_horizontal = swipe.x.abs() > swipe.y.abs();
    match is_horizontal {
        true if swipe.x > 0.0 => MenuCommand::Right,
        true => MenuCommand::Left,
        false if swipe.y > 0.0 => MenuCommand::Down,
        false => MenuCommand::Up,
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, vec2};
    use macroquad::miniquad::EventHandler;
    use macroquad::miniquad::TouchPhase::{Cancelled, Ended, Moved, Started};

    use super::*;
    use crate::controls::TouchScreen;
    use crate::sim::Input;

    const PHONE_SIZE: Vec2 = vec2(844.0, 390.0);
    const PIXELS_PER_POINT: f32 = 3.0;
    /// A position that is clear of every button.
    const EMPTY_SPOT: Vec2 = vec2(200.0, 200.0);
    const LEFT_THUMB: u64 = 1;
    const RIGHT_THUMB: u64 = 2;

    fn controls_on_phone(layout: TouchLayout) -> Controls {
        Controls {
            touch_screen: TouchScreen {
                size: PHONE_SIZE,
                pixels_per_point: PIXELS_PER_POINT,
                layout,
            },
            ..Controls::default()
        }
    }

    fn touch(controls: &mut Controls, phase: TouchPhase, finger_id: u64, position: Vec2) {
        let pixel = position * PIXELS_PER_POINT;
        controls.touch_event(phase, finger_id, pixel.x, pixel.y);
    }

    fn button_center(controls: &Controls, action: InputAction) -> Vec2 {
        let buttons = controls.touch_screen.buttons();
        buttons.iter().find(|button| button.action == action).unwrap().center
    }

    fn next_input(controls: &mut Controls) -> Input {
        controls.take_input(dvec2(0.0, 5.0))
    }

    #[test]
    fn the_stick_appears_under_the_thumb_and_follows_it() {
        let mut controls = controls_on_phone(TouchLayout::Flight);
        touch(&mut controls, Started, LEFT_THUMB, EMPTY_SPOT);
        assert_eq!(next_input(&mut controls).steer, [0, 0]);

        let far_above = EMPTY_SPOT - vec2(0.0, 150.0);
        touch(&mut controls, Moved, LEFT_THUMB, far_above);
        assert_eq!(next_input(&mut controls).steer, [0, 100]);

        // The stick was dragged up, so the thumb steers down while still above where it started.
        touch(&mut controls, Moved, LEFT_THUMB, far_above + vec2(0.0, 2.0 * TOUCH_STICK_RADIUS));
        assert_eq!(next_input(&mut controls).steer, [0, -100]);

        touch(&mut controls, Cancelled, LEFT_THUMB, EMPTY_SPOT);
        assert_eq!(next_input(&mut controls), Input::default());
    }

    #[test]
    fn one_thumb_fires_and_slides_to_swap_while_the_other_steers() {
        let mut controls = controls_on_phone(TouchLayout::Flight);
        let fire_button = button_center(&controls, InputAction::Fire);
        let swap_button = button_center(&controls, InputAction::Swap);
        let steering = Input { steer: [100, 0], ..Input::default() };

        touch(&mut controls, Started, LEFT_THUMB, EMPTY_SPOT);
        touch(&mut controls, Moved, LEFT_THUMB, EMPTY_SPOT + vec2(60.0, 0.0));
        touch(&mut controls, Started, RIGHT_THUMB, fire_button);
        touch(&mut controls, Moved, RIGHT_THUMB, swap_button);
        assert_eq!(next_input(&mut controls), Input { fire: true, swap: true, ..steering });

        touch(&mut controls, Moved, RIGHT_THUMB, swap_button + 2.0);
        assert_eq!(next_input(&mut controls), Input { fire: true, ..steering });

        touch(&mut controls, Ended, RIGHT_THUMB, swap_button);
        assert_eq!(next_input(&mut controls), steering);
    }

    #[test]
    fn a_tap_clicks_and_a_swipe_does_not() {
        let mut controls = controls_on_phone(TouchLayout::BackButton);
        touch(&mut controls, Started, LEFT_THUMB, PHONE_SIZE * 0.25);
        touch(&mut controls, Ended, LEFT_THUMB, PHONE_SIZE * 0.25);
        assert_eq!(controls.menu_commands(), [MenuCommand::Click]);
        assert_eq!(controls.pointer(), Vec2::splat(-0.5));

        controls.begin_frame(0.01);
        touch(&mut controls, Started, LEFT_THUMB, EMPTY_SPOT);
        touch(&mut controls, Moved, LEFT_THUMB, EMPTY_SPOT - vec2(5.0, 60.0));
        touch(&mut controls, Ended, LEFT_THUMB, EMPTY_SPOT);
        assert_eq!(controls.menu_commands(), [MenuCommand::Up, MenuCommand::Up]);
        assert_eq!(controls.drag(), vec2(-5.0, -60.0));
    }

    #[test]
    fn a_thumb_that_is_still_down_from_flying_does_not_tap_the_menu() {
        let mut controls = controls_on_phone(TouchLayout::Flight);
        touch(&mut controls, Started, LEFT_THUMB, EMPTY_SPOT);
        controls.touch_screen.layout = TouchLayout::BackButton;
        touch(&mut controls, Ended, LEFT_THUMB, EMPTY_SPOT);
        assert_eq!(controls.menu_commands(), []);
    }
}
