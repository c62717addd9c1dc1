//! Turns each table into a template, once, however many copies are made of it.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, dvec2, dvec3};

use crate::content::format::*;
use crate::content::reader::{Problems, Span};
use crate::content::*;

/// What a level can name: the library's definitions, with its own over them.
pub struct NameScope<'a> {
    pub library: &'a AssetLibrary,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<SurfacePreset>,
    pub kinds: Catalog<EnemyKindTable>,
}

/// A thing before its copies are made.
pub struct Template<T> {
    pub definition: Arc<T>,
    pub span: Span,
    pub repeat: Repeat,
    /// How many members one copy has.
    pub member_count: u32,
    /// Where a member lies in the pattern. No list of them is made until the limits are checked.
    pub member_placement: Box<dyn Fn(u32) -> Placement>,
}

pub struct PatternUse {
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
    pub obstacles: Vec<Template<ObstacleDef>>,
    pub enemies: Vec<Template<EnemyDef>>,
    pub pickups: Vec<Template<PickupKind>>,
    pub checkpoints: Vec<Template<()>>,
    pub scenery: Vec<Template<SceneryDef>>,
    pub speed_changes: Vec<Template<SpeedChange>>,
    pub cues: Vec<Template<CueDef>>,
    pub places: Vec<Template<PatternUse>>,
}

impl<T> Template<T> {
    fn new(what: T, span: Span, repeat: &Repeat, spot: Placement) -> Self {
        Self::group(what, span, repeat, 1, move |_| spot)
    }

    fn group(
        what: T,
        span: Span,
        repeat: &Repeat,
        size: u32,
        member: impl Fn(u32) -> Placement + 'static,
    ) -> Self {
        Self {
            definition: Arc::new(what),
            span,
            repeat: repeat.clone(),
            member_count: size,
            member_placement: Box::new(member),
        }
    }

    pub fn count(&self) -> u64 {
        u64::from(self.repeat.count.0) * u64::from(self.member_count)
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
    tables: &BTreeMap<String, Located<PatternTable>>,
    names: &NameScope<'_>,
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

fn spot(beat: f64, x: f64, y: f64) -> Placement {
    Placement { beat, position: dvec2(x, y), ..Placement::default() }
}

impl NameScope<'_> {
    pub fn look_changes(&self, table: &LookTable, problems: &mut Problems) -> Look {
        self.library.resolve_look(table, &self.palettes, &self.presets, problems)
    }

    fn pattern(
        &self,
        table: &PatternTable,
        known: &Catalog<()>,
        problems: &mut Problems,
    ) -> Pattern {
        let pickup = |it: &Located<PickupTable>| {
            Template::new(it.kind, it.span, &it.repeat, spot(it.beat, it.x, it.y))
        };
        let checkpoint = |it: &Located<CheckpointTable>| {
            Template::new((), it.span, &it.repeat, spot(it.beat, 0.0, 0.0))
        };
        let speed_change = |it: &Located<SpeedChangeTable>| {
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

    fn obstacle(
        &self,
        table: &Located<ObstacleTable>,
        problems: &mut Problems,
    ) -> Template<ObstacleDef> {
        if table.team != Team::Neutral {
            for name in [&table.preset, &table.palette].into_iter().filter(|name| name.0.has_span())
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
        let obstacle = ObstacleDef {
            geometry: ObstacleGeometry {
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
            preset: self.presets.resolve(&table.preset, "preset", problems),
            palette: self.palettes.resolve(&table.palette, "palette", problems),
        };
        let center = spot(table.beat, table.x, table.y + table.height / 2.0);
        let center = Placement { angle: table.angle.to_radians(), team: table.team, ..center };
        Template::new(obstacle, table.span, &table.repeat, center)
    }

    fn enemy(&self, table: &Located<EnemyTable>, problems: &mut Problems) -> Template<EnemyDef> {
        let kind = &self.kinds[self.kinds.resolve(&table.kind, "enemy kind", problems)];
        let formation =
            table.formation.as_ref().map(|formation| checked_formation(formation, problems));
        let size = formation.as_ref().map_or(1, |formation| formation.count.0);
        let enemy = EnemyDef {
            stats: CraftStats {
                model: self.library.models.builtin_index(&kind.model),
                radius: kind.radius,
                health: kind.health.0,
                score: kind.score.0,
            },
            hold_beats: table.hold.unwrap_or(kind.hold),
            motion: Motion {
                slide: table.slide.clone().or(kind.slide.clone()),
                orbit: table.orbit.clone().or(kind.orbit.clone()),
                path: path(&table.path, problems),
            },
            gun: table.gun.clone().or(kind.gun.clone()).filter(|gun| gun.count.0 > 0),
            formation_size: size,
        };
        let center = Placement { team: table.team, ..spot(table.beat, table.x, table.y) };
        Template::group(enemy, table.span, &table.repeat, size, move |index| {
            let (beats, offset) =
                formation.as_ref().map(|formation| rank(formation, index)).unwrap_or_default();
            Placement { beat: center.beat + beats, position: center.position + offset, ..center }
        })
    }

    fn scenery(
        &self,
        table: &Located<SceneryTable>,
        problems: &mut Problems,
    ) -> Template<SceneryDef> {
        let scenery = SceneryDef {
            model: self.library.models.resolve(&table.model, "model", problems),
            scale: table.scale,
            palette: self.palettes.resolve(&table.palette, "palette", problems),
        };
        let stated =
            Placement { angle: table.angle.to_radians(), ..spot(table.beat, table.x, table.y) };
        let sides =
            [stated, Placement { position: dvec2(-table.x, table.y), mirrored: true, ..stated }];
        Template::group(
            scenery,
            table.span,
            &table.repeat,
            1 + u32::from(table.both_sides),
            move |side| sides[side as usize],
        )
    }

    fn cue(&self, table: &Located<CueTable>, problems: &mut Problems) -> Template<CueDef> {
        let themes = &self.library.themes;
        let cue = CueDef {
            text: table.text.clone(),
            theme: table
                .theme
                .as_ref()
                .map(|name| themes[themes.resolve(name, "theme", problems)].clone()),
            look: self.look_changes(&table.look, problems),
            duration_beats: table.over,
        };
        Template::new(cue, table.span, &table.repeat, spot(table.beat, 0.0, 0.0))
    }
}

fn place(
    table: &Located<PlaceTable>,
    known: &Catalog<()>,
    problems: &mut Problems,
) -> Template<PatternUse> {
    let index = known.resolve(&table.pattern, "pattern", problems);
    let place = PatternUse {
        pattern: known.contains_key(&*table.pattern).then_some(index),
        swap_teams: table.swap_teams,
    };
    let origin = Placement { mirrored: table.mirror, ..spot(table.beat, table.x, table.y) };
    Template::new(place, table.span, &table.repeat, origin)
}

fn thickness(table: &Located<ObstacleTable>, problems: &mut Problems) -> f64 {
    let smaller = table.width.min(table.height);
    let Some(thickness) = table.thickness.as_ref().filter(|_| problems.is_intact(table.span))
    else {
        return smaller / 8.0;
    };
    if !matches!(table.shape, ObstacleShape::Arch | ObstacleShape::Ring) {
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

fn path(waypoints: &[Located<Waypoint>], problems: &mut Problems) -> Vec<Waypoint> {
    for pair in waypoints.windows(2).filter(|pair| pair[1].beat <= pair[0].beat) {
        if !pair.iter().all(|point| problems.is_intact(point.span)) {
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

fn checked_formation(formation: &Located<Formation>, problems: &mut Problems) -> Formation {
    let unused = match formation.shape {
        _ if !problems.is_intact(formation.span) => None,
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
    if let Some((value, message, help)) = unused.filter(|(value, ..)| value.has_span()) {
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
