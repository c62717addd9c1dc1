//! `pack.toml`, the optional file that names a pack of levels and puts them in order.

use super::format::{Located, table};
use super::reader::{self, DiagnosticReport, NO_LOOK, Problems, SourceFile};

pub const PACK_FILE_NAME: &str = "pack.toml";
pub const MAX_PACK_LEVELS: usize = 200;

table! {
    pub struct PackFile {
        /// The name that lists give the pack. If left out, it is that of the folder or the zip.
        #[schemars(length(min = 1, max = 200))]
        name: Option<String>,
        /// Who made the pack. If left out, its levels' authors are shown.
        #[schemars(length(min = 1, max = 200))]
        author: Option<String>,
        /// Who made its music. If left out, its levels' artists are shown.
        #[schemars(length(min = 1, max = 200))]
        artist: Option<String>,
        /// A sentence or two about it.
        #[schemars(length(min = 1, max = 1000))]
        about: Option<String>,
        /// The files of its levels, in order. Any that are left out follow, in order of name.
        #[schemars(length(max = MAX_PACK_LEVELS))]
        levels: Vec<Located<String>>,
    }
}

impl PackFile {
    /// Reads the file. `level_paths` are the pack's levels, from the folder that the file is in.
    /// Also returns the indices of those levels in the order in which to list them.
    pub fn read(
        source: &SourceFile,
        level_paths: &[String],
    ) -> Result<(Self, Vec<usize>), DiagnosticReport> {
        reader::read_file(source, &reader::schema_of::<Self>(&NO_LOOK), |file: Self, problems| {
            let listed = file.levels.iter().filter_map(|it| find_level(it, level_paths, problems));
            let order = indexmap::IndexSet::<usize>::from_iter(listed.chain(0..level_paths.len()));
            (file, Vec::from_iter(order))
        })
    }
}

/// A level can be named with or without its `.toml`, and in any letter case.
fn find_level(name: &Located<String>, paths: &[String], problems: &mut Problems) -> Option<usize> {
    let comparable = |path: &str| {
        let path = path.replace('\\', "/").to_lowercase();
        path.trim_start_matches("./").trim_end_matches(".toml").to_owned()
    };
    let wanted = comparable(name);
    let index = paths.iter().position(|path| comparable(path) == wanted);
    if index.is_none() {
        problems.unknown_name(name.span, "level", name, paths.iter().map(String::as_str));
    }
    index
}
