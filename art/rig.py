"""The 3D hero's skeleton, and the solver that turns a pose into bone transforms.

Space is glTF's: Y up, +Z forward, +X the hero's left. Every bone rests with identity
rotation, so a bind matrix is a plain translation.
"""

import numpy as np

from common import Array, array, middle_joint, unit, vec

# Named controls. `hips`, `hand*` and `foot*` are positions relative to Root, `elbow*` and
# `knee*` are bend directions, and bone names hold (pitch, yaw, roll) in degrees. `shrug`,
# which may be left out, moves the left shoulder from its place and the right one to match.
Pose = dict[str, Array]

SIDES = (("L", 1.0), ("R", -1.0))
ANKLE_HEIGHT = 0.14
TOE_REACH = 0.19
HEEL_REACH = 0.08


def _bones() -> dict[str, tuple[str | None, Array]]:
    bones: dict[str, tuple[str | None, Array]] = {
        "Root": (None, vec(0, 0, 0)),
        "Hips": ("Root", vec(0, 0.73, 0)),
        "Chest": ("Hips", vec(0, 0.87, 0)),
        "Head": ("Chest", vec(0, 1.20, 0)),
        "Scarf": ("Chest", vec(0.10, 1.19, -0.11)),
        "ScarfTip": ("Scarf", vec(0.17, 1.21, -0.27)),
        "Tail": ("Hips", vec(0, 0.69, -0.14)),
    }
    for side, x in SIDES:
        bones |= {
            f"Ear{side}": ("Head", vec(x * 0.20, 1.47, -0.04)),
            f"UpperArm{side}": ("Chest", vec(x * 0.195, 1.08, 0)),
            f"Forearm{side}": (f"UpperArm{side}", vec(x * 0.255, 0.86, 0)),
            f"Hand{side}": (f"Forearm{side}", vec(x * 0.31, 0.66, 0)),
            f"Thigh{side}": ("Hips", vec(x * 0.11, 0.70, 0)),
            f"Shin{side}": (f"Thigh{side}", vec(x * 0.11, 0.41, 0)),
            f"Foot{side}": (f"Shin{side}", vec(x * 0.11, ANKLE_HEIGHT, 0)),
        }
    return bones


PARENT = {name: parent for name, (parent, _) in _bones().items()}
REST = {name: position for name, (_, position) in _bones().items()}
NAMES = list(REST)


def euler(degrees: Array) -> Array:
    """Roll about Z, then pitch about X (positive leans forward), then yaw about Y."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    pitch = array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    yaw = array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    roll = array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return yaw @ pitch @ roll


def quaternion(matrix: Array) -> Array:
    """XYZW with W positive. No joint here comes near a half turn, where this is unstable."""
    m = matrix
    return unit(vec(m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1], 1 + np.trace(m)))


def offset(name: str) -> Array:
    """A bone's rest position in its parent's space."""
    parent = PARENT[name]
    return REST[name] - REST[parent] if parent else REST[name]


def length(name: str) -> float:
    """The length of the bone that ends at joint `name`."""
    return float(np.linalg.norm(offset(name)))


def _socket(pose: Pose, side: str) -> Array:
    """A shoulder in the chest's space."""
    return offset(f"UpperArm{side}") + pose.get("shrug", 0) * vec(dict(SIDES)[side], 1, 1)


def shoulder(pose: Pose, side: str) -> tuple[Array, Array]:
    """Where a shoulder is, and how the chest is turned."""
    hips = euler(pose["Hips"])
    chest = hips @ euler(pose["Chest"])
    return pose["hips"] + hips @ offset("Chest") + chest @ _socket(pose, side), chest


def _frame(along: Array, hinge: Array) -> Array:
    return np.column_stack([unit(along), unit(hinge), np.cross(unit(along), unit(hinge))])


def _limb(
    middle: str, end: str, start: Array, target: Array, pole: Array, rest_pole: Array
) -> tuple[Array, Array]:
    """Model-space rotations of a limb's two bones, which share one hinge and so never twist."""
    joint = middle_joint(start, target, length(middle), length(end), pole)
    hinge = np.cross(target - start, pole)
    upper, lower = (
        _frame(along, hinge) @ _frame(rest, np.cross(rest, rest_pole)).T
        for along, rest in ((joint - start, offset(middle)), (target - joint, offset(end)))
    )
    return upper, lower


def solve(pose: Pose) -> dict[str, tuple[Array, Array]]:
    """Each bone's local translation and rotation."""
    local = {name: euler(pose.get(name, vec(0, 0, 0))) for name in NAMES}
    hips = local["Hips"]
    for s, _ in SIDES:
        start = pose["hips"] + hips @ offset(f"Thigh{s}")
        thigh, shin = _limb(
            f"Shin{s}", f"Foot{s}", start, pose[f"foot{s}"], pose[f"knee{s}"], vec(0, 0, 1)
        )
        local[f"Thigh{s}"], local[f"Shin{s}"] = hips.T @ thigh, thigh.T @ shin
        # Feet are posed in model space, so a planted sole stays flat whatever the leg does.
        local[f"Foot{s}"] = shin.T @ local[f"Foot{s}"]
        start, chest = shoulder(pose, s)
        upper, fore = _limb(
            f"Forearm{s}", f"Hand{s}", start, pose[f"hand{s}"], pose[f"elbow{s}"], vec(0, 0, -1)
        )
        local[f"UpperArm{s}"], local[f"Forearm{s}"] = chest.T @ upper, upper.T @ fore
    moved = {"Root": pose["root"], "Hips": pose["hips"]}
    moved |= {f"UpperArm{s}": _socket(pose, s) for s, _ in SIDES}
    return {name: (moved.get(name, offset(name)), quaternion(local[name])) for name in NAMES}
