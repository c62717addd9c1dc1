//! Checks on real pixels that a fight can be read: that hits and kills show, and that nothing
//! bright lies behind them.

use glam::{Vec2, Vec3};

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{Picture, fraction_where, luma, mean};

/// With these lines in a level, all is black but the ship, its targets and their effects.
pub const DARK_LOOK: &str = "
    look.grid = { line_thickness = 0, halo = 0, reflection = 0, beat_strength = 0, \
        background_color = '#000000' }
    look.sky = { sun_size = 0, stars = 0, clouds = 0, skyline_height = 0, \
        zenith_color = '#000000', middle_color = '#000000', horizon_color = '#000000' }
    look.mountains.height = 0
    look.fog.density = 0
    look.screen = { vignette = 0, grade = 0 }
    look.bloom.strength = 0
";
/// A beat is a second here.
const LEVEL: &str = "
    name = 'Target'
    bpm = 60
    length = 30
    enemy = [{ beat = 1, y = 3, team = 'ember', kind = 'target' }]
    [kind.target]
    model = 'mine'
    radius = 4
    hold = 20
";
const FRAME_COUNT: usize = 150;

/// Renders each frame of the autopilot's attack on a target with that much health. `look` has
/// further settings for the level.
fn attack_frames(health: u32, look: &str) -> Vec<Picture> {
    let capture = Capture::new();
    capture.sandbox.write("level.toml", format!("{look}{DARK_LOOK}{LEVEL}health = {health}"));
    let options = "--no-hud --size 480x270 --quality medium --out frames";
    capture
        .run(&format!("shot level.toml --beat 0 --frames {FRAME_COUNT} {options}"))
        .assert_status(0);
    let open = |index| image::open(capture.sandbox.path(&format!("frames/{index:05}.png")));
    (0..FRAME_COUNT).map(|index| Picture(open(index).unwrap().to_rgb8())).collect()
}

/// Returns the positions near the target, but above its marker on the ground, at which the colour
/// satisfies `predicate`.
fn at_target(picture: &Picture, predicate: impl Fn(Vec3) -> bool) -> Vec<Vec2> {
    let mut positions = picture.positions_within(0.42..0.58, 0.3..0.5);
    positions.retain(|position| predicate(picture.color_at(*position)));
    positions
}

fn is_white(color: Vec3) -> bool {
    color.min_element() > 0.9
}

pub fn is_ember(color: Vec3) -> bool {
    color.x > 0.15 && color.x > 1.5 * color.z
}

#[test]
fn a_hit_turns_most_of_the_hull_white() {
    // Sparks have the hull's colour, and would be counted as part of it.
    let frames = attack_frames(1000, "look.particles.size = 0");
    // By the last half second the target has settled, and is under steady fire.
    let settled = &frames[FRAME_COUNT - 30..];
    let white_count = |frame: &&Picture| at_target(frame, is_white).len();
    let at_rest = settled.iter().min_by_key(white_count).unwrap();
    let at_hit = settled.iter().max_by_key(white_count).unwrap();

    let hull = at_target(at_rest, is_ember);
    let whitened = fraction_where(&hull, |position| is_white(at_hit.color_at(position)));
    assert!(hull.len() > 300 && whitened > 0.7, "{whitened} of {} pixels", hull.len());
}

#[test]
fn a_wreck_shows_in_its_teams_colour_and_is_never_a_white_ball() {
    let frames = attack_frames(2, "");
    let counts = |predicate: fn(Vec3) -> bool| -> Vec<usize> {
        frames.iter().map(|frame| at_target(frame, predicate).len()).collect()
    };
    let (white, ember) = (counts(is_white), counts(is_ember));
    let kill = (0..FRAME_COUNT).max_by_key(|index| white[*index]).unwrap();
    let hull_size = white[kill];
    assert!(hull_size > 100, "the flash covers {hull_size} pixels");

    // This is from a fifth of a second after the kill to half a second after it.
    for index in kill + 12..=kill + 30 {
        assert!(ember[index] > hull_size / 3, "frame {index}: {ember:?}");
        assert!(white[index] < hull_size / 5, "frame {index}: {white:?}");
    }
    assert_eq!(ember[FRAME_COUNT - 1], 0);
}

#[test]
fn no_theme_is_bright_where_threats_appear() {
    let capture = Capture::new();
    let brightness_ahead = |header: &str| {
        capture.sandbox.write("level.toml", format!("name = 'Empty'\nlength = 8\n{header}"));
        let picture = capture.render("shot level.toml --beat 1 --pilot idle --no-hud");
        let ahead = picture.positions_within(0.42..0.58, 0.36..0.48);
        mean(ahead.into_iter().map(|position| luma(picture.color_at(position))))
    };
    for theme in ["sunset", "canyon", "dawn", "eclipse", "midnight", "storm", "venom"] {
        let brightness = brightness_ahead(&format!("theme = '{theme}'"));
        assert!(brightness < 0.25, "{theme} has a brightness of {brightness}");
    }
    assert!(brightness_ahead("look.sky.shade = 0") > 0.35);
}

#[test]
fn scorch_chars_a_dissolving_surface_and_whitens_its_edge() {
    let capture = Capture::new();
    let [plain, scorched] = [0, 1].map(|scorch| {
        let picture =
            capture.exhibit("dissolve", &format!("{BLACK_GROUND} threshold=0.4 scorch={scorch}"));
        let is_pale = |color: Vec3| color.x > 0.95 && color.z > 0.6;
        let is_blue = |color: Vec3| color.z > 0.45 && color.z > 1.5 * color.x;
        [picture.positions_where(is_pale).len(), picture.positions_where(is_blue).len()]
    });
    assert!(scorched[0] > plain[0] + 50 && scorched[1] < plain[1], "{plain:?} {scorched:?}");
}
