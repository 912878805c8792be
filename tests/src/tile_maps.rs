//! Characters on a real tile map, painted with the game's tile set.

use crate::side_on::{add, feet, hold, node, open, put, right};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rigidbody::RigidBodyBuilder,
        },
        rigidbody::RigidBodyType,
        tilemap::{TileDefinitionHandle, TileMap, TileMapBuilder, Tiles},
        Scene,
    },
};
use surefoot::{trial::Simulation, Intent, MovementState, PieceKind};

/// A default `Player2D` at `start`, in a picture whose last row is the metre under height 0.
/// It is played at each of four tick rates.
fn painted(picture: &[&str], start: [f32; 2], mut play: impl FnMut(&mut Simulation)) {
    let mut simulation = open("platformer");
    let ground: &TileMap = node(&simulation, "Ground Tiles").cast().unwrap();
    let tile_set = ground.tile_set().unwrap().clone();
    for tick_rate in [30.0, 60.0, 120.0, 240.0] {
        let (mut scene, mut tiles) = (Scene::new(), Tiles::default());
        let graph = &mut scene.graph;
        for (y, row) in (-1..).zip(picture.iter().rev()) {
            for (x, mark) in (0..).zip(row.chars()) {
                let column = match mark {
                    '#' | '=' => Some(0),
                    '/' => Some(2),
                    '\\' => Some(3),
                    _ => None,
                };
                tiles.extend(column.map(|column| {
                    (
                        Vector2::new(x, y),
                        TileDefinitionHandle::new(0, -1, column, -2),
                    )
                }));
                if matches!(mark, 'H' | '=') {
                    add(
                        graph,
                        PieceKind::Ladder2D,
                        [x, x + 1, y, y + 1].map(|edge| edge as f32),
                    );
                }
            }
        }
        let map = TileMapBuilder::new(BaseBuilder::new())
            .with_tile_set(tile_set.clone())
            .with_tiles(&tiles)
            .build(graph);
        let shape = TileMapShape {
            tile_map: GeometrySource(map.transmute()),
            layer_name: "Solid".into(),
        };
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::TileMap(shape))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new())
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph.link_nodes(collider, body);
        PieceKind::Player2D.build(graph);
        simulation.set_tick_rate(tick_rate);
        simulation.start(scene);
        put(&mut simulation, start);
        hold(&mut simulation, Intent::default(), 0.1);
        play(&mut simulation);
    }
}

/// Holds `intent`, and checks that every tick goes right at the full 6 metres a second.
fn run_at_full_speed(
    simulation: &mut Simulation,
    intent: Intent,
    seconds: f64,
    mut each_tick: impl FnMut(&Simulation),
) {
    let tick_rate = simulation.tick_rate();
    for _ in 0..(seconds * tick_rate) as u32 {
        let [before, _] = feet(simulation);
        simulation.step(intent);
        let speed = (feet(simulation)[0] - before) * tick_rate as f32;
        assert!(
            (speed - 6.0).abs() < 0.05,
            "{speed} m/s at {:?}, {tick_rate} Hz",
            feet(simulation)
        );
        each_tick(simulation);
    }
}

fn state(simulation: &Simulation) -> MovementState {
    simulation.character().unwrap().state()
}

#[test]
fn a_floor_and_its_slopes_catch_no_foot() {
    let picture = [
        r"         /##\  /\         ",
        r"        /####\/##\        ",
        r"##########################",
    ];
    painted(&picture, [1.0, 0.01], |simulation| {
        hold(simulation, right(1.0), 0.5);
        let mut highest = 0.0_f32;
        run_at_full_speed(simulation, right(1.0), 3.0, |simulation| {
            assert_eq!(
                state(simulation),
                MovementState::Grounded,
                "at {:?}",
                feet(simulation)
            );
            highest = highest.max(feet(simulation)[1]);
        });
        assert!(
            (highest - 2.0).abs() < 0.02 && feet(simulation)[1] < 0.02,
            "{highest}"
        );
    });
}

#[test]
fn a_ceiling_catches_no_head() {
    let solid = "######################";
    painted(&[solid, "", "", solid], [1.0, 0.01], |simulation| {
        hold(simulation, right(1.0), 0.5);
        let mut highest = 0.0_f32;
        for is_held in [true, false].repeat(7) {
            run_at_full_speed(
                simulation,
                right(1.0).with_jump(is_held),
                0.17,
                |simulation| {
                    highest = highest.max(feet(simulation)[1]);
                },
            );
        }
        // The box is 1.6 m tall, under a ceiling 2 m up.
        assert!((0.38..0.401).contains(&highest), "{highest}");
    });
}

#[test]
fn a_wall_catches_neither_a_jump_nor_a_slide() {
    let mut picture = vec!["   #"; 8];
    picture.push("####");
    painted(&picture, [2.5, 0.01], |simulation| {
        hold(simulation, right(1.0), 0.3);
        hold(simulation, right(1.0).with_jump(true), 0.4);
        assert!(
            (feet(simulation)[1] - 4.0).abs() < 0.03,
            "{:?}",
            feet(simulation)
        );
        hold(simulation, right(1.0), 0.2);
        let [_, before] = feet(simulation);
        hold(simulation, right(1.0), 1.0);
        assert_eq!(state(simulation), MovementState::WallSliding);
        assert!(
            (before - feet(simulation)[1] - 3.0).abs() < 0.02,
            "{:?}",
            feet(simulation)
        );
    });
}

#[test]
fn a_ladder_passes_through_a_tile_floor_and_no_other_tile() {
    let picture = ["##=##", "  H  ", "  H  ", "  H  ", "#####"];
    painted(&picture, [2.3, 0.01], |simulation| {
        for (stick, height) in [(1.0, 4.0), (0.0, 4.0), (-1.0, 0.0)] {
            hold(simulation, Intent::moving(0.0, stick), 2.0);
            assert_eq!(state(simulation), MovementState::Grounded);
            assert!(
                (feet(simulation)[1] - height).abs() < 0.02,
                "{:?}",
                feet(simulation)
            );
        }
    });
}

#[test]
fn a_tile_that_is_painted_or_erased_in_play_counts_after_one_call() {
    painted(&["########"], [1.0, 0.01], |simulation| {
        let repaint = |simulation: &mut Simulation, paint: fn(&mut TileMap)| {
            let graph = &mut simulation.scene_mut().graph;
            let (map, _) = graph
                .find_from_root(&mut |node| node.cast::<TileMap>().is_some())
                .unwrap();
            paint(graph[map].cast_mut().unwrap());
            surefoot::refresh_colliders(graph, map);
        };
        repaint(simulation, |map| {
            map.insert_tile(Vector2::new(4, 0), TileDefinitionHandle::new(0, -1, 0, -2));
        });
        hold(simulation, right(1.0), 1.0);
        assert!(
            (feet(simulation)[0] - 3.6).abs() < 0.02,
            "{:?}",
            feet(simulation)
        );
        repaint(simulation, |map| {
            map.remove_tile(Vector2::new(3, -1));
        });
        simulation.step(Intent::default());
        assert_eq!(state(simulation), MovementState::Falling);
    });
}
