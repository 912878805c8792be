//! What the engine's FBX loader passes over: the file's unit, and its takes, which it merges into
//! one clip.

use std::ops::Range;

const BINARY_MARK: &[u8] = b"Kaydara FBX Binary";

/// The records that are read.
const WANTED: [&str; 5] = ["AnimationStack", "AnimationCurveNode", "Geometry", "C", "P"];

/// How far down the last of them lies: a setting, in the list of the file's settings.
const DEPTH: usize = 3;

pub(super) struct Outline<'a> {
    bytes: &'a [u8],
    records: Vec<Record>,
}

struct Record {
    name: String,
    /// Each as text, with its place in the file.
    values: Vec<(String, Range<usize>)>,
}

impl Record {
    fn value(&self, index: usize) -> &str {
        self.values.get(index).map_or("", |(text, _)| text)
    }
}

/// One take of a file.
pub(super) struct FbxTake {
    pub name: String,
    curve_nodes: fyrox::fxhash::FxHashSet<String>,
}

impl<'a> Outline<'a> {
    /// A damaged file gives what comes before the damage.
    pub fn of(bytes: &'a [u8]) -> Self {
        let mut records = Vec::new();
        if bytes.starts_with(BINARY_MARK) {
            let is_wide = number::<4>(bytes, 23).is_some_and(|version| version >= 7500);
            read_binary(bytes, 27..bytes.len(), is_wide, DEPTH, &mut records);
        } else {
            read_text(bytes, &mut records);
        }
        Self { bytes, records }
    }

    fn named(&self, name: &'a str) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.name == name)
    }

    pub fn metres_per_unit(&self) -> Option<f64> {
        let setting = self
            .named("P")
            .find(|it| it.value(0) == "UnitScaleFactor")?;
        Some(setting.value(4).parse::<f64>().ok()? / 100.0)
    }

    pub fn is_z_up(&self) -> bool {
        self.named("P")
            .any(|it| it.value(0) == "UpAxis" && it.value(4) == "2")
    }

    /// Those that move something.
    pub fn takes(&self) -> Vec<FbxTake> {
        let children = |parent: &str| -> Vec<String> {
            let links = self.named("C").filter(|link| link.value(2) == parent);
            links.map(|link| link.value(1).to_owned()).collect()
        };
        let take = |stack: &Record| {
            let name = stack.value(1).trim_start_matches("AnimStack::");
            let layers = children(stack.value(0));
            FbxTake {
                name: name.split('\0').next().unwrap_or(name).to_owned(),
                curve_nodes: layers.iter().flat_map(|layer| children(layer)).collect(),
            }
        };
        let takes = self.named("AnimationStack").map(take);
        takes.filter(|take| !take.curve_nodes.is_empty()).collect()
    }

    /// The file with the curves of all other takes unlinked, and its meshes too, to load quickly.
    pub fn with_only(&self, take: &FbxTake) -> Vec<u8> {
        let objects = self
            .named("AnimationCurveNode")
            .chain(self.named("Geometry"));
        let unwanted: fyrox::fxhash::FxHashSet<_> = objects
            .map(|object| object.value(0))
            .filter(|id| !take.curve_nodes.contains(*id))
            .collect();
        let zero = if self.bytes.starts_with(BINARY_MARK) {
            0
        } else {
            b'0'
        };
        let mut bytes = self.bytes.to_vec();
        for (child, place) in self.named("C").filter_map(|link| link.values.get(1)) {
            if unwanted.contains(child.as_str()) {
                bytes[place.clone()].fill(zero);
            }
        }
        bytes
    }
}

fn number<const SIZE: usize>(bytes: &[u8], at: usize) -> Option<u64> {
    let mut whole = [0; 8];
    whole[..SIZE].copy_from_slice(bytes.get(at..)?.get(..SIZE)?);
    Some(u64::from_le_bytes(whole))
}

/// A record is its end, the count and the length of its values, its name, its values and its children.
fn read_binary(
    bytes: &[u8],
    Range { mut start, end }: Range<usize>,
    is_wide: bool,
    depth: usize,
    records: &mut Vec<Record>,
) -> Option<()> {
    let width = if is_wide { 8 } else { 4 };
    let size = |at| {
        let size = if is_wide {
            number::<8>(bytes, at)
        } else {
            number::<4>(bytes, at)
        };
        usize::try_from(size?).ok()
    };
    while start < end && depth > 0 {
        let next = size(start).filter(|next| (start + 1..=end).contains(next))?;
        let name_at = start + 3 * width + 1;
        let values_at = name_at + usize::from(*bytes.get(name_at - 1)?);
        let children_at = values_at.checked_add(size(start + 2 * width)?)?;
        let name = String::from_utf8_lossy(bytes.get(name_at..values_at)?);
        if WANTED.contains(&&*name) {
            let (values, mut at) = (bytes.get(..children_at)?, values_at);
            let next_value = || binary_value(values, at).inspect(|(_, place)| at = place.end);
            records.push(Record {
                name: name.into(),
                values: std::iter::from_fn(next_value).collect(),
            });
        }
        read_binary(bytes, children_at..next, is_wide, depth - 1, records);
        start = next;
    }
    Some(())
}

/// None for the kinds that no wanted record starts with.
fn binary_value(bytes: &[u8], at: usize) -> Option<(String, Range<usize>)> {
    let (kind, at) = (*bytes.get(at)?, at + 1);
    Some(match kind {
        b'I' => (number::<4>(bytes, at)?.to_string(), at..at + 4),
        b'L' => (number::<8>(bytes, at)?.to_string(), at..at + 8),
        b'D' => (
            f64::from_bits(number::<8>(bytes, at)?).to_string(),
            at..at + 8,
        ),
        b'S' => {
            let place = at + 4..(at + 4).checked_add(number::<4>(bytes, at)? as usize)?;
            (
                String::from_utf8_lossy(bytes.get(place.clone())?).into(),
                place,
            )
        }
        _ => return None,
    })
}

fn read_text(bytes: &[u8], records: &mut Vec<Record>) {
    let mut line_at = 0;
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        let mut at = line_at;
        line_at += line.len();
        let Some((name, rest)) = std::str::from_utf8(line)
            .ok()
            .and_then(|line| line.split_once(':'))
        else {
            continue;
        };
        if !WANTED.contains(&name.trim()) {
            continue;
        }
        at += name.len() + 1;
        let values = rest.split(',').map(|value| {
            let start = at + value.len() - value.trim_start().len();
            at += value.len() + 1;
            let value = value.trim();
            (
                value.trim_matches('"').to_owned(),
                start..start + value.len(),
            )
        });
        records.push(Record {
            name: name.trim().into(),
            values: values.collect(),
        });
    }
}
