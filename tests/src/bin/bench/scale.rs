//! Rollback, crowds on every core, and long 2D levels.

use crate::{
    course::{heading, jump_phase, Block, Course, Run},
    engine::{Extras, Field, Setting, JUMP_HOLD},
    rounds, size, USUAL,
};
use fyrox::core::algebra::Vector3;
use std::time::Instant;
use surefoot::Intent;
use surefoot_core::{
    crowd::{step, Member},
    math::{from_engine, Vec3},
    rules::{Motion, Surroundings},
};
use surefoot_tools::internal::course_of;

fn intent(character: u32, tick: u32) -> Intent {
    let (way, phase) = (heading(character, tick), jump_phase(character, tick));
    Intent::moving(way.x, -way.z).with_jump(phase < JUMP_HOLD && phase <= tick)
}

/// The mean and the 99th percentile, in milliseconds.
fn describe(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    format!(
        "mean {:.3} ms, 99 in 100 under {:.3} ms",
        mean * 1e3,
        seconds[seconds.len() * 99 / 100] * 1e3
    )
}

/// After each of the engine's ticks: one restore, then eight ticks played again and each saved.
pub fn rollback() {
    for (name, extras) in [("no moves", Extras::None), ("five moves", Extras::Moves)] {
        let mut field = Field::new(
            &Course::town(20),
            Setting {
                characters: 4,
                extras,
                ..USUAL
            },
        );
        field.load();
        let (mut saved, mut seconds) = (Vec::new(), Vec::new());
        for tick in 0..1200 {
            let give = |timeline: &mut surefoot::Timeline, tick| {
                (0..)
                    .zip(&field.bodies)
                    .for_each(|(index, body)| timeline.set_intent(*body, intent(index, tick)));
            };
            field.simulation.with_timeline(|timeline| {
                saved.push(timeline.save());
                if tick >= 8 {
                    let started = Instant::now();
                    timeline.restore(&saved[tick as usize - 8]);
                    for again in tick - 8..tick {
                        give(timeline, again);
                        timeline.replay_tick();
                        saved[again as usize + 1] = timeline.save();
                    }
                    seconds.push(started.elapsed().as_secs_f64());
                }
                give(timeline, tick);
            });
            field.simulation.step(Intent::default());
        }
        println!("4 players with {name}, 8 ticks back: {}", describe(seconds));
    }
}

pub fn on_all_cores() {
    for course in [Course::flat(), Course::town(20), Course::terrain(128)] {
        let mut field = Field::new(
            &course,
            Setting {
                characters: 1,
                ..USUAL
            },
        );
        field.load();
        let (level, _) = course_of(&field.simulation, field.bodies[0]).expect("a character");
        let run = |threads| {
            let member = |index| Member::new(Motion::at(from_engine(course.start(index)), Vec3::Z));
            let (mut members, mut clock): (Vec<_>, _) =
                ((0..size(10_000, 20)).map(member).collect(), level.clock);
            let ticks = (0..180).map(|tick| {
                (0..)
                    .zip(&mut members)
                    .for_each(|(index, member)| member.intent = intent(index, tick));
                clock = clock.advanced(level.dt);
                let started = Instant::now();
                step(
                    &mut members,
                    &level.rules,
                    Surroundings {
                        world: &level.world,
                        clock,
                        dt: level.dt,
                    },
                    None,
                    threads,
                );
                started.elapsed().as_secs_f64()
            });
            Run {
                ticks: ticks.collect(),
                ..Run::default()
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let [one, all] =
            [1, cores].map(|threads| Run::best(&[(); 3].map(|()| run(threads))).mean_tick() * 1e3);
        println!(
            "{}  10,000 characters: {one:.2} ms on one core, {all:.2} ms on {cores}",
            course.name
        );
    }
}

/// One player, and a row of blocks that goes on and on.
pub fn in_long_2d_levels() {
    for (count, is_fixed) in [(800, false), (8000, false), (32_000, false), (8000, true)] {
        let mut course = Course::flat();
        course
            .blocks
            .extend((0..size(count, 100)).map(|index| Block::Cuboid {
                size: Vector3::new(1.0, 0.4, 9.0),
                pose: Vector3::new(3.0 * index as f32 - 90.0, 0.0, 3.0).into(),
            }));
        let setting = Setting {
            characters: 1,
            ticks: 120,
            is_2d: true,
            is_fixed,
            ..USUAL
        };
        let runs: Vec<_> = (0..rounds())
            .map(|_| Field::new(&course, setting).run().scripts)
            .collect();
        let mut ticks = Run::best(&runs).ticks.clone();
        ticks.sort_by(f64::total_cmp);
        println!(
            "2D, {count} {}colliders: a median tick of {:.1} us",
            if is_fixed { "fixed " } else { "" },
            ticks[ticks.len() / 2] * 1e6
        );
    }
}
