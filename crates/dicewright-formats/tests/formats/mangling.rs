use dicewright_core::Die;
use dicewright_formats::{ReadOptions, neighbor_csv, read_bytes};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::models::Model;
use crate::{designs, lists, load, mesh_files};

const SPLICES: [&str; 16] = [
    "\n",
    " ",
    ",",
    ":",
    "-",
    "0",
    "é",
    "\0",
    "nan",
    "1e308",
    "1e-300",
    "4294967295",
    "-9223372036854775808",
    "faces:",
    "%0A",
    "\\\n",
];

fn mangle(bytes: &mut Vec<u8>, random: &mut Pcg64) {
    let mut place = || random.random_range(0..bytes.len());
    let (at, other) = (place(), place());
    let span = at..(at + random.random_range(1..30)).min(bytes.len());
    match random.random_range(0..8) {
        0 => bytes.truncate(at + 1),
        1 => bytes[at] = random.random(),
        2 => bytes.swap(at, other),
        3 => drop(bytes.splice(span, *b" ")),
        4 => drop(bytes.splice(other..other, bytes[span].to_vec())),
        5 => drop(bytes.splice(at..at, SPLICES.choose(random).unwrap().bytes())),
        // A changed digit gets past the parser, and so tries what lies behind it.
        _ => {
            if let Some(digit) = bytes[at..].iter_mut().find(|byte| byte.is_ascii_digit()) {
                *digit = random.random_range(b'0'..=b'9');
            }
        }
    }
}

#[test]
fn mangled_files_give_a_die_or_one_line() {
    let named = Die::new(load(lists::BY_FACE).shape(), vec![1, 1, 2, 2, 3, 3, 4, 4]).unwrap();
    let texts = [
        lists::D8,
        lists::BY_VERTEX,
        lists::BY_FACE,
        mesh_files::OFF,
        mesh_files::OBJ,
        designs::SAVED,
    ];
    let built = [
        neighbor_csv(&named).unwrap().into(),
        Model::plain("d10").ascii_stl(3).into(),
        Model::chamfered("d6", 0.1).binary_stl(),
    ];
    let mut random = Pcg64::seed_from_u64(1);
    for original in texts.map(Vec::from).into_iter().chain(built) {
        let mut refused = 0;
        for _ in 0..1000 {
            let mut bytes = original.clone();
            for _ in 0..random.random_range(1..4) {
                mangle(&mut bytes, &mut random);
            }
            let faces = random.random_bool(0.1).then(|| random.random_range(3..12));
            let name = ["-", "a.off", "a.json"].choose(&mut random).unwrap();
            let lines = match read_bytes(name, &bytes, &ReadOptions::default().with_faces(faces)) {
                Ok(loaded) => {
                    assert!(
                        loaded.labels().map(Vec::from).is_none_or(|labels| Die::new(
                            loaded.shape(),
                            labels
                        )
                        .is_ok())
                    );
                    [loaded.remarks.notes, loaded.remarks.warnings].concat()
                }
                Err(error) => {
                    refused += 1;
                    vec![error.to_string()]
                }
            };
            assert!(!lines.concat().contains(char::is_control), "{lines:?}");
        }
        assert!((1..1000).contains(&refused));
    }
}
