//! Writes a puppet as FBX, in text or in binary.

use super::puppet::{corners, Puppet, SIDES};

/// The format's units of time in a second.
const SECOND: f64 = 46_186_158_000.0;

enum Value {
    Whole(i64),
    Real(f32),
    Text(String),
    Wholes(Vec<i64>),
    Reals(Vec<f32>),
}
use Value::*;

pub struct Fbx(Vec<Record>);

struct Record(&'static str, Vec<Value>, Vec<Record>);

fn text(text: &str) -> Value {
    Text(text.into())
}

fn leaf(name: &'static str, value: Value) -> Record {
    Record(name, vec![value], Vec::new())
}

fn property(name: &str, numbers: &[f32]) -> Record {
    let values = [name, "double", "Number", "A"]
        .map(text)
        .into_iter()
        .chain(numbers.iter().copied().map(Real));
    Record("P", values.collect(), Vec::new())
}

#[derive(Default)]
struct Objects {
    list: Vec<Record>,
    links: Vec<Record>,
}

impl Objects {
    fn add(&mut self, kind: &'static str, [name, class]: [&str; 2], children: Vec<Record>) -> i64 {
        let id = 1000 + self.list.len() as i64;
        self.list.push(Record(
            kind,
            vec![Whole(id), text(name), text(class)],
            children,
        ));
        id
    }

    fn link(&mut self, child: i64, parent: i64, property: Option<&str>) {
        let values = [
            text(if property.is_some() { "OP" } else { "OO" }),
            Whole(child),
            Whole(parent),
        ]
        .into_iter()
        .chain(property.map(text));
        self.links.push(Record("C", values.collect(), Vec::new()));
    }
}

impl Fbx {
    /// `prefix` goes before each bone's name.
    pub fn of(puppet: &Puppet, prefix: &str, texture: Option<&str>) -> Self {
        let mut objects = Objects::default();
        let material = objects.add(
            "Material",
            ["Material::Paint", ""],
            vec![Record(
                "Properties70",
                Vec::new(),
                vec![property("Opacity", &[1.0])],
            )],
        );
        if let Some(file) = texture {
            let texture = objects.add(
                "Texture",
                ["Texture::Skin", ""],
                vec![leaf("RelativeFilename", text(file))],
            );
            objects.link(texture, material, Some("DiffuseColor"));
        }
        let mut models = Vec::new();
        for bone in &puppet.bones {
            let place = property("Lcl Translation", (bone.position * puppet.unit).as_slice());
            let name = format!("Model::{prefix}{}", bone.name);
            let model = objects.add(
                "Model",
                [&name, "Mesh"],
                vec![Record("Properties70", Vec::new(), vec![place])],
            );
            objects.link(model, bone.parent.map_or(0, |parent| models[parent]), None);
            models.push(model);
            if let Some(half) = bone.half {
                let vertices = corners(half * puppet.unit)
                    .into_iter()
                    .flat_map(|corner| corner.data.0[0]);
                // The last index of each face is inverted.
                let indices = SIDES
                    .map(|side| side.map(|corner| corner as i64))
                    .map(|[a, b, c, d]| [a, b, c, !d]);
                let lists = vec![
                    leaf("Vertices", Reals(vertices.collect())),
                    leaf("PolygonVertexIndex", Wholes(indices.concat())),
                ];
                let geometry = objects.add("Geometry", ["Box", "Mesh"], lists);
                objects.link(geometry, model, None);
                objects.link(material, model, None);
            }
        }
        for clip in &puppet.clips {
            let stack = objects.add(
                "AnimationStack",
                [&format!("AnimStack::{}", clip.name), "Take"],
                Vec::new(),
            );
            let layer = objects.add("AnimationLayer", ["Layer", "Base"], Vec::new());
            objects.link(layer, stack, None);
            for (bone, model) in models.iter().enumerate() {
                let node = objects.add(
                    "AnimationCurveNode",
                    ["AnimCurveNode::T", "Node"],
                    Vec::new(),
                );
                objects.link(node, layer, None);
                objects.link(node, *model, Some("Lcl Translation"));
                let keys = puppet.keys(clip, bone);
                for (axis, name) in ["d|X", "d|Y", "d|Z"].into_iter().enumerate() {
                    let times = Wholes(
                        keys.iter()
                            .map(|key| (f64::from(key.0) * SECOND) as i64)
                            .collect(),
                    );
                    let values = Reals(keys.iter().map(|key| key.1[axis]).collect());
                    let curve = objects.add(
                        "AnimationCurve",
                        ["Curve", "Keys"],
                        vec![
                            leaf("KeyTime", times),
                            leaf("KeyValueFloat", values),
                            // All its keys are linear.
                            leaf("KeyAttrFlags", Wholes(vec![4])),
                            leaf("KeyAttrDataFloat", Reals(vec![0.0; 4])),
                            leaf("KeyAttrRefCount", Wholes(vec![keys.len() as i64])),
                        ],
                    );
                    objects.link(curve, node, Some(name));
                }
            }
        }
        let unit = property("UnitScaleFactor", &[100.0 / puppet.unit]);
        Self(vec![
            Record(
                "FBXHeaderExtension",
                Vec::new(),
                vec![leaf("FBXVersion", Whole(7400))],
            ),
            Record(
                "GlobalSettings",
                Vec::new(),
                vec![Record("Properties70", Vec::new(), vec![unit])],
            ),
            Record("Objects", Vec::new(), objects.list),
            Record("Connections", Vec::new(), objects.links),
        ])
    }

    pub fn text(&self) -> Vec<u8> {
        let lines = self.0.iter().map(Record::text).collect::<String>();
        format!("; FBX 7.4.0 project file\n{lines}")
            .replace('\n', "\r\n")
            .into()
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut bytes = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400u32.to_le_bytes()].concat();
        self.0.iter().for_each(|record| record.write(&mut bytes));
        bytes.extend([0; 64]);
        bytes
    }
}

impl Record {
    fn text(&self) -> String {
        let array =
            |numbers: Vec<String>| format!("*{} {{\na: {}\n}}", numbers.len(), numbers.join(","));
        let values = self.1.iter().map(|value| match value {
            Whole(number) => number.to_string(),
            Real(number) => number.to_string(),
            Text(text) => format!("\"{text}\""),
            Wholes(numbers) => array(numbers.iter().map(i64::to_string).collect()),
            Reals(numbers) => array(numbers.iter().map(f32::to_string).collect()),
        });
        let children: String = self.2.iter().map(Self::text).collect();
        let children = if children.is_empty() {
            children
        } else {
            format!(" {{\n{children}}}")
        };
        format!(
            "\t{}: {}{children}\n",
            self.0,
            values.collect::<Vec<_>>().join(", ")
        )
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let size = |size: usize| (size as u32).to_le_bytes();
        let array = |kind: &[u8], items: Vec<[u8; 8]>| {
            [
                kind,
                &size(items.len()),
                &size(0),
                &size(8 * items.len()),
                &items.concat(),
            ]
            .concat()
        };
        let values = self.1.iter().flat_map(|value| match value {
            Whole(number) => [&b"L"[..], &number.to_le_bytes()].concat(),
            Real(number) => [&b"D"[..], &f64::from(*number).to_le_bytes()].concat(),
            Text(text) => {
                // In binary, an object's name comes before its class.
                let text = text
                    .split_once("::")
                    .map_or(text.clone(), |(class, name)| format!("{name}\0\x01{class}"));
                [&b"S"[..], &size(text.len()), text.as_bytes()].concat()
            }
            Wholes(numbers) => array(
                b"l",
                numbers.iter().map(|number| number.to_le_bytes()).collect(),
            ),
            Reals(numbers) => array(
                b"d",
                numbers
                    .iter()
                    .map(|number| f64::from(*number).to_le_bytes())
                    .collect(),
            ),
        });
        let (start, values) = (bytes.len(), values.collect::<Vec<_>>());
        bytes.extend(
            [
                &size(0)[..],
                &size(self.1.len()),
                &size(values.len()),
                &[self.0.len() as u8],
                self.0.as_bytes(),
                &values,
            ]
            .concat(),
        );
        if !self.2.is_empty() {
            self.2.iter().for_each(|child| child.write(bytes));
            bytes.extend([0; 13]);
        }
        let end = size(bytes.len());
        bytes[start..start + 4].copy_from_slice(&end);
    }
}
