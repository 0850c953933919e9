"""Has admesh, lib3mf, PrusaSlicer and the glTF validator judge the models that dicewright writes.

Usage: check_models.py PATH_TO_DICEWRIGHT
"""

import json
import math
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import lib3mf  # type: ignore[import-untyped]

CASES = [
    "chessex-d20",
    "chessex-d20 --chamfer 0.4 --mark bar --pose point --mirror",
    "chessex-d20 --bumpers",
    "chessex-d10 --numerals 00-90",
    "chessex-d12 --blank",
    "d4 --numbers 1..4",
    "d6 --numbers 1..6 --size 25 --depth 1.5 --text 6=<&>",
    "d30 --numbers 1..30",
    "sphere-50 --numbers 1..50",
    "d120 --numbers 1..120",
    "chessex-d20 --round 1.5 --counterweight",
    "chessex-d10 --numerals 00-90 --turn 90 --thicken 0.15 --label-mark 8=bar",
    "d4 --numbers 1..4 --d4-numbers edge --scale 0.9 --shift 0,0.1",
    "d20 --blank --margin 1 --chamfer 0.4",
    "chessex-d20 --fins --bumper-size 0.5",
    "chessex-d10 --fins --stretch 1.3 --round 0.6",
    "shop-d4 --fins --chamfer 0.3 --spacing 0.2",
    "crystal-5 --numbers 1..5 --fins --fin-neck 0.15 --raft 0.5",
    "coin --fins --bumpers",
    "chessex-d12 --braille --size 30",
]

SWEPT = {"d4": 4, "d6": 6, "d8": 8, "d10": 10, "d12": 12, "d14": 14, "d24": 24, "shard-4": 4} | {
    f"crystal-{sides}": sides for sides in (3, 4, 7, 20)
}
FINISHES = ["--round 0.8 --thicken 0.1", "--pips --chamfer 0.2", "--blank --margin 0.5 --round 1"]
CASES += [
    f"{shape} --numbers 1..{faces} {finish}"
    for shape, faces in SWEPT.items()
    for finish in FINISHES
]

REPAIRS = [
    "Total disconnected facets",
    "Degenerate facets",
    "Edges fixed",
    "Facets removed",
    "Facets added",
    "Facets reversed",
    "Backwards edges",
    "Normals fixed",
]


def stl_faults(path: Path) -> list[str]:
    """What admesh would repair. A line missing from its report is a fault too."""
    run = subprocess.run(["admesh", path], capture_output=True, check=True)
    report = run.stdout.decode(errors="replace")

    def figure(name: str) -> float:
        found = re.search(rf"{name}\s*:\s*(-?[\d.]+)", report)
        return float(found[1]) if found else math.nan

    wanted = dict.fromkeys(REPAIRS, 0) | {"Number of parts": 1}
    faults = [
        f"{name}: {figure(name):g}" for name, value in wanted.items() if figure(name) != value
    ]
    if not figure("Volume") > 0:
        faults.append(f"Volume: {figure('Volume'):g}")
    return faults


def three_mf_faults(path: Path, bodies: int) -> list[str]:
    """What lib3mf objects to, in a file that should hold this many closed meshes."""
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    try:
        reader.ReadFromFile(str(path))
    except lib3mf.ELib3MFException as error:
        return [str(error)]
    faults = [str(reader.GetWarning(i)) for i in range(reader.GetWarningCount())]
    if model.GetUnit() != lib3mf.ModelUnit.MilliMeter:
        faults.append("the unit is not the millimetre")
    meshes = model.GetMeshObjects()
    if meshes.Count() != bodies:
        faults.append(f"{meshes.Count()} bodies, not {bodies}")
    while meshes.MoveNext():
        mesh = meshes.GetCurrentMeshObject()
        if not mesh.IsManifoldAndOriented():
            faults.append(f"'{mesh.GetName()}' is not closed and oriented")
    return faults


def glb_faults(path: Path) -> list[str]:
    """The validator's errors and warnings."""
    script = Path(__file__).with_name("validate_glb.js")
    run = subprocess.run(["node", script, path], capture_output=True, check=True, text=True)
    return run.stdout.splitlines()


def slicing_faults(binary: str, folder: Path) -> list[str]:
    """An inlaid die must be one object to PrusaSlicer, and change tools as it prints."""
    die, gcode = folder / "die.3mf", folder / "die.gcode"
    make = [binary, "model", "chessex-d20", "--inlay", "-o", str(die)]
    subprocess.run(make, stdout=subprocess.DEVNULL, check=True)
    slicer = ["prusa-slicer", "--datadir", str(folder), "--nozzle-diameter", "0.4,0.4"]
    slicer += ["--gcode-label-objects", "--dont-arrange"]
    subprocess.run([*slicer, "-g", "-o", gcode, die], capture_output=True, check=True)
    text = gcode.read_text()
    objects = len(set(re.findall(r"^; printing object (.*)", text, re.MULTILINE)))
    changes = len(re.findall(r"^T1\b", text, re.MULTILINE))
    return [] if objects == 1 and changes > 10 else [f"{objects} objects, {changes} tool changes"]


def plate_faults(binary: str, folder: Path) -> list[str]:
    """PrusaSlicer must find each inlaid die of a set in one piece, near the middle of its bed."""
    make = [binary, "set", "--inlay", "-o", str(folder / "set")]
    subprocess.run(make, stdout=subprocess.DEVNULL, check=True)
    slicer = ["prusa-slicer", "--datadir", str(folder), "--dont-arrange", "--info"]
    report = subprocess.check_output([*slicer, folder / "set" / "set.3mf"], text=True)

    def figures(name: str) -> list[float]:
        return [float(n) for n in re.findall(rf"^{name}_[xy] = *(\S+)", report, re.MULTILINE)]

    sizes, edges = figures("size"), figures("min") + figures("max")
    is_right = len(sizes) == 14 and max(sizes) < 30 and all(50 < edge < 150 for edge in edges)
    return [] if is_right else [f"the plate's dice measure {sizes} and reach {edges}"]


def master_faults(binary: str, folder: Path) -> list[str]:
    """PrusaSlicer must slice a die on fins as it stands, for resin and for filament."""
    die, layers, gcode = (folder / f"master.{kind}" for kind in ("3mf", "sl1", "gcode"))
    make = [binary, "model", "chessex-d20", "--fins", "--bumpers", "--bed", "120x68", "-o"]
    subprocess.run([*make, die], stdout=subprocess.DEVNULL, check=True)
    slicer = ["prusa-slicer", "--datadir", str(folder), "--dont-arrange"]
    resin = ["--export-sla", "--no-supports-enable", "--no-pad-enable", "--layer-height", "0.05"]
    resin += ["--display-pixels-x", "600", "--display-pixels-y", "340"]
    runs = [
        subprocess.run([*slicer, *flags, "-o", path, die], capture_output=True, check=True)
        for flags, path in ((resin, layers), (["-g"], gcode))
    ]
    said = "".join((run.stdout + run.stderr).decode() for run in runs)
    faults = [line for line in said.splitlines() if re.search("warning|empty layer", line, re.I)]
    with zipfile.ZipFile(layers) as archive:
        count = sum(name.endswith(".png") for name in archive.namelist())
    return faults if count > 500 else [*faults, f"{count} layers of resin"]


def judge(binary: str, case: str, folder: Path) -> list[str]:
    """The faults of one case as STL, 3MF and glTF and, where it can have one, with an inlay."""

    def make(name: str, *flags: str) -> Path:
        path = folder / name
        command = [binary, "model", *case.split(), *flags, "-o", str(path)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return path

    faults = stl_faults(make("die.stl")) + three_mf_faults(make("die.3mf"), 1)
    faults += glb_faults(make("die.glb"))
    if not {"--blank", "--counterweight", "--braille"} & set(case.split()):
        faults += three_mf_faults(make("volumes.3mf", "--inlay"), 1)
        faults += three_mf_faults(make("parts.3mf", "--inlay", "--slicer", "cura"), 2)
    return faults


def set_faults(binary: str, arguments: list[str], folder: Path) -> list[str]:
    """The faults of a set's STL files and its plate, or any warning that it draws."""
    command = [binary, "set", *arguments, "-o", str(folder), "--json"]
    dice = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["dice"]
    faults = [warning for die in dice for warning in die.get("warnings", [])]
    faults += [fault for stl in folder.glob("*.stl") for fault in stl_faults(stl)]
    return faults + three_mf_faults(folder / "set.3mf", len(dice))


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as folder:
        checks = (slicing_faults, plate_faults, master_faults)
        faults = [fault for check in checks for fault in check(sys.argv[1], Path(folder))]
    print(f"PrusaSlicer: {'; '.join(faults) or 'ok'}")
    failed = bool(faults)
    styles = sorted((Path(__file__).parents[2] / "styles").glob("*.toml"))
    for arguments in [["extended,fate"], *(["--style", str(style)] for style in styles)]:
        with tempfile.TemporaryDirectory() as folder:
            faults = set_faults(sys.argv[1], arguments, Path(folder))
        print(f"set {Path(arguments[-1]).name}: {'; '.join(faults) or 'ok'}")
        failed |= bool(faults)
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            faults = judge(sys.argv[1], case, Path(folder))
        print(f"{case}: {'; '.join(faults) or 'ok'}")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
