//! Overlays as coloured lines.

use crate::{
    check::{DiscoveryKind, Exploration, Patch},
    overlay::{Jump, JumpKind, LadderGuide, Marking, Outline, SurfaceLine},
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    scene::{debug::Line, graph::Graph},
};
use surefoot::{
    find_player,
    internal::{Body, Trail},
};

use surefoot_core::{
    math::{from_engine, to_engine, Vec3},
    plan::Approach,
    tilt::Tilt,
};

type Point = Vector3<f32>;

const WALKABLE: Color = Color::opaque(0, 150, 60);
const SLIDING: Color = Color::opaque(255, 40, 30);
const CLIMBABLE: Color = Color::opaque(0, 235, 255);
const LADDER: Color = Color::opaque(255, 60, 255);
const PATH: Color = Color::opaque(50, 110, 255);
const OUTLINE: Color = Color::opaque(235, 125, 20);
const GHOST: Color = Color::opaque(120, 225, 255);
const PLAYED: Color = Color::opaque(255, 220, 0);
const ROUTE: Color = Color::opaque(130, 0, 230);
const REACHED: Color = Color::opaque(60, 255, 120);
const LEAP: Color = Color::opaque(255, 225, 0);
pub(super) const LINK: Color = Color::opaque(255, 40, 130);
/// Of a larger map, only some places are drawn.
const MOST_PATCHES: usize = 20_000;
/// In 2D, lines are drawn at this depth, in front of tiles and sprites.
const IN_FRONT: f32 = -0.5;
/// The engine's lines are a pixel wide, so a bold one is several, this many metres apart.
const BOLDNESS: f32 = 0.025;

fn color_of(kind: DiscoveryKind) -> Color {
    match kind {
        DiscoveryKind::Trap => SLIDING,
        DiscoveryKind::Unreached => Color::opaque(255, 140, 30),
        DiscoveryKind::Trespass | DiscoveryKind::Skip => Color::opaque(220, 80, 230),
    }
}

#[derive(Default)]
pub(super) struct Drawing {
    pub lines: Vec<Line>,
    pub is_2d: bool,
}

impl Drawing {
    /// An empty drawing, which is flat if the graph's player is a 2D one.
    pub fn over(graph: &Graph) -> Self {
        let body = find_player(graph).and_then(|player| Body::of(&graph[player]));
        Self {
            lines: Vec::new(),
            is_2d: body.is_some_and(|body| body.is_2d),
        }
    }

    pub fn surface(&mut self, line: &SurfaceLine) {
        let color = match line.marking {
            Marking::Walkable => WALKABLE,
            Marking::Sliding => SLIDING,
            Marking::Climbable => CLIMBABLE,
        };
        let [from, to] = line.ends;
        if !self.is_2d {
            return self.line(from, to, color);
        }
        self.bold(&line.ends, color);
        if line.marking == Marking::Sliding {
            // Bristles tell it from walkable ground by more than colour.
            let count = ((to - from).norm() * 4.0).clamp(1.0, 32.0) as u8;
            for step in 0..count {
                let root = from.lerp(&to, (f32::from(step) + 0.5) / f32::from(count));
                self.line(root, root + Point::y() * 0.3, color);
            }
        }
    }

    /// `both_ways` adds the same jump to the other side.
    pub fn jump(&mut self, jump: &Jump, both_ways: bool) {
        let color = match jump.kind {
            JumpKind::Tap => Color::WHITE,
            JumpKind::Full => Color::opaque(255, 170, 0),
            JumpKind::Double => Color::opaque(150, 0, 60),
            JumpKind::OffWall | JumpKind::WallRun => Color::opaque(0, 90, 200),
            JumpKind::Vault | JumpKind::Slide => Color::BLACK,
        };
        let mut points: Vec<_> = jump.points.iter().copied().step_by(3).collect();
        self.bold(&points, color);
        if let (true, Some(&start)) = (both_ways, points.first()) {
            for point in &mut points {
                point.x = 2.0 * start.x - point.x;
            }
            self.bold(&points, color);
        }
    }

    pub fn ladder(&mut self, ladder: &LadderGuide) {
        self.bold(&[ladder.bottom, ladder.top], LADDER);
        if !self.is_2d {
            let tip = ladder.bottom.lerp(&ladder.top, 0.3);
            let barb = |way: f32| tip + (ladder.side + ladder.side.cross(&Point::y()) * way) * 0.25;
            self.bold(&[tip + ladder.side, tip], LADDER);
            self.bold(&[barb(-1.0), tip, barb(1.0)], LADDER);
        }
        match ladder.exit {
            Some(exit) => {
                let lift = Point::y() * 0.05;
                self.bold(&[ladder.top + lift, exit + lift], LADDER);
                self.pin(exit, LADDER);
            }
            None => self.diamond(ladder.top, LADDER),
        }
        if ladder.is_faulty {
            self.cross(ladder.top, SLIDING);
        }
    }

    pub fn outline(&mut self, outline: &Outline) {
        for [from, to] in &outline.edges {
            self.line(*from, *to, OUTLINE);
        }
    }

    /// A moving platform at each of its stops.
    pub fn ghosts(&mut self, outline: &Outline) {
        for stop in &outline.stops {
            for ends in &outline.edges {
                self.bold(&ends.map(|end| end + stop), GHOST);
            }
        }
    }

    pub fn approach(&mut self, approach: &Approach) {
        let lifted = approach
            .path
            .iter()
            .map(|feet| to_engine(*feet) + Point::y() * 0.05);
        let path: Vec<_> = lifted.collect();
        match (&approach.way, path.last()) {
            (Some(_), Some(end)) => {
                self.bold(&path, ROUTE);
                self.diamond(end + Point::y() * 0.25, ROUTE);
            }
            (None, Some(end)) => {
                self.bold(&path, SLIDING);
                self.cross(*end, SLIDING);
            }
            (_, None) => {}
        }
    }

    pub fn platform_path(&mut self, path: &[Point]) {
        self.bold(path, PATH);
        let turns = path.windows(3).filter(|three| {
            (three[1] - three[0]).angle(&(three[2] - three[1])) > 30_f32.to_radians()
        });
        for turn in turns {
            self.diamond(turn[1], PATH);
        }
    }

    /// An arc with an arrowhead, which clears the floor and the low walls between its ends.
    pub fn link(&mut self, from: Point, to: Point) {
        const STEPS: u8 = 16;
        let height = 0.15 * (to - from).norm();
        let point = |step: u8| {
            let share = f32::from(step) / f32::from(STEPS);
            from.lerp(&to, share) + Point::y() * 4.0 * height * share * (1.0 - share)
        };
        self.bold(&Vec::from_iter((0..=STEPS).map(point)), LINK);
        let tip = point(STEPS * 3 / 4);
        let back = (point(STEPS * 3 / 4 - 1) - tip)
            .try_normalize(1e-6)
            .unwrap_or_default();
        for axis in [Point::y(), Point::z(), Point::x()] {
            let across = back.cross(&axis) * 0.2;
            self.bold(
                &[tip + back * 0.45 + across, tip, tip + back * 0.45 - across],
                LINK,
            );
        }
    }

    /// `path` is that of the feet.
    pub fn route(&mut self, path: &[Point]) {
        let lifted: Vec<_> = path.iter().map(|feet| feet + Point::y() * 0.15).collect();
        self.bold(&lifted, ROUTE);
    }

    pub fn played(&mut self, trail: &Trail) {
        for stretch in &trail.stretches {
            let lifted: Vec<_> = stretch.iter().map(|feet| feet + Point::y() * 0.1).collect();
            self.bold(&lifted, PLAYED);
        }
        for feet in &trail.deaths {
            self.cross(feet + Point::y() * 0.4, SLIDING);
        }
    }

    /// A box that exploring holds the level to, in the colour of what it may find there.
    pub fn claim(&mut self, outline: &Outline, kind: DiscoveryKind) {
        for ends in &outline.edges {
            self.bold(ends, color_of(kind));
        }
    }

    pub fn exploration(&mut self, exploration: &Exploration) {
        let stride = exploration.patches.len() / MOST_PATCHES + 1;
        for (index, patch) in exploration.patches.iter().enumerate() {
            if index % stride == 0 || patch.is_trap || patch.width > 2.0 * exploration.spacing {
                self.patch(patch, exploration.spacing);
            }
        }
        for [from, to] in &exploration.jumps {
            let lift = 0.15 * (to - from).xz().norm() + 0.25 * (to.y - from.y).abs();
            let arc = (0..=8u8).map(|step| f32::from(step) / 8.0).map(|share| {
                from.lerp(to, share) + Point::y() * (0.05 + 4.0 * lift * share * (1.0 - share))
            });
            for pair in arc.collect::<Vec<_>>().windows(2) {
                self.line(pair[0], pair[1], LEAP);
            }
        }
        for found in &exploration.discoveries {
            self.pin(found.at, color_of(found.kind));
        }
    }

    /// Hatches its square, so that open ground looks as the rest does.
    fn patch(&mut self, patch: &Patch, spacing: f32) {
        let color = match patch {
            Patch { is_trap: true, .. } => SLIDING,
            Patch {
                is_ground: true, ..
            } => patch
                .tint()
                .map_or(REACHED, |[r, g, b]| Color::opaque(r, g, b)),
            _ => CLIMBABLE,
        };
        let (at, half) = (patch.at + patch.up * 0.08, 0.5 * patch.width);
        let tilt = Tilt::toward(from_engine(patch.up));
        let [right, ahead] = [Vec3::X, Vec3::Z].map(|axis| to_engine(tilt.to_world(axis)));
        let reach = if patch.is_ground {
            half - 0.1 * spacing
        } else {
            0.15 * spacing
        };
        if self.is_2d {
            return self.bold(&[at - right * reach, at + right * reach], color);
        }
        for row in 0..(patch.width / spacing).round().max(1.0) as u32 {
            let offset = if patch.width > spacing {
                (row as f32 + 0.5) * spacing - half
            } else {
                0.0
            };
            for (along, across) in [(right, ahead), (ahead, right)] {
                self.line(
                    at + across * offset - along * reach,
                    at + across * offset + along * reach,
                    color,
                );
            }
        }
    }

    pub fn closest_point(&mut self, feet: Point) {
        self.pin(feet, SLIDING);
        self.cross(feet + Point::y() * 0.4, SLIDING);
    }

    fn pin(&mut self, foot: Point, color: Color) {
        self.bold(&[foot, foot + Point::y() * 1.2], color);
        self.diamond(foot + Point::y() * 1.45, color);
    }

    fn diamond(&mut self, centre: Point, color: Color) {
        for across in [Point::x(), Point::z()] {
            let corners = [across, Point::y(), -across, -Point::y(), across];
            self.bold(&corners.map(|corner| centre + corner * 0.25), color);
        }
    }

    fn cross(&mut self, centre: Point, color: Color) {
        for across in [Point::x(), -Point::x(), Point::z(), -Point::z()] {
            let arm = (across + Point::y()) * 0.3;
            self.bold(&[centre - arm, centre + arm], color);
        }
    }

    fn bold(&mut self, points: &[Point], color: Color) {
        let offsets = [Point::zeros(), Point::x(), Point::y(), Point::z()];
        let offsets = &offsets[..if self.is_2d { 3 } else { 4 }];
        for pair in points.windows(2) {
            for offset in offsets.iter().map(|offset| offset * BOLDNESS) {
                self.line(pair[0] + offset, pair[1] + offset, color);
            }
        }
    }

    fn line(&mut self, mut begin: Point, mut end: Point, color: Color) {
        if self.is_2d {
            (begin.z, end.z) = (IN_FRONT, IN_FRONT);
        }
        self.lines.push(Line { begin, end, color });
    }
}
