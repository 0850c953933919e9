# Written by `python -m dicewright._stubs`.

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, TypeAlias

from ._native import Error as Error
from ._report import Fields as Fields
from ._report import Numberings as Numberings
from ._report import Report as Report
from ._running import DiceWarning as DiceWarning

__version__: str

_File: TypeAlias = str | PathLike[str] | Report | Iterable[Any]
_Text: TypeAlias = str | float | Iterable[Any]

__all__ = ['DiceWarning', 'Error', 'Fields', 'Numberings', 'Report', 'shapes', 'solve', 'verify', 'count', 'check', 'compare', 'rolls', 'odds', 'tilt', 'draw', 'model', 'merge', 'serve', 'completions']

def shapes(
) -> Report:
    """List the shapes and the built-in dice."""

def solve(
    shape: _File | None = None,
    *,
    faces: float | None = None,
    problem: _File | None = None,
    labels: _Text | None = None,
    spare: bool | None = None,
    on: _Text | None = None,
    groups: _File | None = None,
    require: _Text | None = None,
    goal: _Text | None = None,
    pin: _Text | None = None,
    start: _File | None = None,
    shard: _Text | None = None,
    seed: float | None = None,
    threads: float | None = None,
    time_limit: float | None = None,
    output: _File | None = None,
    certificate: _File | None = None,
    progress: Callable[[Fields], object] | None = None,
) -> Report:
    """Find the best numbering of a shape.

    shape: A name from `dicewright shapes`, a file (- is standard input), or a die for its shape
    faces: How many faces a mesh has, if that is in doubt
    problem: Ask the problem of a design file or a certificate again; other flags win over it
    labels: The labels to place, such as 0..9, 0..90:10, 1..10x2, 1,2,2,3,3,4 or sword:3,shield:2,skull (default: 1..N)
    spare: Let the labels outnumber the places, and leave the rest out
    on: What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces)
    groups: Families of your own, as lines of NAME: PLACE PLACE ...
    require: Rules that must hold, or none. A FAMILY (opposite, vertex, neighbor, edge, face or your own) alone is balanced; also FAMILY=26, FAMILY=24..28, FAMILY:equal|distinct|consecutive|progression|prime|unlike, FAMILY:gap=K, FAMILY.difference in place of a sum, moment, spindown, apart, apart:cyclic (default for a die: opposite, where it applies)
    goal: What to minimise, most important first: FAMILY[+FAMILY]:squared|absolute|worst|misses|highest|clashes, moment:squared, odds:squared, max:GOAL to maximise, or none (default for solve: vertex:squared, neighbor:squared for a die; edge:clashes for symbols)
    pin: Fix a label on a place, given by its name or else its index from 0, or none
    start: Begin from this numbering, and improve on it
    shard: Do only part I of N of the exact search, for merge
    seed: Chooses among equally good numberings (default: 0)
    threads: How many threads to use (default: one for each core)
    time_limit: Stop with the best so far; 0 is no limit (default: 10 for solve; none for count or a shard)
    output: Save the die as .json, .csv, .scad, .svg, .png, .pdf, .stl, .3mf, .glb or .obj, or its problem as .mzn
    certificate: Save a proof that `dicewright verify` can check
    progress: Called now and then with the search's best so far"""

def verify(
    file: _File,
) -> Report:
    """Check a certificate, with code that shares nothing with the search.

    file: A file from solve or count certificate"""

def count(
    shape: _File | None = None,
    *,
    faces: float | None = None,
    problem: _File | None = None,
    labels: _Text | None = None,
    spare: bool | None = None,
    on: _Text | None = None,
    groups: _File | None = None,
    require: _Text | None = None,
    goal: _Text | None = None,
    pin: _Text | None = None,
    start: _File | None = None,
    shard: _Text | None = None,
    seed: float | None = None,
    threads: float | None = None,
    time_limit: float | None = None,
    list: bool | None = None,
    limit: float | None = None,
    output: _File | None = None,
    certificate: _File | None = None,
    progress: Callable[[Fields], object] | None = None,
) -> Report:
    """Count, or list, the numberings that keep the rules; with goals, the optimal ones.

    shape: A name from `dicewright shapes`, a file (- is standard input), or a die for its shape
    faces: How many faces a mesh has, if that is in doubt
    problem: Ask the problem of a design file or a certificate again; other flags win over it
    labels: The labels to place, such as 0..9, 0..90:10, 1..10x2, 1,2,2,3,3,4 or sword:3,shield:2,skull (default: 1..N)
    spare: Let the labels outnumber the places, and leave the rest out
    on: What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces)
    groups: Families of your own, as lines of NAME: PLACE PLACE ...
    require: Rules that must hold, or none. A FAMILY (opposite, vertex, neighbor, edge, face or your own) alone is balanced; also FAMILY=26, FAMILY=24..28, FAMILY:equal|distinct|consecutive|progression|prime|unlike, FAMILY:gap=K, FAMILY.difference in place of a sum, moment, spindown, apart, apart:cyclic (default for a die: opposite, where it applies)
    goal: What to minimise, most important first: FAMILY[+FAMILY]:squared|absolute|worst|misses|highest|clashes, moment:squared, odds:squared, max:GOAL to maximise, or none (default for solve: vertex:squared, neighbor:squared for a die; edge:clashes for symbols)
    pin: Fix a label on a place, given by its name or else its index from 0, or none
    start: Begin from this numbering, and improve on it
    shard: Do only part I of N of the exact search, for merge
    seed: Chooses among equally good numberings (default: 0)
    threads: How many threads to use (default: one for each core)
    time_limit: Stop with the best so far; 0 is no limit (default: 10 for solve; none for count or a shard)
    list: List one numbering of each class up to rotation and reflection
    limit: List no more than N
    output: Save each as a design file: the first 10000, unless limit is given
    certificate: Save a proof of the total that `dicewright verify` can check
    progress: Called now and then with the search's best so far"""

def check(
    die: _File,
    *,
    numbers: _Text | None = None,
    faces: float | None = None,
    require: _Text | None = None,
    on: _Text | None = None,
    groups: _File | None = None,
    output: _File | None = None,
) -> Report:
    """Report how balanced a die is.

    die: A built-in die, a file (- is standard input), or a shape that numbers labels
    numbers: The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    faces: How many faces a mesh has, if that is in doubt
    require: Exit with status 1 unless the die keeps these rules
    on: What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces, or what a design file has)
    groups: Families of your own, as lines of NAME: PLACE PLACE ...
    output: Save the die as .json, .csv, .scad, .svg, .png, .pdf, .stl, .3mf, .glb or .obj, or its problem as .mzn"""

def compare(
    *dice: _File,
    numbers: _Text | None = None,
    faces: float | None = None,
) -> Report:
    """Show dice side by side, and say which are the same and which beats which.

    dice: Built-in dice, files, or shapes that numbers labels
    numbers: Labels in face order; give it once for each shape that has no numbering
    faces: How many faces the meshes have, if that is in doubt"""

def rolls(
    die: _File,
    file: _File,
    *,
    numbers: _Text | None = None,
    faces: float | None = None,
    column: _Text | None = None,
    by: _Text | None = None,
    each: bool | None = None,
    pool: bool | None = None,
    counts: bool | None = None,
    score: _Text | None = None,
    any_layout: bool | None = None,
    alpha: float | None = None,
    ongoing: bool | None = None,
    title: _Text | None = None,
    paper: _Text | None = None,
    output: _File | None = None,
) -> Report:
    """Test whether recorded rolls show a die, or a pool such as 3d6, to be biased.

    die: A built-in die, a file (- is standard input), or a shape that numbers labels
    file: The rolls: a list, a sheet, a workbook, a bot's log or a tally (- is standard input)
    numbers: The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    faces: How many faces a mesh has, if that is in doubt
    column: The column of rolls, or of a tally's counts: its title, or its place from 1
    by: The column that tells dice or players apart: its title, or its place from 1
    each: Test each column alone, or each row of a tally that runs across
    pool: Take all the rolls as one die's
    counts: Take the file as just the counts, in the order of the numbers
    score: What each symbol adds to a pool's total, as in sword=1,shield=-1
    any_layout: Use the die's labels but not its layout, for a die that may be laid out otherwise
    alpha: The share of fair dice that may be called biased (default: 0.05)
    ongoing: Give a verdict that may be looked at after every roll
    title: The heading of a chart or a handout
    paper: The paper of a handout: a4 or letter (default: a4)
    output: Draw the counts, or each die's bias, as .svg or .png; .pdf is a handout"""

def odds(
    *pools: _File,
    score: _Text | None = None,
    title: _Text | None = None,
    paper: _Text | None = None,
    output: _File | None = None,
) -> Report:
    """Give the exact odds of the total of some fair dice.

    pools: Such as 3d6, 2d6+3, 4dF, 4d6kh3 or 2d20kl1; or any die, or several as in 3xattack.json
    score: What each symbol adds, as in sword=1,shield=-1. A numeral adds itself, and any other symbol 0
    title: The heading of a chart or a handout
    paper: The paper of a handout: a4 or letter (default: a4)
    output: Draw the odds as .svg or .png; .pdf is a handout"""

def tilt(
    die: _File,
    *,
    numbers: _Text | None = None,
    faces: float | None = None,
    visit: _Text | None = None,
    start: _Text | None = None,
    start_face: _Text | None = None,
    closed: bool | None = None,
    cost: _Text | None = None,
    score: _Text | None = None,
    time_limit: float | None = None,
    output: _File | None = None,
) -> Report:
    """Find the best way to tip a die through its numbers, or judge a route of your own.

    die: A built-in die, a file (- is standard input), or a shape that numbers labels
    numbers: The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    faces: How many faces a mesh has, if that is in doubt
    visit: The numbers to show, in order, such as 20..1 or 1,5,9; or any (default: ascending)
    start: Begin on a face with this number
    start_face: Begin on this face, given by its name or else its index from 0
    closed: End on the face where the route began
    cost: What to have fewest of: descents, ascents or tilts; tilts break ties (default: descents)
    score: Judge this route, a list of the numbers on top, in place of finding the best
    time_limit: Stop with the best so far; 0 is no limit (default: 10)
    output: Draw the route on a net, as .svg, .png or .pdf"""

def draw(
    die: _File,
    *,
    numbers: _Text | None = None,
    faces: float | None = None,
    output: _File | None = None,
    style: _File | None = None,
    section: _Text | None = None,
    view: _Text | None = None,
    on: _Text | None = None,
    groups: _File | None = None,
    sums: _Text | None = None,
    indices: bool | None = None,
    route: _Text | None = None,
    paper: _Text | None = None,
    size: float | None = None,
    font: _File | None = None,
    weight: float | None = None,
    thicken: float | None = None,
    height: float | None = None,
    spacing: float | None = None,
    label_font: _Text | None = None,
    scale: _Text | None = None,
    turn: _Text | None = None,
    shift: _Text | None = None,
    pips: bool | None = None,
    braille: bool | None = None,
    d4_numbers: _Text | None = None,
    mark: _Text | None = None,
    label_mark: _Text | None = None,
    numerals: _Text | None = None,
    text: _Text | None = None,
    logo: _Text | None = None,
    icon: _Text | None = None,
    logo_ink: _Text | None = None,
    logo_page: bool | None = None,
    colour: _Text | None = None,
    ink: _Text | None = None,
    stretch: float | None = None,
    mirror: bool | None = None,
    title: _Text | None = None,
) -> Report:
    """Draw a numbering as a net, a 3D view, a map, a paper model or its faces.

    die: A built-in die, a file (- is standard input), or a shape that numbers labels
    numbers: The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    faces: How many faces a mesh has, if that is in doubt
    output: The picture to write: .svg, .png or .pdf
    style: A TOML file of these settings; flags win over it, and no_NAME turns a switch off
    section: The section of the style to use (default: the one for this die)
    view: How to show the die: net, 3d, map, paper, or faces at true size (default: net)
    on: What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces, or what a design file has)
    groups: Families of your own, as lines of NAME: PLACE PLACE ...
    sums: Show the sums of a family, such as vertex, neighbor, edge, face or one of your own; or its differences, as in edge.difference
    indices: Show each place's name or index, as pins and groups take it; needs no numbering
    route: Show a tilt route: best, or a list of numbers
    paper: Draw on this paper, a4 or letter; with no view, a paper model
    size: The size of the die, for a paper model or its faces
    font: A TTF or OTF font (default: Noto Sans Bold)
    weight: The weight of a variable font, such as 700 for bold
    thicken: Make every stroke this much wider
    height: The height of the digits (default: as large as suits the face)
    spacing: Add this to the gap between characters; it may be negative
    label_font: Write one label in another font
    scale: Multiply the size of every label, or with LABEL=X, of one
    turn: Turn every label counter-clockwise, or with LABEL=DEG, one
    shift: Move every label right and up, in millimetres, or with LABEL=X,Y, one
    pips: Write 0 to 9 as dished pips
    braille: Write the numbers in Braille, as raised dots in a sunken panel
    d4_numbers: Where a d4 is read: at the top corner, or along the bottom edge (default: corner)
    mark: What tells 6 from 9: dot, bar or none (default: dot)
    label_mark: Give one label a dot, a bar or none, whether or not it could be misread
    numerals: How labels are written: labels, or on a d10, 0-9 or 00-90 (default: labels)
    text: Put text in place of a number or a symbol; \\n starts a new line
    logo: Put an SVG picture in place of a number or a symbol; any LABEL may be max or min
    icon: Name an SVG picture that a text can then hold as {NAME}
    logo_ink: Which paint of a logo is engraved: dark, light, or auto for light only on a dark page (default: auto)
    logo_page: Size and place each logo by its page and not by its ink, so that a series matches
    colour: The colour of the body, as in CSS
    ink: The colour of the numbers, as in CSS
    stretch: Multiply the length along its axis of a d10, a bipyramid, a crystal, a shard or a coin
    mirror: Make the other hand of the numbering
    title: The heading of a picture, or the name in a 3MF file (default: the shape's name)"""

def model(
    die: _File,
    *,
    numbers: _Text | None = None,
    faces: float | None = None,
    output: _File | None = None,
    style: _File | None = None,
    section: _Text | None = None,
    size: float | None = None,
    depth: float | None = None,
    chamfer: float | None = None,
    round: float | None = None,
    bumpers: bool | None = None,
    bumper_size: float | None = None,
    blank: bool | None = None,
    margin: float | None = None,
    counterweight: bool | None = None,
    inlay: bool | None = None,
    slicer: _Text | None = None,
    pose: _Text | None = None,
    fins: bool | None = None,
    fin_thickness: float | None = None,
    fin_neck: float | None = None,
    fin_height: float | None = None,
    raft: float | None = None,
    bed: _Text | None = None,
    font: _File | None = None,
    weight: float | None = None,
    thicken: float | None = None,
    height: float | None = None,
    spacing: float | None = None,
    label_font: _Text | None = None,
    scale: _Text | None = None,
    turn: _Text | None = None,
    shift: _Text | None = None,
    pips: bool | None = None,
    braille: bool | None = None,
    d4_numbers: _Text | None = None,
    mark: _Text | None = None,
    label_mark: _Text | None = None,
    numerals: _Text | None = None,
    text: _Text | None = None,
    logo: _Text | None = None,
    icon: _Text | None = None,
    logo_ink: _Text | None = None,
    logo_page: bool | None = None,
    colour: _Text | None = None,
    ink: _Text | None = None,
    stretch: float | None = None,
    mirror: bool | None = None,
    title: _Text | None = None,
) -> Report:
    """Make an engraved die to print.

    die: A built-in die, a file (- is standard input), or a shape that numbers labels
    numbers: The labels in the order of the places, such as 1,6,2,5,3,4; or symbols
    faces: How many faces a mesh has, if that is in doubt
    output: The model to write: .stl, .3mf, .glb or .obj; .png for a picture of it; .scad for PolyDiceGenerator
    style: A TOML file of these settings; flags win over it, and no_NAME turns a switch off
    section: The section of the style to use (default: the one for this die)
    size: Face to face, the height of a d4, or across a coin (default: the usual size of that die)
    depth: How deep the numbers are cut (default: 0.8)
    chamfer: Cut this much from each side of each face (default: sharp edges)
    round: Round the edges and corners to this radius
    bumpers: Add a rim along every edge, to sand off a resin master
    bumper_size: The height and width of that rim (default: 0.3)
    blank: Leave out the numbers
    margin: Move each face of a blank in by this much, for an insert
    counterweight: Vary the depth by face, to keep the centre of mass where the blank's is
    inlay: Add the numbers as a second body, for two-colour printing from 3MF
    slicer: What will open a 3MF file with an inlay: prusa, orca (and Bambu Studio) or cura (default: prusa, which serves all but Cura)
    pose: What it rests on: face or point (default: face)
    fins: Stand it on a point, on fins along its lowest edges and a raft
    fin_thickness: How thick each fin is (default: 0.8)
    fin_neck: How wide a fin is where it snaps off the die (default: 0.25)
    fin_height: How far the fins hold the die above the raft (default: 3)
    raft: How thick the raft is (default: 1)
    bed: The printer's bed, such as 143x89; a set takes as many plates as it needs
    font: A TTF or OTF font (default: Noto Sans Bold)
    weight: The weight of a variable font, such as 700 for bold
    thicken: Make every stroke this much wider
    height: The height of the digits (default: as large as suits the face)
    spacing: Add this to the gap between characters; it may be negative
    label_font: Write one label in another font
    scale: Multiply the size of every label, or with LABEL=X, of one
    turn: Turn every label counter-clockwise, or with LABEL=DEG, one
    shift: Move every label right and up, in millimetres, or with LABEL=X,Y, one
    pips: Write 0 to 9 as dished pips
    braille: Write the numbers in Braille, as raised dots in a sunken panel
    d4_numbers: Where a d4 is read: at the top corner, or along the bottom edge (default: corner)
    mark: What tells 6 from 9: dot, bar or none (default: dot)
    label_mark: Give one label a dot, a bar or none, whether or not it could be misread
    numerals: How labels are written: labels, or on a d10, 0-9 or 00-90 (default: labels)
    text: Put text in place of a number or a symbol; \\n starts a new line
    logo: Put an SVG picture in place of a number or a symbol; any LABEL may be max or min
    icon: Name an SVG picture that a text can then hold as {NAME}
    logo_ink: Which paint of a logo is engraved: dark, light, or auto for light only on a dark page (default: auto)
    logo_page: Size and place each logo by its page and not by its ink, so that a series matches
    colour: The colour of the body, as in CSS
    ink: The colour of the numbers, as in CSS
    stretch: Multiply the length along its axis of a d10, a bipyramid, a crystal, a shard or a coin
    mirror: Make the other hand of the numbering
    title: The heading of a picture, or the name in a 3MF file (default: the shape's name)"""

def set(
    dice: _Text | None = None,
    *,
    output: _File | None = None,
    style: _File | None = None,
    layouts: _Text | None = None,
    enlarge: float | None = None,
    formats: _Text | None = None,
    paper: _Text | None = None,
    size: float | None = None,
    depth: float | None = None,
    chamfer: float | None = None,
    round: float | None = None,
    bumpers: bool | None = None,
    bumper_size: float | None = None,
    blank: bool | None = None,
    margin: float | None = None,
    counterweight: bool | None = None,
    inlay: bool | None = None,
    slicer: _Text | None = None,
    pose: _Text | None = None,
    fins: bool | None = None,
    fin_thickness: float | None = None,
    fin_neck: float | None = None,
    fin_height: float | None = None,
    raft: float | None = None,
    bed: _Text | None = None,
    font: _File | None = None,
    weight: float | None = None,
    thicken: float | None = None,
    height: float | None = None,
    spacing: float | None = None,
    label_font: _Text | None = None,
    scale: _Text | None = None,
    turn: _Text | None = None,
    shift: _Text | None = None,
    pips: bool | None = None,
    braille: bool | None = None,
    d4_numbers: _Text | None = None,
    mark: _Text | None = None,
    label_mark: _Text | None = None,
    numerals: _Text | None = None,
    text: _Text | None = None,
    logo: _Text | None = None,
    icon: _Text | None = None,
    logo_ink: _Text | None = None,
    logo_page: bool | None = None,
    colour: _Text | None = None,
    ink: _Text | None = None,
    stretch: float | None = None,
    mirror: bool | None = None,
    title: _Text | None = None,
) -> Report:
    """Make a whole set of dice in one style, with a picture and a plate that holds them all.

    dice: standard, extended, or dice such as 3xd6,d20,fate (default: standard)
    output: The folder to write the files in
    style: A TOML file of these settings; flags win over it, and no_NAME turns a switch off
    layouts: The numberings: shop or balanced (default: shop)
    enlarge: Multiply the size of every die
    formats: Each die's files: stl, 3mf, glb, obj, png or json; and svg or pdf for a sheet of all the faces (default: stl, or 3mf with an inlay)
    paper: The paper of that sheet: a4 or letter (default: a4)
    size: Face to face, the height of a d4, or across a coin (default: the usual size of that die)
    depth: How deep the numbers are cut (default: 0.8)
    chamfer: Cut this much from each side of each face (default: sharp edges)
    round: Round the edges and corners to this radius
    bumpers: Add a rim along every edge, to sand off a resin master
    bumper_size: The height and width of that rim (default: 0.3)
    blank: Leave out the numbers
    margin: Move each face of a blank in by this much, for an insert
    counterweight: Vary the depth by face, to keep the centre of mass where the blank's is
    inlay: Add the numbers as a second body, for two-colour printing from 3MF
    slicer: What will open a 3MF file with an inlay: prusa, orca (and Bambu Studio) or cura (default: prusa, which serves all but Cura)
    pose: What it rests on: face or point (default: face)
    fins: Stand it on a point, on fins along its lowest edges and a raft
    fin_thickness: How thick each fin is (default: 0.8)
    fin_neck: How wide a fin is where it snaps off the die (default: 0.25)
    fin_height: How far the fins hold the die above the raft (default: 3)
    raft: How thick the raft is (default: 1)
    bed: The printer's bed, such as 143x89; a set takes as many plates as it needs
    font: A TTF or OTF font (default: Noto Sans Bold)
    weight: The weight of a variable font, such as 700 for bold
    thicken: Make every stroke this much wider
    height: The height of the digits (default: as large as suits the face)
    spacing: Add this to the gap between characters; it may be negative
    label_font: Write one label in another font
    scale: Multiply the size of every label, or with LABEL=X, of one
    turn: Turn every label counter-clockwise, or with LABEL=DEG, one
    shift: Move every label right and up, in millimetres, or with LABEL=X,Y, one
    pips: Write 0 to 9 as dished pips
    braille: Write the numbers in Braille, as raised dots in a sunken panel
    d4_numbers: Where a d4 is read: at the top corner, or along the bottom edge (default: corner)
    mark: What tells 6 from 9: dot, bar or none (default: dot)
    label_mark: Give one label a dot, a bar or none, whether or not it could be misread
    numerals: How labels are written: labels, or on a d10, 0-9 or 00-90 (default: labels)
    text: Put text in place of a number or a symbol; \\n starts a new line
    logo: Put an SVG picture in place of a number or a symbol; any LABEL may be max or min
    icon: Name an SVG picture that a text can then hold as {NAME}
    logo_ink: Which paint of a logo is engraved: dark, light, or auto for light only on a dark page (default: auto)
    logo_page: Size and place each logo by its page and not by its ink, so that a series matches
    colour: The colour of the body, as in CSS
    ink: The colour of the numbers, as in CSS
    stretch: Multiply the length along its axis of a d10, a bipyramid, a crystal, a shard or a coin
    mirror: Make the other hand of the numbering
    title: The heading of a picture, or the name in a 3MF file (default: the shape's name)"""

def merge(
    *files: _File,
    output: _File | None = None,
) -> Report:
    """Join the JSON results of a search that was split with shard.

    files: The result of every shard
    output: Save a solve as solve -o does, or a list as count -o does"""

def serve(
    *,
    port: float | None = None,
) -> None:
    """Start the studio, a page on this machine that does all this in a browser.

    port: The port to listen on, on 127.0.0.1; 0 is any free one"""

def completions(
    shell: _Text,
) -> Report:
    """Print a script that completes these commands in a shell.

    shell: The shell that will read it"""
