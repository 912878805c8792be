//! A character whose collider changes in play.

use crate::support::*;
use fyrox::scene::{collider::ColliderShape, dim2};

fn make_three_metres_tall(play: &mut Play) {
    play.change_collider(
        play.player,
        |solid| solid.set_shape(ColliderShape::capsule_y(1.15, 0.35)),
        |flat| flat.set_shape(dim2::collider::ColliderShape::cuboid(0.4, 1.5)),
    );
}

#[test]
fn growing_in_the_open_stands_on_the_floor() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        make_three_metres_tall(&mut play);
        play.run(idle(), 0.1);
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, 0.0, 1e-3);
    }
}

#[test]
fn growing_under_a_roof_passes_through_nothing_and_can_walk_out() {
    for (space, thickness) in SPACES
        .into_iter()
        .flat_map(|space| [(space, 5.0), (space, 0.05)])
    {
        let mut site = Site::with_floor(space);
        site.block("Roof", [0.0, 2.0 + thickness / 2.0], [8.0, thickness]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        make_three_metres_tall(&mut play);
        for feet in play.watch(idle(), 0.5, |play| play.feet()) {
            assert_rests_at(feet.y, 0.0);
            assert_near(feet.x, 0.0, 0.01);
        }
        for feet in play.watch(right(), 2.0, |play| play.feet()) {
            assert_rests_at(feet.y, 0.0);
        }
        assert!(play.feet().x > 6.0, "at {:?}", play.feet());
        play.run(left(), 3.0);
        assert_rests_at(play.feet().x, 4.0 + space.half_width());
    }
}
