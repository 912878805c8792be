//! A scene that is saved in play, and loaded.

use super::{assert_same_place, cube, following_camera, lift};
use crate::{playground::Playground, side_on, support::*};
use fyrox::{
    core::{algebra::Vector3, visitor::Visitor},
    graph::SceneGraph,
    scene::Scene,
};
use surefoot::{
    internal::place_backdrop, trial::Simulation, verify_save, Checkpoint, Controller2D, Goal,
    Intent, MovementState, MovingPlatform, OrbitCamera, Parallax, Respawner, RunnerTrack,
};
use surefoot_tools::internal::play_track;

const FIXTURE: &str = "tests/fixtures/saved-in-play.rgs";

fn as_text(scene: &mut Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

/// The player starts at -3 on a lift, with a checkpoint at -1 and a goal at 1.
fn level(space: Space) -> Site {
    let mut site = Site::empty(space);
    lift(&mut site);
    let flag = site.sensor("Flag", [-1.0, 1.0], [0.5, 2.0]);
    site.attach(flag, Checkpoint::default());
    let goal = site.sensor("Goal", [1.0, 2.0], [0.5, 4.0]);
    site.attach(goal, Goal::default());
    let player = site.player("Player", [-3.0, 0.0]);
    site.attach(player, Respawner::default());
    cube(&mut site, player);
    following_camera(&mut site);
    site
}

fn intent_at(tick: u32) -> Intent {
    match tick {
        0..50 => right(),
        70..90 => left().with_jump(true),
        _ => idle(),
    }
}

#[test]
fn a_loaded_game_goes_on_as_it_was() {
    for space in SPACES {
        for saved_at in [1, 20, 45, 65, 80, 150, 215] {
            println!("saved before tick {saved_at}");
            let advance = |play: &mut Play, tick| {
                if tick == 200 {
                    play.character().kill();
                }
                play.step(intent_at(tick));
            };
            let mut original = level(space).start();
            (0..saved_at).for_each(|tick| advance(&mut original, tick));
            let _ = (original.events(), original.level_events());
            // Twice, as a game may save again before it has played a tick.
            let mut loaded = original.reloaded().reloaded();
            assert_eq!(loaded.character().save(), original.character().save());
            for tick in saved_at..330 {
                advance(&mut original, tick);
                advance(&mut loaded, tick);
                assert_same_place(loaded.character().feet(), original.character().feet());
                assert_eq!(loaded.state(), original.state(), "{tick}");
                assert_eq!(loaded.events(), original.events(), "{tick}");
                assert_eq!(loaded.level_events(), original.level_events(), "{tick}");
                // The engine takes a tick to make its bodies.
                for name in ["Lift", "Player", "Camera"]
                    .iter()
                    .filter(|_| tick > saved_at)
                {
                    let node = original.named(name);
                    assert_same_place(loaded.position(node), original.position(node));
                }
            }
            let (player, goal) = (loaded.player, loaded.named("Goal"));
            assert!(loaded.script::<Goal>(goal).is_reached());
            assert_near(
                loaded.script::<Respawner>(player).place().unwrap().x,
                -1.0,
                1e-3,
            );
        }
    }
}

#[test]
fn a_lift_that_was_retuned_keeps_its_route_and_its_turn() {
    let mut original = level(Space::Solid).start();
    let lift = original.named("Lift");
    *original.script::<MovingPlatform>(lift).spin = 20.0;
    original.run(idle(), 1.0);
    *original.script::<MovingPlatform>(lift).speed = 0.7;
    original.run(idle(), 1.0);
    let mut loaded = original.reloaded();
    for play in [&mut original, &mut loaded] {
        play.run(idle(), 4.0);
    }
    assert_same_place(loaded.position(lift), original.position(lift));
    assert_same_place(loaded.feet(), original.feet());
}

#[test]
fn an_orbit_camera_still_looks_the_same_way() {
    let mut original = level(Space::Solid).start();
    original.run(idle().with_camera_yaw(77.0), 0.2);
    let mut loaded = original.reloaded();
    // An intent with no yaw leaves the camera to itself.
    loaded.run(idle().with_camera_yaw(f32::NAN), 0.1);
    let camera = loaded.named("Camera");
    assert_eq!(loaded.script::<OrbitCamera>(camera).yaw(), Some(77.0));
}

#[test]
fn a_controller_keeps_its_contacts_and_its_next_move() {
    let mut site = Site::with_floor(Space::Flat);
    let body = site.figure("Crab", [0.0, 0.0]);
    site.attach(body, Controller2D::default());
    let mut original = site.start();
    original
        .script::<Controller2D>(body)
        .move_by([0.0, -0.1].into());
    original.step(idle());
    original
        .script::<Controller2D>(body)
        .move_by([0.25, 0.0].into());
    let mut loaded = original.reloaded();
    assert!(loaded.character().collisions().below);
    loaded.step(idle());
    assert_near(loaded.character().feet().x, 0.25, 1e-4);
}

#[test]
fn a_character_that_is_moved_after_loading_starts_there_at_rest() {
    for space in SPACES {
        let mut original = Site::with_floor(space).start_at([0.0, 0.0]);
        original.run(right(), 0.5);
        let mut loaded = original.reloaded();
        loaded.place(loaded.player, [-20.0, space.height() / 2.0]);
        loaded.run(idle(), 0.5);
        assert_near(loaded.feet().x, -20.0, 1e-3);
    }
}

#[test]
fn a_copy_of_a_loaded_node_starts_afresh() {
    let mut original = level(Space::Solid).start();
    original.run(idle(), 1.0);
    original.character().kill();
    original.step(idle());
    let mut loaded = original.reloaded();
    let [player, lift] = ["Player", "Lift"].map(|name| {
        let node = loaded.named(name);
        loaded.graph().copy_node_inplace(node, &mut |_, _| true).0
    });
    loaded.place(player, [40.0, 0.0]);
    loaded.place(lift, [20.0, 0.0]);
    loaded.run(idle(), 0.25);
    assert_eq!(loaded.state(), MovementState::Dead);
    assert_eq!(loaded.character_on(player).state(), MovementState::Falling);
    assert_same_place(loaded.position(lift), Vector3::new(20.0, 0.0, 0.0));
}

#[test]
fn a_scene_that_has_not_been_played_is_saved_with_no_state() {
    for space in SPACES {
        let mut site = level(space);
        assert!(!as_text(&mut site.scene).contains("<str:\"{"));
        let mut play = site.start().settled();
        assert!(as_text(play.simulation.scene_mut()).contains("<str:\"{"));
    }
}

#[test]
fn the_hero_keeps_its_root_motion_whether_or_not_its_clips_are_saved() {
    for is_unpacked in [false, true] {
        let mut playground = Playground::with_floor();
        playground.add_prefab("player");
        for node in playground
            .scene
            .graph
            .linear_iter_mut()
            .filter(|_| is_unpacked)
        {
            if let Some(player) = node.cast_mut::<fyrox::scene::animation::AnimationPlayer>() {
                player.animations_mut().mark_modified();
            }
        }
        let mut original = playground.start();
        let walk = Intent::moving(0.0, 0.7);
        side_on::hold(&mut original, walk, 0.7);
        let mut loaded = reloaded(&mut original, Simulation::new());
        for _ in 0..90 {
            let [loaded, original] = [&mut loaded, &mut original].map(|simulation| {
                simulation.step(walk);
                simulation.character().unwrap().feet()
            });
            assert_same_place(loaded, original);
        }
    }
}

#[test]
fn a_run_goes_on_along_the_same_track_before_the_same_backdrop() {
    let start = || {
        let mut simulation = side_on::open("runner");
        *side_on::script::<RunnerTrack>(&mut simulation).full_difficulty_at = 300.0;
        simulation
    };
    let intents = play_track(&mut start(), 420.0).unwrap();
    let look = |simulation: &mut Simulation| {
        let graph = &mut simulation.scene_mut().graph;
        place_backdrop(graph);
        let layers = graph
            .linear_iter()
            .filter(|node| node.has_script::<Parallax>());
        let pieces = graph
            .find_by_name_from_root("Laid Track")
            .unwrap()
            .1
            .children();
        let nodes = layers.chain(pieces.iter().map(|piece| &graph[*piece]));
        let mut places: Vec<_> = nodes.map(|node| node.global_position()).collect();
        places.push(simulation.character().unwrap().feet());
        let track = side_on::script::<RunnerTrack>(simulation);
        (places, track.distance(), track.time())
    };
    // On the opening, and after the level has been shifted.
    for saved_at in [30, intents.len() * 3 / 4] {
        let mut original = start();
        intents[..saved_at]
            .iter()
            .for_each(|intent| original.step(*intent));
        let (_, distance, time) = look(&mut original);
        let mut loaded = reloaded(&mut original, Simulation::new());
        let track = side_on::script::<RunnerTrack>(&mut loaded);
        assert_eq!((track.distance(), track.time()), (distance, time));
        let [loaded, original] = [loaded, original].map(|mut simulation| {
            intents[saved_at..]
                .iter()
                .for_each(|intent| simulation.step(*intent));
            look(&mut simulation)
        });
        assert_eq!(
            (loaded.0.len(), loaded.1, loaded.2),
            (original.0.len(), original.1, original.2)
        );
        for (loaded, original) in loaded.0.into_iter().zip(original.0) {
            assert_same_place(loaded, original);
        }
    }
}

#[test]
fn each_of_the_game_s_levels_goes_on_with_the_same_nodes() {
    for name in ["slopes", "ladders", "climbing", "platformer"] {
        let mut original = side_on::open(name);
        let intent = Intent::moving(-0.3, 1.0).with_camera_yaw(180.0);
        side_on::hold(&mut original, intent, 1.0);
        let loaded = reloaded(&mut original, Simulation::new());
        let [loaded, original] = [loaded, original].map(|mut simulation| {
            side_on::hold(&mut simulation, intent, 3.0);
            let graph = &simulation.scene().graph;
            let bodies = graph
                .linear_iter()
                .filter(|node| node.has_scripts_assigned());
            let places: Vec<_> = bodies.map(|node| node.global_position()).collect();
            (graph.node_count(), places)
        });
        assert_eq!(loaded.0, original.0, "{name}");
        for (loaded, original) in loaded.1.into_iter().zip(original.1) {
            assert_same_place(loaded, original);
        }
    }
}

/// It is the 3D [`level`], saved before tick 80.
#[test]
fn a_game_that_an_earlier_version_saved_goes_on() {
    let mut original = level(Space::Solid).start();
    (0..80).for_each(|tick| original.step(intent_at(tick)));
    let mut loaded = Simulation::new();
    loaded.open(FIXTURE).unwrap();
    assert_eq!(loaded.character().unwrap().state(), MovementState::Jumping);
    assert!(side_on::script::<Goal>(&mut loaded).is_reached());
    assert_near(
        side_on::script::<Respawner>(&mut loaded).place().unwrap().x,
        -1.0,
        1e-3,
    );
    for tick in 80..240 {
        original.step(intent_at(tick));
        loaded.step(intent_at(tick));
    }
    let lift = original.named("Lift");
    let place = **loaded.scene().graph[lift].local_transform().position();
    assert_same_place(place, original.position(lift));
    assert_near(
        (loaded.character().unwrap().feet() - original.feet()).norm(),
        0.0,
        0.02,
    );
}

#[test]
fn a_damaged_state_fails_the_load_by_name_and_is_not_lost() {
    enter_project();
    let text = std::fs::read_to_string(FIXTURE).unwrap();
    let text = text.replace("\"Player\"", "\"Scratched\"");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("damaged.rgs");
    for damage in ["{{", "{\\\"far\\\":1e300,"] {
        let text = text.replace("<str:\"{", &format!("<str:\"{damage}"));
        std::fs::write(&path, &text).unwrap();
        let mut simulation = Simulation::new();
        let words = [
            "PlayerMovement on \"Scratched\"",
            "Respawner",
            "MovingPlatform",
            "another save",
        ];
        assert_mentions(simulation.open(&path).unwrap_err(), &words);

        // The engine's own loader cannot be made to fail.
        let mut scene = load_as_the_engine_does(text.as_bytes(), &simulation);
        assert_mentions(verify_save(&mut scene).unwrap_err(), &words);
        let damaged = |text: &str| text.matches(damage).count();
        assert_eq!(damaged(&as_text(&mut scene)), damaged(&text));
        let messages = Messages::listen();
        simulation.start(scene);
        simulation.step(idle());
        assert!(!*simulation.scene().enabled);
        assert_mentions(messages.about("Scratched").concat(), &words);
    }
}

/// How a game of version 1 went on in the Surefoot that saved it, with one intent held.
#[derive(serde::Deserialize)]
struct WentOn {
    game: String,
    intent: Intent,
    /// The state, the feet and the body's height.
    after_3_and_30_ticks: [(MovementState, Vector3<f32>, f32); 2],
}

#[test]
fn a_game_of_version_1_goes_on_in_whichever_move_it_was_saved() {
    enter_project();
    let folder = std::path::Path::new("tests/fixtures/saved-in-each-move");
    let games = std::fs::read_to_string(folder.join("went-on.jsonl")).unwrap();
    assert_eq!(games.lines().count(), 12);
    for line in games.lines() {
        let then: WentOn = serde_json::from_str(line).unwrap();
        let mut simulation = Simulation::new();
        simulation
            .open(folder.join(format!("{}.rgs", then.game)))
            .unwrap();
        for (ticks, (state, feet, height)) in [3, 27].into_iter().zip(then.after_3_and_30_ticks) {
            println!("{}, {ticks} ticks on", then.game);
            (0..ticks).for_each(|_| simulation.step(then.intent));
            let character = simulation.character().unwrap();
            assert_eq!((character.state(), character.size().y), (state, height));
            assert_same_place(character.feet(), feet);
            simulation = reloaded(&mut simulation, Simulation::new());
        }
    }
}
