//! A rope to swing on. Register it with `register_mark::<Rope>` and `register_move::<RopeSwinger>`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{move_state, Flow, Move, NodeId, Tick, Vec3};

/// Goes on a tall, thin sensor. The rope hangs from the top of that.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a913")]
#[visit(optional)]
pub struct Rope {
    /// How hard the stick swings a body on it, in metres a second squared.
    #[reflect(min_value = 0.0, max_value = 50.0)]
    pub pumping: f64,
}

impl Default for Rope {
    fn default() -> Self {
        Self { pumping: 3.0 }
    }
}

impl ScriptTrait for Rope {}

/// Catches a `Rope` that it meets in the air, and swings. Jump lets go, with the swing's speed.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a914")]
#[visit(optional)]
pub struct RopeSwinger;

impl ScriptTrait for RopeSwinger {}

move_state! {
    /// A script can draw the rope from this, with `Character::move_state`.
    pub struct Swing {
        /// It is not caught again before the body has landed.
        pub rope: NodeId,
        pub length: f64,
        velocity: Vec3,
    }
}

fn hands(tick: &Tick) -> Vec3 {
    tick.feet() + tick.up() * (0.9 * tick.height())
}

impl Move for RopeSwinger {
    const NAME: &'static str = "on_rope";
    type State = Swing;

    fn every_tick(&self, swing: &mut Swing, tick: &mut Tick) {
        if tick.is_grounded() {
            *swing = Swing::default();
        }
    }

    fn wants_to_start(&self, swing: &mut Swing, tick: &mut Tick) -> bool {
        let rope = tick
            .marks_near::<Rope>(0.1)
            .find(|rope| rope.node != swing.rope);
        let Some(rope) = rope.filter(|_| tick.is_in_air()) else {
            return false;
        };
        let length = hands(tick).distance(rope.point(Vec3::Y * rope.half_size.y));
        (swing.rope, swing.length, swing.velocity) = (rope.node, length, tick.velocity());
        true
    }

    fn update(&self, swing: &mut Swing, tick: &mut Tick) -> Flow {
        let Some(rope) = tick.mark::<Rope>(swing.rope) else {
            return Flow::HandBack;
        };
        if tick.is_pressed("jump") {
            tick.keep_velocity(swing.velocity);
            tick.jump(swing.velocity.y.max(0.0) + 0.5 * tick.jump_speed());
            return Flow::HandBack;
        }
        // It falls freely, and the rope takes back whatever would stretch it.
        let (dt, from, top) = (
            tick.dt(),
            hands(tick),
            rope.point(Vec3::Y * rope.half_size.y),
        );
        let pull = tick.stick_direction() * rope.data.pumping - tick.up() * tick.gravity();
        let free = from + (swing.velocity + pull * dt) * dt;
        tick.fly((top + (free - top).clamp_length_max(swing.length) - from) / dt);
        swing.velocity = (hands(tick) - from) / dt;
        Flow::until(tick.is_grounded())
    }
}
