//! A move's own state, to and from the numbers that the character keeps.

use crate::{math::Vec3, rules::move_memory::MOST_NUMBERS, tolerance::FURTHEST_PLACE};

/// What a move remembers: up to ten numbers, of which a [`Vec3`] is three. `()`, `bool`, `u32`,
/// `f32`, `f64`, `Vec3` and an `Option` of any of them are such. A struct keeps each field:
///
/// ```
/// # use surefoot::moves::{Keeper, Memory, Vec3};
/// #[derive(Default)]
/// struct Rope {
///     anchor: Vec3,
///     length: f64,
/// }
///
/// impl Memory for Rope {
///     fn keep(&mut self, keeper: &mut Keeper) {
///         keeper.keep(&mut self.anchor).keep(&mut self.length);
///     }
/// }
/// ```
pub trait Memory: Default {
    /// Hands each part to `keeper`, always in the same order. That both stores and restores it.
    fn keep(&mut self, keeper: &mut Keeper);
}

/// Stores or restores the parts of a [`Memory`].
#[derive(Debug)]
pub struct Keeper {
    numbers: [f64; MOST_NUMBERS],
    used: usize,
    is_storing: bool,
}

impl Keeper {
    /// Keeps one part.
    #[inline]
    pub fn keep(&mut self, part: &mut impl Memory) -> &mut Self {
        part.keep(self);
        self
    }

    #[inline]
    pub(super) fn restore<T: Memory>(numbers: [f64; MOST_NUMBERS]) -> T {
        let mut state = T::default();
        state.keep(&mut Self {
            numbers,
            used: 0,
            is_storing: false,
        });
        state
    }

    #[inline]
    pub(super) fn store(state: &mut impl Memory) -> Result<[f64; MOST_NUMBERS], &'static str> {
        let mut keeper = Self {
            numbers: [0.0; MOST_NUMBERS],
            used: 0,
            is_storing: true,
        };
        state.keep(&mut keeper);
        match keeper.numbers.get(..keeper.used) {
            None => Err("keeps more than ten numbers in its state"),
            Some(used) if used.iter().all(|number| number.abs() < FURTHEST_PLACE) => {
                Ok(keeper.numbers)
            }
            Some(_) => Err("put a huge number, or not a number, in its state"),
        }
    }

    #[inline]
    fn exchange(&mut self, number: f64) -> f64 {
        self.used += 1;
        let Some(kept) = self.numbers.get_mut(self.used - 1) else {
            return number;
        };
        if self.is_storing {
            *kept = number;
        }
        *kept
    }
}

impl Memory for () {
    #[inline]
    fn keep(&mut self, _: &mut Keeper) {}
}

impl Memory for f64 {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(*self);
    }
}

impl Memory for f32 {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) as f32;
    }
}

impl Memory for u32 {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) as u32;
    }
}

impl Memory for bool {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) != 0.0;
    }
}

impl Memory for Vec3 {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        keeper.keep(&mut self.x).keep(&mut self.y).keep(&mut self.z);
    }
}

impl<T: Memory> Memory for Option<T> {
    #[inline]
    fn keep(&mut self, keeper: &mut Keeper) {
        let (mut is_some, mut value) = (self.is_some(), self.take().unwrap_or_default());
        keeper.keep(&mut is_some).keep(&mut value);
        *self = is_some.then_some(value);
    }
}
