//! Makes the copies that repeats, formations and placed patterns ask for.

use glam::{DVec2, dvec2};

use super::templates::{Pattern, SpeedChange, Template};
use crate::content::format::{MAX_BEATS, PickupKind};
use crate::content::reader::{Problems, Span};
use crate::content::{CueDef, EnemyDef, ObstacleDef, Placed, Placement, SceneryDef};

/// Each list is in order of beat, and of the file where beats are equal.
#[derive(Default)]
pub struct ExpandedThings {
    pub obstacles: Vec<Placed<ObstacleDef>>,
    pub enemies: Vec<Placed<EnemyDef>>,
    pub pickups: Vec<Placed<PickupKind>>,
    pub checkpoints: Vec<Placed<()>>,
    pub scenery: Vec<Placed<SceneryDef>>,
    pub speed_changes: Vec<Placed<SpeedChange>>,
    pub cues: Vec<Placed<CueDef>>,
}

/// Expands the last of `patterns`. `counts` holds the number of things in each.
pub fn expand(patterns: &[Pattern], counts: &[u64], problems: &mut Problems) -> ExpandedThings {
    // Leaving out placements of nothing makes the work depend only on the number of things.
    let places = patterns.iter().map(|pattern| {
        let known =
            pattern.places.iter().filter_map(|place| Some((place, place.definition.pattern?)));
        known.filter(|(_, inner)| counts[*inner] > 0).collect()
    });
    let places: Vec<Vec<_>> = places.collect();

    let mut things = ExpandedThings::default();
    let mut copier = Copier { formations: 0, too_late: None };
    let mut pending = vec![(patterns.len() - 1, PatternTransform::default())];
    while let Some((index, frame)) = pending.pop() {
        let pattern = &patterns[index];
        copier.copy(&pattern.obstacles, frame, &mut things.obstacles);
        copier.copy(&pattern.enemies, frame, &mut things.enemies);
        copier.copy(&pattern.pickups, frame, &mut things.pickups);
        copier.copy(&pattern.checkpoints, frame, &mut things.checkpoints);
        copier.copy(&pattern.scenery, frame, &mut things.scenery);
        copier.copy(&pattern.speed_changes, frame, &mut things.speed_changes);
        copier.copy(&pattern.cues, frame, &mut things.cues);
        for (place, inner) in places[index].iter().rev() {
            for copy in (0..place.repeat.count.0).rev() {
                let step = frame.step(place, copy);
                let origin = step.apply(&(place.member_placement)(0));
                let frame = PatternTransform {
                    beat: origin.beat,
                    offset: origin.position,
                    turn: origin.angle,
                    mirrored: origin.mirrored,
                    swapped: step.swapped != place.definition.swap_teams,
                    placed_by: frame.placed_by.or(Some(place.span)),
                };
                pending.push((*inner, frame));
            }
        }
    }
    if let Some(spot) = copier.too_late {
        let message = format!("this reaches beat {}, past the limit of 100,000 beats", spot.beat);
        problems.error(
            spot.placed_by.unwrap_or(spot.span),
            message,
            "lower its `beat`, or a repeat's `count` or `every`",
        );
    }

    sort(&mut things.obstacles);
    sort(&mut things.enemies);
    sort(&mut things.pickups);
    sort(&mut things.checkpoints);
    sort(&mut things.scenery);
    sort(&mut things.speed_changes);
    sort(&mut things.cues);
    things
}

fn sort<T>(things: &mut [Placed<T>]) {
    things.sort_by(|a, b| a.placement.beat.total_cmp(&b.placement.beat));
}

/// Where a pattern, or one copy of a repeat, lies in the level.
#[derive(Clone, Copy, Default)]
struct PatternTransform {
    beat: f64,
    offset: DVec2,
    turn: f64,
    mirrored: bool,
    swapped: bool,
    placed_by: Option<Span>,
}

impl PatternTransform {
    fn point(&self, local: DVec2) -> DVec2 {
        self.offset + if self.mirrored { dvec2(-local.x, local.y) } else { local }
    }

    /// The frame of one copy of a repeated thing.
    fn step<T>(self, template: &Template<T>, copy: u32) -> Self {
        let (repeat, steps, odd) = (&template.repeat, f64::from(copy), copy % 2 == 1);
        let mut step = Self {
            beat: self.beat + repeat.every * steps,
            turn: self.turn + repeat.turn.to_radians() * steps,
            mirrored: self.mirrored != (odd && repeat.mirror),
            swapped: self.swapped != (odd && repeat.swap_teams),
            ..self
        };
        step.offset = step.point(dvec2(repeat.dx, repeat.dy) * steps);
        step
    }

    fn apply(&self, local: &Placement) -> Placement {
        Placement {
            beat: self.beat + local.beat,
            position: self.point(local.position),
            angle: self.turn + local.angle,
            mirrored: self.mirrored != local.mirrored,
            team: if self.swapped { local.team.opposite() } else { local.team },
            placed_by: self.placed_by,
            ..*local
        }
    }
}

struct Copier {
    formations: u32,
    too_late: Option<Placement>,
}

impl Copier {
    fn copy<T>(
        &mut self,
        templates: &[Template<T>],
        frame: PatternTransform,
        into: &mut Vec<Placed<T>>,
    ) {
        for template in templates {
            for copy in 0..template.repeat.count.0 {
                let step = frame.step(template, copy);
                self.formations += 1;
                for member in (0..template.member_count).map(&template.member_placement) {
                    let spot = Placement {
                        formation_id: self.formations,
                        span: template.span,
                        ..step.apply(&member)
                    };
                    if spot.beat > MAX_BEATS {
                        self.too_late.get_or_insert(spot);
                    }
                    into.push(Placed { placement: spot, definition: template.definition.clone() });
                }
            }
        }
    }
}
