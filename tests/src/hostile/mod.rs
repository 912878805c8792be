//! Scenes that make no sense. Nothing panics or hangs, and the character stays a finite one.

mod nodes;
mod numbers;
mod track;

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{mesh::surface::SurfaceData, node::Node},
};
use surefoot::*;
use surefoot_tools::{check::lint, internal::Overlay};

const BAD_NUMBERS: [f32; 8] = [
    0.0,
    -1.0,
    1e-30,
    1e-40,
    1e30,
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
];

/// One of each movement script, among one of everything that they can meet.
fn levels() -> impl Iterator<Item = Site> {
    (0..4).map(|mover| {
        let mut site = Site::with_floor(if mover == 0 {
            Space::Solid
        } else {
            Space::Flat
        });
        let (player, camera) = (site.figure("Player", [0.0, 0.0]), site.camera());
        match mover {
            2 => site.attach(player, RunnerJump::default()),
            3 => site.attach(player, Controller2D::default()),
            _ => site.add_mover(player),
        };
        site.attach(player, Respawner::default());
        site.attach(player, LadderClimber::default());
        site.attach(player, WallClimber::default());
        let model = site.mesh(player, SurfaceData::make_cube(Matrix4::identity()));
        site.node(model).set_name("Model");
        match site.space {
            Space::Solid => site.attach(camera, OrbitCamera::default()),
            Space::Flat => site.attach(camera, FollowCamera::default()),
        };
        let backdrop = site.pivot("Backdrop");
        site.attach(backdrop, Parallax::default());
        site.attach(backdrop, SpriteAnimator::default());
        let wall = site.block("Wall", [2.0, 1.0], [2.0, 2.0]);
        site.attach(wall, Climbable::default());
        site.attach(wall, Piece::default());
        let ladder = site.sensor("Ladder", [-1.0, 2.0], [1.0, 4.0]);
        site.attach(ladder, Ladder::default());
        let lift = site.platform("Lift", [0.0, -0.2], [1.5, 0.4]);
        let mut platform = MovingPlatform::default();
        *platform.waypoints = vec![Vector3::new(0.0, 1.0, 0.0)];
        site.attach(lift, platform);
        let checkpoint = site.sensor("Checkpoint", [0.5, 1.0], [1.0, 2.0]);
        site.attach(checkpoint, Checkpoint::default());
        let coin = site.sensor("Coin", [-0.5, 1.0], [0.5, 0.5]);
        let mut collectible = Collectible::default();
        *collectible.model = site.pivot("Coin Model");
        site.attach(coin, collectible);
        let eye = site.pivot("Eye");
        site.attach(eye, FirstPersonCamera::default());
        site
    })
}

/// Runs, climbs and jumps about for half a second.
#[track_caller]
fn exercise(play: &mut Play, what: &str) {
    let at_wall = Intent::moving(0.0, 1.0).with_camera_yaw(-90.0);
    for intent in [
        right(),
        at_wall,
        at_wall,
        left().with_jump(true),
        Intent::moving(-0.7, 0.7),
    ] {
        play.run(intent, 0.1);
        internal::place_backdrop(play.graph());
    }
    if let Some(character) = play.simulation.character() {
        let numbers = [character.feet(), character.velocity(), character.facing()];
        assert!(
            numbers.iter().all(|vector| vector.norm().is_finite()),
            "{what}: {numbers:?}"
        );
    }
    if let Some((_, camera)) = play.graph().find_by_name_from_root("Camera") {
        assert!(
            camera
                .local_transform()
                .position()
                .iter()
                .all(|part| !part.is_nan()),
            "{what}"
        );
    }
}

/// Works out all that the editor shows with a node selected.
fn inspect(play: &Play, selected: Handle<Node>) {
    let scene = play.simulation.scene();
    lint(scene);
    let overlay = Overlay::of(&scene.graph);
    let lines = overlay.surfaces(500);
    assert!(lines.len() <= 500);
    let mut points: Vec<_> = lines.iter().flat_map(|line| line.ends).collect();
    points.extend(
        overlay
            .ladders()
            .iter()
            .flat_map(|way| [way.bottom, way.top]),
    );
    points.extend(overlay.platform_paths().concat());
    for jump in overlay.jumps(selected) {
        points.extend(jump.points);
    }
    assert!(!points.iter().flatten().any(|part| part.is_nan()));
    assert!(overlay
        .slope(selected)
        .is_none_or(|slope| slope.degrees < 90.0));
}

fn nodes(graph: &fyrox::scene::graph::Graph) -> Vec<Handle<Node>> {
    graph.pair_iter().map(|(handle, _)| handle).collect()
}
