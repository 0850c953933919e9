"""Large inputs to time the program on."""

import itertools
import math
import struct
from pathlib import Path

FLAT = 0.8


def rounded_cube(path: Path, cells: int) -> int:
    """Writes a cube with rounded edges as binary STL, and returns its number of triangles."""

    def point(axis: int, sign: int, u: int, v: int) -> list[float]:
        on_cube = [sign, sign * (2 * u / cells - 1), 2 * v / cells - 1]
        core = [max(-FLAT, min(FLAT, x)) for x in on_cube]
        scale = (1 - FLAT) / math.dist(on_cube, core)
        rounded = [c + (x - c) * scale for x, c in zip(on_cube, core, strict=True)]
        return rounded[axis:] + rounded[:axis]

    records = []
    for axis, sign, u, v in itertools.product(range(3), (1, -1), range(cells), range(cells)):
        a, b, c, d = (point(axis, sign, u + i, v + j) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
        records += [struct.pack("<12x9f2x", *a, *b, *c), struct.pack("<12x9f2x", *a, *c, *d)]
    path.write_bytes(struct.pack("<80xI", len(records)) + b"".join(records))
    return len(records)


def rosette(path: Path, points: int) -> str:
    """Writes a logo with a wave to every ten points, and returns its path."""

    def point(index: int) -> str:
        angle, radius = math.tau * index / points, 45 + 6 * math.sin(math.tau * index / 10)
        return f"{radius * math.cos(angle):.4f} {radius * math.sin(angle):.4f}"

    outline = "L".join(map(point, range(points)))
    page = 'xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 120 120"'
    path.write_text(f'<svg {page}><path d="M{outline}z"/></svg>')
    return str(path)
