//! Changes of state: at once, smoothly, and under roofs.

use super::*;
use fyrox::{core::algebra::UnitQuaternion, generic_animation::value::TrackValue};
use std::ops::Range;
use surefoot::trial::Row;

/// A change of state is over in so many ticks.
const SETTLING: usize = 26;

/// A wall that is climbed and pulled up from, 35 m ahead.
fn course(subject: &Subject) -> Simulation {
    let mut playground = Playground::with_floor();
    playground.add(
        PieceKind::ClimbableWall,
        [0.0, 2.0, 45.0],
        [20.0, 4.0, 20.0],
    );
    subject.start_in(playground)
}

fn tour() -> impl Iterator<Item = Intent> {
    let (stand, run) = (ahead(0.0), ahead(1.0));
    let script = [
        (stand.with_jump(true), 110),
        (run, 40),
        (run.with_jump(true), 80),
        (holding(run, "sprint"), 70),
        (run, 30),
        (holding(run, "crouch"), 40),
        (run, 30),
        (holding(run, "dash"), 40),
        (run.with_jump(true), 4),
        (holding(run, "crouch"), 5),
        (run, 500),
    ];
    script
        .into_iter()
        .flat_map(|(intent, ticks)| std::iter::repeat_n(intent, ticks))
}

/// In radians a second squared, from three ticks' rotations.
fn acceleration(turns: &[UnitQuaternion<f32>]) -> f32 {
    let spin = |at: usize| (turns[at + 1] / turns[at]).scaled_axis();
    (spin(1) - spin(0)).norm() * 3600.0
}

/// The hardest that a state's clips turn any joint. Under a still stick, only its first clip plays.
fn hardest_in(graph: &Graph, state: &str, is_moving: bool) -> f32 {
    let layer = &machine_node(graph).machine().layers()[0];
    let (state, _) = layer.find_state_by_name_ref(state).unwrap();
    let own = layer.animations_of_state(state).map(|it| &clips(graph)[it]);
    let own: Vec<_> = own.collect();
    let is_still = |name| own.len() == 1 || ["idle", "crouch"].contains(&name);
    let mut hardest = 0.0_f32;
    for clip in own.iter().filter(|clip| is_moving || is_still(clip.name())) {
        for track in clip.tracks_data().data_ref().tracks() {
            let times = (0..=(clip.length() * 60.0) as usize).map(|tick| tick as f32 / 60.0);
            let turn = |time| match track.fetch(clip.time_slice().start + time)?.value {
                TrackValue::UnitQuaternion(turn) => Some(turn),
                _ => None,
            };
            let turns: Vec<_> = times.map_while(turn).collect();
            hardest = turns.windows(3).map(acceleration).fold(hardest, f32::max);
        }
    }
    hardest
}

#[test]
fn no_joint_accelerates_at_a_change_of_state_more_than_twice_as_hard_as_in_its_clips() {
    for subject in Subject::all() {
        let worst = hardest_change(course(subject));
        println!("{}: acceleration at worst {worst:.2} times", subject.name);
        assert!(worst <= 2.0, "{}: {worst}", subject.name);
    }
}

/// Against the hardest in the clips on either side of it.
fn hardest_change(mut simulation: Simulation) -> f32 {
    let bones = bones(&simulation.scene().graph);
    let (mut rows, mut turns) = (Vec::new(), vec![Vec::new(); bones.len()]);
    for intent in [ahead(0.0); 3].into_iter().chain(tour()) {
        simulation.step(intent);
        rows.push((simulation.row().unwrap().animation.unwrap(), intent));
        for (bone, turns) in bones.iter().zip(&mut turns) {
            turns.push(**simulation.scene().graph[*bone].local_transform().rotation());
        }
    }
    let changes: Vec<_> = (3..rows.len())
        .filter(|at| rows[*at].0 != rows[at - 1].0)
        .collect();
    assert!(changes.len() >= 16, "{}", changes.len());
    let hardest = |ticks: Range<usize>| {
        let each = turns
            .iter()
            .flat_map(|it| it[ticks.start - 2..ticks.end].windows(3));
        each.map(acceleration).fold(0.0, f32::max)
    };
    // A state's part of the tour ends at the next change of state, or of the stick.
    let end_of = |at: usize| {
        let same = |it: &&(String, Intent)| it.0 == rows[at].0 && it.1.stick == rows[at].1.stick;
        at + rows[at..].iter().take_while(same).count()
    };
    // A gait may be played faster than it was made, so what it does once it has settled counts too.
    let within = |state: &str, is_moving: bool| {
        let visits = changes
            .iter()
            .filter(|at| rows[**at].0 == state && (rows[**at].1.stick.y > 0.0) == is_moving);
        let settled = visits
            .map(|at| at + SETTLING..end_of(*at))
            .filter(|it| !it.is_empty());
        settled.map(hardest).fold(
            hardest_in(&simulation.scene().graph, state, is_moving),
            f32::max,
        )
    };
    let mut worst = 0.0_f32;
    for &at in &changes {
        let during = hardest(at..end_of(at).min(at + SETTLING));
        let [from, to] = [&rows[at - 1].0, &rows[at].0];
        let within = [from, to].map(|state| within(state, rows[at].1.stick.y > 0.0));
        let ratio = during / within[0].max(within[1]);
        println!("{from} to {to}: {during:.0} against {within:.0?}, {ratio:.2} times");
        worst = worst.max(ratio);
    }
    worst
}

#[test]
fn the_right_state_shows_in_the_tick_that_its_move_starts() {
    Subject::all()
        .iter()
        .map(course)
        .for_each(assert_shows_each_move);
}

fn assert_shows_each_move(mut simulation: Simulation) {
    let mut seen = Vec::new();
    for intent in tour() {
        simulation.step(intent);
        let is_on = |name| simulation.character().unwrap().is_move_on(name);
        let Row {
            state, animation, ..
        } = simulation.row().unwrap();
        let expected: &[_] = match state {
            MovementState::Dashing => &["dash"],
            MovementState::Climbing => &["climb"],
            MovementState::Mantling => &["mantle"],
            _ if is_on("crouching") => &["crouch"],
            MovementState::Jumping => &["jump"],
            // A fall from the ground shows only once it is more than a kerb's.
            MovementState::Falling => &["fall", "move"],
            _ if is_on("sprinting") => &["sprint"],
            _ => &["move", "land"],
        };
        let animation = animation.unwrap();
        assert!(expected.contains(&&*animation), "{animation} in {state}");
        seen.push(expected[0]);
    }
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 8, "{seen:?}");
}

/// How far any bone is drawn up into a slab that starts 5 m ahead, as a script is played.
fn deepest_in_roof(subject: &Subject, height: f32, intent: impl Fn(f32) -> Intent) -> f32 {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Block, [0.0, height + 2.0, 8.0], [8.0, 4.0, 6.0]);
    let mut simulation = subject.start_in(playground);
    let (bones, mut deepest) = (bones(&simulation.scene().graph), f32::MIN);
    for _ in 0..600 {
        let z = simulation.character().unwrap().feet().z;
        show(&mut simulation, intent(z), 0.017);
        for bone in &bones {
            let place = simulation.scene().graph[*bone].global_position();
            deepest = deepest.max(least([place.y - height, place.z - 5.0, 11.0 - place.z]));
        }
    }
    assert!(simulation.character().unwrap().feet().z > 11.0);
    deepest
}

#[test]
fn no_bone_is_drawn_far_inside_a_roof() {
    for subject in Subject::all() {
        let mut simulation = subject.start_in(Playground::with_floor());
        let size = simulation.character().unwrap().size();
        show(&mut simulation, holding(ahead(0.0), "crouch"), 0.1);
        let low = simulation.character().unwrap().size().y;
        // It crouches in the last moment, and lets go of the button under the roof.
        let crouching = |z: f32| match (4.85 - 0.5 * size.x..6.0).contains(&z) {
            true => holding(ahead(1.0), "crouch"),
            false => ahead(1.0),
        };
        let jumping = |z: f32| ahead(1.0).with_jump(z > 6.0 && z.fract() < 0.7);
        let depths = [
            deepest_in_roof(subject, low + 0.03, crouching),
            deepest_in_roof(subject, size.y + 0.3, jumping),
        ];
        println!(
            "{}: inside a roof, crouching and jumping: {depths:.3?} m",
            subject.name
        );
        assert!(
            depths.iter().all(|depth| *depth < 0.1),
            "{}: {depths:?}",
            subject.name
        );
    }
}

#[test]
fn no_knee_of_a_hanging_body_is_in_the_wall() {
    for subject in Subject::all() {
        let standing = subject.start_in(Playground::with_floor());
        let top = standing.character().unwrap().size().y + 0.9;
        let mut playground = Playground::with_floor();
        playground.add(PieceKind::Block, [0.0, 0.5 * top, 2.0], [40.0, top, 2.0]);
        let mut simulation = subject.start_in(playground);
        show(&mut simulation, ahead(1.0), 0.5);
        show(&mut simulation, ahead(1.0).with_jump(true), 1.2);
        // An animator's control bones may be anywhere.
        let mut bones = Vec::from_iter(Vertices::of(&simulation).0.iter().map(|it| it.0));
        bones.dedup();
        let mut deepest = f32::MIN;
        for tick in 0..120 {
            show(&mut simulation, going(f32::from(tick > 30), 0.0), 0.017);
            assert_eq!(simulation.row().unwrap().state, MovementState::Hanging);
            let places = bones
                .iter()
                .map(|it| simulation.scene().graph[*it].global_position());
            let of_legs = places.filter(|place| place.y < top - 0.9);
            deepest = of_legs.fold(deepest, |deepest, place| deepest.max(place.z - 1.0));
        }
        println!("{}: inside a wall, hanging: {deepest:.3} m", subject.name);
        assert!(
            (-0.3..0.01).contains(&deepest),
            "{}: {deepest}",
            subject.name
        );
    }
}

#[test]
fn a_crouch_with_only_standing_clips_is_drawn_under_the_roof() {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Block, [0.0, 3.1, 8.0], [8.0, 4.0, 12.0]);
    let hero = Subject::hero().add_to(&mut playground);
    let graph = &mut playground.scene.graph;
    *graph[hero].try_get_script_mut::<Croucher>().unwrap().height = 1.05;
    clips_mut(graph).retain(|clip| ["idle", "run"].contains(&clip.name()));
    *machine_mut(graph) = Machine::new();
    let mut simulation = playground.start();
    show(&mut simulation, holding(ahead(1.0), "crouch"), 2.0);
    let body = Vertices::of(&simulation);
    for _ in 0..40 {
        show(&mut simulation, ahead(0.5), 0.017);
        assert!(simulation.character().unwrap().feet().z > 3.0);
        let heights = || body.drawn(&simulation).into_iter().map(|point| point.y);
        let (lowest, highest) = (least(heights()), -least(heights().map(|y| -y)));
        assert!(lowest > -0.1 && highest < 1.2, "{lowest} to {highest}");
    }
}
