//! Navigators, and members of a `Crowd`, that make trip after trip and avoid each other.

use crate::{
    course::{floor, Course, Run, DT},
    engine::{Extras, Field, Setting, Timings},
    USUAL,
};
use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::{ops::Range, time::Instant};
use surefoot::{Character, Crowd, Intent, NavigationStatus};

/// The town's map grows for less than this. A game's other thread has until each tick is due.
const MAPPING_TICKS: u32 = 1200;
/// Members start this many metres apart on an open floor, and go up to this far from there each way.
const SPACING: f32 = 4.0;
const RANGE: f32 = 15.0;

/// Of each size that is named, or else of all three.
pub fn navigators(sizes: Vec<String>) {
    let known = ["200", "2000", "10000"];
    if let Some(size) = sizes.iter().find(|size| !known.contains(&size.as_str())) {
        crate::refuse(format!("there is no size {size}. Use {}", known.join(", ")));
    }
    let is_wanted = |size: &u32| sizes.is_empty() || sizes.contains(&size.to_string());
    [200, 2000]
        .into_iter()
        .filter(is_wanted)
        .for_each(in_the_town);
    [10_000].into_iter().filter(is_wanted).for_each(in_a_crowd);
}

/// What navigators add to a whole engine tick, over characters that are sent about by code.
fn in_the_town(characters: u32) {
    let (town, first) = (Course::town(20), MAPPING_TICKS as usize);
    let run = |extras| {
        let setting = Setting {
            characters,
            extras,
            ticks: 3 * MAPPING_TICKS,
            paced_ticks: MAPPING_TICKS,
            ..USUAL
        };
        Field::new(&town, setting).run()
    };
    let mean = |run: &Timings, ticks: Range<usize>| {
        let ticks = run.whole.ticks[ticks].into();
        Run {
            ticks,
            ..run.whole.clone()
        }
        .mean_tick()
            * 1e3
    };
    let [code, navigators] = [Extras::None, Extras::Navigator].map(run);
    for (name, run) in [("sent by code", &code), ("navigators", &navigators)] {
        println!(
            "{characters} {name}  first 20 s {:.2} ms  next 40 s {:.2} ms  {:.0} m each  {} arrivals",
            mean(run, 0..first),
            mean(run, first..3 * first),
            run.scripts.metres_each(),
            run.arrivals,
        );
    }
    let added = mean(&navigators, 0..3 * first) - mean(&code, 0..3 * first);
    println!("    they add {added:.2} ms to the mean tick");
}

/// Has a crowd like its node's character, and sends each member on as it arrives.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b2a4c1de-6f03-4d8b-9e57-0c1d2e3f4a03")]
struct Herder {
    size: u32,
    arrivals: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    herd: Option<(Crowd, ChaCha8Rng)>,
}

impl ScriptTrait for Herder {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let side = self.size.isqrt() as usize;
        let home = |index: usize| {
            let [x, z] = [index % side, index / side].map(|at| at as f32 - 0.5 * side as f32);
            Vector3::new(x, 0.002, z) * SPACING
        };
        if self.herd.is_none() {
            let crowd = Character::of(&ctx.scene.graph[ctx.handle]).and_then(Crowd::like);
            self.herd = crowd.map(|mut crowd| {
                (0..self.size as usize).for_each(|index| _ = crowd.add(home(index)));
                (crowd, ChaCha8Rng::seed_from_u64(0))
            });
        }
        let Some((crowd, random)) = &mut self.herd else {
            return Ok(());
        };
        let statuses = crowd.members().map(|member| member.status).enumerate();
        let idle = statuses.filter(|(_, status)| {
            matches!(status, NavigationStatus::Idle | NavigationStatus::Arrived)
        });
        for (index, status) in Vec::from_iter(idle) {
            let [x, z] = [(); 2].map(|()| random.random_range(-RANGE..RANGE));
            crowd.go_to(index, home(index) + Vector3::new(x, 0.0, z));
            self.arrivals += u32::from(status == NavigationStatus::Arrived);
        }
        crowd.step(ctx);
        Ok(())
    }
}

/// A whole engine tick, once all have set out.
fn in_a_crowd(size: u32) {
    let mut course = Course::flat();
    course.blocks = vec![floor(1000.0)];
    let mut field = Field::new(
        &course,
        Setting {
            characters: 1,
            ..USUAL
        },
    );
    field.load();
    let node = field.bodies[0];
    field.simulation.scene_mut().graph[node].add_script(Herder {
        size: crate::size(size, 20),
        ..Herder::default()
    });
    let mut play = |seconds: f32| {
        let (ticks, started) = ((seconds / DT) as u32, Instant::now());
        (0..ticks).for_each(|_| field.simulation.step(Intent::default()));
        started.elapsed().as_secs_f64() * 1e3 / f64::from(ticks)
    };
    let [first, later] = [play(5.0), play(10.0)];
    let herder = field.simulation.scene().graph[node].try_get_script::<Herder>();
    println!(
        "{size} members of a crowd  first 5 s {first:.2} ms  next 10 s {later:.2} ms  {} arrivals",
        herder.map_or(0, |herder| herder.arrivals)
    );
}

/// A place in the town for a character's next trip: on the top of a cube, or between the plots.
pub fn destination(character: u32, trip: u32) -> Vector3<f32> {
    let number = character
        .wrapping_mul(7919)
        .wrapping_add(trip.wrapping_mul(104_729));
    let [i, j] = [number % 20, number / 20 % 20];
    let [x, z] = [i, j].map(|plot| 6.0 * plot as f32 - 57.0);
    if (i + j) % 4 == 0 {
        Vector3::new(x, 2.0, z)
    } else {
        Vector3::new(x + 3.0, 0.0, z + 3.0)
    }
}
