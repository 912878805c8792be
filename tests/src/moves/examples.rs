//! The examples do what they say.

use super::{
    cutscene::Cutscene, enemy::Enemy, game, holding, knock_back::KnockBack, pickup::Pickup, with,
};
use crate::support::*;
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use surefoot::{Dasher, MovementState, Navigator};

#[test]
fn the_moves_are_each_under_a_hundred_lines() {
    enter_project();
    for name in [
        "glider",
        "grappling_hook",
        "attack",
        "ground_pound",
        "rope",
        "stamina",
        "zip_line",
    ] {
        let code = std::fs::read_to_string(format!("game/examples/{name}.rs")).unwrap();
        assert!(code.lines().count() < 100, "{name}");
    }
}

#[test]
fn the_hook_swings_over_a_pit() {
    let mut simulation = game();
    let swing = trial(
        r#"world = "3d"
        seconds = 4
        character = { feet = [0, 0, 0], PlayerMovement = {}, GrapplingHook = {} }
        solid = [
            { box = [4, 1, 2], at = [0, -0.5, 0] },
            { box = [4, 1, 40], at = [0, 9, -10] },
            { box = [4, 1, 30], at = [0, -0.5, -26] },
        ]
        input = [{ to = 0.2, move = [0, 1] }, { from = 0.2, to = 2, hold = ["hook"] }]
        expect = [{ from = 0.3, to = 2, state = ["swinging"] }, { from = 3.9, state = ["grounded"], z = [-41, -11] }]"#,
    );
    assert_eq!(swing.run_in(&mut simulation).unwrap().failures, [""; 0]);
}

#[test]
fn the_enemy_patrols_at_a_walk_gives_chase_and_flees() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.player("Player", [18.0, 0.0]);
        let (enemy, mut navigator) = (site.enemy("Enemy", [0.0, 0.0]), Navigator::default());
        *navigator.waypoints = [3.0, -3.0]
            .map(|x| site.block("Post", [x, -0.25], [0.5, 0.5]))
            .into();
        site.attach(enemy, navigator);
        site.attach(enemy, Enemy::default());
        let mut play = site.start();
        let places = play.watch(idle(), 8.0, |play| play.character_on(enemy).feet().x);
        let sides = places.iter().filter(|x| x.abs() > 2.5);
        let mut sides: Vec<_> = sides.map(|x| *x > 0.0).collect();
        sides.dedup();
        assert_eq!(sides[..3], [true, false, true]);

        play.character().teleport(Vector3::x() * 7.0);
        let distance_after = |play: &mut Play| {
            play.run(idle(), 5.0);
            (play.character_on(enemy).feet() - play.feet()).norm()
        };
        assert!(distance_after(&mut play) < 2.5);
        play.script::<Enemy>(enemy).is_hurt = true;
        assert!((8.5..12.0).contains(&distance_after(&mut play)));
    }
}

#[test]
fn a_body_that_hurts_knocks_the_player_back() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let spikes = site.block("Spikes", [2.0, 0.5], [1.0, 1.0]);
        site.node(spikes).set_tag("hurts".into());
        let mut play = with(site, [0.0, 0.0], KnockBack::default());
        play.run(right(), 0.35);
        play.run(idle(), 2.0);
        assert!(play.feet().x < -0.5, "at {:?}", play.feet());
    }
}

#[test]
fn a_pickup_unlocks_the_dash() {
    let mut site = Site::with_floor(Space::Solid);
    let pickup = site.sensor("Pickup", [3.0, 0.5], [1.0, 1.0]);
    site.attach(
        pickup,
        Pickup {
            unlocks: "dashing".into(),
        },
    );
    let mut play = with(site, [0.0, 0.0], Dasher::default()).settled();
    play.step(holding(idle(), "dash"));
    assert_eq!(play.state(), MovementState::Grounded);
    play.run(right(), 1.0);
    play.step(holding(idle(), "dash"));
    assert_eq!(play.state(), MovementState::Dashing);
    assert!(!play.graph().is_valid_handle(pickup));
}

#[test]
fn a_cutscene_ignores_the_player_until_it_is_over() {
    let cutscene = Cutscene {
        mark: Vector3::new(3.0, 0.0, 2.0),
        is_over: false,
    };
    let mut play = with(Site::with_floor(Space::Solid), [0.0, 0.0], cutscene);
    play.step(idle());
    play.run(left().with_jump(true), 1.0);
    assert!(play.character().is_input_locked() && play.feet().x > 1.5);
    play.run(idle(), 2.0);
    assert!((play.feet() - Vector3::new(3.0, 0.0, 2.0)).norm() < 0.2);
    play.run(left(), 1.0);
    assert!(play.feet().x < -1.0);
}
