//! The order of things as a picture: each arrow leads from a switch to what needs its flag.

use super::{
    exploration::Exploration,
    milestones::{Milestone, Prerequisites},
};
use std::fmt::Write;

pub(super) const DIAGRAM_KEY: &str = "<!-- Surefoot graph -->";
/// In pixels.
const BOX: [usize; 2] = [200, 46];
const PITCH: [usize; 2] = [260, 62];
const MARGIN: usize = 20;
const MOST_LETTERS: usize = 26;

/// Milestones that are alike in all but their names.
struct Group<'a> {
    first: &'a Milestone,
    count: usize,
    column: usize,
    row: usize,
    /// The earlier groups that it needs, each with whether every way to it does.
    sources: Vec<(usize, bool)>,
}

fn has(way: &Prerequisites, flag: &str) -> bool {
    way.flags.iter().any(|(own, _)| own == flag)
}

fn groups_of(milestones: &[Milestone]) -> Vec<Group<'_>> {
    let mut shown = Vec::from_iter(milestones.iter().filter(|own| own.kind != "checkpoint"));
    let effort = |way: &Prerequisites| way.flags.iter().map(|(_, count)| u64::from(*count)).sum();
    shown.sort_by_key(|own| own.ways.iter().map(effort).max().unwrap_or(u64::MAX));
    let mut groups = Vec::<Group>::new();
    for first in shown {
        let looks = |own: &'_ Milestone| {
            (
                own.kind,
                own.scene.clone(),
                own.gives.clone(),
                own.ways.clone(),
            )
        };
        if let Some(alike) = groups
            .iter_mut()
            .find(|own| looks(own.first) == looks(first))
        {
            alike.count += 1;
            continue;
        }
        let sources = sources_of(first, &groups);
        let column = sources
            .iter()
            .map(|(own, _)| groups[*own].column + 1)
            .max()
            .unwrap_or(0);
        let taken = Vec::from_iter(
            groups
                .iter()
                .filter(|own| own.column == column)
                .map(|own| own.row),
        );
        let beside = sources
            .iter()
            .map(|(own, _)| groups[*own].row)
            .min()
            .unwrap_or(0);
        let row = (beside..)
            .find(|row| !taken.contains(row))
            .unwrap_or(beside);
        groups.push(Group {
            first,
            count: 1,
            column,
            row,
            sources,
        });
    }
    groups
}

/// A flag gets no arrow where another flag of the same way cannot be had by that way without it.
fn sources_of(milestone: &Milestone, earlier: &[Group]) -> Vec<(usize, bool)> {
    let givers = |flag: &str| {
        Vec::from_iter(
            (0..earlier.len()).filter(|own| earlier[*own].first.gives.as_deref() == Some(flag)),
        )
    };
    let mut sources = Vec::new();
    for way in &milestone.ways {
        for (flag, _) in &way.flags {
            let implies_it = |(other, _): &(String, u32)| {
                let givers = givers(other);
                let ways = givers.iter().flat_map(|own| &earlier[*own].first.ways);
                let is_part =
                    |own: &&Prerequisites| own.flags.iter().all(|(flag, _)| has(way, flag));
                let parts = Vec::from_iter(ways.filter(is_part));
                other != flag && !parts.is_empty() && parts.iter().all(|own| has(own, flag))
            };
            if !way.flags.iter().any(implies_it) {
                let is_always = milestone.ways.iter().all(|way| has(way, flag));
                sources.extend(givers(flag).into_iter().map(|own| (own, is_always)));
            }
        }
    }
    sources.sort_unstable();
    sources.dedup();
    sources
}

fn escaped(text: &str) -> String {
    let mut short = String::from_iter(
        text.chars()
            .filter(|own| !own.is_control())
            .take(MOST_LETTERS),
    );
    short.extend((text.chars().count() > MOST_LETTERS).then_some('…'));
    crate::xml::escaped(&short)
}

impl Group<'_> {
    fn corner(&self) -> [usize; 2] {
        [
            MARGIN + self.column * PITCH[0],
            MARGIN + self.row * PITCH[1],
        ]
    }

    fn svg(&self) -> String {
        let (
            Milestone {
                name,
                kind,
                gives,
                scene,
                ..
            },
            [x, y],
            [width, height],
        ) = (self.first, self.corner(), BOX);
        let fill = match *kind {
            _ if self.first.ways.is_empty() => "#f4b0a8",
            "switch" => "#ffe9a8",
            "goal" => "#b5e8b0",
            "exit" => "#b8d8f8",
            _ => "#e4e4e8",
        };
        let title = match self.count {
            1 => name.clone(),
            count => format!("{count} × {name}"),
        };
        let role = match gives {
            _ if self.first.ways.is_empty() => "not reached".into(),
            Some(flag) => format!("gives {flag}"),
            None => kind.to_string(),
        };
        let file = scene
            .as_deref()
            .and_then(|own| std::path::Path::new(own).file_stem()?.to_str());
        let role = file.map_or(role.clone(), |file| format!("{role}, in {file}"));
        format!(
            "<g transform='translate({x} {y})'><rect width='{width}' height='{height}' rx='8' fill='{fill}' stroke='#445'/>\
             <text x='10' y='19' font-size='13' font-weight='bold'>{}</text><text x='10' y='37' font-size='12'>{}</text></g>\n",
            escaped(&title),
            escaped(&role)
        )
    }
}

impl Exploration {
    /// A graph of what needs what. None for a level with no switch.
    pub fn to_svg(&self) -> Option<String> {
        self.milestones.iter().find(|own| own.kind == "switch")?;
        let groups = groups_of(&self.milestones);
        let [width, height] = [0, 1].map(|axis| {
            let last = groups.iter().map(|own| own.corner()[axis]).max();
            last.unwrap_or(0) + BOX[axis] + MARGIN
        });
        let mut svg = format!(
            "{DIAGRAM_KEY}\n<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif'>\n\
             <marker id='tip' viewBox='0 0 8 8' refX='8' refY='4' markerWidth='6' markerHeight='6' orient='auto'>\
             <path d='M0 0L8 4L0 8z' fill='#445'/></marker>\n<rect width='100%' height='100%' fill='white'/>\n"
        );
        for group in &groups {
            for &(source, is_always) in &group.sources {
                let ([from_x, from_y], [x, y]) = (groups[source].corner(), group.corner());
                let ([from_x, from_y], y) =
                    ([from_x + BOX[0], from_y + BOX[1] / 2], y + BOX[1] / 2);
                // One that passes a column keeps to the gap under its own row.
                let (gap, half) = (PITCH[0] - BOX[0], (PITCH[0] - BOX[0]) / 2);
                let (lane, bend) = (from_y + PITCH[1] / 2, x - half);
                let (detour, level) = match x - from_x > gap {
                    true => (
                        format!(
                            "C{0} {from_y} {0} {lane} {1} {lane}H{2}",
                            from_x + half,
                            from_x + gap,
                            x - gap
                        ),
                        lane,
                    ),
                    false => (String::new(), from_y),
                };
                let dashes = if is_always {
                    ""
                } else {
                    " stroke-dasharray='5 4'"
                };
                let _ = writeln!(
                    svg,
                    "<path d='M{from_x} {from_y}{detour}C{bend} {level} {bend} {y} {x} {y}' fill='none' stroke='#445' \
                     stroke-width='1.5' marker-end='url(#tip)'{dashes}/>"
                );
            }
        }
        svg.extend(groups.iter().map(Group::svg));
        Some(svg + "</svg>\n")
    }
}
