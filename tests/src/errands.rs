//! Navigators among doors and switches.

use crate::support::*;
use core_tests::halls::Hall;
use surefoot::trial::Row;

/// The last row, after the player or else an NPC has been sent to x = 20.
fn sent(hall: &Hall, is_2d: bool, is_player: bool) -> (f64, Row) {
    let point = |x: f64| format!("{:?}", &[x, 0.02, 0.0][..3 - usize::from(is_2d)]);
    let order = match is_player {
        true => format!("[[input]]\ngo_to = {}", point(20.0)),
        false => format!("[[npc]]\nfeet = {}\ngo_to = {}", point(4.0), point(20.0)),
    };
    let text = hall.text().replace("seconds = 1\n[", "seconds = 24\n[") + &order;
    let last = trial(&text).run().unwrap().rows.pop().unwrap();
    (last.npcs.first().unwrap_or(&last.feet)[0], last)
}

#[test]
fn a_navigator_works_the_switches_that_open_its_way() {
    for is_2d in [false, true] {
        let hall = Hall::plain(is_2d, 26.0);
        let slide = hall.route([0.0, -9.0], "speed = 6, stays = true, needs = ['lever']");
        let cases = [
            (hall
                .clone()
                .switch(6.0, 0.0, "a", "button = 'use'")
                .door(-3.0, "a"))
            .switch(-6.0, 0.0, "b", "")
            .door(12.0, "b"),
            (hall
                .clone()
                .switch(-4.0, 0.0, "lever", "button = 'use'; action = 'toggle'"))
            .across("[[solid]]", [[12.0, 12.4], [0.0, 8.0]], &slide),
            hall.clone()
                .switch(-3.0, 0.0, "open", "seconds = 5")
                .door(12.0, "open"),
            hall.clone()
                .teleporter(-4.0, 0.0, [15.0, 0.0])
                .wall(12.0, ""),
            // The door shuts in its face, and a lever opens it again.
            (hall.across("[[switch]]", [[6.0, 7.0], [0.0, 9.0]], "flag = 'shut'"))
                .wall(12.0, "needs = ['shut', '!lever']")
                .switch(-4.0, 0.0, "lever", "button = 'use'"),
        ];
        for (number, hall) in (1..).zip(cases) {
            let (x, row) = sent(&hall, is_2d, true);
            assert!((x - 20.0).abs() < 0.4, "case {number}, 2D {is_2d}: {row:?}");
        }
    }
}

#[test]
fn an_npc_works_only_the_switches_that_are_for_anyone() {
    for (who, end) in [("anyone", 20.0), ("player", 11.3)] {
        let hall = Hall::plain(false, 26.0).door(12.0, "key");
        let (x, row) = sent(
            &hall.switch(-5.0, 0.0, "key", &format!("who = '{who}'")),
            false,
            false,
        );
        assert!((x - end).abs() < 0.7, "{who}: {row:?}");
    }
}

#[test]
fn an_npc_fetches_the_player_s_key_and_pushes_a_block_only_if_it_may() {
    let hall = Hall::plain(false, 26.0).door(14.0, "open");
    let keyed = hall.clone().switch(-5.0, 0.0, "open", "");
    let weighted = hall.plate([10.0, 0.0], "open", "").block([7.0, 0.0]);
    for (hall, navigator, has_way) in [
        (&keyed, "fetches_keys = true", true),
        (&weighted, "", true),
        (&weighted, "pushes_blocks = false", false),
    ] {
        let hall = hall.clone().with_script("Navigator", navigator);
        let (x, row) = sent(&hall, false, false);
        assert_eq!((x - 20.0).abs() < 0.4, has_way, "{navigator}: {row:?}");
    }
}
