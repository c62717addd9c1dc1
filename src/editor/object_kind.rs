//! The kinds of object that a level holds, and where in its file their tables are.

use serde_json::Value as Json;

use super::{TomlPath, TomlTree};

/// The depth of an object's path at the top of the file, such as `obstacle[3]`.
const TOP_LEVEL_DEPTH: usize = 2;
/// The depth of an object's path inside a pattern, such as `pattern.gates.obstacle[3]`.
const IN_PATTERN_DEPTH: usize = 4;
/// The depth of a boss's part or phase, such as `boss.phase[1]`.
const IN_BOSS_DEPTH: usize = 3;
/// The depth of an object's path inside a phase, such as `boss.phase[1].obstacle[3]`.
const IN_PHASE_DEPTH: usize = 5;

/// What an object is. Where objects overlap on the plan, a click picks the kind that sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ObjectKind {
    Pickup,
    Enemy,
    Obstacle,
    Scenery,
    Checkpoint,
    SpeedChange,
    Cue,
    Bend,
    CameraMove,
    Terrain,
    /// A `[[place]]`, which puts a copy of a pattern on the track.
    PlacedPattern,
    Boss,
    BossPart,
    BossPhase,
}

impl ObjectKind {
    /// The kinds that a level or a pattern holds arrays of, which is all but those of the boss.
    pub const IN_ARRAYS: &[Self] = &[
        Self::Obstacle,
        Self::Enemy,
        Self::Pickup,
        Self::Scenery,
        Self::Checkpoint,
        Self::SpeedChange,
        Self::Cue,
        Self::Bend,
        Self::CameraMove,
        Self::Terrain,
        Self::PlacedPattern,
    ];

    /// The key under which a level file holds objects of this kind.
    pub fn key(self) -> &'static str {
        match self {
            Self::Obstacle => "obstacle",
            Self::Enemy => "enemy",
            Self::Pickup => "pickup",
            Self::Scenery => "scenery",
            Self::Checkpoint => "checkpoint",
            Self::SpeedChange => "speed_change",
            Self::Cue => "cue",
            Self::Bend => "bend",
            Self::CameraMove => "camera",
            Self::Terrain => "terrain",
            Self::PlacedPattern => "place",
            Self::Boss => "boss",
            Self::BossPart => "part",
            Self::BossPhase => "phase",
        }
    }

    /// The kind of the object whose table is at `path`, or `None` if that is not an object's path.
    pub fn from_path(path: &TomlPath) -> Option<Self> {
        match (path.depth(), path.key_at(0), path.key_at(1)) {
            (1, "boss", _) => Some(Self::Boss),
            (IN_BOSS_DEPTH, "boss", "part") => Some(Self::BossPart),
            (IN_BOSS_DEPTH, "boss", "phase") => Some(Self::BossPhase),
            (TOP_LEVEL_DEPTH, ..)
            | (IN_PATTERN_DEPTH, "pattern", _)
            | (IN_PHASE_DEPTH, "boss", "phase")
                if path.last_key().is_empty() =>
            {
                let array_key = path.key_from_end(1);
                Self::IN_ARRAYS.iter().copied().find(|kind| kind.key() == array_key)
            }
            _ => None,
        }
    }

    /// The part of a level's JSON Schema that describes the table of one object of this kind.
    pub fn schema_in(self, level_schema: &Json) -> &Json {
        let properties = &level_schema["properties"];
        match self {
            Self::Boss => &properties["boss"],
            Self::BossPart => &properties["boss"]["properties"]["part"]["additionalProperties"],
            Self::BossPhase => &properties["boss"]["properties"]["phase"]["items"],
            _ => &properties[self.key()]["items"],
        }
    }

    /// Whether objects of this kind have a shape and a position. The others have only a beat.
    pub fn has_shape(self) -> bool {
        matches!(self, Self::Pickup | Self::Enemy | Self::Obstacle | Self::Scenery | Self::BossPart)
    }

    /// Whether the `x` and `y` of such an object say where it is. A camera move has those keys too,
    /// but they say what it does.
    pub fn has_position(self) -> bool {
        self.has_shape() || self == Self::PlacedPattern
    }
}

/// Whether the object at `table` is an entry of one of the arrays at the top of the file.
pub(super) fn is_in_top_level_array(table: &TomlPath) -> bool {
    table.depth() == TOP_LEVEL_DEPTH
}

/// Whether the object at `table` is part of a pattern's definition.
pub fn is_inside_pattern(table: &TomlPath) -> bool {
    table.key_at(0) == "pattern"
}

pub(super) fn part_path(name: &str) -> TomlPath {
    TomlPath::top_level("boss").key("part").key(name)
}

pub fn phase_path(phase_index: usize) -> TomlPath {
    TomlPath::top_level("boss").key("phase").index(phase_index)
}

/// The index of the boss phase that `path` is, or is inside.
pub fn phase_of(path: &TomlPath) -> Option<usize> {
    path.index_at(2).filter(|_| path.key_at(0) == "boss" && path.key_at(1) == "phase")
}

/// The paths of the objects that are directly in `parent`, which is the root, a pattern or a phase.
pub(super) fn objects_in(tree: &TomlTree, parent: &TomlPath) -> Vec<TomlPath> {
    let is_array_entry = |path: &TomlPath| path.last_key().is_empty();
    ObjectKind::IN_ARRAYS
        .iter()
        .flat_map(|kind| tree.child_paths(&parent.key(kind.key())))
        .filter(is_array_entry)
        .collect()
}
