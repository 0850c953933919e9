//! The report of `shapes`: every name that stands for a shape or a die.

use dicewright_core::catalogue;
use serde::Serialize;

use crate::builtin;

/// Every name that stands for a shape or a die. It needs no request: its default is the report.
#[derive(Clone, Debug, Serialize)]
pub struct ShapesReport {
    pub(crate) shapes: Vec<ShapeEntry>,
    pub(crate) archimedean: Vec<ShapeEntry>,
    pub(crate) series: &'static [Series],
    pub(crate) dice: Vec<DieEntry>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ShapeEntry {
    pub(crate) name: &'static str,
    pub(crate) alias: Option<&'static str>,
    pub(crate) faces: usize,
}

/// Shapes that come with any even number of faces.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Series {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DieEntry {
    pub(crate) name: String,
    pub(crate) shape: &'static str,
    pub(crate) about: String,
}

const SERIES: &[Series] = &[
    Series { name: "trapezohedron-N", about: "Kites round two poles, as on a d10; 6 to 1000" },
    Series { name: "bipyramid-N", about: "Triangles round two poles; 6 to 1000" },
    Series { name: "dN", about: "Whichever of those two has parallel faces" },
    Series { name: "sphere-N", about: "Rounded, and not fair by symmetry; 14 to 240" },
    Series { name: "prism-N", about: "Squares between two ends; 5 to 1000, and N may be odd" },
    Series {
        name: "pyramid-N",
        about: "Triangles on one base, whose graph is a wheel; 4 to 1000, and N may be odd",
    },
    Series { name: "antiprism-N", about: "Triangles between two ends; 8 to 1000" },
    Series {
        name: "crystal-N",
        about: "N long faces and bare, pointed ends; 3 to 20, and N may be odd",
    },
    Series { name: "shard-4", about: "Four long faces on a low, bare pyramid" },
    Series { name: "coin", about: "Two faces and a bare rim; also d2" },
];

impl Default for ShapesReport {
    fn default() -> Self {
        let entry = |entry: &catalogue::Entry| ShapeEntry {
            name: entry.name,
            alias: entry.alias,
            faces: entry.faces,
        };
        let [shapes, archimedean] =
            [catalogue::ENTRIES, catalogue::ARCHIMEDEAN].map(|all| all.iter().map(entry).collect());
        let dice = builtin::all().map(|die| DieEntry {
            name: die.name,
            shape: die.shape,
            about: die.about,
        });
        Self { shapes, archimedean, series: SERIES, dice: dice.collect() }
    }
}
