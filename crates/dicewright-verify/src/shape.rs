//! The places of a polyhedron and their families of groups, from its faces alone.

use std::collections::{BTreeMap, BTreeSet};

use crate::certificate::Shape;
use crate::checked::{Result, ensure, invalid};
use crate::surface::Surface;

pub(crate) const MAX_PLACES: usize = 1000;

/// The words that mean something in a rule or a goal, and so cannot name a listed family.
const TAKEN: [&str; 10] =
    ["face", "vertex", "edge", "neighbor", "moment", "odds", "spindown", "apart", "max", "none"];

/// Each group is a set of places.
pub(crate) type Groups = Vec<BTreeSet<usize>>;

pub(crate) struct Places {
    /// The vertices that make up each place.
    pub(crate) corners: Groups,
    pub(crate) families: BTreeMap<String, Groups>,
}

impl Places {
    pub(crate) fn new(shape: &Shape, on: &str) -> Result<Self> {
        let Surface { faces, vertices, edges } = Surface::new(&shape.faces)?;

        // Places are neighbors when a part of the kind `link` meets them both.
        let parts = [("face", faces), ("vertex", vertices), ("edge", edges)];
        let (own, link) = match on {
            "faces" => (0, "edge"),
            "vertices" => (1, "edge"),
            "edges" => (2, "vertex"),
            _ => return Err(invalid("the places are not faces, vertices or edges")),
        };
        let mut corners = parts[own].1.clone();
        if let Some(count) = shape.numbered_faces.filter(|_| on == "faces") {
            ensure((3..=corners.len()).contains(&count), "too few or too many faces are numbered")?;
            corners.truncate(count);
        }
        ensure(corners.len() <= MAX_PLACES, "there are too many places")?;
        let meeting = |part: &BTreeSet<usize>| {
            (0..corners.len())
                .filter(|&p| corners[p].is_subset(part) || corners[p].is_superset(part))
                .collect()
        };
        let others = parts.iter().filter(|(name, _)| *name != parts[own].0);
        let mut families: BTreeMap<String, Groups> = others
            .map(|(name, parts)| (name.to_string(), parts.iter().map(meeting).collect()))
            .collect();
        // Beside bare faces, a vertex may have no place, and an edge may lack one of its two.
        for (name, groups) in &mut families {
            groups.retain(|group| group.len() >= if name == "edge" { 2 } else { 1 });
        }
        let neighbors = |place: usize| {
            let links = families[link].iter().filter(|group| group.contains(&place));
            links.flatten().copied().filter(|&other| other != place).collect()
        };
        let neighbor: Groups = (0..corners.len()).map(neighbors).collect();
        ensure(neighbor.iter().all(|group| !group.is_empty()), "a place has no neighbor")?;
        families.insert("neighbor".into(), neighbor);
        Ok(Self { corners, families })
    }

    /// Adds a family that the file lists.
    pub(crate) fn add(&mut self, name: &str, listed: &[Vec<usize>]) -> Result<()> {
        let groups: Groups = listed.iter().map(|group| group.iter().copied().collect()).collect();
        let is_sound = |(set, list): (&BTreeSet<usize>, &Vec<usize>)| {
            set.len() == list.len() && set.last().is_some_and(|&last| last < self.corners.len())
        };
        ensure(groups.iter().zip(listed).all(is_sound), "a group is empty, or has a wrong place")?;
        // The commands ignore letter case, and take "neighbour" for "neighbor".
        let is_word = !name.is_empty()
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            && name == name.to_lowercase().replace("neighbour", "neighbor");
        let is_new = !TAKEN.contains(&name);
        self.families.insert(name.into(), groups);
        ensure(is_word && is_new, "a listed family has a name that it may not have")
    }

    /// Whether `opposite` pairs each place with its image through the centre. That is the one
    /// symmetry of a polyhedron that is its own inverse and moves every vertex, edge and face.
    pub(crate) fn has_true_opposites(&self) -> bool {
        let (mut images, pairs) =
            (vec![usize::MAX; self.corners.len()], self.families.get("opposite"));
        let pairs = pairs.map_or(&[][..], Vec::as_slice);
        for (&a, &b) in pairs
            .iter()
            .filter_map(|pair| pair.first().zip(pair.last()).filter(|_| pair.len() == 2))
        {
            (images[a], images[b]) = (b, a);
        }
        let mut parts =
            ["face", "vertex", "edge"].into_iter().filter_map(|name| self.families.get(name));
        pairs.len().checked_mul(2) == Some(images.len())
            && !images.contains(&usize::MAX)
            && parts.all(|groups| {
                is_kept(groups, &images)
                    && groups.iter().all(|group| image(group, &images) != *group)
            })
    }
}

fn image(group: &BTreeSet<usize>, images: &[usize]) -> BTreeSet<usize> {
    group.iter().map(|&place| images[place]).collect()
}

/// Whether a map of the places takes a family onto itself.
pub(crate) fn is_kept(groups: &Groups, images: &[usize]) -> bool {
    let (mut before, mut after) =
        (groups.clone(), Vec::from_iter(groups.iter().map(|group| image(group, images))));
    before.sort_unstable();
    after.sort_unstable();
    before == after
}
