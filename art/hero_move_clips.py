"""The 3D hero's clips for crouching, sprinting, dashing, swimming and hanging. All play in place."""

from collections.abc import Callable

from common import ease, vec, wave
from hero_clips import Gait, flutter, place_arm, stand
from hero_rig import ANKLE_HEIGHT
from rig import SIDES, Pose

CROUCH_HEIGHT = 1.0
LEDGE = 1.8  # the top of the body, which hangs level with the ledge
WATERLINE = 1.26  # on a body that floats at rest

SPRINT = Gait(0.4, 8.0, 0.2, 0.25, 62, 0.25, 0.645, 0.03, 33, 72)
SNEAK = Gait(0.4, 2.5, 0.36, 0.14, 24, 0.06, 0.3, 0.008, 0, 0)


def _on_all_fours(sway: float, rise: float) -> Pose:
    """The head and horns alone are over half of a crouch's height, so the back must be level."""
    pose = stand()
    pose["hips"] = vec(0.012 * sway, 0.37 + rise, -0.31)
    pose["Hips"] = vec(80, 0, 4 * sway)
    pose["Chest"] = vec(8, 0, -4 * sway)
    pose["Head"] = vec(-86, 0, 0)
    for s, x in SIDES:
        pose[f"foot{s}"] = vec(x * 0.19, ANKLE_HEIGHT, -0.37)
        pose[f"Foot{s}"] = vec(0, x * 14, 0)
        pose[f"knee{s}"] = vec(x * 0.9, -0.1, 1)
        pose[f"hand{s}"] = vec(x * 0.24, 0.09, 0.14)
        pose[f"elbow{s}"] = vec(x * 0.7, 0, -1)
    return pose


def _lie_low(pose: Pose, phase: float, flap: float) -> None:
    flutter(pose, phase, 0, flap, -18)
    pose["Scarf"] += vec(-28, -25, 0)


def crouch(phase: float) -> Pose:
    pose = _on_all_fours(0.4 * wave(phase), 0.006 * wave(phase + 0.25))
    pose["Head"] += vec(0, 0, 9 * wave(phase))
    _lie_low(pose, 2 * phase, 4)
    return pose


def crouch_walk(phase: float) -> Pose:
    """A trot: each hand moves with the opposite foot."""
    pose = _on_all_fours(wave(phase), SNEAK.bounce * wave(2 * phase))
    for s, x in SIDES:
        turn = phase + (0 if s == "L" else 0.5)
        y, z, pitch = SNEAK.foot(turn % 1)
        pose[f"foot{s}"] = vec(x * 0.19, y, z - 0.43)
        pose[f"knee{s}"] = vec(x * 0.9, -0.3, 1)
        pose[f"Foot{s}"] = vec(pitch, 0, 0)
        y, z, _ = SNEAK.foot((turn + 0.5) % 1)
        pose[f"hand{s}"] = vec(x * 0.24, y - 0.025, z + 0.12)
    _lie_low(pose, 2 * phase, 7)
    return pose


def sprint(phase: float) -> Pose:
    pose = SPRINT(phase)
    pose["root"] = vec(0, 0, 0)
    flutter(pose, 2 * phase + 0.4, 1, 14, 8)
    pose["Scarf"] += vec(-18, 0, 0)
    return pose


def dash(phase: float) -> Pose:
    """Horns first, as a ram charges."""
    pose = stand()
    pose["hips"] = vec(0, 0.62, -0.2)
    pose["Hips"] = vec(48, -8, 0)
    pose["Chest"] = vec(14, 8, 0)
    pose["Head"] = vec(-30, 0, 0)
    pose |= {"footL": vec(0.12, 0.3, -0.12), "FootL": vec(38, 0, 0)}
    pose |= {"footR": vec(-0.11, 0.36 + 0.01 * wave(phase), -0.66), "FootR": vec(105, 0, 0)}
    for s, x in SIDES:
        place_arm(pose, s, x, -32 + 2 * wave(phase), 30, 12)
    flutter(pose, phase, 1, 9, 10)
    pose["Scarf"] += vec(-52, 0, 0)
    return pose


def swim(phase: float) -> Pose:
    """A breast stroke with a flutter kick, and the chin at the waterline."""
    pose = stand()
    surge = wave(phase - 0.15)
    pose["hips"] = vec(0, 1.05 + 0.015 * surge, -0.3)
    pose["Hips"] = vec(72 - 3 * surge, 0, 3 * wave(2 * phase))
    pose["Chest"] = vec(-8 - 3 * surge, 0, -3 * wave(2 * phase))
    pose["Head"] = vec(-62 + 5 * surge, 0, 0)
    for s, x in SIDES:
        kick = x * wave(2 * phase)
        pose[f"foot{s}"] = vec(x * 0.12, 0.97 + 0.13 * kick, -0.83)
        pose[f"Foot{s}"] = vec(125 + x * 16 * wave(2 * phase - 0.15), 0, 0)
        pose[f"knee{s}"] = vec(x * 0.1, -1, 0.2)
        out, ahead = wave(phase), wave(phase + 0.25)
        pose[f"hand{s}"] = vec(x * (0.34 + 0.19 * out), 1.03 + 0.05 * out, 0.17 + 0.17 * ahead)
        pose[f"elbow{s}"] = vec(x, -0.2, -1)
    flutter(pose, 2 * phase, 0.6, 7, 6)
    pose["Scarf"] += vec(-52, 0, 0)
    return pose


def tread(phase: float) -> Pose:
    pose = stand()
    bob = 0.02 * wave(2 * phase)
    pose["hips"] = vec(0, 0.83 + bob, -0.05)
    pose["Hips"] = vec(10, 0, 2 * wave(phase))
    pose["Head"] = vec(-16, 5 * wave(phase), -2 * wave(phase))
    for s, x in SIDES:
        pedal, lead = x * wave(phase), x * wave(phase + 0.25)
        pose[f"foot{s}"] = vec(x * 0.17, 0.4 + bob + 0.08 * lead, -0.08 - 0.14 * pedal)
        pose[f"Foot{s}"] = vec(35 + 18 * pedal, x * 12, 0)
        scull = wave(2 * phase + 0.2)
        pose[f"hand{s}"] = vec(x * (0.47 + 0.07 * scull), 1.1, 0.17 - 0.11 * scull)
        pose[f"elbow{s}"] = vec(x * 0.3, -0.5, -1)
    flutter(pose, 2 * phase, 0.7, 5, 8)
    return pose


def _hanging(sway: float) -> Pose:
    """The arms are shorter than the head is tall, so the shoulders shrug and the head tips back."""
    pose = stand()
    pose["hips"] = vec(0.03 * sway, 0.97, 0.09)
    pose["Hips"] = vec(5, 0, 4 * sway)
    pose["Head"] = vec(-40, 0, -3 * sway)
    pose["shrug"] = vec(0.03, 0.07, 0.03)
    for s, x in SIDES:
        pose[f"hand{s}"] = vec(x * 0.31, LEDGE - 0.025, 0.3)
        pose[f"elbow{s}"] = vec(x, -0.3, -0.6)
        pose[f"Hand{s}"] = vec(-30, 0, 0)
        pose[f"foot{s}"] = vec(x * 0.13 + 0.07 * sway, 0.48 + x * 0.04, 0.15)
        pose[f"Foot{s}"] = vec(32, x * 10, 0)
        pose[f"knee{s}"] = vec(x * 0.6, 0, 1)
    return pose


def hang(phase: float) -> Pose:
    pose = _hanging(0.35 * wave(phase))
    flutter(pose, phase, 0, 4, -10)
    return pose


def shimmy(phase: float) -> Pose:
    """The hands part and close, which reads the same to either side."""
    pose = _hanging(wave(phase))
    for s, x in SIDES:
        turn = (phase + (0 if s == "L" else 0.5)) % 1
        lift = ease(4 * turn) * ease(2 - 4 * turn)
        spread = 0.065 * wave(phase - 0.25)
        pose[f"hand{s}"] += vec(x * spread, 0.03 * lift, -0.04 * lift)
        pose[f"foot{s}"] += vec(x * spread, 0.1 * lift, -0.04 * lift)
    flutter(pose, 2 * phase, 0.1, 7, -10)
    return pose


MOVE_CLIPS: dict[str, tuple[float, Callable[[float], Pose]]] = {
    "crouch": (2.0, crouch),
    "crouch_walk": (SNEAK.seconds, crouch_walk),
    "sprint": (SPRINT.seconds, sprint),
    "dash": (0.2, dash),
    "swim": (0.9, swim),
    "tread": (1.6, tread),
    "hang": (2.0, hang),
    "shimmy": (0.5, shimmy),
}
