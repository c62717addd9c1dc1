//! Works out the boxes by which a piece of scenery is outlined and clicked, wherever it has moved.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};

use super::Hitbox;
use crate::content::model::ModelPart;
use crate::content::{Level, Placed, SceneryDef};
use crate::sim::Moment;

/// Returns one box round the whole model. `rest_size` is its size without any pulse.
pub fn whole(scenery: &Placed<SceneryDef>, rest_size: DVec3, level: &Level, now: Moment) -> Hitbox {
    let pose = scenery.pose_at(now.beat);
    let size = rest_size * (pose.scale / scenery.scale);
    let near_z = scenery.placement.distance - now.distance - size.z / 2.0;
    let hitbox = Hitbox::cuboid(pose.base + DVec2::Y * size.y / 2.0, size, near_z);
    to_track_space(hitbox, scenery, level, now)
}

/// Returns a box round each part of the model.
pub fn parts(scenery: &Placed<SceneryDef>, level: &Level, now: Moment) -> Vec<Hitbox> {
    let pose = scenery.pose_at(now.beat);
    let origin = pose.base.extend(scenery.placement.distance - now.distance);
    let mirror = dvec3(scenery.placement.mirror_sign(), 1.0, 1.0);
    let rotation = DQuat::from_rotation_y(pose.yaw);
    // A model's z axis points back along the track, and a hitbox's points ahead.
    let scale = dvec3(1.0, 1.0, -1.0) * pose.scale;
    let bounding_box = |part: &ModelPart| {
        let mut min = DVec3::MAX;
        let mut max = DVec3::MIN;
        for point in &part.points {
            let point = origin + rotation * (point.as_dvec3() * mirror) * scale;
            min = min.min(point);
            max = max.max(point);
        }
        to_track_space(
            Hitbox::cuboid(min.midpoint(max).xy(), max - min, min.z),
            scenery,
            level,
            now,
        )
    };
    level.models[scenery.model].parts.iter().map(bounding_box).collect()
}

/// Hitboxes lie in track space, but grounded scenery is measured from the ground. This undoes the
/// track's height and roll for it. A hitbox cannot pitch, so on a slope only its centre is exact.
fn to_track_space(
    mut hitbox: Hitbox,
    scenery: &Placed<SceneryDef>,
    level: &Level,
    now: Moment,
) -> Hitbox {
    hitbox.rigid_at_z = Some(scenery.placement.distance - now.distance);
    if scenery.grounded {
        let frame = level.path.frame_at(scenery.placement.distance);
        let from_floor =
            frame.on_ground().to_world(hitbox.pose.center) - frame.to_world(DVec2::ZERO);
        let center = frame.rotation().inverse() * from_floor;
        hitbox.pose.center = center.xy();
        hitbox.pose.angle = -frame.roll;
        hitbox.near_z -= center.z;
    }
    hitbox
}
