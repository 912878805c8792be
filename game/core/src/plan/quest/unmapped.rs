//! The steps that the map keeps no input for, which are played by trial and error.

use super::{
    atlas::Position,
    playing::{Planner, WORK_OF_A_TICK},
    stage::{stick_toward, GameStage},
};
use crate::{
    level::{Fate, Solo},
    plan::{limit::Limit, navigation::Destination},
    portable,
    rules::{Intent, Mode},
    world::NodeId,
};

/// From how far off a jump onto a platform is tried, in metres. The first is no jump.
const TAKE_OFFS: [f64; 5] = [-1.0, 0.3, 1.0, 2.0, 3.0];

impl Planner<'_> {
    /// The map has no platform that slides, so the last metres are run and jumped straight at it.
    pub fn board(
        &mut self,
        stage: &mut GameStage,
        at: &Position,
        platform: NodeId,
    ) -> Result<bool, Limit> {
        let offsets = |stage: &GameStage| {
            let (feet, up) = (stage.feet(), stage.solo.motion.tilt.up());
            let deck = stage
                .solids_of(platform)
                .find(|solid| !solid.marks.sensor)?;
            let bounds = deck
                .shape
                .bounds()
                .placed(&deck.pose_at(stage.solo.clock.now));
            let points = [bounds.centre(), feet.clamp(bounds.min, bounds.max)];
            Some(points.map(|point| (point - feet).reject_from_normalized(up)))
        };
        let Some([middle, _]) = offsets(stage) else {
            return Ok(false);
        };
        let is_near =
            |stage: &GameStage| offsets(stage).is_none_or(|[_, edge]| edge.length() < 3.5);
        let toward = Destination::Point {
            at: stage.feet() + middle,
            within: 1.0,
        };
        self.travel(stage, at.chart, toward, &is_near)?;
        for take_off in TAKE_OFFS {
            let mut tried = stage.clone();
            for _ in 0..(3.0 / stage.solo.dt) as u32 {
                let [middle, edge] = offsets(&tried).unwrap_or_default();
                if tried.stands_on(platform) && middle.length() < 0.3 {
                    *stage = tried;
                    return Ok(true);
                }
                let jumps = edge.length() <= take_off && !tried.stands_on(platform);
                let Solo { rules, motion, .. } = &tried.solo;
                tried.tick(
                    stick_toward(rules, motion, middle.clamp_length_max(1.0)).with_jump(jumps),
                );
            }
            self.spend(WORK_OF_A_TICK * (tried.intents.len() - stage.intents.len()) as u64)?;
        }
        Ok(false)
    }

    /// The map has seen a death, but keeps no input for it: so it runs and jumps each way from there.
    pub fn die(&mut self, stage: &mut GameStage, at: &Position) -> Result<bool, Limit> {
        if stage.is_imagined {
            stage.solo.requests.fate = Some(Fate::Killed);
            return Ok(true);
        }
        let situation = self.situation(stage, at);
        let places = situation.map().costs_from(at.place).map(|(id, _)| id);
        let deadly = Vec::from_iter(places.filter(|id| situation.is_deadly(*id)).take(4));
        for place in deadly {
            if !self.travel(stage, at.chart, Destination::Place(place), &|_| false)? {
                return Ok(false);
            }
            for (jumps, heading) in [false, true]
                .into_iter()
                .flat_map(|own| (0..8).map(move |way| (own, way)))
            {
                let (x, y) = portable::sin_cos(std::f64::consts::FRAC_PI_4 * f64::from(heading));
                let (mut tried, run) = (stage.clone(), Intent::moving(x as f32, y as f32));
                for tick in 0..(6.0 / stage.solo.dt) as u32 {
                    let is_running = f64::from(tick) * stage.solo.dt < 1.0;
                    tried.tick(if is_running {
                        run.with_jump(jumps)
                    } else {
                        Intent::default()
                    });
                    if tried.solo.motion.mode == Mode::Dead {
                        *stage = tried;
                        return Ok(true);
                    }
                }
                self.spend(WORK_OF_A_TICK * (tried.intents.len() - stage.intents.len()) as u64)?;
            }
        }
        Ok(false)
    }
}
