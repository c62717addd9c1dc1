//! Tests of the keyboard, the mouse, gamepads and rebinding. Touch input is tested in `touch.rs`.

use glam::{DVec2, dvec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use proptest::prelude::*;

use super::*;
use crate::sim::{Input, ShipState};

/// Shorthands for sending the events that a window or a gamepad would send.
impl Controls {
    /// Presses a key. If it types a letter, that is reported first, as miniquad does.
    fn press_key(&mut self, key: KeyCode, letter: Option<char>) {
        if let Some(letter) = letter {
            self.char_event(letter, KeyMods::default(), false);
        }
        self.key_down_event(key, KeyMods::default(), false);
    }

    fn release_key(&mut self, key: KeyCode) {
        self.key_up_event(key, KeyMods::default());
    }

    /// Moves the mouse to a position that runs from -1 to 1 across the window.
    fn move_mouse(&mut self, position: Vec2) {
        self.set_mouse_position(position + 1.0, Vec2::splat(2.0));
    }

    fn push_stick(&mut self, pad: usize, position: DVec2) {
        for axis in 0..2 {
            self.handle_pad_event(pad, PadEvent::Stick { axis, value: position[axis] });
        }
    }

    /// Takes the input for one tick, with the ship near the middle of the corridor.
    fn next_input(&mut self) -> Input {
        self.take_input(dvec2(0.0, 5.0))
    }
}

#[test]
fn a_tap_within_one_frame_counts_exactly_once() {
    let mut controls = Controls::default();
    for key in [KeyCode::X, KeyCode::Z, KeyCode::Left] {
        controls.press_key(key, None);
        controls.release_key(key);
    }
    controls.begin_frame(0.01);
    assert_eq!(
        controls.next_input(),
        Input { swap: true, fire: true, steer: [-45, 0], ..Input::default() }
    );
    assert_eq!(controls.next_input(), Input::default());
}

#[test]
fn a_held_key_ramps_up_to_full_steering_and_stops_at_once_on_release() {
    let mut controls = Controls::default();
    controls.press_key(KeyCode::W, None);
    let ramp: Vec<i8> = (0..7).map(|_| controls.next_input().steer[1]).collect();
    assert_eq!(ramp, [45, 56, 67, 78, 89, 100, 100]);
    controls.release_key(KeyCode::W);
    assert_eq!(controls.next_input().steer, [0, 0]);
}

#[test]
fn invert_y_and_auto_fire_change_the_input() {
    let mut controls = Controls::default();
    controls.settings.invert_y = true;
    controls.settings.auto_fire = true;
    controls.press_key(KeyCode::Up, None);
    assert_eq!(controls.next_input(), Input { fire: true, steer: [0, -45], ..Input::default() });
}

#[test]
fn losing_the_focus_releases_held_keys() {
    let mut controls = Controls::default();
    controls.press_key(KeyCode::Right, None);
    controls.window_minimized_event();
    assert!(controls.is_interrupted());
    assert_eq!(controls.next_input(), Input::default());
    controls.window_restored_event();
    assert!(!controls.is_interrupted());
}

#[test]
fn a_cyrillic_layout_flies_with_the_same_physical_keys() {
    let mut controls = Controls::default();
    // These letters are on the keys for Z (fire), D (right) and X (swap).
    for letter in ['я', 'в', 'Ч'] {
        controls.press_key(KeyCode::Unknown, Some(letter));
    }
    assert_eq!(
        controls.next_input(),
        Input { fire: true, swap: true, steer: [45, 0], ..Input::default() }
    );
    controls.release_letters_except(&['я', 'в']);
    assert_eq!(controls.next_input(), Input { fire: true, steer: [56, 0], ..Input::default() });
    controls.release_letters_except(&['в']);
    assert_eq!(controls.next_input(), Input { steer: [67, 0], ..Input::default() });
    controls.release_key(KeyCode::Unknown);
    assert_eq!(controls.next_input(), Input::default());
}

/// On X11, key codes come from the first of the user's layouts, whichever one is in use. If that is
/// not a Latin layout, even Latin letters arrive with no code.
#[test]
fn a_latin_letter_with_no_key_code_acts_as_its_key() {
    let mut controls = Controls::default();
    controls.press_key(KeyCode::Unknown, Some('x'));
    assert!(controls.next_input().swap);
}

#[test]
fn a_key_with_no_code_can_be_bound_and_saved() {
    let mut controls = Controls::default();
    controls.press_key(KeyCode::Unknown, Some('é'));
    let name_in_settings = String::from(controls.buttons_pressed()[0]);
    controls.release_key(KeyCode::Unknown);

    controls.settings.buttons.bind(InputAction::Roll, Button::try_from(name_in_settings).unwrap());
    controls.press_key(KeyCode::Unknown, Some('é'));
    assert!(controls.next_input().roll);
    assert_eq!(controls.prompts().label_for_placeholder("Roll").unwrap(), "É");
}

#[test]
fn typing_ignores_a_key_still_held_from_flying_and_does_not_move_the_menu() {
    let mut controls = Controls::default();
    controls.press_key(KeyCode::W, Some('w'));
    controls.begin_frame(0.01);
    controls.is_typing = true;

    let is_repeat = true;
    controls.char_event('w', KeyMods::default(), is_repeat);
    for (key, letter) in [(KeyCode::Z, 'Z'), (KeyCode::A, 'a'), (KeyCode::D, 'd')] {
        controls.press_key(key, Some(letter));
    }
    assert_eq!(controls.menu_commands(), ['Z', 'a', 'd'].map(MenuCommand::Type));
}

#[test]
fn an_arrow_key_on_macos_types_nothing() {
    let mut controls = Controls { is_typing: true, ..Controls::default() };
    controls.press_key(KeyCode::Left, Some('\u{f702}'));
    assert_eq!(controls.menu_commands(), [MenuCommand::Left]);
}

#[test]
fn a_swipe_on_a_touchpad_moves_a_menu_by_only_a_few_rows() {
    let mut controls = Controls::default();
    let mut rows_moved = 0;
    for _ in 0..30 {
        controls.begin_frame(0.011);
        controls.mouse_wheel_event(0.0, -3.0);
        rows_moved += controls.menu_commands().len();
    }
    assert_eq!(rows_moved, 4);
}

#[test]
fn a_drifting_stick_does_not_steer() {
    let mut controls = Controls::default();
    controls.push_stick(0, dvec2(0.45, -0.3));
    assert_eq!(controls.next_input(), Input::default());
    assert_eq!(controls.prompts().device, InputDevice::Keyboard);

    // Pad 1 becomes active and drifts within its dead zone, while pad 0 drifts further.
    controls.handle_pad_event(1, PadEvent::Pressed(PadButton::West));
    controls.push_stick(1, dvec2(0.12, 0.12));
    controls.push_stick(0, dvec2(0.5, 0.0));
    assert_eq!(controls.next_input(), Input { fire: true, ..Input::default() });
    assert_eq!(controls.prompts().button_label(InputAction::Swap), "A");
}

#[test]
fn a_stick_steers_as_fast_as_keys_on_a_diagonal() {
    let mut controls = Controls::default();
    controls.push_stick(0, dvec2(0.707, -0.707));
    assert_eq!(controls.next_input().steer, [100, -100]);
    assert_eq!(controls.menu_commands(), [MenuCommand::Right, MenuCommand::Down]);
}

#[test]
fn unplugging_the_active_pad_interrupts_the_game_and_releases_its_buttons() {
    let mut controls = Controls::default();
    controls.push_stick(0, DVec2::X);
    controls.handle_pad_event(0, PadEvent::Pressed(PadButton::RightTrigger2));
    controls.next_input();

    controls.handle_pad_event(1, PadEvent::Unplugged);
    assert!(!controls.is_interrupted());
    controls.handle_pad_event(0, PadEvent::Unplugged);
    assert!(controls.is_interrupted());
    assert_eq!(controls.next_input(), Input::default());
}

#[test]
fn the_mouse_steers_once_it_has_moved_far_enough_and_until_a_key_steers() {
    let mut controls = Controls::default();
    // One jump and a nudge are not enough for the mouse to take over.
    for x in [0.0, 0.5, 0.51] {
        controls.move_mouse(vec2(x, 0.0));
    }
    assert_eq!(controls.next_input().steer, [0, 0]);

    // A further move is enough, and firing from the keyboard leaves the mouse in charge.
    controls.move_mouse(vec2(0.7, -0.7));
    controls.press_key(KeyCode::Z, None);
    assert_eq!(controls.next_input().steer, [100, 100]);
    assert_eq!(controls.take_input(ShipState::MAX_POSITION).steer, [0, 0]);

    controls.press_key(KeyCode::Left, None);
    controls.release_key(KeyCode::Left);
    controls.next_input();
    assert_eq!(controls.next_input().steer, [0, 0]);
}

#[test]
fn resizing_the_window_does_not_hand_the_steering_to_the_mouse() {
    let mut controls = Controls::default();
    controls.set_active_device(InputDevice::Touch);
    for size in [vec2(390.0, 664.0), vec2(664.0, 390.0), vec2(844.0, 340.0), vec2(390.0, 664.0)] {
        controls.set_mouse_position(vec2(300.0, 300.0), size);
    }
    assert_eq!(controls.active_device(), InputDevice::Touch);
}

#[test]
fn enter_only_confirms_in_a_menu_even_if_it_is_bound_to_restart() {
    let mut controls = Controls::default();
    controls.settings.buttons.bind(InputAction::Restart, Button::Key(KeyCode::Enter));
    controls.press_key(KeyCode::Enter, None);
    assert!(controls.was_pressed(InputAction::Restart));
    assert!(!controls.was_pressed_in_menu(InputAction::Restart));
    assert_eq!(controls.menu_commands(), [MenuCommand::Confirm]);
}

#[test]
fn a_held_direction_repeats_in_menus() {
    let count_commands_for_a_second = |controls: &mut Controls| {
        let mut count = 0;
        for _ in 0..20 {
            controls.begin_frame(0.051);
            count += controls.menu_commands().len();
        }
        count
    };
    let mut controls = Controls::default();
    controls.press_key(KeyCode::Down, None);
    assert_eq!(count_commands_for_a_second(&mut controls), 7);
    controls.release_key(KeyCode::Down);
    assert_eq!(count_commands_for_a_second(&mut controls), 0);
}

proptest! {
    #![proptest_config(crate::testing::seeded_config(128))]

    #[test]
    fn rebinding_leaves_every_action_with_a_key_of_its_own(
        changes in prop::collection::vec((0..InputAction::REBINDABLE.len(), "[a-z]"), 0..30),
    ) {
        let mut bindings = Bindings::default();
        for (action_index, key_name) in changes {
            let action = InputAction::REBINDABLE[action_index];
            let key = Button::try_from(key_name).unwrap();
            bindings.bind(action, key);
            prop_assert_eq!(bindings.buttons_on_device(action, InputDevice::Keyboard), [key]);
        }
        for action in InputAction::REBINDABLE {
            let keys = bindings.buttons_on_device(action, InputDevice::Keyboard);
            prop_assert!(!keys.is_empty());
            prop_assert!(keys.iter().all(|key| bindings.action_of(*key) == Some(action)));
        }
    }
}
