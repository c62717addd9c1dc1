//! Reads a large song from the disk as it plays, so that its size costs no memory.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::time::SystemTime;

use crate::content::music::{SongSource, SongStream};

/// The size and the time of writing of a file, by which a change to it is noticed.
type FileStamp = (u64, Option<SystemTime>);

fn stamp_of(metadata: &Metadata) -> FileStamp {
    (metadata.len(), metadata.modified().ok())
}

pub struct SongOnDisk {
    path: PathBuf,
    stamp: FileStamp,
}

impl SongOnDisk {
    pub fn new(path: PathBuf, metadata: &Metadata) -> Self {
        Self { path, stamp: stamp_of(metadata) }
    }
}

impl SongSource for SongOnDisk {
    fn byte_count(&self) -> u64 {
        self.stamp.0
    }

    fn open(&self) -> io::Result<Box<dyn SongStream>> {
        Ok(Box::new(UnchangedFile { file: File::open(&self.path)?, stamp: self.stamp }))
    }
}

/// A file that fails to read once it has been rewritten. Its new bytes have not been checked, and
/// at the old offsets they could be played as noise.
struct UnchangedFile {
    file: File,
    stamp: FileStamp,
}

impl Read for UnchangedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.file.read(buffer)?;
        if stamp_of(&self.file.metadata()?) != self.stamp {
            return Err(io::Error::other("it changed while it was being read"));
        }
        Ok(byte_count)
    }
}

impl Seek for UnchangedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_song_that_is_rewritten_stops_reading() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("song.wav");
        std::fs::write(&path, "the first").unwrap();
        let song = SongOnDisk::new(path.clone(), &path.metadata().unwrap());
        let mut stream = song.open().unwrap();
        stream.read_exact(&mut [0; 3]).unwrap();

        std::fs::write(&path, "and the second").unwrap();
        assert!(stream.read_exact(&mut [0; 3]).is_err());
        assert!(song.open().unwrap().read_exact(&mut [0; 3]).is_err());
    }
}
