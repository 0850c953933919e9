//! Which faces, edges and vertices touch which. Integers only.

use std::collections::HashMap;

use itertools::Itertools;

use crate::{Error, MAX_FACES};

/// An edge of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its ends, in the direction that `faces[0]` runs along it.
    pub vertices: [usize; 2],
    /// The two faces on it, the lower index first.
    pub faces: [usize; 2],
}

/// A closed, consistently wound surface with the connectivity of a convex polyhedron.
#[derive(Clone, Debug)]
pub(crate) struct Topology {
    pub(crate) faces: Vec<Vec<usize>>,
    /// `neighbors[f][i]` lies across the side from corner `i` to corner `i + 1` of face `f`.
    pub(crate) neighbors: Vec<Vec<usize>>,
    /// The faces round each vertex, counter-clockwise.
    pub(crate) rings: Vec<Vec<usize>>,
    pub(crate) edges: Vec<Edge>,
}

/// The face on the left of each directed edge.
type Sides = HashMap<(usize, usize), usize>;

fn invalid<T>(cause: impl std::fmt::Display) -> Result<T, Error> {
    Err(Error::Shape(format!("not a polyhedron: {cause}")))
}

impl Topology {
    pub(crate) fn new(faces: Vec<Vec<usize>>) -> Result<Self, Error> {
        let sides = directed_sides(&faces)?;
        let mut neighbors = vec![Vec::new(); faces.len()];
        let mut edges = Vec::new();
        for (face, corners) in faces.iter().enumerate() {
            for (&from, &to) in corners.iter().circular_tuple_windows() {
                let Some(&other) = sides.get(&(to, from)) else {
                    return invalid(format!("the surface is open along edge {from}-{to}"));
                };
                neighbors[face].push(other);
                if face < other {
                    edges.push(Edge { vertices: [from, to], faces: [face, other] });
                }
            }
        }
        let rings = vertex_rings(&faces, &neighbors)?;
        let topology = Self { faces, neighbors, rings, edges };
        topology.check_sphere()?;
        topology.check_contacts()?;
        Ok(topology)
    }

    fn check_sphere(&self) -> Result<(), Error> {
        let mut reached = vec![false; self.faces.len()];
        let mut open = vec![0];
        while let Some(face) = open.pop() {
            if !std::mem::replace(&mut reached[face], true) {
                open.extend(&self.neighbors[face]);
            }
        }
        if reached.contains(&false) {
            return invalid("the faces form more than one piece");
        }
        if self.rings.len() + self.faces.len() != self.edges.len() + 2 {
            return invalid("the surface has a hole through it");
        }
        Ok(())
    }

    /// Two faces of a convex polyhedron meet in one vertex, in one edge, or not at all.
    fn check_contacts(&self) -> Result<(), Error> {
        for (face, corners) in self.faces.iter().enumerate() {
            let mut shared = vec![0_usize; self.faces.len()];
            for &other in corners.iter().flat_map(|&vertex| &self.rings[vertex]) {
                shared[other] += 1;
            }
            for (other, &count) in shared.iter().enumerate() {
                let sides = || self.neighbors[face].iter().filter(|&&n| n == other).count();
                if other != face && count > 1 && (count > 2 || sides() != 1) {
                    return invalid(format!("faces {face} and {other} meet in two places"));
                }
            }
        }
        Ok(())
    }
}

fn directed_sides(faces: &[Vec<usize>]) -> Result<Sides, Error> {
    let count = faces.len();
    if count > MAX_FACES {
        return Err(Error::Limit(format!("{count} faces is past the limit of {MAX_FACES}")));
    }
    if count < 4 {
        return invalid(format!("it has {count} faces and needs at least 4"));
    }
    let mut sides = Sides::new();
    for (face, corners) in faces.iter().enumerate() {
        if corners.len() < 3 || !corners.iter().all_unique() {
            return invalid(format!("face {face} needs three or more corners, all different"));
        }
        if corners.len() >= count {
            return invalid(format!("face {face} has more sides than there are other faces"));
        }
        for (&from, &to) in corners.iter().circular_tuple_windows() {
            if let Some(other) = sides.insert((from, to), face) {
                return invalid(format!(
                    "faces {other} and {face} run the same way along edge {from}-{to}"
                ));
            }
        }
    }
    Ok(sides)
}

fn vertex_rings(faces: &[Vec<usize>], neighbors: &[Vec<usize>]) -> Result<Vec<Vec<usize>>, Error> {
    // For each vertex, the face that follows each face counter-clockwise.
    let mut turns: HashMap<usize, Vec<(usize, usize)>> = HashMap::new();
    for (face, corners) in faces.iter().enumerate() {
        for (side, &next) in neighbors[face].iter().enumerate() {
            turns.entry(corners[(side + 1) % corners.len()]).or_default().push((face, next));
        }
    }
    (0..turns.len())
        .map(|vertex| {
            let Some(turns) = turns.get(&vertex) else {
                return invalid(format!("vertex {vertex} is on no face"));
            };
            let next: HashMap<usize, usize> = turns.iter().copied().collect();
            let first = turns[0].0;
            let ring: Vec<usize> =
                std::iter::successors(Some(first), |f| Some(next[f]).filter(|&f| f != first))
                    .collect();
            if ring.len() != turns.len() {
                return invalid(format!("the surface is pinched at vertex {vertex}"));
            }
            if ring.len() < 3 {
                return invalid(format!("only two faces meet at vertex {vertex}"));
            }
            Ok(ring)
        })
        .collect()
}
