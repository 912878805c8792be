//! Tells a caller which memory a body's next query will read, so that it can be fetched ahead.
//! Nothing here changes a result.

use super::{Neighbourhood, World};

impl World {
    /// The records that a query in this neighbourhood will read.
    #[inline]
    pub fn records_of<'a>(
        &'a self,
        neighbourhood: &'a Neighbourhood,
    ) -> impl Iterator<Item = &'a impl Sized> {
        let slots = &neighbourhood.slots[..neighbourhood.count];
        slots.iter().map(|slot| &self.fixed_parts[*slot as usize])
    }

    /// The same, of the large mesh in this neighbourhood.
    #[inline]
    pub fn mesh_records_of<'a>(
        &'a self,
        neighbourhood: &'a Neighbourhood,
    ) -> Option<impl Iterator<Item = &'a impl Sized>> {
        let solid = self
            .solids
            .get(neighbourhood.patch_slot? as usize)?
            .as_ref()?;
        let (mesh, parts) = (solid.shape.as_mesh()?, neighbourhood.patch.parts()?);
        Some(parts.iter().filter_map(|index| mesh.leaf(*index)))
    }
}
