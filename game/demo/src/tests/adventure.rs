//! The adventure: playing it, saving it and going on.

use crate::{
    adventure::{
        story::{self, Task, COINS, SCENES, TASKS},
        Adventure, Progress, SaveSlot,
    },
    company::{Company, Mate},
    source::Source,
    tally::{is_coin, Tallies},
};
use fyrox::{
    core::{algebra::Vector3, log::Log},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeSet;
use surefoot::{
    trial::{Loader, Simulation},
    Character, Flags, Intent, MovementState, Navigator,
};

/// The adventure as the game runs it, with no window.
struct Play {
    simulation: Simulation,
    adventure: Adventure,
    rival: Option<Mate>,
}

impl Play {
    fn from(progress: Progress, company: Company) -> Self {
        std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
        Log::set_log_info(false);
        let mut simulation = Simulation::new();
        let loaded = Source::Adventure(progress.clone()).load(&Loader::of(simulation.engine()));
        let (mut scene, mut adventure) = (loaded.unwrap().scene, Adventure::new(progress));
        adventure.enter(&mut scene.graph);
        let aim = adventure.task.target(&scene.graph);
        let rival = Mate::join(company, &mut scene.graph, aim);
        simulation.start(scene);
        Self {
            simulation,
            adventure,
            rival,
        }
    }

    fn graph(&self) -> &Graph {
        &self.simulation.scene().graph
    }

    fn named(&self, name: &str) -> &Node {
        self.graph().find_by_name_from_root(name).unwrap().1
    }

    fn step(&mut self) {
        self.simulation.step(Intent::default());
        let (graph, adventure) = (&mut self.simulation.scene_mut().graph, &mut self.adventure);
        if story::scene_of(graph) != adventure.progress.scene.0 {
            adventure.enter(graph);
        }
        let ticks = adventure.progress.ticks + 1;
        adventure.follow(graph, ticks);
        if let Some(rival) = &mut self.rival {
            rival.update(graph, f64::from(ticks) / 60.0);
        }
    }

    fn visit(&mut self, name: &str) {
        let place = self.named(name).global_position() - Vector3::y() * 0.5;
        self.simulation.character_mut().unwrap().teleport(place);
        (0..5).for_each(|_| self.step());
    }
}

fn progress(scene: &str, flags: &[&str]) -> Progress {
    let flags = String::from_iter(flags.iter().map(|flag| format!("{flag:?} = 1\n")));
    toml::from_str(&format!("scene = {scene:?}\n[flags]\n{flags}")).unwrap()
}

#[test]
fn the_player_s_own_navigator_does_each_task_in_turn_and_rings_the_bell() {
    let mut play = Play::from(Progress::default(), Company::Alone);
    let (mut tasks, mut rewards) = (Vec::<&Task>::new(), Vec::new());
    let mut aim = None;
    while !play.simulation.row().unwrap().goal {
        let (task, progress) = (play.adventure.task, &play.adventure.progress);
        assert!(
            progress.ticks < 6 * 60 * 60,
            "{progress:?} at {:?}",
            play.simulation.row()
        );
        let now = Some((task, progress.scene.clone()));
        if aim != now {
            aim = now;
            tasks.push(task);
            let (target, player) = (task.target(play.graph()).unwrap(), play.simulation.player());
            let player = &mut play.simulation.scene_mut().graph[player];
            if !player.has_script::<Navigator>() {
                let mut navigator = Navigator::default();
                *navigator.maps_at_start = true;
                player.add_script(navigator);
            }
            player
                .try_get_script_mut::<Navigator>()
                .unwrap()
                .follow(target);
        }
        play.step();
        rewards.extend(play.adventure.reward());
        rewards.dedup();
    }
    tasks.dedup();
    assert_eq!(tasks, Vec::from_iter(&TASKS));
    assert_eq!(
        rewards,
        Vec::from_iter(TASKS.iter().flat_map(|task| &task.reward))
    );
}

#[test]
fn a_rival_opens_its_own_way_to_what_the_player_is_after() {
    for progress in [
        progress("Village", &[]),
        progress("Mine", &["mine key"]),
        progress("Keep", &["mine key", "sluice", "dashing", "keep key"]),
    ] {
        let mut play = Play::from(progress.clone(), Company::Rival);
        let has_arrived = (0..90 * 60).any(|_| {
            play.step();
            play.rival.as_ref().unwrap().finished_at.is_some()
        });
        let target = play.adventure.task.target(play.graph()).unwrap();
        let away = play.named("Rival").global_position() - play.graph()[target].global_position();
        assert!(has_arrived && away.norm() < 2.5, "{progress:?}: {away}");
    }
}

#[test]
fn a_replay_keeps_its_coins_from_scene_to_scene_and_counts_each_once() {
    let mut play = Play::from(Progress::default(), Company::Alone);
    let mut tallies = Tallies::default();
    let mut count_after = |names: &[&str]| {
        tallies.enter(play.graph());
        tallies.follow(play.graph(), true);
        let (exit, others) = names.split_last().unwrap();
        others.iter().for_each(|name| play.visit(name));
        let count = tallies.follow(play.graph(), false).unwrap().to_string();
        play.visit(exit);
        count
    };
    let village = count_after(&["Coin 1", "Mine Key", "To the Mine"]);
    let with_mine = count_after(&["To the Village"]);
    assert!(village.starts_with("1 / ") && with_mine.starts_with("1 / ") && village != with_mine);
    assert_eq!(count_after(&["To the Mine"]), with_mine);
}

#[test]
fn a_saved_game_goes_on_from_its_entrance_with_what_was_won() {
    let mut play = Play::from(Progress::default(), Company::Alone);
    for name in [
        "Coin 1",
        "Mine Key",
        "To the Mine",
        "Boots",
        "Weighing Plate",
        "To the Village",
    ] {
        play.visit(name);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("adventure.toml");
    SaveSlot::open(&path)
        .unwrap()
        .keep(&play.adventure.progress)
        .unwrap();

    let mut slot = SaveSlot::open(&path).unwrap();
    let mut next = Play::from(slot.saved().unwrap().clone(), Company::Alone);
    next.step();
    assert_eq!(
        Vec::from_iter(Flags::all(next.graph())),
        [("dashing", 1), ("mine key", 1)]
    );
    let hero = next.simulation.character().unwrap();
    assert!((hero.feet() - next.named("Mine Mouth").global_position()).norm() < 0.1);
    assert!(hero.facing().x < -0.99);
    assert!(!hero.is_move_forbidden("dashing") && hero.is_move_forbidden("climbing"));
    assert!(!next.named("Coin 1").is_enabled() && !next.named("Mine Key").is_enabled());
    assert_eq!(next.adventure.tally().to_string(), "1 / 20");
    assert_eq!(
        next.adventure.progress.ticks,
        play.adventure.progress.ticks + 1
    );

    slot.keep(&Progress::default()).unwrap();
    assert!(SaveSlot::open(&path).unwrap().saved().is_some());
    slot.clear().unwrap();
    assert!(SaveSlot::open(&path).unwrap().saved().is_none());
}

#[test]
fn a_saved_game_still_opens_and_a_broken_one_is_named() {
    let fixture = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/fixtures/adventure.toml"
    );
    let slot = SaveSlot::open(fixture.as_ref()).unwrap();
    let saved = slot.saved().unwrap();
    assert_eq!(
        (&*saved.scene.0, &*saved.entrance, saved.ticks),
        ("Keep", "Barbican", 7321)
    );
    assert_eq!((saved.coins.len(), saved.flags["dashing"]), (2, 1));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("adventure.toml");
    std::fs::write(&path, "version = 1\nscene = '../moon'").unwrap();
    let fault = SaveSlot::open(&path).unwrap_err().to_string();
    assert!(
        fault.contains("line 2, scene") && fault.contains("Village"),
        "{fault}"
    );
}

#[test]
fn every_coin_has_a_name_of_its_own() {
    let mut names = BTreeSet::new();
    for scene in SCENES {
        let play = Play::from(progress(scene, &[]), Company::Alone);
        let mut coins = play.graph().linear_iter().filter(|node| is_coin(node));
        assert!(coins.all(|coin| names.insert(coin.name_owned())));
    }
    assert_eq!(names.len(), COINS);
}

#[test]
fn folk_get_about_and_a_guard_catches_a_player_who_stands_in_its_way() {
    for (scene, names) in [
        ("Village", ["Baker", "Miner", "Sentry"]),
        ("Keep", ["Guard", "Guard (2)", "Guard (3)"]),
    ] {
        let mut play = Play::from(progress(scene, &[]), Company::Alone);
        let mut walked = [0.0; 3];
        for _ in 0..20 * 60 {
            play.step();
            for (walked, name) in walked.iter_mut().zip(names) {
                let folk = Character::of(play.named(name)).unwrap();
                assert!(folk.feet().y.abs() < 0.5, "{name}");
                *walked += folk.velocity().norm() / 60.0;
            }
        }
        assert!(walked.iter().all(|metres| *metres > 8.0), "{walked:?}");
        if scene == "Keep" {
            play.simulation
                .character_mut()
                .unwrap()
                .teleport(Vector3::new(8.5, 0.0, 19.0));
            assert!((0..20 * 60).any(|_| {
                play.step();
                play.simulation.character().unwrap().state() == MovementState::Dead
            }));
        }
    }
}
