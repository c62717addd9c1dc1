use std::fs;

use tempfile::TempDir;

use super::*;
use crate::content::tuning::Difficulty;

const SETTINGS_1: &str = include_str!("../../tests/samples/profile/settings-1.toml");
const PROGRESS_1: &str = include_str!("../../tests/samples/profile/progress-1.toml");

fn folder_with(bytes: impl AsRef<[u8]>) -> (TempDir, std::path::PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("kept.toml");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// Every value in `sample` is in `saved`, which may have gained others.
fn holds(saved: &toml::Value, sample: &toml::Value) -> bool {
    match sample {
        toml::Value::Table(table) => {
            table.iter().all(|(key, value)| saved.get(key).is_some_and(|it| holds(it, value)))
        }
        toml::Value::Array(items) => {
            (0..).zip(items).all(|(at, item)| saved.get(at).is_some_and(|it| holds(it, item)))
        }
        _ => saved == sample,
    }
}

#[test]
fn the_samples_of_version_1_open_and_are_saved_whole() {
    let ((_one, settings), (_other, progress)) = (folder_with(SETTINGS_1), folder_with(PROGRESS_1));
    let (mut kept_settings, notice) = SaveFile::<Settings>::open(settings.clone());
    assert_eq!(notice, None);
    let (mut kept_progress, notice) = SaveFile::<Progress>::open(progress.clone());
    assert_eq!(notice, None);
    assert_eq!(
        kept_progress.value.scores("first-light", Difficulty::Hard)[0].rank.as_deref(),
        Some("S")
    );
    kept_settings.change(|_| {}).and(kept_progress.change(|_| {})).unwrap();
    for (path, sample) in [(settings, SETTINGS_1), (progress, PROGRESS_1)] {
        let saved = fs::read_to_string(path).unwrap();
        assert!(
            holds(&toml::from_str(&saved).unwrap(), &toml::from_str(sample).unwrap()),
            "{saved}"
        );
    }
}

#[test]
fn settings_saved_by_notepad_are_the_same() {
    let typed = format!(
        "\u{feff}{}",
        SETTINGS_1.replace('\n', "\r\n").replace("hard", "Hard").replace("70.0", "70")
    );
    let ((_one, clean), (_other, typed)) = (folder_with(SETTINGS_1), folder_with(typed));
    assert_eq!(
        SaveFile::<Settings>::open(typed).0.value,
        SaveFile::<Settings>::open(clean).0.value
    );
}

#[test]
fn a_file_that_is_not_understood_is_kept_and_changes_go_beside_it() {
    let cases: [(&[u8], &str); 5] = [
        (b"format = 2\nnew = true", "newer version"),
        (b"[game\nname", "line 1"),
        (b"\0\0\0\xff", "not UTF-8"),
        (b"[game]\nspeed = nan", "line 2"),
        (b"[controls.buttons]\nswap = [\"Turbo\"]", "Turbo"),
    ];
    for (bytes, cause) in cases {
        let (_folder, path) = folder_with(bytes);
        let (mut kept, notice) = SaveFile::<Settings>::open(path.clone());
        assert!(notice.as_ref().is_some_and(|notice| notice.contains(cause)), "{notice:?}");
        kept.change(|settings| settings.game.ghost = false).unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
        assert!(!SaveFile::<Settings>::open(path.clone()).0.value.game.ghost);
        fs::remove_file(&path).unwrap();
        assert!(!SaveFile::<Settings>::open(path).0.value.game.ghost);
    }
}

#[test]
fn two_games_at_once_lose_nothing_of_each_others() {
    let (_folder, path) = folder_with("");
    let [(mut one, _), (mut other, _)] = [(); 2].map(|()| SaveFile::<Progress>::open(path.clone()));
    one.change(|progress| progress.record_progress("a", 64.0, false)).unwrap();
    other.change(|progress| progress.record_progress("b", 0.0, true)).unwrap();
    let progress = SaveFile::<Progress>::open(path).0.value;
    assert_eq!((progress.furthest_checkpoint("a"), progress.is_cleared("b")), (64.0, true));
}

#[test]
fn a_change_that_could_not_be_written_goes_with_the_next() {
    let (folder, blocker) = folder_with("a file where the folder should be");
    let (mut kept, _) = SaveFile::<Progress>::open(blocker.join("progress.toml"));
    assert!(kept.change(|progress| progress.record_progress("a", 0.0, true)).is_err());
    fs::remove_file(&blocker).unwrap();
    kept.change(|progress| progress.record_progress("b", 0.0, true)).unwrap();
    let progress =
        SaveFile::<Progress>::open(folder.path().join("kept.toml/progress.toml")).0.value;
    assert!(progress.is_cleared("a") && progress.is_cleared("b"));
}

#[test]
fn the_five_best_of_each_difficulty_are_kept_with_clears_first() {
    let mut progress = Progress::default();
    progress.add_score("a", &Score { points: 1, difficulty: Difficulty::Hard, ..Score::default() });
    progress.add_score("a", &Score { points: 5, rank: Some("C".to_owned()), ..Score::default() });
    for points in [30, 10, 60, 20, 50, 40] {
        progress.add_score("a", &Score { points, ..Score::default() });
    }
    let points = |difficulty| {
        progress.scores("a", difficulty).iter().map(|it| it.points).collect::<Vec<_>>()
    };
    assert_eq!(
        (points(Difficulty::Normal), points(Difficulty::Hard)),
        (vec![5, 60, 50, 40, 30], vec![1])
    );
}
