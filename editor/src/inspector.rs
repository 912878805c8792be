//! Tests that the inspector can show every script. They are here because they need the editor.

use fyroxed_base::{
    fyrox::{
        graph::SceneGraph,
        gui::{
            inspector::{InspectorContext, InspectorContextArgs, PropertyFilter},
            text::Text,
            UserInterface,
        },
        plugin::Plugin,
    },
    message::MessageSender,
    plugins::inspector::{editors::make_property_editors_container, EditorEnvironment},
};
use std::sync::{mpsc, Arc};
use surefoot::{trial::Simulation, MovementPlugin};

#[test]
fn every_field_of_every_script_has_an_editor() {
    let simulation = Simulation::new();
    let engine = simulation.engine();
    let resources = engine.resource_manager.clone();
    let (sender, _messages) = mpsc::channel();
    let editors = Arc::new(make_property_editors_container(
        MessageSender(sender.clone()),
        resources.clone(),
    ));
    MovementPlugin::default().register_property_editors(editors.clone());

    let (icon_request_sender, _icon_requests) = mpsc::channel();
    let environment = Arc::new(EditorEnvironment {
        resource_manager: resources,
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        available_animations: Vec::new(),
        sender: MessageSender(sender),
        icon_request_sender,
        style: None,
    });

    let mut ui = UserInterface::new(Default::default());
    let mut scripts = engine.serialization_context.script_constructors.map();
    for script in scripts.values_mut() {
        InspectorContext::from_object(InspectorContextArgs {
            object: &(script.constructor)(),
            ctx: &mut ui.build_ctx(),
            definition_container: editors.clone(),
            environment: Some(environment.clone()),
            layer_index: 0,
            generate_property_string_values: false,
            filter: PropertyFilter::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
    }
    let labels = ui.linear_iter().filter_map(|node| node.cast::<Text>());
    let mut labels: Vec<_> = labels.map(Text::text).collect();
    assert!(labels.iter().any(|label| label == "Slope Limit"));
    labels.retain(|label| label.contains("Is Missing") || label.contains("Unable to create"));
    assert_eq!(labels, [""; 0]);
}
