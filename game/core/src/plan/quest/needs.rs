//! Finds the smallest sets that reach each of many things, by asking what a few sets reach.
//!
//! What is lost when one member is left out of the whole is needed. Where that is enough, it is the only
//! smallest set, and that is the usual case. Otherwise the sets are found one by one: each largest set
//! that holds none of those so far is asked about, and is shrunk if it still reaches the thing.

use super::gains::NeedSet;
use rustc_hash::FxHashMap;
use std::{hash::Hash, rc::Rc};

/// The smallest sets that reach a thing, from the smallest.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Smallest {
    pub sets: Vec<NeedSet>,
    /// There are more than were looked for.
    pub has_more: bool,
}

/// Lists all that a set reaches.
pub(super) type Oracle<'a, T, E> = &'a mut dyn FnMut(NeedSet) -> Result<Vec<T>, E>;

struct Inquiry<'a, T, E> {
    oracle: Oracle<'a, T, E>,
    whole: NeedSet,
    asked: Vec<NeedSet>,
    /// For each thing, which of those reach it, in order.
    answers: FxHashMap<T, Vec<usize>>,
}

fn members(set: NeedSet) -> impl Iterator<Item = NeedSet> {
    (0..NeedSet::BITS)
        .map(|bit| 1 << bit)
        .filter(move |bit| set & bit != 0)
}

pub(super) fn is_within(set: NeedSet, other: NeedSet) -> bool {
    set & !other == 0
}

/// Keeps those that hold no other, from the smallest.
pub(super) fn keep_smallest(sets: &mut Vec<NeedSet>) {
    sets.sort_unstable_by_key(|set| (set.count_ones(), *set));
    for set in std::mem::take(sets) {
        if !sets.iter().any(|kept| is_within(*kept, set)) {
            sets.push(set);
        }
    }
}

/// For each thing that some part of `whole` reaches, up to `most` sets.
pub(super) fn smallest_sets<T: Copy + Ord + Hash, E>(
    whole: NeedSet,
    most: impl Fn(T) -> usize,
    oracle: Oracle<T, E>,
) -> Result<Vec<(T, Rc<Smallest>)>, E> {
    let mut inquiry = Inquiry {
        oracle,
        whole,
        asked: Vec::new(),
        answers: FxHashMap::default(),
    };
    for set in [0, whole]
        .into_iter()
        .chain(members(whole).map(|one| whole & !one))
    {
        inquiry.ask(set)?;
    }
    loop {
        let (count, mut things) = (
            inquiry.asked.len(),
            Vec::from_iter(inquiry.answers.keys().copied()),
        );
        things.sort_unstable();
        // Things that the same sets reach have the same smallest ones.
        let (mut found, mut alike) = (Vec::new(), FxHashMap::<_, Rc<Smallest>>::default());
        for thing in things {
            let key = |inquiry: &Inquiry<T, E>| (inquiry.answers[&thing].clone(), most(thing));
            let known = alike.get(&key(&inquiry)).cloned();
            let smallest =
                known.map_or_else(|| inquiry.smallest(thing, most(thing)).map(Rc::new), Ok)?;
            alike.insert(key(&inquiry), smallest.clone());
            found.push((thing, smallest));
        }
        if inquiry.asked.len() == count {
            return Ok(found);
        }
    }
}

impl<T: Copy + Eq + Hash, E> Inquiry<'_, T, E> {
    fn ask(&mut self, set: NeedSet) -> Result<(), E> {
        if !self.asked.contains(&set) {
            for thing in (self.oracle)(set)? {
                let own = self.answers.entry(thing).or_default();
                own.extend((own.last() != Some(&self.asked.len())).then_some(self.asked.len()));
            }
            self.asked.push(set);
        }
        Ok(())
    }

    /// The smallest set that has been asked about, is within `set` and reaches a thing.
    fn witness(&self, thing: T, set: NeedSet) -> Option<NeedSet> {
        let reaching = self.answers[&thing].iter().map(|index| self.asked[*index]);
        (reaching.filter(|own| is_within(*own, set))).min_by_key(|own| own.count_ones())
    }

    /// Whether what has been asked shows that a set does not reach a thing.
    fn is_ruled_out(&self, thing: T, set: NeedSet) -> bool {
        self.witness(thing, set).is_none()
            && (0..self.asked.len()).any(|index| {
                is_within(set, self.asked[index])
                    && self.answers[&thing].binary_search(&index).is_err()
            })
    }

    fn reaches(&mut self, thing: T, set: NeedSet) -> Result<bool, E> {
        if self.witness(thing, set).is_none() && !self.is_ruled_out(thing, set) {
            self.ask(set)?;
        }
        Ok(self.witness(thing, set).is_some())
    }

    fn smallest(&mut self, thing: T, most: usize) -> Result<Smallest, E> {
        // Leaving out any of `cuts` leaves out a member of each set so far.
        let (mut sets, mut cuts) = (Vec::new(), vec![0]);
        let mut tried = 0;
        while let Some(cut) = cuts.get(tried) {
            let rest = self.whole & !cut;
            tried += 1;
            if !self.reaches(thing, rest)? {
                continue;
            } else if sets.len() == most {
                keep_smallest(&mut sets);
                return Ok(Smallest {
                    sets,
                    has_more: true,
                });
            }
            let start = self.witness(thing, rest).unwrap_or(rest);
            let needed = members(start)
                .filter(|one| self.is_ruled_out(thing, start & !one))
                .sum();
            let set = needed | self.shrunk(thing, needed, start & !needed)?;
            sets.push(set);
            let wider = |cut: NeedSet| {
                members(set).map(move |one| if cut & set == 0 { cut | one } else { cut })
            };
            (cuts, tried) = (cuts.into_iter().flat_map(wider).collect(), 0);
            keep_smallest(&mut cuts);
        }
        keep_smallest(&mut sets);
        Ok(Smallest {
            sets,
            has_more: false,
        })
    }

    /// As few of `spare` as reach a thing together with `kept`. All of them do.
    fn shrunk(&mut self, thing: T, kept: NeedSet, spare: NeedSet) -> Result<NeedSet, E> {
        if self.reaches(thing, kept)? {
            return Ok(0);
        } else if spare.count_ones() <= 1 {
            return Ok(spare);
        }
        let half: NeedSet = members(spare).take(spare.count_ones() as usize / 2).sum();
        let upper = self.shrunk(thing, kept | half, spare & !half)?;
        Ok(upper | self.shrunk(thing, kept | upper, half)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each thing is reached by any of its sets. Returns what was found, and how many sets were asked about.
    fn solve(size: u32, things: &[Vec<NeedSet>]) -> (Vec<Vec<NeedSet>>, usize) {
        let mut count = 0;
        let oracle = &mut |set| {
            count += 1;
            let is_reached = |id: &usize| things[*id].iter().any(|own| is_within(*own, set));
            Ok::<_, ()>((0..things.len()).filter(is_reached).collect())
        };
        let found = smallest_sets((1 << size) - 1, |_| 16, oracle).unwrap();
        (
            found.iter().map(|(_, own)| own.sets.clone()).collect(),
            count,
        )
    }

    #[test]
    fn it_finds_every_smallest_set() {
        let mut seed = 1_u64;
        let mut random = || {
            seed = seed
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            NeedSet::from(seed >> 56)
        };
        for _ in 0..200 {
            let mut thing = || Vec::from_iter((0..=random() % 4).map(|_| random() & random()));
            let mut things = vec![thing(), thing(), thing()];
            things.iter_mut().for_each(keep_smallest);
            assert_eq!(solve(8, &things).0, things);
        }
    }

    #[test]
    fn with_one_way_to_each_thing_it_asks_twice_for_each_member() {
        let chain = (0..40).map(|count| vec![(1 << count) - 1]);
        let things = Vec::from_iter(chain.chain((40..80).map(|bit| vec![1 << bit])));
        let (found, asked) = solve(80, &things);
        assert!(found == things && asked <= 2 * 80 + 2, "{asked}");
    }
}
