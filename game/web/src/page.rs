//! The calls between a game and its page. The other side is `executor/web/host.js` and `touch.js`.

use crate::FromPage;
use std::cell::RefCell;
use surefoot::Signal;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = surefootHost)]
extern "C" {
    fn fail(cause: &str);
    /// Says which screen is up, and the touch controls that it wants, as names with spaces between.
    #[wasm_bindgen(js_name = show)]
    pub fn tell_page(screen: &str, controls: &str);
}

thread_local! {
    static INBOX: RefCell<Vec<FromPage>> = const { RefCell::new(Vec::new()) };
}

/// Has the page show a panic's message, in place of a picture that has stopped.
/// Call it after making the executor, which sets a hook of its own.
pub fn show_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// What has happened on the page since the last call.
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
