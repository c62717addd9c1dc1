//! Decides where a model breaks when it is shattered.
//!
//! A shard is all of a model that is nearer to one centre than to any other: a Voronoi cell. The
//! view tumbles each shard about its centre, and the renderer cuts the mesh between the centres.

use glam::Vec3;

use crate::content::model::Model;
use crate::view::math::random_direction;

/// A centre is moved at random by this fraction of the model's size, so that a symmetrical model
/// does not break symmetrically.
const JITTER_FRACTION: f32 = 0.03;

/// One of the pieces that a model breaks into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    /// The model's index in the scene's models.
    pub model: usize,
    /// The number of shards that [`shard_centers`] was asked for.
    pub count: usize,
    /// Which of the centres that it returned is this shard's.
    pub index: usize,
}

/// Returns up to `count` points that are spread through `model`, in the model's own space. Each is
/// the candidate that is farthest from those already chosen.
pub fn shard_centers(model: &Model, count: usize) -> Vec<Vec3> {
    let jitter = JITTER_FRACTION * model.bounds[0].distance(model.bounds[1]);
    // A point between a hull's middle and one of its corners is always inside the hull.
    let inner_points = model.parts.iter().flat_map(|part| {
        let middle = part.points.iter().sum::<Vec3>() / part.points.len() as f32;
        part.points.iter().map(move |corner| middle.midpoint(*corner))
    });
    // Each candidate has its squared distance to the nearest centre so far.
    let mut candidates: Vec<(Vec3, f32)> = inner_points.map(|point| (point, f32::MAX)).collect();

    let mut centers = Vec::new();
    while centers.len() < count
        && let Some(&(farthest, gap)) = candidates.iter().max_by(|a, b| a.1.total_cmp(&b.1))
        && gap > 0.0
    {
        centers.push(farthest + random_direction(centers.len() as u32) * jitter);
        for (point, gap) in &mut candidates {
            *gap = gap.min(point.distance_squared(farthest));
        }
    }
    centers
}
