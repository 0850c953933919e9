//! How exactly a mesh's shape is said to be known.

use glam::{DVec3, dvec3};
use itertools::Itertools;

use crate::models::Model;
use crate::{load, saved};

fn precision(file: impl AsRef<[u8]>) -> f64 {
    load(file).shape().geometry().unwrap().precision()
}

#[test]
fn precision_follows_the_digits_of_the_file() {
    for (name, least, most) in [
        ("truncated-tetrahedron-6-decimals.off", 5e-8, 3e-7),
        ("truncated-tetrahedron-15-decimals.off", 5e-17, 1e-14),
        ("pentagonal-prism.stl", 2e-8, 2e-7),
        ("crystal-d4.obj", 0.0, 0.0),
        ("pyramid.obj", 0.0, 0.0),
        ("short-cube.off", 0.0, 0.0),
    ] {
        let found = precision(saved(name));
        assert!((least..=most).contains(&found), "{name}: {found:e}");
    }
    let brick = |side: &str| {
        let corners = Model::plain("d6").map(|p| p.signum() * dvec3(1.0, 2.0, 7.0));
        precision(corners.obj().replace("7e0", side))
    };
    assert_eq!(["0.5", "1.2", "12.5", "3.000000"].map(brick), [0.0; 4]);
    assert!((1e-4..1e-2).contains(&brick("0.866")) && (1e-7..1e-5).contains(&brick("8.66025e-1")));
}

/// The distances between all vertices, as shares of the longest, in order.
fn distances(vertices: &[[f64; 3]]) -> (Vec<f64>, f64) {
    let pairs = vertices.iter().map(|&vertex| DVec3::from(vertex)).tuple_combinations();
    let all = pairs.map(|(a, b)| a.distance(b)).sorted_by(f64::total_cmp).collect_vec();
    let longest = all[all.len() - 1];
    (all.iter().map(|distance| distance / longest).collect(), longest)
}

#[test]
fn the_true_shape_is_within_the_precision() {
    let stretch = |p: DVec3| p * dvec3(1.0, 1.2, 1.5);
    for name in ["d4", "d6", "d8", "d12"] {
        let exact = load(Model::plain(name).map(stretch).obj()).shape().clone();
        let (exact, _) = distances(exact.geometry().unwrap().vertices());
        for model in [Model::plain(name), Model::chamfered(name, 0.05)] {
            let model = model.map(stretch).placed();
            for file in [model.binary_stl(), model.ascii_stl(3).into(), model.ascii_stl(8).into()] {
                let shape = load(file).shape().clone();
                let geometry = shape.geometry().unwrap();
                let (found, longest) = distances(geometry.vertices());
                let worst =
                    found.iter().zip_eq(&exact).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
                // Both ends of a distance may move along three axes, and so may those of the longest.
                let allowed = 4.0 * 3_f64.sqrt() * geometry.precision() / longest;
                assert!(
                    worst <= allowed && allowed < 2000.0 * worst,
                    "{name}: {worst:e} {allowed:e}"
                );
            }
        }
    }
}
