//! A glTF material as the engine's materials: one for what is solid, and one for an overlay where
//! it is see-through or gives light.

use super::{
    document::{index, Document},
    extensions::{
        Omissions, EMISSIVE_STRENGTH, SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, TRANSMISSION, UNLIT,
    },
    shader::{shader, Layer},
    textures::Textures,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Vector3, Vector4},
        color::Color,
        uuid::Uuid,
    },
    material::{Material, MaterialResource},
};
use serde_json::Value;

#[derive(Clone)]
pub(super) struct Look {
    pub solid: MaterialResource,
    pub overlay: Option<MaterialResource>,
    /// The file's sets of texture coordinates that are to be a vertex's first and second.
    pub uv_sets: [u32; 2],
    /// Which of those two the normal map uses.
    pub normal_uvs: usize,
}

fn number(value: &Value, default: f32) -> f32 {
    let number = value.as_f64().map(|number| number as f32);
    number.filter(|it| it.is_finite()).unwrap_or(default)
}

fn numbers<const N: usize>(list: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|at| number(&list[at], default))
}

/// The engine keeps colours in sRGB, and glTF's factors are linear.
fn color_of([red, green, blue, alpha]: [f32; 4]) -> Color {
    let byte = |share: f32| (share * 255.0).round() as u8;
    let encoded = |linear: f32| match linear < 0.003_130_8 {
        true => byte(12.92 * linear),
        false => byte(1.055 * linear.powf(1.0 / 2.4) - 0.055),
    };
    Color::from_rgba(encoded(red), encoded(green), encoded(blue), byte(alpha))
}

impl Look {
    /// `json` is an entry of the file's materials.
    pub fn of(
        document: &Document,
        json: &Value,
        textures: &mut Textures,
        omissions: &mut Omissions,
    ) -> Result<Self, String> {
        // VRM marks its toon materials as unlit only for viewers that know nothing of it.
        let is_toon = document.json["extensions"].get("VRM").is_some()
            || json["extensions"].get("VRMC_materials_mtoon").is_some();
        let is_unlit = json["extensions"].get(UNLIT).is_some() && !is_toon;
        let strength = number(
            &json["extensions"][EMISSIVE_STRENGTH]["emissiveStrength"],
            1.0,
        );
        let emission = Vector3::from(numbers(&json["emissiveFactor"], 0.0)) * strength;
        let transmission = number(&json["extensions"][TRANSMISSION]["transmissionFactor"], 0.0);
        let is_blended = json["alphaMode"] == "BLEND";
        let has_overlay = is_unlit || is_blended || transmission > 0.0 || emission.max() > 0.0;

        let slots = slots_of(json);
        let uv_sets = uv_sets_of(&slots, omissions);
        let place_of = |reference| usize::from(uv_set_of(reference) == uv_sets[1]);
        let mut layer = |layer| -> Result<_, String> {
            let mut material = Material::from_shader(shader(layer, json["doubleSided"] == true));
            set_factors(&mut material, json);
            material.set_property("isBlended", is_blended);
            material.set_property("isUnlit", is_unlit);
            material.set_property("transmissionFactor", transmission);
            if is_toon {
                material.set_property("metallicFactor", 0.0f32);
            }
            if layer == Layer::Overlay {
                material.set_property("emissionStrength", emission);
            }
            for (name, reference) in slots {
                if let Some(texture) = textures.get(reference, omissions)? {
                    material.bind(format!("{name}Texture"), texture);
                    let [u, v] = uv_rows(reference, place_of(reference));
                    material.set_property(format!("{name}U"), u);
                    material.set_property(format!("{name}V"), v);
                }
            }
            Ok(MaterialResource::new_ok(
                Uuid::new_v4(),
                ResourceKind::Embedded,
                material,
            ))
        };
        Ok(Self {
            solid: layer(Layer::Solid)?,
            overlay: has_overlay.then(|| layer(Layer::Overlay)).transpose()?,
            uv_sets,
            normal_uvs: place_of(&json["normalTexture"]),
        })
    }
}

fn set_factors(material: &mut Material, json: &Value) {
    let (metal, gloss) = (
        &json["pbrMetallicRoughness"],
        &json["extensions"][SPECULAR_GLOSSINESS],
    );
    let (color, roughness) = match gloss.is_null() {
        true => (&metal["baseColorFactor"], &metal["roughnessFactor"]),
        false => (&gloss["diffuseFactor"], &gloss["glossinessFactor"]),
    };
    let is_masked = json["alphaMode"] == "MASK";
    material.set_property("diffuseColor", color_of(numbers(color, 1.0)));
    material.set_property("isSpecularGlossiness", !gloss.is_null());
    material.set_property(
        "specularFactor",
        Vector3::from(numbers(&gloss["specularFactor"], 1.0)),
    );
    for (name, value) in [
        ("metallicFactor", number(&metal["metallicFactor"], 1.0)),
        ("roughnessFactor", number(roughness, 1.0)),
        ("normalScale", number(&json["normalTexture"]["scale"], 1.0)),
        (
            "aoStrength",
            number(&json["occlusionTexture"]["strength"], 1.0),
        ),
        (
            "alphaCutoff",
            if is_masked {
                number(&json["alphaCutoff"], 0.5)
            } else {
                0.0
            },
        ),
    ] {
        material.set_property(name, value);
    }
}

/// How each of the shader's textures starts its name, and what the material has for it.
fn slots_of(json: &Value) -> [(&'static str, &Value); 6] {
    let (metal, gloss) = (
        &json["pbrMetallicRoughness"],
        &json["extensions"][SPECULAR_GLOSSINESS],
    );
    let (color, finish) = match gloss.is_null() {
        true => (
            &metal["baseColorTexture"],
            &metal["metallicRoughnessTexture"],
        ),
        false => (
            &gloss["diffuseTexture"],
            &gloss["specularGlossinessTexture"],
        ),
    };
    [
        ("diffuse", color),
        ("normal", &json["normalTexture"]),
        ("metallicRoughness", finish),
        ("emission", &json["emissiveTexture"]),
        ("ao", &json["occlusionTexture"]),
        (
            "transmission",
            &json["extensions"][TRANSMISSION]["transmissionTexture"],
        ),
    ]
}

fn uv_set_of(reference: &Value) -> u32 {
    let own = index(&reference["extensions"][TEXTURE_TRANSFORM]["texCoord"]);
    own.or(index(&reference["texCoord"])).unwrap_or(0) as u32
}

/// The first two, unless the material uses a later set and leaves one of those free.
fn uv_sets_of(slots: &[(&str, &Value)], omissions: &mut Omissions) -> [u32; 2] {
    let used = slots.iter().filter(|(_, reference)| !reference.is_null());
    let used: Vec<_> = used.map(|(_, reference)| uv_set_of(reference)).collect();
    let mut sets = [0, 1];
    for set in &used {
        if !sets.contains(set) {
            match sets.iter_mut().rev().find(|held| !used.contains(held)) {
                Some(free) => *free = *set,
                None => omissions.add("a material's third set of texture coordinates"),
            }
        }
    }
    sets
}

/// The two rows of a texture's transform. The last number says which of a vertex's sets it takes.
fn uv_rows(reference: &Value, place: usize) -> [Vector4<f32>; 2] {
    let transform = &reference["extensions"][TEXTURE_TRANSFORM];
    let ([x, y], [wide, high]) = (
        numbers(&transform["offset"], 0.0),
        numbers(&transform["scale"], 1.0),
    );
    let (sin, cos) = number(&transform["rotation"], 0.0).sin_cos();
    [
        Vector4::new(cos * wide, sin * high, x, place as f32),
        Vector4::new(-sin * wide, cos * high, y, place as f32),
    ]
}
