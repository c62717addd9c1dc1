//! Checking, listing, reloading and measuring.

use glam::{Vec3, vec2};

use super::capture::*;
use crate::support::{GameWindow, Sandbox};

const FLASH: &str = "shaders/lib/hit-flash.glsl";
const MIX: &str = "mix(color, hit_flash_color * alpha, amount)";
const LIVE: &str = "--bare --time 0 --assets mod --size 160x90 --quality low --max-fps 30";

fn line_of(studio: &Capture, file: &str, text: &str) -> usize {
    studio.desk.read(&format!("mod/{file}")).lines().position(|line| line.contains(text)).unwrap()
        + 1
}

#[track_caller]
fn wait_for_middle(window: &mut GameWindow<'_>, color: Vec3) {
    window.wait_until(&format!("the colour {color}"), |window| {
        is_near(Picture(window.screenshot()).color_at(CENTER), color)
    });
}

#[test]
fn check_compiles_everything_and_names_each_kind_of_fault() {
    let studio = Capture::new();
    let check = || studio.display.run(&studio.desk, "shaders check --assets mod");
    check().assert_status(0).assert_prints("materials compile");

    studio.patch_asset(FLASH, MIX, "no_such_thing");
    let ran = check()
        .assert_status(1)
        .assert_prints(&format!("{FLASH}:{}:", line_of(&studio, FLASH, "no_such_thing")));
    assert_eq!(
        ran.stderr.matches("`no_such_thing' undeclared").count(),
        1,
        "once, though many materials include it"
    );

    let faults = [
        ("uniform float global_tyme;", "did you mean `global_time`"),
        ("uniform vec2 bloom_strength;", "declare it as a float"),
        ("#include \"lib/fogg.glsl\"", "did you mean `lib/fog.glsl`"),
    ];
    for (line, advice) in faults {
        studio.patch_asset(FLASH, "uniform vec3", &format!("{line}\nuniform vec3"));
        let location = format!("{FLASH}:{}:", line_of(&studio, FLASH, line));
        check().assert_status(1).assert_prints(&location).assert_prints(advice);
    }

    studio.patch_asset(
        FLASH,
        "uniform vec3 hit_flash_color;",
        "const vec3 hit_flash_color = vec3(1.0);",
    );
    check()
        .assert_status(1)
        .assert_prints("effects.toml:")
        .assert_prints("no shader has the uniform `hit_flash_color`");
}

#[test]
fn list_needs_no_display() {
    let desk = Sandbox::new();
    desk.run("shaders list")
        .assert_status(0)
        .assert_prints("dissolve: ")
        .assert_prints("edge_width")
        .assert_prints("0 to 0.2");
    let list = desk.run("shaders list --json").assert_status(0).json();
    let spacing = list["effects"][0]["parameters"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "grid_spacing");
    assert_eq!(spacing.unwrap()["default"], 2.5);
    assert!(
        list["globals"].as_array().unwrap().iter().any(|global| global["uniform"] == "global_wind")
    );
}

#[test]
fn a_flight_keeps_the_last_good_shader_while_an_include_is_broken() {
    let (studio, file) = (Capture::new(), "shaders/lib/screen.glsl");
    let paint = |color: &str| {
        studio.patch_asset(file, "float mask =", &format!("return {color};\nfloat mask ="))
    };
    paint("vec3(1.0, 0.0, 0.0)");
    studio.desk.write("long.toml", "name = 'Long'\nlength = 4000");
    let mut window = studio
        .display
        .open_window(&studio.desk, "play long.toml --assets mod --size 320x240 --max-fps 20");
    let ground =
        |window: &mut GameWindow<'_>| Picture(window.screenshot()).color_at(vec2(0.1, 0.7));
    window.wait_until("the first shader", |window| ground(window) == Vec3::X);

    paint("vec3(0.0, oops, 0.0)");
    window.wait_for_stderr(&format!("{file}:{}:", line_of(&studio, file, "oops")));
    window.wait_until("the error on screen", |window| {
        Picture(window.screenshot()).color_at(vec2(0.01, 0.02)).x < 0.3
    });
    assert_eq!(ground(&mut window), Vec3::X);

    paint("vec3(0.0, 1.0, 0.0)");
    window.wait_until("the mended shader", |window| {
        Picture(window.screenshot()).color_at(vec2(0.01, 0.02)) == Vec3::Y
    });
}

#[test]
fn palettes_and_themes_show_when_they_are_saved() {
    let studio = Capture::new();
    let mut window = studio
        .display
        .open_window(&studio.desk, &format!("gallery blend --set mode=mix --set opacity=1 {LIVE}"));
    studio
        .desk
        .write("mod/assets/palettes.toml", "[palette.ice]\nglow = '#00ff00'\nbody = '#00ff00'");
    wait_for_middle(&mut window, Vec3::Y);
    drop(window);

    let line = format!("gallery hit-flash --theme venom --set flash_amount=1 {LIVE}");
    let mut window = studio.display.open_window(&studio.desk, &line);
    wait_for_middle(&mut window, Vec3::ONE);
    // Venom is based on this one.
    studio.desk.write("mod/assets/themes/sunset.toml", "[look.hit-flash]\nflash_color = '#ff0000'");
    wait_for_middle(&mut window, Vec3::X);
}

/// macroquad panics when it runs out of room for materials, so a reload that leaked one would soon
/// end the game.
#[test]
fn a_hundred_reloads_leave_no_material_behind() {
    let studio = Capture::new();
    studio.display.run(&studio.desk, "shaders check").assert_prints("ok: 22 materials");
    let mut window = studio.display.open_window(&studio.desk, &format!("gallery grid {LIVE}"));
    let paint = |file: &str, color: String| {
        studio.desk.write(
            &format!("mod/shaders/{file}"),
            format!("void main() {{ gl_FragColor = vec4({color}); }}"),
        );
    };
    for number in 1..=100 {
        paint("surface/decal.frag", format!("{number}.0"));
        window.wait_for_stderr("reloaded");
    }
    paint("post/composite.frag", "0.0, 1.0, 0.0, 1.0".to_owned());
    wait_for_middle(&mut window, Vec3::Y);
}

#[test]
fn bench_reports_each_scene_and_the_stress_scene_takes_few_draws() {
    let studio = Capture::new();
    let report = studio
        .display
        .run(&studio.desk, "bench --frames 2 --size 320x180 --json")
        .assert_status(0)
        .json();
    let [baseline, level, stress] = &report["scenes"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    for scene in [baseline, level, stress] {
        for figure in [
            "median_ms",
            "p99_ms",
            "times_baseline",
            "main_thread_share",
            "draw_calls",
            "peak_memory_mb",
        ] {
            assert!(scene[figure].as_f64().unwrap() > 0.0, "{figure} in {scene}");
        }
        assert_eq!(scene["dropped_triangles"], 0, "{scene}");
        assert!(scene["free_materials"].as_u64().unwrap() >= 8, "{scene}");
    }
    assert!(report["scrub"]["worst_ms"].as_f64() > Some(0.0), "{report}");
    assert!(level["game_ms"].as_f64() > Some(0.0), "{level}");
    assert_eq!(baseline["draw_calls"], 1);
    assert!(stress["draw_calls"].as_u64().unwrap() <= 60, "{stress}");
    // Two for each of 10,000 particles, and at least three faces for each of 2,000 objects.
    assert!(stress["triangles"].as_u64().unwrap() > 10_000 * 2 + 2000 * 7, "{stress}");
}
