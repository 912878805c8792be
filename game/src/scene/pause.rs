//! A game pauses by switching the engine's physics off, and each kind has its own switch.

use fyrox::scene::graph::Graph;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pause {
    in_3d: bool,
    in_2d: bool,
}

impl Pause {
    #[inline]
    pub fn of(graph: &Graph) -> Self {
        Self {
            in_3d: !*graph.physics.enabled,
            in_2d: !*graph.physics2d.enabled,
        }
    }

    #[inline]
    pub fn holds(self, is_2d: bool) -> bool {
        if is_2d {
            self.in_2d
        } else {
            self.in_3d
        }
    }

    pub fn holds_any(self) -> bool {
        self.in_2d || self.in_3d
    }
}
