//! A .gltf or .glb file and all the files that it names, as one document with one buffer.
//!
//! That alone gets round three faults of the engine: it drops textures that are separate files,
//! reads the wrong alphabet of base 64, and takes `%20` in a file's name literally.

use super::outside;
use base64::{
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
    Engine,
};
use fyrox::{
    asset::io::{normalize_path, ResourceIo},
    fxhash::FxHashSet,
};
use percent_encoding::percent_decode_str;
use serde_json::{json, Map, Value};
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

const MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(super) struct Document {
    pub(super) json: Map<String, Value>,
    pub(super) buffer: Vec<u8>,
}

pub(super) fn damaged(part: impl Display) -> String {
    format!("this is not a whole glTF file: there is a fault in {part}. Export it again")
}

/// A whole number that is not negative, also where it is written as `5.0`.
pub(super) fn index(value: &Value) -> Option<usize> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0)?;
    (0.0..=f64::from(u32::MAX))
        .contains(&number)
        .then_some(number as usize)
}

impl Document {
    /// Textures are looked for in `texture_folder`, beside the file, and in the folders above it.
    pub async fn read(
        path: &Path,
        texture_folder: Option<PathBuf>,
        io: &dyn ResourceIo,
    ) -> Result<Self, String> {
        let file = io.load_file(path).await;
        let file = file.map_err(|error| format!("it cannot be opened: {error}"))?;
        let (text, binary) = chunks_of(&file)?;
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let json = serde_json::from_slice(text);
        let mut document = Self {
            json: json.map_err(|error| damaged(format!("its JSON ({error})")))?,
            buffer: Vec::new(),
        };
        document.require_readable()?;
        let mut folders: Vec<_> = path.ancestors().skip(1).map(Path::to_owned).collect();
        document
            .join_buffers(binary, &folders[..folders.len().min(1)], io)
            .await?;
        folders.splice(..0, texture_folder);
        document.embed_images(&folders, io).await?;
        Ok(document)
    }

    /// The engine refuses any file that requires an extension, even one about lights.
    fn require_readable(&mut self) -> Result<(), String> {
        let version = self.json.get("asset").map(|asset| &asset["version"]);
        if !version
            .and_then(Value::as_str)
            .is_some_and(|version| version.starts_with('2'))
        {
            return Err("this is not glTF 2. Export it as that".into());
        }
        let is_about_looks = |name: &str| {
            name.starts_with("KHR_materials_")
                || ["KHR_lights_punctual", "KHR_texture_transform"].contains(&name)
        };
        let mut required = self
            .list("extensionsRequired")
            .iter()
            .flat_map(Value::as_str);
        if let Some(name) = required.find(|name| !is_about_looks(name)) {
            return Err(format!(
                "it needs {name}, which the engine cannot read. Export it again with no \
                 compression and no instancing, and with PNG or JPEG textures"
            ));
        }
        self.json.remove("extensionsRequired");
        Ok(())
    }

    async fn join_buffers(
        &mut self,
        binary: Option<&[u8]>,
        folders: &[PathBuf],
        io: &dyn ResourceIo,
    ) -> Result<(), String> {
        let mut used_views = FxHashSet::default();
        (self.json.values()).for_each(|value| find_views(value, &mut used_views));
        let views = self.list("bufferViews");
        let used_buffers: FxHashSet<_> = used_views
            .iter()
            .filter_map(|view| index(&views.get(*view)?["buffer"]))
            .collect();
        let mut ranges = Vec::new();
        for (number, buffer) in self.list("buffers").to_vec().iter().enumerate() {
            let start = match buffer["uri"].as_str() {
                _ if !used_buffers.contains(&number) => self.buffer.len(),
                Some(uri) => self.append(&fetch(uri, folders, io).await?),
                None => self.append(binary.ok_or_else(|| damaged("its binary part"))?),
            };
            ranges.push(start..self.buffer.len());
        }
        for (number, view) in self.list_mut("bufferViews").iter_mut().enumerate() {
            if !used_views.contains(&number) {
                *view = json!({"buffer": 0, "byteLength": 1});
                continue;
            }
            let place = || {
                let buffer = ranges.get(index(&view["buffer"])?)?;
                let start = buffer.start + view.get("byteOffset").map_or(Some(0), index)?;
                (start + index(&view["byteLength"])? <= buffer.end).then_some(start)
            };
            let start = place().ok_or_else(|| damaged(format!("buffer view {number}")))?;
            view["byteOffset"] = start.into();
            view["buffer"] = 0.into();
        }
        Ok(())
    }

    async fn embed_images(
        &mut self,
        folders: &[PathBuf],
        io: &dyn ResourceIo,
    ) -> Result<(), String> {
        for texture in self.list("textures").to_vec() {
            let Some(number) = index(&texture["source"]) else {
                continue;
            };
            let image = self.list("images").get(number);
            if let Some(uri) = image.and_then(|image| image["uri"].as_str()) {
                let bytes = fetch(uri, folders, io).await?;
                let is_jpeg = bytes.starts_with(b"\xff\xd8");
                let kind = if is_jpeg { "image/jpeg" } else { "image/png" };
                let view = self.add_view(&bytes);
                self.list_mut("images")[number] = json!({"bufferView": view, "mimeType": kind});
            }
        }
        Ok(())
    }

    pub(super) fn list(&self, key: &str) -> &[Value] {
        let list = self.json.get(key).and_then(Value::as_array);
        list.map_or(&[], Vec::as_slice)
    }

    pub(super) fn list_mut(&mut self, key: &str) -> &mut [Value] {
        let list = self.json.get_mut(key).and_then(Value::as_array_mut);
        list.map_or(&mut [], Vec::as_mut_slice)
    }

    /// Adds to a top-level list, and returns the entry's index.
    pub(super) fn push(&mut self, key: &str, entry: Value) -> usize {
        match self.json.get_mut(key).and_then(Value::as_array_mut) {
            Some(list) => list.push(entry),
            None => drop(self.json.insert(key.into(), json!([entry]))),
        }
        self.list(key).len() - 1
    }

    pub(super) fn add_view(&mut self, bytes: &[u8]) -> usize {
        let start = self.append(bytes);
        let view = json!({"buffer": 0, "byteOffset": start, "byteLength": bytes.len()});
        self.push("bufferViews", view)
    }

    /// Returns where they start.
    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.buffer.len().next_multiple_of(4);
        self.buffer.resize(start, 0);
        self.buffer.extend_from_slice(bytes);
        start
    }

    /// A .glb file that needs no other.
    pub fn into_glb(mut self) -> Vec<u8> {
        let length = self.append(&[]);
        self.json
            .insert("buffers".into(), json!([{"byteLength": length}]));
        let mut text = Value::Object(self.json).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let head = [MAGIC, &word(2), &word(28 + text.len() + length)].concat();
        let json = [&word(text.len()), JSON_CHUNK, &text].concat();
        [&head, &json, &word(length)[..], BINARY_CHUNK, &self.buffer].concat()
    }
}

/// Those that an accessor, an image or anything else reads.
fn find_views(value: &Value, views: &mut FxHashSet<usize>) {
    match value {
        Value::Array(list) => list.iter().for_each(|value| find_views(value, views)),
        Value::Object(object) => {
            views.extend(object.get("bufferView").and_then(index));
            object.values().for_each(|value| find_views(value, views));
        }
        _ => {}
    }
}

/// A file's JSON, and its binary part if it has one.
fn chunks_of(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    if !file.starts_with(MAGIC) {
        return Ok((file, None));
    }
    let chunk = |start: usize, kind: &[u8]| {
        let (length, rest) = file.get(start..)?.split_first_chunk()?;
        rest.strip_prefix(kind)?
            .get(..u32::from_le_bytes(*length) as usize)
    };
    let text = chunk(12, JSON_CHUNK).ok_or_else(|| damaged("its header, or it is cut short"))?;
    Ok((text, chunk(20 + text.len(), BINARY_CHUNK)))
}

/// What a URI holds, or the first file of its name in one of `folders`. Nothing outside the
/// project is read.
async fn fetch(uri: &str, folders: &[PathBuf], io: &dyn ResourceIo) -> Result<Vec<u8>, String> {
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
                if let Ok(bytes) = io.load_file(&path).await {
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
