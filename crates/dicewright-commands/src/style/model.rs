//! The settings of a die's body.

use dicewright_make::model::{Pose, Slicer};

use crate::flag::{settings, word};

settings! {
    /// The body of a die, and how it is engraved. Lengths are millimetres.
    ModelSettings {
        /// Face to face, or the height of a d4 (default: the usual size of that die)
        size: Option<f64> = Number("size", "MM"),
        /// How deep the numbers are cut (default: 0.8)
        depth: Option<f64> = Number("depth", "MM"),
        /// Cut this much from each side of each face (default: sharp edges)
        chamfer: Option<f64> = Number("chamfer", "MM"),
        /// Round the edges and corners to this radius
        round: Option<f64> = Number("round", "MM"),
        /// Add a rim along every edge, to sand off a resin master
        bumpers: bool = Switch("bumpers"),
        /// Leave out the numbers
        blank: bool = Switch("blank"),
        /// Move each face of a blank in by this much, for an insert
        margin: Option<f64> = Number("margin", "MM"),
        /// Vary the depth by face, to keep the centre of mass where the blank's is
        counterweight: bool = Switch("counterweight"),
        /// Add the numbers as a second body, for two-colour printing from 3MF
        inlay: bool = Switch("inlay"),
        /// What will open a 3MF file with an inlay: prusa, orca (and Bambu Studio) or cura (default: prusa, which serves all but Cura)
        #[serde(with = "word")]
        slicer: Option<Slicer> = Text("slicer", "NAME"),
        /// What it rests on: face or point (default: face)
        #[serde(with = "word")]
        pose: Option<Pose> = Text("pose", "POSE"),
    }
}

impl ModelSettings {
    /// No layout of an inlay serves every slicer, so a 3MF file in the default one says so.
    pub(crate) fn slicer_note(&self) -> Option<String> {
        let note = "the inlay is laid out for PrusaSlicer, OrcaSlicer and Bambu Studio; for Cura, give --slicer cura";
        (self.inlay && self.slicer.is_none()).then(|| note.into())
    }
}
