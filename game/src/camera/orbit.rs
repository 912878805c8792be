use super::{
    clearance::clear_view,
    fading::{remove_twins, Fading},
    follower::{Follower, Subject, Turning},
    look::{
        angles_along, rotation_of, share_in, turn_to, yaw_along, yaw_of_view, Aim, LookInput,
        StickYaw,
    },
};
use crate::{
    character::{PlacesItself, ViewYaw},
    fields::warn_of_values_out_of_range,
    runtime::{SavedValue, SceneState},
    scene::world_transform,
};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use surefoot_core::{
    geometry::Hull,
    math::{horizontal, limited, pose_of, Pose, Spring, Vec3},
};

/// How long it takes to swing behind when it is told to, or to a target, in seconds.
const SWING_TIME: f64 = 0.3;
/// After the player has turned it, it waits this long before it recentres, in seconds.
const RECENTRE_DELAY: f64 = 1.0;
/// A run that is further than this from the view, in degrees, is toward it, and is not swung behind.
const FURTHEST_RECENTRED: f32 = 130.0;
/// Locked on, it stands this many degrees to one side, so that the character does not hide its target.
const LOCK_ASIDE: f32 = 12.0;
/// A turn by the game's code of more than this, in degrees, is a cut.
const CUT: f32 = 30.0;

/// Circles a 3D character as the mouse or the right stick says, and never passes through a wall.
///
/// Put it on a camera, which may be a child of the character. It starts behind the character.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b1c52-8d0a-4e47-b1c9-5a7e2d94f020")]
#[visit(optional)]
#[non_exhaustive]
pub struct OrbitCamera {
    /// The character to follow. Empty takes the player that it is under, or else the first.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far it keeps from the point that it looks at, in metres. The default is 6.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// How far above the character's feet it looks, in metres. It looks lower in proportion while
    /// the body is crouched. The default is 1.5.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// How far it looks down at the start, in degrees. The default is 16.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub pitch: InheritableVariable<f32>,
    /// The furthest that it looks up, in degrees, as a negative number. The default is -50.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub min_pitch: InheritableVariable<f32>,
    /// The furthest that it looks down, in degrees. The default is 75.
    #[reflect(min_value = -89.0, max_value = 89.0, step = 1.0)]
    pub max_pitch: InheritableVariable<f32>,
    /// How far it stays from walls, in metres, up to 0.9 of the character's radius. The default is
    /// 0.25.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// About how long it takes to follow a rise or a drop, in seconds. This hides stairs. The
    /// default is 0.15.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub height_smoothing: InheritableVariable<f32>,
    /// About how long it takes to back out again once a wall has gone, in seconds. The default is
    /// 0.3.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub return_time: InheritableVariable<f32>,
    /// How far to the character's right it looks, in metres: over a shoulder. Negative is to the left.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.1)]
    pub shoulder: InheritableVariable<f32>,
    /// About how long it takes to swing behind a running character, in seconds, once the player has
    /// left the view alone for a second. Zero turns that off.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub recentre_time: InheritableVariable<f32>,
    /// While this node is enabled, it turns toward that and keeps both in the picture.
    pub lock_on: InheritableVariable<Handle<Node>>,
    /// The player does not turn it, and keeps the cursor. It looks the way that its node was placed, as from above.
    pub fixed: InheritableVariable<bool>,
    /// It comes closer where a wall would hide the character. It is on by default.
    pub avoids_walls: InheritableVariable<bool>,
    /// The character's model fades while the camera is nearer to its body than this, in metres.
    /// Zero turns that off. Cameras that are further off still see the model whole. The default is
    /// 0.9.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub fade_distance: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    follower: Follower,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    places_itself: PlacesItself,
    #[reflect(hidden)]
    orbit: SavedValue<Orbit>,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    yaw: ViewYaw,
    #[visit(skip)]
    #[reflect(hidden)]
    aim: Aim,
    #[visit(skip)]
    #[reflect(hidden)]
    easing: Easing,
    #[visit(skip)]
    #[reflect(hidden)]
    fading: Fading,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            target: Default::default(),
            distance: 6.0.into(),
            height: 1.5.into(),
            pitch: 16.0.into(),
            min_pitch: (-50.0).into(),
            max_pitch: 75.0.into(),
            radius: 0.25.into(),
            height_smoothing: 0.15.into(),
            return_time: 0.3.into(),
            shoulder: 0.0.into(),
            recentre_time: 0.0.into(),
            lock_on: Default::default(),
            fixed: false.into(),
            avoids_walls: true.into(),
            fade_distance: 0.9.into(),
            follower: Follower::default(),
            places_itself: PlacesItself,
            orbit: SavedValue::default(),
            yaw: ViewYaw::default(),
            aim: Aim::default(),
            easing: Easing::default(),
            fading: Fading::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Orbit {
    yaw: f32,
    pitch: f32,
    focus_height: Spring,
    distance: Spring,
}

/// What is under way, and is not worth saving.
#[derive(Clone, Copy, Debug, Default)]
struct Easing {
    /// The distance that it would keep with no wall.
    distance: Option<f64>,
    /// Where the last target was from the feet, and how far the view has turned to take that in.
    lock: Vec3,
    lock_share: f64,
    is_recentring: bool,
    has_started: bool,
    /// Seconds until it may recentre by itself.
    delay_left: f64,
    stick_yaw: StickYaw,
}

impl OrbitCamera {
    /// The way that it looks, in degrees, once it has started. At 0 that is along -Z, and at 90 along -X.
    pub fn yaw(&self) -> Option<f32> {
        self.aim.asked_yaw.or(self.orbit.value.map(|view| view.yaw))
    }

    /// How far it looks down, in degrees, once it has started.
    pub fn current_pitch(&self) -> Option<f32> {
        self.aim
            .asked_pitch
            .or(self.orbit.value.map(|view| view.pitch))
    }

    /// Turns it at once. An angle that is not finite is ignored.
    pub fn set_yaw(&mut self, degrees: f32) {
        Aim::ask(&mut self.aim.asked_yaw, degrees);
    }

    /// Has it look down by an angle at once, within its limits.
    pub fn set_pitch(&mut self, degrees: f32) {
        Aim::ask(&mut self.aim.asked_pitch, degrees);
    }

    /// Shakes the view by up to so many degrees, dying away over so many seconds. It changes no input.
    pub fn shake(&mut self, degrees: f32, seconds: f32) {
        self.follower.shake.start(degrees, seconds);
    }

    /// The `camera_yaw` for an [`Intent`](crate::Intent). It is the view's, except while a stick is held across a cut.
    pub fn stick_yaw(&self) -> Option<f32> {
        self.yaw.0
    }

    /// Swings it behind the character, or puts it there if that has just been teleported.
    pub fn recentre(&mut self) {
        self.easing.is_recentring = true;
    }

    fn first_orbit(&self, ctx: &ScriptContext, subject: &Subject) -> Orbit {
        let placed = || {
            subject
                .tilt
                .pose_to_own(pose_of(&world_transform(&ctx.scene.graph, ctx.handle)))
        };
        Orbit {
            yaw: if *self.fixed {
                yaw_of_view(placed().rotation)
            } else {
                yaw_along(subject.facing)
            },
            pitch: *self.pitch,
            focus_height: Spring::default(),
            distance: Spring::at(limited(*self.distance, 0.0, 1e3)),
        }
    }

    /// From the feet to what it is locked on to.
    fn lock(&self, ctx: &ScriptContext, subject: &Subject) -> Option<Vec3> {
        let graph = &ctx.scene.graph;
        graph
            .try_get_node(*self.lock_on)
            .ok()
            .filter(|node| node.is_globally_enabled())?;
        let place = subject
            .tilt
            .to_own(world_transform(graph, *self.lock_on).translation);
        Some(place - subject.feet).filter(|lock| lock.is_finite())
    }

    /// The turns that it makes by itself.
    fn swing(
        &mut self,
        orbit: &mut Orbit,
        subject: &Subject,
        look: &LookInput,
        lock: Option<Vec3>,
        dt: f64,
    ) {
        let (easing, behind) = (&mut self.easing, yaw_along(subject.facing));
        easing.delay_left = if look.is_turning() {
            RECENTRE_DELAY
        } else {
            easing.delay_left - dt
        };
        let off = turn_to(orbit.yaw, behind).abs();
        easing.is_recentring &= !look.is_turning() && off > 0.1;
        let is_running = subject.stick.norm() > 0.2 && easing.delay_left <= 0.0 && !*self.fixed;
        let swing_time = if subject.is_cut { 0.0 } else { SWING_TIME };
        let (yaw, seconds) = if let Some([yaw, pitch]) = subject.zone.angles {
            orbit.pitch += (pitch - orbit.pitch) * share_in(dt, subject.blend_time);
            (yaw, subject.blend_time)
        } else if let Some(lock) = lock.filter(|_| !*self.fixed) {
            // One that is overhead has no direction.
            let is_aside = horizontal(lock).length() > subject.rules.hull.radius;
            (
                if is_aside {
                    yaw_along(lock) + LOCK_ASIDE
                } else {
                    orbit.yaw
                },
                swing_time,
            )
        } else if easing.is_recentring {
            (behind, swing_time)
        } else if *self.recentre_time > 0.0 && is_running && off < FURTHEST_RECENTRED {
            (behind, limited(*self.recentre_time, 0.0, 30.0))
        } else {
            return;
        };
        orbit.yaw = (orbit.yaw + turn_to(orbit.yaw, yaw) * share_in(dt, seconds)).rem_euclid(360.0);
    }

    fn place(
        &mut self,
        orbit: &mut Orbit,
        subject: &Subject,
        shared: &mut SceneState,
        dt: f64,
    ) -> Pose {
        // It ducks with the body, or a low roof would press it into the head.
        let height = subject.feet.y + limited(*self.height, 0.0, 100.0) * subject.stature;
        orbit.focus_height.value += subject.shift.y;
        if subject.is_cut {
            orbit.focus_height = Spring::at(height);
        }
        orbit
            .focus_height
            .follow(height, limited(*self.height_smoothing, 0.0, 10.0), dt);
        // In a long fall it may lag by no more than the character's height.
        let lag = subject.rules.hull.height;
        orbit.focus_height.value = orbit.focus_height.value.clamp(height - lag, height + lag);

        let easing = &mut self.easing;
        let own = subject
            .zone
            .distance
            .unwrap_or(limited(*self.distance, 0.0, 1e3));
        let wanted = easing.distance.get_or_insert(own);
        *wanted += (own - *wanted) * f64::from(share_in(dt, subject.blend_time));
        // A target that is far above or below needs a wider picture.
        let for_lock = easing.lock.y.abs() - 0.5 * horizontal(easing.lock).length();
        let wanted = wanted.max((1.2 * for_lock * easing.lock_share).min(3.0 * own));

        let rotation = rotation_of(orbit.yaw, orbit.pitch);
        let (back, right) = (rotation * Vec3::NEG_Z, rotation * Vec3::NEG_X);
        let ball = Hull::round(
            limited(*self.radius, 0.01, 10.0).min(0.9 * subject.rules.hull.radius),
            false,
        );
        let aside = right
            * if self.shoulder.is_nan() {
                0.0
            } else {
                limited(*self.shoulder, -10.0, 10.0)
            };
        let (focus, clear) = if *self.avoids_walls {
            clear_view(
                subject,
                shared,
                ball,
                orbit.focus_height.value,
                [aside, back * wanted],
            )
        } else {
            (
                subject.feet.with_y(orbit.focus_height.value) + aside,
                wanted,
            )
        };
        orbit
            .distance
            .follow(clear, limited(*self.return_time, 0.0, 10.0), dt);
        if orbit.distance.value > clear {
            orbit.distance = Spring::at(clear);
        }
        let eye = focus + back * orbit.distance.value.max(0.0);
        if easing.lock_share < 1e-3 {
            return Pose::from_parts(eye, rotation);
        }
        let to_lock = (subject.feet + easing.lock - eye).normalize_or(-back);
        let [yaw, pitch] = angles_along(to_lock * easing.lock_share - back);
        Pose::from_parts(eye, rotation_of(yaw, pitch))
    }

    fn fade(&mut self, ctx: &mut ScriptContext, subject: &Subject, eye: Vec3) {
        let (hull, distance) = (subject.rules.hull, limited(*self.fade_distance, 0.0, 10.0));
        let model = subject.model.unwrap_or_default();
        // A saved game may have come with the model fading.
        if !std::mem::replace(&mut self.easing.has_started, true) {
            remove_twins(&mut ctx.scene.graph, model);
        }
        let nearest = subject
            .feet
            .with_y(eye.y.clamp(subject.feet.y, subject.feet.y + hull.height));
        let gap = eye.distance(nearest) - hull.radius;
        let is_near = distance > 0.0 && gap < distance;
        self.fading.set(
            &mut ctx.scene.graph,
            if is_near { model } else { Handle::NONE },
        );
        self.fading
            .show(gap, distance, distance + 2.0 * hull.radius + hull.height);
    }
}

impl ScriptTrait for OrbitCamera {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        warn_of_values_out_of_range(self, ctx);
        self.yaw.0 = self.orbit.value.map(|orbit| orbit.yaw);
        // A copy of a camera has not faded anything.
        (self.fading, self.easing.has_started) = Default::default();
        self.follower.start(ctx, self.orbit.value.is_some());
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.fading.set(&mut ctx.scene.graph, Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.follower.is_fixed = *self.fixed;
        let Some(subject) = self.follower.subject(ctx, *self.target, Turning::WithUp) else {
            return Ok(());
        };
        let Some(look) = LookInput::of(ctx, subject.seat) else {
            return Ok(());
        };
        let (dt, lock, zone) = (f64::from(ctx.dt), self.lock(ctx, &subject), subject.zone);
        let is_held = *self.fixed || lock.is_some() || zone.angles.is_some() || zone.view.is_some();
        let look = look.only_if(!is_held);
        let mut orbit = self
            .orbit
            .value
            .unwrap_or_else(|| self.first_orbit(ctx, &subject));
        let is_turned = self
            .aim
            .asked_yaw
            .is_some_and(|yaw| turn_to(orbit.yaw, yaw).abs() > CUT);
        let limits = if zone.angles.is_some() {
            [-89.0, 89.0]
        } else {
            [*self.min_pitch, *self.max_pitch]
        };
        [orbit.yaw, orbit.pitch] = self.aim.after(&look, [orbit.yaw, orbit.pitch], limits);
        self.swing(&mut orbit, &subject, &look, lock, dt);
        let easing = &mut self.easing;
        easing.lock = lock.unwrap_or(easing.lock);
        easing.lock_share +=
            (f64::from(lock.is_some()) - easing.lock_share) * f64::from(share_in(dt, SWING_TIME));

        let graph = &mut ctx.scene.graph;
        let Some(shared) =
            SceneState::of(&mut ctx.plugins, ctx.scene_handle, graph, ctx.elapsed_time)
        else {
            return Ok(());
        };
        let own = self.place(&mut orbit, &subject, shared, dt);
        self.orbit.value = Some(orbit);
        let (pose, is_cut) = self.follower.in_zone(ctx, &subject, own);
        let view_yaw = if pose == own {
            orbit.yaw
        } else {
            yaw_of_view(pose.rotation)
        };
        let stick_yaw = &mut self.easing.stick_yaw;
        if subject.is_cut {
            *stick_yaw = StickYaw::default();
        }
        let turns_view = zone.angles.is_some() || pose != own || is_cut;
        let is_changing = !subject.is_cut && (is_turned || subject.is_in_new_zone && turns_view);
        self.yaw.0 = Some(stick_yaw.after(self.yaw.0, view_yaw, subject.stick, &look, is_changing));
        self.fade(ctx, &subject, pose.translation);
        let pose = self.follower.shaken(pose, ctx.dt);
        self.follower.show(ctx, pose, is_cut || is_turned);
        Ok(())
    }
}
