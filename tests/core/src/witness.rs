//! Maps of random yards, held to what random play does there and to fresh maps of the same.

use crate::{
    levels::{block, course_of, explorer_of, goals_of, started},
    setting,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_core::{
    math::Vec3,
    plan::{Destination, Explorer, Fate, Pilot, PlaceId, Run, Simulator, Stance, Status},
    rules::Intent,
    trial::BarePlay,
    world::NodeId,
};

const SQUARES: i32 = 5;
/// A square's side, in metres.
const SIDE: f64 = 2.5;

fn seeds() -> std::ops::Range<u64> {
    let first = setting("SUREFOOT_FUZZ_SEED", 0);
    first..first + setting("SUREFOOT_FUZZ_YARDS", 8)
}

/// Walled squares of random heights: floors, pits, towers, springs and belts, with slabs over some.
/// The start is in one corner, and the goal in another.
fn yard(seed: u64) -> BarePlay {
    let (mut random, is_2d) = (ChaCha8Rng::seed_from_u64(seed), seed % 4 == 3);
    let [across, along] = if is_2d {
        [3 * SQUARES, 1]
    } else {
        [SQUARES; 2]
    };
    let parts = |[x, y, z]: [f64; 3]| {
        if is_2d {
            format!("[{x}, {y}]")
        } else {
            format!("[{x}, {y}, {z}]")
        }
    };
    let mut solids = String::new();
    let mut add = |size, at, more: &str| {
        solids += &format!("{{ box = {}, at = {}{more} }},\n", parts(size), parts(at))
    };
    let unit = if is_2d { 2.0 } else { 1.0 };
    let rim = if is_2d { 0..1 } else { -1..along + 1 };
    for (x, z) in (-1..=across).flat_map(|x| rim.clone().map(move |z| (x, z))) {
        let is_wall = !(0..across).contains(&x) || !(0..along).contains(&z);
        let is_plain = z == 0 && (x == 0 || x == across - 1);
        let top = match random.random_range(0..10) {
            _ if is_wall => 30.0,
            _ if is_plain => 0.0,
            0 => -unit * random.random_range(1.0..6.0),
            1..4 => unit * random.random_range(0.1..3.5),
            _ => 0.0,
        };
        let more = match random.random_range(0..12) {
            0 if !is_plain && !is_wall => ", bounce = 8",
            1 if !is_plain && !is_wall && !is_2d => ", conveyor = [2, 0, 0]",
            _ => "",
        };
        let [x, z] = [x, z].map(|square| SIDE * f64::from(square));
        add([SIDE, top + 20.0, SIDE], [x, 0.5 * top - 10.0, z], more);
        if !is_wall && !is_plain && random.random_bool(0.15) {
            let [width, height] = [
                random.random_range(0.6..2.0),
                unit * random.random_range(1.2..3.5),
            ];
            add([width, 0.2, width], [x, top + height, z], "");
        }
    }
    let (world, mover) = if is_2d {
        ("2d", "Player2D = { wall_jump_velocity = [0, 0] }")
    } else {
        ("3d", "PlayerMovement = {}")
    };
    let (start, size, goal) = (
        parts([0.0; 3]),
        parts([1.0; 3]),
        parts([SIDE * f64::from(across - 1), 0.5, 0.0]),
    );
    let text = format!(
        "world = '{world}'\nseconds = 1\ncharacter = {{ feet = {start}, {mover} }}
        goal = {{ box = {size}, at = {goal} }}\nsolid = [{solids}]"
    );
    started(&text.parse().unwrap())
}

/// Plays random input from the start, and returns the body each time that it has come to rest.
fn random_play(simulator: &mut Simulator, start: &Run, random: &mut ChaCha8Rng) -> Vec<Run> {
    let (mut run, mut rests) = (start.clone(), Vec::new());
    for _ in 0..60 {
        for _ in 0..random.random_range(1..4) {
            let stick = match simulator.is_2d() {
                true => Intent::moving(if random.random_bool(0.6) { 1.0 } else { -1.0 }, 0.0),
                false => Intent::moving(0.0, 1.0).with_camera_yaw(random.random_range(0.0..360.0)),
            };
            assert!(simulator.hold(
                &mut run,
                stick.with_jump(random.random_bool(0.5)),
                random.random_range(5..50)
            ));
        }
        simulator.hold(&mut run, Intent::default(), 30);
        rests.extend(simulator.is_standing(&run).then(|| run.clone()));
    }
    rests
}

/// The place that a standing body is at.
fn place_of(
    explorer: &Explorer,
    simulator: &mut Simulator,
    body: &Run,
    reached: &[bool],
) -> Option<PlaceId> {
    let (map, cell) = (explorer.map(), simulator.scale.cell);
    map.places_near(simulator, body).into_iter().find(|id| {
        let offset = map.place(*id).nearest_to(body.feet()) - body.feet();
        reached[*id as usize] && offset.y.abs() < 0.45 && offset.length() < 1.5 * cell
    })
}

fn is_piloted_into(
    explorer: &Explorer,
    simulator: &mut Simulator,
    body: &Run,
    goal: NodeId,
) -> bool {
    let (mut run, mut pilot) = (body.afresh(), Pilot::new(Destination::Sensor(goal)));
    for _ in 0..60 * 120 {
        let intent = pilot.steer(
            simulator,
            explorer.map(),
            &run.motion,
            run.clock,
            u64::MAX / 4,
        );
        if simulator.tick(&mut run, intent) != Fate::Alive
            || run.entered.contains(&goal)
            || pilot.status() == Status::NoWay
        {
            break;
        }
    }
    run.entered.contains(&goal)
}

#[test]
fn the_map_has_wherever_random_play_gets_to_and_is_right_about_traps_there() {
    let (mut faults, mut verdicts) = (Vec::new(), [0; 2]);
    for seed in seeds() {
        let (play, mut random) = (yard(seed), ChaCha8Rng::seed_from_u64(seed));
        let (goals, mut explorer) = (goals_of(&play), explorer_of(&play));
        explorer.seek_all(&[&goals], &mut |_| Ok(())).unwrap();
        let traps = explorer.traps(&goals, &[], &mut |_| Ok(())).unwrap();
        let (reached, has_route) = (explorer.reached(), explorer.has_entered(&goals));
        let is_trap = |place: PlaceId| traps.iter().any(|trap| trap.places.contains(&place));
        explorer.course().simulate(|simulator| {
            for _ in 0..6 {
                let (rests, mut trap) =
                    (random_play(simulator, explorer.start(), &mut random), None);
                for (index, body) in rests.iter().enumerate() {
                    let mut fault =
                        |what: &str| faults.push(format!("yard {seed}: {what} {:.2}", body.feet()));
                    let Some(place) = place_of(&explorer, simulator, body, &reached) else {
                        fault("the map has no way to");
                        break;
                    };
                    if body.entered.contains(&goals[0]) && !has_route {
                        fault("there is no route, and play got to the goal and");
                    } else if trap.is_some() && !is_trap(place) {
                        fault(&format!("play left the trap at {trap:.2?} for"));
                    } else if index + 1 < rests.len() {
                        trap = is_trap(place).then_some(body.feet());
                        continue;
                    } else if has_route
                        && !is_trap(place)
                        && !is_piloted_into(&explorer, simulator, body, goals[0])
                    {
                        fault("no trap is told of, and the goal is not reached from");
                    }
                    verdicts[usize::from(is_trap(place))] += 1;
                    break;
                }
            }
        });
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(verdicts.iter().all(|count| *count > 0), "{verdicts:?}");
}

/// The ground that one map reaches and another does not.
fn only_in(one: &Explorer, other: &Explorer) -> Vec<Vec3> {
    let reached = [one, other].map(Explorer::reached);
    let places = one
        .map()
        .places()
        .filter(|(id, place)| reached[0][*id as usize] && place.stance == Stance::Standing);
    one.course().simulate(|simulator| {
        let bodies: Vec<_> = places
            .map(|(_, place)| place.run_at(simulator, 0.0))
            .collect();
        let missing = bodies
            .iter()
            .filter(|body| place_of(other, simulator, body, &reached[1]).is_none());
        missing.map(Run::feet).collect()
    })
}

#[test]
fn a_repaired_map_reaches_what_a_fresh_one_does() {
    let mut faults = Vec::new();
    for seed in seeds().filter(|seed| seed % 4 != 3) {
        let (mut play, mut random) = (yard(seed), ChaCha8Rng::seed_from_u64(seed));
        let mut repaired = explorer_of(&play);
        repaired.map_all(&mut |_| Ok(())).unwrap();
        for edit in 0..4 {
            // One of two blocks is added, moved or taken away: a step, or a wall across the yard.
            let id = NodeId::first(1000 + random.random_range(0..2));
            let at = Vec3::new(
                random.random_range(2.0..10.0),
                0.0,
                random.random_range(2.0..10.0),
            );
            match random.random_range(0..4) {
                0 if play.world.get(id).is_some() => play.world.remove(id),
                1 => play.world.put(block(id, at, Vec3::new(0.2, 25.0, 20.0))),
                _ => play.world.put(block(id, at, Vec3::new(0.8, 1.5, 0.8))),
            }
            repaired.repair(course_of(&play), &repaired.course().changes_in(&play.world));
            let mut fresh = explorer_of(&play);
            for explorer in [&mut repaired, &mut fresh] {
                explorer.map_all(&mut |_| Ok(())).unwrap();
            }
            let differences = [only_in(&repaired, &fresh), only_in(&fresh, &repaired)];
            if differences.iter().any(|places| !places.is_empty()) {
                let [extra, lacking] =
                    differences.map(|places| (places.len(), places.first().copied()));
                faults.push(format!(
                    "yard {seed}, edit {edit}: it has {extra:.2?} and lacks {lacking:.2?}"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
