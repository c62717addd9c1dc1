//! Turns each table of a level file into a [`Template`].
//!
//! This is where names are looked up, degrees become radians, and the rules that involve several
//! keys of a table are checked. The schema cannot express those rules.

use std::sync::Arc;

use glam::{dvec2, dvec3};

use super::enemy::{self, check_entrance, check_kind};
use super::flags::FlagNames;
use super::look::LookResolver;
use super::motion::resolve_motion;
use super::own_assets::{LevelShaders, OwnAssetLoader, craft_model_name};
use super::templates::{LevelPattern, LevelPatterns, PatternUse, SpeedChange, Template};
use super::{ride, terrain};
use crate::content::format::{
    CheckpointTable, CueTable, EnemyKindTable, EntranceTable, LevelFile, Located, LookTable,
    MAX_PALETTES, MAX_PRESETS, NameRef, ObstacleShape, ObstacleTable, Palette, PatternTable,
    PickupTable, PlaceTable, Repeat, SceneryTable, SpeedChangeTable, SurfacePreset, Team,
    ThingTable,
};
use crate::content::model::Model;
use crate::content::own_files::{LevelFolder, OwnFiles};
use crate::content::reader::Problems;
use crate::content::tuning::Tuning;
use crate::content::{
    AssetLibrary, Catalog, CueDef, Look, ObstacleDef, ObstacleGeometry, PickupDef, Placement,
    SceneryDef, TempoMap, Theme,
};

/// The definitions that a level can refer to by name: the library's, with the level's own added or
/// substituted.
pub struct NameScope<'a> {
    pub library: &'a AssetLibrary,
    pub tuning: &'a Tuning,
    /// The level's fastest tempo. One table can be placed at many tempos, so a warning that has to
    /// last for some seconds is given the beats that it needs at this one.
    pub fastest_bpm: f64,
    pub flags: FlagNames,
    pub entrances: Catalog<EntranceTable>,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<SurfacePreset>,
    pub enemy_kinds: Catalog<EnemyKindTable>,
    pub models: Arc<Catalog<Arc<Model>>>,
    pub shaders: LevelShaders,
    /// The look that the level starts with: its theme's, with its `[look]` laid over that.
    pub look: Look,
    /// In this list the level's own theme has the level's `look`, so that a cue can return to it.
    themes: Catalog<Arc<Theme>>,
    pub own_files: OwnFiles,
    /// The names of the level's patterns, in the order of [`LevelPatterns::all`].
    pattern_names: Catalog<()>,
}

impl<'a> NameScope<'a> {
    pub fn new(
        library: &'a AssetLibrary,
        folder: &dyn LevelFolder,
        file: &LevelFile,
        tables: &[Located<PatternTable>],
        tempo: &TempoMap,
        problems: &mut Problems,
    ) -> Self {
        let mut presets = library.presets.clone();
        presets.define_all(&file.preset, MAX_PRESETS, "presets", problems);

        let mut loader = OwnAssetLoader { library, folder, files: OwnFiles::default(), problems };
        let shaders = loader.load_shaders(file, &presets);
        let looks = LookResolver { library, presets: &presets, shaders: &shaders };
        let models = loader.load_models(file, tables, &presets);
        let mut themes = loader.load_themes(file, tables, &looks);
        let own_files = loader.files;

        let theme = themes[themes.resolve(&file.theme, "theme", problems)].clone();
        let mut palettes = theme.palettes.clone();
        palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
        let mut look = looks.shader_defaults();
        look.overlay(&theme.look);
        look.overlay(&looks.resolve(&file.look, &palettes, problems));
        let own_theme = Theme { look: look.clone(), palettes: theme.palettes.clone() };
        themes.insert(&file.theme, Arc::new(own_theme));

        let mut entrances = library.entrances.clone();
        for (name, entrance) in &file.entrance {
            check_entrance(name, entrance, problems);
            entrances.insert(name, entrance.value.clone());
        }

        let rules = library.rules_of_format(file.format.0);
        let mut enemy_kinds = rules.enemy_kinds.clone();
        for (name, kind) in &file.kind {
            check_kind(kind, &models, &entrances, problems);
            enemy_kinds.insert(name, kind.value.clone());
        }

        let mut pattern_names = Catalog::default();
        for name in file.pattern.keys() {
            pattern_names.insert(name, ());
        }

        Self {
            library,
            tuning: &rules.tuning,
            fastest_bpm: tempo.fastest_bpm(),
            flags: FlagNames::gather(tables, problems),
            entrances,
            palettes,
            presets,
            enemy_kinds,
            models,
            shaders,
            look,
            themes,
            own_files,
            pattern_names,
        }
    }

    /// Returns the parameters that a `[look]` table sets.
    pub fn resolve_look(&self, table: &LookTable, problems: &mut Problems) -> Look {
        let Self { library, presets, shaders, .. } = self;
        LookResolver { library, presets, shaders }.resolve(table, &self.palettes, problems)
    }

    pub fn theme(&self, name: &NameRef, problems: &mut Problems) -> Arc<Theme> {
        self.themes[self.themes.resolve(name, "theme", problems)].clone()
    }

    /// Returns the index of the model for an enemy or a part of a boss. Its name has been checked.
    pub fn craft_model(&self, name: &str) -> usize {
        let fitted = self.models.get_index_of(&craft_model_name(name));
        fitted.unwrap_or(self.models.builtin_index(name))
    }

    /// `tables` are in the order of [`LevelPatterns::all`].
    pub fn resolve_patterns(
        &self,
        tables: &[Located<PatternTable>],
        phase_loops: Vec<Repeat>,
        problems: &mut Problems,
    ) -> LevelPatterns {
        let mut names = self.pattern_names.names();
        let all = tables.iter().map(|table| LevelPattern {
            name: names.next().unwrap_or_default().to_owned(),
            span: table.span,
            ..self.resolve_pattern(table, problems)
        });
        LevelPatterns { all: all.collect(), phase_loops }
    }

    fn resolve_pattern(&self, pattern: &PatternTable, problems: &mut Problems) -> LevelPattern {
        let PatternTable { obstacle, enemy, pickup, scenery, terrain, cue, place, .. } = pattern;
        LevelPattern {
            obstacles: self.templates(obstacle, |table| self.obstacle_template(table, problems)),
            enemies: self.templates(enemy, |table| enemy::template(table, self, problems)),
            pickups: self.templates(pickup, |table| self.pickup_template(table, problems)),
            checkpoints: self.templates(&pattern.checkpoint, checkpoint_template),
            scenery: self.templates(scenery, |table| self.scenery_template(table, problems)),
            terrain: self.templates(terrain, |table| terrain::template(table, self, problems)),
            speed_changes: self.templates(&pattern.speed_change, speed_change_template),
            cues: self.templates(cue, |table| self.cue_template(table, problems)),
            bends: self.templates(&pattern.bend, ride::bend_template),
            camera_moves: self.templates(&pattern.camera, ride::camera_move_template),
            pattern_uses: self.templates(place, |table| self.place_template(table, problems)),
            ..LevelPattern::default()
        }
    }

    /// Makes a template of each table, and gives it the table's `when` and `unless`.
    fn templates<Table: ThingTable, T>(
        &self,
        tables: &[Located<Table>],
        mut make: impl FnMut(&Located<Table>) -> Template<T>,
    ) -> Vec<Template<T>> {
        let with_condition = |table: &Located<Table>| Template {
            condition: self.flags.condition_of(&table.value),
            ..make(table)
        };
        tables.iter().map(with_condition).collect()
    }

    fn obstacle_template(
        &self,
        table: &Located<ObstacleTable>,
        problems: &mut Problems,
    ) -> Template<ObstacleDef> {
        check_team_obstacle_has_no_style(table, problems);
        let models = &self.models;
        let keeps_model_presets = table.model.is_some() && !table.preset.0.has_span();
        let obstacle = ObstacleDef {
            geometry: ObstacleGeometry {
                shape: table.shape,
                size: dvec3(table.width, table.height, *table.depth),
                thickness: resolve_thickness(table, problems),
            },
            depth_beats: super::depth::read_depth_beats(table, problems),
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
            sets: self.flags.set_of(table.sets.as_ref()),
            ..placement_at(table.beat, table.x, center_y)
        };
        Template::single(obstacle, table.span, &table.repeat, placement)
    }

    fn pickup_template(
        &self,
        table: &Located<PickupTable>,
        problems: &mut Problems,
    ) -> Template<PickupDef> {
        let motion =
            resolve_motion(table.slide.as_ref(), table.orbit.as_ref(), &table.path, problems);
        let placement = Placement {
            sets: self.flags.set_of(table.sets.as_ref()),
            ..placement_at(table.beat, table.x, table.y)
        };
        let pickup =
            PickupDef { kind: table.kind, is_gate: table.gate, label: table.label.clone(), motion };
        Template::single(pickup, table.span, &table.repeat, placement)
    }

    fn scenery_template(
        &self,
        table: &Located<SceneryTable>,
        problems: &mut Problems,
    ) -> Template<SceneryDef> {
        let model = self.models.resolve(&table.model, "model", problems);
        let [_, highest_corner] = self.models[model].bounds;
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
            preset: table.preset.as_ref().map(|it| self.presets.resolve(it, "preset", problems)),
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
        let cue = CueDef {
            text: table.text.clone(),
            title: table.title.clone(),
            theme: table.theme.as_ref().map(|name| self.theme(name, problems)),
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
        _ => return ObstacleGeometry::default_thickness(table.width, table.height),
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
