//! A die on its way from a blank to a checked mesh.

use glam::{DAffine3, DQuat, DVec3};
use itertools::Itertools;

use super::counterweight;
use super::cut::Cut;
use super::fins::Fins;
use super::mesh::{Body, Mesh, positions};
use super::options::Options;
use crate::Error;
use crate::lettering::Placed;
use crate::sized_shape::SizedShape;

/// Its bodies are in the shape's own frame, which `turn` brings into its pose.
pub(super) struct Part {
    turn: DQuat,
    blank: Body,
    /// The blank, less what has been cut.
    die: Body,
    depths: Vec<f64>,
    inlay: Option<Body>,
    supports: Option<Body>,
}

/// A mesh, and whether each of its triangles is inside the engraving.
#[derive(Clone, Debug)]
pub(super) struct Surface {
    pub(super) mesh: Mesh,
    pub(super) engraved: Vec<bool>,
}

/// Its meshes are in their pose, against the three planes through the origin.
pub(super) struct Finished {
    pub(super) whole: Surface,
    /// The die alone, if it has supports.
    pub(super) bare: Option<Surface>,
    pub(super) inlay: Option<Mesh>,
    pub(super) placement: DAffine3,
    pub(super) depths: Vec<f64>,
    pub(super) volume: f64,
    pub(super) blank_volume: f64,
    pub(super) centre_shift: f64,
}

impl Part {
    pub(super) fn new(blank: Body, turn: DQuat) -> Self {
        let blank = blank.as_original();
        Self { turn, die: blank.clone(), blank, depths: Vec::new(), inlay: None, supports: None }
    }

    /// The motion that poses some bodies.
    fn placement<'a>(&self, bodies: impl IntoIterator<Item = &'a Body>) -> DAffine3 {
        let corners = bodies.into_iter().flat_map(positions).map(|point| self.turn * point);
        DAffine3::from_rotation_translation(self.turn, -corners.fold(DVec3::INFINITY, DVec3::min))
    }

    pub(super) fn engraved(self, solid: &SizedShape, placed: &[Placed], options: &Options) -> Self {
        let cuts = placed.iter().map(|placed| Cut::new(solid, placed)).collect_vec();
        let depths = if options.counterweight {
            let placement = self.placement([&self.blank]);
            let (volume, centre) = Mesh::new(&self.blank, placement).mass();
            let centre = placement.inverse().transform_point3(centre);
            counterweight::depths(solid, options, placed, &cuts, (volume, centre))
        } else {
            vec![options.depth; solid.numbered().len()]
        };
        let depths = placed.iter().map(|placed| depths[placed.face]).collect_vec();
        let bodies = cuts
            .iter()
            .zip(&depths)
            .flat_map(|(cut, &depth)| cut.bodies(depth, options.tolerance()));
        // The cuts are apart, so gathering them needs no boolean.
        let cutter = Body::compose(&bodies.collect_vec());
        let inlay = (options.inlay && !placed.is_empty()).then(|| self.blank.intersection(&cutter));
        Self { die: self.blank.difference(&cutter), depths, inlay, ..self }
    }

    pub(super) fn supported(self, solid: &SizedShape, fins: Option<Fins>) -> Self {
        Self {
            supports: fins.map(|fins| fins.under(solid, &self.blank, self.turn).as_original()),
            ..self
        }
    }

    pub(super) fn finished(self) -> Result<Finished, Error> {
        let uncut = || [&self.blank].into_iter().chain(&self.supports);
        let (placement, ids) =
            (self.placement(uncut()), uncut().map(Body::original_id).collect_vec());
        let surface = |body: &Body| {
            let (mesh, engraved) = Mesh::with_origins(body, placement, &ids);
            mesh.check(Some(1)).map(|()| Surface { mesh, engraved })
        };
        let die = surface(&self.die)?;
        let inlay = self.inlay.as_ref().map(|inlay| Mesh::new(inlay, placement));
        inlay.iter().try_for_each(|inlay| inlay.check(None))?;
        let ((left, centre), (all, blank_centre)) =
            (die.mesh.mass(), Mesh::new(&self.blank, placement).mass());
        let (whole, bare) = match &self.supports {
            Some(supports) => (surface(&without_voids(self.die.union(supports)))?, Some(die)),
            None => (die, None),
        };
        let (volume, centre_shift) = (whole.mesh.mass().0, centre.distance(blank_centre));
        let (blank_volume, depths) = (volume + all - left, self.depths);
        Ok(Finished { whole, bare, inlay, placement, depths, volume, blank_volume, centre_shift })
    }
}

/// Fins that meet can close in a speck of air, which is a shell of its own, and is filled.
fn without_voids(body: Body) -> Body {
    let mut shells = body.decompose();
    let size = |shell: &Body| shell.volume().abs();
    let largest = shells.iter().map(size).fold(0.0, f64::max);
    shells.retain(|shell| size(shell) > 1e-3 * largest);
    Body::compose(&shells)
}
