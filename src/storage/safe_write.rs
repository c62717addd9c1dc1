//! Writes files on a desktop so that a crash or a full disk leaves the old contents whole, and so
//! that a file stays what it was: a link, read-only, or somebody else's.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A chain of more symbolic links than this is taken for a loop, as Linux takes it.
const MAX_LINKS: usize = 40;

/// Writes a file atomically, by renaming a temporary file over it.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |out| out.write_all(bytes))
}

/// Does what [`replace`] does, with contents that `write` produces a little at a time.
pub fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = path.metadata().ok();
    match &existing {
        // A device or a pipe, such as /dev/stdout, cannot be replaced, so it is written directly.
        Some(metadata) if !metadata.is_file() => {
            return write_buffered(&File::create(path)?, write);
        }
        // A rename needs permission only for the folder, so it would not notice this.
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }

    let path = follow_links(path)?;
    let temporary = write_temporary_beside(&path, write)?;
    if let Some(metadata) = existing {
        if hard_link_count(&path)? > 1 || copy_owner(&metadata, temporary.as_file()).is_err() {
            return overwrite(&path, temporary);
        }
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.persist(path)?;
    Ok(())
}

/// Writes a new file atomically, and fails if the file already exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_temporary_beside(path, |out| out.write_all(bytes))?.persist_noclobber(path)?;
    Ok(())
}

/// Returns the file that `path` leads to, even if that does not exist, so that a link survives.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(target);
        // The folder may be on a disk that is unplugged, so it must not be made again here.
        if !folder_of(&path).is_dir() {
            let reason = format!("it is a link to {}, whose folder is gone", path.display());
            return Err(io::Error::new(ErrorKind::NotFound, reason));
        }
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}

/// Copies `new_contents` into the file itself, for a file that a rename would part from its other
/// names or its owner. That is not atomic, so the copy is kept if it fails half-way.
fn overwrite(path: &Path, mut new_contents: NamedTempFile) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    new_contents.rewind()?;
    let copied = io::copy(new_contents.as_file_mut(), &mut file)
        .and_then(|length| file.set_len(length))
        .and_then(|()| file.sync_all());
    copied.map_err(|error| {
        new_contents.disable_cleanup(true);
        let reason = format!("{}; it is whole in {}", error.kind(), new_contents.path().display());
        io::Error::new(error.kind(), reason)
    })
}

fn hard_link_count(path: &Path) -> io::Result<u64> {
    cfg_select! {
        windows => Ok(winapi_util::file::information(File::open(path)?)?.number_of_links()),
        _ => Ok(std::os::unix::fs::MetadataExt::nlink(&path.metadata()?)),
    }
}

#[cfg(unix)]
fn copy_owner(from: &Metadata, to: &File) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    let owner_of = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    // Some file systems have no owners, and refuse even a change that changes nothing.
    if owner_of(from) == owner_of(&to.metadata()?) {
        return Ok(());
    }
    std::os::unix::fs::fchown(to, Some(from.uid()), Some(from.gid()))
}

/// On Windows a new file takes its access rights from its folder, and not from its owner.
#[cfg(windows)]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes and syncs a temporary file in the folder of `path`, creating the folder if necessary.
fn write_temporary_beside(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    std::fs::create_dir_all(folder)?;
    // tempfile would make the file private. Opening it here gives it the usual permissions.
    let file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    write_buffered(file.as_file(), write)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use tempfile::TempDir;

    use super::*;

    /// Returns a folder, the path of a file in it that holds "the old text", and an unused path.
    fn folder_with_file() -> (TempDir, PathBuf, PathBuf) {
        let folder = TempDir::new().unwrap();
        let [file, other] = ["file", "other"].map(|name| folder.path().join(name));
        fs::write(&file, "the old text").unwrap();
        (folder, file, other)
    }

    #[test]
    fn a_read_only_file_is_refused_and_kept() {
        let (_folder, file, _) = folder_with_file();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
        assert_eq!(replace(&file, b"new").unwrap_err().to_string(), "it is read-only");
        assert_eq!(fs::read(&file).unwrap(), b"the old text");
    }

    #[test]
    fn a_hard_link_stays_one_file_and_nothing_is_left_beside_it() {
        let (folder, file, link) = folder_with_file();
        fs::hard_link(&file, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_link_whose_target_is_gone_stays_a_link() {
        let (folder, file, link) = folder_with_file();
        symlink("file", &link).unwrap();
        fs::remove_file(&file).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");

        for (name, target, reason) in [("a", "disk/file", "is gone"), ("b", "b", "back to itself")]
        {
            let link = folder.path().join(name);
            symlink(target, &link).unwrap();
            assert!(replace(&link, b"new").unwrap_err().to_string().contains(reason));
            assert!(link.is_symlink());
        }
    }

    #[test]
    fn a_file_keeps_its_owner_and_its_permissions() {
        let (_folder, file, _) = folder_with_file();
        // Only root can give a file away. For anyone else, this tests the permissions alone.
        chown(&file, Some(4321), Some(4321)).ok();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o646)).unwrap();
        let identity = || file.metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = identity();
        replace(&file, b"new").unwrap();
        assert_eq!(identity(), before);
    }
}
