//! Whether the player gets onto a piece from its neighbours.

use crate::playground::{ahead, assert_near, Playground};
use fyrox::{core::pool::Handle, scene::node::Node};
use surefoot::{
    Dasher, Intent, LedgeGrabber, MovementState,
    PieceKind::{self, *},
    Sprinter,
};
use surefoot_core::plan::Approach;
use surefoot_tools::internal::Overlay;

struct Leap {
    playground: Playground,
    player: Handle<Node>,
    target: Handle<Node>,
}

impl Leap {
    /// A floor that ends at the origin, and beyond a gap a block whose top is at `height`. It lies
    /// along +Z or, in 2D, along -X.
    fn new(player: PieceKind, gap: f32, height: f32) -> Self {
        let mut playground = Playground::empty();
        let is_2d = player.is_2d();
        let mut block = |middle: f32, top: f32| {
            if is_2d {
                playground.add(Block2D, [-middle, top - 10.0, 0.0], [12.0, 20.0, 1.0])
            } else {
                playground.add(Block, [0.0, top - 10.0, middle], [4.0, 20.0, 12.0])
            }
        };
        block(-6.0, 0.0);
        let target = block(gap + 6.0, height);
        let start = if is_2d {
            [7.0, 0.0, 0.0]
        } else {
            [0.0, 0.0, -7.0]
        };
        let player = playground.add(player, start, [1.0; 3]);
        if let Some(script) =
            playground.scene.graph[player].try_get_script_mut::<surefoot::Player2D>()
        {
            // Or it kicks its way up the block's side.
            *script.wall_jump_velocity = Default::default();
        }
        Self {
            playground,
            player,
            target,
        }
    }

    fn with(mut self, script: impl fyrox::script::ScriptTrait) -> Self {
        self.playground.scene.graph[self.player].add_script(script);
        self
    }

    fn approaches(&self) -> Vec<Approach> {
        Overlay::of(&self.playground.scene.graph)
            .approaches(self.target)
            .unwrap()()
    }

    fn approach(&self) -> Approach {
        let mut all = self.approaches();
        assert_eq!(all.len(), 1);
        all.remove(0)
    }
}

/// Whether the real engine gets there with a jump at any tick near the edge.
fn is_played(player: PieceKind, gap: f32, height: f32) -> bool {
    let run = if player.is_2d() {
        Intent::moving(-1.0, 0.0)
    } else {
        ahead(1.0)
    };
    let along = |feet: &[f64]| if player.is_2d() { -feet[0] } else { feet[2] };
    (0..24).any(|delay| {
        let mut simulation = Leap::new(player, gap, height).playground.start();
        let mut wait = None;
        (0..240).any(|_| {
            simulation.step(run.with_jump(wait == Some(0)));
            let row = simulation.row().unwrap();
            wait = wait
                .map(|ticks: u32| ticks.saturating_sub(1))
                .or((along(&row.feet) > -0.8).then_some(delay));
            row.state == MovementState::Grounded && along(&row.feet) > f64::from(gap)
        })
    })
}

#[test]
fn the_gap_to_spare_is_what_the_real_engine_jumps() {
    for player in [Player, Player2D] {
        let spare = Leap::new(player, 2.0, 0.5).approach().spare_gap.unwrap() as f32;
        assert!(
            is_played(player, 2.0 + spare - 0.2, 0.5),
            "{player:?} {spare}"
        );
        assert!(
            !is_played(player, 2.0 + spare + 0.2, 0.5),
            "{player:?} {spare}"
        );
    }
}

#[test]
fn a_miss_is_as_large_as_the_change_that_mends_it() {
    let near = Leap::new(Player, 2.0, 0.5).approach();
    let (gap, height) = (near.spare_gap.unwrap(), near.spare_height.unwrap());
    assert_eq!(near.way.unwrap().jumps, 1);
    let far = Leap::new(Player, 3.0 + gap as f32, 0.5).approach();
    let high = Leap::new(Player, 2.0, 1.5 + height as f32).approach();
    assert!(far.way.is_none() && high.way.is_none());
    assert_near(far.spare_gap.unwrap(), -1.0, 0.05);
    assert_near(high.spare_height.unwrap(), -1.0, 0.05);
}

#[test]
fn each_of_the_player_s_moves_counts() {
    let spare = Leap::new(Player, 2.0, 0.0).approach().spare_gap.unwrap() as f32;
    let too_far = || Leap::new(Player, 2.8 + spare, 0.0);
    let too_high = || Leap::new(Player, 1.0, 2.2);
    assert!(too_far().approach().way.is_none() && too_high().approach().way.is_none());
    for leap in [
        too_far().with(Dasher::default()),
        too_far().with(Sprinter::default()),
        too_high().with(LedgeGrabber::default()),
    ] {
        let approach = leap.approach();
        assert_eq!(approach.way.unwrap().moves.len(), 1);
        assert!(approach.spare_height.unwrap() > 0.0);
    }
}

#[test]
fn a_runner_jumps_twice_and_never_turns_back() {
    let mut leap = Leap::new(Runner2D, 7.5, 0.0);
    assert_eq!(leap.approach().way.unwrap().jumps, 2);
    leap.target = leap
        .playground
        .add(Block2D, [16.0, -0.5, 0.0], [4.0, 1.0, 1.0]);
    assert!(leap.approaches().is_empty());
}

#[test]
fn a_ladder_leads_up_a_wall_that_is_too_high() {
    for (player, ladder, centre) in [
        (Player, Ladder, [1.0, 4.0, -0.05]),
        (Player2D, Ladder2D, [0.45, 4.0, 0.0]),
    ] {
        let mut leap = Leap::new(player, 0.0, 8.0);
        leap.playground.add(ladder, centre, [0.9, 8.0, 0.1]);
        let way = leap.approach().way.unwrap();
        assert_eq!((way.jumps, way.moves.len()), (0, 1), "{player:?}");
    }
}

#[test]
fn a_lift_is_tried_at_its_best_stop_and_a_spring_throws() {
    for (kind, bounces) in [(MovingPlatform, false), (Spring, true)] {
        let mut leap = Leap::new(Player, 0.0, 2.9);
        leap.playground.add(kind, [0.0, 0.1, -1.5], [3.0, 0.2, 3.0]);
        let ways: Vec<_> = leap
            .approaches()
            .into_iter()
            .filter_map(|approach| approach.way)
            .collect();
        assert_eq!(ways.len(), 1, "{kind:?}");
        assert_eq!((ways[0].jumps, ways[0].bounces), (0, bounces));
    }
}
