//! A pilot that opens its own way, in a level that is being played.

use crate::halls::{dungeon, Hall};
use surefoot_core::{
    level::Solo,
    math::Vec3,
    plan::{Circumstances, Course, Destination, Errands, Pilot, SharedMap, Simulator, Status},
    rules::Surroundings,
};

fn point(x: f64, y: f64) -> Destination {
    let at = Vec3::new(x, y + 0.02, 0.0);
    Destination::Point { at, within: 0.25 }
}

/// The level after some seconds, or one second after it has arrived, and how the trip then stands.
fn sent(mut solo: Solo, destination: Destination, seconds: f64) -> (Status, Solo) {
    let course = Course::in_play(&solo.world, &solo.rules, solo.dt, solo.clock, f64::MIN);
    let (mut shared, mut pilot) = (SharedMap::new(course), Pilot::new(destination));
    let (mut errands, mut next_search) = (Errands::default(), 0.0);
    let (mut status, mut end) = (Status::Planning, seconds);
    for tick in 0.. {
        if solo.clock.now > end {
            break;
        } else if tick % 15 == 0 {
            shared.keep_up_with(&solo.world);
        }
        shared.tick(solo.dt, true);
        let (world, clock, dt) = (&solo.world, solo.clock, solo.dt);
        let buffers = (&mut solo.work.scratch, &mut solo.work.outcome);
        let mut simulator = Simulator::new(world, &solo.rules, dt, shared.course().floor, buffers);
        pilot.follow(errands.detour().unwrap_or(destination));
        let mut intent = pilot.steer(&mut simulator, shared.map(), &solo.motion, clock, 20_000);
        let now = Circumstances {
            level: &solo.level,
            state: &solo.state,
            around: Surroundings { world, clock, dt },
            map: shared.map(),
            rules: &solo.rules,
            motion: &solo.motion,
            is_player: true,
            fetches_keys: false,
            pushes_blocks: true,
            is_exact: true,
        };
        status = errands.attend(
            &mut pilot,
            (destination, &mut intent),
            now,
            &mut next_search,
        );
        if status == Status::Arrived {
            end = end.min(clock.now + 1.0);
        }
        shared.serve(&mut pilot);
        solo.step(&intent);
    }
    (status, solo)
}

#[test]
fn it_pushes_the_blocks_that_its_way_needs() {
    let mut cases = Vec::new();
    for is_2d in [false, true] {
        let hall = Hall::plain(is_2d, 24.0);
        let locked = hall
            .clone()
            .plate([8.0, 0.0], "down", "")
            .door(16.0, "down");
        let ledge = hall.floor(12.0, 24.0, if is_2d { 4.6 } else { 2.7 });
        cases.extend([
            (locked.clone().block([3.0, 0.0]), 0.0),
            (locked.clone().block([11.0, 0.0]), 0.0),
            // The block is behind a door of its own.
            (
                locked.block([-4.5, 0.0]).door(-2.0, "key").switch(
                    5.0,
                    0.0,
                    "key",
                    "button = 'use'",
                ),
                0.0,
            ),
            (ledge.block([3.0, 0.0]), if is_2d { 4.6 } else { 2.7 }),
        ]);
    }
    let room = Hall::plain(false, 24.0);
    let two_plates = room
        .clone()
        .plate([8.0, 1.5], "down", "")
        .plate([9.0, -1.5], "down", "");
    let jambs = [-1.8, 1.8].into_iter().fold(room, |hall, z| {
        hall.part("[[solid]]", [8.0, 5.0, z], [1.0, 10.0, 2.4], "")
    });
    let doorway = jambs.across("[[solid]]", [[7.5, 8.5], [2.1, 12.0]], "");
    cases.extend([
        (
            two_plates
                .wall(16.0, "needs = ['down < 2']")
                .block([3.0, 0.0])
                .block([5.0, 1.0]),
            0.0,
        ),
        (doorway.block([8.0, 0.0]), 0.0),
    ]);
    let mut faults = Vec::new();
    for (number, (hall, y)) in (1..).zip(cases) {
        let first = hall.scene().solo;
        let (status, solo) = sent(first.clone(), point(20.0, y), 60.0);
        let has_pushed = solo.state.blocks[0]
            .1
            .centre
            .distance(first.state.blocks[0].1.centre)
            > 0.5;
        if status != Status::Arrived || !has_pushed {
            faults.push(format!(
                "case {number}: {status:?} at {}, {:?}",
                solo.motion.feet, solo.state.blocks
            ));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn it_gets_through_the_dungeon_to_the_boots() {
    let (status, solo) = sent(dungeon().scene().solo, point(53.0, 0.0), 90.0);
    assert_eq!(status, Status::Arrived, "{}", solo.motion.feet);
}

#[test]
fn it_leaves_a_block_alone_that_opens_no_way() {
    let hall = Hall::plain(false, 24.0).wall(12.0, "").block([4.0, 2.0]);
    let first = hall.scene().solo;
    let (status, solo) = sent(first.clone(), point(20.0, 0.0), 8.0);
    assert_eq!(status, Status::NoWay);
    assert_eq!(
        solo.state.blocks[0].1.centre,
        first.state.blocks[0].1.centre
    );
}

#[test]
fn it_pulls_a_lever_that_it_is_sent_to_once() {
    for action in ["toggle", "hold"] {
        let more = format!("button = 'use'; action = '{action}'");
        let solo = Hall::plain(false, 24.0)
            .switch(6.0, 0.0, "lever", &more)
            .scene()
            .solo;
        let mut triggers = solo.level.triggers.iter();
        let lever = triggers.find(|(_, own)| solo.level.switches().any(|(id, _)| id == own.owner));
        let (status, solo) = sent(solo.clone(), Destination::Sensor(lever.unwrap().0), 10.0);
        assert_eq!(
            (status, solo.state.flags.count("lever")),
            (Status::Arrived, 1),
            "{action}"
        );
    }
}
