//! A convex polyhedron, with everything that is computed from it.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use crate::geometry::antipodes;
use crate::normals::Normals;
use crate::symmetry::{self, RIGID_TOLERANCE};
use crate::topology::Topology;
use crate::{Edge, Error, FaceMap, Flaw, FlawSpan, Geometry};

/// A convex polyhedron. Cloning is cheap.
///
/// A shape known only by which faces touch has no [`Geometry`], and so no opposite faces and no
/// moment.
#[derive(Clone, Debug)]
pub struct Shape {
    name: String,
    face_names: Option<Arc<[String]>>,
    computed: Arc<Computed>,
}

#[derive(Debug)]
struct Computed {
    topology: Topology,
    geometry: Option<Geometry>,
    opposites: Vec<Option<usize>>,
    /// How many faces take labels.
    numbered: usize,
    symmetries: OnceLock<Vec<FaceMap>>,
    normals: OnceLock<Normals>,
    all_flaws: OnceLock<FlawSpan>,
}

impl Computed {
    fn new(topology: Topology, geometry: Option<Geometry>, numbered: usize) -> Arc<Self> {
        let mut opposites = match &geometry {
            Some(geometry) => antipodes(&geometry.normal_vectors(), &topology.neighbors),
            None => vec![None; topology.faces.len()],
        };
        for (face, other) in opposites.iter_mut().enumerate() {
            other.take_if(|other| face.max(*other) >= numbered);
        }
        let (symmetries, normals, all_flaws) = Default::default();
        Arc::new(Self { topology, geometry, opposites, numbered, symmetries, normals, all_flaws })
    }
}

impl Shape {
    /// A shape whose faces list their vertices counter-clockwise seen from outside.
    pub fn new(
        name: impl Into<String>,
        vertices: Vec<[f64; 3]>,
        faces: Vec<Vec<usize>>,
    ) -> Result<Self, Error> {
        let topology = Topology::new(faces)?;
        let geometry = Geometry::new(vertices, &topology)?;
        Ok(Self::assemble(name.into(), topology, Some(geometry)))
    }

    /// A shape with no coordinates. Its vertices are numbered from 0 with no gaps.
    pub fn without_geometry(
        name: impl Into<String>,
        faces: Vec<Vec<usize>>,
    ) -> Result<Self, Error> {
        Ok(Self::assemble(name.into(), Topology::new(faces)?, None))
    }

    fn assemble(name: String, topology: Topology, geometry: Option<Geometry>) -> Self {
        let numbered = topology.faces.len();
        Self { name, face_names: None, computed: Computed::new(topology, geometry, numbered) }
    }

    /// The same shape, with labels only on this many of its faces, which are the first. The rest
    /// are bare, like the ends of a crystal, and belong to no group. They are all joined by edges,
    /// or else are the two faces of a coin.
    pub fn with_numbered_faces(self, count: usize) -> Result<Self, Error> {
        let is_one_piece = || {
            let (mut reached, mut open) = (vec![false; count], vec![0]);
            while let Some(face) = open.pop() {
                if face < count && !std::mem::replace(&mut reached[face], true) {
                    open.extend(self.neighbors(face));
                }
            }
            !reached.contains(&false)
        };
        let is_coin = count == 2 && self.computed.opposites[0] == Some(1);
        if !(is_coin || (3..=self.face_count()).contains(&count) && is_one_piece()) {
            return Err(Error::Shape(format!(
                "{count} faces cannot take the labels: from 3 to {} can, all joined by edges",
                self.face_count()
            )));
        }
        let computed = Computed::new(self.topology().clone(), self.geometry().cloned(), count);
        Ok(Self { computed, ..self })
    }

    /// The same shape with a name for each face, in face order.
    pub fn with_face_names(self, names: Vec<String>) -> Result<Self, Error> {
        if names.len() != self.face_count() || !names.iter().all_unique() {
            let faces = self.face_count();
            return Err(Error::Shape(format!("{faces} faces need {faces} different names")));
        }
        Ok(Self { face_names: Some(names.into()), ..self })
    }

    /// The same shape, with coordinates that rounding may each have moved by this much. The
    /// tolerance of the moment follows from it.
    pub fn with_precision(self, precision: f64) -> Self {
        let mut geometry = self.geometry().cloned();
        if let Some(geometry) = &mut geometry {
            geometry.precision = if precision.is_finite() { precision.max(0.0) } else { 0.0 };
        }
        let computed = Computed::new(self.topology().clone(), geometry, self.numbered_faces());
        Self { computed, ..self }
    }

    /// The same shape with its vertices elsewhere.
    pub(crate) fn with_vertices(&self, vertices: Vec<[f64; 3]>) -> Result<Self, Error> {
        let mut geometry = Geometry::new(vertices, self.topology())?;
        geometry.precision = self.geometry().map_or(0.0, Geometry::precision);
        let computed =
            Computed::new(self.topology().clone(), Some(geometry), self.numbered_faces());
        Ok(Self { computed, ..self.clone() })
    }

    /// The mirror image, with faces and vertices in the same order.
    pub fn mirrored(&self) -> Self {
        let faces = self.faces().iter().map(|face| face.iter().rev().copied().collect()).collect();
        let topology = Topology::new(faces).expect("a polyhedron's mirror image is a polyhedron");
        let geometry = self.geometry().map(|geometry| geometry.mirrored());
        Self { computed: Computed::new(topology, geometry, self.numbered_faces()), ..self.clone() }
    }

    /// The catalogue name, or the name that its file gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many faces it has.
    pub fn face_count(&self) -> usize {
        self.faces().len()
    }

    /// How many of its faces take labels: the first, and all of them unless it has bare ends.
    pub fn numbered_faces(&self) -> usize {
        self.computed.numbered
    }

    /// Whether some of its faces take no label.
    pub fn has_bare_faces(&self) -> bool {
        self.numbered_faces() < self.face_count()
    }

    /// The faces round each vertex, bare ones included.
    pub fn rings(&self) -> &[Vec<usize>] {
        &self.computed.topology.rings
    }

    /// The vertices of each face, counter-clockwise seen from outside.
    pub fn faces(&self) -> &[Vec<usize>] {
        &self.computed.topology.faces
    }

    /// The faces' names, if they have any.
    pub fn face_names(&self) -> Option<&[String]> {
        self.face_names.as_deref()
    }

    /// What a person calls a face: its name, or else its 0-based index.
    pub fn face_name(&self, face: usize) -> String {
        self.face_names().map_or_else(|| face.to_string(), |names| names[face].clone())
    }

    /// The faces next to a face, counter-clockwise. Entry `i` lies across the side from corner
    /// `i` to corner `i + 1`.
    pub fn neighbors(&self, face: usize) -> &[usize] {
        &self.computed.topology.neighbors[face]
    }

    /// The face parallel to a face, to within half a degree, if both take labels.
    pub fn opposite(&self, face: usize) -> Option<usize> {
        self.computed.opposites[face]
    }

    /// Its edges, in the order in which its faces first reach them.
    pub fn edges(&self) -> &[Edge] {
        &self.computed.topology.edges
    }

    /// Its coordinates, if they are known.
    pub fn geometry(&self) -> Option<&Geometry> {
        self.computed.geometry.as_ref()
    }

    /// Its rotations and reflections, the identity first.
    ///
    /// With coordinates, each brings every vertex within 0.5% of the radius of another. Without,
    /// they are all the maps that keep the faces' contacts.
    pub fn symmetries(&self) -> &[FaceMap] {
        self.computed.symmetries.get_or_init(|| {
            let all = self.maps_onto(self);
            let Some(geometry) = self.geometry() else { return all };
            let points = geometry.unit_vertices();
            let misfit = |map: &FaceMap| symmetry::misfit(&points, |v| points[map.vertex(v)]);
            symmetry::subgroup_within(self.topology(), all, RIGID_TOLERANCE, misfit)
        })
    }

    /// Whether its symmetries carry every numbered face to every other, as on a fair die.
    pub fn is_fair(&self) -> bool {
        self.symmetries().iter().map(|map| map.face(0)).unique().count() == self.numbered_faces()
    }

    /// Every way to pair its faces with another shape's that keeps their contacts, and which are
    /// bare. Coordinates play no part.
    pub fn maps_onto(&self, other: &Shape) -> Vec<FaceMap> {
        let mut maps = symmetry::isomorphisms(self.topology(), other.topology());
        let count = self.numbered_faces();
        maps.retain(|map| {
            count == other.numbered_faces() && (0..count).all(|f| map.face(f) < count)
        });
        maps
    }

    /// The normals that the moment and the flaws are measured with: those of the numbered faces,
    /// made exactly symmetric where only rounding has kept them from it.
    pub fn true_normals(&self) -> Option<Vec<[f64; 3]>> {
        Some(self.normals()?.vectors.iter().map(|normal| normal.to_array()).collect())
    }

    /// The patterns of chances that these flaws together can give it, if it has coordinates.
    pub fn flaw_span(&self, flaws: &[Flaw]) -> Option<FlawSpan> {
        Some(FlawSpan::new(self.normals()?, flaws))
    }

    pub(crate) fn all_flaws(&self) -> Option<&FlawSpan> {
        let normals = self.normals()?;
        Some(self.computed.all_flaws.get_or_init(|| FlawSpan::new(normals, &Flaw::ALL)))
    }

    pub(crate) fn normals(&self) -> Option<&Normals> {
        let (geometry, topology) = (self.geometry()?, self.topology());
        Some(self.computed.normals.get_or_init(|| {
            let mut normals = Normals::new(geometry, topology, self.symmetries());
            normals.vectors.truncate(self.numbered_faces());
            normals
        }))
    }

    pub(crate) fn topology(&self) -> &Topology {
        &self.computed.topology
    }
}
