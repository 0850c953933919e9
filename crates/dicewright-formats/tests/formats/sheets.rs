//! Lists with the titles, columns and notes that people add to them.

use dicewright_core::Family;
use itertools::Itertools;

use crate::lists::{BY_FACE, BY_VERTEX, D8};
use crate::{assert_refused, load, saved};

/// The d8, with each line written from its number and its three neighbors.
fn d8(line: impl Fn([i64; 4]) -> String) -> String {
    let numbers = D8.split([':', ' ', '\n']).filter_map(|word| word.parse().ok());
    numbers.tuples::<(_, _, _, _)>().map(|row| line(row.into()) + "\n").collect()
}

#[track_caller]
fn assert_reads_as(text: impl AsRef<[u8]>, clean: &str) {
    let (loaded, clean) = (load(text), load(clean));
    assert_eq!(loaded.labels().map(Vec::from), clean.labels().map(Vec::from));
    assert_eq!(loaded.shape().face_names(), clean.shape().face_names());
    assert_eq!(loaded.places().groups(Family::Neighbor), clean.places().groups(Family::Neighbor));
}

#[test]
fn numbers_stay_numbers_however_they_are_set() {
    for text in [
        d8(|[x, a, b, c]| format!("{x}.00,{a}.00,{b}.00,{c}.00")),
        d8(|[x, a, b, c]| format!("{x},0;{a},0;{b},00;\"{c},0\"")),
        d8(|[x, a, b, c]| format!("“{x}”,“{a}”,‘{b}’,'{c}")),
        d8(|[x, a, b, c]| format!("{x} → {a}/{b}/{c}")),
        d8(|[x, a, b, c]| format!("{x}->{{{a}, {b} & {c}}}")),
        d8(|[x, a, b, c]| format!("{x} – {a}, {b} and {c} (seen 2 times)")),
        d8(|[x, a, b, c]| format!("{x}={a},{b},{c}")),
    ] {
        assert_reads_as(text, D8);
    }
    let hard_spaces_in_latin_1 =
        D8.bytes().flat_map(|b| if b == b' ' { vec![0xa0, b] } else { vec![b] });
    assert_reads_as(hard_spaces_in_latin_1.collect_vec(), D8);
}

#[test]
fn other_columns_are_left_out() {
    let wide = d8(|[x, a, b, c]| format!("{x};{a};{b};{c};{}", a + b + c));
    for header in [
        "Zahl;Nachbar 1;Nachbar 2;Nachbar 3;Summe",
        "No.;Neighbour A;Neighbour B;Neighbour C;Weight",
        "Number;Neighbor 1;Neighbor 2;Neighbor 3;Neighbor sum",
        "Side;Left;Right;Below;Sum",
    ] {
        assert_reads_as(format!("{header}\n{wide}"), D8);
    }
    let backwards = d8(|[x, a, b, c]| format!("{};{c};{b};{a};{x}", 9 - x));
    assert_refused(format!("Gegenüber;Nachbar 3;Nachbar 2;Nachbar 1;Zahl\n{backwards}"), "column");
    let indexed = d8(|[x, a, b, c]| format!("{},{x},{a},{b},{c}", x - 1));
    assert_reads_as(format!("Face,Number,Neighbor 1,Neighbor 2,Neighbor 3\n{indexed}"), D8);
    let groups = BY_VERTEX.split([' ', '\n', '.']).filter(|word| word.len() == 3).zip(1..);
    let rows = groups.clone().map(|(g, n)| format!("x,{},{n}", g.chars().join(","))).join("\n");
    assert_reads_as(format!("Seen,Face A,Face B,Face C,Vertex\n{rows}"), BY_VERTEX);
    let rows = groups.map(|(group, n)| format!("V{n},{group}")).join("\n");
    assert_reads_as(format!("Vertex,Faces\n{rows}"), BY_VERTEX);
}

#[test]
fn titles_and_notes_are_left_out() {
    for title in ["Faces: my blue d8", "Faces,,,", "2024 05 08", "8 sided die", "0,1,2,3"] {
        assert_reads_as(format!("{title}\n{D8}"), D8);
    }
    for note in ["Copied on 3 May", "Total,36,36,36", "6 is worn\nend"] {
        assert_reads_as(format!("{D8}\n{note}"), D8);
        assert_reads_as(format!("{BY_VERTEX}\n{note}"), BY_VERTEX);
        assert_reads_as(format!("{BY_FACE}\n{note}"), BY_FACE);
    }
    assert!(load(format!("{D8}\nthe end")).remarks.notes[1].contains("line 10"));
    for title in ["Faces", "Faces: A to L"] {
        assert_reads_as(format!("{title}\n{BY_VERTEX}"), BY_VERTEX);
    }
    assert_reads_as(BY_FACE.replace(':', ":\nFirst,Second"), BY_FACE);
}

#[test]
fn equal_lines_of_repeated_labels_are_not_totals() {
    let loaded = load("1: 1 1 2\n1: 1 1 2\n1: 1 1 2\n2: 1 1 1\n");
    assert_eq!(loaded.labels().map(Vec::from).unwrap(), [1, 1, 1, 2]);
}

#[test]
fn neighbors_may_be_letters_run_together() {
    let spaced = "A: B C D\nB: A D C\nC: A B D\nD: A C B\n";
    assert_reads_as("A: BCD\nB: adc\nC: ABD\nD: ACB\n", spaced);
}

#[test]
fn a_spoilt_line_is_not_taken_for_a_note() {
    let slip = |from, to| format!("{}\nMy blue die", D8.replace(from, to));
    assert_refused(slip("1: 3", "l: 3"), "line 1: it starts with l, but its neighbors list 1");
    assert_refused(slip("8: 2", "88: 2"), "line 8: it starts with 88, but its neighbors list 8");
    for cell in ["NaN", "about 1", ""] {
        let rows = D8.replace(' ', ",").replace("1:", cell);
        assert_refused(format!("Number,Neighbor 1,Neighbor 2,Neighbor 3\n{rows}"), "line 2: it");
    }
    assert_refused(slip("1: 3 4 7", "1: 3"), "line 1: 1 needs at least 3 neighbors");
    assert_refused(format!("{D8}5: 3 7 8"), "line 9: it repeats line 5");
    assert_refused(format!("{D8}9: 3 7 6"), "line 9: 9 lists 3 as a neighbor");
    assert_refused("1: 7 13 19\n", "7 has no line of its own");
    assert_refused(BY_VERTEX.replace("JKL", "JKA"), "line 5: vertex JKA");
}

#[test]
fn ordinary_csv_is_read() {
    for name in ["hash-as-first-title.csv", "note-with-line-break.csv"] {
        assert_reads_as(saved(name), D8);
    }
    let rows = d8(|[x, a, b, c]| format!("{x};{a};{b};{c};{}", a + b + c));
    for header in ["#;Left;Right;Below;Sum", "\"Face\nnumber\";\"Neighbor\n1\";N2;N3;Sum"] {
        assert_reads_as(format!("{header}\n{rows}"), D8);
    }
    let noted = d8(|[x, a, b, c]| format!("{x}, \"#2, \"\"worn\"\"\n1,2,3,4\", {a}, {b}, {c}"));
    let noted = format!("number, note, neighbor 1, neighbor 2, neighbor 3\n{noted}");
    assert_reads_as(&noted, D8);
    assert_refused(noted.replace("2, 5, 6", "2, 5, 5"), "line 16: 8 lists 5 twice");
    assert_reads_as(format!("\"My die\n{D8}"), D8);
}

#[test]
fn a_minus_sign_is_never_lost() {
    let loaded = load(saved("bracketed-negatives.csv"));
    assert_eq!(loaded.labels().map(Vec::from).unwrap(), [-1, -2, 3, 4, 5, 6, 7, 8]);
    assert!(
        loaded.remarks.warnings.contains(&"numbers such as (1) or 1- were read as negative".into())
    );
    let signed = |form: &str, separator: &str| {
        let cell =
            |x: i64| if x > 4 { form.replace('N', &(x - 4).to_string()) } else { x.to_string() };
        d8(|row| row.map(cell).join(separator))
    };
    for (form, separator) in
        [("(N)", " "), ("(N.00)", ","), ("( N,00 )", ";"), ("N-", ","), ("- N", "\t"), ("–N", ",")]
    {
        assert_reads_as(signed(form, separator), &signed("-N", " "));
    }
    assert_reads_as(d8(|[x, a, b, c]| format!("({x}) {a} {b} {c}")), D8);
    assert_reads_as(d8(|[x, a, b, c]| format!("{x} -\t{a}\t{b}\t{c}")), D8);
    assert_reads_as(d8(|[x, a, b, c]| format!("{x}: ({a}, {b}, {c})")), D8);
    assert_eq!(load(format!("My die (2)\n{D8}")).remarks.warnings, [""; 0]);
    assert_reads_as(d8(|[x, a, b, c]| format!("- {x}: {a}, {b}, {c}")), D8);
}

#[test]
fn names_in_another_encoding_are_named_as_the_cause() {
    assert_refused(saved("ansi-names.csv"), "line 2 is in another encoding than UTF-8");
    let loaded = load(b"S\xfcd: B C D\nB: S\xfcd D C\nC: S\xfcd B D\nD: S\xfcd C B\n");
    assert!(loaded.remarks.warnings[0].contains("UTF-8"));
}
