//! What is done alike for the inspector fields of every script.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        log::Log,
        parking_lot::Mutex,
        reflect::prelude::*,
    },
    graph::SceneGraph,
    script::ScriptContext,
};
use std::{any::Any, collections::BTreeSet};

/// The numbers of a reflected value that is a number or a vector.
pub(crate) fn numbers_in(value: &dyn Any) -> Vec<f32> {
    if let Some(number) = value.downcast_ref::<f32>() {
        vec![*number]
    } else if let Some(number) = value.downcast_ref::<f64>() {
        vec![*number as f32]
    } else if let Some(count) = value.downcast_ref::<u32>() {
        vec![*count as f32]
    } else if let Some(vector) = value.downcast_ref::<Vector2<f32>>() {
        vector.as_slice().into()
    } else if let Some(vector) = value.downcast_ref::<Vector3<f32>>() {
        vector.as_slice().into()
    } else {
        Vec::new()
    }
}

/// A line for each field whose value is outside its limits, which starts with the field's name.
pub fn values_out_of_range(script: &dyn Reflect) -> Vec<String> {
    let mut faults = Vec::new();
    script.fields_ref(&mut |fields| {
        for field in fields {
            let (Some(low), Some(high)) = (field.min_value, field.max_value) else {
                continue;
            };
            field.value.field_value_as_reflect().as_any(&mut |value| {
                if let Some(number) = numbers_in(value)
                    .iter()
                    .find(|number| !(low as f32..=high as f32).contains(number))
                {
                    faults.push(format!(
                        "{} is {number}, but must be from {} to {}",
                        field.name, low as f32, high as f32
                    ));
                }
            });
        }
    });
    faults
}

pub fn short_name(script: &dyn Reflect) -> &'static str {
    script.type_name().rsplit("::").next().unwrap_or_default()
}

pub(crate) fn warn_of_values_out_of_range(script: &dyn Reflect, ctx: &ScriptContext) {
    let name = ctx
        .scene
        .graph
        .try_get_node(ctx.handle)
        .map_or("", |node| node.name());
    for fault in values_out_of_range(script) {
        Log::warn(format!(
            "{} on \"{name}\": {fault}. The limit is used until that is changed.",
            short_name(script)
        ));
    }
}

/// Logs a fault that would otherwise come on every tick.
pub(crate) fn report_once(fault: String) {
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if REPORTED.lock().insert(fault.clone()) {
        Log::err(fault);
    }
}
