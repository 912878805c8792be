//! The hero's hands and feet on what it climbs.

use super::*;
use crate::playground::ahead;
use surefoot::{LedgeGrabber, MovementState};

/// Its hands, and then its soles.
fn ends(simulation: &Simulation) -> [Vec<Vector3<f32>>; 4] {
    let [left, right] = Part::soles(simulation);
    let hand = |name| Part::of(simulation, name, |_| true);
    [hand("HandL"), hand("HandR"), left, right].map(|part| part.drawn(simulation))
}

/// How far the nearest point of each is from something.
fn gaps(simulation: &Simulation, distance: impl Fn(Vector3<f32>) -> f32) -> [f32; 4] {
    ends(simulation).map(|points| least(points.into_iter().map(&distance)))
}

/// A wall whose face goes through (0, 0, 2), and whose top leans out by so many degrees.
fn wall(lean: f32) -> Simulation {
    let mut playground = Playground::with_floor();
    let (sine, cosine) = lean.to_radians().sin_cos();
    let wall = playground.add(
        PieceKind::ClimbableWall,
        [0.0, sine, 2.0 + cosine],
        [20.0, 40.0, 2.0],
    );
    playground.turn(wall, Vector3::x() * -lean);
    playground.start_with_hero()
}

#[test]
fn a_climber_lies_along_a_wall_with_all_four_on_it() {
    for lean in [0.0_f32, 20.0, -20.0] {
        let mut simulation = wall(lean);
        show(&mut simulation, ahead(1.0), 2.0);
        show(&mut simulation, ahead(0.0), 1.0);
        assert_eq!(
            simulation.row().unwrap().state,
            MovementState::Climbing,
            "{lean}"
        );
        let normal = -Vector3::new(0.0, lean.to_radians().sin(), lean.to_radians().cos());
        let gaps = gaps(&simulation, |point| {
            (point - Vector3::z() * 2.0).dot(&normal)
        });
        assert!(gaps.iter().all(|gap| gap.abs() < 0.03), "{lean}: {gaps:?}");
        let (_, model) = simulation
            .scene()
            .graph
            .find_by_name_from_root("Model")
            .unwrap();
        assert!(model.up_vector().dot(&normal).abs() < 0.01, "{lean}");
    }
}

#[test]
fn hands_and_feet_stay_on_their_holds_while_the_body_goes_by() {
    let sideways = Intent::moving(1.0, 0.0).with_camera_yaw(180.0);
    for intent in [ahead(1.0), ahead(0.4), ahead(-0.5), sideways] {
        let mut simulation = wall(0.0);
        show(&mut simulation, ahead(1.0), 3.0);
        show(&mut simulation, intent, 0.5);
        let names = ["HandL", "HandR", "FootL", "FootR"];
        let mut still = [0; 4];
        for _ in 0..120 {
            let before = names.map(|name| drawn_at(&simulation, name));
            show(&mut simulation, intent, 1.0 / 60.0);
            for (index, name) in names.iter().enumerate() {
                still[index] +=
                    u32::from((drawn_at(&simulation, name) - before[index]).norm() < 0.004);
            }
        }
        assert!(
            still.iter().all(|ticks| (48..110).contains(ticks)),
            "{intent:?}: {still:?}"
        );
    }
}

#[test]
fn wherever_a_climber_stops_its_hands_and_feet_are_on_rungs() {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Block, [0.0, 10.0, 3.0], [6.0, 20.0, 2.0]);
    playground.add(PieceKind::Ladder, [0.0, 10.0, 1.95], [0.9, 20.0, 0.1]);
    let mut simulation = playground.start_with_hero();
    show(&mut simulation, ahead(1.0), 1.5);
    // As the piece's shader draws them.
    let spacing = 20.0 / (20.0_f32 / 0.36).round();
    for (stick, seconds) in [
        (1.0, 0.13),
        (1.0, 0.3),
        (0.5, 0.4),
        (-1.0, 0.2),
        (1.0, 0.55),
        (-0.5, 0.35),
    ] {
        show(&mut simulation, ahead(stick), seconds);
        show(&mut simulation, ahead(0.0), 0.8);
        assert_eq!(simulation.row().unwrap().state, MovementState::Ladder);
        let [left, right, ..] = gaps(&simulation, |point| {
            (point.y.rem_euclid(spacing) - spacing / 2.0 - 0.038).hypot(point.z - 1.9)
        });
        assert!(left < 0.05 && right < 0.05, "{left}, {right}");
        for sole in &ends(&simulation)[2..] {
            let over_rung =
                least(sole.iter().map(|point| point.y)).rem_euclid(spacing) - spacing / 2.0;
            assert!((over_rung - 0.038).abs() < 0.02, "{over_rung}");
            assert!(
                sole.iter().any(|point| point.z > 1.9) && sole.iter().any(|point| point.z < 1.9)
            );
        }
    }
}

#[test]
fn a_modelled_ladder_is_climbed_by_its_own_rungs() {
    use fyrox::scene::{
        base::BaseBuilder,
        mesh::{surface::*, MeshBuilder},
        pivot::PivotBuilder,
    };
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Block, [0.0, 5.0, 3.0], [6.0, 10.0, 2.0]);
    let graph = &mut playground.scene.graph;
    let ladder = PivotBuilder::new(BaseBuilder::new().with_name("Way-ladder")).build(graph);
    for rung in 1..30 {
        let surface = SurfaceBuilder::new(CUBE.resource()).build();
        let mesh = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build(graph);
        let transform = graph[mesh].local_transform_mut();
        transform
            .set_position([0.0, 0.25 * rung as f32 - 0.02, 1.95].into())
            .set_scale([0.8, 0.04, 0.06].into());
        graph.link_nodes(mesh, ladder);
    }
    let level = BaseBuilder::new()
        .with_script(surefoot::SolidLevel::default())
        .with_child(ladder);
    PivotBuilder::new(level).build(graph);
    let mut simulation = playground.start_with_hero();
    show(&mut simulation, ahead(1.0), 1.5);
    show(&mut simulation, ahead(0.0), 0.8);
    assert_eq!(simulation.row().unwrap().state, MovementState::Ladder);
    for sole in &ends(&simulation)[2..] {
        let rungs = least(sole.iter().map(|point| point.y)) / 0.25;
        assert!((rungs - rungs.round()).abs() < 0.04, "{rungs}");
    }
}

#[test]
fn a_hanging_body_has_its_hands_on_the_lip() {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Block, [0.0, 1.4, 2.0], [20.0, 2.8, 2.0]);
    let hero = playground.add_prefab("player");
    if !playground.scene.graph[hero].has_script::<LedgeGrabber>() {
        playground.scene.graph[hero].add_script(LedgeGrabber::default());
    }
    let mut simulation = playground.start();
    show(&mut simulation, ahead(1.0), 0.5);
    show(&mut simulation, ahead(1.0).with_jump(true), 1.2);
    for stick in [0.0, 1.0] {
        show(
            &mut simulation,
            Intent::moving(stick, 0.0).with_camera_yaw(180.0),
            0.9,
        );
        show(&mut simulation, ahead(0.0), 0.6);
        assert_eq!(simulation.row().unwrap().state, MovementState::Hanging);
        let [left, right, ..] = gaps(&simulation, |point| (point.y - 2.8).hypot(point.z - 1.0));
        let [.., one, other] = gaps(&simulation, |point| 1.0 - point.z);
        assert!(
            [left, right, one, other].iter().all(|gap| gap.abs() < 0.04),
            "{left} {right} {one} {other}"
        );
    }
}
