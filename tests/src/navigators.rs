//! `Navigator`, in the real engine.

use crate::support::*;
use core_tests::navigators::soak;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{
    trial::{Simulation, Trial},
    Climbable, Goal, Hazard, Intent, MovementState, NavigationEvent, NavigationMap,
    NavigationStatus::{self, *},
    Navigator, PlayerMovement, Respawner, WallClimber,
};
use surefoot_tools::{check::lint, internal::course_of};

/// All but the runner's, whose character the stick does not steer.
const LEVELS: [&str; 11] = [
    "slopes",
    "climbing",
    "ladders",
    "springs",
    "rooftops",
    "platformer",
    "dash",
    "planets",
    "adventure/village",
    "adventure/mine",
    "adventure/keep",
];

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0c7a9e2-61f4-4d38-9a55-0e8d2c47f1b4")]
struct Listener {
    #[visit(skip)]
    #[reflect(hidden)]
    heard: Vec<NavigationStatus>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher
            .subscribe_to::<NavigationEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.heard.extend(
            message
                .downcast_ref::<NavigationEvent>()
                .map(|event| event.status),
        );
        Ok(())
    }
}

fn sent(site: &mut Site, feet: [f32; 2], [x, y]: [f32; 2]) -> Handle<Node> {
    let (body, mut navigator) = (site.enemy("Walker", feet), Navigator::default());
    navigator.go_to(Vector3::new(x, y, 0.0));
    site.attach(body, navigator)
}

#[track_caller]
fn assert_arrived(play: &mut Play, walker: Handle<Node>, [x, y]: [f32; 2]) {
    let (feet, status) = (
        play.character_on(walker).feet(),
        play.script::<Navigator>(walker).status(),
    );
    assert!(
        status == Arrived && (feet - Vector3::new(x, y, 0.0)).norm() < 0.3,
        "{status:?} at {feet}"
    );
}

/// Two floors with a gap between, which is 3 m or, if it `is_wide`, 12 m.
fn gap(space: Space, is_wide: bool) -> Site {
    let mut site = Site::empty(space);
    site.block("Near", [0.0, -0.5], [6.0, 1.0]);
    let length = if is_wide { 6.0 } else { 15.0 };
    site.block("Far", [21.0 - 0.5 * length, -0.5], [length, 1.0]);
    site
}

#[test]
fn go_to_takes_a_trials_character_to_the_goal_of_each_open_level() {
    enter_project();
    for name in [
        "every-move",
        "ladder-and-wall",
        "ferry-and-door",
        "ice-belt-and-spring",
        "shaft-2d",
        "dash-and-lift-2d",
    ] {
        let level = std::fs::read_to_string(format!("tests/levels/open/{name}.toml")).unwrap();
        let at = level
            .rsplit_once("at = ")
            .unwrap()
            .1
            .trim_end_matches([' ', '}', '\n']);
        let text = level.replace("seconds = 1\n", "seconds = 70\n")
            + &format!("input = [{{ go_to = {at} }}]\nexpect = [{{ goal = true }}]");
        let [first, second] = [(); 2].map(|()| trial(&text).run().unwrap());
        assert_eq!(first.failures, [""; 0], "{name}");
        assert!(first.rows == second.rows, "{name}");
    }
}

#[test]
fn go_to_lasts_from_its_start_to_its_end_and_takes_no_other_input() {
    let place = "world = \"2d\"\nseconds = 3\ncharacter = { feet = [0, 0], Player2D = {} }\nsolid = [{ box = [90, 1], at = [0, -0.5] }]\n";
    let input = "input = [{ from = 1, to = 2, go_to = [40, 0] }]\nexpect = [{ to = 1, x = [0, 0] }, { from = 2.6, x = [5.8, 6.1] }]";
    assert_eq!(
        trial(&format!("{place}{input}")).run().unwrap().failures,
        [""; 0]
    );
    for (input, word) in [
        ("go_to = [1, 2, 3]", "needs 2 numbers"),
        ("go_to = [1, nan]", "must be from"),
        ("go_to = [1, 2], move = [1, 0]", "Remove `move`"),
    ] {
        let error = Trial::parse(&format!("{place}input = [{{ {input} }}]")).unwrap_err();
        assert_mentions(error, &["go_to", word]);
    }
}

#[test]
fn it_says_that_it_has_no_way_and_goes_on_when_a_bridge_is_built() {
    for space in SPACES {
        let mut site = gap(space, true);
        let walker = sent(&mut site, [-2.0, 0.0], [18.0, 0.0]);
        site.attach(walker, Listener::default());
        let mut play = site.start();
        let lowest = play.watch(idle(), 5.0, |play| play.character_on(walker).feet().y);
        assert!(lowest.iter().all(|y| y.abs() < 0.1));
        assert_near(play.character_on(walker).feet().x, 2.5, 0.7);
        assert_eq!(play.script::<Listener>(walker).heard, [NoWay]);

        play.block("Bridge", [9.0, -1.0], [9.0, 1.0]);
        play.run(idle(), 8.0);
        assert_arrived(&mut play, walker, [18.0, 0.0]);
        assert_eq!(play.script::<Listener>(walker).heard, [NoWay, Arrived]);
    }
}

#[test]
fn it_plans_again_when_it_is_pushed_and_when_a_wall_appears() {
    for space in SPACES {
        let mut site = gap(space, false);
        let walker = sent(&mut site, [-2.0, 0.0], [18.0, 0.0]);
        let mut play = site.start();
        play.run(idle(), 0.7);
        play.character_on(walker)
            .add_impulse(Vector3::new(-3.0, 3.0, 0.0));
        play.run(idle(), 1.0);
        play.block("Wall", [14.0, 0.75], [1.0, 1.5]);
        play.run(idle(), 9.0);
        assert_arrived(&mut play, walker, [18.0, 0.0]);
    }
}

#[test]
fn it_jumps_a_hazard_and_goes_into_a_sensor_that_it_is_sent_to() {
    for space in SPACES {
        let mut site = gap(space, false);
        let (lava, goal) = (
            site.sensor("Lava", [12.0, 0.1], [1.5, 0.2]),
            site.sensor("Goal", [18.0, 3.0], [1.0, 1.0]),
        );
        site.attach(lava, Hazard::default());
        site.attach(goal, Goal::default());
        let walker = sent(&mut site, [0.0, 0.0], [0.0, 0.0]);
        site.attach(walker, Respawner::default());
        site.script::<Navigator>(walker).follow(goal);
        let mut play = site.start();
        let states = play.watch(idle(), 12.0, |play| play.character_on(walker).state());
        assert!(!states.contains(&MovementState::Dead));
        assert_eq!(play.script::<Navigator>(walker).status(), Arrived);
        assert_near(play.character_on(walker).feet().x, 18.0, 3.0);
    }
}

#[test]
fn it_follows_the_player_and_keeps_its_distance() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Step", [22.0, 0.5], [20.0, 1.0]);
        let player = site.player("Player", [3.0, 0.0]);
        let walker = sent(&mut site, [-4.0, 0.0], [0.0, 0.0]);
        site.script::<Navigator>(walker).follow(player);
        let mut play = site.start();
        for intent in [idle(), right(), right().with_jump(true), idle()] {
            play.run(intent, 2.0);
        }
        play.run(idle(), 2.0);
        play.assert_stands_at(1.0);
        let offset = play.character_on(walker).feet() - play.feet();
        assert!(
            (0.85..2.9).contains(&offset.norm()) && offset.y.abs() < 0.05,
            "{offset}"
        );
        assert_eq!(play.script::<Navigator>(walker).status(), Arrived);
    }
}

#[test]
fn two_who_meet_head_on_get_past_each_other_and_a_crate() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let walkers = [-1.0, 1.0].map(|side| {
            (
                sent(&mut site, [8.0 * side, 0.0], [-12.0 * side, 0.0]),
                -12.0 * side,
            )
        });
        site.enemy("Bystander", [4.0, 0.0]);
        site.box_body("Crate", [-4.0, 0.5], [1.0, 1.0], RigidBodyType::Dynamic);
        let mut play = site.start();
        play.run(idle(), 12.0);
        for (walker, x) in walkers {
            assert_arrived(&mut play, walker, [x, 0.0]);
        }
    }
}

#[test]
fn a_saved_game_goes_on_to_the_same_place() {
    let mut site = gap(Space::Solid, false);
    sent(&mut site, [-2.0, 0.0], [18.0, 0.0]);
    let mut play = site.start();
    play.run(idle(), 1.5);
    let mut play = play.reloaded();
    play.run(idle(), 8.0);
    let walker = play.named("Walker");
    assert_arrived(&mut play, walker, [18.0, 0.0]);
}

#[test]
fn nothing_that_it_is_given_panics() {
    for space in SPACES {
        let mut site = gap(space, false);
        let (lost, gone) = (site.pivot("Lost"), site.pivot("Gone"));
        site.attach(lost, Navigator::default());
        let walker = sent(&mut site, [0.0, 0.0], [9e6, -9e6]);
        *site.script::<Navigator>(walker).stop_distance = f32::NAN;
        assert_mentions(
            format!("{:?}", lint(&site.scene)),
            &["Navigator on \\\"Lost\\\" has nothing to steer"],
        );
        let mut play = site.start();
        play.run(idle(), 1.0);
        play.script::<Navigator>(walker)
            .go_to(Vector3::repeat(f32::NAN));
        play.run(idle(), 1.0);
        assert_eq!(play.script::<Navigator>(walker).status(), Idle);
        for target in [walker, gone] {
            play.script::<Navigator>(walker).follow(target);
            play.run(idle(), 0.5);
        }
        play.graph().remove_node(gone);
        play.run(idle(), 2.0);
        assert_eq!(play.script::<Navigator>(walker).status(), NoWay);
        assert_eq!(play.character_on(walker).state(), MovementState::Grounded);
    }
}

#[test]
fn one_navigator_arrives_and_stays_among_crates_and_on_any_ground() {
    enter_project();
    for path in core_tests::files_in("tests/navigators") {
        let trial = trial(&std::fs::read_to_string(&path).unwrap());
        assert_eq!(trial.run().unwrap().failures, [""; 0], "{}", path.display());
    }
}

#[test]
fn a_trials_npcs_take_turns_at_a_door_and_are_in_its_trace() {
    enter_project();
    let text = std::fs::read_to_string("tests/crowds/door-both-ways.toml").unwrap();
    let (rows, file) = (
        trial(&text).run().unwrap().rows,
        core_tests::trial_of(&text.parse().unwrap()),
    );
    let ends = &rows.last().unwrap().npcs;
    assert_eq!(ends.len(), 9);
    for (feet, npc) in ends.iter().zip(&file.npc) {
        let mut offsets = feet.iter().zip(npc.go_to.as_ref().unwrap());
        assert!(
            offsets.all(|(at, wanted)| (at - wanted).abs() < 0.3),
            "{feet:?}"
        );
    }
}

#[test]
fn it_sets_out_for_a_place_with_no_way_that_jitters_on_every_tick() {
    let mut site = gap(Space::Solid, true);
    let walker = sent(&mut site, [-2.0, 0.0], [18.0, 0.0]);
    let mut play = site.start();
    for tick in 0..300 {
        let place = Vector3::new(18.0 + 0.01 * (tick % 7) as f32, 0.0, 0.0);
        play.script::<Navigator>(walker).go_to(place);
        play.step(idle());
    }
    assert!(play.character_on(walker).feet().x > 1.5);
}

#[test]
fn it_backs_away_to_its_distance_with_its_face_to_the_player() {
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [-10.0, 0.0]);
    let walker = sent(&mut site, [0.0, 0.0], [0.0, 0.0]);
    *site.script::<PlayerMovement>(walker).strafe = true;
    let navigator = site.script::<Navigator>(walker);
    navigator.follow(player);
    (*navigator.keep_distance, *navigator.faces) = (4.0, player);
    let mut play = site.start();
    for intent in [idle(), right().with_walk(true), idle()] {
        play.run(intent, 3.0);
        let offset = play.feet() - play.character_on(walker).feet();
        assert!((3.0..6.5).contains(&offset.norm()), "{offset}");
        assert!(play.character_on(walker).facing().dot(&offset.normalize()) > 0.99);
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0c7a9e2-61f4-4d38-9a55-0e8d2c47f1b5")]
struct Asker {
    has_ways: Vec<bool>,
    random_place: Vector3<f32>,
}

impl ScriptTrait for Asker {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let character = ctx.handle;
        if let Some(map) = NavigationMap::of(ctx, character) {
            self.has_ways = [2.0, 18.0, f32::NAN]
                .map(|x| map.has_way_to(Vector3::x() * x))
                .into();
            self.random_place = map.random_place(60.0, 0.99).unwrap();
        }
        Ok(())
    }
}

#[test]
fn a_script_asks_the_map_whether_there_is_a_way() {
    for is_wide in [false, true] {
        let mut site = gap(Space::Flat, is_wide);
        let walker = site.enemy("Walker", [-2.0, 0.0]);
        site.attach(walker, Asker::default());
        let mut play = site.start();
        play.run(idle(), 0.1);
        let asker = play.script::<Asker>(walker);
        assert_eq!(asker.has_ways, [true, !is_wide, false]);
        assert_eq!(asker.random_place.x > 4.0, !is_wide);
    }
}

#[test]
fn its_patrol_follows_a_waypoint_that_is_moved() {
    let mut site = Site::with_floor(Space::Solid);
    let (walker, mut navigator) = (site.enemy("Walker", [0.0, 0.0]), Navigator::default());
    let waypoints = ["First", "Second"].map(|name| site.pivot(name));
    (*navigator.waypoints, *navigator.waypoint_pause) = (waypoints.into(), 0.3);
    site.attach(walker, navigator);
    let mut play = site.start();
    for x in [4.0, -6.0] {
        let graph = &mut play.simulation.scene_mut().graph;
        graph[waypoints[1]]
            .local_transform_mut()
            .set_position(Vector3::x() * x);
        let places = play.watch(idle(), 6.0, |play| play.character_on(walker).feet().x);
        let visits = |at: f32| places[150..].iter().any(|x| (x - at).abs() < 0.3);
        assert!(visits(0.0) && visits(x));
    }
}

#[test]
fn it_enters_no_closed_box_and_takes_no_jump_that_it_may_not() {
    for is_closed in [true, false] {
        let mut site = gap(Space::Flat, false);
        let walker = sent(&mut site, [-2.0, 0.0], [18.0, 0.0]);
        let gate = site.sensor("Gate", [1.0, 10.0], [1.0, 20.0]);
        let navigator = site.script::<Navigator>(walker);
        *navigator.closed_boxes = Vec::from_iter(is_closed.then_some(gate));
        *navigator.may_jump = is_closed;
        let mut play = site.start();
        play.run(idle(), 4.0);
        assert!(play.character_on(walker).feet().x < if is_closed { 0.5 } else { 3.5 });
        let navigator = play.script::<Navigator>(walker);
        assert_ne!(navigator.status(), Arrived);
        (*navigator.closed_boxes, *navigator.costly_boxes) = (Vec::new(), vec![gate]);
        *navigator.may_jump = true;
        play.run(idle(), 7.0);
        assert_arrived(&mut play, walker, [18.0, 0.0]);
    }
}

#[test]
fn it_does_not_plan_with_a_move_that_is_forbidden() {
    let mut site = Site::empty(Space::Solid);
    site.block("Floor", [-2.0, -0.5], [6.0, 1.0]);
    let wall = site.block("Wall", [2.0, 2.0], [2.0, 6.0]);
    site.attach(wall, Climbable::default());
    let walker = sent(&mut site, [-2.0, 0.0], [2.0, 5.0]);
    site.attach(walker, WallClimber::default());
    *site.script::<Navigator>(walker).maps_at_start = true;
    let mut play = site.start();
    play.step(idle());
    play.character_on(walker)
        .set_move_forbidden("climbing", true);
    play.run(idle(), 6.0);
    assert_eq!(play.script::<Navigator>(walker).status(), NoWay);
    assert!(play.character_on(walker).feet().y < 0.1);
    play.character_on(walker)
        .set_move_forbidden("climbing", false);
    play.run(idle(), 15.0);
    assert_arrived(&mut play, walker, [2.0, 5.0]);
}

#[test]
fn thirty_on_random_trips_in_each_level_never_overlap_shake_die_or_stick() {
    assert_soaks_hold(&LEVELS, 15.0);
}

/// Its ramps are left by many drops that are nearly the same, so queues form from both sides.
#[test]
fn no_two_queue_behind_each_other_on_the_slopes() {
    assert_soaks_hold(&["slopes"], 40.0);
}

fn assert_soaks_hold(levels: &[&str], seconds: f64) {
    enter_project();
    let mut faults = Vec::new();
    for level in levels {
        let mut simulation = Simulation::new();
        simulation.open(format!("data/scenes/{level}.rgs")).unwrap();
        simulation.step(Intent::default());
        let (course, start) = course_of(&simulation, simulation.player()).unwrap();
        for fault in soak::seeded_faults(&course, start.feet(), seconds) {
            faults.push(format!("{level}, {fault}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
