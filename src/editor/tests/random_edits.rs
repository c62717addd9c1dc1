//! A property test: random edits keep a level valid, and undo and redo restore each version.

use glam::DVec3;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::editor::{Edit, ObjectTemplate, PointerPosition, SnapGrid, actions};
use crate::testing::seeded_config;

/// A level that uses every TOML syntax for tables and arrays, and both line endings.
const MIXED_STYLE_LEVEL: &str = "# Top\r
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

/// The comments in [`MIXED_STYLE_LEVEL`] that no edit may remove, since no object owns their lines.
const PERMANENT_COMMENTS: [&str; 4] = ["# Top", "# name", "# first", "# Before a pattern"];

#[derive(Clone, Copy, Debug)]
enum Operation {
    Translate,
    Delete,
    Duplicate,
    SwapTeams,
    MakePattern,
    SetNestedKey,
    RemoveNestedTable,
    SetLook,
    PlaceTemplate,
}

const OPERATIONS: &[Operation] = &[
    Operation::Translate,
    Operation::Delete,
    Operation::Duplicate,
    Operation::SwapTeams,
    Operation::MakePattern,
    Operation::SetNestedKey,
    Operation::RemoveNestedTable,
    Operation::SetLook,
    Operation::PlaceTemplate,
];

/// One thing that a designer might do.
#[derive(Debug)]
struct RandomAction {
    operation: Operation,
    /// These choose the objects to select, or the template to place.
    picks: Vec<Index>,
    /// This is the movement or position, and the source of any other number that is needed.
    vector: DVec3,
}

fn random_action() -> impl Strategy<Value = RandomAction> {
    let picks = prop::collection::vec(any::<Index>(), 1..5);
    let vector = prop::array::uniform3(-9.0..9.0).prop_map(DVec3::from_array);
    (select(OPERATIONS), picks, vector).prop_map(|(operation, picks, vector)| RandomAction {
        operation,
        picks,
        vector,
    })
}

impl RandomAction {
    /// Picks among all of the objects, including those inside patterns.
    fn selection(&self, draft: &Draft) -> Selection {
        let mut parents = draft.child_paths(&path("pattern"));
        parents.push(TomlPath::root());
        let objects: Vec<_> = parents.iter().flat_map(|parent| draft.objects_in(parent)).collect();
        if objects.is_empty() {
            return Selection::new();
        }
        self.picks.iter().map(|pick| pick.get(&objects).clone()).collect()
    }

    /// `action_number` gives each new pattern a name of its own.
    fn edits(&self, draft: &Draft, action_number: usize) -> Vec<Edit> {
        let selected = self.selection(draft);
        let DVec3 { x, y, z } = self.vector;
        match self.operation {
            Operation::Translate => actions::translate(draft, &selected, self.vector),
            Operation::Delete => actions::delete(&selected),
            Operation::Duplicate => actions::duplicate(draft, &selected),
            Operation::SwapTeams => actions::swap_teams(draft, &selected),
            Operation::MakePattern => {
                let name = format!("é {action_number}");
                actions::make_pattern(draft, &selected, &name).unwrap_or_default()
            }
            Operation::SetNestedKey => selected
                .iter()
                .map(|table| Edit::Set(table.key("repeat").key("count"), 3.into()))
                .collect(),
            Operation::RemoveNestedTable => {
                let key = if x < 0.0 { "repeat" } else { "slide" };
                selected.iter().map(|table| Edit::Remove(table.key(key))).collect()
            }
            Operation::SetLook => {
                vec![Edit::Set(path("look.bloom.strength"), (x.abs() / 20.0).into())]
            }
            Operation::PlaceTemplate => {
                let template = self.picks[0].get(&ObjectTemplate::built_in()).clone();
                let pointer = PointerPosition { x: Some(x), y: Some(y), beat: z };
                let center = template.center_for(pointer, SnapGrid { units: None, beats: None });
                template.edits_to_place(draft, center)
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(120))]

    #[test]
    fn undoing_any_edits_restores_the_original_text(
        random_actions in prop::collection::vec(random_action(), 1..14),
    ) {
        let mut session = open_session(MIXED_STYLE_LEVEL);
        let mut versions = vec![session.draft.text.clone()];
        for (number, action) in random_actions.iter().enumerate() {
            let edits = action.edits(&session.draft, number);
            prop_assert!(session.commit(&edits), "{edits:?} in\n{}", session.draft.text);

            let draft = &session.draft;
            prop_assert!(draft.is_valid, "{}\n{}", draft.report, draft.text);
            for comment in PERMANENT_COMMENTS {
                prop_assert!(draft.text.contains(comment));
            }
            versions.push(draft.text.clone());
        }
        // An action that changes nothing makes no undo step.
        versions.dedup();

        for earlier in versions.iter().rev().skip(1) {
            session.undo();
            prop_assert_eq!(&session.draft.text, earlier);
        }
        prop_assert_eq!(&*session.draft.text, MIXED_STYLE_LEVEL);
        prop_assert!(!session.can_undo());

        for _ in &versions {
            session.redo();
        }
        prop_assert_eq!(Some(&session.draft.text), versions.last());
    }
}
