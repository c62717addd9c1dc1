//! The signs for obstacles, enemies, pickups and a boss.

use glam::{DVec2, Vec2Swizzles, Vec3Swizzles, dvec2};
use svg::Node;
use svg::node::element::{Group, Polygon, Rectangle, Title};

use super::BOSS_BEATS;
use super::row::{MapRow, PROJECTIONS, Projection, UNIT};
use super::shapes::{circle, group, polygon, rectangle};
use crate::content::format::{ObstacleShape, PickupKind};
use crate::content::reader::Span;
use crate::content::{EnemyDef, Level, ObstacleDef, Placed};

/// Walls are far thinner than a pixel is long, so each is drawn at least this wide.
const THINNEST: f64 = 7.0;
/// A moving thing's reach is what it covers in this many beats each side of its own.
const REACH_BEATS: f64 = 4.0;

/// Where each line of a level's file ends.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(level: &Level) -> Self {
        Self(level.source.text.match_indices('\n').map(|(index, _)| index).collect())
    }

    /// A group that says what it is when it is pointed at.
    fn sign(&self, class: &str, what: &str, beat: f64, span: Span) -> Group {
        let line = self.0.partition_point(|end| *end < span.start) + 1;
        group(class).add(Title::new(format!(
            "{what} at beat {}, line {line}",
            (beat * 100.0).round() / 100.0
        )))
    }
}

pub fn draw(level: &Level, lines: &Lines, row: &MapRow) -> Group {
    let mut all = Group::new();
    let shows = |from: f64, to: f64| from <= level.length && row.shows(from, to);
    for obstacle in &level.obstacles {
        let (spot, end) =
            (&obstacle.placement, level.track.beat_at_distance(obstacle.end_distance()));
        if shows(spot.beat, end) {
            let what = format!("{} {:?}", spot.team.name(), obstacle.geometry.shape).to_lowercase();
            all.append(draw_obstacle(
                obstacle,
                end,
                row,
                lines.sign(spot.team.name(), &what, spot.beat, spot.span),
            ));
        }
    }
    for enemy in level
        .enemies
        .iter()
        .filter(|it| shows(it.placement.beat, it.placement.beat + it.hold_beats))
    {
        let (spot, team) = (&enemy.placement, enemy.placement.team.name());
        all.append(draw_enemy(
            enemy,
            row,
            lines.sign(team, &format!("{team} enemy"), spot.beat, spot.span),
        ));
    }
    for Placed { placement: spot, definition: what } in
        level.pickups.iter().filter(|it| shows(it.placement.beat, it.placement.beat))
    {
        let sign = lines.sign("prize", &format!("{what:?}").to_lowercase(), spot.beat, spot.span);
        let views =
            PROJECTIONS.map(|view| pickup(dvec2(row.x(spot.beat), view.y(spot.position)), **what));
        all.append(views.into_iter().fold(sign, Group::add));
    }
    if let Some(boss) =
        level.boss.as_ref().filter(|_| row.shows(level.length, level.length + BOSS_BEATS))
    {
        for (index, part) in boss.parts.iter().enumerate() {
            let is_armed = boss.phases.iter().any(|phase| phase.guns[index].is_some());
            let sign = lines.sign(part.team.name(), "part of the boss", level.length, part.span);
            let x = row.x(level.length + BOSS_BEATS * 0.6) + part.offset.z * UNIT;
            let (place, size) =
                (part.offset.xy() + dvec2(0.0, boss.height), part.stats.radius.min(5.0) * UNIT);
            let views = PROJECTIONS.map(|view| craft(dvec2(x, view.y(place)), size, is_armed));
            all.append(views.into_iter().fold(sign, Group::add));
        }
    }
    all
}

/// The lowest and highest corner of all that `bounds` covers round about a beat.
fn reach(beat: f64, bounds: impl Fn(f64) -> [DVec2; 2]) -> [DVec2; 2] {
    let samples = (-48..=48).map(|step| bounds(beat + f64::from(step) / 48.0 * REACH_BEATS));
    samples.fold([DVec2::MAX, DVec2::MIN], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

fn band(view: Projection, [left, right]: [f64; 2], corners: [DVec2; 2]) -> Rectangle {
    let [from, to] = corners.map(|corner| view.y(corner));
    rectangle(left, from.min(to), right - left, (to - from).abs().max(1.0))
}

/// It is drawn as it stands when the ship arrives.
fn draw_obstacle(obstacle: &Placed<ObstacleDef>, end: f64, row: &MapRow, mut sign: Group) -> Group {
    let (form, beat) = (&obstacle.geometry, obstacle.placement.beat);
    let bounds = |beat: f64| {
        let pose = obstacle.pose_at(beat);
        let (turn, half) = (DVec2::from_angle(pose.angle).abs(), form.size.xy() * pose.scale / 2.0);
        let is_round = form.shape == ObstacleShape::Ring && half.x == half.y;
        let extent = if is_round { half } else { dvec2(turn.dot(half), turn.dot(half.yx())) };
        [pose.center - extent, pose.center + extent]
    };
    let left = row.x(beat);
    let sides @ [_, right] = [left, row.x(end).max(left + THINNEST)];
    let (middle, corners @ [low, high]) = ((left + right) / 2.0, bounds(beat));
    let (center, is_upright) = ((low + high) / 2.0, obstacle.placement.angle == 0.0);
    let reach = (!obstacle.is_static()).then(|| reach(beat, bounds));

    for view in PROJECTIONS {
        if let Some(reach) = reach {
            sign.append(
                band(view, [left - 5.0, right + 5.0], reach).set("rx", 4).set("class", "reach"),
            );
        }
        let at = |x: f64, place: DVec2| dvec2(x, view.y(place));
        let outline = band(view, sides, corners);
        let solid = group("solid wall");
        let solid = match (form.shape, view) {
            (ObstacleShape::Pillar, Projection::Above) if is_upright => {
                solid.add(outline.set("rx", (right - left) / 2.0))
            }
            (ObstacleShape::Pyramid, Projection::Side) if is_upright => {
                solid.add(polygon([at(left, low), at(middle, high), at(right, low)]))
            }
            (ObstacleShape::Diamond, _) => solid.add(polygon([
                at(left, center),
                at(middle, high),
                at(right, center),
                at(middle, low),
            ])),
            (ObstacleShape::Arch | ObstacleShape::Ring, _) => {
                sign.append(outline.set("class", "hollow"));
                let is_open_below =
                    form.shape == ObstacleShape::Arch && view == Projection::Side && is_upright;
                let rims = [[high - form.thickness, high], [low, low + form.thickness]];
                let rims = rims.into_iter().take(if is_open_below { 1 } else { 2 });
                rims.map(|rim| band(view, sides, rim)).fold(solid, Group::add)
            }
            _ => solid.add(outline.set("rx", 1.5)),
        };
        sign.append(solid);
    }
    sign
}

fn draw_enemy(enemy: &Placed<EnemyDef>, row: &MapRow, mut sign: Group) -> Group {
    let (beat, size) = (enemy.placement.beat, enemy.stats.radius.min(5.0) * UNIT * 0.8);
    let place = |beat: f64| enemy.placement.position_at(&enemy.motion, beat);
    let range = reach(beat, |beat| [place(beat) - 0.6, place(beat) + 0.6]);
    for view in PROJECTIONS {
        if enemy.hold_beats > 0.0 || !enemy.motion.is_static() {
            let sides = [row.x(beat) - 4.0, row.x(beat + enemy.hold_beats) + 4.0];
            sign.append(band(view, sides, range).set("rx", 3).set("class", "reach"));
        }
        sign.append(craft(dvec2(row.x(beat), view.y(place(beat))), size, enemy.gun.is_some()));
    }
    sign
}

fn shape_at(center: DVec2, size: f64, corners: &[(f64, f64)]) -> Polygon {
    polygon(corners.iter().map(|corner| center + DVec2::from(*corner) * size))
}

/// A dart that faces the ship.
pub fn craft(center: DVec2, size: f64, is_armed: bool) -> Group {
    let dart = group("solid").add(shape_at(
        center,
        size,
        &[(-1.1, 0.0), (0.9, -1.0), (0.4, 0.0), (0.9, 1.0)],
    ));
    if is_armed {
        dart.add(circle(center - dvec2(0.1 * size, 0.0), 0.3 * size).set("class", "eye"))
    } else {
        dart
    }
}

pub fn pickup(center: DVec2, kind: PickupKind) -> Polygon {
    let corners: &[_] = match kind {
        PickupKind::Shield => {
            &[(0.0, -1.0), (0.9, -0.7), (0.8, 0.3), (0.0, 1.1), (-0.8, 0.3), (-0.9, -0.7)]
        }
        PickupKind::Charge => {
            &[(0.4, -1.2), (0.1, -0.2), (0.7, -0.2), (-0.4, 1.2), (-0.1, 0.2), (-0.7, 0.2)]
        }
        PickupKind::Gem => &[(0.0, -0.7), (0.55, 0.0), (0.0, 0.7), (-0.55, 0.0)],
    };
    shape_at(center, 5.0, corners)
}
