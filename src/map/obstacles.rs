//! Draws an obstacle's silhouette on the map.

use glam::{DVec2, Vec2Swizzles, Vec3Swizzles, dvec2};
use svg::Node;
use svg::node::element::Group;

use super::row::{MapRow, PROJECTIONS, Projection};
use super::shapes::{group, polygon};
use super::symbols::CrossSectionBox;
use crate::content::format::ObstacleShape;
use crate::content::{ObstacleDef, Placed};

/// Most walls would be thinner than a pixel at the map's scale, so each is at least this wide.
const MIN_WIDTH: f64 = 7.0;
const CORNER_RADIUS: f64 = 1.5;
/// The dashed box that shows a range of motion extends this far to the left and right.
const RANGE_PADDING: f64 = 5.0;
const RANGE_CORNER_RADIUS: u32 = 4;

/// Adds `obstacle` to `symbol` in both projections, posed as it is when the ship arrives.
/// `end_beat` is the beat at which the ship reaches its far side.
pub fn add_obstacle(
    symbol: &mut Group,
    obstacle: &Placed<ObstacleDef>,
    end_beat: f64,
    row: &MapRow,
) {
    let beat = obstacle.placement.beat;
    let left = row.x_of(beat);
    let right = row.x_of(end_beat).max(left + MIN_WIDTH);
    let range = (!obstacle.is_static())
        .then(|| CrossSectionBox::range_of_motion(beat, |beat| bounds_at(obstacle, beat)));

    for projection in PROJECTIONS {
        if let Some(range) = range {
            let range_box = range.draw(projection, left - RANGE_PADDING, right + RANGE_PADDING);
            symbol.append(range_box.set("rx", RANGE_CORNER_RADIUS).set("class", "reach"));
        }
        add_silhouette(symbol, obstacle, projection, left, right);
    }
}

/// The box that holds the obstacle at `beat`, allowing for its movement, rotation and scale.
fn bounds_at(obstacle: &Placed<ObstacleDef>, beat: f64) -> CrossSectionBox {
    let pose = obstacle.pose_at(beat);
    let half_size = obstacle.geometry.size.xy() * pose.scale / 2.0;
    let is_circle = obstacle.geometry.shape == ObstacleShape::Ring && half_size.x == half_size.y;
    if is_circle {
        return CrossSectionBox::around(pose.center, half_size);
    }
    let cos_and_sin = DVec2::from_angle(pose.angle).abs();
    let rotated_half_size = dvec2(cos_and_sin.dot(half_size), cos_and_sin.dot(half_size.yx()));
    CrossSectionBox::around(pose.center, rotated_half_size)
}

/// Adds the obstacle's shape in one projection, between the x coordinates `left` and `right`.
fn add_silhouette(
    symbol: &mut Group,
    obstacle: &Placed<ObstacleDef>,
    projection: Projection,
    left: f64,
    right: f64,
) {
    let geometry = &obstacle.geometry;
    let is_upright = obstacle.pose_at(obstacle.placement.beat).angle == 0.0;
    let bounds = bounds_at(obstacle, obstacle.placement.beat);
    let CrossSectionBox { min, max } = bounds;
    let bounding_rectangle = bounds.draw(projection, left, right);
    let middle = (left + right) / 2.0;
    let corner = |x: f64, position: DVec2| dvec2(x, projection.y_of(position));

    let mut solid = group("solid wall");
    match (geometry.shape, projection) {
        (ObstacleShape::Pillar, Projection::Above) if is_upright => {
            solid.append(bounding_rectangle.set("rx", (right - left) / 2.0));
        }
        (ObstacleShape::Pyramid, Projection::Side) if is_upright => {
            solid.append(polygon([corner(left, min), corner(middle, max), corner(right, min)]));
        }
        (ObstacleShape::Diamond, _) => {
            let center = (min + max) / 2.0;
            solid.append(polygon([
                corner(left, center),
                corner(middle, max),
                corner(right, center),
                corner(middle, min),
            ]));
        }
        // A shape with an opening is drawn faintly, with a solid rim on each closed side.
        (ObstacleShape::Arch | ObstacleShape::Ring, _) => {
            symbol.append(bounding_rectangle.set("class", "hollow"));
            let upper_rim = CrossSectionBox { min: max - geometry.thickness, max };
            solid.append(upper_rim.draw(projection, left, right));

            let is_open_below = geometry.shape == ObstacleShape::Arch
                && projection == Projection::Side
                && is_upright;
            if !is_open_below {
                let lower_rim = CrossSectionBox { min, max: min + geometry.thickness };
                solid.append(lower_rim.draw(projection, left, right));
            }
        }
        _ => solid.append(bounding_rectangle.set("rx", CORNER_RADIUS)),
    }
    symbol.append(solid);
}
