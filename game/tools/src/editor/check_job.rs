//! One level check, on a thread and an engine of its own.

use crate::check::{Check, Progress, Verdict};
use fyrox::{
    core::visitor::Visitor, engine::SerializationContext, scene::Scene,
    script::constructor::ScriptConstructor,
};
use std::{
    error::Error,
    sync::Arc,
    thread::{self, JoinHandle},
};
use surefoot::trial::Simulation;

/// Adds one of a game's plugins to the check's engine.
pub(super) type AddPlugin = Arc<dyn Fn(&mut Simulation) + Send + Sync>;

/// Gives the check's engine the scripts that only the editor's has. A game that is hot reloaded is not
/// linked with the editor, so there is no way to make its plugin.
pub(super) fn lend_scripts(editor: Arc<SerializationContext>) -> AddPlugin {
    Arc::new(move |simulation| {
        let borrower = &simulation
            .engine()
            .serialization_context
            .script_constructors;
        for (id, lent) in editor.script_constructors.map().iter_mut() {
            let fresh = (lent.constructor)();
            let copy = ScriptConstructor {
                constructor: Box::new(move || fresh.clone()),
                name: lent.name.clone(),
                ..*lent
            };
            borrower.map().entry(*id).or_insert(copy);
        }
    })
}

pub(super) type Outcome = Result<Verdict, Box<dyn Error + Send + Sync>>;

pub(super) struct CheckJob {
    progress: Progress,
    worker: JoinHandle<Outcome>,
}

impl CheckJob {
    /// Checks `scene` through a temporary file, so that it is loaded just as the game would load it.
    pub fn start(scene: Scene, plugins: Vec<AddPlugin>) -> Self {
        Self::of_text(|| Self::text_of(scene), Check::default(), plugins)
    }

    /// It takes seconds for a large scene, so keep it off the editor's thread.
    pub fn text_of(mut scene: Scene) -> Result<String, String> {
        let mut visitor = Visitor::new();
        let saved = scene.save("Scene", &mut visitor);
        saved
            .map(|()| visitor.save_ascii_to_string())
            .map_err(|error| error.to_string())
    }

    pub fn of_text(
        text: impl FnOnce() -> Result<String, String> + Send + 'static,
        check: Check,
        plugins: Vec<AddPlugin>,
    ) -> Self {
        let progress = check.progress();
        let worker = thread::spawn(move || {
            let file = tempfile::Builder::new().suffix(".rgs").tempfile()?;
            std::fs::write(&file, text()?)?;
            let mut simulation = Simulation::new();
            plugins.iter().for_each(|add| add(&mut simulation));
            Ok(check.run(&file, &mut simulation)?)
        });
        Self { progress, worker }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_finished(&self) -> bool {
        self.worker.is_finished()
    }

    pub fn finish(self) -> Outcome {
        let panicked = |_| Err("it panicked. The editor's terminal has the cause".into());
        self.worker.join().unwrap_or_else(panicked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{
        core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
        script::ScriptTrait,
    };
    use surefoot::{find_player, PieceKind};

    #[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "0d6c7a41-52be-4f19-8e73-b9a1c4f2e605")]
    struct Reloaded {}

    impl ScriptTrait for Reloaded {}

    #[test]
    fn a_check_knows_a_script_that_the_editor_lends_it() {
        let editor = Simulation::new().engine().serialization_context.clone();
        editor.script_constructors.add::<Reloaded>("Reloaded");
        let is_lost = |plugins| {
            let mut scene = Scene::new();
            PieceKind::Player.build(&mut scene.graph);
            let player = find_player(&scene.graph).unwrap();
            scene.graph[player].add_script(Reloaded {});
            let verdict = CheckJob::start(scene, plugins).finish().unwrap();
            verdict.to_string().contains("does not know")
        };
        assert!(is_lost(Vec::new()) && !is_lost(vec![lend_scripts(editor)]));
    }
}
