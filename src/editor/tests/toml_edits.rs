//! Tests that an edit changes as little text as it can, and writes in the style of the text nearby.

use serde_json::json;

use super::path;
use crate::editor::{Edit, TomlTree};

/// Asserts that `edits` turn the first text of each case into the second, with LF and with CRLF.
#[track_caller]
fn assert_edits(edits: &[Edit], cases: &[(&str, &str)]) {
    for line_ending in ["\n", "\r\n"] {
        for (before, after) in cases {
            let tree = TomlTree::parse(before.replace('\n', line_ending).into()).unwrap();
            let actual = tree.with_edits(edits).map(|edited| edited.text.to_string());
            assert_eq!(actual, Some(after.replace('\n', line_ending)), "{before}");
        }
    }
}

#[test]
fn setting_a_value_leaves_the_text_around_it_alone() {
    assert_edits(
        &[Edit::Set(path("obstacle.0.x"), json!(0.1))],
        &[
            (
                "# a\n[[obstacle]] # b\nx   =  3   # c\n",
                "# a\n[[obstacle]] # b\nx   =  0.1   # c\n",
            ),
            ("Obstacle = [ {X=3,y=1} ] # c\n", "Obstacle = [ {X=0.1,y=1} ] # c\n"),
            ("[[obstacle]]\nx = 1e-1\n", "[[obstacle]]\nx = 1e-1\n"),
            ("[[obstacle]]\nx = nan\n", "[[obstacle]]\nx = 0.1\n"),
        ],
    );
}

#[test]
fn new_keys_follow_the_style_of_their_table() {
    assert_edits(
        &[
            Edit::Set(path("enemy.0.slide.x"), json!(2.0)),
            Edit::Set(path("enemy.0.slide.y"), json!(1)),
        ],
        &[
            (
                "[[enemy]]\n  beat = 1 # c\n\n# next\n",
                "[[enemy]]\n  beat = 1 # c\n  slide = { x = 2, y = 1 }\n\n# next\n",
            ),
            (
                "[[enemy]]\nSlide.phase = 1\nbeat = 1",
                "[[enemy]]\nSlide.phase = 1\nSlide.x = 2\nSlide.y = 1\nbeat = 1",
            ),
            (
                "[[enemy]]\n[enemy.slide]\n[[enemy]]\n",
                "[[enemy]]\n[enemy.slide]\nx = 2\ny = 1\n[[enemy]]\n",
            ),
            (
                "enemy = [{ slide.phase = 1 }]",
                "enemy = [{ slide.phase = 1, slide.x = 2, slide.y = 1 }]",
            ),
            ("enemy = [{}]", "enemy = [{ slide = { x = 2, y = 1 } }]"),
        ],
    );
    assert_edits(
        &[Edit::Set(path("look.sky.sun_size"), json!(0.2))],
        &[
            ("a = 1\n\n# c\n[[cue]]\n", "a = 1\n\n[look.sky]\nsun_size = 0.2\n\n# c\n[[cue]]\n"),
            (
                "[Look.fog]\na = 1\n[[cue]]\n",
                "[Look.fog]\na = 1\n\n[Look.sky]\nsun_size = 0.2\n[[cue]]\n",
            ),
            ("look.fog.a = 1\n", "look.fog.a = 1\nlook.sky = { sun_size = 0.2 }\n"),
        ],
    );
    assert_edits(&[Edit::Set(path("bpm"), json!(90))], &[("[[cue]]\n", "bpm = 90\n[[cue]]\n")]);
}

#[test]
fn new_entries_follow_the_style_of_their_array() {
    assert_edits(
        &[Edit::Append(path("cue"), vec![json!({ "beat": 2 })])],
        &[
            ("a = 1\n", "a = 1\n\n[[cue]]\nbeat = 2\n"),
            ("[[Cue]]\n[b]\n# end\n", "[[Cue]]\n[b]\n# end\n\n[[Cue]]\nbeat = 2\n"),
            ("cue = []\n", "cue = [{ beat = 2 }]\n"),
            ("cue = [{ beat = 1 },]\n", "cue = [{ beat = 1 }, { beat = 2 },]\n"),
            (
                "cue = [\n\t{ beat = 1 } # c\n]\n",
                "cue = [\n\t{ beat = 1 }, # c\n\t{ beat = 2 },\n]\n",
            ),
        ],
    );
    assert_edits(
        &[Edit::Append(path("pattern.a b.cue"), vec![json!({ "beat": 2 })])],
        &[(
            "[[pattern.'a b'.cue]]\n[c]\n",
            "[[pattern.'a b'.cue]]\n\n[[pattern.\"a b\".cue]]\nbeat = 2\n[c]\n",
        )],
    );
}

#[test]
fn removing_a_value_keeps_its_neighbours_and_their_comments() {
    assert_edits(
        &[Edit::Remove(path("cue.1"))],
        &[
            (
                "[[cue]]\n\n[[cue]]\na = 1\n[cue.look]\nb = 1\n\n# c\n[[cue]]\n",
                "[[cue]]\n\n# c\n[[cue]]\n",
            ),
            (
                "[[cue]]\na = 0\n# c\n[[CUE]]\na = 1\n[[cue]]\na = 2\n",
                "[[cue]]\na = 0\n# c\n[[cue]]\na = 2\n",
            ),
            ("cue = [{}, { a = 1 }, {}]\n", "cue = [{}, {}]\n"),
            ("cue = [{}, { a = 1 }]\n", "cue = [{}]\n"),
            ("cue = [\n  {}, # a\n  { a = 1 }, # b\n  {},\n]\n", "cue = [\n  {}, # a\n  {},\n]\n"),
        ],
    );
    assert_edits(
        &[Edit::Remove(path("a.slide"))],
        &[
            ("[a]\nslide.x = 1\nb = 1\nslide.y = 1\n", "[a]\nb = 1\n"),
            ("a = { slide.x = 1, b = 1, slide . y = 1 }", "a = { b = 1 }"),
        ],
    );
}

#[test]
fn a_string_with_special_characters_is_read_back_unchanged() {
    let tree = TomlTree::parse("a = 1".into()).unwrap();
    let string = json!("\"] = '\\ # \u{1b}");
    let edited = tree.with_edits(&[Edit::Set(path("b"), string.clone())]).unwrap();
    assert_eq!(edited.value(&path("b")), string);
}

#[test]
fn an_edit_that_treats_a_number_as_a_table_or_an_array_is_refused() {
    let tree = TomlTree::parse("a = 1".into()).unwrap();
    assert!(tree.with_edits(&[Edit::Set(path("a.b"), json!(1))]).is_none());
    assert!(tree.with_edits(&[Edit::Append(path("a"), vec![json!(1)])]).is_none());
}
