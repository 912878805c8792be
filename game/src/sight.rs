//! How much of each character the cameras see, which decides how often it is posed.

use crate::{animation::Detail, runtime::SceneState, scene::is_physical, scripts::PlayerMovement};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        math::frustum::Frustum,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use smallvec::SmallVec;
use std::cell::OnceCell;
use surefoot_core::math::to_engine;

/// A character that is less than this share of a view's height is far.
const FAR: f32 = 0.025;
/// One that is within so many of its heights of a view counts as seen, as its shadow may be.
const MARGIN: f32 = 3.0;
/// One that is not posed in every tick is searched for hit boxes this often, in seconds.
const SEARCH_INTERVAL: f64 = 0.5;

struct View {
    frustum: Frustum,
    to_screen: Matrix4<f32>,
    /// The share of its height that a metre takes, at a depth of one.
    zoom: f32,
}

/// The cameras of one frame.
pub(crate) struct Sight<'a> {
    shared: &'a SceneState,
    /// They are sought only in a scene that has a use for them.
    views: OnceCell<SmallVec<[View; 2]>>,
    now: f64,
}

impl<'a> Sight<'a> {
    pub fn new(shared: &'a SceneState) -> Self {
        Self {
            shared,
            views: OnceCell::new(),
            now: shared.mirror.clock.now,
        }
    }

    fn views(&self, graph: &Graph) -> &[View] {
        self.views.get_or_init(|| {
            let mut cameras = self.shared.all_cameras.borrow_mut();
            let views = cameras.active(graph, self.now).map(|camera| View {
                frustum: camera.frustum(),
                to_screen: camera.view_projection_matrix(),
                zoom: 0.5 * camera.projection_matrix()[(1, 1)].abs(),
            });
            views.collect()
        })
    }

    /// Tells a body's character how well it is seen. False where it need not be placed with care.
    pub fn note(&self, graph: &mut Graph, body: Handle<Node>) -> bool {
        let script = |node: &Node| {
            let script: &PlayerMovement = node.try_get_script()?;
            let character = &script.character;
            let height = character.rules()?.hull.height as f32;
            let is_exempt = *script.full_animation || character.is_player;
            let detail = match character.is_animated() && !is_exempt {
                true => self.detail_at(graph, to_engine(character.motion.feet), height),
                false => Detail::Full,
            };
            Some((detail, character.detail, character.hit_boxes))
        };
        let Some((mut detail, before, known)) = graph.try_get_node(body).ok().and_then(script)
        else {
            return true;
        };
        let mut hit_boxes = known;
        if detail != Detail::Full {
            let is_current = |(_, time): &_| (0.0..SEARCH_INTERVAL).contains(&(self.now - time));
            let search = || (has_hit_boxes(graph, body), self.now);
            hit_boxes = Some(known.filter(is_current).unwrap_or_else(search));
            if hit_boxes.is_some_and(|(has_any, _)| has_any) {
                detail = Detail::Full;
            }
        }
        if (detail, hit_boxes) != (before, known) {
            if let Some(script) = graph[body].try_get_script_mut::<PlayerMovement>() {
                (script.character.detail, script.character.hit_boxes) = (detail, hit_boxes);
            }
        }
        detail == Detail::Full
    }

    fn detail_at(&self, graph: &Graph, feet: Vector3<f32>, height: f32) -> Detail {
        let seen_by = |view: &View| {
            let mut planes = view.frustum.planes().iter();
            if planes.any(|plane| plane.dot(&feet) < -MARGIN * height) {
                return Detail::Unseen;
            }
            let depth = view.to_screen.row(3).transpose().dot(&feet.push(1.0));
            if height * view.zoom < FAR * depth {
                Detail::Far
            } else {
                Detail::Full
            }
        };
        self.views(graph)
            .iter()
            .map(seen_by)
            .min()
            .unwrap_or_default()
    }
}

/// What its bones move is then part of the game, which must not depend on where a camera looks.
fn has_hit_boxes(graph: &Graph, body: Handle<Node>) -> bool {
    let mut under = graph.traverse_iter(body).skip(1);
    under.any(|(_, node)| is_physical(node))
}
