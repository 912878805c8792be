//! Scenes that make no sense. Nothing panics or hangs, and the character stays a finite one.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        pool::Handle,
        reflect::Reflect,
    },
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::surface::SurfaceData,
        node::Node,
        rigidbody::RigidBodyType,
    },
    script::Script,
};
use std::any::Any;
use surefoot::{check::lint, *};

const BAD_NUMBERS: [f32; 7] = [
    0.0,
    -1.0,
    1e-30,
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

/// Sets a field that is a number or made of numbers. Returns false for any other.
fn spoil(field: &mut dyn Any, bad: f32) -> bool {
    let is_set = None
        .or(field.downcast_mut().map(|number| *number = bad))
        .or(field.downcast_mut().map(|count| *count = bad as u32))
        .or(field
            .downcast_mut()
            .map(|vector| *vector = Vector2::repeat(bad)))
        .or(field
            .downcast_mut()
            .map(|vector| *vector = Vector3::repeat(bad)))
        .or(field
            .downcast_mut()
            .map(|list| *list = vec![Vector3::repeat(bad)]));
    is_set.is_some()
}

/// Spoils each of a script's fields whose index is `wanted`, and returns their names.
fn spoil_fields(script: &mut Script, bad: f32, wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let mut names = Vec::new();
    script.fields_mut(&mut |fields| {
        for (_, field) in fields
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| wanted(*index))
        {
            let name = field.metadata.name;
            field
                .value
                .field_value_as_reflect_mut()
                .as_any_mut(&mut |value| {
                    names.extend(spoil(value, bad).then(|| name.to_owned()));
                });
        }
    });
    names
}

fn nodes(graph: &fyrox::scene::graph::Graph) -> Vec<Handle<Node>> {
    graph.pair_iter().map(|(handle, _)| handle).collect()
}

#[test]
fn every_number_in_every_script_may_be_anything_from_the_start() {
    for bad in BAD_NUMBERS {
        for mut site in levels() {
            for script in site
                .graph()
                .linear_iter_mut()
                .flat_map(|node| node.scripts_mut())
            {
                spoil_fields(script, bad, |_| true);
            }
            let mut play = site.start();
            assert!(!lint(play.simulation.scene()).is_empty());
            exercise(&mut play, &bad.to_string());
        }
    }
}

#[test]
fn each_number_in_each_script_may_become_anything_in_play() {
    let mut spoiled = 0;
    for site in levels() {
        let mut play = site.start().settled();
        let start = play.character().save();
        for node in nodes(play.graph()) {
            for script in 0..play.node(node).script_count() {
                for (field, bad) in (0..30).flat_map(|field| BAD_NUMBERS.map(|bad| (field, bad))) {
                    let script_now = play.node(node).script_mut(script).unwrap();
                    let mut good = script_now.clone();
                    let Some(name) = spoil_fields(script_now, bad, |index| index == field).pop()
                    else {
                        continue;
                    };
                    play.character().restore(start.clone());
                    exercise(&mut play, &format!("{name} = {bad}"));
                    let script_now = play.node(node).script_mut(script).unwrap();
                    script_now.field_mut(&name, &mut |field| {
                        let field = field.unwrap();
                        good.field_mut(&name, &mut |good| {
                            field
                                .set(good.unwrap().try_clone_box().unwrap())
                                .ok()
                                .unwrap();
                        });
                    });
                    spoiled += 1;
                }
            }
        }
        play.character().restore(start);
        play.step(idle());
        assert_near(play.feet().y, 0.5, 0.6);
    }
    assert!(spoiled > 100 * BAD_NUMBERS.len(), "{spoiled}");
}

#[test]
fn any_node_may_have_a_zero_or_mirrored_scale() {
    for scale in [
        [0.0; 3],
        [1.0, 0.0, 1.0],
        [-1.0, 1.0, 1.0],
        [-1.0; 3],
        [1e6; 3],
    ] {
        for site in levels().take(2) {
            let mut play = site.start();
            for node in nodes(play.graph()) {
                play.node(node)
                    .local_transform_mut()
                    .set_scale(scale.into());
                let what = format!("{} at {scale:?}", play.node(node).name());
                exercise(&mut play, &what);
                lint(play.simulation.scene());
                play.node(node)
                    .local_transform_mut()
                    .set_scale(Vector3::repeat(1.0));
            }
        }
    }
}

#[test]
fn any_node_may_be_put_absurdly_far_away() {
    for far in [1e7, -1e12] {
        for site in levels().take(2) {
            let mut play = site.start();
            for node in nodes(play.graph()) {
                let home = play.position(node);
                for place in [Vector3::repeat(far), home] {
                    play.node(node).local_transform_mut().set_position(place);
                    exercise(&mut play, &format!("{node} at {place:?}"));
                    lint(play.simulation.scene());
                }
            }
        }
    }
}

#[test]
fn the_scene_s_gravity_may_be_anything() {
    for gravity in BAD_NUMBERS {
        let mut site = levels().next().unwrap();
        site.graph().physics.gravity.y = gravity;
        exercise(&mut site.start(), &gravity.to_string());
    }
}

#[test]
fn a_mirrored_piece_is_as_solid_as_it_looks() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let wall = site.block("Wall", [5.0, 0.0], [1.0, 1.0]);
        site.attach(wall, Piece::default());
        site.node(wall)
            .local_transform_mut()
            .set_scale(Vector3::new(-4.0, -6.0, 1.0));
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.0);
        play.assert_stopped_by(3.0);
    }
}

#[test]
fn any_node_may_be_disabled_enabled_and_deleted_in_use() {
    let names = [
        "Floor",
        "Wall",
        "Ladder",
        "Lift",
        "Checkpoint",
        "Camera",
        "Model",
        "Collider",
        "Player",
    ];
    for first in [0, 3, 6] {
        for site in levels() {
            let mut play = site.start();
            for name in names.into_iter().cycle().skip(first).take(names.len()) {
                let Some((node, _)) = play.graph().find_by_name_from_root(name) else {
                    continue;
                };
                for is_enabled in [false, true] {
                    play.node(node).set_enabled(is_enabled);
                    exercise(&mut play, name);
                }
                play.graph().remove_node(node);
                exercise(&mut play, name);
            }
            assert!(play.simulation.row().is_err());
        }
    }
}

#[test]
fn a_character_that_is_disabled_waits_and_goes_on_when_it_is_enabled() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.run(jump(), 0.2);
        play.node(play.player).set_enabled(false);
        play.step(jump());
        let feet = play.character().feet();
        play.run(right(), 1.0);
        assert_eq!(play.character().feet(), feet);
        play.node(play.player).set_enabled(true);
        let heights = play.watch(jump(), 1.5, |play| play.feet().y);
        assert_rests_at(
            heights.into_iter().fold(0.0, f32::max),
            space.pick(2.0, 4.0),
        );
        play.assert_stands_at(0.0);
    }
}

#[test]
fn triangles_of_no_area_do_not_spoil_the_floor_that_they_are_in() {
    let trial = trial(
        r#"
        world = "3d"
        seconds = 2
        character = { feet = [-5, 0.02, 0], PlayerMovement = {} }
        input = [{ move = [1, 0] }]
        expect = [{ from = 0.5, to = 1.5, state = ["grounded"], y = [0, 0.02], change_x = [4.99, 5.01] }]

        [[solid]]
        at = [0, 0, 0]
        points = [[-20, 0, -20], [20, 0, -20], [0, 0, 20], [0, 0, 0], [1, 0, 0], [2, 0, 0]]
        triangles = [[0, 2, 1], [3, 3, 3], [3, 4, 5], [4, 4, 3]]

        [[solid]]
        at = [0, -9, 0]
        points = [[0, 0, 0]]
        triangles = [[0, 0, 0]]
        "#,
    );
    assert_eq!(trial.run().unwrap().failures, [""; 0]);
}

#[test]
fn shapes_of_no_size_or_with_no_source_are_harmless() {
    let zero = Vector3::zeros();
    let shapes = [
        ColliderShape::cuboid(0.0, 0.0, 0.0),
        ColliderShape::cuboid(-1.0, -1.0, -1.0),
        ColliderShape::ball(0.0),
        ColliderShape::cylinder(0.0, 0.0),
        ColliderShape::cone(0.0, 0.0),
        ColliderShape::cone(1.0, 0.0),
        ColliderShape::segment(zero, zero),
        ColliderShape::triangle(zero, zero, zero),
        ColliderShape::trimesh(vec![GeometrySource(Handle::NONE)]),
        ColliderShape::heightfield(GeometrySource(Handle::NONE)),
    ];
    for shape in shapes {
        println!("{shape:?}");
        let mut site = Site::with_floor(Space::Solid);
        let body = site.body("Nothing", [2.0, 0.5], RigidBodyType::Static);
        site.collider(body, shape);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.0);
        play.run(left(), 2.0);
        play.assert_stands_at(0.0);
    }
}
