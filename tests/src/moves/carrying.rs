//! `Carrier`, with the engine's dynamic bodies.

use super::{holding, with};
use crate::support::*;
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use surefoot::Carrier;

/// The player has run up to a crate of half a metre, and pressed the button.
fn lifting(mut site: Site, carrier: Carrier) -> (Play, Handle<Node>) {
    let load = site.box_body("Crate", [1.4, 0.25], [0.5, 0.5], RigidBodyType::Dynamic);
    if site.space == Space::Solid {
        let collider = site.collider_of(load);
        let collider = site
            .node(collider)
            .cast_mut::<fyrox::scene::collider::Collider>()
            .unwrap();
        collider.set_shape(fyrox::scene::collider::ColliderShape::cuboid(
            0.25, 0.25, 0.25,
        ));
    }
    let mut play = with(site, [0.0, 0.0], carrier).settled();
    play.run(surefoot::Intent::moving(0.3, 0.0), 0.3);
    play.run(idle(), 0.3);
    play.step(holding(idle(), "use"));
    play.run(idle(), 0.5);
    (play, load)
}

#[test]
fn it_runs_and_turns_at_full_speed_with_its_load_and_puts_that_down() {
    for space in SPACES {
        let (mut play, load) = lifting(Site::with_floor(space), Carrier::default());
        assert!(play.character().is_move_on(Carrier::NAME) && play.position(load).y > 0.7);
        for (intent, way) in [(right(), 1.0), (left(), -1.0)] {
            play.run(intent, 0.5);
            for speed in play.watch(intent, 0.5, |play| play.character().velocity().x) {
                assert_near(speed, way * space.run_speed(), 0.02);
            }
            let ahead = (play.position(load).x - play.feet().x) * way;
            assert!((0.5..1.0).contains(&ahead), "{space:?}: {ahead}");
        }
        play.run(idle(), 0.5);
        play.run(holding(idle(), "use"), 1.0);
        assert!(!play.character().is_move_on(Carrier::NAME));
        assert_near(play.position(load).y, 0.25, 0.02);
        assert_near(play.position(load).x - play.feet().x, -0.75, 0.15);
    }
}

#[test]
fn its_load_neither_holds_it_off_a_thin_wall_nor_passes_through() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Wall", [6.01, 5.0], [0.02, 10.0]);
        let (mut play, load) = lifting(site, Carrier::default());
        let places = play.watch(right(), 2.0, |play| play.position(load).x);
        play.assert_stopped_by(6.0);
        assert!(places.iter().all(|x| *x < 5.85), "{space:?}: {places:?}");
        assert!(play.character().is_move_on(Carrier::NAME));
    }
}

#[test]
fn it_throws_on_the_move_and_lifts_nothing_too_heavy() {
    for space in SPACES {
        let (mut play, load) = lifting(Site::with_floor(space), Carrier::default());
        play.step(holding(right(), "use"));
        play.run(idle(), 0.6);
        assert!(play.position(load).x > play.feet().x + 3.0);

        let mut weak = Carrier::default();
        *weak.max_mass = 0.1;
        let (mut play, load) = lifting(Site::with_floor(space), weak);
        assert_near(play.position(load).y, 0.25, 0.02);
    }
}
