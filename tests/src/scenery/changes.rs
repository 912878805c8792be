//! Colliders that change during play.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use surefoot::{Climbable, MovementState, OneWay, WallClimber};

type Change = fn(&mut Play, Handle<Node>);

const WAYS_TO_VANISH: [(&str, Change); 7] = [
    ("body removed", |play, body| play.graph().remove_node(body)),
    ("collider removed", |play, body| {
        let collider = play.collider_of(body);
        play.graph().remove_node(collider)
    }),
    ("body disabled", |play, body| {
        play.node(body).set_enabled(false);
    }),
    ("collider disabled", |play, body| {
        let collider = play.collider_of(body);
        play.node(collider).set_enabled(false);
    }),
    ("made a sensor", |play, body| play.set_sensor(body, true)),
    ("in no group", |play, body| play.set_groups(body, 0, 0)),
    ("moved far away", |play, body| {
        play.place(body, [500.0, 90.0])
    }),
];

#[test]
fn a_wall_that_vanishes_lets_the_character_on() {
    for space in SPACES {
        for (way, vanish) in WAYS_TO_VANISH {
            let mut site = Site::with_floor(space);
            let wall = site.block("Wall", [2.5, 2.0], [1.0, 4.0]);
            let mut play = site.start_at([0.0, 0.0]);
            play.run(right(), 1.0);
            play.assert_stopped_by(2.0);
            vanish(&mut play, wall);
            play.run(right(), 1.0);
            let expected = 2.0 - space.half_width() + space.run_speed();
            println!("{way}");
            assert_near(play.feet().x, expected - 0.1, 0.15);
        }
    }
}

#[test]
fn ground_that_vanishes_drops_a_standing_character_straight_down() {
    for space in SPACES {
        for (way, vanish) in WAYS_TO_VANISH {
            let mut site = Site::with_floor(space);
            let ledge = site.block("Ledge", [0.0, 2.5], [4.0, 1.0]);
            let mut play = site.start_at([0.0, 3.0]).settled();
            vanish(&mut play, ledge);
            play.run(idle(), 1.0);
            println!("{way}");
            play.assert_stands_at(0.0);
            assert_near(play.feet().x, 0.0, 1e-4);
        }
    }
}

#[test]
fn a_wall_that_appears_just_ahead_of_a_run_stops_it() {
    type PutFaceAt = fn(&mut Play, f32);
    let ways: [(&str, PutFaceAt); 5] = [
        ("added", |play, x| {
            play.block("New", [x + 0.05, 2.0], [0.1, 4.0]);
        }),
        ("moved in from afar", |play, x| {
            let wall = play.named("Far");
            play.place(wall, [x + 0.05, 2.0]);
        }),
        ("moved in from afar, and kinematic", |play, x| {
            let wall = play.named("Far door");
            play.place(wall, [x + 0.05, 2.0]);
        }),
        ("moved in with its parent", |play, x| {
            let parent = play.named("Parent");
            play.place(parent, [x + 0.05 - 700.0, 0.0]);
        }),
        ("made wider", |play, x| {
            let wall = play.named("Far");
            play.resize(wall, [2.0 * (500.0 - x), 4.0]);
        }),
    ];
    for space in SPACES {
        for (way, appear) in ways {
            let mut site = Site::with_floor(space);
            site.block("Far", [500.0, 2.0], [0.1, 4.0]);
            site.platform("Far door", [600.0, 2.0], [0.1, 4.0]);
            let (parent, child) = (
                site.pivot("Parent"),
                site.block("Child", [700.0, 2.0], [0.1, 4.0]),
            );
            site.graph().link_nodes(child, parent);
            let mut play = site.start_at([0.0, 0.0]);
            play.run(right(), 1.0);
            let face = play.feet().x + space.half_width() + 0.25;
            appear(&mut play, face);
            println!("{way}");
            play.watch(right(), 0.5, |play| {
                assert!(play.feet().x + space.half_width() < face + 0.01);
            });
            play.assert_stopped_by(face);
        }
    }
}

#[test]
fn a_wall_blocks_again_once_it_is_enabled_again() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let wall = site.block("Wall", [2.5, 2.0], [1.0, 4.0]);
        site.node(wall).set_enabled(false);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.node(wall).set_enabled(true);
        play.run(right(), 1.0);
        play.assert_stopped_by(2.0);
    }
}

#[test]
fn ground_that_grows_or_shrinks_under_a_standing_character_takes_it_along() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        let floor = play.named("Floor");
        play.resize(floor, [200.0, 2.0]);
        play.watch(idle(), 0.5, |play| play.assert_stands_at(0.5));
        play.resize(floor, [200.0, 0.2]);
        play.run(idle(), 0.6);
        play.assert_stands_at(-0.4);
    }
}

#[test]
fn a_solid_added_on_top_of_a_character_moves_it_out_the_short_way() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.block("New", [2.9, 3.0], [6.0, 6.0]);
        play.run(idle(), 0.5);
        play.assert_stopped_by(-0.1);
        assert_eq!(play.character().velocity(), Vector3::zeros());
    }
}

#[test]
fn a_character_that_is_resized_fits_under_what_stopped_it() {
    let mut site = Site::with_floor(Space::Flat);
    site.block("Lintel", [4.0, 2.0], [2.0, 2.0]);
    let mut play = site.start_at([0.0, 0.0]);
    play.run(right(), 1.0);
    play.assert_stopped_by(3.0);
    play.resize(play.player, [0.8, 0.8]);
    play.run(right(), 1.0);
    assert!(play.feet().x > 6.0);
    play.assert_stands_at(0.0);
}

#[test]
fn marks_may_be_added_and_removed_in_play() {
    let mut site = Site::with_floor(Space::Solid);
    let wall = site.block("Wall", [2.5, 10.0], [1.0, 20.0]);
    let player = site.player("Player", [0.0, 0.0]);
    site.attach(player, WallClimber::default());
    let mut play = site.start();
    let at_wall = surefoot::Intent::moving(0.0, 1.0).with_camera_yaw(-90.0);
    play.run(at_wall, 1.0);
    play.assert_stands_at(0.0);
    play.attach(wall, Climbable::default());
    play.run(at_wall, 1.0);
    assert_eq!(play.state(), MovementState::Climbing);
    play.node(wall).remove_all_scripts();
    play.run(at_wall, 1.0);
    play.assert_stands_at(0.0);
    play.attach(wall, OneWay::default());
    play.run(at_wall, 1.0);
    assert!(play.feet().x > 5.0);
}

/// A level this large is looked at only near its characters.
#[test]
fn changes_are_noticed_as_quickly_among_thousands_of_colliders() {
    let start = || {
        let mut site = Site::with_floor(SPACES[0]);
        for index in 0..1500 {
            site.block("Filler", [2.0 * index as f32, -300.0], [1.0, 1.0]);
        }
        let wall = site.block("Wall", [500.0, 2.0], [0.1, 4.0]);
        (site.start_at([0.0, 0.0]), wall)
    };
    for (way, vanish) in WAYS_TO_VANISH {
        let (mut play, wall) = start();
        play.run(right(), 1.0);
        let face = play.feet().x + SPACES[0].half_width() + 0.25;
        play.place(wall, [face + 0.05, 2.0]);
        play.run(right(), 0.5);
        play.assert_stopped_by(face);
        vanish(&mut play, wall);
        play.run(right(), 0.2);
        assert!(play.feet().x > face + 0.3, "{way}");
    }

    let (mut play, wall) = start();
    play.run(right(), 1.0);
    let blocked_at = play.feet().x + 1.0;
    play.resize(wall, [2.0 * (500.0 - blocked_at), 4.0]);
    play.run(right(), 0.5);
    play.assert_stopped_by(blocked_at);
}

#[test]
fn a_wall_that_is_taken_out_of_the_graph_blocks_again_once_it_is_put_back() {
    for (space, is_out_at_start) in SPACES
        .into_iter()
        .flat_map(|space| [(space, false), (space, true)])
    {
        let mut site = Site::with_floor(space);
        let wall = site.block("Wall", [3.0, 2.0], [1.0, 4.0]);
        let mut play = site.start_at([0.0, 0.0]);
        if !is_out_at_start {
            play = play.settled();
        }
        let taken = play.graph().take_reserve_sub_graph(wall);
        play.run(right(), 1.0);
        assert!(play.feet().x > 4.0);
        play.run(left(), 1.0);
        play.graph().put_sub_graph_back(taken);
        play.run(right(), 1.5);
        play.assert_stopped_by(2.5);
    }
}

#[test]
fn a_scene_that_takes_another_s_place_is_played_as_itself() {
    for space in SPACES {
        let level = |floor: f32| {
            let mut site = Site::empty(space);
            site.player("Player", [0.0, floor]);
            let lift = site.platform("Lift", [0.0, floor - 0.5], [4.0, 1.0]);
            site.set_drift(lift, [0.0, 1.0]);
            site
        };
        let mut play = level(0.0).start().settled();
        let first = std::mem::replace(play.simulation.scene_mut(), level(-9.0).scene);
        play.run(idle(), 1.0);
        play.assert_stands_at(-8.0);
        *play.simulation.scene_mut() = first;
        play.run(idle(), 1.0);
        play.assert_stands_at(1.5);
        for _ in 0..3 {
            *play.simulation.scene_mut() = Default::default();
            *play.simulation.scene_mut() = level(5.0).scene;
            play.run(idle(), 1.0);
            play.assert_stands_at(6.0);
        }
    }
}
