//! Each place that a character's scripts remember moves with the level.

use crate::{moves::grappling_hook::GrapplingHook, support::*};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use surefoot::{MovementState, NavigationStatus, Navigator, Respawner};

const OFFSET: [f32; 2] = [-300.0, -50.0];

/// A floor and a roof under one node.
fn hall(space: Space) -> (Site, Handle<Node>) {
    let mut site = Site::empty(space);
    let level = site.pivot("Level");
    for (name, height) in [("Floor", -0.5), ("Roof", 7.5)] {
        let block = site.block(name, [0.0, height], [60.0, 1.0]);
        site.graph().link_nodes(block, level);
    }
    (site, level)
}

fn shift(play: &mut Play, level: Handle<Node>) -> Vector3<f32> {
    let offset = Vector3::new(OFFSET[0], OFFSET[1], 0.0);
    play.place(level, OFFSET);
    play.character().shift_origin(offset);
    offset
}

#[test]
fn a_navigator_goes_on_to_where_its_place_now_is() {
    for space in SPACES {
        let (mut site, level) = hall(space);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, Navigator::default());
        let mut play = site.start().settled();
        let place = Vector3::new(12.0, 0.0, 0.0);
        play.script::<Navigator>(player).go_to(place);
        play.run(idle(), 1.0);
        let offset = shift(&mut play, level);
        play.run(idle(), 5.0);
        assert_near((play.feet() - offset - place).norm(), 0.0, 0.3);
        let status = play.script::<Navigator>(player).status();
        assert_eq!(status, NavigationStatus::Arrived);
    }
}

#[test]
fn a_respawner_s_place_and_fall_limit_move_too() {
    for space in SPACES {
        let (mut site, level) = hall(space);
        let player = site.player("Player", [3.0, 0.0]);
        site.attach(player, Respawner::default());
        let mut play = site.start().settled();
        play.run(right(), 0.5);
        let offset = shift(&mut play, level);
        play.watch(idle(), 1.0, |play| play.assert_stands_at(offset.y));
        play.character().kill();
        play.run(idle(), 1.0);
        assert_eq!(play.state(), MovementState::Grounded);
        assert_near(play.feet().x, 3.0 + offset.x, 1e-3);
    }
}

#[test]
fn a_swing_goes_on_from_the_same_anchor() {
    crate::moves::game();
    let [plain, shifted] = [false, true].map(|is_shifted| {
        let (mut site, level) = hall(Space::Solid);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, GrapplingHook::default());
        let mut play = site.start().settled();
        let hook = idle().with_button("hook", true);
        play.run(hook, 0.5);
        let offset = is_shifted.then(|| shift(&mut play, level));
        play.run(hook, 0.5);
        assert!(play.character().is_move_on("swinging"));
        play.feet() - offset.unwrap_or_default()
    });
    assert!(plain.norm() > 0.5);
    assert_near((plain - shifted).norm(), 0.0, 0.01);
}
