//! A desktop has files, and no page round the game.

use super::FromPage;
use std::{fs, io, path::Path};

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    surefoot_files::write_whole(path, text)
}

pub fn take_from_page() -> Vec<FromPage> {
    Vec::new()
}

pub fn tell_page(_screen: &str, _buttons: &str) {}

/// Only the settings decide that here.
pub fn is_fullscreen() -> Option<bool> {
    None
}

/// A level's assets are loaded with it here.
pub fn request_assets(_resources: &fyrox::asset::manager::ResourceManager) {}

/// The engine has the clipboard here.
pub fn copy(_text: &str) -> bool {
    false
}

/// The window library does it here.
pub fn set_fullscreen(_is_on: bool) -> bool {
    false
}

pub fn is_touched() -> bool {
    false
}
