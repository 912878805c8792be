//! The path that was played, and the deaths on it. The game writes a line for each as it goes, since
//! the editor's Stop kills it.

use crate::character::Character;
use fyrox::core::algebra::Vector3;
use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};
use surefoot_core::rules::MovementState;

const FILE: &str = "trail.txt";

/// Metres between two points.
const SPACING: f32 = 0.25;

/// A longer move than this between two ticks, in metres, is a teleport.
const LONGEST_MOVE: f32 = 5.0;

/// Of a longer play, only the last this many points are kept.
const MOST_POINTS: usize = 20_000;

/// Where the player's feet went.
#[derive(Debug, Default)]
pub struct Trail {
    /// A new one starts after each death and teleport.
    pub stretches: Vec<Vec<Vector3<f32>>>,
    /// Where it died.
    pub deaths: Vec<Vector3<f32>>,
}

impl Trail {
    /// Empty if the game never got as far as playing.
    pub fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE)).unwrap_or_default();
        let entry = |line: &str| {
            let (kind, numbers) = line.strip_suffix('\n')?.split_once(' ')?;
            let numbers: Option<Vec<f32>> = numbers
                .split(' ')
                .map(|number| number.parse().ok())
                .collect();
            Some((
                kind.to_owned(),
                Vector3::from(<[f32; 3]>::try_from(numbers?).ok()?),
            ))
        };
        let entries: Vec<_> = text.split_inclusive('\n').filter_map(entry).collect();
        let mut trail = Self::default();
        for (kind, place) in &entries[entries.len().saturating_sub(MOST_POINTS)..] {
            match trail.stretches.last_mut() {
                Some(stretch) if kind != "from" => stretch.push(*place),
                _ => trail.stretches.push(vec![*place]),
            }
            trail.deaths.extend((kind == "died").then_some(place));
        }
        trail
    }
}

#[derive(Debug)]
pub(super) struct TrailWriter {
    file: File,
    /// None while the player is dead, or new.
    last: Option<Vector3<f32>>,
}

impl TrailWriter {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(folder.join(FILE))?;
        Ok(Self { file, last: None })
    }

    pub fn start_afresh(&mut self) {
        self.last = None;
    }

    pub fn follow(&mut self, player: &Character) -> io::Result<()> {
        // A runner's level is moved back under it, and the editor's is not.
        let feet = player.feet() - player.total_shift().cast::<f32>();
        let is_dead = player.state() == MovementState::Dead;
        let kind = match self.last.map(|last| (feet - last).norm()) {
            _ if !player.has_started => return Ok(()),
            None if is_dead => return Ok(()),
            Some(_) if is_dead => "died",
            Some(moved) if moved < SPACING => return Ok(()),
            Some(moved) if moved < LONGEST_MOVE => "to",
            _ => "from",
        };
        self.last = Some(feet).filter(|_| !is_dead);
        self.file
            .write_all(format!("{kind} {} {} {}\n", feet.x, feet.y, feet.z).as_bytes())
    }
}
