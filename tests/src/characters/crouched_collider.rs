//! The collider node is as large as the body, for the game's own rays.

use crate::support::*;
use fyrox::{
    core::algebra::{Point2, Point3, Vector2, Vector3},
    scene::{dim2, graph::physics},
};
use surefoot::{Croucher, Intent};

/// Whether the engine's own ray along the floor, at this height, meets anything.
fn is_hit_at(play: &mut Play, height: f32) -> bool {
    let (graph, groups) = (play.graph(), Default::default());
    let (mut solid, mut flat) = (Vec::new(), Vec::new());
    let (max_len, sort_results) = (100.0, false);
    let ray = physics::RayCastOptions {
        ray_origin: Point3::new(-50.0, height, 0.0),
        ray_direction: Vector3::x(),
        max_len,
        groups,
        sort_results,
    };
    graph.physics.cast_ray(ray, &mut solid);
    let ray = dim2::physics::RayCastOptions {
        ray_origin: Point2::new(-50.0, height),
        ray_direction: Vector2::x(),
        max_len,
        groups,
        sort_results,
    };
    graph.physics2d.cast_ray(ray, &mut flat);
    solid.len() + flat.len() > 0
}

#[track_caller]
fn assert_collider_is_as_high_as(play: &mut Play, intent: Intent, height: f32) {
    play.run(intent, 0.2);
    play.assert_stands_at(0.0);
    assert_near(play.character().size().y, height, 1e-5);
    let hits = [0.03, height - 0.02, height + 0.02].map(|height| is_hit_at(play, height));
    assert_eq!(hits, [true, true, false]);
}

#[test]
fn it_sinks_with_a_crouch_and_rises_after_one_that_was_saved_or_resized() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, Croucher::default());
        let (mut play, crouch) = (site.start().settled(), idle().with_button("crouch", true));
        play.step(crouch);
        let low = play.character().size().y;
        assert!(low < 0.7 * space.height());
        assert_collider_is_as_high_as(&mut play, crouch, low);
        assert_collider_is_as_high_as(&mut play, idle(), space.height());

        play.run(crouch, 0.1);
        let mut play = play.reloaded();
        assert_collider_is_as_high_as(&mut play, crouch, low);
        assert_collider_is_as_high_as(&mut play, idle(), space.height());

        play.run(crouch, 0.1);
        play.character().resize(Vector2::new(0.6, 2.4));
        assert_collider_is_as_high_as(&mut play, idle(), 2.4);
    }
}
