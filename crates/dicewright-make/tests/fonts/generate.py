"""Writes the tests' fonts beside this script. Needs fonttools and brotli.

Every glyph is a bar, which a test tells from the others by its height.
"""

from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

# Latin H, 1 and 2; Arabic 1 and 2; Hebrew alef and bet.
HEIGHTS = {
    "H": 1000,
    "1": 100,
    "2": 200,
    "\u0661": 300,
    "\u0662": 400,
    "\u05d0": 500,
    "\u05d1": 600,
}

# Colour glyphs: one that has no width, and one whose own outline is a line.
NO_WIDTH, NO_AREA = "\u2605", "\u2665"


def name(character: str) -> str:
    return f"uni{ord(character):04X}"


def polygon(*corners: tuple[int, int]) -> Any:
    pen = TTGlyphPen(None)
    if corners:
        pen.moveTo(corners[0])
        for corner in corners[1:]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = {".notdef": polygon(), name(" "): polygon(), name(NO_WIDTH): polygon()}
    glyphs[name(NO_AREA)] = polygon((0, 0), (500, 500))
    for character, top in HEIGHTS.items():
        glyphs[name(character)] = polygon((0, 0), (0, top), (200, top), (200, 0))
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(c): name(c) for c in [*HEIGHTS, " ", NO_WIDTH, NO_AREA]})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({g: (0 if g == name(NO_WIDTH) else 500, 0) for g in glyphs})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupPost()
    builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
    twice_as_wide = [(0, 0), (0, 0), (200, 0), (200, 0), *[(0, 0)] * 4]
    builder.setupGvar({name("H"): [TupleVariation({"wght": (0, 1, 1)}, twice_as_wide)]})
    builder.setupCOLR({name(c): [(name("H"), 0)] for c in (NO_WIDTH, NO_AREA)})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    for flavour in (None, "woff", "woff2"):
        builder.font.flavor = flavour
        builder.save(Path(__file__).with_name(f"bars.{flavour or 'ttf'}"))


if __name__ == "__main__":
    main()
