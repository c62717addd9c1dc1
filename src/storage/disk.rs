//! The file system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use tempfile::NamedTempFile;

use super::FileError;

/// `PHASEWING_HOME`, or else the platform's folder for an application's data.
pub fn data_folder() -> PathBuf {
    let chosen =
        std::env::var_os("PHASEWING_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::ProjectDirs::from("", "", "Phasewing")?.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or(".phasewing".into())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn modified_time(path: &Path) -> Option<DateTime<Utc>> {
    path.metadata().and_then(|found| found.modified()).ok().map(DateTime::from)
}

pub fn list_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.is_file()).collect()
}

/// Where to read a file that a level in `folder` names, unless it should not be read.
pub fn resolve_level_asset(folder: &Path, path: &Path) -> Result<PathBuf, String> {
    let resolve = |path: &Path| {
        path.canonicalize().map_err(|cause| FileError::reading(path)(cause).to_string())
    };
    let (name, real) = (path.display(), resolve(path)?);
    if !real.starts_with(resolve(&folder.join("."))?) {
        return Err(format!("{name} is a link that leads out of the level's folder"));
    }
    // Reading a pipe would wait for ever.
    if !real.is_file() {
        return Err(format!("{name} is not a file"));
    }
    Ok(path.to_owned())
}

pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe cannot be replaced, and a link should stay one.
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or(path.to_owned());
    let file = staged(&path, bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened as any other file is, so that it gets the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
