//! The ready-made pieces, and the script that resizes them.

use crate::playground::{ahead, assert_near, play, Playground};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    material::Material,
    scene::{
        base::BaseBuilder,
        dim2,
        graph::{physics::RayCastOptions, Graph},
        mesh::Mesh,
        node::Node,
        pivot::PivotBuilder,
    },
};
use surefoot::{
    trial::{save_scene, Simulation},
    Intent, MovementState, PieceKind,
};

const PLAYERS: [PieceKind; 3] = [PieceKind::Player, PieceKind::Player2D, PieceKind::Runner2D];

/// What is drawn of these is round, and moves.
const COINS: [PieceKind; 2] = [PieceKind::Collectible, PieceKind::Collectible2D];

const PLANETS: [PieceKind; 2] = [PieceKind::Planet, PieceKind::Planet2D];

const UNSEEN: [PieceKind; 6] = [
    PieceKind::GravityField,
    PieceKind::GravityField2D,
    PieceKind::MustReach,
    PieceKind::KeepOut,
    PieceKind::MustReach2D,
    PieceKind::KeepOut2D,
];

/// These fill only a part of their box.
const SLOPES: [PieceKind; 3] = [PieceKind::Stairs, PieceKind::Wedge, PieceKind::Wedge2D];

/// Of the parts of a level's logic, these stand still and are drawn as their boxes.
const BARRIERS: [PieceKind; 8] = [
    PieceKind::SlidingDoor,
    PieceKind::SlidingDoor2D,
    PieceKind::TimedGate,
    PieceKind::TimedGate2D,
    PieceKind::CrumblingFloor,
    PieceKind::CrumblingFloor2D,
    PieceKind::PushableBlock,
    PieceKind::PushableBlock2D,
];

fn level_parts() -> impl Iterator<Item = PieceKind> {
    PieceKind::ALL.iter().copied().filter(|kind| {
        (!kind.is_logic() || BARRIERS.contains(kind))
            && !PLAYERS.contains(kind)
            && !COINS.contains(kind)
            && !UNSEEN.contains(kind)
            && !PLANETS.contains(kind)
    })
}

fn meshes(graph: &Graph) -> impl Iterator<Item = &Mesh> {
    graph.linear_iter().filter_map(|node| node.cast::<Mesh>())
}

/// Where each unit box is drawn.
fn drawn(graph: &Graph) -> Vec<Matrix4<f32>> {
    meshes(graph).map(|mesh| mesh.global_transform()).collect()
}

/// Adds a piece at a scale and a turn at which the engine misreads a plain body.
fn add_distorted(kind: PieceKind, graph: &mut Graph) -> Handle<Node> {
    let (turn, depth) = if kind.is_2d() {
        ([0.0, 0.0, 0.5], 1.0)
    } else {
        ([0.2, 1.6, 0.5], 2.5)
    };
    let piece = kind.build(graph);
    graph[piece]
        .local_transform_mut()
        .set_position(Vector3::new(7.0, 3.0, 0.0))
        .set_rotation(UnitQuaternion::from_euler_angles(turn[0], turn[1], turn[2]))
        .set_scale(Vector3::new(10.0, 0.6, depth));
    // So that a crate stays where it was put.
    graph.physics.gravity = Vector3::zeros().into();
    graph.physics2d.gravity = Vector3::zeros().xy().into();
    graph.update_hierarchical_data();
    piece
}

fn distance_to_collider(
    graph: &Graph,
    is_2d: bool,
    from: Point3<f32>,
    direction: Vector3<f32>,
) -> Option<f32> {
    if is_2d {
        let mut hits = Vec::new();
        let ray = dim2::physics::RayCastOptions {
            ray_origin: from.xy(),
            ray_direction: direction.xy(),
            max_len: 1.0,
            groups: Default::default(),
            sort_results: true,
        };
        graph.physics2d.cast_ray(ray, &mut hits);
        return hits.first().map(|hit| hit.toi);
    }
    let mut hits = Vec::new();
    let ray = RayCastOptions {
        ray_origin: from,
        ray_direction: direction,
        max_len: 1.0,
        groups: Default::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(ray, &mut hits);
    hits.first().map(|hit| hit.toi)
}

/// Probes near the corners of each box's top, bottom and two ends.
fn assert_collides_as_drawn(kind: PieceKind, simulation: &mut Simulation, boxes: &[Matrix4<f32>]) {
    for _ in 0..4 {
        simulation.step(Intent::default());
    }
    let graph = &simulation.scene().graph;
    assert!(!boxes.is_empty());
    assert_eq!(drawn(graph).len(), boxes.len());
    for (now, before) in drawn(graph).iter().zip(boxes) {
        assert!(
            (now - before).amax() < 5e-3,
            "{kind:?} changed its look: {before} became {now}"
        );
        for normal in [Vector3::x(), -Vector3::x(), Vector3::y(), -Vector3::y()] {
            for [along, deep] in [[-0.45, -0.45], [-0.45, 0.45], [0.45, -0.45], [0.45, 0.45]] {
                let on_face = normal * 0.5 + normal.yxz() * along + Vector3::z() * deep;
                let uphill = if kind.is_2d() { -on_face.x } else { on_face.z };
                let is_in_slope = normal.y < 0.0 || normal.y == 0.0 && on_face.y < uphill;
                if SLOPES.contains(&kind) && !is_in_slope {
                    continue;
                }
                let outward = before.transform_vector(&normal).normalize();
                let from = before.transform_point(&on_face.into()) + outward * 0.5;
                let distance = distance_to_collider(graph, kind.is_2d(), from, -outward);
                assert!(
                    distance.is_some_and(|distance| (distance - 0.5).abs() < 5e-3),
                    "{kind:?} at {on_face:?}: {distance:?}"
                );
            }
        }
    }
}

#[test]
fn a_scaled_and_turned_piece_added_during_play_collides_as_it_looks() {
    for kind in level_parts() {
        let mut simulation = Playground::empty().start();
        simulation.step(Intent::default());
        add_distorted(kind, &mut simulation.scene_mut().graph);
        let boxes = drawn(&simulation.scene().graph);
        assert_collides_as_drawn(kind, &mut simulation, &boxes);
    }
}

#[test]
fn a_piece_in_a_mirrored_or_scaled_group_collides_as_it_looks() {
    for kind in [PieceKind::Ramp, PieceKind::Ramp2D, PieceKind::Wedge2D] {
        for scale in [[-1.0, 1.0, 1.0], [2.0, -2.0, 2.0], [0.5; 3]] {
            let mut playground = Playground::empty();
            let graph = &mut playground.scene.graph;
            let piece = add_distorted(kind, graph);
            let group = graph.add_node(PivotBuilder::new(BaseBuilder::new()).build_node());
            graph[group].local_transform_mut().set_scale(scale.into());
            graph.link_nodes(piece, group);
            graph.update_hierarchical_data();
            let boxes = drawn(graph);
            assert_collides_as_drawn(kind, &mut playground.start(), &boxes);
        }
    }
}

#[test]
fn a_saved_and_reloaded_piece_keeps_its_shape_and_its_shared_material() {
    let materials = |graph: &Graph| -> Vec<_> {
        meshes(graph)
            .map(|mesh| mesh.surfaces()[0].material().clone())
            .collect()
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("piece.rgs");
    for kind in level_parts() {
        let Playground {
            mut simulation,
            mut scene,
        } = Playground::empty();
        add_distorted(kind, &mut scene.graph);
        save_scene(&mut scene, &path).unwrap();
        simulation.open(&path).unwrap();
        assert_collides_as_drawn(kind, &mut simulation, &drawn(&scene.graph));
        let loaded = materials(&simulation.scene().graph);
        assert!(loaded
            .iter()
            .all(|material| material.is_ok() && !material.kind().is_embedded()));
        assert!(loaded == materials(&scene.graph), "{kind:?}");
    }
}

#[test]
fn each_prefab_is_its_piece() {
    let outline = |graph: &Graph, body: Handle<Node>| -> Vec<_> {
        let of_node = |(_, node): (_, &Node)| {
            let scripts: Vec<_> = node.scripts().map(|script| script.id()).collect();
            (
                node.name_owned(),
                node.id(),
                node.local_transform().matrix(),
                scripts,
            )
        };
        graph.traverse_iter(body).map(of_node).collect()
    };
    let mut playground = Playground::empty();
    for kind in PieceKind::ALL {
        let folder = if kind.is_2d() { "pieces_2d" } else { "pieces" };
        let file = kind.name().to_lowercase().replace([' ', '-'], "_");
        let plain = if PLAYERS.contains(kind) { "plain_" } else { "" };
        let instance = playground.add_prefab(&format!("{folder}/{plain}{file}"));
        let graph = &mut playground.scene.graph;
        let piece = kind.build(graph);
        assert_eq!(outline(graph, instance), outline(graph, piece));
    }
}

#[test]
fn the_player_runs_up_stretched_stairs_and_a_stretched_ladder() {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Stairs, [0.0, 1.0, 4.0], [2.0, 2.0, 4.0]);
    playground.add(PieceKind::Block, [0.0, 1.0, 8.0], [2.0, 2.0, 4.0]);
    playground.add(PieceKind::Ladder, [0.0, 5.5, 9.95], [0.9, 7.0, 0.1]);
    playground.add(PieceKind::Block, [0.0, 4.5, 20.0], [4.0, 9.0, 20.0]);
    playground.add(PieceKind::Goal, [0.0, 11.0, 12.0], [3.0, 4.0, 1.0]);
    PieceKind::Player.build(&mut playground.scene.graph);
    let rows = play(&mut playground.start(), ahead(1.0), 6.0);
    let on_landing = rows.iter().find(|row| row.feet[2] > 7.0).unwrap();
    assert_near(on_landing.feet[1], 2.0, 0.02);
    let last = rows.last().unwrap();
    assert_near(last.feet[1], 9.0, 0.02);
    assert!(last.goal);
}

#[test]
fn the_player_pushes_a_crate() {
    let mut playground = Playground::with_floor();
    let pushed = playground.add(PieceKind::Crate, [0.0, 0.5, 2.0], [1.0; 3]);
    PieceKind::Player.build(&mut playground.scene.graph);
    let mut simulation = playground.start();
    play(&mut simulation, ahead(1.0), 1.5);
    let position = simulation.scene().graph[pushed].global_position();
    assert!(position.z > 4.0 && position.y > 0.45, "{position}");
}

#[test]
fn a_conveyor_carries_the_way_and_at_the_speed_that_its_chevrons_show() {
    for (belt, player, velocity) in [
        (PieceKind::Conveyor, PieceKind::Player, [0.0, 0.0, 3.0]),
        (PieceKind::Conveyor2D, PieceKind::Player2D, [-3.0, 0.0, 0.0]),
    ] {
        let mut playground = Playground::empty();
        playground.add(belt, [0.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
        player.build(&mut playground.scene.graph);
        let mut simulation = playground.start();
        play(&mut simulation, Intent::default(), 0.5);
        let error = simulation.character().unwrap().velocity() - Vector3::from(velocity);
        assert!(error.norm() < 0.01, "{belt:?}: {error}");
    }
}

#[test]
fn both_2d_players_run_to_the_screens_right_on_a_block() {
    for (kind, least_distance) in [(PieceKind::Player2D, 5.0), (PieceKind::Runner2D, 7.5)] {
        let mut playground = Playground::empty();
        playground.add(PieceKind::Block2D, [0.0, -0.5, 0.0], [40.0, 1.0, 1.0]);
        kind.build(&mut playground.scene.graph);
        let last = play(&mut playground.start(), Intent::moving(-1.0, 0.0), 1.0)
            .pop()
            .unwrap();
        assert_eq!(last.state, MovementState::Grounded);
        assert!(
            last.feet[0] < -least_distance,
            "{kind:?} is at {:?}",
            last.feet
        );
    }
}

#[test]
fn a_scene_finds_the_looks_of_water_and_surfaces_by_name() {
    let playground = Playground::empty();
    let resources = &playground.simulation.engine().resource_manager;
    for look in [
        "Ice",
        "Conveyor",
        "Conveyor2D",
        "Spring",
        "Water",
        "Water2D",
    ] {
        let material = resources.request::<Material>(format!("Surefoot {look}"));
        let shader = material.data_ref().shader().clone();
        let passes = shader.data_ref().definition.passes.len();
        assert_eq!(
            passes,
            if look.starts_with("Water") { 1 } else { 5 },
            "{look}"
        );
    }
}

#[test]
fn a_resized_planet_is_stood_on_where_it_is_drawn() {
    for (planet, player) in PLANETS.into_iter().zip(PLAYERS) {
        let mut playground = Playground::empty();
        playground.add(
            planet,
            [-7.0, -7.0, 0.0],
            [16.0, 16.0, if planet.is_2d() { 1.0 } else { 16.0 }],
        );
        player.build(&mut playground.scene.graph);
        let mut simulation = playground.start();
        let feet = play(&mut simulation, Intent::default(), 2.0)
            .pop()
            .unwrap()
            .feet;
        assert_near((feet[0] + 7.0).hypot(feet[1] + 7.0), 8.0, 0.02);
        let globe = drawn(&simulation.scene().graph)[0];
        assert_near(f64::from(globe.column(0).norm()), 16.0, 1e-3);
    }
}

#[test]
fn a_conveyor_s_chevrons_move_as_it_carries() {
    use fyrox::{material::MaterialProperty, scene::mesh::Mesh};
    let mut playground = Playground::with_floor();
    let belts = [2.0, 6.0].map(|x| playground.add(PieceKind::Conveyor, [x, 0.0, 0.0], [2.0; 3]));
    let mut simulation = playground.start_with_hero();
    simulation.step(Intent::default());
    for velocity in [Vector3::new(-5.0, 0.0, 0.0), Vector3::zeros()] {
        let changed = &mut simulation.scene_mut().graph[belts[0]];
        *changed
            .try_get_script_mut::<surefoot::Surface>()
            .unwrap()
            .conveyor = velocity;
        simulation.step(Intent::default());
        surefoot::internal::draw_between_ticks(&mut simulation, 1.0);
        let shown = belts.map(|belt| {
            let (_, mesh) = simulation
                .scene()
                .graph
                .find_component::<Mesh>(belt)
                .unwrap();
            let material = mesh.surfaces()[0].material().data_ref();
            let properties = material.property_group_ref("properties").unwrap();
            match properties.property_ref("belt") {
                Some(MaterialProperty::Vector3(shown)) => *shown,
                other => panic!("{other:?}"),
            }
        });
        assert_eq!(shown, [velocity, Vector3::z() * 3.0]);
    }
}
