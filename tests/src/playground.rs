//! Small levels put together from pieces.

use crate::{side_on::prefab, support::enter_project};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    resource::model::ModelResourceExtension,
    scene::{node::Node, Scene},
};
use surefoot::{
    trial::{Row, Simulation},
    Intent, PieceKind,
};

pub struct Playground {
    pub simulation: Simulation,
    pub scene: Scene,
}

impl Playground {
    pub fn empty() -> Self {
        enter_project();
        Self {
            simulation: Simulation::new(),
            scene: Scene::new(),
        }
    }

    /// With a wide floor whose top is at a height of 0.
    pub fn with_floor() -> Self {
        let mut playground = Self::empty();
        playground.add(PieceKind::Block, [0.0, -0.5, 0.0], [100.0, 1.0, 100.0]);
        playground
    }

    pub fn add(&mut self, kind: PieceKind, centre: [f32; 3], size: [f32; 3]) -> Handle<Node> {
        let piece = kind.build(&mut self.scene.graph);
        let transform = self.scene.graph[piece].local_transform_mut();
        transform
            .set_position(Vector3::from(centre))
            .set_scale(Vector3::from(size));
        piece
    }

    /// Adds an instance of `data/prefabs/{name}.rgs`.
    pub fn add_prefab(&mut self, name: &str) -> Handle<Node> {
        prefab(&self.simulation, name).instantiate(&mut self.scene)
    }

    pub fn start(mut self) -> Simulation {
        self.simulation.start(self.scene);
        self.simulation
    }

    /// Starts with the game's animated player at the origin.
    pub fn start_with_hero(mut self) -> Simulation {
        self.add_prefab("player");
        self.start()
    }
}

/// A stick along +Z, which is the way that a new player faces.
pub fn ahead(amount: f32) -> Intent {
    Intent::moving(0.0, amount).with_camera_yaw(180.0)
}

pub fn play(simulation: &mut Simulation, intent: Intent, seconds: f64) -> Vec<Row> {
    let ticks = (seconds * simulation.tick_rate()).round() as usize;
    let tick = |_| {
        simulation.step(intent);
        simulation.row().unwrap()
    };
    (0..ticks).map(tick).collect()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
