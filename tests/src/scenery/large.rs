//! Large levels, in which not every collider is looked at in every tick.

use crate::support::*;
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use surefoot::{internal::looks_at_colliders, refresh_colliders, FixedScenery};

/// With 3,000 blocks far off under one node, which is returned with the last of them.
fn large(space: Space, is_fixed: bool) -> (Play, [Handle<Node>; 2]) {
    let mut site = Site::with_floor(space);
    let (group, mut last) = (site.pivot("Scenery"), Handle::NONE);
    for index in 0..3000 {
        last = site.block("Block", [200.0 + 3.0 * index as f32, 0.5], [1.0, 1.0]);
        site.graph().link_nodes(last, group);
    }
    if is_fixed {
        site.attach(group, FixedScenery::default());
    }
    (site.start_at([0.0, 0.0]).settled(), [group, last])
}

fn looks_in_a_tick(play: &mut Play) -> u64 {
    let before = looks_at_colliders(&play.simulation);
    play.step(idle());
    looks_at_colliders(&play.simulation) - before
}

#[test]
fn only_what_is_near_is_looked_at_and_a_block_that_comes_from_afar_is_met() {
    for space in SPACES {
        let (mut play, [_, block]) = large(space, false);
        assert!(looks_in_a_tick(&mut play) < 40);
        play.place(block, [1.5, 0.5]);
        play.run(idle(), 0.05);
        play.run(right(), 0.5);
        play.assert_stopped_by(1.0);
    }
}

#[test]
fn fixed_scenery_is_not_looked_at_and_changes_when_it_is_refreshed_removed_or_unmarked() {
    for space in SPACES {
        let (mut play, [group, block]) = large(space, true);
        assert_eq!(looks_in_a_tick(&mut play), 1);
        play.place(block, [3.5, 0.5]);
        refresh_colliders(play.graph(), block);
        play.run(right(), 1.5);
        play.assert_stopped_by(3.0);
        assert_eq!(looks_in_a_tick(&mut play), 1);

        play.graph().remove_node(block);
        let added = play.block("Added", [6.5, 0.5], [1.0, 1.0]);
        play.graph().link_nodes(added, group);
        play.run(right(), 1.5);
        play.assert_stopped_by(6.0);

        play.node(group).remove_all_scripts();
        play.run(idle(), 0.1);
        play.place(added, [8.5, 0.5]);
        play.run(right(), 1.5);
        play.assert_stopped_by(8.0);
    }
}
