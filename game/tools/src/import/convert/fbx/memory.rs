//! The cap on what `ufbx` may allocate, which is what stops a compression bomb.

use surefoot::internal::limits;
use ufbx::AllocatorOpts;

pub(super) fn capped() -> AllocatorOpts {
    AllocatorOpts {
        memory_limit: limits::UNPACKED.most as usize,
        ..Default::default()
    }
}
