//! The report of `draw` and `model`.

use dicewright_make::model::Model;
use serde::Serialize;

use super::Remarks;

/// A file that has yet to be saved or sent.
pub(crate) struct Made {
    pub(crate) bytes: Vec<u8>,
    pub(crate) report: FileReport,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct FileReport {
    /// Where it was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(flatten)]
    pub(crate) mesh: Option<MeshReport>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
}

/// Lengths are millimetres.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MeshReport {
    pub(crate) size: f64,
    pub(crate) triangles: usize,
    pub(crate) volume: f64,
    pub(crate) blank_volume: f64,
    pub(crate) centre_shift: f64,
    pub(crate) reading: String,
}

impl FileReport {
    pub(crate) fn of_model(model: &Model, mut remarks: Remarks) -> Self {
        remarks.warnings.extend_from_slice(model.warnings());
        let mesh = MeshReport {
            size: model.size(),
            triangles: model.mesh().triangles.len(),
            volume: model.volume(),
            blank_volume: model.blank_volume(),
            centre_shift: model.centre_shift(),
            reading: model.reading().to_string(),
        };
        Self { file: None, mesh: Some(mesh), remarks }
    }
}
