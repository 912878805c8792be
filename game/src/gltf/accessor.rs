//! Reads any element of an accessor, however it is stored. The `gltf` crate's own reader takes
//! only floats for positions, and panics on a view that is too short.

use super::document::{damaged, Document};
use gltf::{
    accessor::DataType,
    json::{self, validation::Checked::Valid},
};

pub(super) struct Accessor<'a> {
    pub count: usize,
    /// How many numbers an element has.
    pub width: usize,
    is_normalized: bool,
    /// With none, each is zero.
    dense: Option<Elements<'a>>,
    /// The indices, in order, and the values that replace those elements.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

/// Its bytes are known to hold them all.
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    kind: DataType,
}

impl<'a> Elements<'a> {
    fn new(
        view: &'a [u8],
        (offset, stride): (u64, Option<usize>),
        (kind, width, count): (DataType, usize, u64),
    ) -> Option<Self> {
        let size = kind.size() * width;
        let stride = stride.unwrap_or(size).max(size);
        let count = usize::try_from(count).ok()?;
        let bytes = view.get(usize::try_from(offset).ok()?..)?;
        let length = match count.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(size)?,
            None => 0,
        };
        Some(Self {
            bytes: bytes.get(..length)?,
            count,
            stride,
            kind,
        })
    }

    fn number(&self, element: usize, part: usize, is_normalized: bool) -> f64 {
        let bytes = &self.bytes[element * self.stride + part * self.kind.size()..];
        let (short, long) = (
            || [bytes[0], bytes[1]],
            || [bytes[0], bytes[1], bytes[2], bytes[3]],
        );
        let (number, most): (f64, f64) = match self.kind {
            DataType::F32 => return f32::from_le_bytes(long()).into(),
            DataType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            DataType::U8 => (bytes[0].into(), u8::MAX.into()),
            DataType::I16 => (i16::from_le_bytes(short()).into(), i16::MAX.into()),
            DataType::U16 => (u16::from_le_bytes(short()).into(), u16::MAX.into()),
            DataType::U32 => (u32::from_le_bytes(long()).into(), u32::MAX.into()),
        };
        if is_normalized {
            (number / most).max(-1.0)
        } else {
            number
        }
    }

    /// Where an index is in a rising list of them.
    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.number(middle, 0, false) as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

impl<'a> Accessor<'a> {
    /// It must have at least `least` elements.
    pub fn new(document: &'a Document, number: usize, least: usize) -> Result<Self, String> {
        let fault = || damaged(format!("accessor {number}"));
        let json: json::Accessor = document.get("accessors", number)?;
        let (Valid(kind), Valid(shape)) = (json.component_type, json.type_) else {
            return Err(fault());
        };
        let (kind, width) = (kind.0, shape.multiplicity());
        let elements = |view: json::Index<json::buffer::View>, offset, layout| {
            let stride = document.json["bufferViews"][view.value()]["byteStride"].as_u64();
            let place = (offset, stride.map(|stride| stride as usize));
            Elements::new(document.view(view.value())?, place, layout).ok_or_else(fault)
        };
        let offset = json.byte_offset.map_or(0, |offset| offset.0);
        let dense =
            (json.buffer_view).map(|view| elements(view, offset, (kind, width, json.count.0)));
        let sparse = json.sparse.map(|sparse| {
            let (indices, values, count) = (sparse.indices, sparse.values, sparse.count.0);
            let Valid(index_kind) = indices.component_type else {
                return Err(fault());
            };
            let layout = (index_kind.0, 1, count);
            Ok((
                elements(indices.buffer_view, indices.byte_offset.0, layout)?,
                elements(
                    values.buffer_view,
                    values.byte_offset.0,
                    (kind, width, count),
                )?,
            ))
        });
        let count = u32::try_from(json.count.0).ok().map(|count| count as usize);
        Ok(Self {
            count: count.filter(|count| *count >= least).ok_or_else(fault)?,
            width,
            is_normalized: json.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    /// For colours, weights and turns, whose whole numbers are shares even where a file forgets
    /// to say so.
    pub fn normalized(mut self) -> Self {
        self.is_normalized = true;
        self
    }

    /// `element` is less than the count. Numbers that it does not have are zero.
    pub fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let sparse = self.sparse.as_ref();
        let replaced = sparse.and_then(|(indices, values)| Some((values, indices.find(element)?)));
        let mut numbers = [0.0; N];
        if let Some((elements, at)) = replaced.or(self.dense.as_ref().map(|all| (all, element))) {
            for (part, number) in numbers.iter_mut().enumerate().take(self.width) {
                *number = elements.number(at, part, self.is_normalized);
            }
        }
        numbers
    }
}
