//! Plain players, each with its scripts and its camera.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        mesh::surface::{CYLINDER, SPHERE},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType::KinematicPositionBased,
    },
};

use surefoot_core::rules::Feel;

use super::{
    look::Look,
    parts::{
        add_family, mesh, placed, Extent,
        Space::{Flat, Solid},
    },
};
use crate::{
    camera::{FollowCamera, OrbitCamera},
    level::Respawner,
    scripts::{LadderClimber, Player2D, PlayerMovement, RunnerJump, WallClimber},
};

const RADIUS: f32 = 0.35;
const HEIGHT: f32 = 1.8;
const BOX: Extent = Extent::new([0.0, 0.8, 0.0], [0.8, 1.6, 1.0]);

pub(super) fn third_person(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    // The script's own defaults have no momentum, so that stored scenes play as they did.
    let mut movement = PlayerMovement::default();
    movement.set_feel(Feel::Agile);
    let base = base
        .with_script(movement)
        .with_script(WallClimber::default())
        .with_script(LadderClimber::default())
        .with_script(Respawner::default());
    let straight = HEIGHT - 2.0 * RADIUS;
    let collider = ColliderBuilder::new(placed("Collider", Vector3::y() * HEIGHT / 2.0))
        .with_shape(ColliderShape::capsule_y(straight / 2.0, RADIUS))
        .build_node();
    let camera = placed("Camera", Vector3::new(0.0, 2.5, -5.0)).with_script(OrbitCamera::default());
    let children = [collider, CameraBuilder::new(camera).build_node()];
    let body = add_family(graph, Solid.body(base, KinematicPositionBased), children);

    let round = |name, shape, height, size, look| {
        let base = Extent::new([0.0, height, 0.0], size).filled_by(name);
        mesh(base, shape, look).build_node()
    };
    let trunk = [RADIUS, straight, RADIUS];
    let visor = Extent::new([0.0, 1.42, 0.26], [0.42, 0.14, 0.22]);
    let ball = |name, height| round(name, SPHERE.resource(), height, [RADIUS; 3], Look::Body);
    let shapes = [
        ball("Foot", RADIUS),
        round("Trunk", CYLINDER.resource(), RADIUS, trunk, Look::Body),
        ball("Head", HEIGHT - RADIUS),
        Solid.visual("Visor", visor, Look::Visor),
    ];
    add_model(graph, body, shapes)
}

pub(super) fn platformer(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    let base = base
        .with_script(Player2D::default())
        .with_script(LadderClimber::default())
        .with_script(Respawner::default());
    side_on(base, graph)
}

pub(super) fn runner(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    side_on(base.with_script(RunnerJump::default()), graph)
}

fn side_on(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    let camera = placed("Camera", Vector3::new(0.0, 2.0, -10.0));
    let camera = CameraBuilder::new(camera.with_script(FollowCamera::default()))
        .with_projection(Projection::Orthographic(OrthographicProjection {
            vertical_size: 8.0,
            ..Default::default()
        }))
        .build_node();
    let children = [Flat.collider(BOX, false), camera];
    let body = add_family(graph, Flat.body(base, KinematicPositionBased), children);

    let visor = Extent::new([-0.15, 1.25, -0.02], [0.5, 0.18, 1.0]);
    let shapes = [
        Flat.visual("Trunk", BOX, Look::Body),
        Flat.visual("Visor", visor, Look::Visor),
    ];
    add_model(graph, body, shapes)
}

/// Gathers what is drawn under one node, which the mover turns.
fn add_model(
    graph: &mut Graph,
    body: Handle<Node>,
    shapes: impl IntoIterator<Item = Node>,
) -> Handle<Node> {
    let model = PivotBuilder::new(BaseBuilder::new().with_name("Model")).build_node();
    let model = add_family(graph, model, shapes);
    graph.link_nodes(model, body);
    body
}
