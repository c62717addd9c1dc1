//! Decides what the HUD draws round the ship. That is chiefly an outline where the picture is
//! crowded: the ship shares its colour with half of what is on screen, and would be lost among it.

use glam::{Vec2, Vec3, vec3};

use super::entity_meshes::interpolated_position;
use super::scene::Scene;
use super::{View, smoothstep};
use crate::content::format::Team;
use crate::sim::{EntityKind, EntitySnapshot};

/// The corners of an arrowhead round the ship, in the space of its model.
const CORNERS: [Vec3; 4] =
    [vec3(0.0, 0.42, -0.9), vec3(1.45, -0.2, 0.5), vec3(0.0, -0.1, 0.5), vec3(-1.45, -0.2, 0.5)];
/// A thing counts in full within the first of these distances from the ship on screen, and not at
/// all beyond the second. They are fractions of the frame's height.
const CROWDING_DISTANCES: [f32; 2] = [0.1, 0.25];
/// A lattice counts as one thing, fading out between these distances along the track.
const LATTICE_DISTANCES: [f32; 2] = [12.0, 40.0];
/// The outline fades in between these numbers of things.
const CROWD_SIZES: [f32; 2] = [1.0, 4.0];

pub struct ShipOutline {
    /// These and `center` are in track space.
    pub corners: [Vec3; 4],
    /// The middle of the sphere that can be hit.
    pub center: Vec3,
    /// How crowded the picture is round the ship, from 0 to 1.
    pub crowding: f32,
}

impl View {
    pub fn ship_outline(&self, scene: &Scene, tick_fraction: f64, aspect: f32) -> ShipOutline {
        let now = self.frame_time(tick_fraction);
        let center = self.ship_position(&now);
        let on_screen = |point| Some(scene.project(point)? * Vec2::new(aspect, 1.0));
        let ship_on_screen = on_screen(center);

        let others = self.snapshot.entities.iter().filter(|entity| {
            entity.kind.is_enemy_craft()
                || entity.kind.is_enemy_shot()
                || matches!(entity.kind, EntityKind::Beam(_))
        });
        let crowd_size = others.filter_map(|entity| {
            let distance =
                on_screen(interpolated_position(entity, &now))?.distance(ship_on_screen?);
            Some(1.0 - smoothstep(CROWDING_DISTANCES[0], CROWDING_DISTANCES[1], distance))
        });
        // A lattice of a team's colour fills the view round the ship as it comes near.
        let lattices = self.snapshot.entities.iter().filter(|entity| is_lattice(entity));
        let lattice_weight: f32 = lattices
            .map(|wall| {
                1.0 - smoothstep(
                    LATTICE_DISTANCES[0],
                    LATTICE_DISTANCES[1],
                    wall.position.z.abs() as f32,
                )
            })
            .sum();
        let transform = self.ship_transform(&now);
        ShipOutline {
            corners: CORNERS.map(|corner| transform.transform_point3(corner)),
            center,
            crowding: smoothstep(
                CROWD_SIZES[0],
                CROWD_SIZES[1],
                crowd_size.sum::<f32>() + lattice_weight,
            ),
        }
    }

    /// Returns whether a wall of the other team is so near that a swap now, or on the next beat,
    /// could be a perfect one.
    pub fn is_perfect_swap_due(&self) -> bool {
        let Some(rules) = &self.level.tuning.perfect_swap else { return false };
        let beat = self.level.track.beat_at_tick(self.snapshot.tick);
        let reach = self.level.track.tempo.seconds_in(rules.reach_beats + 0.5, beat)
            * f64::from(self.speed());
        self.snapshot.entities.iter().any(|entity| {
            is_lattice(entity)
                && entity.team != self.snapshot.ship.team
                && (0.0..reach).contains(&entity.position.z)
        })
    }
}

fn is_lattice(entity: &EntitySnapshot) -> bool {
    matches!(entity.kind, EntityKind::Obstacle(_) | EntityKind::Wall(_))
        && entity.team != Team::Neutral
}
