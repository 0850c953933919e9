use dicewright_core::notation;
use dicewright_formats::label_warnings;

fn warnings(list: &str) -> Vec<String> {
    label_warnings(&notation::labels(list).unwrap())
}

#[test]
fn deliberate_sets_pass() {
    let sets = [
        "1..20",
        "0..9",
        "0..90:10",
        "1..10x2",
        "0..9x2",
        "-1..1x2",
        "1,2,2,3,3,4",
        "1,3,4,5,6,8",
        "2,3,3,4,4,5",
        "2,4,8,16,32,64",
        "2,2,4,4,9,9",
        "0,0,4,4,4,4",
        "3,3,3,3,3,6",
        "7x6",
        "1,2,2,3",
        "1,3,5,7",
        "-3..-1,1..3",
        "-10..-1,1..10",
        "1,2,3,5,8,13",
        "1,2,2,3,3,3,4,4,4,5,5,6",
    ];
    for set in sets {
        assert_eq!(warnings(set), [""; 0], "{set}");
    }
    assert_eq!(label_warnings(&[]), [""; 0]);
}

#[test]
fn slips_are_named() {
    let slips = [
        (
            "1..17,19..26,28..34,36..48,2,21,23",
            "2, 21 and 23 are repeated; 18, 27 and 35 are missing",
        ),
        ("1..19,19", "1 to 20, but 19 is repeated; 20 is missing"),
        ("2,2..20", "2 is repeated; 1 is missing"),
        ("1,2,3,4,5,5", "5 is repeated; 6 is missing"),
        ("1..6,8..21", "21 is out of place; 7 is missing"),
        ("0..50:10,50,70..90:10", "50 is repeated; 60 is missing"),
        ("1..10,1..8,6,10", "6 is repeated too often; 9 is missing from a face"),
        ("1..5,5,7..14,16,16..20", "5 and 16 are repeated; 6 and 15 are missing"),
    ];
    for (set, named) in slips {
        assert!(warnings(set).concat().ends_with(named), "{set}: {:?}", warnings(set));
    }
}
