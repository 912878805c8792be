//! Each take of an FBX file as a glTF animation. `ufbx` bakes its layers, pivots and Euler angles
//! into keys that straight lines join.

use super::{memory::capped, meshes::channels_of, nodes::Numbers};
use crate::import::convert::glb::{add_floats, set_bounds};
use fyrox::fxhash::FxHashMap;
use serde_json::{json, Value};
use surefoot::internal::{limits, Document, Omissions};
use ufbx::{evaluate_baked_quat, evaluate_baked_vec3, BakeOpts, BakedAnim, Scene};

/// Keys a second, for a curve whose own are further apart than a film's frames.
const RATE: f64 = 60.0;
/// How many keys may be put between two of a curve's own.
const MOST_BETWEEN: usize = 600;

pub(super) fn add_all(
    document: &mut Document,
    scene: &Scene,
    numbers: &Numbers,
    omissions: &mut Omissions,
) -> Result<(), String> {
    let mut count = 0;
    for take in &scene.anim_stacks {
        let options = BakeOpts {
            temp_allocator: capped(),
            result_allocator: capped(),
            resample_rate: RATE,
            max_keyframe_segments: MOST_BETWEEN,
            ..Default::default()
        };
        let baked =
            ufbx::bake_anim(scene, &take.anim, options).map_err(|_| limits::KEYS.refusal())?;
        // A take may be a part of longer curves, or have a timeline that runs on past its keys.
        let all = [baked.key_time_min, baked.key_time_max];
        let own = [take.time_begin.max(all[0]), take.time_end.min(all[1])];
        let mut clip = Clip {
            document,
            span: if own[0] < own[1] { own } else { all },
            channels: Vec::new(),
            samplers: Vec::new(),
            count: &mut count,
        };
        clip.add_nodes(&baked, numbers)?;
        clip.add_shapes(&baked, scene, numbers)?;
        let mut others = baked.elements.iter().flat_map(|element| &element.props);
        if others.any(|prop| !prop.constant_value && prop.name != "DeformPercent") {
            omissions.add("animation of anything but nodes and blend shapes");
        }
        if !clip.channels.is_empty() {
            let (name, channels, samplers) = (&*take.element.name, clip.channels, clip.samplers);
            document.push(
                "animations",
                json!({"name": name, "channels": channels, "samplers": samplers}),
            );
        }
    }
    Ok(())
}

struct Clip<'a> {
    document: &'a mut Document,
    /// The file's times of its start and its end.
    span: [f64; 2],
    channels: Vec<Value>,
    samplers: Vec<Value>,
    /// Of the numbers in all clips so far.
    count: &'a mut u64,
}

impl Clip<'_> {
    fn add_nodes(&mut self, baked: &BakedAnim, numbers: &Numbers) -> Result<(), String> {
        for node in &baked.nodes {
            let Some(number) = numbers[node.typed_id as usize] else {
                continue;
            };
            for (path, keys) in [
                ("translation", &node.translation_keys),
                ("scale", &node.scale_keys),
            ] {
                self.add((number, path), keys.iter().map(|key| key.time), |time| {
                    let value = evaluate_baked_vec3(keys, time);
                    vec![[value.x as f32, value.y as f32, value.z as f32]]
                })?;
            }
            let keys = &node.rotation_keys;
            self.add(
                (number, "rotation"),
                keys.iter().map(|key| key.time),
                |time| {
                    let turn = evaluate_baked_quat(keys, time);
                    vec![[turn.x, turn.y, turn.z, turn.w].map(|it| it as f32)]
                },
            )?;
        }
        Ok(())
    }

    /// glTF keys all the shapes of a mesh at once.
    fn add_shapes(
        &mut self,
        baked: &BakedAnim,
        scene: &Scene,
        numbers: &Numbers,
    ) -> Result<(), String> {
        let curves = baked.elements.iter().filter_map(|element| {
            let weight = element
                .props
                .iter()
                .find(|prop| prop.name == "DeformPercent")?;
            Some((element.element_id, &*weight.keys)).filter(|it| !it.1.is_empty())
        });
        let curves: FxHashMap<_, _> = curves.collect();
        for node in scene.nodes.iter().filter(|_| !curves.is_empty()) {
            let number = numbers[node.element.typed_id as usize];
            let number = number.filter(|it| self.document.json["nodes"][it].get("mesh").is_some());
            let (Some(number), Some(mesh)) = (number, &node.mesh) else {
                continue;
            };
            let shapes =
                channels_of(mesh).map(|it| (it.weight, curves.get(&it.element.element_id)));
            let shapes: Vec<_> = shapes.collect();
            let keys = shapes.iter().flat_map(|shape| shape.1.copied()).flatten();
            self.add((number, "weights"), keys.map(|key| key.time), |time| {
                let weights = shapes.iter().map(|(rest, keys)| {
                    [keys.map_or(*rest, |keys| evaluate_baked_vec3(keys, time).x / 100.0) as f32]
                });
                weights.collect()
            })?;
        }
        Ok(())
    }

    /// Adds a channel with a key at each end of the clip, and at each of `times` between.
    fn add<const N: usize>(
        &mut self,
        (node, path): (usize, &str),
        times: impl Iterator<Item = f64>,
        value_at: impl Fn(f64) -> Vec<[f32; N]>,
    ) -> Result<(), String> {
        let (mut times, [start, end]) = (times.peekable(), self.span);
        if times.peek().is_none() {
            return Ok(());
        }
        let mut times: Vec<_> = times
            .filter(|time| (start..end).contains(time))
            .chain(self.span)
            .collect();
        times.sort_by(f64::total_cmp);
        times.dedup_by_key(|time| (*time - start) as f32);
        let mut values = Vec::new();
        for time in &times {
            let value = value_at(*time);
            *self.count += (N * value.len()) as u64;
            limits::KEYS.check(*self.count)?;
            values.extend(value);
        }
        let times: Vec<_> = times.iter().map(|time| [(time - start) as f32]).collect();
        let (input, output) = (
            add_floats(self.document, &times),
            add_floats(self.document, &values),
        );
        set_bounds(self.document, input, &times);
        let target = json!({"node": node, "path": path});
        self.channels
            .push(json!({"sampler": self.samplers.len(), "target": target}));
        self.samplers
            .push(json!({"input": input, "output": output}));
        Ok(())
    }
}
