//! Saving, and sharing the file with other programs.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::editor::{Document, Edit, Recovery, Saved};

const MIXED: &str = "# Größe 🎵\r\nname = 'Mixed'\nlength = 0x20 \r\n\n[[OBSTACLE]]\r\n\tbeat = 8.0 # here\r\nx = -6";

fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}

#[test]
fn a_save_keeps_every_byte_that_was_not_edited() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("level.toml");
    for (bytes, moved) in encodings(MIXED).into_iter().zip(encodings(&MIXED.replace("8.0", "9.5")))
    {
        std::fs::write(&file, &bytes).unwrap();
        let (mut document, text) = Document::open(&file, "").unwrap();
        let mut session = session(&text);
        std::fs::remove_file(&file).unwrap();
        assert_eq!(document.save(&session.draft.text).unwrap(), Saved::Yes);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);

        session.perform(&[Edit::Set(path("obstacle.0.beat"), 9.5.into())]);
        assert!(session.draft.is_valid && !document.holds(&session.draft.text));
        document.save(&session.draft.text).unwrap();
        assert_eq!(std::fs::read(&file).unwrap(), moved);
    }
}

#[test]
fn a_save_never_replaces_a_change_that_has_not_been_seen() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("new/level.toml");
    let (mut document, mine) = Document::open(&file, TOP).unwrap();
    assert!(!file.exists());
    document.save(&mine).unwrap();
    assert_eq!((0..3).find_map(|_| document.outside_change(1.0)), None);

    std::fs::write(&file, "theirs").unwrap();
    assert_eq!(document.save(&mine).unwrap(), Saved::ChangedOutside("theirs".into()));
    let theirs = (0..3).find_map(|_| document.outside_change(1.0)).unwrap();
    assert_eq!(std::fs::read(&file).unwrap(), theirs);
    document.pass_over(theirs);
    assert!(!document.holds(&mine));
    assert_eq!(document.save(&mine).unwrap(), Saved::Yes);
}

#[test]
fn a_levels_own_music_is_read_once_and_missed_if_it_is_not_there() {
    let folder = TempDir::new().unwrap();
    std::fs::write(
        folder.path().join("song.toml"),
        builtin_library().files.bytes("assets/music/title.toml"),
    )
    .unwrap();
    let file = LevelRef::File(folder.path().join("level.toml"));
    let mut session = Session::new(
        Draft::open(file, format!("{TOP}music = 'song.toml'").into(), builtin_library()).unwrap(),
    );
    let song = session.draft.level.music.song.clone();
    session.perform(&[Edit::Set(path("music_offset"), 4.into())]);
    assert!(session.draft.is_valid && session.draft.level.music.song == song);
    assert_eq!(session.draft.level.music.offset, 4.0);

    session.perform(&[Edit::Set(path("music"), "gone.ogg".into())]);
    assert_eq!(
        session.draft.subject_of(session.draft.report.errors().next().unwrap()),
        Some(path("music"))
    );
}

#[test]
fn unsaved_edits_are_found_again_until_they_are_saved() {
    let folder = TempDir::new().unwrap();
    let (file, text) = (folder.path().join("unsaved/level.toml"), Arc::<str>::from(MIXED));
    Recovery::open(file.clone()).0.keep(Some(&text), 0.0).unwrap();
    let (mut recovery, found) = Recovery::open(file.clone());
    assert_eq!(found, Some(text));
    recovery.keep(None, 0.0).unwrap();
    assert_eq!(Recovery::open(file).1, None);
}
