//! Living in a game that pauses, saves, draws and changes things by scripts of its own.

mod drawing;
mod executor;
mod own_events;
mod pause;
mod physics;
mod saved_games;

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, mesh::surface::SurfaceData, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{FollowCamera, MovingPlatform, OrbitCamera};

type Deed = fn(&mut Graph, Handle<Node>, u32);

/// A game's own script, which does something to its `target` in each tick, counted from 1.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d5b7c1a-3e62-4f89-a4d7-6b2e9c8f1a01")]
struct Meddler {
    target: Handle<Node>,
    ticks: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    deed: Option<Deed>,
}

impl ScriptTrait for Meddler {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.ticks += 1;
        self.deed.unwrap()(&mut ctx.scene.graph, self.target, self.ticks);
        Ok(())
    }
}

fn meddler(target: Handle<Node>, deed: Deed) -> Meddler {
    Meddler {
        target,
        ticks: 0,
        deed: Some(deed),
    }
}

fn cube(build: &mut impl Build, parent: Handle<Node>) -> Handle<Node> {
    build.mesh(parent, SurfaceData::make_cube(Matrix4::identity()))
}

/// It starts with its top at a height of 0, and goes up and along.
fn lift(site: &mut Site) -> Handle<Node> {
    let lift = site.platform("Lift", [0.0, -0.5], [8.0, 1.0]);
    let mut script = MovingPlatform::default();
    *script.waypoints = vec![Vector3::new(0.0, 3.0, 0.0), Vector3::new(2.0, 3.0, 0.0)];
    site.attach(lift, script)
}

fn following_camera(site: &mut Site) -> Handle<Node> {
    let camera = site.camera();
    match site.space {
        Space::Solid => site.attach(camera, OrbitCamera::default()),
        Space::Flat => site.attach(camera, FollowCamera::default()),
    }
}

#[track_caller]
fn assert_same_place(place: Vector3<f32>, expected: Vector3<f32>) {
    assert!(
        (place - expected).norm() < 1e-3,
        "{place:?} is not {expected:?}"
    );
}
