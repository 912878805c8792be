"""Writes the library's clips to `game/core/src/humanoid/built_in.bin`.

Every number is a little-endian 16-bit integer. Metres, seconds and radians are in ten-thousandths.

    the number of joints; for each: its name, its parent's index or -1, and its place at rest
    for each clip: its name, its seconds, its grip and the number of its frames
        for each frame: the hips' place; for each joint but the root, the XYZ of its own rotation

A name is its length and then its letters. A rotation's parts are in 32767ths, and its W is positive.
"""

import numpy as np
from numpy.typing import ArrayLike

from common import DATA, array
from neutral_clips import CLIPS, Clip
from neutral_move_clips import MOVE_CLIPS
from neutral_rig import NEUTRAL

FILE = DATA.parent / "game/core/src/humanoid/built_in.bin"
PER_UNIT, PER_PART = 10_000, 32_767
# A foot must stay planted between the frames of a gait. Other clips need fewer.
STEPS_OF_GAIT, STEPS = 48, 24
GAITS = {"walk", "run", "sprint", "crouch_walk"}


def _numbers(values: ArrayLike, scale: int = 1) -> bytes:
    whole = np.round(array(values) * scale)
    if not (np.abs(whole) <= PER_PART).all():
        raise ValueError(f"{values!r} does not fit in the file")
    return whole.astype("<i2").tobytes()


def _name(name: str) -> bytes:
    return _numbers(len(name)) + name.encode()


def _rest_pose() -> bytes:
    data = _numbers(len(NEUTRAL.names))
    for name, parent in NEUTRAL.parent.items():
        data += _name(name) + _numbers(NEUTRAL.names.index(parent) if parent else -1)
        data += _numbers(NEUTRAL.rest[name], PER_UNIT)
    return data


def _clip(name: str, clip: Clip) -> bytes:
    phases = np.linspace(0, 1, 1 + (STEPS_OF_GAIT if name in GAITS else STEPS))
    data = _name(name) + _numbers([clip.seconds, clip.grip], PER_UNIT) + _numbers(len(phases))
    for phase in phases:
        bones = NEUTRAL.solve(clip.pose_at(float(phase)))
        data += _numbers(bones["Hips"][0], PER_UNIT)
        data += _numbers([bones[bone][1][:3] for bone in NEUTRAL.names[1:]], PER_PART)
    return data


def main() -> None:
    clips = CLIPS | MOVE_CLIPS
    FILE.write_bytes(_rest_pose() + b"".join(_clip(name, clip) for name, clip in clips.items()))


if __name__ == "__main__":
    main()
