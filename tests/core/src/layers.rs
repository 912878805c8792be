//! Imports go one way. `docs/inside.md` draws these layers.

use crate::files_in;

/// Each module of a folder may use only those before it.
const LAYERS: [(&str, &str); 8] = [
    ("game/core/src", "prefetch batches tolerance portable math tilt geometry world motor rules level save avoidance animation limbs humanoid plan crowd trial"),
    ("game/core/src/rules", "fields buttons intent jump movement_state move_memory meter state outcome root_motion rays ladder_line tick surfaces locomotion mantle sensing plane_lock movers move_api moves settings pushing standing_up inert advance"),
    ("game/core/src/plan", "limit simulator runner approach map navigation quest"),
    ("game/core/src/plan/simulator", "frame scale spot run tick aiming on_foot in_air course"),
    ("game/core/src/plan/map", "lattice repertoire tiles footholds terrain place graph jumps traps findings queue strides scout flights holds walks fans climb tries boarding targets coverage outlook leaps looks mapper"),
    ("game/core/src/plan/navigation", "job budget preferences questions path itinerary obstacles walking manoeuvres choosing footing safety forgiveness pilot dispatcher trip shared_map explorer"),
    ("game/src", "root fields finding gltf prefabs scene moves input runtime animation limbs parallax character scripts camera level navigator crowd rollback click_to_move pieces track start_place drop_shadow sight smoothing debug_view registry trial live plugin hot_plugin internal"),
    ("game/tools/src", "xml import overlay check cli editor internal"),
];

/// The first name of each path that starts with `prefix`, lists in braces included.
fn names_after(code: &str, prefix: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        let (mut depth, mut starts_name) = (0, true);
        for (at, letter) in rest.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                ',' => starts_name = depth == 1,
                _ if starts_name && !letter.is_whitespace() => {
                    let is_in_name =
                        |letter: &char| letter.is_alphanumeric() || "_*".contains(*letter);
                    names.push(rest[at..].chars().take_while(is_in_name).collect());
                    starts_name = false;
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// The module that a name is, or that the `code` of a `mod.rs` takes it from.
fn module_of(name: &str, code: &str) -> String {
    let source = code.split("pub use ").skip(1).find_map(|export| {
        let (module, names) = export.split_once(';')?.0.split_once("::")?;
        names
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|known| known == name)
            .then_some(module)
    });
    source.unwrap_or(name).into()
}

#[test]
fn a_list_of_imports_gives_each_first_name() {
    let code = "use crate::{a::{B, C}, d::E}; crate::f::g(h, i)";
    assert_eq!(names_after(code, "crate::"), ["a", "d", "f"]);
}

#[test]
fn each_module_uses_only_those_before_it() {
    let mut faults = Vec::new();
    for (folder, order) in LAYERS {
        let order: Vec<_> = order.split(' ').collect();
        let list = files_in(folder)
            .into_iter()
            .find(|path| path.ends_with(format!("{folder}/mod.rs")));
        let exports = list.map_or(String::new(), |path| std::fs::read_to_string(path).unwrap());
        let layer_of = |name: &str| {
            order
                .iter()
                .position(|known| *known == module_of(name, &exports))
        };
        for path in files_in(folder) {
            let text = path.to_string_lossy().replace('\\', "/");
            let Some(inside) = text.rsplit_once(folder).unwrap().1[1..].strip_suffix(".rs") else {
                continue;
            };
            if ["lib", "mod", "testing"].contains(&inside) || inside.ends_with("tests") {
                continue;
            }
            let own = layer_of(inside.split('/').next().unwrap())
                .unwrap_or_else(|| panic!("{text} is in no layer"));
            let source = std::fs::read_to_string(&path).unwrap();
            let code: String = source
                .lines()
                .filter(|line| !line.trim().starts_with("//"))
                .collect();
            let used = match folder.split_once("src/") {
                None => names_after(&code, "crate::"),
                Some(_) if !inside.contains('/') => names_after(&code, "super::"),
                Some((_, module)) => names_after(&code, &format!("{module}::")),
            };
            let is_above = |name: &&String| layer_of(name).is_none_or(|layer| layer > own);
            faults.extend(
                used.iter()
                    .filter(is_above)
                    .map(|name| format!("{text} uses `{name}`")),
            );
        }
    }
    assert!(
        faults.is_empty(),
        "Import from a layer before, by its module's name:\n{}",
        faults.join("\n")
    );
}

#[test]
fn our_own_moves_use_only_the_public_api() {
    let files = files_in("game/core/src/rules/moves");
    assert!(files.len() > 7);
    for path in files {
        let source = std::fs::read_to_string(&path).unwrap();
        for private in [".raw", "RawTick", "motor::", "state::", "world::", "Mode::"] {
            assert!(!source.contains(private), "{path:?} uses `{private}`");
        }
    }
}
