//! A node that is set up wrongly logs one message, with its name and the remedy.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use surefoot::{
    LadderClimber, MovingPlatform, Player2D, PlayerMovement, Respawner, RunnerJump, WallClimber,
};
use surefoot_tools::check::lint;

/// The lints say it before play, and the log once in play.
#[track_caller]
fn assert_told(space: Space, name: &str, remedy: &str, spoil: fn(&mut Site, Handle<Node>)) {
    let name = format!("{name} {space:?}");
    let mut site = Site::with_floor(space);
    let node = site.figure(&name, [0.0, 0.0]);
    spoil(&mut site, node);
    let messages = Messages::listen();
    let mut play = site.start();
    let findings = lint(play.simulation.scene());
    let is_told = |text: &String| text.contains(&name) && text.contains(remedy);
    assert!(
        findings.iter().any(|finding| is_told(&finding.message)),
        "{findings:?}"
    );
    play.run(right(), 2.5);
    let messages = messages.about(&name);
    assert!(
        matches!(&messages[..], [one] if is_told(one)),
        "{messages:?}"
    );
}

#[test]
fn a_body_that_is_not_kinematic() {
    for space in SPACES {
        assert_told(space, "Loose", "KinematicPositionBased", |site, node| {
            let kind = RigidBodyType::Dynamic;
            site.change_body(
                node,
                |solid| solid.set_body_type(kind),
                |flat| flat.set_body_type(kind),
            );
            site.add_mover(node);
        });
    }
}

#[test]
fn no_collider_or_two() {
    for space in SPACES {
        assert_told(space, "Bare", "Give it one child", |site, node| {
            let collider = site.collider_of(node);
            site.graph().remove_node(collider);
            site.add_mover(node);
        });
        assert_told(space, "Twofold", "Give it one child", |site, node| {
            site.collider(node, ColliderShape::capsule_y(0.5, 0.3));
            site.collider_2d(node, Default::default());
            site.add_mover(node);
        });
    }
}

#[test]
fn a_shape_that_is_wrong_tilted_or_of_no_size() {
    assert_told(Space::Solid, "Boxy", "upright capsule", |site, node| {
        site.resize(node, [1.0, 1.8]);
        site.add_mover(node);
    });
    assert_told(
        Space::Flat,
        "Tiny",
        "between 2 cm and 200 m",
        |site, node| {
            site.resize(node, [0.0, 0.0]);
            site.add_mover(node);
        },
    );
    for space in SPACES {
        assert_told(space, "Tilted", "take its tilt away", |site, node| {
            site.turn(node, Vector3::z(), 20.0);
            site.add_mover(node);
        });
    }
}

#[test]
fn a_script_of_the_other_physics() {
    assert_told(
        Space::Solid,
        "Mixed",
        "needs a 2D rigid body",
        |site, node| {
            site.attach(node, Player2D::default());
        },
    );
    assert_told(
        Space::Flat,
        "Mixed",
        "needs a 3D rigid body",
        |site, node| {
            site.attach(node, PlayerMovement::default());
        },
    );
}

#[test]
fn two_scripts_that_each_move_the_body() {
    assert_told(Space::Flat, "Torn", "Keep one of", |site, node| {
        site.add_mover(node);
        site.attach(node, RunnerJump::default());
    });
}

#[test]
fn an_add_on_with_nothing_to_add_to() {
    assert_told(
        Space::Flat,
        "Climber",
        "Add PlayerMovement",
        |site, node| {
            site.add_mover(node);
            site.attach(node, WallClimber::default());
        },
    );
    assert_told(
        Space::Solid,
        "Alone",
        "Add PlayerMovement or Player2D",
        |site, node| {
            site.attach(node, LadderClimber::default());
        },
    );
    assert_told(
        Space::Solid,
        "Soulless",
        "beside a movement script",
        |site, node| {
            site.attach(node, Respawner::default());
        },
    );
}

#[test]
fn a_platform_that_is_not_kinematic() {
    assert_told(
        Space::Solid,
        "Fixed",
        "KinematicPositionBased",
        |site, node| {
            site.change_body(
                node,
                |solid| solid.set_body_type(RigidBodyType::Static),
                |_| (),
            );
            site.attach(node, MovingPlatform::default());
        },
    );
}

#[test]
fn a_value_outside_its_limits() {
    assert_told(
        Space::Solid,
        "Hasty",
        "run_speed is -3, but must be from 0 to 1000",
        |site, node| {
            site.add_mover(node);
            *site.script::<PlayerMovement>(node).run_speed = -3.0;
        },
    );
    assert_told(
        Space::Flat,
        "Remote",
        "must be from 0 to 1",
        |site, node| {
            site.attach(node, surefoot::Parallax::default());
            *site.script::<surefoot::Parallax>(node).vertical_factor = 2.0;
        },
    );
}

#[test]
fn a_character_moves_once_its_mistake_is_put_right() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let player = site.player("Mended", [0.0, 0.0]);
        site.set_sensor(player, true);
        let mut play = site.start();
        play.run(right(), 0.5);
        assert_eq!(play.position(player).x, 0.0);
        play.set_sensor(player, false);
        play.run(right(), 1.0);
        assert_near(play.feet().x, space.pick(4.75, 5.4), 0.05);
    }
}
