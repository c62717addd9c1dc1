//! Tests of saving, of sharing the file with other programs, and of crash recovery.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::editor::{Edit, FileOnDisk, LeftEdits, RecoveryFile, SaveOutcome};

/// A level that a careless save would change: it mixes line endings, letter cases and notations.
const UNTIDY_LEVEL: &str = concat!(
    "# Größe 🎵\r\n",
    "name = 'Mixed'\n",
    "length = 0x20 \r\n",
    "\n",
    "[[OBSTACLE]]\r\n",
    "\tbeat = 8.0 # here\r\n",
    "x = -6",
);

/// Encodes `text` as UTF-8 without and with a byte order mark, and as UTF-16 in both byte orders.
fn in_every_encoding(text: &str) -> [Vec<u8>; 4] {
    let with_bom = format!("\u{feff}{text}");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| with_bom.encode_utf16().flat_map(to_bytes).collect();
    [text.into(), with_bom.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

/// Polls for three seconds of pretended time, which is long enough for the watcher to see a change.
fn external_change(file_on_disk: &mut FileOnDisk) -> Option<Vec<u8>> {
    (0..3).find_map(|_| file_on_disk.poll_external_change(1.0))
}

#[test]
fn a_save_keeps_every_byte_that_was_not_edited() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("level.toml");
    let originals = in_every_encoding(UNTIDY_LEVEL);
    let edited_versions = in_every_encoding(&UNTIDY_LEVEL.replace("8.0", "9.5"));

    for (original, edited) in originals.into_iter().zip(edited_versions) {
        std::fs::write(&file, &original).unwrap();
        let (mut file_on_disk, text) = FileOnDisk::open(&file, "").unwrap();
        let mut session = open_session(&text);

        // With the file gone, its bytes can only come back through the save.
        std::fs::remove_file(&file).unwrap();
        assert_eq!(file_on_disk.save(&session.draft.text).unwrap(), SaveOutcome::Saved);
        assert_eq!(std::fs::read(&file).unwrap(), original);

        session.commit(&[Edit::Set(path("obstacle.0.beat"), 9.5.into())]);
        assert!(session.draft.is_valid);
        assert!(!file_on_disk.is_saved(&session.draft.text));
        file_on_disk.save(&session.draft.text).unwrap();
        assert_eq!(std::fs::read(&file).unwrap(), edited);
    }
}

#[test]
fn a_save_never_overwrites_an_unseen_external_change() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("new/level.toml");
    let (mut file_on_disk, text) = FileOnDisk::open(&file, EMPTY_LEVEL).unwrap();
    assert!(!file.exists());
    file_on_disk.save(&text).unwrap();
    assert_eq!(external_change(&mut file_on_disk), None);

    std::fs::write(&file, "theirs").unwrap();
    assert_eq!(file_on_disk.save(&text).unwrap(), SaveOutcome::Conflict("theirs".into()));
    let external_bytes = external_change(&mut file_on_disk).unwrap();
    assert_eq!(std::fs::read(&file).unwrap(), external_bytes);

    file_on_disk.ignore_external_change(external_bytes);
    assert!(!file_on_disk.is_saved(&text));
    assert_eq!(file_on_disk.save(&text).unwrap(), SaveOutcome::Saved);
}

#[test]
fn a_music_file_is_reused_between_edits_and_a_missing_one_is_an_error() {
    let folder = TempDir::new().unwrap();
    let library = builtin_library();
    let score = library.files.bytes("assets/music/title.toml");
    std::fs::write(folder.path().join("song.toml"), score).unwrap();
    let file = LevelRef::File(folder.path().join("level.toml"));
    let text = format!("{EMPTY_LEVEL}music = 'song.toml'");
    let mut session = EditSession::new(Draft::open(file, text.into(), library).unwrap());

    let song = session.draft.level.music.song.clone();
    session.commit(&[Edit::Set(path("music_offset"), 4.into())]);
    assert!(session.draft.is_valid);
    assert!(session.draft.level.music.song == song);
    assert_eq!(session.draft.level.music.offset, 4.0);

    session.commit(&[Edit::Set(path("music"), "gone.ogg".into())]);
    let error = session.draft.report.errors().next().unwrap();
    assert_eq!(session.draft.path_of_problem(error), Some(path("music")));
}

#[test]
fn a_deleted_file_is_unsaved_until_it_is_saved_again() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("level.toml");
    let (mut file_on_disk, text) = FileOnDisk::open(&file, EMPTY_LEVEL).unwrap();
    file_on_disk.check_for_deletion();
    assert!(!file_on_disk.is_deleted(), "a level that was never saved has lost nothing");

    file_on_disk.save(&text).unwrap();
    external_change(&mut file_on_disk);
    std::fs::remove_file(&file).unwrap();
    external_change(&mut file_on_disk);
    assert!(file_on_disk.is_deleted());
    file_on_disk.save(&text).unwrap();
    assert!(!file_on_disk.is_deleted());
}

#[test]
fn each_editor_has_its_own_recovery_file_until_its_edits_are_saved() {
    let folder = TempDir::new().unwrap();
    let [stem, level] = ["unsaved/level-01", "level.toml"].map(|name| folder.path().join(name));
    let left_texts =
        || Vec::from_iter(LeftEdits::find_all(&stem, &level).into_iter().map(|it| it.text));
    let text = Arc::<str>::from(UNTIDY_LEVEL);

    let [mut killed, mut saving] = [1, 2].map(|id| RecoveryFile::new(&stem, id));
    killed.update(Some(&text), 0.0).unwrap();
    saving.update(Some(&"other".into()), 0.0).unwrap();
    saving.update(None, 0.0).unwrap();
    assert_eq!(left_texts(), std::slice::from_ref(&text));

    // A third editor discards the copy of one that is still running.
    LeftEdits::find_all(&stem, &level).remove(0).delete();
    assert_eq!(left_texts(), []);
    killed.update(Some(&text), 1.0).unwrap();
    assert_eq!(left_texts(), [text]);
}

#[test]
fn recovered_edits_know_whether_the_level_was_saved_after_them() {
    let folder = TempDir::new().unwrap();
    let [stem, level] = ["level-01", "level.toml"].map(|name| folder.path().join(name));
    // Earlier versions put no editor's id in the name.
    std::fs::write(stem.with_extension("toml"), "edits").unwrap();
    let level_file = std::fs::File::create(&level).unwrap();

    let (now, hour) = (std::time::SystemTime::now(), std::time::Duration::from_secs(3600));
    for (saved_at, is_older) in [(now - hour, false), (now + hour, true)] {
        level_file.set_modified(saved_at).unwrap();
        assert_eq!(LeftEdits::find_all(&stem, &level)[0].is_older_than_level, is_older);
    }
}
