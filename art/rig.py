"""A skeleton on two legs, and the solver that turns a pose into its bones' transforms.

Space is glTF's: Y up, +Z forward, +X the body's left. Every bone rests with identity
rotation, so a bind matrix is a plain translation.
"""

from collections.abc import Sequence

import numpy as np

from common import Array, array, ease, middle_joint, unit, vec

# Named controls. `hips`, `hand*` and `foot*` are positions relative to Root, `elbow*` and
# `knee*` are bend directions, and bone names hold (pitch, yaw, roll) in degrees. `shrug`,
# which may be left out, moves the left shoulder from its place and the right one to match.
Pose = dict[str, Array]
# Each bone's parent and its place at rest. Parents come first.
Bones = dict[str, tuple[str | None, Array]]

SIDES = (("L", 1.0), ("R", -1.0))


def euler(degrees: Array) -> Array:
    """Roll about Z, then pitch about X (positive leans forward), then yaw about Y."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    pitch = array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    yaw = array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    roll = array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return yaw @ pitch @ roll


def quaternion(matrix: Array) -> Array:
    """XYZW with W positive."""
    m, trace = matrix, np.trace(matrix)
    skew = vec(m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1])
    # Each row is the quaternion times one of its own parts, so the largest is the most exact.
    rows = np.block([[m + m.T + (1 - trace) * np.eye(3), skew[:, None]], [skew, 1 + trace]])
    row = rows[rows.diagonal().argmax()]
    return unit(row if row[3] >= 0 else -row)


def key_poses(phase: float, keys: Sequence[tuple[float, Pose]]) -> Pose:
    """Ease from one key pose to the next."""
    for (start, a), (end, b) in zip(keys, keys[1:]):
        if phase <= end:
            amount = ease((phase - start) / (end - start))
            return {name: a[name] + (b[name] - a[name]) * amount for name in a}
    return keys[-1][1]


def grip(phase: float, low: float, high: float, pull_back: float) -> Array:
    """A limb holds for half the cycle, sinking at the climb's speed, then reaches up."""
    phase %= 1
    if phase < 0.5:
        return vec(0, high + (low - high) * phase * 2, 0)
    t = phase * 2 - 1
    return vec(0, low + (high - low) * ease(t), -pull_back * float(np.sin(np.pi * t)))


def _frame(along: Array, hinge: Array) -> Array:
    return np.column_stack([unit(along), unit(hinge), np.cross(unit(along), unit(hinge))])


class Rig:
    """It has Root, Hips, and on each side a Thigh, Shin, Foot, UpperArm, Forearm and Hand."""

    def __init__(self, bones: Bones, toe_reach: float, heel_reach: float) -> None:
        self.parent = {name: parent for name, (parent, _) in bones.items()}
        self.rest = {name: position for name, (_, position) in bones.items()}
        self.names = list(bones)
        self.ankle_height = float(self.rest["FootL"][1])
        self.toe_reach, self.heel_reach = toe_reach, heel_reach

    def offset(self, name: str) -> Array:
        """A bone's rest position in its parent's space."""
        parent = self.parent[name]
        return self.rest[name] - self.rest[parent] if parent else self.rest[name]

    def length(self, name: str) -> float:
        """The length of the bone that ends at joint `name`."""
        return float(np.linalg.norm(self.offset(name)))

    def _socket(self, pose: Pose, side: str) -> Array:
        """A shoulder in its parent's space."""
        return self.offset(f"UpperArm{side}") + pose.get("shrug", 0) * vec(dict(SIDES)[side], 1, 1)

    def _place(self, pose: Pose, name: str | None) -> tuple[Array, Array]:
        """Where a bone of the trunk is, and how it is turned."""
        if name is None or name == "Hips":
            return pose["hips"], euler(pose["Hips"])
        start, turn = self._place(pose, self.parent[name])
        return start + turn @ self.offset(name), turn @ euler(pose[name])

    def shoulder(self, pose: Pose, side: str) -> tuple[Array, Array]:
        """Where a shoulder is, and how the bone that carries it is turned."""
        start, turn = self._place(pose, self.parent[f"UpperArm{side}"])
        return start + turn @ self._socket(pose, side), turn

    def place_arm(
        self, pose: Pose, side: str, x: float, swing: float, spread: float, bend: float
    ) -> None:
        """Place a hand by angles from the chest, so call this after posing the torso."""
        start, chest = self.shoulder(pose, side)
        upper = chest @ euler(vec(-swing, 0, x * spread))
        fore = upper @ euler(vec(-bend, 0, 0))
        elbow = start - upper[:, 1] * self.length(f"Forearm{side}")
        pose[f"hand{side}"] = elbow - fore[:, 1] * self.length(f"Hand{side}")
        pose[f"elbow{side}"] = -(upper[:, 2] + fore[:, 2]) / 2

    def _limb(
        self, middle: str, end: str, start: Array, target: Array, pole: Array, rest_pole: Array
    ) -> tuple[Array, Array]:
        """Model-space rotations of a limb's two bones, which share one hinge and so never twist."""
        joint = middle_joint(start, target, self.length(middle), self.length(end), pole)
        hinge = np.cross(target - start, pole)
        bones = ((joint - start, self.offset(middle)), (target - joint, self.offset(end)))
        upper, lower = (
            _frame(along, hinge) @ _frame(rest, np.cross(rest, rest_pole)).T
            for along, rest in bones
        )
        return upper, lower

    def solve(self, pose: Pose) -> dict[str, tuple[Array, Array]]:
        """Each bone's local translation and rotation."""
        local = {name: euler(pose.get(name, vec(0, 0, 0))) for name in self.names}
        hips = local["Hips"]
        for s, _ in SIDES:
            start = pose["hips"] + hips @ self.offset(f"Thigh{s}")
            thigh, shin = self._limb(
                f"Shin{s}", f"Foot{s}", start, pose[f"foot{s}"], pose[f"knee{s}"], vec(0, 0, 1)
            )
            local[f"Thigh{s}"], local[f"Shin{s}"] = hips.T @ thigh, thigh.T @ shin
            # Feet are posed in model space, so a planted sole stays flat whatever the leg does.
            local[f"Foot{s}"] = shin.T @ local[f"Foot{s}"]
            start, chest = self.shoulder(pose, s)
            upper, fore = self._limb(
                f"Forearm{s}", f"Hand{s}", start, pose[f"hand{s}"], pose[f"elbow{s}"], vec(0, 0, -1)
            )
            local[f"UpperArm{s}"], local[f"Forearm{s}"] = chest.T @ upper, upper.T @ fore
        moved = {"Root": pose["root"], "Hips": pose["hips"]}
        moved |= {f"UpperArm{s}": self._socket(pose, s) for s, _ in SIDES}
        return {name: (moved.get(name, self.offset(name)), quaternion(local[name])) for name in self.names}
