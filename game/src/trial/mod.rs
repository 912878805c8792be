//! Trials: a place, a character, timed input and what must happen, in one small TOML file. The same
//! format is a regression test, a bug report, a recording of play and a level's proof.
//!
//! ```
//! let trial = surefoot::trial::Trial::parse(r#"
//!     world = "3d"
//!     seconds = 1
//!     character = { feet = [0, 2, 0], PlayerMovement = {} }
//!     solid = [{ box = [10, 1, 10], at = [0, -0.5, 0] }]
//!     expect = [{ from = 0.8, state = ["grounded"] }]
//! "#)?;
//! assert!(trial.run()?.failures.is_empty());
//! # Ok::<(), surefoot::trial::TrialError>(())
//! ```

mod build;
mod exits;
mod fields;
mod logic;
mod node_links;
mod prefab;
mod recorder;
mod recording;
mod report;
mod scene_file;
mod scene_limits;
mod scene_text;
mod seed;
mod simulation;
#[allow(missing_docs)]
mod stamp;
mod start;
mod tracer;

mod visuals;

#[doc(hidden)]
pub use exits::arrival;
pub(crate) use exits::take_exit;
pub use recorder::Recorder;
pub use recording::{Outputs, Recording};
pub use report::Report;
pub use scene_file::{save_scene, Loader};
pub use seed::makes_own_ground;
pub use seed::set_seed;
pub use simulation::Simulation;
pub use stamp::Stamp;
pub use start::Start;
pub use surefoot_core::trial::Row;
pub use tracer::Tracer;

use crate::{
    moves::MoveScript,
    navigator::{Navigator, Schedule},
    runtime::Flags,
    scripts::built_in_moves,
};
use fyrox::{graph::SceneGraph, scene::Scene};
use std::{
    io::Read,
    path::{Path, PathBuf},
};
use surefoot_core::{
    level::AS_DECLARED,
    math::{to_engine, Vec3},
    rules::Intent,
    trial::{point, validate, validate_names, ExpectEntry, TrialFile},
};
use surefoot_files::{parse_toml, write_whole};

/// The largest trial file, in bytes.
const MAX_BYTES: u64 = 32 << 20;

/// Why a trial or a scene cannot be used. It names the file, the key and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{message}", .path.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default())]
pub struct TrialError {
    path: Option<PathBuf>,
    message: String,
}

impl TrialError {
    #[doc(hidden)]
    pub fn new(message: impl ToString) -> Self {
        Self {
            path: None,
            message: message.to_string().trim_end().to_owned(),
        }
    }

    /// Names the file that it is about, before any file that it names already.
    pub(crate) fn in_file(self, path: Option<&Path>) -> Self {
        match path {
            Some(path) => Self {
                message: self.to_string(),
                path: Some(path.to_owned()),
            },
            None => self,
        }
    }
}

/// A trial that has been read and found usable.
#[derive(Clone, Debug)]
pub struct Trial {
    path: Option<PathBuf>,
    file: TrialFile,
    intents: Vec<Intent>,
}

impl Trial {
    /// Reads a trial file. A game's own moves must have been registered, if it names any.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TrialError> {
        let path = path.as_ref();
        let trial = read_text(path).and_then(|text| Self::parse(&text));
        Ok(Self {
            path: Some(path.to_owned()),
            ..trial.map_err(|error| error.in_file(Some(path)))?
        })
    }

    /// Reads a trial from the text of its file.
    pub fn parse(text: &str) -> Result<Self, TrialError> {
        check_size(text.len())?;
        Self::from_file(parse_toml(text).map_err(|fault| TrialError::new(fault.to_string()))?)
    }

    fn from_file(mut file: TrialFile) -> Result<Self, TrialError> {
        // A path written on Windows must open everywhere.
        let prefab = file
            .character
            .iter_mut()
            .flat_map(|entry| &mut entry.prefab);
        for path in file.scene.iter_mut().chain(prefab) {
            *path = path.to_string_lossy().replace('\\', "/").into();
        }
        built_in_moves();
        let moves: Vec<_> = MoveScript::all().iter().map(|script| script.info).collect();
        validate(&file, |character| {
            fields::attach(character, file.is_2d(), None)
        })
        .and_then(|()| validate_names(&file, &moves))
        .map_err(TrialError::new)?;
        Ok(Self {
            path: None,
            intents: file.intents(),
            file,
        })
    }

    /// Its text, without the comments of the file that it came from.
    pub fn to_toml(&self) -> String {
        toml::to_string(&self.file).expect("every trial has a TOML form")
    }

    /// Writes it, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TrialError> {
        write_file(path.as_ref(), self.to_toml())
    }

    /// The same trial at another number of ticks a second.
    pub fn at_tick_rate(&self, tick_rate: f64) -> Result<Self, TrialError> {
        let trial = Self::from_file(TrialFile {
            tick_rate,
            ..self.file.clone()
        });
        Ok(Self {
            path: self.path.clone(),
            ..trial.map_err(|error| self.about(error))?
        })
    }

    /// The same trial, which fails if the character dies.
    #[doc(hidden)]
    pub fn expecting_no_death(mut self) -> Self {
        use surefoot_core::rules::MovementState::{Falling, Grounded, Jumping, Ladder, Sliding};
        let state = Some(
            [Grounded, Jumping, Falling, Sliding, Ladder]
                .map(|state| state.to_string())
                .into(),
        );
        self.file.expect.push(ExpectEntry {
            state,
            ..Default::default()
        });
        self
    }

    /// The same trial, which fails unless the feet end within a few centimetres of a place.
    #[doc(hidden)]
    pub fn expecting_end_at(mut self, feet: Vec3, is_2d: bool) -> Self {
        let near = |part: f64| {
            Some(
                [-0.05, 0.05]
                    .map(|margin| ((part + margin) * 100.0).round() / 100.0)
                    .into(),
            )
        };
        self.file.expect.push(ExpectEntry {
            from: Some(self.file.seconds),
            x: near(feet.x),
            y: near(feet.y),
            z: near(feet.z).filter(|_| !is_2d),
            ..Default::default()
        });
        self
    }

    /// The same trial, in which each [`DeclaredEffect`](crate::DeclaredEffect) acts as a switch would.
    #[must_use]
    pub fn as_declared(mut self) -> Self {
        self.file.as_declared = true;
        self
    }

    /// Whether each [`DeclaredEffect`](crate::DeclaredEffect) acts in it as a switch would.
    pub fn is_as_declared(&self) -> bool {
        self.file.as_declared
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.file.tick_rate
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> usize {
        self.intents.len()
    }

    /// The input on a tick, counted from 0. Past the end there is none.
    pub fn intent_at(&self, tick: usize) -> Intent {
        let last_yaw = self.intents.last().map_or(0.0, |intent| intent.camera_yaw);
        self.intents
            .get(tick)
            .copied()
            .unwrap_or(Intent::default().with_camera_yaw(last_yaw))
    }

    /// The scene file that it plays, from the project's root, unless it is a trial of solids.
    pub fn scene(&self) -> Option<&Path> {
        self.file.scene.as_deref()
    }

    /// The prefab that is its character, from the project's root, if it names one.
    pub fn prefab(&self) -> Option<&Path> {
        self.file.character.as_ref()?.prefab.as_deref()
    }

    /// The seed for whatever its scene generates.
    pub fn seed(&self) -> Option<u64> {
        self.file.seed.map(|seed| seed.0)
    }

    /// A trial of solids as a scene that can be seen and edited, with a light and a camera.
    pub fn build_scene(&self) -> Result<Scene, TrialError> {
        self.build_scene_with(&Loader::of(Simulation::new().engine()))
    }

    /// The same, by a loader that knows a game's own scripts, which the character's prefab may have.
    pub fn build_scene_with(&self, loader: &Loader) -> Result<Scene, TrialError> {
        let mut scene = self.build(true, loader)?;
        scene_file::warm_up(&mut scene);
        Ok(scene)
    }

    /// That scene as the text of its file, which [`is_unedited_scene`] knows again.
    pub fn scene_text(&self) -> Result<String, TrialError> {
        self.scene_text_with(&Loader::of(Simulation::new().engine()))
    }

    /// The same, by a loader that knows a game's own scripts.
    pub fn scene_text_with(&self, loader: &Loader) -> Result<String, TrialError> {
        let text = Stamp::TRIAL.text_of(&mut self.build_scene_with(loader)?);
        let text = text.map_err(|error| self.about(TrialError::new(error)))?;
        Ok(Stamp::TRIAL.sealed(&text))
    }

    /// Puts its scene into `simulation`, ready for the first tick.
    pub fn start(&self, simulation: &mut Simulation) -> Result<(), TrialError> {
        simulation.set_tick_rate(self.tick_rate());
        match self.scene() {
            Some(path) => simulation
                .open(path)
                .map_err(|error| self.about(TrialError::new(format!("`scene`: {error}"))))?,
            None => simulation.start(self.build(false, &Loader::of(simulation.engine()))?),
        }
        self.prepare(simulation.scene_mut());
        Ok(())
    }

    /// Its place and its character alone.
    #[doc(hidden)]
    #[must_use]
    pub fn without_input(&self) -> Self {
        let mut place = self.clone();
        place.file.input.clear();
        place.intents.fill(Intent::default());
        place
    }

    /// Gives its scene what is not input: the seed, `as_declared`, and a [`Navigator`] for its `go_to`.
    /// [`Self::start`] does this.
    pub fn prepare(&self, scene: &mut Scene) {
        if let Some(seed) = self.seed() {
            set_seed(scene, seed);
        }
        if self.file.as_declared {
            Flags::set(&mut scene.graph, AS_DECLARED, 1);
        }
        let inputs = self.file.input.iter();
        let places: Vec<_> = inputs
            .filter_map(|input| {
                Some((
                    self.file.ticks_of(input),
                    to_engine(point(input.go_to.as_ref()?)),
                ))
            })
            .collect();
        let player = Tracer::of(&scene.graph).player;
        if let (false, Ok(node)) = (places.is_empty(), scene.graph.try_get_node_mut(player)) {
            if !node.has_script::<Navigator>() {
                node.add_script(Navigator::default());
            }
            if let Some(navigator) = node.try_get_script_mut::<Navigator>() {
                navigator.schedule = Schedule::of(places);
            }
        }
    }

    /// Plays it in a new engine with no window, and judges it.
    pub fn run(&self) -> Result<Report, TrialError> {
        self.run_in(&mut Simulation::new())
    }

    /// Plays it and judges it, in an engine that may have a game's own plugins.
    pub fn run_in(&self, simulation: &mut Simulation) -> Result<Report, TrialError> {
        self.start(simulation)?;
        self.play_on(simulation, Vec::with_capacity(self.ticks()))
    }

    /// Plays the rest in a `simulation` that has played its first ticks, and given these `rows`.
    #[doc(hidden)]
    pub fn play_on(
        &self,
        simulation: &mut Simulation,
        mut rows: Vec<Row>,
    ) -> Result<Report, TrialError> {
        for intent in self.intents.iter().skip(rows.len()) {
            simulation.step(*intent);
            rows.push(simulation.row().map_err(|error| self.about(error))?);
        }
        Ok(self.judge(rows))
    }

    /// Judges rows, one for each tick, by its expectations.
    pub fn judge(&self, rows: Vec<Row>) -> Report {
        Report {
            failures: surefoot_core::trial::failures(&self.file, &rows),
            rows,
        }
    }

    fn build(&self, is_seen: bool, loader: &Loader) -> Result<Scene, TrialError> {
        build::build(&self.file, is_seen, loader)
            .and_then(|scene| scene_limits::require_playable(&scene.graph).map(|()| scene))
            .map_err(|message| self.about(TrialError::new(message)))
    }

    fn about(&self, error: TrialError) -> TrialError {
        error.in_file(self.path.as_deref())
    }
}

/// Whether a text is from [`Trial::scene_text`], with no edit since.
pub fn is_unedited_scene(text: &str) -> bool {
    Stamp::TRIAL.is_unbroken(text)
}

fn check_size(bytes: usize) -> Result<(), TrialError> {
    if bytes as u64 > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(TrialError::new(format!(
            "a trial may be {limit} MB at most; split it up"
        )));
    }
    Ok(())
}

fn read_text(path: &Path) -> Result<String, TrialError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| TrialError::new(format!("cannot be read: {error}")))?;
    check_size(bytes.len())?;
    String::from_utf8(bytes)
        .map_err(|_| TrialError::new("this is not UTF-8 text. Save it as UTF-8"))
}

fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), TrialError> {
    write_whole(path, contents).map_err(|error| {
        TrialError::new(format!("cannot be written: {}", error.kind())).in_file(Some(path))
    })
}
