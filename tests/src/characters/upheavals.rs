//! What other code does to a character's nodes and level during play.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{mesh::surface::SurfaceData, node::Node, rigidbody::RigidBodyType},
};
use surefoot::{trial::save_scene, Collisions, EventKind, MovementState};

#[test]
fn a_removed_character_leaves_nothing_behind_when_its_nodes_are_reused() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let far = site.block("Far", [-50.0, 0.0], [1.0, 1.0]);
        let enemy = site.enemy("Enemy", [3.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        let old_collider = play.collider_of(enemy);
        play.graph().remove_node(enemy);
        let new_colliders = [(); 2].map(|()| match space {
            Space::Solid => play.collider(far, Default::default()).index(),
            Space::Flat => play.collider_2d(far, Default::default()).index(),
        });
        assert!(new_colliders.contains(&old_collider.index()));
        play.run(right(), 1.5);
        assert!(play.feet().x > 6.0);
    }
}

/// A 3D player with a model, turned to +X.
fn turned_player() -> Play {
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [0.0, 0.0]);
    site.mesh(
        player,
        SurfaceData::make_cube(fyrox::core::algebra::Matrix4::identity()),
    );
    let mut play = site.start();
    play.run(right(), 0.5);
    play.settled()
}

#[track_caller]
fn assert_model_faces(play: &mut Play, character: Handle<Node>, way: Vector3<f32>) {
    let (_, model) = play.graph().find_by_name(character, "Mesh").unwrap();
    assert_near(model.look_vector().dot(&way), 1.0, 1e-3);
    assert_near(play.character_on(character).facing().dot(&way), 1.0, 1e-3);
}

#[test]
fn a_copy_of_a_turned_character_faces_as_its_model_does() {
    let mut play = turned_player();
    let player = play.player;
    let (copy, _) = play.graph().copy_node_inplace(player, &mut |_, _| true);
    play.place(copy, [-20.0, 0.9]);
    play.run(idle(), 0.1);
    assert_model_faces(&mut play, copy, Vector3::x());
    play.run(left(), 0.5);
    assert_model_faces(&mut play, copy, -Vector3::x());
}

#[test]
fn a_scene_saved_in_play_keeps_its_character_s_facing() {
    let mut play = turned_player();
    let listener = play.named("Listener");
    play.graph().remove_node(listener);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.rgs");
    save_scene(play.simulation.scene_mut(), &path).unwrap();
    play.simulation.open(&path).unwrap();
    let player = play.simulation.player();
    play.run(idle(), 0.1);
    assert_model_faces(&mut play, player, Vector3::x());
}

#[test]
fn a_dead_character_that_was_dynamic_for_a_while_is_still_dead_and_runs_forward() {
    let mut play = turned_player();
    let player = play.player;
    play.character().kill();
    play.step(idle());
    for kind in [
        RigidBodyType::Dynamic,
        RigidBodyType::KinematicPositionBased,
    ] {
        play.change_body(player, |solid| solid.set_body_type(kind), |_| ());
        play.run(idle(), 0.05);
    }
    assert_eq!(play.state(), MovementState::Dead);
    play.character().revive();
    play.run(left(), 0.5);
    assert_model_faces(&mut play, player, -Vector3::x());
}

#[test]
fn a_dead_character_touches_nothing_whatever_others_do() {
    let mut site = Site::with_floor(Space::Flat);
    site.enemy("Enemy", [5.0, 0.0]);
    let mut play = site.start_at([0.0, 0.0]).settled();
    play.character().kill();
    play.run(idle(), 0.1);
    assert_eq!(play.character().collisions(), Collisions::default());
}

fn assert_shifts_once(space: Space, offset: f32, drift: f32, is_player_first: bool) {
    println!("by {offset} m, drifting at {drift}; the player first: {is_player_first}");
    let mut site = Site::empty(space);
    let level = site.pivot("Level");
    if is_player_first {
        site.player("Player", [0.0, 0.0]);
    }
    let ground = if drift == 0.0 {
        site.block("Ground", [0.0, -0.5], [2.0, 1.0])
    } else {
        let ferry = site.platform("Ferry", [0.0, -0.5], [2.0, 1.0]);
        site.set_drift(ferry, [drift, 0.0]);
        ferry
    };
    site.graph().link_nodes(ground, level);
    if !is_player_first {
        site.player("Player", [0.0, 0.0]);
    }
    let mut play = site.start().settled();
    play.place(level, [offset, 0.0]);
    play.character().shift_origin(Vector3::x() * offset);
    play.watch(idle(), 0.5, |play| play.assert_stands_at(0.0));
    assert_near(play.feet().x, offset + drift, 0.002);
}

#[test]
fn a_shift_of_the_origin_moves_a_rider_once_whichever_script_runs_first() {
    for space in SPACES {
        for (offset, drift) in [(3.0, 0.0), (3.0, 1.0), (500.0, 1.0)] {
            assert_shifts_once(space, offset, drift, true);
            assert_shifts_once(space, offset, drift, false);
        }
    }
}

#[test]
fn a_standing_character_stays_when_its_parent_moves() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let (group, player) = (site.pivot("Group"), site.player("Player", [0.0, 0.0]));
        site.graph().link_nodes(player, group);
        let mut play = site.start().settled();
        play.place(group, [7.0, 0.0]);
        play.run(idle(), 0.1);
        assert_near(play.feet().x, 0.0, 1e-4);
    }
}

#[test]
fn a_button_held_through_a_teleport_or_a_death_is_no_new_press() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        let held = idle().with_jump(true);
        play.run(held, 2.0);
        play.character().teleport(Vector3::new(5.0, 0.0, 0.0));
        play.run(held, 0.5);
        play.character().kill();
        play.run(idle(), 0.1);
        play.run(held, 0.1);
        play.character().revive();
        play.run(held, 0.5);
        assert_eq!(play.count(EventKind::Jumped), 1);
    }
}

#[test]
fn a_swapped_mover_goes_on_facing_as_its_model_does() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let player = site.player("Player", [0.0, 0.0]);
        site.mesh(
            player,
            SurfaceData::make_cube(fyrox::core::algebra::Matrix4::identity()),
        );
        let mut play = site.start();
        play.run(left(), 0.5);
        play.node(player).remove_all_scripts();
        play.add_mover(player);
        play.run(idle(), 0.1);
        assert_model_faces(&mut play, player, -Vector3::x());
        let (copy, _) = play.graph().copy_node_inplace(player, &mut |_, _| true);
        play.place(copy, [-20.0, 0.9]);
        play.run(idle(), 0.1);
        assert_model_faces(&mut play, copy, -Vector3::x());
        play.run(right(), 0.5);
        assert_model_faces(&mut play, player, Vector3::x());
    }
}
