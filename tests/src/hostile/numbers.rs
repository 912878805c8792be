//! Any number in any field.

use super::{exercise, inspect, levels, nodes, BAD_NUMBERS};
use crate::support::*;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        reflect::Reflect,
    },
    graph::SceneGraph,
    script::Script,
};
use std::any::Any;
use surefoot_tools::check::lint;

/// Sets a field that is a number or made of numbers. Returns false for any other.
fn spoil(field: &mut dyn Any, bad: f32) -> bool {
    let is_set = None
        .or(field.downcast_mut().map(|number| *number = bad))
        .or(field.downcast_mut().map(|count| *count = bad as u32))
        .or(field
            .downcast_mut()
            .map(|vector| *vector = Vector2::repeat(bad)))
        .or(field
            .downcast_mut()
            .map(|vector| *vector = Vector3::repeat(bad)))
        .or(field
            .downcast_mut()
            .map(|list| *list = vec![Vector3::repeat(bad)]));
    is_set.is_some()
}

/// Spoils each of a script's fields whose index is `wanted`, and returns their names.
pub(super) fn spoil_fields(
    script: &mut Script,
    bad: f32,
    wanted: impl Fn(usize) -> bool,
) -> Vec<String> {
    let mut names = Vec::new();
    script.fields_mut(&mut |fields| {
        for (_, field) in fields
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| wanted(*index))
        {
            let name = field.metadata.name;
            field
                .value
                .field_value_as_reflect_mut()
                .as_any_mut(&mut |value| {
                    names.extend(spoil(value, bad).then(|| name.to_owned()));
                });
        }
    });
    names
}

#[test]
fn every_number_in_every_script_may_be_anything_from_the_start() {
    for bad in BAD_NUMBERS {
        for mut site in levels() {
            for script in site
                .graph()
                .linear_iter_mut()
                .flat_map(|node| node.scripts_mut())
            {
                spoil_fields(script, bad, |_| true);
            }
            let mut play = site.start();
            assert!(!lint(play.simulation.scene()).is_empty());
            inspect(&play, play.player);
            exercise(&mut play, &bad.to_string());
        }
    }
}

#[test]
fn each_number_in_each_script_may_become_anything_in_play() {
    let mut spoiled = 0;
    for site in levels() {
        let mut play = site.start().settled();
        let start = play.character().save();
        for node in nodes(play.graph()) {
            for script in 0..play.node(node).script_count() {
                for (field, bad) in (0..30).flat_map(|field| BAD_NUMBERS.map(|bad| (field, bad))) {
                    let script_now = play.node(node).script_mut(script).unwrap();
                    let mut good = script_now.clone();
                    let Some(name) = spoil_fields(script_now, bad, |index| index == field).pop()
                    else {
                        continue;
                    };
                    play.character().restore(start.clone());
                    exercise(&mut play, &format!("{name} = {bad}"));
                    let script_now = play.node(node).script_mut(script).unwrap();
                    script_now.field_mut(&name, &mut |field| {
                        let field = field.unwrap();
                        good.field_mut(&name, &mut |good| {
                            field
                                .set(good.unwrap().try_clone_box().unwrap())
                                .ok()
                                .unwrap();
                        });
                    });
                    spoiled += 1;
                }
            }
        }
        play.character().restore(start);
        play.step(idle());
        assert_near(play.feet().y, 0.5, 0.6);
    }
    assert!(spoiled > 100 * BAD_NUMBERS.len(), "{spoiled}");
}

#[test]
fn the_scene_s_gravity_may_be_anything() {
    for gravity in BAD_NUMBERS {
        let mut site = levels().next().unwrap();
        site.graph().physics.gravity.y = gravity;
        exercise(&mut site.start(), &gravity.to_string());
    }
}
