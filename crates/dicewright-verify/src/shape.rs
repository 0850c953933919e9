//! Claim: these are the places and the families that the manual defines, worked out from the faces
//! alone, and no listed family can be taken for one of them.

use std::collections::{BTreeMap, BTreeSet};

use crate::certificate::Shape;
use crate::checked::{Result, ensure};
use crate::surface::Surface;

pub(crate) const MAX_PLACES: usize = 1000;

/// The words that mean something in a rule or a goal, and so cannot name a listed family.
const TAKEN: [&str; 10] =
    ["face", "vertex", "edge", "neighbor", "moment", "odds", "spindown", "apart", "max", "none"];

/// A set of places.
pub(crate) type Group = BTreeSet<usize>;
pub(crate) type Groups = Vec<Group>;

pub(crate) struct Places {
    /// The vertices that make up each place: faces, then vertices, then edges.
    pub(crate) corners: Groups,
    pub(crate) families: BTreeMap<String, Groups>,
    /// Whether some faces would take labels, and do not.
    pub(crate) has_bare_faces: bool,
}

impl Places {
    pub(crate) fn new(shape: &Shape, on: &str) -> Result<Self> {
        let Surface { faces, vertices, edges } = Surface::new(&shape.faces)?;
        let numbered = shape.numbered_faces.unwrap_or(faces.len());
        ensure((2..=faces.len()).contains(&numbered), "too few or too many faces are numbered")?;
        let kinds = [("faces", &faces[..numbered]), ("vertices", &vertices), ("edges", &edges)];
        let kinds = kinds.into_iter().filter(|kind| on.split(',').any(|word| word == kind.0));
        let (words, labelled): (Vec<_>, Vec<_>) = kinds.unzip();
        let is_known = !words.is_empty() && words.join(",") == on;
        ensure(is_known, "the places are not faces, vertices or edges, in that order")?;
        let corners = labelled.concat();
        ensure(corners.len() <= MAX_PLACES, "there are too many places")?;

        let places_where = |test: &dyn Fn(&Group) -> bool| -> Group {
            (0..corners.len()).filter(|&place| test(&corners[place])).collect()
        };
        let mut families = BTreeMap::new();
        for (name, plural, parts) in [
            ("face", "faces", &faces),
            ("vertex", "vertices", &vertices),
            ("edge", "edges", &edges),
        ] {
            // Beside bare faces, a vertex may have no place, and an edge may lack one of its two.
            let fewest = if name == "edge" && on == "faces" { 2 } else { 1 };
            let groups = parts.iter().map(|part| places_where(&|place| are_nested(place, part)));
            if on != plural {
                families.insert(name.into(), groups.filter(|g| g.len() >= fewest).collect());
            }
        }
        let edges = BTreeSet::from_iter(&edges);
        let touch = |a: &Group, b: &Group| match (a.len(), b.len()) {
            _ if a == b => false,
            (1, 1) => edges.contains(&a.union(b).copied().collect::<Group>()),
            (2, 2) => !a.is_disjoint(b),
            (3.., 3..) => a.intersection(b).count() == 2,
            _ => are_nested(a, b),
        };
        let neighbor = Vec::from_iter(corners.iter().map(|a| places_where(&|b| touch(a, b))));
        // A coin's two faces do not touch, and so have no such family.
        let is_all_or_none = corners.len() == 2 || neighbor.iter().all(|group| !group.is_empty());
        ensure(is_all_or_none, "a place has no neighbor")?;
        families.insert("neighbor".into(), neighbor);
        let has_bare_faces = words[0] == "faces" && numbered < faces.len();
        Ok(Self { corners, families, has_bare_faces })
    }

    pub(crate) fn neighbors(&self) -> &Groups {
        &self.families["neighbor"]
    }

    /// Adds a family that the file lists.
    pub(crate) fn add(&mut self, name: &str, listed: &[Vec<usize>]) -> Result<()> {
        let groups: Groups = listed.iter().map(|group| group.iter().copied().collect()).collect();
        let is_sound = |(set, list): (&Group, &Vec<usize>)| {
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
    /// With several kinds of place it must be seen to keep each kind, by their numbers of corners.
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
        !self.has_bare_faces
            && pairs.len().checked_mul(2) == Some(images.len())
            && !images.contains(&usize::MAX)
            && self
                .corners
                .iter()
                .zip(&images)
                .all(|(own, &to)| own.len() == self.corners[to].len())
            && parts.all(|groups| {
                is_kept(groups, &images)
                    && groups.iter().all(|group| image(group, &images) != *group)
            })
    }
}

fn are_nested(a: &Group, b: &Group) -> bool {
    a.is_subset(b) || b.is_subset(a)
}

pub(crate) fn image(group: &Group, images: &[usize]) -> Group {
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
