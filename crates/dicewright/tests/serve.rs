//! The studio's routes and its safety rules, over plain HTTP. `studio/tests/` has its page.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_dicewright");
/// A server that stays silent this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);
const D4: &str = "1: 2 3 4\n2: 1 4 3\n3: 1 2 4\n4: 1 3 2\n";

/// A server in a folder of its own, with a die in `mine.txt` and another on standard input.
struct Studio {
    process: Child,
    port: u16,
    folder: TempDir,
}

struct Answer {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Studio {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let die = folder.path().join("mine.txt");
        fs::write(&die, D4).unwrap();
        let mut command = Command::new(PROGRAM);
        command.args(["serve", "--port", "0"]).current_dir(&folder).stdout(Stdio::piped());
        let mut process = command.stdin(fs::File::open(die).unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, rest) = line.split_once("http://127.0.0.1:").expect("it listens on loopback");
        Self { process, port: rest.split('/').next().unwrap().parse().unwrap(), folder }
    }

    /// HTTP/1.0 has no chunks, so a body is simply the rest of the connection.
    fn send(&self, request: &str, headers: &str, body: &[u8]) -> Answer {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &self.host(), b"")
    }

    fn post(&self, route: &str, body: &[u8]) -> Answer {
        let headers = self.host() + "Content-Type: application/json\r\n";
        self.send(&format!("POST /api/{route}"), &headers, body)
    }

    fn call(&self, route: &str, request: Value) -> Answer {
        self.post(route, request.to_string().as_bytes())
    }

    /// A search that would take far longer than any test, and its number.
    fn search_long(&self) -> (Answer, Value) {
        let mut answer = self.call("solve", json!({ "shape": named("d120"), "time_limit": 600 }));
        let number = answer.line();
        (answer, number)
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Answer {
    fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&self.body.by_ref().lines().next().unwrap().unwrap()).unwrap()
    }

    /// The only document, or the last of a stream.
    fn json(self) -> Value {
        assert_eq!(self.status, 200, "{:?}", self.body.lines().next());
        serde_json::from_str(&self.body.lines().last().unwrap().unwrap()).unwrap()
    }

    #[track_caller]
    fn refuses(mut self, status: u16, cause: &str) {
        let error = self.line()["error"].to_string();
        assert!(self.status == status && error.contains(cause), "{}: {error}", self.status);
    }
}

fn named(name: &str) -> Value {
    json!({ "source": { "name": name } })
}

#[test]
fn it_serves_every_file_of_the_page_under_a_strict_policy() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../studio/page");
    let (studio, mut paths) = (Studio::start(), vec![page.clone()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
            let answer = studio.get(&format!("/{}", name.trim_end_matches("index.html")));
            assert!(answer.head.contains("content-security-policy: default-src 'none';"));
            assert!(!answer.head.contains("unsafe-") && !answer.head.contains("access-control"));
            assert!(answer.bytes() == fs::read(&path).unwrap(), "{name} is not served as it is");
        }
    }
}

#[test]
fn it_refuses_foreign_hosts_and_origins() {
    let studio = Studio::start();
    let (own, port) = (studio.host(), studio.port);
    for host in [
        String::new(),
        format!("Host: dice.invalid:{port}\r\n"),
        format!("Host: localhost.dice.invalid:{port}\r\n"),
        "Host: 127.0.0.1\r\n".into(),
        format!("{own}Host: dice.invalid\r\n"),
    ] {
        studio.send("GET /", &host, b"").refuses(403, "Host");
    }
    for origin in ["null", "http://dice.invalid", &format!("http://127.0.0.1:{}", port ^ 1)] {
        let headers = format!("{own}Origin: {origin}\r\n");
        studio.send("POST /api/read?name=a", &headers, D4.as_bytes()).refuses(403, "Origin");
    }
    let local = format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n");
    assert_eq!(studio.send("GET /api/shapes", &local, b"").status, 200);
}

#[test]
fn it_never_opens_a_path_that_a_request_names() {
    let studio = Studio::start();
    let absolute = studio.folder.path().join("mine.txt");
    for path in ["mine.txt", "./mine.txt", absolute.to_str().unwrap(), "-"] {
        studio.call("check", json!({ "die": named(path) })).refuses(400, "unknown");
        studio.call("scene", named(path)).refuses(400, "unknown");
        studio.call("scene", json!({ "source": { "path": path } })).refuses(400, "variant");
        let start = json!({ "shape": named("d4"), "start": { "name": path } });
        studio.call("solve", start).refuses(400, "unknown");
        let lettering = json!({ "font": { "name": path } });
        let font = json!({ "die": named("chessex-d8"), "format": "stl", "lettering": lettering });
        studio.call("model", font).refuses(400, "is a name");
        let output = json!({ "die": named("chessex-d8"), "format": "svg", "output": path });
        studio.call("draw", output).refuses(400, "unknown field");
        studio.post(&format!("read?name={path}"), b"").refuses(400, "empty");
        studio.get(&format!("/{path}")).refuses(404, "no such");
    }
    assert_eq!(studio.post("read?name=new.txt", D4.as_bytes()).status, 200);
    assert_eq!(fs::read_dir(&studio.folder).unwrap().count(), 1);
}

#[test]
fn it_refuses_what_is_past_a_limit() {
    let studio = Studio::start();
    studio.post("check", &vec![b' '; 20_000_001]).refuses(413, "20 MB");
    studio.post("check", b"{").refuses(400, "JSON");
    for seconds in [0, 601] {
        let search = json!({ "shape": named("d6"), "time_limit": seconds });
        studio.call("solve", search.clone()).refuses(400, "600 seconds");
        studio.call("count", json!({ "search": search })).refuses(400, "600 seconds");
        let tilt = json!({ "die": named("chessex-d8"), "time_limit": seconds });
        studio.call("tilt", tilt).refuses(400, "600 seconds");
    }
    let list = json!({ "search": { "shape": named("d20") }, "limit": 1001 });
    studio.call("count", list).refuses(400, "1000 numberings");
    let large = json!({ "source": { "name": "d242" }, "numbers": "1..242" });
    studio.call("preview", json!({ "die": large, "format": "stl" })).refuses(400, "240 faces");
}

#[test]
fn a_file_may_be_larger_than_other_requests() {
    let studio = Studio::start();
    let mut design = studio.post("read?name=d4.txt", D4.as_bytes()).json()["design"].to_string();
    design += &" ".repeat(21_000_000);
    let read = studio.post("read?name=d4.json", design.as_bytes()).json();
    assert_eq!(read["design"]["labels"], json!([1, 2, 3, 4]));
}

#[test]
fn stalled_uploads_block_nothing() {
    let studio = Studio::start();
    let stall = |_| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, studio.port)).unwrap();
        let head = format!("POST /api/read?name=a HTTP/1.0\r\n{}", studio.host());
        write!(stream, "{head}Content-Length: 999\r\n\r\n1: 2").unwrap();
        stream
    };
    let stalled = [(); 3].map(stall);
    assert_eq!(studio.post("read?name=d4.txt", D4.as_bytes()).status, 200);
    let picture = json!({ "die": named("chessex-d8"), "format": "svg" });
    assert_eq!(studio.call("draw", picture).status, 200);
    let answer = BufReader::new(&stalled[0]).lines().next().unwrap().unwrap();
    assert!(answer.contains(" 408 "), "{answer}");
}

#[test]
fn messages_name_their_settings_and_come_without_flags() {
    let studio = Studio::start();
    let model = json!({ "die": named("chessex-d8"), "format": "stl", "depth": 0 });
    let refusal = studio.call("preview", model).line();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    assert!(text(&refusal["error"]).contains("--depth") && refusal["settings"][0] == "depth");
    assert!(
        text(&refusal["message"]).contains("give depth")
            && !text(&refusal["message"]).contains("--")
    );

    let solved = studio.call("solve", json!({ "shape": named("chessex-d10") })).json();
    let note = &solved["plain"]["notes"][0];
    assert!(text(&solved["report"]["notes"][0]).contains("--labels"));
    assert!(note["settings"][0] == "labels" && !text(&note["message"]).contains("--"));
}

#[test]
fn a_value_may_outgrow_64_bits() {
    let labels = "-1000000000x10,1000000000x10";
    let die = json!({ "source": { "name": "d20" }, "numbers": labels });
    assert_eq!(Studio::start().call("check", json!({ "die": die })).status, 200);
}

#[test]
fn one_search_runs_at_a_time_and_a_stopped_one_gives_its_best() {
    let studio = Studio::start();
    let (mut search, number) = studio.search_long();
    studio.call("solve", json!({ "shape": named("d6") })).refuses(429, "1 search at a time");
    assert_eq!(studio.call("check", json!({ "die": named("chessex-d20") })).status, 200);
    while search.line()["progress"]["labels"].is_null() {}
    assert_eq!(studio.call("stop", json!({ "search": 99 })).json()["stopped"], false);
    assert_eq!(studio.call("stop", number).json()["stopped"], true);
    let report = &search.json()["report"];
    assert_eq!(report["status"], "feasible");
    assert_eq!(report["labels"].as_array().unwrap().len(), 120);
}

#[test]
fn closing_the_connection_ends_its_search() {
    let studio = Studio::start();
    drop(studio.search_long());
    let mut tries = (0..30).map(|_| studio.call("solve", json!({ "shape": named("d6") })));
    let next = tries.find(|answer| answer.status != 429).expect("the first search has ended");
    assert_eq!(next.json()["report"]["goals"][0]["value"], 70);
}

#[test]
fn a_port_in_use_is_bad_input() {
    let holder = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let output = Command::new(PROGRAM).args(["serve", "--port", &port]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1));
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port"));
}

#[test]
fn each_route_answers_as_its_command_does() {
    let studio = Studio::start();
    let run = |name: &str, request: &Value| {
        let line = studio.call("command", json!({ name: request })).json();
        let words = shell_words::split(line["command"].as_str().unwrap()).unwrap();
        let mut command = Command::new(PROGRAM);
        let output = command.args(&words[1..]).arg("--json").current_dir(&studio.folder).output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()
    };
    let die = json!({ "die": named("chessex-d20") });
    assert_eq!(studio.call("check", die.clone()).json()["report"], run("check", &die));
    assert_eq!(studio.call("tilt", die.clone()).json(), run("tilt", &die));
    let solve = json!({ "shape": named("d12"), "pins": ["0=5"], "goals": ["vertex:worst"] });
    let solved = studio.call("solve", solve.clone()).json();
    assert_eq!(solved["report"]["labels"], run("solve", &solve)["labels"]);
    let search = json!({ "shape": named("d20"), "require": "opposite,vertex,neighbor" });
    let count = json!({ "search": search, "limit": 9 });
    assert_eq!(studio.call("count", count.clone()).json()["report"], run("count", &count));
    for (route, format) in [("draw", "svg"), ("model", "stl")] {
        let request = json!({ "die": named("chessex-d8"), "format": format });
        run(route, &request);
        let saved = fs::read(studio.folder.path().join(format!("die.{format}"))).unwrap();
        assert!(studio.call(route, request).bytes() == saved, "{format}");
    }
}

#[test]
fn a_puzzle_is_sent_whole_and_never_taken_for_a_die() {
    let studio = Studio::start();
    let groups = json!({ "bytes": { "name": "groups.txt", "bytes": b"pair: 0 1\npair: 2 3" } });
    let request = json!({ "shape": named("d4"), "on": "vertices", "groups": groups, "require": "pair:equal" });
    let design = &studio.call("solve", request).json()["report"];
    let die = json!({ "source": { "design": design } });
    let check = studio.call("check", json!({ "die": die, "require": "pair=5" })).json();
    assert_eq!((&check["report"]["broken"], &check["balance"]), (&json!([]), &json!([])));
    assert_eq!(studio.call("scene", die).json()["labels"], Value::Null);
    let headers = studio.host() + "Content-Type: application/octet-stream\r\n";
    let read =
        studio.send("POST /api/read?name=x.json", &headers, design.to_string().as_bytes()).json();
    assert_eq!((&read["design"], &read["warnings"]), (design, &json!([])));
}

#[test]
fn a_crystal_has_a_whole_scene_and_sums_that_know_their_sites() {
    let studio = Studio::start();
    let die = json!({ "source": { "name": "crystal-5" }, "numbers": "1..5" });
    let scene = studio.call("scene", die.clone()).json();
    let faces = scene["faces"].as_array().unwrap();
    assert!(faces.len() > 5);
    for (index, face) in faces.iter().enumerate() {
        assert_eq!(face["bare"], index >= 5);
        let length: f64 = (0..3).map(|axis| face["up"][axis].as_f64().unwrap().powi(2)).sum();
        assert!((length - 1.0).abs() < 1e-9, "face {index} has no direction");
    }
    let check = studio.call("check", json!({ "die": die })).json();
    let edges = check["balance"].as_array().unwrap().iter().find(|sums| sums["family"] == "edge");
    let groups = edges.unwrap()["groups"].as_array().unwrap();
    assert_eq!(groups.len(), 5);
    for group in groups {
        assert_eq!(scene["edge_faces"][group["site"].as_u64().unwrap() as usize], group["faces"]);
    }
}
