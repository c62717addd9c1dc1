//! Tests that drag a flyer's path and a boss's parts in the view.

use super::*;

const FIGHT: &str = "\
format = 2
name = 'Fight'
length = 16

[[enemy]]
beat = 6
kind = 'dart'
entrance = 'front'
path = [{ beat = 0 }, { beat = 2, x = 9 }]

[boss]
name = 'Boss'
part.body = { model = 'core', health = 9 }
part.hand = { model = 'core', parent = 'body', x = -9, health = 9 }

[[boss.phase]]
destroy = ['body']

[[boss.phase]]
destroy = ['hand']
move.hand = [{ beat = 0 }, { beat = 2, x = 18 }]
";

/// These point at places in a window of the default size. The view draws a unit about 9 pixels wide
/// at these distances.
const FLYER_SECOND_POINT: &str = "mousemove 637 270";
const FLYER_THREE_UNITS_LEFT: &str = "mousemove 609 270";
const SECOND_PHASE_BUTTON: &str = "mousemove 239 50";
const HAND_AT_FIRST_KEYFRAME: &str = "mousemove 476 247";
const HAND_AT_SECOND_KEYFRAME: &str = "mousemove 632 247";
const HAND_EDGE_AT_SECOND_KEYFRAME: &str = "mousemove 632 260";
const HAND_EDGE_FOUR_UNITS_LEFT: &str = "mousemove 597 260";

#[test]
fn a_point_of_a_flyers_path_is_dragged_and_removed() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", FIGHT);
    let mut window = open_editor(&display, &sandbox);

    click_plan(&window, 6);
    drag(&window, FLYER_SECOND_POINT, FLYER_THREE_UNITS_LEFT);
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), FIGHT.replace("x = 9 }", "x = 6 }"));

    window.xdotool(&format!("{FLYER_THREE_UNITS_LEFT} click 3"));
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), FIGHT.replace(", { beat = 2, x = 9 }", ""));
}

#[test]
fn a_later_phase_is_scrubbed_and_its_keyframes_and_parts_are_dragged() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", FIGHT);
    let mut window = open_editor(&display, &sandbox);

    window.xdotool(&format!("{SECOND_PHASE_BUTTON} click 1"));
    drag(&window, HAND_AT_SECOND_KEYFRAME, HAND_AT_FIRST_KEYFRAME);
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), FIGHT.replace("x = 18", "x = 0"));

    // The hand is there to be clicked only if the cursor has taken it to its second keyframe.
    window.xdotool("key ctrl+z period period");
    drag(&window, HAND_EDGE_AT_SECOND_KEYFRAME, HAND_EDGE_FOUR_UNITS_LEFT);
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), FIGHT.replace("x = -9", "x = -13"));
}
