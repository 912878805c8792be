//! A zip line. Register it with `register_mark::<ZipLine>` and `register_move::<ZipLiner>`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::moves::{move_state, Flow, Mark, Move, NodeId, Tick, Vec3};

/// Goes on a long, thin sensor. The cable runs along its own Z, and is ridden toward its +Z end.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a911")]
#[visit(optional)]
pub struct ZipLine {
    /// How fast it is ridden, in metres a second.
    #[reflect(min_value = 0.1, max_value = 100.0)]
    pub speed: f64,
}

impl Default for ZipLine {
    fn default() -> Self {
        Self { speed: 9.0 }
    }
}

impl ScriptTrait for ZipLine {}

/// Catches a `ZipLine` that it meets in the air, and rides it to its end. Jump lets go.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a912")]
#[visit(optional)]
pub struct ZipLiner;

impl ScriptTrait for ZipLiner {}

move_state! {
    pub struct Ride {
        /// It is not caught again before the body has landed.
        line: NodeId,
    }
}

/// From the hands to the nearest point of the cable, the way along that, and how much of it is left.
fn reach_to(line: &Mark<ZipLine>, tick: &Tick) -> (Vec3, Vec3, f64) {
    let hands = tick.feet() + tick.up() * tick.height();
    let (end, way) = (
        line.point(Vec3::Z * line.half_size.z),
        line.point(Vec3::Z) - line.point(Vec3::ZERO),
    );
    let left = (end - hands).dot(way).min(2.0 * line.half_size.z);
    (end - way * left - hands, way, left)
}

impl Move for ZipLiner {
    const NAME: &'static str = "zipping";
    type State = Ride;

    fn every_tick(&self, ride: &mut Ride, tick: &mut Tick) {
        if tick.is_grounded() {
            ride.line = NodeId::NONE;
        }
    }

    fn wants_to_start(&self, ride: &mut Ride, tick: &mut Tick) -> bool {
        let line = tick
            .marks_near::<ZipLine>(0.2)
            .find(|line| line.node != ride.line);
        let line = line.filter(|_| tick.is_in_air());
        line.map(|line| ride.line = line.node).is_some()
    }

    fn update(&self, ride: &mut Ride, tick: &mut Tick) -> Flow {
        let Some(line) = tick.mark::<ZipLine>(ride.line) else {
            return Flow::HandBack;
        };
        let ((to_cable, way, left), start) = (reach_to(&line, tick), tick.feet());
        let velocity = way * line.data.speed;
        if left <= 0.0 || tick.is_pressed("jump") {
            tick.keep_velocity(velocity);
            return Flow::HandBack;
        }
        tick.fly(velocity + (to_cable / tick.dt()).clamp_length_max(6.0));
        tick.turn_toward(way);
        let is_stopped = (tick.feet() - start).dot(way) < 0.1 * line.data.speed * tick.dt();
        Flow::until(is_stopped || tick.is_grounded())
    }
}
