//! Keeps the overlays in step with the scene, and works them out only when it changes.

use super::{
    background::Background, drawing::Drawing, light::is_dark, open_scene::game_scene,
    outlines::remove_untrue, picking::owner_of, reach::Reach,
};
use crate::{
    check::DiscoveryKind,
    overlay::{
        Flight, FlightFault, Jump, JumpKind, Marking, Outline, Overlay, Slope, SurfaceLine,
        LONGEST_FLIGHT,
    },
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHasher,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use fyroxed_base::Editor;
use std::{
    hash::{Hash, Hasher},
    time::{Duration, Instant},
};
use surefoot::{
    internal::{links_in, world_transform, Mirror},
    KeepOut, MovingPlatform, MustReach, RunnerJump, Stairs,
};
use surefoot_core::math::to_engine;

const SURFACE_LINES: usize = 30_000;
const OUTLINE_LINES: usize = 60_000;
/// While a gizmo is dragged, the overlays take at most one part in this many of the time.
const DRAG_SHARE: u32 = 4;
/// A frame waits this long for the lines of the scenery. Those of a large level follow later.
const PATIENCE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Surfaces,
    Jumps,
    Ladders,
    Paths,
    Handles,
    Map,
}

impl Layer {
    pub const ALL: [Self; 6] = [
        Self::Surfaces,
        Self::Jumps,
        Self::Ladders,
        Self::Paths,
        Self::Handles,
        Self::Map,
    ];

    pub fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Surfaces => (
                "Surfaces",
                "Green is walkable, red slides and blue is climbable.",
            ),
            Self::Jumps => (
                "Jumps",
                "A selected character's jumps, or how the player gets onto a selected piece.",
            ),
            Self::Ladders => (
                "Ladders",
                "The side that is climbed, and a pin where the climber steps off.",
            ),
            Self::Paths => ("Paths", "Where each moving platform goes, what each switch works, and the path last played."),
            Self::Map => ("Map", "Explores the level after each edit. Green is reached, red is a trap, and yellow a jump."),
Self::Handles => (
                "Handles",
                "Drag the selected piece or its dots. Ctrl does not snap; Shift moves up and down.\n\
                 Ctrl+D duplicates, End drops to the floor, N repeats a piece under the pointer.",
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Overlays {
    hidden: Vec<Layer>,
    drawing: Drawing,
    /// The surfaces and the outlines of `scene`.
    scenery: Drawing,
    scenery_work: Background<(Vec<SurfaceLine>, Vec<Outline>)>,
    scene: Handle<Scene>,
    /// Kept so that its meshes are, which every tool then shares.
    mirror: Option<Mirror>,
    readout: Vec<String>,
    reach: Reach,
    shows_outlines: bool,
    pub is_dark: bool,
    /// What the drawing was made from: a scene, and the fingerprint of its nodes.
    source: Option<(Handle<Scene>, u64)>,
    rests_until: Option<Instant>,
    is_behind: bool,
}

impl Overlays {
    /// Call after any command, as that may have changed any field.
    pub fn outdate(&mut self) {
        (self.source, self.rests_until) = (None, None);
    }

    pub fn show(&mut self, layer: Layer, is_shown: bool) {
        self.hidden.retain(|hidden| *hidden != layer);
        self.hidden.extend((!is_shown).then_some(layer));
        self.outdate();
    }

    /// The numbers that go with the selection.
    pub fn readout(&self) -> String {
        [self.readout.as_slice(), &self.reach.readout]
            .concat()
            .join("\n")
    }

    /// Whether more frames are needed to show the scene as it is.
    pub fn is_changing(&self) -> bool {
        self.is_behind || self.scenery_work.is_busy() || self.reach.is_busy()
    }

    pub fn update(&mut self, editor: &mut Editor) {
        let edited = game_scene(editor);
        let Some((handle, root)) = edited.map(|edited| (edited.scene, edited.scene_content_root))
        else {
            (self.readout, self.reach, self.is_behind) = Default::default();
            self.turn_to(Handle::NONE);
            return self.outdate();
        };
        self.turn_to(handle);
        let settings = &editor.settings.debugging;
        if std::mem::replace(&mut self.shows_outlines, settings.show_physics)
            != settings.show_physics
        {
            self.outdate();
        }
        let scene = &mut editor.engine.scenes[handle];
        let source = Some((handle, fingerprint(&scene.graph, root)));
        let now = Instant::now();
        if self.source != source {
            Stairs::draw_all(&mut scene.graph);
        }
        if self.source != source && self.rests_until.is_none_or(|until| until <= now) {
            let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
            let selected = selection.and_then(|selection| selection.nodes().first().copied());
            self.redraw(&scene.graph, selected.unwrap_or_default());
            self.source = source;
            self.rests_until = Some(now + now.elapsed() * DRAG_SHARE);
        }
        self.is_behind = self.source != source;
        self.reach.update(&scene.graph);
        if let Some((surfaces, outlines)) = self.scenery_work.update(PATIENCE) {
            self.draw_scenery(&scene.graph, &surfaces, &outlines);
        }
        remove_untrue(scene, root, settings);
        let lines = &mut scene.drawing_context.lines;
        lines.extend_from_slice(&self.reach.drawing.lines);
        lines.extend_from_slice(&self.scenery.lines);
        lines.extend_from_slice(&self.drawing.lines);
    }

    /// Drops what was made of another scene.
    fn turn_to(&mut self, scene: Handle<Scene>) {
        if std::mem::replace(&mut self.scene, scene) != scene {
            (self.scenery, self.scenery_work, self.mirror) = Default::default();
        }
    }

    fn draw_scenery(&mut self, graph: &Graph, surfaces: &[SurfaceLine], outlines: &[Outline]) {
        let mut drawing = Drawing::over(graph);
        surfaces.iter().for_each(|line| drawing.surface(line));
        for outline in outlines {
            let nodes = || {
                outline
                    .nodes
                    .iter()
                    .filter_map(|node| graph.try_get_node(*node).ok())
            };
            if nodes().any(|node| node.has_script::<KeepOut>()) {
                drawing.claim(outline, DiscoveryKind::Trespass);
            } else if nodes().any(|node| node.has_script::<MustReach>()) {
                drawing.claim(outline, DiscoveryKind::Unreached);
            } else if self.shows_outlines {
                drawing.outline(outline);
            }
            if !self.hidden.contains(&Layer::Paths) {
                drawing.ghosts(outline);
            }
        }
        self.scenery = drawing;
    }

    fn redraw(&mut self, graph: &Graph, selected: Handle<Node>) {
        let overlay = Overlay::of(graph);
        let mut drawing = Drawing::over(graph);
        let mut readout: Vec<_> = overlay.fault().map(str::to_owned).into_iter().collect();
        let body = owner_of(graph, selected);
        let is_shown = |layer| !self.hidden.contains(&layer);
        let mut surface_lines = 0;
        if is_shown(Layer::Surfaces) {
            surface_lines = SURFACE_LINES;
            let flight = overlay.flight(body).map(flight_text);
            readout.extend(flight.or_else(|| overlay.slope(selected).map(slope_text)));
        }
        self.scenery_work
            .ask(overlay.lines(surface_lines, OUTLINE_LINES));
        let tried = if is_shown(Layer::Jumps) {
            body
        } else {
            Handle::NONE
        };
        self.reach.ask(&overlay, tried);
        if is_shown(Layer::Jumps) {
            let mut family = std::iter::successors(graph.try_get_node(selected).ok(), |node| {
                graph.try_get_node(node.parent()).ok()
            });
            let both_ways = drawing.is_2d && !family.any(|node| node.has_script::<RunnerJump>());
            for jump in overlay.jumps(selected) {
                drawing.jump(&jump, both_ways);
                readout.push(jump_text(&jump));
            }
        }
        if is_shown(Layer::Ladders) {
            for ladder in overlay.ladders() {
                drawing.ladder(&ladder);
            }
        }
        if is_shown(Layer::Paths) {
            for path in overlay.platform_paths() {
                drawing.platform_path(&path);
            }
            for ends in links_in(graph) {
                let [from, to] = ends.map(|end| to_engine(world_transform(graph, end).translation));
                drawing.link(from, to);
            }
        }
        (self.drawing, self.readout) = (drawing, readout);
        (self.is_dark, self.mirror) = (is_dark(graph), Some(overlay.into_mirror()));
    }
}

/// Changes when a node is moved with no command: by a gizmo or a handle that is still held, or by a prefab
/// that is being dragged in.
pub(super) fn fingerprint(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = FxHasher::default();
    for (_, node) in graph.traverse_iter(root) {
        let platform = node.try_get_script::<MovingPlatform>();
        let waypoints = platform
            .iter()
            .flat_map(|platform| platform.waypoints.iter().flatten());
        for number in node.local_transform().matrix().iter().chain(waypoints) {
            number.to_bits().hash(&mut hasher);
        }
        node.is_globally_enabled().hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn flight_text(flight: Flight) -> String {
    let verdict = match flight.fault {
        None => "walkable",
        Some(FlightFault::HighRisers) => "too high",
        Some(FlightFault::ShallowTreads) => "too shallow",
    };
    format!(
        "{} steps, {:.2} m high and {:.2} m deep, step height {:.2} m: {verdict}",
        flight.steps, flight.riser, flight.tread, flight.step_height
    )
}

fn slope_text(slope: Slope) -> String {
    let verdict = match slope.marking {
        Marking::Walkable => "walkable",
        Marking::Sliding => "slides",
        Marking::Climbable => "climbable",
    };
    format!(
        "Slope {:.1}°, limit {}°: {verdict}",
        slope.degrees, slope.limit
    )
}

fn jump_text(jump: &Jump) -> String {
    let name = match jump.kind {
        JumpKind::Tap => "Tap",
        JumpKind::Full => "Full jump",
        JumpKind::Double => "Double jump",
        JumpKind::OffWall => return format!("Jump and wall jump: {:.2} m high", jump.height),
        JumpKind::WallRun => "Wall run",
        JumpKind::Vault => "Vault",
        JumpKind::Slide => "Slide",
    };
    match jump.range {
        Some(range) => format!("{name}: {:.2} m high, {range:.2} m long", jump.height),
        None => format!("{name}: still in the air after {LONGEST_FLIGHT} s"),
    }
}
