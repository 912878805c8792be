"""Measures the exported hero, and fails if it breaks what the game relies on."""

import sys

import numpy as np

from common import DATA, Array, array, vec
from glb_reader import Model
from hero_move_clips import CROUCH_HEIGHT, LEDGE, MOVE_CLIPS, WATERLINE
from hero_parkour_clips import LUNGE, PARTIAL
from hero_rig import HERO

LOOPS = {"idle", "walk", "run", "fall", "slide", "climb", "ladder", *MOVE_CLIPS}
LOOPS |= {"wall_slide", "wall_run", "wall_run_left", "ground_slide", "carrying"}
ONE_SHOTS = {"jump", "land", "mantle", "air_jump", "vault", "attack"}
SPEEDS = {"walk": 2.5, "run": 5.0}
WALL = 0.36
CONTACT = 0.001  # a sole vertex lower than this is on the ground


def require(condition: object, message: str) -> None:
    if not condition:
        sys.exit(f"hero.glb: {message}")


def _check_rest(model: Model) -> None:
    root = model.json["nodes"][model.json["scenes"][0]["nodes"][0]]
    require(root["name"] == "Root" and root["translation"] == [0, 0, 0], "Root is misplaced")
    require(not {"rotation", "scale", "matrix"} & set(root), "Root is turned or scaled")
    require([model.bones[i] for i in root["children"]] == ["Hips"], "Hips is not under Root")
    heights = model.vertices["POSITION"][:, 1]
    require(heights.min() == 0 and heights.max() <= 1.8, "does not stand within 0..1.8 m")
    require(len(model.triangles) < 4000, "too many triangles")
    print(f"{len(model.triangles)} triangles, {len(model.bones)} bones, {heights.max():.2f} m tall")


def _check_tracks(model: Model, clip: str) -> None:
    tracks = model.clips[clip]
    require(len(tracks) == 2 * len(PARTIAL.get(clip, model.bones)), f"{clip} leaves a bone unkeyed")
    for (bone, path), (times, values) in tracks.items():
        where = f"{clip} {bone} {path}"
        require(times[0] == 0 and np.diff(times).max() <= 1 / 30, f"{where} is badly sampled")
        if path == "rotation":
            # Fyrox interpolates each component alone, so a sign flip would spin the bone.
            require((values[1:] * values[:-1]).sum(axis=1).min() > 0.9, f"{where} jumps")
        if (clip, bone, path) == ("attack", "Root", "translation"):
            require(np.allclose(values[-1], vec(0, 0, LUNGE), atol=1e-5), f"{where} strays")
        elif bone == "Root":
            travel = np.outer(times, vec(0, 0, SPEEDS.get(clip, 0)))
            expected = travel if path == "translation" else vec(0, 0, 0, 1)
            require(np.allclose(values, expected, atol=1e-5), f"{where} strays")
        elif clip in LOOPS:
            require(np.allclose(values[0], values[-1], atol=1e-5), f"{where} does not loop")


def foot_drift(model: Model, clip: str, side: float, lands: float) -> float:
    """The furthest that a sole vertex slides while on the ground, between keys too."""
    rest = model.vertices["POSITION"]
    sole = (rest[:, 1] == 0) & (rest[:, 0] * side > 0)
    times = (lands + np.linspace(0, 0.5, 121)) * model.seconds(clip)
    paths = array([model.posed(clip, time)[0][sole] for time in times])
    require(paths[0, :, 1].min() < 0.02, f"{clip}: a foot is not down at phase {lands}")
    drift = 0.0
    for path in paths.transpose(1, 0, 2):
        touching = path[path[:, 1] < CONTACT][:, [0, 2]]
        if len(touching):
            drift = max(drift, float(np.linalg.norm(np.ptp(touching, axis=0))))
    return drift


def _heights(model: Model, clip: str, bone: str, rest: Array) -> Array:
    """How high a point of a bone is at each key."""
    times, _ = model.clips[clip]["Root", "translation"]
    index = model.bones.index(bone)
    return array([model.skinning(clip, time)[index, 1] @ np.append(rest, 1) for time in times])


def main() -> None:
    model = Model(DATA / "models/hero.glb")
    _check_rest(model)
    require(set(model.clips) == LOOPS | ONE_SHOTS, "wrong clip names")
    for clip, tracks in model.clips.items():
        _check_tracks(model, clip)
        if clip in PARTIAL:
            continue
        times, root = tracks["Root", "translation"]
        points = array([model.posed(clip, time)[0] for time in times])
        require(points[..., 1].min() > -0.01, f"{clip} sinks {-points[..., 1].min():.3f} m")
        line = f"{clip:14}{times[-1]:.2f} s, Root travels {root[-1, 2]:.2f} m"
        if clip in SPEEDS:
            drift = max(foot_drift(model, clip, 1, 0), foot_drift(model, clip, -1, 0.5))
            require(drift < 0.01, f"{clip}: a planted foot slides {drift:.3f} m")
            line += f", planted foot drifts {drift * 1000:.1f} mm"
        if clip in ("climb", "ladder"):
            reach = points[..., 2].max()
            require(abs(reach - WALL) < 0.03, f"{clip} reaches {reach:.3f} m, not the wall")
            line += f", reaches {reach:.2f} m forward"
        top = points[..., 1].max()
        if clip in ("crouch", "crouch_walk"):
            require(abs(top - CROUCH_HEIGHT) < 0.03, f"{clip} is {top:.3f} m high")
            line += f", {top:.2f} m high"
        if clip == "ground_slide":
            require(top < CROUCH_HEIGHT + 0.03, f"{clip} is {top:.3f} m high")
        if clip in ("swim", "tread"):
            eyes = _heights(model, clip, "Head", vec(0, 1.43, 0.2))
            require(eyes.min() > WATERLINE + 0.05, f"{clip} has its eyes under water")
        if clip in ("hang", "shimmy"):
            for hand in ("HandL", "HandR"):
                miss = np.abs(_heights(model, clip, hand, HERO.rest[hand]) - LEDGE).max()
                require(miss < 0.05, f"{clip}: {hand} is {miss:.3f} m off the ledge")
        print(line)


if __name__ == "__main__":
    main()
