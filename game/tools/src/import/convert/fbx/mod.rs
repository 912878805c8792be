//! FBX and OBJ files, which `ufbx` reads, as glTF.

mod clips;
mod materials;
mod memory;
mod meshes;
mod nodes;
mod pictures;

use super::stated::Stated;
use crate::import::{kinds::has_extension, parts::Dependencies};
use memory::capped;
use pictures::{read_named, Pictures};
use std::{borrow::Cow, path::Path};
use surefoot::internal::{limits, Document, Omissions};
use ufbx::{CoordinateAxis, ErrorType, FileFormat, LoadOpts, Scene};

/// The engine goes down a hierarchy by recursion.
const DEEPEST: u32 = 500;

pub(super) fn convert(
    name: &Path,
    bytes: &[u8],
    parts: &Dependencies,
    omissions: &mut Omissions,
) -> Result<Document, String> {
    let bytes = &*with_key_attributes(without_byte_order_mark(bytes));
    let is_obj = has_extension(name, "obj");
    let library = is_obj.then(|| material_library(name, bytes, parts, omissions));
    let options = LoadOpts {
        temp_allocator: capped(),
        result_allocator: capped(),
        node_depth_limit: DEEPEST,
        file_format: if is_obj {
            FileFormat::Obj
        } else {
            FileFormat::Fbx
        },
        obj_mtl_data: library.map(Into::into).unwrap_or_default(),
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        // glTF has neither a transform for a mesh alone nor a way not to inherit scale.
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        // With one of the format's own words for a name, `ufbx` no longer knows that word.
        geometry_transform_helper_name: "Mesh offset".into(),
        scale_helper_name: "Scale offset".into(),
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => limits::UNPACKED.refusal(),
        ErrorType::Unknown => "it cannot be read as a model: it is damaged. Export it again".into(),
        _ => format!(
            "it cannot be read as a model: {}. Export it again",
            error.description.to_lowercase()
        ),
    })?;
    limits::NODES.check(scene.nodes.len() as u64)?;
    limits::TRIANGLES.check(scene.meshes.iter().map(|it| it.num_triangles as u64).sum())?;

    let mut document = Document::default();
    stated_by(&scene).put(&mut document, name);
    let pictures = Pictures::new(parts);
    let numbers = nodes::add_all(&mut document, &scene, pictures, omissions)?;
    clips::add_all(&mut document, &scene, &numbers, omissions)?;
    for (count, what) in [
        (scene.lights.len(), "lights"),
        (scene.cameras.len(), "cameras"),
        (scene.nurbs_surfaces.len(), "NURBS surfaces"),
        (
            scene.nurbs_curves.len() + scene.line_curves.len(),
            "points and lines",
        ),
        (scene.cache_deformers.len(), "vertex caches"),
        (scene.constraints.len(), "constraints that are not baked"),
    ] {
        if count > 0 {
            omissions.add(what);
        }
    }
    Ok(document)
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Scripts write text files whose curves do not say how their keys are joined, which `ufbx`
/// refuses. Those get straight lines.
fn with_key_attributes(file: &[u8]) -> Cow<'_, [u8]> {
    const VALUES: &str = "KeyValueFloat:";
    const LINEAR: &str = "KeyAttrFlags: *1 {\na: 4\n}\nKeyAttrDataFloat: *4 {\na: 0,0,0,0\n}\n\
                          KeyAttrRefCount: *1 {\na: 2147483647\n}\n";
    match str::from_utf8(file) {
        Ok(text) if text.contains(VALUES) && !text.contains("KeyAttrFlags") => text
            .replace(VALUES, &[LINEAR, VALUES].concat())
            .into_bytes()
            .into(),
        _ => file.into(),
    }
}

/// The text of all the .mtl files that an OBJ file names, or else of the one of its own name.
fn material_library(
    name: &Path,
    obj: &[u8],
    parts: &Dependencies,
    omissions: &mut Omissions,
) -> Vec<u8> {
    let lines = obj.split(|byte| *byte == b'\n');
    let named = lines.filter_map(|line| line.trim_ascii().strip_prefix(b"mtllib"));
    let mut named: Vec<_> = named
        .map(|it| String::from_utf8_lossy(it.trim_ascii()))
        .collect();
    named.sort();
    named.dedup();
    let mut library = Vec::new();
    for file in &named {
        let own = name.with_extension("mtl");
        let read =
            |file: &str| has_extension(Path::new(file), "mtl").then(|| read_named(parts, file))?;
        match read(file).or_else(|| read(&own.to_string_lossy())) {
            Some(text) => library.extend([without_byte_order_mark(&text), b"\n"].concat()),
            None => omissions.add(format!("the materials in {file}, which was not found")),
        }
        if limits::BYTES.check(library.len() as u64).is_err() {
            break;
        }
    }
    library
}

/// `ufbx` has defaults for what a file does not say.
fn stated_by(scene: &Scene) -> Stated {
    let settings = &scene.settings;
    let says = |key: &str| settings.props.props.iter().any(|prop| prop.name == key);
    let up = match settings.axes.up {
        CoordinateAxis::PositiveX => "+X",
        CoordinateAxis::NegativeX => "-X",
        CoordinateAxis::NegativeY => "-Y",
        CoordinateAxis::PositiveZ => "+Z",
        CoordinateAxis::NegativeZ => "-Z",
        _ => "+Y",
    };
    Stated {
        metres_per_unit: says("UnitScaleFactor").then_some(settings.unit_meters),
        up: says("UpAxis").then(|| up.into()),
    }
}
