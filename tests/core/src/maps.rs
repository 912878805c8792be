//! The map and the pilot, on the levels of `tests/levels`.

use crate::{
    files_in,
    levels::{course_of, goals_of, started, survey_of},
    read_table,
    trips::random_trips,
};
use surefoot_core::{
    map::{Map, Player},
    math::{horizontal, Vec3},
    navigation::{hardest_jump, Destination, Pilot, SharedMap, Status},
    search::Limit,
    trial::BarePlay,
};

fn level(name: &str) -> BarePlay {
    let mut files = files_in("tests/levels")
        .into_iter()
        .chain(files_in("tests/trials/extremes"));
    started(&read_table(
        &files
            .find(|path| path.file_stem().unwrap() == name)
            .unwrap(),
    ))
}

#[test]
fn each_open_level_has_a_route_no_trap_and_trips_that_arrive() {
    let lifts = files_in("tests/trials/extremes")
        .into_iter()
        .filter(|path| path.ends_with("eight-lifts.toml"));
    for path in files_in("tests/levels/open").into_iter().chain(lifts) {
        let mut play = started(&read_table(&path));
        let (goals, mut survey) = (goals_of(&play), survey_of(&play, 2));
        let trip = survey.trip_into(&goals, &mut |_| Ok(()));
        let trip = trip.unwrap_or_else(|limit| panic!("{path:?}: {limit}"));
        let rows: Vec<_> = trip
            .intents
            .iter()
            .map(|intent| play.tick(*intent))
            .collect();
        assert!(rows.last().unwrap().goal, "{path:?}");

        let traps = survey.traps(&goals, &[], &mut |_| Ok(())).unwrap();
        assert!(traps.is_empty(), "{path:?}: {traps:?}");
        let tally = random_trips(&survey, 10, 0);
        assert!(tally.failures.is_empty(), "{path:?}: {tally:?}");
    }
}

#[test]
fn each_closed_level_is_mapped_to_the_end_with_no_route() {
    for path in files_in("tests/levels/closed") {
        let play = started(&read_table(&path));
        let (goals, mut survey) = (goals_of(&play), survey_of(&play, 2));
        let trip = survey.trip_into(&goals, &mut |_| Ok(()));
        assert_eq!(trip.err(), Some(Limit::Exhausted), "{path:?}");
        assert!(!survey.has_entered(goals[0]), "{path:?}");
    }
}

fn described(map: &Map) -> String {
    let spots: Vec<_> = map.places().iter().map(|place| place.spot).collect();
    format!("{spots:?}{:?}", map.links())
}

#[test]
fn a_map_is_the_same_on_any_number_of_threads() {
    for name in ["ladder-and-wall", "ferry-and-door"] {
        let [one, five] = [1, 5].map(|threads| {
            let mut survey = survey_of(&level(name), threads);
            survey.map_all(&mut |_| Ok(())).unwrap();
            described(survey.map())
        });
        assert!(one == five, "{name}");
    }
}

#[test]
fn open_ground_is_mapped_in_bulk_and_crossed_in_a_straight_line_with_no_jump() {
    let play = level("field");
    let mut survey = survey_of(&play, 2);
    let trip = survey.trip_into(&goals_of(&play), &mut |_| Ok(())).unwrap();
    survey.map_all(&mut |_| Ok(())).unwrap();
    // The lattice has 227,000 points there.
    assert!(survey.map().places().len() < 10_000);
    assert!(trip.intents.iter().all(|intent| !intent.jump_held));
    let straight = horizontal(trip.end.feet() - play.motion.feet).length() / 5.0;
    assert!((trip.intents.len() as f64 / 60.0) < 1.01 * straight);
}

/// At 3 m/s the gap leaves 0.16 m to spare, which is 53 ms. A stone's jump has metres.
#[test]
fn the_widest_gap_forgives_three_or_four_ticks_and_a_walk_has_no_hardest_jump() {
    let window = |name| {
        let play = level(name);
        let mut survey = survey_of(&play, 2);
        let trip = survey.trip_into(&goals_of(&play), &mut |_| Ok(())).unwrap();
        hardest_jump(survey.course(), survey.start(), &trip.intents).map(|jump| jump.window)
    };
    assert!((0.04..0.075).contains(&window("widest-gap").unwrap()));
    assert!(window("stepping-stones").unwrap() > 0.2);
    assert_eq!(window("narrow-door"), None);
}

/// The feet and the status after each tick, with a map that grows meanwhile.
fn fly(mut play: BarePlay, at: Vec3, seconds: usize) -> Vec<(Vec3, Status)> {
    let mut shared = SharedMap::new(course_of(&play), 1);
    let course = course_of(&play);
    let (mut scratch, mut outcome) = Default::default();
    let mut player = Player::on(&course, &mut scratch, &mut outcome);
    let mut pilot = Pilot::new(Destination::Point { at, within: 0.25 });
    let tick = |_| {
        shared.tick(course.dt);
        let (motion, clock) = (play.motion.clone(), play.clock);
        player.work = 0;
        play.tick(pilot.steer(&mut player, shared.map(), &motion, clock, 8000));
        pilot
            .take_request()
            .into_iter()
            .for_each(|request| shared.ask(request));
        (play.motion.feet, pilot.status())
    };
    (0..60 * seconds).map(tick).collect()
}

#[test]
fn a_pilot_whose_map_grows_on_another_thread_takes_the_same_way_each_time() {
    let at = Vec3::new(17.0, 2.3, 3.0);
    let [first, second] = [(); 2].map(|()| fly(level("stepping-stones"), at, 14));
    assert!(first == second);
    let (feet, status) = first[first.len() - 1];
    assert!(
        status == Status::Arrived && feet.distance(at) < 0.25,
        "{status:?} at {feet}"
    );
}

#[test]
fn with_no_way_a_pilot_goes_to_the_edge_and_stays_there() {
    let trace = fly(level("chasm"), Vec3::new(9.0, 0.0, 0.0), 15);
    assert!(trace.iter().all(|(feet, _)| feet.y.abs() < 0.1));
    let (feet, status) = trace[trace.len() - 1];
    assert!(
        status == Status::NoWay && (1.2..2.1).contains(&feet.x),
        "{status:?} at {feet}"
    );
    assert!(trace[180..]
        .iter()
        .all(|(then, _)| then.distance(feet) < 0.01));
}

#[test]
fn a_pilot_who_has_arrived_on_a_belt_is_not_carried_off() {
    let room = "world = '3d'
        seconds = 1
        character = { feet = [-4, 0, 0], PlayerMovement = {} }
        solid = [
            { box = [6, 1, 4], at = [-3, -0.5, 0] },
            { box = [4, 1, 4], at = [2, -0.5, 0], conveyor = [3, 0, 0] },
        ]";
    let at = Vec3::new(3.0, 0.0, 0.0);
    let trace = fly(started(&room.parse().unwrap()), at, 12);
    for (feet, status) in &trace[300..] {
        assert!(
            *status == Status::Arrived && feet.distance(at) < 0.5,
            "{status:?} at {feet}"
        );
    }
}
