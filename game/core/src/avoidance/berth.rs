//! A place where a body stands for a time, and whether it can hop over all who pass through that.

use super::entry::{overlap, Entry, Sweep, Ticks, NEVER};
use crate::math::Vec3;

#[derive(Clone, Debug)]
pub(super) struct Berth<'a> {
    owner: &'a Entry,
    pub feet: Vec3,
    pub ticks: Ticks,
    hop: &'a [f64],
    /// Its feet, from the ground to the top of that.
    column: Sweep,
    /// When the hop that it is in began.
    hopped: Option<i32>,
    /// For each tick: whether it may not stand here then, and whether it may not take off then.
    bans: Vec<[bool; 2]>,
    is_struck_in_hop: bool,
}

const STANDING: usize = 0;
const TAKING_OFF: usize = 1;

impl<'a> Berth<'a> {
    /// At the start of the owner's trail, or at its end. None if it has left that.
    pub fn of(owner: &'a Entry, is_at_end: bool) -> Option<Self> {
        Some(Self::new(owner, usize::from(is_at_end))).filter(|berth| !berth.ticks.is_empty())
    }

    pub fn at_end_of(owner: &'a Entry) -> Self {
        Self::new(owner, 1)
    }

    fn new(owner: &'a Entry, end: usize) -> Self {
        let (feet, ticks) = owner.stays()[end].clone();
        let hop = owner.booking.hops[end].as_deref().unwrap_or_default();
        let top = hop.iter().copied().fold(0.0, f64::max);
        Self {
            owner,
            feet,
            hop,
            column: Sweep::between([feet, feet + Vec3::Y * top]),
            hopped: owner.hopped.filter(|_| ticks.start == 0),
            ticks,
            bans: Vec::new(),
            is_struck_in_hop: false,
        }
    }

    /// Whether another body is in it, or where it hops.
    pub fn is_in_line(&self, other: &Entry, theirs: Sweep) -> bool {
        self.owner.meets(self.column, other, theirs)
    }

    /// Those of some ticks in which another's trail is in line with it.
    pub fn passing<'b>(
        &self,
        other: &'b Entry,
        ticks: &Ticks,
    ) -> impl Iterator<Item = (i32, Sweep)> + 'b
    where
        'a: 'b,
    {
        other.moves_through(&overlap(ticks, &self.ticks), self.owner, self.column)
    }

    pub fn is_struck(&self, other: &Entry, theirs: Sweep) -> bool {
        self.owner.meets(Sweep::at(self.feet), other, theirs)
    }

    /// The ticks that a hop takes.
    fn hop_time(&self) -> i32 {
        self.hop.len().saturating_sub(1) as i32
    }

    /// The first tick at which it stands.
    fn first_free(&self) -> i32 {
        let landing = self.hopped.map_or(0, |start| start + self.hop_time());
        self.ticks.start.max(landing)
    }

    pub fn allow_for(&mut self, other: &Entry) {
        self.allow_for_trail(other);
        for (feet, ticks) in other.stays() {
            let ticks = overlap(&ticks, &self.ticks);
            if !ticks.is_empty() && self.is_in_line(other, Sweep::at(feet)) {
                // Of a stay that has no end, the first ticks show all.
                let shown = ticks.start + self.hop_time() + 1;
                let end = if ticks.end == NEVER { shown } else { ticks.end };
                self.allow_for_body(other, Sweep::at(feet), ticks.start..end);
            }
        }
    }

    pub fn allow_for_trail(&mut self, other: &Entry) {
        for (tick, sweep) in self.passing(other, &(0..NEVER)) {
            self.allow_for_body(other, sweep, tick..tick + 1);
        }
    }

    fn allow_for_body(&mut self, other: &Entry, theirs: Sweep, ticks: Ticks) {
        if self.is_struck(other, theirs) {
            self.ban(STANDING, ticks.clone());
        }
        let mut banned_from = i32::MAX;
        for (tick, rises) in (0..).zip(self.hop.windows(2)) {
            let own = Sweep::between([rises[0], rises[1]].map(|rise| self.feet + Vec3::Y * rise));
            if self.owner.meets(own, other, theirs) {
                self.ban(
                    TAKING_OFF,
                    ticks.start - tick..banned_from.min(ticks.end - tick),
                );
                banned_from = ticks.start - tick;
                self.is_struck_in_hop |= self
                    .hopped
                    .is_some_and(|start| ticks.contains(&(start + tick)));
            }
        }
    }

    fn ban(&mut self, what: usize, ticks: Ticks) {
        let [start, end] = [ticks.start, ticks.end].map(|tick| tick.max(0) as usize);
        if self.bans.len() < end {
            self.bans.resize(end, [false; 2]);
        }
        self.bans[start..end]
            .iter_mut()
            .for_each(|bans| bans[what] = true);
    }

    /// Whether it gets through its whole time if at its first free tick it goes on standing, and if it hops.
    fn outlook(&self) -> [bool; 2] {
        let (time, end) = (self.hop_time(), self.ticks.end.min(self.bans.len() as i32));
        if !self.bans.iter().any(|bans| bans[STANDING]) {
            return [true; 2];
        }
        let (mut is_safe, mut ways) = (vec![false; self.bans.len()], [true; 2]);
        for tick in (self.first_free()..end).rev() {
            let is_safe_at = |tick: i32| tick >= end || is_safe[tick as usize];
            let bans = self.bans[tick as usize];
            let may_hop = time > 0 && !bans[TAKING_OFF] && tick + time <= self.ticks.end;
            ways = [
                !bans[STANDING] && is_safe_at(tick + 1),
                may_hop && is_safe_at(tick + time),
            ];
            is_safe[tick as usize] = ways[0] || ways[1];
        }
        ways
    }

    pub fn is_tenable(&self) -> bool {
        !self.is_struck_in_hop
            && self.first_free() <= self.ticks.end
            && self.outlook() != [false; 2]
    }

    /// The same for one who passes, and nobody else, with all the time that it needs to hop.
    pub fn lets_pass(&self, other: &Entry) -> bool {
        let mut passing = self.passing(other, &(0..NEVER)).peekable();
        let Some(&(first, _)) = passing.peek() else {
            return true;
        };
        let (mut alone, later) = (
            Self {
                bans: Vec::new(),
                ticks: 0..NEVER,
                ..*self
            },
            self.hop_time() - first,
        );
        (alone.hopped, alone.is_struck_in_hop) = (None, false);
        for (tick, sweep) in passing {
            alone.allow_for_body(other, sweep, tick + later..tick + later + 1);
        }
        alone.is_tenable()
    }

    /// A body hops as late as it can. Others work that out too, and so know of a hop as it begins.
    pub fn must_hop_now(&self) -> bool {
        self.first_free() == 0 && self.outlook() == [false, true]
    }

    /// For another's berth, which allows for all but the booking of the `asker`. Its owner knows of that
    /// one too as it chooses now, and hears of no other until the next tick.
    pub fn settle(&mut self, asker: &Entry) {
        let mut known = self.clone();
        known.allow_for(asker);
        if !self.is_tenable() {
            (self.hop, self.hopped, self.is_struck_in_hop) = (&[], None, false);
            self.bans.clear();
        } else if known.must_hop_now() {
            self.hopped = Some(0);
        }
        self.ban(TAKING_OFF, 0..1);
    }
}
