//! What each event of the rules sets off in the picture.

use glam::Vec3;

use super::flares::{Flare, Kind};
use super::{TICK, View, to_scene};
use crate::content::format::PickupKind;
use crate::sim::{Bonus, Event, Outcome, Seen, Snapshot, What};

impl View {
    /// `before` is the last tick's snapshot, which still holds what this tick removed.
    pub(super) fn answer(&mut self, event: Event, before: &Snapshot) {
        let now = self.instant(1.0);
        let seconds = now.seconds - TICK;
        let find = |id: u32| self.seen.find(id).or(before.find(id)).copied();
        let at_ship = Flare {
            born: seconds,
            origin: self.ship_position(&now),
            drift: Vec3::ZERO,
            radius: 1.0,
            palette: self.team_palette(self.seen.ship.team),
            seed: self.moments[1].tick,
        };
        let at_thing = |thing: &Seen| Flare {
            origin: to_scene(thing.position),
            drift: to_scene(thing.step / TICK).with_x(0.0).with_y(0.0) * 0.5,
            radius: (thing.radius as f32).max(0.5),
            palette: self.palette_of(thing),
            seed: thing.id,
            ..at_ship
        };
        let placed = match event {
            Event::Damaged { id, .. }
            | Event::Destroyed { id, .. }
            | Event::PickedUp { id, .. }
            | Event::Deflected { id }
            | Event::Phased { id }
            | Event::EnemyFired { id }
            | Event::Blocked { shot: id } => find(id).map(|thing| (thing, at_thing(&thing))),
            _ => None,
        };
        if let Some(name) = reaction(event, placed.map(|(thing, _)| thing.what)) {
            self.looks.react(name, seconds);
        }

        match (event, placed) {
            (Event::Swapped { .. }, _) => self.flares.add(Kind::Swap, at_ship),
            (Event::ShipHit { .. }, _) => {
                self.rigs[1].shake = 1.0;
                self.flares.add(Kind::Blow, at_ship);
            }
            (Event::Ended { outcome: Outcome::Destroyed }, _) => {
                self.flares.add(Kind::Wreck(self.ship_solid(&now)), at_ship);
                self.flares.add(Kind::Explosion, Flare { radius: 0.9, ..at_ship });
            }
            (Event::Bonus { kind, points }, _) => {
                self.flares.add(Kind::Bonus(bonus_name(kind), points), at_ship)
            }
            (Event::Checkpoint { .. }, _) => self.flares.add(Kind::Bonus("CHECKPOINT", 0), at_ship),
            (Event::PhaseBegan { index }, _) => {
                self.rigs[1].shake = f32::from(index > 0);
                let phase =
                    self.level.boss.as_ref().and_then(|boss| boss.phases.get(index as usize));
                if let Some(text) = phase.and_then(|phase| phase.text.as_ref()) {
                    self.looks.say(text, now.beat, self.level.track.beats(3.5));
                }
            }
            (Event::Damaged { id, double }, Some((_, flare))) => {
                self.marks.entry(id).and_modify(|mark| mark.flash(now.seconds));
                let surface = flare.origin + Vec3::Z * flare.radius;
                self.flares.add(
                    Kind::Sparks,
                    Flare {
                        origin: surface,
                        radius: if double { 2.0 } else { 1.0 },
                        seed: at_ship.seed,
                        ..flare
                    },
                );
            }
            (Event::Destroyed { points, .. }, Some((thing, flare))) => {
                if let Some(solid) = self.solid_of(&thing, &now) {
                    self.flares.add(Kind::Wreck(solid), flare);
                }
                self.flares.add(Kind::Explosion, Flare { radius: flare.radius.max(1.2), ..flare });
                self.flares.add(Kind::Points(points), flare);
            }
            (Event::PickedUp { kind, points, .. }, Some((_, flare))) => {
                self.flares.add(Kind::Swap, Flare { palette: flare.palette, ..at_ship });
                self.flares.add(
                    Kind::Bonus(pickup_name(kind), points),
                    Flare { palette: flare.palette, ..at_ship },
                );
            }
            (Event::Phased { .. }, Some(_)) => self
                .flares
                .add(Kind::Sparks, Flare { drift: Vec3::Z * 6.0, radius: 0.7, ..at_ship }),
            (Event::Deflected { .. }, Some((_, flare))) => {
                self.flares
                    .add(Kind::Sparks, Flare { drift: Vec3::Z * -20.0, radius: 1.0, ..flare });
            }
            (Event::Blocked { .. }, Some((_, flare))) => {
                let palette = self.level.palettes.index("white");
                self.flares.add(Kind::Sparks, Flare { drift: Vec3::ZERO, palette, ..flare });
            }
            (Event::EnemyFired { .. }, Some((_, flare))) => self.flares.add(Kind::Muzzle, flare),
            _ => {}
        }
    }
}

/// The event's name in `assets/reactions.toml`.
fn reaction(event: Event, what: Option<What>) -> Option<&'static str> {
    Some(match event {
        Event::Swapped { .. } => "swap",
        Event::ShipHit { .. } => "hit",
        Event::Destroyed { .. } => "kill",
        Event::VolleyFired => "volley",
        Event::Phased { .. } if matches!(what, Some(What::Obstacle(_))) => "phase",
        Event::PickedUp { .. } => "pickup",
        Event::Checkpoint { .. } => "checkpoint",
        Event::PhaseBegan { .. } => "boss",
        _ => return None,
    })
}

fn bonus_name(bonus: Bonus) -> &'static str {
    match bonus {
        Bonus::NearMiss => "NEAR MISS",
        Bonus::LateSwap => "LATE SWAP",
        Bonus::Formation => "FORMATION",
        Bonus::ShieldLeft => "SHIELD LEFT",
    }
}

fn pickup_name(kind: PickupKind) -> &'static str {
    match kind {
        PickupKind::Shield => "SHIELD",
        PickupKind::Charge => "VOLLEY READY",
        PickupKind::Gem => "GEM",
    }
}
