//! The moves that one character has.

use super::{Flow, Move, MoveInfo, Tick};
use crate::{
    math::Vec3,
    rules::{Buttons, Motion, MoveId},
};
use std::{any::Any, cmp::Reverse, fmt::Debug};

/// A character's moves, with their settings, in the order in which they are asked.
#[derive(Clone, Debug, Default)]
pub struct Moves(pub(super) Vec<Entry>);

#[derive(Debug)]
pub(super) struct Entry {
    pub info: &'static MoveInfo,
    pub rules: Box<dyn AnyMove>,
}

impl Clone for Entry {
    fn clone(&self) -> Self {
        Self {
            info: self.info,
            rules: self.rules.boxed(),
        }
    }
}

impl Moves {
    /// Adds a move, unless one of its name is here already, and says whether it has.
    pub fn add<M: Move>(&mut self, rules: M) -> bool {
        let info = const { &MoveInfo::of::<M>() };
        let is_new = self.info(info.id).is_none();
        if is_new {
            for button in info.buttons.iter().filter(|button| button.is_extra()) {
                Buttons::declare(button.name);
            }
            self.0.push(Entry {
                info,
                rules: Box::new(rules),
            });
            self.0
                .sort_by_key(|entry| (Reverse(entry.info.priority), entry.info.name));
        }
        is_new
    }

    pub fn retain(&mut self, is_kept: impl Fn(MoveId) -> bool) {
        self.0.retain(|entry| is_kept(entry.info.id));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The records that a tick will read: each move's entry, and its settings.
    pub fn records(&self) -> impl Iterator<Item = (&impl Sized, &(impl ?Sized + Any))> {
        self.0
            .iter()
            .map(|entry| (entry, &*entry.rules as &dyn Any))
    }

    pub fn infos(&self) -> impl Iterator<Item = &MoveInfo> {
        self.0.iter().map(|entry| entry.info)
    }

    #[inline]
    pub fn info(&self, id: MoveId) -> Option<&MoveInfo> {
        self.infos().find(|info| info.id == id)
    }

    /// The longest [`Move::extra_distance`], up to a hundred metres.
    pub fn extra_distance(&self) -> f64 {
        let distances = self.0.iter().map(|entry| entry.rules.declared_distance());
        distances.fold(0.0, f64::max).min(100.0)
    }

    /// The move that has the body.
    pub fn active(&self, motion: &Motion) -> Option<&MoveInfo> {
        self.info(motion.taken_by()?)
    }

    #[inline]
    pub fn get<M: Move>(&self) -> Option<&M> {
        let entry = self
            .0
            .iter()
            .find(|entry| entry.info.id == const { MoveId::of(M::NAME) })?;
        (&*entry.rules as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_mut<M: Move>(&mut self) -> Option<&mut M> {
        let entry = self
            .0
            .iter_mut()
            .find(|entry| entry.info.id == const { MoveId::of(M::NAME) })?;
        (&mut *entry.rules as &mut dyn Any).downcast_mut()
    }
}

/// A [`Move`] of any type. Each call gives it its state, and keeps what it leaves there.
pub(super) trait AnyMove: Any + Debug + Send + Sync {
    fn boxed(&self) -> Box<dyn AnyMove>;
    fn run_every_tick(&self, tick: &mut Tick);
    fn ask_to_start(&self, tick: &mut Tick) -> bool;
    fn run_update(&self, tick: &mut Tick) -> Flow;
    fn ask_to_catch(&self, tick: &mut Tick, from: Vec3) -> bool;
    fn declared_distance(&self) -> f64;
}

impl<M: Move> AnyMove for M {
    fn boxed(&self) -> Box<dyn AnyMove> {
        Box::new(self.clone())
    }

    fn declared_distance(&self) -> f64 {
        self.extra_distance()
    }

    fn run_every_tick(&self, tick: &mut Tick) {
        with_state::<M, _>(tick, |state, tick| self.every_tick(state, tick));
    }

    fn ask_to_start(&self, tick: &mut Tick) -> bool {
        with_state::<M, _>(tick, |state, tick| self.wants_to_start(state, tick)).unwrap_or(false)
    }

    fn run_update(&self, tick: &mut Tick) -> Flow {
        let before = (
            tick.raw.motor.feet,
            tick.raw.motion.mode,
            tick.raw.motion.momentum,
        );
        with_state::<M, _>(tick, |state, tick| self.update(state, tick)).unwrap_or_else(|| {
            // One that goes wrong on every tick must not keep the body from falling.
            (
                tick.raw.motor.feet,
                tick.raw.motion.mode,
                tick.raw.motion.momentum,
            ) = before;
            Flow::HandBack
        })
    }

    fn ask_to_catch(&self, tick: &mut Tick, from: Vec3) -> bool {
        with_state::<M, _>(tick, |state, tick| self.catches(state, tick, from)).unwrap_or(false)
    }
}

/// None where the move has asked for the impossible. It then starts afresh.
#[inline]
fn with_state<M: Move, T>(
    tick: &mut Tick,
    call: impl FnOnce(&mut M::State, &mut Tick) -> T,
) -> Option<T> {
    let id = const { MoveId::of(M::NAME) };
    let mut state = tick.raw.motion.moves.restore(id);
    tick.asking = id;
    let answer = call(&mut state, tick);
    let memory = &mut tick.raw.motion.moves;
    let stored = tick
        .fault
        .take()
        .map_or_else(|| memory.store(id, &mut state), Err);
    if let Err(fault) = stored {
        memory.change(id, |record| record.numbers.clear());
        tick.raw.outcome.fault = Some((M::NAME, fault));
        return None;
    }
    Some(answer)
}
