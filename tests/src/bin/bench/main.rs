//! The benchmark. `docs/performance.md` has its method and its figures.

#[path = "../../heap.rs"]
mod heap;

mod animation;
mod course;
mod crowds;
mod engine;
mod imports;
mod limbs;
mod maps;
mod peer;
mod quests;
mod scale;

use course::{Block, Course, Run, TICKS};
use engine::{Extras, Field, Setting};
use fyrox::core::log::Log;
use peer::OnGround;
use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

/// A round of the building takes rapier half a minute.
const LAST_ROUND_STARTS: Duration = Duration::from_secs(45);
const USUAL: Setting = Setting {
    characters: 200,
    ticks: TICKS,
    paced_ticks: 0,
    is_2d: false,
    has_scripts: true,
    extras: Extras::None,
    is_fixed: false,
    has_laps: false,
};

/// With this variable, every part runs at a size that only shows that it works.
const BRIEF: &str = "SUREFOOT_BENCH_BRIEF";

/// `full`, or at most `brief` in a brief run.
fn size<T: Ord>(full: T, brief: T) -> T {
    match std::env::var_os(BRIEF) {
        Some(_) => full.min(brief),
        None => full,
    }
}

fn rounds() -> usize {
    size(5, 1)
}

/// Ends the program over an argument that cannot be used.
fn refuse(cause: impl std::fmt::Display) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(2)
}

fn main() -> ExitCode {
    Log::set_log_info(false);
    if std::env::var_os(BRIEF).is_some() {
        println!("{BRIEF} is set, so the sizes are not as stated and the figures mean nothing.");
    }
    let courses = [
        Course::flat(),
        Course::terrain(128),
        Course::town(20),
        Course::building(size(19, 2)),
    ];
    match std::env::args().nth(1).as_deref() {
        None => {
            courses.iter().for_each(against_rapier);
            among_furniture();
        }
        Some("furnished") => among_furniture(),
        Some("moves") => courses.iter().for_each(with_all_moves),
        Some("map") => maps::maps(std::env::args().skip(2).collect()),
        Some("trips") => maps::trips(std::env::args().skip(2).collect()),
        Some("navigators") => crowds::navigators(std::env::args().skip(2).collect()),
        Some("flags") => quests::quests(),
        Some("engine") => in_whole_ticks(),
        Some("crowd") => in_crowds(),
        Some("level") => in_large_levels(),
        Some("rollback") => scale::rollback(),
        Some("cores") => scale::on_all_cores(),
        Some("level-2d") => scale::in_long_2d_levels(),
        Some("animation") => courses.iter().take(2).for_each(animation::report),
        Some("limbs") => courses.iter().map(Some).chain([None]).for_each(with_limbs),
        Some("imports") => imports::imports(std::env::args().skip(2).collect()),
        Some("memory") => memory(),
        Some(name) => match courses.iter().find(|course| course.name == name) {
            Some(course) => against_rapier(course),
            None => {
                eprintln!("usage: bench [flat | terrain | town | building | furnished | moves | engine | crowd | cores | level | level-2d | rollback | limbs | animation | map [LEVELS] | trips [LEVELS] | navigators [SIZES] | flags | imports | memory]");
                return ExitCode::from(2);
            }
        },
    }
    ExitCode::SUCCESS
}

/// Runs both in turn, round after round, so that both meet the same machine.
fn interleaved(one: impl Fn() -> Run, other: impl Fn() -> Run) -> (Vec<Run>, Vec<Run>) {
    (0..rounds()).map(|_| (one(), other())).unzip()
}

fn against_rapier(course: &Course) {
    let mut runs = [const { Vec::new() }; 3];
    let start = Instant::now();
    while runs[0].len() < rounds() && start.elapsed() < LAST_ROUND_STARTS {
        runs[0].push(Field::new(course, USUAL).run().scripts);
        runs[1].push(peer::run(course, USUAL.characters, OnGround::Pressed));
        runs[2].push(peer::run(course, USUAL.characters, OnGround::Level));
    }
    let [ours, pressed, level] = runs.each_ref().map(|runs| Run::best(runs));
    let describe = |run: &Run| format!("{:.2} us {:.1} m", run.micros_each(), run.metres_each());
    let ratio = |run: &Run| run.mean_tick() / ours.mean_tick();
    println!(
        "{}  surefoot {}  rapier {}  {:.1}x",
        course.name,
        describe(ours),
        describe(pressed),
        ratio(pressed)
    );
    println!(
        "    with no gravity on the ground it takes {}, {:.1} times as long",
        describe(level),
        ratio(level)
    );
}

/// rapier is left out: it would take many minutes. The worst tick is one character's.
fn among_furniture() {
    let course = Course::furnished(size(5, 1));
    let setting = Setting {
        has_laps: true,
        ..USUAL
    };
    let timings = (0..rounds()).map(|_| Field::new(&course, setting).run());
    let (runs, laps): (Vec<_>, Vec<_>) = timings.map(|run| (run.scripts, run.laps)).unzip();
    let best = Run::best(&runs);
    println!(
        "{}  surefoot {:.2} us {:.1} m  worst tick {:.0} us",
        course.name,
        best.micros_each(),
        best.metres_each(),
        Run::worst_tick(&laps) * 1e6
    );
}

fn with_all_moves(course: &Course) {
    let mut runs = [const { Vec::new() }; 3];
    for _ in 0..rounds() {
        for (runs, extras) in
            runs.iter_mut()
                .zip([Extras::None, Extras::Moves, Extras::IdleScripts])
        {
            runs.push(
                Field::new(course, Setting { extras, ..USUAL })
                    .run()
                    .scripts,
            );
        }
    }
    let [none, all, idle] = runs.map(|runs| Run::best(&runs).micros_each());
    println!("{}  no moves {none:.2} us  all moves {all:.2} us  {:.2}x  five idle scripts {idle:.2} us  {:.2}x", course.name, all / none, idle / none);
}

fn with_limbs(course: Option<&Course>) {
    let name = course.map_or("wall", |course| course.name);
    let [without, added] = limbs::cost(course);
    println!("{name}  contact {added:.2} us  placing a hero without it {without:.2} us");
}

fn in_whole_ticks() {
    let town = Course::town(20);
    for (name, is_2d) in [("3d", false), ("2d", true)] {
        let whole = |has_scripts| {
            Field::new(
                &town,
                Setting {
                    characters: 1000,
                    ticks: 300,
                    is_2d,
                    has_scripts,
                    ..USUAL
                },
            )
            .run()
            .whole
        };
        let (characters, bare) = interleaved(|| whole(true), || whole(false));
        let describe = |runs: &[Run]| {
            format!(
                "{:.2} ms (worst {:.2})",
                Run::best(runs).mean_tick() * 1e3,
                Run::worst_tick(runs) * 1e3
            )
        };
        let ratio = Run::best(&characters).mean_tick() / Run::best(&bare).mean_tick();
        println!(
            "{name}  1000 characters {}  1000 bare bodies {}  {ratio:.2}x",
            describe(&characters),
            describe(&bare)
        );
    }
}

/// Prints the cost of each case. They take turns, so that all meet the same machine.
fn compare(cases: &[(Course, u32)], is_fixed: bool) {
    let mut runs = vec![(Vec::new(), Vec::new()); cases.len()];
    for _ in 0..rounds() {
        for ((course, characters), (scripts, whole)) in cases.iter().zip(&mut runs) {
            let setting = Setting {
                characters: *characters,
                ticks: 180,
                is_fixed,
                ..USUAL
            };
            let timings = Field::new(course, setting).run();
            scripts.push(timings.scripts);
            whole.push(timings.whole);
        }
    }
    for ((course, characters), (scripts, whole)) in cases.iter().zip(runs) {
        let size = match &course.blocks[..] {
            [Block::Mesh { triangles, .. }] => format!("{} triangles", triangles.len()),
            blocks => format!("{} colliders", blocks.len()),
        };
        println!(
            "{} of {size}  {characters} characters  mean {:.2} us  worst tick {:.2} us  whole engine tick {:.2} ms",
            course.name,
            Run::best(&scripts).micros_each(),
            Run::worst_tick(&scripts) * 1e6 / f64::from(*characters),
            Run::best(&whole).mean_tick() * 1e3,
        );
    }
}

fn in_crowds() {
    compare(
        &[100, 1000, 10_000].map(|characters| (Course::town(20), characters)),
        false,
    );
}

fn in_large_levels() {
    let courses = [
        Course::town(20),
        Course::town(size(64, 8)),
        Course::terrain(128),
        Course::terrain(size(406, 64)),
    ];
    let cases = courses.map(|course| (course, USUAL.characters));
    compare(&cases, false);
    println!("under FixedScenery:");
    compare(&cases[..2], true);
}

/// What scripts add to the heap, over the same scene without them.
fn memory() {
    let held = |course: &Course, characters, has_scripts| {
        let before = heap::counts().bytes_held;
        let mut field = Field::new(
            course,
            Setting {
                characters,
                has_scripts,
                ..USUAL
            },
        );
        field.load();
        (heap::counts().bytes_held - before) as f64
    };
    let added = |course: &Course, characters| {
        held(course, characters, true) - held(course, characters, false)
    };
    let flat = Course::flat();
    held(&flat, 1, true);
    let fixed = added(&flat, 1);
    println!(
        "character  {:.0} bytes",
        (added(&flat, 1025) - fixed) / 1024.0
    );
    println!(
        "collider  {:.0} bytes",
        (added(&Course::town(20), 1) - fixed) / 800.0
    );
    println!(
        "triangle  {:.0} bytes",
        (added(&Course::terrain(128), 1) - fixed) / (2.0 * 128.0 * 128.0)
    );
}
