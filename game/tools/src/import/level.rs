//! Makes a scene of a level's model: solid, lit, and with a player who stands in it.

use super::{
    has_extension,
    home::{Home, Output},
    ids::{id_of, ids_in, with_steady_node_ids},
    new_files::NewFiles,
    project::{as_asset, take_turn, DATA},
    record::name_of,
    source::{is_model, Source},
    ImportError,
};
use fyrox::{core::algebra::Vector3, resource::model::ModelResourceExtension, scene::Scene};
use std::{
    f64::consts::FRAC_PI_2,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};
use surefoot::{
    internal::{add_sun, contents_of, feet_by_nodes, mirror_at_start, Stamp},
    PieceKind, Respawner, SolidLevel, Swimmer,
};
use surefoot_core::math::{rotation_to_engine, Quat};

/// How far under a level's lowest point a falling player dies, in metres.
const FALL: f64 = 20.0;
const STAMP: Stamp = Stamp::IMPORTED_LEVEL;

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
    import_level_allowing(model, scene, &[])
}

/// [`import_level`] for a model that names files in other `folders` than its own. Those files are
/// copied into the project. Without this, such a model is refused.
pub fn import_level_allowing(
    model: impl AsRef<Path>,
    scene: impl AsRef<Path>,
    folders: &[PathBuf],
) -> Result<Vec<String>, ImportError> {
    let (path, _turn) = (scene.as_ref(), take_turn());
    let old = text_so_far(path).map_err(|cause| ImportError::about(path, cause))?;
    let source = Source::read(model.as_ref(), folders)?;
    let output = Output {
        path,
        ids: ids_in(&old),
        has_files_beside: false,
        needs_copies: as_asset(&source.path).is_none(),
    };
    let home = Home::find(&Path::new(DATA).join("models"), &output)?;
    let former = home.former_copy(source.path.file_name().unwrap_or_default(), &output);
    let unrecorded = unrecorded_copies(&home, &output);
    let mut files = NewFiles::new(home, &unrecorded);
    let asset = files.take_in_model(&source)?;
    let id = files.id_of(&asset);
    source.model.header().uuid = id;
    let is_kept = !old.is_empty() && !STAMP.is_unbroken(&old);
    if is_kept && !output.ids.contains(&id) && former.is_none() {
        return Err(ImportError::about(path, WOULD_BE_LOST));
    }

    let (mut scene, mut lines) =
        scene_of(&source).map_err(|cause| ImportError::about(&source.path, cause))?;
    if !is_kept {
        let text = STAMP
            .text_of(&mut scene)
            .map_err(|error| ImportError::about(path, format!("cannot be saved: {error}")))?;
        let name = name_of(&files.home.folder);
        let text = with_steady_node_ids(&text, &scene.graph, &name, &Default::default());
        files.add_scene(path, STAMP.sealed(&text));
    } else {
        lines.truncate(1);
        if let Some(former) = former.filter(|_| !output.ids.contains(&id)) {
            files.add_scene(path, old.replace(&former.to_string(), &id.to_string()));
        }
    }
    let missing = source.missing_parts.iter().map(|part| part.display());
    lines.extend(missing.map(|part| format!("The texture {part} was not found.")));
    let copies = files.copies.iter().map(|copy| copy.display());
    lines.extend(copies.map(|copy| format!("Copied in {copy}.")));
    lines.extend(files.notes.iter().map(|note| format!("Note: {note}.")));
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

/// Of a level that has no record: the copy of its model, and the files that this uses.
fn unrecorded_copies(home: &Home, output: &Output) -> Vec<PathBuf> {
    let files = fs::read_dir(&home.folder).into_iter().flatten().flatten();
    let mut copies: Vec<_> = files.map(|file| file.path()).collect();
    copies.retain(|file| {
        home.is_inherited
            && is_model(file)
            && id_of(file).is_some_and(|id| output.ids.contains(&id))
    });
    let models: Vec<_> = copies
        .iter()
        .flat_map(|copy| Source::read(copy, &[]))
        .collect();
    let parts = models.iter().flat_map(|model| model.parts.values());
    copies.extend(parts.filter_map(|part| as_asset(&part.file)));
    copies.retain(|copy| copy.starts_with(&home.folder));
    copies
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
