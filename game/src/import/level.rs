//! Makes a scene of a level's model: solid, lit, and with a player who stands in it.

use super::{
    project::{as_asset, NewFiles, DATA},
    source::{has_extension, Source},
    ImportError,
};
use crate::{
    level::{mirror_at_start, solid::contents_of, Respawner, SolidLevel},
    pieces::{add_sun, PieceKind},
    scripts::{feet_by_nodes, Swimmer},
};
use fyrox::{
    core::{algebra::Vector3, visitor::Visitor},
    fxhash::FxHasher,
    resource::model::ModelResourceExtension,
    scene::Scene,
    walkdir::WalkDir,
};
use std::{
    f64::consts::FRAC_PI_2,
    fs,
    hash::{Hash, Hasher},
    io::ErrorKind,
    path::Path,
};
use surefoot_core::math::{rotation_to_engine, Quat};

/// How far under a level's lowest point a falling player dies, in metres.
const FALL: f64 = 20.0;
/// The start of the root's tag in an imported scene. The digest of the scene's text follows.
const STAMP: &str = "Imported level ";
const NO_DIGEST: &str = "0000000000000000";

const NO_MESH: &str = "it has no mesh to make solid. Export the level's objects with it; a mesh \
                       with a skin, or whose name ends in -nocol, does not count";
const NO_ROOM: &str =
    "it has no floor with room for a player 1.8 m tall. Export it in metres with \
                       Y up, or add an object whose name ends in -start";
const WOULD_BE_LOST: &str = "this file is not an unedited import, and would be lost. \
                             Give another name, or delete it first";

/// Writes a scene that has a glTF or FBX level with [`SolidLevel`] on it, a sun and a player, or
/// writes nothing. Returns what the user should know, a line at a time.
///
/// The working directory must be the project's root. A model from outside its `data` folder is
/// copied in. A scene of this model that has been edited is kept, and only gets the new copy.
pub fn import_level(
    model: impl AsRef<Path>,
    scene: impl AsRef<Path>,
) -> Result<Vec<String>, ImportError> {
    let path = scene.as_ref();
    let old = text_so_far(path).map_err(|cause| ImportError::about(path, cause))?;
    let source = Source::read(model.as_ref())?;
    let folder = Path::new(DATA)
        .join("models")
        .join(path.file_stem().unwrap_or_default());
    let copy = folder.join(source.path.file_name().unwrap_or_default());
    let mut files = NewFiles::new(folder.clone(), Vec::new());
    let id = files.id_of(&as_asset(&source.path).unwrap_or(copy));
    let is_renewal = old.contains(&id.to_string());
    let is_kept = !old.is_empty() && !is_unedited(&old);
    if is_kept && !is_renewal {
        return Err(ImportError::about(path, WOULD_BE_LOST));
    }
    if is_renewal {
        let earlier = WalkDir::new(&folder).into_iter().flatten();
        files
            .earlier_copies
            .extend(earlier.map(|file| file.into_path()));
    }
    files.take_in_model(&source)?;
    source.model.header().uuid = id;

    let (mut scene, mut lines) =
        scene_of(&source).map_err(|cause| ImportError::about(&source.path, cause))?;
    if is_kept {
        lines.truncate(1);
    } else {
        let text = stamped_text(&mut scene).map_err(|cause| ImportError::about(path, cause))?;
        files.add(path, text);
    }
    let missing = source.missing_parts.iter().map(|part| part.display());
    lines.extend(missing.map(|part| format!("The texture {part} was not found.")));
    lines.extend(
        files
            .copies
            .iter()
            .map(|copy| format!("Copied in {}.", copy.display())),
    );
    lines.push(match is_kept {
        true => format!(
            "Kept {}, which has been edited. It uses the model as it is now.",
            path.display()
        ),
        false => format!("Wrote {}.", path.display()),
    });
    files.write()?;
    Ok(lines)
}

/// It is empty for a new scene.
fn text_so_far(scene: &Path) -> Result<String, String> {
    if !has_extension(scene, "rgs") || scene.exists() && !scene.is_file() {
        return Err("the scene to write comes last, and its name ends in .rgs".into());
    }
    if scene
        .parent()
        .is_some_and(|folder| !Path::new(".").join(folder).is_dir())
    {
        return Err("cannot be written: its folder does not exist. Make it first".into());
    }
    match fs::read(scene) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(format!(
            "cannot be read: {}. Give another name",
            error.kind()
        )),
    }
}

/// With a line about its objects, and one about its start.
fn scene_of(source: &Source) -> Result<(Scene, Vec<String>), String> {
    let mut scene = Scene::new();
    let root = source.model.instantiate(&mut scene);
    let graph = &mut scene.graph;
    let metres = source
        .metres_per_unit
        .filter(|metres| (1e-6..=1e4).contains(metres));
    let turn = Quat::from_rotation_x(if source.is_z_up { -FRAC_PI_2 } else { 0.0 });
    graph[root]
        .local_transform_mut()
        .set_scale(Vector3::repeat(metres.unwrap_or(1.0) as f32))
        .set_rotation(rotation_to_engine(turn));
    graph[root].add_script(SolidLevel::default());
    add_sun(graph);
    graph.update_hierarchical_data();
    let contents = contents_of(graph, root).ok_or(NO_MESH)?;

    let world = mirror_at_start(graph).world;
    let lowest = world
        .solids()
        .map(|solid| solid.envelope().min.y)
        .fold(f64::MAX, f64::min);
    let player = PieceKind::Player.build(graph);
    // A later export may add water.
    graph[player].add_script(Swimmer::default());
    if let Some(respawner) = graph[player].try_get_script_mut::<Respawner>() {
        *respawner.fall_limit = (lowest - FALL) as f32;
    }
    if !SolidLevel::stand(graph, root, player) {
        return Err(NO_ROOM.into());
    }
    let [x, y, z] = feet_by_nodes(graph, player)?.0.to_array();
    let start = format!("The player starts at ({x:.2}, {y:.2}, {z:.2}).");
    Ok((scene, vec![contents, start]))
}

fn stamped_text(scene: &mut Scene) -> Result<String, String> {
    let (root, blank) = (scene.graph.get_root(), format!("{STAMP}{NO_DIGEST}"));
    scene.graph[root].set_tag(blank.clone());
    let mut visitor = Visitor::new();
    scene
        .save("Scene", &mut visitor)
        .map_err(|error| format!("cannot be saved: {error}"))?;
    let text = visitor.save_ascii_to_string();
    Ok(text.replacen(&blank, &format!("{STAMP}{}", digest_of(&text)), 1))
}

fn is_unedited(text: &str) -> bool {
    let digest = text
        .split_once(STAMP)
        .and_then(|(_, rest)| rest.get(..NO_DIGEST.len()));
    digest.is_some_and(|digest| digest == digest_of(&text.replacen(digest, NO_DIGEST, 1)))
}

/// Git may change line ends.
fn digest_of(text: &str) -> String {
    let mut hasher = FxHasher::default();
    text.lines().for_each(|line| line.hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}
