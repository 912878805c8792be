//! In a browser, files are keys of its storage. The other side of these calls is `executor/web/host.js`.

use super::FromPage;
use fyrox::{asset::manager::ResourceManager, core::SafeLock};
use std::{cell::RefCell, io, path::Path};
use surefoot::Signal;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = surefootHost)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn stored(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn store(key: &str, text: &str) -> Result<(), JsValue>;
    /// Which screen is up, and the touch buttons that it wants, as names with spaces between.
    #[wasm_bindgen(js_name = show)]
    pub fn tell_page(screen: &str, buttons: &str);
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

thread_local! {
    static INBOX: RefCell<Vec<FromPage>> = const { RefCell::new(Vec::new()) };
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

/// Loads all that a level may use, and keeps it, since a level is loaded in one go.
pub fn request_assets(resources: &ResourceManager) {
    let registry = resources.state().resource_registry.clone();
    let assets = Vec::from_iter(registry.safe_lock().inner().values().cloned());
    for path in assets
        .iter()
        .filter(|path| !path.starts_with("data/scenes"))
    {
        std::mem::forget(resources.request_untyped(path));
    }
}

pub fn take_from_page() -> Vec<FromPage> {
    INBOX.take()
}

fn post(news: FromPage) {
    INBOX.with_borrow_mut(|inbox| inbox.push(news));
}

#[wasm_bindgen(js_name = touchButton)]
pub fn touch_button(name: String, is_down: bool) {
    post(FromPage::Button(name, is_down));
}

#[wasm_bindgen(js_name = touchSticks)]
pub fn touch_sticks(right: f32, forward: f32, look_right: f32, look_up: f32) {
    post(FromPage::Sticks(Signal::Sticks {
        left: [right, forward].into(),
        right: [look_right, look_up].into(),
    }));
}

#[wasm_bindgen]
pub fn interrupt() {
    post(FromPage::Interrupt);
}
