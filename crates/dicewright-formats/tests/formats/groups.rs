use dicewright_core::{Group, On, Places, catalogue};
use dicewright_formats::{Error, Groups, read_groups};
use itertools::Itertools;

use crate::load;

fn read(text: &str) -> Result<Groups, Error> {
    read_groups(
        Places::new(catalogue::shape("d6").unwrap(), On::Vertices).unwrap(),
        text.as_bytes(),
    )
}

fn families(Groups { places, .. }: &Groups) -> String {
    let indices = |group: &Group| group.iter().map(|place| place.0).collect_vec();
    let listed = |name| places.groups(name).iter().map(indices).collect_vec();
    places.own_families().iter().map(|&name| format!("{name}{:?}", listed(name))).join(" ")
}

#[test]
fn typed_and_saved_files_give_the_same_groups() {
    for text in [
        "belt: 0 1 2\nstar: 5 7\nbelt: 3 4\n",
        "\u{feff}# mine\r\n\r\nBELT : 0, 1, 2 # top\r\nStar:5,7\r\nBelt: [3] [4]\r\n",
        "belt 0 1 2\nstar 5 7\nbelt 3 4",
        "belt:\t0\t1\t2\nstar:\t5\t7\t\nbelt:\t3\t4\t\n",
        ",belt,0.0,1.0,2.0\n,star,5,7,\n,,,,\n,belt,3,4,",
        "Name;Ecke 1;Ecke 2;Ecke 3\nbelt;0,00;1,00;2,00\nstar;5,00;7,00;\nbelt;3,00;4,00;",
        "family,places\nbelt,\"0,1,2\"\nstar,5 7\nbelt,3 4",
        "family,places\nbelt,0,1,2\nstar,5,7\nbelt,3,4",
        "row,place 1,place 2,place 3,family,sum\n1,0,1,2,belt,3\n2,5,7,,star,12\n3,3,4,,belt,7",
        "Puzzle 1391\nAuthor: me\nbelt: 0 1 2\nstar: 5 7\nbelt: 3 4\nTotal: 22\nThe end",
    ] {
        let groups = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(families(&groups), "belt[[0, 1, 2], [3, 4]] star[[5, 7]]", "{text}");
    }
    assert!(read("My groups\nbelt: 0 1\n").unwrap().notes[0].contains("without line 1"));
}

#[test]
fn faces_with_names_are_given_by_name() {
    let shape = load("vertices:\nABC ACD ADE AEB\nFCB FDC FED FBE\n").shape().clone();
    let groups = read_groups(Places::from(shape), b"poles: a F\n").unwrap();
    assert_eq!(families(&groups), "poles[[0, 5]]");
}

#[test]
fn a_slip_is_reported_with_its_line() {
    for (text, cause) in [
        ("belt: 0 1\n\nbelt: 2 8", "line 3: cube has no vertex '8'"),
        ("star: 0 x\nbelt: 0 1", "line 1: cube has no vertex 'x'"),
        ("belt: a b\nbelt: 0 1", "line 1: cube has no vertex 'a'"),
        ("belt: a b", "line 1: cube has no vertex 'a'"),
        ("belt,0,1\nstar,2,#REF!,3", "line 2: cube has no vertex '#REF!'"),
        ("belt: 0 1\nstar: 2 -3", "line 2: cube has no vertex '-3'"),
        ("belt: 0 1 0", "line 1: vertex 0 is in the group twice"),
        ("belt: 0 1\nbelt:", "line 2: belt has no places"),
        ("belt: 0 1\n2 3", "line 2: the group has no name"),
        ("face: 0 1", "line 1: the family's name 'face' has a meaning already"),
        ("# nothing\n", "the file has no groups"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{text}: {message}");
    }
}

#[test]
fn the_limits_are_named() {
    assert!(read(&"a: 0 1\n".repeat(Places::MAX_GROUPS)).is_ok());
    for (text, limit) in [
        ("a: 0 1\n".repeat(Places::MAX_GROUPS + 1), "5000 groups"),
        ("a: 0 1\n".repeat(50_000), "5000 groups"),
        (format!("a:{}", " 1".repeat(60_000)), "50000 places"),
        ((0..101).map(|family| format!("f{family}: 0\n")).collect(), "100 families"),
        (" ".repeat(2_000_001), "2 MB"),
    ] {
        assert!(
            matches!(read(&text), Err(Error::Limit(cause)) if cause.contains(limit)),
            "{limit}"
        );
    }
}
