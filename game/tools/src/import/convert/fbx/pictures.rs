//! The pictures that FBX and OBJ materials name, as images of a glTF document.

use crate::import::convert::glb::png_of;
use crate::import::{
    kinds::{has_extension, is_texture},
    parts::Dependencies,
};
use fyrox::fxhash::FxHashMap;
use image::{imageops::FilterType, DynamicImage, ImageFormat, RgbaImage};
use serde_json::json;
use std::path::Path;
use surefoot::internal::{index, limits, pixels_in, Document, Omissions};
use ufbx::Texture;

/// A file that a model names as its author's machine had it: at that path if it leads down from
/// the model's folder, and else by its last part.
pub(super) fn read_named(parts: &Dependencies, name: &str) -> Option<Vec<u8>> {
    let name = name.replace('\\', "/");
    let leads_down = !name.contains(':') && name.split('/').all(|part| !["", ".."].contains(&part));
    let whole = parts.folder.join(&name);
    match leads_down && whole.is_file() {
        true => parts.read(&whole),
        false => parts.read(&parts.folder.join(last_part(&name))),
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\', ':']).next().unwrap_or(name)
}

/// Where a channel of a packed picture comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Channel {
    Full,
    /// An image's channel of the same place.
    Same(usize),
    Brightness(usize),
    Darkness(usize),
    /// An image's alpha, or its brightness if it has none.
    Coverage(usize),
}

pub(super) struct Pictures<'a> {
    parts: &'a Dependencies,
    /// By the scene's index of the file.
    read: FxHashMap<u32, Option<usize>>,
    packed: FxHashMap<[Channel; 4], Option<usize>>,
    are_normals: FxHashMap<usize, bool>,
    pixels: u64,
    size: u64,
}

impl<'a> Pictures<'a> {
    pub fn new(parts: &'a Dependencies) -> Self {
        Self {
            parts,
            read: FxHashMap::default(),
            packed: FxHashMap::default(),
            are_normals: FxHashMap::default(),
            pixels: 0,
            size: 0,
        }
    }

    /// The index of a texture's image, if that can be found and read.
    pub fn image_of(
        &mut self,
        document: &mut Document,
        texture: &Texture,
        omissions: &mut Omissions,
    ) -> Result<Option<usize>, String> {
        let key = if texture.has_file {
            texture.file_index
        } else {
            !texture.element.typed_id
        };
        if let Some(known) = self.read.get(&key) {
            return Ok(*known);
        }
        let names = [
            &texture.relative_filename,
            &texture.absolute_filename,
            &texture.filename,
        ];
        let name = names
            .into_iter()
            .find(|it| !it.is_empty())
            .map_or("", |it| it);
        // Any other kind of file that it names is none of a model's business.
        let is_picture = is_texture(Path::new(name)) || has_extension(Path::new(name), "webp");
        let bytes = match texture.content.is_empty() {
            true => is_picture.then(|| read_named(self.parts, name)).flatten(),
            false => Some(texture.content.to_vec()),
        };
        let is_found = bytes.is_some();
        let image = bytes
            .map(|bytes| self.add(document, bytes))
            .transpose()?
            .flatten();
        if image.is_none() {
            let why = if is_found || !is_picture {
                "cannot be read"
            } else {
                "was not found"
            };
            omissions.add(format!("the texture {}, which {why}", last_part(name)));
        }
        self.read.insert(key, image);
        Ok(image)
    }

    /// glTF has only PNG and JPEG.
    fn add(&mut self, document: &mut Document, bytes: Vec<u8>) -> Result<Option<usize>, String> {
        let Some(pixels) = pixels_in(&bytes)? else {
            return Ok(None);
        };
        self.pixels += pixels;
        limits::PIXELS.check(self.pixels)?;
        let bytes = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png | ImageFormat::Jpeg) => Some(bytes),
            _ => decode(&bytes).and_then(|picture| png_of(&picture)),
        };
        self.size += bytes.as_ref().map_or(0, Vec::len) as u64;
        limits::BYTES.check(self.size)?;
        Ok(bytes.map(|bytes| {
            let view = document.add_view(bytes);
            document.push("images", json!({"bufferView": view}))
        }))
    }

    /// Normals point out of a surface, which is blue, and heights are grey.
    pub fn is_normal_map(&mut self, document: &Document, image: usize) -> bool {
        *self.are_normals.entry(image).or_insert_with(|| {
            let mean = decoded(document, image).map(|it| it.thumbnail_exact(1, 1).into_rgb8());
            mean.is_some_and(|mean| mean[(0, 0)][2].saturating_sub(mean[(0, 0)][0]) > 32)
        })
    }

    /// glTF wants opacity in the colour's picture, and roughness and metal in one of their own.
    pub fn pack(
        &mut self,
        document: &mut Document,
        channels: [Channel; 4],
    ) -> Result<Option<usize>, String> {
        if !self.packed.contains_key(&channels) {
            let png = packed(document, channels).and_then(|picture| png_of(&picture.into()));
            let image = png
                .map(|png| self.add(document, png))
                .transpose()?
                .flatten();
            self.packed.insert(channels, image);
        }
        Ok(self.packed[&channels])
    }
}

fn decode(bytes: &[u8]) -> Option<DynamicImage> {
    // Only TGA has no mark to know it by.
    let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
    image::load_from_memory_with_format(bytes, format).ok()
}

fn decoded(document: &Document, image: usize) -> Option<DynamicImage> {
    let view = index(&document.json["images"][image]["bufferView"])?;
    decode(document.view(view).ok()?)
}

/// It has the size of its first source.
fn packed(document: &Document, channels: [Channel; 4]) -> Option<RgbaImage> {
    let mut packed: Option<RgbaImage> = None;
    let mut last: Option<(usize, bool, RgbaImage)> = None;
    for (place, channel) in channels.into_iter().enumerate() {
        let (Channel::Same(image)
        | Channel::Brightness(image)
        | Channel::Darkness(image)
        | Channel::Coverage(image)) = channel
        else {
            continue;
        };
        if last.as_ref().is_none_or(|last| last.0 != image) {
            let mut source = decoded(document, image)?;
            if let Some(packed) = &packed {
                source = source.resize_exact(packed.width(), packed.height(), FilterType::Triangle);
            }
            last = Some((image, source.color().has_alpha(), source.into_rgba8()));
        }
        let (_, has_alpha, source) = last.as_ref()?;
        let white = || RgbaImage::from_pixel(source.width(), source.height(), [u8::MAX; 4].into());
        for (to, from) in packed
            .get_or_insert_with(white)
            .pixels_mut()
            .zip(source.pixels())
        {
            to[place] = match channel {
                Channel::Same(_) => from[place],
                Channel::Coverage(_) if *has_alpha => from[3],
                Channel::Darkness(_) => u8::MAX - from[1],
                _ => from[1],
            };
        }
    }
    packed
}
