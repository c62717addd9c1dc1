//! Tests of the tools for working on effects: `shaders check`, `shaders list`, `bench`, and the hot
//! reloading of shaders, palettes and themes.

use glam::{Vec2, Vec3, vec2};

use super::capture::Capture;
use super::picture::{CENTER, GREEN, Picture, RED, WHITE, is_near};
use crate::support::{GameWindow, Sandbox};

/// These options make the gallery a small, still window that reloads files from the `mod` folder.
const HOT_RELOAD_OPTIONS: &str =
    "--bare --time 0 --assets mod --size 160x90 --quality low --max-fps 30";

/// The `FILE:LINE:` with which the game should report an error at `text` in a patched file.
fn error_location(capture: &Capture, file: &str, text: &str) -> String {
    let source = capture.sandbox.read(&format!("mod/{file}"));
    let line_number = source.lines().position(|line| line.contains(text)).unwrap() + 1;
    format!("{file}:{line_number}:")
}

fn screen_color_at(window: &GameWindow<'_>, position: Vec2) -> Vec3 {
    Picture(window.screenshot()).color_at(position)
}

#[track_caller]
fn wait_for_center_color(window: &mut GameWindow<'_>, color: Vec3) {
    window.wait_until(&format!("the colour {color}"), |window| {
        is_near(screen_color_at(window, CENTER), color)
    });
}

#[test]
fn shaders_check_passes_the_built_in_shaders_and_reports_each_kind_of_error() {
    const SHADER: &str = "shaders/lib/hit-flash.glsl";

    let capture = Capture::new();
    let check = || capture.run("shaders check --assets mod");
    check().assert_status(0).assert_prints("materials compile");

    // The graphics driver's compiler finds this error.
    capture.patch_asset(SHADER, "mix(color, hit_flash_color * alpha, amount)", "no_such_thing");
    let location = error_location(&capture, SHADER, "no_such_thing");
    let output = check().assert_status(1).assert_prints(&location);
    assert_eq!(
        output.stderr.matches("`no_such_thing' undeclared").count(),
        1,
        "the error should be reported once, although many materials include the file"
    );

    // The game finds these errors itself, and suggests how to correct them.
    let cases = [
        ("uniform float global_tyme;", "did you mean `global_time`"),
        ("uniform vec2 bloom_strength;", "declare it as a float"),
        ("#include \"lib/fogg.glsl\"", "did you mean `lib/fog.glsl`"),
    ];
    for (bad_line, advice) in cases {
        capture.patch_asset(SHADER, "uniform vec3", &format!("{bad_line}\nuniform vec3"));
        let location = error_location(&capture, SHADER, bad_line);
        check().assert_status(1).assert_prints(&location).assert_prints(advice);
    }

    // A parameter that no shader reads is reported at its declaration.
    capture.patch_asset(
        SHADER,
        "uniform vec3 hit_flash_color;",
        "const vec3 hit_flash_color = vec3(1.0);",
    );
    check()
        .assert_status(1)
        .assert_prints("effects.toml:")
        .assert_prints("no shader has the uniform `hit_flash_color`");
}

#[test]
fn shaders_list_prints_text_and_json_without_a_display() {
    let sandbox = Sandbox::new();
    sandbox
        .run("shaders list")
        .assert_status(0)
        .assert_prints("dissolve: ")
        .assert_prints("edge_width")
        .assert_prints("0 to 0.2");

    let listing = sandbox.run("shaders list --json").assert_status(0).json();
    let grid_parameters = listing["effects"][0]["parameters"].as_array().unwrap();
    let spacing = grid_parameters.iter().find(|parameter| parameter["name"] == "grid_spacing");
    assert_eq!(spacing.unwrap()["default"], 2.5);
    let globals = listing["globals"].as_array().unwrap();
    assert!(globals.iter().any(|global| global["uniform"] == "global_wind"));
}

#[test]
fn the_game_keeps_the_last_working_shader_while_an_included_file_is_broken() {
    const SHADER: &str = "shaders/lib/screen.glsl";
    const ON_GROUND: Vec2 = vec2(0.1, 0.7);
    /// The dark panel that shows a shader error covers this position.
    const ON_ERROR_PANEL: Vec2 = vec2(0.01, 0.02);

    let capture = Capture::new();
    // An early return from the vignette's function paints the whole scene in one colour.
    let paint_scene = |glsl_color: &str| {
        capture.patch_asset(SHADER, "float mask =", &format!("return {glsl_color};\nfloat mask ="))
    };
    paint_scene("vec3(1.0, 0.0, 0.0)");
    capture.sandbox.write("long.toml", "name = 'Long'\nlength = 4000");
    let mut window = capture.open_window("play long.toml --assets mod --size 320x240 --max-fps 20");
    window.wait_until("the first shader", |window| screen_color_at(window, ON_GROUND) == RED);

    paint_scene("vec3(0.0, oops, 0.0)");
    window.wait_for_stderr(&error_location(&capture, SHADER, "oops"));
    window.wait_until("the error panel", |window| screen_color_at(window, ON_ERROR_PANEL).x < 0.3);
    assert_eq!(screen_color_at(&window, ON_GROUND), RED);

    paint_scene("vec3(0.0, 1.0, 0.0)");
    window.wait_until("the corrected shader, with no error panel", |window| {
        screen_color_at(window, ON_ERROR_PANEL) == GREEN
    });
}

#[test]
fn palettes_and_themes_reload_when_their_files_are_saved() {
    let capture = Capture::new();
    // This exhibit has an unlit sphere in the ice palette at its centre.
    let arguments = format!("gallery blend --set mode=mix --set opacity=1 {HOT_RELOAD_OPTIONS}");
    let mut window = capture.open_window(&arguments);
    let green_ice_palette = "[palette.ice]\nglow = '#00ff00'\nbody = '#00ff00'";
    capture.sandbox.write("mod/assets/palettes.toml", green_ice_palette);
    wait_for_center_color(&mut window, GREEN);
    drop(window);

    let arguments =
        format!("gallery hit-flash --theme venom --set flash_amount=1 {HOT_RELOAD_OPTIONS}");
    let mut window = capture.open_window(&arguments);
    wait_for_center_color(&mut window, WHITE);
    // The venom theme inherits from the sunset theme, so a change to sunset must show in it.
    let red_flash_theme = "[look.hit-flash]\nflash_color = '#ff0000'";
    capture.sandbox.write("mod/assets/themes/sunset.toml", red_flash_theme);
    wait_for_center_color(&mut window, RED);
}

/// macroquad panics when it runs out of room for materials, so a reload that leaked one would soon
/// crash the game.
#[test]
fn reloading_a_shader_a_hundred_times_leaks_no_materials() {
    let capture = Capture::new();
    capture.run("shaders check").assert_prints("ok: 23 materials");
    let mut window = capture.open_window(&format!("gallery grid {HOT_RELOAD_OPTIONS}"));
    let write_solid_color_shader = |file: &str, vec4_arguments: &str| {
        let source = format!("void main() {{ gl_FragColor = vec4({vec4_arguments}); }}");
        capture.sandbox.write(&format!("mod/shaders/{file}"), source);
    };
    // Each version differs from the last, because the game recompiles only shaders that change.
    for version in 1..=100 {
        write_solid_color_shader("surface/decal.frag", &format!("{version}.0"));
        window.wait_for_stderr("reloaded");
    }

    // One more reload, with a visible result, shows that the game can still make a material.
    write_solid_color_shader("post/composite.frag", "0.0, 1.0, 0.0, 1.0");
    wait_for_center_color(&mut window, GREEN);
}

#[test]
fn bench_reports_each_scene_and_the_stress_scene_needs_few_draw_calls() {
    const STRESS_PARTICLES: u64 = 10_000;
    const TRIANGLES_PER_PARTICLE: u64 = 2;
    const STRESS_OBJECTS: u64 = 2000;
    const MIN_MEAN_TRIANGLES_PER_OBJECT: u64 = 7;

    let capture = Capture::new();
    let report = capture.run("bench --frames 2 --size 320x180 --json").assert_status(0).json();
    let [baseline, level, stress] = &report["scenes"].as_array().unwrap()[..] else {
        panic!("expected three scenes in {report}")
    };
    let positive_fields = [
        "median_ms",
        "p99_ms",
        "times_baseline",
        "main_thread_share",
        "draw_calls",
        "peak_memory_mb",
    ];
    for scene in [baseline, level, stress] {
        for field in positive_fields {
            assert!(scene[field].as_f64().unwrap() > 0.0, "{field} in {scene}");
        }
        assert_eq!(scene["dropped_triangles"], 0, "{scene}");
        assert!(scene["free_materials"].as_u64().unwrap() >= 8, "{scene}");
    }
    assert!(report["scrub"]["worst_ms"].as_f64() > Some(0.0), "{report}");
    assert!(report["bends"]["times_straight"].as_f64() > Some(0.0), "{report}");
    assert!(level["game_ms"].as_f64() > Some(0.0), "{level}");
    assert_eq!(baseline["draw_calls"], 1);
    assert_eq!(baseline["gl_work"]["pixels_shaded"], 320 * 180);
    for field in ["pixels_shaded", "bytes_uploaded", "gl_calls"] {
        assert!(level["gl_work"][field].as_u64() > baseline["gl_work"][field].as_u64(), "{level}");
    }
    assert!(stress["draw_calls"].as_u64().unwrap() <= 60, "{stress}");

    // The draw calls must be few because of batching, and not because something was left out.
    let min_triangles =
        STRESS_PARTICLES * TRIANGLES_PER_PARTICLE + STRESS_OBJECTS * MIN_MEAN_TRIANGLES_PER_OBJECT;
    assert!(stress["triangles"].as_u64().unwrap() > min_triangles, "{stress}");
}
