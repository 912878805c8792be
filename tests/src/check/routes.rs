//! The route search, on levels whose answer is worked out by hand.

use super::patient;
use crate::support::*;
use std::time::Duration;
use surefoot::{
    trial::{Simulation, Trial},
    MovementState::{self, *},
};
use surefoot_tools::check::{Check, Limit, RouteResult};

fn search(check: &Check, level: &str) -> RouteResult {
    let level = trial(&format!("seconds = 1\n{level}"));
    check
        .run_trial(&level, &mut Simulation::new())
        .unwrap()
        .route
}

/// There is a route, which still works after being written out, and has these states in it.
#[track_caller]
fn assert_route(level: &str, states: &[MovementState]) {
    let route = match search(&patient(), level) {
        RouteResult::Found { trial, .. } => trial,
        other => panic!("{other}\n{level}"),
    };
    let report = Trial::parse(&route.to_toml()).unwrap().run().unwrap();
    assert!(report.rows.last().unwrap().goal);
    for state in states {
        assert!(
            report.rows.iter().any(|row| row.state == *state),
            "never {state}"
        );
    }
}

/// Returns the feet where the search came closest.
#[track_caller]
fn assert_no_route(level: &str) -> [f32; 3] {
    match search(&patient(), level) {
        RouteResult::NotFound {
            closest,
            limit: Limit::Exhausted,
            ..
        } => closest.into(),
        other => panic!("{other}\n{level}"),
    }
}

/// A level in the XY plane, as TOML. In 3D it is a narrow walkway.
struct Level(Space, String);

impl Level {
    /// The player stands on a thin platform that ends at x = 0.
    fn new(space: Space, scripts: &str) -> Self {
        let (world, z) = space.pick(("3d", ", 0"), ("2d", ""));
        let head =
            format!("world = \"{world}\"\ncharacter = {{ feet = [-1.5, 0{z}], {scripts} }}\n");
        let length = space.pick(2.0, 4.0);
        Self(space, head).slab([-length, 0.0], 0.0, "")
    }

    fn usual(space: Space) -> Self {
        Self::new(space, space.pick("PlayerMovement = {}", "Player2D = {}"))
    }

    /// A box between two values of X and two of Y.
    fn with(mut self, table: &str, [x0, x1]: [f32; 2], [y0, y1]: [f32; 2], more: &str) -> Self {
        let (depth, z) = self.0.pick((", 0.6", ", 0"), ("", ""));
        let (width, height, x, y) = (x1 - x0, y1 - y0, (x0 + x1) / 2.0, (y0 + y1) / 2.0);
        self.1 +=
            &format!("{table}\nbox = [{width}, {height}{depth}]\nat = [{x}, {y}{z}]\n{more}\n");
        self
    }

    /// Too thin to be slid down or jumped from as a wall.
    fn slab(self, span: [f32; 2], top: f32, more: &str) -> Self {
        self.with("[[solid]]", span, [top - 0.1, top], more)
    }

    /// Ends with a slab that starts at `x`, and a low goal too far along it to be touched in passing.
    fn ending_at(self, x: f32, top: f32) -> String {
        let level = self.slab([x, x + 5.0], top, "");
        level
            .with("[goal]", [x + 4.5, x + 5.0], [top, top + 0.2], "")
            .1
    }
}

/// It falls 0.25 m in its 0.1 s of coyote time, rises for 0.4 s and drops 3.75 m in 0.387 s. That
/// is 0.887 s at 6 m/s, and the box is 0.8 m wide: 6.12 m, give or take a tick's 0.1 m.
#[test]
fn a_2d_gap_just_inside_and_just_outside_a_jump() {
    assert_route(&Level::usual(Space::Flat).ending_at(5.95, 0.0), &[Jumping]);
    assert_no_route(&Level::usual(Space::Flat).ending_at(6.3, 0.0));
}

/// The cap leaves an edge 0.25 m past it and 0.1 m down, at 45 degrees, and lands likewise. It falls
/// 0.29 m in its 0.2 s of grace, rises for 0.521 s and drops 1.71 m in 0.482 s. That is 1.203 s at
/// 3 m/s, and twice 0.25 m: 4.11 m.
#[test]
fn a_3d_gap_just_inside_and_just_outside_a_jump() {
    assert_route(&Level::usual(Space::Solid).ending_at(3.95, 0.0), &[Jumping]);
    assert_no_route(&Level::usual(Space::Solid).ending_at(4.3, 0.0));
}

#[test]
fn a_2d_ledge_just_inside_and_just_outside_a_jump_of_4_m() {
    assert_route(&Level::usual(Space::Flat).ending_at(0.0, 3.95), &[Jumping]);
    let [_, y, _] = assert_no_route(&Level::usual(Space::Flat).ending_at(0.0, 4.05));
    assert!((0.0..4.02).contains(&y), "{y}");
}

/// The cap stands on an edge that is up to 0.35 (1 - cos 45) = 0.1 m above its lowest point.
#[test]
fn a_3d_ledge_just_inside_and_just_outside_a_jump_of_2_m() {
    assert_route(&Level::usual(Space::Solid).ending_at(0.0, 2.05), &[Jumping]);
    assert_no_route(&Level::usual(Space::Solid).ending_at(0.0, 2.15));
}

#[test]
fn a_ferry_crosses_a_gap_that_no_jump_does() {
    for space in SPACES {
        let ferry = space.pick("velocity = [2, 0, 0]", "velocity = [2, 0]");
        // It comes by, from behind and below, only after four seconds.
        let level = Level::usual(space).slab([-10.0, -8.0], -1.0, ferry);
        assert_route(&level.ending_at(20.0, -1.5), &[]);
    }
}

#[test]
fn a_lift_reaches_a_ledge_that_no_jump_does() {
    for space in SPACES {
        let lift = space.pick("velocity = [0, 2, 0]", "velocity = [0, 2]");
        let level = Level::usual(space).slab([0.2, 2.2], -8.0, lift);
        assert_route(&level.ending_at(2.5, 15.0), &[]);
    }
}

#[test]
fn a_ladder_is_a_route_only_for_a_ladder_climber() {
    for space in SPACES {
        let mover = space.pick("PlayerMovement = {}", "Player2D = {}");
        let level = |scripts: &str| {
            let (span, turn) = space.pick(([-0.6, 0.0], "yaw = -90"), ([-1.0, 0.0], ""));
            let level = Level::new(space, scripts).with("[[ladder]]", span, [0.0, 9.0], turn);
            level.ending_at(0.0, 9.0)
        };
        assert_route(&level(&format!("{mover}, LadderClimber = {{}}")), &[Ladder]);
        assert_no_route(&level(mover));
    }
}

#[test]
fn a_wall_is_a_route_only_where_it_is_climbable() {
    let level = |more| {
        let level = Level::new(Space::Solid, "PlayerMovement = {}, WallClimber = {}");
        level
            .with("[[solid]]", [0.0, 2.0], [0.0, 9.0], more)
            .ending_at(2.0, 9.0)
    };
    assert_route(&level("climbable = true"), &[Climbing, Mantling]);
    assert_no_route(&level(""));
}

#[test]
fn a_slide_carries_further_than_a_jump() {
    // A chute of 50 degrees from (0, 0) to (19.3, -23).
    let chute =
        Level::usual(Space::Solid).with("[[solid]]", [-5.4, 24.6], [-11.6, -11.5], "tilt = -50");
    assert_route(&chute.ending_at(19.0, -23.0), &[Sliding]);
}

#[test]
fn a_shaft_is_climbed_by_wall_jumps_unless_they_are_turned_off() {
    let level = |scripts| {
        Level::new(Space::Flat, scripts)
            .with("[[solid]]", [-4.0, -3.0], [0.0, 20.0], "")
            .with("[[solid]]", [0.0, 1.0], [0.0, 14.0], "")
            .ending_at(1.0, 14.0)
    };
    assert_route(&level("Player2D = {}"), &[Jumping]);
    assert_no_route(&level("Player2D = { wall_jump_velocity = [0, 0] }"));
}

#[test]
fn a_ledge_of_3_5_m_needs_the_runner_s_second_jump() {
    let level = |jumps| {
        let runner = format!("RunnerJump = {{ max_jumps = {jumps} }}");
        Level::new(Space::Flat, &runner)
            .slab([0.0, 9.0], 0.0, "")
            .ending_at(10.0, 3.5)
    };
    assert_route(&level(2), &[Jumping]);
    assert_no_route(&level(1));
}

#[test]
fn a_route_may_lead_away_from_the_goal_and_drop_through_a_one_way_platform() {
    let level = Level::usual(Space::Flat)
        .with("[[solid]]", [0.0, 1.0], [-0.1, 5.0], "")
        .with("[[solid]]", [-31.0, 1.0], [4.0, 5.0], "")
        .with("[[solid]]", [-31.0, -30.0], [-9.0, 5.0], "")
        .slab([-26.0, -4.0], 0.0, "")
        .slab([-30.0, -26.0], 0.0, "one_way = true")
        .slab([-30.0, 0.0], -3.0, "");
    assert_route(&level.ending_at(0.0, -3.0), &[Falling]);
}

#[test]
fn a_player_that_starts_in_the_goal_has_a_route() {
    for space in SPACES {
        assert_route(
            &Level::usual(space)
                .with("[goal]", [-2.0, 0.0], [0.0, 1.0], "")
                .1,
            &[],
        );
    }
}

#[test]
fn a_search_says_what_ended_it_and_never_that_there_is_no_way() {
    let field = r#"
        world = "3d"
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [900, 1, 900], at = [0, -0.5, 0] }]
        goal = { box = [1, 1, 1], at = [0, 30, 0] }"#;
    let mut hurried = Check::default();
    hurried.time_limit = Duration::ZERO;
    assert_mentions(
        search(&hurried, field),
        &["no route found", "closest point", "time limit"],
    );
    assert_eq!(hurried.progress().share(), 1.0);

    let mut cramped = patient();
    cramped.memory_limit = 100_000;
    assert_mentions(search(&cramped, field), &["no route found", "memory limit"]);

    let cancelled = patient();
    cancelled.progress().cancel();
    let result = search(&cancelled, field);
    // From the body's middle to the goal's underside.
    assert_mentions(result, &["(0.00, 0.0", "28.", "cancelled"]);
}

#[test]
fn a_level_with_no_goal_is_clean_and_one_with_no_player_is_not() {
    assert!(matches!(
        search(&patient(), &Level::usual(Space::Flat).1),
        RouteResult::NoGoal
    ));
    let level = Level::new(Space::Flat, "Player2D = { controlled_by = \"Code\" }");
    assert!(matches!(
        search(&patient(), &level.ending_at(0.0, 0.0)),
        RouteResult::NoPlayer
    ));
}

#[test]
fn a_trial_s_own_input_is_ignored() {
    let level = Level::usual(Space::Solid).ending_at(1.0, 0.0);
    assert_route(&format!("input = [{{ go_to = [-2, 0, 0] }}]\n{level}"), &[]);
}

#[test]
fn a_route_that_a_loose_body_defeats_says_where_and_one_with_room_goes_round() {
    // The plank falls as soon as play starts, and the map holds it still.
    let plank = |level: Level| level.slab([0.5, 7.5], 0.0, "mass = 5").ending_at(8.0, 0.0);
    let result = search(&patient(), &plank(Level::usual(Space::Solid)));
    let RouteResult::NotFound {
        closest,
        limit: Limit::Diverged,
        ..
    } = result
    else {
        panic!("{result}");
    };
    assert!((0.0..8.0).contains(&closest.x), "{result}");
    assert_mentions(result, &["went another way in the engine"]);
    let bridge = "[[solid]]\nbox = [12, 0.1, 1]\nat = [4, -0.05, 2.5]\n";
    assert_route(&(plank(Level::usual(Space::Solid)) + bridge), &[]);
}

#[test]
fn a_time_limit_ends_a_search_at_the_same_point_each_time() {
    let field = r#"
        world = "3d"
        character = { feet = [0, 0, 0], PlayerMovement = {} }
        solid = [{ box = [900, 1, 900], at = [0, -0.5, 0] }]
        goal = { box = [1, 1, 1], at = [440, 0.5, 440] }"#;
    let [first, second] = [(); 2].map(|()| {
        let mut check = Check::default();
        check.time_limit = Duration::from_millis(2);
        (search(&check, field).to_string(), check.progress().places())
    });
    assert_mentions(&first.0, &["time limit"]);
    assert!(first == second && first.1 > 1);
}
