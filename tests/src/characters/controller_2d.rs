//! `Controller2D` with no other script.

use crate::support::*;
use fyrox::core::algebra::{Vector2, Vector3};
use surefoot::{Controller2D, EventKind, OneWay};

fn start(mut site: Site, feet: [f32; 2]) -> Play {
    let body = site.figure("Enemy", feet);
    site.attach(body, Controller2D::default());
    site.start()
}

/// Makes a move, and returns whether it then touches above, below, left and right.
fn move_by(play: &mut Play, x: f32, y: f32) -> [bool; 4] {
    play.script::<Controller2D>(play.player)
        .move_by(Vector2::new(x, y));
    play.step(idle());
    let sides = play.script::<Controller2D>(play.player).collisions();
    [sides.above, sides.below, sides.left, sides.right]
}

fn room() -> Site {
    let mut site = Site::with_floor(Space::Flat);
    site.block("Left", [-5.5, 3.0], [1.0, 6.0]);
    site.block("Right", [5.5, 3.0], [1.0, 6.0]);
    site.block("Roof", [0.0, 6.5], [12.0, 1.0]);
    site
}

#[test]
fn it_has_no_gravity_ignores_the_player_and_moves_as_it_is_told() {
    let mut play = start(room(), [0.0, 2.0]);
    play.run(right().with_jump(true), 0.5);
    assert_eq!(move_by(&mut play, 1.5, -0.5), [false; 4]);
    move_by(&mut play, f32::NAN, 1.0);
    play.run(idle(), 0.5);
    assert_near(
        (play.feet() - Vector3::new(1.5, 1.5, 0.0)).norm(),
        0.0,
        1e-4,
    );
}

#[test]
fn it_reports_each_side_that_stops_it() {
    let mut play = start(room(), [0.0, 2.0]);
    assert_eq!(move_by(&mut play, 100.0, 0.0), [false, false, false, true]);
    play.assert_stopped_by(5.0);
    assert_eq!(move_by(&mut play, -2.0, 100.0), [true, false, false, false]);
    assert_rests_at(-play.feet().y, -4.4);
    assert_eq!(
        move_by(&mut play, -100.0, -100.0),
        [false, true, true, false]
    );
    play.assert_stands_at(0.0);
    assert_rests_at(play.feet().x, -4.6);
}

#[test]
fn it_moves_horizontally_and_then_vertically() {
    let mut site = Site::with_floor(Space::Flat);
    site.block("Block", [3.0, 1.0], [2.0, 2.0]);
    // Beside the block's corner and just above it. Going down first would meet its side.
    let mut play = start(site, [1.55, 2.04]);
    move_by(&mut play, 0.08, -0.08);
    play.assert_stands_at(2.0);
    assert_near(play.feet().x, 1.63, 1e-4);
}

#[test]
fn it_follows_a_slope_and_lands_on_a_one_way_platform() {
    let mut site = Site::empty(Space::Flat);
    let ramp = site.block("Ramp", [0.0, -0.5], [60.0, 1.0]);
    site.turn(ramp, Vector3::z(), 30.0);
    let shelf = site.block("Shelf", [0.0, 9.9], [8.0, 0.2]);
    site.attach(shelf, OneWay::default());
    let mut play = start(site, [0.0, 2.0]);
    move_by(&mut play, 0.0, -5.0);
    let from = play.feet();
    for _ in 0..20 {
        assert_eq!(move_by(&mut play, 0.1, -0.01), [false, true, false, false]);
    }
    assert_near(play.feet().x - from.x, 2.0, 1e-3);
    assert_near(play.feet().y - from.y, 1.1547, 1e-3);
    move_by(&mut play, 0.0, 12.0);
    move_by(&mut play, 0.0, -12.0);
    play.assert_stands_at(10.0);
}

#[test]
fn its_rays_start_inside_the_skin_and_tell_a_ledge() {
    let mut site = Site::empty(Space::Flat);
    site.block("Ledge", [-5.0, -0.5], [10.0, 1.0]);
    let mut play = start(site, [0.0, 0.0]);
    *play
        .script::<Controller2D>(play.player)
        .horizontal_ray_count = 0;
    move_by(&mut play, 0.0, -0.1);
    let rays = play.script::<Controller2D>(play.player).rays().to_vec();
    assert_eq!(rays.len(), 4 + 4 + 2 + 2);
    assert_near(rays[0].origin.x, -0.385, 1e-4);
    assert_near(rays[0].origin.y - play.feet().y, 0.015, 1e-4);
    let hits: Vec<_> = rays.iter().map(|ray| ray.gap.is_some()).collect();
    assert_eq!(hits[..4], [true, true, false, false]);
    assert!(!hits[4..].contains(&true));
}

#[test]
fn it_tells_of_a_bump_and_of_a_landing_once() {
    let mut site = Site::with_floor(Space::Flat);
    site.block("Roof", [0.0, 3.5], [4.0, 1.0]);
    let mut play = start(site, [0.0, 0.0]).settled();
    for rise in [0.1, -0.1] {
        for _ in 0..30 {
            move_by(&mut play, 0.0, rise);
        }
    }
    let mut events = play.events();
    events.retain(|event| !matches!(event, EventKind::StateChanged { .. }));
    let [EventKind::HeadBumped, EventKind::Landed { speed, .. }] = events[..] else {
        panic!("{events:?}");
    };
    assert_near(speed, 6.0, 1e-3);
}
