use super::Follower;
use crate::{
    character::PlacesItself, fields::warn_of_values_out_of_range, runtime::Kept,
    scene::world_transform,
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    math::{limited, pose_of, Pose, Spring, Vec2, Vec3},
    rules::Mover,
    tilt::Tilt,
};

/// Follows a 2D character from the side, with a dead zone and a look ahead. Along a runner's track
/// it follows the home point, so a runner that is held back slips off the screen.
///
/// Put it on a camera, which may be a child of the character. It keeps its own depth and turn.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f021")]
#[visit(optional)]
#[non_exhaustive]
pub struct FollowCamera {
    /// The character to follow. Empty takes the player that it is under, or else the first.
    pub target: InheritableVariable<Handle<Node>>,
    /// The width and height, in metres, of the box that the character moves in without moving the
    /// view.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub dead_zone: InheritableVariable<Vector2<f32>>,
    /// How far the view leads a character that pushes the dead zone along, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub look_ahead: InheritableVariable<f32>,
    /// About how long that lead takes to change sides, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub look_ahead_time: InheritableVariable<f32>,
    /// How far above the character's middle the view is centred, in metres.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// About how long it takes to follow a rise or a drop, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub height_smoothing: InheritableVariable<f32>,
    /// The view rolls so that its character's up is the screen's.
    pub turns_with_up: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    follower: Follower,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    places_itself: PlacesItself,
    #[visit(skip)]
    #[reflect(hidden)]
    start: Option<Pose>,
    #[reflect(hidden)]
    view: Kept<Framing>,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            dead_zone: Vector2::new(2.0, 3.0).into(),
            look_ahead: 2.0.into(),
            look_ahead_time: 0.6.into(),
            height: 1.0.into(),
            height_smoothing: 0.15.into(),
            turns_with_up: true.into(),
            follower: Follower::default(),
            places_itself: PlacesItself,
            start: None,
            view: Kept::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Framing {
    /// The middle of the dead zone.
    focus: [f64; 2],
    /// The way along X that the dead zone last moved.
    way: f64,
    lead: Spring,
    height: Spring,
}

impl ScriptTrait for FollowCamera {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.follower.start(ctx, self.view.value.is_some());
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(subject) = self
            .follower
            .subject(ctx, *self.target, *self.turns_with_up)
        else {
            return Ok(());
        };
        let is_runner = matches!(subject.rules.mover, Mover::Runner(_));
        let mut centre = subject.rules.hull.centre(subject.feet).truncate();
        let mut slack = Vec2::new(
            limited(self.dead_zone.x, 0.0, 1e3),
            limited(self.dead_zone.y, 0.0, 1e3),
        ) * 0.5;
        if is_runner {
            // It does not follow a runner down a pit.
            (centre.x, centre.y, slack.x) = (
                subject.home.x,
                centre.y.max(subject.home.start_height - slack.y),
                0.0,
            );
        }
        let look_ahead = limited(*self.look_ahead, 0.0, 1e3);
        let start = *self.start.get_or_insert_with(|| {
            let pose = pose_of(&world_transform(&ctx.scene.graph, ctx.handle));
            // It may have been placed with its character, on a wall.
            let roll = if subject.tilt.is_none() {
                Tilt::NONE
            } else {
                Tilt::toward((pose.rotation * Vec3::Y).with_z(0.0).normalize_or(Vec3::Y))
            };
            roll.pose_to_own(pose)
        });
        let way = if is_runner {
            subject.facing.x.signum()
        } else {
            0.0
        };
        let fresh = Framing {
            focus: centre.into(),
            way,
            lead: Spring::at(way * look_ahead),
            height: Spring::at(centre.y),
        };
        let view = self.view.value.get_or_insert(fresh);
        if subject.is_cut {
            *view = fresh;
        }
        let shift = if subject.is_cut {
            Vec3::ZERO
        } else {
            subject.shift
        };
        let last_focus = Vec2::from(view.focus) + shift.truncate();
        view.height.value += shift.y;

        let focus = last_focus.clamp(centre - slack, centre + slack);
        if focus.x != last_focus.x {
            view.way = (focus.x - last_focus.x).signum();
        }
        view.focus = focus.into();
        let dt = f64::from(ctx.dt);
        view.lead.follow(
            view.way * look_ahead,
            limited(*self.look_ahead_time, 0.0, 10.0),
            dt,
        );
        view.height
            .follow(focus.y, limited(*self.height_smoothing, 0.0, 10.0), dt);
        let place = Vec2::new(
            focus.x + view.lead.value,
            view.height.value + limited(*self.height, -1e3, 1e3),
        );
        let pose = Pose::from_parts(place.extend(start.translation.z), start.rotation);
        self.follower.show(ctx, pose, subject.is_cut);
        Ok(())
    }
}
