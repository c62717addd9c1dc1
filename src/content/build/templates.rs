//! Turns each table into a template, once, however many copies are made of it.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, dvec2, dvec3};

use crate::content::format::*;
use crate::content::reader::{Problems, Span};
use crate::content::*;

/// What a level can name: the library's definitions, with its own over them.
pub struct Names<'a> {
    pub library: &'a Library,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<Preset>,
    pub kinds: Catalog<KindTable>,
}

/// A thing before its copies are made.
pub struct Template<T> {
    pub what: Arc<T>,
    pub span: Span,
    pub repeat: Repeat,
    /// How many members one copy has.
    pub size: u32,
    /// Where a member lies in the pattern. No list of them is made until the limits are checked.
    pub member: Box<dyn Fn(u32) -> Spot>,
}

pub struct Place {
    /// `None` if the name is unknown.
    pub pattern: Option<usize>,
    pub swap_teams: bool,
}

pub struct SpeedChange {
    pub speed: f64,
    pub over: f64,
}

#[derive(Default)]
pub struct Pattern {
    pub name: String,
    pub span: Span,
    pub obstacles: Vec<Template<Obstacle>>,
    pub enemies: Vec<Template<Enemy>>,
    pub pickups: Vec<Template<PickupKind>>,
    pub checkpoints: Vec<Template<()>>,
    pub scenery: Vec<Template<Scenery>>,
    pub speed_changes: Vec<Template<SpeedChange>>,
    pub cues: Vec<Template<Cue>>,
    pub places: Vec<Template<Place>>,
}

impl<T> Template<T> {
    fn new(what: T, span: Span, repeat: &Repeat, spot: Spot) -> Self {
        Self::group(what, span, repeat, 1, move |_| spot)
    }

    fn group(
        what: T,
        span: Span,
        repeat: &Repeat,
        size: u32,
        member: impl Fn(u32) -> Spot + 'static,
    ) -> Self {
        Self { what: Arc::new(what), span, repeat: repeat.clone(), size, member: Box::new(member) }
    }

    pub fn count(&self) -> u64 {
        u64::from(self.repeat.count.0) * u64::from(self.size)
    }
}

impl Pattern {
    /// Where each of its own tables is and how many things it makes. Places are not counted.
    pub fn counts(&self) -> impl Iterator<Item = (Span, u64)> {
        fn of<T>(templates: &[Template<T>]) -> impl Iterator<Item = (Span, u64)> {
            templates.iter().map(|template| (template.span, template.count()))
        }
        of(&self.obstacles)
            .chain(of(&self.enemies))
            .chain(of(&self.pickups))
            .chain(of(&self.checkpoints))
            .chain(of(&self.scenery))
            .chain(of(&self.speed_changes))
            .chain(of(&self.cues))
    }
}

/// The named patterns, and last the top of the file.
pub fn patterns(
    top: &PatternTable,
    tables: &BTreeMap<String, At<PatternTable>>,
    names: &Names<'_>,
    problems: &mut Problems,
) -> Vec<Pattern> {
    let mut known = Catalog::default();
    tables.keys().for_each(|name| known.insert(name, ()));
    let mut patterns: Vec<Pattern> = tables
        .iter()
        .map(|(name, table)| Pattern {
            name: name.clone(),
            span: table.span,
            ..names.pattern(table, &known, problems)
        })
        .collect();
    patterns.push(names.pattern(top, &known, problems));
    patterns
}

fn spot(beat: f64, x: f64, y: f64) -> Spot {
    Spot { beat, position: dvec2(x, y), ..Spot::default() }
}

impl Names<'_> {
    pub fn look_changes(&self, table: &LookTable, problems: &mut Problems) -> Look {
        self.library.look_changes(table, &self.palettes, &self.presets, problems)
    }

    fn pattern(
        &self,
        table: &PatternTable,
        known: &Catalog<()>,
        problems: &mut Problems,
    ) -> Pattern {
        let pickup = |it: &At<PickupTable>| {
            Template::new(it.kind, it.span, &it.repeat, spot(it.beat, it.x, it.y))
        };
        let checkpoint = |it: &At<CheckpointTable>| {
            Template::new((), it.span, &it.repeat, spot(it.beat, 0.0, 0.0))
        };
        let speed_change = |it: &At<SpeedChangeTable>| {
            let change = SpeedChange { speed: it.speed, over: it.over };
            Template::new(change, it.span, &it.repeat, spot(it.beat, 0.0, 0.0))
        };
        Pattern {
            obstacles: table.obstacle.iter().map(|it| self.obstacle(it, problems)).collect(),
            enemies: table.enemy.iter().map(|it| self.enemy(it, problems)).collect(),
            pickups: table.pickup.iter().map(pickup).collect(),
            checkpoints: table.checkpoint.iter().map(checkpoint).collect(),
            scenery: table.scenery.iter().map(|it| self.scenery(it, problems)).collect(),
            speed_changes: table.speed_change.iter().map(speed_change).collect(),
            cues: table.cue.iter().map(|it| self.cue(it, problems)).collect(),
            places: table.place.iter().map(|it| place(it, known, problems)).collect(),
            ..Pattern::default()
        }
    }

    fn obstacle(&self, table: &At<ObstacleTable>, problems: &mut Problems) -> Template<Obstacle> {
        if table.team != Team::Neutral {
            for name in
                [&table.preset, &table.palette].into_iter().filter(|name| name.0.is_written())
            {
                let message = format!(
                    "an {} obstacle is always a lattice in its team's colours",
                    table.team.name()
                );
                problems.error(
                    name.0.span,
                    message,
                    "remove this line, or make the obstacle neutral",
                );
            }
        }
        let obstacle = Obstacle {
            form: Form {
                shape: table.shape,
                size: dvec3(table.width, table.height, table.depth),
                thickness: thickness(table, problems),
            },
            spin: table.spin.to_radians(),
            motion: Motion {
                slide: table.slide.clone(),
                orbit: table.orbit.clone(),
                path: path(&table.path, problems),
            },
            pulse: table.pulse.clone(),
            health: table.health.map(|health| health.0),
            preset: self.presets.find(&table.preset, "preset", problems),
            palette: self.palettes.find(&table.palette, "palette", problems),
        };
        let center = spot(table.beat, table.x, table.y + table.height / 2.0);
        let center = Spot { angle: table.angle.to_radians(), team: table.team, ..center };
        Template::new(obstacle, table.span, &table.repeat, center)
    }

    fn enemy(&self, table: &At<EnemyTable>, problems: &mut Problems) -> Template<Enemy> {
        let kind = &self.kinds[self.kinds.find(&table.kind, "enemy kind", problems)];
        let formation =
            table.formation.as_ref().map(|formation| checked_formation(formation, problems));
        let size = formation.as_ref().map_or(1, |formation| formation.count.0);
        let enemy = Enemy {
            craft: Craft {
                model: self.library.models.index(&kind.model),
                radius: kind.radius,
                health: kind.health.0,
                score: kind.score.0,
            },
            hold: table.hold.unwrap_or(kind.hold),
            motion: Motion {
                slide: table.slide.clone().or(kind.slide.clone()),
                orbit: table.orbit.clone().or(kind.orbit.clone()),
                path: path(&table.path, problems),
            },
            gun: table.gun.clone().or(kind.gun.clone()).filter(|gun| gun.count.0 > 0),
            formation_size: size,
        };
        let center = Spot { team: table.team, ..spot(table.beat, table.x, table.y) };
        Template::group(enemy, table.span, &table.repeat, size, move |index| {
            let (beats, offset) =
                formation.as_ref().map(|formation| rank(formation, index)).unwrap_or_default();
            Spot { beat: center.beat + beats, position: center.position + offset, ..center }
        })
    }

    fn scenery(&self, table: &At<SceneryTable>, problems: &mut Problems) -> Template<Scenery> {
        let scenery = Scenery {
            model: self.library.models.find(&table.model, "model", problems),
            scale: table.scale,
            palette: self.palettes.find(&table.palette, "palette", problems),
        };
        let stated = Spot { angle: table.angle.to_radians(), ..spot(table.beat, table.x, table.y) };
        let sides = [stated, Spot { position: dvec2(-table.x, table.y), mirrored: true, ..stated }];
        Template::group(
            scenery,
            table.span,
            &table.repeat,
            1 + u32::from(table.both_sides),
            move |side| sides[side as usize],
        )
    }

    fn cue(&self, table: &At<CueTable>, problems: &mut Problems) -> Template<Cue> {
        let themes = &self.library.themes;
        let cue = Cue {
            text: table.text.clone(),
            theme: table
                .theme
                .as_ref()
                .map(|name| themes[themes.find(name, "theme", problems)].clone()),
            look: self.look_changes(&table.look, problems),
            over: table.over,
        };
        Template::new(cue, table.span, &table.repeat, spot(table.beat, 0.0, 0.0))
    }
}

fn place(table: &At<PlaceTable>, known: &Catalog<()>, problems: &mut Problems) -> Template<Place> {
    let index = known.find(&table.pattern, "pattern", problems);
    let place = Place {
        pattern: known.contains_key(&*table.pattern).then_some(index),
        swap_teams: table.swap_teams,
    };
    let origin = Spot { mirrored: table.mirror, ..spot(table.beat, table.x, table.y) };
    Template::new(place, table.span, &table.repeat, origin)
}

fn thickness(table: &At<ObstacleTable>, problems: &mut Problems) -> f64 {
    let smaller = table.width.min(table.height);
    let Some(thickness) = table.thickness.as_ref().filter(|_| problems.is_whole(table.span)) else {
        return smaller / 8.0;
    };
    if !matches!(table.shape, Shape::Arch | Shape::Ring) {
        problems.error(
            thickness.span,
            "only an arch or a ring has a `thickness`",
            "use `depth` for the size along the track",
        );
    } else if thickness.value >= smaller / 2.0 {
        let help = format!("keep it under {}, half the smaller of width and height", smaller / 2.0);
        problems.error(thickness.span, "this `thickness` leaves no opening", help);
    }
    thickness.value
}

fn path(waypoints: &[At<Waypoint>], problems: &mut Problems) -> Vec<Waypoint> {
    for pair in waypoints.windows(2).filter(|pair| pair[1].beat <= pair[0].beat) {
        if !pair.iter().all(|point| problems.is_whole(point.span)) {
            continue;
        }
        let help = format!("give it a `beat` after {}", pair[0].beat);
        problems.error(
            pair[1].span,
            "this point of the path is not later than the one before",
            help,
        );
    }
    waypoints.iter().map(|waypoint| waypoint.value.clone()).collect()
}

fn checked_formation(formation: &At<Formation>, problems: &mut Problems) -> Formation {
    let unused = match formation.shape {
        _ if !problems.is_whole(formation.span) => None,
        FormationShape::Vee => None,
        FormationShape::Trail => {
            Some((&formation.spacing, "a trail has no `spacing`", "space it out with `every`"))
        }
        _ => Some((
            &formation.every,
            "only a trail or a vee has an `every`",
            "remove it, or use `repeat`",
        )),
    };
    if let Some((value, message, help)) = unused.filter(|(value, ..)| value.is_written()) {
        problems.error(value.span, message, help);
    }
    formation.value.clone()
}

/// A member's offset in beats and in position.
fn rank(formation: &Formation, member: u32) -> (f64, DVec2) {
    let (index, count) = (f64::from(member), f64::from(formation.count.0));
    let (spacing, every) = (*formation.spacing, *formation.every);
    let from_middle = index - (count - 1.0) / 2.0;
    match formation.shape {
        FormationShape::Row => (0.0, dvec2(from_middle * spacing, 0.0)),
        FormationShape::Column => (0.0, dvec2(0.0, from_middle * spacing)),
        FormationShape::Trail => (index * every, DVec2::ZERO),
        FormationShape::Vee => (from_middle.abs() * every, dvec2(from_middle * spacing, 0.0)),
        FormationShape::Ring => (0.0, DVec2::from_angle(TAU * (index / count + 0.25)) * spacing),
    }
}
