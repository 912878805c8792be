//! How the player gets onto the selected piece. It is worked out on a thread, so a drag is not slowed.

use super::{background::Background, drawing::Drawing};
use crate::overlay::Overlay;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::time::Duration;
use surefoot::internal::handle_of;
use surefoot_core::plan::{Approach, APPROACH_RANGE};

#[derive(Default)]
pub(super) struct Reach {
    body: Handle<Node>,
    work: Background<(Handle<Node>, Vec<Approach>)>,
    pub drawing: Drawing,
    pub readout: Vec<String>,
}

impl Reach {
    /// The last answer about the same body stays on show until there is a new one.
    pub fn ask(&mut self, overlay: &Overlay, body: Handle<Node>) {
        let body = overlay.approaches(body).map_or(Handle::NONE, |job| {
            self.work.ask(move || (body, job()));
            body
        });
        if std::mem::replace(&mut self.body, body) != body {
            (self.drawing, self.readout) = Default::default();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_busy()
    }

    pub fn update(&mut self, graph: &Graph) {
        let answer = self.work.update(Duration::ZERO);
        if let Some((_, approaches)) = answer.filter(|(body, _)| *body == self.body) {
            self.show(graph, &approaches);
        }
    }

    fn show(&mut self, graph: &Graph, approaches: &[Approach]) {
        (self.drawing, self.readout) = (Drawing::over(graph), Vec::new());
        for approach in approaches {
            if let Ok(from) = graph.try_get_node(handle_of(approach.from)) {
                self.drawing.approach(approach);
                let side = match approach.direction.x > 0.0 {
                    _ if !self.drawing.is_2d => "",
                    true => ", going left",
                    false => ", going right",
                };
                let (name, verdict) = (from.name(), verdict(approach));
                self.readout.push(format!("From {name}{side}: {verdict}"));
            }
        }
        if approaches.is_empty() {
            self.readout.push(format!(
                "No neighbour within {APPROACH_RANGE} m to get onto it from"
            ));
        }
    }
}

pub(super) fn verdict(approach: &Approach) -> String {
    let margins = |words: [&str; 2]| {
        let margins = [approach.spare_gap, approach.spare_height]
            .into_iter()
            .zip(words);
        let each =
            margins.filter_map(|(margin, word)| Some(format!("{:.2} m {word}", margin?.abs())));
        each.collect::<Vec<_>>().join(" or ")
    };
    let Some(way) = &approach.way else {
        return match margins(["too far", "too high"]) {
            margins if margins.is_empty() => "no".into(),
            margins => format!("no, {margins}"),
        };
    };
    let jumps = match way.jumps {
        0 => None,
        1 => Some("a jump".to_owned()),
        count => Some(format!("{count} jumps")),
    };
    let bounce = way.bounces.then(|| "a bounce".to_owned());
    let moves = way.moves.iter().map(|name| name.replace('_', " "));
    let means: Vec<_> = bounce.into_iter().chain(jumps).chain(moves).collect();
    let means = if means.is_empty() {
        "on foot".into()
    } else {
        format!("by {}", means.join(", "))
    };
    match margins(["further", "higher"]) {
        margins if margins.is_empty() => format!("yes, {means}"),
        margins => format!("yes, {means}. It could be {margins}"),
    }
}
