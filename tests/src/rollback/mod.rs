//! Saving, restoring and playing again, alone and under `ggrs`.

mod loopback;
mod navigators;
#[path = "../../../game/examples/netplay.rs"]
mod netplay;
mod peers;

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use ggrs::SessionBuilder;
use netplay::{obey, Race};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use surefoot::{
    Checkpoint, Climbable, Collectible, Croucher, Dasher, EventKind, Goal, GravityField, Hazard,
    Intent, Ladder, LadderClimber, LedgeGrabber, MovingPlatform, OrbitCamera, Respawner, Sprinter,
    Surface, Swimmer, WallClimber, Water,
};

/// Players with every move, in a pen that has something for each, and all that a level can remember.
fn arena(space: Space, count: usize) -> (Site, Vec<Handle<Node>>) {
    let mut site = Site::with_floor(space);
    for (x, is_climbable) in [(-12.5, true), (12.5, false)] {
        let wall = site.block("Wall", [x, 3.0], [1.0, 6.0]);
        if is_climbable {
            site.attach(wall, Climbable::default());
        }
    }
    site.block("Ledge", [9.5, 1.4], [5.0, 2.8]);
    let mut add = |centre, size| site.sensor("Sensor", centre, size);
    let [ladder, water, hazard, checkpoint, coin, goal, field] = [
        add([-6.0, 2.0], [0.9, 4.0]),
        add([-10.0, 1.0], [4.0, 2.0]),
        add([2.0, 3.7], [1.0, 0.4]),
        add([-4.0, 1.0], [1.0, 2.0]),
        add([5.0, 1.0], [0.5, 0.5]),
        add([6.5, 1.0], [0.5, 2.0]),
        add([-1.0, 4.0], [2.0, 3.0]),
    ];
    if space == Space::Solid {
        site.change_collider(
            ladder,
            |solid| {
                solid.set_shape(fyrox::scene::collider::ColliderShape::cuboid(
                    20.0, 2.0, 0.05,
                ))
            },
            |_| (),
        );
        site.turn(ladder, Vector3::y(), 90.0);
    }
    site.attach(ladder, Ladder::default());
    site.attach(water, Water::default());
    site.attach(hazard, Hazard::default());
    site.attach(checkpoint, Checkpoint::default());
    site.attach(coin, Collectible::default());
    site.attach(goal, Goal::default());
    site.turn(field, Vector3::z(), 70.0);
    site.attach(field, GravityField::default());
    let (ice, mut surface) = (
        site.block("Ice", [3.0, 0.0], [3.0, 0.1]),
        Surface::default(),
    );
    *surface.slip_time = 0.5;
    site.attach(ice, surface);
    let (lift, mut platform) = (
        site.platform("Lift", [0.0, 0.1], [2.0, 0.2]),
        MovingPlatform::default(),
    );
    *platform.waypoints = vec![Vector3::new(1.0, 1.5, 0.0)];
    site.attach(lift, platform);

    let players = (0..count).map(|index| {
        let player = site.player("Player", [[-3.0, 4.0, -8.5, 6.0][index], 0.3]);
        site.attach(player, Respawner::default());
        site.attach(player, LadderClimber::default());
        site.attach(player, Croucher::default());
        site.attach(player, Sprinter::default());
        site.attach(player, Dasher::default());
        site.attach(player, Swimmer::default());
        if space == Space::Solid {
            site.attach(player, WallClimber::default());
            site.attach(player, LedgeGrabber::default());
        }
        player
    });
    let players = players.collect();
    (site, players)
}

/// Input that changes a few times a second, and keeps near the pen's middle line.
fn random_intent(space: Space, player: usize, tick: usize) -> Intent {
    let mut random = ChaCha8Rng::seed_from_u64((tick / 70 * 8 + player) as u64);
    let way = if random.random() { 1.0 } else { -1.0 };
    let mut random = ChaCha8Rng::seed_from_u64((tick / 23 * 8 + player + 4) as u64);
    let aside = random.random_range(-1.0..1.0);
    let stick = space.pick(
        Intent::moving(0.1 * aside, 1.0).with_camera_yaw(90.0 * way),
        Intent::moving(way, aside),
    );
    let chances = [
        ("jump", 0.4),
        ("crouch", 0.1),
        ("sprint", 0.3),
        ("dash", 0.15),
    ];
    chances.into_iter().fold(stick, |intent, (name, chance)| {
        intent.with_button(name, random.random_bool(chance))
    })
}

fn checksum(play: &mut Play) -> u64 {
    play.simulation
        .with_timeline(|timeline| timeline.save().checksum())
        .unwrap()
}

#[test]
fn a_sync_test_of_random_input_and_every_move_plays_as_if_it_were_never_rolled_back() {
    for space in SPACES {
        let [(mut rolled, players), (mut straight, _)] = [(); 2]
            .map(|()| arena(space, 4))
            .map(|(site, players)| (site.start().settled(), players));
        let builder = SessionBuilder::<Race>::new()
            .with_num_players(4)
            .unwrap()
            .with_max_prediction_window(9);
        let mut session = builder
            .with_check_distance(8)
            .start_synctest_session()
            .unwrap();
        let mut seen = BTreeSet::new();
        for tick in 0..3000 {
            for (number, player) in players.iter().enumerate() {
                let input = netplay::Input::from(random_intent(space, number, tick));
                session.add_local_input(number, input).unwrap();
                straight
                    .simulation
                    .with_timeline(|timeline| timeline.set_intent(*player, input.into()));
            }
            let requests = session
                .advance_frame()
                .unwrap_or_else(|error| panic!("tick {tick}: {error}"));
            assert_eq!(
                rolled
                    .simulation
                    .with_timeline(|timeline| obey(timeline, requests, &players)),
                Some(true)
            );
            [&mut rolled, &mut straight]
                .into_iter()
                .for_each(|play| play.step(idle()));
            assert!(
                checksum(&mut rolled) == checksum(&mut straight),
                "tick {tick}\n{}",
                [&mut rolled, &mut straight]
                    .map(|play| play
                        .simulation
                        .with_timeline(|timeline| format!("{:?}", timeline.save()))
                        .unwrap())
                    .join("\n")
            );
            assert_eq!(
                (rolled.events(), rolled.level_events()),
                (straight.events(), straight.level_events()),
                "tick {tick}"
            );
            for player in &players {
                assert_near(
                    (rolled.position(*player) - straight.position(*player)).norm(),
                    0.0,
                    1e-4,
                );
                let character = rolled.character_on(*player);
                seen.insert(character.state().to_string());
                seen.extend(
                    character
                        .moves()
                        .filter(|info| character.is_move_on(info.name))
                        .map(|info| info.name.to_owned()),
                );
                seen.extend((character.up().y < 0.9).then(|| "tilted".to_owned()));
            }
        }
        let wanted = "crouching sprinting dashing swimming ladder dead tilted".to_owned()
            + space.pick(" climbing hanging mantling", "");
        assert!(
            wanted.split(' ').all(|name| seen.contains(name)),
            "{seen:?}"
        );
    }
}

#[test]
fn a_rollback_undoes_a_coin_a_checkpoint_and_a_goal_and_a_replay_tells_only_its_caller() {
    let (mut site, players) = arena(Space::Solid, 2);
    let camera = site.camera();
    site.attach(camera, OrbitCamera::default());
    let mut play = site.start().settled();
    play.run(idle(), 1.0);
    let progress = |play: &mut Play| {
        let graph = play.graph();
        let goal = graph
            .linear_iter()
            .find_map(|node| node.try_get_script::<Goal>())
            .unwrap();
        let coin = graph
            .linear_iter()
            .find(|node| node.has_script::<Collectible>())
            .unwrap();
        (
            goal.reached_by(),
            coin.is_enabled(),
            graph[players[0]]
                .try_get_script::<Respawner>()
                .unwrap()
                .place()
                .unwrap()
                .x
                .round(),
        )
    };
    let (before, saved) = (
        progress(&mut play),
        play.simulation
            .with_timeline(|timeline| timeline.save())
            .unwrap(),
    );
    assert_eq!(before, (None, true, -3.0));
    let saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    play.level_events();
    let jumps = play.simulation.with_timeline(|timeline| {
        timeline.set_intent(players[0], left().with_jump(true));
        timeline.set_intent(players[1], right());
        (0..90)
            .map(|_| {
                timeline
                    .replay_tick()
                    .iter()
                    .filter(|event| event.kind == EventKind::Jumped)
                    .count()
            })
            .sum::<usize>()
    });
    assert_eq!(
        (jumps, progress(&mut play)),
        (Some(1), (Some(players[1]), false, -4.0))
    );

    let view = play.position(camera);
    play.simulation
        .with_timeline(|timeline| timeline.restore(&saved));
    play.run(idle(), 0.2);
    assert_eq!(
        (progress(&mut play), play.events(), play.level_events()),
        (before, vec![], vec![])
    );
    assert_near((play.position(camera) - view).norm(), 0.0, 1e-3);
}
