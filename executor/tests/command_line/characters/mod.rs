//! `executor import character`, on models that the tests make, and how the result plays.

mod again;
mod edits;
pub mod fbx;
mod gltf;
mod humanoids;
mod own_files;
pub mod puppet;
mod quirks;
mod refusals;

use crate::judging::{assert_exits, files_under, Files};
use fyrox::{core::log::Log, scene::node::Node};
use puppet::Vec3;
use std::{
    env, fs,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};
use surefoot::{
    trial::{Simulation, Trial},
    Intent,
};
use tempfile::TempDir;

const PREFAB: &str = "data/hero.rgs";

const TRIAL: &str = r#"
world = "3d"
seconds = 1
camera_yaw = 180
character = { feet = [0, 0, 0], prefab = "data/hero.rgs" }
solid = [{ box = [200, 1, 200], at = [0, -0.5, 0] }]
"#;

/// An empty project, which is the working directory while it lasts: the engine loads from there.
struct Project {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Project {
    fn drop(&mut self) {
        env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
    }
}

impl Project {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        env::set_current_dir(&folder).unwrap();
        fs::create_dir("data").unwrap();
        Log::enable_writing_to_stdout(false);
        Self { folder, _turn }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Returns what it printed, with one space between words.
    #[track_caller]
    fn import(&self, arguments: &str, status: i32) -> String {
        let arguments: Vec<_> = ["import", "character"]
            .into_iter()
            .chain(arguments.split(' '))
            .collect();
        let printed = assert_exits(&self.folder, &arguments, status, "");
        printed.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Without the engine's list of them, which it writes whenever it loads a scene.
    fn files(&self) -> Files {
        let mut files = files_under(self.folder.path());
        files.remove(Path::new("data/resources.registry"));
        files
    }

    /// The prefab on a floor, facing +Z.
    fn play(&self) -> Play {
        let mut simulation = Simulation::new();
        Trial::parse(TRIAL).unwrap().start(&mut simulation).unwrap();
        assert_eq!(surefoot_tools::check::lint(simulation.scene()), []);
        Play(simulation)
    }
}

struct Play(Simulation);

fn ahead(amount: f32) -> Intent {
    Intent::moving(0.0, amount).with_camera_yaw(180.0)
}

impl Play {
    /// Returns the machine's states, once for each visit.
    fn run(&mut self, intent: Intent, seconds: f32) -> Vec<String> {
        let tick = |_| {
            self.0.step(intent);
            self.0.row().unwrap().animation.unwrap()
        };
        let mut states: Vec<_> = (0..(seconds * 60.0).ceil() as usize).map(tick).collect();
        states.dedup();
        states
    }

    fn node(&self, name: &str) -> &Node {
        let mut nodes = self.0.scene().graph.linear_iter();
        nodes.find(|node| node.name().ends_with(name)).unwrap()
    }

    fn place(&mut self, name: &str) -> Vec3 {
        self.0.scene_mut().graph.update_hierarchical_data();
        self.node(name).global_position()
    }

    /// How far a foot slides while it is down, as a share of how far the body goes meanwhile.
    fn skating(&mut self, intent: Intent, foot: &str) -> f32 {
        self.run(intent, 0.7);
        let mut sample = |_| {
            self.0.step(intent);
            (self.place(foot), self.place("Collider").z)
        };
        let samples: Vec<_> = (0..120).map(&mut sample).collect();
        let lowest = samples
            .iter()
            .map(|(foot, _)| foot.y)
            .fold(f32::MAX, f32::min);
        let down = samples
            .windows(2)
            .filter(|pair| pair.iter().all(|(foot, _)| foot.y < lowest + 1e-3));
        let moves: Vec<_> = down
            .map(|pair| (pair[1].0.z - pair[0].0.z, pair[1].1 - pair[0].1))
            .collect();
        assert!(
            (25..90).contains(&moves.len()),
            "down for {} ticks",
            moves.len()
        );
        moves.iter().map(|(foot, _)| foot.abs()).sum::<f32>()
            / moves.iter().map(|(_, body)| body).sum::<f32>()
    }

    /// It stands upright and `height` high on its feet, breathes, runs without skating, and jumps.
    #[track_caller]
    fn assert_is_sound(&mut self, [hips, head, foot]: [&str; 3], height: f32) {
        self.run(ahead(0.0), 0.3);
        let before = self.place(head);
        assert!(
            (before.y / height - 1.65 / 1.8).abs() < 0.02,
            "head at {before}"
        );
        let sole = self.place(foot);
        assert!(
            sole.x > 0.0 && (0.0..0.05 * height).contains(&sole.y),
            "left foot at {sole}"
        );
        self.run(ahead(0.0), 0.5);
        assert_ne!(self.place(head), before);
        for stick in [0.5, 1.0] {
            let skating = self.skating(ahead(stick), foot);
            assert!(skating < 0.05, "{skating} at {stick}");
            let away = self.place(hips) - self.place("Collider");
            assert!(away.xz().norm() < 0.05, "the model left its body by {away}");
        }
        self.run(ahead(0.0), 0.3);
        assert_eq!(
            self.run(ahead(0.0).with_jump(true), 2.5),
            ["jump", "fall", "land", "move"]
        );
    }
}

const BONES: [&str; 3] = ["Hips", "Head", "LeftFoot"];

#[track_caller]
fn assert_says(printed: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(printed.contains(phrase), "no {phrase:?} in {printed}");
    }
}
