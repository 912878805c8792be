//! Scene files as merges and text editors leave them.

use crate::support::*;
use fyrox::{core::visitor::Visitor, graph::SceneGraph};
use surefoot::trial::{save_scene, Simulation, TrialError};

/// The root has "First", and that has "Second" and "Third": the nodes Item0 to Item3. The place of
/// Item4 is free.
fn whole() -> String {
    let mut site = Site::empty(Space::Solid);
    let [first, second, third, gone] =
        ["First", "Second", "Third \"]{\"", "Gone"].map(|name| site.pivot(name));
    site.graph().link_nodes(second, first);
    site.graph().link_nodes(third, first);
    site.graph().remove_node(gone);
    site.place(second, [7.0, 8.0]);
    let file = tempfile::NamedTempFile::new().unwrap();
    save_scene(&mut site.scene, &file).unwrap();
    std::fs::read_to_string(&file).unwrap()
}

/// Returns the names of its nodes.
fn open(contents: impl AsRef<[u8]>) -> Result<Vec<String>, TrialError> {
    let (file, mut simulation) = (tempfile::NamedTempFile::new().unwrap(), Simulation::new());
    std::fs::write(&file, contents).unwrap();
    simulation.open(&file)?;
    let nodes = simulation.scene().graph.linear_iter();
    Ok(nodes.map(|node| node.name_owned()).collect())
}

fn binary(text: &str) -> Vec<u8> {
    let visitor = Visitor::load_from_memory(text.as_bytes()).unwrap();
    visitor.save_binary_to_vec().unwrap()
}

/// Replaces the first `right` that follows `after`.
#[track_caller]
fn changed(text: &str, after: &str, right: &str, wrong: &str) -> String {
    let (before, rest) = text.split_at(text.find(after).unwrap());
    assert!(rest.contains(right), "{rest}");
    before.to_owned() + &rest.replacen(right, wrong, 1)
}

#[test]
fn a_scene_opens_in_either_format_and_with_any_white_space() {
    let whole = whole();
    let names = open(&whole).unwrap();
    assert_eq!(names.len(), 4);
    assert_eq!(open(whole.replace('\n', "\r\n")).unwrap(), names);
    assert_eq!(open(whole.replace(['\n', '\t'], "")).unwrap(), names);
    assert_eq!(open(binary(&whole)).unwrap(), names);
}

#[test]
fn a_byte_order_mark_is_named() {
    let error = open(format!("\u{feff}{}", whole())).unwrap_err();
    assert_mentions(error, &["byte order mark", "UTF-8 without"]);
}

#[test]
fn each_conflict_marker_is_refused_by_its_line() {
    let whole = whole();
    let place = whole.lines().position(|line| line.contains(":7; 8; 0>"));
    let place = place.unwrap();
    for marker in ["<<<<<<< HEAD", "||||||| base", "=======", ">>>>>>> theirs"] {
        for line_end in ["\n", "\r\n"] {
            let mut lines: Vec<_> = whole.lines().collect();
            lines.insert(place, marker);
            let error = open(lines.join(line_end)).unwrap_err();
            assert_mentions(error, &[&format!("line {}:", place + 1), "merge conflict"]);
        }
    }
}

#[test]
fn nodes_that_make_no_tree_are_refused_by_name() {
    let whole = whole();
    let (present, absent) = ("Payload[IsSome<u8:1>]", "Payload[IsSome<u8:0>]");
    let cases = [
        (
            "Item2[Generation",
            present,
            absent,
            "a child of \"First\" is missing",
        ),
        (
            "Item0[Generation",
            present,
            absent,
            "the root node is missing",
        ),
        (
            "Records",
            "Item2[Generation<u32:1>",
            "Item2[Generation<u32:2>",
            "a child of \"First\" is missing",
        ),
        (
            "Records",
            "Item3[Generation",
            "Item2[Generation",
            "are both the node Item2",
        ),
        (
            "\"First\"",
            "Item1[Index<u32:3>",
            "Item1[Index<u32:2>",
            "\"Second\" is its parent's child twice",
        ),
        (
            "\"First\"",
            "Item1[Index<u32:3>",
            "Item1[Index<u32:1>",
            "\"First\" is a child of \"First\"",
        ),
        (
            "\"First\"",
            "Children[Length<u32:2>",
            "Children[Length<u32:1>",
            "is cut off",
        ),
        (
            "\"Second\"",
            "Parent[Index<u32:1>",
            "Parent[Index<u32:2>",
            "\"Second\" is a child of \"First\" but",
        ),
        (
            "FreeStack",
            "Item0<u32:4>",
            "Item0<u32:2>",
            "\"Second\" is also listed as deleted",
        ),
    ];
    for (after, right, wrong, words) in cases {
        let text = changed(&whole, after, right, wrong);
        assert_mentions(open(&text).unwrap_err(), &[words, "Go back"]);
        assert_mentions(open(binary(&text)).unwrap_err(), &[words]);
    }
}

#[test]
fn a_number_that_is_not_finite_in_any_node_s_transform_is_refused() {
    let whole = whole();
    for (right, wrong) in [
        (":7; 8; 0>", ":7; NaN; 0>"),
        (":7; 8; 0>", ":-inf; 8; 0>"),
        (":1; 1; 1>", ":1; inf; 1>"),
        (":1; 1; 1>", ":3e38; 1; 1>"),
        ("<quat:0; 0; 0; 1>", "<quat:0; 0; 0; 0>"),
    ] {
        let error = open(changed(&whole, "\"Second\"", right, wrong)).unwrap_err();
        assert_mentions(error, &["\"Second\" of \"First\"", "NaN or infinity"]);
    }
}

#[test]
fn a_nan_in_a_body_s_motion_or_in_gravity_is_refused() {
    for (world, feet, size) in [("3d", "0, 0, 0", "1, 1, 1"), ("2d", "0, 0", "1, 1")] {
        let mover = if world == "3d" {
            "PlayerMovement"
        } else {
            "Player2D"
        };
        let level = trial(&format!(
            "world = '{world}'\nseconds = 1\ncharacter = {{ feet = [{feet}], {mover} = {{}} }}\n\
             solid = [{{ box = [{size}], at = [{size}], mass = 2 }}]"
        ));
        let file = tempfile::NamedTempFile::new().unwrap();
        save_scene(&mut level.build_scene().unwrap(), &file).unwrap();
        let whole = std::fs::read_to_string(&file).unwrap();
        let solid = whole.find("\"Solid 1\"").unwrap();
        for (field, words) in [
            ("LinVel[", "\"Solid 1\""),
            ("AngVel[", "velocity"),
            ("GravityScale[", "gravity scale"),
            ("Mass[", "mass"),
            ("LinDamping[", "damping"),
            ("Gravity[", "in its gravity"),
        ] {
            let field = solid + whole[solid..].find(field).unwrap();
            let start = field + whole[field..].find(':').unwrap() + 1;
            let end = start + whole[start..].find([';', '>']).unwrap();
            let error = open([&whole[..start], "NaN", &whole[end..]].concat()).unwrap_err();
            assert_mentions(error, &["NaN", words]);
        }
    }
}
