//! Planning over places and flags, on the levels of `tests/levels/logic`. Each names its verdict in its first line.

use crate::{files_in, levels::started, read_table};
use surefoot_core::{plan::Quest, world::NodeId};

#[test]
fn each_level_with_logic_gets_its_verdict() {
    let mut faults = Vec::new();
    for path in files_in("tests/levels/logic") {
        let text = std::fs::read_to_string(&path).unwrap();
        let expected = text.split(':').next().unwrap().trim_start_matches("# ");
        let mut play = started(&read_table(&path));
        let (mut quest, poll) = (Quest::new(play.solo.clone(), 1 << 30), &mut |_| Ok(()));
        let route = quest.route(NodeId::NONE, poll).unwrap();
        let mut verdict = route.as_ref().map_or("no-route", |_| "route");
        if let Some(route) = route {
            let rows: Vec<_> = route
                .intents
                .iter()
                .map(|intent| play.tick(*intent))
                .collect();
            assert!(rows.last().unwrap().goal, "{path:?}");
        }
        if !expected.ends_with("route") {
            let has_lock = !quest.explore(&[], poll).unwrap().is_empty();
            let has_skip = quest
                .required()
                .into_iter()
                .any(|switch| quest.route(switch, poll).unwrap().is_some());
            verdict = match (verdict, has_lock, has_skip) {
                _ if quest.has_missed_some || !quest.undecided.is_empty() => "undecided",
                ("route", false, false) => "clean",
                ("route", true, false) => "trap",
                ("route", false, true) => "skip",
                _ => "several",
            };
        }
        faults.extend((verdict != expected).then(|| format!("{path:?}: {verdict}")));
    }
    assert_eq!(faults, [""; 0]);
}
