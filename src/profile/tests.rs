//! Tests that saved settings and progress are read, and are never lost.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::save_file::SavedData;
use super::*;
use crate::content::tuning::Difficulty;

const SETTINGS_V1: &str = include_str!("../../tests/samples/profile/settings-1.toml");
const PROGRESS_V1: &str = include_str!("../../tests/samples/profile/progress-1.toml");
const SETTINGS_V2: &str = include_str!("../../tests/samples/profile/settings-2.toml");
const PROGRESS_V2: &str = include_str!("../../tests/samples/profile/progress-2.toml");

/// Writes a file in a new temporary folder, which is deleted when the `TempDir` is dropped.
fn temp_file(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("save.toml");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn load_settings(path: &Path) -> Settings {
    SaveFile::open(path.to_owned()).0.value
}

fn load_progress(path: &Path) -> Progress {
    SaveFile::open(path.to_owned()).0.value
}

/// Whether every value in `sample` is in the same place in `saved`, which may have others too.
fn contains_all(saved: &toml::Value, sample: &toml::Value) -> bool {
    match sample {
        toml::Value::Table(table) => table
            .iter()
            .all(|(key, value)| saved.get(key).is_some_and(|found| contains_all(found, value))),
        toml::Value::Array(items) => items
            .iter()
            .enumerate()
            .all(|(index, item)| saved.get(index).is_some_and(|found| contains_all(found, item))),
        _ => saved == sample,
    }
}

/// Opens `sample`, saves it again, and returns what is then in the file.
fn resaved<T: SavedData>(sample: &str) -> toml::Value {
    let (_folder, path) = temp_file(sample);
    let (mut file, notice) = SaveFile::<T>::open(path.clone());
    assert_eq!(notice, None);
    file.change(|_| {}).unwrap();
    toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn version_1_files_open_and_lose_nothing_when_saved() {
    let settings = SETTINGS_V1.replace("format = 1", "format = 2");
    assert!(contains_all(&resaved::<Settings>(SETTINGS_V1), &toml::from_str(&settings).unwrap()));

    let saved = resaved::<Progress>(PROGRESS_V1);
    let sample: toml::Value = toml::from_str(PROGRESS_V1).unwrap();
    for (id, level) in sample["level"].as_table().unwrap() {
        assert!(contains_all(&saved["level"][&format!("classic/{id}")], level), "{saved}");
    }
}

#[test]
fn version_2_files_open_and_lose_nothing_when_saved() {
    let saved = [resaved::<Settings>(SETTINGS_V2), resaved::<Progress>(PROGRESS_V2)];
    for (saved, sample) in saved.iter().zip([SETTINGS_V2, PROGRESS_V2]) {
        assert!(contains_all(saved, &toml::from_str(sample).unwrap()), "{saved}");
    }
}

#[test]
fn version_1_scores_belong_to_the_classic_stages_and_clears_carry_over() {
    let (_folder, path) = temp_file(format!("{PROGRESS_V1}[level.own-1234]\nreached = 8"));
    // The second pass reads what the first has saved, which must not be moved again.
    for _ in 0..2 {
        let (mut file, _) = SaveFile::<Progress>::open(path.clone());
        let progress = &file.value;
        let scores = progress.scores("classic/first-light", Difficulty::Hard);
        assert_eq!(scores[0].rank.as_deref(), Some("S"));
        assert!(progress.is_cleared("first-light") && progress.is_cleared("classic/first-light"));
        assert!(progress.scores("first-light", Difficulty::Hard).is_empty());
        assert_eq!(progress.furthest_checkpoint("first-light"), 0.0);
        assert_eq!(progress.furthest_checkpoint("own-1234"), 8.0);
        file.change(|_| {}).unwrap();
    }
}

#[test]
fn what_version_1_saved_in_its_fallback_is_still_found() {
    let (_folder, path) = temp_file("[broken");
    fs::write(path.with_extension("v1.toml"), PROGRESS_V1).unwrap();
    assert!(load_progress(&path).is_cleared("classic/first-light"));
}

/// The edited file has a byte-order mark, CRLF line ends, a capital and a number with no ".0".
#[test]
fn settings_edited_in_notepad_load_the_same() {
    let edited = SETTINGS_V1.replace('\n', "\r\n").replace("hard", "Hard").replace("70.0", "70");
    let (_edited_folder, edited_path) = temp_file(format!("\u{feff}{edited}"));
    let (_original_folder, original_path) = temp_file(SETTINGS_V1);
    assert_eq!(load_settings(&edited_path), load_settings(&original_path));
}

#[test]
fn an_unreadable_file_is_left_alone_and_changes_go_to_the_fallback() {
    let cases: [(&[u8], &str); 5] = [
        (b"format = 3\nnew = true", "newer version"),
        (b"[game\nname", "line 1"),
        (b"\0\0\0\xff", "not UTF-8"),
        (b"[game]\nspeed = nan", "line 2"),
        (b"[controls.buttons]\nswap = [\"Turbo\"]", "Turbo"),
    ];
    for (contents, reason) in cases {
        let (_folder, path) = temp_file(contents);
        let (mut file, notice) = SaveFile::<Settings>::open(path.clone());
        assert!(notice.as_ref().is_some_and(|notice| notice.contains(reason)), "{notice:?}");

        file.change(|settings| settings.game.ghost = false).unwrap();
        assert_eq!(fs::read(&path).unwrap(), contents);
        assert!(!load_settings(&path).game.ghost);

        // The change is still there after the player deletes the unreadable file.
        fs::remove_file(&path).unwrap();
        assert!(!load_settings(&path).game.ghost);
    }
}

#[test]
fn two_running_games_keep_each_others_changes() {
    let (_folder, path) = temp_file("");
    let (mut first, _) = SaveFile::<Progress>::open(path.clone());
    let (mut second, _) = SaveFile::<Progress>::open(path.clone());
    first.change(|progress| progress.record_progress("a", 64.0, false)).unwrap();
    second.change(|progress| progress.record_progress("b", 0.0, true)).unwrap();

    let progress = load_progress(&path);
    assert_eq!(progress.furthest_checkpoint("a"), 64.0);
    assert!(progress.is_cleared("b"));
}

#[test]
fn a_change_that_could_not_be_written_is_saved_with_the_next_and_undoes_nobody_elses() {
    let (_folder, blocking_file) = temp_file("a file where the folder should be");
    let path = blocking_file.join("progress.toml");
    let (mut file, _) = SaveFile::<Progress>::open(path.clone());
    assert!(file.change(|progress| progress.record_progress("a", 0.0, true)).is_err());

    fs::remove_file(&blocking_file).unwrap();
    let (mut other_game, _) = SaveFile::<Progress>::open(path.clone());
    other_game.change(|progress| progress.record_progress("b", 0.0, true)).unwrap();
    file.reload();
    assert!(file.value.is_cleared("a") && file.value.is_cleared("b"));

    file.change(|progress| progress.record_progress("c", 0.0, true)).unwrap();
    let progress = load_progress(&path);
    assert!(["a", "b", "c"].iter().all(|id| progress.is_cleared(id)));
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_costs_the_player_nothing() {
    let (_folder, path) = temp_file("");
    let (mut file, _) = SaveFile::<Progress>::open(path.clone());
    file.change(|progress| progress.record_progress("a", 0.0, true)).unwrap();

    fs::write(&path, "[damaged").unwrap();
    file.reload();
    file.change(|progress| progress.record_progress("b", 0.0, true)).unwrap();
    file.reload();
    assert!(file.value.is_cleared("a") && file.value.is_cleared("b"));
    assert_eq!(fs::read(&path).unwrap(), b"[damaged");
}

#[test]
fn the_five_best_scores_of_each_difficulty_are_kept_with_clears_first() {
    let mut progress = Progress::default();
    progress.add_score("a", &Score { points: 1, difficulty: Difficulty::Hard, ..Score::default() });
    progress.add_score("a", &Score { points: 5, rank: Some("C".to_owned()), ..Score::default() });
    for points in [30, 10, 60, 20, 50, 40] {
        progress.add_score("a", &Score { points, ..Score::default() });
    }

    let points_at = |difficulty| -> Vec<u64> {
        progress.scores("a", difficulty).iter().map(|score| score.points).collect()
    };
    assert_eq!(points_at(Difficulty::Normal), [5, 60, 50, 40, 30]);
    assert_eq!(points_at(Difficulty::Hard), [1]);
}
