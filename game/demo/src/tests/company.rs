//! The rival and the companion, in the game's own levels.

use crate::{
    company::{Company, Mate},
    levels::LEVELS,
};
use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph},
};
use std::collections::HashSet;
use surefoot::{
    trial::{Loader, Row, Simulation, Trial},
    Character, Flags, Intent, Parallax,
};

pub(crate) fn opened(level: &str, company: Company) -> (Simulation, Option<Mate>) {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    Log::set_log_info(false);
    let mut simulation = Simulation::new();
    let mut scene = Loader::of(simulation.engine())
        .load(format!("data/scenes/{level}.rgs"))
        .unwrap();
    let top_nodes = |graph: &Graph| graph[graph.get_root()].children().len();
    let before = top_nodes(&scene.graph);
    let mate = Mate::join(company, &mut scene.graph, None);
    // A companion brings the marker that it follows.
    let added = 1 + usize::from(company == Company::Companion);
    assert!(top_nodes(&scene.graph) <= before + added || company == Company::Friend);
    simulation.start(scene);
    (simulation, mate)
}

#[test]
fn the_rival_gets_to_the_goal_of_every_level_that_has_one() {
    for level in LEVELS.iter().filter(|level| !level.is_adventure()) {
        let (mut simulation, mate) = opened(level.name, Company::Rival);
        let Some(mut mate) = mate else {
            assert_eq!(level.name, "runner");
            continue;
        };
        let has_finished = (1..=90 * 60).any(|tick| {
            simulation.step(Intent::default());
            mate.update(&mut simulation.scene_mut().graph, f64::from(tick) / 60.0);
            mate.finished_at.is_some()
        });
        assert!(
            has_finished && mate.finished_at > Some(15.0),
            "{}: {mate:?}",
            level.name
        );
        assert!(!simulation.row().unwrap().goal, "{}", level.name);
    }
}

#[test]
fn the_rival_fetches_the_key_to_its_door_and_leaves_the_player_s_other_things() {
    let level = r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0.02, 0], PlayerMovement = {} }
        goal = { box = [1, 2, 1], at = [16, 1, 0] }
        solid = [
            { box = [30, 1, 6], at = [5, -0.5, 0] },
            { box = [1, 8, 30], at = [10, 4, 0], needs = ["!key"] },
        ]
        switch = [
            { box = [1, 1, 1], at = [-6, 0.5, 2], flag = "key" },
            { box = [1, 4, 6], at = [13, 2, 0], flag = "prize" },
        ]
    "#;
    let mut scene = Trial::parse(level).unwrap().build_scene().unwrap();
    let mut mate = Mate::join(Company::Rival, &mut scene.graph, None).unwrap();
    let mut simulation = Simulation::new();
    simulation.start(scene);
    let has_finished = (1..=20 * 60).any(|tick| {
        simulation.step(Intent::default());
        mate.update(&mut simulation.scene_mut().graph, f64::from(tick) / 60.0);
        mate.finished_at.is_some()
    });
    let flags = Vec::from_iter(Flags::all(&simulation.scene().graph));
    assert_eq!((has_finished, flags), (true, vec![("key", 1)]));
}

#[test]
fn a_companion_keeps_up_and_changes_nothing_for_the_player() {
    for (level, stick) in [("slopes", [0.0, 1.0]), ("ladders", [-1.0, 0.0])] {
        let play = |company| {
            let (mut simulation, mut mate) = opened(level, company);
            let intent = Intent::moving(stick[0], stick[1]).with_camera_yaw(180.0);
            let mut tick = |tick| {
                simulation.step(if tick < 150 {
                    intent
                } else {
                    Intent::default()
                });
                if let Some(mate) = &mut mate {
                    mate.update(&mut simulation.scene_mut().graph, 0.0);
                }
                simulation.row().unwrap()
            };
            ((0..360).map(&mut tick).collect::<Vec<Row>>(), simulation)
        };
        let ((alone, _), (together, simulation)) = (play(Company::Alone), play(Company::Companion));
        assert!(alone == together, "{level}");
        let (_, node) = simulation
            .scene()
            .graph
            .find_by_name_from_root("Companion")
            .unwrap();
        let (feet, player) = (
            Character::of(node).unwrap().feet(),
            simulation.character().unwrap().feet(),
        );
        assert!(
            (feet - player).norm() < 3.5
                && (f64::from(player.x) - alone[0].feet[0]).abs()
                    + (f64::from(player.z) - alone[0].feet.get(2).unwrap_or(&0.0)).abs()
                    > 6.0,
            "{level}: {feet} {player}"
        );
    }
}

#[test]
fn a_friend_has_half_of_the_screen_and_a_backdrop_and_does_not_obey_the_first_player() {
    for level in LEVELS
        .iter()
        .filter(|level| level.name != "runner" && !level.is_adventure())
    {
        let (mut simulation, mate) = opened(level.name, Company::Friend);
        let friend = mate.unwrap().friend().unwrap();
        (0..30).for_each(|_| simulation.step(Intent::default()));
        (0..10).for_each(|_| simulation.step(Intent::default().with_jump(true)));
        let graph = &simulation.scene().graph;
        assert!(
            Character::of(&graph[friend])
                .unwrap()
                .ground_normal()
                .is_some(),
            "{}",
            level.name
        );
        assert!(
            simulation.character().unwrap().ground_normal().is_none(),
            "{}",
            level.name
        );
        let cameras = Vec::from_iter(graph.linear_iter().filter_map(|node| node.cast::<Camera>()));
        let parts = Vec::from_iter(
            graph
                .linear_iter()
                .filter_map(surefoot::internal::part_of_screen),
        );
        assert_eq!(
            Vec::from_iter(parts.iter().map(|part| part.w() * part.h())),
            [0.5; 2],
            "{}",
            level.name
        );
        assert_ne!(parts[0], parts[1]);
        let mut materials = HashSet::new();
        for layer in graph
            .linear_iter()
            .filter(|node| node.has_script::<Parallax>())
        {
            let seeing = cameras
                .iter()
                .filter(|camera| camera.render_mask.0 & layer.render_mask.0 != 0);
            assert_eq!(seeing.count(), 1, "{}", level.name);
            // The engine would draw layers with one material in both halves.
            assert!(materials.insert(layer.as_rectangle().material().key()));
        }
    }
}
