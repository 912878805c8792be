//! Fetching memory ahead of its use. The engine's step pushes every node and script out of the
//! processor's near caches, and waiting for them would be a third of a character's cost.

const CACHE_LINE: usize = 64;

/// Where a value was last seen. It is never read through, so it may outlive the value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    address: usize,
    bytes: usize,
}

impl Footprint {
    pub fn of<T: ?Sized>(value: &T) -> Self {
        Self {
            address: std::ptr::from_ref(value).addr(),
            bytes: size_of_val(value),
        }
    }

    #[inline]
    pub fn prefetch(self) {
        for _address in (self.address..self.address + self.bytes).step_by(CACHE_LINE) {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a prefetch is only a hint. It reads nothing, and cannot fault at any address.
            unsafe {
                use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T1};
                _mm_prefetch::<_MM_HINT_T1>(std::ptr::without_provenance(_address));
            }
        }
    }
}
