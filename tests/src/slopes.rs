//! Stairs and wedges, and the prefabs that levels are made of.

use crate::{
    playground::{ahead, assert_near, play, Playground},
    support::enter_project,
};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::physics::RayCastOptions, mesh::Mesh, pivot::PivotBuilder},
};
use std::{collections::HashSet, fs, path::PathBuf};
use surefoot::{trial::Simulation, Intent, MovementState, Piece, PieceKind, Stairs};
use surefoot_tools::internal::Overlay;

#[test]
fn stairs_gain_steps_and_are_run_up_at_any_height() {
    for (height, riser, steps) in [
        (1.6, 0.2, 8),
        (4.0, 0.2, 20),
        (4.1, 0.25, 17),
        (0.1, 0.2, 1),
    ] {
        let mut playground = Playground::with_floor();
        let stairs = playground.add(
            PieceKind::Stairs,
            [0.0, height / 2.0, 6.0],
            [3.0, height, 8.0],
        );
        playground.add(
            PieceKind::Block,
            [0.0, height / 2.0, 30.0],
            [3.0, height, 40.0],
        );
        let graph = &mut playground.scene.graph;
        *graph[stairs].try_get_script_mut::<Stairs>().unwrap().riser = riser;
        PieceKind::Player.build(graph);
        assert_eq!(graph.traverse_iter(stairs).count(), 3);
        let flight = Overlay::of(graph).flight(stairs).unwrap();
        assert_eq!((flight.steps, flight.fault), (steps, None));

        let mut simulation = playground.start();
        let rows = play(&mut simulation, ahead(1.0), 4.0);
        assert!(rows[1..]
            .iter()
            .all(|row| row.state == MovementState::Grounded));
        assert_near(rows.last().unwrap().feet[1], height.into(), 0.02);
        let mut parts = simulation.scene().graph.traverse_iter(stairs);
        let mesh = parts.find_map(|(_, node)| node.cast::<Mesh>()).unwrap();
        let triangles = mesh.surfaces()[0].data().data_ref().geometry_buffer.len();
        assert_eq!(triangles, 8 * usize::from(steps) + 4);
    }
}

#[test]
fn stairs_and_wedges_in_a_mirrored_and_scaled_group_are_run_up_as_drawn() {
    for kind in [PieceKind::Stairs, PieceKind::Wedge] {
        let mut playground = Playground::with_floor();
        let piece = playground.add(kind, [0.0, 0.75, -3.0], [1.0, 1.5, -3.0]);
        let graph = &mut playground.scene.graph;
        let group = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
        graph[group]
            .local_transform_mut()
            .set_scale([2.0, 2.0, -2.0].into());
        graph.link_nodes(piece, group);
        PieceKind::Player.build(graph);
        let rows = play(&mut playground.start(), ahead(1.0), 3.0);
        let highest = rows
            .iter()
            .max_by(|a, b| a.feet[1].total_cmp(&b.feet[1]))
            .unwrap();
        assert_near(highest.feet[1], 3.0, 0.1);
        assert_near(highest.feet[2], 9.0, 0.5);
    }
}

#[test]
fn a_wedge_shows_the_angle_of_its_rise_and_run_and_is_run_up_under_the_limit() {
    for (rise, degrees, is_climbed) in [(3.0, 36.87, true), (12.0, 71.57, false)] {
        for is_2d in [false, true] {
            let mut playground = Playground::with_floor();
            let (wedge, player, intent) = if is_2d {
                playground.add(PieceKind::Block2D, [0.0, -0.5, 0.0], [99.0, 1.0, 1.0]);
                let wedge = playground.add(
                    PieceKind::Wedge2D,
                    [-4.0, rise / 2.0, 0.0],
                    [4.0, rise, 1.0],
                );
                (wedge, PieceKind::Player2D, Intent::moving(-1.0, 0.0))
            } else {
                let wedge =
                    playground.add(PieceKind::Wedge, [0.0, rise / 2.0, 4.0], [3.0, rise, 4.0]);
                (wedge, PieceKind::Player, ahead(1.0))
            };
            player.build(&mut playground.scene.graph);
            let slope = Overlay::of(&playground.scene.graph).slope(wedge).unwrap();
            assert_near(slope.degrees.into(), degrees, 0.01);
            let rows = play(&mut playground.start(), intent, 3.0);
            let highest = rows.iter().map(|row| row.feet[1]).fold(0.0, f64::max);
            assert_near(highest, if is_climbed { rise.into() } else { 0.0 }, 0.1);
        }
    }
}

#[test]
fn outlines_are_as_large_as_the_piece_and_have_no_diagonals() {
    for (kind, edges) in [
        (PieceKind::Block, 12),
        (PieceKind::Wedge, 9),
        (PieceKind::Wedge2D, 3),
    ] {
        let mut playground = Playground::empty();
        playground.add(kind, [0.0; 3], [0.2, 6.0, 0.1]);
        let outlines = Overlay::of(&playground.scene.graph).outlines(100);
        assert_eq!(outlines[0].edges.len(), edges, "{kind:?}");
        for end in outlines[0].edges.as_flattened() {
            assert_near(end.x.abs().into(), 0.1, 1e-5);
            assert_near(end.y.abs().into(), 3.0, 1e-5);
        }
    }
}

#[test]
fn a_scene_saved_with_the_first_prefabs_finds_them_and_keeps_its_eight_steps() {
    enter_project();
    let mut simulation = Simulation::new();
    simulation.open("tests/fixtures/first-prefabs.rgs").unwrap();
    let graph = &simulation.scene().graph;
    assert_eq!(surefoot_tools::check::lint(simulation.scene()), []);
    let (stairs, _) = graph.find_by_name_from_root("Stairs").unwrap();
    let flight = Overlay::of(graph).flight(stairs).unwrap();
    assert_eq!(flight.steps, 8);
    assert_near(flight.riser, 0.25, 1e-5);
    let rows = play(&mut simulation, ahead(1.0), 2.0);
    assert_near(
        rows.iter().map(|row| row.feet[1]).fold(0.0, f64::max),
        2.0,
        0.02,
    );
}

fn scenes_under(folder: PathBuf) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| {
        if path.is_dir() {
            scenes_under(path)
        } else {
            vec![path]
        }
    });
    paths
        .filter(|path| path.extension() == Some("rgs".as_ref()))
        .collect()
}

#[test]
fn no_two_prefabs_have_the_same_name() {
    enter_project();
    let mut names = HashSet::new();
    for path in scenes_under("data/prefabs".into()) {
        assert!(
            names.insert(path.file_name().unwrap().to_owned()),
            "{path:?}"
        );
    }
}

#[test]
fn each_piece_of_our_levels_is_an_instance_of_a_prefab() {
    enter_project();
    for path in scenes_under("data/scenes".into()) {
        let mut simulation = Simulation::new();
        simulation.open(&path).unwrap();
        let nodes = simulation.scene().graph.linear_iter();
        for piece in nodes.filter(|node| node.has_script::<Piece>()) {
            assert!(piece.resource().is_some(), "{} in {path:?}", piece.name());
        }
    }
}

/// The height at which the engine's own physics, which dynamic bodies meet, has a surface.
fn engine_s_height_at(simulation: &Simulation, place: Vector3<f32>) -> Option<f32> {
    let ray = RayCastOptions {
        ray_origin: (place + Vector3::y() * 30.0).into(),
        ray_direction: -Vector3::y(),
        max_len: 60.0,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    simulation.scene().graph.physics.cast_ray(ray, &mut hits);
    hits.first().map(|hit| hit.position.y)
}

#[test]
fn the_engine_has_stairs_and_wedges_where_they_are_drawn_under_scaled_parents() {
    let scales = [[2.0; 3], [0.5; 3], [-1.5, 1.5, 1.5], [1.0, 1.0, -1.0]];
    for (kind, scale) in scales
        .iter()
        .flat_map(|scale| [PieceKind::Stairs, PieceKind::Wedge].map(|kind| (kind, *scale)))
    {
        let mut playground = Playground::empty();
        let mut inner = playground.add(kind, [3.0, 1.0, -2.0], [2.0; 3]);
        let (graph, piece) = (&mut playground.scene.graph, inner);
        for (yaw, scale) in [(0.4, scale), (-0.7, [1.25; 3])] {
            graph[inner].set_rotation_y(yaw);
            let group = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
            let transform = graph[group].local_transform_mut();
            transform
                .set_position([1.0, 2.0, 3.0].into())
                .set_scale(scale.into());
            graph.link_nodes(std::mem::replace(&mut inner, group), group);
        }
        graph.update_hierarchical_data();
        let drawn = graph[piece].global_transform();
        let mut simulation = playground.start();
        simulation.step(Intent::default());
        // Both rise along their own +Z. A step's top is at most a riser over the wedge's slope.
        for (x, along) in [(-0.4, -0.31), (0.4, 0.03), (0.0, 0.37)] {
            let on_slope = drawn.transform_point(&[x, along, along].into()).coords;
            let height = engine_s_height_at(&simulation, on_slope);
            let over = height.map(|height| height - on_slope.y);
            let most = if kind == PieceKind::Stairs {
                0.201
            } else {
                0.001
            };
            assert!(
                over.is_some_and(|over| (-0.001..most).contains(&over)),
                "{kind:?} under {scale:?}: {over:?}"
            );
        }
    }
}
