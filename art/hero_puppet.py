"""Draws the 2D hero in a pose. Units are sprite pixels, Y up, from between the soles."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from canvas import Canvas, box, oval, smooth, turn
from common import Array, array, middle_joint, unit, vec, wave
from palette import (
    AMBER,
    BLUSH,
    CORAL,
    CREAM,
    GOLD,
    HORN,
    INK,
    LEATHER,
    PINE,
    SAND,
    SLATE,
    WHITE,
    shade,
    tint,
)  # fmt: skip

LINE = 1.5
ANKLE = 8.5  # above the underside of the sole's outline
HEM = shade(CORAL, 0.25)
FUR_SHADOW = shade(CREAM, 0.12)

Point = tuple[float, float]
Foot = tuple[float, float, float]  # ankle position, and degrees of toe up


@dataclass(frozen=True)
class Pose:
    """Pairs are (near, far). Hands are relative to their shoulder."""

    hips: Point = (-1, 32)
    lean: float = 0
    nod: float = 0
    feet: tuple[Foot, Foot] = ((-7, ANKLE, 0), (6, ANKLE, 0))
    hands: tuple[Point, Point] = ((0, -18), (10, -15))
    ears: float = 0  # degrees raised
    scarf: float = -25  # degrees above straight back
    flap: float = 0.3
    phase: float = 0
    face: Literal["open", "shut", "gasp", "dazed"] = "open"
    streaks: bool = False  # lines of speed behind it


def _leg(c: Canvas, hip: Array, foot: Foot, dim: float) -> None:
    ankle = array(foot[:2])
    knee = middle_joint(hip, ankle, 12.5, 12, turn(ankle - hip, 90))
    c.line([hip, knee, ankle + unit(knee - ankle) * 2], 9.5, shade(SLATE, dim), LINE)
    with c.at(ankle, foot[2]):
        boot = smooth([(-5.5, 3), (4.5, 3), (5, 0.5), (11, -0.5), (11.5, -7), (11.5, -7),
                       (-6, -7), (-6, -7)])  # fmt: skip
        c.shape(boot, shade(LEATHER, dim), LINE)
        c.shape(box(-6, -7, 11.5, -5.8), INK)
        c.line([(-3.6, 3), (3.4, 3)], 3.6, shade(CREAM, dim), 1.1)


def _arm(c: Canvas, shoulder: Array, reach: Array, dim: float, bend: float = -90) -> None:
    elbow = middle_joint(shoulder, shoulder + reach, 10.5, 10.5, turn(reach, bend))
    along = unit(shoulder + reach - elbow)
    c.line([shoulder, elbow, elbow + along * 6], 7.6, shade(CORAL, dim), LINE)
    with c.at(elbow + along * 11, float(np.degrees(np.arctan2(along[1], along[0])))):
        hoof = oval(0, 0, 4, 3.7, 0.8)
        c.shape(hoof, shade(CREAM, dim), 1.3)
        with c.inside(hoof):
            c.shape(box(1.2, -5, 5, 5), SLATE)


def _scarf_tail(c: Canvas, pose: Pose) -> None:
    t = np.linspace(0, 1, 16)
    ripple = array([wave(pose.phase - 0.9 * u) for u in t]) * t * 4 * pose.flap
    top, bottom = (np.column_stack([-27 * t, ripple + s * (2.2 + 1.6 * t)]) for s in (1, -1))
    with c.at((-6, 28), -pose.scarf):
        c.shape(np.vstack([top, bottom[::-1]]), GOLD, LINE)
        c.shape(np.vstack([top[11:14], bottom[13:10:-1]]), AMBER)


def _ear(c: Canvas, lining: bool) -> None:
    c.shape(smooth([(1, 2), (-8, 5.5), (-17, 0), (-17, -1), (-8, -5.5), (1, -2)]), CREAM, LINE)
    if lining:
        c.shape(oval(-8, -0.2, 5, 2), BLUSH)


def _horn(c: Canvas, dim: float) -> None:
    horn = smooth([(4, -3), (4.5, 6), (-1, 13), (-10, 13), (-10, 13), (-4, 8), (-4, -3)])
    c.shape(horn, shade(HORN, dim), LINE)
    with c.inside(horn):
        for ridge in ([(-5, 3), (5, 4.5)], [(-5, 6), (2, 11)]):
            c.line(ridge, 1.1, shade(HORN, dim + 0.25))


def _eye(c: Canvas, face: str) -> None:
    if face == "shut":
        c.line(smooth([(-2.3, 0), (0, -1.8), (2.3, 0)], False), 1.3, INK)
    elif face == "dazed":
        for x in (-2.2, 2.2):
            c.line([(x, 2.4), (-x, -2.4)], 1.4, INK)
    else:
        c.shape(oval(0, 0, 2.2, 3.3), INK)
        c.shape(oval(0.6, 1.3, 0.85, 0.95), WHITE)


def _head(c: Canvas, pose: Pose) -> None:
    with c.at((7, 12), -8, (0.9, 0.9)):
        _horn(c, 0.2)
    skull = [
        oval(0, 0, 17, 14.5, 0.9),
        oval(13, -5, 10.5, 7.5, 0.85),
        smooth([(9, -10), (14, -18.5), (14, -18.5), (18, -9)]),
        smooth([(6, 12), (15, 16), (15, 16), (13, 12), (18, 11.5), (18, 11.5), (12, 6)]),
    ]
    c.union(skull, CREAM, LINE)
    with c.inside(skull[0]):
        c.shape(skull[0], FUR_SHADOW)
        c.shape(oval(3, 2.5, 17, 15), CREAM)
    c.union(skull[1:], CREAM)
    with c.at((-3, 13), 4):
        _horn(c, 0)
    c.shape(smooth([(-9, 11), (-3, 13), (4, 12.5), (4, 7), (-9, 6)]), CREAM)
    with c.at((-11, 4), 14 - pose.ears):
        _ear(c, True)
    c.shape(oval(-10, 4, 2.6, 3.6), CREAM)
    c.shape(oval(0.5, -5, 3.4, 2.2), BLUSH)
    for x, squeeze in ((4, 1.0), (13, 0.8)):
        with c.at((x, 2.6), 0, (squeeze, 1)):
            _eye(c, pose.face)
    c.shape(oval(21, -2.4, 2.8, 2.1), INK)
    if pose.face in ("gasp", "dazed"):
        c.shape(oval(15, -7.6, 2.3, 2.5), INK)
        c.shape(oval(15, -8.8, 1.4, 1), CORAL)
    else:
        c.line(smooth([(9.5, -5.8), (13, -9), (18.5, -7.8)], False), 1.1, INK)


def side_view(c: Canvas, pose: Pose) -> None:
    hips = array(pose.hips)
    if pose.streaks:
        for i, (right, y) in enumerate(((-26, 66), (-40, 50), (-30, 9))):
            x = right + 4 * wave(pose.phase + i / 3)
            c.line([(x - 17, y), (x, y)], 2.2, WHITE)
    _arm(c, hips + turn((5, 19), -pose.lean), array(pose.hands[1]), 0.22)
    _leg(c, hips + (3, 0), pose.feet[1], 0.25)
    _leg(c, hips - (3, 0), pose.feet[0], 0)
    with c.at(hips, -pose.lean):
        c.shape(smooth([(-9, 2), (-19, 3), (-19, 3), (-16, -4), (-8, -3)]), CREAM, LINE)
        c.shape(oval(-16, 16, 7.5, 9.5, 0.55), PINE, LINE)
        c.shape(oval(-16, 22, 8, 3.8, 0.55), tint(PINE, 0.16), 1.1)
        c.shape(oval(-22, 18, 1.5, 2, 0.6), GOLD)
        c.shape(oval(-18, 7.5, 4.2, 4.2), SAND, 1.3)
        c.shape(oval(-18, 7.5, 1.6, 1.6), HORN)
        _scarf_tail(c, pose)
        jacket = smooth([(-13, -2), (13.5, -2), (14, 13), (10, 28), (-10, 28), (-13, 13)], cut=0.16)
        c.shape(jacket, CORAL, LINE)
        with c.inside(jacket):
            c.shape(box(-15, -3, 15, 2), HEM)
            c.line(smooth([(8.5, -2), (9.5, 13), (6, 27)], False), 1.3, CREAM)
            c.line(smooth([(1, 27), (5, 13), (-13, 9)], False), 2.8, PINE)
        c.line(smooth([(-9, 27.5), (0, 24.5), (9, 26.5)], False), 6.5, GOLD, LINE)
        with c.at((1, 28), -pose.nod), c.at((0, 13)):
            _head(c, pose)
    _arm(c, hips + turn((-3, 17.5), -pose.lean), array(pose.hands[0]), 0)


def back_view(c: Canvas, phase: float) -> None:
    """On a ladder: each hand rises with the opposite foot."""
    swing = wave(phase + 0.25)
    for x in (-1, 1):
        with c.at((0, 0), 0, (x, 1)):
            lift = 6 - 6 * x * swing
            c.line(
                [(6, 33), (7.5 + lift * 0.45, 21 + lift * 0.6), (8, 10 + lift)], 9.5, SLATE, LINE
            )
            c.shape(oval(8, 6.5 + lift, 6, 5, 0.5), LEATHER, LINE)
            c.line([(4, 2.2 + lift), (12, 2.2 + lift)], 1.6, INK)
            c.line([(4.5, 11.5 + lift), (11.5, 11.5 + lift)], 3.6, CREAM, 1.1)
            _arm(c, vec(13, 51), vec(10.5, 8 + 8.5 * x * swing), 0.08)
    with c.at((wave(phase), 32 + 0.8 * wave(2 * phase)), 3 * swing):
        jacket = smooth(
            [(-15, -2), (15, -2), (15.5, 14), (13, 28), (-13, 28), (-15.5, 14)], cut=0.16
        )
        c.shape(jacket, CORAL, LINE)
        with c.inside(jacket):
            c.shape(box(-16, -3, 16, 2), HEM)
        c.shape(turn(oval(0, -1.5, 3, 4.2), 20 * wave(phase)) + (wave(phase), 0), CREAM, 1.3)
        with c.at((0, 41), -2 * swing):
            for x in (-1, 1):
                with c.at((x * 6, 13), 0, (-x * 0.8, 1)):
                    _horn(c, 0)
                with c.at((x * 13, 5), x * (10 + 7 * wave(2 * phase)), (-x * 0.85, 0.9)):
                    _ear(c, False)
            skull = oval(0, 0, 16.5, 14.5, 0.9)
            c.shape(skull, FUR_SHADOW, LINE)
            with c.inside(skull):
                c.shape(oval(1, 3.5, 17, 14), CREAM)
        c.line(smooth([(-10, 28), (0, 25.5), (10, 28)], False), 6.5, GOLD, LINE)
        c.shape(oval(0, 14, 10, 9, 0.5), PINE, LINE)
        c.shape(oval(0, 19.5, 10.5, 4, 0.5), tint(PINE, 0.16), 1.1)
        c.shape(oval(0, 15, 2.2, 2, 0.6), GOLD, 0.8)
        c.shape(oval(0, 6.5, 12, 3.2, 0.45), SAND, 1.3)
        for x in (-6, 6):
            c.shape(box(x - 1, 3.3, x + 1, 9.7), LEATHER)
        with c.at((-8, 27), 68 + 6 * wave(phase)):
            c.shape([(0, 2), (0, -2), (-14, -3), (-14, 3)], GOLD, 1.3)
            c.shape(box(-11.5, -2.7, -9.5, 2.7), AMBER)
