//! Keys, doors and switches as ready pieces, linked with no code of a game's own.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use surefoot::{
    internal::{links_in, world_transform},
    link, Flags, Intent, MovementState, PieceKind, Switch,
};
use surefoot_tools::check::lint;

/// Stands a piece on the floor, across the way along +X.
fn add(site: &mut Site, name: &str, x: f32) -> Handle<Node> {
    let name = format!("{name}{}", site.space.pick("", " 2D"));
    let kind = PieceKind::ALL.iter().find(|kind| kind.name() == name);
    let piece = kind.unwrap().build(site.graph());
    let height = site.node(piece).local_transform().scale().y;
    site.place(piece, [x, height / 2.0]);
    if site.space == Space::Solid {
        site.turn(piece, Vector3::y(), 90.0);
    }
    piece
}

fn linked(site: &mut Site, from: (&str, f32), to: (&str, f32)) -> [Handle<Node>; 2] {
    let [from, to] = [from, to].map(|(name, x)| add(site, name, x));
    link(site.graph(), from, to).unwrap();
    [from, to]
}

fn pressing(button: &'static str) -> Intent {
    idle().with_button(button, true)
}

fn walk_to(play: &mut Play, x: f32) {
    for _ in 0..600 {
        let ahead = x - play.feet().x;
        if ahead.abs() < 0.2 {
            return play.run(idle(), 0.3);
        }
        play.step(if ahead > 0.0 { right() } else { left() });
    }
    panic!("it is at {} and not at {x}", play.feet());
}

fn model_of(play: &mut Play, piece: Handle<Node>) -> Handle<Node> {
    play.graph().find_by_name(piece, "Model").unwrap().0
}

#[test]
fn a_locked_door_opens_for_its_own_key_and_is_seen_to() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let [_, door] = linked(&mut site, ("Key", -4.0), ("Locked Door", 4.0));
        linked(&mut site, ("Key", -20.0), ("Locked Door", 10.0));
        let mut play = site.start_at([0.0, 0.0]);
        play.run(right(), 2.0);
        play.assert_stopped_by(4.0 - space.pick(0.2, 0.5));
        walk_to(&mut play, -4.0);
        let model = model_of(&mut play, door);
        let heights = play.watch(right(), 4.0, |play| {
            play.node(model).local_transform().scale().y
        });
        assert_eq!(heights[0], 1.0);
        assert!(heights
            .windows(2)
            .all(|two| (0.0..0.1).contains(&(two[0] - two[1]))));
        assert!(!play.node(model).visibility());
        play.assert_stopped_by(10.0 - space.pick(0.2, 0.5));

        let mut play = play.reloaded();
        play.run(left(), 2.0);
        assert!(play.feet().x < 2.0 && !play.node(model).visibility());
    }
}

#[test]
fn a_lever_leans_over_and_back_as_it_sinks_and_raises_its_door() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let [lever, door] = linked(&mut site, ("Lever", 0.0), ("Sliding Door", 4.0));
        let mut play = site.start_at([0.0, 0.0]).settled();
        let (arm, shut) = (model_of(&mut play, lever), play.position(door).y);
        for (degrees, height) in [(70.0, -shut - 0.05), (0.0, shut)] {
            play.step(pressing("use"));
            play.run(idle(), 0.1);
            // A game that is saved in the middle of the move has the same ends.
            play = play.reloaded();
            play.run(idle(), 2.0);
            let turn = play.node(arm).local_transform().rotation().angle();
            assert_near(turn.to_degrees(), degrees, 0.1);
            assert_near(play.position(door).y, height, 0.01);
        }
    }
}

#[test]
fn a_timed_gate_trembles_and_then_shuts() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let [_, gate] = linked(&mut site, ("Plate", 2.0), ("Timed Gate", 8.0));
        let mut play = site.start_at([0.0, 0.0]);
        walk_to(&mut play, 5.0);
        let model = model_of(&mut play, gate);
        let poses = play.watch(idle(), 6.0, |play| {
            play.node(model).local_transform().matrix()
        });
        let is_still = |from: usize, to: usize| poses[from..to].iter().all(|it| *it == poses[from]);
        assert!(is_still(0, 150) && !is_still(220, 230) && is_still(330, 360));
        assert!(poses[0].m22 < 0.2 && poses[359].m22 == 1.0);
        play.run(right(), 2.0);
        play.assert_stopped_by(8.0 - space.pick(0.1, 0.5));
    }
}

#[test]
fn a_crumbling_floor_is_seen_to_fall_and_to_come_back() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let floor = add(&mut site, "Crumbling Floor", 0.0);
        site.place(floor, [0.0, 3.0]);
        let mut play = site.start_at([0.0, 3.3]);
        let model = model_of(&mut play, floor);
        let heights = play.watch(idle(), 5.0, |play| {
            world_transform(play.graph(), model).translation.y
        });
        assert!((1.0..2.9).contains(&heights[54]), "{}", heights[54]);
        assert_near(heights[299] as f32, 3.0, 1e-5);
        play.assert_stands_at(0.0);
    }
}

#[test]
fn a_dungeon_of_every_piece_is_clean_and_is_played_through() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        linked(&mut site, ("Key", 2.0), ("Locked Door", 6.0));
        linked(&mut site, ("Lever", 9.0), ("Sliding Door", 12.0));
        linked(&mut site, ("Plate", 15.0), ("Timed Gate", 20.0));
        linked(&mut site, ("Teleporter", 24.0), ("Teleporter", 40.0));
        let (pickup, player) = (
            add(&mut site, "Move Pickup", 46.0),
            site.player("Player", [0.0; 2]),
        );
        link(site.graph(), pickup, player).unwrap();
        site.graph().update_hierarchical_data();
        assert_eq!(links_in(site.graph()).len(), 6);
        let about_flags = lint(&site.scene).into_iter().map(|finding| finding.message);
        assert_eq!(
            about_flags
                .filter(|it| it.contains("flag"))
                .collect::<Vec<_>>(),
            [""; 0]
        );

        let mut play = site.start();
        walk_to(&mut play, 9.0);
        play.step(pressing("use"));
        walk_to(&mut play, 42.0);
        let dashes = |play: &mut Play| {
            let states = play.watch(pressing("dash"), 0.1, |play| play.state());
            states.contains(&MovementState::Dashing)
        };
        assert!(!dashes(&mut play));
        walk_to(&mut play, 46.0);
        assert!(dashes(&mut play) && Flags::is_on(play.graph(), "dashing"));
    }
}

#[test]
fn a_link_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut site = Site::with_floor(Space::Flat);
    let player = site.player("Player", [0.0; 2]);
    let [lever, key, pad, door, pickup] =
        ["Lever", "Key", "Teleporter", "Locked Door", "Move Pickup"]
            .map(|name| add(&mut site, name, 0.0));
    *site.script::<Switch>(pickup).flag = "wall_running".into();
    let scripts = |site: &mut Site| {
        format!(
            "{:?}",
            Vec::from_iter(site.graph().linear_iter().flat_map(|node| node.scripts()))
        )
    };
    let before = scripts(&mut site);
    for (from, to, why) in [
        (door, lever, "starts at a switch"),
        (lever, lever, "another piece"),
        (lever, Handle::NONE, "another piece"),
        (lever, key, "behind a door"),
        (pad, door, "set its target"),
        (key, player, "dashing"),
        (pickup, player, "2D"),
    ] {
        assert_mentions(link(site.graph(), from, to).unwrap_err(), &[why]);
        assert_eq!(scripts(&mut site), before);
    }
}
