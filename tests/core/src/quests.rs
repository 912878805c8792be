//! Planning over scenes, places and flags.

use crate::{
    files_in,
    halls::{dungeon, manor, roofed_manor, scene_of, verdict, Hall},
};
use surefoot_core::{
    level::{Effect, Trigger},
    math::Vec3,
    plan::{Passage, Quest, QuestScene},
};

/// What the check's usual time limit allows.
const MOST_WORK: u64 = 150_000_000;
const USE: &str = "button = 'use'";
const LEVER: &str = "button = 'use'; action = 'toggle'";

fn words(scenes: Vec<QuestScene>) -> String {
    verdict(scenes, MOST_WORK).map_or_else(|limit| limit.to_string(), |(words, _)| words)
}

/// In 3D and in 2D.
#[track_caller]
fn assert_verdicts(cases: impl Fn(bool) -> Vec<(&'static str, Hall)>) {
    let mut faults = Vec::new();
    for is_2d in [false, true] {
        for (number, (expected, hall)) in (1..).zip(cases(is_2d)) {
            let found = words(vec![hall.scene()]);
            faults
                .extend((found != expected).then(|| format!("case {number}, 2D {is_2d}: {found}")));
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// Each names its verdict in its first line.
#[test]
fn each_level_with_logic_gets_its_verdict() {
    let mut faults = Vec::new();
    for path in files_in("tests/levels/logic") {
        let text = std::fs::read_to_string(&path).unwrap();
        let expected = text.split(':').next().unwrap().trim_start_matches("# ");
        let found = words(vec![scene_of(&text)]);
        let is_right =
            found == expected || expected == "route" && ["clean", "trap"].contains(&&*found);
        faults.extend((!is_right).then(|| format!("{path:?}: {found}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_dungeon_is_clean() {
    assert_eq!(words(vec![dungeon().scene()]), "clean");
}

/// It has no way back from x = 8 on.
fn with_a_drop(is_2d: bool) -> Hall {
    (Hall::bare(is_2d, 30.0, 6.0)
        .floor(-8.0, 8.0, 0.0)
        .floor(8.0, 30.0, -8.0))
    .goal(28.0, -8.0, "")
}

#[test]
fn a_gain_that_can_be_left_behind_is_a_trap() {
    assert_verdicts(|is_2d| {
        let key = |hall: Hall, x, y, flag| hall.switch(x, y, flag, USE);
        let either = key(key(with_a_drop(is_2d), -6.0, 0.0, "a"), -3.0, 0.0, "b")
            .wall(20.0, "needs = ['!a', '!b']");
        let gems = |hall: Hall, places: &[[f64; 2]]| {
            let add = |hall: Hall, [x, y]: &[f64; 2]| hall.switch(*x, *y, "gems", "action = 'add'");
            places
                .iter()
                .fold(hall, add)
                .wall(20.0, "needs = ['gems < 3']")
        };
        let (above, below) = (
            [[-6.0, 0.0], [-4.0, 0.0], [-2.0, 0.0]],
            [[13.0, -8.0], [16.0, -8.0]],
        );
        let gems = gems(with_a_drop(is_2d), &[&above[..], &below].concat());
        let curtain = [[3.0, 4.0], [0.0, 25.0]];
        vec![
            ("trap", either.clone()),
            ("clean", either.door(5.0, "a")),
            ("trap", gems.clone()),
            ("clean", gems.wall(5.0, "needs = ['gems < 1']")),
            (
                "clean",
                with_a_drop(is_2d)
                    .door(20.0, "a")
                    .across("[[switch]]", curtain, "flag = 'a'"),
            ),
        ]
    });
}

#[test]
fn a_goal_is_reached_by_a_teleporter_and_hides_the_pit_behind_it() {
    assert_verdicts(|is_2d| {
        let hall = (Hall::bare(is_2d, 30.0, 6.0)
            .floor(-8.0, 20.0, 0.0)
            .floor(20.0, 30.0, -8.0))
        .across("[goal]", [[14.0, 16.0], [0.0, 25.0]], "");
        vec![
            (
                "clean",
                hall.clone()
                    .wall(10.0, "")
                    .teleporter(5.0, 0.0, [15.0, 0.0]),
            ),
            ("clean", hall.switch(-4.0, 0.0, "key", "").door(10.0, "key")),
        ]
    });
}

#[test]
fn a_flag_that_shuts_a_way_is_no_gain() {
    assert_verdicts(|is_2d| {
        let hall = Hall::plain(is_2d, 24.0)
            .switch(-6.0, 0.0, "key", USE)
            .door(18.0, "key");
        let alarm = hall
            .clone()
            .switch(10.0, 0.0, "alarm", USE)
            .wall(5.0, "needs = ['alarm']");
        let trapdoor = (Hall::bare(is_2d, 24.0, 6.0)
            .floor(-8.0, 6.0, 0.0)
            .floor(18.0, 24.0, 0.0))
        .across(
            "[[solid]]",
            [[6.0, 18.0], [-0.5, 0.0]],
            "needs = ['!lever']",
        )
        .goal(22.0, 0.0, "");
        vec![
            ("trap", alarm.clone()),
            // Its wall is behind a door, so at first it seems to shut nothing.
            (
                "trap",
                (hall
                    .clone()
                    .door(4.0, "key")
                    .switch(-3.0, 0.0, "alarm", USE))
                .wall(11.0, "needs = ['alarm']"),
            ),
            (
                "clean",
                alarm.switch(13.0, 0.0, "alarm", "action = 'clear'; button = 'use'"),
            ),
            ("trap", trapdoor.clone().switch(-4.0, 0.0, "lever", USE)),
            ("clean", trapdoor.switch(-4.0, 0.0, "lever", LEVER)),
        ]
    });
}

#[test]
fn a_lever_that_is_turned_back_can_lose_the_game() {
    assert_verdicts(|is_2d| {
        // The key to the drop is behind the lever's first door, and its second is below.
        let hall = (with_a_drop(is_2d).door(-3.0, "open").door(20.0, "open"))
            .switch(-6.0, 0.0, "key", USE)
            .door(5.0, "key");
        vec![
            ("clean", hall.clone().switch(2.0, 0.0, "open", USE)),
            ("trap", hall.switch(2.0, 0.0, "open", LEVER)),
        ]
    });
}

#[test]
fn timed_gates_are_decided() {
    assert_verdicts(|is_2d| {
        let hall = |seconds: f64| {
            let timed = format!("seconds = {seconds}");
            Hall::plain(is_2d, 30.0)
                .switch(2.0, 0.0, "open", &timed)
                .door(16.0, "open")
        };
        let closet = hall(5.0).door(-3.0, "open");
        let vault = (Hall::plain(is_2d, 30.0)
            .door(16.0, "key")
            .door(-3.0, "open"))
        .switch(2.0, 0.0, "open", "seconds = 6; button = 'use'")
        .switch(-6.0, 0.0, "key", "");
        let sliding = Hall::plain(is_2d, 30.0).switch(2.0, 0.0, "open", "seconds = 4");
        let slide = sliding.route([0.0, -9.0], "speed = 4, stays = true, needs = ['open']");
        vec![
            ("clean", hall(5.0)),
            ("no-route", hall(0.7)),
            ("trap", closet.clone()),
            ("clean", closet.switch(-6.0, 0.0, "open", "seconds = 5")),
            ("trap", vault.clone()),
            ("clean", vault.teleporter(-7.4, 0.0, [5.0, 0.0])),
            (
                "clean",
                sliding.across("[[solid]]", [[16.0, 16.4], [0.0, 8.0]], &slide),
            ),
        ]
    });
}

#[test]
fn plates_are_decided() {
    assert_verdicts(|is_2d| {
        let hall = |more| {
            Hall::plain(is_2d, 24.0)
                .plate([8.0, 0.0], "down", more)
                .door(14.0, "down")
        };
        let stop = [[8.5, 9.0], [0.0, 0.4]];
        // It is pushed from the left only, and then covers the plate.
        let narrow = (Hall::bare(is_2d, 24.0, 1.2)
            .floor(-8.0, 24.0, 0.0)
            .goal(22.0, 0.0, ""))
        .plate([8.0, 0.0], "down", "")
        .door(14.0, "down")
        .block([3.0, 0.0]);
        let both_ways = narrow.clone().across("[[solid]]", stop, "");
        vec![
            ("no-route", hall("")),
            ("clean", hall("seconds = 3")),
            ("trap", narrow),
            ("trap", both_ways.clone()),
            (
                "clean",
                both_ways.across("[[solid]]", [[2.0, 2.5], [0.0, 0.15]], ""),
            ),
        ]
    });
}

#[test]
fn up_to_three_blocks_in_a_room_are_decided() {
    let room = Hall::bare(false, 20.0, 10.0)
        .floor(-8.0, 20.0, 0.0)
        .goal(18.0, 0.0, "");
    let blocks = room
        .clone()
        .block([3.0, -2.5])
        .block([2.0, 0.5])
        .block([4.0, 3.0]);
    let plates = |hall: Hall, places: &[[f64; 2]]| {
        let door = format!("needs = ['down < {}']", places.len());
        (places.iter()).fold(hall.wall(14.0, &door), |hall, at| {
            hall.plate(*at, "down", "")
        })
    };
    let cases = [
        (
            "trap",
            plates(blocks.clone(), &[[8.0, -1.0], [9.0, 2.0], [10.0, -3.0]]),
        ),
        ("clean", blocks.clone()),
        ("undecided", blocks.block([6.0, 0.0])),
    ];
    assert_eq!(
        cases.each_ref().map(|(_, hall)| words(vec![hall.scene()])),
        cases.map(|(own, _)| own)
    );
}

#[test]
fn three_blocks_that_cannot_be_lost_are_clean() {
    let room = Hall::bare(false, 20.0, 10.0)
        .floor(-8.0, 20.0, 0.0)
        .goal(18.0, 0.0, "");
    let mut hall = room.wall(14.0, "needs = ['down < 3']");
    for z in [-3.0, 0.0, 3.0] {
        let sides = [-0.65, 0.65].map(|side| ([5.5, 0.07, z + side], [7.0, 0.14, 0.2]));
        let ends = [2.3, 8.7].map(|x| ([x, 0.07, z], [0.3, 0.14, 1.1]));
        for (at, size) in [sides, ends].concat() {
            hall = hall.part("[[solid]]", at, size, "");
        }
        hall = hall.block([4.0, z]).plate([8.0, z], "down", "");
    }
    assert_eq!(words(vec![hall.scene()]), "clean");
}

#[test]
fn platforms_that_are_called_or_stay_are_decided() {
    assert_verdicts(|is_2d| {
        let hall = (Hall::bare(is_2d, 24.0, 6.0)
            .floor(-8.0, 12.0, 0.0)
            .floor(12.0, 24.0, 8.0))
        .goal(22.0, 8.0, "");
        let lift = |more: &str| {
            let route = hall.route([0.0, 8.0], &format!("needs = ['up'], {more}"));
            hall.clone()
                .across("[[solid]]", [[9.0, 11.95], [-0.3, 0.05]], &route)
        };
        let stays = lift("stays = true, speed = 1");
        vec![
            (
                "clean",
                lift("speed = 2, wait = 1.5").switch(-4.0, 0.0, "up", LEVER),
            ),
            ("clean", stays.clone().switch(8.0, 0.0, "up", LEVER)),
            ("trap", stays.clone().switch(8.0, 0.0, "up", USE)),
            (
                "clean",
                stays
                    .clone()
                    .switch(8.0, 0.0, "up", "button = 'use'; seconds = 12"),
            ),
            (
                "no-route",
                lift("stays = true, speed = 4").switch(-6.0, 0.0, "up", USE),
            ),
        ]
    });
}

#[test]
fn a_bridge_that_falls_and_a_bad_checkpoint_are_traps() {
    assert_verdicts(|is_2d| {
        let bridge = |more| {
            (Hall::bare(is_2d, 30.0, 6.0)
                .floor(-8.0, 4.0, 0.0)
                .floor(16.0, 30.0, 0.0))
            .across("[[solid]]", [[4.0, 16.0], [-0.5, 0.0]], more)
        };
        let fetch = |hall: Hall| {
            hall.switch(26.0, 0.0, "key", "")
                .door(-3.0, "key")
                .goal(-6.0, 0.0, "")
        };
        let pit = (with_a_drop(is_2d)
            .switch(-6.0, 0.0, "key", USE)
            .door(20.0, "key"))
        .sensor("[[hazard]]", 18.0, -8.0, "");
        vec![
            ("clean", fetch(bridge("crumble = 4; returns = 2"))),
            ("trap", bridge("crumble = 4").goal(28.0, 0.0, "")),
            ("clean", pit.clone().sensor("[[checkpoint]]", 4.0, 0.0, "")),
            ("trap", pit.sensor("[[checkpoint]]", 14.0, -8.0, "")),
        ]
    });
}

/// Each teleporter becomes an exit to its target in the next scene, or from the last scene to the first.
fn linked(halls: &[Hall]) -> Vec<QuestScene> {
    let mut scenes = Vec::from_iter(halls.iter().map(Hall::scene));
    for (index, scene) in scenes.iter_mut().enumerate() {
        let triggers = scene.solo.level.triggers.clone();
        for (sensor, Trigger { owner, effect }) in triggers.iter() {
            if let Effect::Teleporter(feet) = *effect {
                let (owner, effect, entrance) = (*owner, Effect::Exit, Some([feet, Vec3::X]));
                scene
                    .solo
                    .level
                    .triggers
                    .set(sensor, [Trigger { owner, effect }]);
                let next = (index + 1) % halls.len();
                scene.exits.insert(
                    owner,
                    Passage {
                        scene: next,
                        entrance,
                    },
                );
            }
        }
    }
    scenes
}

#[test]
fn a_game_is_judged_across_its_scenes() {
    for is_2d in [false, true] {
        let room = Hall::bare(is_2d, 24.0, 6.0).floor(-8.0, 24.0, 0.0);
        let first = room.clone().teleporter(10.0, 0.0, [2.0, 0.0]);
        let locked = Hall::plain(is_2d, 24.0).door(12.0, "key");
        let keyed = |more| first.clone().switch(-6.0, 0.0, "key", more);
        let way_back = |hall: Hall| hall.teleporter(-6.0, 0.0, [6.0, 0.0]);
        let fetched = [
            locked.clone().teleporter(8.0, 0.0, [2.0, 0.0]),
            way_back(room.switch(20.0, 0.0, "key", "")),
        ];
        let cases = [
            ("trap", vec![keyed(""), locked.clone()]),
            (
                "clean",
                vec![keyed("required = true"), way_back(locked.clone())],
            ),
            (
                "skip",
                vec![
                    keyed("required = true"),
                    way_back(locked.clone().switch(8.0, 0.0, "key", "")),
                ],
            ),
            ("clean", fetched.to_vec()),
            ("no-route", vec![first.clone(), way_back(locked.clone())]),
        ];
        assert_eq!(
            cases.each_ref().map(|(_, halls)| words(linked(halls))),
            cases.map(|(own, _)| own)
        );
    }
}

#[test]
fn twice_the_flags_take_less_than_four_times_the_work() {
    let work = |flags, action| {
        let (words, work) = verdict(vec![manor(flags, action).scene()], MOST_WORK).unwrap();
        assert_eq!(words, "clean");
        work
    };
    let [small, large, of_levers] =
        [(4, ""), (8, ""), (8, LEVER)].map(|(flags, action)| work(flags, action));
    assert!(
        large.max(of_levers) < 4 * small,
        "{small}, {large}, {of_levers}"
    );
}

#[test]
fn a_wall_jump_among_the_moves_takes_less_than_four_times_the_work() {
    let [plain, kicking] =
        [manor(4, ""), roofed_manor(4)].map(|hall| verdict(vec![hall.scene()], MOST_WORK).unwrap());
    assert!(
        kicking.0 == "clean" && kicking.1 < 4 * plain.1,
        "{plain:?}, {kicking:?}"
    );
}

#[test]
fn a_search_that_is_short_of_memory_forgets_maps_and_finds_the_same() {
    let hall = manor(4, "")
        .switch(-6.0, 0.0, "alarm", USE)
        .wall(31.0, "needs = ['alarm']");
    let [(ample, least_work), (scant, work)] = [1 << 30, 48 << 20].map(|bytes| {
        let mut quest = Quest::new(vec![hall.scene()], bytes);
        quest.explore(&[], &mut |_| Ok(())).unwrap();
        let (locks, work) = (quest.soft_locks().len(), quest.work());
        ((locks, quest.survey.unwrap().sensors), work)
    });
    assert_eq!(scant, ample);
    assert!(scant.0 == 1 && work > least_work, "{}, {work}", scant.0);
}

#[test]
fn the_survey_has_the_smallest_sets_that_reach_the_goal() {
    let hall = (Hall::plain(false, 30.0)
        .switch(-6.0, 0.0, "a", USE)
        .switch(-4.0, 0.0, "b", USE))
    .switch(-2.0, 0.0, "spare", USE)
    .wall(6.0, "needs = ['!a', '!b']")
    .switch(10.0, 0.0, "open", "seconds = 4")
    .door(16.0, "open");
    let mut quest = Quest::new(vec![hall.scene()], 1 << 30);
    quest.explore(&[], &mut |_| Ok(())).unwrap();
    let survey = quest.survey.unwrap();
    let spelled = |set: &Vec<surefoot_core::plan::Need>| {
        Vec::from_iter(set.iter().map(|need| &*need.flag)).join("+")
    };
    let ways = survey
        .sensors
        .values()
        .map(|ways| Vec::from_iter(ways.sets.iter().map(spelled)).join(" or "));
    assert_eq!(
        Vec::from_iter(ways),
        ["a+open or b+open", "", "", "", "a or b"]
    );
    let zone = |x| spelled(&survey.zones[survey.zone_at(0, Vec3::new(x, 0.0, 0.0)).unwrap()]);
    assert_eq!([2.0, 13.0, 22.0].map(zone), ["", "a", "a+open"]);
}
