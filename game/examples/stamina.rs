//! Stamina. Register it with `surefoot::moves::register_move::<Stamina>(&context)`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::{
    moves::{Flow, Meter, Move, MoveKind, Tick},
    Sprinter, WallClimber, WallRunner,
};

/// A HUD reads it with `character.meter(&STAMINA)`, and another move may `spend` it.
pub const STAMINA: Meter = Meter::new("stamina", 1.0);

const TIRING: [&str; 3] = [Sprinter::NAME, WallClimber::NAME, WallRunner::NAME];

/// Sprinting, climbing and wall running tire the body. Once it is spent, it must rest in full.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a918")]
#[visit(optional)]
pub struct Stamina {
    /// How long it can go on for, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0)]
    pub endurance: f64,
    /// How long a full rest on the ground takes, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0)]
    pub recovery: f64,
}

impl Default for Stamina {
    fn default() -> Self {
        Self {
            endurance: 4.0,
            recovery: 2.0,
        }
    }
}

impl ScriptTrait for Stamina {}

/// It is on while the body is exhausted, so the state machine has `isExhausted`.
impl Move for Stamina {
    const NAME: &'static str = "exhausted";
    const KIND: MoveKind = MoveKind::Modifies;
    type State = ();

    fn every_tick(&self, _: &mut (), tick: &mut Tick) {
        if TIRING.iter().any(|name| tick.is_on(name)) {
            tick.add_to_meter(&STAMINA, -tick.dt() / self.endurance);
        } else if tick.is_grounded() {
            tick.add_to_meter(&STAMINA, tick.dt() / self.recovery);
        }
        if tick.is_on(Self::NAME) {
            TIRING.iter().for_each(|name| tick.block(name));
        }
    }

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        tick.meter(&STAMINA) == 0.0
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        Flow::until(tick.meter(&STAMINA) == STAMINA.capacity())
    }
}
