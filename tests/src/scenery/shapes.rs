//! Every collider shape, wherever its nodes put it.

use crate::support::*;
use fyrox::{
    core::algebra::{Matrix4, Vector2, Vector3},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        dim2::collider::ColliderShape as FlatShape,
        mesh::surface::SurfaceData,
        rigidbody::RigidBodyType::Static,
        terrain::TerrainBuilder,
    },
};
use surefoot::{Intent, MovementState, Player2D};

/// 32 m square about the origin, in cells of 1 m, with a height of `x / 4`.
fn terrain(has_hole: bool) -> Site {
    let mut site = Site::empty(Space::Solid);
    let mut node = TerrainBuilder::new(BaseBuilder::new())
        .with_width_chunks(-1..1)
        .with_length_chunks(-1..1)
        .with_chunk_size(Vector2::new(16.0, 16.0))
        .with_height_map_size(Vector2::new(19, 19))
        .with_block_size(Vector2::new(9, 9))
        .with_holes(true)
        .build_node();
    for chunk in node.as_terrain_mut().chunks_mut() {
        let west = chunk.grid_position().x as f32 * 16.0;
        let mut heights = chunk.heightmap().data_ref();
        let mut heights = heights.modify();
        let samples = heights.data_mut_of_type::<f32>().unwrap();
        for (index, height) in samples.iter_mut().enumerate() {
            // The first sample of a row is its margin.
            *height = (west + (index % 19) as f32 - 1.0) / 4.0;
        }
        if has_hole && chunk.grid_position().x == 0 {
            let mut mask = chunk.hole_mask().unwrap().data_ref();
            let mut mask = mask.modify();
            for (index, cell) in mask.data_mut().iter_mut().enumerate() {
                *cell = if (4..10).contains(&(index % 16)) {
                    0
                } else {
                    255
                };
            }
        }
    }
    let body = site.body("Ground", [0.0, 0.0], Static);
    let terrain = site.add_under(body, node);
    site.collider(body, ColliderShape::heightfield(GeometrySource(terrain)));
    site
}

#[test]
fn terrain_is_walked_across_its_chunks_at_full_speed() {
    let mut play = terrain(false).start_at([-6.0, -1.0]).settled();
    play.run(right(), 0.4);
    let from = play.feet().x;
    play.watch(right(), 2.0, |play| {
        // A cap of radius 0.35 on a slope of 1 in 4 stands 0.35 (sqrt 17 / 4 - 1) above it.
        play.assert_stands_at(play.feet().x / 4.0 + 0.0108);
    });
    assert_near(play.feet().x - from, 10.0, 0.02);
}

#[test]
fn a_hole_in_terrain_is_fallen_through() {
    let mut play = terrain(true).start_at([0.0, 0.5]).settled();
    let rows = play.watch(right(), 2.5, |play| (play.feet().x, play.state()));
    let (edge, _) = rows
        .iter()
        .find(|(_, state)| *state != MovementState::Grounded)
        .unwrap();
    assert_near(*edge, 4.2, 0.25);
    assert!(play.feet().y < -5.0, "{:?}", play.feet());
}

#[test]
fn mesh_and_convex_colliders_take_their_mesh_with_its_scale() {
    for is_convex in [false, true] {
        let mut site = Site::with_floor(Space::Solid);
        let body = site.body("Rock", [5.0, 0.0], Static);
        let mesh = site.mesh(body, SurfaceData::make_cube(Matrix4::identity()));
        let scale = Vector3::new(4.0, 3.0, 4.0);
        site.node(mesh).local_transform_mut().set_scale(scale);
        let geometry_source = GeometrySource(mesh);
        let shape = match is_convex {
            true => ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source }),
            false => ColliderShape::trimesh(vec![geometry_source]),
        };
        site.collider(body, shape);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.5);
        play.assert_stopped_by(3.0);
        play.run(right().with_jump(true), 1.0);
        play.assert_stands_at(1.5);
    }
}

#[test]
fn every_3d_primitive_stops_a_run_where_its_surface_is() {
    let point = Vector3::new;
    // Each is centred on the floor at x = 5, and met at the height of the lower cap's centre, 0.355.
    let cases = [
        (ColliderShape::cylinder(3.0, 1.0), 4.0),
        (ColliderShape::capsule_y(3.0, 1.0), 4.0),
        // The centres are 1.35 apart, sqrt(1.35^2 - 0.355^2) = 1.3025 of it along X.
        (ColliderShape::ball(1.0), 5.0 - 1.3025 + 0.35),
        // Its side is 1 - y / 4 from its axis, so the cap's centre stops at 0.911 + 0.35 sqrt(17) / 4.
        (ColliderShape::cone(4.0, 2.0), 5.0 - 1.272 + 0.35),
        (
            ColliderShape::segment(point(0.0, 1.0, -9.0), point(0.0, 1.0, 9.0)),
            5.0,
        ),
        (
            ColliderShape::triangle(
                point(0.0, 0.0, -9.0),
                point(0.0, 0.0, 9.0),
                point(0.0, 9.0, 0.0),
            ),
            5.0,
        ),
    ];
    for (shape, face) in cases {
        println!("{shape:?}");
        let mut site = Site::with_floor(Space::Solid);
        let body = site.body("Shape", [5.0, 0.0], Static);
        site.collider(body, shape);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.1);
        play.assert_stopped_by(face);
        play.assert_stands_at(0.0);
    }
}

#[test]
fn every_2d_primitive_stops_a_run_and_bears_a_landing() {
    let point = Vector2::new;
    let cases = [
        (FlatShape::ball(1.0), 4.0, 1.0),
        (FlatShape::capsule_y(1.0, 0.5), 4.5, 1.5),
        (
            FlatShape::segment(point(0.0, 0.0), point(0.0, 2.0)),
            5.0,
            2.0,
        ),
        (
            FlatShape::triangle(point(-1.0, 0.0), point(1.0, 0.0), point(0.0, 3.0)),
            4.0,
            3.0,
        ),
    ];
    for (shape, face, top) in cases {
        println!("{shape:?}");
        let mut site = Site::with_floor(Space::Flat);
        let body = site.body("Shape", [5.0, 0.0], Static);
        site.collider_2d(body, shape);
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.5);
        play.assert_stopped_by(face);
        play.character().teleport(Vector3::new(5.0, 6.0, 0.0));
        play.run(idle(), 1.0);
        play.assert_stands_at(top);
    }
}

#[test]
fn a_collider_offset_under_a_turned_parent_is_where_its_nodes_say() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let parent = site.pivot("Parent");
        site.place(parent, [10.0, 0.0]);
        site.turn(parent, Vector3::z(), 90.0);
        let wall = site.block("Wall", [1.0, 2.0], [6.0, 1.0]);
        site.graph().link_nodes(wall, parent);
        let collider = site.collider_of(wall);
        site.place(collider, [0.0, 3.0]);
        // The parent's Y is the world's -X: the wall's middle is at 10 - 2 - 3.
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.5);
        play.assert_stopped_by(4.5);
    }
}

#[test]
fn a_character_with_an_offset_collider_under_a_turned_parent_moves_in_world_axes() {
    let cases = [90.0, 180.0, 37.0].map(|yaw| (Space::Solid, yaw));
    for (space, yaw) in cases.into_iter().chain([(Space::Flat, 0.0)]) {
        let mut site = Site::with_floor(space);
        site.block("Wall", [10.5, 2.0], [1.0, 4.0]);
        let parent = site.pivot("Parent");
        site.place(parent, [3.0, 1.0]);
        site.turn(parent, Vector3::y(), yaw);
        let player = site.player("Player", [0.0, 0.0]);
        site.graph().link_nodes(player, parent);
        let collider = site.collider_of(player);
        site.place(collider, [1.0, 2.0]);
        let mut play = site.start().settled();
        play.run(idle(), 0.5);
        let (sin, cos) = f32::to_radians(yaw).sin_cos();
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, 3.0 + cos, 1e-3);
        play.run(right(), 2.5);
        play.assert_stopped_by(10.0);
        assert_near(play.feet().z, -sin, 1e-3);
    }
}

#[test]
fn a_wall_blocks_only_when_each_is_in_the_others_filter() {
    let cases = [
        ([1, 2], [2, 1], true),
        ([1, 1], [2, 1], false),
        ([1, 2], [2, 2], false),
    ];
    for space in SPACES {
        for (own, walls, blocks) in cases {
            let mut site = Site::with_floor(space);
            let wall = site.block("Wall", [3.5, 2.0], [1.0, 4.0]);
            site.set_groups(wall, walls[0], walls[1]);
            let player = site.player("Player", [0.0, 0.0]);
            site.set_groups(player, own[0], own[1]);
            let mut play = site.start();
            play.run(right(), 1.5);
            play.assert_stands_at(0.0);
            assert_eq!(play.feet().x < 3.0, blocks, "{own:?} and {walls:?}");
        }
    }
}

#[test]
fn the_collision_mask_leaves_groups_out_and_may_change_in_play() {
    let mut site = Site::with_floor(Space::Flat);
    let wall = site.block("Wall", [3.5, 2.0], [1.0, 4.0]);
    site.set_groups(wall, 4, u32::MAX);
    let mut play = site.start_at([0.0, 0.0]);
    play.run(right(), 1.0);
    play.assert_stopped_by(3.0);
    *play.script::<Player2D>(play.player).collision_mask = BitMask(!4);
    play.run(Intent::moving(1.0, 0.0), 1.0);
    assert!(play.feet().x > 7.0);
    play.assert_stands_at(0.0);
}

#[test]
fn a_character_ignores_the_colliders_of_the_other_physics() {
    for (space, other) in [(Space::Solid, Space::Flat), (Space::Flat, Space::Solid)] {
        let mut site = Site::with_floor(space);
        site.space = other;
        site.block("Wall", [3.5, 2.0], [1.0, 4.0]);
        site.space = space;
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 1.5);
        assert!(play.feet().x > 6.0);
    }
}
