//! Small levels for the map and the pilot, written as trials.

use crate::trial_of;
use surefoot_core::{
    map::{Course, Run},
    navigation::Survey,
    rules::Intent,
    trial::BarePlay,
    world::NodeId,
};
use toml::Table;

/// After its first tick.
pub fn started(table: &Table) -> BarePlay {
    let mut play = BarePlay::start(&trial_of(table)).unwrap();
    play.tick(Intent::default());
    play
}

pub fn course_of(play: &BarePlay) -> Course {
    let dt = play.clock.now - play.clock.before;
    Course::new(play.world.clone(), &play.rules, dt, play.clock, f64::MIN)
}

pub fn survey_of(play: &BarePlay, threads: usize) -> Survey {
    let start = Run::new(play.motion.clone(), play.clock);
    Survey::new(course_of(play), start, threads, 1 << 30).unwrap()
}

pub fn goals_of(play: &BarePlay) -> Vec<NodeId> {
    let goals = play.world.solids().filter(|solid| solid.marks.goal);
    goals.map(|solid| solid.collider).collect()
}
