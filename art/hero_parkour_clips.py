"""The 3D hero's clips for air jumps, walls, vaults, slides, lunges and loads. Only the lunge travels."""

from collections.abc import Callable

from common import ease, vec, wave
from hero_clips import Gait, fall, flutter, idle, place_arm, stand
from hero_rig import ANKLE_HEIGHT
from rig import SIDES, Pose, key_poses

WALL_RUN = Gait(0.4, 6.0, 0.24, 0.24, 58, 0.23, 0.66, 0.025, 20, 62)
LUNGE = 1.5  # metres
# The clips that key only some bones, and are played over another.
PARTIAL = {"carrying": [part + s for s, _ in SIDES for part in ("UpperArm", "Forearm", "Hand")]}


def air_jump(phase: float) -> Pose:
    """The knees come up, and the legs kick off the air."""
    tuck, kick = stand(), stand()
    tuck |= {"hips": vec(0, 0.78, -0.04), "Hips": vec(24, 0, 0), "Chest": vec(14, 0, 0)}
    kick |= {"hips": vec(0, 0.8, 0.03), "Hips": vec(-10, 0, 0), "Head": vec(-14, 0, 0)}
    for s, x in SIDES:
        tuck |= {f"foot{s}": vec(x * 0.14, 0.56, 0.06), f"Foot{s}": vec(35, 0, 0)}
        kick |= {f"foot{s}": vec(x * 0.34, 0.34, -0.06), f"Foot{s}": vec(50, x * 15, 0)}
        place_arm(tuck, s, x, 50, 16, 70)
        place_arm(kick, s, x, 10, 128, 14)
    flutter(tuck, 0, 1.2, 0, 14)
    flutter(kick, 0, 0.1, 0, -28)
    return key_poses(phase, [(0, fall(0)), (0.22, tuck), (0.6, kick), (1, fall(0))])


def wall_slide(phase: float) -> Pose:
    """One hand and both soles drag on the wall, and the head looks where a jump would go."""
    pose = stand()
    judder = 0.008 * wave(3 * phase)
    pose |= {"hips": vec(0, 0.7 + judder, -0.07), "Hips": vec(-4, 18, 0), "Head": vec(0, 42, 0)}
    pose |= {"handR": vec(-0.2, 1.33 + judder, 0.28), "elbowR": vec(-0.7, -1, -0.3)}
    pose["HandR"] = vec(-28, 0, 0)
    place_arm(pose, "L", 1, -12, 62 + 6 * wave(phase), 30)
    for s, x in SIDES:
        pose[f"foot{s}"] = vec(x * 0.15, 0.36 + x * 0.1, 0.2)
        pose[f"Foot{s}"] = vec(-30, x * 12, 0)
        pose[f"knee{s}"] = vec(x * 0.7, 0.6, 0.8)
    flutter(pose, 2 * phase, 1.9, 7, 24)
    return pose


def _wall_run(phase: float, wall: float) -> Pose:
    """The feet tread a wall that is toward `wall` along X, and the trunk leans out from it."""
    pose = WALL_RUN(phase)
    pose["root"] = vec(0, 0, 0)
    pose["hips"] += vec(-0.03 * wall, 0.06, 0)
    pose["Hips"] += vec(0, 0, 26 * wall)
    pose["Head"] += vec(0, 0, -16 * wall)
    for s, x in SIDES:
        lift = pose[f"foot{s}"][1] - ANKLE_HEIGHT
        pose[f"foot{s}"][0] = wall * (0.25 - 0.35 * lift) + 0.03 * x
        pose[f"foot{s}"][1] += 0.17 + 0.07 * x * wall
        pose[f"Foot{s}"] += vec(0, 0, 38 * wall)
        swing = -x * 50 * wave(phase + 0.3)
        place_arm(pose, s, x, -25 if x == wall else swing, 34, 25 if x == wall else 85)
    return pose


def wall_run(phase: float) -> Pose:
    return _wall_run(phase, -1)


def wall_run_left(phase: float) -> Pose:
    return _wall_run(phase, 1)


def vault(phase: float) -> Pose:
    """A hand goes down on the top, and the legs swing past on the other side."""
    reach, over, down = stand(), stand(), stand()
    reach |= {"hips": vec(0, 0.66, 0), "Hips": vec(30, 0, 0), "Head": vec(-24, 0, 0)}
    reach |= {"footL": vec(0.12, 0.34, 0.1), "footR": vec(-0.11, 0.26, -0.3)}
    reach["FootR"] = vec(60, 0, 0)
    for s, x in SIDES:
        place_arm(reach, s, x, 75, 14, 20)
    over |= {"hips": vec(-0.02, 0.3, 0), "Hips": vec(6, 14, -58), "Head": vec(-8, -8, 34)}
    over |= {"footL": vec(-0.4, 0.2, 0.28), "footR": vec(-0.48, 0.3, 0.16)}
    over |= {"FootL": vec(10, -20, -55), "FootR": vec(10, -20, -55)}
    over |= {"handL": vec(0.36, 0.1, 0.05), "elbowL": vec(0.5, 0, -1)}
    place_arm(over, "R", -1, 20, 75, 35)
    down |= {"hips": vec(0, 0.66, 0), "Hips": vec(10, 0, -8)}
    down |= {"footL": vec(0.1, 0.15, 0.2), "footR": vec(-0.12, 0.34, -0.14), "FootR": vec(45, 0, 0)}
    for s, x in SIDES:
        place_arm(down, s, x, -30 * x, 50, 50)
    for pose in (reach, over, down):
        flutter(pose, 0, 1.2, 0, 12)
    return key_poses(phase, [(0, reach), (0.15, reach), (0.45, over), (0.65, over), (1, down)])


def ground_slide(phase: float) -> Pose:
    """Feet first and lying back, to be no higher than a crouch."""
    pose = stand()
    judder = 0.005 * wave(2 * phase)
    pose |= {"hips": vec(0, 0.295 + judder, 0.22), "Hips": vec(-66, 0, 0), "Chest": vec(4, 0, 0)}
    pose["Head"] = vec(6, 0, 0)
    pose |= {"footL": vec(0.12, 0.17, 0.74), "FootL": vec(-48, 0, 0), "kneeL": vec(0, 1, 0.2)}
    pose |= {"footR": vec(-0.14, 0.155, 0.55), "FootR": vec(-10, 0, 0), "kneeR": vec(-0.3, 1, 0.2)}
    pose |= {"handL": vec(0.44, 0.11, -0.3), "elbowL": vec(1, 0.3, -0.5)}
    pose |= {"handR": vec(-0.36, 0.52 + 4 * judder, 0.05), "elbowR": vec(-1, -0.5, 0)}
    flutter(pose, 2 * phase, 1.3, 8, 10)
    pose["Scarf"] += vec(70, 0, 0)
    return pose


def attack(phase: float) -> Pose:
    """It rears, and butts with its horns."""
    rear, butt = stand(), stand()
    rear |= {"hips": vec(0, 0.66, -0.1), "Hips": vec(-12, 0, 0), "Head": vec(-16, 0, 0)}
    butt |= {"hips": vec(0, 0.58, -0.08), "Hips": vec(46, 0, 0), "Chest": vec(14, 0, 0)}
    butt |= {"footL": vec(0.13, ANKLE_HEIGHT, 0.14), "footR": vec(-0.12, 0.28, -0.44)}
    butt["FootR"] = vec(60, 0, 0)
    for s, x in SIDES:
        place_arm(rear, s, x, 20, 25, 50)
        place_arm(butt, s, x, -25, 28, 25)
    pose = key_poses(phase, [(0, idle(0)), (0.25, rear), (0.6, butt), (0.85, butt), (1, idle(0))])
    return pose | {"root": vec(0, 0, LUNGE * ease((phase - 0.25) / 0.5))}


def carrying(phase: float) -> Pose:
    """Both hands hold a load in front. Only the arms are keyed, so the legs go on running."""
    pose = stand()
    for s, x in SIDES:
        place_arm(pose, s, x, 62 + 1.5 * wave(phase), 14, 28)
    return pose


PARKOUR_CLIPS: dict[str, tuple[float, Callable[[float], Pose]]] = {
    "air_jump": (0.45, air_jump),
    "wall_slide": (0.6, wall_slide),
    "wall_run": (WALL_RUN.seconds, wall_run),
    "wall_run_left": (WALL_RUN.seconds, wall_run_left),
    "vault": (0.6, vault),
    "ground_slide": (0.4, ground_slide),
    "attack": (0.5, attack),
    "carrying": (1.0, carrying),
}
