//! Exploring: each kind of finding is planted in a level, and is not in its sound twin.

use super::patient;
use crate::support::*;
use surefoot::{
    trial::{Simulation, Trial},
    Checkpoint, Collectible,
};
use surefoot_tools::check::{
    DiscoveryKind::{self, *},
    Exploration, Limit,
};

fn explore(level: &str) -> Exploration {
    let mut check = patient();
    check.explores = true;
    let verdict = check
        .run_trial(&trial(level), &mut Simulation::new())
        .unwrap();
    let exploration = verdict.exploration.clone().unwrap();
    assert_eq!(
        verdict.is_clean(),
        exploration.discoveries.is_empty(),
        "{verdict}"
    );
    exploration
}

/// A corridor from x = -4 to 14, too high to leave, with a goal at its left end. Each part is a
/// table's name, and a box from one corner to another.
fn corridor(space: Space, parts: &[(&str, [f32; 4])]) -> String {
    let (world, mover, z) = space.pick(
        ("3d", "PlayerMovement = {}", ", 0"),
        ("2d", "Player2D = { wall_jump_velocity = [0, 0] }", ""),
    );
    let mut text =
        format!("world = \"{world}\"\nseconds = 1\ncharacter = {{ feet = [0, 0{z}], {mover} }}\n");
    let shell = [
        ("[[solid]]", [-5.0, -9.0, -4.0, 20.0]),
        ("[[solid]]", [14.0, -9.0, 15.0, 20.0]),
        ("[[solid]]", [-4.0, -9.0, 4.0, 0.0]),
        ("[goal]", [-4.0, 0.0, -3.0, 1.0]),
    ];
    for (table, [x0, y0, x1, y1]) in shell.iter().chain(parts) {
        let (size, depth) = ([x1 - x0, y1 - y0], space.pick(", 3", ""));
        text += &format!(
            "{table}\nbox = [{}, {}{depth}]\nat = [{}, {}{z}]\n",
            size[0],
            size[1],
            (x0 + x1) / 2.0,
            (y0 + y1) / 2.0
        );
    }
    for side in space.pick(&[-2, 2][..], &[]) {
        text += &format!("[[solid]]\nbox = [20, 29, 1]\nat = [5, 5.5, {side}]\n");
    }
    text
}

const FLOOR: (&str, [f32; 4]) = ("[[solid]]", [4.0, -9.0, 14.0, 0.0]);

/// The one finding, whose trial still works after being written out. Returns where that ends.
#[track_caller]
fn assert_finds(kind: DiscoveryKind, words: &[&str], level: &str) -> [f64; 2] {
    let exploration = explore(level);
    let [found] = &exploration.discoveries[..] else {
        panic!("{exploration}");
    };
    assert_eq!(found.kind, kind);
    assert_mentions(&found.message, words);
    let report = Trial::parse(&found.trial.as_ref().unwrap().to_toml())
        .unwrap()
        .run()
        .unwrap();
    assert_eq!(report.failures, [""; 0]);
    assert_eq!(
        exploration.patches.iter().any(|patch| patch.is_trap),
        kind == Trap
    );
    let feet = &report.rows.last().unwrap().feet;
    [feet[0], feet[1]]
}

#[track_caller]
fn assert_sound(level: &str) {
    let exploration = explore(level);
    assert!(exploration.is_clean(), "{exploration}");
}

#[test]
fn a_pit_is_a_trap_unless_it_has_a_step_or_no_bottom() {
    for space in SPACES {
        let depth = space.pick(2.6, 4.6);
        let (pit, beyond) = (
            ("[[solid]]", [4.0, -9.0, 7.0, -depth]),
            ("[[solid]]", [7.0, -9.0, 14.0, 0.0]),
        );
        let [x, y] = assert_finds(
            Trap,
            &["no way on to the goal"],
            &corridor(space, &[pit, beyond]),
        );
        assert!(
            (4.0..7.0).contains(&x) && (y + f64::from(depth)).abs() < 0.02,
            "{x} {y}"
        );
        assert_sound(&corridor(
            space,
            &[pit, beyond, ("[[solid]]", [6.0, -9.0, 7.0, 1.0 - depth])],
        ));
        assert_sound(&corridor(space, &[beyond]));
    }
}

#[test]
fn a_prize_is_unreached_unless_a_jump_gets_to_it() {
    for space in SPACES {
        // The head gets to 3.8 m in 3D, and to 5.6 m in 2D.
        let prize = |margin: f32| {
            let bottom = space.pick(3.8, 5.6) + margin;
            corridor(
                space,
                &[FLOOR, ("[[must_reach]]", [9.0, bottom, 9.5, bottom + 0.5])],
            )
        };
        let [x, _] = assert_finds(Unreached, &["MustReach 1", "m apart"], &prize(0.1));
        assert!((x - 9.25).abs() < 0.8, "{x}");
        assert_sound(&prize(-0.1));
    }
}

#[test]
fn a_closed_place_is_trespassed_on_if_its_wall_is_too_low() {
    for space in SPACES {
        let walled = |margin: f32| {
            let wall = ("[[solid]]", [6.0, 0.0, 8.0, space.pick(2.1, 4.0) + margin]);
            corridor(
                space,
                &[FLOOR, wall, ("[[keep_out]]", [12.5, 0.0, 14.0, 1.0])],
            )
        };
        let [x, _] = assert_finds(Trespass, &["KeepOut 1"], &walled(-0.2));
        assert!(x > 12.0, "{x}");
        assert_sound(&walled(0.2));
    }
}

#[test]
fn a_goal_behind_a_wall_is_unreached_and_the_rest_is_no_trap() {
    for space in SPACES {
        let level = corridor(space, &[FLOOR, ("[[solid]]", [-2.5, 0.0, -2.0, 20.0])]);
        assert_finds(Unreached, &["the goal"], &level);
    }
}

#[test]
fn checkpoints_and_collectibles_must_be_reached() {
    enter_project();
    let folder = tempfile::tempdir().unwrap();
    for space in SPACES {
        let mut site = Site::empty(space);
        site.block("Floor", [0.0, -0.5], [8.0, 1.0]);
        site.player("Player", [0.0, 0.0]);
        for (name, height) in [("Low", 1.0), ("High", 12.0)] {
            let [flag, coin] = [-2.0, 2.0].map(|x| site.sensor(name, [x, height], [1.0, 1.0]));
            site.attach(flag, Checkpoint::default());
            site.attach(coin, Collectible::default());
        }
        let (path, mut check) = (folder.path().join("level.rgs"), patient());
        surefoot::trial::save_scene(&mut site.scene, &path).unwrap();
        check.explores = true;
        let verdict = check.run(&path, &mut Simulation::new()).unwrap();
        let found = verdict.exploration.as_ref().unwrap().discoveries.len();
        assert_mentions(
            &verdict,
            &["the checkpoint \"High\"", "the collectible \"High\""],
        );
        assert_eq!(found, 2, "{verdict}");
    }
}

#[test]
fn past_its_memory_it_says_what_it_left_out_and_claims_nothing() {
    let mut check = patient();
    (check.explores, check.memory_limit) = (true, 200_000);
    let field = trial(
        r#"
        world = "3d"
        seconds = 1
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [9000, 1, 9000], at = [0, -0.5, 0] }]
        must_reach = [{ box = [1, 1, 1], at = [4000, 0.5, 0] }]"#,
    );
    let verdict = check.run_trial(&field, &mut Simulation::new()).unwrap();
    assert!(!verdict.is_clean());
    assert_mentions(&verdict, &["not all was explored", "memory limit"]);
    let exploration = verdict.exploration.unwrap();
    assert!(exploration.discoveries.is_empty());
    assert_eq!(exploration.left_out.unwrap().limit, Limit::Memory);
}

#[test]
fn a_draft_follows_a_wall_that_is_dragged_along_a_corridor() {
    let (check, mut draft) = (patient(), surefoot_tools::internal::DraftMap::default());
    for wall in [6.0, 11.0, 8.0] {
        let level = corridor(
            Space::Solid,
            &[FLOOR, ("[[solid]]", [wall, 0.0, wall + 1.0, 20.0])],
        );
        let scene = trial(&level).build_scene().unwrap();
        let exploration = check.draft(&scene.graph).unwrap()(&mut draft);
        let furthest = exploration
            .patches
            .iter()
            .map(|patch| patch.at.x)
            .fold(0.0, f32::max);
        assert!((wall - 1.0..wall).contains(&furthest), "{furthest}");
    }
}

#[test]
fn a_checkpoint_in_a_pit_that_is_left_only_by_dying_is_a_trap() {
    enter_project();
    let folder = tempfile::tempdir().unwrap();
    for (is_in_pit, count) in [(true, 1), (false, 0)] {
        let mut site = Site::empty(Space::Solid);
        site.block("Floor", [0.0, -0.5], [8.0, 1.0]);
        site.block("Pit", [6.0, -8.5], [4.0, 1.0]);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, surefoot::Respawner::default());
        let goal = site.sensor("Goal", [-3.0, 1.0], [1.0, 2.0]);
        site.attach(goal, surefoot::Goal::default());
        let flag = site.sensor(
            "Flag",
            if is_in_pit { [6.0, -7.0] } else { [2.0, 1.0] },
            [1.0, 2.0],
        );
        site.attach(flag, Checkpoint::default());
        let (path, mut check) = (folder.path().join("level.rgs"), patient());
        surefoot::trial::save_scene(&mut site.scene, &path).unwrap();
        check.explores = true;
        let verdict = check.run(&path, &mut Simulation::new()).unwrap();
        let found = &verdict.exploration.as_ref().unwrap().discoveries;
        assert_eq!(found.len(), count, "{verdict}");
        assert!(found.iter().all(|found| found.kind == Trap
            && found.trial.is_some()
            && found.message.contains("\"Flag\"")));
    }
}
