use super::DEEP_GATE;
use crate::support::*;

#[test]
fn sim_reports_a_run_as_json_and_by_its_status() {
    let desk = Desk::new();
    let flown = desk.run("sim first-light --json").exits(0).json();
    assert_eq!(flown["outcome"], "cleared");
    assert!(["ticks", "beat", "score", "hits", "kills"].iter().all(|key| flown[key].is_number()), "{flown}");
    assert_eq!(desk.run("sim first-light --json").json(), flown);
    assert_eq!(desk.run("sim first-light --pilot idle --json").exits(1).json()["outcome"], "destroyed");
    desk.write("gate.toml", DEEP_GATE)
        .run("sim gate.toml --pilot idle")
        .exits(1)
        .says("hit at beat 10.00 by the obstacle on line 4");
}

#[test]
fn a_missing_level_is_status_2_and_a_bad_one_status_1() {
    let desk = Desk::new();
    desk.write("bad.toml", "name = \"Bad\"\nlength = -4\n");
    for command in ["play", "sim", "shot --beat 1 --out a.png"] {
        desk.run(&format!("{command} gone.toml")).exits(2).says("cannot read gone.toml");
        desk.run(&format!("{command} first-lihgt")).exits(2).says("first-light");
        desk.run(&format!("{command} bad.toml")).exits(1).says("bad.toml:2:");
    }
}

#[test]
fn no_display_is_one_plain_line_and_status_2() {
    for line in ["", "play tutorial", "shot tutorial --beat 1 --out a.png", "gallery", "shaders check"] {
        let ran = Desk::new().run(line).exits(2).says("no display");
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
    }
}

#[test]
fn a_shot_is_the_same_each_time_and_from_a_folder_with_any_name() {
    let (desk, display) = (Desk::new(), Display::start());
    desk.write("уровни и ü/gate.toml", DEEP_GATE);
    let shoot = |more: &str| display.picture(&desk, &format!("shot 'уровни и ü/gate.toml' --size 320x180 {more}"));
    assert!(shoot("--beat 9") == shoot("--beat 9"));
    assert!(shoot("--beat 9") != shoot("--beat 9 --no-hud"));
}

/// Each corner of the HUD is drawn, and none runs off the edge.
#[test]
fn the_hud_is_whole_in_a_window_of_any_shape() {
    let (desk, display) = (Desk::new(), Display::start());
    desk.write("gate.toml", DEEP_GATE);
    for size in ["640x480", "2560x720", "480x854"] {
        let shoot =
            |more: &str| display.picture(&desk, &format!("shot gate.toml --beat 1 --quality low --size {size} {more}"));
        let (with, without) = (shoot(""), shoot("--no-hud"));
        let (width, height) = with.dimensions();
        let drawn: Vec<_> = with.enumerate_pixels().filter(|(x, y, it)| *it != without.get_pixel(*x, *y)).collect();
        for corner in [(0, 0), (0, 3), (3, 0), (3, 3)] {
            assert!(drawn.iter().any(|(x, y, _)| (x * 4 / width, y * 4 / height) == corner), "{size} {corner:?}");
        }
        assert!(drawn.iter().all(|(x, y, _)| (1..width - 1).contains(x) && (1..height - 1).contains(y)), "{size}");
    }
}
