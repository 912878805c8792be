//! Pausing by the switch of the engine's physics.

use super::{assert_same_place, following_camera, lift, meddler};
use crate::{side_on, support::*};
use fyrox::{
    core::algebra::Vector3,
    scene::{dim2::rectangle::Rectangle, graph::Graph},
};
use surefoot::{MovementState, Respawner, RunnerTrack};

fn set_physics(graph: &mut Graph, space: Space, is_on: bool) {
    match space {
        Space::Solid => *graph.physics.enabled = is_on,
        Space::Flat => *graph.physics2d.enabled = is_on,
    }
}

#[test]
fn a_paused_game_waits_and_then_goes_on_as_if_it_had_not_been() {
    for space in SPACES {
        let [mut steady, mut paused] = [(); 2].map(|()| {
            let mut site = Site::empty(space);
            lift(&mut site);
            site.player("Player", [-2.0, 0.0]);
            following_camera(&mut site);
            site.start()
        });
        let places = |play: &mut Play| {
            ["Player", "Lift", "Camera"].map(|name| {
                let node = play.named(name);
                play.position(node)
            })
        };
        for tick in 0..200 {
            let intent = if (70..100).contains(&tick) {
                right().with_jump(true)
            } else {
                idle()
            };
            if [0, 60, 80].contains(&tick) {
                let before = (places(&mut paused), paused.character().feet());
                set_physics(paused.graph(), space, false);
                paused.run(left().with_camera_yaw(40.0), 0.75);
                assert_eq!((places(&mut paused), paused.character().feet()), before);
                assert_eq!(paused.events(), []);
                set_physics(paused.graph(), space, true);
            }
            steady.step(intent);
            paused.step(intent);
            assert_eq!(
                paused.character().save(),
                steady.character().save(),
                "{tick}"
            );
            assert_eq!(places(&mut paused), places(&mut steady), "{tick}");
            assert_eq!(paused.events(), steady.events());
        }
    }
}

#[test]
fn a_rider_keeps_its_place_when_a_script_pauses_between_its_update_and_its_platform_s() {
    for space in SPACES {
        let mut site = Site::empty(space);
        let ferry = site.platform("Ferry", [0.0, -0.5], [4.0, 1.0]);
        site.set_drift(ferry, [3.0, 0.0]);
        let menu = site.pivot("Menu");
        site.attach(
            menu,
            meddler(menu, |graph, _, tick| {
                for space in SPACES {
                    set_physics(graph, space, !(20..50).contains(&tick));
                }
            }),
        );
        let mut play = site.start_at([0.0, 0.0]);
        play.run(idle(), 1.5);
        assert_near(play.position(ferry).x, 3.0, 1e-3);
        assert_near(play.feet().x, 3.0, 1e-3);
    }
}

#[test]
fn each_kind_of_physics_pauses_only_its_own() {
    for (space, other) in [(Space::Solid, Space::Flat), (Space::Flat, Space::Solid)] {
        let mut site = Site::with_floor(space);
        site.player("Player", [0.0, 0.0]);
        site.space = other;
        let ferry = site.platform("Ferry", [0.0, -0.5], [4.0, 1.0]);
        site.set_drift(ferry, [1.0, 0.0]);
        let rider = site.enemy("Rider", [0.0, 0.0]);
        site.space = space;
        let mut play = site.start().settled();
        set_physics(play.graph(), other, false);
        play.run(right(), 1.0);
        assert!(play.feet().x > 4.0);
        set_physics(play.graph(), other, true);
        play.run(idle(), 0.5);
        assert_same_place(play.position(ferry), Vector3::new(1.0, -0.5, 0.0));
        assert_near(play.position(rider).x, 1.0, 1e-3);
    }
}

#[test]
fn a_respawn_waits_for_the_pause_to_end() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, Respawner::default());
        let mut play = site.start().settled();
        play.character().kill();
        play.run(idle(), 0.2);
        set_physics(play.graph(), space, false);
        play.run(idle(), 2.0);
        set_physics(play.graph(), space, true);
        play.run(idle(), 0.3);
        assert_eq!(play.state(), MovementState::Dead);
        play.run(idle(), 0.3);
        play.assert_stands_at(0.0);
    }
}

#[test]
fn a_runner_s_time_and_sprite_wait() {
    let mut simulation = side_on::open("runner");
    side_on::hold(&mut simulation, idle(), 0.5);
    set_physics(&mut simulation.scene_mut().graph, Space::Flat, false);
    let mut look = |seconds| {
        side_on::hold(&mut simulation, idle(), seconds);
        let nodes = simulation.scene().graph.linear_iter();
        let cells: Vec<_> = nodes
            .filter_map(|node| node.cast().map(Rectangle::uv_rect))
            .collect();
        (
            side_on::script::<RunnerTrack>(&mut simulation).time(),
            cells,
        )
    };
    let before = look(0.05);
    assert_eq!(look(0.13), before);
    assert_near(before.0, 0.5, 0.04);
}
