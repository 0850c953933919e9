//! Fins, beds, coins, and what goes to a factory or a screen.

use serde_json::Value;

use crate::{Folder, json, run};

const PEAK: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 9h8L4 0z"/></svg>"#;

fn model(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("model {arguments} -o a.stl --json")).exits(0).json()
}

fn figure(document: &Value, name: &str) -> f64 {
    document[name].as_f64().unwrap_or_else(|| panic!("no {name} in {document}"))
}

#[test]
fn thickened_digits_are_spaced_so_that_the_wall_between_them_prints() {
    let folder = Folder::new();
    let plain = model(&folder, "chessex-d20");
    let thick = model(&folder, "chessex-d20 --thicken 0.15");
    assert!(figure(&thick, "thinnest_stroke") > figure(&plain, "thinnest_stroke") + 0.1);
    assert!(figure(&thick, "thinnest_wall") >= 0.2, "{thick}");
    let tight = model(&folder, "chessex-d20 --thicken 0.15 --spacing -0.2");
    assert!(tight["warnings"].to_string().contains("--spacing"), "{tight}");
    assert_eq!(model(&folder, "chessex-d20 --spacing -2")["thinnest_wall"], 0.0);
    let low = model(&folder, "chessex-d20 --height 3");
    assert!((figure(&low, "digit_height") - 3.0).abs() < 0.01);
}

#[test]
fn a_set_takes_as_many_plates_as_its_bed_needs() {
    let folder = Folder::new();
    let set = folder.run("set d6,d6,d6,d20 --bed 45x30 -o out --json").exits(0).json();
    assert_eq!(set["dice"][0]["copies"], 3);
    let plates = ["set.3mf", "set-2.3mf", "set-3.3mf", "set-4.3mf"];
    assert_eq!(
        plates.map(|name| folder.path("out").join(name).exists()),
        [true, true, true, false]
    );
    folder.run("set d20 --bed 15x15 -o out").refuses("does not fit on a bed");
}

#[test]
fn braille_is_refused_with_a_size_that_does() {
    let folder = Folder::new();
    let refusal = folder.run("model chessex-d20 --braille -o a.stl").exits(2).stderr;
    let size = refusal.split("--size ").nth(1).unwrap().split([' ', '\n']).next().unwrap();
    model(&folder, &format!("chessex-d20 --braille --size {size}"));
}

#[test]
fn max_and_min_are_each_die_s_own() {
    let folder = Folder::new();
    folder.write("peak.svg", PEAK);
    let made = |flags: &str| {
        folder.run(&format!("set d6,d10 {flags} --formats stl -o out")).exits(0);
        ["d6", "d10"].map(|die| std::fs::read(folder.path(&format!("out/{die}.stl"))).unwrap())
    };
    let both = made("--logo max=peak.svg --text min=X");
    assert!(both[0] == made("--logo 6=peak.svg --text 1=X")[0]);
    assert!(both[1] == made("--logo 9=peak.svg --text 0=X")[1]);
}

#[test]
fn a_style_spreads_a_mix_of_symbols_and_draws_every_face() {
    let folder = Folder::new();
    folder.write("peak.svg", PEAK);
    let style = "dice = ['attack']\nicon = { peak = 'peak.svg' }\n[attack]\ndie = 'd6'\n\
        labels = 'hit,hit,crit,crit,blank,blank'\ntext = { hit = '1{peak}', crit = '2{peak}' }";
    folder.write("s.toml", style);
    folder.run("set --style s.toml --formats svg,pdf,obj,json -o out").exits(0);
    let odds = folder.run("odds 3xout/attack.json --score hit=1,crit=2 --json").exits(0).json();
    assert!((figure(&odds, "mean") - 3.0).abs() < 1e-9);
    folder.run("odds out/attack.obj").refuses("no numbering");
    folder.run("draw d6 --style s.toml --section attack -o a.svg").exits(0);
    let obj = folder.read("out/attack.obj");
    let extras: Value = serde_json::from_str(&obj.lines().next().unwrap()[2..]).unwrap();
    let normals = |word: &str| -> Vec<[f64; 3]> {
        let faces = extras["faces"].as_array().unwrap().iter().filter(|face| face["label"] == word);
        faces.map(|face| serde_json::from_value(face["normal"].clone()).unwrap()).collect()
    };
    for word in ["hit", "crit", "blank"] {
        let [one, other] = normals(word)[..] else { panic!("{extras}") };
        assert!((0..3).all(|axis| (one[axis] + other[axis]).abs() < 1e-4), "{word} touches itself");
    }
    assert!(folder.read("out/attack.mtl").contains("map_Kd attack.png"));
    assert!(
        ["attack.png", "set.pdf", "set.svg"].iter().all(|f| folder.path("out").join(f).exists())
    );
    assert!(!folder.read("out/set.svg").contains(r#"aria-label="blank""#));
}

#[test]
fn a_stretched_die_keeps_its_size_and_only_a_die_with_an_axis_takes_it() {
    let folder = Folder::new();
    let [plain, long] = ["", "--stretch 1.4"].map(|x| model(&folder, &format!("chessex-d10 {x}")));
    assert_eq!(plain["size"], long["size"]);
    assert!((figure(&long, "volume") - figure(&plain, "volume")).abs() > 20.0);
    folder.run("model chessex-d20 --stretch 1.4 -o a.stl").refuses("axis");
}

#[test]
fn a_coin_is_a_die_like_any_other() {
    assert_eq!(json("solve coin")["status"], "optimal");
    assert_eq!(json("count d2")["total"], "2");
    run("check coin").exits(0);
    for command in ["tilt coin", "check coin -o a.csv", "solve coin --goal neighbor:squared"] {
        run(command).refuses("share an edge");
    }
    let folder = Folder::new();
    assert_eq!(model(&folder, "coin --fins --text 1=H --text 2=T")["size"], 22.0);
    for view in ["net", "3d", "map", "faces", "paper"] {
        folder.run(&format!("draw coin --view {view} -o {view}.svg")).exits(0);
    }
}

#[test]
fn the_resin_style_makes_its_own_blanks() {
    let style = concat!(env!("CARGO_MANIFEST_DIR"), "/../../styles/resin-masters.toml");
    let folder = Folder::new();
    folder.write("s.toml", std::fs::read(style).unwrap());
    folder.run("set d6 --style s.toml --blank --margin 1 -o out").exits(0);
    assert!(folder.path("out/d6-blank.stl").is_file());
}
