//! Which handles a body has, and where they are in the view.

use super::frame::{Form, PieceBox};
use crate::editor::view::Viewport;
use surefoot_core::math::{Vec2, Vec3};

/// A handle is taken from this near, and no two are nearer than twice this, in pixels.
const REACH: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    /// The body itself, anywhere.
    Body,
    /// On the `side` of 1 or -1 along one of its own axes.
    Face {
        axis: usize,
        side: f64,
    },
    /// About the upright.
    Turn,
    /// Lifts one end, while the other stays.
    Tilt,
    /// A wedge's, which sets its rise.
    Angle,
    Waypoint(usize),
    WaypointHeight(usize),
    /// Adds the waypoint of this index.
    NewWaypoint(usize),
    /// Is dragged to what a switch is to work.
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dot {
    pub grip: Grip,
    /// What it holds, in the world.
    pub anchor: Vec3,
    /// It is beside its anchor where that is crowded.
    pub pixel: Vec2,
}

impl Grip {
    pub fn help(self) -> &'static str {
        match self {
            Self::Body => "Move",
            Self::Face { .. } => "Resize",
            Self::Turn => "Turn",
            Self::Tilt => "Tilt",
            Self::Angle => "Set the angle",
            Self::Waypoint(_) => "Move the waypoint. A right click removes it",
            Self::WaypointHeight(_) => "Raise or lower the waypoint",
            Self::NewWaypoint(_) => "Add a waypoint",
            Self::Link => "Drag it to another piece to link the two",
        }
    }
}

pub(super) fn dots(frame: &PieceBox, view: &Viewport) -> Vec<Dot> {
    // The engine's gizmo has the middle.
    let middle = view.pixel_of(frame.pose.translation);
    let mut dots: Vec<Dot> = Vec::new();
    for (grip, anchor, outward) in grips(frame) {
        let Some(mut pixel) = view.pixel_of(anchor) else {
            continue;
        };
        let beyond = view.pixel_of(anchor + outward * view.pixel_size(anchor));
        let step = beyond.and_then(|beyond| (beyond - pixel).try_normalize());
        let others = || dots.iter().map(|dot| dot.pixel).chain(middle);
        if !view.shows(pixel) {
            continue;
        }
        while others().any(|other| other.distance(pixel) < 2.0 * REACH) {
            pixel += step.unwrap_or(Vec2::NEG_Y);
        }
        dots.push(Dot {
            grip,
            anchor,
            pixel,
        });
    }
    dots
}

pub(super) fn dot_at(dots: &[Dot], pointer: Vec2) -> Option<Dot> {
    dots.iter()
        .find(|dot| dot.pixel.distance(pointer) <= REACH)
        .copied()
}

/// Each with its anchor, and the way in which its dot makes room for others.
fn grips(frame: &PieceBox) -> Vec<(Grip, Vec3, Vec3)> {
    let mut grips = Vec::new();
    let mut on_box =
        |grip, share: Vec3| grips.push((grip, frame.point(share), frame.pose.rotation * share));
    let (size, high_end) = (frame.size(), frame.uphill + Vec3::Y);
    let is_slope = matches!(frame.form, Form::Stairs | Form::Wedge);
    if frame.form != Form::Fixed {
        for axis in 0..if frame.is_2d { 2 } else { 3 } {
            for side in [1.0, -1.0] {
                let normal = Vec3::AXES[axis] * side;
                // A slope has only an edge of two of its box's faces.
                let share = match normal {
                    Vec3::Y if is_slope => high_end,
                    _ if is_slope && normal == -frame.uphill => -high_end,
                    _ => normal,
                };
                on_box(Grip::Face { axis, side }, share);
            }
        }
        if !frame.is_2d {
            on_box(Grip::Turn, Vec3::ONE);
        }
    }
    if frame.can_link {
        on_box(Grip::Link, Vec3::Y);
    }
    match frame.form {
        Form::Wedge => on_box(Grip::Angle, 0.5 * high_end),
        Form::Box if frame.is_2d || size.z >= size.y => on_box(Grip::Tilt, high_end),
        _ => {}
    }

    let Some(waypoints) = &frame.waypoints else {
        return grips;
    };
    let (origin, mut last) = (frame.pose.translation, Vec3::ZERO);
    let mut additions = Vec::new();
    for (index, &offset) in waypoints.iter().enumerate() {
        grips.push((Grip::Waypoint(index), origin + offset, Vec3::Y));
        if !frame.is_2d {
            grips.push((Grip::WaypointHeight(index), origin + offset, Vec3::Y));
        }
        additions.push((
            Grip::NewWaypoint(index),
            origin + last.midpoint(offset),
            Vec3::X,
        ));
        last = offset;
    }
    let beside = Vec3::NEG_X * (frame.in_world().half().x + 1.0);
    additions.push((
        Grip::NewWaypoint(waypoints.len()),
        origin + last + beside,
        beside,
    ));
    grips.extend(additions);
    grips
}
