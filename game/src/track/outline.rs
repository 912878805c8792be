//! A track piece as the runner meets it, measured from its colliders.

use crate::{
    level::mirror_at_start,
    scene::{handle_of, id_of},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use surefoot_core::{
    geometry::{Convex, Polygon},
    math::Vec2,
    world::{Groups, Mobility},
};

/// Heights closer than this, in metres, are the same.
pub(super) const LEVEL: f64 = 0.004;
/// No piece is longer or taller than this, in metres.
const LARGEST: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Solidity {
    Solid,
    OneWay,
    /// A hazard, or a solid too round to count on: the route never touches it.
    Avoided,
}

/// A convex part of a piece. X is the way the runner goes.
#[derive(Clone, Debug)]
pub(super) struct Block {
    corners: Vec<Vec2>,
    pub surface: Solidity,
    /// Rise over run of the steepest part of its top.
    pub slope: f64,
    pub min: Vec2,
    pub max: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub blocks: Vec<Block>,
    /// The top of each face that stops a runner, however low.
    pub lips: Vec<Vec2>,
    /// The lowest floor at each end.
    pub entry: Vec2,
    pub exit: Vec2,
}

impl Block {
    fn rectangle(min: Vec2, max: Vec2, surface: Solidity) -> Self {
        let corners = vec![min, min.with_x(max.x), max, max.with_x(min.x)];
        Self {
            corners,
            surface,
            slope: 0.0,
            min,
            max,
        }
    }

    fn of(polygon: &Polygon, direction: f64, surface: Solidity) -> Self {
        let corners: Vec<_> = polygon
            .corners()
            .iter()
            .map(|at| at.with_x(at.x * direction))
            .collect();
        let min = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        let radius = polygon.radius();
        if radius > 0.0 {
            return Self::rectangle(min - radius, max + radius, Solidity::Avoided);
        }
        let mut block = Self {
            corners,
            surface,
            slope: 0.0,
            min,
            max,
        };
        block.slope = block.steepest_top();
        block
    }

    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().copied().zip(next.copied())
    }

    fn steepest_top(&self) -> f64 {
        let slope = |(a, b): (Vec2, Vec2)| {
            let (size, middle) = ((b - a).abs(), a.midpoint(b));
            let (_, top) = self.span(middle.x, middle.x)?;
            (size.x > LEVEL && top - middle.y < LEVEL).then(|| size.y / size.x)
        };
        self.edges().filter_map(slope).fold(0.0, f64::max)
    }

    /// Its lowest and highest points between two places along the track.
    pub fn span(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        if to < self.min.x || from > self.max.x {
            return None;
        }
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        let mut include = |y: f64| (low, high) = (low.min(y), high.max(y));
        for (a, b) in self.edges() {
            if (from..=to).contains(&a.x) {
                include(a.y);
            }
            for x in [from, to] {
                if (a.x - x) * (b.x - x) < 0.0 {
                    include(a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
                }
            }
        }
        (low <= high).then_some((low, high))
    }
}

impl Outline {
    /// Measures what is under `root`, for a runner in `groups` that goes along `direction`, 1 or
    /// -1, on X. The error completes "the piece ...".
    pub fn measure(
        graph: &Graph,
        root: Handle<Node>,
        direction: f64,
        groups: Groups,
    ) -> Result<Self, String> {
        let mirror = mirror_at_start(graph);
        let mut blocks = Vec::new();
        for solid in graph
            .traverse_handle_iter(root)
            .filter_map(|node| mirror.world.get(id_of(node)))
        {
            let marks = solid.marks;
            if !solid.is_2d || !solid.groups.meets(groups) || (marks.sensor && !marks.hazard) {
                continue;
            }
            if !matches!(solid.mobility, Mobility::Fixed) {
                let name = graph
                    .try_get_node(handle_of(solid.body))
                    .map_or("", |body| body.name());
                return Err(format!(
                    "has a body that can move, \"{name}\". Make it static"
                ));
            }
            let surface = match (marks.hazard, marks.one_way) {
                (true, _) => Solidity::Avoided,
                (_, true) => Solidity::OneWay,
                _ => Solidity::Solid,
            };
            solid
                .shape
                .parts_in(&solid.pose, &solid.envelope().grown(1.0), |_, part| {
                    if let Convex::Polygon(polygon) = part {
                        blocks.push(Block::of(&polygon, direction, surface));
                    }
                });
        }
        Self::of(blocks)
    }

    fn of(blocks: Vec<Block>) -> Result<Self, String> {
        if blocks.is_empty() {
            return Err(
                "has nothing to run on. Give it a static 2D rigid body with a collider".into(),
            );
        }
        let min = blocks
            .iter()
            .map(|block| block.min)
            .fold(Vec2::MAX, Vec2::min);
        let max = blocks
            .iter()
            .map(|block| block.max)
            .fold(Vec2::MIN, Vec2::max);
        if max.x - min.x < 1.0 || (max - min).max_element() > LARGEST {
            return Err(format!(
                "is too small or too large. Make it 1 to {LARGEST} m long"
            ));
        }
        let end = |x: f64| lowest_floor(&blocks, x).map(|y| Vec2::new(x, y));
        let (entry, exit) = end(min.x)
            .zip(end(max.x))
            .ok_or("does not begin and end with ground. Extend its floor to both ends")?;
        Ok(Self {
            lips: lips(&blocks),
            blocks,
            entry,
            exit,
        })
    }

    /// Whether it is level ground from end to end, with nothing on it or over it.
    pub fn is_flat(&self) -> bool {
        let level = self.entry.y;
        let mut tops: Vec<_> = self
            .blocks
            .iter()
            .filter(|block| block.max.y > level - LEVEL)
            .collect();
        tops.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        let mut covered = self.entry.x;
        for block in tops {
            if block.max.y > level + LEVEL || block.surface == Solidity::Avoided {
                return false;
            }
            let top = block
                .corners
                .iter()
                .filter(|corner| corner.y > level - LEVEL);
            let (from, to) = top.fold((f64::MAX, f64::MIN), |(from, to), at| {
                (from.min(at.x), to.max(at.x))
            });
            if from < covered + LEVEL {
                covered = covered.max(to);
            }
        }
        covered > self.exit.x - LEVEL
    }
}

/// Joins the spans that touch, and leaves them in order from the lowest.
pub(super) fn merge(spans: &mut Vec<(f64, f64)>) {
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|above, below| {
        let touches = above.0 <= below.1 + LEVEL;
        if touches {
            below.1 = below.1.max(above.1);
        }
        touches
    });
}

fn lowest_floor(blocks: &[Block], x: f64) -> Option<f64> {
    let floors = blocks
        .iter()
        .filter(|block| block.surface != Solidity::Avoided);
    let mut spans = floors
        .filter_map(|block| block.span(x - 1e-4, x + 1e-4))
        .collect();
    merge(&mut spans);
    spans.first().map(|&(_, top)| top)
}

/// A block's leading corner is a lip unless other ground leads up to it.
fn lips(blocks: &[Block]) -> Vec<Vec2> {
    let solids = || {
        blocks
            .iter()
            .filter(|block| block.surface == Solidity::Solid)
    };
    let is_led_up_to = |lip: &Vec2| {
        let before = *lip - Vec2::new(LEVEL, 2.0 * LEVEL);
        let mut spans = solids().filter_map(|block| block.span(before.x, before.x));
        spans.any(|(low, high)| low <= lip.y && high >= before.y)
    };
    let corner = |block: &Block| {
        let (_, top) = block.span(block.min.x, block.min.x + 1e-4)?;
        Some(block.min.with_y(top))
    };
    solids()
        .filter_map(corner)
        .filter(|lip| !is_led_up_to(lip))
        .collect()
}
