//! Tests that nothing is bound by accident, and that the player is told what a binding has done.

use super::*;
use crate::support::VirtualDisplay;

#[test]
fn the_menus_own_buttons_are_bound_only_when_held_and_a_moved_key_is_announced() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    window.choose_rows(&["Options", "Controls", "Keys and buttons", "Roll"]);
    window.wait_for_screen("Press a key");

    window.xdotool("key Return");
    assert!(window.screen_summary().ends_with("To use ENTER, hold it down."));
    window.xdotool("key Shift_L");
    assert!(window.screen_summary().contains("Sticky Keys"));
    window.move_pointer(300, 10);
    window.xdotool("click 1");
    assert!(window.screen_summary().ends_with("To use L CLICK, hold it down."));
    window.xdotool("click 3");
    assert_eq!(window.screen_summary(), "BUTTONS: ROLL V / I");
    assert!(!sandbox.path(SETTINGS).exists());

    window.choose_rows(&["Roll"]);
    window.wait_for_screen("Press a key");
    window.xdotool("key x");
    window.wait_for_stderr("X has moved from Swap, which is now K.");

    window.choose_rows(&["Restart"]);
    window.wait_for_screen("Press a key");
    window.xdotool("keydown Return");
    window.wait_for_screen("BUTTONS: RESTART ENTER");
    window.xdotool("keyup Return");
}
