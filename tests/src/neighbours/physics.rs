//! Characters beside the engine's own physics.

use super::{cube, meddler};
use crate::support::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Point2, Point3, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, ColliderShape, GeometrySource, InteractionGroups},
        dim2,
        graph::{physics::RayCastOptions, Graph},
        mesh::Mesh,
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use surefoot::{refresh_colliders, EventKind};

#[test]
fn the_engine_s_sensor_sees_a_character_only_from_a_dynamic_body() {
    for space in SPACES {
        for kind in [RigidBodyType::Static, RigidBodyType::Dynamic] {
            let mut site = Site::with_floor(space);
            let zone = site.box_body("Zone", [3.0, 1.5], [1.0, 2.0], kind);
            site.set_sensor(zone, true);
            site.change_body(
                zone,
                |solid| (solid.set_gravity_scale(0.0), solid.set_can_sleep(false)),
                |flat| (flat.set_gravity_scale(0.0), flat.set_can_sleep(false)),
            );
            let collider = site.collider_of(zone);
            let mut play = site.start_at([0.0, 0.0]).settled();
            let seen = play.watch(right(), 1.5, |play| {
                let graph = &*play.graph();
                match graph[collider].cast::<Collider>() {
                    Some(solid) => solid.active_intersects(&graph.physics).count(),
                    None => {
                        let flat: &dim2::collider::Collider = graph[collider].cast().unwrap();
                        flat.active_intersects(&graph.physics2d).count()
                    }
                }
            });
            assert_eq!(seen.contains(&1), kind == RigidBodyType::Dynamic);
            assert_eq!((seen[0], seen[seen.len() - 1]), (0, 0));
            assert_eq!(play.position(zone), Vector3::new(3.0, 1.5, 0.0));
            assert_eq!(play.count(EventKind::TriggerEntered { collider }), 1);
        }
    }
}

fn set_solver_groups(build: &mut impl Build, body: Handle<Node>, [memberships, filter]: [u32; 2]) {
    let groups = InteractionGroups::new(BitMask(memberships), BitMask(filter));
    build.change_collider(
        body,
        |solid| solid.set_solver_groups(groups),
        |flat| flat.set_solver_groups(groups),
    );
}

#[test]
fn solver_groups_let_a_character_through_what_they_let_a_crate_through() {
    for space in SPACES {
        for (groups, blocks) in [
            ([1, 1], true),
            ([2, 1], false),
            ([1, 2], false),
            ([0, 0], false),
        ] {
            let mut site = Site::empty(space);
            let shelf = site.block("Shelf", [0.0, -0.5], [20.0, 1.0]);
            let zone = site.sensor("Zone", [0.0, 1.0], [1.0, 1.0]);
            set_solver_groups(&mut site, zone, [0, 0]);
            let loose = site.box_body("Crate", [5.0, 0.6], [1.0, 1.0], RigidBodyType::Dynamic);
            let player = site.player("Player", [0.0, 0.0]);
            let mut play = site.start();
            play.run(idle(), 0.1);
            for (body, groups) in [(shelf, groups), (loose, [1, 1]), (player, [1, 1])] {
                set_solver_groups(&mut play, body, groups);
            }
            let collider = play.collider_of(zone);
            assert_eq!(play.count(EventKind::TriggerEntered { collider }), 1);
            play.run(idle(), 1.0);
            assert_eq!(play.position(loose).y > 0.0, blocks, "{groups:?}");
            assert_eq!(play.feet().y > -0.1, blocks, "{groups:?}");
            assert_eq!(play.character().ground_node().is_some(), blocks);
        }
    }
}

#[test]
fn a_mirrored_2d_body_is_where_the_engine_has_it() {
    let mirrorings = [
        ([1.0, 1.0], Vector3::y(), 0.0),
        ([-1.0, 1.0], Vector3::y(), 0.0),
        ([1.0, -1.0], Vector3::y(), 0.0),
        ([-1.0, -1.0], Vector3::y(), 0.0),
        ([1.0, 1.0], Vector3::y(), 180.0),
        ([1.0, 1.0], Vector3::x(), 180.0),
        ([-1.0, 1.0], Vector3::z(), -4.0),
    ];
    let mut faults = Vec::new();
    for ([x, y], axis, degrees) in mirrorings {
        for is_on_collider in [false, true] {
            let mut site = Site::empty(Space::Flat);
            site.block("Floor", [0.0, -20.5], [40.0, 1.0]);
            let body = site.body("Wedge", [0.0, 0.0], RigidBodyType::Static);
            let [a, b, c] = [[-3.0, 0.0], [9.0, 0.0], [9.0, 2.0]].map(Vector2::from);
            let collider = site.collider_2d(body, dim2::collider::ColliderShape::triangle(a, b, c));
            site.place(collider, [1.0, 1.0]);
            let node = if is_on_collider { collider } else { body };
            site.turn(node, axis, degrees);
            site.node(node)
                .local_transform_mut()
                .set_scale(Vector3::new(x, y, 1.0));
            let places = [-6.0, 6.0].map(|x| (x, site.enemy("Probe", [x, 5.0])));
            let mut play = site.start();
            play.run(idle(), 2.0);
            for (x, probe) in places {
                let feet = play.character_on(probe).feet();
                let mut hits = Vec::new();
                let ray = dim2::physics::RayCastOptions {
                    ray_origin: Point2::new(x + 0.45, 9.0),
                    ray_direction: -Vector2::y(),
                    max_len: 99.0,
                    groups: Default::default(),
                    sort_results: true,
                };
                play.graph().physics2d.cast_ray(ray, &mut hits);
                if (feet.y - hits[0].position.y).abs() > 0.2 {
                    faults.push(format!(
                        "{y} {axis:?} {degrees} {is_on_collider}: {feet:?}, {:?}",
                        hits[0].position
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Raises the top of a unit cube from 0.5 to 0.7.
fn stretch(graph: &mut Graph, mesh: Handle<Node>) {
    let data = graph[mesh].cast::<Mesh>().unwrap().surfaces()[0].data();
    let taller = Matrix4::new_nonuniform_scaling(&Vector3::new(1.0, 1.4, 1.0));
    data.data_ref().transform_geometry(&taller).unwrap();
}

#[test]
fn an_edited_mesh_is_met_by_the_tick_after_one_call() {
    for named in ["Mesh", "Collider", "Rock"] {
        let mut site = Site::empty(Space::Solid);
        let rock = site.body("Rock", [0.0, 0.0], RigidBodyType::Static);
        let mesh = cube(&mut site, rock);
        let collider = site.collider(rock, ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        let named = site.named(named);
        site.player("Player", [0.0, 0.5]);
        let mut play = site.start().settled();
        // From a script that runs after the character's.
        let digger = play.pivot("Digger");
        play.attach(
            digger,
            meddler(named, |graph, node, tick| {
                if tick == 2 {
                    stretch(graph, graph.find_by_name_from_root("Mesh").unwrap().0);
                    refresh_colliders(graph, node);
                    refresh_colliders(graph, node);
                }
            }),
        );
        play.run(idle(), 2.0 / 60.0);
        play.assert_stands_at(0.5);
        play.step(idle());
        play.assert_stands_at(0.7);
        assert!(play.node(collider).children().is_empty());

        let mut hits = Vec::new();
        let ray = RayCastOptions {
            ray_origin: Point3::new(0.45, 5.0, 0.4),
            ray_direction: -Vector3::y(),
            max_len: 9.0,
            groups: Default::default(),
            sort_results: true,
        };
        play.graph().physics.cast_ray(ray, &mut hits);
        assert_near(hits[0].position.y, 0.7, 1e-4);
    }
}
