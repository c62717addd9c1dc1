use glam::{DVec2, dvec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};
use proptest::prelude::*;

use super::*;
use crate::sim::Input;

impl Controls {
    fn down(&mut self, key: KeyCode, letter: Option<char>) {
        letter.into_iter().for_each(|letter| self.char_event(letter, KeyMods::default(), false));
        self.key_down_event(key, KeyMods::default(), false);
    }

    fn up(&mut self, key: KeyCode) {
        self.key_up_event(key, KeyMods::default());
    }

    fn tick(&mut self) -> Input {
        self.take_input(dvec2(0.0, 5.0))
    }

    fn stick(&mut self, pad: usize, to: DVec2) {
        (0..2)
            .for_each(|axis| self.handle_pad_event(pad, PadEvent::Stick { axis, value: to[axis] }));
    }
}

#[test]
fn a_tap_within_one_frame_counts_exactly_once() {
    let mut controls = Controls::default();
    for key in [KeyCode::X, KeyCode::Z, KeyCode::Left] {
        controls.down(key, None);
        controls.up(key);
    }
    controls.begin_frame(0.01);
    assert_eq!(
        controls.tick(),
        Input { swap: true, fire: true, steer: [-45, 0], ..Input::default() }
    );
    assert_eq!(controls.tick(), Input::default());
}

#[test]
fn a_held_key_reaches_full_steering_and_stops_dead() {
    let mut controls = Controls::default();
    controls.down(KeyCode::W, None);
    let rising: Vec<i8> = (0..7).map(|_| controls.tick().steer[1]).collect();
    assert_eq!(rising, [45, 56, 67, 78, 89, 100, 100]);
    controls.up(KeyCode::W);
    assert_eq!(controls.tick().steer, [0, 0]);
}

#[test]
fn invert_y_and_auto_fire_change_the_input() {
    let mut controls = Controls::default();
    (controls.settings.invert_y, controls.settings.auto_fire) = (true, true);
    controls.down(KeyCode::Up, None);
    assert_eq!(controls.tick(), Input { fire: true, steer: [0, -45], ..Input::default() });
}

#[test]
fn nothing_sticks_when_focus_is_lost() {
    let mut controls = Controls::default();
    controls.down(KeyCode::Right, None);
    controls.window_minimized_event();
    assert!(controls.is_interrupted());
    assert_eq!(controls.tick(), Input::default());
    controls.window_restored_event();
    assert!(!controls.is_interrupted());
}

#[test]
fn a_cyrillic_layout_flies_with_the_same_caps() {
    let mut controls = Controls::default();
    for letter in ['я', 'в', 'Ч'] {
        controls.down(KeyCode::Unknown, Some(letter));
    }
    assert_eq!(
        controls.tick(),
        Input { fire: true, swap: true, steer: [45, 0], ..Input::default() }
    );
    controls.release_letters_except(&['я', 'в']);
    assert_eq!(controls.tick(), Input { fire: true, steer: [56, 0], ..Input::default() });
    controls.release_letters_except(&['в']);
    assert_eq!(controls.tick(), Input { steer: [67, 0], ..Input::default() });
    controls.up(KeyCode::Unknown);
    assert_eq!(controls.tick(), Input::default());
}

/// The keys' codes come from the first layout, whichever is in use.
#[test]
fn a_latin_layout_that_comes_second_flies_too() {
    let mut controls = Controls::default();
    controls.down(KeyCode::Unknown, Some('x'));
    assert!(controls.tick().swap);
}

#[test]
fn a_key_with_no_code_can_be_bound() {
    let mut controls = Controls::default();
    controls.down(KeyCode::Unknown, Some('é'));
    let button = controls.buttons_pressed()[0];
    controls.up(KeyCode::Unknown);
    controls
        .settings
        .buttons
        .bind(InputAction::Roll, Button::try_from(String::from(button)).unwrap());
    controls.down(KeyCode::Unknown, Some('é'));
    assert!(controls.tick().roll);
    assert_eq!(controls.prompts().label_for_placeholder("Roll").unwrap(), "É");
}

#[test]
fn a_name_typed_after_flying_is_exactly_that_name() {
    let mut controls = Controls::default();
    controls.down(KeyCode::W, Some('w'));
    controls.begin_frame(0.01);
    controls.is_typing = true;
    controls.char_event('w', KeyMods::default(), true);
    for (key, letter) in [(KeyCode::Z, 'Z'), (KeyCode::A, 'a'), (KeyCode::D, 'd')] {
        controls.down(key, Some(letter));
    }
    assert_eq!(controls.menu_commands(), ['Z', 'a', 'd'].map(MenuCommand::Type));
}

#[test]
fn an_arrow_on_macos_types_nothing() {
    let mut controls = Controls { is_typing: true, ..Controls::default() };
    controls.down(KeyCode::Left, Some('\u{f702}'));
    assert_eq!(controls.menu_commands(), [MenuCommand::Left]);
}

#[test]
fn a_stroke_on_a_touchpad_moves_a_menu_by_a_few_rows() {
    let mut controls = Controls::default();
    let rows = (0..30).map(|_| {
        controls.begin_frame(0.011);
        controls.mouse_wheel_event(0.0, -3.0);
        controls.menu_commands().len()
    });
    assert_eq!(rows.sum::<usize>(), 4);
}

#[test]
fn a_drifting_pad_steers_nothing() {
    let mut controls = Controls::default();
    controls.stick(0, dvec2(0.45, -0.3));
    assert_eq!(
        (controls.tick(), controls.prompts().device),
        (Input::default(), InputDevice::Keyboard)
    );

    controls.handle_pad_event(1, PadEvent::Pressed(PadButton::West));
    controls.stick(1, dvec2(0.12, 0.12));
    controls.stick(0, dvec2(0.5, 0.0));
    assert_eq!(controls.tick(), Input { fire: true, ..Input::default() });
    assert_eq!(controls.prompts().button_label(InputAction::Swap), "A");
}

#[test]
fn a_stick_is_as_quick_as_keys_at_a_diagonal() {
    let mut controls = Controls::default();
    controls.stick(0, dvec2(0.707, -0.707));
    assert_eq!(controls.tick().steer, [100, -100]);
    assert_eq!(controls.menu_commands(), [MenuCommand::Right, MenuCommand::Down]);
}

#[test]
fn unplugging_the_pad_in_use_interrupts_and_lets_go() {
    let mut controls = Controls::default();
    controls.stick(0, DVec2::X);
    controls.handle_pad_event(0, PadEvent::Pressed(PadButton::RightTrigger2));
    controls.tick();
    controls.handle_pad_event(1, PadEvent::Unplugged);
    assert!(!controls.is_interrupted());
    controls.handle_pad_event(0, PadEvent::Unplugged);
    assert!(controls.is_interrupted());
    assert_eq!(controls.tick(), Input::default());
}

#[test]
fn the_mouse_steers_once_it_is_really_moved_and_until_a_key_does() {
    let mut controls = Controls::default();
    for x in [0.0, 0.5, 0.51] {
        controls.set_mouse_position(vec2(x, 0.0));
    }
    assert_eq!(controls.tick().steer, [0, 0]);
    controls.set_mouse_position(vec2(0.7, -0.7));
    controls.down(KeyCode::Z, None);
    assert_eq!(controls.tick().steer, [100, 100]);
    assert_eq!(controls.take_input(crate::sim::ShipState::MAX_POSITION).steer, [0, 0]);
    controls.down(KeyCode::Left, None);
    controls.up(KeyCode::Left);
    controls.tick();
    assert_eq!(controls.tick().steer, [0, 0]);
}

#[test]
fn a_held_direction_repeats_in_menus() {
    let mut controls = Controls::default();
    controls.down(KeyCode::Down, None);
    let repeats_in_a_second = |controls: &mut Controls| {
        let frames = (0..20).map(|_| {
            controls.begin_frame(0.051);
            controls.menu_commands().len()
        });
        frames.sum::<usize>()
    };
    assert_eq!(repeats_in_a_second(&mut controls), 7);
    controls.up(KeyCode::Down);
    assert_eq!(repeats_in_a_second(&mut controls), 0);
}

proptest! {
    #![proptest_config(crate::testing::seeded_config(128))]

    #[test]
    fn rebinding_leaves_each_action_a_key_of_its_own(changes in prop::collection::vec((0..9usize, "[a-z]"), 0..30)) {
        let mut bindings = Bindings::default();
        for (action, key) in changes {
            let (action, button) = (InputAction::REBINDABLE[action], Button::try_from(key).unwrap());
            bindings.bind(action, button);
            prop_assert_eq!(bindings.buttons_on_device(action, InputDevice::Keyboard), [button]);
        }
        for action in InputAction::REBINDABLE {
            let keys = bindings.buttons_on_device(action, InputDevice::Keyboard);
            prop_assert!(!keys.is_empty() && keys.iter().all(|key| bindings.action_of(*key) == Some(action)));
        }
    }
}
