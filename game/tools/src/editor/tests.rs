//! What the editor's tools work out without a window. They are here because none of it is public.

use super::{
    aim::Aim,
    arranging::{copies_of, drop_to_floor, set_apart},
    check_job::{AddPlugin, CheckJob},
    handles::PieceBox,
    light::is_dark,
    picking::owner_of,
    placing::Placer,
    play::starting_place,
    reach::verdict,
    side_view::flat_player,
};
use crate::{check::RouteResult, overlay::Overlay};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            surface::{SurfaceBuilder, CUBE},
            MeshBuilder,
        },
        node::Node,
    },
};
use surefoot::{
    internal::mirror_at_start,
    trial::Simulation,
    PieceKind::{self, *},
};
use surefoot_core::{math::Vec3, tolerance::SKIN};

pub(super) fn add(
    graph: &mut Graph,
    kind: PieceKind,
    centre: [f32; 3],
    size: [f32; 3],
) -> Handle<Node> {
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
pub(super) fn assert_at(place: Vec3, expected: [f64; 3]) {
    assert!(place.abs_diff_eq(expected.into(), 1e-3), "{place}");
}

pub(super) fn frame_of(graph: &Graph, piece: Handle<Node>) -> PieceBox {
    PieceBox::of(graph, &mirror_at_start(graph).world, piece).unwrap()
}

fn create(placer: &mut Placer, kind: PieceKind, aim: Aim, graph: &mut Graph) -> PieceBox {
    let root = graph.get_root();
    let piece = placer.create(kind, aim.seeing(graph, root), graph, root);
    frame_of(graph, piece)
}

fn placed(kind: PieceKind, target: [f64; 3], mut graph: Graph) -> PieceBox {
    create(
        &mut Placer::default(),
        kind,
        toward(target, &graph),
        &mut graph,
    )
}

fn side_on([x, y]: [f64; 2], graph: &Graph) -> Aim {
    Aim::new(Vec3::new(x, y, -9.0), Vec3::Z, graph)
}

#[test]
fn a_new_piece_stands_on_the_ground_in_view() {
    for (kind, height) in [
        (Block, 1.5),
        (Stairs, 1.8),
        (Wedge, 2.0),
        (Goal, 3.0),
        (Player, 1.0),
    ] {
        assert_at(
            placed(kind, [4.0, 1.0, 3.0], yard()).pose.translation,
            [4.0, height, 3.0],
        );
    }
}

#[test]
fn every_kind_has_handles() {
    for kind in PieceKind::ALL {
        assert!(
            placed(*kind, [4.0, 1.0, 3.0], yard()).size().y > 0.0,
            "{kind:?}"
        );
    }
}

#[test]
fn a_new_ramp_has_no_lip() {
    let lower_edge_of_top = placed(Ramp, [4.0, 1.0, 3.0], yard()).point(Vec3::new(0.0, 1.0, -1.0));
    assert!(
        (lower_edge_of_top.y - 1.0).abs() < 1e-3,
        "{lower_edge_of_top}"
    );
}

#[test]
fn a_new_piece_stands_against_the_wall_in_view_and_stairs_rise_toward_it() {
    let at_wall = |kind| placed(kind, [10.0, 4.0, 2.0], yard());
    assert_at(at_wall(Block).pose.translation, [8.0, 1.5, 2.0]);
    assert_at(
        at_wall(Stairs).point(Vec3::new(0.0, 1.0, 1.0)),
        [10.0, 2.6, 2.0],
    );
}

#[test]
fn a_new_ladder_faces_out_and_takes_the_height_of_its_wall() {
    let ladder = placed(Ladder, [10.0, 4.0, 2.0], yard());
    assert_at(ladder.point(Vec3::NEG_Y), [9.95, 1.0, 2.0]);
    assert_at(ladder.point(Vec3::Y), [9.95, 7.0, 2.0]);
    assert_at(ladder.pose.rotation * Vec3::Z, [-1.0, 0.0, 0.0]);

    for x in [3.0, 4.5] {
        let mut graph = Graph::new();
        add(&mut graph, Block2D, [0.0, -0.5, 0.0], [40.0, 1.0, 1.0]);
        add(&mut graph, Block2D, [8.0, 1.0, 0.0], [8.0, 2.0, 1.0]);
        add(&mut graph, Block2D, [8.0, 3.65, 0.0], [8.0, 3.3, 1.0]);
        let ladder = create(
            &mut Placer::default(),
            Ladder2D,
            side_on([x, 1.0], &graph),
            &mut graph,
        );
        assert_at(ladder.point(Vec3::NEG_Y), [3.55, 0.0, 0.0]);
        assert_at(ladder.point(Vec3::Y), [3.55, 5.3, 0.0]);
    }
}

#[test]
fn in_an_empty_scene_a_piece_goes_on_the_grid_or_ahead_or_in_the_plane() {
    let at = |target| placed(Block, target, Graph::new()).pose.translation;
    assert_at(at([3.0, 0.0, 4.0]), [3.0, 0.5, 4.0]);
    assert_at(at([0.0, 5.0, 1.0]), [0.0, 5.5, 10.0]);
    let graph = &mut Graph::new();
    let flat = create(
        &mut Placer::default(),
        Block2D,
        side_on([7.0, 2.0], graph),
        graph,
    );
    assert_at(flat.pose.translation, [7.0, 2.0, 0.0]);
}

#[test]
fn a_key_that_is_made_after_a_door_in_a_doorway_is_in_front_of_it() {
    let (mut graph, mut placer) = (Graph::new(), Placer::default());
    add(&mut graph, Block, [0.0, -0.5, 6.0], [12.0, 1.0, 16.0]);
    for x in [-5.5, 5.5] {
        add(&mut graph, Block, [x, 1.5, 6.0], [9.0, 3.0, 0.5]);
    }
    let [_, key] = [LockedDoor, Key].map(|kind| {
        let aim = toward([0.0, 0.0, 6.0], &graph);
        create(&mut placer, kind, aim, &mut graph).pose.translation
    });
    assert!(key.x.abs() < 0.1 && (2.0..5.5).contains(&key.z), "{key}");
}

#[test]
fn pieces_made_in_one_view_stand_clear_of_each_other_on_the_ground() {
    let (mut graph, mut placer) = (yard(), Placer::default());
    let made = [Block, Block, Stairs, Goal, Player].map(|kind| {
        create(
            &mut placer,
            kind,
            toward([0.0, 1.0, 5.0], &graph),
            &mut graph,
        )
        .in_world()
    });
    for (index, bounds) in made.iter().enumerate() {
        assert!((bounds.min.y - 1.0).abs() < 1e-3, "{bounds:?}");
        assert!(
            made[..index].iter().all(|earlier| !earlier.meets(bounds)),
            "{bounds:?}"
        );
    }
    assert!(graph.find_by_name_from_root("Block (3)").is_some());
}

#[test]
fn the_first_block_of_an_empty_scene_is_a_floor_for_the_player() {
    let (mut graph, mut placer) = (Graph::new(), Placer::default());
    let [_, player] = [Block, Player].map(|kind| {
        create(
            &mut placer,
            kind,
            toward([0.0, 0.0, 2.0], &graph),
            &mut graph,
        )
    });
    assert_at(player.pose.translation, [0.0, 1.0, 1.5]);
}

#[test]
fn a_new_player_stands_on_a_floor_that_is_only_drawn() {
    let mut graph = Graph::new();
    let surface = SurfaceBuilder::new(CUBE.resource()).build();
    let floor = graph.add_node(
        MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build_node(),
    );
    graph[floor]
        .local_transform_mut()
        .set_position([0.0, -31.0, 0.0].into())
        .set_scale([90.0, 2.0, 90.0].into());
    assert_at(
        placed(Player, [0.0, -30.0, 20.0], graph).pose.translation,
        [0.0, -30.0, 20.0],
    );
}

#[test]
fn a_copy_is_whole_has_a_name_of_its_own_and_lies_flush_beside_its_original() {
    let mut graph = yard();
    let stairs = add(&mut graph, Stairs, [0.0, 1.8, 5.0], [3.0, 1.6, 3.2]);
    let count = graph.node_count();
    for (name, x) in [("Stairs (2)", -3.0), ("Stairs (3)", 3.0)] {
        let aim = toward([0.0, 1.0, 5.0], &graph);
        let copies = copies_of(&mut graph, &[stairs]);
        set_apart(&mut graph, &copies, &aim);
        assert_eq!(graph[copies[0]].name(), name);
        assert_at(
            frame_of(&graph, copies[0]).in_world().centre(),
            [x, 1.8, 5.0],
        );
    }
    assert_eq!(graph.node_count(), count + 6);
}

#[test]
fn a_drop_stands_a_floating_or_sunken_piece_on_the_highest_thing_under_it() {
    let mut graph = yard();
    add(&mut graph, Block2D, [0.0, -4.5, 0.0], [9.0, 1.0, 1.0]);
    for (kind, centre, height) in [
        (Crate, [0.0, 9.0, 0.0], 1.5),
        (Crate, [3.0, 1.0, 0.0], 1.5),
        (Crate, [9.8, 20.0, 0.0], 7.5),
        (Player, [-3.0, 4.0, 0.0], 1.0),
        (Crate2D, [0.0, 9.0, 0.0], -3.5),
        (Crate, [99.0, 9.0, 0.0], 9.0),
    ] {
        let piece = add(&mut graph, kind, centre, [1.0; 3]);
        let aim = toward([0.0; 3], &graph);
        let moved = drop_to_floor(&mut graph, &[piece], aim);
        assert_eq!(moved.len(), usize::from(centre[0] < 99.0));
        assert_at(
            frame_of(&graph, piece).pose.translation,
            [centre[0].into(), height, 0.0],
        );
    }
}

#[test]
fn a_light_is_offered_for_3d_pieces_until_there_is_one() {
    let (mut flat, mut solid) = (Graph::new(), yard());
    add(&mut flat, Block2D, [0.0; 3], [1.0; 3]);
    assert!(!is_dark(&flat) && is_dark(&solid));
    surefoot::internal::add_sun(&mut solid);
    assert!(!is_dark(&solid));
}

#[test]
fn only_a_level_with_a_2d_player_opens_side_on() {
    let [solid, flat] = [Player, Player2D].map(|kind| {
        let mut graph = Graph::new();
        add(&mut graph, kind, [30.0, 4.0, 0.0], [1.0; 3]);
        flat_player(&graph)
    });
    assert_eq!((solid, flat), (None, Some([30.0, 4.0, 0.0].into())));
}

#[test]
fn the_readout_says_how_a_piece_is_reached_or_by_how_much_it_is_missed() {
    for (height, start) in [
        (0.2, "yes, on foot"),
        (0.8, "yes, by a jump. It could be 1.3"),
        (4.0, "no, 1.9"),
    ] {
        let mut graph = Graph::new();
        add(&mut graph, Block, [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
        add(&mut graph, Player, [-9.0, 0.0, 0.0], [1.0; 3]);
        let block = add(
            &mut graph,
            Block,
            [0.0, height / 2.0, 0.0],
            [4.0, height, 4.0],
        );
        let text = verdict(&Overlay::of(&graph).approaches(block).unwrap()()[0]);
        assert!(text.starts_with(start), "{text}");
    }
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
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let mut scene = fyrox::scene::Scene::new();
    scene.graph = yard();
    let graph = &mut scene.graph;
    add(graph, Player, [0.0, 1.0, 0.0], [1.0; 3]);
    add(graph, Goal, [0.0, 3.0, 4.0], [3.0, 4.0, 1.0]);
    let lift = add(graph, MovingPlatform, [-9.0, 3.0, 0.0], [1.0; 3]);
    let script = graph[lift].try_get_script_mut::<surefoot::MovingPlatform>();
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
    graph[mesh].add_script(surefoot::SolidLevel::default());
    assert!(roots_for(&graph, &[mesh]).1.contains("solid already"));
}

#[test]
fn a_new_piece_lands_on_the_grid_and_still_meets_its_ground_or_its_wall() {
    let is_on_grid = |part: f64| (part * 4.0 - (part * 4.0).round()).abs() < 1e-3;
    for kind in [Block, Stairs, Ramp, Player] {
        let (mut graph, mut placer) = (yard(), Placer::default());
        for _ in 0..2 {
            let aim = toward([3.137, 1.0, 4.271], &graph);
            let frame = create(&mut placer, kind, aim, &mut graph);
            let point = frame.pose.translation;
            assert!(
                is_on_grid(point.x) && is_on_grid(point.z),
                "{kind:?}: {point}"
            );
        }
    }
    let mut graph = Graph::new();
    add(&mut graph, Block, [0.0, 0.13, 0.0], [40.0, 1.0, 40.0]);
    add(&mut graph, Block, [11.07, 3.0, 0.0], [2.0, 6.0, 20.0]);
    let block = placed(Block, [10.07, 4.0, 2.31], graph).in_world();
    assert_at(block.min.with_x(block.max.x), [10.07, 0.63, 0.25]);

    let graph = &mut Graph::new();
    let aim = side_on([7.06, 2.19], graph);
    let flat = create(&mut Placer::default(), Block2D, aim, graph);
    assert_at(flat.pose.translation, [7.0, 2.25, 0.0]);
}
