//! The groups of the built-in families, worked out from a shape.
//!
//! Their order, and that of their members, decides which of several equal answers is found.

use std::collections::HashMap;

use glam::DVec3;
use itertools::Itertools;

use crate::geometry::antipodes;
use crate::{Edge, Group, Kinds, On, Place, Shape, Site};

/// The groups of each of [`Family::BUILT_IN`](crate::Family::BUILT_IN).
#[derive(Debug, Default)]
pub(crate) struct BuiltIn {
    pub(crate) opposite: Vec<Group>,
    pub(crate) vertex: Vec<Group>,
    pub(crate) neighbor: Vec<Group>,
    pub(crate) edge: Vec<Group>,
    pub(crate) face: Vec<Group>,
    /// The edges round each face, if edges take labels.
    pub(crate) sides: Vec<Vec<usize>>,
}

/// How many sites of a kind can take a label.
pub(crate) fn count(shape: &Shape, kind: On) -> usize {
    match kind {
        On::Faces => shape.numbered_faces(),
        On::Vertices => shape.rings().len(),
        On::Edges => shape.edges().len(),
    }
}

impl BuiltIn {
    pub(crate) fn new(shape: &Shape, kinds: Kinds) -> Self {
        kinds.single().map_or_else(|| Self::of_several(shape, kinds), |on| Self::of_one(shape, on))
    }

    /// A site's group holds its own place, if it has one, and those of other kinds that touch it.
    /// A place's neighbors are those too, with the neighbors of its own kind.
    fn of_several(shape: &Shape, kinds: Kinds) -> Self {
        let empty = |site, count| at(site, std::iter::repeat_n(Vec::new(), count));
        let mut all = Self {
            vertex: empty(Site::Vertex, shape.rings().len()),
            edge: empty(Site::Edge, shape.edges().len()),
            face: empty(Site::Face, shape.face_count()),
            ..Self::default()
        };
        for kind in kinds.each() {
            let (mut one, first) = (Self::of_one(shape, kind), all.neighbor.len());
            if kind == On::Faces {
                let numbered = |edge: &Edge| {
                    edge.faces.into_iter().filter(|&f| f < count(shape, kind)).collect()
                };
                one.edge = at(Site::Edge, shape.edges().iter().map(numbered));
            }
            let moved = |group: &Group| Group {
                members: group.iter().map(|place| Place(first + place.0)).collect(),
                site: group.site,
            };
            all.opposite.extend(one.opposite.iter().map(moved));
            all.neighbor.extend(one.neighbor.iter().map(moved));
            let itself =
                |index| Group { members: vec![Place(index)], site: Some(Site::new(kind, index)) };
            let own = (0..count(shape, kind)).map(itself).collect_vec();
            for group in [&own, &one.vertex, &one.edge, &one.face].into_iter().flatten() {
                all.group_at(group).members.extend(moved(group).members);
            }
            all.sides.append(&mut one.sides);
        }
        for place in 0..all.neighbor.len() {
            let touching = all.group_at(&all.neighbor[place].clone()).members.clone();
            all.neighbor[place]
                .members
                .extend(touching.into_iter().filter(|other| other.0 != place));
        }
        all
    }

    /// The group of `vertex`, `edge` or `face` that has the same site as another.
    fn group_at(&mut self, other: &Group) -> &mut Group {
        match other.site.expect("only a pair of opposites has no site") {
            Site::Face(index) => &mut self.face[index],
            Site::Vertex(index) => &mut self.vertex[index],
            Site::Edge(index) => &mut self.edge[index],
        }
    }

    fn of_one(shape: &Shape, on: On) -> Self {
        let mut families = match on {
            On::Faces => return Self::of_faces(shape),
            On::Vertices => Self::of_vertices(shape),
            On::Edges => Self::of_edges(shape),
        };
        if let Some(directions) = directions(shape, on) {
            let indices = |group: &Group| group.iter().map(|place| place.0).collect_vec();
            let neighbors = families.neighbor.iter().map(indices).collect_vec();
            families.opposite = pairs(antipodes(&directions, &neighbors));
        }
        families
    }

    /// Bare faces are left out, and so are their edges and any vertex that has no other face.
    fn of_faces(shape: &Shape) -> Self {
        let count = shape.numbered_faces();
        let kept = |faces: &[usize]| faces.iter().copied().filter(|&f| f < count).collect_vec();
        let mut vertex = at(Site::Vertex, shape.rings().iter().map(|ring| kept(ring)));
        let mut edge = at(Site::Edge, shape.edges().iter().map(|edge| kept(&edge.faces)));
        vertex.retain(|group| !group.is_empty());
        edge.retain(|group| group.len() == 2);
        Self {
            opposite: pairs((0..count).map(|face| shape.opposite(face))),
            neighbor: at(Site::Face, (0..count).map(|face| kept(shape.neighbors(face)))),
            vertex,
            edge,
            ..Self::default()
        }
    }

    fn of_vertices(shape: &Shape) -> Self {
        let ends = |edge: usize| shape.edges()[edge].vertices;
        let joined = edges_at_vertices(shape).into_iter().enumerate().map(|(vertex, edges)| {
            edges.into_iter().map(|edge| ends(edge)[0] + ends(edge)[1] - vertex).collect()
        });
        Self {
            neighbor: at(Site::Vertex, joined),
            edge: at(Site::Edge, shape.edges().iter().map(|edge| edge.vertices.into())),
            face: at(Site::Face, shape.faces().iter().cloned()),
            ..Self::default()
        }
    }

    fn of_edges(shape: &Shape) -> Self {
        let at_vertices = edges_at_vertices(shape);
        let meeting = shape.edges().iter().enumerate().map(|(index, edge)| {
            let at_ends = edge.vertices.iter().flat_map(|&vertex| &at_vertices[vertex]);
            at_ends.copied().filter(|&other| other != index).collect()
        });
        let between: HashMap<_, _> = shape.edges().iter().map(|e| e.faces).zip(0..).collect();
        let sides = (0..shape.face_count()).map(|face| {
            let side = |&other: &usize| between[&[face.min(other), face.max(other)]];
            shape.neighbors(face).iter().map(side).collect()
        });
        let sides: Vec<Vec<usize>> = sides.collect();
        Self {
            neighbor: at(Site::Edge, meeting),
            face: at(Site::Face, sides.iter().cloned()),
            sides,
            vertex: at(Site::Vertex, at_vertices.iter().cloned()),
            ..Self::default()
        }
    }
}

/// The unit vector from the centre to each place, or each face's normal.
pub(crate) fn directions(shape: &Shape, on: On) -> Option<Vec<DVec3>> {
    let geometry = shape.geometry()?;
    let points = geometry.unit_vertices();
    let middles = shape.edges().iter().map(|e| points[e.vertices[0]] + points[e.vertices[1]]);
    Some(match on {
        On::Faces => geometry.normal_vectors()[..shape.numbered_faces()].to_vec(),
        On::Vertices => points.iter().map(|point| point.normalize()).collect(),
        On::Edges => middles.map(DVec3::normalize).collect(),
    })
}

/// A group at each site of one kind, in turn.
fn at(site: fn(usize) -> Site, lists: impl Iterator<Item = Vec<usize>>) -> Vec<Group> {
    let group = |(index, list): (usize, Vec<usize>)| Group {
        members: list.into_iter().map(Place).collect(),
        site: Some(site(index)),
    };
    lists.enumerate().map(group).collect()
}

fn pairs(opposites: impl IntoIterator<Item = Option<usize>>) -> Vec<Group> {
    let pair = |(a, b): (usize, Option<usize>)| {
        b.filter(|&b| a < b).map(|b| Group { members: vec![Place(a), Place(b)], site: None })
    };
    opposites.into_iter().enumerate().filter_map(pair).collect()
}

fn edges_at_vertices(shape: &Shape) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); shape.rings().len()];
    for (index, edge) in shape.edges().iter().enumerate() {
        edge.vertices.iter().for_each(|&vertex| groups[vertex].push(index));
    }
    groups
}
