//! Random trials in which two groups must change sides through something narrow.

use rand::{seq::IndexedRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use toml::Table;

/// Seeds go through this many kinds of layout in turn.
pub const KINDS: u64 = 9;
/// Each body must come within this many metres of its place.
pub const NEAR: f64 = 0.35;
/// Of each of the two yards, in metres.
const YARD: f64 = 12.0;

fn solid([x, z]: [[f64; 2]; 2], y: [f64; 2]) -> String {
    let [size, at] = [[-1.0, 1.0], [0.5, 0.5]]
        .map(|[first, second]| [x, y, z].map(|span| first * span[0] + second * span[1]));
    format!("{{ box = {size:?}, at = {at:?} }},")
}

fn floor(area: [[f64; 2]; 2]) -> String {
    solid(area, [-1.0, 0.0])
}

fn wall(area: [[f64; 2]; 2]) -> String {
    solid(area, [0.0, 6.0])
}

/// What lies between the yards: its name, half its length, its solids, and the trial's other keys.
fn middle(kind: u64, width: f64, random: &mut ChaCha8Rng) -> (&'static str, f64, String, String) {
    let (half, side) = (random.random_range(2.0..7.0), 0.5 * YARD);
    let gap = width * random.random_range(0.7..1.8);
    let at = random.random_range(-2.0..2.0);
    let (way, all) = ([at - gap, at + gap], [-side, side]);
    let walls =
        |x: [f64; 2], way: [f64; 2]| wall([x, [-YARD, way[0]]]) + &wall([x, [way[1], YARD]]);
    let ground = |half: f64| floor([[-half, half], all]);
    // Too long to jump.
    let span = half + 3.0;
    let pit = "hazard = [{ box = [60, 1, 60], at = [0, -4, 0] }]".to_string();
    let (name, half, solids) = match kind {
        0 => ("door", 0.1, ground(0.1) + &walls([-0.1, 0.1], way)),
        1 => ("corridor", half, ground(half) + &walls([-half, half], way)),
        2 => {
            let way = [at - 0.6 * gap, at + 0.6 * gap];
            return ("bridge", span, floor([[-span, span], way]), pit);
        }
        3 => {
            let (turn, other) = ([-gap, gap], way.map(|z| z + 2.5));
            let solids = ground(half + 1.0)
                + &walls([-half - 1.0, -gap], way)
                + &walls(turn, [way[0], other[1]])
                + &walls([gap, half + 1.0], other);
            ("bent corridor", half + 1.0, solids)
        }
        4 => {
            let other = way.map(|z| z + 3.0);
            let solids = floor([[-span, 0.0], way]) + &floor([[0.0, span], other]);
            let across = floor([[-gap, gap], [way[0], other[1]]]);
            return ("bent bridge", span, solids + &across, pit);
        }
        5 => {
            let pier = |x: [f64; 2]| floor([x, way]);
            return (
                "gap between piers",
                span,
                pier([-span, -0.9]) + &pier([0.9, span]),
                pit,
            );
        }
        6 => {
            let mut pillar = |_| {
                let [x, z] = [3.0, side - 1.0].map(|most| random.random_range(-most..most));
                wall([[x - 0.4, x + 0.4], [z - 0.4, z + 0.4]])
            };
            (
                "pillars",
                4.0,
                ground(4.0) + &String::from_iter((0..10).map(&mut pillar)),
            )
        }
        7 => {
            let doors =
                walls([-half, 0.2 - half], way) + &walls([half - 0.2, half], [-way[1], -way[0]]);
            ("two doors", half, ground(half) + &doors)
        }
        _ => {
            let lava = |z: [f64; 2]| solid([[-span, span], z], [0.0, 0.3]);
            let hazards = lava([-side - 1.0, way[0]]) + &lava([way[1], side + 1.0]);
            return (
                "path through lava",
                span,
                ground(span),
                format!("hazard = [{hazards}]"),
            );
        }
    };
    (name, half, solids, String::new())
}

/// A trial, and a name for it.
pub fn random(seed: u64) -> (String, Table) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let width = *[0.5, 0.6, 0.7, 0.9].choose(&mut random).unwrap();
    let speed = *[3.0, 5.0, 5.0, 7.0].choose(&mut random).unwrap();
    let rate = *[30, 60, 60, 120].choose(&mut random).unwrap();
    let feel = ["", "", "", "input_smoothing = 0.12,", "acceleration = 30,"];
    let feel = *feel.choose(&mut random).unwrap();
    let (name, half, mut solids, keys) = middle(seed % KINDS, width, &mut random);
    let mut trips = Vec::new();
    for side in [-1.0, 1.0] {
        let ends = [side * half, side * (half + YARD)];
        solids += &floor([
            [ends[0].min(ends[1]), ends[0].max(ends[1])],
            [-0.5 * YARD, 0.5 * YARD],
        ]);
        for index in 0..random.random_range(2..=8) {
            let (row, z) = (f64::from(index / 4), 2.0 * f64::from(index % 4) - 3.0);
            let from = side * (half + 2.0 + 2.0 * row + random.random_range(0.0..0.8));
            let to = -side * (half + 9.0 - 2.0 * row);
            trips.push((
                format!("feet = [{from}, 0.02, {z}]"),
                format!("go_to = [{to}, 0, {z}]"),
            ));
        }
    }
    let ((feet, go_to), others) = trips.split_first().unwrap();
    let npcs = String::from_iter(
        others
            .iter()
            .map(|(feet, go_to)| format!("{{ {feet}, {go_to} }},")),
    );
    // All could go one at a time in less.
    let seconds = (10.0 + 3.0 * (2.0 * half + 12.0) / speed + 2.5 * trips.len() as f64).ceil();
    let trial = format!(
        "world = '3d'\nseconds = {seconds}\ntick_rate = {rate}\ninput = [{{ {go_to} }}]\n\
         character = {{ {feet}, size = [{width}, 1.8], PlayerMovement = {{ {feel} run_speed = {speed} }} }}\n\
         solid = [{solids}]\nnpc = [{npcs}]\n{keys}"
    );
    let name = format!(
        "{name}, {} of {width} m at {speed} m/s and {rate} Hz {feel}",
        trips.len()
    );
    (name, trial.parse().unwrap())
}
