"""The 3D hero's clips, each a function from phase (0..1) to a pose."""

from collections.abc import Callable

import numpy as np

from common import vec, wave
from hero_rig import ANKLE_HEIGHT, HERO
from rig import SIDES, Pose, grip, key_poses
from steps import Steps

place_arm = HERO.place_arm


def stand() -> Pose:
    pose = {name: vec(0, 0, 0) for name in ("root", "Hips", "Chest", "Head")}
    pose["hips"] = vec(0, 0.715, 0)
    for s, x in SIDES:
        pose[f"foot{s}"] = vec(x * 0.13, ANKLE_HEIGHT, 0)
        pose[f"Foot{s}"] = vec(0, x * 9, 0)
        pose[f"knee{s}"] = vec(x * 0.15, 0, 1)
        pose[f"Hand{s}"] = vec(0, 0, 0)
        place_arm(pose, s, x, 0, 19, 20)
    flutter(pose, 0, 0, 0)
    return pose


def flutter(pose: Pose, phase: float, wind: float, flap: float, ears: float = 0) -> None:
    """Scarf, ears and tail. `wind` lifts the scarf: 0 hangs, 1 streams, 2 points up."""
    pose["Scarf"] = vec(-36 + 54 * min(wind, 1.3) + flap * wave(phase), -22 * max(0, 1 - wind), 0)
    pose["ScarfTip"] = vec(-38 + 34 * wind + 1.8 * flap * wave(phase - 0.2), 0, 0)
    pose["Tail"] = vec(0, 1.5 * flap * wave(phase), 0)
    for s, x in SIDES:
        pose[f"Ear{s}"] = vec(0, x * 20 * min(wind, 1), x * (ears + flap * wave(phase - 0.1)))


def idle(phase: float) -> Pose:
    pose = stand()
    breath = 0.5 - 0.5 * wave(phase + 0.25)
    pose["hips"] += vec(0.008 * wave(phase), -0.018 * breath, 0)
    pose["Chest"] = vec(3 * breath, 0, 1.2 * wave(phase))
    pose["Head"] = vec(-4 * breath, 6 * wave(phase), -2.5 * wave(phase))
    for s, x in SIDES:
        place_arm(pose, s, x, 2 * breath, 19 + 3 * breath, 20 + 9 * breath)
    flutter(pose, phase, 0, 4)
    pose["EarL"] += vec(0, 0, 24 * float(np.exp(-(((phase - 0.65) / 0.035) ** 2))))
    return pose


class Gait(Steps):
    rig = HERO

    def __call__(self, phase: float) -> Pose:
        pose = stand()
        pose["root"] = vec(0, 0, phase * self.seconds * self.speed)
        bob = -wave(2 * (phase - self.stance * 0.45) + 0.25)
        twist = wave(phase + 0.3)
        pose["hips"] = vec(0.012 * wave(phase), self.height + self.bounce * bob, 0.01)
        pose["Hips"] = vec(self.lean * 0.6, -8 * twist, 2 * wave(phase))
        pose["Chest"] = vec(self.lean * 0.4 - 1.5 * bob, 18 * twist, -2 * wave(phase))
        pose["Head"] = vec(-self.lean * 0.7 + 2 * bob, -8 * twist, 0)
        for s, x in SIDES:
            y, z, pitch = self.foot((phase + (0 if s == "L" else 0.5)) % 1)
            pose[f"foot{s}"] = vec(x * 0.11, y, z)
            pose[f"Foot{s}"] = vec(pitch, 0, 0)
            pose[f"knee{s}"] = vec(x * 0.05, 0, 1)
            place_arm(
                pose, s, x, -8 - x * self.swing * twist, 19, 45 + self.speed * 8 - x * 14 * twist
            )
        flutter(pose, 2 * phase + 0.4, 0.5 + self.speed / 9, 6 + self.speed * 1.5)
        return pose


WALK = Gait(0.6, 2.5, 0.40, 0.25, 48, 0.10, 0.668, 0.020, 7, 32)
RUN = Gait(0.5, 5.0, 0.26, 0.24, 58, 0.21, 0.665, 0.034, 17, 55)


def _crouch(depth: float, swing: float, spread: float) -> Pose:
    pose = stand()
    pose["hips"] += vec(0, -depth, -depth * 0.3)
    pose["Hips"] = vec(depth * 70, 0, 0)
    pose["Chest"] = vec(depth * 45, 0, 0)
    pose["Head"] = vec(depth * -50, 0, 0)
    for s, x in SIDES:
        pose[f"knee{s}"] = vec(x * 0.4, 0, 1)
        place_arm(pose, s, x, swing, spread, 40)
    flutter(pose, 0, 0.3, 0, -24)
    return pose


def jump(phase: float) -> Pose:
    stretch, rise = stand(), stand()
    stretch["hips"] = vec(0, 0.79, 0)
    stretch["Head"] = vec(-10, 0, 0)
    rise["hips"] = vec(0, 0.75, 0)
    rise["Chest"] = vec(-2, 10, 4)
    rise["Head"] = vec(-10, -8, 0)
    for s, x in SIDES:
        stretch[f"foot{s}"] = vec(x * 0.11, 0.245, -0.04)
        stretch[f"Foot{s}"] = vec(38, 0, 0)
        place_arm(stretch, s, x, 20 - 30 * x, 30, 50)
    rise |= {"footL": vec(0.12, 0.43, 0.14), "FootL": vec(14, 0, 0)}
    rise |= {"footR": vec(-0.11, 0.28, -0.19), "FootR": vec(55, 0, 0)}
    place_arm(rise, "L", 1, -38, 32, 50)
    place_arm(rise, "R", -1, 112, 48, 35)
    flutter(stretch, 0, 0, 0, -30)
    flutter(rise, 0, 0.5, 0, -14)
    return key_poses(phase, [(0, _crouch(0.11, -30, 24)), (0.3, stretch), (0.9, rise)])


def fall(phase: float) -> Pose:
    pose = stand()
    pose["hips"] = vec(0, 0.74, 0)
    pose["Hips"] = vec(5, 0, 2 * wave(phase))
    pose["Head"] = vec(9, 0, -3 * wave(phase))
    for s, x in SIDES:
        pose[f"foot{s}"] = vec(x * 0.17, 0.29 + x * 0.05 * wave(phase + 0.25),
                               -0.03 - x * 0.10 * wave(phase))  # fmt: skip
        pose[f"Foot{s}"] = vec(24 + x * 12 * wave(phase), x * 12, 0)
        place_arm(pose, s, x, 12, 102 + x * 13 * wave(phase), 32 + x * 14 * wave(phase + 0.25))
    flutter(pose, 2 * phase, 2.1, 9, 34)
    return pose


def land(phase: float) -> Pose:
    return key_poses(phase, [(0, _crouch(0.05, 10, 65)), (0.3, _crouch(0.21, 25, 42)), (1, idle(0))])


def slide(phase: float) -> Pose:
    pose = stand()
    sway = wave(phase)
    pose["hips"] = vec(0.02 + 0.012 * sway, 0.53 + 0.012 * wave(2 * phase), -0.04)
    pose["Hips"] = vec(16, -48, 3 * sway)
    pose["Chest"] = vec(6, 8, 3 * sway)
    pose["Head"] = vec(-16, 36, -10 - 4 * sway)
    pose |= {"footL": vec(0.07, ANKLE_HEIGHT, 0.25), "footR": vec(-0.09, ANKLE_HEIGHT, -0.24)}
    pose |= {"FootL": vec(0, -22, 0), "FootR": vec(0, -68, 0)}
    pose |= {"kneeL": vec(-0.3, 0, 1), "kneeR": vec(-1, 0, 0.3)}
    for s, x in SIDES:
        place_arm(pose, s, x, 0, 78 - x * 11 * wave(phase - 0.15), 24)
    flutter(pose, 3 * phase, 1.1, 10, 10)
    return pose


def _ascend(phase: float, hands: float, feet: float, splay: float, sway: float) -> Pose:
    pose = stand()
    pose["hips"] = vec(0.012 * sway * wave(phase), 0.73 + 0.012 * wave(2 * phase), -0.035)
    pose["Hips"] = vec(4, 0, -2 * sway * wave(phase + 0.25))
    pose["Chest"] = vec(-2, 0, 4.5 * sway * wave(phase + 0.25))
    pose["Head"] = vec(-17, 7 * sway * wave(phase + 0.3), -2 * sway * wave(phase + 0.25))
    for s, x in SIDES:
        turn = phase + (0 if s == "L" else 0.5)
        pose[f"hand{s}"] = vec(x * hands, 0, 0.275) + grip(turn, 1.0, 1.38, 0.06)
        pose[f"elbow{s}"] = vec(x * 0.7, -1, -0.3)
        pose[f"Hand{s}"] = vec(-28, 0, 0)
        pose[f"foot{s}"] = vec(x * feet, 0, 0.165) + grip(turn + 0.5, 0.19, 0.55, 0.07)
        pose[f"Foot{s}"] = vec(8, x * 20 * splay, 0)
        pose[f"knee{s}"] = vec(x * splay, 0.6, 0.8)
    flutter(pose, 2 * phase, 0.1, 5)
    return pose


def climb(phase: float) -> Pose:
    return _ascend(phase, 0.31, 0.22, 1.0, 1.6)


def ladder(phase: float) -> Pose:
    return _ascend(phase, 0.225, 0.13, 0.35, 0.8)


def mantle(phase: float) -> Pose:
    hang, press, knee = climb(0), _crouch(0.02, 0, 20), _crouch(0.19, 0, 20)
    press |= {"Hips": vec(16, 0, 0), "Chest": vec(14, 0, 0), "Head": vec(-22, 0, 0)}
    knee |= {"Hips": vec(26, 0, 6), "Chest": vec(14, 0, -4), "Head": vec(-28, 0, 0)}
    for s, x in SIDES:
        hang[f"hand{s}"] = vec(x * 0.30, 1.20, 0.30)
        press[f"hand{s}"] = vec(x * 0.30, 0.76, 0.33)
        knee[f"hand{s}"] = vec(x * 0.34, 0.44, 0.25)
        press[f"elbow{s}"] = knee[f"elbow{s}"] = vec(x * 0.6, 0, -1)
    press |= {"footL": vec(0.17, 0.26, -0.04), "FootL": vec(35, 10, 0)}
    press |= {"footR": vec(-0.20, 0.42, 0.06), "FootR": vec(25, -15, 0)}
    knee |= {"footL": vec(0.13, 0.30, -0.28), "FootL": vec(50, 0, 0)}
    knee |= {"footR": vec(-0.15, 0.22, 0.20)}
    return key_poses(phase, [(0, climb(0)), (0.16, hang), (0.44, press), (0.68, knee), (1, idle(0))])


CLIPS: dict[str, tuple[float, Callable[[float], Pose]]] = {
    "idle": (2.0, idle),
    "walk": (WALK.seconds, WALK),
    "run": (RUN.seconds, RUN),
    "jump": (0.4, jump),
    "fall": (0.6, fall),
    "land": (0.25, land),
    "slide": (1.0, slide),
    "climb": (1.0, climb),
    "mantle": (0.6, mantle),
    "ladder": (1.0, ladder),
}
