//! The settings of a model.

use dicewright_core::Setting::{
    Blank, Bumpers, Chamfer, Counterweight, Depth, Inlay, Margin, Round,
};

use crate::choice::choice;
use crate::{Error, Lettering};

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
    /// The radius of its edges and corners. The default, 0, leaves them sharp.
    pub round: f64,
    /// How far each face of a blank is moved in, for an insert.
    pub margin: f64,
    /// Varies the depth by face, to keep the centre of mass where the blank's is.
    pub counterweight: bool,
    /// The program that a 3MF file with an inlay is laid out for.
    pub slicer: Slicer,
    /// Follows curves with fewer triangles, for a screen and not a printer.
    pub coarse: bool,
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
            round: 0.0,
            margin: 0.0,
            counterweight: false,
            slicer: Slicer::default(),
            coarse: false,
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
    /// Binary glTF, in metres and with y up.
    Glb = "glb",
}

choice! {
    /// A program that opens 3MF files. Each has its own way to give a part its filament.
    Slicer, "slicer":
    /// PrusaSlicer. The file serves OrcaSlicer and Bambu Studio too.
    Prusa = "prusa",
    /// OrcaSlicer or Bambu Studio, in their own layout.
    Orca = "orca",
    /// Cura. The file is the same as for OrcaSlicer.
    Cura = "cura",
}

impl Options {
    /// How far a flattened curve may stray. A resin printer's pixel is about 0.02 mm.
    pub(super) fn tolerance(&self) -> f64 {
        if self.coarse { 0.04 } else { 0.005 }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { depth, chamfer, round, margin, .. } = *self;
        let cause = if !(depth.is_finite() && depth >= 0.05) {
            format!(
                "a depth of {depth} mm cannot be engraved; give {Depth} 0.05 or more, or {Blank}"
            )
        } else if !(chamfer == 0.0 || chamfer.is_finite() && chamfer >= 0.01) {
            format!(
                "a chamfer of {chamfer} mm cannot be cut; give {Chamfer} 0.01 or more, or 0 for none"
            )
        } else if !(round == 0.0 || round.is_finite() && round >= 0.05) {
            format!(
                "edges cannot be rounded to {round} mm; give {Round} 0.05 or more, or 0 for none"
            )
        } else if !(margin.is_finite() && margin >= 0.0) {
            format!("a margin of {margin} mm cannot be taken off; give {Margin} 0 or more")
        } else if round > 0.0 && (self.bumpers || chamfer > 0.0) {
            format!("edges take one finish; give only one of {Round}, {Chamfer} and {Bumpers}")
        } else if margin > 0.0 && (self.bumpers || !self.blank) {
            format!(
                "{Margin} makes an insert, which has no numbers or rim; give it with {Blank} and without {Bumpers}"
            )
        } else if self.counterweight && self.inlay {
            format!(
                "an inlay fills the engraving, which then moves no weight; leave out {Counterweight} or {Inlay}"
            )
        } else if self.bumpers && chamfer > 0.0 {
            format!("bumpers are sanded down to sharp edges; leave out {Chamfer} or {Bumpers}")
        } else if self.blank && self.inlay {
            format!("a blank has no numbers to inlay; leave out {Blank} or {Inlay}")
        } else {
            return Ok(());
        };
        Err(Error::Setting(cause))
    }
}
