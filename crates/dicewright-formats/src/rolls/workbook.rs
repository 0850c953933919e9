//! The sheets of an `.xlsx` or `.ods` workbook, each as text with tabs between its cells.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

use super::MAX_BYTES;
use crate::Error;
use crate::error::excerpt;

/// An `.ods` is held whole, as a rectangle of cells, and this is about what it may take.
const MOST_ODS_BYTES: f64 = 300e6;

/// Each sheet's name and text.
pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // An archive may lie about its sizes, so they are measured.
    let mut room = 2 * MAX_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let mut text = Text::default();
    if let Ok(content) = archive.by_name("content.xml") {
        if ods_bytes(&io::read_to_string(content).map_err(damaged)?) > MOST_ODS_BYTES {
            return Err(too_large());
        }
        let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in workbook.sheet_names() {
            let cells = workbook.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = cells.start().unwrap_or_default();
            text.begin(name);
            for (row, column, value) in cells.used_cells() {
                text.push((top + row as u32, left + column as u32), value)?;
            }
        }
    } else {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let is_cells = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
        let sheets = workbook.sheets_metadata().iter().filter(is_cells);
        for name in sheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
            let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
            text.begin(name);
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                text.push(cell.get_position(), &cell.get_value().clone().into())?;
            }
        }
    }
    Ok(text.sheets)
}

#[derive(Default)]
struct Text {
    sheets: Vec<(String, String)>,
    /// The row and column that the last sheet has reached.
    at: (u32, u32),
    /// Of all the sheets.
    length: usize,
}

impl Text {
    fn begin(&mut self, name: String) {
        self.sheets.push((excerpt(name), String::new()));
        self.at = (0, 0);
    }

    fn push(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), Error> {
        let value = match value {
            Data::Empty => return Ok(()),
            // Its own text is a count of days, which could pass for a roll.
            Data::DateTime(moment) => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => other.to_string().replace(['\t', '\r', '\n', '"'], " "),
        };
        if (row, column) < self.at {
            return Err(damaged("its cells are out of order"));
        }
        let lines = (row - self.at.0) as usize;
        let tabs = (column - if lines == 0 { self.at.1 } else { 0 }) as usize;
        self.length = self.length.saturating_add(lines).saturating_add(tabs + value.len());
        let sheet = self.sheets.last_mut().filter(|_| self.length <= MAX_BYTES);
        sheet.ok_or_else(too_large)?.1.extend(["\n".repeat(lines), "\t".repeat(tabs), value]);
        self.at = (row, column);
        Ok(())
    }
}

/// The memory that an `.ods` needs once its repeated rows and cells are written out.
fn ods_bytes(content: &str) -> f64 {
    let repeats = |element: &str, attribute: &str| {
        let tag = element.split('>').next().unwrap_or("");
        let value = tag.split(attribute).nth(1).and_then(|rest| rest.split(['"', '\'']).nth(1));
        value.map_or(1.0, |value| value.parse::<u32>().map_or(f64::INFINITY, f64::from))
    };
    let table_bytes = |table: &str| {
        let (mut rows, mut height, mut width, mut text) = (0.0, 0.0, 0.0, 0.0);
        for row in table.split("<table:table-row").skip(1) {
            let (down, mut columns) = (repeats(row, "number-rows-repeated"), 0.0);
            rows += down;
            for cell in row.split("<table:").skip(1) {
                let across = repeats(cell, "number-columns-repeated");
                columns += across;
                if cell.contains("value") || cell.contains("formula") {
                    (height, width) = (rows, f64::max(width, columns));
                    text += down * across * cell.len() as f64;
                }
            }
        }
        height * width * 2.0 * size_of::<Data>() as f64 + text
    };
    content.split("</table:table>").map(table_bytes).sum()
}

fn damaged(cause: impl Display) -> Error {
    let cause = excerpt(cause);
    Error::Format(format!(
        "the file is a zip archive, but no workbook that can be read ({cause}); save the rolls as .xlsx, .ods or CSV"
    ))
}

fn too_large() -> Error {
    Error::Limit("the workbook is too large once unpacked; save the sheet of rolls as CSV".into())
}
