//! Where a song's bytes come from. `content` opens no files, so whoever loads a song provides this.

use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;

/// One reading of a song's file, with a position of its own.
pub trait SongStream: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> SongStream for T {}

/// A song's file, which is opened once for each time that it is played.
pub trait SongSource: Send + Sync {
    fn byte_count(&self) -> u64;

    fn open(&self) -> io::Result<Box<dyn SongStream>>;
}

/// The bytes of a whole file. Cloning shares them.
#[derive(Clone)]
pub struct SongInMemory(Arc<Vec<u8>>);

impl SongInMemory {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl AsRef<[u8]> for SongInMemory {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl SongSource for SongInMemory {
    fn byte_count(&self) -> u64 {
        self.0.len() as u64
    }

    fn open(&self) -> io::Result<Box<dyn SongStream>> {
        Ok(Box::new(Cursor::new(self.clone())))
    }
}
