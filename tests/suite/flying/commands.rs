//! Tests of the commands that fly a level (`play`, `sim` and `shot`), and of how commands report
//! mistakes in their arguments.

use image::RgbImage;

use super::DEEP_GATE;
use crate::support::{Sandbox, VirtualDisplay};

#[test]
fn sim_reports_a_run_as_json_and_by_its_exit_status() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("sim first-light --json").assert_status(0).json();
    assert_eq!(run["outcome"], "cleared");
    for key in ["ticks", "beat", "score", "hits", "kills"] {
        assert!(run[key].is_number(), "{key} in {run}");
    }
    assert_eq!(sandbox.run("sim first-light --json").json(), run);

    let idle_run = sandbox.run("sim first-light --pilot idle --json").assert_status(1).json();
    assert_eq!(idle_run["outcome"], "destroyed");

    sandbox
        .write("gate.toml", DEEP_GATE)
        .run("sim gate.toml --pilot idle")
        .assert_status(1)
        .assert_prints("hit at beat 10.00 by the obstacle on line 4");
}

#[test]
fn a_missing_level_exits_with_2_and_an_invalid_one_with_1() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "name = \"Bad\"\nlength = -4\n");
    for command in ["play", "sim", "shot --beat 1 --out a.png"] {
        let run_on = |level: &str| sandbox.run(&format!("{command} {level}"));
        run_on("gone.toml").assert_status(2).assert_prints("cannot read gone.toml");
        run_on("first-lihgt").assert_status(2).assert_prints("first-light");
        run_on("bad.toml").assert_status(1).assert_prints("bad.toml:2:");
    }
}

#[test]
fn a_command_that_needs_a_display_and_has_none_prints_one_line_and_exits_with_2() {
    let commands =
        ["", "play tutorial", "shot tutorial --beat 1 --out a.png", "gallery", "shaders check"];
    for command in commands {
        let output = Sandbox::new().run(command).assert_status(2).assert_prints("no display");
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
    }
}

#[test]
fn shot_draws_the_same_image_each_time_even_from_a_non_ascii_folder() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("уровни и ü/gate.toml", DEEP_GATE);
    let render = |flags: &str| {
        let shot = format!("shot 'уровни и ü/gate.toml' --size 320x180 {flags}");
        display.render_image(&sandbox, &shot)
    };
    // `assert_eq!` would print every pixel.
    assert!(render("--beat 9") == render("--beat 9"));
    assert!(render("--beat 9") != render("--beat 9 --no-hud"));
}

#[test]
fn the_hud_reaches_every_corner_and_no_edge_in_a_window_of_any_shape() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("gate.toml", DEEP_GATE);
    for size in ["640x480", "2560x720", "480x854"] {
        let shot = format!("shot gate.toml --beat 1 --quality low --size {size}");
        let with_hud = display.render_image(&sandbox, &shot);
        let without_hud = display.render_image(&sandbox, &format!("{shot} --no-hud"));
        let hud_pixels: Vec<(u32, u32)> = with_hud
            .enumerate_pixels()
            .filter(|(x, y, pixel)| *pixel != without_hud.get_pixel(*x, *y))
            .map(|(x, y, _)| (x, y))
            .collect();

        // In a grid of four by four cells, each corner cell has some of the HUD.
        let (width, height) = with_hud.dimensions();
        let cell_of = |&(x, y): &(u32, u32)| (x * 4 / width, y * 4 / height);
        for corner in [(0, 0), (0, 3), (3, 0), (3, 3)] {
            assert!(hud_pixels.iter().map(cell_of).any(|cell| cell == corner), "{size} {corner:?}");
        }
        let is_on_edge =
            |&(x, y): &(u32, u32)| x == 0 || y == 0 || x == width - 1 || y == height - 1;
        assert!(!hud_pixels.iter().any(is_on_edge), "{size}");
    }
}

#[test]
fn naming_the_wrong_file_as_a_level_suggests_the_right_file_or_command() {
    let sandbox = Sandbox::new();
    sandbox
        .write("gate.toml", DEEP_GATE)
        .write("a.scenario.toml", "level = 'gate.toml'")
        .write("a.replay", "PHASEWNG\0");
    let suggestions = [
        ("a.scenario.toml", "`phasewing smoke a.scenario.toml`"),
        ("a.replay", "`phasewing replay a.replay`"),
        ("gate", "did you mean `gate.toml`"),
    ];
    for command in ["play", "sim", "map --out a.svg"] {
        for (file, suggestion) in suggestions {
            sandbox.run(&format!("{command} {file}")).assert_status(2).assert_prints(suggestion);
        }
    }
}

#[test]
fn no_command_writes_to_a_file_with_another_formats_extension() {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", DEEP_GATE).write("other.toml", "precious");
    let commands = [
        "smoke --junit",
        "sim --record",
        "play --record",
        "check --solve --record",
        "map --out",
        "music --out",
        "shot --beat 1 --out",
    ];
    for command in commands {
        sandbox
            .run(&format!("{command} other.toml gate.toml"))
            .assert_status(2)
            .assert_prints("other.toml is the wrong name");
    }
    sandbox.run("gallery --out a.JPG").assert_status(2).assert_prints("writes a .png file");
    sandbox.run("new a.replay").assert_status(2).assert_prints("writes a .toml file");
    sandbox.run("new a.scenario.toml").assert_status(2).assert_prints("name of a scenario");
    assert_eq!(sandbox.read("other.toml"), "precious");

    // An extension that belongs to no format is allowed.
    sandbox.run("map gate.toml --no-route --out map.2").assert_status(0);
}

#[test]
fn an_assets_folder_that_overrides_nothing_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/assets/palettes.toml", "[palette.jade]\nglow = '#3dffa8'");
    sandbox
        .run("check tutorial --assets mine/assets")
        .assert_status(0)
        .assert_prints("--assets changes nothing");
    assert_eq!(sandbox.run("check tutorial --assets mine").assert_status(0).stderr, "");
}

/// Fifty stacks of a hundred rings, all in the same place in each stack, have to look like fifty
/// single rings. If the renderer dropped meshes, whole stacks would be missing.
#[test]
fn no_mesh_is_dropped_from_the_picture_of_the_densest_level() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let render_rings = |stack_count: i32, rings_per_stack: u32| {
        sandbox.write("dense.toml", level_of_ring_stacks(stack_count, rings_per_stack));
        let shot = "shot dense.toml --beat 5.6 --pilot idle --no-hud --size 320x180 --quality low";
        display.render_image(&sandbox, shot)
    };
    let empty = render_rings(0, 1);
    let single = render_rings(50, 1);
    let stacked = render_rings(50, 100);

    let covered = count_differences_in_upper_half(&single, &empty);
    let missing = count_differences_in_upper_half(&single, &stacked);
    assert!(covered > 5000 && missing < covered / 100, "{missing} of {covered} pixels");
}

/// A level with stacks of rings on one beat, laid out ten to a row.
fn level_of_ring_stacks(stack_count: i32, rings_per_stack: u32) -> String {
    let mut obstacles = String::new();
    for index in 0..stack_count {
        let x = index % 10 * 2 - 9;
        let y = index / 10 * 2 + 4;
        let repeat = format!("repeat = {{ count = {rings_per_stack}, every = 0 }}");
        obstacles +=
            &format!("{{ beat = 6, shape = 'ring', x = {x}, y = {y}, height = 2, {repeat} }},");
    }
    format!("name = 'Dense'\nlength = 20\nobstacle = [{obstacles}]")
}

/// Counts the pixels that clearly differ. The lower half is left out, because more rings cast more
/// light on the ground.
fn count_differences_in_upper_half(first: &RgbImage, second: &RgbImage) -> usize {
    const TOLERANCE: u8 = 40;
    let half_the_pixels = first.pixels().len() / 2;
    let pixel_pairs = first.pixels().zip(second.pixels()).take(half_the_pixels);
    pixel_pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > TOLERANCE)).count()
}
