//! The track: what was seen in each tick, which needs no rules to play back.
//!
//! Most things fly straight, so the reader moves each on by its last step, and the writer corrects
//! one only when that has drifted. The types here are part of the replay format.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::content::Level;
use crate::content::format::Team;
use crate::sim::{BossStatus, EntityKind, EntitySnapshot, Event, Outcome, ShipState, Snapshot};

/// Positions are kept in whole parts of a unit, and corrected when they are this far out.
const PARTS: f64 = 2048.0;
const DRIFT: f64 = 0.04;
/// More than a level at its limits can show at once.
const MOST_THINGS: usize = 50_000;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Status {
    team: Team,
    shield: u8,
    charge: u8,
    rolls_right: bool,
    score: u64,
    chain: u32,
    multiplier: u32,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Status(Status),
    /// Its health in 255ths, and its angle in parts of a radian.
    Boss(u8, i32),
    Appeared {
        id: u32,
        what: EntityKind,
        radius: u16,
    },
    Moved {
        id: u32,
        position: [i32; 3],
        step: [i32; 3],
    },
    /// Health and glow are in 255ths.
    Looks {
        id: u32,
        team: Team,
        health: Option<u8>,
        glow: u8,
        locked: bool,
    },
    Gone {
        id: u32,
    },
    Event(Event),
}

#[derive(Serialize, Deserialize)]
struct Frame {
    ship_step: [i32; 2],
    /// Grace, the waits to swap, fire and roll, and the roll itself.
    timers: [u16; 5],
    changes: Vec<Change>,
}

fn to_parts(position: DVec3) -> [i32; 3] {
    (position * PARTS).round().as_ivec3().to_array()
}

fn from_parts(parts: [i32; 3]) -> DVec3 {
    IVec3::from(parts).as_dvec3() / PARTS
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0).ceil() as u8
}

/// What the reader knows, which the writer keeps too.
#[derive(Clone, Default)]
pub struct DecoderState {
    ship: ShipState,
    status: Status,
    boss: Option<(u8, i32)>,
    things: BTreeMap<u32, EntitySnapshot>,
}

impl DecoderState {
    /// Applies the next frame, and returns its events and the frames after it.
    pub fn read<'a>(&mut self, bytes: &'a [u8]) -> Option<(Vec<Event>, &'a [u8])> {
        let (frame, rest) = postcard::take_from_bytes::<Frame>(bytes).ok()?;
        self.drift();
        Some((self.apply(&frame), rest))
    }

    fn drift(&mut self) {
        self.things.values_mut().for_each(|thing| thing.position += thing.displacement);
    }

    fn apply(&mut self, frame: &Frame) -> Vec<Event> {
        let ship = &mut self.ship;
        ship.previous_position = ship.position;
        ship.position += from_parts([frame.ship_step[0], frame.ship_step[1], 0]).truncate();
        [
            ship.invulnerable_ticks,
            ship.swap_cooldown,
            ship.fire_cooldown,
            ship.roll_cooldown,
            ship.roll_ticks_left,
        ] = frame.timers.map(u32::from);
        let mut events = Vec::new();
        for change in &frame.changes {
            match *change {
                Change::Status(status) => self.status = status,
                Change::Boss(health, angle) => self.boss = Some((health, angle)),
                Change::Appeared { id, what, radius } => {
                    let (position, step, radius) =
                        (DVec3::ZERO, DVec3::ZERO, f64::from(radius) / PARTS);
                    let (team, health, glow, locked) = (Team::Neutral, None, 0.0, false);
                    self.things.insert(
                        id,
                        EntitySnapshot {
                            id,
                            kind: what,
                            team,
                            position,
                            displacement: step,
                            radius,
                            health_fraction: health,
                            warning_glow: glow,
                            is_locked_on: locked,
                        },
                    );
                }
                Change::Moved { id, position, step } => {
                    self.things.entry(id).and_modify(|it| {
                        (it.position, it.displacement) = (from_parts(position), from_parts(step))
                    });
                }
                Change::Looks { id, team, health, glow, locked } => {
                    let share = |byte: u8| f32::from(byte) / 255.0;
                    let looks = (team, health.map(share), share(glow), locked);
                    self.things.entry(id).and_modify(|it| {
                        (it.team, it.health_fraction, it.warning_glow, it.is_locked_on) = looks
                    });
                }
                Change::Gone { id } => drop(self.things.remove(&id)),
                Change::Event(event) => events.push(event),
            }
        }
        events
    }

    pub fn snapshot(&self, tick: u32) -> Snapshot {
        let Status { team, shield, charge, rolls_right, score, chain, multiplier, outcome } =
            self.status;
        let roll_side = if rolls_right { 1.0 } else { -1.0 };
        let boss = |(health, angle): (u8, i32)| BossStatus {
            health_fraction: f32::from(health) / 255.0,
            angle: angle as f32 / PARTS as f32,
        };
        Snapshot {
            tick,
            ship: ShipState {
                team,
                shield: shield.into(),
                charge: charge.into(),
                roll_direction: roll_side,
                ..self.ship
            },
            score,
            chain,
            multiplier,
            boss: self.boss.map(boss),
            outcome,
            entities: self.things.values().copied().collect(),
        }
    }
}

#[derive(Default)]
pub struct Writer(DecoderState);

impl Writer {
    pub fn write(&mut self, seen: &Snapshot, events: &[Event], into: &mut Vec<u8>) {
        let (known, ship) = (&mut self.0, &seen.ship);
        known.drift();
        let status = Status {
            team: ship.team,
            shield: ship.shield as u8,
            charge: ship.charge as u8,
            rolls_right: ship.roll_direction > 0.0,
            score: seen.score,
            chain: seen.chain,
            multiplier: seen.multiplier,
            outcome: seen.outcome,
        };
        let boss = seen
            .boss
            .map(|boss| (to_byte(boss.health_fraction), (boss.angle * PARTS as f32) as i32));

        let mut changes: Vec<Change> = events.iter().copied().map(Change::Event).collect();
        changes.extend((status != known.status).then_some(Change::Status(status)));
        changes.extend(
            boss.filter(|_| boss != known.boss).map(|(health, angle)| Change::Boss(health, angle)),
        );
        changes.extend(
            known
                .things
                .keys()
                .filter(|id| seen.find(**id).is_none())
                .map(|id| Change::Gone { id: *id }),
        );
        for thing in &seen.entities {
            describe(thing, known.things.get(&thing.id), &mut changes);
        }

        let [right, up, _] = to_parts((ship.position - known.ship.position).extend(0.0));
        let timers = [
            ship.invulnerable_ticks,
            ship.swap_cooldown,
            ship.fire_cooldown,
            ship.roll_cooldown,
            ship.roll_ticks_left,
        ]
        .map(|ticks| ticks as u16);
        let frame = Frame { ship_step: [right, up], timers, changes };
        known.apply(&frame);
        postcard::to_io(&frame, into).expect("writing to memory cannot fail");
    }
}

fn describe(thing: &EntitySnapshot, known: Option<&EntitySnapshot>, changes: &mut Vec<Change>) {
    let id = thing.id;
    if known.is_none() {
        changes.push(Change::Appeared {
            id,
            what: thing.kind,
            radius: (thing.radius * PARTS) as u16,
        });
    }
    if known.is_none_or(|known| known.position.distance(thing.position) > DRIFT) {
        changes.push(Change::Moved {
            id,
            position: to_parts(thing.position),
            step: to_parts(thing.displacement),
        });
    }
    // Half a 255th is taken off, so that a value which has been through a byte comes back to it.
    let looks = |it: &EntitySnapshot| {
        (
            it.team,
            it.health_fraction.map(|share| to_byte(share - 0.002).max(1)),
            to_byte(it.warning_glow - 0.002),
            it.is_locked_on,
        )
    };
    if known.is_none_or(|known| looks(known) != looks(thing)) {
        let (team, health, glow, locked) = looks(thing);
        changes.push(Change::Looks { id, team, health, glow, locked });
    }
}

/// Whether `bytes` are exactly `frames` frames that name only what is in `level`.
pub fn is_sound(mut bytes: &[u8], frames: usize, level: &Level) -> bool {
    let (parts, phases) =
        level.boss.as_ref().map_or((0, 0), |boss| (boss.parts.len(), boss.phases.len()));
    let exists = |what: EntityKind| match what {
        EntityKind::Obstacle(index) => (index as usize) < level.obstacles.len(),
        EntityKind::Enemy(index) | EntityKind::EnemyShot(index) => {
            (index as usize) < level.enemies.len()
        }
        EntityKind::Part(index) | EntityKind::PartShot(index) => (index as usize) < parts,
        EntityKind::Pickup(index) => (index as usize) < level.pickups.len(),
        EntityKind::Bolt | EntityKind::Missile => true,
    };
    let mut known = DecoderState::default();
    for _ in 0..frames {
        // The count of changes is read first, so that a false one is never made room for.
        let Ok((.., 0..=200_000)) = postcard::from_bytes::<([i32; 2], [u16; 5], usize)>(bytes)
        else {
            return false;
        };
        let Ok((frame, rest)) = postcard::take_from_bytes::<Frame>(bytes) else { return false };
        known.apply(&frame);
        let names_what_exists = frame.changes.iter().all(|change| match *change {
            Change::Appeared { what, .. } | Change::Event(Event::ShipHit { by: what }) => {
                exists(what)
            }
            Change::Event(Event::Checkpoint { index }) => {
                (index as usize) < level.checkpoints.len()
            }
            Change::Event(Event::PhaseBegan { index }) => (index as usize) < phases,
            Change::Boss(..) => level.boss.is_some(),
            _ => true,
        });
        let is_in_corridor =
            known.ship.position.distance(
                known.ship.position.clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION),
            ) < 0.01;
        if !names_what_exists || !is_in_corridor || known.things.len() > MOST_THINGS {
            return false;
        }
        bytes = rest;
    }
    bytes.is_empty()
}
