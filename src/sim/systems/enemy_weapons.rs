//! The system that fires the weapons of enemies and boss parts. A weapon glows as a warning, and
//! then fires a burst of shots on the beat.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use rand::{Rng, RngExt};

use crate::content::TICKS_PER_SECOND;
use crate::content::format::{BurstLayout, Gun, GunAim, ShotTeams, Team};
use crate::content::tuning::Tuning;
use crate::sim::components::{Body, EnemyShot, EntityId, Hazard, Touchable, Velocity, Weapon};
use crate::sim::world::World;
use crate::sim::{Event, Moment, RunSetup};

/// A burst that would put more enemy shots than this in the air is skipped, so that no level can
/// make a tick too slow.
const MAX_ENEMY_SHOTS: usize = 2000;
/// A burst is due this many beats early, so that rounding cannot delay it by a whole tick.
const BEAT_TOLERANCE: f64 = 1e-9;

/// Something that a weapon does in this tick.
enum WeaponAction {
    StartWarning,
    Fire(Burst),
}

/// A burst that is about to be fired.
struct Burst {
    /// The weapon as it was before this burst was counted.
    weapon: Weapon,
    origin: DVec3,
    shooter_team: Team,
    /// The speed of the shots along the track, towards the ship, in units a tick.
    speed: f64,
}

/// Advances every [`Weapon`], and spawns the shots of the bursts that are due.
pub fn fire_weapons(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    rng: &mut impl Rng,
    events: &mut Vec<Event>,
) {
    let mut actions = Vec::new();
    for (&id, body, &team, weapon) in world.query_mut::<(&EntityId, &Body, &Team, &mut Weapon)>() {
        if let Some(burst) = update_burst_timer(weapon, body, team, setup, now) {
            actions.push((id, WeaponAction::Fire(burst)));
        }
        if update_warning(weapon, setup, now) {
            actions.push((id, WeaponAction::StartWarning));
        }
    }
    if actions.is_empty() {
        return;
    }

    // The sort is stable, so a weapon's burst stays ahead of its warning for the next one.
    actions.sort_by_key(|(id, _)| *id);
    let mut shots_in_air = world.query_mut::<&EnemyShot>().into_iter().len();
    for (EntityId(id), action) in actions {
        match action {
            WeaponAction::StartWarning => events.push(Event::Aiming { id }),
            WeaponAction::Fire(burst) => {
                let shot_count = burst.weapon.gun.count.0 as usize;
                if shots_in_air + shot_count <= MAX_ENEMY_SHOTS {
                    shots_in_air += shot_count;
                    spawn_burst(world, &burst, &setup.tuning, rng);
                    events.push(Event::EnemyFired { id });
                }
            }
        }
    }
}

/// Schedules the weapon's next burst, and returns the burst that it fires in this tick, if any.
///
/// A burst is scheduled and fired only if it is fair: its shots must take long enough to reach the
/// ship for the player to react.
fn update_burst_timer(
    weapon: &mut Weapon,
    body: &Body,
    team: Team,
    setup: &RunSetup,
    now: Moment,
) -> Option<Burst> {
    let track = &setup.level.track;
    let tuning = &setup.tuning;
    let Gun { every: interval, offset, .. } = weapon.gun;

    let speed_factor = tuning.for_difficulty(setup.difficulty).shot_speed;
    let shot_speed = weapon.gun.speed * speed_factor / TICKS_PER_SECOND + body.closing_speed();
    let min_fair_distance = shot_speed * tuning.enemy.least_flight * TICKS_PER_SECOND;
    let is_fair_after = |beats: f64| {
        let approach = body.closing_speed() * track.beats_to_seconds(beats) * TICKS_PER_SECOND;
        body.position.z - approach >= min_fair_distance
    };

    let Some(due_beat) = weapon.next_burst_beat else {
        if body.position.z <= tuning.enemy.furthest_fire {
            // The burst falls on the first beat of the gun's rhythm that allows a full warning.
            let earliest_beat = now.beat + warning_beats(setup);
            let due_beat = ((earliest_beat - offset) / interval).ceil() * interval + offset;
            weapon.next_burst_beat = is_fair_after(due_beat - now.beat).then_some(due_beat);
        }
        return None;
    };
    if now.beat < due_beat - BEAT_TOLERANCE {
        return None;
    }

    weapon.next_burst_beat = is_fair_after(interval).then_some(due_beat + interval);
    weapon.warning_glow = 0.0;
    if !is_fair_after(0.0) {
        return None;
    }
    let burst = Burst {
        weapon: weapon.clone(),
        origin: body.position,
        shooter_team: team,
        speed: shot_speed,
    };
    weapon.bursts_fired += 1;
    Some(burst)
}

/// Sets the weapon's glow from the time to its next burst, and returns whether a new warning has
/// begun. A gun that fires so often that it never stops glowing warns only before its first burst.
fn update_warning(weapon: &mut Weapon, setup: &RunSetup, now: Moment) -> bool {
    let warning_beats = warning_beats(setup);
    let was_dark = weapon.warning_glow == 0.0;
    weapon.warning_glow = match weapon.next_burst_beat {
        Some(due_beat) => (1.0 - (due_beat - now.beat) / warning_beats).max(0.0),
        None => 0.0,
    };

    let is_separate_warning = weapon.bursts_fired == 0 || weapon.gun.every > warning_beats;
    was_dark && weapon.warning_glow > 0.0 && is_separate_warning
}

/// Returns how long a weapon glows before each burst, in beats.
fn warning_beats(setup: &RunSetup) -> f64 {
    setup.level.track.seconds_to_beats(setup.tuning.enemy.telegraph)
}

/// Spawns the shots of a burst. They fly from the shooter and spread out, so that they form the
/// gun's layout as they reach the ship.
fn spawn_burst(world: &mut World, burst: &Burst, tuning: &Tuning, rng: &mut impl Rng) {
    let Burst { weapon, origin, .. } = burst;
    let gun = &weapon.gun;
    let layout_center = match gun.aim {
        GunAim::Ship => world.ship_component::<Body>().position.xy(),
        GunAim::Ahead => origin.xy(),
    };
    let layout_rotation = DVec2::from_angle(gun.turn.to_radians() * f64::from(weapon.bursts_fired));
    let mirror = dvec2(weapon.mirror_sign, 1.0);
    let team = shot_team(burst);

    for shot_index in 0..gun.count.0 {
        let offset = layout_offset(gun, shot_index, rng) * gun.spacing;
        let aim_point = (layout_center + layout_rotation.rotate(offset) * mirror).extend(0.0);
        let components = (
            Velocity((aim_point - *origin) * burst.speed / origin.z),
            Touchable::default(),
            Hazard { phase_charge: tuning.volley.touch_charge.0, scores_when_phased: false },
            EnemyShot,
        );
        let body = Body::new(*origin, tuning.enemy.shot_radius);
        world.spawn_with_id(weapon.shot_kind, body, team, components);
    }
}

fn shot_team(burst: &Burst) -> Team {
    let own_team = burst.shooter_team;
    match burst.weapon.gun.teams {
        ShotTeams::Own => own_team,
        ShotTeams::Other => own_team.opposite(),
        ShotTeams::Neutral => Team::Neutral,
        ShotTeams::Alternate => {
            let first_team = if own_team == Team::Neutral { Team::Ice } else { own_team };
            if burst.weapon.bursts_fired % 2 == 1 { first_team.opposite() } else { first_team }
        }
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
