//! The 2D player's state machine and sprite, and the backdrop.

use crate::side_on::{add, hold, node, open, prefab, put, right};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    resource::{
        model::ModelResourceExtension,
        texture::{TextureResource, TextureResourceExtension},
    },
    scene::{
        base::BaseBuilder, camera::CameraBuilder, collider::BitMask, dim2::rectangle::Rectangle,
        graph::Graph, pivot::PivotBuilder, Scene,
    },
};
use surefoot::{trial::Simulation, Intent, Parallax, PieceKind};

/// The player's prefab on a floor, with a ladder at -5 and a wall at 20.
fn yard() -> Simulation {
    let mut simulation = open("platformer");
    let mut scene = Scene::new();
    prefab(&simulation, "player_2d").instantiate(&mut scene);
    add(
        &mut scene.graph,
        PieceKind::Block2D,
        [-30.0, 30.0, -1.0, 0.0],
    );
    add(
        &mut scene.graph,
        PieceKind::Block2D,
        [20.0, 21.0, 0.0, 20.0],
    );
    add(
        &mut scene.graph,
        PieceKind::Ladder2D,
        [-5.5, -4.5, 0.0, 20.0],
    );
    simulation.start(scene);
    hold(&mut simulation, Intent::default(), 0.2);
    simulation
}

fn sprite(simulation: &Simulation) -> &Rectangle {
    node(simulation, "Sprite").cast().unwrap()
}

/// The column and row of the sheet.
fn cell(simulation: &Simulation) -> [i32; 2] {
    let cell = sprite(simulation).uv_rect();
    [cell.x() / cell.w(), cell.y() / cell.h()].map(|part| part.round() as i32)
}

/// How many frames on the sprite goes in half a second; negative where it plays backward.
fn frames_played(simulation: &mut Simulation, intent: Intent) -> i32 {
    hold(simulation, intent, 0.3);
    let step = |_| {
        let [before, _] = cell(simulation);
        simulation.step(intent);
        (cell(simulation)[0] - before + 12) % 8 - 4
    };
    (0..30).map(step).sum()
}

#[test]
fn each_state_of_the_machine_shows_its_row() {
    let mut simulation = yard();
    let check = |simulation: &mut Simulation, intent, seconds, state, row| {
        hold(simulation, intent, seconds);
        assert_eq!(simulation.row().unwrap().animation.as_deref(), Some(state));
        assert_eq!(cell(simulation)[1], row, "{state}");
    };
    let (still, jump) = (Intent::default(), Intent::default().with_jump(true));
    check(&mut simulation, still, 0.1, "idle", 0);
    check(&mut simulation, right(1.0), 0.2, "run", 1);
    check(&mut simulation, jump, 0.2, "jump", 2);
    check(&mut simulation, jump, 0.35, "fall", 3);
    check(&mut simulation, still, 0.5, "idle", 0);
    put(&mut simulation, [19.5, 10.0]);
    check(&mut simulation, right(1.0), 0.4, "wall_slide", 4);
    put(&mut simulation, [-5.0, 5.0]);
    check(&mut simulation, Intent::moving(0.0, 1.0), 0.2, "ladder", 5);
    simulation.character_mut().unwrap().kill();
    check(&mut simulation, still, 0.1, "dead", 7);
    check(&mut simulation, still, 3.0, "idle", 0);
}

#[test]
fn the_sprite_faces_the_way_it_last_moved() {
    let mut simulation = yard();
    for (way, is_mirrored) in [(1.0, false), (-1.0, true)] {
        hold(&mut simulation, right(way), 0.2);
        hold(&mut simulation, Intent::default(), 0.3);
        assert_eq!(sprite(&simulation).is_flip_x(), is_mirrored);
    }
}

#[test]
fn the_run_plays_at_the_rate_of_the_speed() {
    // 2.2 frames a metre, at 7.5 and at 3.75 metres a second.
    assert!((8..=9).contains(&frames_played(&mut yard(), right(1.0))));
    assert!((4..=5).contains(&frames_played(&mut yard(), right(0.5))));
}

#[test]
fn the_ladder_clip_pauses_while_hanging_and_reverses_going_down() {
    let mut simulation = yard();
    put(&mut simulation, [-5.0, 8.0]);
    // 3.5 frames a metre, at 4.5 metres a second.
    assert!((7..=8).contains(&frames_played(&mut simulation, Intent::moving(0.0, 1.0))));
    assert_eq!(frames_played(&mut simulation, Intent::default()), 0);
    assert_eq!(
        simulation.row().unwrap().animation.as_deref(),
        Some("ladder")
    );
    assert!((-8..=-7).contains(&frames_played(&mut simulation, Intent::moving(0.0, -1.0))));
}

#[test]
fn a_layer_slips_by_its_factor_and_never_leaves_the_view() {
    let mut simulation = open("platformer");
    let graph = &mut simulation.scene_mut().graph;
    let [camera, pines] =
        ["Camera", "Pines"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
    let factor = *graph[pines]
        .try_get_script::<Parallax>()
        .unwrap()
        .horizontal_factor;
    let width = graph[pines].local_transform().scale().x / 5.0;
    let mut from_camera_at = |x: f32| {
        graph[camera]
            .local_transform_mut()
            .set_position(Vector3::new(x, 0.0, -10.0));
        graph.update_hierarchical_data();
        surefoot::internal::place_backdrop(graph);
        graph[pines].global_position().x - graph[camera].global_position().x
    };
    let slip = from_camera_at(0.0) - from_camera_at(2.0);
    assert!((slip - 2.0 * (1.0 - factor)).abs() < 1e-4, "{slip}");
    for x in [-5000.0, -333.0, 77.0, 9000.0] {
        assert!(from_camera_at(x).abs() <= width / 2.0 + 0.01);
    }
}

#[test]
fn a_layer_follows_the_first_camera_that_draws_it_on_the_screen() {
    let mut graph = Graph::new();
    let mut parallax = Parallax::default();
    *parallax.horizontal_factor = 1.0;
    let layer =
        graph.add_node(PivotBuilder::new(BaseBuilder::new().with_script(parallax)).build_node());
    *graph[layer].render_mask = BitMask(1);
    let small_map = Some(TextureResource::new_render_target(8, 8));
    for (x, mask, target) in [
        (10.0, 1, small_map),
        (20.0, 2, None),
        (30.0, 3, None),
        (40.0, 1, None),
    ] {
        let mut camera = CameraBuilder::new(BaseBuilder::new())
            .with_render_target(target)
            .build_node();
        camera.local_transform_mut().set_position(Vector3::x() * x);
        *camera.render_mask = BitMask(mask);
        graph.add_node(camera);
    }
    graph.update_hierarchical_data();
    surefoot::internal::place_backdrop(&mut graph);
    assert_eq!(graph[layer].global_position().x, 30.0);
}

#[test]
fn a_move_that_the_machine_has_no_rule_for_shows_its_own_cells() {
    let mut simulation = yard();
    let player = simulation.player();
    let graph = &mut simulation.scene_mut().graph;
    graph[player].add_script(surefoot::AirJumper::default());
    graph[player].add_script(surefoot::Sprinter::default());
    graph[player].add_script(surefoot::Slider::default());
    let (still, jump) = (Intent::default(), Intent::default().with_jump(true));
    let sprint = right(1.0).with_button("sprint", true);
    for (intent, seconds, row, columns) in [
        (jump, 0.3, 2, 0..8),
        (still, 0.1, 3, 0..8),
        (jump, 0.1, 14, 0..4),
        (still, 1.5, 0, 0..8),
        (sprint, 0.5, 10, 0..8),
        (sprint.with_button("crouch", true), 0.3, 14, 4..8),
    ] {
        hold(&mut simulation, intent, seconds);
        let shown = cell(&simulation);
        assert!(
            shown[1] == row && columns.contains(&shown[0]),
            "{shown:?} in row {row}"
        );
    }
}
