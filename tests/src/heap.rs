//! Counts what each thread allocates.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    static COUNTS: Cell<Counts> = const { Cell::new(Counts { allocations: 0, bytes_held: 0, peak: 0 }) };
}

#[derive(Clone, Copy, Debug)]
pub struct Counts {
    pub allocations: u64,
    pub bytes_held: i64,
    /// The most that has been held since [`forget_peak`].
    pub peak: i64,
}

/// This thread's counts so far.
pub fn counts() -> Counts {
    COUNTS.get()
}

pub fn forget_peak() {
    let now = counts();
    COUNTS.set(Counts {
        peak: now.bytes_held,
        ..now
    });
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(allocations: u64, bytes: i64) {
    let before = counts();
    COUNTS.set(Counts {
        allocations: before.allocations + allocations,
        bytes_held: before.bytes_held + bytes,
        peak: before.peak.max(before.bytes_held + bytes),
    });
}

// SAFETY: every call goes to the system's allocator unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as i64);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(0, -(layout.size() as i64));
        System.dealloc(pointer, layout)
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as i64 - layout.size() as i64);
        System.realloc(pointer, layout, size)
    }
}
