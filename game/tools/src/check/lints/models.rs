//! A character's model and state machine.

use fyrox::{
    graph::SceneGraph,
    scene::{
        animation::{absm::prelude::*, AnimationContainer},
        graph::Graph,
        node::Node,
    },
};
use surefoot::{
    internal::{find_model, rules_at_start, setups_on, world_transform, Animator, Rig},
    ClipNames,
};
use surefoot_core::geometry::Bounds;

/// A model may be this many times higher than its capsule, or smaller.
const SIZE_RATIO: f64 = 2.0;

/// How many of a player's clips a message lists.
const LISTED: usize = 6;

pub(super) fn faults(graph: &Graph, node: &Node) -> Vec<String> {
    let mut faults = Vec::new();
    if let Some(machine) = node.cast::<AnimationBlendingStateMachine>() {
        faults.extend(machine_fault(graph, machine));
    }
    if let Some(setup) = setups_on(graph, node).next() {
        let machine = Animator::machine_of(graph, node.handle(), setup.animator);
        let player =
            machine.and_then(|(_, machine)| graph.try_get(machine.animation_player()).ok());
        if let Some((player, names)) = player.zip(setup.clips) {
            faults.extend(names_fault(node, names, player.animations()));
        }
        let model = find_model(graph, node, setup.model).filter(|_| !setup.is_2d);
        faults.extend(model.and_then(|model| size_fault(graph, node, &graph[model])));
    }
    faults
}

fn machine_fault(graph: &Graph, node: &AnimationBlendingStateMachine) -> Option<String> {
    let name = node.name();
    let Ok(player) = graph.try_get(node.animation_player()) else {
        return Some(format!(
            "The state machine \"{name}\" has no animation player, so nothing is animated. \
             Choose one in its Animation Player field."
        ));
    };
    let layers = node.machine().layers().iter();
    let lacking = layers.flat_map(|layer| {
        let lacks_clip = |state: &&State| {
            let mut clips = Default::default();
            state.collect_animations(layer.nodes(), &mut clips);
            clips
                .iter()
                .any(|clip| player.animations().try_get(*clip).is_err())
        };
        layer.states().iter().filter(lacks_clip)
    });
    let states: Vec<_> = lacking.map(|state| format!("\"{}\"", state.name)).collect();
    (!states.is_empty()).then(|| {
        format!(
            "The state machine \"{name}\" plays a clip that does not exist, in {}. \
             Choose a clip there, or make the character again from its model.",
            states.join(", ")
        )
    })
}

/// A field that is left at its usual name may have no clip, but then one of walk and run must.
fn names_fault(node: &Node, names: &ClipNames, clips: &AnimationContainer) -> Option<String> {
    let has = |name: &str| clips.find_by_name_ref(name).is_some();
    let steps = has(&names.walk) || has(&names.run);
    let usual = ClipNames::default();
    let fields = names.all().into_iter().zip(usual.all());
    let wrong = fields.filter(|((field, name), (_, usual))| {
        let is_needed = name != usual || !steps && ["walk", "run"].contains(field);
        is_needed && !name.is_empty() && !has(name)
    });
    let wrong: Vec<_> = wrong
        .map(|((field, name), _)| format!("\"{name}\" for {field}"))
        .collect();
    let mut known: Vec<_> = clips
        .iter()
        .take(LISTED)
        .map(|clip| format!("\"{}\"", clip.name()))
        .collect();
    known.extend((clips.iter().count() > LISTED).then(|| "and more".into()));
    (!wrong.is_empty()).then(|| {
        format!(
            "\"{}\" names a clip that does not exist: {}. Its animation player has {}. \
             Under Clips, type one of its names, or nothing.",
            node.name(),
            wrong.join(", "),
            if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            }
        )
    })
}

fn size_fault(graph: &Graph, character: &Node, model: &Node) -> Option<String> {
    let capsule = rules_at_start(graph, character.handle())
        .ok()?
        .0
        .hull
        .height;
    let figure = Rig::of(graph, model.handle());
    let body = figure.body_at(&figure.rest, &world_transform(graph, model.handle()));
    let size = Some(2.0 * Bounds::of(body).half()).filter(|_| !figure.body.is_empty())?;
    // An animal is long, and a model at rest may be lying down.
    let is_wrong = size.y > SIZE_RATIO * capsule || SIZE_RATIO * size.max_element() < capsule;
    is_wrong.then(|| {
        format!(
            "The model of \"{}\" is {:.2} m high, and its capsule {capsule:.2} m. \
             Scale \"{}\" or fit the capsule; Make character does both.",
            character.name(),
            size.y,
            model.name()
        )
    })
}
