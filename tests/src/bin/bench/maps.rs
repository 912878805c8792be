//! The map, and those who go by it.

use crate::{
    course::Course,
    engine::{Field, Setting},
    refuse, size, USUAL,
};
use core_tests::{
    levels,
    trips::{random_trips, Tally},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use std::{path::Path, time::Instant};
use surefoot::{
    trial::{Simulation, Trial},
    Intent,
};
use surefoot_core::{
    math::Vec3,
    plan::{Explorer, Stance},
    world::NodeId,
};
use surefoot_tools::internal::course_of;

const BUILT: [&str; 3] = ["town", "countryside", "rows"];
const LEVELS: [&str; 11] = [
    "tests/levels/closed/hall.toml",
    "tests/levels/open/field.toml",
    "tests/trials/extremes/eight-lifts.toml",
    "data/scenes/slopes.rgs",
    "data/scenes/climbing.rgs",
    "data/scenes/ladders.rgs",
    "data/scenes/springs.rgs",
    "data/scenes/platformer.rgs",
    "data/scenes/dash.rgs",
    "data/scenes/planets.rgs",
    "data/scenes/rooftops.rgs",
];

fn explorer_of(simulation: &Simulation, character: Handle<Node>) -> Option<Explorer> {
    let (course, start) = course_of(simulation, character)?;
    course
        .rules
        .mover
        .is_steered()
        .then(|| Explorer::new(course, start, 1 << 30))
}

fn opened(path: &str) -> Explorer {
    let mut simulation = Simulation::new();
    let started = match Path::new(path).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => {
            Trial::load(path).and_then(|trial| trial.start(&mut simulation))
        }
        _ => simulation.open(path),
    };
    started.unwrap_or_else(|error| refuse(error));
    simulation.step(Intent::default());
    explorer_of(&simulation, simulation.player()).unwrap_or_else(|| {
        refuse(format!(
            "{path}: a map takes a PlayerMovement or a Player2D"
        ))
    })
}

fn files_or(files: Vec<String>, usual: &[&str]) -> Vec<String> {
    if files.is_empty() {
        let usual = usual.iter().take(size(usual.len(), 4));
        usual.map(|path| path.to_string()).collect()
    } else {
        files
    }
}

/// The time to a route, and to the end of exploring. Beside files, it takes the names of `BUILT`.
pub fn maps(files: Vec<String>) {
    for name in files_or(files, &[&BUILT[..], &LEVELS].concat()) {
        match name.as_str() {
            "town" => {
                let mut field = Field::new(
                    &Course::town(20),
                    Setting {
                        characters: 1,
                        ..USUAL
                    },
                );
                field.load();
                let mut explorer =
                    explorer_of(&field.simulation, field.bodies[0]).expect("a character");
                describe(&name, &mut explorer);
                repairs(&mut explorer);
            }
            "countryside" => describe(
                &name,
                &mut levels::explorer_of(&levels::countryside(size(1000, 100))),
            ),
            "rows" => {
                for count in [10, size(100, 11)] {
                    describe(
                        &format!("{count} ferries"),
                        &mut levels::explorer_of(&levels::ferries(count)),
                    );
                    describe(
                        &format!("{} pillars", 3 * count),
                        &mut levels::explorer_of(&levels::pillars(3 * count)),
                    );
                }
            }
            path => describe(path, &mut opened(path)),
        }
    }
}

/// The time until the town's map is whole again, after a block or a door has come, moved and gone.
fn repairs(explorer: &mut Explorer) {
    let (id, mut world) = (NodeId::first(100_000), explorer.course().world.clone());
    for (name, half) in [
        ("block", Vec3::splat(1.0)),
        ("door", Vec3::new(1.0, 1.5, 0.1)),
    ] {
        print!("    {name}");
        for (what, x) in [
            ("added", Some(0.0)),
            ("moved", Some(0.7)),
            ("removed", None),
        ] {
            match x {
                Some(x) => world.put(levels::block(id, Vec3::new(x, half.y, 6.0), half)),
                None => world.remove(id),
            }
            let (start, work) = (Instant::now(), explorer.mapper().work());
            let changes = explorer.course().changes_in(&world);
            explorer.repair(explorer.course().with_world_in_play(&world), &changes);
            explorer.map_all(&mut |_| Ok(())).expect("it fits");
            let work = (explorer.mapper().work() - work) as f64 * 1e-6;
            print!(
                "  {what} {:.1} ms, work {work:.2} M",
                start.elapsed().as_secs_f64() * 1e3
            );
        }
        println!();
    }
}

fn describe(name: &str, explorer: &mut Explorer) {
    let goals = explorer
        .course()
        .world
        .solids()
        .filter(|solid| solid.marks.goal);
    let (goals, start): (Vec<_>, _) = (goals.map(|solid| solid.collider).collect(), Instant::now());
    print!("{name}");
    if !goals.is_empty() {
        let answer = explorer
            .trip_into(&goals, &mut |_| Ok(()))
            .map_or("no route", |_| "route");
        print!("  {answer} {:.2} s", start.elapsed().as_secs_f64());
    }
    explorer.map_all(&mut |_| Ok(())).expect("it fits");
    let traps = explorer
        .traps(&goals, &[], &mut |_| Ok(()))
        .expect("it fits");
    let (seconds, map, cell) = (
        start.elapsed().as_secs_f64(),
        explorer.map(),
        explorer.course().scale.cell,
    );
    let ground = map
        .places()
        .map(|(_, place)| place)
        .filter(|place| place.stance == Stance::Standing && !place.is_cramped());
    let area: f64 = ground
        .map(|place| (2.0 * place.half_width() + cell).powi(2))
        .sum();
    println!(
        "  whole {seconds:.2} s  {} places  {} MB  {area:.0} m2  {} traps  work {:.1} M",
        map.size()[0],
        map.bytes() >> 20,
        traps.len(),
        explorer.mapper().work() as f64 * 1e-6
    );
}

/// A thousand trips, shared among the levels.
pub fn trips(files: Vec<String>) {
    let files = files_or(files, &LEVELS[3..]);
    for path in &files {
        let mut explorer = opened(path);
        explorer.map_all(&mut |_| Ok(())).expect("it fits");
        let Tally {
            trips,
            arrivals,
            deaths,
            failures,
            ..
        } = random_trips(&explorer, size(1000u32, 8).div_ceil(files.len() as u32), 15);
        println!("{path}  {arrivals} of {trips} arrive  {deaths} deaths");
        failures
            .iter()
            .for_each(|failure| println!("    {failure}"));
    }
}
