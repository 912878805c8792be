//! Flags and what goes by them, in the engine. The rules are tried by the trials in `tests/trials/logic`.

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use surefoot::{
    trial::save_scene, Collectible, Crumbling, Dasher, Exit, Flags, Gate, Intent, LevelEvent,
    MovingPlatform, Pushable, Respawner, Switch, SwitchAction, Teleporter, Unlock, Unlocks,
};
use surefoot_tools::check::lint;

fn gate(needs: &str) -> Gate {
    let mut script = Gate::default();
    *script.needs = vec![needs.into()];
    script
}

fn switch(site: &mut Site, x: f32, flag: &str, action: SwitchAction) -> Handle<Node> {
    let (node, mut script) = (site.sensor(flag, [x, 0.5], [0.5, 1.0]), Switch::default());
    (*script.flag, *script.action) = (flag.into(), action);
    site.attach(node, script)
}

/// One of everything, along a run to the right.
fn gauntlet(space: Space) -> Site {
    let mut site = Site::with_floor(space);
    let player = site.player("Player", [-8.0, 0.02]);
    let mut unlocks = Unlocks::default();
    *unlocks.moves = vec![Unlock::new("dashing", ["gems >= 1"])];
    site.attach(player, Dasher::default());
    site.attach(player, unlocks);
    switch(&mut site, -6.0, "gems", SwitchAction::Add);
    let timed = switch(&mut site, -5.0, "open", SwitchAction::Set);
    *site.script::<Switch>(timed).seconds = 1.5;
    let door = site.block("Door", [-3.0, 2.0], [0.5, 4.0]);
    site.attach(door, gate("!open"));
    let (tile, mut crumbling) = (
        site.block("Tile", [-1.5, 0.0], [1.5, 0.04]),
        Crumbling::default(),
    );
    (*crumbling.delay, *crumbling.returns) = (0.1, 1.0);
    site.attach(tile, crumbling);
    let block = site.block("Block", [1.0, 0.5], [1.0, 1.0]);
    site.attach(block, Pushable::default());
    switch(&mut site, 4.0, "down", SwitchAction::Hold);
    let (lift, mut platform) = (
        site.platform("Lift", [0.0, 5.0], [2.0, 0.2]),
        MovingPlatform::default(),
    );
    *platform.waypoints = vec![Vector3::new(0.0, 9.0, 0.0)];
    (*platform.needs, *platform.stays) = (vec!["down".into()], true);
    site.attach(lift, platform);
    let (portal, mut teleporter) = (
        site.sensor("Portal", [5.0, 1.0], [0.5, 2.0]),
        Teleporter::default(),
    );
    *teleporter.target = site.pivot("Target");
    site.place(*teleporter.target, [-8.0, 0.5]);
    site.attach(portal, teleporter);
    site
}

/// All that can be seen of it: places, what is there, and flags.
type Looks = ([Vector3<f32>; 3], [bool; 2], Vec<(String, u32)>);

fn looks(play: &mut Play) -> Looks {
    let places = ["Player", "Block", "Lift"].map(|name| {
        let node = play.named(name);
        play.position(node)
    });
    let are_there = ["Door", "Tile"].map(|name| {
        let node = play.named(name);
        play.node(node).is_enabled()
    });
    let flags = Flags::all(play.graph()).map(|(name, count)| (name.to_owned(), count));
    (places, are_there, flags.collect())
}

#[track_caller]
fn assert_look_alike(one: &mut Play, other: &mut Play, tick: usize) {
    let (one, other) = (looks(one), looks(other));
    let is_near = one
        .0
        .iter()
        .zip(&other.0)
        .all(|(a, b)| (a - b).norm() < 2e-3);
    assert!(
        is_near && (&one.1, &one.2) == (&other.1, &other.2),
        "tick {tick}: {one:?}\n{other:?}"
    );
}

#[test]
fn a_game_that_is_saved_at_any_time_goes_on_as_it_would_have() {
    for space in SPACES {
        let mut play = gauntlet(space).start();
        let (mut copy, mut highest) = (None, 0.0_f32);
        for tick in 0..300 {
            play.step(right());
            if let Some(copy) = &mut copy {
                Play::step(copy, right());
                // The engine moves no node in the tick in which it makes the node's body.
                if tick % 37 != 21 {
                    assert_look_alike(&mut play, copy, tick);
                }
            }
            highest = highest.max(looks(&mut play).0[2].y);
            if tick % 37 == 20 {
                copy = Some(play.reloaded());
            }
        }
        let events = play.level_events();
        assert!(
            events
                .iter()
                .any(|event| matches!(event, LevelEvent::Teleported { .. })),
            "{events:?}"
        );
        assert!(highest > 5.05, "the lift rose to {highest}");
    }
}

#[test]
fn a_rollback_takes_back_flags_gates_blocks_and_platforms() {
    for space in SPACES {
        let [mut rolled, mut straight] = [(); 2].map(|()| gauntlet(space).start().settled());
        let player = rolled.player;
        let dash = |tick: usize| right().with_button("dash", tick % 50 == 49);
        for tick in 0..300 {
            rolled.simulation.with_timeline(|timeline| {
                let saved = timeline.save();
                // A wrong guess, far ahead.
                for _ in 0..40 {
                    timeline.set_intent(player, right());
                    timeline.replay_tick();
                }
                timeline.set_flag("guess", 1);
                timeline.restore(&saved);
            });
            let checksums = [&mut rolled, &mut straight].map(|play| {
                play.simulation
                    .with_timeline(|timeline| timeline.set_intent(player, dash(tick)));
                play.step(idle());
                play.simulation
                    .with_timeline(|timeline| timeline.save().checksum())
            });
            assert_look_alike(&mut rolled, &mut straight, tick);
            assert_eq!(checksums[0], checksums[1], "tick {tick}");
        }
        assert!(Flags::is_on(rolled.graph(), "gems") && looks(&mut rolled).0[1].x > 3.0);
    }
}

#[test]
fn a_script_sets_a_flag_and_hears_of_it_and_the_gate_goes_for_the_engine_too() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let group = site.pivot("Bridge");
        let plank = site.block("Plank", [5.0, 3.0], [2.0, 0.2]);
        site.graph().link_nodes(plank, group);
        site.attach(group, gate("!Alarm"));
        let ball = site.box_body("Crate", [5.0, 3.4], [0.5, 0.5], RigidBodyType::Dynamic);
        site.player("Player", [4.3, 3.12]);
        let mut play = site.start().settled();
        play.assert_stands_at(3.1);
        Flags::set(play.graph(), " ALARM", 2);
        assert_eq!(Flags::count(play.graph(), "alarm"), 2);
        play.change_body(ball, |body| body.wake_up(), |body| body.wake_up());
        play.run(idle(), 1.5);
        play.assert_stands_at(0.0);
        assert!(play.position(ball).y < 0.5 && !play.node(plank).is_globally_enabled());

        Flags::set(play.graph(), "alarm", 0);
        play.run(idle(), 0.1);
        assert!(play.node(plank).is_globally_enabled());
        assert_eq!(
            play.flag_changes(),
            [("alarm".into(), 2), ("alarm".into(), 0)]
        );
    }
}

#[test]
fn an_exit_leads_to_an_entrance_with_the_flags_and_a_scene_is_as_it_was_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let room = |own: &str, other: &str| {
        let mut site = Site::with_floor(Space::Solid);
        let player = site.player("Player", [0.0, 0.02]);
        site.attach(player, Respawner::default());
        let gem = switch(&mut site, 2.0, "gems", SwitchAction::Add);
        site.attach(gem, Collectible::default());
        switch(&mut site, 3.0, "bells", SwitchAction::Add);
        let entrance = site.pivot("Gate");
        site.place(entrance, [-3.0, 0.02]);
        let (door, mut exit) = (site.sensor(own, [5.0, 1.0], [1.0, 2.0]), Exit::default());
        (*exit.scene, *exit.entrance) = (path(other), "gate".into());
        site.attach(door, exit);
        save_scene(&mut site.scene, path(own)).unwrap();
    };
    room("hall.rgs", "cave.rgs");
    room("cave.rgs", "hall.rgs");
    enter_project();
    let mut simulation = surefoot::trial::Simulation::new();
    simulation.open(path("hall.rgs")).unwrap();
    let mut rooms = Vec::<(bool, bool, f64, u32)>::new();
    for _ in 0..330 {
        simulation.step(right());
        let graph = &simulation.scene().graph;
        let is_hall = graph.find_by_name_from_root("hall.rgs").is_some();
        if rooms.last().is_none_or(|(last, ..)| *last != is_hall) {
            let has_gem = graph.find_by_name_from_root("gems").unwrap().1.is_enabled();
            rooms.push((
                is_hall,
                has_gem,
                simulation.row().unwrap().feet[0].round(),
                Flags::count(graph, "bells"),
            ));
        }
    }
    assert_eq!(
        rooms[..4],
        [
            (true, true, 0.0, 0),
            (false, true, -3.0, 1),
            (true, false, -3.0, 2),
            (false, false, -3.0, 2)
        ]
    );
    assert_eq!(Flags::count(&simulation.scene().graph, "gems"), 2);
}

#[test]
fn an_exit_that_leads_nowhere_is_named_and_play_goes_on() {
    let mut site = Site::with_floor(Space::Solid);
    let (door, mut exit) = (
        site.sensor("Lost Door", [2.0, 1.0], [1.0, 2.0]),
        Exit::default(),
    );
    *exit.scene = "data/scenes/missing.rgs".into();
    site.attach(door, exit);
    let (messages, mut play) = (Messages::listen(), site.start_at([0.0, 0.02]));
    play.run(Intent::moving(1.0, 0.0), 1.0);
    assert!(play.feet().x > 3.0);
    assert_mentions(
        messages.about("Lost Door").concat(),
        &["missing.rgs", "cannot be opened"],
    );
}

#[test]
fn the_lints_name_what_is_mistyped_and_pass_a_sound_level() {
    let messages =
        |site: &Site| Vec::from_iter(lint(&site.scene).into_iter().map(|finding| finding.message));
    let mut site = gauntlet(Space::Solid);
    site.graph().update_hierarchical_data();
    assert_eq!(messages(&site), [""; 0]);
    let [door, gem, portal, player] =
        ["Door", "gems", "Portal", "Player"].map(|name| site.named(name));
    *site.script::<Gate>(door).needs = vec!["!opne".into()];
    *site.script::<Switch>(gem).needs = vec!["a and b >".into()];
    *site.script::<Switch>(gem).button = "usr".into();
    *site.script::<Teleporter>(portal).target = Handle::NONE;
    site.script::<Unlocks>(player).moves[0].name = "dash".into();
    assert_mentions(
        messages(&site).concat(),
        &[
            "\"Door\" needs the flag \"opne\", which no Switch sets",
            "\"open\" changes the flag \"open\", which nothing needs",
            "\"a and b >\" is not a condition",
            "no button \"usr\"",
            "Teleporter on \"Portal\": it leads nowhere",
            "no move \"dash\"",
        ],
    );
}
