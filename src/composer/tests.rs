//! Tests of the levels that are made from songs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::plan::Repertoire;
use super::toml_text::quoted;
use super::*;
use crate::content::music::SongSource;
use crate::content::music::test_songs::{TestSong, noise, wav_source};
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level, TempoMap};
use crate::pilot::solve;
use crate::sim::RunSetup;
use crate::storage::AssetSource;
use crate::testing::{builtin_library, load_level_text, seeded_config, setup_for_level};

/// Its sections start at beats 0, 32, 64 and 96.
const QUIET_LOUD_TWICE: &str = "qqLLqqLL";

fn try_compose(
    source: Arc<dyn SongSource>,
    difficulty: Difficulty,
    seed: u64,
    library: Arc<AssetLibrary>,
) -> Result<ComposedLevel, String> {
    let request = SongRequest::unsaved("My song.wav".as_ref(), difficulty, seed);
    let mut job = SongJob::from_source(source, request, library).map_err(|it| it.to_string())?;
    loop {
        let progress = job.progress();
        if let Some(composed) = job.advance().map_err(|failure| failure.to_string())? {
            return Ok(composed);
        }
        assert!((progress..=1.0).contains(&job.progress()));
    }
}

fn compose(song: &TestSong, difficulty: Difficulty, seed: u64) -> Arc<Level> {
    try_compose(song.source(), difficulty, seed, builtin_library()).unwrap().level
}

fn wall_count(level: &Level, beats: Range<f64>) -> usize {
    let beats_of_walls =
        level.obstacles.iter().map(|it| it.placement.beat).filter(|it| beats.contains(it));
    BTreeSet::from_iter(beats_of_walls.map(|beat| (2.0 * beat).round() as u32)).len()
}

#[test]
fn the_level_climbs_in_the_quiet_dives_at_the_drop_and_brings_its_ideas_back() {
    let level = compose(&TestSong::new(120.0, QUIET_LOUD_TWICE), Difficulty::Normal, 0);
    assert_eq!((level.name.as_str(), level.length), ("My song", 128.0));

    let climbs = level.bends.iter().filter(|bend| bend.climb != 0.0);
    let climbs = Vec::from_iter(climbs.map(|bend| (bend.placement.beat, bend.climb > 0.0)));
    assert_eq!(climbs, [(0.0, true), (32.0, false), (64.0, true), (96.0, false)]);
    assert!(level.track.speed_at(48.0) > 1.5 * level.track.speed_at(16.0));
    assert!(wall_count(&level, 96.0..128.0) >= 2 * wall_count(&level, 64.0..96.0));

    let theme_at = |beat: f64| {
        let cue = level.cues.iter().find(|cue| cue.placement.beat == beat).unwrap();
        Arc::as_ptr(cue.theme.as_ref().unwrap())
    };
    assert!(theme_at(32.0) == theme_at(96.0) && theme_at(32.0) != theme_at(64.0));

    // An enemy's table in the file says which wave it is from.
    let waves_in = |beats: Range<f64>| {
        let enemies = level.enemies.iter().filter(|enemy| beats.contains(&enemy.placement.beat));
        BTreeSet::from_iter(enemies.map(|enemy| enemy.placement.span.start))
    };
    assert!(!waves_in(32.0..64.0).is_empty());
    assert_eq!(waves_in(32.0..64.0), waves_in(96.0..128.0));
}

#[test]
fn the_seed_and_the_difficulty_decide_the_level() {
    let song = TestSong::new(120.0, "qLL");
    let normal = compose(&song, Difficulty::Normal, 1);
    assert_eq!(normal.source.text, compose(&song, Difficulty::Normal, 1).source.text);
    let placements =
        |level: &Level| Vec::from_iter(level.enemies.iter().map(|it| it.placement.position));
    assert_ne!(placements(&normal), placements(&compose(&song, Difficulty::Normal, 2)));

    let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|it| compose(&song, it, 1));
    assert!(wall_count(&easy, 0.0..48.0) < wall_count(&hard, 0.0..48.0));
    assert!(easy.track.speed_at(30.0) < hard.track.speed_at(30.0));
}

#[test]
fn a_long_chorus_late_in_the_song_has_a_boss() {
    let level = compose(&TestSong::new(100.0, "qqqqqqqLLL"), Difficulty::Normal, 0);
    assert_eq!(level.enemies.iter().filter(|enemy| enemy.name.is_some()).count(), 1);
}

#[test]
fn noise_gets_a_level_and_silence_or_a_blip_gets_a_reason() {
    let compose = |samples: &[f32]| {
        try_compose(wav_source(samples), Difficulty::Normal, 0, builtin_library())
    };
    let composed = compose(&noise(60)).unwrap();
    assert!(!composed.has_beat);
    assert!(!composed.level.enemies.is_empty() && !composed.level.obstacles.is_empty());
    assert!(compose(&[0.0; 100_000]).err().unwrap().contains("My song.wav is silent"));
    assert!(compose(&noise(2)).err().unwrap().contains("is too short"));
}

#[test]
fn a_piece_that_cannot_be_flown_is_replaced() {
    // The plan is given a wall that nothing can pass.
    let folder = tempfile::tempdir().unwrap();
    let source = |path: &str| builtin_library().files.source(path).unwrap().text.to_string();
    let (plan, patterns) =
        ("assets/format-2/songs/plan.toml", "assets/format-2/songs/patterns.toml");
    std::fs::create_dir_all(folder.path().join("assets/format-2/songs")).unwrap();
    let gates_line =
        source(plan).lines().find(|line| line.starts_with("gates")).unwrap().to_owned();
    let with_dead_end = source(plan).replace(&gates_line, "gates = ['gate', 'dead-end']");
    std::fs::write(folder.path().join(plan), with_dead_end).unwrap();
    let dead_end = "\n[pattern.dead-end]\nobstacle = [{ beat = 0, width = 30, height = 20 }]\n";
    std::fs::write(folder.path().join(patterns), source(patterns) + dead_end).unwrap();
    let library = AssetSource { overlay_folder: Some(folder.path().to_owned()) }.load().unwrap();

    // The song has two ideas, so each of the two walls is dealt at first.
    let composed =
        try_compose(TestSong::new(120.0, "qqL").source(), Difficulty::Normal, 0, library);
    assert!(!composed.unwrap().level.source.text.contains("dead-end"));
}

#[test]
fn everything_that_the_plan_names_is_defined() {
    let Repertoire { plan, definitions, .. } = Repertoire::load(&builtin_library()).unwrap();
    let pieces = plan.tier.iter().flat_map(|tier| tier.waves.iter().chain(&tier.walls));
    let names = pieces.chain(&plan.gates).chain(plan.scenery.values());
    let places = names
        .zip(1..)
        .map(|(name, slot)| format!("{{ beat = {}, pattern = '{}' }}", 16 * slot, &**name));
    let themes = [&plan.quiet, &plan.steady, &plan.loud].into_iter().flat_map(|mood| &mood.themes);
    let cues = themes.map(|theme| {
        assert!(plan.scenery.contains_key(theme.as_str()));
        format!("{{ beat = 0, theme = '{}' }}", theme.as_str())
    });
    let text = format!(
        "format = 2\nname = 'All'\nlength = 2000\nplace = [{}]\ncue = [{}]\n",
        Vec::from_iter(places).join(","),
        Vec::from_iter(cues).join(","),
    );
    load_level_text(&format!("{text}{}", definitions.used_by(&text)))
        .unwrap_or_else(|it| panic!("{it}"));
}

proptest! {
    #![proptest_config(seeded_config(10))]

    /// The level is loaded afresh from its text, as it would be from its file.
    #[test]
    fn any_song_gets_a_level_with_no_warnings_that_can_be_won_without_a_hit(
        bpm in 62.0..200.0,
        later_bpm in prop::option::of(80.0..180.0),
        beats_per_bar in 3..=4_usize,
        form in select(vec!["LLL", "qLqL", "LqqL", "qqq"]),
        difficulty in select(vec![Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]),
        seed: u64,
    ) {
        let tempo = TempoMap::new(bpm, later_bpm.map(|bpm| (24.0, bpm)));
        let song = TestSong { tempo, beats_per_bar, ..TestSong::new(bpm, form) };
        let level = compose(&song, difficulty, seed);
        let (_, warnings) = load_level_text(&level.source.text).unwrap();
        prop_assert!(warnings.diagnostics.is_empty(), "{warnings}");
        let setup = RunSetup { difficulty, seed, ..setup_for_level(&level.source.text) };
        let solution = solve(&setup, |_| {});
        prop_assert!(solution.found_route());
    }

    #[test]
    fn any_title_stays_one_string(title in "(?s).{0,80}|[\"'\\\\\n#=]{1,9}") {
        let table: toml::Table = format!("name = {}", quoted(&title, 60)).parse().unwrap();
        let name = table["name"].as_str().unwrap();
        prop_assert_eq!(table.len(), 1);
        prop_assert!(name.chars().count() <= 60 && !name.contains(char::is_control));
    }
}
