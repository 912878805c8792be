"""Writes the goal flag, the checkpoint lantern and the coin."""

import numpy as np

from canvas import Canvas, bleed, box, oval, save, smooth, turn
from palette import AMBER, CREAM, GOLD, LEATHER, MIST, SAND, SLATE, mix, tint

LINE = 2.2
WOOD = mix(LEATHER, AMBER, 0.35)


def _cairn(c: Canvas) -> None:
    for x, y, rx, ry, dim in ((64, 237, 13, 9, 0), (77, 246, 14, 8, 0.3), (53, 245, 15, 9, 0.15)):
        c.shape(oval(x, y, rx, ry, 0.75), mix(MIST, SLATE, dim), LINE)
        c.line([(x - 6, y - 4), (x, y - 4.5)], 2.2, tint(MIST, 0.4 - dim))


def flag() -> Canvas:
    c = Canvas(128, 256)
    t = np.linspace(0, 1, 24)
    top = np.column_stack([66 + 57 * t, 30 + 5 * t - 4 * np.sin(t * 2 * np.pi)])
    cloth = np.vstack([top, [(112, 63)], top[::-1] + (0, 56)])
    c.shape(cloth, GOLD, LINE)
    with c.inside(cloth):
        c.shape(np.vstack([top + (0, 49), top[::-1] + (0, 60)]), mix(GOLD, AMBER, 0.6))
    c.shape([(73, 70), (87, 43), (94, 57), (98, 52), (107, 70)], SLATE)
    c.shape([(87, 43), (92, 53), (88, 51), (86, 55), (82, 53)], CREAM)
    c.line([(64, 22), (64, 240)], 6, CREAM, LINE)
    c.line([(66, 24), (66, 238)], 1.5, SAND)
    c.shape(oval(64, 15, 8, 8), GOLD, LINE)
    c.shape(oval(61.5, 12.5, 2.4, 2.4), CREAM)
    _cairn(c)
    return c


def checkpoint() -> Canvas:
    c = Canvas(128, 256)
    c.line([(64, 98), (86, 74)], 4, LEATHER, LINE)
    c.line([(64, 62), (64, 240)], 9, WOOD, LINE)
    c.line([(61.5, 84), (61.5, 225)], 2, tint(WOOD, 0.2))
    c.line([(100, 74), (100, 94)], 1, SLATE, 1)
    c.line([(53, 72), (108, 72)], 7, WOOD, LINE)
    c.shape(oval(64, 72, 1.8, 1.8), SLATE)
    c.shape([(86, 104), (114, 104), (110, 136), (90, 136)], GOLD, LINE)
    c.shape(smooth([(100, 108), (100, 108), (109, 126), (100, 134), (91, 126)]), tint(GOLD, 0.8))
    c.shape([(83, 104), (95, 92), (105, 92), (117, 104)], SLATE, LINE)
    c.shape(box(88, 136, 112, 140), SLATE, LINE)
    for y in (164, 170):
        c.line([(59, y + 1), (69, y - 1)], 3.5, GOLD, 1.5)
    _cairn(c)
    return c


def coin() -> Canvas:
    c = Canvas(128, 128)
    star = np.array([turn((0, -16 if i % 2 else -34), 36 * i) for i in range(10)]) + (64, 65)
    c.shape(oval(64, 64, 56, 56), GOLD, 2 * LINE)
    c.shape(oval(64, 64, 44, 44), WOOD)
    c.shape(oval(64, 66, 42, 42), AMBER)
    c.shape(star + (0, 3), WOOD)
    c.shape(star, mix(GOLD, CREAM, 0.8))
    c.line([turn((0, -50), degrees) + 64 for degrees in range(-65, -19, 5)], 4, tint(GOLD, 0.8))
    return c


if __name__ == "__main__":
    save(bleed(flag().image()), "flag")
    save(bleed(checkpoint().image()), "checkpoint")
    save(bleed(coin().image()), "coin")
