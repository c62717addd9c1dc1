//! Tests of making and changing a level with the editor's mouse gestures, keys and inspector.

use super::labels::find_label_y;
use super::*;
use crate::support::repository_root;

/// The background colour of the editor's panels.
const PANEL_COLOR: [u8; 3] = [13, 5, 32];
/// This x is inside the widget of every row of the inspector, in a window of the default size.
const INSPECTOR_WIDGET_X: u32 = 1200;
/// A point in the 3D view that is above and to the right of the corridor's centre.
const VIEW_UPPER_RIGHT: &str = "650 250";
/// The xdotool command that turns the wheel one notch away from the user, which is one beat on.
const WHEEL_UP: &str = "click 4";

/// Whether the editor fills the window, judging by a pixel in the margin of the inspector's panel.
fn is_editor_shown(window: &GameWindow<'_>) -> bool {
    let screenshot = window.screenshot();
    screenshot.get_pixel(screenshot.width() - 2, screenshot.height() / 2).0 == PANEL_COLOR
}

/// Clicks the inspector's text field for `key`, and waits until it has the keyboard focus.
fn focus_text_field(window: &mut GameWindow<'_>, key: &str) {
    let y = find_label_y(window, key);
    // The pause lets egui see the pointer arrive before it sees the click.
    window.xdotool(&format!("mousemove {INSPECTOR_WIDGET_X} {y} sleep 0.3 click 1"));

    // A focused field has a pink frame. Nothing else just above its text has so much red in it.
    let above_text = y - 12..y - 6;
    window.wait_until("the field's pink frame", |window| {
        let screenshot = window.screenshot();
        above_text.clone().any(|y| screenshot.get_pixel(INSPECTOR_WIDGET_X, y)[0] > 150)
    });
}

#[test]
fn a_gate_and_an_enemy_are_placed_and_the_saved_level_can_be_won() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = open_editor(&display, &sandbox);

    // Key 1 chooses an ember gate, which goes on the plan.
    window.xdotool("key 1");
    click_plan(&window, 8);
    // Key 7 chooses an enemy, which goes in the view, four beats later.
    window.xdotool(&[WHEEL_UP; 4].join(" "));
    window.xdotool(&format!("key 7 mousemove {VIEW_UPPER_RIGHT} click 1"));
    save(&mut window);

    let level: toml::Table = sandbox.read("level.toml").parse().unwrap();
    assert_eq!(level["obstacle"][0].to_string(), r#"{ beat = 8, width = 24, team = "ember" }"#);
    let enemy = &level["enemy"][0];
    let [beat, x, y] = ["beat", "x", "y"].map(|key| enemy[key].as_integer().unwrap());
    assert!(beat == 12 && (3..9).contains(&x) && (5..10).contains(&y), "{enemy}");
    let check = sandbox.run("check level.toml --solve");
    assert_eq!(check.assert_status(0).assert_prints("found a route").stderr, "");

    // The cursor is on the selected enemy, so the test flight starts some beats before it.
    window.xdotool("key F5");
    window.wait_until("the test flight", |window| !is_editor_shown(window));
    window.xdotool("key Left key F5");
    window.wait_for_stderr("Flew from beat 8.0");

    // If Left had also moved the enemy, the editor would now ask about unsaved edits.
    window.xdotool("key ctrl+q");
    window.wait_for_exit().assert_status(0);
    assert!(!sandbox.path("home/replays").exists());
    assert!(!sandbox.path("home/progress.toml").exists());
}

#[test]
fn a_drag_changes_one_value_and_shortcuts_duplicate_delete_undo_and_redo() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", ONE_PILLAR);
    let mut window = open_editor(&display, &sandbox);

    drag_pillar_to_beat_12(&window);
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), pillar_on_beat_12());

    let keys_and_obstacle_counts =
        [("ctrl+d ctrl+a ctrl+d", 4), ("ctrl+a Delete", 0), ("ctrl+z ctrl+z", 2), ("ctrl+y", 4)];
    for (keys, expected_count) in keys_and_obstacle_counts {
        window.xdotool(&format!("key {keys}"));
        save(&mut window);
        let count = sandbox.read("level.toml").matches("[[Obstacle]]\r\n").count();
        assert_eq!(count, expected_count, "after {keys}");
    }

    // This is more undos than there are steps left to undo.
    window.xdotool("key --repeat 5 ctrl+z");
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), ONE_PILLAR);
}

#[test]
fn typing_in_the_inspector_renames_the_level_and_a_handle_resizes_an_obstacle() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", ONE_PILLAR);
    let mut window = open_editor(&display, &sandbox);

    // Without the editor's workaround, egui would drop the first letter after Ctrl+A.
    focus_text_field(&mut window, "name");
    window.press_keys("ctrl+a t w o");
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), ONE_PILLAR.replace("'One'", "\"two\""));

    // Seen from above, the handle of the pillar's right side is just below the pillar.
    const HANDLE_PIXELS_DOWN: u32 = 10;
    const PIXELS_PER_UNIT: u32 = 4;
    let handle = point_at_plan(8, HANDLE_PIXELS_DOWN);
    let four_units_further = point_at_plan(8, HANDLE_PIXELS_DOWN + 4 * PIXELS_PER_UNIT);
    click_plan(&window, 8);
    drag(&window, &handle, &four_units_further);
    save(&mut window);
    let text = sandbox.read("level.toml");
    assert!(text.ends_with("# and me\r\nwidth = 6\r\nx = 2\r\n"), "{text}");
}

#[test]
fn the_title_screen_opens_a_copy_of_a_stage_and_escape_goes_back_to_it() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, "--size 640x480 --quality low");

    // These keys choose "Editor", "Copy a stage" and the tutorial.
    window.press_keys("Up Up Return Down Return Return");
    window.wait_until("the editor", |window| is_editor_shown(window));
    window.xdotool("key ctrl+s");
    window.wait_for_stderr("Saved");
    let original = std::fs::read_to_string(repository_root().join("levels/tutorial.toml")).unwrap();
    assert_eq!(sandbox.read("home/levels/my-tutorial.toml"), original);

    window.xdotool("key Escape");
    window.wait_until("the title screen", |window| !is_editor_shown(window));
    // The menu is still on the list of stages, two pages down from the one that has "Quit".
    window.press_keys("Escape Escape");
    window.press_keys("Down Return");
    window.wait_for_exit().assert_status(0);
}
