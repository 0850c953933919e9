//! The groups of the built-in families, worked out from a shape.
//!
//! Their order, and that of their members, decides which of several equal answers is found.

use std::collections::HashMap;

use glam::DVec3;
use itertools::Itertools;

use crate::geometry::antipodes;
use crate::{Group, On, Place, Shape, Site};

/// The groups of each of [`Family::BUILT_IN`](crate::Family::BUILT_IN).
#[derive(Debug, Default)]
pub(crate) struct BuiltIn {
    pub(crate) opposite: Vec<Group>,
    pub(crate) vertex: Vec<Group>,
    pub(crate) neighbor: Vec<Group>,
    pub(crate) edge: Vec<Group>,
    pub(crate) face: Vec<Group>,
}

impl BuiltIn {
    pub(crate) fn new(shape: &Shape, on: On) -> Self {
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
            face: Vec::new(),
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
        Self {
            neighbor: at(Site::Edge, meeting),
            face: at(Site::Face, sides),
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
