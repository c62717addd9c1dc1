//! The editor loses nothing: not to a text editor, to quitting, or to a crash.

use super::*;

#[test]
fn an_outside_change_is_picked_up_and_the_designer_chooses_if_both_have_changed() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = edit(&display, desk.write("level.toml", "name = \"Half a fi"));
    desk.write("level.toml", ONE_PILLAR);
    window.wait_for_stderr("Loaded the change");

    let (mine, theirs) = (ONE_PILLAR.replace("8.0", "12"), ONE_PILLAR.replace("One", "Theirs"));
    drag_pillar_to_beat_12(&window);
    window.wait_until("the edit", |_| has_unsaved_copy(&desk));
    desk.write("level.toml", &theirs);
    window.wait_for_stderr("The file has changed");
    window.xdotool("key d");
    save(&mut window);
    assert_eq!(desk.read("level.toml"), theirs);

    window.xdotool("key ctrl+z");
    window.wait_until("the undo", |_| has_unsaved_copy(&desk));
    desk.write("level.toml", ONE_PILLAR);
    window.wait_for_stderr("The file has changed");
    window.xdotool("key Return");
    save(&mut window);
    assert_eq!(desk.read("level.toml"), mine);
}

#[test]
fn unsaved_edits_hold_up_quitting_and_survive_a_crash() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = edit(&display, desk.write("level.toml", ONE_PILLAR));
    drag_pillar_to_beat_12(&window);
    window.xdotool("key ctrl+q");
    window.wait_for_stderr("There are unsaved edits");
    window.wait_until("a copy of the edits", |_| has_unsaved_copy(&desk));
    // Dropping it kills it.
    drop(window);
    assert_eq!(desk.read("level.toml"), ONE_PILLAR);

    let window = edit(&display, &desk);
    window.xdotool("key Return ctrl+q Escape ctrl+q Return");
    window.wait_for_exit().assert_status(0).assert_prints("Restored the unsaved edits");
    assert_eq!(desk.read("level.toml"), ONE_PILLAR.replace("8.0", "12"));
    assert!(!has_unsaved_copy(&desk));
}

#[test]
fn what_cannot_be_edited_is_refused_and_left_alone() {
    let desk = Sandbox::new();
    desk.write("latin.toml", b"name = \"Gr\xf6\xdfe\"")
        .run("edit latin.toml")
        .assert_status(1)
        .assert_prints("not UTF-8");
    desk.run("edit .").assert_status(2).assert_prints("cannot read");
    desk.run("edit new.toml").assert_status(2).assert_prints("no display");
    assert!(!desk.path("new.toml").exists());
}

fn has_unsaved_copy(desk: &Sandbox) -> bool {
    let mut files = std::fs::read_dir(desk.path("home/unsaved")).into_iter().flatten().flatten();
    files.any(|file| file.path().extension().is_some_and(|extension| extension == "toml"))
}
