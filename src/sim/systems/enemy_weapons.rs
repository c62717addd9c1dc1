//! The system that fires the weapons of enemies and boss parts. A weapon glows as a warning, and
//! then fires a burst of shots on the beat.

use hecs::Entity;
use rand::Rng;

use super::bursts::Burst;
use crate::content::format::{Gun, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::content::{FAIR_SECONDS, TICKS_PER_SECOND};
use crate::sim::components::{Body, EnemyFire, EntityId, Flyer, OutOfView, Roaming, Weapon};
use crate::sim::world::World;
use crate::sim::{Event, Moment, RunSetup};

/// A burst that would put more enemy shots than this in the air is skipped, so that no level can
/// make a tick too slow.
const MAX_ENEMY_SHOTS: usize = 2000;
/// A burst is due this many beats early, so that rounding cannot delay it by a whole tick.
const BEAT_TOLERANCE: f64 = 1e-9;

/// On any difficulty, a shot or a beam takes longer than this from its firing to a hit.
const QUICKEST_SHOT_SECONDS: f64 = 0.6;
/// A wall is thrown no slower than this, in units a second. A gun that is too near holds its fire.
const SLOWEST_WALL: f64 = 6.0;
/// A beam is not fired from less than this far ahead, where its craft would soon be passed.
const NEAREST_BEAM: f64 = 8.0;

/// Something that a weapon does in this tick.
enum WeaponAction {
    StartWarning,
    Fire(Box<Burst>),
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
    let ticks_to_hit = seconds_to_ticks(setup.level.tuning.enemy.telegraph + QUICKEST_SHOT_SECONDS);
    type FlyerQuery<'a> = (&'a Flyer, &'a Roaming, Option<&'a OutOfView>);
    type ShooterQuery<'a> =
        (Entity, &'a EntityId, &'a Body, &'a Team, &'a mut Weapon, Option<FlyerQuery<'a>>);
    for (entity, &id, body, &team, weapon, flyer) in world.query_mut::<ShooterQuery>() {
        // A new flyer's shots must not arrive while its body is still harmless.
        let holds_fire = flyer.is_some_and(|(_, roaming, out_of_view)| {
            out_of_view.is_some() || now.tick + ticks_to_hit < roaming.hurts_from_tick
        });
        if holds_fire {
            weapon.next_burst_beat = None;
        } else if let Some(burst) = update_burst_timer(weapon, entity, body, team, setup, now) {
            actions.push((id, WeaponAction::Fire(Box::new(burst))));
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
    let mut shots_in_air = world.query_mut::<&EnemyFire>().into_iter().len();
    for (EntityId(id), action) in actions {
        match action {
            WeaponAction::StartWarning => events.push(Event::Aiming { id }),
            WeaponAction::Fire(burst) => {
                let shot_count = burst.weapon.gun.count.0 as usize;
                if shots_in_air + shot_count <= MAX_ENEMY_SHOTS {
                    shots_in_air += shot_count;
                    burst.spawn(world, setup, now, rng);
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
    shooter: Entity,
    body: &Body,
    team: Team,
    setup: &RunSetup,
    now: Moment,
) -> Option<Burst> {
    let track = &setup.level.track;
    let tuning = &setup.level.tuning;
    let Gun { every: interval, offset, .. } = weapon.gun;

    let (shot_speed, min_fair_distance) = shot_speed_and_fair_distance(&weapon.gun, body, setup);
    let is_fair_after = |beats: f64| {
        let approach =
            body.closing_speed() * track.tempo.seconds_in(beats, now.beat) * TICKS_PER_SECOND;
        body.position.z - approach >= min_fair_distance
    };

    let Some(due_beat) = weapon.next_burst_beat else {
        if body.position.z <= tuning.enemy.furthest_fire {
            // The burst falls on the first beat of the gun's rhythm that allows a full warning.
            let earliest_beat = now.beat + warning_beats(setup, now);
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
        shooter,
        origin: body.position,
        shooter_team: team,
        speed: shot_speed,
    };
    weapon.bursts_fired += 1;
    Some(burst)
}

/// Returns the speed towards the ship, in units a tick, of what a gun would fire now, and the least
/// distance ahead of the ship from which it may fire.
fn shot_speed_and_fair_distance(gun: &Gun, body: &Body, setup: &RunSetup) -> (f64, f64) {
    let enemy = &setup.level.tuning.enemy;
    let speed_factor = setup.level.tuning.for_difficulty(setup.difficulty).shot_speed;
    let full_speed = gun.speed * speed_factor / TICKS_PER_SECOND + body.closing_speed();
    if gun.beam.is_some() {
        return (0.0, NEAREST_BEAM);
    }

    let (least_flight, slowest) = match enemy.slowest_shot {
        // With the glow before it, a wall gives the same warning as one that stands on the track.
        _ if gun.wall.is_some() => ((FAIR_SECONDS - enemy.telegraph).max(1.0), SLOWEST_WALL),
        Some(slowest) => (enemy.least_flight / speed_factor, slowest),
        None => return (full_speed, full_speed * enemy.least_flight * TICKS_PER_SECOND),
    };
    // A shot is never slower than its shooter, which would overtake it.
    let least_flight_ticks = least_flight * TICKS_PER_SECOND;
    let least_speed = (slowest / TICKS_PER_SECOND).max(body.closing_speed()).min(full_speed);
    (full_speed.min(body.position.z / least_flight_ticks), least_speed * least_flight_ticks)
}

/// Sets the weapon's glow from the time to its next burst, and returns whether a new warning has
/// begun. A gun that fires so often that it never stops glowing warns only before its first burst.
fn update_warning(weapon: &mut Weapon, setup: &RunSetup, now: Moment) -> bool {
    let warning_beats = warning_beats(setup, now);
    let was_dark = weapon.warning_glow == 0.0;
    weapon.warning_glow = match weapon.next_burst_beat {
        Some(due_beat) => (1.0 - (due_beat - now.beat) / warning_beats).max(0.0),
        None => 0.0,
    };

    let is_separate_warning = weapon.bursts_fired == 0 || weapon.gun.every > warning_beats;
    was_dark && weapon.warning_glow > 0.0 && is_separate_warning
}

/// Returns how long a weapon glows before each burst, in beats.
fn warning_beats(setup: &RunSetup, now: Moment) -> f64 {
    setup.level.track.tempo.beats_in(setup.level.tuning.enemy.telegraph, now.beat)
}
