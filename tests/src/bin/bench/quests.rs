//! Planning over flags: a route, exploring to the end, and skips.

use core_tests::halls::{dungeon, manor, roofed_manor, verdict};
use std::time::Instant;

pub fn quests() {
    let mut levels = vec![("dungeon".to_owned(), dungeon())];
    for (kind, keys) in [
        ("keys", ""),
        ("levers", "button = 'use'; action = 'toggle'"),
    ] {
        let sizes = [4, 12, 24, 48].into_iter();
        levels
            .extend(sizes.map(|flags| (format!("{flags} {kind} and 4 moves"), manor(flags, keys))));
    }
    let roofed =
        [12, 24].map(|flags| (format!("{flags} keys and a wall jump"), roofed_manor(flags)));
    levels.extend(roofed);
    for (name, hall) in levels.into_iter().take(crate::size(usize::MAX, 1)) {
        let (scene, start) = (hall.scene(), Instant::now());
        match verdict(vec![scene], u64::MAX) {
            Ok((words, work)) => println!(
                "{name}  {words}  {:.2} s  {:.1} million units of work",
                start.elapsed().as_secs_f64(),
                work as f64 * 1e-6
            ),
            Err(limit) => println!("{name}  undecided, as {limit}"),
        }
    }
}
