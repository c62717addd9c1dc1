//! Tests that no work is lost when another program saves the file, on quitting, or in a crash.

use super::*;

/// Whether the editor has written its crash recovery file, which it does soon after any edit.
fn has_recovery_file(sandbox: &Sandbox) -> bool {
    let Ok(entries) = std::fs::read_dir(sandbox.path("home/unsaved")) else { return false };
    entries.flatten().any(|entry| entry.path().extension() == Some("toml".as_ref()))
}

#[test]
fn an_external_change_is_loaded_and_the_designer_chooses_if_there_are_unsaved_edits() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", "name = \"Half a fi");
    let mut window = open_editor(&display, &sandbox);

    // With no unsaved edits, a change is loaded without asking.
    sandbox.write("level.toml", ONE_PILLAR);
    window.wait_for_stderr("Loaded the change");

    // In the conflict dialog, D discards the designer's edits.
    let renamed_externally = ONE_PILLAR.replace("One", "Theirs");
    drag_pillar_to_beat_12(&window);
    window.wait_until("the edit", |_| has_recovery_file(&sandbox));
    sandbox.write("level.toml", &renamed_externally);
    window.wait_for_stderr("The file has changed");
    window.xdotool("key d");
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), renamed_externally);

    // Undo brings the edits back, and in the next conflict Enter keeps them.
    window.xdotool("key ctrl+z");
    window.wait_until("the undo", |_| has_recovery_file(&sandbox));
    sandbox.write("level.toml", ONE_PILLAR);
    window.wait_for_stderr("The file has changed");
    window.xdotool("key Return");
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), pillar_on_beat_12());
}

#[test]
fn unsaved_edits_are_asked_about_on_quitting_and_survive_a_crash() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", ONE_PILLAR);
    let mut window = open_editor(&display, &sandbox);

    drag_pillar_to_beat_12(&window);
    window.xdotool("key ctrl+q");
    window.wait_for_stderr("There are unsaved edits");
    window.wait_until("a copy of the edits", |_| has_recovery_file(&sandbox));
    // Dropping the window kills the editor, as a crash would.
    drop(window);
    assert_eq!(sandbox.read("level.toml"), ONE_PILLAR);

    // These keys restore the edits, start to quit but stay, and then quit and save.
    let window = open_editor(&display, &sandbox);
    window.xdotool("key Return ctrl+q Escape ctrl+q Return");
    window.wait_for_exit().assert_status(0).assert_prints("Restored the unsaved edits");
    assert_eq!(sandbox.read("level.toml"), pillar_on_beat_12());
    assert!(!has_recovery_file(&sandbox));
}

#[cfg(unix)]
#[test]
fn a_deleted_file_is_asked_about_and_a_signal_leaves_a_copy_that_knows_its_age() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", ONE_PILLAR);
    let mut window = open_editor(&display, &sandbox);

    std::fs::remove_file(sandbox.path("level.toml")).unwrap();
    window.xdotool("key ctrl+q");
    window.wait_for_stderr("There are unsaved edits");
    window.end_with_signal("TERM");
    assert!(has_recovery_file(&sandbox));

    sandbox.write("level.toml", ONE_PILLAR.replace("One", "Newer"));
    open_editor(&display, &sandbox).wait_until("the question to say so", |window| {
        window.has_printed("The file was saved after")
    });
}

#[test]
fn editing_is_refused_for_a_bad_encoding_a_folder_or_no_display() {
    let sandbox = Sandbox::new();
    sandbox.write("latin.toml", b"name = \"Gr\xf6\xdfe\"");
    sandbox.run("edit latin.toml").assert_status(1).assert_prints("not UTF-8");
    sandbox.run("edit .").assert_status(2).assert_prints("cannot read");
    sandbox.run("edit new.toml").assert_status(2).assert_prints("no display");
    assert!(!sandbox.path("new.toml").exists());
}
