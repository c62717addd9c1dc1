use super::DEEP_GATE;
use crate::support::*;

#[test]
fn sim_reports_a_run_as_json_and_by_its_status() {
    let desk = Sandbox::new();
    let flown = desk.run("sim first-light --json").assert_status(0).json();
    assert_eq!(flown["outcome"], "cleared");
    assert!(
        ["ticks", "beat", "score", "hits", "kills"].iter().all(|key| flown[key].is_number()),
        "{flown}"
    );
    assert_eq!(desk.run("sim first-light --json").json(), flown);
    assert_eq!(
        desk.run("sim first-light --pilot idle --json").assert_status(1).json()["outcome"],
        "destroyed"
    );
    desk.write("gate.toml", DEEP_GATE)
        .run("sim gate.toml --pilot idle")
        .assert_status(1)
        .assert_prints("hit at beat 10.00 by the obstacle on line 4");
}

#[test]
fn a_missing_level_is_status_2_and_a_bad_one_status_1() {
    let desk = Sandbox::new();
    desk.write("bad.toml", "name = \"Bad\"\nlength = -4\n");
    for command in ["play", "sim", "shot --beat 1 --out a.png"] {
        desk.run(&format!("{command} gone.toml"))
            .assert_status(2)
            .assert_prints("cannot read gone.toml");
        desk.run(&format!("{command} first-lihgt")).assert_status(2).assert_prints("first-light");
        desk.run(&format!("{command} bad.toml")).assert_status(1).assert_prints("bad.toml:2:");
    }
}

#[test]
fn no_display_is_one_plain_line_and_status_2() {
    for line in
        ["", "play tutorial", "shot tutorial --beat 1 --out a.png", "gallery", "shaders check"]
    {
        let ran = Sandbox::new().run(line).assert_status(2).assert_prints("no display");
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn a_shot_is_the_same_each_time_and_from_a_folder_with_any_name() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("уровни и ü/gate.toml", DEEP_GATE);
    let shoot = |more: &str| {
        display.render_image(&desk, &format!("shot 'уровни и ü/gate.toml' --size 320x180 {more}"))
    };
    assert!(shoot("--beat 9") == shoot("--beat 9"));
    assert!(shoot("--beat 9") != shoot("--beat 9 --no-hud"));
}

/// Each corner of the HUD is drawn, and none runs off the edge.
#[test]
fn the_hud_is_whole_in_a_window_of_any_shape() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("gate.toml", DEEP_GATE);
    for size in ["640x480", "2560x720", "480x854"] {
        let shoot = |more: &str| {
            display.render_image(
                &desk,
                &format!("shot gate.toml --beat 1 --quality low --size {size} {more}"),
            )
        };
        let (with, without) = (shoot(""), shoot("--no-hud"));
        let (width, height) = with.dimensions();
        let drawn: Vec<_> =
            with.enumerate_pixels().filter(|(x, y, it)| *it != without.get_pixel(*x, *y)).collect();
        for corner in [(0, 0), (0, 3), (3, 0), (3, 3)] {
            assert!(
                drawn.iter().any(|(x, y, _)| (x * 4 / width, y * 4 / height) == corner),
                "{size} {corner:?}"
            );
        }
        assert!(
            drawn.iter().all(|(x, y, _)| (1..width - 1).contains(x) && (1..height - 1).contains(y)),
            "{size}"
        );
    }
}

#[test]
fn a_file_that_is_not_the_level_leads_to_the_right_file_or_command() {
    let desk = Sandbox::new();
    desk.write("gate.toml", DEEP_GATE)
        .write("a.scenario.toml", "level = 'gate.toml'")
        .write("a.replay", "PHASEWNG\0");
    for command in ["play", "sim", "map --out a.svg"] {
        desk.run(&format!("{command} a.scenario.toml"))
            .assert_status(2)
            .assert_prints("`phasewing smoke a.scenario.toml`");
        desk.run(&format!("{command} a.replay"))
            .assert_status(2)
            .assert_prints("`phasewing replay a.replay`");
        desk.run(&format!("{command} gate"))
            .assert_status(2)
            .assert_prints("did you mean `gate.toml`");
    }
}

#[test]
fn nothing_is_written_under_the_name_of_another_format() {
    let desk = Sandbox::new();
    desk.write("gate.toml", DEEP_GATE).write("other.toml", "precious");
    let commands =
        ["smoke --junit", "sim --record", "play --record", "check --solve --record", "map --out"];
    for command in commands.into_iter().chain(["music --out", "shot --beat 1 --out"]) {
        desk.run(&format!("{command} other.toml gate.toml"))
            .assert_status(2)
            .assert_prints("other.toml is the wrong name");
    }
    desk.run("gallery --out a.JPG").assert_status(2).assert_prints("writes a .png file");
    desk.run("new a.replay").assert_status(2).assert_prints("writes a .toml file");
    desk.run("new a.scenario.toml").assert_status(2).assert_prints("name of a scenario");
    assert_eq!(desk.read("other.toml"), "precious");
    desk.run("map gate.toml --no-route --out map.2").assert_status(0);
}

#[test]
fn assets_that_change_nothing_are_pointed_out() {
    let desk = Sandbox::new();
    desk.write("mine/assets/palettes.toml", "[palette.jade]\nglow = '#3dffa8'");
    desk.run("check tutorial --assets mine/assets")
        .assert_status(0)
        .assert_prints("--assets changes nothing");
    assert_eq!(desk.run("check tutorial --assets mine").assert_status(0).stderr, "");
}

/// Fifty stacks of a hundred rings have to look like fifty rings, above the light that they cast on the ground.
#[test]
fn nothing_is_dropped_from_the_picture_of_the_densest_level() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let [none, single, stacked] = [(0, 1), (50, 1), (50, 100)].map(|(stacks, count)| {
        let stack = |index: i32| {
            let place = format!("x = {}, y = {}", index % 10 * 2 - 9, index / 10 * 2 + 4);
            format!("{{ beat = 6, shape = 'ring', {place}, height = 2, repeat = {{ count = {count}, every = 0 }} }},")
        };
        let stacks: String = (0..stacks).map(stack).collect();
        desk.write("dense.toml", format!("name = 'Dense'\nlength = 20\nobstacle = [{stacks}]"));
        display.render_image(&desk, "shot dense.toml --beat 5.6 --pilot idle --no-hud --size 320x180 --quality low")
    });
    let [covered, missing] = [none, stacked].map(|other| {
        let upper_half = single.pixels().zip(other.pixels()).take(320 * 90);
        upper_half.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 40)).count()
    });
    assert!(covered > 5000 && missing < covered / 100, "{missing} of {covered} pixels");
}
