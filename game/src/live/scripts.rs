//! Carries changed inspector fields from one copy of a script to another, whatever their types.

use super::identity::Identities;
use fyrox::{core::reflect::Reflect, script::Script};

/// Each inspector field's name, and its value as text.
pub(super) type Fields = Vec<(String, String)>;

/// Looks past the wrapper of an inheritable field, whose flags are no part of its value.
fn each_field(script: &Script, mut take: impl FnMut(&str, &dyn Reflect)) {
    script.fields_ref(&mut |fields| {
        for field in fields {
            let value = field.value.field_value_as_reflect();
            value.as_inheritable_variable(&mut |wrapper| {
                take(
                    field.name,
                    wrapper.map_or(value, |wrapper| wrapper.inner_value_ref()),
                );
            });
        }
    });
}

pub(super) fn fields_of(script: &Script) -> Fields {
    let mut fields = Vec::new();
    each_field(script, |name, value| {
        fields.push((name.into(), format!("{value:?}")))
    });
    fields
}

pub(super) fn changed(old: &Fields, new: &Fields) -> Vec<String> {
    let changed = new.iter().filter(|field| !old.contains(field));
    changed.map(|(name, _)| name.clone()).collect()
}

/// The script's other fields, and all that it remembers of play, stay as they are.
pub(super) fn copy_fields(names: &[String], from: &Script, to: &mut Script, nodes: &Identities) {
    each_field(from, |name, value| {
        let is_named = names.iter().any(|wanted| wanted == name);
        if let Some(mut value) = value.try_clone_box().filter(|_| is_named) {
            nodes.translate(&mut *value);
            to.set_field(name, value, &mut |_| {});
        }
    });
}
