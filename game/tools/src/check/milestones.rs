//! What it takes to reach each switch, prize and goal.

use super::{game::SceneFacts, requirements::noun_of};
use std::fmt;
use surefoot_core::{
    level::{Action, Effect, Flags, Mechanism},
    plan::{GameNode, Need, Survey},
};

/// Something that a player sets out for, and what it takes to get there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Milestone {
    /// Its node's.
    pub name: String,
    /// `switch`, `collectible`, `goal`, `exit`, `checkpoint` or `box`.
    pub kind: &'static str,
    /// The file of its scene, where a whole game is checked.
    pub scene: Option<String>,
    /// The flag that it raises, if it is such a switch.
    pub gives: Option<String>,
    /// The smallest sets with which it is reached, from the smallest. There is none if it is not reached.
    pub ways: Vec<Prerequisites>,
    /// It has more ways than those.
    pub has_more_ways: bool,
}

/// Flags that have to be raised on the way to something, and the moves that they unlock.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prerequisites {
    /// Each with the count that it must have had.
    pub flags: Vec<(String, u32)>,
    /// By their names.
    pub moves: Vec<&'static str>,
}

impl Prerequisites {
    pub(super) fn of(needs: &[Need], scenes: &[SceneFacts]) -> Self {
        let mut flags = Flags::default();
        needs
            .iter()
            .for_each(|need| flags.set(&need.flag, need.count));
        let mut moves = Vec::new();
        for solo in scenes.iter().map(|scene| &scene.plan.solo) {
            for mechanism in solo.level.mechanisms.on(solo.rules.filter.own_body) {
                if let Mechanism::Lock(id, needs) = mechanism {
                    let is_gained = needs.holds(&flags) && !needs.holds(&Flags::default());
                    moves.extend(
                        solo.rules
                            .moves
                            .info(*id)
                            .filter(|_| is_gained)
                            .map(|info| info.name),
                    );
                }
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Self {
            flags: needs
                .iter()
                .map(|need| (need.flag.clone(), need.count))
                .collect(),
            moves,
        }
    }

    /// Its flags, as the entries of a condition.
    pub fn conditions(&self) -> Vec<String> {
        let entry = |(flag, count): &(String, u32)| match count {
            1 => flag.clone(),
            _ => format!("{flag} >= {count}"),
        };
        self.flags.iter().map(entry).collect()
    }
}

impl fmt::Display for Prerequisites {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.flags[..], &self.moves[..]) {
            ([], _) => formatter.write_str("nothing"),
            (_, []) => formatter.write_str(&self.conditions().join(", ")),
            (_, moves) => write!(
                formatter,
                "{} ({})",
                self.conditions().join(", "),
                moves.join(", ")
            ),
        }
    }
}

pub(super) fn milestones(survey: &Survey, scenes: &[SceneFacts]) -> Vec<Milestone> {
    let mut all = Vec::new();
    for (scene, facts) in scenes.iter().enumerate() {
        let mut add = |name: &str, kind, gives, sensors: &[_]| {
            let sensors = sensors.iter().map(|node| GameNode { scene, node: *node });
            let ways = sensors.filter_map(|sensor| survey.sensors.get(&sensor));
            let easiest = ways.min_by_key(|ways| ways.sets.first().map(Vec::len));
            let sets = easiest.iter().flat_map(|ways| &ways.sets);
            all.push(Milestone {
                name: name.into(),
                kind,
                scene: facts.path.clone(),
                gives,
                ways: sets.map(|set| Prerequisites::of(set, scenes)).collect(),
                has_more_ways: easiest.is_some_and(|ways| ways.has_more),
            });
        };
        let triggers = &facts.plan.solo.level.triggers;
        let mut switches = Vec::new();
        for (owner, (name, _)) in &facts.names {
            let own = Vec::from_iter(
                triggers
                    .iter()
                    .filter(|(_, trigger)| trigger.owner == *owner),
            );
            let mut sensors = Vec::from_iter(own.iter().map(|(sensor, _)| *sensor));
            sensors.sort_unstable();
            for (_, trigger) in own.iter().filter(|(sensor, _)| *sensor == sensors[0]) {
                match &trigger.effect {
                    Effect::Switch(own) => {
                        let gives = (own.action != Action::Clear).then(|| own.flag.clone());
                        add(name, "switch", gives, &sensors);
                        switches.push(sensors[0]);
                    }
                    Effect::Exit => add(name, "exit", None, &sensors),
                    _ => {}
                }
            }
        }
        for required in &facts.requirements {
            // A key is a switch and a collectible.
            let is_told = |kind| {
                kind != "collectible"
                    || !required.colliders.iter().any(|own| switches.contains(own))
            };
            if let Some(kind) = noun_of(required.mark).filter(|kind| is_told(*kind)) {
                add(&required.name, kind, None, &required.colliders);
            }
        }
    }
    all
}
