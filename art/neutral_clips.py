"""The library's clips for the ground and the air, each a function from phase (0..1) to a pose."""

from collections.abc import Callable
from typing import NamedTuple

from common import Array, array, vec, wave
from neutral_rig import ANKLE, BALL, HEEL, NEUTRAL, body, lead, place_arm, place_foot, reach
from rig import SIDES, Pose, euler, key_poses
from steps import Steps

# How far each joint of a finger is bent, in radians.
OPEN, LOOSE, FIST = 0.12, 0.35, 1.0
CLEARANCE = 0.065  # under a foot in the middle of its swing


class Clip(NamedTuple):
    seconds: float
    pose_at: Callable[[float], Pose]
    grip: float = LOOSE


def idle(phase: float) -> Pose:
    breath, sway = wave(2 * phase), wave(phase)
    pose = body(
        vec(0.014 * sway, 0.968 + 0.002 * breath, 0.01),
        vec(2, 0, 1.3 * sway),
        vec(-1 - 1.2 * breath, 2 * sway, -2.2 * sway),
        vec(2 - 0.6 * breath, 5 * wave(phase - 0.1), 0),
    )
    for s, x in SIDES:
        place_foot(pose, s, vec(x * 0.125, ANKLE, x * 0.02), 0, x * 9)
        place_arm(pose, s, x, -4 + breath, 7 + 0.8 * breath, 18 + 2 * wave(2 * phase - 0.1))
    return pose


class Gait(Steps):
    """A `bounce` under zero vaults over the planted leg, as a walk does; a run sinks onto it."""

    rig = NEUTRAL

    def foot(self, phase: float) -> Array:
        """A swinging foot has its heel and its ball clear of the ground."""
        step = super().foot(phase)
        swing = max(phase - self.stance, 0) / (1 - self.stance)
        sole = euler(vec(step[2], 0, 0)) @ array([vec(0, -ANKLE, z) for z in (-HEEL, BALL)]).T
        clearance = CLEARANCE * wave(swing / 2) ** 0.8 if 0 < swing < 1 else 0
        return step + vec(max(clearance - step[0] - sole[1].min(), 0), 0, 0)

    def __call__(self, phase: float) -> Pose:
        bob = -wave(2 * (phase - self.stance * 0.48) + 0.25)
        weight = wave(phase - self.stance / 2 + 0.25)
        twist = wave(phase + 0.25 + 0.2 * (0.56 - self.stance))
        pose = body(
            vec(0.035 * self.stance * weight, self.height + self.bounce * bob, 0.02),
            vec(self.lean * 0.7, -7 * twist, 3 * weight),
            vec(self.lean * 0.3 - 1.2 * bob, (9 + self.swing * 0.25) * twist, -4 * weight),
            vec(self.lean * 0.25, 0, 0),
        )
        bend = min(self.speed * 19 - 8, 88)
        for s, x in SIDES:
            y, z, pitch = self.foot((phase + lead(s)) % 1)
            place_foot(pose, s, vec(x * 0.075, y, z), pitch)
            pose[f"knee{s}"] = vec(x * 0.04, 0.2, 1)
            swing = -x * self.swing * twist
            place_arm(pose, s, x, swing - 0.12 * bend, 9, bend + 0.4 * swing)
        return pose


WALK = Gait(0.9, 1.85, 0.56, 0.36, 45, 0.05, 0.938, -0.024, 4, 20)
RUN = Gait(0.68, 4.6, 0.27, 0.3, 55, 0.27, 0.915, 0.032, 13, 40)
SPRINT = Gait(0.52, 7.5, 0.21, 0.28, 60, 0.36, 0.9, 0.025, 24, 60)
SNEAK = Gait(0.8, 1.45, 0.56, 0.33, 42, 0.03, 0.5, -0.008, 0, 14)


def _low(height: float, sway: float, twist: float) -> Pose:
    """As low as a crouch under a roof of 1 m."""
    return body(
        vec(0.015 * sway, height, -0.2), vec(46, -4 * twist, 0), vec(36, 9 * twist, 0), vec(14, 0, 0)
    )


def crouch(phase: float) -> Pose:
    pose = _low(0.43 + 0.005 * wave(2 * phase), wave(phase), 0.3 * wave(phase))
    pose["Head"] += vec(0, 7 * wave(phase - 0.1), 0)
    for s, x in SIDES:
        place_foot(pose, s, vec(x * 0.17, ANKLE, x * 0.07 - 0.02), 0, x * 16)
        pose[f"knee{s}"] = vec(x * 0.45, 0.3, 1)
        place_arm(pose, s, x, 52 + 6 * x, 20, 100)
    return pose


def crouch_walk(phase: float) -> Pose:
    twist = wave(phase + 0.25)
    pose = _low(SNEAK.height + SNEAK.bounce * wave(2 * phase + 0.25), wave(phase), twist)
    for s, x in SIDES:
        y, z, pitch = SNEAK.foot((phase + lead(s)) % 1)
        place_foot(pose, s, vec(x * 0.14, y, z - 0.1), pitch)
        pose[f"knee{s}"] = vec(x * 0.3, 0.2, 1)
        place_arm(pose, s, x, 46 - x * SNEAK.swing * twist, 20, 102)
    return pose


def _squat(depth: float, swing: float, spread: float) -> Pose:
    """On the idle's feet, so that they do not slide into it."""
    pose = body(vec(0, 0.968 - depth, -0.4 * depth), vec(95 * depth, 0, 0), vec(50 * depth, 0, 0))
    for s, x in SIDES:
        place_foot(pose, s, idle(0)[f"foot{s}"], 0, x * 9)
        pose[f"knee{s}"] = vec(x * 0.25, 0.2, 1)
        place_arm(pose, s, x, swing, spread, 45)
    return pose


def jump(phase: float) -> Pose:
    stretch = body(vec(0, 1.03, 0.02), vec(6, 0, 0), vec(-6, 0, 0), vec(-6, 0, 0))
    rise = body(vec(0, 1.0, 0), vec(6, -6, 0), vec(2, 14, 0))
    for s, x in SIDES:
        place_foot(stretch, s, vec(x * 0.1, 0.17, x * 0.05 - 0.06), 42)
        place_arm(stretch, s, x, 15 - 25 * x, 16, 60)
    place_foot(rise, "L", vec(0.1, 0.46, 0.16), 22)
    place_foot(rise, "R", vec(-0.1, 0.27, -0.3), 62)
    place_arm(rise, "L", 1, -36, 24, 55)
    place_arm(rise, "R", -1, 58, 20, 75)
    return key_poses(phase, [(0, _squat(0.1, -20, 14)), (0.25, stretch), (0.95, rise)])


def fall(phase: float) -> Pose:
    pose = body(vec(0, 1.0, 0), vec(5, 0, 1.5 * wave(phase)), vec(4, 0, 0), vec(14, 0, 0))
    for s, x in SIDES:
        pedal = x * wave(phase)
        at = vec(x * 0.14, 0.25 + x * 0.05 + 0.03 * x * wave(phase + 0.25), x * 0.09 - 0.05)
        place_foot(pose, s, at + vec(0, 0, 0.05 * pedal), 30 - x * 8 - 6 * pedal, x * 10)
        place_arm(pose, s, x, 12 - 10 * pedal, 58 + 7 * x * wave(phase + 0.25), 42)
    return pose


def land(phase: float) -> Pose:
    return key_poses(phase, [(0, _squat(0.05, 12, 42)), (0.3, _squat(0.24, 34, 24)), (1, idle(0))])


def air_jump(phase: float) -> Pose:
    """The knees come up, and the legs kick off the air."""
    tuck = body(vec(0, 1.03, -0.06), vec(16, 0, 0), vec(22, 0, 0), vec(16, 0, 0))
    kick = body(vec(0, 1.04, 0.03), vec(-3, 0, 0), vec(-10, 0, 0), vec(-14, 0, 0))
    for s, x in SIDES:
        place_foot(tuck, s, vec(x * 0.12, 0.64, 0.05), 38)
        place_foot(kick, s, vec(x * 0.13, 0.2, x * 0.07 - 0.12), 55)
        place_arm(tuck, s, x, 55, 16, 70)
        place_arm(kick, s, x, -18, 52, 22)
    return key_poses(phase, [(0, fall(0)), (0.25, tuck), (0.62, kick), (1, fall(0))])


def slide(phase: float) -> Pose:
    """Side on, down a slope that is too steep."""
    sway = wave(phase)
    pose = body(
        vec(0.04 + 0.012 * sway, 0.76 + 0.01 * wave(2 * phase), -0.05),
        vec(16, -48, 3 * sway),
        vec(10, 12, 3 * sway),
        vec(14, -4, 0),
    )
    place_foot(pose, "L", vec(0.06, ANKLE, 0.34), 0, -24)
    place_foot(pose, "R", vec(-0.08, ANKLE, -0.28), 0, -66)
    pose |= {"kneeL": vec(-0.4, 0.2, 1), "kneeR": vec(-1, 0.2, 0.4)}
    for s, x in SIDES:
        place_arm(pose, s, x, 14, 58 - x * 9 * wave(phase - 0.15), 30)
    return pose


def dash(phase: float) -> Pose:
    """A long, low stride with the arms thrown back."""

    def stride(share: float) -> Pose:
        pose = body(vec(0, 0.84 - 0.04 * share, -0.08), vec(30 + 12 * share, -8, 0), vec(10, 10, 0))
        place_foot(pose, "L", vec(0.09, 0.24, 0.05 + 0.16 * share), 24)
        place_foot(pose, "R", vec(-0.09, 0.24 + 0.1 * share, -0.5 - 0.24 * share), 70 + 30 * share)
        for s, x in SIDES:
            place_arm(pose, s, x, -10 - 22 * share, 18, 40 - 22 * share)
        return pose

    return key_poses(phase, [(0, stride(0)), (0.6, stride(1))])


def ground_slide(phase: float) -> Pose:
    """Feet first and leaning back, with one hand trailing."""
    judder = 0.004 * wave(2 * phase)
    pose = body(vec(0, 0.2 + judder, -0.02), vec(-62, 0, 0), vec(18, 10, 0), vec(-4, 0, 0))
    place_foot(pose, "L", vec(0.1, 0.11, 0.81), -52)
    place_foot(pose, "R", vec(-0.13, 0.09, 0.5), -8)
    pose |= {"kneeL": vec(0, 1, 0.2), "kneeR": vec(-0.3, 1, 0.2)}
    reach(pose, "L", vec(0.42, 0.12, -0.5), vec(0.4, 0.3, -1), -40)
    place_arm(pose, "R", -1, 22 + 300 * judder, 34, 55)
    return pose


def dead(phase: float) -> Pose:
    """It reels, its knees give, and it falls on its back."""
    reel = body(vec(0, 0.92, -0.06), vec(-4, 0, 0), vec(-16, 8, 0), vec(-30, 10, 0))
    sink = body(vec(0, 0.5, -0.2), vec(-12, 0, 0), vec(26, 0, 0), vec(30, 0, 0))
    down = body(vec(0, 0.14, -0.26), vec(-74, 0, 0), vec(14, 0, 0), vec(-40, 0, 0))
    lying = body(vec(0, 0.12, -0.26), vec(-89, 0, 0), vec(0, 0, 0), vec(-86, 30, 0))
    for s, x in SIDES:
        place_arm(reel, s, x, 28, 30, 50)
        place_arm(sink, s, x, 40, 24, 40)
        place_arm(down, s, x, 35, 45, 35)
        place_arm(lying, s, x, -4, 42 + 14 * x, 10)
        place_foot(down, s, vec(x * 0.16, 0.12, 0.36), -30, x * 12)
        place_foot(lying, s, vec(x * 0.2, 0.08, 0.58 + 0.03 * x), -62, x * 25)
        down[f"knee{s}"] = lying[f"knee{s}"] = vec(x * 0.4, 1, 0.2)
    return key_poses(phase, [(0, idle(0)), (0.18, reel), (0.46, sink), (0.7, down), (0.9, lying)])


def carrying(phase: float) -> Pose:
    """Both hands hold a load in front. An import takes only the arms."""
    pose = body(vec(0, 0.97, 0))
    for s, x in SIDES:
        place_arm(pose, s, x, 32 + wave(phase), 8, 58)
    return pose


CLIPS = {
    "idle": Clip(3.2, idle),
    "walk": Clip(WALK.seconds, WALK),
    "run": Clip(RUN.seconds, RUN, FIST),
    "sprint": Clip(SPRINT.seconds, SPRINT, FIST),
    "crouch": Clip(3.0, crouch),
    "crouch_walk": Clip(SNEAK.seconds, crouch_walk),
    "jump": Clip(0.4, jump),
    "fall": Clip(0.9, fall),
    "land": Clip(0.35, land),
    "air_jump": Clip(0.45, air_jump),
    "slide": Clip(1.0, slide),
    "dash": Clip(0.2, dash, FIST),
    "ground_slide": Clip(0.4, ground_slide),
    "dead": Clip(1.1, dead),
    "carrying": Clip(1.5, carrying, OPEN),
}
