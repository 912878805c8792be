//! Nodes of any size, in any place, that come and go.

use super::{exercise, inspect, levels, nodes};
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        rigidbody::RigidBodyType,
    },
};
use surefoot::{Piece, PieceKind};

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
                inspect(&play, node);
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
                    inspect(&play, node);
                }
            }
        }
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
        inspect(&play, body);
        play.run(right(), 1.0);
        play.run(left(), 2.0);
        play.assert_stands_at(0.0);
    }
}

#[test]
fn any_piece_may_start_with_any_scale() {
    let scales = [0.0, -1.0, 1e-40, 1e30, f32::INFINITY, f32::NAN];
    for (space, scale) in SPACES
        .into_iter()
        .flat_map(|space| scales.map(|scale| (space, scale)))
    {
        println!("{scale}");
        let mut site = Site::with_floor(space);
        let is_in_space = |kind: &&PieceKind| kind.is_2d() == (space == Space::Flat);
        for (kind, place) in PieceKind::ALL.iter().filter(is_in_space).zip(1_u8..) {
            for (row, scale) in [(9.0, [scale; 3]), (19.0, [1.0, scale, 1.0])] {
                let piece = kind.build(site.graph());
                site.place(piece, [10.0 * f32::from(place), row]);
                site.node(piece)
                    .local_transform_mut()
                    .set_scale(scale.into());
            }
        }
        // Only at the origin are a tiny piece's colliders told apart.
        let stairs = PieceKind::Stairs.build(site.graph());
        site.node(stairs)
            .local_transform_mut()
            .set_scale([scale; 3].into());
        let mut play = site.start_at([0.0, 0.0]);
        inspect(&play, play.player);
        exercise(&mut play, &scale.to_string());
    }
}
