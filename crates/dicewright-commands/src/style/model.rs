//! The settings of a die's body.

use dicewright_core::Setting;
use dicewright_make::model::{Bed, Fins, Pose, Slicer};

use crate::error::{Error, Result};
use crate::flag::{settings, word};

settings! {
    /// The body of a die, and how it is engraved. Lengths are millimetres.
    ModelSettings {
        /// Face to face, the height of a d4, or across a coin (default: the usual size of that die)
        size: Option<f64> = Number("size", "MM") within [1.0, 1000.0],
        /// How deep the numbers are cut (default: 0.8)
        depth: Option<f64> = Number("depth", "MM"),
        /// Cut this much from each side of each face (default: sharp edges)
        chamfer: Option<f64> = Number("chamfer", "MM"),
        /// Round the edges and corners to this radius
        round: Option<f64> = Number("round", "MM"),
        /// Add a rim along every edge, to sand off a resin master
        bumpers: bool = Switch("bumpers"),
        /// The height and width of that rim (default: 0.3)
        bumper_size: Option<f64> = Number("bumper-size", "MM") within [0.1, 5.0],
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
        slicer: Option<Slicer> = Text("slicer", "NAME") among [Slicer::ALL],
        /// What it rests on: face or point (default: face)
        #[serde(with = "word")]
        pose: Option<Pose> = Text("pose", "POSE") among [Pose::ALL],
        /// Stand it on a point, on fins along its lowest edges and a raft
        fins: bool = Switch("fins"),
        /// How thick each fin is (default: 0.8)
        fin_thickness: Option<f64> = Number("fin-thickness", "MM") within [0.2, 5.0],
        /// How wide a fin is where it snaps off the die (default: 0.25)
        fin_neck: Option<f64> = Number("fin-neck", "MM"),
        /// How far the fins hold the die above the raft (default: 3)
        fin_height: Option<f64> = Number("fin-height", "MM"),
        /// How thick the raft is (default: 1)
        raft: Option<f64> = Number("raft", "MM") within [0.2, 10.0],
        /// The printer's bed, such as 143x89; a set takes as many plates as it needs
        #[serde(with = "word")]
        bed: Option<Bed> = Text("bed", "WxD"),
    }
}

impl ModelSettings {
    /// A size for bumpers or for fins asks for them.
    pub(super) fn imply_switches(&mut self) {
        self.bumpers |= self.bumper_size.is_some();
        self.fins |= [self.fin_thickness, self.fin_neck, self.fin_height, self.raft]
            .iter()
            .any(Option::is_some);
    }

    pub(super) fn fins(&self) -> Result<Option<Fins>> {
        if self.fins && self.pose == Some(Pose::Face) {
            let (fins, pose) = (Setting::Fins, Setting::Pose);
            return Err(Error::new(format!(
                "fins stand a die on a point or an edge; leave out {fins} or {pose}"
            )));
        }
        let mut fins = Fins::default();
        fins.thickness = self.fin_thickness.unwrap_or(fins.thickness);
        fins.neck = self.fin_neck.unwrap_or(fins.neck.min(fins.thickness));
        fins.height = self.fin_height.unwrap_or(fins.height.max(2.0 * fins.thickness));
        fins.raft = self.raft.unwrap_or(fins.raft);
        Ok(self.fins.then_some(fins))
    }

    /// No layout of an inlay serves every slicer, so a 3MF file in the default one says so.
    pub(crate) fn slicer_note(&self) -> Option<String> {
        let note = "the inlay is laid out for PrusaSlicer, OrcaSlicer and Bambu Studio; for Cura, give --slicer cura";
        (self.inlay && self.slicer.is_none()).then(|| note.into())
    }
}
