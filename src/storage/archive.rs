//! Reads a zip in place, and writes one.
//!
//! Nothing is ever unpacked to the disk, so no name in a zip can lead anywhere. A file inside one
//! has a path as if the zip were a folder, such as `pack.zip/levels/one.toml`.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::files::has_extension;
use super::{disk, is_song};
use crate::content::music::SongStream;
use crate::content::own_files::tidy_path;

/// The limits on a pack. The size applies both to a zip and to all that it unpacks to.
pub const MAX_PACK_FILES: usize = 1000;
pub const MAX_PACK_BYTES: u64 = 512 << 20;
pub const TOO_MANY_FILES: &str = "it has more than the limit of 1,000 files";
pub const TOO_LARGE: &str = "it is larger than the limit of 512 MiB";
/// Opening a zip reads its whole list of files, and gives up once it has read this much.
const MAX_LIST_BYTES: usize = 4 << 20;

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// Splits the path of something inside a zip into the zip's path and the name inside it.
pub fn split_at_zip(path: &Path) -> Option<(&Path, String)> {
    let zip = path.ancestors().skip(1).find(|it| is_zip(it) && disk::is_file(it))?;
    let mut parts = Vec::new();
    for component in path.strip_prefix(zip).ok()?.components() {
        match component {
            // A `..` at the zip's top is kept, and so names nothing.
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => {
                drop(parts.pop())
            }
            part => parts.push(part.as_os_str().to_string_lossy()),
        }
    }
    Some((zip, parts.join("/")))
}

/// Returns whether a file or folder of this name is one that systems and tools leave behind.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub struct Archive {
    zip: ZipArchive<RationedReader>,
    /// The index in the zip of each file, by its name with `/` between the parts.
    indices: BTreeMap<String, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::from_stream(disk::open(path)?)
    }

    pub fn from_stream(mut stream: Box<dyn SongStream>) -> io::Result<Self> {
        if stream.seek(SeekFrom::End(0))? > MAX_PACK_BYTES {
            return Err(io::Error::other(TOO_LARGE));
        }
        let bytes_left = Arc::new(AtomicUsize::new(MAX_LIST_BYTES));
        let reader =
            RationedReader { inner: BufReader::new(stream), bytes_left: bytes_left.clone() };
        let zip = ZipArchive::new(reader);
        if bytes_left.swap(usize::MAX, Ordering::Relaxed) == 0 {
            return Err(io::Error::other(format!("{TOO_MANY_FILES}, or is not a whole zip")));
        }
        let zip =
            zip.map_err(|_| io::Error::other("it is not a zip, or is cut short or damaged"))?;

        let mut indices = BTreeMap::new();
        let mut unpacked_bytes: u64 = 0;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let name = entry.name()?;
            // macOS writes an accent as a character of its own, and people type it as part of one.
            let Ok(path) = tidy_path(&String::from_iter(name.nfc())) else { continue };
            let is_folder = name.ends_with(['/', '\\']);
            if !is_folder && !entry.is_symlink() && !path.split('/').any(is_clutter) {
                unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
                indices.insert(path, index);
            }
        }
        if indices.len() > MAX_PACK_FILES {
            return Err(io::Error::other(TOO_MANY_FILES));
        }
        if unpacked_bytes > MAX_PACK_BYTES {
            return Err(io::Error::other(format!("unpacked, {TOO_LARGE}")));
        }
        Ok(Self { zip, indices })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.indices.keys().map(String::as_str)
    }

    /// Returns the zip's own spelling of a name, which may differ in letter case if only one does.
    pub fn locate(&self, name: &str) -> io::Result<&str> {
        let name = String::from_iter(name.nfc());
        if let Some((exact, _)) = self.indices.get_key_value(&name) {
            return Ok(exact);
        }
        let lower_case = name.to_lowercase();
        match Vec::from_iter(self.names().filter(|it| it.to_lowercase() == lower_case)).as_slice() {
            [] => Err(io::Error::new(ErrorKind::NotFound, "the zip has no such file")),
            [only] => Ok(only),
            several => Err(io::Error::other(format!("it could be `{}`", several.join("` or `")))),
        }
    }

    /// Returns up to `max_bytes` from the start of a file.
    pub fn read(&mut self, name: &str, max_bytes: usize) -> io::Result<Vec<u8>> {
        let index = self.indices[self.locate(name)?];
        let entry = self.zip.by_index_data(index)?;
        if entry.encrypted() {
            return Err(io::Error::other("the zip has a password; zip it again without one"));
        }
        use CompressionMethod::{Deflate64, Deflated, Stored};
        if !matches!(entry.compression(), Stored | Deflated | Deflate64) {
            let reason = "the zip uses a method such as LZMA or BZip2; zip it again with Deflate";
            return Err(io::Error::other(reason));
        }
        let damaged = || io::Error::other("the zip is damaged");
        let file = self.zip.by_index(index).map_err(|_| damaged())?;
        // The limits were checked against the size that the zip states, so no more may come out.
        let stated_size = file.size();
        let mut bytes = Vec::new();
        let mut start = file.take((max_bytes as u64).min(stated_size + 1));
        start.read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() as u64 > stated_size { Err(damaged()) } else { Ok(bytes) }
    }
}

/// Builds a zip in memory. The same files always give the same bytes.
pub struct ArchiveBuilder(ZipWriter<Cursor<Vec<u8>>>);

impl ArchiveBuilder {
    pub fn new() -> Self {
        Self(ZipWriter::new(Cursor::new(Vec::new())))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // Most songs are compressed already, and the rest hardly shrink.
        let method = if is_song(name.as_ref()) {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        self.0.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        self.0.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}

/// A reader that fails once it has given out its ration of bytes.
struct RationedReader {
    inner: BufReader<Box<dyn SongStream>>,
    bytes_left: Arc<AtomicUsize>,
}

impl Read for RationedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes_left = self.bytes_left.load(Ordering::Relaxed);
        if bytes_left == 0 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let count = self.inner.read(buffer)?;
        self.bytes_left.store(bytes_left.saturating_sub(count), Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for RationedReader {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
