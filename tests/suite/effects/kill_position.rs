//! Checks on real pixels that `screen` in a `kill` event is where the enemy was drawn.

use glam::{Vec2, vec2};
use serde_json::Value;

use super::capture::Capture;
use super::combat::{DARK_LOOK, is_ember};

/// The target flies high and to the left, so that its marker on the ground is well away from it.
/// The pickup charges the volley, and sets a flag. The lock-on brackets are made blue, because the
/// volley's chromatic aberration would give white ones a fringe of the enemy's colour.
const LEVEL: &str = "
    format = 2
    name = 'Target'
    length = 16
    palette.white = { glow = '#0000ff', core = '#0000ff' }
    kind.target = { model = 'mine', radius = 3, health = 1, entrance = 'dive' }
    enemy = [{ beat = 6, kind = 'target', team = 'ember', x = -13, y = 11, hold = 8 }]
    pickup = [{ beat = 2, kind = 'charge', sets = 'fork' }]
";
/// The volley lands while the ship steers away, and so while the camera lags and leans. The
/// scenario is meant to fail, because that leaves a replay of its inputs.
const SCENARIO: &str = "
    level = 'level.toml'
    input = [{ beat = 8, press = 'volley' }, { beat = 8, steer = [1, 0] }]
    expect.kills = 0
";
const BEND: &str = "beat = 7, over = 4, turn = 90, climb = 24, roll = -90";

/// Flies [`LEVEL`] with the further tables in `ride`. Asserts that the kill's `screen` agrees with
/// the last frame that shows the whole enemy, and returns its centre.
fn checked_kill_center(capture: &Capture, ride: &str) -> Vec2 {
    let sandbox = &capture.sandbox;
    sandbox.write("level.toml", format!("{LEVEL}{DARK_LOOK}{ride}"));
    sandbox.write("run.scenario.toml", SCENARIO);
    let result = sandbox.run("smoke run.scenario.toml --failures runs --json").json();
    let replay = shlex::try_quote(result["cases"][0]["replay"].as_str().unwrap()).unwrap();
    sandbox.run(&format!("replay {replay} --events run.jsonl")).assert_status(0);

    let events = sandbox.read_json_lines("run.jsonl");
    let kill = events.iter().find(|event| event["event"] == "kill").unwrap();
    let number = |value: &Value| value.as_f64().unwrap() as f32;
    let [x, y, width] = ["x", "y", "width"].map(|field| number(&kill["screen"][field]));
    let center = vec2(x, y);

    // There are 30 ticks to a beat, and `shot` shows the first tick at or after its beat.
    let beat = (number(&kill["tick"]) - 1.5) / 30.0;
    let picture = capture.render(&format!("shot {replay} --beat {beat} --no-hud"));
    let to_widths = vec2(1.0, 9.0 / 16.0);
    let mut hull = picture.positions_where(is_ember);
    hull.retain(|position| ((*position - center) * to_widths).length() < width);
    assert!(hull.len() > 500, "{} pixels of the enemy are near {kill}", hull.len());

    let min = hull.iter().copied().reduce(Vec2::min).unwrap();
    let max = hull.iter().copied().reduce(Vec2::max).unwrap();
    let error = ((min.midpoint(max) - center) * to_widths).length();
    assert!(error < 0.1 * width, "the enemy is drawn from {min} to {max}, and logged as {kill}");
    let width_ratio = (max.x - min.x) / width;
    assert!(
        (0.85..1.2).contains(&width_ratio),
        "it is drawn {width_ratio} times as wide as {kill}"
    );
    center
}

#[test]
fn a_kills_screen_is_where_the_enemy_is_drawn() {
    let capture = Capture::with_options("--size 960x540 --quality medium");
    let straight = checked_kill_center(&capture, "");
    assert!(straight.x < 0.35 && straight.y < 0.4, "{straight} is too near the middle");

    let rides = [
        format!("bend = [{{ {BEND} }}]"),
        format!("bend = [{{ {BEND}, when = 'fork' }}]"),
        "camera = [{ beat = 6, over = 6, orbit = 12, zoom = 1.15, roll = -25 }]".to_owned(),
    ];
    for ride in rides {
        let center = checked_kill_center(&capture, &ride);
        assert!(center.distance(straight) > 0.05, "`{ride}` hardly moves the enemy: {center}");
    }
}
