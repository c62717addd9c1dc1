//! The symbols that stand for a level's obstacles, enemies, pickups and boss on the map.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use svg::Node;
use svg::node::element::{Group, Polygon, Rectangle, Title};

use super::forks::{flag_captions, is_on_route};
use super::row::{MapRow, PIXELS_PER_UNIT, PROJECTIONS, Projection};
use super::shapes::{circle, group, polygon, polyline, rectangle};
use super::thinner::Thinner;
use super::{BOSS_BEATS, obstacles};
use crate::content::format::PickupKind;
use crate::content::reader::{LineIndex, Span};
use crate::content::{
    BossDef, EnemyDef, Flight, Level, Motion, ObstacleDef, PickupDef, Placed, Placement,
    RunHistory, is_in_view,
};

/// A moving object's range of motion is sampled for this many beats on each side of its own beat.
const MOTION_RANGE_BEATS: f64 = 4.0;
const MOTION_SAMPLES_PER_SIDE: i32 = 48;
/// A flyer's line has a point at this interval across the page, up to the given number of them.
const FLIGHT_POINT_SPACING: f64 = 5.0;
const MAX_FLIGHT_POINTS: f64 = 200.0;

/// An enemy or a boss part with a larger radius than this, in world units, is drawn no larger.
const MAX_CRAFT_RADIUS: f64 = 5.0;
/// An enemy is drawn at this fraction of its true size.
const ENEMY_SCALE: f64 = 0.8;
/// The box for an enemy's or a pickup's range of motion extends this many world units beyond its
/// centre's path.
const RANGE_MARGIN_UNITS: f64 = 0.6;
/// That box also extends this many pixels to the left and right.
const RANGE_PADDING: f64 = 4.0;
const RANGE_CORNER_RADIUS: u32 = 3;
/// A boss's centre is drawn at this fraction of the way through its [`BOSS_BEATS`].
const BOSS_CENTER_FRACTION: f64 = 0.6;
const PICKUP_SIZE: f64 = 5.0;

/// The outline of an enemy or a boss part, in multiples of its size: a dart that faces the ship.
const DART_OUTLINE: &[(f64, f64)] = &[(-1.1, 0.0), (0.9, -1.0), (0.4, 0.0), (0.9, 1.0)];
/// The dot on an armed dart is this far towards its nose, in multiples of its size.
const GUN_DOT_OFFSET: f64 = 0.1;
const GUN_DOT_RADIUS: f64 = 0.3;

/// An axis-aligned box in the corridor's cross-section, in world units.
#[derive(Clone, Copy)]
pub struct CrossSectionBox {
    pub min: DVec2,
    pub max: DVec2,
}

impl CrossSectionBox {
    pub fn around(center: DVec2, half_size: DVec2) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The box that holds everywhere that a moving object goes in the beats around `beat`.
    /// `bounds_at` gives the object's bounds at any beat.
    pub fn range_of_motion(beat: f64, bounds_at: impl Fn(f64) -> Self) -> Self {
        let mut range = Self { min: DVec2::MAX, max: DVec2::MIN };
        for sample in -MOTION_SAMPLES_PER_SIDE..=MOTION_SAMPLES_PER_SIDE {
            let fraction = f64::from(sample) / f64::from(MOTION_SAMPLES_PER_SIDE);
            let bounds = bounds_at(beat + fraction * MOTION_RANGE_BEATS);
            range.min = range.min.min(bounds.min);
            range.max = range.max.max(bounds.max);
        }
        range
    }

    /// Draws the box between two x coordinates, at least one pixel high.
    pub fn draw(self, projection: Projection, left: f64, right: f64) -> Rectangle {
        let min_y = projection.y_of(self.min);
        let max_y = projection.y_of(self.max);
        rectangle(left, min_y.min(max_y), right - left, (max_y - min_y).abs().max(1.0))
    }
}

/// Makes the tooltips that say what a symbol is, and which line of the level file placed it.
pub struct Tooltips {
    lines: LineIndex,
}

impl Tooltips {
    pub fn new(level: &Level) -> Self {
        Self { lines: LineIndex::new(&level.source) }
    }

    /// A group with a CSS class and a tooltip, for one symbol's shapes to be added to.
    pub fn new_symbol(&self, class: &str, description: &str, beat: f64, span: Span) -> Group {
        let line = self.lines.line_of(span);
        let rounded_beat = (beat * 100.0).round() / 100.0;
        group(class).add(Title::new(format!("{description} at beat {rounded_beat}, line {line}")))
    }
}

/// Draws the symbol of everything in `level` that is visible in `row`. Whatever a run with this
/// `history` does not meet is faint.
pub fn draw(level: &Level, history: &RunHistory, tooltips: &Tooltips, row: &MapRow) -> Group {
    let mut symbols = Group::new();
    // Whatever is placed during the boss fight is left out.
    let is_visible = |from: f64, to: f64| from <= level.length && row.overlaps(from, to);
    let new_symbol = |class: &str, name: &str, placement: &Placement| {
        let description = match flag_captions(level, placement).as_slice() {
            [] => name.to_owned(),
            captions => format!("{name} ({})", captions.join(", ")),
        };
        let fork_class = if is_on_route(level, history, placement) { "" } else { " other-fork" };
        let class = format!("{class}{fork_class}");
        tooltips.new_symbol(&class, &description, placement.beat, placement.span)
    };

    let end_beat_of = |it: &Placed<ObstacleDef>| level.track.beat_at_distance(it.end_distance());
    let obstacles =
        level.obstacles.iter().filter(|it| is_visible(it.placement.beat, end_beat_of(it)));
    let enemies = level.enemies.iter().filter(|it| is_visible(it.first_beat(), it.last_beat()));
    let pickups =
        level.pickups.iter().filter(|it| is_visible(it.placement.beat, it.placement.beat));
    let mut thinner = Thinner::default();

    for obstacle in thinner.thin_out(obstacles) {
        let team = obstacle.placement.team.name();
        let name = format!("{team} {:?}", obstacle.geometry.shape).to_lowercase();
        let mut symbol = new_symbol(team, &name, &obstacle.placement);
        obstacles::add_obstacle(&mut symbol, obstacle, end_beat_of(obstacle), row);
        symbols.append(symbol);
    }
    for enemy in thinner.thin_out(enemies) {
        let team = enemy.placement.team.name();
        let mut symbol = new_symbol(team, &format!("{team} enemy"), &enemy.placement);
        add_enemy(&mut symbol, enemy, row);
        symbols.append(symbol);
    }
    for pickup in thinner.thin_out(pickups) {
        let name = format!("{:?}", pickup.kind).to_lowercase();
        let mut symbol = new_symbol("prize", &name, &pickup.placement);
        add_pickup(&mut symbol, pickup, row);
        symbols.append(symbol);
    }
    if let Some(note) = thinner.note() {
        symbols.append(note);
    }

    if let Some(boss) = &level.boss
        && row.overlaps(level.length, level.length + BOSS_BEATS)
    {
        add_boss(&mut symbols, boss, level.length, tooltips, row);
    }
    symbols
}

/// Adds a dart for the enemy. If the enemy moves or holds its distance, a dashed box behind the
/// dart shows where it goes and for how long it stays. A flyer has a line in place of the box.
fn add_enemy(symbol: &mut Group, enemy: &Placed<EnemyDef>, row: &MapRow) {
    let beat = enemy.placement.beat;
    let size = enemy.stats.radius.min(MAX_CRAFT_RADIUS) * PIXELS_PER_UNIT * ENEMY_SCALE;
    let mut position = enemy.placement.position_at(&enemy.motion, beat);
    if let Some(flight) = &enemy.flight {
        add_flight(symbol, enemy, flight, row);
        position = flight.position_at(&enemy.placement, &enemy.motion, beat).xy();
    } else if enemy.hold_beats > 0.0 || !enemy.motion.is_static() {
        add_range_of_motion(symbol, &enemy.placement, &enemy.motion, enemy.hold_beats, row);
    }
    for projection in PROJECTIONS {
        let center = dvec2(row.x_of(beat), projection.y_of(position));
        symbol.append(craft_icon(center, size, enemy.gun.is_some()));
    }
}

/// Adds a line through the places where a flyer is at each beat, for as long as it is in view.
fn add_flight(symbol: &mut Group, enemy: &Placed<EnemyDef>, flight: &Flight, row: &MapRow) {
    let from = enemy.first_beat().max(row.first_beat);
    let to = enemy.last_beat().min(row.first_beat + row.beat_count);
    let step_count = ((row.x_of(to) - row.x_of(from)) / FLIGHT_POINT_SPACING)
        .ceil()
        .clamp(1.0, MAX_FLIGHT_POINTS);
    let samples: Vec<(f64, DVec3)> = (0..=step_count as u32)
        .map(|step| from + (to - from) * f64::from(step) / step_count)
        .map(|beat| (beat, flight.position_at(&enemy.placement, &enemy.motion, beat)))
        .collect();

    let stretches_in_view = samples.split(|&(_, position)| !is_in_view(position));
    for stretch in stretches_in_view.filter(|stretch| stretch.len() > 1) {
        for projection in PROJECTIONS {
            let to_pixels = |&(beat, position): &(f64, DVec3)| {
                dvec2(row.x_of(beat), projection.y_of(position.xy()))
            };
            symbol.append(polyline(stretch.iter().map(to_pixels), "flight"));
        }
    }
}

/// Adds the pickup's icon where the ship meets it, over a dashed box if it moves.
fn add_pickup(symbol: &mut Group, pickup: &Placed<PickupDef>, row: &MapRow) {
    if !pickup.motion.is_static() {
        add_range_of_motion(symbol, &pickup.placement, &pickup.motion, 0.0, row);
    }
    for projection in PROJECTIONS {
        let y = projection.y_of(pickup.arrival_position());
        symbol.append(pickup_icon(dvec2(row.x_of(pickup.placement.beat), y), pickup.kind));
    }
}

/// Adds a dashed box round the places that a thing's centre moves through.
fn add_range_of_motion(
    symbol: &mut Group,
    placement: &Placement,
    motion: &Motion,
    hold_beats: f64,
    row: &MapRow,
) {
    let range = CrossSectionBox::range_of_motion(placement.beat, |beat| {
        CrossSectionBox::around(
            placement.position_at(motion, beat),
            DVec2::splat(RANGE_MARGIN_UNITS),
        )
    });
    let left = row.x_of(placement.beat) - RANGE_PADDING;
    let right = row.x_of(placement.beat + hold_beats) + RANGE_PADDING;
    for projection in PROJECTIONS {
        let range_box = range.draw(projection, left, right);
        symbol.append(range_box.set("rx", RANGE_CORNER_RADIUS).set("class", "reach"));
    }
}

/// Adds a symbol for each part of a boss whose fight begins at `beat`.
fn add_boss(symbols: &mut Group, boss: &BossDef, beat: f64, tooltips: &Tooltips, row: &MapRow) {
    let center_x = row.x_of(beat + BOSS_BEATS * BOSS_CENTER_FRACTION);
    for (index, part) in boss.parts.iter().enumerate() {
        let is_armed = boss.phases.iter().any(|phase| phase.guns[index].is_some());
        let ancestors = std::iter::successors(Some(part), |it| Some(&boss.parts[it.parent?]));
        let offset: DVec3 = ancestors.map(|it| it.offset).sum();
        let x = center_x + offset.z * PIXELS_PER_UNIT;
        let position = offset.xy() + dvec2(0.0, boss.height);
        let size = part.stats.radius.min(MAX_CRAFT_RADIUS) * PIXELS_PER_UNIT;

        let mut symbol = tooltips.new_symbol(part.team.name(), "part of the boss", beat, part.span);
        for projection in PROJECTIONS {
            symbol.append(craft_icon(dvec2(x, projection.y_of(position)), size, is_armed));
        }
        symbols.append(symbol);
    }
}

/// The dart that stands for an enemy or a boss part. It has a white dot if it has a gun.
pub fn craft_icon(center: DVec2, size: f64, is_armed: bool) -> Group {
    let mut icon = group("solid").add(scaled_polygon(center, size, DART_OUTLINE));
    if is_armed {
        let dot = circle(center - dvec2(GUN_DOT_OFFSET * size, 0.0), GUN_DOT_RADIUS * size);
        icon.append(dot.set("class", "eye"));
    }
    icon
}

/// The icon of a pickup: a shield, a lightning bolt, a chevron or a diamond.
pub fn pickup_icon(center: DVec2, kind: PickupKind) -> Polygon {
    let outline: &[_] = match kind {
        PickupKind::Shield => {
            &[(0.0, -1.0), (0.9, -0.7), (0.8, 0.3), (0.0, 1.1), (-0.8, 0.3), (-0.9, -0.7)]
        }
        PickupKind::Charge => {
            &[(0.4, -1.2), (0.1, -0.2), (0.7, -0.2), (-0.4, 1.2), (-0.1, 0.2), (-0.7, 0.2)]
        }
        PickupKind::Gun | PickupKind::Plating | PickupKind::Rapid | PickupKind::Payload => {
            &[(0.0, -1.0), (1.0, 0.1), (1.0, 1.0), (0.0, -0.1), (-1.0, 1.0), (-1.0, 0.1)]
        }
        PickupKind::Gem => &[(0.0, -0.7), (0.55, 0.0), (0.0, 0.7), (-0.55, 0.0)],
    };
    scaled_polygon(center, PICKUP_SIZE, outline)
}

/// A polygon whose corners are given relative to `center`, in multiples of `size`.
fn scaled_polygon(center: DVec2, size: f64, outline: &[(f64, f64)]) -> Polygon {
    polygon(outline.iter().map(|&corner| center + DVec2::from(corner) * size))
}
