//! The parts of `Move` and `Tick` that none of our own moves uses.

use crate::trial_of;
use surefoot_core::{
    math::Vec3,
    rules::{Event, Flow, Intent, Motion, Move, MoveButton, MoveId, MoveKind, MovementState, Tick},
    save,
    trial::{BarePlay, Row},
};

fn on_a_floor() -> BarePlay {
    let room = r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [90, 1, 90], at = [0, -0.5, 0] }]"#;
    BarePlay::start(&trial_of(&room.parse().unwrap())).unwrap()
}

fn peak(rows: impl Iterator<Item = Row>) -> f64 {
    rows.map(|row| row.feet[1]).fold(0.0, f64::max)
}

#[derive(Clone, Debug)]
struct MoonBoots;

impl Move for MoonBoots {
    const NAME: &'static str = "light";
    const KIND: MoveKind = MoveKind::Modifies;
    type State = ();

    fn wants_to_start(&self, _: &mut (), _: &mut Tick) -> bool {
        true
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        tick.scale_gravity(0.5);
        Flow::Continue
    }
}

#[test]
fn half_the_gravity_doubles_a_jump() {
    let mut play = on_a_floor();
    play.rules.moves.add(MoonBoots);
    let peak = peak((0..120).map(|_| play.tick(Intent::default().with_jump(true))));
    assert!((peak - 4.005).abs() < 0.01, "{peak}");
}

#[derive(Clone, Debug)]
struct DoubleJump;

impl Move for DoubleJump {
    const NAME: &'static str = "double_jumping";
    /// It has been used since the body last stood.
    type State = bool;

    fn every_tick(&self, is_used: &mut bool, tick: &mut Tick) {
        *is_used &= tick.ground_normal().is_none();
    }

    fn wants_to_start(&self, is_used: &mut bool, tick: &mut Tick) -> bool {
        !*is_used && tick.is_pressed("jump") && !tick.is_grounded()
    }

    fn update(&self, is_used: &mut bool, tick: &mut Tick) -> Flow {
        *is_used = true;
        tick.jump((2.0 * tick.gravity()).sqrt());
        Flow::HandBack
    }
}

#[test]
fn a_move_adds_one_jump_of_a_metre_at_the_top_of_another() {
    let mut play = on_a_floor();
    play.rules.moves.add(DoubleJump);
    let intent_at = |tick| Intent::default().with_jump(tick != 30 && tick != 55);
    let peak = peak((0..120).map(|tick| play.tick(intent_at(tick))));
    assert!((peak - 3.005).abs() < 0.01, "{peak}");
}

/// Goes along X at as many metres a second as its priority, while its button is held.
#[derive(Clone, Debug)]
struct Drift<const PRIORITY: i32>;

impl<const PRIORITY: i32> Move for Drift<PRIORITY> {
    const NAME: &'static str = if PRIORITY == 1 { "low" } else { "high" };
    const PRIORITY: i32 = PRIORITY;
    const BUTTONS: &'static [MoveButton] = &[MoveButton::new(Self::NAME, "Drift", &[])];
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        tick.is_held(Self::NAME)
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        tick.walk(Vec3::X * f64::from(PRIORITY));
        Flow::until(!tick.is_held(Self::NAME))
    }
}

#[test]
fn the_higher_priority_wins_whichever_was_added_or_started_first() {
    let (mut one, mut other) = (on_a_floor(), on_a_floor());
    one.rules.moves.add(Drift::<1>);
    one.rules.moves.add(Drift::<2>);
    other.rules.moves.add(Drift::<2>);
    other.rules.moves.add(Drift::<1>);
    for mut play in [one, other] {
        let low = Intent::default().with_button("low", true);
        let both = low.with_button("high", true);
        let states = [low, both, both, low, low].map(|intent| play.tick(intent).state_name);
        assert_eq!(states, ["low", "high", "high", "grounded", "low"]);
    }
}

/// Counts up the last of its numbers.
#[derive(Clone, Debug)]
struct Hoarder;

impl Move for Hoarder {
    const NAME: &'static str = "hoarding";
    type State = [Vec3; 20];

    fn wants_to_start(&self, places: &mut [Vec3; 20], _: &mut Tick) -> bool {
        places[19].z += 1.0;
        false
    }

    fn update(&self, _: &mut [Vec3; 20], _: &mut Tick) -> Flow {
        Flow::Done
    }
}

#[test]
fn a_state_of_any_size_is_kept_saved_and_read() {
    let mut play = on_a_floor();
    play.rules.moves.add(Hoarder);
    (0..3).for_each(|_| drop(play.tick(Intent::default())));
    let motion: Motion = save::from_text(&save::to_text(&play.motion).unwrap()).unwrap();
    let places: [Vec3; 20] = motion.moves.restore(MoveId::of(Hoarder::NAME));
    assert_eq!((places[0], places[19]), (Vec3::ZERO, Vec3::Z * 3.0));
}

/// Up any ladder that it is near, with no input.
#[derive(Clone, Debug)]
struct Winch;

impl Move for Winch {
    const NAME: &'static str = "winching";
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        let ladder = tick.ladders_near(0.5).next();
        let ladder = ladder.filter(|ladder| tick.feet().y < ladder.top() - 1.0);
        ladder
            .inspect(|ladder| tick.grab_ladder(ladder, true))
            .is_some()
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        let Some(ladder) = tick.held_ladder() else {
            return Flow::HandBack;
        };
        let exit = tick.ladder_exit(&ladder).unwrap();
        let way = ladder.feet_at(exit.y) - tick.feet();
        tick.slide(way.clamp_length_max(8.0 * tick.dt()));
        if tick.feet().y > exit.y - 1e-6 {
            tick.step_off_ladder(exit, 1.0);
        }
        Flow::Continue
    }
}

#[test]
fn a_move_of_ones_own_takes_a_ladder_through_a_floor() {
    let room = r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0.6], PlayerMovement = {} }
        solid = [{ box = [9, 1, 9], at = [0, -0.5, 0] }, { box = [9, 0.4, 9], at = [0, 3.8, 0] }]
        ladder = [{ box = [1, 4, 0.2], at = [0, 2, 0] }]"#;
    let mut play = BarePlay::start(&trial_of(&room.parse().unwrap())).unwrap();
    play.rules.moves.add(Winch);
    let rows: Vec<_> = (0..90).map(|_| play.tick(Intent::default())).collect();
    assert_eq!(rows[10].state, MovementState::Custom);
    assert_eq!(rows[89].state, MovementState::Grounded);
    assert!((rows[89].feet[1] - 4.005).abs() < 0.002, "{:?}", rows[89]);
}

/// Runs at a climbable wall 3 m high, or at a ladder in front of that, and climbs.
fn climber(script: &str, ladders: &str) -> BarePlay {
    let room = format!(
        r#"
        world = "3d"
        seconds = 1
        character = {{ feet = [0, 0, 0.9], PlayerMovement = {{}}, {script} = {{}} }}
        solid = [{{ box = [9, 1, 9], at = [0, -0.5, 0] }}, {{ box = [9, 3, 90], at = [0, 1.5, -45], climbable = true }}]
        ladder = [{ladders}]"#
    );
    BarePlay::start(&trial_of(&room.parse().unwrap())).unwrap()
}

fn starts_and_ends(play: &mut BarePlay, ticks: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        play.tick(Intent::moving(0.0, 1.0));
        events.extend(play.work.outcome.events.iter().cloned());
    }
    events.retain(|event| matches!(event, Event::MoveStarted { .. } | Event::MoveEnded { .. }));
    events
}

#[test]
fn each_climber_starts_and_ends_as_any_move_does() {
    let ladder = "{ box = [1, 3, 0.1], at = [0, 1.5, 0.05] }";
    for (name, mut play) in [
        ("climbing", climber("WallClimber", "")),
        ("ladder", climber("LadderClimber", ladder)),
    ] {
        let events = starts_and_ends(&mut play, 240);
        assert_eq!(
            events,
            [Event::MoveStarted { name }, Event::MoveEnded { name }]
        );
        assert!(play.motion.mode.is_grounded() && play.motion.feet.y > 3.0);
    }
}

/// Holds still on any wall, a metre up.
#[derive(Clone, Debug)]
struct Limpet;

impl Move for Limpet {
    const NAME: &'static str = "clinging";
    const PRIORITY: i32 = 1000;
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        let wall = tick.contacts_within(0.1).next();
        let wall = wall.filter(|_| tick.feet().y > 1.0);
        wall.inspect(|wall| tick.hold(wall, Vec3::ZERO)).is_some()
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        Flow::until(!tick.is_holding())
    }
}

#[test]
fn a_move_that_takes_the_body_from_a_climber_keeps_its_own_hold() {
    let mut play = climber("WallClimber", "");
    play.rules.moves.add(Limpet);
    let events = starts_and_ends(&mut play, 240);
    assert_eq!(
        events[1..],
        [
            Event::MoveEnded { name: "climbing" },
            Event::MoveStarted { name: "clinging" }
        ]
    );
    assert!((1.0..1.1).contains(&play.motion.feet.y));
}

#[derive(Clone, Debug)]
struct Misspelt;

impl Move for Misspelt {
    const NAME: &'static str = "misspelt";
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        tick.is_held("croutch")
    }

    fn update(&self, _: &mut (), _: &mut Tick) -> Flow {
        Flow::Done
    }
}

#[test]
fn a_button_that_no_move_has_is_a_fault() {
    let mut play = on_a_floor();
    play.rules.moves.add(Misspelt);
    play.tick(Intent::default());
    let (name, fault) = play.work.outcome.fault.unwrap();
    assert!(name == "misspelt" && fault.contains("BUTTONS"));
}

/// Goes on at the velocity that it had, once the body runs.
#[derive(Clone, Debug)]
struct Coast;

impl Move for Coast {
    const NAME: &'static str = "coasting";
    type State = ();

    fn wants_to_start(&self, _: &mut (), tick: &mut Tick) -> bool {
        tick.is_grounded() && tick.relative_velocity().length() > 0.4
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        tick.walk(tick.relative_velocity());
        Flow::Continue
    }
}

#[test]
fn walking_at_the_relative_velocity_keeps_it_on_a_platform_and_a_belt() {
    for ground in ["velocity = [0, 0, 3]", "conveyor = [0, 0, 3]", "spin = 40"] {
        let room = format!(
            r#"world = "3d"
            seconds = 1
            character = {{ feet = [3, 0, 0], PlayerMovement = {{ input_smoothing = 0 }} }}
            solid = [{{ box = [90, 1, 90], at = [0, -0.5, 0], {ground} }}]"#
        );
        let mut play = BarePlay::start(&trial_of(&room.parse().unwrap())).unwrap();
        play.rules.moves.add(Coast);
        (0..300).for_each(|_| drop(play.tick(Intent::moving(0.1, 0.0))));
        let velocity = play.motion.relative_velocity;
        assert!(
            play.motion.taken_by().is_some() && velocity.distance(Vec3::X * 0.5) < 1e-3,
            "{ground}: {velocity}"
        );
    }
}

#[derive(Clone, Debug)]
struct Aim;

impl Move for Aim {
    const NAME: &'static str = "aiming";
    const KIND: MoveKind = MoveKind::Modifies;
    type State = ();

    fn wants_to_start(&self, _: &mut (), _: &mut Tick) -> bool {
        true
    }

    fn update(&self, _: &mut (), tick: &mut Tick) -> Flow {
        tick.turn_toward(Vec3::NEG_X);
        Flow::Continue
    }
}

#[test]
fn a_modifiers_turn_holds_against_the_run() {
    let mut play = on_a_floor();
    play.rules.moves.add(Aim);
    (0..60).for_each(|_| drop(play.tick(Intent::moving(1.0, 0.0))));
    assert!(play.motion.facing == Vec3::NEG_X && play.motion.feet.x > 4.0);
}
