//! A move's own state, to and from the numbers that the character keeps.

use crate::{
    math::Vec3,
    rules::{move_memory::Numbers, MoveId, MoveMemory},
    tolerance::FURTHEST_PLACE,
    world::NodeId,
};

/// What a move remembers. `()`, `bool`, `u32`, `f32`, `f64`, [`Vec3`], [`NodeId`], an `Option` or an
/// array of any of them, and a struct that [`move_state!`] has made are such.
pub trait Memory: Default {
    /// Hands each part to `keeper`, always in the same order. That both stores and restores it.
    fn keep(&mut self, keeper: &mut Keeper);
}

/// Makes a struct that a move can have as its state. It starts as zeros.
///
/// ```
/// surefoot::moves::move_state! {
///     pub struct Rope {
///         anchor: surefoot::moves::Vec3,
///         length: f64,
///     }
/// }
/// ```
#[macro_export]
macro_rules! move_state {
    (
        $(#$about:tt)*
        $visibility:vis struct $name:ident { $($(#$doc:tt)* $seen:vis $field:ident: $kind:ty),* $(,)? }
    ) => {
        $(#$about)*
        #[derive(Clone, Debug, Default)]
        $visibility struct $name { $($(#$doc)* $seen $field: $kind,)* }

        impl $crate::rules::Memory for $name {
            #[inline(always)]
            fn keep(&mut self, keeper: &mut $crate::rules::Keeper) {
                $(keeper.keep(&mut self.$field);)*
            }
        }
    };
}

pub use move_state;

/// The visitor that stores or restores the parts of a [`Memory`].
// All of a visit is inlined, so that its job is known where it is compiled.
#[derive(Debug)]
pub struct Keeper<'a> {
    job: Job<'a>,
    count: usize,
}

#[derive(Debug)]
enum Job<'a> {
    Restore(&'a [f64]),
    Compare { known: &'a [f64], is_same: bool },
    Store(&'a mut Numbers),
}

impl<'a> Keeper<'a> {
    /// Keeps one part.
    #[inline(always)]
    pub fn keep(&mut self, part: &mut impl Memory) -> &mut Self {
        part.keep(self);
        self
    }

    #[inline(always)]
    fn visit(state: &mut impl Memory, job: Job<'a>) -> Job<'a> {
        let mut keeper = Self { job, count: 0 };
        state.keep(&mut keeper);
        keeper.job
    }

    #[inline(always)]
    fn exchange(&mut self, number: f64) -> f64 {
        let at = |numbers: &[f64]| numbers.get(self.count).copied().unwrap_or(0.0);
        let mut result = number;
        match &mut self.job {
            Job::Restore(known) => result = at(known),
            Job::Compare { known, is_same } => *is_same &= at(known) == number,
            Job::Store(numbers) => numbers.push(number),
        }
        self.count += 1;
        result
    }
}

impl MoveMemory {
    #[inline(always)]
    fn numbers_of<T>(&self, id: MoveId) -> Option<&[f64]> {
        let record = (size_of::<T>() > 0).then(|| self.record(id))??;
        Some(&record.numbers)
    }

    /// What the move of this id remembers.
    #[inline(always)]
    pub fn restore<T: Memory>(&self, id: MoveId) -> T {
        let mut state = T::default();
        // Most moves remember nothing most of the time, and a copy for that case is all but free.
        match self.numbers_of::<T>(id) {
            None => Keeper::visit(&mut state, Job::Restore(&[])),
            Some(known) => Keeper::visit(&mut state, Job::Restore(known)),
        };
        state
    }

    #[inline(always)]
    pub(super) fn store<T: Memory>(
        &mut self,
        id: MoveId,
        state: &mut T,
    ) -> Result<(), &'static str> {
        let mut compare = |known| {
            Keeper::visit(
                state,
                Job::Compare {
                    known,
                    is_same: true,
                },
            )
        };
        let job = match self.numbers_of::<T>(id) {
            None => compare(&[]),
            Some(known) => compare(known),
        };
        match job {
            Job::Compare { is_same: true, .. } => Ok(()),
            _ => self.replace(id, state),
        }
    }

    #[inline(never)]
    fn replace(&mut self, id: MoveId, state: &mut impl Memory) -> Result<(), &'static str> {
        let mut is_sane = true;
        self.change(id, |record| {
            record.numbers.clear();
            Keeper::visit(state, Job::Store(&mut record.numbers));
            is_sane = record
                .numbers
                .iter()
                .all(|number| number.abs() < FURTHEST_PLACE);
        });
        is_sane
            .then_some(())
            .ok_or("put a huge number, or not a number, in its state")
    }
}

impl Memory for () {
    #[inline(always)]
    fn keep(&mut self, _: &mut Keeper) {}
}

impl Memory for f64 {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(*self);
    }
}

impl Memory for f32 {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) as f32;
    }
}

impl Memory for u32 {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) as u32;
    }
}

impl Memory for bool {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        *self = keeper.exchange(f64::from(*self)) != 0.0;
    }
}

impl Memory for Vec3 {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        keeper.keep(&mut self.x).keep(&mut self.y).keep(&mut self.z);
    }
}

impl<T: Memory> Memory for Option<T> {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        let (mut is_some, mut value) = (self.is_some(), self.take().unwrap_or_default());
        keeper.keep(&mut is_some).keep(&mut value);
        *self = is_some.then_some(value);
    }
}

impl Memory for NodeId {
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        keeper.keep(&mut self.index).keep(&mut self.generation);
    }
}

impl<T: Memory, const N: usize> Memory for [T; N]
where
    Self: Default,
{
    #[inline(always)]
    fn keep(&mut self, keeper: &mut Keeper) {
        self.iter_mut().for_each(|part| part.keep(keeper));
    }
}
