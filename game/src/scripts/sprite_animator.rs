//! A sprite sheet's frames, chosen by a character's animation state machine.

use crate::{
    character::Character, fields::warn_of_values_out_of_range, runtime::SavedValue,
    scene::world_transform,
};
use fyrox::{
    core::{
        log::Log, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};
use surefoot_core::math::limited;

/// What moves a [`SpriteClip`] on.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "b0f6a4d2-6c1e-4b57-9a83-2f7d5e91c344")]
#[non_exhaustive]
pub enum SpritePace {
    /// Its rate is in frames a second.
    #[default]
    Time,
    /// Its rate is in frames a metre run, so the legs keep up with the speed.
    Running,
    /// Its rate is in frames a metre climbed: it pauses while hanging, and runs backward going down.
    Climbing,
}

/// The frames that one state shows.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "b0f6a4d2-6c1e-4b57-9a83-2f7d5e91c343")]
#[visit(optional)]
#[non_exhaustive]
pub struct SpriteClip {
    /// The name of a state in the character's animation state machine, or of the clip of a move that
    /// the machine has no rule for, such as `air_jump`.
    pub state: String,
    /// The row of the sheet, counted from 0 at the top.
    #[reflect(min_value = 0.0, max_value = 255.0, step = 1.0)]
    pub row: u32,
    /// The column of its first frame, counted from 0 at the left.
    #[reflect(min_value = 0.0, max_value = 255.0, step = 1.0)]
    pub column: u32,
    /// How many frames it has, from that column on.
    #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
    pub frames: u32,
    /// Frames a second, or a metre, as `pace` says.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub rate: f32,
    /// Whether time or distance moves it on.
    pub pace: SpritePace,
    /// Whether it starts again after its last frame, or holds that frame.
    pub looped: bool,
}

impl Default for SpriteClip {
    fn default() -> Self {
        Self {
            state: String::new(),
            row: 0,
            column: 0,
            frames: 8,
            rate: 10.0,
            pace: SpritePace::Time,
            looped: true,
        }
    }
}

/// Shows the row of a sprite sheet that is listed for the character's animation state.
///
/// Put it on a `Rectangle` under a character that has an animation state machine. The sheet faces
/// right, and is mirrored to face the way that the character does.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b0f6a4d2-6c1e-4b57-9a83-2f7d5e91c342")]
#[visit(optional)]
#[non_exhaustive]
pub struct SpriteAnimator {
    /// How many cells wide the sheet is.
    #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
    pub columns: InheritableVariable<u32>,
    /// How many cells tall the sheet is.
    #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
    pub rows: InheritableVariable<u32>,
    /// The frames for each state. In a state that is not listed, the last clip plays on.
    pub clips: InheritableVariable<Vec<SpriteClip>>,
    /// The number of the clip, and how far it has got, in frames.
    #[reflect(hidden)]
    playing: SavedValue<(usize, f64)>,
}

impl Default for SpriteAnimator {
    fn default() -> Self {
        use SpritePace::{Climbing, Running, Time};
        let rows = [
            ("idle", 7.0, Time, true),
            ("run", 2.2, Running, true),
            ("jump", 24.0, Time, false),
            ("fall", 14.0, Time, true),
            ("wall_slide", 12.0, Time, true),
            ("ladder", 3.5, Climbing, true),
            ("slide", 12.0, Time, true),
            ("dead", 18.0, Time, false),
        ];
        let clip = |(row, (state, rate, pace, looped)): (u32, (&str, _, _, _))| SpriteClip {
            state: state.into(),
            row,
            column: 0,
            frames: 8,
            rate,
            pace,
            looped,
        };
        let clips: Vec<_> = (0..).zip(rows).map(clip).collect();
        Self {
            columns: 8.into(),
            rows: 8.into(),
            clips: clips.into(),
            playing: SavedValue::default(),
        }
    }
}

fn character_over(graph: &Graph, sprite: Handle<Node>) -> Option<&Character> {
    graph
        .find_up_map(sprite, &mut Character::of)
        .map(|(_, character)| character)
}

impl SpriteAnimator {
    /// Moves on by one tick, and returns the part of the sheet to show.
    fn play(&mut self, state: Option<&str>, character: &Character, dt: f64) -> Option<Rect<f32>> {
        let number_of = |name: &str| self.clips.iter().position(|clip| clip.state == name);
        let listed =
            (character.moves_without_rules().find_map(number_of)).or_else(|| number_of(state?));
        let (playing, position) = self.playing.value.get_or_insert_default();
        if let Some(clip) = listed.filter(|clip| clip != playing) {
            (*playing, *position) = (clip, 0.0);
        }
        let clip = self.clips.get(*playing)?;
        let (columns, rows) = ((*self.columns).clamp(1, 256), (*self.rows).clamp(1, 256));
        let first = clip.column.min(columns - 1);
        let frames = f64::from(clip.frames.clamp(1, columns - first));
        // Its own speeds, so that riding a platform moves no limb.
        let speed = match clip.pace {
            SpritePace::Time => 1.0,
            SpritePace::Running => character.motion.run.value.abs(),
            SpritePace::Climbing => {
                let ladder = character.rules().and_then(|rules| rules.ladder());
                character.motion.climb_rate * ladder.map_or(0.0, |ladder| ladder.climb_speed)
            }
        };
        *position += limited(clip.rate, 0.0, 1e3) * speed * dt;
        *position = if clip.looped {
            position.rem_euclid(frames)
        } else {
            position.clamp(0.0, frames)
        };
        let column = first as f32 + position.floor().min(frames - 1.0) as f32;
        let (width, height) = (1.0 / columns as f32, 1.0 / rows as f32);
        Some(Rect::new(
            column * width,
            clip.row.min(rows - 1) as f32 * height,
            width,
            height,
        ))
    }
}

impl ScriptTrait for SpriteAnimator {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        let graph = &ctx.scene.graph;
        let node = &graph[ctx.handle];
        if node.cast::<Rectangle>().is_none() || character_over(graph, ctx.handle).is_none() {
            let name = node.name();
            Log::err(format!("SpriteAnimator on \"{name}\" shows nothing. Put it on a Rectangle that is under a character."));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let character = character_over(graph, ctx.handle);
        let Some(character) = character.filter(|character| !character.is_paused) else {
            return Ok(());
        };
        let cell = self.play(character.animation_state(graph), character, ctx.dt.into());
        // A rectangle's picture has its right toward the node's -X.
        let is_mirrored = character
            .motion
            .tilt
            .to_own(world_transform(graph, ctx.handle).x_axis)
            .x
            * character.motion.facing.x
            > 1e-6;
        if let (Some(cell), Some(rectangle)) = (cell, graph[ctx.handle].cast_mut::<Rectangle>()) {
            rectangle.set_uv_rect(cell);
            rectangle.set_flip_x(is_mirrored);
        }
        Ok(())
    }
}
