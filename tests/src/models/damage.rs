//! Files that are damaged or claim too much are refused, and never panic.

use super::file::Gltf;
use crate::{heap, support::assert_mentions};
use fyrox::core::futures::executor::block_on;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{json, Value};
use std::future::ready;
use surefoot::internal::{build, read, Omissions};

const PICTURE: &[u8] = include_bytes!("../../../data/sprites/coin.png");

/// On this thread, where a panic fails the test. Returns the warning.
fn load(file: &[u8]) -> Result<Option<String>, String> {
    let document = block_on(read(file, "model.glb".as_ref(), None, |_| ready(None)))?;
    let mut omissions = Omissions::default();
    build(&document, "model.glb", &mut omissions)?;
    Ok(omissions.warning())
}

/// It has some of all that is read.
fn rich() -> Gltf {
    let mut file = Gltf::default();
    let [body, _, bone] = ["Body", "Post", "Bone"].map(|name| file.block(name, [0.0; 3], [1.0; 3]));
    let (pairs, fours) = (
        file.floats("VEC2", &[[0.5; 2]; 8]),
        file.floats("VEC4", &[[0.25; 4]; 8]),
    );
    let (joints, places) = (file.shorts("VEC4", &[[0, 1, 0, 1]; 8]), file.view(&[1, 3]));
    let sparse = json!({"count": 2, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": 0}});
    let offsets = file.push(
        "accessors",
        json!({"componentType": 5126, "type": "VEC3", "count": 8, "sparse": sparse}),
    );
    file.json["meshes"][0]["primitives"][0] = json!({"indices": 2, "material": 0, "mode": 4, "targets": [{"POSITION": offsets}],
        "attributes": {"POSITION": 1, "TEXCOORD_0": pairs, "COLOR_0": fours, "JOINTS_0": joints, "WEIGHTS_0": fours}});
    let matrices = file.floats("MAT4", &[[1.0; 16]; 2]);
    file.json["skins"] =
        json!([{"joints": [bone, 1], "inverseBindMatrices": matrices}, {"joints": [bone]}]);
    (
        file.json["nodes"][body]["skin"],
        file.json["nodes"][body]["children"],
    ) = (json!(0), json!([bone]));
    file.json["nodes"][1]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": fours}}});
    file.json["nodes"][bone]["matrix"] = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]);
    file.json["scenes"] = json!([{"nodes": [body, 1]}]);
    file.json["images"] = json!([{"bufferView": file.view(&PICTURE[..100])}]);
    file.json["samplers"] = json!([{"wrapS": 33071}]);
    file.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    file.json["materials"][0] =
        json!({"alphaMode": "BLEND", "normalTexture": {"index": 0, "texCoord": 0}});
    let clip = file.clip("Move");
    file.channel(
        clip,
        (bone, "rotation", "CUBICSPLINE"),
        &[0.0, 1.0],
        &[[0.5; 4]; 6],
    );
    file.channel(
        clip,
        (body, "weights", "LINEAR"),
        &[0.0, 1.0],
        &[[0.0], [1.0]],
    );
    file
}

fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Array(list) => (0..).map(|at: u32| at.to_string()).zip(list).collect(),
        Value::Object(object) => object.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        all.push(format!("{path}/{key}"));
        pointers(child, &format!("{path}/{key}"), all);
    }
}

#[test]
fn no_change_to_a_file_makes_the_loader_panic() {
    let (whole, mut random) = (rich(), ChaCha8Rng::seed_from_u64(28));
    load(&whole.glb()).unwrap();
    let mut places = Vec::new();
    pointers(&whole.json, "", &mut places);
    let odd = json!([
        null,
        0,
        1,
        2,
        3,
        5,
        9,
        -1,
        0.5,
        5121,
        1e39,
        4294967295u32,
        u64::MAX,
        "MAT4",
        "",
        [],
        [0],
        {}
    ]);
    let odd = odd.as_array().unwrap();
    let (mut loaded, mut refused) = (0, 0);
    for _ in 0..1500 {
        let mut file = Gltf {
            json: whole.json.clone(),
            buffer: whole.buffer.clone(),
        };
        for _ in 0..random.random_range(0..3) {
            if let Some(value) = file
                .json
                .pointer_mut(&places[random.random_range(0..places.len())])
            {
                *value = odd[random.random_range(0..odd.len())].clone();
            }
        }
        let mut bytes = file.glb();
        for _ in 0..random.random_range(0..4) {
            let start = if random.random_bool(0.9) {
                bytes.len() - file.buffer.len()
            } else {
                0
            };
            let at = random.random_range(start..bytes.len());
            bytes[at] = [0, 0x7f, 0xff, random.random()][random.random_range(0..4)];
        }
        match load(&bytes) {
            Ok(_) => loaded += 1,
            Err(_) => refused += 1,
        }
    }
    assert!(loaded > 200 && refused > 200, "{loaded} {refused}");
}

#[test]
fn a_small_file_that_claims_a_great_deal_is_refused_before_it_is_built() {
    let claiming = |count: u32, change: fn(&mut Value, usize)| {
        let mut file = rich();
        let zeros = file.push(
            "accessors",
            json!({"componentType": 5126, "type": "VEC3", "count": count}),
        );
        change(&mut file.json, zeros);
        file.glb()
    };
    let mut wide = rich();
    let header = [&[0, 0, 2][..], &[0; 9], &[0xff; 4], &[32, 0]].concat();
    wide.json["images"][0]["bufferView"] = wide.view(&header).into();
    let cases = [
        (
            claiming(u32::MAX, |json, zeros| {
                json["meshes"][1]["primitives"][0]["indices"] = zeros.into()
            }),
            "triangles",
        ),
        (
            claiming(1 << 30, |json, zeros| {
                json["animations"][0]["samplers"][0]["output"] = zeros.into()
            }),
            "clips",
        ),
        (
            claiming(1 << 30, |json, zeros| {
                json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] =
                    json!({"SCALE": zeros});
            }),
            "objects",
        ),
        (wide.glb(), "pixels"),
        ("{},".repeat(2_000_000).into(), "JSON"),
    ];
    for (bytes, what) in cases {
        heap::forget_peak();
        let before = heap::counts().bytes_held;
        assert_mentions(load(&bytes).unwrap_err(), &[what, "at most"]);
        assert!(heap::counts().peak - before < 1 << 20, "{what}");
    }
}

#[test]
fn all_that_is_not_drawn_is_named_in_one_warning() {
    let mut file = Gltf::default();
    file.block("Box", [0.0; 3], [1.0; 3]);
    assert_eq!(load(&file.glb()), Ok(None));
    let wire = file.block("Wire", [0.0; 3], [1.0; 3]);
    file.json["meshes"][wire]["primitives"][0]["mode"] = json!(1);
    file.json["extensionsUsed"] = json!([
        "KHR_materials_sheen",
        "KHR_lights_punctual",
        "KHR_texture_transform"
    ]);
    file.json["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
    file.json["materials"][0] = json!({"normalTexture": {"index": 0}});
    assert_eq!(
        load(&file.glb()).unwrap().unwrap(),
        "these are left out: KHR_materials_sheen; lights; points and lines; textures with no PNG or JPEG image"
    );
}

#[test]
fn a_webp_texture_is_refused_or_named_with_the_advice_to_import_it() {
    let mut file = Gltf::default();
    file.block("Box", [0.0; 3], [1.0; 3]);
    file.json["materials"][0] = json!({"normalTexture": {"index": 0}});
    file.json["images"] = json!([{"bufferView": file.view(b"RIFF\0\0\0\0WEBP")}]);
    file.json["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    file.json["extensionsUsed"] = json!(["EXT_texture_webp"]);
    assert_eq!(
        load(&file.glb()).unwrap().unwrap(),
        "these are left out: WebP textures (import the file, which converts them)"
    );
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_mentions(load(&file.glb()).unwrap_err(), &["WebP", "Import it"]);
}
