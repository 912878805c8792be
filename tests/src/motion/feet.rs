//! A foot that is down stays where it is, in every frame of whatever the body does.

use super::*;
use crate::limbs::stairs;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::f32::consts::TAU;

/// A point that is drawn this near the ground is on it, in metres.
const ON_GROUND: f32 = 0.015;

/// Intents, each with its seconds.
type Script<'a> = &'a [(Intent, f32)];

#[derive(Debug, Default)]
struct Footfalls {
    count: usize,
    /// The most that a sole has slid in one, in metres.
    worst: f32,
    /// The share of frames in which some sole is down.
    down: f32,
}

/// Draws two frames in each tick. A foot that rolls has one point that stays, so the least move
/// among its points on the ground counts.
fn footfalls(simulation: &mut Simulation, script: Script) -> Footfalls {
    let soles = Vertices::soles(simulation);
    let (mut found, mut frames) = (Footfalls::default(), 0.0);
    let mut before: [Vec<Option<Vector3<f32>>>; 2] = Default::default();
    let mut slid = [0.0; 2];
    let ticks = |(intent, seconds): &(Intent, f32)| {
        std::iter::repeat_n(*intent, (seconds * 60.0_f32) as usize)
    };
    for intent in script.iter().flat_map(ticks) {
        simulation.step(intent);
        for share in [0.5, 1.0] {
            draw_between_ticks(simulation, share);
            for side in 0..2 {
                let is_down = |point: &_| height_over_ground(simulation, *point) < ON_GROUND;
                let points = soles[side].drawn(simulation).into_iter();
                let now: Vec<_> = points.map(|point| Some(point).filter(is_down)).collect();
                let pairs = before[side].iter().zip(&now);
                let moves = pairs.filter_map(|(from, to)| Some(((*to)? - (*from)?).xz().norm()));
                slid[side] += moves.reduce(f32::min).unwrap_or(0.0);
                found.worst = found.worst.max(slid[side]);
                let [was_down, is_down] =
                    [&before[side], &now].map(|it| it.iter().any(Option::is_some));
                found.count += usize::from(is_down && !was_down);
                if !is_down {
                    slid[side] = 0.0;
                }
                before[side] = now;
            }
            frames += 1.0;
            found.down += f32::from(before.iter().flatten().any(Option::is_some));
        }
    }
    found.down /= frames;
    found
}

fn assert_feet_stay(name: &str, make: impl Fn() -> Playground, strafes: bool, script: Script) {
    let mut faults = Vec::new();
    let feels =
        |subject| [None, Some(Feel::Agile), Some(Feel::Weighty)].map(|feel| (subject, feel));
    for (subject, feel) in Subject::all().iter().flat_map(feels) {
        // That is an import's own.
        if feel == Some(Feel::Agile) && !subject.is_hero() {
            continue;
        }
        let mut simulation = subject.start_in(make());
        let name = format!("{}, {name}", subject.name);
        feel.inspect(|feel| movement(&mut simulation).set_feel(*feel));
        *movement(&mut simulation).strafe = strafes;
        let found = footfalls(&mut simulation, script);
        println!(
            "{name}, {feel:?}: {:.1} cm in {} footfalls, down for {:.0}%",
            100.0 * found.worst,
            found.count,
            100.0 * found.down
        );
        if found.worst >= 0.02 || found.count < 6 || found.down < 0.4 {
            faults.push((name, feel, found));
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn feet_stay_through_starts_and_stops() {
    let stop = (ahead(0.0), 0.7);
    let script = [(1.0, 0.9), (0.5, 0.8), (0.15, 1.5), (1.0, 0.1), (1.0, 0.25)];
    let script = script.map(|(stick, seconds)| [(ahead(stick), seconds), stop]);
    assert_feet_stay(
        "starts and stops",
        Playground::with_floor,
        false,
        script.as_flattened(),
    );
}

#[test]
fn feet_stay_through_reversals_and_turns() {
    let ways = [
        (0.0, 1.0),
        (0.0, -1.0),
        (1.0, 0.0),
        (-0.5, 0.0),
        (0.4, 0.3),
        (0.0, 0.0),
    ];
    let script = ways.map(|(left, forward)| (going(left, forward), 0.8));
    assert_feet_stay("reversals", Playground::with_floor, false, &script);
}

#[test]
fn feet_stay_while_strafing_and_backing() {
    let ways = [
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, -1.0),
        (0.4, -0.4),
        (0.5, 0.0),
        (-0.7, 0.7),
        (0.0, 0.0),
    ];
    let script = ways.map(|(left, forward)| (going(left, forward), 0.8));
    assert_feet_stay("strafing", Playground::with_floor, true, &script);
}

#[test]
fn a_turn_on_the_spot_is_made_in_steps() {
    let turning = |tick: usize| (ahead(0.0).with_camera_yaw(180.0 + 2.0 * tick as f32), 0.02);
    let mut script: Vec<_> = (0..135).map(turning).collect();
    script.extend([(ahead(0.0).with_camera_yaw(270.0), 1.0)]);
    assert_feet_stay("turning on the spot", Playground::with_floor, true, &script);
}

#[test]
fn a_quick_quarter_turn_keeps_a_foot_on_the_ground() {
    for subject in Subject::all() {
        let mut simulation = subject.start_in(Playground::with_floor());
        *movement(&mut simulation).strafe = true;
        let found = footfalls(&mut simulation, &[(ahead(0.0).with_camera_yaw(270.0), 1.0)]);
        assert!(
            found.count >= 4 && found.down == 1.0,
            "{}: {found:?}",
            subject.name
        );
    }
}

#[test]
fn feet_stay_going_up_stairs_and_turning_on_them() {
    assert_feet_stay_on_stairs("up stairs", 0.18);
}

#[test]
fn feet_stay_going_down_stairs_and_turning_on_them() {
    assert_feet_stay_on_stairs("down stairs", -0.18);
}

fn assert_feet_stay_on_stairs(name: &str, rise: f32) {
    let script = [(0.5, 1.5), (0.0, 0.6), (1.0, 1.2), (0.0, 0.5), (-0.6, 1.0)];
    let script = script.map(|(stick, seconds)| (ahead(stick), seconds));
    assert_feet_stay(name, || stairs(rise), false, &script);
}

#[test]
fn feet_stay_on_random_walks_over_stairs_of_any_pitch() {
    let walks = std::env::var("SUREFOOT_FUZZ_WALKS").map_or(1, |it| it.parse().unwrap());
    let mut faults = Vec::new();
    for (subject, seed) in Subject::all()
        .iter()
        .flat_map(|it| (0..walks).map(move |seed| (it, seed)))
    {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let (rise, tread) = (dice.random_range(0.1..0.22), dice.random_range(0.26..0.45));
        let mut playground = Playground::empty();
        // The middle tread is a landing.
        for step in (-60..=60_i8).map(f32::from) {
            let z = tread * step + 0.5 * step.clamp(-1.0, 1.0);
            let size = [60.0, 2.0, tread + f32::from(step == 0.0)];
            playground.add(PieceKind::Block, [0.0, rise * step - 1.0, z], size);
        }
        let mut simulation = subject.start_in(playground);
        *movement(&mut simulation).strafe = seed % 3 == 2;
        let leg = |_| {
            let (angle, stick) = (
                dice.random_range(0.0..TAU),
                dice.random_range(-0.2..1.3_f32).clamp(0.0, 1.0),
            );
            (
                going(stick * angle.sin(), stick * angle.cos()),
                dice.random_range(0.3..0.9),
            )
        };
        let found = footfalls(&mut simulation, &Vec::from_iter((0..10).map(leg)));
        println!(
            "{}, random stairs, {seed}: {:.1} cm in {} footfalls",
            subject.name,
            100.0 * found.worst,
            found.count
        );
        if found.worst >= 0.02 || found.count < 6 {
            faults.push((&subject.name, seed, found));
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn feet_stay_through_landings_and_crouching() {
    let script = [
        (ahead(0.0).with_jump(true), 1.3),
        (holding(ahead(0.0), "crouch"), 0.6),
        (holding(ahead(1.0), "crouch"), 1.0),
        (ahead(1.0), 0.5),
        (ahead(1.0).with_jump(true), 1.2),
        (ahead(0.0), 1.0),
    ];
    assert_feet_stay("landings", Playground::with_floor, false, &script);
}

#[test]
fn a_body_that_has_stopped_stands_still_on_both_feet() {
    for subject in Subject::all() {
        let mut simulation = subject.start_in(stairs(0.18));
        let soles = Vertices::soles(&simulation);
        for _ in 0..4 {
            show(&mut simulation, going(0.2, 0.9), 0.31);
            show(&mut simulation, ahead(0.0), 1.2);
            for _ in 0..30 {
                show(&mut simulation, ahead(0.0), 0.02);
                for sole in &soles {
                    let points = sole.drawn(&simulation).into_iter();
                    let gap = least(points.map(|point| height_over_ground(&simulation, point)));
                    assert!(gap.abs() < 0.02, "{}: {gap}", subject.name);
                }
            }
        }
    }
}
