//! The settings of a model.

use dicewright_core::Setting::{
    Blank, Braille, BumperSize, Bumpers, Chamfer, Counterweight, Depth, Inlay, Margin, Round,
};

use super::fins::Fins;
use super::plate::Bed;
use crate::choice::choice;
use crate::lettering::braille;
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
    /// The height and width of a rim along every edge, to be sanded off a resin master.
    pub bumpers: Option<f64>,
    /// Leaves out the numbers.
    pub blank: bool,
    /// Adds the numbers as a second body that fills the engraving. Only 3MF can hold it.
    pub inlay: bool,
    /// Makes the other hand of the numbering. The numbers still read the right way round.
    pub mirror: bool,
    /// How it rests on the print bed.
    pub pose: Pose,
    /// Supports that it stands on, in place of that pose.
    pub fins: Option<Fins>,
    /// The bed that a 3MF file is laid out on. `None` has no edges.
    pub bed: Option<Bed>,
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
            bumpers: None,
            fins: None,
            bed: None,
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
    /// Flat faces, for a virtual tabletop. Its material and its texture are files beside it.
    Obj = "obj",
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

impl Format {
    /// Whether it is for a screen, and so needs neither fine curves nor supports.
    pub fn is_for_play(self) -> bool {
        matches!(self, Self::Glb | Self::Obj)
    }
}

impl Options {
    /// The size of bumpers, unless another is asked for.
    pub const USUAL_BUMPERS: f64 = 0.3;

    /// The width along each edge that lettering must keep off.
    pub(super) fn rim(&self) -> f64 {
        self.bumpers.unwrap_or(self.chamfer).max(self.fins.map_or(0.0, |fins| fins.neck / 2.0))
    }

    /// How far a flattened curve may stray. A resin printer's pixel is about 0.02 mm.
    pub(super) fn tolerance(&self) -> f64 {
        if self.coarse { 0.04 } else { 0.005 }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { depth, chamfer, round, margin, .. } = *self;
        self.fins.iter().try_for_each(Fins::check)?;
        let (has_bumpers, has_braille) =
            (self.bumpers.is_some(), self.lettering.braille && !self.blank);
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
        } else if round > 0.0 && (has_bumpers || chamfer > 0.0) {
            format!("edges take one finish; give only one of {Round}, {Chamfer} and {Bumpers}")
        } else if margin > 0.0 && (has_bumpers || !self.blank) {
            format!(
                "{Margin} makes an insert, which has no numbers or rim; give it with {Blank} and without {Bumpers}"
            )
        } else if self.counterweight && self.inlay {
            format!(
                "an inlay fills the engraving, which then moves no weight; leave out {Counterweight} or {Inlay}"
            )
        } else if has_bumpers && chamfer > 0.0 {
            format!("bumpers are sanded down to sharp edges; leave out {Chamfer} or {Bumpers}")
        } else if self.bumpers.is_some_and(|size| !(0.1..=5.0).contains(&size)) {
            format!("bumpers of that size cannot be made; give {BumperSize} from 0.1 to 5")
        } else if has_braille && depth < braille::DOT_HEIGHT {
            format!(
                "Braille's dots would stand above the face; give {Depth} {} or more",
                braille::DOT_HEIGHT
            )
        } else if has_braille && (self.inlay || self.counterweight) {
            let other = if self.inlay { Inlay } else { Counterweight };
            format!("Braille needs open panels of one depth; leave out {Braille} or {other}")
        } else if self.blank && self.inlay {
            format!("a blank has no numbers to inlay; leave out {Blank} or {Inlay}")
        } else {
            return Ok(());
        };
        Err(Error::Setting(cause))
    }
}
