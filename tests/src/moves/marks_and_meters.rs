//! The examples that have marks of their own in the level, or a meter.

use super::{
    game,
    ground_pound::GroundPounder,
    holding,
    rope::{Rope, RopeSwinger},
    stamina::{Stamina, STAMINA},
    with,
    zip_line::{ZipLine, ZipLiner},
};
use crate::support::*;
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType};
use surefoot::{moves::handle_of, refresh_colliders, EventKind, MovementState, Sprinter};
use surefoot_tools::check::{Check, RouteResult};

fn thin_sensor(site: &mut Site, at: [f32; 2], half: [f32; 3]) -> Handle<Node> {
    let body = site.body("Cable", at, RigidBodyType::Static);
    site.collider(body, ColliderShape::cuboid(half[0], half[1], half[2]));
    site.set_sensor(body, true);
    body
}

/// A cable of 20 m along X, 3 m up.
fn add_zip_line(site: &mut Site) -> Handle<Node> {
    let cable = thin_sensor(site, [10.0, 3.0], [0.05, 0.05, 10.0]);
    site.turn(cable, Vector3::y(), 90.0);
    site.attach(cable, ZipLine { speed: 8.0 })
}

#[test]
fn a_zip_line_is_ridden_at_its_own_speed_to_its_end() {
    game();
    let mut site = Site::with_floor(Space::Solid);
    let cable = add_zip_line(&mut site);
    let mut play = with(site, [1.0, 0.0], ZipLiner).settled();
    let speed_after = |play: &mut Play| {
        play.run(idle().with_jump(true), 0.6);
        assert!(play.character().is_move_on("zipping"));
        assert_near(play.feet().y, 1.2, 0.01);
        play.character().velocity().x
    };
    assert_near(speed_after(&mut play), 8.0, 0.01);
    play.script::<ZipLine>(cable).speed = 12.0;
    refresh_colliders(play.graph(), cable);
    assert_near(speed_after(&mut play), 12.0, 0.01);
    play.run(idle(), 2.0);
    play.assert_stands_at(0.0);
    assert!(play.feet().x > 20.0);
}

#[test]
fn the_check_finds_the_way_by_a_zip_line() {
    let has_route = |has_line| {
        let mut simulation = game();
        let mut site = Site::empty(Space::Solid);
        site.block("Near", [0.0, -0.5], [4.0, 1.0]);
        site.block("Far", [24.0, -0.5], [10.0, 1.0]);
        let goal = site.sensor("Goal", [26.0, 1.0], [1.0, 2.0]);
        site.attach(goal, surefoot::Goal::default());
        if has_line {
            add_zip_line(&mut site);
        }
        let player = site.player("Player", [-1.0, 0.0]);
        site.attach(player, ZipLiner);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("zip.rgs");
        let mut visitor = fyrox::core::visitor::Visitor::new();
        site.scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(&path).unwrap();
        let verdict = Check::default().run(&path, &mut simulation).unwrap();
        matches!(verdict.route, RouteResult::Found { .. })
    };
    assert_eq!([true, false].map(has_route), [true, false]);
}

#[test]
fn a_rope_swings_about_its_top_and_a_script_can_read_which_it_is() {
    game();
    let mut site = Site::with_floor(Space::Solid);
    let rope = thin_sensor(&mut site, [2.0, 6.0], [0.05, 3.5, 0.05]);
    site.attach(rope, Rope::default());
    let mut play = with(site, [0.0, 0.0], RopeSwinger).settled();
    play.run(right().with_jump(true), 0.6);
    let swing = play.character().move_state::<RopeSwinger>();
    assert_eq!(handle_of(swing.rope), play.collider_of(rope));
    let places = play.watch(idle().with_jump(true), 4.0, |play| play.feet());
    for feet in &places {
        let length = (Vector3::new(2.0, 9.5 - 1.62, 0.0) - feet).norm();
        assert_near(length, swing.length as f32, 0.02);
    }
    assert!(places.iter().any(|feet| feet.x > 3.0) && places.iter().any(|feet| feet.x < 1.2));
    play.step(idle());
    play.run(idle().with_jump(true), 2.0);
    play.assert_stands_at(0.0);
}

#[test]
fn a_ground_pound_tells_what_it_has_hit() {
    game();
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let lid = site.block("Lid", [0.0, 0.5], [2.0, 1.0]);
        let mut play = with(site, [0.0, 9.0], GroundPounder::default());
        play.run(idle(), 0.1);
        play.run(holding(right(), "crouch"), 0.6);
        assert_eq!(play.count(EventKind::Cue { name: "pound" }), 1);
        let pound = play.character().move_state::<GroundPounder>();
        assert_eq!(handle_of(pound.ground), play.collider_of(lid));
    }
}

#[test]
fn stamina_ends_a_sprint_until_it_is_full_again_and_is_saved() {
    game();
    let mut site = Site::with_floor(Space::Solid);
    let player = site.player("Player", [-30.0, 0.0]);
    site.attach(player, Sprinter::default());
    site.attach(player, Stamina::default());
    let (mut play, sprint) = (site.start(), holding(right(), "sprint"));
    play.run(sprint, 1.0);
    let saved = serde_json::to_string(&play.character().save()).unwrap();
    let left = |play: &mut Play| play.character().meter(&STAMINA) as f32;
    assert_near(left(&mut play), 0.75, 0.01);
    for (seconds, speed) in [(2.9, 8.0), (0.3, 5.0), (1.7, 5.0), (0.3, 8.0)] {
        play.run(sprint, seconds);
        assert_eq!(play.state(), MovementState::Grounded);
        assert_near(play.character().velocity().x, speed, 0.01);
    }
    play.character()
        .restore(serde_json::from_str(&saved).unwrap());
    assert_near(left(&mut play), 0.75, 0.01);
    play.character().set_meter(&STAMINA, 7.0);
    assert_eq!(left(&mut play), 1.0);
}

#[test]
fn the_check_climbs_no_higher_than_stamina_lasts() {
    let has_route = |endurance: f64| {
        let level = format!(
            r#"world = "3d"
            seconds = 1
            character = {{ feet = [0, 0, 0], PlayerMovement = {{}}, WallClimber = {{ push_off_lift = 0 }}, Stamina = {{ endurance = {endurance} }} }}
            solid = [{{ box = [2, 1, 2], at = [0, -0.5, 0] }}, {{ box = [2, 9, 2], at = [2, 4.5, 0], climbable = true }}]
            goal = {{ box = [1, 1, 1], at = [2, 9.5, 0] }}"#
        );
        let mut simulation = game();
        let verdict = Check::default().run_trial(&trial(&level), &mut simulation);
        matches!(verdict.unwrap().route, RouteResult::Found { .. })
    };
    assert_eq!([20.0, 1.5].map(has_route), [true, false]);
}
