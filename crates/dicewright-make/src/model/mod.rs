//! An engraved die as a closed mesh in millimetres, ready to print.

mod blank;
mod counterweight;
mod cut;
mod engrave;
mod glb;
mod mesh;
mod options;
mod render;
mod rounding;
mod slivers;
mod stl;
mod strokes;
mod three_mf;

use dicewright_core::Setting::{Depth, Inlay};
use dicewright_core::{Die, Need};
use glam::{DAffine3, DQuat, DVec3};
use itertools::Itertools;

use crate::lettering::Placed;
use crate::sized_shape::SizedShape;
use crate::{Error, Reading};
use cut::Cut;
pub use mesh::Mesh;
pub use options::{Format, Options, Pose, Slicer};

/// A die whose mesh has been checked: closed, facing outward and in one piece.
#[derive(Clone, Debug)]
pub struct Model {
    title: String,
    size: f64,
    mesh: Mesh,
    inlay: Option<Mesh>,
    engraved: Vec<bool>,
    placement: DAffine3,
    view: glam::Mat3,
    slicer: Slicer,
    faces: Vec<glb::Face>,
    depths: Vec<f64>,
    volume: f64,
    blank_volume: f64,
    centre_shift: f64,
    reading: Reading,
    warnings: Vec<String>,
}

/// Engraves a die and checks its mesh.
pub fn model(die: &Die, options: &Options) -> Result<Model, Error> {
    options.check()?;
    die.check("a model", &[Need::Faces])?;
    let die = &if options.mirror { die.mirrored() } else { die.clone() };
    let solid = SizedShape::new(die.shape(), options.size)?;
    let blank::Blank { body: blank, size } = blank::blank(&solid, options)?;
    let blank = blank.as_original();
    let placement = placement(die, &solid, &blank, options.pose);
    let (blank_volume, blank_centre) = Mesh::new(&blank, placement).mass();

    let placed = if options.blank { Vec::new() } else { engrave::fit(die, &solid, options)? };
    let cuts = placed.iter().map(|placed| Cut::new(&solid, placed)).collect_vec();
    let depths = if options.counterweight {
        let centre = placement.inverse().transform_point3(blank_centre);
        counterweight::depths(&solid, options, &placed, &cuts, (blank_volume, centre))
    } else {
        vec![options.depth; solid.numbered().len()]
    };
    let depths = placed.iter().map(|placed| depths[placed.face]).collect_vec();
    let bodies =
        cuts.iter().zip(&depths).flat_map(|(cut, &depth)| cut.bodies(depth, options.tolerance()));
    // The cuts are apart, so gathering them needs no boolean.
    let cutter = mesh::Body::compose(&bodies.collect_vec());

    let (mesh, engraved) =
        Mesh::with_origins(&blank.difference(&cutter), placement, blank.original_id());
    mesh.check(Some(1))?;
    let inlay = (options.inlay && !placed.is_empty())
        .then(|| Mesh::new(&blank.intersection(&cutter), placement));
    inlay.iter().try_for_each(|inlay| inlay.check(None))?;

    let (volume, centre) = mesh.mass();
    let centre_shift = centre.distance(blank_centre);
    let mut warnings = Vec::from_iter(strokes::warning(die, &solid, options, &placed));
    if !options.blank {
        warnings.extend(options.lettering.warnings(die));
    }
    if options.counterweight && centre_shift >= counterweight::BALANCED {
        warnings.push(format!(
            "no printable depths balance this engraving, and the centre of mass is still {centre_shift:.4} mm off; try a greater {Depth}, or labels with more even ink"
        ));
    }
    Ok(Model {
        title: options.title.clone().unwrap_or_else(|| die.shape().name().into()),
        view: view(&solid, &placed, placement, options.pose),
        faces: glb::faces(die, &solid, &options.lettering, placement),
        reading: options.lettering.reading(die.shape())?,
        slicer: options.slicer,
        size,
        engraved,
        depths,
        centre_shift,
        mesh,
        inlay,
        placement,
        volume,
        blank_volume,
        warnings,
    })
}

/// One 3MF file with the dice in rows, laid out for the first one's slicer.
pub fn plate(title: &str, models: &[Model]) -> Vec<u8> {
    let slicer = models.first().map(|model| model.slicer).unwrap_or_default();
    three_mf::write(title, &models.iter().map(Model::object).collect_vec(), slicer)
}

/// A PNG picture of dice side by side, all to one scale.
pub fn group_picture(models: &[Model]) -> Vec<u8> {
    render::png(&models.iter().map(|model| model.sight(model.view)).collect_vec(), 400)
}

/// The turn that shows the die as it rests, with its uppermost label the right way up.
fn view(solid: &SizedShape, placed: &[Placed], placement: DAffine3, pose: Pose) -> glam::Mat3 {
    let normal = |face: usize| placement.transform_vector3(solid.faces[face].normal());
    let shown = placed.iter().max_by_key(|placed| {
        let up = placement.transform_vector3(solid.faces[placed.face].direction(placed.up));
        (
            (normal(placed.face).z * 100.0).round() as i64,
            (up.z * 100.0).round() as i64,
            placed.label,
        )
    });
    let (face, up) = shown.map_or((0, glam::DVec2::Y), |placed| (placed.face, placed.up));
    let (normal, up) = (normal(face), placement.transform_vector3(solid.faces[face].direction(up)));
    let side = if normal.z.abs() > 0.95 { -up } else { normal };
    let rise = if pose == Pose::Point { 0.2 } else { 0.25 + 0.8 * normal.z.abs() };
    render::turn(side.truncate().to_angle() as f32 + 0.3, rise as f32)
}

/// Turns the die into its pose and moves it against the three planes through the origin.
fn placement(die: &Die, solid: &SizedShape, blank: &mesh::Body, pose: Pose) -> DAffine3 {
    let down = match pose {
        Pose::Face => solid.faces[die.labels().iter().position_min().unwrap_or(0)].normal(),
        Pose::Point => {
            // Where every corner is as far out, as on a d10, the first is a pole.
            let far = (1.0 - 1e-9) * solid.radius();
            solid.vertices.iter().find(|v| v.length() >= far).map_or(DVec3::Z, |v| v.normalize())
        }
    };
    let turn = DAffine3::from_quat(DQuat::from_rotation_arc(down, DVec3::NEG_Z));
    let corners = mesh::positions(blank).into_iter().map(|point| turn.transform_point3(point));
    DAffine3::from_translation(-corners.fold(DVec3::INFINITY, DVec3::min)) * turn
}

impl Model {
    /// The bytes of a file. STL holds one body, so it is refused for a model with an inlay.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, Error> {
        match format {
            Format::Stl if self.inlay.is_some() => Err(Error::Setting(format!(
                "STL cannot hold a second body; write a .3mf file or leave out {Inlay}"
            ))),
            Format::Stl => Ok(stl::write(&self.mesh)),
            Format::ThreeMf => Ok(three_mf::write(&self.title, &[self.object()], self.slicer)),
            Format::Png => {
                let back = glam::Mat3::from_rotation_y(std::f32::consts::PI) * self.view;
                Ok(render::png(&[self.sight(self.view), self.sight(back)], 700))
            }
            Format::Glb => {
                let centre = self.placement.translation.as_vec3();
                Ok(glb::write(&self.object(), &self.engraved, centre, &self.faces, self.reading))
            }
        }
    }

    fn object(&self) -> three_mf::Object<'_> {
        three_mf::Object { name: &self.title, die: &self.mesh, inlay: self.inlay.as_ref() }
    }

    fn sight(&self, turn: glam::Mat3) -> render::Sight<'_> {
        let centre = self.placement.translation.as_vec3();
        render::Sight { mesh: &self.mesh, engraved: &self.engraved, centre, turn }
    }

    /// The depths of its shallowest and deepest cuts, if it has any.
    pub fn depth_range(&self) -> Option<(f64, f64)> {
        self.depths.iter().copied().minmax().into_option()
    }

    /// The engraved die. It rests on z = 0, and no coordinate is negative.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The numbers as a second body, if that was asked for.
    pub fn inlay(&self) -> Option<&Mesh> {
        self.inlay.as_ref()
    }

    /// Whether each triangle of the mesh is inside the engraving, where paint would go.
    pub fn engraved(&self) -> &[bool] {
        &self.engraved
    }

    /// The columns of the rigid motion that poses the die: where the shape's x, y and z axes
    /// point in the mesh, then where its centre of mass is.
    pub fn placement(&self) -> [[f64; 3]; 4] {
        self.placement.to_cols_array_2d()
    }

    /// Its size in millimetres, with sharp edges and without bumpers.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// Its volume in cubic millimetres, without any inlay.
    pub fn volume(&self) -> f64 {
        self.volume
    }

    /// Its volume before engraving.
    pub fn blank_volume(&self) -> f64 {
        self.blank_volume
    }

    /// How far the engraving moved the centre of mass, in millimetres.
    pub fn centre_shift(&self) -> f64 {
        self.centre_shift
    }

    /// How to read a roll.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// What may print badly, and the [lettering's warnings](crate::Lettering::warnings).
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
