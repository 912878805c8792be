//! The core as a WebAssembly module with no imports. `tests/wasm` feeds it trials.

use std::cell::RefCell;

thread_local! {
    static TRIAL: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Adds a byte to the trial's text.
#[no_mangle]
pub extern "C" fn push(byte: u8) {
    TRIAL.with_borrow_mut(|trial| trial.push(byte));
}

/// Plays the text so far, and gives its trace's hash, or 0 if it cannot be played.
#[no_mangle]
pub extern "C" fn play() -> u64 {
    core_tests::traces::hash_of(&String::from_utf8_lossy(&TRIAL.take())).unwrap_or(0)
}
