"""Writes the wordmark: stroked letters in front of a mountain range."""

import numpy as np

from canvas import Canvas, bleed, box, oval, save, smooth
from common import Array, array
from palette import CORAL, CREAM, GOLD, INK, MIST, SLATE, WHITE, mix

STROKE = 25
GAP = 37
OUTLINE = 8


def _curve(*points: tuple[float, float]) -> Array:
    return smooth(points, closed=False)


# Centre lines of letters 90 high, Y down.
LETTERS: dict[str, list[Array]] = {
    "S": [_curve((55, 9), (40, -2), (6, -1), (-3, 36), (62, 52), (55, 92), (18, 92), (0, 80))],
    "U": [_curve((0, 0), (0, 40), (0, 91), (62, 91), (62, 40), (62, 0))],
    "R": [
        array([(0, 90), (0, 0)]),
        _curve((0, 0), (20, 0), (58, 0), (58, 51), (20, 51), (0, 51)),
        array([(30, 53), (58, 90)]),
    ],
    "E": [array([(52, 0), (0, 0), (0, 90), (52, 90)]), array([(0, 45), (42, 45)])],
    "F": [array([(52, 0), (0, 0), (0, 90)]), array([(0, 47), (40, 47)])],
    "O": [oval(39, 45, 39, 46, 0.9)[np.arange(65) % 64]],
    "T": [array([(0, 0), (68, 0)]), array([(34, 0), (34, 90)])],
}


def _mountains(c: Canvas) -> None:
    for x, top, width in ((335, 78, 125), (570, 68, 135), (450, 40, 160)):
        c.shape([(x - width, 190), (x, top), (x + width, 190)], INK, 7)
        with c.at((x, top), 0, (width, 190 - top)):
            c.shape([(-1, 1), (0, 0), (1, 1)], mix(SLATE, MIST, 0.45))
            c.shape([(0, 0), (0.06, 0.4), (-0.05, 0.6), (0.1, 1), (1, 1)], SLATE)
            c.shape([(0, 0), (0.05, 0.33), (-0.07, 0.42), (-0.16, 0.3), (-0.36, 0.36)], WHITE)
            c.shape([(0, 0), (0.36, 0.36), (0.2, 0.31), (0.15, 0.41), (0.05, 0.33)], MIST)
    c.shape([(451, 8), (486, 19), (451, 31)], CORAL, 4)
    c.line([(450, 7), (450, 36)], 6, INK)


def main() -> None:
    strokes: list[tuple[Array, bool]] = []
    x = 0.0
    for i, letter in enumerate("SUREFOOT"):
        x -= 6 if letter in "OT" else 0  # round and open shapes look further apart than they are
        strokes += [(path + (x, 0), i >= 4) for path in LETTERS[letter]]
        x += max(path[:, 0].max() for path in LETTERS[letter]) + GAP
    c = Canvas(900, 260)
    _mountains(c)
    with c.at((450 - (x - GAP) * 0.53, 136), 0, (1.06, 1)):
        # A plate behind the word stops the background showing through the letters.
        c.shape(box(10, -4, x - GAP - 34, 96), INK)
        for drop in (0, 4, 8):
            for path, _ in strokes:
                c.line(path + (0, drop), STROKE + 2 * OUTLINE, INK)
        for path, second_word in strokes:
            c.line(path, STROKE, GOLD if second_word else CREAM)
    save(bleed(c.image()), "logo")


if __name__ == "__main__":
    main()
