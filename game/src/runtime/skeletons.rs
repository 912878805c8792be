//! The limbs of each kind of model, found once for all its characters.

use fyrox::fxhash::FxHashMap;
use std::{cell::RefCell, sync::Arc};
use surefoot_core::{limbs::RIM, math::Vec3};

/// By a model's first mesh and its number of nodes. They are found while drawing, which only
/// borrows the scene's state.
pub(crate) type Skeletons = RefCell<FxHashMap<(u64, usize), Option<Arc<Skeleton>>>>;

#[derive(Debug)]
pub struct Skeleton {
    /// The model and the nodes that lead from it to its limbs' ends and its head, each after its parent.
    pub joints: Vec<SkeletonJoint>,
    /// So many of those are enough for the legs.
    pub joints_of_legs: usize,
    pub legs: [LimbJoints; 2],
    pub arms: Option<[LimbJoints; 2]>,
    pub trunk: Option<TrunkJoints>,
}

/// Places in the list.
#[derive(Debug)]
pub struct TrunkJoints {
    /// From the waist to the chest.
    pub spine: Vec<usize>,
    pub head: usize,
    /// The head's middle and its top, in its own space.
    pub skull: [Vec3; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct SkeletonJoint {
    /// Its parent's place in the list, and its own among that one's children.
    pub parent: usize,
    pub child: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct LimbJoints {
    /// The places in the list of its upper bone, its lower bone and its end.
    pub bones: [usize; 3],
    /// What touches the world, in the space of its end.
    pub touches: [Vec3; 3],
    /// The outermost vertices of a sole: each in the space of the foot or its toes, with that one's place.
    pub rim: [(usize, Vec3); RIM],
    /// Some of those go with the shin.
    pub has_soft_heel: bool,
    /// Its end is under its lower bone. Some rigs have their feet beside the legs.
    pub is_joined: bool,
}
