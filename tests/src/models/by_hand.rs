//! The hero's model and state machine, changed as a user's own might be.

use crate::{
    playground::{ahead, assert_near, play, Playground},
    support::assert_mentions,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, uuid::Uuid},
    generic_animation::{value::ValueBinding, AnimationSignal},
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use surefoot::{trial::Simulation, PlayerMovement};
use surefoot_tools::check::lint;

fn named(graph: &Graph, name: &str) -> Handle<Node> {
    graph.find_by_name_from_root(name).unwrap().0
}

fn player_of(graph: &mut Graph) -> &mut AnimationPlayer {
    graph
        .linear_iter_mut()
        .find_map(|node| node.cast_mut())
        .unwrap()
}

fn clip<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Animation {
    player_of(graph)
        .animations_mut()
        .find_by_name_mut(name)
        .unwrap()
        .1
}

fn movement(graph: &mut Graph) -> &mut PlayerMovement {
    graph
        .linear_iter_mut()
        .find_map(|node| node.try_get_script_mut())
        .unwrap()
}

/// With a `run_speed` that is not the clips' 5 m/s.
fn hero(change: impl FnOnce(&mut Graph)) -> Playground {
    let mut playground = Playground::with_floor();
    playground.add_prefab("player");
    *movement(&mut playground.scene.graph).run_speed = 8.0;
    change(&mut playground.scene.graph);
    playground.scene.graph.update_hierarchical_data();
    playground
}

fn speed(simulation: &mut Simulation) -> f64 {
    let rows = play(simulation, ahead(1.0), 1.5);
    rows[89].feet[2] - rows[29].feet[2]
}

/// How many times a signal at the start of the run fires in 5 s.
fn run_cycles(change: impl FnOnce(&mut Graph)) -> usize {
    let mut simulation = hero(|graph| {
        clip(graph, "run").add_signal(AnimationSignal::new(Uuid::new_v4(), "step", 0.0));
        change(graph);
    })
    .start();
    play(&mut simulation, ahead(1.0), 0.5);
    clip(&mut simulation.scene_mut().graph, "run").take_events();
    play(&mut simulation, ahead(1.0), 5.0);
    clip(&mut simulation.scene_mut().graph, "run")
        .take_events()
        .len()
}

/// The run covers 2.5 m in a cycle.
#[test]
fn signals_fire_and_the_run_keeps_pace_with_the_ground_however_it_is_set_up() {
    assert_eq!(run_cycles(|_| {}), 10);
    assert_eq!(run_cycles(|graph| *movement(graph).root_motion = false), 16);
    assert_eq!(
        run_cycles(|graph| clip(graph, "walk").set_name("stroll")),
        16
    );
    let in_place = |graph: &mut Graph| {
        let root = named(graph, "Root");
        let run = clip(graph, "run");
        let tracks = run.tracks_data().data_ref().tracks.clone();
        let places = tracks
            .iter()
            .filter(|track| *track.value_binding() == ValueBinding::Position);
        for track in places {
            run.track_bindings_mut()
                .retain(|id, binding| *id != track.id() || binding.target() != root);
        }
    };
    assert_near(run_cycles(in_place) as f64, 16.0, 1.0);
}

#[test]
fn root_motion_outlasts_a_spell_as_a_ragdoll() {
    let mut simulation = hero(|_| {}).start();
    let hero = simulation.player();
    for kind in [
        RigidBodyType::Dynamic,
        RigidBodyType::KinematicPositionBased,
    ] {
        (0..3).for_each(|_| simulation.step(ahead(0.0)));
        simulation.scene_mut().graph[hero]
            .as_rigid_body_mut()
            .set_body_type(kind);
    }
    assert_near(speed(&mut simulation), 5.0, 0.02);
}

#[test]
fn a_copy_of_a_playing_character_has_its_root_motion() {
    let mut simulation = hero(|_| {}).start();
    play(&mut simulation, ahead(1.0), 0.3);
    let hero = simulation.player();
    let graph = &mut simulation.scene_mut().graph;
    let (copy, _) = graph.copy_node_inplace(hero, &mut |_, _| true);
    graph[copy]
        .local_transform_mut()
        .set_position(Vector3::x() * 5.0);
    let mut place_after = |seconds| {
        play(&mut simulation, ahead(1.0), seconds);
        f64::from(simulation.scene().graph[copy].global_position().z)
    };
    let start = place_after(0.5);
    assert_near(place_after(1.0) - start, 5.0, 0.02);
}

#[test]
fn a_model_that_is_added_in_play_is_turned_and_animated() {
    let mut simulation = hero(|graph| {
        let holder = PivotBuilder::new(BaseBuilder::new().with_name("Holder")).build(graph);
        graph.link_nodes(holder, named(graph, "Player"));
        for name in ["Model", "Animator"] {
            graph.link_nodes(named(graph, name), graph.get_root());
        }
        let movement = movement(graph);
        (*movement.model, *movement.animator) = Default::default();
    })
    .start();
    play(&mut simulation, ahead(0.0), 0.2);
    let graph = &mut simulation.scene_mut().graph;
    for name in ["Model", "Animator"] {
        graph.link_nodes(named(graph, name), named(graph, "Holder"));
    }
    let last = play(&mut simulation, ahead(-1.0), 0.6).pop().unwrap();
    assert_eq!(last.animation.as_deref(), Some("move"));
    let graph = &simulation.scene().graph;
    assert!(graph[named(graph, "Model")].look_vector().z < -0.99);
}

#[test]
fn a_broken_machine_a_wrong_name_and_a_model_of_the_wrong_size_are_findings() {
    fn scale(graph: &mut Graph, scale: f32) {
        let model = named(graph, "Model");
        graph[model]
            .local_transform_mut()
            .set_scale(Vector3::repeat(scale));
    }
    type Change = fn(&mut Graph);
    let cases: [(Change, &[&str]); 6] = [
        (
            |graph| {
                let machine = graph
                    .linear_iter_mut()
                    .find_map(|node| node.cast_mut::<AnimationBlendingStateMachine>());
                machine.unwrap().set_animation_player(Handle::NONE);
            },
            &["\"Animator\" has no animation player"],
        ),
        (
            |graph| {
                let clips = player_of(graph).animations_mut();
                let (slide, _) = clips.find_by_name_ref("slide").unwrap();
                clips.remove(slide).unwrap();
            },
            &["a clip that does not exist, in \"slide\""],
        ),
        (
            |graph| movement(graph).clips.jump = "Hop".into(),
            &["\"Hop\" for jump", "\"idle\""],
        ),
        (
            |graph| {
                ["walk", "run"]
                    .into_iter()
                    .for_each(|name| clip(graph, name).set_name("other"))
            },
            &["\"walk\" for walk, \"run\" for run"],
        ),
        (
            |graph| scale(graph, 100.0),
            &["\"Player\" is 1", "capsule 1.80 m"],
        ),
        (|graph| scale(graph, 0.01), &["\"Player\" is 0.02 m"]),
    ];
    for (change, words) in cases {
        let findings = lint(&hero(change).scene);
        assert_eq!(findings.len(), 1, "{findings:?}");
        assert_mentions(&findings[0], words);
    }
    assert_eq!(lint(&hero(|graph| scale(graph, 1.3)).scene), []);
}
