//! FBX and OBJ materials as glTF's. Where the formats leave a choice, they look as in Blender.

use super::{
    meshes::UV_SETS,
    pictures::{Channel, Pictures},
};
use fyrox::fxhash::FxHashMap;
use gltf::json::texture::CLAMP_TO_EDGE;
use serde_json::{json, Value};
use surefoot::internal::{Document, Omissions, TEXTURE_TRANSFORM};
use ufbx::{Material, MaterialMap, Mesh, ShaderType, Texture, WrapMode};

/// For a material that does not say.
const GREY: f64 = 0.8;
const ROUGHNESS: f64 = 0.8;

pub(super) struct Materials<'a> {
    pictures: Pictures<'a>,
    added: FxHashMap<u32, usize>,
}

/// A texture whose picture is in the document, with the index of that.
type Picture<'a> = (&'a Texture, usize);

fn number(map: &MaterialMap) -> Option<f64> {
    map.has_value.then_some(map.value_vec4.x.clamp(0.0, 1.0))
}

fn color(map: &MaterialMap) -> Option<[f64; 3]> {
    let color = [map.value_vec4.x, map.value_vec4.y, map.value_vec4.z];
    map.has_value.then_some(color.map(|it| it.clamp(0.0, 1.0)))
}

impl<'a> Materials<'a> {
    pub fn new(pictures: Pictures<'a>) -> Self {
        let added = FxHashMap::default();
        Self { pictures, added }
    }

    /// Returns its index. `mesh` has the sets of texture coordinates that it names.
    pub fn add(
        &mut self,
        document: &mut Document,
        material: &Material,
        mesh: &Mesh,
        omissions: &mut Omissions,
    ) -> Result<usize, String> {
        let id = material.element.typed_id;
        if !self.added.contains_key(&id) {
            let pictures = &mut self.pictures;
            let mut writer = Writer {
                document,
                pictures,
                mesh,
                omissions,
            };
            let mut json = json!({"name": &*material.element.name, "doubleSided": true});
            writer.put_color(&mut json, material)?;
            writer.put_finish(&mut json["pbrMetallicRoughness"], material)?;
            writer.put_details(&mut json, material)?;
            self.added.insert(id, document.push("materials", json));
        }
        Ok(self.added[&id])
    }
}

struct Writer<'a, 'b> {
    document: &'a mut Document,
    pictures: &'a mut Pictures<'b>,
    mesh: &'a Mesh,
    omissions: &'a mut Omissions,
}

impl Writer<'_, '_> {
    /// That of the first of some maps that has a texture.
    fn picture<'m>(&mut self, maps: &[&'m MaterialMap]) -> Result<Option<Picture<'m>>, String> {
        let Some(texture) = maps.iter().find_map(|map| map.texture.as_deref()) else {
            return Ok(None);
        };
        if texture.file_textures.len() != 1 {
            self.omissions
                .add("procedural textures, and all but one of a texture's layers");
        }
        let Some(texture) = texture.file_textures.first() else {
            return Ok(None);
        };
        let image = self
            .pictures
            .image_of(self.document, texture, self.omissions)?;
        Ok(image.map(|image| (&**texture, image)))
    }

    /// A picture of some channels, which lies on the mesh as `like` does.
    fn packed<'m>(
        &mut self,
        like: Picture<'m>,
        channels: [Channel; 4],
    ) -> Result<Option<Picture<'m>>, String> {
        let image = self.pictures.pack(self.document, channels)?;
        Ok(image.map(|image| (like.0, image)))
    }

    /// A texture takes the place of the colour, which Mixamo leaves grey.
    fn put_color(&mut self, json: &mut Value, material: &Material) -> Result<(), String> {
        let (pbr, fbx) = (&material.pbr, &material.fbx);
        let mut base = self.picture(&[&pbr.base_color, &fbx.diffuse_color])?;
        let mask = self.picture(&[
            &pbr.opacity,
            &fbx.transparency_color,
            &fbx.transparency_factor,
        ])?;
        let [red, green, blue] = match base {
            Some(_) => [1.0; 3],
            None => color(&pbr.base_color).unwrap_or([GREY; 3]),
        };
        if let Some(mask) = mask.filter(|mask| base.is_none_or(|base| base.1 != mask.1)) {
            let rgb = base.map_or(Channel::Full, |base| Channel::Same(base.1));
            base = self.packed(
                base.unwrap_or(mask),
                [rgb, rgb, rgb, Channel::Coverage(mask.1)],
            )?;
        }
        let opacity = if mask.is_some() {
            1.0
        } else {
            opacity_of(material)
        };
        if mask.is_some() || opacity < 1.0 {
            json["alphaMode"] = "BLEND".into();
        }
        json["pbrMetallicRoughness"] = json!({"baseColorFactor": [red, green, blue, opacity]});
        self.refer(&mut json["pbrMetallicRoughness"], "baseColorTexture", base);
        Ok(())
    }

    fn put_finish(&mut self, json: &mut Value, material: &Material) -> Result<(), String> {
        let pbr = &material.pbr;
        // A Phong material's map of shininess has no agreed scale.
        let is_phong = matches!(
            material.shader_type,
            ShaderType::FbxPhong | ShaderType::Unknown
        );
        let maps = [&pbr.roughness, &pbr.glossiness];
        if is_phong && maps.iter().any(|it| it.texture.is_some())
            || material.fbx.specular_color.texture.is_some()
        {
            self.omissions.add("specular maps");
        }
        let rough = self.picture(if is_phong { &[] } else { &maps })?;
        let metal = self.picture(&[&pbr.metalness])?;
        let factor = |picture: Option<Picture>, map, usual| {
            picture.map_or(number(map).unwrap_or(usual), |_| 1.0)
        };
        json["roughnessFactor"] = factor(rough, &pbr.roughness, ROUGHNESS).into();
        json["metallicFactor"] = factor(metal, &pbr.metalness, 0.0).into();
        if let Some(like) = rough.or(metal) {
            let green = rough.map_or(Channel::Full, |rough| match pbr.roughness.texture {
                Some(_) => Channel::Brightness(rough.1),
                None => Channel::Darkness(rough.1),
            });
            let blue = metal.map_or(Channel::Full, |metal| Channel::Brightness(metal.1));
            let packed = self.packed(like, [Channel::Full, green, blue, Channel::Full])?;
            self.refer(json, "metallicRoughnessTexture", packed);
        }
        Ok(())
    }

    fn put_details(&mut self, json: &mut Value, material: &Material) -> Result<(), String> {
        let (pbr, fbx) = (&material.pbr, &material.fbx);
        // Many exporters put a normal map in the slot for heights.
        let normals = self.picture(&[&pbr.normal_map, &fbx.normal_map, &fbx.bump])?;
        let is_normal_map = |it: &Picture| self.pictures.is_normal_map(self.document, it.1);
        let usable = normals.filter(is_normal_map);
        if normals.is_some() && usable.is_none() || pbr.displacement_map.texture.is_some() {
            self.omissions.add("bump and displacement maps");
        }
        self.refer(json, "normalTexture", usable);
        let occlusion = self.picture(&[&pbr.ambient_occlusion])?;
        self.refer(json, "occlusionTexture", occlusion);
        let glow = self.picture(&[&pbr.emission_color])?;
        let tint = glow.map_or(color(&pbr.emission_color).unwrap_or_default(), |_| [1.0; 3]);
        let strength = number(&pbr.emission_factor).unwrap_or(1.0);
        json["emissiveFactor"] = json!(tint.map(|it| it * strength));
        self.refer(json, "emissiveTexture", glow);
        Ok(())
    }

    fn refer(&mut self, json: &mut Value, key: &str, picture: Option<Picture>) {
        let Some((texture, image)) = picture else {
            return;
        };
        let mut entry = json!({"source": image});
        let wraps = [("wrapS", texture.wrap_u), ("wrapT", texture.wrap_v)].into_iter();
        let clamped = wraps.filter(|(_, mode)| *mode == WrapMode::Clamp);
        let clamped: Value = clamped.map(|(key, _)| (key, CLAMP_TO_EDGE)).collect();
        if clamped != json!({}) {
            entry["sampler"] = self.document.push("samplers", clamped).into();
        }
        let mut sets = self.mesh.uv_sets.iter().take(UV_SETS);
        let set = sets
            .position(|set| *set.name == *texture.uv_set)
            .unwrap_or(0);
        json[key] = json!({"index": self.document.push("textures", entry), "texCoord": set});
        if texture.has_uv_transform {
            let ufbx::Transform {
                translation,
                rotation,
                scale,
            } = texture.uv_transform;
            let angle = 2.0 * rotation.z.atan2(rotation.w);
            // The same transform, for a V that runs down from the top.
            let offset = [
                translation.x - angle.sin() * scale.y,
                1.0 - translation.y - angle.cos() * scale.y,
            ];
            let transform =
                json!({"offset": offset, "rotation": angle, "scale": [scale.x, scale.y]});
            json[key]["extensions"] = json!({TEXTURE_TRANSFORM: transform});
            if !self
                .document
                .list("extensionsUsed")
                .contains(&TEXTURE_TRANSFORM.into())
            {
                self.document
                    .push("extensionsUsed", TEXTURE_TRANSFORM.into());
            }
        }
    }
}

/// FBX has three ways to say it, and exporters fill the ones that they do not mean with anything.
/// So a material that would not be seen at all is opaque.
fn opacity_of(material: &Material) -> f64 {
    let (pbr, fbx) = (&material.pbr, &material.fbx);
    let mut own = material.element.props.props.iter();
    let stated = own
        .find(|prop| prop.name == "Opacity")
        .map(|prop| prop.value_vec4.x);
    let clear = || {
        let tint = color(&fbx.transparency_color).map_or(1.0, |it| it.iter().sum::<f64>() / 3.0);
        Some(1.0 - number(&fbx.transparency_factor)? * tint)
    };
    let opacity = number(&pbr.opacity).or(stated).or_else(clear);
    opacity.filter(|it| *it > 0.0 && *it < 1.0).unwrap_or(1.0)
}
