//! Fetching memory ahead of its use. The engine's step pushes every node and script out of the
//! processor's near caches, and waiting for them would be a third of a character's cost.

use smallvec::SmallVec;
use std::ops::Range;

const CACHE_LINE: usize = 64;

/// Where a value was last seen. It is never read through, so it may outlive the value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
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

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// These `bytes` of it. Where they are constants, this takes no loop.
    #[inline(always)]
    pub fn prefetch_part(self, bytes: Range<usize>) {
        for line in 0..bytes.len().div_ceil(CACHE_LINE) {
            fetch(self.address + bytes.start + line * CACHE_LINE);
        }
    }

    /// For a value of one cache line.
    #[inline]
    pub fn prefetch_line(self) {
        fetch(self.address);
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

/// The cache lines of many small values.
#[derive(Clone, Debug, Default)]
pub struct Lines(SmallVec<[usize; 24]>);

impl Lines {
    #[inline]
    pub fn prefetch(&self) {
        self.0.iter().copied().for_each(fetch);
    }
}

impl FromIterator<Footprint> for Lines {
    fn from_iter<I: IntoIterator<Item = Footprint>>(footprints: I) -> Self {
        let ends = footprints
            .into_iter()
            .flat_map(|Footprint { address, bytes }| [address, address + bytes.saturating_sub(1)]);
        let mut lines: SmallVec<[usize; 24]> =
            ends.map(|end| end / CACHE_LINE * CACHE_LINE).collect();
        lines.sort_unstable();
        lines.dedup();
        Self(lines)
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
