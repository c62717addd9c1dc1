//! Spawns what one burst of an enemy's gun fires: shots, walls or beams.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use hecs::Entity;
use rand::{Rng, RngExt};

use crate::content::format::{BeamSweep, BurstLayout, Gun, GunAim, ShotTeams, Team, ThrownWall};
use crate::content::{CORRIDOR_HEIGHT, Shooter};
use crate::sim::components::*;
use crate::sim::world::World;
use crate::sim::{EntityKind, Moment, RunSetup};

/// A beam's guide line shows for at least this long. The beam lights on the next half beat.
const GUIDE_LINE_SECONDS: f64 = 0.8;

/// A burst that is about to be fired.
pub struct Burst {
    /// The weapon as it was before this burst was counted.
    pub weapon: Weapon,
    pub shooter: Entity,
    pub origin: DVec3,
    pub shooter_team: Team,
    /// The speed of the shots along the track, towards the ship, in units a tick.
    pub speed: f64,
}

impl Burst {
    /// Spawns the burst. Its shots spread out from the shooter, so that they form the gun's layout
    /// as they reach the ship.
    pub fn spawn(&self, world: &mut World, setup: &RunSetup, now: Moment, rng: &mut impl Rng) {
        let gun = &self.weapon.gun;
        let center = match gun.aim {
            GunAim::Ship => world.ship_component::<Body>().position.xy(),
            GunAim::Ahead => self.origin.xy(),
            GunAim::Middle => dvec2(0.0, CORRIDOR_HEIGHT / 2.0),
        };
        let rotation = DVec2::from_angle(self.layout_angle());
        for shot_index in 0..gun.count.0 {
            let offset = layout_offset(gun, shot_index, rng) * gun.spacing;
            let offset = rotation.rotate(offset) * self.mirror();
            match (&gun.wall, &gun.beam) {
                (Some(wall), _) => self.spawn_wall(world, setup, wall, center + offset),
                (_, Some(beam)) => self.spawn_beam(world, setup, now, beam, center, offset),
                (None, None) => self.spawn_shot(world, setup, center + offset),
            }
        }
    }

    fn spawn_shot(&self, world: &mut World, setup: &RunSetup, aim_point: DVec2) {
        let kind = match self.weapon.shooter {
            Shooter::Enemy(index) => EntityKind::EnemyShot(index),
            Shooter::Part { part, .. } => EntityKind::PartShot(part),
        };
        let velocity = self.velocity_to(aim_point);
        let components =
            (EnemyFire, velocity, Touchable::default(), hazard(setup, false), EnemyShot);
        let body = Body::new(self.origin, setup.level.tuning.enemy.shot_radius);
        world.spawn_with_id(kind, body, self.team(), components);
    }

    fn spawn_wall(&self, world: &mut World, setup: &RunSetup, wall: &ThrownWall, aim_point: DVec2) {
        let angle = self.layout_angle() * self.weapon.mirror_sign;
        let components = (
            EnemyFire,
            self.velocity_to(aim_point),
            Touchable::default(),
            hazard(setup, true),
            ObstacleCollider { geometry: wall.geometry(), pose: PoseSource::Body { angle } },
            Rotation(angle),
            Growing { start_distance: self.origin.z },
        );
        let kind = EntityKind::Wall(self.weapon.shooter);
        world.spawn_with_id(kind, Body::new(self.origin, 0.0), self.team(), components);
    }

    fn spawn_beam(
        &self,
        world: &mut World,
        setup: &RunSetup,
        now: Moment,
        sweep: &BeamSweep,
        center: DVec2,
        offset: DVec2,
    ) {
        let direction = if self.weapon.bursts_fired % 2 == 1 { -1.0 } else { 1.0 };
        let half_sweep = dvec2(sweep.x, sweep.y) * self.mirror() * direction / 2.0;
        let guide_beats = setup.level.track.tempo.beats_in(GUIDE_LINE_SECONDS, now.beat);
        let lit_beat = ((now.beat + guide_beats) * 2.0).ceil() / 2.0;
        let beam = Beam {
            source: self.shooter,
            aimed_beat: now.beat,
            lit_beat,
            end_beat: lit_beat + sweep.beats,
            sweep: [center - half_sweep, center + half_sweep],
            offset,
            spin: sweep.spin.to_radians() * self.weapon.mirror_sign,
        };
        let body = Body::new(beam.position_at(now.beat).extend(0.0), sweep.radius);
        let kind = EntityKind::Beam(self.weapon.shooter);
        world.spawn_with_id(kind, body, self.team(), (EnemyFire, beam, hazard(setup, false)));
    }

    fn velocity_to(&self, aim_point: DVec2) -> Velocity {
        Velocity((aim_point.extend(0.0) - self.origin) * self.speed / self.origin.z)
    }

    /// Returns how far the layout has turned by this burst, in radians, before mirroring.
    fn layout_angle(&self) -> f64 {
        self.weapon.gun.turn.to_radians() * f64::from(self.weapon.bursts_fired)
    }

    fn mirror(&self) -> DVec2 {
        dvec2(self.weapon.mirror_sign, 1.0)
    }

    fn team(&self) -> Team {
        let own_team = self.shooter_team;
        match self.weapon.gun.teams {
            ShotTeams::Own => own_team,
            ShotTeams::Other => own_team.opposite(),
            ShotTeams::Neutral => Team::Neutral,
            ShotTeams::Alternate => {
                let first_team = if own_team == Team::Neutral { Team::Ice } else { own_team };
                if self.weapon.bursts_fired % 2 == 1 { first_team.opposite() } else { first_team }
            }
        }
    }
}

fn hazard(setup: &RunSetup, is_wall: bool) -> Hazard {
    let volley = &setup.level.tuning.volley;
    Hazard {
        phase_charge: if is_wall { volley.wall_charge.0 } else { volley.touch_charge.0 },
        is_wall,
        // If enemy fire were worth points, it would pay to leave its source alive.
        is_worth_points: setup.level.tuning.quick_kill.is_none(),
    }
}

/// Returns where one shot lies relative to the centre of its burst, in units of the gun's spacing.
fn layout_offset(gun: &Gun, shot_index: u32, rng: &mut impl Rng) -> DVec2 {
    let count = f64::from(gun.count.0);
    let index = f64::from(shot_index);
    let from_middle = index - (count - 1.0) / 2.0;
    match gun.pattern {
        BurstLayout::Row => dvec2(from_middle, 0.0),
        BurstLayout::Column => dvec2(0.0, from_middle),
        BurstLayout::Ring => DVec2::from_angle(TAU * index / count),
        BurstLayout::Scatter => {
            let direction = DVec2::from_angle(TAU * rng.random::<f64>());
            // The square root spreads the shots evenly over the disc's area.
            direction * rng.random::<f64>().sqrt()
        }
    }
}
