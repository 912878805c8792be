//! The scripts that a trial attaches to its character, with their inspector fields set by name.

use crate::{
    character::ControlledBy,
    fields::values_out_of_range,
    level::Respawner,
    moves::{attach_script, Attach, MoveScript},
    navigator::{Navigator, Pace},
    scripts::{Controller2D, Player2D, PlayerMovement, RunnerJump},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        reflect::Reflect,
    },
    scene::{base::Base, collider::BitMask},
};
use std::any::Any;
use surefoot_core::trial::{CharacterEntry, Whole};

const MOVERS: [&str; 4] = ["PlayerMovement", "Player2D", "RunnerJump", "Controller2D"];

/// Adds the character's scripts to `node` or, with none, only checks them.
pub(super) fn attach(
    character: &CharacterEntry,
    is_2d: bool,
    mut node: Option<&mut Base>,
) -> Result<(), String> {
    let has = |name: &str| character.scripts.contains_key(name);
    let in_2d = (is_2d, "world = \"2d\"");
    let moves = MoveScript::all();
    for (name, fields) in &character.scripts {
        let (attach, (fits, needs)): (Attach, _) = match name.as_str() {
            "PlayerMovement" => (attach_script::<PlayerMovement>, (!is_2d, "world = \"3d\"")),
            "Player2D" => (attach_script::<Player2D>, in_2d),
            "RunnerJump" => (attach_script::<RunnerJump>, in_2d),
            "Navigator" => (
                attach_script::<Navigator>,
                (
                    has("PlayerMovement") || has("Player2D"),
                    "PlayerMovement or Player2D",
                ),
            ),
            "Unlocks" => {
                node.iter_mut()
                    .for_each(|node| node.add_script(super::logic::unlocks(character)));
                continue;
            }
            "Respawner" => (attach_script::<Respawner>, (true, "")),
            "Controller2D" => (attach_script::<Controller2D>, in_2d),
            _ => {
                let script = moves.iter().find(|script| script.name == name).ok_or_else(|| {
                    let names: Vec<_> = MOVERS.into_iter().chain(["Navigator", "Respawner", "Unlocks"]).chain(moves.iter().map(|script| script.name)).collect();
                    format!("`character.{name}` is unknown. Use `feet`, `size`, `prefab`, or one of the scripts {}", names.join(", "))
                })?;
                let fits = has("PlayerMovement") || script.info.works_in_2d && has("Player2D");
                (script.attach, (fits, script.movers()))
            }
        };
        if !fits {
            return Err(format!("`character.{name}` needs {needs}"));
        }
        let fields = fields
            .as_table()
            .ok_or_else(|| format!("`character.{name}` must be a table of fields"))?;
        attach(
            &mut |script| set_fields(script, fields),
            node.as_deref_mut(),
        )
        .map_err(|fault| format!("character.{name}.{fault}"))?;
    }
    if MOVERS.into_iter().filter(|name| has(name)).count() != 1 {
        return Err(format!(
            "`character` needs exactly one of the scripts {}, such as [character.PlayerMovement]",
            MOVERS.join(", ")
        ));
    }
    Ok(())
}

/// The error starts with the field's name.
fn set_fields(script: &mut dyn Reflect, fields: &toml::Table) -> Result<(), String> {
    for (key, value) in fields {
        set_field(script, key, value).map_err(|problem| format!("{key} {problem}"))?;
    }
    values_out_of_range(script)
        .into_iter()
        .next()
        .map_or(Ok(()), Err)
}

fn set_field(script: &mut dyn Reflect, key: &str, value: &toml::Value) -> Result<(), String> {
    let mut result = Ok(());
    script.fields_mut(
        &mut |fields| match fields.iter_mut().find(|field| field.metadata.name == key) {
            Some(field) => field
                .value
                .field_value_as_reflect_mut()
                .as_any_mut(&mut |target| {
                    result =
                        assign(target, value.clone()).map_err(|wanted| format!("must be {wanted}"));
                }),
            None => {
                let names: Vec<_> = fields.iter().map(|field| field.metadata.name).collect();
                result = Err(format!(
                    "is not a field. The fields are {}",
                    names.join(", ")
                ));
            }
        },
    );
    result
}

/// The error says what kind of value the field takes.
fn assign(target: &mut dyn Any, value: toml::Value) -> Result<(), &'static str> {
    let whole = |value: toml::Value| {
        value
            .try_into()
            .ok()
            .and_then(|Whole(number)| u32::try_from(number).ok())
            .ok_or("a whole number from 0 to 4294967295")
    };
    if let Some(number) = target.downcast_mut::<f32>() {
        *number = value.try_into().map_err(|_| "a number")?;
    } else if let Some(number) = target.downcast_mut::<f64>() {
        *number = value.try_into().map_err(|_| "a number")?;
    } else if let Some(count) = target.downcast_mut::<u32>() {
        *count = whole(value)?;
    } else if let Some(mask) = target.downcast_mut::<BitMask>() {
        mask.0 = whole(value)?;
    } else if let Some(switch) = target.downcast_mut::<bool>() {
        *switch = value.as_bool().ok_or("true or false")?;
    } else if let Some(vector) = target.downcast_mut::<Vector2<f32>>() {
        let numbers = value
            .try_into::<Vec<f32>>()
            .ok()
            .filter(|numbers| numbers.len() == 2);
        *vector = Vector2::from_vec(numbers.ok_or("two numbers")?);
    } else if let Some(vector) = target.downcast_mut::<Vector3<f32>>() {
        let numbers = value
            .try_into::<Vec<f32>>()
            .ok()
            .filter(|numbers| numbers.len() == 3);
        *vector = Vector3::from_vec(numbers.ok_or("three numbers")?);
    } else if let Some(controlled_by) = target.downcast_mut::<ControlledBy>() {
        *controlled_by = value
            .as_str()
            .and_then(|name| name.parse().ok())
            .ok_or("\"Player\" or \"Code\"")?;
    } else if let Some(pace) = target.downcast_mut::<Pace>() {
        let name = value.as_str().and_then(|name| name.parse().ok());
        *pace = name.ok_or("\"Walk\", \"Run\" or \"Sprint\"")?;
    } else {
        return Err("left out: a trial of solids has no other nodes or clips");
    }
    Ok(())
}

/// For an `[[npc]]`, whichever movement script it has.
pub(super) fn control_by_code(node: &mut Base) {
    for script in node.scripts_mut() {
        script.field_mut("controlled_by", &mut |field| {
            drop(field.map(|field| field.set(Box::new(ControlledBy::Code))))
        });
    }
}

/// For a trial with an `up`, whichever movement script its character has.
pub(super) fn follow_gravity(node: &mut Base) {
    for script in node.scripts_mut() {
        script.field_mut("follows_gravity", &mut |field| {
            drop(field.map(|field| field.set(Box::new(true))))
        });
    }
}
