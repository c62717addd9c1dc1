//! What a level's own shaders, models, themes and letters look like.

use glam::{Vec2, Vec3};

use super::capture::Capture;
use super::picture::{Picture, centroid};

/// Two pillars. Only the left one has the preset with the shader.
const PILLARS: &str = "
name = 'Pillars'
length = 9000
speed = 1
look.bloom.strength = 0
look.screen = { vignette = 0, grade = 0 }
look.grid.reflection = 0
obstacle = [
    { beat = 30, shape = 'pillar', x = -6, width = 5, preset = 'own' },
    { beat = 30, shape = 'pillar', x = 6, width = 5 },
]
";
const WITH_SHADER: &str = "[preset.own]\nshader = 'own.glsl'";
const TINT_SHADER: &str = "
uniform vec3 tint = vec3(0.0, 1.0, 0.0);
vec4 surface(SurfacePoint point) { return vec4(tint, 1.0); }";

fn is_green(color: Vec3) -> bool {
    color.y > color.x + color.z + 0.3
}

fn shot(capture: &Capture, level: &str, beat: f64) -> Picture {
    capture.sandbox.write("level.toml", level);
    capture.render(&format!("shot level.toml --beat {beat} --pilot idle --no-hud"))
}

fn green_share(picture: &Picture) -> f32 {
    picture.positions_where(is_green).len() as f32 / picture.size().element_product()
}

#[test]
fn a_shader_colours_only_its_preset_and_its_parameter_can_be_tweened() {
    let capture = Capture::new();
    capture.sandbox.write("own.glsl", TINT_SHADER);
    let cue = "cue = [{ beat = 2, over = 2, look.shader.tint = '#000000' }]\n";
    let level = format!("{PILLARS}{cue}{WITH_SHADER}");

    let shaded = shot(&capture, &level, 1.0);
    let green = shaded.positions_where(is_green);
    assert!(green.len() > 1000, "{}", green.len());
    let changed =
        shaded.differing_positions(&shot(&capture, &format!("{PILLARS}[preset.own]"), 1.0));
    assert!(changed.iter().all(|position| position.x < 0.5));

    let brightness = |beat| shot(&capture, &level, beat).color_at(centroid(&green)).y;
    let [before, during, after] = [1.0, 3.0, 5.0].map(brightness);
    assert!(before > during + 0.1 && during > after + 0.1, "{before} {during} {after}");
}

#[test]
fn a_shaded_surface_still_fades_into_the_fog() {
    let capture = Capture::new();
    capture.sandbox.write("own.glsl", TINT_SHADER);
    let level = |fog: &str| format!("{PILLARS}look.fog.density = {fog}\n{WITH_SHADER}");
    let level = |fog: &str| level(fog).replace("beat = 30", "beat = 160");
    let clear = shot(&capture, &level("0"), 1.0);
    let middle = centroid(&clear.positions_where(is_green));
    let foggy = shot(&capture, &level("0.03"), 1.0);
    assert!(foggy.color_at(middle).y < clear.color_at(middle).y - 0.2);
}

#[test]
fn a_shader_that_the_driver_refuses_leaves_the_plain_preset_and_names_its_line() {
    let capture = Capture::new();
    let plain = shot(&capture, &format!("{PILLARS}[preset.own]"), 1.0);
    let wrong_type = "vec3 surface(SurfacePoint point) {\n    return point.seconds;\n}";
    capture.sandbox.write("own.glsl", wrong_type);
    assert!(shot(&capture, &format!("{PILLARS}{WITH_SHADER}"), 1.0) == plain);

    capture.run("shaders check level.toml").assert_status(1).assert_prints("own.glsl:2");
    let mut window = capture.open_window("play level.toml --size 320x180");
    window.wait_until("a note", |it| it.has_printed("Drawn without its shader. own.glsl:2"));
}

#[test]
fn saving_a_shader_or_a_model_reloads_the_level() {
    let capture = Capture::new();
    let scenery = "scenery = [{ beat = 40, model = 'sign.obj', preset = 'own' }]\n";
    let sign = |size: u32| format!("v -{size} 0 0\nv {size} 0 0\nv 0 {size} 0\nf 1 2 3");
    capture.sandbox.write("level.toml", format!("{PILLARS}{scenery}{WITH_SHADER}"));
    capture.sandbox.write("own.glsl", TINT_SHADER.replace("1.0, 0.0);", "0.0, 0.0);"));
    capture.sandbox.write("sign.obj", sign(1));
    let mut window = capture.open_window("play level.toml --size 320x180");
    assert_eq!(green_share(&Picture(window.screenshot())), 0.0);

    capture.sandbox.write("own.glsl", TINT_SHADER);
    window.wait_until("a green pillar", |it| green_share(&Picture(it.screenshot())) > 0.01);
    capture.sandbox.write("sign.obj", sign(60));
    window.wait_until("a large sign", |it| green_share(&Picture(it.screenshot())) > 0.35);
}

#[test]
fn a_replay_shows_the_levels_own_files_after_they_are_gone() {
    let capture = Capture::new();
    capture.sandbox.write("own.glsl", TINT_SHADER);
    capture.sandbox.write("level.toml", format!("{PILLARS}{WITH_SHADER}").replace("9000", "40"));
    capture.run("sim level.toml --record run.replay").assert_status(0);
    for name in ["own.glsl", "level.toml"] {
        std::fs::remove_file(capture.sandbox.path(name)).unwrap();
    }
    capture.run("replay run.replay --verify").assert_status(0);
    assert!(green_share(&capture.render("shot run.replay --beat 1")) > 0.01);
}

#[test]
fn a_cue_that_names_the_levels_theme_returns_to_the_levels_own_look() {
    let capture = Capture::new();
    let level = "name = 'A'\nlength = 16\ntheme = 'canyon'\nlook.sky.zenith_color = '#00ff00'\n\
                 cue = [{ beat = 2, over = 1, theme = 'sunset' }, \
                        { beat = 6, over = 1, theme = 'canyon' }]";
    let zenith = |beat| shot(&capture, level, beat).color_at(Vec2::new(0.3, 0.02));
    assert_eq!([1.0, 5.0, 9.0].map(|beat| is_green(zenith(beat))), [true, false, true]);
}

#[test]
fn latin_greek_and_cyrillic_letters_each_have_a_shape_of_their_own() {
    let capture = Capture::new();
    let title = |text: &str| {
        let level = format!("name = 'A'\nlength = 16\ncue = [{{ beat = 0, title = '{text}' }}]");
        capture.sandbox.write("level.toml", level);
        capture.render("shot level.toml --beat 2")
    };
    // Letters that the game lacked would all be drawn as the same sign.
    let pictures = ["?", "Ł", "Ч", "Ω"].map(title);
    for (index, picture) in pictures.iter().enumerate() {
        assert!(pictures[..index].iter().all(|other| other != picture), "{index}");
    }
}

#[test]
fn a_wall_is_drawn_while_the_camera_is_inside_it() {
    let capture = Capture::new();
    let scenario = "level = 'wall.toml'\n\
                    input = [{ beat = 2, steer = [-1, 0] }, { beat = 2.38, steer = [0, 0] }]\n\
                    expect = { hits = 1 }";
    capture.sandbox.write("wall.scenario.toml", scenario);
    let beside_the_wall = |obstacles: &str| {
        capture.sandbox.write("wall.toml", format!("name = 'A'\nlength = 32\n{obstacles}"));
        // A scenario that fails leaves its replay, and this one expects a hit that never comes.
        let case = &capture.run("smoke wall.scenario.toml --json").json()["cases"][0];
        assert_eq!(case["run"]["hits"], 0);
        capture.render(&format!("shot {} --beat 12 --no-hud", case["replay"]))
    };
    let with_wall = beside_the_wall("obstacle = [{ beat = 8, width = 8, depth = 300 }]");
    let changed = with_wall.differing_positions(&beside_the_wall(""));
    assert!(changed.len() as f32 > 0.1 * with_wall.size().element_product(), "{}", changed.len());
}
