//! Tests of saving, of sharing the file with other programs, and of crash recovery.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::editor::{Edit, FileOnDisk, RecoveryFile, SaveOutcome};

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
fn unsaved_edits_can_be_recovered_until_they_are_saved() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("unsaved/level.toml");
    let text = Arc::<str>::from(UNTIDY_LEVEL);

    let (mut before_crash, _) = RecoveryFile::open(file.clone());
    before_crash.update(Some(&text), 0.0).unwrap();
    let (mut after_crash, recovered) = RecoveryFile::open(file.clone());
    assert_eq!(recovered, Some(text));

    after_crash.update(None, 0.0).unwrap();
    let (_, recovered) = RecoveryFile::open(file);
    assert_eq!(recovered, None);
}
