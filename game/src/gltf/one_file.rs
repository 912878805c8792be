//! A file system of one file, in memory: the only way to hand the engine's importer some bytes.

use fyrox::{
    asset::io::{ResourceIo, ResourceIoFuture},
    core::io::FileError,
};
use std::{ffi::OsStr, future::ready, io::ErrorKind, path::Path, path::PathBuf};

pub(super) struct OneFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

type Done<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

fn refusal<T>(kind: ErrorKind) -> Result<T, FileError> {
    Err(FileError::Io(kind.into()))
}

fn read_only() -> Result<(), FileError> {
    refusal(ErrorKind::ReadOnlyFilesystem)
}

impl ResourceIo for OneFile {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(ready(if self.exists_sync(path) {
            Ok(self.bytes.clone())
        } else {
            refusal(ErrorKind::NotFound)
        }))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        path == self.path
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Done<'a> {
        Box::pin(ready(read_only()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Done<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Done<'a> {
        Box::pin(ready(read_only()))
    }
}
