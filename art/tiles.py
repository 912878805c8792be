"""Writes the 4 x 4 tile sheet, `data/sprites/tiles.png`."""

import numpy as np
from PIL import Image

from canvas import Canvas, box, oval, save, sheet, smooth, turn
from common import array
from palette import (
    AMBER,
    CREAM,
    HAZE,
    LEATHER,
    MIST,
    MOSS,
    PINE,
    SAND,
    SKY,
    SLATE,
    WHITE,
    Colour,
    mix,
    shade,
    tint,
)  # fmt: skip

TILE = 64
EARTH = mix(mix(LEATHER, SAND, 0.3), SLATE, 0.12)
EDGE = shade(PINE, 0.35)
BACK_WALL = mix(SLATE, MIST, 0.3)  # light enough for slate trousers to show against
MIRROR = Image.Transpose.FLIP_LEFT_RIGHT


def _soil(c: Canvas) -> None:
    # Marks stay clear of the border, so any earth tile joins any other.
    c.shape(box(-1, -1, 65, 65), EARTH)
    for x, y, length, dark in ((10, 33, 7, 1), (42, 52, 8, 1), (44, 12, 5, 1), (20, 55, 2, 0),
                               (50, 35, 2, 0), (17, 11, 2, 0)):  # fmt: skip
        colour = shade(EARTH, 0.08) if dark else mix(EARTH, SAND, 0.16)
        c.line([(x, y), (x + length, y)], 3.5, colour)


def _turf(c: Canvas, left: float, slope: float) -> None:
    """Grass under the line y = left + slope * x, as deep on a slope as on the flat."""
    x = np.linspace(-8, 72, 161)
    top = np.column_stack([x, left + slope * x])
    scallop = 4.5 * np.abs(np.sin(np.pi * x / 16))
    for depth, colour in (
        (17 + scallop, shade(EARTH, 0.2)),
        (13 + scallop, mix(MOSS, PINE, 0.45)),
        (10 + scallop, MOSS),
        (np.full_like(x, 5.5), mix(MOSS, CREAM, 0.3)),
        (np.full_like(x, 2), EDGE),
    ):
        c.shape(np.vstack([top - (0, 1), (top + np.outer(depth, (0, 1)))[::-1]]), colour)


def ground(left_end: bool, right_end: bool) -> Image.Image:
    c = Canvas(TILE, TILE)
    corner = oval(7, 7, 7, 7)[32:49]
    left = np.vstack([[(0, 70)], corner]) if left_end else array([(-9, 70), (-9, 0)])
    right = np.vstack([[(0, 70)], corner]) if right_end else array([(-9, 70), (-9, 0)])
    outline = np.vstack([left, right[::-1] * (-1, 1) + (TILE, 0)])
    with c.inside(outline):
        _soil(c)
        _turf(c, 0, 0)
        # The outline stops with the grass, because the fill tiles below have none.
        c.line(outline[1:-1], 3.5, EDGE)
        for x in [0] * left_end + [TILE] * right_end:
            c.line([(x, 7), (x, 12)], 3.5, EDGE)
    return c.image()


def earth(pebbles: bool) -> Image.Image:
    c = Canvas(TILE, TILE)
    _soil(c)
    for x, y, r in ((30, 23, 7), (41, 29, 3.5), (15, 46, 4.5)) if pebbles else ():
        c.shape(oval(x, y + 1.5, r + 0.5, r * 0.72, 0.85), shade(EARTH, 0.18))
        c.shape(oval(x, y, r, r * 0.7, 0.85), mix(EARTH, SAND, 0.42))
    return c.image()


def slope(under: bool) -> Image.Image:
    """Rising to the right: the slope itself, or the tile below it."""
    c = Canvas(TILE, TILE)
    left = 0 if under else TILE
    with c.inside([(-8, left + 8), (72, left - 72), (72, 80), (-8, 80)]):
        _soil(c)
        _turf(c, left, -1)
    return c.image()


def stone() -> Image.Image:
    face = mix(MIST, SLATE, 0.15)
    c = Canvas(TILE, TILE, shade(SLATE, 0.2))
    block = smooth(box(1.5, 1.5, 62.5, 62.5), cut=0.05)
    with c.inside(block):
        c.shape(block, mix(face, SLATE, 0.4))
        c.shape([(0, 0), (64, 0), (0, 64)], tint(face, 0.3))
        c.shape(smooth(box(6, 6, 58, 58), cut=0.04), face)
        c.line([(58, 38), (49, 41), (45, 48)], 1.5, mix(face, SLATE, 0.25))
        c.line([(14, 16), (22, 16)], 2.5, tint(face, 0.18))
    return c.image()


def _bricks(face: Colour, mortar: Colour, contrast: float) -> Canvas:
    c = Canvas(TILE, TILE, mortar)
    for row in range(4):
        for column in range(-1, 2):
            x, y = column * 32 + 16 * (row % 2), row * 16
            # Tone repeats every two bricks, so one cut by the border matches its other half.
            colour = shade(face, contrast * ((0, 2), (1, 0), (2, 1), (0, 1))[row][column % 2] / 2)
            brick = smooth(box(x + 1, y + 1, x + 31, y + 15), cut=0.07)
            c.shape(brick, colour)
            c.line([(x + 4, y + 3), (x + 28, y + 3)], 1.5, tint(colour, contrast * 2))
    return c


def back_wall(window: bool) -> Image.Image:
    c = _bricks(BACK_WALL, shade(BACK_WALL, 0.16), 0.03)
    if window:
        frame, glass = (
            np.vstack([oval(32, 26, r, r)[32:], [(32 + r, 26), (32 + r, 52), (32 - r, 52)]])
            for r in (17, 13)
        )
        trim = mix(SLATE, MIST, 0.65)
        c.shape(frame, trim)
        with c.inside(glass):
            c.shape(glass, SKY)
            c.shape([(12, 54), (38, 34), (56, 54)], HAZE)
        c.line([(32, 12), (32, 52)], 2, trim)
        c.line([(18, 30), (46, 30)], 2, trim)
        c.line([(14, 53), (50, 53)], 4, tint(trim, 0.12))
    return c.image()


def plant(flowers: bool) -> Image.Image:
    c = Canvas(TILE, TILE)
    for x, y, petal in ((22, 36, WHITE), (42, 45, CREAM)) if flowers else ():
        c.line(smooth([(32, 66), (x, 54), (x, y)], False), 2, PINE)
        for angle in range(0, 360, 72):
            c.shape(turn(oval(0, -4.6, 3.1, 3.9), angle + x) + (x, y), petal)
        c.shape(oval(x, y, 2.7, 2.7), AMBER)
    size = 0.6 if flowers else 1
    for i, (lean, height) in enumerate(((-17, 14), (17, 16), (-9, 23), (9, 21), (1, 28))):
        root, tip = 32 + lean * 0.3, (32 + lean * size, 64 - height * size)
        middle = 64 - height * size * 0.6
        blade = [(root - 4, 68), (root - 3, middle), tip, tip, (root + 4, middle), (root + 4, 68)]
        c.shape(smooth(blade), mix(PINE, MOSS, (0.1, 0.1, 0.5, 0.5, 0.9)[i]))
    return c.image()


def main() -> None:
    brick = _bricks(SAND, mix(SAND, LEATHER, 0.65), 0.1).image()
    rows = [
        [ground(True, False), ground(False, False), ground(False, True), ground(True, True)],
        [earth(False), earth(True), slope(False), slope(False).transpose(MIRROR)],
        [stone(), brick, back_wall(False), back_wall(True)],
        [slope(True), slope(True).transpose(MIRROR), plant(False), plant(True)],
    ]
    save(sheet(rows), "tiles")


if __name__ == "__main__":
    main()
