//! An engraved die as a closed mesh in millimetres, ready to print.
//!
//! It is made in steps: a `blank` is turned into its `pose`, `engrave`d, and stood on any `fins`.

mod blank;
mod counterweight;
mod cut;
mod engrave;
mod fins;
mod glb;
mod mesh;
mod obj;
mod options;
mod part;
mod plate;
mod pose;
mod render;
mod rounding;
mod slivers;
mod stl;
mod strokes;
mod three_mf;
mod widths;

use dicewright_core::Setting::{Depth, Inlay};
use dicewright_core::{Die, Need};
use glam::{DAffine3, Mat3, Vec3Swizzles};
use itertools::Itertools;

use crate::lettering::Placed;
use crate::sized_shape::SizedShape;
use crate::{Colour, Error, Reading};
pub use fins::Fins;
pub use mesh::Mesh;
pub use options::{Format, Options, Pose, Slicer};
use part::{Part, Surface};
pub use plate::Bed;
pub use strokes::Fineness;

/// A die whose mesh has been checked: closed, facing outward and in one piece.
#[derive(Clone, Debug)]
pub struct Model {
    title: String,
    size: f64,
    /// What is printed.
    whole: Surface,
    /// The same without its supports, if it has any.
    bare: Option<Surface>,
    inlay: Option<Mesh>,
    skin: obj::Skin,
    placement: DAffine3,
    resting_view: Mat3,
    portrait: Mat3,
    colours: [Colour; 2],
    slicer: Slicer,
    bed: Option<Bed>,
    faces: Vec<glb::Face>,
    depths: Vec<f64>,
    volume: f64,
    blank_volume: f64,
    centre_shift: f64,
    fineness: Fineness,
    reading: Reading,
    warnings: Vec<String>,
}

/// A file, and any that must go beside it.
pub struct Files {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The extension and the content of each of those.
    pub beside: Vec<(&'static str, Vec<u8>)>,
}

/// Engraves a die and checks its mesh.
pub fn model(die: &Die, options: &Options) -> Result<Model, Error> {
    let (die, solid) = &sized(die, options)?;
    let blank::Blank { body, size } = blank::blank(solid, options)?;
    let placed = if options.blank { Vec::new() } else { engrave::fit(die, solid, options)? };
    let part = Part::new(body, pose::turn(die, solid, options))
        .engraved(solid, &placed, options)
        .supported(solid, options.fins)
        .finished()?;
    options.bed.iter().try_for_each(|bed| bed.check_holds(part.whole.mesh.extent().xy()))?;

    let fineness = strokes::fineness(die, solid, options, &placed);
    let mut warnings = fineness.warnings.clone();
    if !options.blank {
        warnings.extend(options.lettering.warnings(die));
    }
    if options.counterweight && part.centre_shift >= counterweight::BALANCED {
        warnings.push(format!(
            "no printable depths balance this engraving, and the centre of mass is still {:.4} mm off; try a greater {Depth}, or labels with more even ink",
            part.centre_shift
        ));
    }
    let part::Finished {
        whole,
        bare,
        inlay,
        placement,
        depths,
        volume,
        blank_volume,
        centre_shift,
    } = part;
    Ok(Model {
        title: options.title.clone().unwrap_or_else(|| die.shape().name().into()),
        skin: obj::Skin::new(solid, &placed, placement),
        resting_view: pose::resting_view(solid, &placed, placement, options),
        portrait: pose::portrait(solid, &placed, placement),
        colours: options.lettering.colours(),
        faces: glb::faces(die, solid, &options.lettering, placement),
        reading: options.lettering.reading(die.shape())?,
        slicer: options.slicer,
        bed: options.bed,
        size,
        whole,
        bare,
        inlay,
        placement,
        depths,
        volume,
        blank_volume,
        centre_shift,
        fineness,
        warnings,
    })
}

/// The hand of the die that is made, and its shape at its size.
fn sized(die: &Die, options: &Options) -> Result<(Die, SizedShape), Error> {
    options.check()?;
    die.check("a model", &[Need::Faces])?;
    let die = if options.mirror { die.mirrored() } else { die.clone() };
    let solid = SizedShape::new(die.shape(), options.size)?;
    Ok((die, solid))
}

/// The same, with its labels just as a model would have them.
pub(crate) fn lay_out(
    die: &Die,
    options: &Options,
) -> Result<(Die, SizedShape, Vec<Placed>), Error> {
    let (die, solid) = sized(die, options)?;
    let placed = if options.blank { Vec::new() } else { engrave::fit(&die, &solid, options)? };
    Ok((die, solid, placed))
}

/// 3MF files that hold these dice between them, laid out for the first one's bed and slicer.
pub fn plates(title: &str, models: &[&Model]) -> Result<Vec<Vec<u8>>, Error> {
    let Some(&&Model { bed, slicer, .. }) = models.first() else { return Ok(Vec::new()) };
    let sizes = models.iter().map(|model| model.mesh().extent().xy()).collect_vec();
    bed.iter().cartesian_product(&sizes).try_for_each(|(bed, &size)| bed.check_holds(size))?;
    let write = |plate: Vec<(usize, _)>| {
        let objects = plate.into_iter().map(|(die, place)| (models[die].object(), place));
        three_mf::write(title, &objects.collect_vec(), slicer)
    };
    Ok(plate::arrange(&sizes, bed).into_iter().map(write).collect())
}

/// A PNG picture of dice side by side, all to one scale, each with its highest label in front.
pub fn group_picture(models: &[Model]) -> Vec<u8> {
    let sights = models
        .iter()
        .map(|model| model.sight(model.bare.as_ref().unwrap_or(&model.whole), model.portrait));
    render::png(&sights.collect_vec(), 400)
}

impl Model {
    /// The bytes of a file. STL holds one body, so it is refused for a model with an inlay. An OBJ
    /// file is taken to be called `die.obj`.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.write_as("die", format).map(|files| files.bytes)
    }

    /// The same for a file with this name before its extension, with any that go beside it.
    pub fn write_as(&self, stem: &str, format: Format) -> Result<Files, Error> {
        let bytes = match format {
            Format::Stl if self.inlay.is_some() => {
                let cause = format!(
                    "STL cannot hold a second body; write a .3mf file or leave out {Inlay}"
                );
                return Err(Error::Setting(cause));
            }
            Format::Stl => stl::write(self.mesh()),
            Format::ThreeMf => plates(&self.title, &[self])?.concat(),
            Format::Png => {
                let back = Mat3::from_rotation_y(std::f32::consts::PI) * self.resting_view;
                render::png(
                    &[self.resting_view, back].map(|turn| self.sight(&self.whole, turn)),
                    700,
                )
            }
            Format::Glb => {
                let centre = self.placement.translation.as_vec3();
                glb::write(&self.object(), self.engraved(), centre, &self.faces, self.reading)
            }
            Format::Obj => self.skin.obj(stem, &self.faces, self.reading),
        };
        let beside = (format == Format::Obj).then(|| self.skin.companions(stem, self.colours));
        Ok(Files { bytes, beside: beside.unwrap_or_default() })
    }

    fn object(&self) -> three_mf::Object<'_> {
        three_mf::Object {
            name: &self.title,
            die: self.mesh(),
            inlay: self.inlay.as_ref(),
            colours: self.colours,
        }
    }

    fn sight<'a>(&self, Surface { mesh, engraved }: &'a Surface, turn: Mat3) -> render::Sight<'a> {
        render::Sight {
            mesh,
            engraved,
            centre: self.placement.translation.as_vec3(),
            colours: self.colours,
            turn,
        }
    }

    /// The depths of its shallowest and deepest cuts, if it has any.
    pub fn depth_range(&self) -> Option<(f64, f64)> {
        self.depths.iter().copied().minmax().into_option()
    }

    /// The engraved die, with any fins. It rests on z = 0, and no coordinate is negative.
    pub fn mesh(&self) -> &Mesh {
        &self.whole.mesh
    }

    /// The numbers as a second body, if that was asked for.
    pub fn inlay(&self) -> Option<&Mesh> {
        self.inlay.as_ref()
    }

    /// Whether each triangle of the mesh is inside the engraving, where paint would go.
    pub fn engraved(&self) -> &[bool] {
        &self.whole.engraved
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

    /// Its volume in cubic millimetres, with any fins and without any inlay.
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

    /// The colours of its body and of its labels.
    pub fn colours(&self) -> [Colour; 2] {
        self.colours
    }

    /// How fine its lettering is.
    pub fn fineness(&self) -> &Fineness {
        &self.fineness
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
