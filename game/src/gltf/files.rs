//! Reads a .gltf or .glb file, and those of the files that it names that it uses.

use super::{
    document::{damaged, index, items, Document},
    extensions::{image_of, MESHOPT},
    limits, outside,
};
use base64::{
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
    Engine,
};
use fyrox::asset::io::normalize_path;
use percent_encoding::percent_decode_str;
use serde_json::{json, Value};
use std::{
    collections::BTreeSet,
    future::Future,
    path::{Path, PathBuf},
};

const MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const NOT_VERSION_2: &str = "this is not glTF 2. Export it as that";

/// `file` is the contents of `path`, and `load` gives those of any other. Textures are looked for
/// in `texture_folder`, beside the file, and in the folders above it.
pub async fn read<F: Future<Output = Option<Vec<u8>>>>(
    file: &[u8],
    path: &Path,
    texture_folder: Option<PathBuf>,
    load: impl Fn(PathBuf) -> F,
) -> Result<Document, String> {
    let (text, mut binary) = chunks_of(file)?;
    let mut document = Document {
        json: parse(text)?,
        buffers: Vec::new(),
    };
    let mut size = 0;
    let mut counted = |bytes: Vec<u8>| {
        size += bytes.len() as u64;
        limits::BYTES.check(size).map(|()| bytes)
    };
    let mut folders: Vec<_> = path.ancestors().skip(1).map(Path::to_owned).collect();
    let used = used_buffers(&document);
    for number in 0..document.list("buffers").len() {
        let bytes = match document.json["buffers"][number]["uri"].as_str() {
            _ if !used.contains(&number) => Vec::new(),
            Some(uri) => fetch(uri, &folders[..folders.len().min(1)], &load).await?,
            None if is_fallback(&document.json["buffers"][number]) => Vec::new(),
            None => (binary.take().ok_or_else(|| damaged("its binary part"))?).to_vec(),
        };
        document.buffers.push(counted(bytes)?);
    }
    folders.splice(..0, texture_folder);
    for number in used_images(&document) {
        if let Some(uri) = document.json["images"][number]["uri"].as_str() {
            let view = document.add_view(counted(fetch(uri, &folders, &load).await?)?);
            document.json["images"][number] = json!({"bufferView": view});
        }
    }
    Ok(document)
}

/// A file's JSON, and its binary part if it has one.
fn chunks_of(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    limits::BYTES.check(file.len() as u64)?;
    if !file.starts_with(MAGIC) {
        return Ok((file, None));
    }
    if file.get(MAGIC.len()) == Some(&1) {
        return Err(NOT_VERSION_2.into());
    }
    let chunk = |start: usize, kind: &[u8]| {
        let (length, rest) = file.get(start..)?.split_first_chunk()?;
        rest.strip_prefix(kind)?
            .get(..u32::from_le_bytes(*length) as usize)
    };
    let text = chunk(12, JSON_CHUNK).ok_or_else(|| damaged("its header, or it is cut short"))?;
    Ok((text, chunk(20 + text.len(), BINARY_CHUNK)))
}

fn parse(text: &[u8]) -> Result<Value, String> {
    limits::check_json(text)?;
    // Some exporters pad with zeros, and write names in their system's encoding.
    let text = String::from_utf8_lossy(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text));
    let json = serde_json::from_str(text.trim_end_matches('\0'));
    let mut json: Value = json.map_err(|error| damaged(format!("its JSON ({error})")))?;
    let version = json["asset"]["version"].as_str();
    if !version.is_some_and(|version| version.starts_with('2')) {
        return Err(NOT_VERSION_2.into());
    }
    tidy(&mut json);
    Ok(json)
}

/// Makes `5.0` into `5`, and leaves out what is null.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(tidy),
        Value::Object(object) => object.retain(|_, value| {
            tidy(value);
            !value.is_null()
        }),
        Value::Number(number) => {
            let whole = |it: &f64| f64::from(*it as u32) == *it;
            if let Some(whole) = number.as_f64().filter(whole) {
                *value = (whole as u32).into();
            }
        }
        _ => {}
    }
}

/// Calls `visit` with each key and value in a part of the JSON.
fn walk(value: &Value, visit: &mut impl FnMut(&str, &Value)) {
    match value {
        Value::Array(list) => list.iter().for_each(|value| walk(value, visit)),
        Value::Object(object) => object.iter().for_each(|(key, value)| {
            visit(key, value);
            walk(value, visit);
        }),
        _ => {}
    }
}

/// Those that an accessor, an image or anything else reads.
pub fn used_views(document: &Document) -> BTreeSet<usize> {
    let mut views = BTreeSet::new();
    walk(&document.json, &mut |key, value| {
        views.extend(index(value).filter(|_| key == "bufferView"));
    });
    views
}

fn used_buffers(document: &Document) -> BTreeSet<usize> {
    let mut buffers = BTreeSet::new();
    for view in used_views(document) {
        walk(&document.json["bufferViews"][view], &mut |key, value| {
            buffers.extend(index(value).filter(|_| key == "buffer"));
        });
    }
    buffers
}

/// It only stands for what compressed views unpack to.
fn is_fallback(buffer: &Value) -> bool {
    (MESHOPT.iter()).any(|name| buffer["extensions"][name]["fallback"] == true)
}

/// Those of the materials that a mesh has.
pub fn used_images(document: &Document) -> BTreeSet<usize> {
    let meshes = document.list("meshes").iter();
    let primitives = meshes.flat_map(|mesh| items(&mesh["primitives"]));
    let materials: BTreeSet<_> = primitives.flat_map(|it| index(&it["material"])).collect();
    let mut images = BTreeSet::new();
    for material in materials {
        walk(&document.json["materials"][material], &mut |key, value| {
            if key.ends_with("Texture") {
                images.extend(image_of(document.at("textures", &value["index"])));
            }
        });
    }
    images
}

/// What a URI holds, or the first file of its name in one of `folders`. Nothing outside the
/// project is read.
async fn fetch<F: Future<Output = Option<Vec<u8>>>>(
    uri: &str,
    folders: &[PathBuf],
    load: &impl Fn(PathBuf) -> F,
) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once(','))
    {
        let lenient =
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let data = data.replace('-', "+").replace('_', "/");
        let bytes = GeneralPurpose::new(&STANDARD, lenient).decode(data);
        return bytes.map_err(|error| damaged(format!("its embedded data ({error})")));
    }
    let name = percent_decode_str(uri)
        .decode_utf8_lossy()
        .replace('\\', "/");
    let places = |folder: &PathBuf, name: &str| match outside::place_of(name) {
        Some(place) => [
            Some(folder.join(&place)),
            outside::in_project(folder, &place),
        ],
        None => [
            normalize_path(name).ok().map(|name| folder.join(name)),
            None,
        ],
    };
    for folder in folders {
        for name in [&name, &uri.replace('\\', "/")] {
            for path in places(folder, name).into_iter().flatten() {
                if let Some(bytes) = load(path).await {
                    return Ok(bytes);
                }
            }
        }
    }
    Err(match outside::place_of(&name) {
        Some(_) => format!(
            "it needs the file \"{name}\", which is outside its folder and not in the project. \
             Export a .glb with everything in it"
        ),
        None => format!(
            "it needs the file \"{name}\", which is not beside it. Put that there, or export a \
             .glb with everything in it"
        ),
    })
}
