//! An engraved die as a closed mesh in millimetres, ready to print.

mod blank;
mod engrave;
mod mesh;
mod render;
mod slivers;
mod write;

use dicewright_core::Die;
use glam::{DAffine3, DQuat, DVec3};
use itertools::Itertools;

use crate::choice::choice;
use crate::solid::Solid;
use crate::{Error, Lettering, Reading};
pub use mesh::Mesh;

/// How to make a die. Lengths are millimetres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Face to face, or the height of a d4. `None` is the [default size](crate::default_size).
    pub size: Option<f64>,
    /// How deep the numbers are cut. The default is 0.8.
    pub depth: f64,
    /// How much a chamfer takes from each side of each face. The default, 0, leaves sharp edges.
    pub chamfer: f64,
    /// Adds a raised rim along every edge, to be sanded off a resin master.
    pub bumpers: bool,
    /// Leaves out the numbers.
    pub blank: bool,
    /// Adds the numbers as a second body that fills the engraving. Only 3MF can hold it.
    pub inlay: bool,
    /// Makes the other hand of the numbering. The numbers still read the right way round.
    pub mirror: bool,
    /// How it rests on the print bed.
    pub pose: Pose,
    /// What is written on it.
    pub lettering: Lettering,
    /// The name in a 3MF file. `None` is the shape's name.
    pub title: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: None,
            depth: 0.8,
            chamfer: 0.0,
            bumpers: false,
            blank: false,
            inlay: false,
            mirror: false,
            pose: Pose::default(),
            lettering: Lettering::default(),
            title: None,
        }
    }
}

choice! {
    /// How a die rests on the print bed.
    Pose, "pose":
    /// On the face with the lowest label.
    Face = "face",
    /// On the corner farthest from its centre.
    Point = "point",
}

choice! {
    /// A kind of file for a model. Its word is the file's extension.
    Format, "model format":
    /// Binary STL.
    Stl = "stl",
    /// 3MF.
    ThreeMf = "3mf",
    /// A shaded picture of the mesh.
    Png = "png",
}

/// A die whose mesh has been checked: closed, facing outward and in one piece.
#[derive(Clone, Debug)]
pub struct Model {
    title: String,
    size: f64,
    mesh: Mesh,
    inlay: Option<Mesh>,
    engraved: Vec<bool>,
    placement: DAffine3,
    front: render::Front,
    volume: f64,
    blank_volume: f64,
    centre_shift: f64,
    reading: Reading,
    warnings: Vec<String>,
}

/// Engraves a die and checks its mesh.
pub fn model(die: &Die, options: &Options) -> Result<Model, Error> {
    options.check()?;
    let die = &if options.mirror { die.mirrored() } else { die.clone() };
    let solid = Solid::new(die.shape(), options.size)?;
    let blank = blank::blank(&solid, options)?;
    let placed = if options.blank { Vec::new() } else { engrave::fit(die, &solid, options)? };
    let (cutter, warnings) = engrave::cutter(&solid, &blank, &placed, options.depth);

    let placement = placement(die, &solid, &blank, options.pose);
    let mesh = Mesh::new(&blank.difference(&cutter), placement);
    mesh.check(Some(1))?;
    let inlay = (options.inlay && !placed.is_empty())
        .then(|| Mesh::new(&blank.intersection(&cutter), placement));
    inlay.iter().try_for_each(|inlay| inlay.check(None))?;

    let (volume, centre) = mesh.mass();
    let (blank_volume, blank_centre) = Mesh::new(&blank, placement).mass();
    let shown = placed.iter().max_by_key(|placed| placed.label);
    let (face, up) = shown.map_or((0, glam::DVec2::Y), |placed| (placed.face, placed.up));
    let normal = solid.faces[face].normal();
    let bend = normal.angle_between(solid.faces[solid.shape.neighbors(face)[0]].normal());
    let turn = |direction| placement.transform_vector3(direction);
    Ok(Model {
        title: options.title.clone().unwrap_or_else(|| die.shape().name().into()),
        size: solid.size,
        engraved: engrave::engraved_triangles(&solid, &mesh, placement, options.depth),
        front: render::Front {
            normal: turn(normal),
            up: turn(solid.faces[face].direction(up)),
            bend,
        },
        centre_shift: centre.distance(blank_centre),
        reading: Reading::of(die.shape())?,
        mesh,
        inlay,
        placement,
        volume,
        blank_volume,
        warnings,
    })
}

/// Turns the die into its pose and moves it against the three planes through the origin.
fn placement(die: &Die, solid: &Solid, blank: &mesh::Body, pose: Pose) -> DAffine3 {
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

impl Options {
    fn check(&self) -> Result<(), Error> {
        let Self { depth, chamfer, .. } = *self;
        let cause = if !(depth.is_finite() && depth >= 0.05) {
            format!(
                "a depth of {depth} mm cannot be engraved; give --depth 0.05 or more, or --blank"
            )
        } else if !(chamfer == 0.0 || chamfer.is_finite() && chamfer >= 0.01) {
            format!(
                "a chamfer of {chamfer} mm cannot be cut; give --chamfer 0.01 or more, or 0 for none"
            )
        } else if self.bumpers && chamfer > 0.0 {
            "bumpers are sanded down to sharp edges; leave out --chamfer or --bumpers".into()
        } else if self.blank && self.inlay {
            "a blank has no numbers to inlay; leave out --blank or --inlay".into()
        } else {
            return Ok(());
        };
        Err(Error::Setting(cause))
    }
}

impl Model {
    /// The bytes of a file. STL holds one body, so it is refused for a model with an inlay.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, Error> {
        match format {
            Format::Stl if self.inlay.is_some() => Err(Error::Setting(
                "STL cannot hold a second body; write a .3mf file or leave out --inlay".into(),
            )),
            Format::Stl => Ok(write::stl(&self.mesh)),
            Format::ThreeMf => Ok(write::three_mf(&self.title, &self.mesh, self.inlay.as_ref())),
            Format::Png => Ok(render::png(self)),
        }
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

    /// Its size in millimetres, before any chamfer and without bumpers.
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

    /// What may print badly, each as one line with the mend.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
