//! What a character remembers of its moves. It is plain numbers, so that it is copied, compared and
//! stored with no knowledge of any move.

use super::{Buttons, MovementState};
use crate::{
    math::{stored_if_any, Vec3},
    world::NodeId,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A move's state, with no zeros at its end. A longer one than fits here is put on the heap.
pub(super) type Numbers = SmallVec<[f64; 14]>;

mod stored_numbers {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use smallvec::{Array, SmallVec};

    pub fn serialize<S: Serializer>(numbers: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        numbers.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, A: Array<Item = f64>>(
        reader: D,
    ) -> Result<SmallVec<A>, D::Error> {
        Vec::deserialize(reader).map(|numbers| numbers[..].into())
    }
}

/// A digest of a move's name, the same in every build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveId(u32);

impl MoveId {
    /// FNV-1a.
    pub const fn of(name: &str) -> Self {
        let (mut digest, mut index) = (0x811c_9dc5_u32, 0);
        while index < name.len() {
            digest = (digest ^ name.as_bytes()[index] as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        Self(digest)
    }
}

/// The move that has the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveMove {
    pub id: MoveId,
    pub state: MovementState,
}

/// One move's part. A move that would have only zeros here has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MoveRecord {
    pub id: MoveId,
    /// It is a modifier, and is on.
    pub is_on: bool,
    pub is_forbidden: bool,
    /// It ends at the next tick.
    pub is_cancelled: bool,
    #[serde(with = "stored_numbers")]
    pub numbers: Numbers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveMemory {
    pub active: Option<ActiveMove>,
    /// The body's height, and the move that has made it so.
    pub(super) lowered: Option<(MoveId, f64)>,
    /// In the last tick.
    pub(super) held: Buttons,
    pub(super) records: Vec<MoveRecord>,
    /// The sum of the level's origin shifts, which the places that moves remember leave out.
    #[serde(with = "stored_if_any")]
    pub(super) shift: Option<Vec3>,
    /// How much has been spent of each meter that is not full, by the digest of its name.
    pub(super) meters: Vec<(MoveId, f64)>,
    /// The body that a move has carried in the last tick.
    pub load: Option<NodeId>,
    /// How far through its clip a move has said that it is in the last tick, from 0 to 1.
    pub progress: Option<(MoveId, f64)>,
}

impl MoveMemory {
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.active.is_none()
            && self.lowered.is_none()
            && self.records.is_empty()
            && self.load.is_none()
    }

    /// Whether a move has changed the body's height.
    #[inline]
    pub fn is_lowered(&self) -> bool {
        self.lowered.is_some()
    }

    #[inline]
    pub(super) fn record(&self, id: MoveId) -> Option<&MoveRecord> {
        self.records.iter().find(|record| record.id == id)
    }

    pub(super) fn change(&mut self, id: MoveId, change: impl FnOnce(&mut MoveRecord)) {
        let place = self.records.iter().position(|record| record.id == id);
        let place = place.unwrap_or_else(|| {
            self.records.push(MoveRecord {
                id,
                ..MoveRecord::default()
            });
            self.records.len() - 1
        });
        let record = &mut self.records[place];
        change(record);
        while record.numbers.last() == Some(&0.0) {
            record.numbers.pop();
        }
        if !(record.is_on || record.is_forbidden || record.is_cancelled)
            && record.numbers.is_empty()
        {
            self.records.remove(place);
        }
    }

    /// Whether a move may not be on in this tick.
    #[inline]
    pub(super) fn is_barred(&self, id: MoveId) -> bool {
        self.record(id)
            .is_some_and(|record| record.is_forbidden || record.is_cancelled)
    }

    /// Whether a move has the body, or is modifying it.
    #[inline]
    pub fn is_on(&self, id: MoveId) -> bool {
        self.active.is_some_and(|active| active.id == id)
            || self.record(id).is_some_and(|record| record.is_on)
    }

    pub fn is_forbidden(&self, id: MoveId) -> bool {
        self.record(id).is_some_and(|record| record.is_forbidden)
    }

    pub fn cancel(&mut self, id: MoveId) {
        self.change(id, |record| record.is_cancelled = true);
    }

    pub fn forbid(&mut self, id: MoveId, is_forbidden: bool) {
        self.change(id, |record| record.is_forbidden = is_forbidden);
    }

    /// For a fresh start: what is forbidden stays so, and a button that is still down is no new press.
    pub fn afresh(&self) -> Self {
        let mut fresh = Self {
            held: self.held,
            shift: self.shift,
            ..Self::default()
        };
        for record in &self.records {
            fresh.forbid(record.id, record.is_forbidden);
        }
        fresh
    }

    /// Ends every move, for a body that stays as it is.
    pub fn end_all(&mut self) {
        *self = Self {
            lowered: self.lowered,
            ..self.afresh()
        };
    }
}
