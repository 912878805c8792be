"""The neutral humanoid, 1.8 m high, that the library's own clips are made on."""

from common import Array, vec
from rig import SIDES, Bones, Pose, Rig

ANKLE = 0.08
BALL, HEEL = 0.15, 0.06  # how far ahead of its ankle and behind it a foot rolls


def _bones() -> Bones:
    bones: Bones = {
        "Root": (None, vec(0, 0, 0)),
        "Hips": ("Root", vec(0, 0.98, 0)),
        "Spine": ("Hips", vec(0, 1.10, 0)),
        "Chest": ("Spine", vec(0, 1.28, 0)),
        "Neck": ("Chest", vec(0, 1.50, 0)),
        "Head": ("Neck", vec(0, 1.58, 0)),
    }
    for side, x in SIDES:
        bones |= {
            f"Shoulder{side}": ("Chest", vec(x * 0.04, 1.44, 0)),
            f"UpperArm{side}": (f"Shoulder{side}", vec(x * 0.18, 1.44, 0)),
            f"Forearm{side}": (f"UpperArm{side}", vec(x * 0.18, 1.16, 0)),
            f"Hand{side}": (f"Forearm{side}", vec(x * 0.18, 0.90, 0)),
            f"Thigh{side}": ("Hips", vec(x * 0.09, 0.94, 0)),
            f"Shin{side}": (f"Thigh{side}", vec(x * 0.09, 0.51, 0)),
            f"Foot{side}": (f"Shin{side}", vec(x * 0.09, ANKLE, 0)),
            f"Toes{side}": (f"Foot{side}", vec(x * 0.09, 0, BALL)),
        }
    return bones


NEUTRAL = Rig(_bones(), toe_reach=BALL, heel_reach=HEEL)
place_arm = NEUTRAL.place_arm

UPRIGHT = vec(0, 0, 0)


def body(hips: Array, pelvis: Array = UPRIGHT, back: Array = UPRIGHT, gaze: Array = UPRIGHT) -> Pose:
    """A trunk with its limbs at ease. The spine shares `back`; the head is turned by about `gaze`."""
    head = gaze - pelvis - back
    pose = {name: vec(0, 0, 0) for name in ("root", *NEUTRAL.names)}
    pose |= {"hips": hips, "Hips": pelvis.copy(), "Spine": back / 2, "Chest": back / 2}
    pose |= {"Neck": head * 0.45, "Head": head * 0.55}
    for s, x in SIDES:
        pose[f"knee{s}"] = vec(x * 0.12, 0.2, 1)
        place_foot(pose, s, vec(x * 0.11, ANKLE, 0), 0, x * 7)
        place_arm(pose, s, x, -3, 7, 16)
    return pose


def place_foot(pose: Pose, side: str, at: Array, pitch: float, yaw: float = 0) -> None:
    pose[f"foot{side}"], pose[f"Foot{side}"] = at, vec(pitch, yaw, 0)


def reach(pose: Pose, side: str, at: Array, elbow: Array, wrist: float = 0) -> None:
    """Put a wrist at a place, with the shoulder rising after it. `wrist` bends the palm in."""
    x = dict(SIDES)[side]
    raised = float(at[1] - NEUTRAL.shoulder(pose, side)[0][1])
    pose[f"Shoulder{side}"] = vec(0, 0, x * 45 * max(raised, 0))
    pose[f"hand{side}"], pose[f"elbow{side}"] = at, elbow
    pose[f"Hand{side}"] = vec(0, 0, -x * wrist)


def lead(side: str) -> float:
    """How far into a cycle this side is when the left one starts."""
    return 0 if side == "L" else 0.5
