//! Works out whether the player can see a point of the track at one beat, and if not, why not.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec2};

use super::threats::ThreatTarget;
use crate::content::format::{TerrainShape, TerrainSide};
use crate::content::ride::{
    CameraInputs, CameraMoves, CameraPose, DEFAULT_FIELD_OF_VIEW, RIBBON_HALF_WIDTH, TerrainDef,
    TrackFrame, chase_position, tunnel_radii,
};
use crate::content::{CORRIDOR_HEIGHT, Level, Placed, START_HEIGHT};

const ASPECT: f64 = 16.0 / 9.0;
/// A line of sight is followed through this many cross-sections of the track.
const SECTION_COUNT: u32 = 12;

/// Gives the frame at a distance along the track.
pub type FrameAt<'a> = &'a dyn Fn(f64) -> TrackFrame;

/// Why a point cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstruction {
    BehindCamera,
    OutOfFrame,
    Floor,
    Wall,
}

/// Returns the camera's pose under the default options, with the ship where it starts.
pub fn default_camera_pose(
    level: &Level,
    moves: &CameraMoves,
    beat: f64,
    frame_at: FrameAt<'_>,
) -> CameraPose {
    let ship = dvec2(0.0, START_HEIGHT);
    let inputs = CameraInputs {
        beat,
        distance: level.track.distance_at(beat),
        ship,
        chase_position: chase_position(ship),
        field_of_view: DEFAULT_FIELD_OF_VIEW,
        roll_scale: 1.0,
        frame_at,
    };
    CameraPose::with_moves(level, moves, inputs)
}

/// One cross-section of the track, in a form that is quick to cast rays at.
struct Section<'a> {
    distance: f64,
    /// Turns a direction in world space into one in the section's own space.
    from_world: DMat3,
    /// The camera's position in that space, whose origin is the middle of the floor.
    eye: DVec3,
    terrain: Vec<&'a Placed<TerrainDef>>,
}

impl Section<'_> {
    /// Returns the x and y at which a ray from the camera meets the section before its end.
    fn crossing(&self, ray: DVec3) -> Option<DVec2> {
        let local_ray = self.from_world * ray;
        let fraction = -self.eye.z / local_ray.z;
        (0.0..1.0).contains(&fraction).then(|| (self.eye + local_ray * fraction).xy())
    }
}

/// The camera at one beat, with the track in front of it.
pub struct Viewpoint<'a> {
    pose: CameraPose,
    frame_at: FrameAt<'a>,
    /// How far along the track the camera is.
    pub eye_distance: f64,
    /// The sections from near to far.
    sections: Vec<Section<'a>>,
}

impl<'a> Viewpoint<'a> {
    /// `far_distance` is that of the furthest thing that will be looked for.
    pub fn new(
        level: &'a Level,
        moves: &CameraMoves,
        frame_at: FrameAt<'a>,
        beat: f64,
        far_distance: f64,
    ) -> Self {
        let pose = default_camera_pose(level, moves, beat, frame_at);
        let ship_distance = level.track.distance_at(beat);
        let eye_distance = ship_distance - pose.track_eye.z;
        let spacing = (far_distance - eye_distance).max(0.0) / f64::from(SECTION_COUNT + 1);
        let section_at = |index: u32| {
            let distance = eye_distance + spacing * f64::from(index);
            let frame = frame_at(distance);
            let from_world = DMat3::from_quat(frame.rotation().inverse());
            let eye = from_world * (pose.eye - frame.to_world(DVec2::ZERO));
            // Terrain behind the ship dissolves if it could be in a moved camera's way.
            let terrain =
                level.terrain_between(distance, distance).filter(|_| distance > ship_distance);
            Section { distance, from_world, eye, terrain: terrain.collect() }
        };
        let sections = (1..=SECTION_COUNT).map(section_at).collect();
        Self { pose, frame_at, eye_distance, sections }
    }

    /// Returns what hides the target, or `None` if any of it shows. Only `frame_fraction` of the
    /// frame's width and height, about its middle, counts as the frame.
    pub fn obstruction(&self, target: &ThreatTarget, frame_fraction: f64) -> Option<Obstruction> {
        let frame = (self.frame_at)(target.distance);
        let half_frame = dvec2(ASPECT, 1.0) * self.pose.tan_half_fov * frame_fraction;
        let mut first_obstruction = None;
        for probe in target.probes {
            let ray = frame.to_world(probe) - self.pose.eye;
            let in_camera = self.pose.rotation.inverse() * ray;
            let obstruction = if in_camera.z >= 0.0 {
                Obstruction::BehindCamera
            } else if in_camera.xy().abs().cmpgt(half_frame * -in_camera.z).any() {
                Obstruction::OutOfFrame
            } else {
                self.surface_in_the_way(ray, probe, target.distance)?
            };
            first_obstruction.get_or_insert(obstruction);
        }
        first_obstruction
    }

    /// Follows a ray to the point at `end` and `end_distance`. In track space the ray curves and
    /// the floor is flat, so the ray is blocked where its height changes sign within the ribbon.
    fn surface_in_the_way(&self, ray: DVec3, end: DVec2, end_distance: f64) -> Option<Obstruction> {
        let between = self.sections.iter().take_while(|section| section.distance < end_distance);
        let crossings =
            between.filter_map(|section| Some((section.crossing(ray)?, &section.terrain[..])));

        let mut from = self.pose.track_eye.xy();
        for (to, terrain) in crossings.chain([(end, &[][..])]) {
            if (from.y < 0.0) != (to.y < 0.0) {
                let on_floor = from.lerp(to, from.y / (from.y - to.y));
                if on_floor.x.abs() < RIBBON_HALF_WIDTH {
                    return Some(Obstruction::Floor);
                }
            }
            if terrain.iter().any(|stretch| is_in_wall(stretch, to)) {
                return Some(Obstruction::Wall);
            }
            from = to;
        }
        None
    }
}

/// Returns whether a point of a cross-section is in the wall of a tunnel or in a cliff.
fn is_in_wall(terrain: &Placed<TerrainDef>, point: DVec2) -> bool {
    /// A tunnel's wall is taken to be this thick, so that no ray slips through between sections.
    const TUNNEL_THICKNESS: f64 = 20.0;
    /// A cliff's face leans back by this much from its foot to its top, and the rock is this wide.
    const CLIFF_SETBACK: f64 = 10.0;
    const CLIFF_WIDTH: f64 = 60.0;

    match terrain.shape {
        TerrainShape::Tunnel => {
            let radii = tunnel_radii(terrain.gap, terrain.height);
            let from_center = point - dvec2(0.0, CORRIDOR_HEIGHT / 2.0);
            let is_within = |radii: DVec2| (from_center / radii).length() < 1.0;
            !is_within(radii) && is_within(radii + TUNNEL_THICKNESS)
        }
        TerrainShape::Cliffs => {
            let x = point.x * terrain.placement.mirror_sign();
            let outwards = match terrain.side {
                TerrainSide::Both => x.abs(),
                TerrainSide::Left => -x,
                TerrainSide::Right => x,
            };
            let setback = CLIFF_SETBACK * point.y.max(0.0) / terrain.height;
            point.y < terrain.height && (setback..CLIFF_WIDTH).contains(&(outwards - terrain.gap))
        }
        // Hills start too gently to hide the corridor, and a mesa is under the floor.
        TerrainShape::Hills | TerrainShape::Mesa => false,
    }
}
