//! The characters that are measured: the hero, and figures of unlike builds that are imported with no clips.

use crate::{
    limbs::show,
    models::file::Gltf,
    playground::{ahead, Playground},
    support::enter_project,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{node::Node, Scene},
    script::ScriptTrait,
};
use serde_json::json;
use std::{
    fs,
    sync::{LazyLock, Mutex},
};
use surefoot::{trial::Simulation, *};
use surefoot_tools::import::CharacterImport;

/// Lengths are in metres.
struct Build {
    name: &'static str,
    leg: f32,
    back: f32,
    arm: f32,
    head: f32,
    /// Half the distance between the hip joints.
    stance: f32,
    /// A foot's width, its ankle's height and its length.
    foot: [f32; 3],
    /// The toes have a bone, and curl up from the ground.
    has_toes: bool,
    /// The heels go with the shins.
    has_soft_heel: bool,
    /// The feet hang from the root, as an animator's targets do.
    has_loose_feet: bool,
    /// Radians by which each bone's axes differ from the last one's.
    twist: f32,
}

const BUILDS: [Build; 3] = [
    Build {
        name: "stocky",
        leg: 0.4,
        back: 0.6,
        arm: 0.5,
        head: 0.75,
        stance: 0.17,
        foot: [0.2, 0.13, 0.34],
        has_toes: true,
        has_soft_heel: false,
        has_loose_feet: false,
        twist: 0.0,
    },
    Build {
        name: "lanky",
        leg: 1.1,
        back: 0.55,
        arm: 0.75,
        head: 0.24,
        stance: 0.09,
        foot: [0.08, 0.04, 0.28],
        has_toes: true,
        has_soft_heel: true,
        has_loose_feet: false,
        twist: 1.0,
    },
    Build {
        name: "loose-footed",
        leg: 0.62,
        back: 0.5,
        arm: 0.55,
        head: 0.4,
        stance: 0.2,
        foot: [0.16, 0.05, 0.24],
        has_toes: false,
        has_soft_heel: false,
        has_loose_feet: true,
        twist: 2.3,
    },
];

/// A file of stiff boxes on bones, with the place and the axes of each bone by its node.
struct Figure {
    file: Gltf,
    bones: Vec<(usize, Vector3<f32>, UnitQuaternion<f32>)>,
    twist: f32,
}

impl Figure {
    fn link(
        &mut self,
        parent: usize,
        mut node: serde_json::Value,
        place: Vector3<f32>,
        axes: UnitQuaternion<f32>,
    ) -> usize {
        let (above, origin, turn) = self.bones[parent];
        node["translation"] = json!((turn.inverse() * (place - origin)).as_slice());
        node["rotation"] = json!((turn.inverse() * axes).coords.as_slice());
        let node = self.file.push("nodes", node);
        let children = self.file.json["nodes"][above]["children"].as_array_mut();
        children.unwrap().push(node.into());
        node
    }

    fn bone(&mut self, name: &str, parent: usize, place: [f32; 3]) -> usize {
        let angle = self.twist * self.bones.len() as f32;
        let axes = UnitQuaternion::from_euler_angles(angle, 2.0 * angle, 3.0 * angle);
        let node = json!({"name": name, "children": []});
        let node = self.link(parent, node, place.into(), axes);
        self.bones.push((node, place.into(), axes));
        self.bones.len() - 1
    }

    /// Between two corners, from the bone's joint.
    fn flesh(&mut self, bone: usize, min: [f32; 3], max: [f32; 3]) {
        let name = format!("Box{}", self.file.json["nodes"].as_array().unwrap().len());
        let node = json!({"name": name, "mesh": self.file.mesh(min, max)});
        self.link(bone, node, self.bones[bone].1, UnitQuaternion::identity());
    }

    fn leg(&mut self, build: &Build, hips: usize, (side, x): (&str, f32)) {
        let ([width, ankle, length], half) = (build.foot, 0.5 * build.leg);
        let (x, wide) = (x * build.stance, 0.5 * width);
        let mut parent = hips;
        for (name, y) in [("UpLeg", build.leg), ("Leg", half)] {
            parent = self.bone(&format!("{side}{name}"), parent, [x, ankle + y, 0.0]);
            self.flesh(parent, [-0.04, -half + 0.06, -0.04], [0.04, 0.0, 0.04]);
        }
        if build.has_loose_feet {
            self.bone(&format!("{side}Leg_end"), parent, [x, ankle, 0.0]);
            parent = 0;
        }
        let foot = self.bone(&format!("{side}Foot"), parent, [x, ankle, 0.0]);
        let (heel, toes) = (-0.25 * length, 0.3 * length);
        let ball = heel + length - f32::from(build.has_toes) * toes;
        let arch = if build.has_soft_heel {
            0.15 * length
        } else {
            heel
        };
        if build.has_soft_heel {
            self.flesh(parent, [-wide, -half - ankle, heel], [wide, -half, arch]);
        }
        self.flesh(foot, [-wide, -ankle, arch], [wide, 0.0, ball]);
        if build.has_toes {
            let bone = self.bone(&format!("{side}Toe"), foot, [x, 0.02, ball]);
            self.flesh(bone, [-wide, -0.02, 0.0], [wide, 0.02, 0.6 * toes]);
            self.flesh(bone, [-0.6 * wide, -0.008, 0.0], [0.6 * wide, 0.02, toes]);
        }
    }

    fn arm(&mut self, build: &Build, chest: usize, (side, x): (&str, f32)) {
        let (mut parent, y) = (chest, self.bones[chest].1.y + 0.4 * build.back);
        for (name, start, length) in [
            ("Arm", 0.0, 0.5),
            ("ForeArm", 0.5, 0.5),
            ("Hand", 1.0, 0.25),
        ] {
            let out = build.stance + 0.1 + start * build.arm;
            parent = self.bone(&format!("{side}{name}"), parent, [x * out, y, 0.0]);
            let end = x * length * build.arm;
            self.flesh(
                parent,
                [end.min(0.0), -0.03, -0.04],
                [end.max(0.0), 0.03, 0.04],
            );
        }
        let tip = self.bones[parent].1.x + x * 0.25 * build.arm;
        self.bone(&format!("{side}Hand_end"), parent, [tip, y, 0.0]);
    }
}

impl Build {
    fn glb(&self) -> Vec<u8> {
        let mut file = Gltf::default();
        let root = file.push("nodes", json!({"name": "Armature", "children": []}));
        let mut figure = Figure {
            file,
            bones: vec![(root, Vector3::zeros(), UnitQuaternion::identity())],
            twist: self.twist,
        };
        let (mut y, wide) = (self.foot[1] + self.leg, self.stance + 0.06);
        let trunk = [
            ("Hips", 0.5 * self.back, wide),
            ("Spine", 0.5 * self.back, wide),
            ("Head", self.head, 0.45 * self.head),
        ];
        for (parent, (name, height, wide)) in trunk.into_iter().enumerate() {
            let bone = figure.bone(name, parent, [0.0, y, 0.0]);
            figure.flesh(bone, [-wide, 0.0, -0.8 * wide], [wide, height, 0.8 * wide]);
            y += height;
        }
        for side in [("Left", 1.0), ("Right", -1.0)] {
            figure.leg(self, 1, side);
            figure.arm(self, 2, side);
        }
        figure.file.glb()
    }
}

pub struct Subject {
    pub name: String,
    /// None for the hero, which is the project's own.
    prefab: Option<Mutex<Scene>>,
}

impl Subject {
    pub fn hero() -> Self {
        Self {
            name: "hero".into(),
            prefab: None,
        }
    }

    pub fn is_hero(&self) -> bool {
        self.prefab.is_none()
    }

    /// The model is first, and any files of clips follow.
    fn imported(name: &str, files: &str) -> Self {
        enter_project();
        let mut files = files.split(',');
        let import = CharacterImport::new(files.next().unwrap(), "data/prefabs/subject.rgs");
        let import = files.fold(import, CharacterImport::with_clip_file);
        let prefab = import.preview(Simulation::new().engine()).unwrap();
        Self {
            name: name.into(),
            prefab: Some(Mutex::new(prefab)),
        }
    }

    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Subject>> = LazyLock::new(|| {
            if let Ok(files) = std::env::var("SUREFOOT_MODEL") {
                return vec![Subject::imported("model", &files)];
            }
            let folder = tempfile::tempdir().unwrap();
            let own = BUILDS.map(|build| {
                let path = folder.path().join(format!("{}.glb", build.name));
                fs::write(&path, build.glb()).unwrap();
                Subject::imported(build.name, path.to_str().unwrap())
            });
            [Subject::hero()].into_iter().chain(own).collect()
        });
        &ALL
    }

    /// Adds it, with the moves that the tests use.
    pub fn add_to(&self, playground: &mut Playground) -> Handle<Node> {
        let subject = match &self.prefab {
            None => playground.add_prefab("player"),
            Some(prefab) => {
                let (from, to) = (&prefab.lock().unwrap().graph, &mut playground.scene.graph);
                from.copy_node(
                    from.get_root(),
                    to,
                    false,
                    &mut |_, _| true,
                    &mut |_, _| {},
                    &mut |_, _, _| {},
                )
                .0
            }
        };
        fn give<S: ScriptTrait + Default>(node: &mut Node) {
            if !node.has_script::<S>() {
                node.add_script(S::default());
            }
        }
        let node = &mut playground.scene.graph[subject];
        give::<Croucher>(node);
        give::<Sprinter>(node);
        give::<Dasher>(node);
        give::<LedgeGrabber>(node);
        subject
    }

    /// It has stood for a moment.
    pub fn start_in(&self, mut playground: Playground) -> Simulation {
        self.add_to(&mut playground);
        let mut simulation = playground.start();
        show(&mut simulation, ahead(0.0), 0.5);
        simulation
    }
}
