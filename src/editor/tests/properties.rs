//! Any edits, of a level written in any style.

use glam::{DVec3, dvec3};
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::editor::actions::{self, Snap};
use crate::editor::{Edit, Stamp};
use crate::testing::seeded_config;

const EVERY_STYLE: &str = "# Top\r
Name = 'Stylés' # name\r
length = 64
pickup = [ {beat=5},{ BEAT = 6, repeat.count = 2 } ]
pattern.dotted.enemy = [
    # first
    { beat = 0, slide.x = 2 }, # one\r
    { beat = 1 }
]

[[Obstacle]] # header\r
  beat = 8.0\r
  slide.x = 1\r
[[place]]
pattern = 'dotted'
beat = 20
[place.repeat]
count = 2

# Before a pattern
[[pattern.'in sections'.obstacle]]
beat = 0

[[obstacle]]
beat = 12
[[obstacle.path]]
beat = -1
[[place]]
pattern = 'In Sections'
beat = 30 # last";

fn edits(draft: &Draft, action: u8, picks: &[Index], by: DVec3, serial: usize) -> Vec<Edit> {
    let holders = draft.entries(&path("pattern")).into_iter().chain([Path::default()]);
    let things: Vec<Path> = holders.flat_map(|holder| draft.things_in(&holder)).collect();
    let chosen: Selection =
        picks.iter().filter(|_| !things.is_empty()).map(|pick| pick.get(&things).clone()).collect();
    let each = |edit: &dyn Fn(&Path) -> Edit| chosen.iter().map(edit).collect();
    match action {
        0 => actions::shift(draft, &chosen, by),
        1 => actions::delete(&chosen),
        2 => actions::duplicate(draft, &chosen),
        3 => actions::swap_teams(draft, &chosen),
        4 => actions::make_pattern(draft, &chosen, &format!("é {serial}")).unwrap_or_default(),
        5 => each(&|table| Edit::Set(table.key("repeat").key("count"), 3.into())),
        6 => each(&|table| Edit::Remove(table.key(if by.x < 0.0 { "repeat" } else { "slide" }))),
        7 => vec![Edit::Set(path("look.bloom.strength"), (by.x.abs() / 20.0).into())],
        _ => {
            let stamp = picks[0].get(&Stamp::all()).clone();
            stamp.edits(draft, stamp.landing(by, Snap { units: 0.0, beats: 0.0 }))
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(120))]

    #[test]
    fn any_edits_all_undone_give_back_the_original_text(
        steps in prop::collection::vec((0..9u8, prop::collection::vec(any::<Index>(), 1..5), [-9.0..9.0, -9.0..9.0, -9.0..9.0]), 1..14),
    ) {
        let mut session = session(EVERY_STYLE);
        let mut texts = vec![session.draft.text.clone()];
        for (serial, (action, picks, [x, y, beats])) in steps.into_iter().enumerate() {
            let edits = edits(&session.draft, action, &picks, dvec3(x, y, beats), serial);
            prop_assert!(session.perform(&edits), "{edits:?} in\n{}", session.draft.text);
            prop_assert!(session.draft.is_valid, "{}\n{}", session.draft.report, session.draft.text);
            for comment in ["# Top", "# name", "# first", "# Before a pattern"] {
                prop_assert!(session.draft.text.contains(comment));
            }
            texts.push(session.draft.text.clone());
        }
        texts.dedup();
        for earlier in texts.iter().rev().skip(1) {
            session.undo();
            prop_assert_eq!(&session.draft.text, earlier);
        }
        prop_assert!(&*session.draft.text == EVERY_STYLE && !session.can_undo());
        texts.iter().for_each(|_| session.redo());
        prop_assert_eq!(Some(&session.draft.text), texts.last());
    }
}
