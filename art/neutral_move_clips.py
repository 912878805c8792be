"""The library's clips for walls, ledges and water. An import moves those of the last two to the
body's own ledge and waterline."""

from common import ease, vec, wave
from neutral_clips import FIST, OPEN, Clip, Gait, idle
from neutral_rig import ANKLE, NEUTRAL, body, lead, place_arm, place_foot, reach
from rig import SIDES, Pose, grip, key_poses

WALL = 0.3  # how far ahead a wrist is on a wall
HOOKED = 0.6  # fingers on a hold

WALL_RUN = Gait(0.56, 5.6, 0.25, 0.28, 55, 0.26, 0.9, 0.02, 16, 48)


def _ascend(phase: float, hands: float, feet: float, splay: float) -> Pose:
    sway = (0.5 + splay) * wave(phase + 0.25)
    pose = body(
        vec(0.025 * (0.5 + splay) * wave(phase), 0.95 + 0.015 * wave(2 * phase), -0.04),
        vec(8, 0, -3 * sway),
        vec(-4, 0, 7 * sway),
        vec(-22, 6 * sway, 0),
    )
    for s, x in SIDES:
        turn = phase + lead(s)
        hand = vec(x * hands, 0, WALL) + grip(turn, 1.28, 1.82, 0.07)
        reach(pose, s, hand, vec(x * 0.8, -1, -0.3), -15)
        foot = vec(x * feet, 0, 0.15) + grip(turn + 0.5, 0.14, 0.6, 0.08)
        place_foot(pose, s, foot, 6, x * 28 * splay)
        pose[f"knee{s}"] = vec(x * splay, 0.4, 0.8)
    return pose


def climb(phase: float) -> Pose:
    return _ascend(phase, 0.33, 0.23, 1.0)


def ladder(phase: float) -> Pose:
    return _ascend(phase, 0.21, 0.12, 0.3)


def _hanging(sway: float) -> Pose:
    pose = body(vec(0.04 * sway, 0.83, 0.1), vec(4, 0, 4 * sway), vec(-2, 0, 0), vec(-22, 0, 0))
    for s, x in SIDES:
        reach(pose, s, vec(x * 0.25, 1.8, WALL), vec(x, -0.3, -0.4), 25)
        place_foot(pose, s, vec(x * 0.12 + 0.08 * sway, 0.09 + x * 0.06, 0.12), 30, x * 10)
        pose[f"knee{s}"] = vec(x * 0.5, 0, 1)
    return pose


def hang(phase: float) -> Pose:
    return _hanging(0.35 * wave(phase))


def shimmy(phase: float) -> Pose:
    """The hands part and close, which reads the same to either side."""
    pose = _hanging(wave(phase))
    for s, x in SIDES:
        turn = (phase + lead(s)) % 1
        lift = ease(4 * turn) * ease(2 - 4 * turn)
        spread = 0.07 * wave(phase - 0.25)
        pose[f"hand{s}"] += vec(x * spread, 0.02 * lift, -0.04 * lift)
        pose[f"foot{s}"] += vec(x * spread, 0.12 * lift, -0.04 * lift)
    return pose


def mantle(phase: float) -> Pose:
    """The body rises past the ledge, so the hands go down from over the head to the feet."""
    pull = body(vec(0, 0.9, 0.02), vec(12, 0, 0), vec(8, 0, 0), vec(-10, 0, 0))
    press = body(vec(0, 0.8, -0.02), vec(28, 0, 0), vec(24, 0, 0), vec(14, 0, 0))
    knee = body(vec(0, 0.5, -0.14), vec(46, 0, 5), vec(30, 0, -5), vec(20, 0, 0))
    for s, x in SIDES:
        reach(pull, s, vec(x * 0.28, 1.3, WALL + 0.04), vec(x * 0.8, -1, -0.5))
        reach(press, s, vec(x * 0.27, 0.68, WALL + 0.06), vec(x * 0.6, 0.2, -1), -50)
        reach(knee, s, vec(x * 0.3, 0.2, WALL + 0.04), vec(x * 0.6, 0, -1), -50)
        place_foot(pull, s, vec(x * 0.14, 0.24 - x * 0.12, 0.1), 22, x * 10)
    place_foot(press, "L", vec(0.12, 0.08, -0.14), 45)
    place_foot(press, "R", vec(-0.17, 0.34, 0.04), 25, -12)
    place_foot(knee, "L", vec(0.12, 0.17, -0.48), 62)
    place_foot(knee, "R", vec(-0.15, ANKLE, 0.12), 0, -10)
    return key_poses(phase, [(0, climb(0)), (0.2, pull), (0.45, press), (0.68, knee), (1, idle(0))])


def vault(phase: float) -> Pose:
    """A hand goes down on the top, and the legs swing past on the other side. It ends as it
    starts, since a game takes any difference for root motion."""
    leap = body(vec(0, 0.88, -0.04), vec(24, 0, 0), vec(14, 0, 0), vec(14, 0, 0))
    place_foot(leap, "L", vec(0.09, 0.4, 0.12), 20)
    place_foot(leap, "R", vec(-0.1, 0.2, -0.42), 62)
    place_arm(leap, "L", 1, 72, 10, 18)
    place_arm(leap, "R", -1, 20, 30, 55)
    over = body(vec(-0.08, 0.36, 0), vec(-6, 10, -46), vec(26, 0, -6), vec(10, 0, -16))
    over |= {"footL": vec(-0.46, 0.16, 0.5), "footR": vec(-0.6, 0.3, 0.3)}
    over |= {"FootL": vec(5, -20, -45), "FootR": vec(15, -20, -45)}
    over |= {"kneeL": vec(0.3, 1, 0.7), "kneeR": vec(0.3, 1, 0.7)}
    reach(over, "L", vec(0.38, 0.04, 0.08), vec(0.4, 0, -1), -60)
    place_arm(over, "R", -1, 25, 62, 35)
    down = body(vec(0, 0.88, 0), vec(8, 0, -6), vec(6, 0, 4))
    place_foot(down, "L", vec(0.08, 0.1, 0.24), 0)
    place_foot(down, "R", vec(-0.11, 0.34, -0.16), 45)
    for s, x in SIDES:
        place_arm(down, s, x, -26 * x, 32, 55)
    return key_poses(phase, [(0, down), (0.16, leap), (0.42, over), (0.62, over), (1, down)])


def wall_slide(phase: float) -> Pose:
    """One hand and both soles drag on the wall, and the head looks where a jump would go."""
    judder = 0.006 * wave(3 * phase)
    pose = body(vec(0, 0.92 + judder, -0.1), vec(4, 14, 0), vec(0, 16, 0), vec(10, 70, 0))
    reach(pose, "R", vec(-0.16, 1.68 + judder, WALL), vec(-0.8, -1, -0.2), -20)
    place_arm(pose, "L", 1, -14, 44 + 5 * wave(phase), 35)
    for s, x in SIDES:
        place_foot(pose, s, vec(x * 0.15, 0.34 + x * 0.14, 0.18), -34, x * 12)
        pose[f"knee{s}"] = vec(x * 0.7, 0.6, 0.8)
    return pose


def _wall_run(phase: float, wall: float) -> Pose:
    """The feet tread a wall that is toward `wall` along X, and the trunk leans out from it."""
    pose = WALL_RUN(phase)
    pose["hips"] += vec(-0.06 * wall, 0.07, 0)
    pose["Hips"] += vec(0, 0, 22 * wall)
    pose["Spine"] += vec(0, 0, -8 * wall)
    pose["Head"] += vec(0, 0, -10 * wall)
    for s, x in SIDES:
        lift = pose[f"foot{s}"][1] - ANKLE
        pose[f"foot{s}"][0] = wall * (0.27 - 0.35 * lift) + 0.04 * x
        pose[f"foot{s}"][1] += 0.15 + 0.05 * x * wall
        pose[f"Foot{s}"] += vec(0, 0, 36 * wall)
        if x == wall:
            place_arm(pose, s, x, -18, 24, 30)
        else:
            place_arm(pose, s, x, -x * WALL_RUN.swing * wave(phase + 0.3), 26, 80)
    return pose


def swim(phase: float) -> Pose:
    """A crawl with the head up: each arm pulls under the body, and comes forward over the water."""
    roll = wave(phase)
    pose = body(
        vec(0, 1.05 + 0.012 * wave(2 * phase), -0.1),
        vec(78, 0, 0),
        vec(-6, -30 * roll, 0),
        vec(22, -6 * roll, 0),
    )
    for s, x in SIDES:
        pull, ahead = wave(phase + lead(s)), wave(phase + lead(s) + 0.25)
        stroke = vec(x * (0.08 + 0.14 * (pull - 1) * pull), -0.11 * pull * (2.2 + pull), 0.5 * ahead)
        pose[f"hand{s}"] = NEUTRAL.shoulder(pose, s)[0] + stroke
        pose[f"elbow{s}"] = vec(x * 0.8, 0.7, -0.1)
        kick = 2 * phase + lead(s)
        foot = vec(x * 0.1, 0.94 + 0.13 * wave(kick), -0.95)
        place_foot(pose, s, foot, 140 + 14 * wave(kick - 0.15))
        pose[f"knee{s}"] = vec(x * 0.05, -1, 0.2)
    return pose


def tread(phase: float) -> Pose:
    bob, scull = 0.015 * wave(2 * phase), wave(2 * phase + 0.2)
    pose = body(vec(0, 0.8 + bob, -0.08), vec(14, 0, 2 * wave(phase)), gaze=vec(-6, 0, 0))
    for s, x in SIDES:
        pedal, lift = x * wave(phase), x * wave(phase + 0.25)
        foot = vec(x * 0.19, 0.14 + bob + 0.1 * lift, -0.12 - 0.16 * pedal)
        place_foot(pose, s, foot, 40 + 16 * pedal, x * 14)
        pose[f"knee{s}"] = vec(x * 0.4, 0.2, 1)
        hand = vec(x * (0.46 + 0.11 * scull), 1.06, 0.3 - 0.1 * scull)
        reach(pose, s, hand, vec(x * 0.7, -0.2, -1))
        pose[f"Hand{s}"] = vec(0, -x * (35 + 25 * wave(2 * phase + 0.45)), 0)
    return pose


MOVE_CLIPS = {
    "climb": Clip(1.0, climb, HOOKED),
    "ladder": Clip(1.0, ladder, FIST),
    "hang": Clip(2.4, hang, HOOKED),
    "shimmy": Clip(0.6, shimmy, HOOKED),
    "mantle": Clip(0.6, mantle),
    "vault": Clip(0.6, vault, OPEN),
    "wall_slide": Clip(0.6, wall_slide, OPEN),
    "wall_run": Clip(WALL_RUN.seconds, lambda phase: _wall_run(phase, -1)),
    "wall_run_left": Clip(WALL_RUN.seconds, lambda phase: _wall_run(phase, 1)),
    "swim": Clip(1.2, swim, OPEN),
    "tread": Clip(1.8, tread, OPEN),
}
