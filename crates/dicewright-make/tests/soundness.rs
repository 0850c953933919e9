//! Settings in random combinations give a closed solid or a clear refusal, and fins hold a die up.

mod common;

use std::collections::{BTreeMap, HashMap};

use common::{area_and_centre, die, sides};
use dicewright_core::Die;
use dicewright_make::model::{Fins, Mesh, Model, Options, model};
use dicewright_make::{Art, Error, Logo, Mark};
use glam::{DMat3, DVec2, DVec3};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const SHAPES: [&str; 13] = [
    "coin",
    "d4",
    "d6",
    "d8",
    "d10",
    "d12",
    "d14",
    "d16",
    "d20",
    "d24",
    "crystal-3",
    "crystal-6",
    "shard-4",
];

const LAYER: f64 = 0.05;

type Rings = Vec<Vec<[f64; 2]>>;

fn random_case(seed: u64) -> (Die, Options) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let plain = die(SHAPES.choose(&mut rng).unwrap());
    let mut maybe =
        |low: f64, high: f64| rng.random_bool(0.35).then(|| rng.random_range(low..high));
    let die = maybe(0.7, 1.6).and_then(|factor| plain.stretched(factor).ok()).unwrap_or(plain);
    let mut options = Options::default();
    options.size = maybe(16.0, 45.0);
    options.depth = maybe(0.4, 1.4).unwrap_or(0.8);
    match (maybe(0.2, 0.7), maybe(0.1, 0.6), maybe(0.2, 1.2)) {
        (Some(size), ..) => options.bumpers = Some(size),
        (_, Some(width), _) => options.chamfer = width,
        (.., radius) => options.round = radius.unwrap_or_default(),
    }
    let mut fins = Fins::default();
    fins.thickness = maybe(0.4, 1.5).unwrap_or(fins.thickness);
    fins.neck = maybe(0.1, 0.4).unwrap_or(fins.neck);
    fins.height = maybe(3.0, 8.0).unwrap_or(fins.height);
    fins.raft = maybe(0.3, 2.0).unwrap_or(fins.raft);
    options.fins = maybe(0.0, 1.0).is_none().then_some(fins);
    let lettering = &mut options.lettering;
    lettering.spacing = maybe(-0.2, 0.6).unwrap_or_default();
    lettering.thicken = maybe(0.0, 0.2).unwrap_or_default();
    lettering.height = maybe(2.0, 4.0);
    lettering.mark = if maybe(0.0, 1.0).is_some() { Mark::Bar } else { Mark::Dot };
    if maybe(0.0, 1.0).is_some() {
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 9h8L4 0z"/></svg>"#;
        lettering.icons = BTreeMap::from([("peak".into(), Logo::from_svg(svg).unwrap())]);
        lettering.art.insert(2, Art::Text("2{peak}".into()));
    } else if let Some(size) = maybe(38.0, 60.0) {
        (lettering.braille, lettering.height, options.size) = (true, None, Some(size));
    }
    options.mirror = maybe(0.0, 1.0).is_some();
    options.coarse = true;
    (die, options)
}

/// The cut through a mesh at one height. Its rings close only if the mesh is closed.
fn section(mesh: &Mesh, height: f64) -> Rings {
    let at = |vertex: u32| DVec3::from(mesh.vertices[vertex as usize].map(f64::from));
    let mut next = HashMap::new();
    for &[a, b, c] in &mesh.triangles {
        let crossing = |rises: bool| {
            let mut sides = [(a, b), (b, c), (c, a)].into_iter();
            let side = sides
                .find(|&(from, to)| (at(from).z < height) == rises && (at(to).z < height) != rises);
            side.map(|(from, to)| (from.min(to), from.max(to)))
        };
        next.extend(crossing(false).zip(crossing(true)));
    }
    let mut rings = Vec::new();
    while let Some(&first) = next.keys().min() {
        let (mut ring, mut side) = (Vec::new(), first);
        while ring.is_empty() || side != first {
            let (from, to) = (at(side.0), at(side.1));
            ring.push(from.lerp(to, (height - from.z) / (to.z - from.z)).truncate().into());
            side = next.remove(&side).expect("the mesh is closed");
        }
        rings.push(ring);
    }
    rings
}

/// The area of each part of a layer that has nothing under it.
fn islands(mesh: &Mesh) -> Vec<f64> {
    let top = mesh.vertices.iter().map(|vertex| f64::from(vertex[2])).fold(0.0, f64::max);
    let heights = (0..).map(|layer| (f64::from(layer) + 0.503) * LAYER).take_while(|&z| z < top);
    let layers = heights.map(|height| section(mesh, height));
    let loose = layers.tuple_windows().flat_map(|(under, layer): (Rings, Rings)| {
        let rests = move |part: &Rings| {
            !part.overlay(&under, OverlayRule::Intersect, FillRule::NonZero).is_empty()
        };
        layer.simplify_shape(FillRule::NonZero).into_iter().filter(move |part| !rests(part))
    });
    loose.map(|part| area_and_centre(&part).0).collect()
}

fn is_solid_at(mesh: &Mesh, point: DVec3) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y < point.y) != (b.y < point.y)
            && a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x
    };
    section(mesh, point.z).iter().flat_map(|ring| sides(ring)).filter(crosses).count() % 2 == 1
}

/// Points just over each numbered face of a sharp die, near its corners and its sides.
fn over_the_faces(die: &Die, made: &Model) -> Vec<DVec3> {
    let geometry = die.shape().geometry().unwrap();
    let [x, y, z, centre] = made.placement().map(DVec3::from);
    let corners = geometry.vertices().iter().map(|&v| DMat3::from_cols(x, y, z) * DVec3::from(v));
    let corners = corners.collect_vec();
    let highest = made.mesh().vertices.iter().map(|v| f64::from(v[2])).fold(0.0, f64::max);
    let scale = (highest - centre.z) / corners.iter().map(|v| v.z).fold(0.0, f64::max);
    let over = |face: &Vec<usize>| {
        let ring = face.iter().map(|&vertex| centre + scale * corners[vertex]).collect_vec();
        let middle = ring.iter().sum::<DVec3>() / ring.len() as f64;
        let normal = (ring[1] - ring[0]).cross(ring[2] - ring[1]).normalize();
        let rim = ring.iter().circular_tuple_windows().flat_map(|(&a, &b)| [a, a.midpoint(b)]);
        rim.map(|point| middle.lerp(point, 0.8) + 0.05 * normal).collect_vec()
    };
    die.shape().faces()[..die.shape().numbered_faces()].iter().flat_map(over).collect()
}

#[test]
fn any_combination_gives_one_closed_solid_or_names_the_setting_at_fault() {
    let mut made = 0;
    for seed in 0..60 {
        let (die, options) = random_case(seed);
        match model(&die, &options) {
            Ok(model) => {
                let triangles = model.mesh().triangles.iter();
                let sides = triangles.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).counts();
                let is_paired = |(&(a, b), &count)| count == 1 && sides.get(&(b, a)) == Some(&1);
                assert!(sides.iter().all(is_paired), "seed {seed}");
                assert!(0.0 < model.volume() && model.volume() < model.blank_volume(), "{seed}");
                made += 1;
            }
            Err(error) => assert!(
                !matches!(error, Error::Mesh(_)) && error.to_string().contains("--"),
                "seed {seed}: {error}"
            ),
        }
    }
    assert!(made >= 40, "only {made} were made");
}

#[test]
fn no_layer_of_a_blank_on_fins_has_an_island() {
    let usual = SHAPES.map(|name| (die(name), Options::default()));
    for (die, mut options) in usual.into_iter().chain((100..125).map(random_case)) {
        (options.blank, options.fins) = (true, Some(options.fins.unwrap_or_default()));
        let made = model(&die, &options).unwrap();
        assert_eq!(islands(made.mesh()), [0.0; 0], "{} {options:?}", die.shape().name());
    }
}

#[test]
fn an_engraving_adds_only_specks_of_islands() {
    for name in ["d6", "d10", "d20"] {
        let mut options = Options::default();
        (options.fins, options.coarse) = (Some(Fins::default()), true);
        let found = islands(model(&die(name), &options).unwrap().mesh());
        assert!(found.iter().all(|&area| area < 0.5), "{name}: {found:?}");
    }
}

#[test]
fn no_fin_touches_a_face() {
    for die in SHAPES.map(die) {
        let mut options = Options::default();
        (options.blank, options.fins) = (true, Some(Fins::default()));
        let made = model(&die, &options).unwrap();
        assert!(is_solid_at(made.mesh(), made.placement()[3].into()));
        for point in over_the_faces(&die, &made) {
            assert!(!is_solid_at(made.mesh(), point), "{} at {point}", die.shape().name());
        }
    }
}
