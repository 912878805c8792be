//! What the editor's tools work out without a window. They are here because none of it is public.

use super::{
    aim::Aim,
    check_job::{AddPlugin, CheckJob},
    create_menu::placed,
    picking::owner_of,
    play::starting_place,
};
use crate::{
    check::RouteResult,
    trial::Simulation,
    PieceKind::{self, *},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{math::Vec3, tolerance::SKIN};

fn add(graph: &mut Graph, kind: PieceKind, centre: [f32; 3], size: [f32; 3]) -> Handle<Node> {
    let piece = kind.build(graph);
    let transform = graph[piece].local_transform_mut();
    transform.set_position(centre.into()).set_scale(size.into());
    graph.update_hierarchical_data();
    piece
}

/// A floor at a height of 1, and a wall 6 m high whose face is at x = 10.
fn yard() -> Graph {
    let mut graph = Graph::new();
    add(&mut graph, Block, [0.0, 0.5, 0.0], [40.0, 1.0, 40.0]);
    add(&mut graph, Block, [11.0, 4.0, 0.0], [2.0, 6.0, 20.0]);
    graph
}

/// From 5 m above the origin.
fn toward(target: [f64; 3], graph: &Graph) -> Aim {
    let eye = Vec3::Y * 5.0;
    Aim::new(eye, Vec3::from(target) - eye, graph)
}

#[track_caller]
fn assert_at(place: Vec3, expected: [f64; 3]) {
    assert!(place.abs_diff_eq(expected.into(), 1e-3), "{place}");
}

#[test]
fn a_new_piece_stands_on_the_ground_in_view() {
    let aim = toward([4.0, 1.0, 3.0], &yard());
    for (kind, height) in [(Block, 1.5), (Stairs, 1.8), (Goal, 3.0), (Player, 1.0)] {
        assert_at(placed(kind, &aim).translation, [4.0, height, 3.0]);
    }
}

#[test]
fn a_new_ramp_has_no_lip() {
    let pose = placed(Ramp, &toward([4.0, 1.0, 3.0], &yard()));
    let lower_edge_of_top = pose.transform_point(Vec3::new(0.0, 0.25, -3.0));
    assert!((lower_edge_of_top.y - 1.0).abs() < 1e-3, "{pose:?}");
}

#[test]
fn a_new_piece_stands_against_the_wall_in_view_and_a_ladder_faces_out() {
    let aim = toward([10.0, 4.0, 2.0], &yard());
    assert_at(placed(Block, &aim).translation, [8.0, 1.5, 2.0]);
    let ladder = placed(Ladder, &aim);
    assert_at(ladder.translation, [9.95, 3.0, 2.0]);
    assert_at(ladder.rotation * Vec3::Z, [-1.0, 0.0, 0.0]);
}

#[test]
fn in_an_empty_scene_a_piece_goes_on_the_grid_or_ahead_or_in_the_plane() {
    let empty = Graph::new();
    let at = |kind, aim: Aim| placed(kind, &aim).translation;
    assert_at(at(Block, toward([3.0, 0.0, 4.0], &empty)), [3.0, 0.5, 4.0]);
    assert_at(at(Block, toward([0.0, 5.0, 1.0], &empty)), [0.0, 5.5, 10.0]);
    let side_on = Aim::new(Vec3::new(7.0, 2.0, -9.0), Vec3::Z, &empty);
    assert_at(at(Block2D, side_on), [7.0, 2.0, 0.0]);
}

#[test]
fn play_starts_on_the_ground_in_view_or_says_why_not() {
    let mut graph = yard();
    let start = |target, graph: &Graph| starting_place(graph, &toward(target, graph));
    let (floor, wall, sky) = ([4.0, 1.0, 3.0], [10.0, 4.0, 2.0], [0.0, 9.0, 1.0]);
    assert!(start(floor, &graph).unwrap_err().contains("no player"));

    add(&mut graph, Player, [-9.0, 1.0, 0.0], [1.0; 3]);
    let height = 1.0 + SKIN;
    assert_at(start(floor, &graph).unwrap(), [4.0, height, 3.0]);
    let clear_of_wall = 10.0 - 0.35 - 2.0 * SKIN;
    assert_at(start(wall, &graph).unwrap(), [clear_of_wall, height, 2.0]);
    assert!(start(sky, &graph).unwrap_err().contains("nowhere to stand"));
}

#[test]
fn play_starts_on_the_2d_block_that_the_view_is_in_or_over() {
    let mut graph = Graph::new();
    add(&mut graph, Block2D, [0.0, -2.0, 0.0], [20.0, 8.0, 1.0]);
    add(&mut graph, Player2D, [-9.0, 2.0, 0.0], [1.0; 3]);
    for height in [-3.0, 30.0] {
        let aim = Aim::new(Vec3::new(4.0, height, -9.0), Vec3::Z, &graph);
        let feet = starting_place(&graph, &aim).unwrap();
        assert_at(feet, [4.0, 2.0 + SKIN, 0.0]);
    }
}

#[test]
fn a_click_on_a_part_selects_its_piece_or_player_but_a_camera_is_itself() {
    let mut graph = Graph::new();
    let (block, player) = (Block.build(&mut graph), Player.build(&mut graph));
    let named = |name| graph.find_by_name_from_root(name).unwrap().0;
    assert_eq!(owner_of(&graph, named("Mesh")), block);
    assert_eq!(owner_of(&graph, named("Visor")), player);
    for own in [named("Camera"), graph.get_root(), Handle::NONE] {
        assert_eq!(owner_of(&graph, own), own);
    }
}

#[test]
fn the_check_finds_a_route_and_names_a_node_by_the_edited_scene_s_handle() {
    // The engine keeps its list of resources in the working directory.
    // The engine's log goes round the test harness.
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let mut scene = fyrox::scene::Scene::new();
    scene.graph = yard();
    let graph = &mut scene.graph;
    add(graph, Player, [0.0, 1.0, 0.0], [1.0; 3]);
    add(graph, Goal, [0.0, 3.0, 4.0], [3.0, 4.0, 1.0]);
    let lift = add(graph, MovingPlatform, [-9.0, 3.0, 0.0], [1.0; 3]);
    let script = graph[lift].try_get_script_mut::<crate::MovingPlatform>();
    *script.unwrap().speed = -1.0;

    let (sender, added) = std::sync::mpsc::channel();
    let add_plugin: AddPlugin =
        std::sync::Arc::new(move |_: &mut Simulation| sender.send(()).unwrap());
    let verdict = CheckJob::start(scene, vec![add_plugin]).finish().unwrap();
    assert_eq!(added.try_iter().count(), 1);
    assert!(
        matches!(verdict.route, RouteResult::Found { .. }),
        "{verdict}"
    );
    let handles: Vec<_> = verdict.findings.iter().map(|found| found.handle).collect();
    assert_eq!(handles, [lift]);
}

#[test]
fn make_solid_takes_a_plain_model_once_and_says_why_it_takes_no_other() {
    use super::make_solid::roots_for;
    let mut graph = Graph::new();
    let (block, player) = (Block.build(&mut graph), Player.build(&mut graph));
    let (mesh, _) = graph.find(block, &mut |node| node.is_mesh()).unwrap();
    assert!(roots_for(&graph, &[]).1.contains("Nothing is selected"));
    assert!(roots_for(&graph, &[mesh, player]).0.is_empty());
    graph.link_nodes(mesh, graph.get_root());
    let (roots, news) = roots_for(&graph, &[mesh, mesh]);
    assert_eq!(roots, [mesh]);
    assert!(news.ends_with("is now solid. Objects: 1 solid."), "{news}");
    graph[mesh].add_script(crate::SolidLevel::default());
    assert!(roots_for(&graph, &[mesh]).1.contains("solid already"));
}
