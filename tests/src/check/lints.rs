//! Each lint is tripped by a scene, and not by that scene put right. Those about a character's own
//! node are with the tests of its setup.

use super::patient;
use crate::support::*;
use fyrox::{
    core::algebra::{Matrix4, Vector3},
    graph::SceneGraph,
    scene::{collider::ColliderShape, mesh::surface::SurfaceData},
};
use surefoot::{
    trial::{save_scene, Simulation},
    Climbable, Goal, Hazard, Ladder, LadderClimber, MovingPlatform, Piece, PieceKind,
};
use surefoot_tools::check::{lint, RouteResult};

/// `build` adds to a floor and a player, wrongly when it is given true.
#[track_caller]
fn assert_lint(spaces: &[Space], node: &str, words: &[&str], build: impl Fn(&mut Site, bool)) {
    for (space, is_wrong) in spaces
        .iter()
        .flat_map(|space| [(*space, true), (*space, false)])
    {
        let mut site = Site::with_floor(space);
        let player = site.player("Player", [0.0, 0.0]);
        site.attach(player, LadderClimber::default());
        build(&mut site, is_wrong);
        site.graph().update_hierarchical_data();
        let findings = lint(&site.scene);
        assert_eq!(findings.len(), usize::from(is_wrong), "{findings:?}");
        if let Some(finding) = findings.first() {
            assert_mentions(finding, words);
            let (handle, _) = site.graph().node_by_id(finding.node.unwrap()).unwrap();
            let parent = site.node(handle).parent();
            assert!([handle, parent].contains(&site.named(node)));
        }
    }
}

#[test]
fn a_collider_with_no_body() {
    assert_lint(
        &SPACES,
        "Stray",
        &["\"Stray\" has no body", "direct child"],
        |site, is_wrong| {
            let block = site.block("Block", [5.0, 1.0], [1.0, 1.0]);
            let (collider, between) = (site.collider_of(block), site.pivot("Between"));
            site.node(collider).set_name("Stray");
            if is_wrong {
                site.graph().link_nodes(between, block);
                site.graph().link_nodes(collider, between);
            }
        },
    );
}

#[test]
fn a_collider_with_no_source() {
    assert_lint(
        &[Space::Solid],
        "Rock",
        &["\"Rock\" has no usable shape"],
        |site, is_wrong| {
            let body = site.block("Rock", [5.0, 1.0], [1.0, 1.0]);
            let mesh = site.mesh(body, SurfaceData::make_cube(Matrix4::identity()));
            let sources = (!is_wrong).then_some(fyrox::scene::collider::GeometrySource(mesh));
            let shape = ColliderShape::trimesh(sources.into_iter().collect());
            site.change_collider(body, |solid| solid.set_shape(shape), |_| ());
        },
    );
}

#[test]
fn a_scaled_body_that_is_no_piece() {
    assert_lint(
        &SPACES,
        "Block",
        &["\"Block\" does not match", "Add the Piece"],
        |site, is_wrong| {
            let block = site.block("Block", [5.0, 1.0], [1.0, 1.0]);
            site.node(block)
                .local_transform_mut()
                .set_scale(Vector3::new(3.0, 1.0, 1.0));
            if !is_wrong {
                site.attach(block, Piece::default());
            }
        },
    );
}

#[test]
fn a_scaled_collider() {
    assert_lint(
        &SPACES,
        "Block",
        &["\"Block\" does not match", "collider's scale"],
        |site, is_wrong| {
            let block = site.block("Block", [5.0, 1.0], [1.0, 1.0]);
            let (collider, scale) = (site.collider_of(block), if is_wrong { 2.0 } else { 1.0 });
            site.node(collider)
                .local_transform_mut()
                .set_scale(Vector3::repeat(scale));
        },
    );
}

#[test]
fn a_cube_of_another_size_than_its_collider() {
    assert_lint(
        &[Space::Solid],
        "Block",
        &["\"Block\" does not match", "same size"],
        |site, is_wrong| {
            let block = site.block("Block", [5.0, 1.0], [2.0, 1.0]);
            let size = Vector3::new(if is_wrong { 2.2 } else { 2.0 }, 1.0, 40.0);
            let mesh = site.mesh(block, SurfaceData::make_cube(Matrix4::identity()));
            site.node(mesh).local_transform_mut().set_scale(size);
        },
    );
}

#[test]
fn a_start_inside_a_solid() {
    assert_lint(
        &SPACES,
        "Player",
        &["\"Player\" starts inside \"Block\"", "Move it"],
        |site, is_wrong| {
            site.block("Block", [if is_wrong { 0.7 } else { 0.9 }, 1.0], [1.0, 2.0]);
        },
    );
}

#[test]
fn a_start_over_nothing() {
    assert_lint(
        &SPACES,
        "Player",
        &["\"Player\" starts over nothing", "Move it"],
        |site, is_wrong| {
            let player = site.named("Player");
            site.place(player, [if is_wrong { 101.0 } else { 99.0 }, 30.0]);
        },
    );
}

#[test]
fn a_goal_that_cannot_be_entered_or_has_nobody_to_enter_it() {
    assert_lint(
        &SPACES,
        "Goal",
        &["\"Goal\" has no collider"],
        |site, is_wrong| {
            let goal = match is_wrong {
                true => site.pivot("Goal"),
                false => site.sensor("Goal", [5.0, 1.0], [1.0, 2.0]),
            };
            site.attach(goal, Goal::default());
        },
    );
    assert_lint(
        &SPACES,
        "Goal",
        &["\"Goal\" has no player"],
        |site, is_wrong| {
            let (goal, player) = (
                site.sensor("Goal", [5.0, 1.0], [1.0, 2.0]),
                site.named("Player"),
            );
            site.attach(goal, Goal::default());
            site.node(player).set_enabled(!is_wrong);
        },
    );
}

#[test]
fn a_goal_that_holds_the_start() {
    assert_lint(
        &SPACES,
        "Goal",
        &["\"Goal\" holds the start of \"Player\"", "Move"],
        |site, is_wrong| {
            let goal = site.sensor("Goal", [if is_wrong { 0.7 } else { 1.0 }, 1.0], [1.0, 2.0]);
            site.attach(goal, Goal::default());
        },
    );
}

#[test]
fn a_level_with_no_player_is_told_of_once() {
    for has_goal in [false, true] {
        let mut site = Site::with_floor(Space::Solid);
        if has_goal {
            let goal = site.sensor("Goal", [5.0, 1.0], [1.0, 2.0]);
            site.attach(goal, Goal::default());
        }
        let verdict = check_saved(site, |text| text);
        assert_eq!(verdict.findings.len(), 1, "{verdict}");
        assert_mentions(&verdict.findings[0], &["has no player", "Add a character"]);
    }
}

#[test]
fn a_goal_of_the_other_physics_is_told_of_and_not_sought() {
    for (space, goal) in [
        (Space::Solid, PieceKind::Goal2D),
        (Space::Flat, PieceKind::Goal),
    ] {
        let mut site = Site::with_floor(space);
        site.player("Player", [0.0, 0.0]);
        goal.build(site.graph());
        let verdict = check_saved(site, |text| text);
        assert!(matches!(verdict.route, RouteResult::NoGoal), "{verdict}");
        assert!(!verdict.is_clean());
        assert_mentions(verdict, &[goal.name(), "player cannot enter it"]);
    }
}

#[test]
fn a_mark_with_no_collider() {
    assert_lint(
        &SPACES,
        "Spikes",
        &["Hazard on \"Spikes\" has no collider"],
        |site, is_wrong| {
            let (group, spikes) = (
                site.pivot("Group"),
                site.sensor("Body", [5.0, 1.0], [1.0, 2.0]),
            );
            site.graph().link_nodes(spikes, group);
            let marked = site.attach(if is_wrong { group } else { spikes }, Hazard::default());
            site.node(marked).set_name("Spikes");
        },
    );
}

/// A ladder at x = 5 that is climbed from +Z, or from -X with `yaw` at -90.
fn add_ladder(site: &mut Site, height: f32, yaw: f32) {
    let ladder = site.sensor("Ladder", [5.0, height / 2.0], [1.0, height]);
    if site.space == Space::Solid {
        let shape = ColliderShape::cuboid(0.5, height / 2.0, 0.1);
        site.change_collider(ladder, |solid| solid.set_shape(shape), |_| ());
        site.turn(ladder, Vector3::y(), yaw);
    }
    site.attach(ladder, Ladder::default());
}

#[test]
fn a_ladder_that_stops_short_of_the_floor_above_it() {
    assert_lint(
        &SPACES,
        "Ladder",
        &["\"Ladder\" is blocked by \"Upper\"", "longer"],
        |site, is_wrong| {
            site.block("Upper", [5.0, 4.75], [20.0, 0.5]);
            add_ladder(site, if is_wrong { 4.7 } else { 5.0 }, 0.0);
        },
    );
}

#[test]
fn a_ladder_with_no_headroom_at_its_top() {
    assert_lint(
        &SPACES,
        "Ladder",
        &["\"Ladder\" is blocked", "Clear the space"],
        |site, is_wrong| {
            site.block("Upper", [5.0, 4.75], [20.0, 0.5]);
            site.block("Roof", [5.0, if is_wrong { 6.5 } else { 7.5 }], [20.0, 1.0]);
            add_ladder(site, 5.0, 0.0);
        },
    );
}

#[test]
fn a_ladder_that_faces_its_wall_or_lies_flat() {
    assert_lint(
        &[Space::Solid],
        "Ladder",
        &["\"Ladder\" is blocked", "+Z side"],
        |site, is_wrong| {
            site.block("Wall", [10.1, 2.5], [10.0, 5.0]);
            add_ladder(site, 5.0, if is_wrong { 90.0 } else { -90.0 });
        },
    );
    assert_lint(
        &SPACES,
        "Ladder",
        &["\"Ladder\" lies too flat"],
        |site, is_wrong| {
            add_ladder(site, 5.0, 0.0);
            let ladder = site.named("Ladder");
            site.turn(ladder, Vector3::z(), if is_wrong { 90.0 } else { 0.0 });
        },
    );
}

/// Saves a scene, changes its text, and checks the file.
fn check_saved(mut site: Site, edit: impl Fn(String) -> String) -> surefoot_tools::check::Verdict {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.rgs");
    save_scene(&mut site.scene, &path).unwrap();
    std::fs::write(&path, edit(std::fs::read_to_string(&path).unwrap())).unwrap();
    let mut check = patient();
    check.length = 50.0;
    check.run(&path, &mut Simulation::new()).unwrap()
}

#[test]
fn a_missing_asset() {
    const CUBE: &str = "d3a4604a-e1c6-430b-b524-8d3213723952";
    for id in [CUBE, "d3a4604a-e1c6-430b-b524-000000000000"] {
        let mut site = Site::with_floor(Space::Solid);
        site.player("Player", [9.0, 0.0]);
        PieceKind::Block.build(site.graph());
        let verdict = check_saved(site, |text| text.replace(CUBE, id));
        assert_eq!(verdict.is_clean(), id == CUBE, "{verdict}");
        if id != CUBE {
            assert_mentions(verdict, &["missing asset", ".meta"]);
        }
    }
}

#[test]
fn a_script_that_the_game_does_not_have() {
    const CLIMBABLE: &str = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f012";
    for id in [CLIMBABLE, "3f6b1c52-8d0a-4e47-b1c9-000000000000"] {
        let mut site = Site::with_floor(Space::Solid);
        site.player("Player", [0.0, 0.0]);
        let wall = site.block("Old \"wall\"", [5.0, 1.0], [1.0, 2.0]);
        site.attach(wall, Climbable::default());
        let verdict = check_saved(site, |text| text.replace(CLIMBABLE, id));
        assert_eq!(verdict.is_clean(), id == CLIMBABLE, "{verdict}");
        if id != CLIMBABLE {
            assert!(verdict.findings[0].node.is_some());
            assert_mentions(verdict, &["Old \"wall\"", id, "plugin"]);
        }
    }
}

#[test]
fn a_route_waits_for_a_platform_and_jumps_a_hazard_in_a_scene_file() {
    for space in SPACES {
        let mut site = Site::empty(space);
        site.block("Start", [-2.0, -0.05], [4.0, 0.1]);
        site.block("End", [24.0, -0.05], [12.0, 0.1]);
        let ferry = site.platform("Ferry", [16.0, -0.05], [3.0, 0.1]);
        let mut platform = MovingPlatform::default();
        (*platform.waypoints, *platform.speed) = (vec![Vector3::new(-14.0, 0.0, 0.0)], 4.0);
        site.attach(ferry, platform);
        let spikes = site.sensor("Spikes", [24.0, 0.25], [1.0, 0.5]);
        site.attach(spikes, Hazard::default());
        let goal = site.sensor("Goal", [29.0, 1.0], [1.0, 2.0]);
        site.attach(goal, Goal::default());
        site.player("Player", [-2.0, 0.0]);
        let verdict = check_saved(site, |text| text);
        assert!(
            matches!(verdict.route, RouteResult::Found { .. }),
            "{verdict}"
        );
    }
}

#[test]
fn a_track_with_no_runner_and_a_second_track() {
    let check = |has_runner: bool, tracks: &[(&str, bool)]| {
        let mut site = Site::empty(Space::Flat);
        for &(name, is_enabled) in tracks {
            let node = site.pivot(name);
            site.attach(node, surefoot::RunnerTrack::default());
            site.node(node).set_enabled(is_enabled);
        }
        if has_runner {
            PieceKind::Runner2D.build(site.graph());
        }
        check_saved(site, |text| text)
    };
    assert_mentions(check(false, &[("Lone", true)]), &["\"Lone\" has no runner"]);
    let two = check(true, &[("First", true), ("Second", true)]);
    assert_mentions(
        two,
        &["\"Second\" does nothing", "\"First\"", "route found and"],
    );
    let spare = check(true, &[("Spare", false), ("Used", true)]);
    assert!(spare.is_clean(), "{spare}");
}
