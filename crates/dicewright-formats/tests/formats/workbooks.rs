//! Rolls in workbooks.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::rolls::{read, rolls};
use crate::saved;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet has a name and one column, with each cell written so many times down and across.
fn ods(sheets: &[(&str, &str)], repeats: (u32, u32)) -> Vec<u8> {
    let (down, across) = repeats;
    let row = |text: &str| {
        let value = match text.parse::<f64>() {
            Ok(_) => format!(r#"office:value-type="float" office:value="{text}""#),
            Err(_) => r#"office:value-type="string""#.into(),
        };
        format!(
            r#"<table:table-row table:number-rows-repeated="{down}"><table:table-cell table:number-columns-repeated="{across}" {value}><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        )
    };
    // A spreadsheet pads each sheet with empty cells.
    let padding = r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#;
    let table = |(name, cells): &(&str, &str)| {
        let rows: String = cells.split(',').map(row).collect();
        format!(r#"<table:table table:name="{name}">{rows}{padding}</table:table>"#)
    };
    let tables: String = sheets.iter().map(table).collect();
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<office:document-content>{tables}</office:document-content>")),
    ])
}

#[test]
fn an_excel_workbook_is_read() {
    let die = &rolls("1..20", &saved("rolls.xlsx"), "").unwrap().dice[0];
    assert_eq!(die.counts.iter().sum::<u64>(), 120);
    assert_eq!(die.order.as_ref().unwrap()[..4], [12, 6, 16, 18]);
}

#[test]
fn each_sheet_with_rolls_of_the_die_is_a_die() {
    let sheets = [("about", "Rolled in May"), ("red", "roll,1,6"), ("d20", "3,4"), ("blue", "2,2")];
    let book = ods(&sheets, (1, 1));
    assert_eq!(read("1..6", &book, ""), "red: 1 0 0 0 0 1; blue: 0 2 0 0 0 0");
    assert_eq!(read("1..6", &book, "pool"), "1 2 0 0 0 1");
    let notes = rolls("1..6", &book, "").unwrap().notes.join("\n");
    assert!(notes.contains("sheet 'about'") && notes.contains("sheet 'd20'"), "{notes}");
    let slip = ods(&[("red", "1,2"), ("blue", "1,7,2")], (1, 1));
    assert!(read("1..6", slip, "").starts_with("sheet 'blue': line 2: 7 is on no face"));
}

#[test]
fn a_workbook_that_is_damaged_or_would_fill_memory_is_refused() {
    let whole = saved("rolls.xlsx");
    let spaces = " ".repeat(101_000_000);
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "no workbook"),
        (archive(&[("3D/3dmodel.model", "<model/>")]), "no workbook"),
        (archive(&[("xl/sharedStrings.xml", &spaces)]), "too large once unpacked"),
        (ods(&[("all", "1")], (90_000, 1_000)), "too large once unpacked"),
    ];
    for (bytes, cause) in cases {
        let message = read("1..6", bytes, "");
        assert!(message.contains(cause), "{message}");
    }
}
