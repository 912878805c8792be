//! The overlay of where the player can go. A draft follows each drag, and the level is explored in
//! full a moment after each edit. Both are made in the background.

use super::{
    background::Background,
    check_job::{AddPlugin, CheckJob, Outcome},
    drawing::Drawing,
    open_scene::game_scene,
    overlays::fingerprint,
};
use crate::check::{draft::DraftMap, Check, Exploration, Verdict, UNDECIDED};
use fyrox::{
    core::pool::Handle,
    fxhash::hash64,
    scene::{graph::Graph, node::Node, Scene},
};
use fyroxed_base::{scene::GameScene, Editor};
use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// Edits that come faster than this start one exploration.
const LULL: Duration = Duration::from_millis(600);
const DRAFT_LIMIT: Duration = Duration::from_millis(500);
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// The most findings that are written out.
const MOST_LINES: usize = 3;
/// The most colours of ground that are explained.
const MOST_ZONES: usize = 8;

#[derive(Default)]
pub(super) struct MapOverlay {
    is_shown: bool,
    edited_at: Option<Instant>,
    /// Makes the scene's text for the next job, and a digest of it.
    saving: Background<(Result<String, String>, u64)>,
    job: Option<CheckJob>,
    /// The scene that the job or the drawing is of, and a digest of its text.
    scene: Handle<Scene>,
    digest: Option<u64>,
    /// The draft, unless its job has it, and the fingerprint of the nodes that it is of.
    draft: DraftMap,
    draft_job: Option<JoinHandle<(DraftMap, Exploration)>>,
    drafted: Option<u64>,
    drawing: Drawing,
    summary: String,
}

impl MapOverlay {
    pub fn show(&mut self, is_shown: bool) {
        self.cancel();
        *self = Self {
            is_shown,
            ..Self::default()
        };
    }

    pub fn outdate(&mut self) {
        self.edited_at = self.is_shown.then(Instant::now);
    }

    pub fn is_changing(&self) -> bool {
        self.saving.is_busy()
            || self.job.is_some()
            || self.draft_job.is_some()
            || self.edited_at.is_some()
    }

    pub fn readout(&self) -> String {
        match self.job.as_ref().map(|job| job.progress().places()) {
            // A search over flags has many maps, and counts no places.
            Some(0) => "Map: exploring".into(),
            Some(places) => format!("Map: exploring, {places} places"),
            None => self.summary.clone(),
        }
    }

    pub fn update(&mut self, editor: &mut Editor, plugins: &[AddPlugin]) {
        let Some((scene, root)) = game_scene(editor)
            .map(|edited| (edited.scene, edited.scene_content_root))
            .filter(|_| self.is_shown)
        else {
            return self.show(self.is_shown);
        };
        if scene != self.scene {
            self.show(true);
            self.scene = scene;
            self.outdate();
        }
        if self
            .edited_at
            .take_if(|since| since.elapsed() > LULL)
            .is_some()
        {
            self.save(editor);
        }
        if let Some((text, digest)) = self.saving.update(Duration::ZERO) {
            self.start(text, digest, plugins);
        }
        let scene = &mut editor.engine.scenes[scene];
        self.keep_draft_up(&scene.graph, root);
        if let Some(job) = self
            .job
            .take_if(|job| self.draft_job.is_none() && job.is_finished())
        {
            self.drawing = Drawing::over(&scene.graph);
            self.summary = draw(job.finish(), &mut self.drawing);
        }
        scene
            .drawing_context
            .lines
            .extend_from_slice(&self.drawing.lines);
    }

    fn keep_draft_up(&mut self, graph: &Graph, root: Handle<Node>) {
        if let Some(Ok((draft, exploration))) = self
            .draft_job
            .take_if(|job| job.is_finished())
            .map(JoinHandle::join)
        {
            (self.draft, self.drawing) = (draft, Drawing::over(graph));
            self.drawing.exploration(&exploration);
            self.summary = "Map: a draft, in which no switch is worked.".into();
        }
        let now = Some(fingerprint(graph, root));
        if self.draft_job.is_none() && std::mem::replace(&mut self.drafted, now) != now {
            // What is being explored in full is no longer the scene.
            self.cancel();
            (self.digest, self.saving) = Default::default();
            self.outdate();
            let (mut check, mut draft) = (Check::default(), std::mem::take(&mut self.draft));
            check.time_limit = DRAFT_LIMIT;
            self.draft_job = check.draft(graph).map(|update| {
                thread::spawn(move || {
                    let exploration = update(&mut draft);
                    (draft, exploration)
                })
            });
        }
    }

    fn save(&mut self, editor: &mut Editor) {
        let Some(edited) = editor
            .scenes
            .current_scene_controller_ref()
            .downcast_ref::<GameScene>()
        else {
            return;
        };
        let scene = edited.make_purified_scene(&mut editor.engine);
        self.saving.ask(|| {
            let text = CheckJob::text_of(scene);
            let digest = hash64(&text);
            (text, digest)
        });
    }

    /// The old drawing stays until the new one is ready.
    fn start(&mut self, text: Result<String, String>, digest: u64, plugins: &[AddPlugin]) {
        // Selecting a node counts as an edit, and changes nothing.
        if self.digest.replace(digest) != Some(digest) {
            self.cancel();
            self.job = Some(CheckJob::of_text(|| text, exploring(), plugins.to_vec()));
        }
    }

    fn cancel(&mut self) {
        if let Some(job) = self.job.take() {
            job.progress().cancel();
        }
    }
}

fn exploring() -> Check {
    let mut check = Check::default();
    (check.explores, check.time_limit) = (true, TIME_LIMIT);
    check
}

/// Returns what to say of it.
fn draw(outcome: Outcome, drawing: &mut Drawing) -> String {
    let (exploration, findings) = match outcome {
        Ok(Verdict {
            exploration: Some(exploration),
            findings,
            ..
        }) => (exploration, findings),
        Ok(_) => return "Map: it takes a PlayerMovement or a Player2D.".into(),
        Err(error) => return format!("Map: {error}"),
    };
    drawing.exploration(&exploration);
    let text = exploration.to_string();
    let mut pinned = text.lines();
    let mut lines = vec![format!("Map: {}.", pinned.next_back().unwrap_or_default())];
    // A flag from another scene may be why something is not reached.
    let doubt = findings
        .iter()
        .find(|own| own.message.starts_with(UNDECIDED));
    lines.extend(doubt.map(|own| headline(&own.message)));
    lines.extend(pinned.by_ref().take(MOST_LINES).map(headline));
    let more = pinned.count();
    lines.extend((more > 0).then(|| format!("{more} more are pinned.")));
    let legend = exploration.legend().skip(1).take(MOST_ZONES);
    lines.extend(legend.map(|(colour, needs)| format!("Ground in {colour} takes {needs}.")));
    lines.join("\n")
}

/// A finding's first sentence. The rest would cover the view.
fn headline(finding: &str) -> String {
    let mut is_in_name = false;
    let end = finding.char_indices().find(|&(at, letter)| {
        is_in_name ^= letter == '"';
        !is_in_name && finding[at..].starts_with(". ")
    });
    end.map_or(finding, |(at, _)| &finding[..=at]).into()
}

#[cfg(test)]
mod tests {
    use super::headline;

    #[test]
    fn a_headline_ends_at_a_full_stop_that_is_in_no_name_or_number() {
        let first = "nothing entered \"St. Anne\" at 1.5 m.";
        assert_eq!(headline(&format!("{first} Move it.")), first);
    }
}
