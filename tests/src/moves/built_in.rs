//! What the trials of our own moves cannot show: events, and scripts that change in play.

use super::{holding, with};
use crate::support::*;
use fyrox::core::algebra::Vector3;
use surefoot::{
    Croucher, Dasher, EventKind, LedgeGrabber, MovementState, PlayerMovement, Surface, Swimmer,
    Water,
};

#[test]
fn a_dash_a_splash_a_bounce_and_a_grab_are_each_one_event() {
    for space in SPACES {
        let mut play = with(Site::with_floor(space), [0.0, 0.0], Dasher::default()).settled();
        play.run(holding(idle(), "dash"), 2.0);
        assert_eq!(play.count(EventKind::MoveStarted { name: "dashing" }), 1);

        let mut site = Site::empty(space);
        let pool = site.block("Pool", [0.0, -10.0], [20.0, 20.0]);
        site.attach(pool, Water::default());
        let mut play = with(site, [0.0, 2.0], Swimmer::default());
        play.run(idle(), 4.0);
        assert_eq!(play.count(EventKind::Cue { name: "splash" }), 1);
        assert_eq!(play.state(), MovementState::Swimming);

        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        let (floor, mut spring) = (play.named("Floor"), Surface::default());
        *spring.bounce = 20.0;
        play.attach(floor, spring);
        play.run(idle(), 0.5);
        assert_eq!(play.count(EventKind::Bounced), 1);
    }
    let mut site = Site::with_floor(Space::Solid);
    site.block("Cliff", [2.0, 1.75], [3.0, 3.5]);
    let mut play = with(site, [0.0, 0.0], LedgeGrabber::default()).settled();
    play.run(right().with_jump(true), 2.0);
    assert_eq!(play.count(EventKind::MoveStarted { name: "hanging" }), 1);
}

#[test]
fn a_surface_may_be_changed_and_removed_in_play() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let floor = site.named("Floor");
        site.attach(floor, Surface::default());
        let mut play = site.start_at([0.0, 0.0]).settled();
        *play.script::<Surface>(floor).conveyor = Vector3::x() * 2.0;
        play.run(idle(), 0.1);
        assert_near(play.character().velocity().x, 2.0, 1e-3);
        play.node(floor).remove_script(0);
        play.run(idle(), 0.1);
        assert_eq!(play.character().velocity().x, 0.0);
    }
}

#[test]
fn another_character_meets_a_crouched_one_at_its_own_height() {
    let mut site = Site::with_floor(Space::Flat);
    let other = site.enemy("Other", [0.0, 3.0]);
    let mut play = with(site, [0.0, 0.0], Croucher::default());
    play.run(holding(idle(), "crouch"), 1.0);
    assert_near(play.character_on(other).feet().y, 1.01, 0.01);
    play.run(idle(), 0.5);
    assert_eq!(play.character().size().y, 1.0);
}

#[test]
fn a_strafing_body_faces_the_view() {
    let mut play = Site::with_floor(Space::Solid)
        .start_at([0.0, 0.0])
        .settled();
    *play.script::<PlayerMovement>(play.player).strafe = true;
    play.run(right().with_camera_yaw(90.0), 1.0);
    assert_near(play.character().facing().x, -1.0, 1e-4);
    assert_near(play.character().velocity().z, -5.0, 1e-3);
}

#[test]
fn our_moves_use_only_what_a_games_own_can() {
    for name in ["crouch", "sprint", "dash", "swim", "ledge"] {
        enter_project();
        let code = std::fs::read_to_string(format!("game/core/src/rules/moves/{name}.rs")).unwrap();
        assert!(
            code.contains("impl Move for") && !code.contains(".raw"),
            "{name}"
        );
    }
}
