//! The hero's soles. `--nocapture` prints the figures that `docs/performance.md` gives.

use super::*;
use crate::playground::ahead;
use surefoot::{MovingPlatform, Surface};

/// A sole is planted while the clip alone has it this near the character's feet, in metres.
const PLANTED: f32 = 0.015;
/// From its hip to its ankle, when straight.
const LEG: f32 = 0.56;

/// Treads 0.3 m deep that each rise by `rise`, from 1 m ahead.
pub fn stairs(rise: f32) -> Playground {
    let mut playground = Playground::empty();
    playground.add(PieceKind::Block, [0.0, -10.0, -4.0], [8.0, 20.0, 10.0]);
    for step in (1..90).map(|step| step as f32) {
        playground.add(
            PieceKind::Block,
            [0.0, rise * step - 10.0, 0.85 + 0.3 * step],
            [8.0, 20.0, 0.3],
        );
    }
    playground
}

#[derive(Debug, Default)]
struct Figures {
    /// The furthest that a planted sole's lowest point is from the ground, in metres.
    gap: f32,
    /// How far planted soles have slid, as a share of the distance run.
    sliding: f32,
    /// The share of planted frames in which a straight leg behind the body no longer reaches the ground.
    lifted_early: f32,
}

/// Draws two frames in each tick, with contact and without. `drift` is the ground's velocity.
fn measure(make: impl Fn() -> Simulation, intent: Intent, drift: Vector3<f32>) -> [Figures; 2] {
    let mut twins = [make(), make()];
    *movement(&mut twins[1]).limb_contact = false;
    twins.iter_mut().for_each(|twin| show(twin, intent, 0.7));
    let soles = twins.each_ref().map(Part::soles);
    let (mut figures, start) = (
        [(); 2].map(|()| Figures::default()),
        twins[0].character().unwrap().feet(),
    );
    let mut before: [[Option<Vec<Vector3<f32>>>; 2]; 2] = Default::default();
    let mut planted_frames = 0;
    for _ in 0..180 {
        twins.iter_mut().for_each(|twin| twin.step(intent));
        assert_eq!(twins[0].row().unwrap(), twins[1].row().unwrap());
        draw_between_ticks(&mut twins[1], 1.0);
        let floor = twins[1].character().unwrap().feet().y;
        let is_planted = soles[1]
            .each_ref()
            .map(|sole| least(sole.drawn(&twins[1]).iter().map(|point| point.y - floor)) < PLANTED);
        for (share, twin, side) in [0.5, 1.0]
            .into_iter()
            .flat_map(|share| (0..4).map(move |at| (share, at / 2, at % 2)))
        {
            if side == 0 {
                draw_between_ticks(&mut twins[twin], share);
            }
            let points = is_planted[side].then(|| soles[twin][side].drawn(&twins[twin]));
            if let Some(points) = &points {
                planted_frames += 1;
                let gap = least(
                    points
                        .iter()
                        .map(|point| height_over_ground(&twins[twin], *point)),
                );
                let ankle = drawn_at(&twins[twin], ["FootL", "FootR"][side]);
                let from_hip = ankle - drawn_at(&twins[twin], ["ThighL", "ThighR"][side]);
                if twin == 0 && gap > 0.02 && from_hip.z < -0.2 && from_hip.norm() > 0.98 * LEG {
                    figures[twin].lifted_early += 1.0;
                } else {
                    figures[twin].gap = figures[twin].gap.max(gap.abs());
                }
                // A foot that rolls has one point that stays.
                let moves = before[twin][side].iter().flatten().zip(points);
                let slid = moves.map(|(from, to)| (to - from - drift / 120.0).xz().norm());
                figures[twin].sliding += slid.reduce(f32::min).unwrap_or(0.0);
            }
            before[twin][side] = points;
        }
    }
    assert!(planted_frames > 200, "{planted_frames}");
    figures[0].lifted_early /= planted_frames as f32 / 2.0;
    let distance = (twins[0].character().unwrap().feet() - start - drift * 3.0).norm();
    let per_metre = if distance > 1.0 {
        distance.recip()
    } else {
        0.0
    };
    figures
        .iter_mut()
        .for_each(|figures| figures.sliding *= per_metre);
    figures
}

#[track_caller]
fn assert_meets_targets(name: &str, [with, without]: [Figures; 2], may_lift_early: bool) {
    let text = |figures: &Figures| {
        format!(
            "{:.1} cm, {:.1}%",
            100.0 * figures.gap,
            100.0 * figures.sliding
        )
    };
    let early = 100.0 * with.lifted_early;
    println!(
        "{name}: {}, {early:.0}% lifted early; without contact {}",
        text(&with),
        text(&without)
    );
    assert!(with.gap < 0.02 && with.sliding < 0.05, "{name}: {with:?}");
    assert!(
        early <= if may_lift_early { 20.0 } else { 0.0 },
        "{name}: {with:?}"
    );
}

#[test]
fn soles_lie_on_slopes_and_stay_put() {
    for degrees in [
        [0.0; 3],
        [-30.0, 0.0, 0.0],
        [30.0, 0.0, 0.0],
        [0.0, 0.0, 30.0],
        [-40.0, 0.0, 0.0],
    ] {
        for stick in [0.0, 0.5, 1.0] {
            let make = || Playground::slope(degrees).start_with_hero();
            let name = format!("slope {degrees:?}, stick {stick}");
            assert_meets_targets(&name, measure(make, ahead(stick), Vector3::zeros()), false);
        }
    }
}

#[test]
fn soles_are_on_the_treads_of_stairs() {
    for (rise, stick) in [(0.18, 0.5), (0.18, 1.0), (-0.18, 0.5), (-0.18, 1.0)] {
        let figures = measure(
            || stairs(rise).start_with_hero(),
            ahead(stick),
            Vector3::zeros(),
        );
        assert_meets_targets(
            &format!("stairs {rise}, stick {stick}"),
            figures,
            rise > 0.0,
        );
    }
}

#[test]
fn soles_stay_put_at_other_speeds_and_on_what_moves() {
    for speed in [3.5, 6.5] {
        let make = || {
            let mut simulation = Playground::with_floor().start_with_hero();
            let script = movement(&mut simulation);
            (*script.root_motion, *script.run_speed) = (false, speed);
            simulation
        };
        assert_meets_targets(
            &format!("{speed} m/s"),
            measure(make, ahead(1.0), Vector3::zeros()),
            false,
        );
    }
    let drift = Vector3::new(2.0, 0.0, -1.0);
    for is_belt in [false, true] {
        let make = || {
            let mut playground = Playground::empty();
            let kind = if is_belt {
                PieceKind::Conveyor
            } else {
                PieceKind::MovingPlatform
            };
            let ground = playground.add(kind, [0.0, -0.5, 0.0], [80.0, 1.0, 80.0]);
            let ground = &mut playground.scene.graph[ground];
            if let Some(platform) = ground.try_get_script_mut::<MovingPlatform>() {
                (*platform.waypoints, *platform.drift) = (Vec::new(), drift);
            } else {
                *ground.try_get_script_mut::<Surface>().unwrap().conveyor = drift;
            }
            playground.start_with_hero()
        };
        assert_meets_targets(
            &format!("moving, belt {is_belt}"),
            measure(make, ahead(1.0), drift),
            false,
        );
    }
}

#[test]
fn a_standing_sole_lies_flat_on_a_slope_with_the_hips_lowered() {
    let hips_over_feet = |degrees| {
        let mut simulation = Playground::slope([0.0, 0.0, degrees]).start_with_hero();
        show(&mut simulation, ahead(0.0), 2.0);
        for point in Part::soles(&simulation)
            .iter()
            .flat_map(|sole| sole.drawn(&simulation))
        {
            assert!(
                height_over_ground(&simulation, point).abs() < 0.01,
                "{degrees}"
            );
        }
        drawn_at(&simulation, "Hips").y - simulation.character().unwrap().feet().y
    };
    assert!(hips_over_feet(35.0) < hips_over_feet(0.0) - 0.1);
}

#[test]
fn a_sliding_body_has_both_soles_on_the_slope_and_no_leg_folded_flat() {
    let mut playground = Playground::slope([55.0, 0.0, 0.0]);
    let hero = playground.add_prefab("player");
    playground.scene.graph[hero].set_position(Vector3::y() * 0.2);
    let mut simulation = playground.start();
    show(&mut simulation, ahead(0.0), 1.0);
    assert_eq!(simulation.row().unwrap().state_name, "sliding");
    for sole in Part::soles(&simulation).map(|sole| sole.drawn(&simulation)) {
        let gap = least(
            sole.iter()
                .map(|point| height_over_ground(&simulation, *point)),
        );
        let hips = drawn_at(&simulation, "Hips");
        let from_hips = least(sole.iter().map(|point| (point - hips).norm()));
        assert!(
            (gap * 55.0_f32.to_radians().cos()).abs() < 0.03 && from_hips > 0.3,
            "{gap}, {from_hips}"
        );
    }
}

#[test]
fn one_foot_goes_down_a_step_but_not_down_a_cliff() {
    for (drop, expected) in [(0.2, -0.2), (5.0, 0.0)] {
        let mut playground = Playground::empty();
        playground.add(PieceKind::Block, [4.99, -5.0, 0.0], [10.0, 10.0, 10.0]);
        playground.add(PieceKind::Block, [0.0, -drop - 0.5, 0.0], [10.0, 1.0, 10.0]);
        let mut simulation = playground.start_with_hero();
        show(&mut simulation, ahead(0.0), 1.0);
        let [left, right] = Part::soles(&simulation)
            .map(|sole| least(sole.drawn(&simulation).iter().map(|point| point.y)));
        assert!(
            left.abs() < 0.01 && (right - expected).abs() < 0.01,
            "{left}, {right}"
        );
    }
}

#[test]
fn drawing_changes_no_trace_and_no_bone() {
    let intent = |tick: u32| ahead(1.0).with_jump(tick % 100 > 80);
    let [drawn, undrawn] = [true, false].map(|is_drawn| {
        let mut playground = stairs(0.18);
        playground.add(PieceKind::ClimbableWall, [0.0, 5.0, 12.0], [8.0, 14.0, 2.0]);
        let mut simulation = playground.start_with_hero();
        let play = |tick| {
            simulation.step(intent(tick));
            if is_drawn {
                draw_between_ticks(&mut simulation, 0.3);
            }
            let nodes = simulation.scene().graph.traverse_iter(simulation.player());
            let pose: Vec<_> = nodes
                .map(|(_, node)| node.local_transform().matrix())
                .collect();
            (simulation.row().unwrap(), pose)
        };
        (0..400).map(play).collect::<Vec<_>>()
    });
    assert!(drawn.iter().any(|(row, _)| row.state_name == "climbing"));
    assert!(drawn == undrawn);
}
