//! Gives each node a name of its own, since a saved scene finds a model's nodes by name.
//!
//! Stored scenes hold the names that come out, so the rules here must not change. Those with a `+`
//! are the ones that the engine's importer gives.

use fyrox::fxhash::{FxHashMap, FxHashSet};

/// Nodes by their names and parents.
pub(super) struct Names {
    pub names: Vec<String>,
    pub parents: Vec<Option<usize>>,
}

impl Names {
    /// A node, its parent, and so on.
    fn line(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |node| self.parents[*node])
    }

    /// For each of some nodes, its ancestor at the first height where all their names differ.
    fn telling_ancestors(&self, nodes: &[usize]) -> Option<Vec<usize>> {
        let mut ancestors = nodes.to_vec();
        loop {
            for ancestor in &mut ancestors {
                *ancestor = self.parents[*ancestor]?;
            }
            let mut seen = FxHashSet::default();
            if ancestors.iter().all(|it| seen.insert(&self.names[*it])) {
                return Some(ancestors);
            }
        }
    }

    /// Numbers the namesakes that no ancestor tells apart.
    pub fn number_siblings(&mut self) {
        let mut namesakes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (node, name) in self.names.iter().enumerate() {
            let alike = self.line(node).take_while(|it| self.names[*it] == *name);
            let key = (name, alike.count());
            namesakes.entry(key).or_default().push(node);
        }
        let groups = namesakes.into_values().filter(|group| group.len() > 1);
        let unclear = groups.filter(|group| self.telling_ancestors(group).is_none());
        let mut later: Vec<_> = unclear.flat_map(|all| all.into_iter().skip(1)).collect();
        later.sort_unstable();
        self.number(&later);
    }

    /// Adds how many parents in a row have a node's name, and then a telling ancestor's name.
    pub fn add_ancestors(&mut self) {
        // An ancestor may have been renamed by then, so the map's order shows in the names.
        let mut namesakes: FxHashMap<&str, Vec<_>> = FxHashMap::default();
        for (node, name) in self.names.iter().enumerate() {
            namesakes.entry(name).or_default().push(node);
        }
        let groups: Vec<_> = namesakes.into_values().filter(|it| it.len() > 1).collect();
        for group in groups {
            let mut by_depth: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &node in &group {
                let above = self.line(node).skip(1);
                let depth = above.take_while(|it| group.binary_search(it).is_ok());
                by_depth.entry(depth.count()).or_default().push(node);
            }
            let mut endings = Vec::new();
            for (depth, nodes) in by_depth {
                endings.extend(
                    (nodes.iter().filter(|_| depth > 0)).map(|it| (*it, depth.to_string())),
                );
                let ancestors = (nodes.len() > 1).then(|| self.telling_ancestors(&nodes));
                let told = nodes.iter().zip(ancestors.flatten().unwrap_or_default());
                endings.extend(told.map(|(node, above)| (*node, self.names[above].clone())));
            }
            for (node, ending) in endings {
                self.names[node] += &format!("+{ending}");
            }
        }
    }

    /// Numbers each node whose name an earlier one has.
    pub fn number_the_rest(&mut self) {
        let mut seen = FxHashSet::default();
        let later = (0..self.names.len()).filter(|node| !seen.insert(&self.names[*node]));
        let later: Vec<_> = later.collect();
        self.number(&later);
    }

    fn number(&mut self, nodes: &[usize]) {
        let taken: FxHashSet<_> = self.names.iter().cloned().collect();
        let mut counts: FxHashMap<_, u32> = FxHashMap::default();
        for &node in nodes {
            let plain = self.names[node].clone();
            let count = counts.entry(plain.clone()).or_default();
            while taken.contains(&self.names[node]) {
                *count += 1;
                self.names[node] = format!("{plain}.{count:03}");
            }
        }
    }
}
