"""Feet that stay where they are put."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from common import Array, ease, vec
from rig import Rig, euler


@dataclass(frozen=True)
class Steps:
    """The numbers of a walk or a run, and the path that they give each foot."""

    rig: ClassVar[Rig]
    seconds: float
    speed: float
    stance: float  # share of the cycle that a foot is planted
    reach: float  # how far ahead of Root the foot lands
    push: float  # the foot's pitch as it leaves the ground
    lift: float
    height: float
    bounce: float
    lean: float
    swing: float

    def _planted(self, t: float) -> Array:
        """Ankle Y, ankle Z and foot pitch, `t` of the way through the stance."""
        pitch = -14 * (1 - ease(t / 0.25)) + self.push * max(0, (t - 0.45) / 0.55) ** 2
        # Rolling about the heel, then the toe, keeps the point of contact still.
        pivot = self.rig.toe_reach if pitch > 0 else -self.rig.heel_reach
        ankle = euler(vec(pitch, 0, 0)) @ vec(0, self.rig.ankle_height, -pivot)
        travelled = t * self.stance * self.seconds * self.speed
        return vec(ankle[1], self.reach - travelled + pivot + ankle[2], pitch)

    def foot(self, phase: float) -> Array:
        if phase <= self.stance:
            return self._planted(phase / self.stance)
        t = (phase - self.stance) / (1 - self.stance)
        off, on = self._planted(1), self._planted(0)
        # Overshoot at both ends, so the foot leaves and meets the ground moving with it.
        trail = 0.4 * self.speed * self.seconds * (1 - self.stance)
        overshoot = trail * (t**5 * (1 - t) - t * (1 - t) ** 4)
        arc = float(np.sin(np.pi * t**0.8))
        return off + (on - off) * ease(t) + vec(self.lift * arc, overshoot, 60 * arc * (1 - t) ** 2)
