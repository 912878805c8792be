//! Which piece comes next and where it goes. X is metres run, and Y is height above the start.

use super::{
    outline::Outline,
    reach::{self, Ability, Demand},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;
use surefoot_core::math::Vec2;

/// The time in which a press of jump works, in seconds: at the start, and at full difficulty.
const WINDOW: [f64; 2] = [0.22, 0.12];
/// The widest gap, as a share of one jump's length: at the start, and at full difficulty.
const WIDEST_GAP: [f64; 2] = [0.55, 1.1];
/// The difficulty from which the track may ask for a double jump.
const DOUBLE_JUMPS_FROM: f64 = 0.2;
/// The joins between pieces stay between these heights, so the backdrop stays in view.
const JOIN_HEIGHTS: [f64; 2] = [-1.0, 3.0];
/// Below this speed, in metres a second, the track is flat.
const SLOWEST: f64 = 0.5;
/// How many pieces are tried before flat ground is laid.
const ATTEMPTS: u32 = 8;

/// One piece in its place.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    /// Its number in the list of pieces; none for flat ground.
    pub piece: Option<usize>,
    outline: Arc<Outline>,
    /// Where the piece's own origin is.
    pub offset: Vec2,
    /// A place near its end that the runner can be sure to run through.
    pub rest: Vec2,
    /// The runner's speed from the last placement's `rest` to this one's.
    pub speed: f64,
}

impl Placement {
    /// Ground that is taken to be passable, and to end level.
    pub fn unjudged(outline: Arc<Outline>, offset: Vec2, ability: &Ability, speed: f64) -> Self {
        let latest = outline.exit.x - reach::run_up(ability, demand(speed, 0.0));
        let rest = outline
            .exit
            .with_x(latest.max(outline.entry.x + ability.size.x / 2.0))
            + offset;
        Self {
            piece: None,
            outline,
            offset,
            rest,
            speed,
        }
    }

    /// One that was judged before its scene was saved.
    pub fn saved(
        piece: Option<usize>,
        outline: Arc<Outline>,
        offset: Vec2,
        rest: Vec2,
        speed: f64,
    ) -> Self {
        Self {
            piece,
            outline,
            offset,
            rest,
            speed,
        }
    }

    pub fn entry(&self) -> Vec2 {
        self.outline.entry + self.offset
    }

    pub fn exit(&self) -> Vec2 {
        self.outline.exit + self.offset
    }
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    random: ChaCha8Rng,
    pieces: Vec<Arc<Outline>>,
    ground: Arc<Outline>,
}

fn between([easy, hard]: [f64; 2], difficulty: f64) -> f64 {
    easy + (hard - easy) * difficulty
}

fn demand(speed: f64, difficulty: f64) -> Demand {
    Demand {
        speed,
        window: between(WINDOW, difficulty),
        double_jumps: difficulty >= DOUBLE_JUMPS_FROM,
    }
}

impl Planner {
    /// `ground` must be flat.
    pub fn new(seed: u64, ground: Outline) -> Self {
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            pieces: Vec::new(),
            ground: Arc::new(ground),
        }
    }

    /// How far through its random numbers it is.
    pub fn draws(&self) -> u64 {
        self.random.get_word_pos() as u64
    }

    pub fn skip_to(&mut self, draws: u64) {
        self.random.set_word_pos(draws.into());
    }

    /// That of a piece, or with none the ground's.
    pub fn outline(&self, piece: Option<usize>) -> Option<Arc<Outline>> {
        piece
            .map_or(Some(&self.ground), |piece| self.pieces.get(piece))
            .cloned()
    }

    /// Adds a piece to choose from, and returns its number.
    pub fn add(&mut self, piece: Outline) -> usize {
        self.pieces.push(Arc::new(piece));
        self.pieces.len() - 1
    }

    /// Flat ground that begins at `entry`.
    pub fn ground_at(&self, entry: Vec2, ability: &Ability, speed: f64) -> Placement {
        Placement::unjudged(
            self.ground.clone(),
            entry - self.ground.entry,
            ability,
            speed,
        )
    }

    /// What follows `last`, at a `difficulty` from 0 to 1.
    pub fn next(
        &mut self,
        last: &Placement,
        ability: &Ability,
        speed: f64,
        difficulty: f64,
    ) -> Placement {
        let count = self.pieces.len() as u32;
        let attempts = if count == 0 || speed < SLOWEST {
            0
        } else {
            ATTEMPTS
        };
        for _ in 0..attempts {
            let piece = self.random.random_range(0..count) as usize;
            if count > 2 && last.piece == Some(piece) {
                continue;
            }
            let leap = self.leap(ability, speed, difficulty);
            let demand = demand(speed, difficulty);
            let place = |leap| self.place(piece, last, leap, ability, demand);
            if let Some(placement) = place(leap).or_else(|| place(Vec2::ZERO)) {
                return placement;
            }
        }
        self.ground_at(last.exit(), ability, speed)
    }

    /// Whether a piece can be laid at all at this speed.
    pub fn can_use(&self, piece: usize, ability: &Ability, speed: f64) -> bool {
        let fits = |height| {
            let ground = self.ground_at(Vec2::Y * height, ability, speed);
            self.place(piece, &ground, Vec2::ZERO, ability, demand(speed, 1.0))
                .is_some()
        };
        speed >= SLOWEST && (fits(0.0) || JOIN_HEIGHTS.into_iter().any(fits))
    }

    /// The gap and the rise before a piece, in quarters of a metre so that joins are exact.
    fn leap(&mut self, ability: &Ability, speed: f64, difficulty: f64) -> Vec2 {
        let in_quarters = |length: f64| (length * 4.0).trunc() / 4.0;
        let rise =
            in_quarters(self.random.random_range(-0.7..0.7) * ability.jump_height().min(3.0));
        let share = self.random.random_range(0.5..1.0) * between(WIDEST_GAP, difficulty);
        let gap = in_quarters((share * speed * ability.air_time(rise)).min(100.0));
        if gap > 1.5 * ability.size.x {
            Vec2::new(gap, rise)
        } else {
            Vec2::ZERO
        }
    }

    fn place(
        &self,
        piece: usize,
        last: &Placement,
        leap: Vec2,
        ability: &Ability,
        demand: Demand,
    ) -> Option<Placement> {
        let outline = self.pieces[piece].clone();
        let mut entry = last.exit() + leap;
        let [low, high] = JOIN_HEIGHTS;
        let climb = outline.exit.y - outline.entry.y;
        if leap.x > 0.0 {
            entry.y = entry.y.min(high - climb.max(0.0)).max(low - climb.min(0.0));
        }
        let offset = entry - outline.entry;
        let exit = outline.exit + offset;
        if !(low - 0.01..high + 0.01).contains(&exit.y) {
            return None;
        }
        let pieces = [(&*last.outline, last.offset), (&*outline, offset)];
        let rest = reach::cross(&pieces, last.rest, exit, ability, demand)?;
        // The next stretch is judged with this piece and the next alone.
        (rest.x >= entry.x + ability.size.x / 2.0).then_some(Placement {
            piece: Some(piece),
            outline,
            offset,
            rest,
            speed: demand.speed,
        })
    }
}
