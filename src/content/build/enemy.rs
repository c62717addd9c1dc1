//! Turns an `[[enemy]]` table into a template, and checks the kinds and entrances that it can name.

use super::formation;
use super::motion::resolve_motion;
use super::resolve::{NameScope, placement_at};
use super::templates::Template;
use crate::content::format::{
    Easing, EnemyKindTable, EnemyTable, EntrancePoint, EntranceTable, FormationShape, Gun, Located,
    NO_ENTRANCE, NameRef, Team, Waypoint,
};
use crate::content::model::Model;
use crate::content::reader::{Problems, Span};
use crate::content::{Catalog, CraftStats, EnemyDef, Flight, Motion, Placement};

/// The entrance of an enemy that flies with the ship, but says nothing of how it gets there.
const DEFAULT_ENTRANCE: &str = "front";
/// An enemy that starts behind the ship is announced this long before it moves.
const WARNING_FROM_BEHIND_SECONDS: f64 = 0.8;

pub fn template(
    table: &Located<EnemyTable>,
    scope: &NameScope<'_>,
    problems: &mut Problems,
) -> Template<EnemyDef> {
    let kind = &scope.enemy_kinds[scope.enemy_kinds.resolve(&table.kind, "enemy kind", problems)];
    if kind.lattice && table.team == Team::Neutral && problems.is_intact(table.span) {
        let message = "nothing can harm an enemy behind a lattice that is neutral";
        problems.error(table.span, message, "give it a `team`, whose shots can then harm it");
    }
    if let Some(gun) = &table.gun {
        check_gun(gun, table.span, problems);
    }

    let motion = resolve_motion(
        table.slide.as_ref().or(kind.slide.as_ref()),
        table.orbit.as_ref().or(kind.orbit.as_ref()),
        &table.path,
        problems,
    );
    let (flight, hold_beats) = match resolve_flight(table, kind, &motion, scope, problems) {
        Some((flight, hold_beats)) => (Some(flight), hold_beats),
        None => (None, table.hold.unwrap_or(kind.hold)),
    };
    if let Some(formation) = &table.formation {
        formation::check_keys(formation, flight.is_some(), problems);
    }
    let formation_size = table.formation.as_ref().map_or(1, |formation| formation.count.0);

    let enemy = EnemyDef {
        stats: CraftStats {
            // The model's name was checked when the kind was defined.
            model: scope.craft_model(&kind.model),
            radius: kind.radius,
            health: kind.health.0,
            score: kind.score.0,
        },
        hold_beats,
        flight,
        has_lattice: kind.lattice,
        motion,
        gun: table.gun.clone().or(kind.gun.clone()).filter(|gun| gun.count.0 > 0),
        formation_size,
        name: kind.name.clone(),
    };

    let center = Placement {
        team: table.team,
        sets: scope.flags.set_of(table.sets.as_ref()),
        ..placement_at(table.beat, table.x, table.y)
    };
    let formation = table.formation.as_deref().cloned();
    Template::group(enemy, table.span, &table.repeat, formation_size, move |member| {
        let offset = match &formation {
            Some(formation) => formation::member_offset(formation, member),
            None => formation::MemberOffset::default(),
        };
        Placement {
            beat: center.beat + offset.beats,
            position: center.position + offset.position,
            ..center
        }
    })
}

/// Returns the flight of an enemy that flies with the ship, and its hold in beats.
fn resolve_flight(
    table: &EnemyTable,
    kind: &EnemyKindTable,
    motion: &Motion,
    scope: &NameScope<'_>,
    problems: &mut Problems,
) -> Option<(Flight, f64)> {
    let name = table.entrance.as_ref().or(kind.entrance.as_ref());
    let is_switched_off = name.is_some_and(|name| name.as_str() == NO_ENTRANCE);
    let ahead = table.ahead.or(kind.ahead.filter(|_| !is_switched_off));
    let entrance = match name.filter(|_| !is_switched_off) {
        Some(name) => Some(&scope.entrances[scope.entrances.resolve(name, "entrance", problems)]),
        // A path that moves in depth is the whole flight.
        None if motion.path.iter().any(|point| point.z != 0.0) => None,
        None if ahead.is_some() || kind.ram => Some(&scope.entrances[DEFAULT_ENTRANCE]),
        None => return None,
    };
    let ahead = ahead.unwrap_or(scope.tuning.enemy.hold_distance);

    // The members of a trail share one place, so they stream through it and do not wait there.
    let is_trail = table.formation.as_ref().is_some_and(|it| it.shape == FormationShape::Trail);
    let hold_beats = table.hold.unwrap_or(match entrance {
        _ if is_trail => 0.0,
        Some(entrance) if kind.hold == 0.0 => entrance.hold,
        _ => kind.hold,
    });

    let path = entrance.map_or(Vec::new(), |entrance| entrance_path(entrance, ahead, hold_beats));
    let timed_by = if entrance.is_some() { &path[..] } else { &motion.path };
    let mut first_beat = timed_by.first().map_or(0.0, |point| point.beat.min(0.0));
    let last_beat = timed_by.last().map_or(0.0, |point| point.beat).max(hold_beats);
    let entrance_motion = Motion { path: path.into(), ..Motion::default() };
    if ahead + entrance_motion.depth_at(first_beat) + motion.depth_at(first_beat) < 0.0 {
        first_beat -= WARNING_FROM_BEHIND_SECONDS * scope.fastest_bpm / 60.0;
    }

    let flight = Flight {
        ahead,
        entrance: entrance_motion,
        is_outward: entrance.is_some_and(|entrance| entrance.outward),
        lifetime_beats: first_beat..last_beat,
        rams: kind.ram,
    };
    Some((flight, hold_beats))
}

/// Returns an entrance as one curve of offsets from the enemy's place.
fn entrance_path(entrance: &EntranceTable, ahead: f64, hold_beats: f64) -> Vec<Waypoint> {
    let in_place_at = |beat: f64| Waypoint { beat, ease: Easing::Curve, ..Waypoint::default() };
    let waypoint = |point: &EntrancePoint, delay_beats: f64| Waypoint {
        x: point.x,
        y: point.y,
        z: point.ahead.map_or(0.0, |point_ahead| point_ahead - ahead),
        ..in_place_at(point.beat + delay_beats)
    };
    (entrance.arrive.iter().map(|point| waypoint(point, 0.0)))
        .chain([in_place_at(0.0)])
        .chain((hold_beats > 0.0).then(|| in_place_at(hold_beats)))
        .chain(entrance.leave.iter().map(|point| waypoint(point, hold_beats)))
        .collect()
}

/// Checks a kind where it is defined, so that a mistake is reported even if no enemy has the kind.
pub fn check_kind(
    kind: &Located<EnemyKindTable>,
    models: &Catalog<std::sync::Arc<Model>>,
    entrances: &Catalog<EntranceTable>,
    problems: &mut Problems,
) {
    models.resolve(&kind.model, "model", problems);
    let is_named = |name: &&NameRef| name.as_str() != NO_ENTRANCE;
    if let Some(name) = kind.entrance.as_ref().filter(is_named) {
        entrances.resolve(name, "entrance", problems);
    }
    if let Some(gun) = &kind.gun {
        check_gun(gun, kind.span, problems);
    }
}

/// Reports, at `span`, a gun that is asked to fire two kinds of thing.
pub fn check_gun(gun: &Gun, span: Span, problems: &mut Problems) {
    if gun.wall.is_some() && gun.beam.is_some() {
        problems.error(span, "a gun cannot have both a `wall` and a `beam`", "remove one of them");
    }
}

/// Reports the points of an entrance that are out of order, or on the wrong side of beat 0.
pub fn check_entrance(name: &str, entrance: &Located<EntranceTable>, problems: &mut Problems) {
    if name == NO_ENTRANCE {
        let message = format!("`{NO_ENTRANCE}` means that an enemy has no entrance");
        problems.error(entrance.span, message, "give this one another name");
    }
    let lists = [
        (&entrance.arrive, f64::NEG_INFINITY, 0.0, "before 0, when the enemy is in its place"),
        (&entrance.leave, 0.0, f64::INFINITY, "after 0, when the enemy's `hold` ends"),
    ];
    for (points, mut after, before, side) in lists {
        for point in points {
            if problems.is_intact(point.span) && !(point.beat > after && point.beat < before) {
                let help = format!("give it a `beat` that is later than the last, and {side}");
                problems.error(point.span, "this point of the entrance is out of order", help);
            }
            after = after.max(point.beat);
        }
    }
}
