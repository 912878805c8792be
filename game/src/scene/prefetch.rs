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
    pub fn halves(self) -> [Self; 2] {
        let bytes = self.bytes.div_ceil(2);
        [0, bytes].map(|skipped| Self {
            address: self.address + skipped,
            bytes,
        })
    }

    /// For a value of two cache lines at most.
    #[inline]
    pub fn prefetch_small(self) {
        fetch(self.address);
        fetch(self.address + CACHE_LINE);
    }

    #[inline]
    pub fn prefetch(self) {
        let mut address = self.address;
        while address < self.address + self.bytes {
            for line in 0..4 {
                fetch(address + line * CACHE_LINE);
            }
            address += 4 * CACHE_LINE;
        }
    }
}

#[inline(always)]
fn fetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint. It reads nothing, and cannot fault at any address.
    unsafe {
        use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_address));
    }
}
