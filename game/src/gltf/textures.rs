//! Decodes the images that materials use, each once for each way that it is sampled.

use super::{
    document::{index, Document},
    extensions::{image_of, Omissions},
    files::used_images,
    limits,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    fxhash::FxHashMap,
    resource::texture::{
        Texture, TextureImportOptions, TextureMagnificationFilter as Magnification,
        TextureMinificationFilter as Minification, TextureResource, TextureWrapMode,
    },
};
use gltf::{
    json::{texture::Sampler, validation::Checked::Valid},
    texture::{MagFilter, MinFilter, WrappingMode},
};
use image::{ImageFormat, ImageReader};
use serde_json::Value;
use std::io::Cursor;

pub(super) struct Textures<'a> {
    document: &'a Document,
    /// By image and sampler.
    decoded: FxHashMap<(usize, Option<usize>), Option<TextureResource>>,
    pixels: u64,
}

/// Reads the header of a picture of any kind that the engine loads, and returns how many pixels it
/// has. None if it is no such picture.
pub fn pixels_in(picture: &[u8]) -> Result<Option<u64>, String> {
    // Only TGA has no mark to know it by.
    let format = image::guess_format(picture).unwrap_or(ImageFormat::Tga);
    let reader = ImageReader::with_format(Cursor::new(picture), format);
    let Ok((width, height)) = reader.into_dimensions() else {
        return Ok(None);
    };
    limits::TEXTURE_SIDE.check(width.max(height).into())?;
    Ok(Some(u64::from(width) * u64::from(height)).filter(|pixels| *pixels > 0))
}

impl<'a> Textures<'a> {
    /// Refuses a model with too many pixels before any is decoded.
    pub fn of(document: &'a Document) -> Result<Self, String> {
        let textures = Self {
            document,
            decoded: FxHashMap::default(),
            pixels: 0,
        };
        let mut pixels = 0;
        for image in used_images(document) {
            pixels += pixels_in(textures.bytes_of(image)?)?.unwrap_or(0);
            limits::PIXELS.check(pixels)?;
        }
        Ok(textures)
    }

    fn bytes_of(&self, image: usize) -> Result<&'a [u8], String> {
        let view = index(&self.document.json["images"][image]["bufferView"]);
        view.map_or(Ok(&[]), |view| self.document.view(view))
    }

    /// The texture that a material's `reference` names, if it names one that can be read.
    pub fn get(
        &mut self,
        reference: &Value,
        omissions: &mut Omissions,
    ) -> Result<Option<TextureResource>, String> {
        let texture = self.document.at("textures", &reference["index"]);
        let Some(image) = index(&texture["source"]) else {
            if image_of(texture).is_some() {
                omissions.add("WebP textures (import the file, which converts them)");
            } else if !reference.is_null() {
                omissions.add("textures with no PNG or JPEG image");
            }
            return Ok(None);
        };
        let key = (image, index(&texture["sampler"]));
        if !self.decoded.contains_key(&key) {
            let sampler = key.1.map(|number| self.document.get("samplers", number));
            let options = options_of(&sampler.transpose()?.unwrap_or_default());
            let bytes = self.bytes_of(image)?;
            let pixels = pixels_in(bytes)?;
            self.pixels += pixels.unwrap_or(0);
            limits::PIXELS.check(self.pixels)?;
            let decoded = pixels.and_then(|_| Texture::load_from_memory(bytes, options).ok());
            if decoded.is_none() {
                omissions.add(format!(
                    "image {image}, which is damaged or of an unknown kind"
                ));
            }
            let embed = |it| TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, it);
            self.decoded.insert(key, decoded.map(embed));
        }
        Ok(self.decoded[&key].clone())
    }
}

fn options_of(sampler: &Sampler) -> TextureImportOptions {
    let wrap = |mode| match mode {
        Valid(WrappingMode::ClampToEdge) => TextureWrapMode::ClampToEdge,
        Valid(WrappingMode::MirroredRepeat) => TextureWrapMode::MirroredRepeat,
        _ => TextureWrapMode::Repeat,
    };
    TextureImportOptions::default()
        .with_s_wrap_mode(wrap(sampler.wrap_s))
        .with_t_wrap_mode(wrap(sampler.wrap_t))
        .with_magnification_filter(match sampler.mag_filter {
            Some(Valid(MagFilter::Nearest)) => Magnification::Nearest,
            _ => Magnification::Linear,
        })
        .with_minification_filter(match sampler.min_filter {
            Some(Valid(MinFilter::Nearest)) => Minification::Nearest,
            Some(Valid(MinFilter::Linear)) => Minification::Linear,
            Some(Valid(MinFilter::NearestMipmapNearest)) => Minification::NearestMipMapNearest,
            Some(Valid(MinFilter::NearestMipmapLinear)) => Minification::NearestMipMapLinear,
            Some(Valid(MinFilter::LinearMipmapNearest)) => Minification::LinearMipMapNearest,
            _ => Minification::LinearMipMapLinear,
        })
}
