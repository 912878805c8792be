//! What the editor's overlays show.

use crate::playground::{ahead, assert_near, play, Playground};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::Script,
};
use std::collections::HashSet;
use surefoot::{trial::Row, MovementState, MovingPlatform, PieceKind, PlayerMovement, WallClimber};
use surefoot_tools::internal::{JumpKind, Marking, Overlay, SurfaceLine};

fn with_player(kind: PieceKind) -> (Playground, Handle<Node>) {
    let mut level = Playground::empty();
    let player = level.add(kind, [0.0; 3], [1.0; 3]);
    (level, player)
}

fn surfaces(level: &Playground) -> Vec<SurfaceLine> {
    Overlay::of(&level.scene.graph).surfaces(10_000)
}

fn markings(level: &Playground) -> HashSet<Marking> {
    surfaces(level).iter().map(|line| line.marking).collect()
}

fn tilt(level: &mut Playground, piece: Handle<Node>, axis: Vector3<f32>, degrees: f32) {
    let turn = UnitQuaternion::from_scaled_axis(axis * degrees.to_radians());
    let transform = level.scene.graph[piece].local_transform_mut();
    transform.set_rotation(turn);
}

#[track_caller]
fn assert_jumps(level: &Playground, node: Handle<Node>, expected: &[(JumpKind, f64, f64)]) {
    let jumps = Overlay::of(&level.scene.graph).jumps(node);
    assert_eq!(jumps.len(), expected.len());
    for (jump, &(kind, height, range)) in jumps.iter().zip(expected) {
        assert_eq!(jump.kind, kind);
        assert_near(jump.height.into(), height, 0.005);
        assert_near(jump.range.unwrap().into(), range, 0.04);
    }
}

#[test]
fn third_person_arcs_follow_the_fields() {
    let (mut level, player) = with_player(PieceKind::Player);
    // At 3 m/s under 14.715 m/s², doubled on the way up from a tap. Slowing from the run's
    // 5 m/s at 30 m/s² adds a little.
    let fall = |height: f64| (2.0 * height / 14.715).sqrt();
    let carried = 2.0 * 2.0 / (2.0 * 30.0);
    let arcs = |height: f64| {
        let tap_time = 0.5 * fall(height) + fall(0.5 * height);
        [
            (JumpKind::Tap, 0.5 * height, 3.0 * tap_time + carried),
            (JumpKind::Full, height, 3.0 * 2.0 * fall(height) + carried),
        ]
    };
    assert_jumps(&level, player, &arcs(2.0));

    let script = level.scene.graph[player].try_get_script_mut::<PlayerMovement>();
    script.unwrap().jump_height = 5.0.into();
    let child = level.scene.graph[player].children()[0];
    assert_jumps(&level, child, &arcs(5.0));
}

#[test]
fn each_parkour_move_has_a_line_of_its_own() {
    let (mut level, player) = with_player(PieceKind::Player);
    tilt(&mut level, player, Vector3::y(), 30.0);
    let node = &mut level.scene.graph[player];
    node.add_script(surefoot::AirJumper::default());
    node.add_script(surefoot::WallJumper::default());
    node.add_script(surefoot::WallRunner::default());
    node.add_script(surefoot::Vaulter::default());
    node.add_script(surefoot::Sprinter::default());
    node.add_script(surefoot::Slider::default());
    let jumps = Overlay::of(&level.scene.graph).jumps(player);
    let figures = |kind| {
        let jump = jumps.iter().find(|jump| jump.kind == kind);
        let jump = jump.unwrap_or_else(|| panic!("{kind:?}"));
        (f64::from(jump.height), f64::from(jump.range.unwrap()))
    };
    // Each second jump adds its 1.5 m, and a wall run 1.2 s at 6 m/s and a fall at that speed.
    assert_near(figures(JumpKind::Double).0, 3.5, 0.02);
    assert_near(figures(JumpKind::OffWall).0, 3.5, 0.05);
    assert!(figures(JumpKind::WallRun).1 > figures(JumpKind::Full).1 + 7.2);
    assert_near(figures(JumpKind::Vault).0, 1.3, 0.15);
    // From 8 m/s down to 3, at 4 m/s².
    assert_near(figures(JumpKind::Slide).1, (64.0 - 9.0) / 8.0, 0.1);
}

#[test]
fn platformer_arcs_are_at_full_speed() {
    let (level, player) = with_player(PieceKind::Player2D);
    let expected = [
        (JumpKind::Tap, 1.0, 6.0 * 0.4),
        (JumpKind::Full, 4.0, 6.0 * 0.8),
    ];
    assert_jumps(&level, player, &expected);
}

#[test]
fn a_runner_jumps_again_at_the_top() {
    let (level, player) = with_player(PieceKind::Runner2D);
    let double_time = 2.0 / 3.0 + (8.0_f64 / 36.0).sqrt();
    let expected = [
        (JumpKind::Full, 2.0, 8.0 * 2.0 / 3.0),
        (JumpKind::Double, 4.0, 8.0 * double_time),
    ];
    assert_jumps(&level, player, &expected);
}

#[test]
fn an_arc_leaves_the_feet_the_way_the_character_faces() {
    let mut level = Playground::empty();
    let player = level.add(PieceKind::Player, [4.0, 7.0, -2.0], [1.0; 3]);
    tilt(&mut level, player, Vector3::y(), 90.0);
    let jump = Overlay::of(&level.scene.graph).jumps(player).remove(1);
    assert!((jump.points[0] - Vector3::new(4.0, 7.0, -2.0)).norm() < 1e-3);
    let end = jump.points.last().unwrap();
    assert!(
        end.x > 7.0 && end.y < 7.0 && (end.z + 2.0).abs() < 1e-3,
        "{end}"
    );
}

#[test]
fn an_arc_goes_along_the_plane_that_the_character_is_locked_to() {
    for yaw in [0.0, 30.0, 180.0] {
        let (mut level, player) = with_player(PieceKind::Player);
        let range = |level: &Playground| Overlay::of(&level.scene.graph).jumps(player)[1].range;
        let free = range(&level).unwrap();
        tilt(&mut level, player, Vector3::y(), yaw);
        let movement = level.scene.graph[player].try_get_script_mut::<PlayerMovement>();
        *movement.unwrap().plane_normal = Vector3::z();
        assert_near(range(&level).unwrap().into(), free.into(), 0.01);
    }
}

#[test]
fn a_jump_with_no_gravity_is_no_arc() {
    let (mut level, player) = with_player(PieceKind::Player);
    level.scene.graph.physics.gravity = Vector3::zeros().into();
    assert_jumps(&level, player, &[]);
}

#[test]
fn a_ramps_marking_flips_at_the_limit() {
    let cases = [
        (PieceKind::Player, PieceKind::Ramp, Vector3::x(), 45.0),
        (PieceKind::Player2D, PieceKind::Ramp2D, Vector3::z(), 50.0),
    ];
    for (player, kind, axis, limit) in cases {
        let (mut level, _) = with_player(player);
        let ramp = level.add(kind, [20.0, 0.0, 0.0], [8.0, 0.2, 8.0]);
        for (degrees, marking) in [(limit - 0.1, Marking::Walkable), (limit, Marking::Sliding)] {
            tilt(&mut level, ramp, axis, degrees);
            let slope = Overlay::of(&level.scene.graph).slope(ramp).unwrap();
            assert_near(slope.degrees.into(), degrees.into(), 0.01);
            assert_eq!((slope.limit, slope.marking), (limit, marking));
            // Away from the ramp's thin ends, which have slopes of their own.
            let mut on_top = surfaces(&level);
            on_top.retain(|line| (line.ends[0].y + line.ends[1].y).abs() < 4.0);
            assert!(!on_top.is_empty() && on_top.iter().all(|line| line.marking == marking));
        }
    }
}

#[test]
fn the_limit_is_the_players_own() {
    let (mut level, player) = with_player(PieceKind::Player);
    let ramp = level.add(PieceKind::Ramp, [20.0, 0.0, 0.0], [3.0, 0.5, 6.0]);
    let script = level.scene.graph[player].try_get_script_mut::<PlayerMovement>();
    script.unwrap().slope_limit = 20.0.into();
    let slope = Overlay::of(&level.scene.graph).slope(ramp).unwrap();
    assert_eq!((slope.limit, slope.marking), (20.0, Marking::Sliding));
}

#[test]
fn a_wall_is_climbable_only_for_a_climber() {
    let (mut level, player) = with_player(PieceKind::Player);
    level.add(PieceKind::ClimbableWall, [0.0, 2.0, 5.0], [4.0, 4.0, 1.0]);
    assert_eq!(
        markings(&level),
        [Marking::Walkable, Marking::Climbable].into()
    );

    let node = &mut level.scene.graph[player];
    let is_climber = |script: &Script| script.cast::<WallClimber>().is_some();
    let index = node.scripts().position(is_climber).unwrap();
    node.replace_script(index, None);
    assert_eq!(markings(&level), [Marking::Walkable].into());
}

#[test]
fn a_ball_is_walkable_on_its_cap_and_slides_round_it() {
    let (mut level, _) = with_player(PieceKind::Player);
    let graph = &mut level.scene.graph;
    let ball = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::ball(4.0));
    let base = BaseBuilder::new().with_child(ball.build(graph));
    RigidBodyBuilder::new(base)
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    assert_eq!(
        markings(&level),
        [Marking::Walkable, Marking::Sliding].into()
    );
    for line in surfaces(&level) {
        let middle = line.ends[0].lerp(&line.ends[1], 0.5);
        assert_near(middle.norm().into(), 4.0, 0.05);
        let height = middle.y - 4.0 * 45_f32.to_radians().cos();
        let side = if line.marking == Marking::Walkable {
            1.0
        } else {
            -1.0
        };
        assert!(height * side > -0.03, "{line:?}");
    }
}

#[test]
fn covered_2d_ground_is_not_marked() {
    let (mut level, _) = with_player(PieceKind::Player2D);
    level.add(PieceKind::Block2D, [0.0, -0.5, 0.0], [10.0, 1.0, 1.0]);
    level.add(PieceKind::Block2D, [3.0, 0.5, 0.0], [2.0, 1.0, 1.0]);
    let length_at = |height: f32| {
        let mut lines = surfaces(&level);
        lines.retain(|line| (line.ends[0].y - height).abs() < 0.05);
        let lengths = lines
            .iter()
            .map(|line| (line.ends[0] - line.ends[1]).norm());
        f64::from(lengths.sum::<f32>())
    };
    assert_near(length_at(0.0), 8.0, 0.01);
    assert_near(length_at(1.0), 2.0, 0.01);
}

#[test]
fn a_small_budget_thins_the_lines_and_leaves_out_no_block() {
    let (mut level, _) = with_player(PieceKind::Player);
    for step in 0..50_u8 {
        level.add(PieceKind::Block, [0.0, step.into(), 0.0], [16.0, 0.2, 16.0]);
    }
    assert!(surfaces(&level).len() > 1_500);
    let lines = Overlay::of(&level.scene.graph).surfaces(700);
    let heights: HashSet<_> = lines.iter().map(|line| line.ends[0].y as u8).collect();
    assert!(lines.len() <= 700);
    assert_eq!(heights.len(), 50);
}

#[test]
fn a_ladders_exit_is_where_the_climber_steps_off() {
    let mut level = Playground::with_floor();
    level.add(PieceKind::Player, [0.0; 3], [1.0; 3]);
    level.add(PieceKind::Ladder, [0.0, 1.0, 1.85], [0.9, 2.0, 0.3]);
    level.add(PieceKind::Ladder, [0.0, 3.0, 1.85], [0.9, 2.0, 0.3]);
    let [free] = Overlay::of(&level.scene.graph).ladders()[..] else {
        panic!("two pieces end to end are one ladder");
    };
    assert_eq!(free.exit, None);
    assert!((free.side + Vector3::z()).norm() < 1e-4);
    assert_near(free.top.y.into(), 4.0 - 0.9, 0.01);

    level.add(PieceKind::Block, [0.0, 2.0, 4.0], [4.0; 3]);
    let exit = Overlay::of(&level.scene.graph).ladders()[0].exit.unwrap();
    assert!(
        (exit - Vector3::new(0.0, 4.0, 2.35)).norm() < 0.02,
        "{exit}"
    );
    let rows = play(&mut level.start(), ahead(1.0), 3.0);
    let is_up = |row: &&Row| row.state == MovementState::Grounded && row.feet[1] > 3.0;
    let arrival = rows.iter().find(is_up).unwrap();
    assert_near(arrival.feet[2], exit.z.into(), 0.1);
}

#[test]
fn a_platforms_path_visits_its_waypoints_and_comes_home() {
    let mut level = Playground::empty();
    let lift = level.add(PieceKind::MovingPlatform, [1.0, 2.0, 3.0], [3.0, 0.5, 3.0]);
    let script = level.scene.graph[lift].try_get_script_mut::<MovingPlatform>();
    script.unwrap().waypoints = vec![Vector3::y() * 4.0, Vector3::new(5.0, 4.0, 0.0)].into();
    let (home, up, over) = ([1.0, 2.0, 3.0], [1.0, 6.0, 3.0], [6.0, 6.0, 3.0]);
    let expected = [home, up, over, up, home].map(Vector3::from);
    assert_eq!(Overlay::of(&level.scene.graph).platform_paths(), [expected]);
}

#[test]
fn with_no_player_it_says_so_and_marks_nothing() {
    let level = Playground::with_floor();
    let overlay = Overlay::of(&level.scene.graph);
    assert!(overlay.fault().unwrap().contains("no player"));
    assert!(overlay.surfaces(100).is_empty());
}
