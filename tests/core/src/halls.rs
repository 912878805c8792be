//! Levels with flags, as walled halls along +X, and the verdict that the planner gives a game.

use crate::trial_of;
use surefoot_core::{
    plan::{Limit, Quest, QuestScene},
    rules::Intent,
    trial::BarePlay,
};

/// The text of a trial. The player starts at x = 0, and each part is as wide as the hall unless it says so.
#[derive(Clone)]
pub struct Hall {
    is_2d: bool,
    width: f64,
    scripts: String,
    parts: String,
}

impl Hall {
    /// From x = -8 to `end`, with no floor.
    pub fn bare(is_2d: bool, end: f64, width: f64) -> Self {
        let mut hall = Self {
            is_2d,
            width,
            scripts: String::new(),
            parts: String::new(),
        };
        for side in [-0.5, 0.5].into_iter().filter(|_| !is_2d) {
            let (at, size) = (
                [0.5 * end - 4.0, 5.0, side * (width + 1.0)],
                [end + 10.0, 40.0, 1.0],
            );
            hall = hall.part("[[solid]]", at, size, "");
        }
        hall.wall(-8.25, "").wall(end + 0.25, "")
    }

    /// With a floor at y = 0, and a goal near its end.
    pub fn plain(is_2d: bool, end: f64) -> Self {
        Self::bare(is_2d, end, 6.0)
            .floor(-8.0, end, 0.0)
            .goal(end - 2.0, 0.0, "")
    }

    fn numbers(&self, all: [f64; 3]) -> String {
        format!("{:?}", &all[..3 - usize::from(self.is_2d)])
    }

    pub fn part(mut self, header: &str, at: [f64; 3], size: [f64; 3], more: &str) -> Self {
        let (size, at, more) = (
            self.numbers(size),
            self.numbers(at),
            more.replace("; ", "\n"),
        );
        self.parts += &format!("{header}\nbox = {size}\nat = {at}\n{more}\n");
        self
    }

    pub fn across(self, header: &str, [x, y]: [[f64; 2]; 2], more: &str) -> Self {
        let size = [x[1] - x[0], y[1] - y[0], self.width];
        self.part(
            header,
            [0.5 * (x[0] + x[1]), 0.5 * (y[0] + y[1]), 0.0],
            size,
            more,
        )
    }

    pub fn floor(self, from: f64, to: f64, top: f64) -> Self {
        self.across("[[solid]]", [[from, to], [-15.0, top]], "")
    }

    pub fn wall(self, x: f64, more: &str) -> Self {
        self.across("[[solid]]", [[x - 0.25, x + 0.25], [-15.0, 25.0]], more)
    }

    /// It is open while a flag is on.
    pub fn door(self, x: f64, flag: &str) -> Self {
        self.wall(x, &format!("needs = ['!{flag}']"))
    }

    /// A box that stands on the ground at `y`.
    pub fn sensor(self, header: &str, x: f64, y: f64, more: &str) -> Self {
        self.part(header, [x, y + 0.4, 0.0], [0.8, 0.8, 0.8], more)
    }

    pub fn switch(self, x: f64, y: f64, flag: &str, more: &str) -> Self {
        self.sensor("[[switch]]", x, y, &format!("flag = '{flag}'; {more}"))
    }

    pub fn goal(self, x: f64, y: f64, more: &str) -> Self {
        self.sensor("[goal]", x, y, more)
    }

    pub fn plate(self, [x, z]: [f64; 2], flag: &str, more: &str) -> Self {
        let more = format!("flag = '{flag}'; action = 'hold'; {more}");
        self.part("[[switch]]", [x, 0.1, z], [0.8, 0.2, 0.8], &more)
    }

    pub fn block(self, [x, z]: [f64; 2]) -> Self {
        self.part("[[solid]]", [x, 0.5, z], [1.0; 3], "pushable = true")
    }

    pub fn teleporter(self, x: f64, y: f64, [to_x, to_y]: [f64; 2]) -> Self {
        let to = format!("to = {}", self.numbers([to_x, to_y + 0.02, 0.0]));
        self.sensor("[[teleporter]]", x, y, &to)
    }

    /// The keys of a solid that moves by `rise`.
    pub fn route(&self, rise: [f64; 2], more: &str) -> String {
        let stop = self.numbers([rise[0], rise[1], 0.0]);
        format!("route = {{ waypoints = [{stop}], {more} }}")
    }

    /// Gives the player a script, with the keys of its table.
    pub fn with_script(mut self, script: &str, keys: &str) -> Self {
        self.scripts += &format!("{script} = {{ {keys} }}\n");
        self
    }

    /// Gives the player a script whose move starts only with a flag of the move's name.
    pub fn unlock(mut self, script: &str, name: &str) -> Self {
        self.scripts += &format!("{script} = {{}}\nUnlocks.{name} = ['{name}']\n");
        self
    }

    pub fn text(&self) -> String {
        let (world, mover) = if self.is_2d {
            ("2d", "Player2D = { wall_jump_velocity = [0, 0] }")
        } else {
            ("3d", "PlayerMovement = {}")
        };
        let (feet, Self { scripts, parts, .. }) = (self.numbers([0.0, 0.02, 0.0]), self);
        format!("world = '{world}'\nseconds = 1\n[character]\nfeet = {feet}\n{mover}\nRespawner = {{}}\n{scripts}{parts}")
    }

    pub fn scene(&self) -> QuestScene {
        scene_of(&self.text())
    }
}

pub fn scene_of(trial: &str) -> QuestScene {
    let mut play = BarePlay::start(&trial_of(&trial.parse().unwrap())).unwrap();
    let start = play.motion.clone();
    play.tick(Intent::default());
    QuestScene {
        start,
        ..QuestScene::alone(play.solo)
    }
}

/// A key and its door, a lever and its sliding door, a block for a plate, a timed gate, a teleporter
/// over a wall, and boots for a gap. The block is in a groove, so it cannot be lost.
pub fn dungeon() -> Hall {
    let hall = Hall::bare(false, 70.0, 6.0).unlock("Dasher", "dashing");
    let slide = hall.route([0.0, -7.0], "speed = 4, stays = true, needs = ['lever']");
    (hall
        .floor(-8.0, 56.0, 0.0)
        .floor(62.0, 70.0, 0.0)
        .goal(68.0, 0.0, ""))
    .switch(-5.0, 0.0, "key", "")
    .door(4.0, "key")
    .switch(8.0, 0.0, "lever", "button = 'use'; action = 'toggle'")
    .across("[[solid]]", [[12.0, 12.4], [0.0, 6.0]], &slide)
    .part("[[solid]]", [17.5, 0.07, 1.7], [7.0, 0.14, 0.4], "")
    .part("[[solid]]", [20.7, 0.07, 2.45], [0.4, 0.14, 1.1], "")
    .part("[[solid]]", [14.5, 0.07, 2.45], [0.4, 0.14, 1.1], "")
    .part("[[solid]]", [16.0, 0.5, 2.45], [1.0; 3], "pushable = true")
    .plate([20.0, 2.45], "down", "")
    .door(24.0, "down")
    .switch(27.0, 0.0, "timer", "button = 'use'; seconds = 3")
    .door(36.0, "timer")
    .teleporter(41.0, 0.0, [47.0, 0.0])
    .wall(44.0, "")
    .switch(50.0, 0.0, "dashing", "required = true")
}

/// A corridor with a locked room for each flag. Every third key lies in the corridor, and each other
/// one in the room before its own. Four of the rooms hold moves, for four obstacles on the way to a goal
/// that asks for every flag. `action` is the keys'.
pub fn manor(flags: u32, action: &str) -> Hall {
    let end = 6.0 * f64::from(flags);
    let hall = corridor_of_rooms(flags, action, ("Croucher", "crouching"));
    hall.across("[[solid]]", [[end + 3.0, end + 5.0], [1.3, 25.0]], "")
}

/// The same with a wall jump in place of the crouch and its obstacle, under a roof 12 m up.
pub fn roofed_manor(flags: u32) -> Hall {
    let hall = corridor_of_rooms(flags, "", ("WallJumper", "wall_sliding"));
    hall.across(
        "[[solid]]",
        [[-8.0, 6.0 * f64::from(flags) + 40.0], [12.0, 25.0]],
        "",
    )
}

fn corridor_of_rooms(flags: u32, action: &str, first_move: (&str, &str)) -> Hall {
    let end = 6.0 * f64::from(flags);
    let moves = [
        first_move,
        ("LedgeGrabber", "hanging"),
        ("AirJumper", "air_jumping"),
        ("Dasher", "dashing"),
    ];
    let mut hall = Hall::bare(false, end + 40.0, 10.0);
    for (index, (script, name)) in (0..).zip(moves) {
        let x = 6.0 * f64::from((index + 1) * flags / 4 - 1) + 4.5;
        let flag = format!("flag = '{name}'");
        hall = (hall.unlock(script, name)).part("[[switch]]", [x, 0.5, 3.5], [0.8; 3], &flag);
    }
    for room in 0..flags {
        let (x, flag) = (
            6.0 * f64::from(room),
            format!("flag = 'key{room}'; {action}"),
        );
        let key = if room % 3 == 0 {
            [x + 3.0, 0.5, -3.5]
        } else {
            [x - 4.5, 0.5, 3.5]
        };
        hall = (hall.part("[[solid]]", [x, 5.0, 2.5], [0.5, 40.0, 5.0], ""))
            .part("[[solid]]", [x + 2.0, 5.0, 0.25], [4.0, 40.0, 0.5], "")
            .part(
                "[[solid]]",
                [x + 5.0, 5.0, 0.25],
                [2.0, 40.0, 0.5],
                &format!("needs = ['!key{room}']"),
            )
            .part("[[switch]]", key, [0.8; 3], &flag);
    }
    let all = Vec::from_iter((0..flags).map(|room| format!("key{room}")));
    (hall.part("[[solid]]", [end, 5.0, 2.5], [0.5, 40.0, 5.0], ""))
        .floor(-8.0, end + 10.0, 0.0)
        .floor(end + 10.0, end + 16.0, 2.4)
        .floor(end + 16.0, end + 22.0, 5.9)
        .floor(end + 29.5, end + 40.0, 5.9)
        .goal(end + 38.0, 5.9, &format!("needs = {all:?}"))
}

/// `no-route`, `clean`, `trap`, `skip` or `undecided`, or several of those, and the work that it took.
/// A route and each soft lock are played again from their input.
pub fn verdict(scenes: Vec<QuestScene>, most_work: u64) -> Result<(String, u64), Limit> {
    let mut quest = Quest::new(scenes, 1 << 30);
    let poll = &mut |work| (work < most_work).then_some(()).ok_or(Limit::Time);
    let Some(route) = quest.route(None, poll)? else {
        return Ok(("no-route".into(), quest.work()));
    };
    let progress = route.retraced(|_| false).solo.state.progress;
    assert!(!progress.is_empty(), "the route does not reach the goal");
    quest.explore(&[], poll)?;
    let (locks, mut has_skip) = (quest.soft_locks(), false);
    for lock in &locks {
        assert_eq!(lock.stage.retraced(|_| false).feet(), lock.stage.feet());
    }
    for switch in quest.required() {
        has_skip |= quest.route(Some(switch), poll)?.is_some();
    }
    let all = [
        (!locks.is_empty(), "trap"),
        (has_skip, "skip"),
        (!quest.doubts().is_empty(), "undecided"),
    ];
    let found = Vec::from_iter(
        all.iter()
            .filter(|(is_so, _)| *is_so)
            .map(|(_, word)| *word),
    );
    let words = if found.is_empty() {
        "clean".into()
    } else {
        found.join(" ")
    };
    Ok((words, quest.work()))
}
