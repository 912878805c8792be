//! The map and the pilot, on the levels of `tests/levels`.

use crate::{
    files_in,
    levels::{block, countryside, course_of, explorer_of, ferries, goals_of, pillars, started},
    read_table,
    trips::random_trips,
};
use surefoot_core::{
    math::{horizontal, Vec3},
    plan::{hardest_jump, Checkpoint, Destination, Limit, Map, Pilot, Place, SharedMap, Status},
    rules::Intent,
    trial::BarePlay,
    world::NodeId,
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
        let (goals, mut explorer) = (goals_of(&play), explorer_of(&play));
        let trip = explorer.trip_into(&goals, &mut |_| Ok(()));
        let trip = trip.unwrap_or_else(|limit| panic!("{path:?}: {limit}"));
        let rows: Vec<_> = trip
            .intents()
            .iter()
            .map(|intent| play.tick(*intent))
            .collect();
        assert!(rows.last().unwrap().goal, "{path:?}");

        let traps = explorer.traps(&goals, &[], &mut |_| Ok(())).unwrap();
        assert!(traps.is_empty(), "{path:?}: {traps:?}");
        let tally = random_trips(&explorer, 10, 0);
        assert!(tally.failures.is_empty(), "{path:?}: {tally:?}");
    }
}

#[test]
fn wall_jumps_are_found_with_little_work_and_no_close_look() {
    let levels = files_in("tests/levels/open").into_iter();
    let mut count = 0;
    for path in levels.filter(|path| read_table(path)["character"].get("WallJumper").is_some()) {
        let play = started(&read_table(&path));
        let mut explorer = explorer_of(&play);
        explorer.map_all(&mut |_| Ok(())).unwrap();
        let work = explorer.mapper().work();
        assert!(
            explorer.has_entered(&goals_of(&play)) && work < 2_000_000,
            "{path:?}: {work}"
        );
        count += 1;
    }
    assert!(count >= 4);
}

#[test]
fn each_closed_level_is_mapped_to_the_end_with_no_route() {
    for path in files_in("tests/levels/closed") {
        let play = started(&read_table(&path));
        let (goals, mut explorer) = (goals_of(&play), explorer_of(&play));
        let trip = explorer.trip_into(&goals, &mut |_| Ok(()));
        assert_eq!(trip.err(), Some(Limit::Exhausted), "{path:?}");
        assert!(!explorer.has_entered(&goals), "{path:?}");
    }
}

fn described(map: &Map) -> String {
    let places = map
        .places()
        .map(|(id, place)| (place.spot, Vec::from_iter(map.links_from(id))));
    format!("{:?}", Vec::from_iter(places))
}

#[test]
fn a_map_is_the_same_on_any_number_of_threads() {
    for name in ["ladder-and-wall", "ferry-and-door", "two-planets"] {
        let [one, five] = [1, 5].map(|threads| {
            let mut explorer = explorer_of(&level(name));
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| explorer.map_all(&mut |_| Ok(())).unwrap());
            (described(explorer.map()), explorer.mapper().work())
        });
        assert!(one == five, "{name}");
    }
}

#[test]
fn open_ground_is_mapped_in_bulk_and_crossed_in_a_straight_line_with_no_jump() {
    let play = level("field");
    let mut explorer = explorer_of(&play);
    let trip = explorer
        .trip_into(&goals_of(&play), &mut |_| Ok(()))
        .unwrap();
    explorer.map_all(&mut |_| Ok(())).unwrap();
    // The lattice has 227,000 points there.
    assert!(explorer.map().size()[0] < 10_000);
    assert!(trip.intents().iter().all(|intent| !intent.jump_held));
    let straight = horizontal(trip.feet() - play.motion.feet).length() / 5.0;
    assert!((trip.intents().len() as f64 / 60.0) < 1.01 * straight);
}

/// The gap leaves 0.16 m to spare, and no route forgives more than a run straight at it. A stone's jump has metres.
#[test]
fn the_widest_gap_forgives_a_few_ticks_and_a_walk_has_no_hardest_jump() {
    let window = |name| {
        let play = level(name);
        let mut explorer = explorer_of(&play);
        let trip = explorer
            .trip_into(&goals_of(&play), &mut |_| Ok(()))
            .unwrap();
        hardest_jump(explorer.course(), explorer.start(), &trip.intents()).map(|jump| jump.window)
    };
    let crosses = |press: &usize| {
        let mut play = level("widest-gap");
        (0..150).any(|tick| {
            play.tick(Intent::moving(0.9397, 0.342).with_jump(tick >= *press));
            play.motion.mode.is_grounded() && play.motion.feet.x > 5.0
        })
    };
    let (best, ticks) = (
        (20..60).filter(crosses).count(),
        (60.0 * window("widest-gap").unwrap()).round() as usize,
    );
    assert!(
        best == 6 && (3..=best).contains(&ticks),
        "{ticks} of {best}"
    );
    assert!(window("stepping-stones").unwrap() > 0.2);
    assert_eq!(window("narrow-door"), None);
}

/// The feet and the status after each tick, with a map that grows meanwhile.
fn fly(mut play: BarePlay, at: Vec3, seconds: usize) -> Vec<(Vec3, Status)> {
    let mut shared = SharedMap::new(course_of(&play));
    let course = course_of(&play);
    let (mut scratch, mut outcome) = Default::default();
    let mut simulator = course.simulator((&mut scratch, &mut outcome));
    let mut pilot = Pilot::new(Destination::Point { at, within: 0.25 });
    let tick = |_| {
        shared.tick(course.dt, true);
        let (motion, clock) = (play.motion.clone(), play.clock);
        simulator.work = 0;
        play.tick(pilot.steer(&mut simulator, shared.map(), &motion, clock, 8000));
        shared.serve(&mut pilot);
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

#[test]
fn each_level_with_a_trap_has_a_route_and_just_that_trap_and_a_trip_into_it() {
    for path in files_in("tests/levels/traps") {
        let play = started(&read_table(&path));
        let (goals, mut explorer) = (goals_of(&play), explorer_of(&play));
        assert!(
            explorer.trip_into(&goals, &mut |_| Ok(())).is_ok(),
            "{path:?}"
        );
        let traps = explorer.traps(&goals, &[], &mut |_| Ok(())).unwrap();
        let [trap] = &traps[..] else {
            panic!("{path:?}: {traps:?}");
        };
        let trip = explorer.trip(Destination::Place(trap.place), &mut |_| Ok(()));
        assert!(
            trip.unwrap().is_some_and(|trip| trip.feet().y < -4.0),
            "{path:?}"
        );
    }
}

#[test]
fn a_death_is_no_way_out_of_a_pit_that_has_the_checkpoint() {
    // The pit's far side is open to the void. Its box stands for a checkpoint.
    let play = started(
        &"world = '3d'
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [6, 1, 4], at = [0, -0.5, 0] }, { box = [4, 1, 4], at = [5, -6.5, 0] }]
        goal = { box = [1, 1, 1], at = [-2, 0.5, 0] }
        must_reach = [{ box = [1, 1, 1], at = [5, -5.5, 0] }]"
            .parse()
            .unwrap(),
    );
    let sensor = play
        .world
        .solids()
        .find(|solid| solid.marks.sensor && !solid.marks.goal);
    let (sensor, goals) = (sensor.unwrap().collider, goals_of(&play));
    for (feet, count) in [(Vec3::new(5.0, -6.0, 0.0), 1), (Vec3::ZERO, 0)] {
        let traps =
            explorer_of(&play).traps(&goals, &[Checkpoint { sensor, feet }], &mut |_| Ok(()));
        let respawns: Vec<_> = traps.unwrap().iter().map(|trap| trap.respawn).collect();
        assert_eq!(respawns, vec![Some(0); count]);
    }
}

#[test]
fn ten_times_the_ferries_or_the_pillars_are_at_most_twelve_times_the_work() {
    for (level, count) in [(ferries as fn(u32) -> BarePlay, 4), (pillars, 10)] {
        let [small, large] = [count, 10 * count].map(|count| {
            let (goals, mut explorer) = (goals_of(&level(count)), explorer_of(&level(count)));
            explorer.traps(&goals, &[], &mut |_| Ok(())).unwrap();
            assert!(explorer.has_entered(&goals));
            explorer.mapper().work()
        });
        assert!(large <= 12 * small, "{small} and {large}");
    }
}

#[test]
fn hills_are_mapped_in_bulk_and_a_block_on_them_is_a_small_repair() {
    let mut play = countryside(160);
    let mut explorer = explorer_of(&play);
    explorer.map_all(&mut |_| Ok(())).unwrap();
    // The lattice has 36,000 points there.
    let ([places, _], work) = (explorer.map().size(), explorer.mapper().work());
    assert!(places < 10_000, "{places}");
    let tally = random_trips(&explorer, 10, 0);
    assert!(tally.failures.is_empty(), "{tally:?}");

    play.world.put(block(
        NodeId::first(1000),
        Vec3::new(6.0, 0.0, 3.0),
        Vec3::splat(1.2),
    ));
    explorer.repair(course_of(&play), &explorer.course().changes_in(&play.world));
    explorer.map_all(&mut |_| Ok(())).unwrap();
    assert!(explorer.mapper().work() - work < work / 10);
    let is_on_block = |place: &Place| place.spot.at_start.distance(Vec3::new(6.0, 1.2, 3.0)) < 0.7;
    assert!(explorer.map().places().any(|(_, place)| is_on_block(place)));
}

#[test]
fn a_pilot_sets_out_within_a_quarter_of_a_second() {
    for (name, at) in [
        ("stepping-stones", Vec3::new(17.0, 2.3, 3.0)),
        ("narrow-door", Vec3::new(6.0, 0.0, -3.0)),
    ] {
        let trace = fly(level(name), at, 1);
        assert!(trace[15].0.distance(trace[1].0) > 0.02, "{name}");
    }
}

#[test]
fn a_large_trap_is_told_of_after_a_set_amount_of_work() {
    let level = "world = '3d'
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {}, Dasher = {}, Sprinter = {} }
        solid = [
            { box = [4, 1, 4], at = [0, -0.5, 0] },
            { box = [200, 1, 200], at = [0, -9, 0] },
            { box = [1, 40, 200], at = [100, 0, 0] },
            { box = [1, 40, 200], at = [-100, 0, 0] },
            { box = [200, 40, 1], at = [0, 0, 100] },
            { box = [200, 40, 1], at = [0, 0, -100] },
        ]";
    let mut explorer = explorer_of(&started(&level.parse().unwrap()));
    assert_eq!(explorer.traps(&[], &[], &mut |_| Ok(())).unwrap().len(), 1);
    assert!(explorer.mapper().work() < 30_000_000);
}
