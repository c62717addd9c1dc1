//! Everything that can be pointed at: each copy of each thing, with the table that it came from.

use std::collections::HashMap;

use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles, dvec2, dvec3};

use super::{Outline, Path};
use crate::content::format::ObstacleShape;
use crate::content::model::{Model, ModelPart};
use crate::content::{AssetLibrary, Level, ObstacleGeometry, ObstaclePose, Placement};
use crate::sim::{Moment, enemy_position, shapes};

const PICKUP_SIZE: f64 = 2.2;
/// A ray is followed for this far, in at most this many steps.
const REACH: f64 = 700.0;
const MOST_STEPS: u32 = 200;

/// In the order in which a click prefers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Pickup,
    Enemy,
    Obstacle,
    Scenery,
    Checkpoint,
    SpeedChange,
    Cue,
    Place,
    Boss,
}

impl Kind {
    /// Those that a level or a pattern holds lists of.
    pub const LISTED: [Self; 8] = [
        Self::Obstacle,
        Self::Enemy,
        Self::Pickup,
        Self::Scenery,
        Self::Checkpoint,
        Self::SpeedChange,
        Self::Cue,
        Self::Place,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::Obstacle => "obstacle",
            Self::Enemy => "enemy",
            Self::Pickup => "pickup",
            Self::Scenery => "scenery",
            Self::Checkpoint => "checkpoint",
            Self::SpeedChange => "speed_change",
            Self::Cue => "cue",
            Self::Place => "place",
            Self::Boss => "boss",
        }
    }

    /// The kind of the thing whose table is at `path`.
    pub fn at(path: &Path) -> Option<Self> {
        match (path.depth(), path.key_at(0)) {
            (1, "boss") => Some(Self::Boss),
            (2, _) | (4, "pattern") => {
                Self::LISTED.into_iter().find(|kind| kind.key() == path.key_from_end(1))
            }
            _ => None,
        }
    }

    /// Whether it takes up room. The others have only a beat.
    pub fn is_solid(self) -> bool {
        self <= Self::Scenery
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub table: Path,
    /// The `[[place]]` at the top of the file that it came through, if any.
    pub place: Option<Path>,
    /// Its position is its centre, at its own beat.
    pub spot: Placement,
    pub size: DVec3,
    /// When the ship has passed it.
    pub end: f64,
    /// In the level's list of its kind. None if it is known only from the text.
    index: Option<usize>,
}

/// A piece at one moment. Its z is the distance ahead of the ship.
#[derive(Clone, Copy)]
pub struct Body {
    pub form: ObstacleGeometry,
    pub pose: ObstaclePose,
    pub near_face: f64,
}

impl Piece {
    /// What a click on it selects.
    pub fn owner(&self) -> &Path {
        self.place.as_ref().unwrap_or(&self.table)
    }

    /// None if it is out of sight, or takes no room.
    pub fn body(&self, level: &Level, library: &AssetLibrary, now: Moment) -> Option<Body> {
        let index = self.index.filter(|_| self.kind.is_solid() && self.end >= now.beat)?;
        if self.spot.distance > level.track.horizon_at(now.beat) {
            return None;
        }
        let center = match self.kind {
            Kind::Obstacle => {
                let obstacle = &level.obstacles[index];
                let near_face = self.spot.distance - now.distance;
                return Some(Body {
                    form: obstacle.geometry,
                    pose: obstacle.pose_at(now.beat),
                    near_face,
                });
            }
            Kind::Enemy => enemy_position(&level.enemies[index], level, &library.tuning, now),
            _ => self.spot.position.extend(self.spot.distance - now.distance),
        };
        Some(Body::upright(center.xy(), self.size, center.z - self.size.z / 2.0))
    }

    /// What a click can land on. The box round a model of scenery is mostly air, so it has one for each part.
    pub fn targets(&self, level: &Level, library: &AssetLibrary, now: Moment) -> Vec<Body> {
        let (Some(body), Some(index)) = (self.body(level, library, now), self.index) else {
            return Vec::new();
        };
        if self.kind != Kind::Scenery {
            return vec![body];
        }
        let scenery = &level.scenery[index];
        let foot = scenery.placement.position.extend(scenery.placement.distance - now.distance);
        let (turn, scale) = (
            DQuat::from_rotation_y(self.spot.angle),
            dvec3(self.spot.mirror_sign(), 1.0, -1.0) * scenery.scale,
        );
        let around = |part: &ModelPart| {
            let points = part.points.iter().map(|point| foot + turn * point.as_dvec3() * scale);
            let (least, most) = points
                .fold((DVec3::MAX, DVec3::MIN), |(least, most), it| (least.min(it), most.max(it)));
            Body::upright(least.midpoint(most).xy(), most - least, least.z)
        };
        library.models[scenery.model].parts.iter().map(around).collect()
    }
}

impl Body {
    pub fn upright(center: DVec2, size: DVec3, near_face: f64) -> Self {
        let form = ObstacleGeometry { shape: ObstacleShape::Box, size, thickness: 0.0 };
        Self { form, pose: ObstaclePose { center, angle: 0.0, scale: 1.0 }, near_face }
    }

    /// A point of the box round it: x and y from -1 to 1, and z from 0 at its near face to 1.
    pub fn point(&self, share: DVec3) -> DVec3 {
        let offset = DVec2::from_angle(self.pose.angle)
            .rotate(share.xy() * self.form.size.xy() * self.pose.scale / 2.0);
        (self.pose.center + offset).extend(self.near_face + share.z * self.form.size.z)
    }

    /// How far along a ray it is. The ray widens by `spread` with each unit, so that thin things can be hit.
    pub fn hit_by(&self, origin: DVec3, direction: DVec3, spread: f64) -> Option<f64> {
        let mut travelled = 0.0;
        for step in 0..MOST_STEPS {
            let point = origin + direction * travelled;
            let local = self
                .pose
                .to_local(point.xy())
                .extend(point.z - self.near_face - self.form.size.z / 2.0);
            let gap = shapes::signed_distance(&self.form, self.pose.scale, local);
            if gap <= spread * travelled {
                // From inside something, every click would land on it.
                return (step > 0).then_some(travelled);
            }
            travelled = Some(travelled + gap).filter(|travelled| *travelled < REACH)?;
        }
        None
    }
}

/// The tables of the things directly in `holder`: the top of the file, or a pattern.
pub fn things_in(outline: &Outline, holder: &Path) -> Vec<Path> {
    let entries = Kind::LISTED.iter().flat_map(|kind| outline.entries(&holder.key(kind.key())));
    entries.filter(|path| path.key_from_end(0).is_empty()).collect()
}

/// In order of beat. With no `level`, because the text has errors, each table is one plain piece.
pub fn gather(outline: &Outline, level: Option<&Level>, library: &AssetLibrary) -> Vec<Piece> {
    let mut pieces = level.map_or_else(Vec::new, |level| copies(outline, level, library));
    let boss = Some(Path::top("boss")).filter(|path| outline.get(path).is_some());
    for table in things_in(outline, &Path::default()).into_iter().chain(boss) {
        let is_missing = |kind: &Kind| {
            level.is_none() || matches!(kind, Kind::SpeedChange | Kind::Place | Kind::Boss)
        };
        let Some(kind) = Kind::at(&table).filter(is_missing) else { continue };
        let number = |path: Path| outline.value(&path).as_f64().unwrap_or(0.0);
        let beat = number(if kind == Kind::Boss { Path::top("length") } else { table.key("beat") });
        let spot = Placement {
            beat,
            position: dvec2(number(table.key("x")), number(table.key("y"))),
            ..Placement::default()
        };
        let size = dvec3(number(table.key("width")), number(table.key("height")), 1.0)
            .max(DVec3::splat(2.0));
        pieces.push(Piece { kind, table, place: None, spot, size, end: beat, index: None });
    }
    pieces.sort_by(|a, b| a.spot.beat.total_cmp(&b.spot.beat));
    pieces
}

fn copies(outline: &Outline, level: &Level, library: &AssetLibrary) -> Vec<Piece> {
    let holders = outline.entries(&Path::top("pattern")).into_iter().chain([Path::default()]);
    let tables = holders.flat_map(|holder| things_in(outline, &holder));
    let tables: HashMap<usize, Path> =
        tables.filter_map(|path| Some((outline.get(&path)?.position(), path))).collect();

    let mut pieces = Vec::new();
    let mut add = |kind: Kind, index: usize, spot: Placement, size: DVec3, end: f64| {
        let place = spot.placed_by.and_then(|span| tables.get(&span.start).cloned());
        let piece = |table: &Path| Piece {
            kind,
            table: table.clone(),
            place,
            spot,
            size,
            end,
            index: Some(index),
        };
        pieces.extend(tables.get(&spot.span.start).map(piece));
    };
    for (index, it) in level.obstacles.iter().enumerate() {
        add(
            Kind::Obstacle,
            index,
            it.placement,
            it.geometry.size,
            level.track.beat_at_distance(it.end_distance()),
        );
    }
    for (index, it) in level.enemies.iter().enumerate() {
        add(
            Kind::Enemy,
            index,
            it.placement,
            DVec3::splat(2.0 * it.stats.radius),
            it.placement.beat + it.hold_beats,
        );
    }
    for (index, it) in level.pickups.iter().enumerate() {
        add(Kind::Pickup, index, it.placement, DVec3::splat(PICKUP_SIZE), it.placement.beat);
    }
    let mut sizes = HashMap::new();
    for (index, it) in level.scenery.iter().enumerate() {
        let size =
            *sizes.entry(it.model).or_insert_with(|| standing_size(&library.models[it.model]))
                * it.scale;
        let spot =
            Placement { position: it.placement.position + DVec2::Y * size.y / 2.0, ..it.placement };
        add(Kind::Scenery, index, spot, size, spot.beat);
    }
    for (index, it) in level.checkpoints.iter().enumerate() {
        add(Kind::Checkpoint, index, it.placement, DVec3::ZERO, it.placement.beat);
    }
    for (index, it) in level.cues.iter().enumerate() {
        add(Kind::Cue, index, it.placement, DVec3::ZERO, it.placement.beat + it.duration_beats);
    }
    pieces
}

/// Of the box that holds a model and is centred over its foot.
fn standing_size(model: &Model) -> DVec3 {
    let points = model.parts.iter().flat_map(|part| &part.points);
    points.fold(Vec3::splat(0.5), |most, point| most.max(point.abs())).as_dvec3()
        * dvec3(2.0, 1.0, 2.0)
}
