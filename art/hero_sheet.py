"""Poses the 2D hero and writes `data/sprites/hero.png` and `hero_moves.png`."""

from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from canvas import Canvas, save, sheet, with_palette, turn
from common import ease, wave
from hero_puppet import ANKLE, Foot, Point, Pose, back_view, side_view

CELL = 128
GROUND = 8
FRAMES = 8
HALF_ROW = 4


def _reach(degrees: float, length: float = 19) -> Point:
    """A hand swung forward from hanging down."""
    x, y = turn((0, -length), degrees)
    return x, y


def _lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def idle(frame: int) -> Pose:
    t = frame / FRAMES
    sink = 0.5 - 0.5 * wave(t + 0.25)
    return Pose(
        hips=(-1, 32.5 - 1.6 * sink), nod=2 * wave(t - 0.1), ears=6 * wave(t + 0.1), phase=t,
        hands=((-1, -19 + sink), (12, -15 + sink)), scarf=-24, face="shut" if frame == 6 else "open",
    )  # fmt: skip


# One foot through a cycle: contact, support, push, then five frames in the air.
STRIDE: list[Foot] = [
    (14, ANKLE + 1, 12), (0, ANKLE, 0), (-13, 13, -32), (-22, 22, -80),
    (-18, 25, -95), (-6, 21, -55), (10, 21, -12), (19, 18, 22),
]  # fmt: skip


def run(frame: int) -> Pose:
    t = frame / FRAMES
    swing = wave(t + 0.33)
    return Pose(
        hips=(-2, (30.5, 29, 32, 34.5)[frame % 4]), lean=13, nod=-9 + 2 * wave(2 * t),
        feet=(STRIDE[frame], STRIDE[(frame + 4) % FRAMES]),
        hands=(_reach(10 - 68 * swing, 16), _reach(20 + 62 * swing, 17)),
        ears=12 + 12 * wave(2 * t + 0.1), scarf=-4, flap=1, phase=2 * t,
    )  # fmt: skip


def jump(frame: int) -> Pose:
    t = ease(frame / (FRAMES - 1))
    if frame == 0:
        return Pose(hips=(-3, 26), lean=15, nod=-12, hands=(_reach(-45), _reach(20)), ears=10)
    return Pose(
        hips=(-1, _lerp(34, 36, t)), lean=_lerp(6, 0, t), nod=-11,
        feet=((_lerp(-7, -13, t), _lerp(13, 17, t), _lerp(-32, -58, t)),
              (_lerp(4, 12, t), _lerp(13, 25, t), _lerp(-30, -8, t))),
        hands=(_reach(_lerp(-15, -55, t)), _reach(_lerp(55, 105, t), 20.5)),
        ears=_lerp(-32, -18, t), scarf=_lerp(-40, -22, t), flap=0.8, phase=t,
    )  # fmt: skip


def fall(frame: int) -> Pose:
    t = frame / FRAMES
    a, b = wave(t), wave(t + 0.25)
    return Pose(
        hips=(-1, 35), lean=2, nod=7 + 2 * a, face="gasp",
        feet=((-10 + 3 * a, 16 + 2 * b, -35), (11 - 3 * a, 18 - 2 * b, -12)),
        hands=(_reach(-92 + 14 * a, 20), _reach(88 + 12 * b, 20.5)),
        ears=48 + 10 * wave(2 * t), scarf=32, flap=1, phase=2 * t,
    )  # fmt: skip


def wall_slide(frame: int) -> Pose:
    t = frame / FRAMES
    shake = 0.6 * wave(2 * t)
    return Pose(
        hips=(-2, 33 + shake), lean=-2, nod=-14,
        feet=((14, 12 - shake, 58), (17, 25 + shake, 88)), hands=((20, 1), (18, 6)),
        ears=36 + 9 * wave(2 * t + 0.2), scarf=8, flap=0.9, phase=t,
    )  # fmt: skip


def slide(frame: int) -> Pose:
    t = frame / FRAMES
    return Pose(
        hips=(-4, 23 + 0.8 * wave(2 * t)), lean=-7 + 2 * wave(t), nod=9,
        feet=((-14, ANKLE, 0), (16, ANKLE + 1.2, 16)),
        hands=(_reach(-72 + 10 * wave(t), 20), _reach(78 + 10 * wave(t), 20.5)),
        ears=24 + 8 * wave(2 * t), scarf=20, flap=1, phase=2 * t,
    )  # fmt: skip


def hurt(frame: int) -> Pose:
    """Knocked back, bounces once, and sits dazed."""
    height, lean, kick = (
        (33, -10, 0.1), (38, -22, 0.45), (36, -30, 0.8), (25, -30, 1),
        (9, -20, 1), (13, -12, 1), (9, -3, 1), (9, 3, 1),
    )[frame]  # fmt: skip
    rest = ease((frame - 3) / 4)
    feet = height + _lerp(-23, 6 - 7 * rest, kick)
    return Pose(
        hips=(-3, height), lean=lean, nod=_lerp(-12, 9, rest), face="dazed",
        feet=((_lerp(-4, 16, kick), feet, 72 * kick), (_lerp(8, 23, kick), feet + 1, 62 * kick)),
        hands=(_reach(_lerp(-85, -12, rest)), _reach(_lerp(110, 45, rest))),
        ears=_lerp(40, -42, rest), scarf=_lerp(45, -30, rest), flap=1 - 0.7 * rest, phase=frame / 5,
    )  # fmt: skip


def _crawling(t: float, stride: float) -> Pose:
    """On all fours, to be 1 m high."""
    step, lift = stride * wave(t + 0.25), stride * wave(t)
    return Pose(
        hips=(-21, 17 + 0.7 * wave(2 * t if stride else t)), lean=84, nod=-82 + 2 * wave(t),
        feet=((-24 + 8 * step, ANKLE + 3 * max(0, -lift), 0),
              (-19 - 8 * step, ANKLE + 3 * max(0, lift), 0)),
        hands=((3 - 7 * step, -15 + 4 * max(0, lift)), (13 + 7 * step, -9 + 3 * max(0, -lift))),
        ears=-8 + 6 * wave(t), scarf=-68, flap=0.3 + 0.5 * stride, phase=t,
    )  # fmt: skip


def crouch(frame: int) -> Pose:
    return replace(_crawling(frame / FRAMES, 0), face="shut" if frame == 5 else "open")


def crouch_walk(frame: int) -> Pose:
    return _crawling(frame / FRAMES, 1)


def sprint(frame: int) -> Pose:
    pose = run(frame)
    near, far = ((1.15 * x - 9, y, pitch) for x, y, pitch in pose.feet)
    swing = wave(frame / FRAMES + 0.33)
    return replace(
        pose, hips=(-9, pose.hips[1] - 2), lean=33, nod=-26, feet=(near, far), scarf=-22,
        hands=(_reach(-5 - 85 * swing, 17), _reach(15 + 75 * swing, 18)), ears=pose.ears - 8,
    )  # fmt: skip


def dash(frame: int) -> Pose:
    t = frame / FRAMES
    return Pose(
        hips=(-16, 31), lean=56, nod=-34, feet=((-38, 24 + wave(t), -105), (-14, 15, -55)),
        hands=(_reach(-82, 20.5), _reach(-70, 20)), ears=-10 + 6 * wave(2 * t), scarf=-46, flap=1,
        phase=2 * t, streaks=True,
    )  # fmt: skip


def swim(frame: int) -> Pose:
    t = frame / FRAMES
    kick = wave(2 * t + 0.1)
    return Pose(
        hips=(-14, 55 + wave(t)), lean=68, nod=-64 + 3 * wave(t),
        feet=((-38, 49 + 6 * kick, -115 - 12 * kick), (-33, 48 - 6 * kick, -115 + 12 * kick)),
        hands=((8 + 10 * wave(t + 0.25), -10 - 6 * wave(t)),
               (10 - 9 * wave(t + 0.25), -8 + 6 * wave(t))),
        ears=8 + 8 * wave(t), scarf=-55, flap=0.8, phase=t,
    )  # fmt: skip


def tread(frame: int) -> Pose:
    t = frame / FRAMES
    a, b = wave(t), wave(t + 0.25)
    return Pose(
        hips=(-2, 43 + 1.2 * wave(2 * t)), lean=6, nod=-11,
        feet=((-7 + 6 * a, 24 + 3 * b, -38), (4 - 6 * a, 24 - 3 * b, -28)),
        hands=(_reach(-55 + 22 * a), _reach(66 - 18 * a, 20)),
        ears=14 + 7 * wave(2 * t), scarf=-4, flap=0.6, phase=t,
    )  # fmt: skip


def air_jump(frame: int) -> Pose:
    """The knees come up, and the legs kick off the air."""
    kick = (0, 0.55, 1, 0.8)[frame]
    return Pose(
        hips=(-2, _lerp(38, 36, kick)), lean=_lerp(22, -6, kick), nod=_lerp(-6, -14, kick),
        feet=((_lerp(2, -17, kick), _lerp(28, 17, kick), _lerp(-20, -70, kick)),
              (_lerp(11, 16, kick), _lerp(30, 18, kick), _lerp(-10, -35, kick))),
        hands=(_reach(_lerp(35, -110, kick), 17), _reach(_lerp(50, 125, kick), 20)),
        ears=_lerp(20, -35, kick), scarf=_lerp(10, -45, kick), flap=1, phase=frame / HALF_ROW,
    )  # fmt: skip


def ground_slide(frame: int) -> Pose:
    """Feet first and lying back."""
    t = frame / HALF_ROW
    return Pose(
        hips=(14, 13 + 0.6 * wave(t)), lean=-66, nod=34,
        feet=((37, 12, 62), (30, 10, 30)), hands=(_reach(-48, 18), _reach(95 + 8 * wave(t), 19)),
        ears=20 + 8 * wave(t), scarf=62, flap=1, phase=t,
    )  # fmt: skip


def hanging(frame: int) -> Pose:
    """The hands are on a ledge at the right."""
    t = frame / HALF_ROW
    sway = wave(t)
    return Pose(
        hips=(4 + 0.6 * sway, 52), lean=4, nod=-20,
        feet=((4 + 2 * sway, 29, -45), (15 - 2 * sway, 33, 40)), hands=((16, 15), (13, 17)),
        ears=-8 + 5 * sway, scarf=-55, flap=0.3, phase=t,
    )  # fmt: skip


def carrying(frame: int) -> Pose:
    """Short steps, with both hands out in front."""
    step, lift = wave(frame / HALF_ROW + 0.25), wave(frame / HALF_ROW)
    return Pose(
        hips=(-2, 31.5 + abs(lift)), lean=-5, nod=2,
        feet=((-1 - 9 * step, ANKLE + 5 * max(0, lift), 0), (1 + 9 * step, ANKLE + 5 * max(0, -lift), 0)),
        hands=((20, -3), (19, 1)), ears=5 * lift, scarf=-22, phase=frame / HALF_ROW,
    )  # fmt: skip


def _cell(row: Callable[[int], Pose] | None, frame: int) -> Image.Image:
    canvas = Canvas(CELL, CELL)
    with canvas.at((CELL / 2, CELL - GROUND - 0.25), 0, (1, -1)):
        if row is None:
            back_view(canvas, frame / FRAMES)
        else:
            side_view(canvas, row(frame))
    return canvas.image()


def main() -> None:
    ladder = None  # drawn from behind, so it has no side-view pose
    rows = (idle, run, jump, fall, wall_slide, ladder, slide, hurt)
    moves = (crouch, crouch_walk, sprint, dash, swim, tread)
    cells = [[_cell(row, frame) for frame in range(FRAMES)] for row in (*rows, *moves)]
    # Scenes address a sheet by shares of its height, so neither may ever change its size.
    save(with_palette(sheet(cells[: len(rows)])), "hero")
    for pair in ((air_jump, ground_slide), (hanging, carrying)):
        cells.append([_cell(half, frame) for half in pair for frame in range(HALF_ROW)])
    save(with_palette(sheet(cells)), "hero_moves")


if __name__ == "__main__":
    main()
