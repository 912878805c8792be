//! A dead body falls, lies where it lands and blocks nobody.

use crate::support::*;
use surefoot::{EventKind, MovementState};

#[test]
fn a_character_killed_in_a_jump_flies_on_lands_and_lies_still() {
    for space in SPACES {
        let mut play = Site::with_floor(space).start_at([0.0, 0.0]).settled();
        play.run(right().with_jump(true), 0.25);
        let start = play.feet();
        assert!(start.y > 1.0);
        play.character().kill();
        play.step(idle());
        play.events();
        play.run(left().with_jump(true), 2.0);
        let end = play.feet();
        assert_rests_at(end.y, 0.0);
        assert!(end.x > start.x + 0.5, "from {start:?} to {end:?}");
        play.run(left(), 1.0);
        assert_eq!((play.feet(), play.state()), (end, MovementState::Dead));
        assert_eq!(play.events(), [] as [EventKind; 0]);
        play.character().revive();
        play.run(idle(), 0.1);
        play.assert_stands_at(0.0);
        assert_near(play.feet().x, end.x, 1e-4);
    }
}

#[test]
fn a_corpse_rides_its_platform_and_falls_when_that_goes() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let ferry = site.platform("Ferry", [0.0, 2.5], [4.0, 1.0]);
        site.set_drift(ferry, [1.0, 0.0]);
        let mut play = site.start_at([0.0, 3.0]).settled();
        play.character().kill();
        play.run(idle(), 3.0);
        assert_near(play.feet().x, 3.5, 0.02);
        assert_rests_at(play.feet().y, 3.0);
        play.node(ferry).set_enabled(false);
        play.run(idle(), 2.0);
        assert_rests_at(play.feet().y, 0.0);
    }
}

#[test]
fn a_corpse_blocks_nobody_and_is_not_pushed_until_it_is_revived() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let guard = site.enemy("Guard", [2.0, 0.0]);
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.character_on(guard).kill();
        play.run(right(), 1.0);
        assert!(play.feet().x > 4.0, "at {:?}", play.feet());
        assert_eq!(play.character_on(guard).feet().x, 2.0);

        let mut play = play.reloaded();
        play.character_on(guard).revive();
        play.run(left(), 2.0);
        assert_near(play.feet().x, 2.0 + 2.0 * space.half_width(), 0.02);
    }
}
