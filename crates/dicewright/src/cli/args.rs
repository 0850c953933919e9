//! The syntax of the commands that search and judge, and the requests that it stands for.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

use super::make_args::{DrawArgs, ModelArgs};
use crate::request::{DieRequest, SearchRequest, Source, TiltRequest};

const EXAMPLES: &str = "\
Examples:
  dicewright solve d20 -o d20.stl
  dicewright check chessex-d20
  dicewright count d20 --require opposite,vertex,neighbor --list

Exit status: 0 an answer, 1 a proven no, 2 bad input, 3 stopped without an answer.";

/// Finds, and proves, the best way to number a die
#[derive(Parser)]
#[command(name = "dicewright", version, after_help = EXAMPLES, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
    /// Print one JSON document in place of the text
    #[arg(long, global = true, display_order = 100)]
    pub(super) json: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the shapes and the built-in dice
    Shapes,
    /// Find the best numbering of a shape
    Solve {
        #[command(flatten)]
        search: SearchArgs,
        #[command(flatten)]
        save: SaveArgs,
    },
    /// Count, or list, the numberings that keep the rules; with goals, the optimal ones
    Count {
        #[command(flatten)]
        search: SearchArgs,
        /// List one numbering of each class up to rotation and reflection
        #[arg(long)]
        list: bool,
        /// List no more than N
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        /// Save each as a design file: the first 10000, unless --limit is given
        #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
        output: Option<PathBuf>,
    },
    /// Report how balanced a die is
    Check {
        #[command(flatten)]
        die: DieArgs,
        /// Exit with status 1 unless the die keeps these rules
        #[arg(long, value_name = "RULES")]
        require: Vec<String>,
        #[command(flatten)]
        save: SaveArgs,
    },
    /// Show dice side by side, and say which are the same, mirror images or complements
    Compare {
        /// Built-in dice, files, or shapes that --numbers labels
        #[arg(value_name = "DIE", required = true)]
        dice: Vec<PathBuf>,
        /// Labels in face order; give it once for each shape that has no numbering
        #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
        numbers: Vec<String>,
        /// How many faces the meshes have, if that is in doubt
        #[arg(long, value_name = "N")]
        faces: Option<usize>,
    },
    /// Find the best way to tip a die through its numbers, or judge a route of your own
    Tilt(TiltArgs),
    /// Draw a die as a net, a 3D view, a map or a paper model
    Draw(DrawArgs),
    /// Make an engraved die to print
    Model(ModelArgs),
    /// Join the JSON results of a search that was split with --shard
    Merge {
        /// The result of every shard
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Save a solve as solve -o does, or a list as count -o does
        #[arg(short, long, value_name = "PATH")]
        output: Vec<PathBuf>,
    },
    /// Start the studio, a page on this machine that does all this in a browser
    Serve {
        /// The port to listen on, on 127.0.0.1; 0 is any free one
        #[arg(long, value_name = "N", default_value_t = crate::serve::DEFAULT_PORT)]
        port: u16,
    },
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct SaveArgs {
    /// Save the die as .json, .csv, .scad, .svg, .png, .pdf, .stl or .3mf; repeatable
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct DieArgs {
    /// A built-in die, a file (- is standard input), or a shape that --numbers labels
    die: PathBuf,
    /// The labels in face order, such as 1,6,2,5,3,4
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    numbers: Option<String>,
    /// How many faces a mesh has, if that is in doubt
    #[arg(long, value_name = "N")]
    faces: Option<usize>,
}

#[derive(Args)]
pub(super) struct SearchArgs {
    /// A name from `dicewright shapes`, a file (- is standard input), or a die for its shape
    shape: PathBuf,
    /// Rules that must hold: opposite, vertex, neighbor, edge, moment, spindown, apart; or none
    /// [default: opposite, where it applies]
    #[arg(long, value_name = "RULES")]
    require: Vec<String>,
    /// What to minimise, most important first: FAMILY[+FAMILY]:squared|absolute|worst|misses,
    /// moment:squared, or none; repeatable [default for solve: vertex:squared, neighbor:squared]
    #[arg(long, value_name = "GOAL")]
    goal: Vec<String>,
    /// The labels to place, such as 0..9, 0..90:10, 1..10x2 or 1,2,2,3,3,4 [default: 1..N]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    labels: Option<String>,
    /// Fix a label on a face, given by its name or else its index from 0; repeatable
    #[arg(long, value_name = "FACE=LABEL", allow_hyphen_values = true)]
    pin: Vec<String>,
    /// Stop with the best so far; 0 is no limit [default: 10 for solve; none for count or a shard]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Chooses among equally good numberings [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Do only part I of N of the exact search, for merge
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Begin from this numbering, and improve on it
    #[arg(long, value_name = "DIE")]
    start: Option<PathBuf>,
    /// How many faces a mesh has, if that is in doubt
    #[arg(long, value_name = "N")]
    faces: Option<usize>,
}

#[derive(Args)]
pub(super) struct TiltArgs {
    #[command(flatten)]
    die: DieArgs,
    /// The numbers to show, in order, such as 20..1 or 1,5,9; or any [default: ascending]
    #[arg(long, value_name = "ORDER", allow_hyphen_values = true)]
    visit: Option<String>,
    /// Begin on a face with this number
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true, conflicts_with = "start_face")]
    start: Option<String>,
    /// Begin on this face, given by its name or else its index from 0
    #[arg(long, value_name = "FACE")]
    start_face: Option<String>,
    /// End on the face where the route began
    #[arg(long)]
    closed: bool,
    /// What to have fewest of: descents, ascents or tilts; tilts break ties [default: descents]
    #[arg(long, value_name = "COST")]
    cost: Option<String>,
    /// Judge this route, a list of the numbers on top, in place of finding the best
    #[arg(long, value_name = "ROUTE", allow_hyphen_values = true)]
    score: Option<String>,
    /// Stop with the best so far; 0 is no limit [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Draw the route on a net, as .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

/// A flag that may be repeated, as one list.
pub(super) fn joined(lists: Vec<String>) -> Option<String> {
    (!lists.is_empty()).then(|| lists.join(","))
}

impl From<DieArgs> for DieRequest {
    fn from(args: DieArgs) -> Self {
        Self { source: Source::from_word(args.die), numbers: args.numbers, faces: args.faces }
    }
}

impl From<TiltArgs> for TiltRequest {
    fn from(args: TiltArgs) -> Self {
        let TiltArgs { die, visit, start, start_face, closed, cost, score, time_limit, .. } = args;
        Self { die: die.into(), visit, start, start_face, closed, cost, score, time_limit }
    }
}

impl From<SearchArgs> for SearchRequest {
    fn from(args: SearchArgs) -> Self {
        Self {
            shape: DieRequest {
                faces: args.faces,
                ..DieRequest::new(Source::from_word(args.shape))
            },
            require: joined(args.require),
            goals: args.goal,
            labels: args.labels,
            pins: args.pin,
            time_limit: args.time_limit,
            threads: args.threads,
            seed: args.seed,
            shard: args.shard,
            start: args.start.map(Source::from_word),
        }
    }
}
