//! A verdict as files: JSON, and a picture.

use super::{
    diagram::DIAGRAM_KEY,
    exploration::Exploration,
    milestones::{Milestone, Prerequisites},
    picture::picture_of,
    verdict::{RouteResult, Verdict},
};
use fyrox::core::algebra::Vector3;
use serde_json::{json, Value};
use std::path::Path;

/// The keys that tell our own files from others with the same name.
const REPORT_KEY: &str = "surefoot_report";
const PICTURE_KEY: &str = "Surefoot map";

/// Whether a file that starts with these 64 bytes is one of [`Verdict::to_json`]'s.
pub fn is_report(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains(&format!("\"{REPORT_KEY}\""))
}

/// The same, of [`Exploration::to_png`]'s.
pub fn is_picture(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains(PICTURE_KEY)
}

/// The same, of [`Exploration::to_svg`]'s.
pub fn is_graph(head: &[u8]) -> bool {
    head.starts_with(DIAGRAM_KEY.as_bytes())
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0 + 0.0
}

fn place(at: Vector3<f32>) -> [f64; 3] {
    at.data.0[0].map(rounded)
}

impl Verdict {
    /// The report that `docs/check.md` describes. `trial_of` names the file of a discovery's trial,
    /// by its index.
    pub fn to_json<P: AsRef<Path>>(&self, trial_of: impl Fn(usize) -> Option<P>) -> String {
        let discoveries = self.exploration.iter().flat_map(|exploration| {
            exploration
                .discoveries
                .iter()
                .map(move |found| (found, exploration))
        });
        let findings = discoveries.enumerate().map(|(index, (found, exploration))| {
            json!({
                "kind": found.kind.to_string(),
                "at": place(found.at),
                "scene": found.scene,
                "message": found.message,
                "spacing": rounded(exploration.spacing),
                "trial": trial_of(index).map(|path| path.as_ref().to_string_lossy().into_owned()),
            })
        });
        let body = json!({
            "clean": self.is_clean(),
            "findings": findings.collect::<Vec<_>>(),
            "lints": self.findings.iter().map(|finding| &finding.message).collect::<Vec<_>>(),
            "route": route(&self.route),
            "needs": self.exploration.iter().flat_map(|own| &own.milestones).map(milestone).collect::<Vec<_>>(),
            "map": self.exploration.as_ref().map(map),
        });
        // The key goes first, wherever its letters would sort it.
        format!("{{\n  \"{REPORT_KEY}\": 1,{}\n", &format!("{body:#}")[1..])
    }
}

fn route(route: &RouteResult) -> Value {
    match route {
        RouteResult::NoGoal | RouteResult::NoPlayer => Value::Null,
        RouteResult::Found {
            trial,
            hardest_jump,
            ..
        } => json!({
            "found": true,
            "seconds": rounded((trial.ticks() as f64 / trial.tick_rate()) as f32),
            "hardest_jump": hardest_jump.map(|jump| json!({
                "window_ms": jump.window.as_millis() as u64,
                "at": place(jump.at),
                "seconds": rounded(jump.time.as_secs_f32()),
            })),
        }),
        RouteResult::NotFound {
            closest,
            distance,
            limit,
            unplanned,
        } => json!({
            "found": false,
            "closest": place(*closest),
            "distance": rounded(*distance),
            "unplanned": unplanned,
            "ended_because": limit.to_string(),
        }),
    }
}

fn way(way: &Prerequisites) -> Value {
    json!({ "flags": way.conditions(), "moves": way.moves })
}

fn milestone(own: &Milestone) -> Value {
    json!({
        "name": own.name,
        "kind": own.kind,
        "scene": own.scene,
        "gives": own.gives,
        "ways": own.ways.iter().map(way).collect::<Vec<_>>(),
        "more_ways": own.has_more_ways,
    })
}

fn map(exploration: &Exploration) -> Value {
    json!({
        "places": exploration.patches.len(),
        "ground": exploration.extent().round() as u64,
        "spacing": rounded(exploration.spacing),
        "zones": exploration.legend().map(|(colour, needs)| json!({ "colour": colour, "needs": way(needs) })).collect::<Vec<_>>(),
        "left_out": exploration.left_out.map(|left_out| json!({
            "places": left_out.places,
            "corners": left_out.corners.map(place),
            "because": left_out.limit.to_string(),
        })),
    })
}

impl Exploration {
    /// A picture of the level from above or, in 2D, from the side.
    pub fn to_png(&self) -> Vec<u8> {
        self.png_of(self)
    }

    /// The same of each of its [`Self::other_scenes`].
    pub fn other_pngs(&self) -> impl Iterator<Item = Vec<u8>> + '_ {
        self.other_scenes.iter().map(|scene| self.png_of(scene))
    }

    fn png_of(&self, scene: &Self) -> Vec<u8> {
        let picture = picture_of(scene, &self.discoveries);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.add_text_chunk("Title".into(), PICTURE_KEY.into());
        written
            .and_then(|()| encoder.write_header()?.write_image_data(picture.data()))
            .expect("the picture has pixels, and goes to memory");
        bytes
    }
}
