//! Tests of the picture on a track that turns, dives and rolls.

use glam::{DVec2, Vec2, Vec3, dvec2, vec2};

use super::capture::Capture;
use super::picture::{Picture, centroid, fraction_where};

/// A beat is a second here. The sky is blue with a green sun, and the ground is black with red
/// lines, so that each channel of a pixel stands for one of them.
const PLAIN_LEVEL: &str = "
name = 'Ride'
bpm = 60
length = 3000
look.mountains.height = 0
look.fog.density = 0
look.bloom.strength = 0
look.heat-haze.amount = 0
look.screen = { vignette = 0, grade = 0, aberration = 0 }
look.colored-shadow.strength = 0
[look.sky]
zenith_color = '#0000ff'
middle_color = '#0000ff'
horizon_color = '#0000ff'
sun_top_color = '#00ff00'
sun_bottom_color = '#00ff00'
stars = 0
clouds = 0
skyline_height = 0
shade = 0
[look.grid]
grid_color = '#ff0000'
background_color = '#000000'
beat_color = '#000000'
grid_spacing = 4
line_thickness = 0.2
glow_strength = 1
cross_gain = 1
halo = 0
reflection = 0
[palette.yellow]
glow = '#ffff00'
body = '#ffff00'
shadow = '#808080'
[preset.flat]
gloss = 0
";
const GRID_SPACING: f64 = 4.0;
const LINE_HALF_WIDTH: f64 = 0.2;
/// These keys make an obstacle yellow, which nothing else in the level is.
const YELLOW: &str = "palette = 'yellow'\npreset = 'flat'";

fn render(capture: &Capture, top_keys: &str, tables: &str, beat: f64, pilot: &str) -> Picture {
    capture.sandbox.write("level.toml", format!("{top_keys}\n{PLAIN_LEVEL}{tables}"));
    capture.render(&format!("shot level.toml --beat {beat} --pilot {pilot} --no-hud"))
}

fn is_yellow(color: Vec3) -> bool {
    color.x.min(color.y) > color.z + 0.15
}

fn is_sun(color: Vec3) -> bool {
    color.y > 0.9 && color.x < 0.1 && color.z < 0.1
}

fn is_sky(color: Vec3) -> bool {
    color.z > 0.9 && color.x < 0.1 && color.y < 0.4
}

/// Where a ship is over the ground, worked out without any of the game's code.
#[derive(Clone, Copy, Default)]
struct GroundPose {
    /// The distances to the right of the start and ahead of it.
    position: DVec2,
    heading: f64,
}

impl GroundPose {
    /// Flies `length` units while turning right by `degrees`, eased as the manual says.
    fn fly(&mut self, length: f64, degrees: f64) {
        const STEPS: u32 = 4000;
        for step in 0..STEPS {
            let t = (f64::from(step) + 0.5) / f64::from(STEPS);
            let heading = self.heading + degrees.to_radians() * t * t * (3.0 - 2.0 * t);
            self.position += DVec2::from(libm::sincos(heading)) * length / f64::from(STEPS);
        }
        self.heading += degrees.to_radians();
    }

    /// Returns whether a line of the grid is at a position in the frame, for a resting camera.
    fn sees_line_at(&self, position: DVec2, aspect: f64) -> bool {
        // The camera is 9 behind the ship and 5.5 up. It looks down by 0.09, with a 58° view.
        let tan_half_fov = libm::tan(29f64.to_radians());
        let right = (position.x * 2.0 - 1.0) * tan_half_fov * aspect;
        let upright = dvec2(1.0, (1.0 - position.y * 2.0) * tan_half_fov);
        let [ahead, up] = DVec2::from_angle(-0.09).rotate(upright).to_array();
        let from_ship = dvec2(right, ahead) * (5.5 / -up) - dvec2(0.0, 9.0);
        let ground = self.position + DVec2::from_angle(-self.heading).rotate(from_ship);
        let to_line = (ground / GRID_SPACING).round() * GRID_SPACING - ground;
        to_line.abs().min_element() < LINE_HALF_WIDTH
    }

    /// The root mean square difference between the picture's grid and the true one, on the ground
    /// to the ship's left.
    fn grid_error(&self, picture: &Picture) -> f64 {
        const SAMPLES: u32 = 8;
        let size = picture.size().as_dvec2();
        let positions = picture.positions_within(0.15..0.35, 0.75..0.98);
        let squared_error = |position: &Vec2| {
            let is_covered = |sample: &u32| {
                let cell = dvec2((sample % SAMPLES).into(), (sample / SAMPLES).into());
                let offset = ((cell + 0.5) / f64::from(SAMPLES) - 0.5) / size;
                self.sees_line_at(position.as_dvec2() + offset, size.x / size.y)
            };
            let covered_count = (0..SAMPLES * SAMPLES).filter(is_covered).count();
            let coverage = covered_count as f64 / f64::from(SAMPLES * SAMPLES);
            let error = f64::from(picture.color_at(*position).x) - coverage;
            error * error
        };
        (positions.iter().map(squared_error).sum::<f64>() / positions.len() as f64).sqrt()
    }
}

/// All but stops the ship at `beat`, so that a second later the grid has no motion blur.
fn stop_at(beat: u32) -> String {
    format!("[[speed_change]]\nbeat = {beat}\nspeed = 1\nover = 0\n")
}

#[test]
fn after_a_right_turn_the_sun_is_to_the_left_and_the_grid_runs_at_that_angle() {
    let tables = format!("[[bend]]\nbeat = 1\nturn = 30\n{}", stop_at(6));
    let picture = render(&Capture::new(), "speed = 48", &tables, 7.0, "idle");

    // The frame's half width is at tan 44.6°, so 30° to the left is this far across it.
    let sun = centroid(&picture.positions_where(is_sun));
    assert!((sun.x - 0.2).abs() < 0.03, "the sun is at {sun}");

    let mut pose = GroundPose::default();
    pose.fly(48.0, 0.0);
    pose.fly(192.0, 30.0);
    pose.fly(49.0, 0.0);
    let error = pose.grid_error(&picture);
    let error_if_unturned = GroundPose { heading: 0.0, ..pose }.grid_error(&picture);
    assert!(error < 0.04 && error_if_unturned > 0.3, "{error}, or {error_if_unturned} unturned");
}

#[test]
fn the_grid_is_as_exact_after_a_million_units_of_winding_track_as_on_a_straight_one() {
    const TURN_COUNT: u32 = 630;
    let capture = Capture::new();

    let mut start = GroundPose::default();
    start.fly(1.0, 0.0);
    let error_at_start = start.grid_error(&render(&capture, "speed = 1", "", 1.0, "idle"));

    let mut pose = GroundPose::default();
    for turn in 0..TURN_COUNT {
        pose.fly(1600.0, if turn % 2 == 0 { 70.0 } else { -70.0 });
    }
    pose.fly(401.0, 0.0);
    assert!(pose.position.min_element() > 400_000.0, "it should be far out along both axes");
    let last_beat = 4 * TURN_COUNT + 1;
    let tables = format!(
        "[[bend]]\nbeat = 0\nturn = 70
        repeat = {{ count = {TURN_COUNT}, every = 4, mirror = true }}\n{}",
        stop_at(last_beat)
    );
    let picture = render(&capture, "speed = 400", &tables, f64::from(last_beat + 1), "idle");

    let error = pose.grid_error(&picture);
    assert!(error_at_start < 0.04 && error < error_at_start + 0.01, "{error} and {error_at_start}");
}

#[test]
fn upside_down_the_ground_is_above_and_the_sky_below() {
    let picture = render(&Capture::new(), "", "[[bend]]\nbeat = 1\nroll = 180\n", 6.0, "idle");
    let [above, below] = [0.0..0.3, 0.5..0.54].map(|rows| {
        let corner = picture.positions_within(0.0..0.15, rows);
        fraction_where(&corner, |position| is_sky(picture.color_at(position)))
    });
    assert!(above == 0.0 && below > 0.9, "the sky is {above} of what is above, and {below} below");
    assert!(picture.mean_color(&picture.positions_within(0.0..1.0, 0.0..0.3)).x > 0.1);
}

#[test]
fn a_deep_wall_follows_a_bend_with_no_gaps() {
    let tables = format!(
        "[[bend]]\nbeat = 2\nturn = -70\nclimb = 10\nroll = 20
        [[obstacle]]\nbeat = 1\nx = 9\nwidth = 2\ndepth = 400\n{YELLOW}"
    );
    let picture = render(&Capture::new(), "", &tables, 3.0, "idle");
    let (width, height) = picture.0.dimensions();

    // The wall starts on the right, and in a left turn it has to cross in front of the ship. A gap
    // would show as a break in a column, or as a column with no wall.
    for column in width * 2 / 5..width {
        let is_wall: Vec<bool> =
            (0..height).map(|row| is_yellow(picture.pixel(column, row))).collect();
        let run_count = is_wall.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        assert_eq!(run_count, 1, "in column {column}");
    }
}

#[test]
fn on_a_bend_what_is_hit_is_what_is_drawn() {
    /// At the ship, a world unit covers this fraction of the frame's height.
    const UNIT_ON_SCREEN: f32 = 0.0975;
    const SHIP_RADIUS: f32 = 0.5;

    let capture = Capture::new();
    let bend = "[[bend]]\nbeat = 2\nturn = 50\nclimb = 20\nroll = 200\n";
    let without_wall = render(&capture, "", bend, 4.0, "idle");
    // Of all that is in the level, only the ship has this mix of green and blue.
    let is_hull = |color: Vec3| color.y > 0.3 && color.z > 0.4 && color.x > 0.05;
    let mut hull = without_wall.positions_within(0.3..0.7, 0.5..0.75);
    hull.retain(|position| is_hull(without_wall.color_at(*position)));
    let in_frame_heights = vec2(without_wall.size().x / without_wall.size().y, 1.0);

    let [hit_gap, missed_gap] = [(0.2, 1), (0.8, 0)].map(|(edge_x, expected_hits)| {
        // The ship is one tick short of the wall at beat 4.
        let x = edge_x + 3.0;
        let tables =
            format!("{bend}[[obstacle]]\nbeat = 4.015\nx = {x}\nwidth = 6\ndepth = 0.1\n{YELLOW}");
        let picture = render(&capture, "", &tables, 4.0, "idle");
        let run = capture.sandbox.run("sim level.toml --pilot idle --json").json();
        assert_eq!(run["hits"], expected_hits, "with the wall's edge at {edge_x}");

        let wall = picture.positions_where(is_yellow);
        let distance =
            |position: &Vec2| ((*position - centroid(&hull)) * in_frame_heights).length();
        wall.iter().map(distance).fold(f32::MAX, f32::min) / UNIT_ON_SCREEN
    });
    assert!(hit_gap < SHIP_RADIUS, "the wall that hits is drawn {hit_gap} from the ship");
    assert!((SHIP_RADIUS..1.2).contains(&missed_gap), "the other is drawn {missed_gap} from it");
}

#[test]
fn a_long_wall_beside_the_ship_is_seen_though_the_camera_would_be_inside_it() {
    // The second wall leaves the autopilot only a narrow lane, hard against the first.
    let tables = format!(
        "[[obstacle]]\nbeat = 4\nx = -4\nwidth = 16\ndepth = 300\n{YELLOW}
        [[obstacle]]\nbeat = 4\nx = 9.5\nwidth = 6\ndepth = 300"
    );
    let picture = render(&Capture::new(), "", &tables, 6.0, "auto");
    let beside_lane = picture.positions_within(0.3..0.45, 0.3..0.5);
    let covered = fraction_where(&beside_lane, |position| is_yellow(picture.color_at(position)));
    assert!(covered > 0.9, "the wall covers {covered} of the left of the lane");
}
