//! Each kind of file becomes plain glTF, as its author made it.

use super::{hall, Desk, COIN, SCENE};
use crate::gltf_file::Gltf;
use optimesh::{indexcodec, vertexcodec};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{json, Value};

const FLOOR: &str = include_str!("floor.fbx");

impl Desk {
    /// The JSON of a converted model.
    fn converted(&self, name: &str) -> Value {
        let file = self.read(&format!("data/models/yard/{name}"));
        let length = u32::from_le_bytes(*file[12..].first_chunk().unwrap()) as usize;
        serde_json::from_slice(&file[20..20 + length]).unwrap()
    }
}

/// The floor, with more objects and connections.
fn fbx_with(objects: &str, connections: &str) -> String {
    FLOOR.replace(
        "}\nConnections:  {\n",
        &format!("{objects}\n}}\nConnections:  {{\n{connections}\n"),
    )
}

/// A node with the floor's mesh.
fn copy(id: u32, parent: u32, properties: &str) -> [String; 2] {
    [
        format!("Model: {id}, \"Model::Copy{id}\", \"Mesh\" {{\nProperties70: {{\n{properties}\n}}\n}}\n"),
        format!("C: \"OO\",{id},{parent}\nC: \"OO\",1,{id}\n"),
    ]
}

#[test]
fn fbx_keeps_its_up_axis_its_order_of_turns_and_what_it_hides() {
    let desk = Desk::new();
    let down = FLOOR.replace(
        "\t\tP: \"Unit",
        "P: \"UpAxisSign\", \"int\", \"Integer\", \"\",-1\nP: \"Unit",
    );
    desk.write("down.fbx", format!("\u{feff}{down}"));
    desk.imports("down.fbx", 0, ", -1.99, ");

    // With Z first, the floor is stood on its edge, 2 m along X. With X first, it would be along Y.
    let turns = "P: \"RotationOrder\", \"enum\", \"\", \"\",5\nP: \"RotationActive\", \"bool\", \"\", \"\",1\n\
                 P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,90,90\n\
                 P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",1,1,10";
    let [wall, links] = copy(3, 0, turns);
    let [hidden, more] = copy(4, 0, "P: \"Visibility\", \"Visibility\", \"\", \"A\",0");
    desk.write("walls.fbx", fbx_with(&(wall + &hidden), &(links + &more)));
    let printed = desk.imports("walls.fbx", 0, "2 solid, 1 with no collision");
    assert!(
        printed.contains("30.0 m by 20.0 m, and 20.0 m high"),
        "{printed}"
    );
}

#[test]
fn only_the_finest_level_of_detail_is_kept() {
    let ([fine, one], [coarse, other]) = (copy(4, 3, ""), copy(5, 3, ""));
    let group = "Model: 3, \"Model::Rock\", \"LodGroup\" {\n}\nNodeAttribute: 9, \"NodeAttribute::\", \"LodGroup\" {\n}\n";
    let desk = Desk::new();
    desk.write(
        "rock.fbx",
        fbx_with(
            &[group, &fine, &coarse].concat(),
            &format!("C: \"OO\",3,0\nC: \"OO\",9,3\n{one}{other}"),
        ),
    );
    assert!(desk
        .imports("rock.fbx", 0, "2 solid")
        .contains("finest level of detail"));
}

#[test]
fn an_obj_file_brings_its_materials_and_a_texture_replaces_the_colour() {
    let desk = Desk::new();
    let obj = "mtllib My Yard.mtl\r\nv -9 0 -9\r\nv -9 0 9\r\nv 9 0 9\r\nv 9 0 -9\r\nvt 0 0\r\n\
               o Lawn\r\nusemtl grass\r\nf 1/1 2/1 3/1\r\no Pond\r\nusemtl ice\r\nf 1 3 4\r\n";
    let mtl = "newmtl grass\nKd 0.2 0.2 0.2\nmap_Kd C:\\art\\Grass.png\nnewmtl ice\nKd 0 0 1\nd 0.5\nmap_Ke gone.png\n";
    desk.write("../art/yard.obj", obj);
    desk.write("../art/my yard.mtl", mtl);
    desk.write("../art/maps/grass.png", COIN);
    assert!(desk
        .imports("../art/yard.obj", 0, "2 solid")
        .contains("gone.png, which was not found"));
    let json = desk.converted("yard.glb");
    let [grass, ice] = [0, 1].map(|at| &json["materials"][at]["pbrMetallicRoughness"]);
    assert_eq!(
        (
            &grass["baseColorFactor"],
            &grass["baseColorTexture"]["index"]
        ),
        (&json!([1.0, 1.0, 1.0, 1.0]), &json!(0))
    );
    assert_eq!(ice["baseColorFactor"], json!([0.0, 0.0, 1.0, 0.5]));
    assert_eq!(json["materials"][1]["alphaMode"], "BLEND");
    std::fs::remove_dir_all(desk.path("../art")).unwrap();
    desk.runs(&["check", SCENE], 0, "no goal");
}

const CORNERS: [[f32; 3]; 4] = [
    [-6.0, 0.0, -5.0],
    [-6.0, 0.0, 5.0],
    [6.0, 0.0, 5.0],
    [6.0, 0.0, -5.0],
];

fn corner_bytes() -> Vec<u8> {
    CORNERS
        .as_flattened()
        .iter()
        .flat_map(|it| it.to_le_bytes())
        .collect()
}

/// A floor whose two accessors have no views yet.
fn packed_floor(extension: &str) -> Gltf {
    let mut file = Gltf::default();
    file.push(
        "accessors",
        json!({"componentType": 5126, "type": "VEC3", "count": 4}),
    );
    file.push(
        "accessors",
        json!({"componentType": 5123, "type": "SCALAR", "count": 6}),
    );
    file.push(
        "meshes",
        json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}),
    );
    file.push("nodes", json!({"name": "Floor", "mesh": 0}));
    file.json["extensionsRequired"] = json!([extension]);
    file
}

/// `faces` is their count as the stream claims it.
fn draco_floor(faces: &[u8]) -> Gltf {
    let mut file = packed_floor("KHR_draco_mesh_compression");
    // Version 2.2 and a sequential mesh; four points with plain indices; one attribute of floats.
    let rest = [4, 1, 0, 1, 2, 0, 2, 3, 1, 1, 0, 9, 3, 0, 7, 0];
    let stream = [b"DRACO\x02\x02\x01\0\0\0", faces, &rest, &corner_bytes()].concat();
    let packing = json!({"bufferView": file.view(&stream), "attributes": {"POSITION": 7}});
    file.json["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_draco_mesh_compression": packing});
    file
}

fn meshopt_floor(count: u32) -> Gltf {
    let mut file = packed_floor("EXT_meshopt_compression");
    let (mut vertices, mut indices) = (vec![0; 9000], vec![0; 99]);
    let length = vertexcodec::encode_vertex_buffer(&mut vertices, &corner_bytes(), 4, 12);
    vertices.truncate(length);
    let length = indexcodec::encode_index_buffer(&mut indices, &[0, 1, 2, 0, 2, 3]);
    indices.truncate(length);
    for (bytes, mode, count, stride) in [
        (vertices, "ATTRIBUTES", count, 12),
        (indices, "TRIANGLES", 6, 2),
    ] {
        let view = file.view(&bytes);
        let mut packing = file.json["bufferViews"][view].take();
        (packing["mode"], packing["count"], packing["byteStride"]) =
            (json!(mode), json!(count), json!(stride));
        file.json["bufferViews"][view] = json!({"buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression": packing}});
        file.json["accessors"][view]["bufferView"] = view.into();
    }
    file
}

#[test]
fn compressed_meshes_are_unpacked_wherever_the_file_is() {
    for (name, file) in [
        ("data/floor.glb", draco_floor(&[2])),
        ("../floor.glb", meshopt_floor(4)),
    ] {
        let desk = Desk::new();
        desk.write(name, file.glb());
        desk.imports(name, 0, "12.0 m by 10.0 m");
        assert!(!desk
            .converted("floor.glb")
            .to_string()
            .contains("compression"));
        assert_eq!(desk.read(name), file.glb());
        desk.runs(&["check", SCENE], 0, "no goal");
    }
}

#[test]
fn vrm_and_webp_come_in() {
    // One pixel, without loss.
    let webp = b"RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0";
    let mut file = hall();
    file.json["images"] = json!([{"bufferView": file.view(webp), "mimeType": "image/webp"}]);
    file.json["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    file.json["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let desk = Desk::new();
    desk.write("hall.VRM", file.glb());
    assert!(!desk
        .imports("hall.VRM", 0, "yard/hall.glb")
        .contains("left out"));
    desk.runs(&["check", SCENE], 0, "no goal");

    // The picture is inside, or beside it.
    for image in [file.json["images"][0].clone(), json!({"uri": "dot.webp"})] {
        let desk = Desk::new();
        file.json["images"][0] = image;
        desk.write("dot.webp", webp);
        desk.write("hall.glb", file.glb());
        let said = desk.imports("hall.glb", 0, "yard/hall.glb");
        assert!(!said.contains("left out"), "{said}");
        let copy = desk.read("data/models/yard/hall.glb");
        let has = |mark: &[u8]| copy.windows(mark.len()).any(|part| part == mark);
        assert!(has(b"\x89PNG") && !has(b"WEBP") && !has(b"webp"));
        desk.runs(&["check", SCENE], 0, "no goal");
    }
}

/// A binary FBX file whose one list of vertices claims to unpack to 16 GB.
fn fbx_bomb() -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let text = |text: &[u8]| [b"S", &word(text.len())[..], text].concat();
    let records = [
        ("Objects", 0, Vec::new()),
        (
            "Geometry",
            3,
            [
                &b"L\x01\0\0\0\0\0\0\0"[..],
                &text(b"\0\x01Geometry"),
                &text(b"Mesh"),
            ]
            .concat(),
        ),
        (
            "Vertices",
            1,
            [
                &b"d"[..],
                &word(2_100_000_000),
                &word(1),
                &word(64),
                &[0x78; 64],
            ]
            .concat(),
        ),
    ];
    let end = 27
        + records
            .iter()
            .map(|it| 13 + it.0.len() + it.2.len())
            .sum::<usize>();
    let mut file = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &word(7400)].concat();
    for (name, count, values) in records {
        let head = [word(end), word(count), word(values.len())].concat();
        file.extend([&head[..], &[name.len() as u8], name.as_bytes(), &values].concat());
    }
    [file, vec![0; 64]].concat()
}

#[test]
fn a_compression_bomb_is_refused() {
    let desk = Desk::new();
    for (name, bytes, cause) in [
        (
            "meshopt.glb",
            meshopt_floor(u32::MAX).glb(),
            "512 MB at most",
        ),
        (
            "short.glb",
            meshopt_floor(400).glb(),
            "compressed buffer view 0",
        ),
        (
            "draco.glb",
            draco_floor(&[0xff, 0xff, 0xff, 0x7f]).glb(),
            "compressed mesh 0",
        ),
        ("bomb.fbx", fbx_bomb(), "1 GB of unpacked data"),
    ] {
        desk.write(name, bytes);
        let before = desk.files();
        desk.imports(name, 2, cause);
        assert!(desk.files() == before, "{name}");
    }
}

#[test]
fn a_take_moves_only_what_it_has_keys_for() {
    let [lift, link] = copy(
        3,
        0,
        "P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\",0,0,60",
    );
    let take = "AnimationStack: 20, \"AnimStack::Rise\", \"\" {\n}\nAnimationLayer: 21, \"AnimLayer::Base\", \"\" {\n}\n\
                AnimationCurveNode: 22, \"AnimCurveNode::T\", \"\" {\n}\nAnimationCurve: 23, \"AnimCurve::\", \"\" {\n\
                KeyTime: *2 {\na: 0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,50\n}\n}\n";
    let links = "C: \"OO\",21,20\nC: \"OO\",22,21\nC: \"OP\",22,3,\"Lcl Translation\"\nC: \"OP\",23,22,\"d|Z\"\n";
    let desk = Desk::new();
    desk.write("lift.fbx", fbx_with(&(lift + take), &(link + links)));
    desk.imports("lift.fbx", 0, "2 solid");
    let json = desk.converted("lift.glb");
    let last = |channel: usize| {
        let clip = &json["animations"][0];
        let accessor =
            &json["accessors"][clip["samplers"][channel]["output"].as_u64().unwrap() as usize];
        let view = &json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
        let number = |it: &Value| it.as_u64().unwrap() as usize;
        let file = desk.read("data/models/yard/lift.glb");
        let end = file.len() - number(&json["buffers"][0]["byteLength"])
            + number(&view["byteOffset"])
            + number(&view["byteLength"]);
        (
            clip["channels"][channel]["target"]["path"].clone(),
            f32::from_le_bytes(*file[..end].last_chunk().unwrap()),
        )
    };
    assert_eq!(
        [last(0), last(2)],
        [
            (json!("translation"), 50.0),
            (json!("rotation"), 0.75f32.sqrt())
        ]
    );
}

#[test]
fn no_change_to_a_file_makes_its_conversion_panic() {
    let (desk, mut random) = (Desk::new(), ChaCha8Rng::seed_from_u64(28));
    let obj = "mtllib a.mtl\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nvt 0 1\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 -1/1/1\n";
    let files = [
        ("a.obj", obj.into(), 60),
        ("a.fbx", FLOOR.into(), 330),
        ("draco.glb", draco_floor(&[2]).glb(), 76),
        ("meshopt.glb", meshopt_floor(4).glb(), 100),
    ];
    for (name, whole, tail) in files.iter().flat_map(|file: &(_, Vec<u8>, _)| [file; 12]) {
        let mut bytes = whole.clone();
        for _ in 0..2 {
            bytes[whole.len() - 1 - random.random_range(0..*tail)] =
                b"019-/,e\n\0\xff"[random.random_range(0..10)];
        }
        desk.write(name, bytes);
        let _ = std::fs::remove_file(desk.path(SCENE));
        let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_executor"));
        let output = import
            .args(["import", "level", name, SCENE])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stderr);
        // The last is what the command says of a panic.
        assert!(
            matches!(output.status.code(), Some(0 | 2)) && !printed.contains("cannot make sense"),
            "{printed}"
        );
    }
}
