//! Turns each table of a level file into a [`Template`].
//!
//! This is where names are looked up, degrees become radians, and the rules that involve several
//! keys of a table are checked. The schema cannot express those rules.

use std::collections::BTreeMap;

use glam::{dvec2, dvec3};

use super::motion::resolve_motion;
use super::templates::{LevelPattern, LevelPatterns, PatternUse, SpeedChange, Template};
use super::{formation, ride, terrain};
use crate::content::format::{
    CheckpointTable, CueTable, EnemyKindTable, EnemyTable, LevelFile, Located, LookTable,
    MAX_PALETTES, MAX_PRESETS, ObstacleShape, ObstacleTable, Palette, PatternTable, PickupTable,
    PlaceTable, SceneryTable, SpeedChangeTable, SurfacePreset, Team,
};
use crate::content::reader::Problems;
use crate::content::{
    AssetLibrary, Catalog, CraftStats, CueDef, EnemyDef, Look, ObstacleDef, ObstacleGeometry,
    PickupDef, Placement, SceneryDef, Theme,
};

/// The default `thickness` of an arch or a ring, as a fraction of its smaller side.
const DEFAULT_THICKNESS_FRACTION: f64 = 1.0 / 8.0;

/// The definitions that a level can refer to by name: the library's, with the level's own added or
/// substituted.
pub struct NameScope<'a> {
    library: &'a AssetLibrary,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<SurfacePreset>,
    enemy_kinds: Catalog<EnemyKindTable>,
    /// The names of the level's patterns, in the order of [`LevelPatterns::all`].
    pattern_names: Catalog<()>,
}

impl<'a> NameScope<'a> {
    pub fn new(
        library: &'a AssetLibrary,
        theme: &Theme,
        file: &LevelFile,
        problems: &mut Problems,
    ) -> Self {
        let mut palettes = theme.palettes.clone();
        palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);

        let mut presets = library.presets.clone();
        presets.define_all(&file.preset, MAX_PRESETS, "presets", problems);

        let mut enemy_kinds = library.enemy_kinds.clone();
        for (name, kind) in &file.kind {
            // The model is checked here, so that it is reported even if no enemy has this kind.
            library.models.resolve(&kind.model, "model", problems);
            enemy_kinds.insert(name, kind.value.clone());
        }

        let mut pattern_names = Catalog::default();
        for name in file.pattern.keys() {
            pattern_names.insert(name, ());
        }

        Self { library, palettes, presets, enemy_kinds, pattern_names }
    }

    /// Returns the parameters that a `[look]` table sets.
    pub fn resolve_look(&self, table: &LookTable, problems: &mut Problems) -> Look {
        self.library.resolve_look(table, &self.palettes, &self.presets, problems)
    }

    pub fn resolve_patterns(
        &self,
        top_level: &PatternTable,
        named: &BTreeMap<String, Located<PatternTable>>,
        problems: &mut Problems,
    ) -> LevelPatterns {
        let mut all = Vec::new();
        for (name, table) in named {
            let pattern = self.resolve_pattern(table, problems);
            all.push(LevelPattern { name: name.clone(), span: table.span, ..pattern });
        }
        all.push(self.resolve_pattern(top_level, problems));
        LevelPatterns { all }
    }

    fn resolve_pattern(&self, pattern: &PatternTable, problems: &mut Problems) -> LevelPattern {
        let PatternTable { obstacle, enemy, pickup, scenery, cue, place, .. } = pattern;
        LevelPattern {
            obstacles: obstacle
                .iter()
                .map(|table| self.obstacle_template(table, problems))
                .collect(),
            enemies: enemy.iter().map(|table| self.enemy_template(table, problems)).collect(),
            pickups: pickup.iter().map(|table| pickup_template(table, problems)).collect(),
            checkpoints: pattern.checkpoint.iter().map(checkpoint_template).collect(),
            scenery: scenery.iter().map(|table| self.scenery_template(table, problems)).collect(),
            terrain: pattern
                .terrain
                .iter()
                .map(|table| terrain::template(table, self, problems))
                .collect(),
            speed_changes: pattern.speed_change.iter().map(speed_change_template).collect(),
            cues: cue.iter().map(|table| self.cue_template(table, problems)).collect(),
            bends: pattern.bend.iter().map(ride::bend_template).collect(),
            camera_moves: pattern.camera.iter().map(ride::camera_move_template).collect(),
            pattern_uses: place.iter().map(|table| self.place_template(table, problems)).collect(),
            ..LevelPattern::default()
        }
    }

    fn obstacle_template(
        &self,
        table: &Located<ObstacleTable>,
        problems: &mut Problems,
    ) -> Template<ObstacleDef> {
        check_team_obstacle_has_no_style(table, problems);
        let models = &self.library.models;
        let keeps_model_presets = table.model.is_some() && !table.preset.0.has_span();
        let obstacle = ObstacleDef {
            geometry: ObstacleGeometry {
                shape: table.shape,
                size: dvec3(table.width, table.height, table.depth),
                thickness: resolve_thickness(table, problems),
            },
            spin: table.spin.to_radians(),
            motion: resolve_motion(
                table.slide.as_ref(),
                table.orbit.as_ref(),
                &table.path,
                problems,
            ),
            pulse: table.pulse.clone(),
            health: table.health.map(|health| health.0),
            model: table.model.as_ref().map(|name| models.resolve(name, "model", problems)),
            preset: (!keeps_model_presets)
                .then(|| self.presets.resolve(&table.preset, "preset", problems)),
            palette: self.palettes.resolve(&table.palette, "palette", problems),
        };

        // A file gives the height of the obstacle's underside, but a placement holds its centre.
        let center_y = table.y + table.height / 2.0;
        let placement = Placement {
            angle: table.angle.to_radians(),
            team: table.team,
            ..placement_at(table.beat, table.x, center_y)
        };
        Template::single(obstacle, table.span, &table.repeat, placement)
    }

    fn enemy_template(
        &self,
        table: &Located<EnemyTable>,
        problems: &mut Problems,
    ) -> Template<EnemyDef> {
        let kind = &self.enemy_kinds[self.enemy_kinds.resolve(&table.kind, "enemy kind", problems)];
        if let Some(formation) = &table.formation {
            formation::check_keys(formation, problems);
        }
        let formation_size = table.formation.as_ref().map_or(1, |formation| formation.count.0);

        let enemy = EnemyDef {
            stats: CraftStats {
                // The model's name was checked when the kind was defined.
                model: self.library.models.builtin_index(&kind.model),
                radius: kind.radius,
                health: kind.health.0,
                score: kind.score.0,
            },
            hold_beats: table.hold.unwrap_or(kind.hold),
            motion: resolve_motion(
                table.slide.as_ref().or(kind.slide.as_ref()),
                table.orbit.as_ref().or(kind.orbit.as_ref()),
                &table.path,
                problems,
            ),
            gun: table.gun.clone().or(kind.gun.clone()).filter(|gun| gun.count.0 > 0),
            formation_size,
        };

        let center = Placement { team: table.team, ..placement_at(table.beat, table.x, table.y) };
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

    fn scenery_template(
        &self,
        table: &Located<SceneryTable>,
        problems: &mut Problems,
    ) -> Template<SceneryDef> {
        let model = self.library.models.resolve(&table.model, "model", problems);
        let [_, highest_corner] = self.library.models[model].bounds;
        let scenery = SceneryDef {
            model,
            scale: table.scale,
            model_height: highest_corner.y.into(),
            spin: table.spin.to_radians(),
            motion: resolve_motion(
                table.slide.as_ref(),
                table.orbit.as_ref(),
                &table.path,
                problems,
            ),
            pulse: table.pulse.clone(),
            grounded: table.grounded,
            palette: self.palettes.resolve(&table.palette, "palette", problems),
        };

        let original = Placement {
            angle: table.angle.to_radians(),
            ..placement_at(table.beat, table.x, table.y)
        };
        let mirrored = Placement { position: dvec2(-table.x, table.y), mirrored: true, ..original };
        let side_count = if table.both_sides { 2 } else { 1 };
        Template::group(scenery, table.span, &table.repeat, side_count, move |side| {
            if side == 0 { original } else { mirrored }
        })
    }

    fn cue_template(&self, table: &Located<CueTable>, problems: &mut Problems) -> Template<CueDef> {
        let themes = &self.library.themes;
        let theme_index = table.theme.as_ref().map(|name| themes.resolve(name, "theme", problems));
        let cue = CueDef {
            text: table.text.clone(),
            theme: theme_index.map(|index| themes[index].clone()),
            look: self.resolve_look(&table.look, problems),
            duration_beats: table.over,
        };
        Template::single(cue, table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
    }

    fn place_template(
        &self,
        table: &Located<PlaceTable>,
        problems: &mut Problems,
    ) -> Template<PatternUse> {
        // `resolve` falls back to index 0 for an unknown name. Placing that pattern instead could
        // cause false errors, such as a cycle, so nothing is placed.
        let index = self.pattern_names.resolve(&table.pattern, "pattern", problems);
        let is_known = self.pattern_names.contains_key(table.pattern.as_str());
        let pattern_use =
            PatternUse { pattern_index: is_known.then_some(index), swap_teams: table.swap_teams };

        let origin =
            Placement { mirrored: table.mirror, ..placement_at(table.beat, table.x, table.y) };
        Template::single(pattern_use, table.span, &table.repeat, origin)
    }
}

fn pickup_template(table: &Located<PickupTable>, problems: &mut Problems) -> Template<PickupDef> {
    let motion = resolve_motion(table.slide.as_ref(), table.orbit.as_ref(), &table.path, problems);
    let placement = placement_at(table.beat, table.x, table.y);
    Template::single(PickupDef { kind: table.kind, motion }, table.span, &table.repeat, placement)
}

fn checkpoint_template(table: &Located<CheckpointTable>) -> Template<()> {
    Template::single((), table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
}

fn speed_change_template(table: &Located<SpeedChangeTable>) -> Template<SpeedChange> {
    let change = SpeedChange { speed: table.speed, duration_beats: table.over };
    Template::single(change, table.span, &table.repeat, placement_at(table.beat, 0.0, 0.0))
}

pub(super) fn placement_at(beat: f64, x: f64, y: f64) -> Placement {
    Placement { beat, position: dvec2(x, y), ..Placement::default() }
}

/// Reports a `model`, `preset` or `palette` on an ice or ember obstacle, where it has no effect.
fn check_team_obstacle_has_no_style(table: &ObstacleTable, problems: &mut Problems) {
    if table.team == Team::Neutral {
        return;
    }
    for name in table.model.iter().chain([&table.preset, &table.palette]) {
        if name.0.has_span() {
            let team = table.team.name();
            let message = format!("an {team} obstacle is always a lattice in its team's colours");
            problems.error(name.span(), message, "remove this line, or make the obstacle neutral");
        }
    }
}

/// Returns the obstacle's `thickness` or its default, and reports one that does not suit the shape.
fn resolve_thickness(table: &Located<ObstacleTable>, problems: &mut Problems) -> f64 {
    let smaller_side = table.width.min(table.height);
    let thickness = match &table.thickness {
        Some(thickness) if problems.is_intact(table.span) => thickness,
        _ => return smaller_side * DEFAULT_THICKNESS_FRACTION,
    };

    let limit = smaller_side / 2.0;
    if !matches!(table.shape, ObstacleShape::Arch | ObstacleShape::Ring) {
        let help = "use `depth` for the size along the track";
        problems.error(thickness.span, "only an arch or a ring has a `thickness`", help);
    } else if thickness.value >= limit {
        let help = format!("keep it under {limit}, half the smaller of width and height");
        problems.error(thickness.span, "this `thickness` leaves no opening", help);
    }
    thickness.value
}
