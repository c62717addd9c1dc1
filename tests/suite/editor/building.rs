//! Making and changing a level.

use super::*;

fn level(desk: &Sandbox) -> toml::Table {
    desk.read("level.toml").parse().unwrap()
}

#[test]
fn a_gate_and_an_enemy_are_placed_and_the_saved_level_can_be_won() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = edit(&display, &desk);
    // The gate goes on the plan. The enemy goes in the view, up and to the right, four beats later.
    window.xdotool(&format!("key 1 {} click 1", on_plan(8)));
    window.xdotool("click --repeat 4 4 key 7 mousemove 650 250 click 1");
    save(&mut window);
    let (gate, enemy) = (level(&desk)["obstacle"][0].clone(), level(&desk)["enemy"][0].clone());
    assert_eq!(gate.to_string(), r#"{ beat = 8, width = 24, team = "ember" }"#);
    let [beat, x, y] = ["beat", "x", "y"].map(|key| enemy[key].as_integer().unwrap());
    assert!(beat == 12 && (3..9).contains(&x) && (5..10).contains(&y), "{enemy}");
    assert_eq!(
        desk.run("check level.toml --solve").assert_status(0).assert_prints("found a route").stderr,
        ""
    );

    // The enemy is selected, so the flight has a run-up to it. The keys that fly edit nothing.
    window.xdotool("key F5");
    window.wait_until("the panels to go", |window| {
        window.screenshot().get_pixel(1200, 500).0 != [13, 5, 32]
    });
    window.xdotool("key Left key F5");
    window.wait_for_stderr("Flew from beat 8.0");
    window.xdotool("key ctrl+q");
    window.wait_for_exit().assert_status(0);
    assert!(!desk.path("home/replays").exists() && !desk.path("home/progress.toml").exists());
}

#[test]
fn a_drag_changes_one_value_and_the_usual_keys_do_the_usual_things() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = edit(&display, desk.write("level.toml", ONE_PILLAR));
    drag_pillar_to_beat_12(&window);
    save(&mut window);
    assert_eq!(desk.read("level.toml"), ONE_PILLAR.replace("8.0", "12"));

    let keys =
        [("ctrl+d ctrl+a ctrl+d", 4), ("ctrl+a Delete", 0), ("ctrl+z ctrl+z", 2), ("ctrl+y", 4)];
    for (keys, count) in keys {
        window.xdotool(&format!("key {keys}"));
        save(&mut window);
        assert_eq!(
            desk.read("level.toml").matches("[[Obstacle]]\r\n").count(),
            count,
            "after {keys}"
        );
    }
    window.xdotool("key --repeat 5 ctrl+z");
    save(&mut window);
    assert_eq!(desk.read("level.toml"), ONE_PILLAR);
}

#[test]
fn the_inspector_takes_typing_and_a_handle_resizes() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = edit(&display, desk.write("level.toml", ONE_PILLAR));
    // The level's name. The first letter after Ctrl+A is the one that egui would drop.
    window.xdotool("mousemove 1200 132 sleep 0.3 click 1");
    window.wait_until("the field's pink frame", |window| {
        (120..126).any(|y| window.screenshot().get_pixel(1200, y)[0] > 150)
    });
    window.press_keys("ctrl+a t w o");
    save(&mut window);
    assert_eq!(desk.read("level.toml"), ONE_PILLAR.replace("'One'", "\"two\""));

    // The handle on the pillar's right side, which is its lower one on the plan.
    window.xdotool(&format!(
        "{} click 1 mousemove 224 658 mousedown 1 mousemove 224 674 mouseup 1",
        on_plan(8)
    ));
    save(&mut window);
    assert!(
        desk.read("level.toml").ends_with("# and me\r\nwidth = 6\r\nx = 2\r\n"),
        "{}",
        desk.read("level.toml")
    );
}

#[test]
fn the_title_opens_a_copy_of_a_stage_and_is_returned_to() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = display.open_window(&desk, "--size 640x480 --quality low");
    // Editor, Copy a stage, the tutorial.
    window.press_keys("Up Up Up Return Down Return Return");
    window.wait_until("the panels", |window| {
        window.screenshot().get_pixel(630, 400).0 == [13, 5, 32]
    });
    window.xdotool("key ctrl+s");
    window.wait_for_stderr("Saved");
    let original =
        std::fs::read_to_string(crate::support::repository_root().join("levels/tutorial.toml"))
            .unwrap();
    assert_eq!(desk.read("home/levels/my-tutorial.toml"), original);
    window.xdotool("key Escape");
    window
        .wait_until("the title", |window| window.screenshot().get_pixel(630, 400).0 != [13, 5, 32]);
    window.press_keys("Escape Escape Down Down Return");
    window.wait_for_exit().assert_status(0);
}
