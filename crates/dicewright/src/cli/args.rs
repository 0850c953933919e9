//! The syntax of each command: its arguments, its settings and its outputs.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueHint};
use dicewright_commands::{
    CheckSettings, CountSettings, DieRequest, DrawSettings, Error, LetteringSettings,
    ModelSettings, OddsSettings, PoolRequest, RollsSettings, SearchSettings, SetSettings, Style,
    TiltSettings,
};

use super::flags::{Flags, Off};
use super::inputs::Inputs;

const EXAMPLES: &str = "\
Examples:
  dicewright solve d20 -o d20.stl
  dicewright check chessex-d20
  dicewright rolls chessex-d20 my-rolls.csv
  dicewright odds 4d6kh3
  dicewright solve d20 --goal odds:squared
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
        shape: ShapeArgs,
        #[command(flatten)]
        settings: Flags<SearchSettings>,
        #[command(flatten)]
        save: SaveArgs,
        /// Save a proof that `dicewright verify` can check
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
    /// Check a certificate, with code that shares nothing with the search
    Verify {
        /// A file from solve or count --certificate
        file: PathBuf,
    },
    /// Count, or list, the numberings that keep the rules; with goals, the optimal ones
    Count {
        #[command(flatten)]
        shape: ShapeArgs,
        #[command(flatten)]
        search: Flags<SearchSettings>,
        #[command(flatten)]
        settings: Flags<CountSettings>,
        /// Save each as a design file: the first 10000, unless --limit is given
        #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
        output: Option<PathBuf>,
        /// Save a proof of the total that `dicewright verify` can check
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
    /// Report how balanced a die is
    Check {
        #[command(flatten)]
        die: DieArgs,
        #[command(flatten)]
        settings: Flags<CheckSettings>,
        #[command(flatten)]
        save: SaveArgs,
    },
    /// Show dice side by side, and say which are the same and which beats which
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
    /// Test whether recorded rolls show a die, or a pool such as 3d6, to be biased
    Rolls {
        #[command(flatten)]
        die: DieArgs,
        /// The rolls: a list, a sheet, a workbook, a bot's log or a tally (- is standard input)
        file: PathBuf,
        #[command(flatten)]
        settings: Flags<RollsSettings>,
        /// Draw the counts, or each die's bias, as .svg or .png; .pdf is a handout; repeatable
        #[arg(short, long, value_name = "CHART")]
        output: Vec<PathBuf>,
    },
    /// Give the exact odds of the total of some fair dice
    Odds {
        /// Such as 3d6, 2d6+3, 4dF, 4d6kh3 or 2d20kl1; or any die, or several as in 3xattack.json
        #[arg(value_name = "POOL", required = true, allow_negative_numbers = true)]
        pools: Vec<PathBuf>,
        #[command(flatten)]
        settings: Flags<OddsSettings>,
        /// Draw the odds as .svg or .png; .pdf is a handout; repeatable
        #[arg(short, long, value_name = "CHART")]
        output: Vec<PathBuf>,
    },
    /// Find the best way to tip a die through its numbers, or judge a route of your own
    Tilt {
        #[command(flatten)]
        die: DieArgs,
        #[command(flatten)]
        settings: Flags<TiltSettings>,
        /// Draw the route on a net, as .svg, .png or .pdf
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Draw a numbering as a net, a 3D view, a map, a paper model or its faces
    Draw {
        #[command(flatten)]
        die: DieArgs,
        /// The picture to write: .svg, .png or .pdf; repeatable
        #[arg(short, long, value_name = "FILE", required = true)]
        output: Vec<PathBuf>,
        #[command(flatten)]
        style: StyleArgs,
        #[command(flatten)]
        section: SectionArgs,
        #[command(flatten)]
        settings: Flags<DrawSettings>,
        #[command(flatten)]
        lettering: Flags<LetteringSettings>,
    },
    /// Make an engraved die to print
    Model {
        #[command(flatten)]
        die: DieArgs,
        /// The model to write: .stl, .3mf, .glb or .obj; .png for a picture of it; .scad for PolyDiceGenerator; repeatable
        #[arg(short, long, value_name = "FILE", required = true)]
        output: Vec<PathBuf>,
        #[command(flatten)]
        style: StyleArgs,
        #[command(flatten)]
        section: SectionArgs,
        #[command(flatten)]
        off: Off<ModelSettings>,
        #[command(flatten)]
        settings: Flags<ModelSettings>,
        #[command(flatten)]
        lettering: Flags<LetteringSettings>,
    },
    /// Make a whole set of dice in one style, with a picture and a plate that holds them all
    Set {
        /// standard, extended, or dice such as 3xd6,d20,fate (default: standard)
        #[arg(value_name = "SET")]
        dice: Option<String>,
        /// The folder to write the files in
        #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath, required = true)]
        output: Option<PathBuf>,
        #[command(flatten)]
        style: StyleArgs,
        #[command(flatten)]
        settings: Flags<SetSettings>,
        #[command(flatten)]
        off: Off<ModelSettings>,
        #[command(flatten)]
        model: Flags<ModelSettings>,
        #[command(flatten)]
        lettering: Flags<LetteringSettings>,
    },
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
    /// Save the die as .json, .csv, .scad, .svg, .png, .pdf, .stl, .3mf, .glb or .obj, or its problem as
    /// .mzn; repeatable
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct StyleArgs {
    /// A TOML file of these settings; flags win over it, and --no-NAME turns a switch off
    #[arg(long, value_name = "FILE")]
    style: Option<PathBuf>,
    #[command(flatten)]
    off: Off<LetteringSettings>,
}

#[derive(Args)]
pub(super) struct SectionArgs {
    /// The section of the style to use (default: the one for this die)
    #[arg(long, value_name = "NAME", requires = "style")]
    pub(super) section: Option<String>,
}

#[derive(Args)]
pub(super) struct DieArgs {
    /// A built-in die, a file (- is standard input), or a shape that --numbers labels
    die: PathBuf,
    /// The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    numbers: Option<String>,
    /// How many faces a mesh has, if that is in doubt
    #[arg(long, value_name = "N")]
    faces: Option<usize>,
}

#[derive(Args)]
pub(super) struct ShapeArgs {
    /// A name from `dicewright shapes`, a file (- is standard input), or a die for its shape
    #[arg(required_unless_present = "problem")]
    shape: Option<PathBuf>,
    /// How many faces a mesh has, if that is in doubt
    #[arg(long, value_name = "N", display_order = 99, requires = "shape")]
    faces: Option<usize>,
}

impl DieArgs {
    /// As [`Self::read`], where the word may stand for several of the die.
    pub(super) fn read_pool(self, inputs: &mut Inputs) -> Result<PoolRequest, Error> {
        let mut pool = inputs.pool(&self.die)?;
        (pool.die.numbers, pool.die.faces) = (self.numbers, self.faces);
        Ok(pool)
    }

    pub(super) fn read(self, inputs: &mut Inputs) -> Result<DieRequest, Error> {
        let mut request = DieRequest::new(inputs.die(self.die)?);
        (request.numbers, request.faces) = (self.numbers, self.faces);
        Ok(request)
    }
}

impl ShapeArgs {
    pub(super) fn read(self, inputs: &mut Inputs) -> Result<Option<DieRequest>, Error> {
        let read = |die| DieArgs { die, numbers: None, faces: self.faces }.read(inputs);
        self.shape.map(read).transpose()
    }
}

impl StyleArgs {
    /// The style, with each file that it names. `off` is the switches of a model to turn off.
    pub(super) fn read(
        self,
        section: Option<String>,
        off: Vec<String>,
        inputs: &mut Inputs,
    ) -> Result<Option<Style>, Error> {
        let Some(path) = self.style else { return Ok(None) };
        let mut style = Style::new(&inputs.file(&path)?)?;
        (style.section, style.off) = (section, [off, self.off.0].concat());
        // A path that starts from a folder is never taken for standard input.
        let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        for name in style.paths()? {
            let file =
                inputs.file(folder.join(&name)).map_err(|e| Error::within(&style.name, e))?;
            style.files.insert(name, file);
        }
        Ok(Some(style))
    }
}
