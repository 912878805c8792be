//! All that a game's own move gets for being registered.

use super::{game, glider::Glider, holding, with};
use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    generic_animation::machine::Parameter,
    scene::{
        animation::absm::{
            AnimationBlendingStateMachine, AnimationBlendingStateMachineBuilder, Machine,
        },
        base::BaseBuilder,
    },
    script::ScriptTrait,
};
use surefoot::{
    moves::{Flow, Move, Tick, Vec3},
    trial::{Recorder, Trial},
    Croucher, Dasher, EventKind, MovementState,
};

/// Asks for whatever its fields say.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a907")]
#[visit(optional)]
pub struct Wild {
    speed: f64,
    reach: f64,
    height: f64,
    remembered: f64,
}

impl Wild {
    pub fn walking(speed: f64) -> Self {
        Self {
            speed,
            height: 2.0,
            ..Self::default()
        }
    }
}

impl ScriptTrait for Wild {}

impl Move for Wild {
    const NAME: &'static str = "running_wild";
    type State = f64;

    fn wants_to_start(&self, _: &mut f64, _: &mut Tick) -> bool {
        true
    }

    fn update(&self, state: &mut f64, tick: &mut Tick) -> Flow {
        *state = self.remembered;
        tick.ray(tick.feet(), Vec3::X, self.reach);
        tick.set_height(self.height);
        tick.walk(Vec3::X * self.speed);
        Flow::Continue
    }
}

const GLIDE: &str = r#"
    world = "3d"
    seconds = 3
    character = { feet = [0, 10, 0], PlayerMovement = {}, Glider = { sink_speed = 2 }, Dasher = {} }
    solid = [{ box = [90, 1, 9], at = [0, -0.5, 0] }]
    input = [{ move = [1, 0], hold = ["glide"] }, { from = 2, press = ["dash"] }]
    expect = [
        { from = 0.5, to = 1.5, state = ["gliding"], change_x = [5.99, 6.01], change_y = [-2.01, -1.99] },
        { from = 2.1, to = 2.15, state = ["dashing"] },
        { from = 2.3, state = ["gliding"] },
    ]
"#;

#[test]
fn it_is_named_in_a_trial_gives_way_to_a_higher_priority_and_replays() {
    let mut simulation = game();
    let glide = trial(GLIDE);
    let report = glide.run_in(&mut simulation).unwrap();
    assert_eq!(report.failures, [""; 0]);
    assert_eq!(report.rows[60].state, MovementState::Custom);
    assert_mentions(
        serde_json::to_string(&report.rows[60]).unwrap(),
        &[r#""state":"gliding""#],
    );

    let mut recorder = Recorder::of_trial(&glide);
    (0..glide.ticks()).for_each(|tick| recorder.record(glide.intent_at(tick)));
    let replay = trial(&recorder.to_trial(false).unwrap().to_toml());
    assert_eq!(replay.run_in(&mut simulation).unwrap().rows, report.rows);

    let refusal = Trial::parse(&GLIDE.replace("sink_speed = 2", "sink_speed = -2"));
    assert_mentions(
        refusal.unwrap_err(),
        &["character.Glider.sink_speed", "from 0"],
    );
}

#[test]
fn its_state_is_saved_alone_and_with_the_scene() {
    let mut simulation = game();
    let swing = trial(
        r#"world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {}, GrapplingHook = {} }
        solid = [{ box = [90, 1, 90], at = [0, 9, 0] }]"#,
    );
    swing.start(&mut simulation).unwrap();
    let go_on = |simulation: &mut surefoot::trial::Simulation| {
        (0..30).for_each(|_| simulation.step(holding(idle(), "hook")));
        assert!(simulation.character().unwrap().is_move_on("swinging"));
        simulation.character().unwrap().feet()
    };
    let start = go_on(&mut simulation);
    let saved = serde_json::to_string(&simulation.character().unwrap().save()).unwrap();
    let mut loaded = reloaded(&mut simulation, game());
    let end = go_on(&mut simulation);
    assert!(end.z < start.z - 1.0, "from {start:?} to {end:?}");
    assert_eq!(go_on(&mut loaded), end);
    simulation
        .character_mut()
        .unwrap()
        .restore(serde_json::from_str(&saved).unwrap());
    assert_eq!(go_on(&mut simulation), end);
}

#[test]
fn it_sets_a_parameter_and_sends_events() {
    game();
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [0.0, 1.0]);
    site.attach(player, Glider::default());
    site.attach(player, Croucher::default());
    let mut machine = Machine::new();
    let names = ["isGliding", "isFalling", "isCrouching"];
    for name in names {
        machine.set_parameter(name, Parameter::Rule(false));
    }
    let builder =
        AnimationBlendingStateMachineBuilder::new(BaseBuilder::new()).with_machine(machine);
    let animator = site.add_under(player, builder.build_node());
    let mut play = site.start();
    let mut rules_after = |intent, seconds| {
        play.run(intent, seconds);
        let node: &AnimationBlendingStateMachine = play.node(animator).cast().unwrap();
        names.map(|name| node.machine().parameters().get(name) == Some(&Parameter::Rule(true)))
    };
    assert_eq!(
        rules_after(holding(idle(), "glide"), 0.5),
        [true, false, false]
    );
    assert_eq!(
        rules_after(holding(idle(), "crouch"), 1.0),
        [false, false, true]
    );
    let (name, events) = ("gliding", play.events());
    for event in [
        EventKind::MoveStarted { name },
        EventKind::MoveEnded { name },
    ] {
        assert_eq!(
            events.iter().filter(|seen| **seen == event).count(),
            1,
            "{events:?}"
        );
    }
}

#[test]
fn the_impossible_gets_one_message_and_leaves_the_body_safe() {
    game();
    let tame = || Wild {
        height: 2.0,
        ..Wild::default()
    };
    for (space, number) in SPACES
        .into_iter()
        .flat_map(|space| [f64::NAN, f64::INFINITY, -1e30].map(|number| (space, number)))
    {
        for wild in [
            Wild {
                speed: number,
                ..tame()
            },
            Wild {
                reach: number,
                ..tame()
            },
            Wild {
                height: number,
                ..tame()
            },
            Wild {
                remembered: number,
                ..tame()
            },
        ] {
            let mut site = Site::with_floor(space);
            let player = site.player("Wild one", [0.0, 1.0]);
            site.attach(player, wild);
            let messages = Messages::listen();
            let mut play = site.start();
            play.run(right(), 1.0);
            play.assert_stands_at(0.0);
            assert!(play.feet().x > 3.0);
            let messages = messages.about("Wild one");
            assert_eq!(messages.len(), 1, "{messages:?}");
            assert_mentions(&messages[0], &["running_wild", "not a number"]);
        }
    }
}

#[test]
fn the_fastest_move_is_stopped_by_a_thin_wall() {
    game();
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [30.01, 2.0], [0.02, 4.0]);
        let wild = Wild {
            speed: 1000.0,
            height: 2.0,
            ..Wild::default()
        };
        with(site, [0.0, 0.0], wild)
            .settled()
            .assert_stopped_by(30.0);
    }
}

#[test]
fn a_move_may_be_added_tuned_and_removed_in_play() {
    let mut play = Site::with_floor(Space::Solid)
        .start_at([0.0, 0.0])
        .settled();
    let player = play.attach(play.player, Dasher::default());
    play.step(idle());
    *play.script::<Dasher>(player).duration = 4.0;
    play.run(holding(right(), "dash"), 1.0);
    assert_near(play.feet().x, 1.0, 0.01);
    play.node(player).remove_script(1);
    play.run(idle(), 0.1);
    play.assert_stands_at(0.0);
    assert_eq!(play.character().moves().count(), 0);
}

#[test]
fn a_slip_in_the_name_of_a_move_or_a_button_is_logged_once() {
    let site = Site::with_floor(Space::Solid);
    let mut play = site.start_at([0.0, 0.0]).settled();
    let messages = Messages::listen();
    for _ in 0..3 {
        play.character().cancel_move("dashng");
        play.character().cancel_move(Dasher::NAME);
        let intent = holding(holding(idle(), "dsah"), "dash");
        play.character().set_intent(intent);
    }
    let messages = messages.about("\"d");
    let count = |name| messages.iter().filter(|it| it.contains(name)).count();
    let names = ["\"dashng\"", "\"dsah\"", "\"dashing\"", "\"dash\""];
    assert_eq!(names.map(count), [1, 1, 0, 0], "{messages:?}");
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a908")]
struct Sledger;

impl ScriptTrait for Sledger {}

impl Move for Sledger {
    const NAME: &'static str = "sliding";
    type State = ();

    fn wants_to_start(&self, _: &mut (), _: &mut Tick) -> bool {
        false
    }

    fn update(&self, _: &mut (), _: &mut Tick) -> Flow {
        Flow::Done
    }
}

#[test]
fn a_name_whose_rule_is_the_characters_own_is_an_error() {
    let messages = Messages::listen();
    surefoot::internal::MoveScript::declare(Sledger::clone);
    assert_mentions(&messages.about("Sledger")[0], &["isSliding", "NAME"]);
}
