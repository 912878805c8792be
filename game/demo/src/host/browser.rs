//! In a browser, files are keys of its storage. The other side of these calls is `executor/web/host.js`.

use std::{io, path::Path};
pub use surefoot_web::{request_assets, take_from_page, tell_page};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = surefootHost)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn stored(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn store(key: &str, text: &str) -> Result<(), JsValue>;
    pub fn copy(text: &str) -> bool;
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> Option<bool>;
    /// The whole page, so that the touch controls come along.
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_on: bool) -> bool;
    /// Whether the screen was the last thing used.
    #[wasm_bindgen(js_name = isTouched)]
    pub fn is_touched() -> bool;
}

pub fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let text = stored(&path.to_string_lossy()).ok().flatten();
    Ok(text.ok_or(io::ErrorKind::NotFound)?.into_bytes())
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    store(&path.to_string_lossy(), text).map_err(|_| io::ErrorKind::PermissionDenied.into())
}
