//! Runs a game that knows nothing of its page.

use crate::{
    files::{request_assets, Files},
    page::{show_panics, take_from_page, tell_page},
    FromPage,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::graph::Graph,
};
use include_dir::Dir;
use std::sync::Arc;
use surefoot::{
    find_player, moves::MoveButton, Bindings, Character, InputSwitch, MovementPlugin,
    PlayerMovement, Signal, Switch,
};

/// Starts the game on the page and returns. Its files come from `data`, and a touch screen gets
/// sticks and a button for each of the player's moves.
pub fn run(mut executor: Executor, data: &'static Dir) {
    show_panics();
    executor
        .resource_manager
        .state()
        .set_resource_io(Arc::new(Files(data)));
    let mut plugins = executor.plugins().iter();
    let movement = plugins.find_map(|plugin| plugin.cast::<MovementPlugin>());
    if let Some(movement) = movement {
        let page = Page {
            input: movement.input_switch(),
            bindings: movement.bindings().clone(),
            buttons: Vec::new(),
            controls: String::new(),
            until_look: 0.0,
        };
        executor.add_plugin(page);
    }
    executor.run();
}

/// How often the scenes are searched for the player's moves, in seconds.
const LOOK_INTERVAL: f32 = 0.5;

#[derive(Debug, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Page {
    input: InputSwitch,
    bindings: Bindings,
    buttons: Vec<MoveButton>,
    /// The names of the sticks and the buttons.
    controls: String,
    until_look: f32,
}

impl Visit for Page {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl Page {
    fn look_for_player(&mut self, graph: &Graph) -> Option<()> {
        let node = graph.try_get_node(find_player(graph)?).ok()?;
        self.buttons = Character::of(node)?.extra_buttons(Switch::has_lever(graph));
        self.buttons.push(MoveButton::JUMP);
        let mut names = Vec::from_iter(self.buttons.iter().map(|button| button.name));
        names.push("move");
        names.extend(node.has_script::<PlayerMovement>().then_some("look"));
        self.controls = names.join(" ");
        Some(())
    }

    fn signal_of(&self, news: FromPage) -> Option<Signal> {
        match news {
            FromPage::Sticks(signal) => Some(signal),
            FromPage::Button(name, is_down) => {
                let button = self.buttons.iter().find(|known| known.name == name)?;
                let key = *self.bindings.buttons_for(button).first()?;
                Some(if is_down {
                    Signal::Pressed(key)
                } else {
                    Signal::Released(key)
                })
            }
            FromPage::Interrupt => None,
        }
    }
}

impl Plugin for Page {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        request_assets(context.resource_manager);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.until_look -= context.dt;
        if self.until_look <= 0.0 {
            self.until_look = LOOK_INTERVAL;
            let mut scenes = context.scenes.iter().filter(|scene| *scene.enabled);
            if !scenes.any(|scene| self.look_for_player(&scene.graph).is_some()) {
                self.controls.clear();
            }
        }
        tell_page("playing", &self.controls);
        let news = take_from_page().into_iter();
        for signal in news.filter_map(|news| self.signal_of(news)) {
            self.input.send(signal);
        }
        Ok(())
    }
}
