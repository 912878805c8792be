//! Plays a trial of solids with no engine.

use super::{
    bare_world::{body_of, build, node_transform, CHARACTER},
    point, row_of, CharacterEntry, Row, TrialFile,
};
use crate::{
    geometry::Hull,
    level::{Level, LevelState, Requests, RespawnMemory, Solo, Workspace},
    math::{from_engine, pose_of, to_engine, Pose, Vec3},
    rules::{
        up_against, AirJump, Carry, Crouch, Dash, Intent, LadderSettings, LedgeGrab, Motion, Move,
        Mover, MoverFields, Moves, Rules, Slide, Sprint, Swim, Vault, WallJump, WallRun,
        WallSettings,
    },
    tilt::Tilt,
    world::{Clock, Filter, Groups, World, LONGEST_TICK},
};
use nalgebra::{Vector2, Vector3};
use serde::de::DeserializeOwned;
use std::{
    mem::take,
    ops::{Deref, DerefMut},
};

/// A trial's character among its solids. It gives the rows that the engine would.
#[derive(Clone, Debug)]
pub struct BarePlay {
    pub solo: Solo,
    tick_rate: f64,
    ticks: u64,
}

impl Deref for BarePlay {
    type Target = Solo;

    fn deref(&self) -> &Solo {
        &self.solo
    }
}

impl DerefMut for BarePlay {
    fn deref_mut(&mut self) -> &mut Solo {
        &mut self.solo
    }
}

impl BarePlay {
    /// `file` has been validated. It is an error if it needs the engine.
    pub fn start(file: &TrialFile) -> Result<Self, String> {
        Self::start_in(build(file)?, file)
    }

    /// Starts again among the same solids, with the character of `file`.
    pub fn restart(&mut self, file: &TrialFile) -> Result<(), String> {
        let level = if self.state.is_blank() {
            (take(&mut self.world), take(&mut self.level))
        } else {
            build(file)?
        };
        *self = Self::start_in(level, file)?;
        Ok(())
    }

    fn start_in((world, level): (World, Level), file: &TrialFile) -> Result<Self, String> {
        let character = file
            .character
            .as_ref()
            .ok_or("a scene file is played by the engine")?;
        let ([width, height], is_2d) = (file.character_size(), file.is_2d());
        let (radius, half_height) = (0.5 * width as f32, 0.5 * height as f32);
        let hull = Hull {
            radius: radius.into(),
            height: if is_2d {
                2.0 * f64::from(half_height)
            } else {
                2.0 * f64::from(half_height - radius) + 2.0 * f64::from(radius)
            },
            is_2d,
        };
        let centre = point(&character.feet) + file.tilt_at_start().up() * (0.5 * height);
        let body = pose_of(&node_transform(centre, file.character_rotation()));
        let tilt = if file.tilt_at_start().is_none() {
            Tilt::NONE
        } else {
            Tilt::toward(body.rotation * Vec3::Y)
        };
        let facing = if is_2d {
            Vec3::X
        } else {
            tilt.to_own(body.rotation * Vec3::Z)
        };
        let rules = rules_of(character, hull, file.scene_gravity())?;
        let mut motion = Motion::at(
            body.translation - tilt.to_world(hull.centre(Vec3::ZERO)),
            facing,
        );
        rules.stand_up(&mut motion, &world, Clock::default());
        let mut memory = RespawnMemory::default();
        memory.place = Some(to_engine(motion.feet));
        let respawn = settings_of(character, "Respawner")?.map(|settings| (settings, memory));
        let solo = Solo {
            world,
            rules,
            motion,
            clock: Clock::default(),
            level,
            state: LevelState::default(),
            requests: Requests::default(),
            respawn,
            work: Workspace::default(),
            dt: f64::from((1.0 / file.tick_rate) as f32).min(LONGEST_TICK),
        };
        Ok(Self {
            solo,
            tick_rate: file.tick_rate,
            ticks: 0,
        })
    }

    /// A row for each tick of a trial's own input.
    pub fn run(file: &TrialFile) -> Result<Vec<Row>, String> {
        let mut play = Self::start(file)?;
        Ok(file
            .intents()
            .into_iter()
            .map(|intent| play.tick(intent))
            .collect())
    }

    /// Sends a `Controller2D` this far, in metres, on each tick from now.
    pub fn send(&mut self, travel: Vector2<f32>) {
        if let Mover::Direct(rules) = &mut self.rules.mover {
            rules.travel = from_engine(travel.push(0.0));
        }
    }

    pub fn tick(&mut self, intent: Intent) -> Row {
        self.ticks += 1;
        self.solo.step(&intent);

        // A node keeps its place in 32 bits.
        let to_centre = self
            .motion
            .tilt
            .to_world(self.rules.hull.centre(Vec3::ZERO));
        let feet = from_engine(to_engine(self.motion.feet + to_centre)) - to_centre;
        let time = self.ticks as f64 / self.tick_rate;
        Row {
            flags: self
                .state
                .flags
                .iter()
                .map(|(name, count)| (name.into(), count))
                .collect(),
            goal: !self.state.progress.is_empty(),
            ..row_of(&self.motion, &self.rules, feet, time)
        }
    }

    /// Where a solid of the trial, counted from 0, is now.
    pub fn pose_of_solid(&self, solid: usize) -> Option<Pose> {
        let mut solids = self.world.solids();
        Some(
            solids
                .find(|found| found.body == body_of(solid))?
                .pose_at(self.clock.now),
        )
    }
}

fn settings_of<T: DeserializeOwned>(
    character: &CharacterEntry,
    script: &str,
) -> Result<Option<T>, String> {
    let fields = character.scripts.get(script).cloned();
    let settings = fields.map(toml::Value::try_into).transpose();
    settings.map_err(|error| format!("`character.{script}`: {error}"))
}

fn moves_of(character: &CharacterEntry) -> Result<Moves, String> {
    fn add<M: Move>(moves: &mut Moves, rules: Option<M>) {
        if let Some(rules) = rules {
            moves.add(rules);
        }
    }
    let mut moves = Moves::default();
    add(
        &mut moves,
        settings_of(character, "WallClimber")?
            .as_ref()
            .map(WallSettings::rules),
    );
    add(
        &mut moves,
        settings_of(character, "LadderClimber")?
            .as_ref()
            .map(LadderSettings::rules),
    );
    add::<Crouch>(&mut moves, settings_of(character, "Croucher")?);
    add::<Sprint>(&mut moves, settings_of(character, "Sprinter")?);
    add::<Dash>(&mut moves, settings_of(character, "Dasher")?);
    add::<Swim>(&mut moves, settings_of(character, "Swimmer")?);
    add::<LedgeGrab>(&mut moves, settings_of(character, "LedgeGrabber")?);
    add::<AirJump>(&mut moves, settings_of(character, "AirJumper")?);
    add::<WallJump>(&mut moves, settings_of(character, "WallJumper")?);
    add::<WallRun>(&mut moves, settings_of(character, "WallRunner")?);
    add::<Vault>(&mut moves, settings_of(character, "Vaulter")?);
    add::<Slide>(&mut moves, settings_of(character, "Slider")?);
    add::<Carry>(&mut moves, settings_of(character, "Carrier")?);
    // One script is the mover.
    let others = character
        .scripts
        .keys()
        .filter(|name| !["Respawner", "Unlocks"].contains(&name.as_str()));
    if others.count() > moves.infos().count() + 1 {
        return Err("a game's own move is played by the engine".into());
    }
    Ok(moves)
}

fn rules_of(
    character: &CharacterEntry,
    hull: Hull,
    gravity: Vector3<f32>,
) -> Result<Rules, String> {
    let fields = if let Some(own) = settings_of(character, "PlayerMovement")? {
        MoverFields::ThirdPerson(own, -gravity.norm())
    } else if let Some(own) = settings_of(character, "Player2D")? {
        MoverFields::Platformer(own)
    } else if let Some(own) = settings_of(character, "RunnerJump")? {
        MoverFields::Runner(own)
    } else {
        let own = settings_of(character, "Controller2D")?
            .ok_or("`character` has no script that moves it")?;
        MoverFields::Direct(own, Vector2::zeros())
    };
    let (mover, footing) = (fields.mover(), fields.footing());
    // These say what the engine's scene does to the character, which a bare world does not.
    for key in ["collision_mask", "controlled_by", "follows_gravity"] {
        if character
            .scripts
            .values()
            .any(|fields| fields.get(key).is_some())
        {
            return Err(format!("`{key}` is read by the engine"));
        }
    }
    Ok(Rules {
        hull,
        filter: Filter {
            is_2d: hull.is_2d,
            groups: Groups::ALL,
            sensor_groups: Groups::ALL,
            own_body: CHARACTER,
            ignores_characters: false,
        },
        footing: footing.footing(),
        mover,
        moves: moves_of(character)?,
        root_motion: None,
        // Nothing is loose in a bare world.
        push_force: 0.0,
        up: up_against(gravity),
    })
}
